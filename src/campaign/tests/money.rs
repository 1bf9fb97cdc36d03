//! Purchases, loans, bankruptcy and the game master's hand.

use jiff::ToSpan;

use super::*;
use crate::roster::{Person, Skill, Trade, Unready};
use crate::unit::{Experience, Location};

#[test]
fn purchases_pass_through_the_ledger_and_stop_at_the_cash() {
    let mut campaign = company(1);
    let cash = campaign.cash();
    let design = Catalogue::built_in().named("Pipit PP-1").unwrap();
    campaign.must(MarketCommand::Order(design.clone(), None));
    assert_eq!(campaign.cash(), cash - design.price());
    let bought = campaign.toe().hangar(campaign.roster())[0];
    campaign.must(MarketCommand::Sell(bought));
    assert_eq!(campaign.cash(), cash - design.price() + design.price().percent(50));
    let dropship = Catalogue::built_in().named("Caravel DropShip").unwrap().clone();
    assert!(
        campaign
            .refusal(MarketCommand::Order(dropship, None))
            .contains("58,000,000")
    );
}

#[test]
fn a_ship_pays_a_tenth_of_the_usual_rate_of_upkeep() {
    let upkeep = |name| {
        let design = Catalogue::built_in().named(name).unwrap();
        crate::roster::Machine::new(design.clone()).monthly_upkeep()
    };
    // These are 0.05% of 58 and 380 million, and 0.5% of 4,374,500.
    assert_eq!(upkeep("Caravel DropShip"), CBills(29_000));
    assert_eq!(upkeep("Argosy JumpShip"), CBills(190_000));
    assert!(upkeep("Lector LC-3").0.abs_diff(21_872) <= 1);
}

#[test]
fn a_used_machine_is_here_today_and_a_new_or_mothballed_one_in_its_time() {
    let mut campaign = company(1);
    campaign.set_cash(CBills(100_000_000));
    let lots = campaign.stock().lots.len();
    let (lot_id, lot) = campaign.stock().lots.clone().pop_first().unwrap();
    campaign.must(MarketCommand::Buy(lot_id, None));
    assert_eq!(
        (campaign.cash(), campaign.stock().lots.len()),
        (CBills(100_000_000) - lot.price, lots - 1)
    );
    campaign.must(MarketCommand::Order(lot.design.clone(), None));
    let [used, new] = campaign.toe().hangar(campaign.roster())[..] else {
        panic!()
    };
    assert!(
        campaign.machine(used).unwrap().sale_price() < lot.price,
        "no profit in buying to sell"
    );
    let upkeep = campaign.machine(used).unwrap().monthly_upkeep();
    campaign.must(HangarCommand::Mothball(used, true));
    assert_eq!(campaign.machine(used).unwrap().monthly_upkeep(), upkeep.percent(10));
    campaign.must(HangarCommand::Mothball(used, false));
    for day in 1..=45 {
        campaign.must(Command::AdvanceDay);
        let is_here = |id| campaign.roster().readiness(campaign.machine(id).unwrap()) == Err(Unready::NoCrew);
        assert_eq!([used, new].map(is_here), [day >= 7, day >= 45]);
    }
}

#[test]
fn a_loan_is_limited_by_the_machines_and_paid_off_monthly() {
    let mut campaign = company(1);
    let worth = campaign.net_worth();
    let credit = campaign.credit_left();
    assert_eq!(credit, campaign.roster().sale_value().percent(50));
    assert!(
        campaign
            .refusal(FinanceCommand::Borrow(credit + CBills(1)))
            .contains(&credit.to_string())
    );
    campaign.must(FinanceCommand::Borrow(credit));
    assert!(
        campaign.net_worth() == worth
            && campaign
                .refusal(FinanceCommand::Borrow(CBills(1)))
                .contains("nothing more")
    );
    campaign.set_cash(CBills(100_000_000));
    let loan = campaign.live.last_loan;
    let due = campaign.loans()[&loan].due_within(24);
    let mut early = campaign.clone();
    campaign.pass(24.months());
    assert_eq!(
        (campaign.debt(), campaign.total(Account::Loans)),
        (CBills::ZERO, credit - due)
    );
    early.must(FinanceCommand::Repay(loan));
    assert!(early.total(Account::Loans) == CBills::ZERO && early.loans().is_empty() && due > credit);
}

#[test]
fn bankruptcy_comes_after_two_warnings_and_has_a_way_back() {
    let mut campaign = company(1);
    campaign.must(FinanceCommand::Borrow(campaign.credit_left()));
    campaign.set_cash(CBills(-50_000_000));
    let start = campaign.date();
    let mut saved = None;
    let mut warned = Vec::new();
    while !campaign.is_bankrupt() {
        if campaign.next_day().unwrap().contains(&Stop::Notice) {
            warned.push((campaign.date() - start).get_days());
            saved = Some(campaign.clone());
        }
    }
    assert_eq!((warned, (campaign.date() - start).get_days()), (vec![1, 77], 91));
    let mut saved = saved.unwrap();
    saved.set_cash(CBills(10_000_000));
    saved.pass(30.days());
    assert_eq!(saved.solvency(), Solvency::Sound);

    let machine = campaign.roster().machines().next().unwrap().0;
    assert!(campaign.offers().is_empty() && campaign.refusal(MarketCommand::Sell(machine)).contains("bankrupt"));
    campaign.must(FinanceCommand::StartAgain);
    assert_eq!(
        (
            campaign.debt(),
            campaign.strength(Toe::ROOT).totals.ready,
            campaign.cash()
        ),
        (CBills::ZERO, 4, campaign.roster().necessary_costs().times(12))
    );
    assert!(
        !campaign.is_bankrupt()
            && campaign
                .priced_offers()
                .iter()
                .all(|priced_offer| !priced_offer.is_short())
            && campaign.audit().is_ok()
    );
    play_to_battle(&mut campaign);
}

#[test]
fn experience_buys_skill_and_raises_the_salary() {
    let mut campaign = company(1);
    let id = campaign.live.roster.add_person(Person::new(
        "Ace".into(),
        Trade::Crew(UnitKind::Mek),
        Experience::Regular,
    ));
    assert!(
        campaign
            .refusal(PersonnelCommand::Train(id, Skill::Gunnery))
            .contains("need 24 experience points")
    );
    assert!(
        campaign
            .refusal(PersonnelCommand::Train(id, Skill::Craft))
            .contains("cannot be bettered")
    );
    campaign.live.roster.person_mut(id).unwrap().earn(37);
    for skill in [Skill::Gunnery, Skill::Piloting] {
        campaign.must(PersonnelCommand::Train(id, skill));
    }
    let ace = campaign.person(id).unwrap();
    assert_eq!(
        (&*ace.skill_figures(), ace.experience_points, ace.salary()),
        ("3/4", 1, CBills(2_400))
    );
}

#[test]
fn only_a_game_master_edits_and_every_use_is_logged() {
    let mut campaign = company(1);
    play_to_battle(&mut campaign);
    let (machine, design) = campaign
        .roster()
        .machines()
        .next()
        .map(|(id, machine)| (id, machine.design.clone()))
        .unwrap();
    let pilot = campaign.machine(machine).unwrap().crew().unwrap();
    let mut harmed = design.fresh().clone();
    harmed.set_armor(Location::Head, false, 0);
    let doctor = Person::new("Bones".into(), Trade::Doctor, Experience::Elite);
    let edits = [
        GameMasterEdit::AddMachine(design, None),
        GameMasterEdit::SetCondition(machine, Box::new(harmed.clone())),
        GameMasterEdit::AddPerson(doctor.clone()),
        GameMasterEdit::SetPerson(pilot, doctor.clone()),
        GameMasterEdit::Funds(CBills(-5)),
        GameMasterEdit::Decree(BattleResult::Defeat),
        GameMasterEdit::Overrule(BattleId(0), BattleResult::Victory),
        GameMasterEdit::RemovePerson(pilot),
        GameMasterEdit::RemoveMachine(machine),
        GameMasterEdit::RerollOffers,
    ];
    assert!(edits.iter().all(|edit| {
        campaign
            .refusal(Command::Master(edit.clone()))
            .contains("Only a game master")
    }));
    campaign.must(OptionsCommand::SetGameMaster(true));
    harmed.set_armor(Location::Head, false, 99);
    for bad in [
        GameMasterEdit::SetCondition(machine, Box::new(harmed)),
        GameMasterEdit::AddPerson(Person { wounds: 6, ..doctor }),
        GameMasterEdit::Funds(CBills(i64::MIN)),
    ] {
        campaign.refusal(Command::Master(bad));
    }
    let cash = campaign.cash();
    for edit in edits {
        campaign.must(Command::Master(edit));
        assert_eq!(campaign.audit(), Ok(()));
    }
    assert_eq!(
        (campaign.history().game_master_log.len(), campaign.cash()),
        (11, cash - CBills(5))
    );
    assert_eq!(
        (campaign.contract().unwrap().score, campaign.history().battles[0].result),
        (3, BattleResult::Victory)
    );
}

#[test]
fn a_command_for_something_that_has_gone_never_falls_on_what_came_after_it() {
    let mut campaign = company(1);
    campaign.set_cash(CBills(100_000_000));
    campaign.must(FinanceCommand::Borrow(CBills(1_000)));
    let first_loan = campaign.live.last_loan;
    let first_lot = *campaign.stock().lots.keys().next().unwrap();
    let first_candidate = *campaign.stock().candidates.keys().next().unwrap();
    let commands = [
        Command::Market(MarketCommand::Buy(first_lot, None)),
        Command::Personnel(PersonnelCommand::Hire(first_candidate, None)),
        Command::Finance(FinanceCommand::Repay(first_loan)),
    ];
    for command in commands.clone() {
        campaign.must(command);
    }
    campaign.must(FinanceCommand::Borrow(CBills(2_000)));
    for months in [0, 1] {
        campaign.pass(months.months());
        for command in &commands {
            assert_eq!(campaign.reloaded().check(command), Err(Refusal::Gone), "{command:?}");
        }
    }
}

#[test]
fn every_command_changes_the_cash_by_the_price_that_its_check_gave() {
    let mut campaign = company(1);
    campaign.set_cash(CBills(100_000_000));
    campaign.must(FinanceCommand::Borrow(CBills(1_000)));
    campaign.must(OptionsCommand::SetGameMaster(true));
    let give = |campaign: &mut Campaign, command: Command| {
        let cash = campaign.cash();
        let price = campaign.check(&command).unwrap();
        campaign.must(command.clone());
        assert!(price != CBills::ZERO && campaign.cash() == cash - price, "{command:?}");
    };
    let (lot_id, lot) = campaign.stock().lots.clone().pop_first().unwrap();
    let offer = campaign.offers()[0].id;
    let commands = [
        Command::Market(MarketCommand::Order(lot.design, None)),
        Command::Market(MarketCommand::Buy(lot_id, None)),
        Command::Market(MarketCommand::Sell(campaign.roster().machines().next().unwrap().0)),
        Command::Personnel(PersonnelCommand::Recruit(Trade::Doctor, None)),
        Command::Personnel(PersonnelCommand::Hire(
            *campaign.stock().candidates.keys().next().unwrap(),
            None,
        )),
        Command::Finance(FinanceCommand::Repay(campaign.live.last_loan)),
        Command::Finance(FinanceCommand::Borrow(CBills(5_000))),
        Command::Master(GameMasterEdit::Funds(CBills(-7))),
        Command::Contract(ContractCommand::Accept(offer)),
    ];
    for command in commands {
        give(&mut campaign, command);
    }
    play_to_battle(&mut campaign);
    give(&mut campaign, Command::Battle(BattleCommand::Decline));
    give(
        &mut campaign,
        Command::Master(GameMasterEdit::Overrule(BattleId(0), BattleResult::Draw)),
    );
    give(&mut campaign, Command::Contract(ContractCommand::Abandon(offer)));

    let doctor = campaign
        .roster()
        .people()
        .filter(|(_, person)| person.trade == Trade::Doctor)
        .nth(1)
        .unwrap()
        .1;
    let note = format!("Hired {}, Doctor", doctor.name);
    assert!(
        campaign
            .history()
            .ledger
            .entries()
            .iter()
            .any(|entry| entry.note == note)
    );
}
