//! Battles as the campaign sets them and takes them back.

mod battle_outcome;

use jiff::ToSpan;

use super::super::unit_outcome::UnitOutcome;
use super::*;
use crate::battle::{BattleState, Event, Fate, Side, Stance, Verdict, VictoryReason};
use crate::contract::SupportClause;
use crate::operation::BattleKind;
use crate::unit::{Location, System};

fn deployed(seed: u64) -> (Campaign, FormationId) {
    let mut campaign = company(seed);
    let lance = play_to_battle(&mut campaign);
    campaign.must(BattleCommand::Deploy(lance, true));
    (campaign, lance)
}

#[test]
fn every_deployed_unit_comes_back_as_the_record_left_it_or_is_reported_lost() {
    let mut seen = Vec::new();
    for seed in 0..if is_full_sweep() { 1_000 } else { 40 } {
        let (mut campaign, lance) = deployed(seed);
        campaign.live.contracts[0].offer.clauses.support = SupportClause::Losses(40);
        if seed % 2 == 0 {
            // Hopeless gunners who will not withdraw, so that some battles are lost with machines on the field.
            campaign.must(BattleCommand::SetOrders(lance, StandingOrders::TO_THE_END.into()));
            for id in campaign.members(lance) {
                let crew = campaign.machine(id).unwrap().crew().unwrap();
                campaign.live.roster.person_mut(crew).unwrap().skills.gunnery = 8;
            }
        }
        let before = campaign.clone();
        let mut sent = campaign.members(lance);
        campaign.must(BattleCommand::Fight);
        let report = &campaign.history().battles[0];
        let roster = campaign.roster();
        sent.sort();
        assert_eq!(report.units.iter().map(|unit| unit.machine).collect::<Vec<_>>(), sent);
        for (result, unit) in report
            .units
            .iter()
            .zip(report.record.as_ref().unwrap().final_state().units())
        {
            let kept = roster.machine(result.machine).map(|machine| &machine.condition);
            assert_eq!(kept, (!result.disposition.is_gone()).then_some(&unit.condition));
            let pilot = roster.person(before.machine(result.machine).unwrap().crew().unwrap());
            let is_home = !result.killed && !result.taken_prisoner;
            let earned = 3 + 2 * u32::from(unit.tally.kills);
            assert_eq!(
                pilot.map(|person| (person.wounds, person.experience_points)),
                is_home.then_some((unit.crew.wounds, earned))
            );
            assert!(!report.holds_field || !result.taken_prisoner && result.disposition != Disposition::Captured);
            assert!(
                result.fate == unit.fate() && (result.fate.is_some() || result.disposition != Disposition::Destroyed)
            );
            seen.push(result.disposition);
        }
        let contract = campaign.contract().unwrap();
        let those = |test: fn(&UnitResult) -> bool| report.units.iter().filter(|unit| test(unit)).count();
        assert_eq!(
            (contract.prisoners.len(), campaign.history().fallen.len()),
            (those(|unit| unit.taken_prisoner), those(|unit| unit.killed))
        );
        assert_eq!(
            contract.score,
            before.pending_battle().unwrap().score(report.result),
            "as the briefing said"
        );
        let fall = before.roster().sale_value() - roster.sale_value();
        assert_eq!(
            (contract.accounts.losses, campaign.total(Account::Cover)),
            (fall, fall.percent(40))
        );
        assert!(campaign.first_fulfilment().short == 0 && (report.holds_field || campaign.pending_salvage().is_none()));
        assert_eq!(campaign.audit(), Ok(()));
        assert!(seed % 10 != 0 && !is_full_sweep() || campaign.reloaded() == campaign);
    }
    for disposition in [
        Disposition::Returned,
        Disposition::Recovered,
        Disposition::Captured,
        Disposition::Destroyed,
    ] {
        assert!(seen.contains(&disposition), "{disposition:?}");
    }
}

#[test]
fn holding_the_field_and_not_winning_decides_what_comes_home() {
    let (campaign, _) = deployed(7);
    let (mut setup, sent) = campaign.set_up_battle().unwrap();
    let [legless, holed, cored, _] = &mut setup.entrants[..4] else {
        panic!()
    };
    for leg in [Location::LeftLeg, Location::RightLeg] {
        legless.condition.destroy_location(&legless.design, leg);
    }
    for slot in holed.design.system(System::Engine).iter().take(3) {
        holed.condition.hit(&holed.design, slot);
    }
    cored.condition.destroy_location(&cored.design, Location::CenterTorso);
    let outcomes = |field| {
        let mut battle = BattleState::new(&setup);
        let ids: Vec<_> = battle.units().iter().map(|unit| unit.id).collect();
        for (unit, fate) in ids
            .into_iter()
            .zip([Fate::Ejected, Fate::Engine, Fate::CenterTorso, Fate::NeverEntered])
        {
            battle.apply(&Event::Removed { unit, fate });
        }
        battle.apply(&Event::Ended(Verdict {
            winner: Some(Side::Blue),
            reason: VictoryReason::BrokeThrough,
            field: Some(field),
        }));
        let outcomes = sent
            .iter()
            .zip(battle.units())
            .map(|(&id, unit)| UnitOutcome::of(campaign.machine(id).unwrap(), unit, &battle));
        outcomes
            .map(|outcome| (outcome.disposition, outcome.taken))
            .collect::<Vec<_>>()
    };
    use Disposition::*;
    assert_eq!(
        outcomes(Side::Blue),
        [
            (Recovered, false),
            (Recovered, false),
            (WriteOff, false),
            (Returned, false)
        ]
    );
    assert_eq!(
        outcomes(Side::Red),
        [(Captured, true), (Captured, true), (Destroyed, true), (Returned, false)]
    );
}

#[test]
fn prisoners_come_home_only_from_a_contract_that_succeeds() {
    use crate::contract::ContractOutcome;
    for (outcome, people, fallen) in [(ContractOutcome::Success, 21, 0), (ContractOutcome::Failure, 20, 1)] {
        let mut campaign = company(1);
        let offer = campaign.offers()[0].id;
        let prisoner = campaign.roster().people().next().unwrap().1.clone();
        campaign.sign(offer);
        campaign.live.contracts[0].prisoners.push(prisoner);
        campaign.close_contract(offer, outcome).unwrap();
        assert_eq!(
            (campaign.roster().people().count(), campaign.history().fallen.len()),
            (people, fallen)
        );
    }
}

#[test]
fn the_enemy_follows_the_contract_and_not_what_is_sent() {
    for seed in 0..20 {
        let mut campaign = company(seed);
        play_to_battle(&mut campaign);
        let battle = campaign.pending_battle().unwrap().clone();
        let strength = BattleKind::of(battle.scenario.objective).strength;
        let budget = f64::from(campaign.contract().unwrap().quote.enemy_value.share(strength, 100).0);
        assert!(
            (f64::from(battle.scenario.enemy_value().0) / budget - 1.0).abs() <= 0.19,
            "{seed}"
        );
        for id in campaign.forces() {
            campaign.must(BattleCommand::Deploy(id, true));
        }
        let red = campaign
            .set_up_battle()
            .unwrap()
            .0
            .entrants
            .into_iter()
            .filter(|entrant| entrant.side == Side::Red);
        assert_eq!(
            red.map(|entrant| entrant.value()).sum::<crate::unit::BattleValue>(),
            battle.scenario.enemy_value()
        );
    }
}

#[test]
fn a_reserve_arrives_late_and_is_spent_and_a_force_assigned_elsewhere_cannot_join() {
    let (mut campaign, [reserve, away]) = attacked_with_a_reserve();
    assert!(
        campaign
            .refusal(BattleCommand::Deploy(away, true))
            .contains("assigned elsewhere")
    );
    campaign.must(ContractCommand::Assign(away, None));
    campaign.must(move_machines(&campaign.members(away)[..1], Some(reserve)));
    assert!(
        campaign
            .refusal(BattleCommand::Deploy(away, true))
            .contains("assigned elsewhere"),
        "recalling it is too late"
    );
    campaign.must(BattleCommand::Deploy(reserve, true));
    let (setup, sent) = campaign.set_up_battle().unwrap();
    let late = setup
        .entrants
        .iter()
        .zip(&sent)
        .filter(|(entrant, _)| entrant.arrives > 0)
        .map(|(entrant, &id)| (id, entrant.arrives));
    let leadership = campaign
        .person(campaign.leader_of(reserve).unwrap())
        .unwrap()
        .leadership;
    let round = campaign.contract().unwrap().offer.clauses.command.reserve_round() - leadership;
    let mut reserves = campaign.members(reserve)[..4].to_vec();
    reserves.sort();
    assert_eq!(
        (sent.len(), late.collect::<Vec<_>>()),
        (8, reserves.iter().map(|&id| (id, round)).collect())
    );

    // No battle is over before its second round, so the reserve is sure to reach the map.
    campaign.rigged_pending_battle().reserve_round = 2;
    let battle = campaign.pending_battle().cloned();
    let today = campaign.date();
    campaign.must(BattleCommand::Fight);
    campaign.live.pending_battle = battle;
    let after = |campaign: &mut Campaign, days: i64| {
        campaign.live.date = today + days.days();
        campaign.whereabouts(reserves[0])
    };
    assert_eq!(
        [6, 7].map(|days| after(&mut campaign, days)),
        [Whereabouts::Spent(today + 7.days()), Whereabouts::InReserve]
    );
}

#[test]
fn sending_the_reserves_helps() {
    let wins = [false, true].map(|reinforced| {
        let won = (0..24).filter(|&seed| {
            let mut campaign = company(seed);
            campaign.live.offers[0].rating = campaign.reach().percent(115);
            let lance = play_to_battle(&mut campaign);
            campaign.must(BattleCommand::Deploy(lance, true));
            if reinforced {
                for id in campaign.forces() {
                    campaign.must(BattleCommand::Deploy(id, true));
                }
            }
            let mut campaign = campaign.scratch_copy();
            campaign.must(BattleCommand::Fight);
            campaign.history().battles[0].result == BattleResult::Victory
        });
        won.count()
    });
    assert!(wins[0] + 3 <= wins[1], "{wins:?}");
}

#[test]
fn names_nesting_and_keeping_a_record_have_no_bearing_on_a_battle() {
    let (mut plain, lance) = deployed(7);
    let mut odd = plain.clone();
    let mut unrecorded = plain.scratch_copy();
    odd.must(ToeCommand::Rename(lance, "第一|<小隊>".into()));
    let parent = odd.create(Toe::ROOT, "第一|<小隊>");
    odd.must(move_formation(lance, parent));
    for campaign in [&mut plain, &mut odd, &mut unrecorded] {
        campaign.must(BattleCommand::Fight);
    }
    assert_eq!(plain.history().battles, odd.history().battles);
    assert!(plain.live == unrecorded.live && unrecorded.history().battles[0].record.is_none());
}

#[test]
fn a_formations_orders_reach_its_units() {
    let (mut campaign, lance) = deployed(7);
    let orders = StandingOrders {
        stance: Stance::Cautious,
        ..StandingOrders::TO_THE_END
    };
    campaign.must(BattleCommand::SetOrders(lance, orders.into()));
    assert!(
        campaign.set_up_battle().unwrap().0.entrants[..4]
            .iter()
            .all(|entrant| entrant.orders == orders)
    );
}

#[test]
fn the_last_twenty_battles_and_starred_ones_keep_their_replays() {
    let (mut campaign, _) = deployed(7);
    let mut fought = campaign.clone();
    fought.must(BattleCommand::Fight);
    campaign.history.battles = vec![fought.history.battles[0].clone(); 22];
    campaign.must(BattleCommand::Star(BattleId(1), true));
    campaign.must(BattleCommand::Fight);
    let gone = campaign
        .history()
        .battles
        .iter()
        .enumerate()
        .filter(|(_, report)| report.record.is_none());
    assert_eq!(gone.map(|(index, _)| index).collect::<Vec<_>>(), [0, 2]);
    assert!(
        campaign
            .refusal(BattleCommand::Star(BattleId(0), true))
            .contains("gone already")
    );
}

#[test]
fn repairs_cost_what_was_quoted_and_end_on_the_day_that_was_promised() {
    let (mut campaign, _) = deployed(7);
    campaign.must(BattleCommand::Fight);
    let crewed = campaign
        .roster()
        .machines()
        .filter(|(_, machine)| machine.crew().is_some());
    for id in Vec::from_iter(crewed.map(|(id, _)| id).take(3)) {
        campaign.rig_battered(id);
    }
    campaign.live.contracts = Vec::new();
    campaign.live.pending_salvage = None;
    campaign.set_cash(CBills(100_000_000));
    campaign.must(HangarCommand::Repair(campaign.awaiting_repair().collect()));
    let bill = campaign.repair_bill();
    let schedule = campaign.work_schedule();
    assert!(bill > CBills::ZERO);
    for day in 1..=schedule.iter().flat_map(|order| order.days).max().unwrap() {
        campaign.must(Command::AdvanceDay);
        for order in &schedule {
            let machine = campaign.machine(order.id.machine).unwrap();
            assert_eq!(machine.is_undamaged(), day >= order.days.unwrap());
        }
    }
    assert_eq!(campaign.total(Account::Repairs), -bill);
}

#[test]
fn eight_units_fight_the_same_battle_flat_or_nested() {
    let mut flat = force_of("MERC", &[(UnitKind::Mek, 8)]);
    let first = play_to_battle(&mut flat);
    // A second formation has a leader of its own, whose skill would rightly count.
    let people: Vec<_> = flat.roster().people().map(|(id, _)| id).collect();
    for id in people {
        flat.rigged_roster().person_mut(id).unwrap().leadership = 0;
    }
    let mut nested = flat.clone();
    let all: Vec<_> = flat.roster().machines().map(|(id, _)| id).collect();
    flat.must(move_machines(&all, Some(first)));
    let second = nested.forces().into_iter().find(|&id| id != first).unwrap();
    nested.must(move_formation(second, first));
    for campaign in [&mut flat, &mut nested] {
        for id in campaign.forces() {
            campaign.must(BattleCommand::Deploy(id, true));
        }
    }
    assert_eq!(
        [
            flat.forces().len(),
            nested.forces().len(),
            flat.set_up_battle().unwrap().1.len()
        ],
        [1, 2, 8]
    );
    assert_eq!(
        flat.battle_forecast_input().unwrap(),
        nested.battle_forecast_input().unwrap()
    );
}

#[test]
fn a_reserve_that_never_reaches_the_map_comes_home_as_it_went() {
    let (mut campaign, lance) = deployed(7);
    let reserve = campaign.forces().into_iter().find(|&id| id != lance).unwrap();
    campaign.live.pending_battle.as_mut().unwrap().reserve_round = 99;
    campaign.must(BattleCommand::Deploy(reserve, true));
    assert!(campaign.are_reserves_late());
    let before = campaign.clone();
    campaign.must(BattleCommand::Fight);
    let units = &campaign.history().battles[0].units;
    assert_eq!(units.len(), 8);
    for id in before.members(reserve) {
        let result = units.iter().find(|unit| unit.machine == id).unwrap();
        assert_eq!(
            (result.fate, result.disposition),
            (Some(Fate::NeverEntered), Disposition::Returned)
        );
        let [now, then] = [&campaign, &before].map(|state| state.machine(id).map(|m| (m, state.roster().crew_of(m))));
        assert_eq!(now, then);
    }
    assert_eq!(campaign.spent_until(campaign.toe().get(reserve).unwrap()), None);
}

#[test]
fn a_formation_is_no_less_ready_for_being_posted_away_from_todays_battle() {
    let (campaign, [reserve, elsewhere]) = attacked_with_a_reserve();
    let formation = campaign.toe().get(elsewhere).unwrap();
    let machines = campaign.force().members(formation).map(|(_, machine)| machine);
    assert_eq!(campaign.fighting_value(formation).0, 0);
    assert_eq!(campaign.ready_value(formation), campaign.roster().total_value(machines));
    assert!(!campaign.is_fitter(campaign.contract().unwrap(), reserve, elsewhere));
}
