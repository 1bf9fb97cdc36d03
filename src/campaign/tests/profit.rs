//! Profit is the change in net worth, and its lines explain all of it.

use jiff::ToSpan;

use super::*;
use crate::contract::ContractOutcome;
use crate::money::Itemised;
use crate::roster::Trade;

/// Signs so many months of work with no battles.
fn sign_quiet(campaign: &mut Campaign, months: u8) -> OfferId {
    let offer = campaign.rig_quiet_offer(7);
    campaign.live.offers[0].mission.months = months;
    campaign.sign(offer);
    offer
}

fn serve_out(campaign: &mut Campaign, id: OfferId) -> PastContract {
    while campaign.contract_by_id(id).is_ok() {
        campaign.must(Command::AdvanceDay);
    }
    campaign.history().contracts.last().unwrap().clone()
}

fn line(lines: &Itemised, label: &str) -> Option<CBills> {
    let found = lines.lines.iter().find(|line| line.label == label);
    found.map(|line| line.amount)
}

#[track_caller]
fn assert_all_is_explained(campaign: &Campaign) {
    let periods = campaign.periods();
    let counted = periods.iter().filter(|period| period.counts_toward_the_total());
    assert_eq!(
        counted.map(|period| period.profit).sum::<CBills>(),
        campaign.net_worth() - campaign.worth_at_founding()
    );
    let past = campaign.history().contracts.iter().map(PastContract::statement);
    let in_force = campaign.contracts().iter().map(|contract| campaign.statement(contract));
    for statement in past.chain(in_force) {
        let lines = statement.itemised(campaign.vocabulary());
        assert_eq!(lines.total(), statement.profit());
        assert_eq!(line(&lines, "Other changes"), None, "{lines:?}");
    }
}

#[test]
fn purchases_hiring_and_interest_each_have_a_line_and_the_result_is_the_change_in_net_worth() {
    let mut campaign = company(1);
    campaign.pass(40.days());
    let idle_costs = campaign.running_costs();
    let worth = campaign.net_worth();
    let id = sign_quiet(&mut campaign, 3);

    let design = Catalogue::built_in().named("Maul ML-1").unwrap().clone();
    let mark_up = design.price() - Machine::new(design.clone()).sale_price();
    campaign.must(FinanceCommand::Borrow(design.price()));
    campaign.must(MarketCommand::Order(design.clone(), None));
    campaign.must(PersonnelCommand::Recruit(Trade::Technician, None));
    campaign = campaign.reloaded();
    let past = serve_out(&mut campaign, id);

    let interest = campaign.total(Account::Loans) - campaign.debt();
    let lines = past.statement().itemised(campaign.vocabulary());
    assert_eq!(past.profit(), campaign.net_worth() - worth);
    assert_eq!(line(&lines, "Bought above resale"), Some(-mark_up));
    assert_eq!(line(&lines, "Hiring"), Some(-Trade::Technician.recruiting_fee()));
    assert_eq!(line(&lines, "Interest on loans"), Some(interest));
    let first = campaign.periods()[0];
    assert_eq!((first.kind, first.profit), (PeriodKind::Between, -idle_costs));
    assert_all_is_explained(&campaign);
    assert_eq!(campaign.reloaded(), campaign);
}

#[test]
fn an_abandoned_contract_counts_the_advance_that_goes_back() {
    let mut campaign = company(1);
    let worth = campaign.net_worth();
    let id = sign_quiet(&mut campaign, 6);
    campaign.pass(45.days());
    assert_all_is_explained(&campaign);
    campaign.must(ContractCommand::Abandon(id));
    let past = &campaign.history().contracts[0];
    assert_eq!(past.outcome, ContractOutcome::Abandoned);
    assert_eq!(past.profit(), campaign.net_worth() - worth);
    assert_all_is_explained(&campaign);
}

#[test]
fn side_work_is_counted_once_whether_or_not_it_outlasts_the_main_contract() {
    for outlasts in [false, true] {
        let mut campaign = company(1);
        let worth = campaign.net_worth();
        let main = sign_quiet(&mut campaign, 6);
        let side = campaign.rig_subcontract(2);
        campaign.sign(side);
        campaign.pass(35.days());
        if outlasts {
            campaign.must(ContractCommand::Abandon(main));
        }
        let main_result = serve_out(&mut campaign, main);
        assert_eq!(main_result.profit(), campaign.net_worth() - worth);
        serve_out(&mut campaign, side);
        let contracts = &campaign.history().contracts;
        let side_result = contracts.iter().find(|past| past.id == side).unwrap();
        let in_main = line(&main_result.statement().itemised(campaign.vocabulary()), "Side work");
        assert_eq!(in_main == Some(side_result.profit()), !outlasts);
        assert_all_is_explained(&campaign);
    }
}

#[test]
fn the_staff_s_battles_repairs_and_replacements_leave_nothing_unexplained() {
    let mut campaign = company(2);
    play_to_battle(&mut campaign);
    crate::staff::play(&mut campaign, 4, || {}).unwrap();
    assert!(campaign.total(Account::Repairs) < CBills::ZERO);
    assert_all_is_explained(&campaign);
}

#[test]
fn a_battle_s_profit_is_what_it_did_to_net_worth() {
    let mut campaign = company(2);
    play_to_battle(&mut campaign);
    campaign.rig_lone_enemy();
    for id in campaign.forces() {
        campaign.must(BattleCommand::Deploy(id, true));
    }
    assert!(campaign.reserve_fee() > CBills::ZERO);
    let worth = campaign.net_worth();
    campaign.must(BattleCommand::Fight);
    campaign.settle_salvage();
    let profit = campaign.history().battles[0].profit(campaign.vocabulary());
    assert_eq!(profit.total(), campaign.net_worth() - worth);
}

#[test]
fn released_saves_keep_their_results_and_still_add_up() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    let mut past_contracts = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "ron") {
            let campaign = crate::save::load(&path).unwrap();
            for past in &campaign.history().contracts {
                assert_eq!(past.profit(), past.accounts.total());
                past_contracts += 1;
            }
            assert_all_is_explained(&campaign);
        }
    }
    assert!(past_contracts > 0);
}
