//! The old and the new version of a design in the same battles, and the difference that the change makes.

use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;

use super::{ProvingError, ProvingGround, TrialResult};
use crate::resolve::{mean_and_margin, paired_margin};
use crate::unit::Design;

/// The figures are passed on after so many battles of each version. The first come soon, and later batches keep every
/// core at work.
const SMALLEST_BATCH: u64 = 4;
const LARGEST_BATCH: u64 = 16;
/// A margin is itself a guess from the battles so far, and that of a handful is often far too narrow.
const FEWEST_FOR_A_VERDICT: u64 = 16;

/// All that a comparison depends on.
#[derive(Clone, Debug)]
pub struct RefitTrial {
    pub ground: Arc<ProvingGround>,
    pub design: Arc<Design>,
}

/// The old version's result and the new one's, for each battle so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison(Vec<[TrialResult; 2]>);

/// One figure's mean for a battle, before and after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub old: f64,
    pub new: f64,
    /// The 95% margin of the difference.
    pub margin: f64,
    runs: u64,
}

impl PartialEq for RefitTrial {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ground, &other.ground) && self.design == other.design
    }
}

impl RefitTrial {
    /// Goes on, on all cores, until the comparison has `runs` battles. `watch` sees it grow, and may break the work
    /// off.
    pub fn run(
        &self,
        comparison: &mut Comparison,
        runs: u64,
        mut watch: impl FnMut(&Comparison) -> ControlFlow<()>,
    ) -> Result<(), ProvingError> {
        while comparison.runs() < runs {
            let first = comparison.runs();
            let size = first.clamp(SMALLEST_BATCH, LARGEST_BATCH);
            let batch = (first..runs.min(first + size)).into_par_iter();
            let results: Result<Vec<_>, _> = batch.map(|run| self.results_of(run)).collect();
            comparison.0.extend(results?);
            if watch(comparison).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn results_of(&self, run: u64) -> Result<[TrialResult; 2], ProvingError> {
        Ok([self.ground.old_result(run)?, self.ground.result_of(&self.design, run)?])
    }
}

impl Comparison {
    pub fn runs(&self) -> u64 {
        self.0.len() as u64
    }

    /// The share of the battles that are won.
    pub fn wins(&self) -> Change {
        let turned = self.0.iter().filter(|[old, new]| old.is_won != new.is_won);
        let gained = turned.clone().filter(|[_, new]| new.is_won).count() as u64;
        let lost = turned.count() as u64 - gained;
        Change {
            margin: paired_margin(gained, lost, self.runs()),
            ..self.change_in(|result| u8::from(result.is_won).into())
        }
    }

    pub fn machines_lost(&self) -> Change {
        self.change_in(|result| result.machines_lost.into())
    }

    /// In C-bills.
    pub fn repairs(&self) -> Change {
        self.change_in(|result| result.repairs.0 as f64)
    }

    fn change_in(&self, figure: fn(&TrialResult) -> f64) -> Change {
        let (old, _) = mean_and_margin(self.0.iter().map(|[old, _]| figure(old)));
        let (difference, margin) = mean_and_margin(self.0.iter().map(|[old, new]| figure(new) - figure(old)));
        Change {
            old,
            new: old + difference,
            margin,
            runs: self.runs(),
        }
    }
}

impl Change {
    pub fn difference(self) -> f64 {
        self.new - self.old
    }

    /// Whether the difference is too large to be luck.
    pub fn is_clear(self) -> bool {
        self.runs >= FEWEST_FOR_A_VERDICT && self.difference().abs() > self.margin
    }
}
