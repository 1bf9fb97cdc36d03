//! Tunes `assets/expert.ron` by paired self-play, on generated maps with built-in designs.
//!
//! The method is SPSA: nudge all the weights at once by random signs, play that set against the opposite nudge with
//! the colours swapped, and step toward the winner.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::arena;
use crate::battle::{Setup, Side};
use crate::board::{MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::tactics::{ArenaSide, Weights};

const TRIALS_PER_STEP: usize = 16;
/// A trial moves the natural logarithm of each weight by this much.
const NUDGE: f32 = 0.35;
const FIRST_LEARNING_RATE: f32 = 0.004;
/// The learning rate falls evenly, and has lost this share by the last step.
const LEARNING_RATE_DECAY: f32 = 0.8;
const STEPS_BETWEEN_REPORTS: u64 = 100;
const BATTLES_PER_REPORT: u64 = 400;
const HEADER: &str = "// Written by `cargo dev tune`. src/tactics/expert/weights.rs says what each weight means.";

#[derive(clap::Args)]
pub struct TuningArgs {
    /// The steps to take. The weights are written after every 100, and at the end
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    steps: u64,
}

pub fn tune(args: &TuningArgs, path: &Path) -> Result<()> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let mut point = LogWeights::of(&ron::from_str(&text)?)?;
    let mut dice = Dice::new(Seed(args.steps));
    for step in 1..=args.steps {
        let progress = step as f32 / args.steps as f32;
        point.take_step(FIRST_LEARNING_RATE * (1.0 - LEARNING_RATE_DECAY * progress), &mut dice)?;
        if step % STEPS_BETWEEN_REPORTS == 0 || step == args.steps {
            let tuned = point.weights()?;
            let odds = arena::paired(
                BATTLES_PER_REPORT,
                [ArenaSide::Tuned(tuned), ArenaSide::Classic],
                random_setup,
            );
            let percent = arena::percent_of_decided(&odds);
            println!(
                "step {step}: {percent:.1}% against classic, {} at the round limit",
                odds.round_limit
            );
            let body = ron::ser::to_string_pretty(&tuned, ron::ser::PrettyConfig::new().new_line("\n"))?;
            fs::write(path, format!("{HEADER}\n{body}\n"))?;
        }
    }
    Ok(())
}

/// The logarithm of each weight, by name. Moving these changes large and small weights in the same proportion.
#[derive(Clone)]
struct LogWeights(BTreeMap<String, f32>);

struct Trial {
    seed: Seed,
    /// There is a 1 or a -1 for each weight.
    signs: Vec<f32>,
    is_against_classic: bool,
}

impl LogWeights {
    fn of(weights: &Weights) -> Result<Self> {
        let by_name: BTreeMap<String, f32> = serde_json::from_value(serde_json::to_value(weights)?)?;
        Ok(Self(
            by_name.into_iter().map(|(name, weight)| (name, weight.ln())).collect(),
        ))
    }

    /// The weights are rounded to the three decimals that the file holds.
    fn weights(&self) -> Result<Weights> {
        let rounded = |log: f32| (log.exp() * 1000.0).round() / 1000.0;
        let by_name: BTreeMap<&String, f32> = self.0.iter().map(|(name, &log)| (name, rounded(log))).collect();
        Ok(serde_json::from_value(serde_json::to_value(by_name)?)?)
    }

    fn shift(&mut self, signs: &[f32], distance: f32) {
        for (log, sign) in self.0.values_mut().zip(signs) {
            *log += distance * sign;
        }
    }

    fn take_step(&mut self, learning_rate: f32, dice: &mut Dice) -> Result<()> {
        let mut trials = Vec::new();
        for index in 0..TRIALS_PER_STEP {
            trials.push(Trial {
                seed: dice.seed(),
                signs: self
                    .0
                    .keys()
                    .map(|_| if dice.percent(50) { 1.0 } else { -1.0 })
                    .collect(),
                // Every other trial meets the classic commander, so that the expert does not learn only to beat itself.
                is_against_classic: index % 2 == 1,
            });
        }
        let gains: Vec<f32> = trials.par_iter().map(|trial| self.gain(trial)).collect::<Result<_>>()?;
        for (trial, gain) in trials.iter().zip(gains) {
            self.shift(&trial.signs, learning_rate * gain);
        }
        Ok(())
    }

    /// How much better the weights do when nudged by the trial's signs than when nudged the other way.
    fn gain(&self, trial: &Trial) -> Result<f32> {
        let nudged = |distance| {
            let mut point = self.clone();
            point.shift(&trial.signs, distance);
            point.weights().map(ArenaSide::Tuned)
        };
        let up = nudged(NUDGE)?;
        let down = nudged(-NUDGE)?;
        if trial.is_against_classic {
            Ok(margin(trial.seed, up, ArenaSide::Classic) - margin(trial.seed, down, ArenaSide::Classic))
        } else {
            Ok(margin(trial.seed, up, down))
        }
    }
}

fn random_setup(dice: &mut Dice) -> Setup {
    const UNITS: [usize; 8] = [2, 4, 4, 4, 4, 4, 5, 8];
    const SIZES: [Size; 3] = [
        Size { width: 16, height: 17 },
        Size { width: 26, height: 28 },
        arena::SMALL,
    ];
    let units = UNITS[dice.below(UNITS.len())];
    let size = SIZES[dice.below(SIZES.len())];
    arena::generated(MapKind::random(dice), size, units, dice)
}

/// The contender's score from fighting one battle from each side.
fn margin(seed: Seed, contender: ArenaSide, opponent: ArenaSide) -> f32 {
    score(seed, [contender, opponent], Side::Blue) + score(seed, [opponent, contender], Side::Red)
}

/// A win counts most. The lead in units makes the signal less noisy, and a long battle costs both sides.
fn score(seed: Seed, contenders: [ArenaSide; 2], side: Side) -> f32 {
    const USUAL_ROUNDS: u64 = 22;
    let odds = arena::fight_out(arena::opening(seed, random_setup), contenders);
    let ours = odds.sides[side.index()];
    let theirs = odds.sides[side.enemy().index()];
    let result = ours.wins as f32 - theirs.wins as f32;
    let lead_in_units = (theirs.units_lost as f32 - ours.units_lost as f32).clamp(-4.0, 4.0);
    let delay = 0.04 * odds.rounds.saturating_sub(USUAL_ROUNDS) as f32 + 0.5 * odds.round_limit as f32;
    0.5 * result - delay + 0.2 * lead_in_units
}
