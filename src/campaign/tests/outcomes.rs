//! How contracts end and what the market makes of that, and a game master's change to a result.

use jiff::ToSpan;

use super::*;
use crate::contract::{CommandRights, ContractOutcome};

#[test]
fn a_contract_that_runs_its_course_succeeds_on_a_score_of_nothing_and_fails_below_it() {
    for (score, outcome, reputation, favour) in [
        (0, ContractOutcome::Success, 55, 1),
        (-1, ContractOutcome::Failure, 40, -1),
    ] {
        let mut campaign = company(1);
        let offer = campaign.rig_quiet_offer(7);
        campaign.live.offers[0].mission.months = 3;
        campaign.sign(offer);
        campaign.live.contracts[0].score = score;
        let signed = campaign.contract().unwrap().clone();
        campaign.pass(signed.end() - campaign.date());
        let past = &campaign.history().contracts[0];
        let standing = campaign.reputation();
        assert_eq!((past.outcome, past.accounts.pay), (outcome, signed.quote.pay.total()));
        assert_eq!(
            (standing.points(), standing.favour(signed.offer.employer.key)),
            (reputation, favour)
        );
    }
}

#[test]
fn an_employer_who_was_let_down_twice_makes_no_offers_until_the_grudge_fades() {
    let mut campaign = company(1);
    campaign.set_cash(CBills(100_000_000));
    let employer = campaign.offers()[0].employer.key;
    for _ in 0..2 {
        campaign.live.reputation.add_favour(employer, -3);
    }
    let offers_after_a_year = |_| {
        campaign.pass(1.years());
        (0..100).any(|_| {
            campaign.roll_offers();
            campaign.offers().iter().any(|offer| offer.employer.key == employer)
        })
    };
    assert_eq!(
        [1, 2].map(offers_after_a_year),
        [false, true],
        "from −5, by a point a year, to above −4"
    );
}

#[test]
fn overruling_a_declined_battle_gives_back_its_fine_and_its_warnings() {
    let mut campaign = company(1);
    play_to_battle(&mut campaign);
    campaign.live.contracts[0].offer.clauses.command = CommandRights::House;
    let cash = campaign.cash();
    let pay = campaign.contract().unwrap().accounts.pay;
    campaign.must(BattleCommand::Decline);
    assert!(campaign.cash() < cash && campaign.contract().unwrap().warnings == 1);
    campaign.must(OptionsCommand::SetGameMaster(true));
    campaign.must(GameMasterEdit::Overrule(BattleId(0), BattleResult::Draw));
    let contract = campaign.contract().unwrap();
    assert_eq!(
        (
            campaign.cash(),
            contract.accounts.pay,
            contract.warnings,
            contract.score
        ),
        (cash, pay, 0, 0)
    );
    assert!(!contract.has_only_declined());
}

#[test]
fn time_stops_for_an_idle_force_when_its_repairs_are_done() {
    let mut campaign = company(1);
    let id = campaign.members(campaign.forces()[0])[0];
    campaign
        .live
        .roster
        .machine_mut(id)
        .unwrap()
        .condition
        .set_armor(crate::unit::Location::Head, false, 0);
    campaign.must(HangarCommand::Repair(vec![id]));
    assert_eq!(campaign.next_day(), Ok(vec![Stop::Repaired]));
}

/// A campaign whose first battle, which came to a formation in the mission's role, was decreed to end like this.
fn decreed(result: BattleResult) -> Campaign {
    let mut campaign = company(1);
    play_to_battle(&mut campaign);
    assert!(campaign.pending_battle().unwrap().is_in_role);
    campaign.must(OptionsCommand::SetGameMaster(true));
    campaign.must(GameMasterEdit::Decree(result));
    campaign
}

#[test]
fn an_overruled_battle_counts_as_if_it_had_ended_that_way() {
    use BattleResult::*;
    for first in [Victory, Draw, Defeat, Declined] {
        // A victory scores 2, and 1 more in the mission's role.
        for (ruling, score) in [(Victory, 3), (Draw, 0), (Defeat, -2)] {
            if ruling == first {
                continue;
            }
            let mut campaign = decreed(first).reloaded();
            campaign.must(GameMasterEdit::Overrule(BattleId(0), ruling));
            assert_eq!(campaign.contract().unwrap().score, score, "{first:?} to {ruling:?}");
            assert_eq!(
                campaign.contract(),
                decreed(ruling).contract(),
                "{first:?} to {ruling:?}"
            );
        }
    }
}
