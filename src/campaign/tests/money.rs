//! Purchases, loans, bankruptcy and the game master's hand.

use jiff::ToSpan;

use super::*;
use crate::roster::{Person, Skill, Trade, Unready};
use crate::unit::{Experience, Location};

#[test]
fn purchases_pass_through_the_ledger_and_stop_at_the_cash() {
    let mut campaign = company(1);
    let (cash, design) = (campaign.cash(), Catalogue::built_in().named("Pipit PP-1").unwrap());
    campaign.must(Command::Order(design.clone(), None));
    assert_eq!(campaign.cash(), cash - design.price());
    let bought = campaign.toe().hangar(campaign.roster())[0];
    campaign.must(Command::Sell(bought));
    assert_eq!(campaign.cash(), cash - design.price() + design.price().percent(50));
    let dropship = Catalogue::built_in().named("Caravel DropShip").unwrap().clone();
    assert!(campaign.refusal(Command::Order(dropship, None)).contains("58,000,000"));
}

#[test]
fn a_used_machine_is_here_today_and_a_new_or_mothballed_one_in_its_time() {
    let mut campaign = company(1);
    campaign.set_cash(CBills(100_000_000));
    let (lot, lots) = (campaign.stock().lots[0].clone(), campaign.stock().lots.len());
    campaign.must(Command::Buy(0, None));
    assert_eq!(
        (campaign.cash(), campaign.stock().lots.len()),
        (CBills(100_000_000) - lot.price, lots - 1)
    );
    campaign.must(Command::Order(lot.design.clone(), None));
    let [used, new] = campaign.toe().hangar(campaign.roster())[..] else {
        panic!()
    };
    assert!(
        campaign.machine(used).unwrap().sale_price() < lot.price,
        "no profit in buying to sell"
    );
    let upkeep = campaign.machine(used).unwrap().monthly_upkeep();
    campaign.must(Command::Mothball(used, true));
    assert_eq!(campaign.machine(used).unwrap().monthly_upkeep(), upkeep.percent(10));
    campaign.must(Command::Mothball(used, false));
    for day in 1..=45 {
        campaign.must(Command::AdvanceDay);
        let is_here = |id| campaign.roster().readiness(campaign.machine(id).unwrap()) == Err(Unready::NoCrew);
        assert_eq!([used, new].map(is_here), [day >= 7, day >= 45]);
    }
}

#[test]
fn a_loan_is_limited_by_the_machines_and_paid_off_monthly() {
    let mut campaign = company(1);
    let (worth, credit) = (campaign.net_worth(), campaign.credit_left());
    assert_eq!(credit, campaign.roster().sale_value().percent(50));
    assert!(
        campaign
            .refusal(Command::Borrow(credit + CBills(1)))
            .contains(&credit.to_string())
    );
    campaign.must(Command::Borrow(credit));
    assert!(campaign.net_worth() == worth && campaign.refusal(Command::Borrow(CBills(1))).contains("nothing more"));
    campaign.set_cash(CBills(100_000_000));
    let (due, mut early) = (campaign.loans()[0].due_within(24), campaign.clone());
    campaign.pass(24.months());
    assert_eq!(
        (campaign.debt(), campaign.total(Account::Loans)),
        (CBills::ZERO, credit - due)
    );
    early.must(Command::Repay(0));
    assert!(early.total(Account::Loans) == CBills::ZERO && early.loans().is_empty() && due > credit);
}

#[test]
fn bankruptcy_comes_after_two_warnings_and_has_a_way_back() {
    let mut campaign = company(1);
    campaign.must(Command::Borrow(campaign.credit_left()));
    campaign.set_cash(CBills(-50_000_000));
    let (start, mut saved, mut warned) = (campaign.date(), None, Vec::new());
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
    assert!(campaign.offers().is_empty() && campaign.refusal(Command::Sell(machine)).contains("bankrupt"));
    campaign.must(Command::StartAgain);
    assert_eq!(
        (campaign.debt(), campaign.strength(Toe::ROOT).ready, campaign.cash()),
        (CBills::ZERO, 4, campaign.roster().necessary_costs().times(12))
    );
    assert!(
        !campaign.is_bankrupt() && campaign.prospects().iter().all(|it| !it.is_short()) && campaign.audit().is_ok()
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
            .refusal(Command::Train(id, Skill::Gunnery))
            .contains("need 24 experience points")
    );
    assert!(
        campaign
            .refusal(Command::Train(id, Skill::Craft))
            .contains("cannot be bettered")
    );
    campaign.live.roster.person_mut(id).unwrap().earn(37);
    [Skill::Gunnery, Skill::Piloting]
        .into_iter()
        .for_each(|skill| campaign.must(Command::Train(id, skill)));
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
        .map(|(id, it)| (id, it.design.clone()))
        .unwrap();
    let (pilot, mut harmed) = (
        campaign.machine(machine).unwrap().crew().unwrap(),
        design.fresh().clone(),
    );
    harmed.set_armor(Location::Head, false, 0);
    let doctor = Person::new("Bones".into(), Trade::Doctor, Experience::Elite);
    let edits = [
        Edit::AddMachine(design, None),
        Edit::SetCondition(machine, Box::new(harmed.clone())),
        Edit::AddPerson(doctor.clone()),
        Edit::SetPerson(pilot, doctor.clone()),
        Edit::Funds(CBills(-5)),
        Edit::Decree(BattleResult::Defeat),
        Edit::Overrule(0, BattleResult::Victory),
        Edit::RemovePerson(pilot),
        Edit::RemoveMachine(machine),
        Edit::RerollOffers,
    ];
    assert!(edits.iter().all(|edit| {
        campaign
            .refusal(Command::Master(edit.clone()))
            .contains("Only a game master")
    }));
    campaign.must(Command::SetGameMaster(true));
    harmed.set_armor(Location::Head, false, 99);
    for bad in [
        Edit::SetCondition(machine, Box::new(harmed)),
        Edit::AddPerson(Person { wounds: 6, ..doctor }),
        Edit::Funds(CBills(i64::MIN)),
    ] {
        campaign.refusal(Command::Master(bad));
    }
    let cash = campaign.cash();
    for edit in edits {
        campaign.must(Command::Master(edit));
        assert_eq!(campaign.audit(), Ok(()));
    }
    assert_eq!(
        (campaign.history().interventions.len(), campaign.cash()),
        (11, cash - CBills(5))
    );
    assert_eq!(
        (campaign.contract().unwrap().score, campaign.history().battles[0].result),
        (3, BattleResult::Victory)
    );
}
