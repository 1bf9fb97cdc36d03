use super::*;
use crate::battle::{Fate, Stance};
use crate::force::Points;

fn deployed(seed: u64) -> (Campaign, FormationId) {
    let mut campaign = company(seed);
    let lance = play_to_battle(&mut campaign);
    campaign.must(Command::Deploy(lance, true));
    (campaign, lance)
}

#[test]
fn every_deployed_unit_comes_back_as_the_record_left_it_or_is_reported_lost() {
    let mut seen = Vec::new();
    for seed in 0..40 {
        let (mut campaign, lance) = deployed(seed);
        if seed % 2 == 0 {
            // Hopeless gunners who will not withdraw, so that some battles are lost with machines on the field.
            campaign.must(Command::SetOrders(lance, Orders::TO_THE_END));
            for id in campaign.members(lance) {
                let crew = campaign.roster().machine(id).unwrap().crew().unwrap();
                campaign.live.roster.person_mut(crew).unwrap().skills.gunnery = 8;
            }
        }
        let (before, mut sent) = (campaign.clone(), campaign.members(lance));
        campaign.must(Command::Fight);
        let (report, roster) = (&campaign.history().battles[0], campaign.roster());
        sent.sort();
        assert_eq!(report.units.iter().map(|unit| unit.machine).collect::<Vec<_>>(), sent);
        for (result, unit) in report.units.iter().zip(report.record.as_ref().unwrap().aftermath().units()) {
            let machine = roster.machine(result.machine);
            assert_eq!(
                machine.map(|machine| &machine.condition),
                (!result.disposition.is_gone()).then_some(&unit.condition)
            );
            let pilot = roster.person(before.roster().machine(result.machine).unwrap().crew().unwrap());
            assert_eq!(
                pilot.map(|it| (it.wounds, it.kills)),
                (!result.killed).then_some((unit.wounds, unit.tally.kills.into()))
            );
            if report.result == BattleResult::Victory && result.fate != Some(Fate::Explosion) {
                assert_eq!(
                    result.disposition == Disposition::WriteOff,
                    unit.condition.is_lost(crate::unit::Location::CenterTorso)
                );
                assert!(!result.disposition.is_gone());
            }
            seen.push(result.disposition);
        }
        assert_eq!(campaign.contract().unwrap().score, report.result.score());
        let standing = campaign.standing().unwrap();
        assert_eq!((standing.ready + standing.excused, campaign.audit()), (Points::whole(12_u8), Ok(())));
    }
    for disposition in [Disposition::Returned, Disposition::Recovered, Disposition::WriteOff, Disposition::Captured] {
        assert!(seen.contains(&disposition), "{disposition:?}");
    }
}

#[test]
fn the_enemy_is_built_to_the_mean_formation_and_not_to_what_is_sent() {
    for seed in 0..20 {
        let (campaign, _) = deployed(seed);
        let budget = f64::from(campaign.strength(Toe::ROOT).value.0) / 3.0 * 0.8;
        let enemy = f64::from(campaign.engagement().unwrap().scenario.enemy_value().0);
        assert!((enemy / budget - 1.0).abs() <= 0.031, "{enemy} for {budget}");
    }
}

#[test]
fn names_and_nesting_have_no_bearing_on_a_battle() {
    let (mut plain, lance) = deployed(7);
    let mut odd = plain.clone();
    odd.must(Command::Rename(lance, "第一|<小隊>".into()));
    let parent = odd.create(Toe::ROOT, "第一|<小隊>");
    odd.must(move_formation(lance, parent));
    plain.must(Command::Fight);
    odd.must(Command::Fight);
    assert_eq!(plain.history().battles, odd.history().battles);
}

#[test]
fn a_formations_orders_reach_its_units() {
    let (mut campaign, lance) = deployed(7);
    let orders = Orders { stance: Stance::Cautious, ..Orders::TO_THE_END };
    campaign.must(Command::SetOrders(lance, orders));
    assert!(campaign.set_up_battle().unwrap().0.entrants[..4].iter().all(|entrant| entrant.orders == orders));
}

#[test]
fn declining_costs_score_and_hurts_nobody() {
    let (mut campaign, _) = deployed(7);
    let roster = campaign.roster().clone();
    campaign.must(Command::Decline);
    assert_eq!((campaign.contract().unwrap().score, campaign.roster(), campaign.engagement()), (-3, &roster, None));
    assert_eq!(campaign.contract().unwrap().breaches, 1);
}

#[test]
fn repairs_cost_what_was_quoted_and_end_on_the_day_that_was_promised() {
    let (mut campaign, _) = deployed(7);
    campaign.must(Command::Fight);
    campaign.live.contract = None;
    let damaged: Vec<_> = campaign.roster().awaiting_repair().collect();
    let bill: CBills = damaged.iter().map(|&id| campaign.roster().machine(id).unwrap().repair_price()).sum();
    campaign.must(Command::Repair(damaged));
    let schedule = campaign.roster().repair_schedule();
    assert!(bill > CBills::ZERO);
    for day in 1..=schedule.iter().flat_map(|bay| bay.1).max().unwrap() {
        campaign.must(Command::AdvanceDay);
        for &(id, days) in &schedule {
            assert_eq!(campaign.roster().machine(id).unwrap().is_whole(), day >= days.unwrap());
        }
    }
    let entries =
        campaign.history().ledger.entries().iter().filter(|entry| entry.account == crate::money::Account::Repairs);
    assert_eq!(entries.map(|entry| entry.amount).sum::<CBills>(), -bill);
}
