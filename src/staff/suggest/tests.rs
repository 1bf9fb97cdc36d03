use std::sync::Mutex;

use super::*;
use crate::campaign::ToeCommand;
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{ForceSize, NewCampaign};
use crate::dice::Seed;
use crate::force::{Faction, Toe};
use crate::unit::UnitKind;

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
    battle.scenario.objective = crate::battle::Objective::LastStanding;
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
    let plans = plans.map(|(ids, stance)| DeploymentPlan {
        formations: ids.iter().copied().collect(),
        stance,
    });
    let mut candidates = Vec::new();
    for plan in plans {
        let trial = campaign.battle_forecast_input_after(plan.commands(campaign)).unwrap();
        candidates.push(CandidatePlan { plan, trial });
    }
    candidates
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
    let mut battles = (0..20).map(|seed| single_and_joint_plans(&pair_of_seed(seed)));
    let candidates = battles.find(needs_both).unwrap();
    let search = DeploymentSearch { candidates };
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
    let search = DeploymentSearch::new(&campaign);
    let advice = first_advice(&search, 1);
    assert_eq!(
        (advice.suggestions.len(), &advice),
        (SUGGESTIONS, &first_advice(&search, 4))
    );
    for Suggestion { plan, forecast } in advice.suggestions {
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
