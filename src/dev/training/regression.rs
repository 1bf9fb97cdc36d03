//! Fits an evaluator to examples by least squares, with a penalty that keeps its figures small.

use rayon::prelude::*;

use crate::tactics::{ContextFeatures, Evaluator, MoveFeatures};

const ITERATIONS: usize = 40;
/// The sums are made in pieces of this size, so that they come out the same on any number of threads.
const EXAMPLES_IN_A_PIECE: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub context: &'a ContextFeatures,
    pub features: &'a MoveFeatures,
    pub target: f32,
    /// One over the variance of the target's noise.
    pub weight: f32,
}

/// `expected_sizes` has the usual size of each figure before any evidence. A figure strays further only as far as the
/// examples bear it out.
///
/// The method is that of conjugate gradients, in units of those sizes.
pub fn fit(examples: &[Example], expected_sizes: &Evaluator) -> Evaluator {
    let sizes = expected_sizes.rows.concat();
    let in_full = |scaled: &[f32]| {
        let figures: Vec<f32> = scaled.iter().zip(&sizes).map(|(figure, size)| figure * size).collect();
        let rows = figures.chunks(expected_sizes.rows[0].len());
        Evaluator {
            rows: rows.map(<[f32]>::to_vec).collect(),
        }
    };
    let mut solution = vec![0.0; sizes.len()];
    let mut residual = pull(examples, &sizes, |example| example.target);
    let mut direction = residual.clone();
    for _ in 0..ITERATIONS {
        let before = dot(&residual, &residual);
        if before < f32::MIN_POSITIVE {
            break;
        }
        let model = in_full(&direction);
        let mut curvature = pull(examples, &sizes, |example| {
            model.in_context(example.context).judge(example.features)
        });
        add(&mut curvature, 1.0, &direction);
        let step = before / dot(&direction, &curvature);
        add(&mut solution, step, &direction);
        add(&mut residual, -step, &curvature);
        let mut next = residual.clone();
        add(&mut next, dot(&residual, &residual) / before, &direction);
        direction = next;
    }
    in_full(&solution)
}

/// For each figure, the sum over the examples of `value` times the weight and the two features that the figure joins.
fn pull(examples: &[Example], sizes: &[f32], value: impl Fn(&Example) -> f32 + Sync) -> Vec<f32> {
    let sum_of_piece = |piece: &[Example]| {
        let mut sums = vec![0.0; sizes.len()];
        for example in piece {
            let factor = example.weight * value(example);
            for (row, context) in sums.chunks_exact_mut(example.features.len()).zip(example.context) {
                add(row, factor * context, example.features);
            }
        }
        sums
    };
    let pieces: Vec<Vec<f32>> = examples.par_chunks(EXAMPLES_IN_A_PIECE).map(sum_of_piece).collect();
    let mut sums = vec![0.0; sizes.len()];
    for piece in &pieces {
        add(&mut sums, 1.0, piece);
    }
    sums.iter().zip(sizes).map(|(sum, size)| sum * size).collect()
}

fn add(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Seed};

    #[test]
    fn the_fit_finds_the_figures_that_made_the_examples() {
        let mut dice = Dice::new(Seed(1));
        let mut random = || f32::from(dice.between(-100, 100)) / 100.0;
        let mut inputs: Vec<(ContextFeatures, MoveFeatures)> = Vec::new();
        for _ in 0..200 {
            // With only two features of the context in use, few examples are enough.
            let context = std::array::from_fn(|index| if index < 2 { random() } else { 0.0 });
            inputs.push((context, std::array::from_fn(|_| random())));
        }
        let mut examples = Vec::new();
        for (context, features) in &inputs {
            examples.push(Example {
                context,
                features,
                target: 2.0 * context[0] * features[3] - context[1] * features[5],
                weight: 1.0,
            });
        }
        let sizes = Evaluator {
            rows: vec![vec![100.0; inputs[0].1.len()]; inputs[0].0.len()],
        };
        let rows = fit(&examples, &sizes).rows;
        for (found, expected) in [
            (rows[0][3], 2.0),
            (rows[1][5], -1.0),
            (rows[0][5], 0.0),
            (rows[4][4], 0.0),
        ] {
            assert!((found - expected).abs() < 0.01, "{found} for {expected}");
        }
    }
}
