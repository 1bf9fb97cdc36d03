//! Suggests whom to send to today's battle, and in what stance.
//!
//! Every sensible plan fights the same few runs. The worse half is dropped, the rest fight as many again, and so on
//! until a few are left.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::operations::HOPELESS_ODDS;
use crate::battle::{NoRoom, Stance};
use crate::campaign::{
    BattleCommand, BattleForecast, BattleForecastInput, BattleResult, Campaign, Command, Whereabouts,
};
use crate::force::FormationId;
use crate::unit::BattleValue;

const SUGGESTIONS: usize = 3;
/// The first round shares this many battles among the plans, within these bounds for each.
const FIRST_ROUND_BATTLES: u64 = 160;
const FEWEST_FIRST_RUNS: u64 = 8;
const MOST_FIRST_RUNS: u64 = 32;
/// A suggestion's figures come from this many runs, which are added a batch at a time.
const SUGGESTION_RUNS: u64 = 200;
const SUGGESTION_BATCH: u64 = 10;
/// Every combination of this many formations is tried: those on the spot, and then the strongest reserves.
const COMBINED: usize = 3;
/// So are the fewest formations that reach each of these percentages of the enemy's Battle Value.
const ODDS_TRIED: [u32; 4] = [100, 150, 200, 300];
/// A plan may give up this many points of the best chance of winning, to be cheaper or smaller.
const TOLERANCE_PERCENT: u64 = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct DeploymentPlan {
    pub formations: BTreeSet<FormationId>,
    pub stance: Stance,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub plan: DeploymentPlan,
    pub forecast: BattleForecast,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchProgress {
    /// The share of the work that is done.
    pub done: f32,
    /// There are none until the last round is over. Their order then stays, while their figures sharpen.
    pub suggestions: Vec<Suggestion>,
}

/// The plans to try. They do not depend on who is deployed now, or in what stance.
#[derive(Clone, Debug, PartialEq)]
pub struct DeploymentSearch {
    candidates: Vec<CandidatePlan>,
}

#[derive(Clone, Debug, PartialEq)]
struct CandidatePlan {
    plan: DeploymentPlan,
    trial: BattleForecastInput,
}

impl DeploymentPlan {
    /// Gives the commands that bring the deployment to this. The other orders stay as the player gave them.
    pub fn commands(&self, campaign: &Campaign) -> Vec<Command> {
        let deployed: BTreeSet<_> = campaign.deployed_formations().map(|(id, _)| id).collect();
        let mut commands = Vec::new();
        for &id in deployed.difference(&self.formations) {
            commands.push(BattleCommand::Deploy(id, false));
        }
        for &id in self.formations.difference(&deployed) {
            commands.push(BattleCommand::Deploy(id, true));
        }
        for &id in &self.formations {
            let mut orders = campaign.orders(id);
            if orders.stance != self.stance {
                orders.stance = self.stance;
                commands.push(BattleCommand::SetOrders(id, orders));
            }
        }
        commands.into_iter().map(Command::Battle).collect()
    }
}

impl DeploymentSearch {
    pub fn new(campaign: &Campaign) -> Self {
        let mut candidates = Vec::new();
        for formations in sensible_forces(campaign) {
            for stance in Stance::ALL {
                let formations = formations.clone();
                let plan = DeploymentPlan { formations, stance };
                if let Ok(trial) = campaign.battle_forecast_input_after(plan.commands(campaign)) {
                    candidates.push(CandidatePlan { plan, trial });
                }
            }
        }
        Self { candidates }
    }

    /// Uses all cores. `watch` is called after every battle, and may break the work off.
    pub fn run(&self, watch: impl Fn(SearchProgress) -> ControlFlow<()> + Sync) -> Result<(), NoRoom> {
        let rounds = rounds(self.candidates.len());
        let finalists = self.candidates.len().min(SUGGESTIONS) as u64;
        let all_battles = rounds.iter().map(Round::battles).sum::<u64>() + SUGGESTION_RUNS * finalists;
        let fought = AtomicU64::new(0);
        let report = |new_battles, suggestions: &[Suggestion]| {
            let fought = fought.fetch_add(new_battles, Ordering::Relaxed) + new_battles;
            watch(SearchProgress {
                done: fought as f32 / all_battles.max(1) as f32,
                suggestions: suggestions.to_vec(),
            })
        };

        let mut contenders: Vec<_> = self.candidates.iter().map(Contender::new).collect();
        for round in rounds {
            // The rounds use runs that no forecast does, or a plan's luck in them would flatter its figures.
            let runs = BattleForecast::RUNS + round.runs.start..BattleForecast::RUNS + round.runs.end;
            fight_runs(&mut contenders, runs, || report(1, &[]))?;
            if report(0, &[]).is_break() {
                return Ok(());
            }
            contenders = pick_best(contenders, survivors(round.plans));
        }

        for contender in &mut contenders {
            contender.forecast = contender.candidate.trial.empty_forecast();
        }
        let mut suggestions = Vec::new();
        for first in (0..SUGGESTION_RUNS).step_by(SUGGESTION_BATCH as usize) {
            fight_runs(&mut contenders, first..first + SUGGESTION_BATCH, || {
                report(1, &suggestions)
            })?;
            suggestions = contenders.iter().map(Contender::suggestion).collect();
            if report(0, &suggestions).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// A formation that can be sent to today's battle.
#[derive(Clone, Copy)]
struct Available {
    id: FormationId,
    whereabouts: Option<Whereabouts>,
    value: BattleValue,
}

fn sensible_forces(campaign: &Campaign) -> BTreeSet<BTreeSet<FormationId>> {
    let mut forces = BTreeSet::new();
    let Some(battle) = campaign.pending_battle() else {
        return forces;
    };
    let enemy = battle.scenario.enemy_value();
    let reaches = |force: &[Available], percent| {
        let value: BattleValue = force.iter().map(|formation| formation.value).sum();
        value >= enemy.share(percent, 100)
    };
    let mut add = |force: &[Available]| forces.insert(force.iter().map(|formation| formation.id).collect());

    let available = available_formations(campaign);
    for force in subsets(&available[..COMBINED.min(available.len())]) {
        if reaches(&force, HOPELESS_ODDS) {
            add(&force);
        }
    }
    for percent in ODDS_TRIED {
        let fewest = (1..available.len()).find(|&count| reaches(&available[..count], percent));
        add(&available[..fewest.unwrap_or(available.len())]);
    }
    forces
}

/// The nearest come first, and of those the strongest.
fn available_formations(campaign: &Campaign) -> Vec<Available> {
    let mut available = Vec::new();
    for (id, formation) in campaign.toe().combat_formations() {
        if campaign.check(&BattleCommand::Deploy(id, true).into()).is_ok() {
            available.push(Available {
                id,
                whereabouts: campaign.formation_whereabouts(formation),
                value: campaign.fighting_value(formation),
            });
        }
    }
    available.sort_by_key(|formation| (formation.whereabouts, Reverse(formation.value), formation.id));
    available
}

fn subsets(formations: &[Available]) -> Vec<Vec<Available>> {
    let mut subsets = vec![Vec::new()];
    for &formation in formations {
        for mut subset in subsets.clone() {
            subset.push(formation);
            subsets.push(subset);
        }
    }
    subsets
}

/// One round of the contest between plans.
#[derive(Debug, PartialEq)]
struct Round {
    /// This many plans are still in the contest.
    plans: usize,
    /// Each of them fights these runs.
    runs: Range<u64>,
}

impl Round {
    fn battles(&self) -> u64 {
        self.plans as u64 * (self.runs.end - self.runs.start)
    }
}

fn rounds(mut plans: usize) -> Vec<Round> {
    let mut runs_so_far = (FIRST_ROUND_BATTLES / plans.max(1) as u64).clamp(FEWEST_FIRST_RUNS, MOST_FIRST_RUNS);
    let mut rounds = vec![Round {
        plans,
        runs: 0..runs_so_far,
    }];
    while survivors(plans) > SUGGESTIONS {
        plans = survivors(plans);
        rounds.push(Round {
            plans,
            runs: runs_so_far..2 * runs_so_far,
        });
        runs_so_far *= 2;
    }
    rounds
}

fn survivors(plans: usize) -> usize {
    plans.div_ceil(2).max(SUGGESTIONS)
}

/// A plan that is still in the contest, with its results so far.
struct Contender<'a> {
    candidate: &'a CandidatePlan,
    forecast: BattleForecast,
}

impl<'a> Contender<'a> {
    fn new(candidate: &'a CandidatePlan) -> Self {
        let forecast = candidate.trial.empty_forecast();
        Self { candidate, forecast }
    }

    fn wins(&self) -> u64 {
        self.forecast.chance_of(BattleResult::Victory).times
    }

    fn suggestion(&self) -> Suggestion {
        Suggestion {
            plan: self.candidate.plan.clone(),
            forecast: self.forecast.clone(),
        }
    }
}

/// Has every contender fight these runs, unless `on_run` breaks the work off.
fn fight_runs(
    contenders: &mut [Contender],
    runs: Range<u64>,
    on_run: impl Fn() -> ControlFlow<()> + Sync,
) -> Result<(), NoRoom> {
    let ended = contenders.par_iter_mut().try_for_each(|contender| {
        let mut flow = ControlFlow::Continue(());
        let result = contender
            .candidate
            .trial
            .run(runs.clone(), &mut contender.forecast, |_| {
                flow = on_run();
                flow
            });
        if result.is_ok() && flow.is_continue() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(result)
        }
    });
    ended.break_value().unwrap_or(Ok(()))
}

/// A way in which one plan can be the best.
#[derive(Clone, Copy)]
enum BestAt {
    Surest,
    Cheapest,
    Smallest,
}

/// Takes in turn the surest, the cheapest and the smallest plan that is left, so that the suggestions differ in kind.
fn pick_best(mut contenders: Vec<Contender>, count: usize) -> Vec<Contender> {
    let most_wins = contenders.iter().map(Contender::wins).max().unwrap_or(0);
    let wins_beyond_tolerance = |contender: &Contender| {
        let tolerance = contender.forecast.runs() * TOLERANCE_PERCENT / 100;
        (most_wins - contender.wins()).saturating_sub(tolerance)
    };
    let cost = |contender: &Contender| contender.forecast.cost().total();
    let mut picked = Vec::new();
    for merit in [BestAt::Surest, BestAt::Cheapest, BestAt::Smallest]
        .into_iter()
        .cycle()
        .take(count)
    {
        let left = contenders.iter().enumerate();
        let best = match merit {
            BestAt::Surest => left.min_by_key(|(_, plan)| (Reverse(plan.forecast.total_score()), cost(plan))),
            BestAt::Cheapest => left.min_by_key(|(_, plan)| (wins_beyond_tolerance(plan), cost(plan))),
            BestAt::Smallest => {
                left.min_by_key(|(_, plan)| (wins_beyond_tolerance(plan), plan.forecast.risks.len(), cost(plan)))
            }
        };
        let Some((index, _)) = best else { break };
        picked.push(contenders.remove(index));
    }
    picked
}

#[cfg(test)]
mod tests;
