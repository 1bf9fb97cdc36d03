//! Ways round the rules that a sharp player would try.

use jiff::ToSpan;

use super::*;
use crate::contract::{Clause, SupportClause};
use crate::roster::{Person, Trade};
use crate::unit::Experience;

#[test]
fn people_hired_for_a_day_raise_neither_support_nor_a_new_start() {
    let sums = [0, 200].map(|extras| {
        let mut campaign = company(1);
        campaign.live.offers[0].clauses.support = SupportClause::Costs(100);
        for trade in [Trade::Technician, Trade::Crew(UnitKind::Infantry)] {
            for _ in 0..extras {
                campaign
                    .live
                    .roster
                    .add_person(Person::new("Extra".into(), trade, Experience::Elite));
            }
        }
        let pay = campaign.priced_offers()[0].quote.pay.total();
        campaign.set_cash(CBills::ZERO);
        campaign.live.solvency = Solvency::Bankrupt;
        campaign.must(FinanceCommand::StartAgain);
        (pay, campaign.cash())
    });
    assert_eq!(sums[0], sums[1]);
    assert_eq!(sums[0].1, company(1).running_costs().times(12));
}

#[test]
fn a_token_cannot_be_sent_to_spare_the_cost_of_declining() {
    let mut campaign = company(1);
    let lance = play_to_battle(&mut campaign);
    campaign.must(move_machines(&campaign.members(lance)[1..], None));
    campaign.must(BattleCommand::Deploy(lance, true));
    let twin = campaign.line_up().unwrap().entrants[0].clone();
    let mut against = |twins| {
        let enemy = crate::battle::Entrant {
            side: crate::battle::Side::Red,
            ..twin.clone()
        };
        campaign.live.pending_battle.as_mut().unwrap().scenario.enemy = vec![enemy; twins];
        campaign.check(&Command::Battle(BattleCommand::Fight)).map(drop)
    };
    assert_eq!([against(4), against(5)], [Ok(()), Err(Refusal::Token(25))]);
}

#[test]
fn a_crew_that_is_assigned_elsewhere_cannot_change_seats_to_reach_a_battle() {
    let (mut campaign, lances) = attacked_with_a_reserve();
    let [near, away] = lances.map(|lance| campaign.members(lance)[0]);
    let [at_hand, distant] = [near, away].map(|id| campaign.machine(id).unwrap().crew().unwrap());
    for command in [
        Command::Personnel(PersonnelCommand::Seat(distant, near)),
        Command::Personnel(PersonnelCommand::Seat(at_hand, away)),
        Command::Personnel(PersonnelCommand::Unseat(distant)),
    ] {
        assert!(campaign.refusal(command).contains("assigned elsewhere"));
    }
    for command in [
        Command::Battle(BattleCommand::Decline),
        Command::Personnel(PersonnelCommand::Seat(distant, near)),
    ] {
        campaign.must(command);
    }
}

#[test]
fn a_spent_reserve_relieves_nobody_until_it_has_rested() {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    campaign.sign(offer);
    let (reserves, posted): (Vec<_>, Vec<_>) = campaign
        .forces()
        .into_iter()
        .partition(|&id| campaign.post_of(id).is_none());
    campaign.must(PersonnelCommand::Unseat(
        campaign
            .machine(campaign.members(posted[0])[0])
            .unwrap()
            .crew()
            .unwrap(),
    ));
    campaign
        .live
        .spent_reserves
        .insert(campaign.members(reserves[0])[0], campaign.date() + 7.days());
    campaign.pass(6.days());
    assert!(campaign.refusal(ContractCommand::Relieve(posted[0])).contains("rested"));
    campaign.pass(1.days());
    campaign.must(ContractCommand::Relieve(posted[0]));
}

#[test]
fn a_factions_own_force_cannot_talk_its_way_out_of_integrated_command() {
    let mut campaign = force_of("CJF", &[(UnitKind::Mek, 5)]);
    let offer = campaign.offers()[0].id;
    assert!(
        campaign
            .refusal(ContractCommand::Negotiate(offer, Clause::Command))
            .contains("integrated")
    );
}

#[test]
fn a_subcontract_has_fixed_clauses_and_takes_the_last_reserve() {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    campaign.live.offers[0].mission.garrison = true;
    campaign.sign(offer);
    assert_eq!(campaign.next_stop(), Stop::Subcontract);
    let side_work = campaign.offers()[0].id;
    assert_eq!(campaign.priced_offer(side_work).unwrap().quote.requirement.reserve(), 0);
    assert!(
        campaign
            .refusal(ContractCommand::Negotiate(side_work, Clause::Salvage))
            .contains("side work")
    );
}

#[test]
fn a_crew_that_is_assigned_elsewhere_cannot_reach_a_battle_by_losing_its_seat() {
    let (mut campaign, [reserve, away]) = attacked_with_a_reserve();
    campaign.set_cash(CBills(100_000_000));
    let near_machine = campaign.members(reserve)[0];
    let distant_machine = campaign.members(away)[0];
    let ace = campaign.machine(distant_machine).unwrap().crew().unwrap();
    let recruit = Command::Personnel(PersonnelCommand::Recruit(
        Trade::Crew(UnitKind::Mek),
        Some(distant_machine),
    ));
    assert!(campaign.refusal(recruit).contains("assigned elsewhere"));

    campaign.must(MarketCommand::Sell(distant_machine));
    let mut campaign = campaign.reloaded();
    assert!(
        campaign
            .refusal(PersonnelCommand::Seat(ace, near_machine))
            .contains("assigned elsewhere")
    );

    let near_crew = campaign.machine(near_machine).unwrap().crew().unwrap();
    campaign.must(PersonnelCommand::Dismiss(near_crew));
    for formation in campaign.forces() {
        campaign.must(BattleCommand::Deploy(formation, false));
    }
    campaign.must(ToeCommand::AutoOrganise);
    assert_eq!(campaign.roster().seat_of(ace), None);

    campaign.must(BattleCommand::Decline);
    campaign.must(PersonnelCommand::Seat(ace, near_machine));
}
