use std::sync::Mutex;

use super::*;
use crate::battle::{BattleRole, KeptRange, Objective, Side, StandingOrders, Withdrawal};
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{ForceSize, NewCampaign};
use crate::campaign::{GivenOrders, ToeCommand};
use crate::contract::SalvageClause;
use crate::dice::Seed;
use crate::force::{Faction, Toe};
use crate::unit::{Catalogue, UnitKind};

/// Two formations of one Mek each, against an enemy that is built to both.
fn pair() -> Campaign {
    pair_of_seed(4)
}

fn pair_of_seed(seed: u64) -> Campaign {
    let new_campaign = NewCampaign::new("Pair", Faction::default(), ForceSize::Lance, Seed(seed));
    let mut campaign = NewCampaign {
        units: vec![(UnitKind::Mek, 2)],
        ..new_campaign
    }
    .create()
    .unwrap();
    let machines: Vec<_> = campaign.roster().machines().map(|(id, _)| id).collect();
    for machine in machines {
        campaign
            .apply(ToeCommand::CreateFormation {
                parent: Toe::ROOT,
                name: "Scout".into(),
            })
            .unwrap();
        let to = Some(campaign.toe().newest());
        campaign
            .apply(ToeCommand::Move {
                formations: vec![],
                machines: vec![machine],
                to,
                before: None,
            })
            .unwrap();
    }
    campaign.rig_even_enemy();
    play_to_battle(&mut campaign);
    let battle = campaign.rigged_pending_battle();
    battle.scenario.objective = Objective::LastStanding;
    // The second Mek would be of little use if it came late.
    battle.reserve_round = 1;
    campaign
}

/// Runs the search until it first has suggestions.
fn first_advice(search: &DeploymentSearch, threads: usize) -> SearchProgress {
    let found = Mutex::new(None);
    let watch = |advice: SearchProgress| {
        if advice.suggestions.is_empty() {
            return ControlFlow::Continue(());
        }
        *found.lock().unwrap() = Some(advice);
        ControlFlow::Break(())
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(|| search.run(watch))
        .unwrap();
    found.into_inner().unwrap().unwrap()
}

#[test]
fn the_field_is_halved_and_the_runs_doubled_until_three_are_left() {
    let round = |plans, runs| Round { plans, runs };
    assert_eq!(rounds(21), [round(21, 0..8), round(11, 8..16), round(6, 16..32)]);
    assert_eq!(rounds(3), [round(3, 0..32)]);
}

#[test]
fn a_company_tries_every_combination_and_a_regiment_hardly_more() {
    let mut campaign = company(1);
    play_to_battle(&mut campaign);
    campaign.rig_lone_enemy();
    assert_eq!(DeploymentSearch::new(&campaign).candidates.len(), 7 * 3);
    let mut regiment = NewCampaign::new("Host", Faction::default(), ForceSize::Regiment, Seed(1))
        .create()
        .unwrap();
    play_to_battle(&mut regiment);
    regiment.rig_lone_enemy();
    assert!((7..=7 + ODDS_TRIED.len()).contains(&sensible_forces(&regiment).len()));
}

/// Gives a plan for each Mek alone, and then one for both in each stance.
fn single_and_joint_plans(campaign: &Campaign) -> Vec<CandidatePlan> {
    let ids: Vec<_> = campaign.toe().combat_formations().map(|(id, _)| id).collect();
    let plans = [&ids[..1], &ids[1..], &ids[..], &ids[..], &ids[..]]
        .into_iter()
        .zip(Stance::ALL.into_iter().cycle());
    let plans = plans.map(|(ids, stance)| DeploymentPlan::with_usual_orders(ids.iter().copied().collect(), stance));
    plans.map(|plan| CandidatePlan::new(campaign, plan).unwrap()).collect()
}

#[test]
fn the_first_pick_is_the_plan_that_wins_and_the_smallest_must_win_nearly_as_often() {
    let wins = |candidate: &CandidatePlan| {
        let mut forecast = candidate.trial.empty_forecast();
        let runs = 0..MOST_FIRST_RUNS;
        candidate
            .trial
            .run(runs, &mut forecast, |_| ControlFlow::Continue(()))
            .unwrap();
        forecast.chance_of(crate::campaign::BattleResult::Victory).times
    };
    // Not every seed gives a battle that needs both Meks.
    let needs_both = |candidates: &Vec<CandidatePlan>| {
        let best_alone = candidates[..2].iter().map(wins).max().unwrap();
        candidates[2..]
            .iter()
            .all(|joint| wins(joint) > best_alone + MOST_FIRST_RUNS / 4)
    };
    let mut campaigns = (0..20).map(pair_of_seed);
    let campaign = campaigns
        .find(|campaign| needs_both(&single_and_joint_plans(campaign)))
        .unwrap();
    let search = DeploymentSearch {
        candidates: single_and_joint_plans(&campaign),
        order_battles: 0,
        ..DeploymentSearch::new(&campaign)
    };
    let offers = first_advice(&search, 2).suggestions;
    assert_eq!(
        offers
            .iter()
            .map(|offer| offer.plan.formations.len())
            .collect::<Vec<_>>(),
        [2, 2, 2]
    );
}

#[test]
fn an_offer_is_the_same_on_any_threads_and_is_what_the_briefing_shows_once_it_is_taken() {
    let mut campaign = pair();
    // One order is tried.
    let search = DeploymentSearch {
        order_battles: 1,
        ..DeploymentSearch::new(&campaign)
    };
    let advice = first_advice(&search, 1);
    assert_eq!(
        (advice.suggestions.len(), &advice),
        (SUGGESTIONS, &first_advice(&search, 4))
    );
    for Suggestion { plan, forecast, .. } in advice.suggestions {
        for command in plan.commands(&campaign) {
            campaign.apply(command).unwrap();
        }
        assert!(plan.commands(&campaign).is_empty() && DeploymentSearch::new(&campaign) == search);
        let trial = campaign.battle_forecast_input().unwrap();
        let mut shown = trial.empty_forecast();
        trial
            .run(0..forecast.runs(), &mut shown, |_| ControlFlow::Continue(()))
            .unwrap();
        assert_eq!(shown, forecast);
    }
}

#[test]
fn a_plan_gives_its_own_orders_and_leaves_the_withdrawal_and_the_search_as_they_were() {
    let mut campaign = pair();
    let ids: Vec<_> = campaign.toe().combat_formations().map(|(id, _)| id).collect();
    let given = StandingOrders {
        range: KeptRange::Short,
        withdrawal: Withdrawal::Early,
        ..StandingOrders::default()
    };
    campaign.apply(BattleCommand::SetOrders(ids[0], given.into())).unwrap();
    let search = DeploymentSearch::new(&campaign);
    let role = |role, only_for| PlannedOrder {
        change: OrderChange::Role(role),
        only_for,
    };
    let plan = DeploymentPlan::with_usual_orders(ids.iter().copied().collect(), Stance::Cautious)
        .with(role(BattleRole::Hold, None))
        .with(role(BattleRole::Scout, Some(ids[1])));
    for command in plan.commands(&campaign) {
        campaign.apply(command).unwrap();
    }
    let expected = StandingOrders {
        role: BattleRole::Hold,
        stance: Stance::Cautious,
        range: KeptRange::Any,
        ..given
    };
    assert_eq!(campaign.orders(ids[0]).standing, expected);
    assert_eq!(campaign.orders(ids[1]).standing.role, BattleRole::Scout);
    assert!(plan.commands(&campaign).is_empty() && DeploymentSearch::new(&campaign) == search);
}

#[test]
fn only_orders_that_suit_the_objective_and_the_contract_are_tried() {
    let mut campaign = pair();
    let design = Catalogue::built_in().named("Glaive GL-5").unwrap();
    let machines: Vec<_> = campaign.roster().machines().map(|(id, _)| id).collect();
    for &id in &machines {
        campaign.rig_design(id, design);
    }
    let scenario = &mut campaign.rigged_pending_battle().scenario;
    scenario.enemy = vec![crate::battle::Entrant::fresh(Side::Red, design.clone()); 2];
    scenario.convoy.clear();
    let tried = |campaign: &mut Campaign, objective, salvage| -> Vec<OrderChange> {
        campaign.rigged_pending_battle().scenario.objective = objective;
        campaign.rigged_contract().offer.clauses.salvage = SalvageClause::Share(salvage);
        let CandidatePlan { plan, trial } = single_and_joint_plans(campaign).remove(2);
        let ideas = ideas::ideas(campaign, &plan, &trial);
        ideas.iter().map(|idea| idea.change).collect()
    };
    let [hold, assault, guard] = [BattleRole::Hold, BattleRole::Assault, BattleRole::Guard].map(OrderChange::Role);
    let salvage = OrderChange::TakeSalvage;

    let defence = tried(&mut campaign, Objective::Hold(Side::Blue), 50);
    assert!(defence.starts_with(&[hold, salvage]) && !defence.contains(&assault));
    let attack = tried(&mut campaign, Objective::Hold(Side::Red), 0);
    assert!(attack.contains(&assault) && !attack.contains(&hold) && !attack.contains(&salvage));
    let escort = tried(&mut campaign, Objective::Escort(Side::Blue), 50);
    assert!(escort.contains(&guard) && !escort.contains(&hold) && !escort.contains(&salvage));

    for id in machines {
        let own_orders = Some(GivenOrders::default());
        campaign.apply(BattleCommand::SetUnitOrders(id, own_orders)).unwrap();
    }
    assert_eq!(tried(&mut campaign, Objective::LastStanding, 50), []);
}
