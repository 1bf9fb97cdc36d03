//! A small model that corrects the score of each move. `cargo dev train` fits it by self-play.
//!
//! It adds up a move's features, each times a weight. The weights are themselves sums over the features of the context.

use serde::{Deserialize, Serialize};

use super::features::{ContextFeatures, MOVE_FEATURES, MoveFeatures};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Evaluator {
    /// For each feature of the context, what it adds to the weight of each feature of a move.
    pub rows: Vec<Vec<f32>>,
}

/// The weights for one unit's moves.
pub struct Judge(MoveFeatures);

impl Evaluator {
    pub fn in_context(&self, context: &ContextFeatures) -> Judge {
        let mut weights = [0.0; MOVE_FEATURES];
        for (row, &feature) in self.rows.iter().zip(context) {
            for (weight, more) in weights.iter_mut().zip(row) {
                *weight += feature * more;
            }
        }
        Judge(weights)
    }
}

#[cfg(any(test, feature = "dev"))]
impl Evaluator {
    /// `figure` is given the index of a feature of the context, and that of a feature of a move.
    pub fn from_fn(figure: impl Fn(usize, usize) -> f32) -> Self {
        let row = |context| (0..MOVE_FEATURES).map(|feature| figure(context, feature)).collect();
        Self {
            rows: (0..super::features::CONTEXT_FEATURES).map(row).collect(),
        }
    }
}

impl Judge {
    /// What it adds to the score of a move.
    #[inline(always)]
    pub fn judge(&self, features: &MoveFeatures) -> f32 {
        const { assert!(MOVE_FEATURES.is_multiple_of(4)) };
        // Four sums side by side do not wait for each other.
        let mut sums = [0.0; 4];
        for (weights, features) in self.0.chunks_exact(4).zip(features.chunks_exact(4)) {
            for lane in 0..4 {
                sums[lane] += weights[lane] * features[lane];
            }
        }
        sums.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::Tuning;

    #[test]
    fn the_built_in_evaluator_has_a_figure_for_each_pair_of_features() {
        let lengths = |evaluator: &Evaluator| evaluator.rows.iter().map(Vec::len).collect::<Vec<_>>();
        assert_eq!(
            lengths(&Tuning::built_in().evaluator),
            lengths(&Evaluator::from_fn(|_, _| 0.0))
        );
    }
}
