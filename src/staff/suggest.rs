//! Suggests whom to send to today's battle, and with what orders.
//!
//! Every sensible plan fights the same few runs. The worse half is dropped, the rest fight as many again, and so on
//! until a few are left. Further orders are then tried on the surest of those.

mod ideas;
mod order_search;
mod plan;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

pub use order_search::{Merit, Reason};
pub use plan::OrderChange;
#[cfg(test)]
pub use plan::PlannedOrder;

use super::operations::HOPELESS_ODDS;
use crate::battle::{NoRoom, Stance};
use crate::campaign::{BattleCommand, BattleForecast, BattleForecastInput, BattleResult, Campaign, Whereabouts};
use crate::force::FormationId;
use crate::roster::MachineId;
use crate::unit::BattleValue;
use order_search::OrderSearch;
use plan::DeploymentPlan;

const SUGGESTIONS: usize = 3;
/// The first round shares this many battles among the plans, within these bounds for each.
const FIRST_ROUND_BATTLES: u64 = 160;
const FEWEST_FIRST_RUNS: u64 = 8;
const MOST_FIRST_RUNS: u64 = 32;
/// A suggestion's figures come from this many runs, which are added a batch at a time.
const SUGGESTION_RUNS: u64 = 100;
const SUGGESTION_BATCH: u64 = 10;
/// No further order is tried after this many battles have gone on orders.
const ORDER_BATTLES: u64 = 400;
/// The contest between plans uses runs that no forecast does, or a plan's luck in them would flatter its figures. The
/// trials of orders have their own for the same reason.
const FIRST_CONTEST_RUN: u64 = BattleForecast::RUNS;
const FIRST_ORDER_RUN: u64 = 2 * BattleForecast::RUNS;
/// Every combination of this many formations is tried: those on the spot, and then the strongest reserves.
const COMBINED: usize = 3;
/// So are the fewest formations that reach each of these percentages of the enemy's Battle Value.
const ODDS_TRIED: [u32; 4] = [100, 150, 200, 300];
/// A plan may give up this many points of the best chance of winning, to be cheaper or smaller.
const TOLERANCE_PERCENT: u64 = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub plan: DeploymentPlan,
    pub forecast: BattleForecast,
    /// There is one for each of the plan's orders.
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchProgress {
    /// The share of the work that is done.
    pub done: f32,
    /// There are none until the last round is over. Their order then stays, while their figures sharpen.
    pub suggestions: Vec<Suggestion>,
}

/// The plans to try. They do not depend on who is deployed now, or on any order that a plan gives.
#[derive(Clone, Debug)]
pub struct DeploymentSearch {
    candidates: Vec<CandidatePlan>,
    /// A plan's orders do not reach these units.
    with_own_orders: BTreeSet<MachineId>,
    order_battles: u64,
    /// Orders are tried on this copy.
    campaign: Campaign,
}

/// Equal searches give equal suggestions, even if their campaigns are deployed differently.
impl PartialEq for DeploymentSearch {
    fn eq(&self, other: &Self) -> bool {
        self.candidates == other.candidates && self.with_own_orders == other.with_own_orders
    }
}

#[derive(Clone, Debug, PartialEq)]
struct CandidatePlan {
    plan: DeploymentPlan,
    trial: BattleForecastInput,
}

impl CandidatePlan {
    /// There is none if the battle cannot be set up for this plan.
    fn new(campaign: &Campaign, plan: DeploymentPlan) -> Option<Self> {
        let trial = campaign.battle_forecast_input_after(plan.commands(campaign)).ok()?;
        Some(Self { plan, trial })
    }
}

impl DeploymentSearch {
    pub fn new(campaign: &Campaign) -> Self {
        let mut candidates = Vec::new();
        for formations in sensible_forces(campaign) {
            for stance in Stance::ALL {
                let plan = DeploymentPlan::with_usual_orders(formations.clone(), stance);
                candidates.extend(CandidatePlan::new(campaign, plan));
            }
        }
        let machines = campaign.roster().machines().map(|(id, _)| id);
        Self {
            candidates,
            with_own_orders: machines.filter(|&id| campaign.own_orders(id).is_some()).collect(),
            order_battles: ORDER_BATTLES,
            campaign: campaign.scratch_copy(),
        }
    }

    /// Uses all cores. `watch` is called after every battle, and may break the work off.
    pub fn run(&self, watch: impl Fn(SearchProgress) -> ControlFlow<()> + Sync) -> Result<(), NoRoom> {
        let rounds = rounds(self.candidates.len());
        let finalists = self.candidates.len().min(SUGGESTIONS) as u64;
        let battles_to_choose = rounds.iter().map(Round::battles).sum::<u64>() + self.order_battles;
        let all_battles = battles_to_choose + SUGGESTION_RUNS * finalists;
        let fought = AtomicU64::new(0);
        let report = |new_battles, suggestions: &[Suggestion]| {
            let mut fought = fought.fetch_add(new_battles, Ordering::Relaxed) + new_battles;
            if suggestions.is_empty() {
                // The trial of the last order may overrun.
                fought = fought.min(battles_to_choose);
            }
            watch(SearchProgress {
                done: fought as f32 / all_battles.max(1) as f32,
                suggestions: suggestions.to_vec(),
            })
        };

        let mut contenders: Vec<_> = self.candidates.iter().cloned().map(Contender::new).collect();
        for round in rounds {
            let runs = FIRST_CONTEST_RUN + round.runs.start..FIRST_CONTEST_RUN + round.runs.end;
            fight_runs(&mut contenders, runs, || report(1, &[]))?;
            if report(0, &[]).is_break() {
                return Ok(());
            }
            contenders = pick_best(contenders, survivors(round.plans));
        }

        if let Some(surest) = contenders.first_mut() {
            self.add_orders(surest, || report(1, &[]));
        }
        fought.store(battles_to_choose, Ordering::Relaxed);
        if report(0, &[]).is_break() {
            return Ok(());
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

    /// Gives the contender's plan those orders that prove themselves, unless `on_run` breaks the work off.
    fn add_orders(&self, contender: &mut Contender, on_run: impl Fn() -> ControlFlow<()> + Sync) {
        let mut flow = ControlFlow::Continue(());
        let fight = |plan: &DeploymentPlan, runs: Range<u64>| {
            flow.continue_value()?;
            let CandidatePlan { trial, .. } = CandidatePlan::new(&self.campaign, plan.clone())?;
            let mut takings = Vec::new();
            let take = |run| {
                takings.push(run);
                flow = on_run();
                flow
            };
            // An order under which the force has no room to start is simply not kept.
            trial
                .sample_takings(FIRST_ORDER_RUN + runs.start..FIRST_ORDER_RUN + runs.end, take)
                .ok()?;
            flow.is_continue().then_some(takings)
        };
        let CandidatePlan { plan, trial } = &contender.candidate;
        let ideas = ideas::ideas(&self.campaign, plan, trial);
        let reasons = OrderSearch::new(fight).run(plan, &ideas, self.order_battles);
        let improved = DeploymentPlan {
            orders: reasons.iter().map(|reason| reason.order).collect(),
            ..plan.clone()
        };
        if let Some(candidate) = CandidatePlan::new(&self.campaign, improved) {
            contender.candidate = candidate;
            contender.reasons = reasons;
        }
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
struct Contender {
    candidate: CandidatePlan,
    forecast: BattleForecast,
    reasons: Vec<Reason>,
}

impl Contender {
    fn new(candidate: CandidatePlan) -> Self {
        Self {
            forecast: candidate.trial.empty_forecast(),
            candidate,
            reasons: Vec::new(),
        }
    }

    fn wins(&self) -> u64 {
        self.forecast.chance_of(BattleResult::Victory).times
    }

    fn suggestion(&self) -> Suggestion {
        Suggestion {
            plan: self.candidate.plan.clone(),
            forecast: self.forecast.clone(),
            reasons: self.reasons.clone(),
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
