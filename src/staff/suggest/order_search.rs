//! Tries orders one at a time on top of the best plan so far, and keeps those that gain more than luck would.
//!
//! A plan with the order and one without fight the same runs, a batch at a time. The order is dropped as soon as it
//! falls behind the pace that would take it beyond the margin by the last run, so most cost only a batch or two.

use std::ops::Range;

use super::plan::{DeploymentPlan, PlannedOrder};
use crate::campaign::RunTakings;
use crate::money::CBills;
use crate::resolve::{mean_and_margin, paired_margin};

const BATCH: u64 = 16;
/// An order is kept only after this many runs.
const PROVING_RUNS: u64 = 128;
/// An order that is kept for the money may lower the chance of winning by this much at most.
const MOST_CHANCE_GIVEN_UP: f64 = 0.05;

/// An order that has proved itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub order: PlannedOrder,
    pub merit: Merit,
    /// It adds this many points to the chance of winning.
    pub points: i64,
    /// It leaves the force this much better off, with salvage, repairs and losses all counted.
    pub money: CBills,
}

/// What an order was kept for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Merit {
    Wins,
    Salvage,
    Savings,
}

/// A plan, with the runs that it has fought from the first.
struct Tried {
    plan: DeploymentPlan,
    takings: Vec<RunTakings>,
}

impl Tried {
    fn new(plan: DeploymentPlan) -> Self {
        let takings = Vec::new();
        Self { plan, takings }
    }
}

pub(super) struct OrderSearch<F> {
    fight: F,
    battles_fought: u64,
}

/// `F` fights a plan's runs. It gives `None` if it could not fight them all, and the order on trial is then dropped.
impl<F: FnMut(&DeploymentPlan, Range<u64>) -> Option<Vec<RunTakings>>> OrderSearch<F> {
    pub fn new(fight: F) -> Self {
        Self {
            fight,
            battles_fought: 0,
        }
    }

    /// Returns the orders to add to the plan. No idea is taken up once `most_battles` have been fought.
    pub fn run(mut self, plan: &DeploymentPlan, ideas: &[PlannedOrder], most_battles: u64) -> Vec<Reason> {
        let mut best = Tried::new(plan.clone());
        let mut reasons = Vec::new();
        for &order in ideas {
            if self.battles_fought >= most_battles {
                break;
            }
            if best.plan.is_contradicted_by(order) {
                continue;
            }
            let mut challenger = Tried::new(best.plan.with(order));
            if let Some(reason) = self.prove(order, &mut challenger, &mut best) {
                reasons.push(reason);
                best = challenger;
            }
        }
        reasons
    }

    fn prove(&mut self, order: PlannedOrder, with: &mut Tried, without: &mut Tried) -> Option<Reason> {
        let mut runs = 0;
        loop {
            runs += BATCH;
            self.fight_up_to(without, runs)?;
            self.fight_up_to(with, runs)?;
            let gain = Gain::between(&without.takings, &with.takings);
            let merit = gain.merit(runs as f64 / PROVING_RUNS as f64)?;
            if runs >= PROVING_RUNS {
                return Some(Reason {
                    order,
                    merit,
                    points: (100.0 * gain.wins.mean).round() as i64,
                    money: CBills::rounded(gain.money.mean),
                });
            }
        }
    }

    fn fight_up_to(&mut self, tried: &mut Tried, runs: u64) -> Option<()> {
        let so_far = tried.takings.len() as u64;
        if so_far < runs {
            tried.takings.extend((self.fight)(&tried.plan, so_far..runs)?);
            self.battles_fought += runs - so_far;
        }
        Some(())
    }
}

/// A mean, with its 95% margin.
struct Estimate {
    mean: f64,
    margin: f64,
}

impl Estimate {
    fn is_above(&self, share_of_margin: f64) -> bool {
        self.mean > share_of_margin * self.margin
    }
}

/// How much better one plan did than another in the same runs.
struct Gain {
    wins: Estimate,
    money: Estimate,
    /// This much of the money is salvage.
    salvage: f64,
}

impl Gain {
    fn between(without: &[RunTakings], with: &[RunTakings]) -> Self {
        let pairs = without.iter().zip(with);
        let runs = pairs.len() as u64;
        let gained = pairs.clone().filter(|(old, new)| new.is_won && !old.is_won).count() as u64;
        let lost = pairs.clone().filter(|(old, new)| old.is_won && !new.is_won).count() as u64;
        let estimate = |sum: fn(&RunTakings) -> CBills| {
            let (mean, margin) = mean_and_margin(pairs.clone().map(|(old, new)| (sum(new) - sum(old)).0 as f64));
            Estimate { mean, margin }
        };
        Self {
            wins: Estimate {
                mean: (gained as f64 - lost as f64) / runs.max(1) as f64,
                margin: paired_margin(gained, lost, runs),
            },
            money: estimate(|run| run.salvage - run.cost),
            salvage: estimate(|run| run.salvage).mean,
        }
    }

    /// Says in what the plan is on course to prove better, when this share of the runs is `done`.
    fn merit(&self, done: f64) -> Option<Merit> {
        let wins_at_best = self.wins.mean + (1.0 - done) * self.wins.margin;
        if self.wins.is_above(done) {
            Some(Merit::Wins)
        } else if !self.money.is_above(done) || wins_at_best < -MOST_CHANCE_GIVEN_UP {
            None
        } else if 2.0 * self.salvage > self.money.mean {
            Some(Merit::Salvage)
        } else {
            Some(Merit::Savings)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::battle::{BattleRole, KeptRange, Stance, StartPlace};
    use crate::staff::OrderChange;

    const HOLD: OrderChange = OrderChange::Role(BattleRole::Hold);
    const ASSAULT: OrderChange = OrderChange::Role(BattleRole::Assault);
    const COVER: OrderChange = OrderChange::Start(StartPlace::Cover);
    const AFAR: OrderChange = OrderChange::Range(KeptRange::Long);
    const SALVAGE: OrderChange = OrderChange::TakeSalvage;

    /// Half the runs are won. Holding wins a quarter more, and cover only one run more. Keeping away saves money, but
    /// loses a quarter.
    fn takings(plan: &DeploymentPlan, run: u64) -> RunTakings {
        let has = |change| plan.orders.iter().any(|order| order.change == change);
        let quarters_won = 2 + u64::from(has(HOLD)) - u64::from(has(AFAR));
        RunTakings {
            is_won: run % 4 < quarters_won || (has(COVER) && run == 3),
            cost: CBills(if has(AFAR) { 100 } else { 900 }),
            salvage: CBills(if has(SALVAGE) { 1_000 * (run % 2) as i64 } else { 0 }),
        }
    }

    /// Returns what was kept, and the battles that it took.
    fn search(changes: &[OrderChange], most_battles: u64) -> (Vec<(OrderChange, Merit, i64, i64)>, u64) {
        let mut battles = 0;
        let fight = |plan: &DeploymentPlan, runs: Range<u64>| {
            battles += runs.end - runs.start;
            Some(runs.map(|run| takings(plan, run)).collect())
        };
        let for_all = |&change| PlannedOrder { change, only_for: None };
        let ideas: Vec<_> = changes.iter().map(for_all).collect();
        let plan = DeploymentPlan::with_usual_orders(BTreeSet::new(), Stance::Balanced);
        let reasons = OrderSearch::new(fight).run(&plan, &ideas, most_battles);
        let in_brief = |reason: &Reason| (reason.order.change, reason.merit, reason.points, reason.money.0);
        (reasons.iter().map(in_brief).collect(), battles)
    }

    #[test]
    fn an_order_is_kept_for_clear_wins_or_for_money_that_costs_few_wins() {
        let (kept, _) = search(&[COVER, HOLD, AFAR, SALVAGE], u64::MAX);
        assert_eq!(kept, [(HOLD, Merit::Wins, 25, 0), (SALVAGE, Merit::Salvage, 0, 500)]);
    }

    #[test]
    fn an_idle_order_costs_one_batch_and_none_is_tried_against_a_kept_one_or_beyond_the_budget() {
        assert_eq!(search(&[ASSAULT], u64::MAX), (Vec::new(), 2 * BATCH));
        assert_eq!(search(&[HOLD, ASSAULT], u64::MAX).1, 2 * PROVING_RUNS);
        assert_eq!(search(&[HOLD, SALVAGE], PROVING_RUNS).0.len(), 1);
    }
}
