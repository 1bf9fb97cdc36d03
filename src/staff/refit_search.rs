//! Suggest a refit. A rule of thumb finds candidates, short rows of battles weed them out, and the best few then fight
//! in the machine's own formation on dice that had no part in choosing them.

mod estimate;
mod supplier;
#[cfg(test)]
pub mod tests;
mod tinkering;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use rayon::prelude::*;

pub use supplier::Supplier;

use crate::campaign::{Comparison, ProvingError, ProvingGround, RefitTrial};
use crate::dice::{Dice, Seed};
use crate::money::CBills;
use crate::unit::{Design, Draft};
use estimate::{STYLES, Style};
use tinkering::Tinkerer;

/// In the weeding, a machine lost takes this much off a battle's score. A victory scores 1.
const COST_OF_A_LOSS: f64 = 0.15;
/// Spending the whole budget must add this share to the estimate, so that nothing is changed for next to no gain.
const THRIFT: f32 = 0.04;
/// A budget starts at this percentage of the machine's list price.
const USUAL_BUDGET_PERCENT: u8 = 20;
/// The weeding is this share of the work.
const SHARE_OF_WEEDING: f32 = 0.4;

/// All that a search depends on.
pub struct RefitSearch {
    pub ground: Arc<ProvingGround>,
    pub start: Draft,
    pub supplier: Supplier,
    pub budget: CBills,
    pub effort: SearchEffort,
}

#[derive(Clone, Copy)]
pub struct SearchEffort {
    /// The changes that are tried on the way to each candidate.
    pub changes: u32,
    /// Each round of weeding brings every candidate to so many battles, and then keeps so many of them.
    pub weeding: [(u64, usize); 2],
    pub confirming_runs: u64,
}

#[derive(Clone, Default)]
pub struct RefitProgress {
    /// This goes from 0 to 1.
    pub done: f32,
    /// The one that wins most comes first. There are none until they have been confirmed.
    pub suggestions: Vec<RefitSuggestion>,
}

#[derive(Clone)]
pub struct RefitSuggestion {
    pub draft: Draft,
    pub design: Arc<Design>,
    pub price: CBills,
    pub comparison: Comparison,
}

struct Candidate {
    draft: Draft,
    design: Arc<Design>,
    price: CBills,
    /// Its total over the battles of the weeding.
    score: f64,
}

impl SearchEffort {
    pub const FULL: Self = Self {
        changes: 400,
        weeding: [(40, 6), (120, 3)],
        confirming_runs: 400,
    };

    #[cfg(test)]
    pub const SLIGHT: Self = Self {
        changes: 60,
        weeding: [(1, 3), (3, 2)],
        confirming_runs: 16,
    };
}

impl RefitSearch {
    pub fn usual_budget(design: &Design) -> CBills {
        design.price().percent(USUAL_BUDGET_PERCENT)
    }

    /// Works on all cores. `watch` sees the progress, and may break the work off.
    pub fn run(&self, watch: impl Fn(RefitProgress) -> ControlFlow<()>) -> Result<(), ProvingError> {
        let report = |done| {
            let suggestions = Vec::new();
            watch(RefitProgress { done, suggestions })
        };
        let ControlFlow::Continue(best) = self.weed(self.candidates(), &report)? else {
            return Ok(());
        };
        let ControlFlow::Continue(suggestions) = self.confirm(best, &report)? else {
            return Ok(());
        };
        let _ = watch(RefitProgress { done: 1.0, suggestions });
        Ok(())
    }

    /// Gives one for each style of fighting, but none twice.
    fn candidates(&self) -> Vec<Candidate> {
        let tinkerer = Tinkerer::new(&self.start, &self.supplier);
        let styles = STYLES.par_iter().enumerate();
        let found: Vec<_> = styles
            .filter_map(|(number, style)| self.improve(&tinkerer, style, Seed(number as u64)))
            .collect();
        let mut candidates: Vec<Candidate> = Vec::new();
        for candidate in found {
            if !candidates.iter().any(|other| other.is_much_like(&candidate)) {
                candidates.push(candidate);
            }
        }
        candidates
    }

    /// Makes changes at random, and keeps each that is legal, within the budget, and better by the estimate.
    fn improve(&self, tinkerer: &Tinkerer, style: &Style, seed: Seed) -> Option<Candidate> {
        let mut dice = Dice::new(seed);
        let mut best: Option<Candidate> = None;
        let mut best_worth = style.estimate(self.start.base());
        for _ in 0..self.effort.changes {
            let from = best.as_ref().map_or(&self.start, |best| &best.draft);
            let Some(draft) = tinkerer.change(from, &mut dice) else {
                continue;
            };
            let (design, budget) = draft.evaluate();
            let estimate = style.estimate(&design);
            if !budget.is_legal() || estimate <= best_worth {
                continue;
            }
            let Some(price) = self.supplier.price_of(self.start.base(), &design) else {
                continue;
            };
            let worth = estimate * (1.0 - THRIFT * price.0 as f32 / self.budget.0.max(1) as f32);
            if price <= self.budget && worth > best_worth {
                best_worth = worth;
                best = Some(Candidate {
                    draft,
                    design,
                    price,
                    score: 0.0,
                });
            }
        }
        best
    }

    fn weed(
        &self,
        mut candidates: Vec<Candidate>,
        report: &impl Fn(f32) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), Vec<Candidate>>, ProvingError> {
        let ground = self.ground.on_other_dice(0).magnified();
        let rounds = self.effort.weeding;
        let mut fought = 0;
        for (round, (runs, kept)) in rounds.into_iter().enumerate() {
            let count = candidates.len();
            for (place, candidate) in candidates.iter_mut().enumerate() {
                let rounds_done = round as f32 + place as f32 / count as f32;
                if report(SHARE_OF_WEEDING * rounds_done / rounds.len() as f32).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                candidate.score += score(&ground, &candidate.design, fought..runs)?;
            }
            candidates.sort_by(|first, second| second.score.total_cmp(&first.score));
            candidates.truncate(kept);
            fought = runs;
        }
        Ok(ControlFlow::Continue(candidates))
    }

    /// Leaves out those that win no more than the old version.
    fn confirm(
        &self,
        candidates: Vec<Candidate>,
        report: &impl Fn(f32) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), Vec<RefitSuggestion>>, ProvingError> {
        let ground = Arc::new(self.ground.on_other_dice(1));
        let runs = self.effort.confirming_runs;
        let all_runs = (candidates.len() as u64 * runs) as f32;
        let mut suggestions = Vec::new();
        for (place, candidate) in (0..).zip(candidates) {
            let trial = RefitTrial {
                ground: Arc::clone(&ground),
                design: candidate.design,
            };
            let mut comparison = Comparison::default();
            trial.run(&mut comparison, runs, |so_far| {
                let done = (place * runs + so_far.runs()) as f32 / all_runs;
                report(SHARE_OF_WEEDING + (1.0 - SHARE_OF_WEEDING) * done)
            })?;
            if comparison.runs() < runs {
                return Ok(ControlFlow::Break(()));
            }
            if comparison.wins().difference() > 0.0 {
                suggestions.push(RefitSuggestion {
                    draft: candidate.draft,
                    design: trial.design,
                    price: candidate.price,
                    comparison,
                });
            }
        }
        suggestions.sort_by(|first, second| second.comparison.wins().new.total_cmp(&first.comparison.wins().new));
        Ok(ControlFlow::Continue(suggestions))
    }
}

impl Candidate {
    /// Two that have the same guns, pace and cooling are not both worth the battles.
    fn is_much_like(&self, other: &Self) -> bool {
        let outline = |design: &Design| {
            let mut guns: Vec<_> = design.guns().map(|(_, gun)| gun.name).collect();
            guns.sort_unstable();
            let able = design.capabilities_in(design.fresh());
            (guns, able.walk, able.jump, able.dissipation)
        };
        outline(&self.design) == outline(&other.design)
    }
}

fn score(ground: &ProvingGround, design: &Arc<Design>, runs: Range<u64>) -> Result<f64, ProvingError> {
    let results: Result<Vec<_>, _> = runs.into_par_iter().map(|run| ground.result_of(design, run)).collect();
    let mut total = 0.0;
    for result in results? {
        total += f64::from(u8::from(result.is_won)) - COST_OF_A_LOSS * f64::from(result.machines_lost);
    }
    Ok(total)
}
