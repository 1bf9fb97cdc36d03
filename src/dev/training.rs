//! Fits the expert's evaluator, `assets/evaluator.ron`, by self-play.
//!
//! A pupil picks among its best moves by chance, so each pick is an experiment. A regression over millions of them
//! finds how much each feature of a move adds to what follows, beyond what the move's score had foretold. That is added
//! to the evaluator, and the next generation plays with it.

mod bout;
mod regression;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::sparring::Sparring;
use crate::dice::{Dice, Seed};
use crate::tactics::{Evaluator, MoveFeatures, Tuning};
use bout::Evidence;
use regression::{Example, fit};

/// A point of score stands for about this much gain.
const GAIN_FOR_A_POINT: f32 = 0.3;
/// The change in gain that is to be expected of a usual difference in one feature, whatever the context, and the part
/// of that which depends on each feature of the context.
const USUAL_EFFECT: f32 = 0.3;
const USUAL_EFFECT_OF_CONTEXT: f32 = 0.04;
/// No gain is taken to be surer than this.
const LEAST_NOISE: f32 = 15.0;
/// One choice in this many is enough to learn what a position foretells.
const SAMPLED_FOR_POSITION: usize = 10;
const HEADER: &str = "// Fitted by self-play. `cargo dev train` adds to it, and src/tactics/expert/features.rs says what each row and column is for.";

#[derive(clap::Args)]
pub struct TrainingArgs {
    /// The generations to play. The evaluator is written after each
    #[arg(long, default_value_t = 3)]
    pub generations: u32,
    /// The battles of each generation. A third are against the classic commander. Every 10,000 need 400 MB
    #[arg(long, default_value_t = 40_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub battles: u64,
    /// Chooses the maps and line-ups
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn train(args: &TrainingArgs, mut tuning: Tuning, path: &Path) -> Result<()> {
    let mut dice = Dice::new(Seed(args.seed));
    for generation in 1..=args.generations {
        let sparring = Sparring::new(dice.seed());
        let seed = dice.seed();
        let pupil = Arc::new(tuning.clone());
        let bout = |run: u64| bout::fight(&sparring, &pupil, seed.branch(run), run.is_multiple_of(3));
        let evidence: Vec<Evidence> = (0..args.battles).into_par_iter().flat_map_iter(bout).collect();
        // Each generation has less left to find, so it takes more evidence to move a figure.
        let mut evaluator = correction(&evidence, 1.0 / (generation as f32).sqrt());
        for (row, old_row) in evaluator.rows.iter_mut().zip(&tuning.evaluator.rows) {
            for (figure, old) in row.iter_mut().zip(old_row) {
                *figure += old;
            }
        }
        for figure in evaluator.rows.iter_mut().flatten() {
            *figure = (*figure * 100.0).round() / 100.0;
        }
        let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(1);
        fs::write(
            path,
            format!("{HEADER}\n{}\n", ron::ser::to_string_pretty(&evaluator, layout)?),
        )?;
        println!("generation {generation}: {} choices", evidence.len());
        tuning.evaluator = evaluator;
    }
    Ok(())
}

/// What the evidence says should be added to the evaluator that it was gathered with.
fn correction(evidence: &[Evidence], openness: f32) -> Evaluator {
    // Most of a gain comes of the position, whichever move is picked. The position also tells how noisy the rest is.
    let gains: Vec<f32> = evidence.iter().map(|each| each.gain).collect();
    let expected = foretold_by_position(evidence, &gains);
    let surprises: Vec<f32> = gains
        .iter()
        .zip(&expected)
        .map(|(gain, expected)| gain - expected)
        .collect();
    let sizes: Vec<f32> = surprises.iter().map(|surprise| surprise.abs()).collect();
    let noise = foretold_by_position(evidence, &sizes);

    let mut examples = Vec::new();
    for ((Evidence { lesson, .. }, surprise), noise) in evidence.iter().zip(surprises).zip(noise) {
        examples.push(Example {
            context: &lesson.context,
            features: &lesson.difference,
            target: surprise / GAIN_FOR_A_POINT - lesson.score_difference,
            weight: (GAIN_FOR_A_POINT / noise.max(LEAST_NOISE)).powi(2),
        });
    }
    let usual_difference: MoveFeatures = std::array::from_fn(|index| {
        let squares: f64 = examples
            .iter()
            .map(|example| f64::from(example.features[index].powi(2)))
            .sum();
        (squares / examples.len() as f64).sqrt().max(0.1) as f32
    });
    let expected_sizes = Evaluator::from_fn(|context, feature| {
        let effect = if context == 0 {
            USUAL_EFFECT
        } else {
            USUAL_EFFECT_OF_CONTEXT
        };
        openness * effect / GAIN_FOR_A_POINT / usual_difference[feature]
    });
    fit(&examples, &expected_sizes)
}

/// Each value as well as it can be told from the context and the mean of the moves, which say nothing of the pick.
fn foretold_by_position(evidence: &[Evidence], values: &[f32]) -> Vec<f32> {
    let mut examples = Vec::new();
    for (Evidence { lesson, .. }, &target) in evidence.iter().zip(values) {
        examples.push(Example {
            context: &lesson.context,
            features: &lesson.mean,
            target,
            weight: 1.0,
        });
    }
    let sample: Vec<Example> = examples.iter().copied().step_by(SAMPLED_FOR_POSITION).collect();
    let model = fit(&sample, &Evaluator::from_fn(|_, _| 1.0));
    examples
        .par_iter()
        .map(|example| model.in_context(example.context).judge(example.features))
        .collect()
}
