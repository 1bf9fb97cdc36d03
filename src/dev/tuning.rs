//! Tunes `assets/expert.ron` by paired self-play.
//!
//! The method is SPSA: nudge all the weights at once by random signs, play that set against the opposite nudge with
//! the colours swapped, and step toward the winner.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::sparring::Sparring;
use crate::battle::Side;
use crate::dice::{Dice, Seed};
use crate::resolve::Odds;
use crate::tactics::{ArenaSide, Commander, Tuning, Weights};

const TRIALS_PER_STEP: usize = 32;
/// A trial moves the natural logarithm of each weight by this much.
const NUDGE: f32 = 0.4;
const FIRST_LEARNING_RATE: f32 = 0.003;
/// The learning rate falls evenly, and has lost this share by the last step.
const LEARNING_RATE_DECAY: f32 = 0.8;
const STEPS_BETWEEN_REPORTS: u64 = 100;

/// These trade strength for battles that end. Self-play cannot settle that, since a long battle costs both sides alike.
const SET_BY_HAND: [&str; 6] = [
    "spare_rounds",
    "commanding_odds",
    "impatient_bravery",
    "impatient_haste",
    "impatient_aggression",
    "impatient_engaging",
];
const HEADER: &str = "// Written by `cargo dev tune`. src/tactics/expert/weights.rs says what each weight means.";

#[derive(clap::Args)]
pub struct TuningArgs {
    /// The steps to take. The weights are written after every 100, and at the end
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    pub steps: u64,
}

pub fn tune(args: &TuningArgs, tuning: Tuning, path: &Path) -> Result<()> {
    let mut point = LogWeights::of(&tuning.weights)?;
    let mut dice = Dice::new(Seed(args.steps));
    let ring = Ring {
        sparring: Sparring::new(dice.seed()),
        tuning,
    };
    for step in 1..=args.steps {
        let progress = step as f32 / args.steps as f32;
        point.take_step(
            &ring,
            FIRST_LEARNING_RATE * (1.0 - LEARNING_RATE_DECAY * progress),
            &mut dice,
        )?;
        if step % STEPS_BETWEEN_REPORTS == 0 || step == args.steps {
            let tuned = point.weights()?;
            println!("step {step}");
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
        for ((name, log), sign) in self.0.iter_mut().zip(signs) {
            if !SET_BY_HAND.contains(&name.as_str()) {
                *log += distance * sign;
            }
        }
    }

    fn take_step(&mut self, ring: &Ring, learning_rate: f32, dice: &mut Dice) -> Result<()> {
        let mut trials = Vec::new();
        for index in 0..TRIALS_PER_STEP {
            trials.push(Trial {
                seed: dice.seed(),
                signs: self
                    .0
                    .keys()
                    .map(|_| if dice.percent(50) { 1.0 } else { -1.0 })
                    .collect(),
                // Some trials meet the classic commander, so that the expert does not learn only to beat itself.
                is_against_classic: index == 0,
            });
        }
        let gains: Vec<f32> = trials
            .par_iter()
            .map(|trial| self.gain(ring, trial))
            .collect::<Result<_>>()?;
        for (trial, gain) in trials.iter().zip(gains) {
            self.shift(&trial.signs, learning_rate * gain);
        }
        Ok(())
    }

    /// How much better the weights do when nudged by the trial's signs than when nudged the other way.
    fn gain(&self, ring: &Ring, trial: &Trial) -> Result<f32> {
        let nudged = |distance| {
            let mut point = self.clone();
            point.shift(&trial.signs, distance);
            point.weights().map(|weights| ring.commander_with(weights))
        };
        let up = nudged(NUDGE)?;
        let down = nudged(-NUDGE)?;
        if trial.is_against_classic {
            let classic = ArenaSide::Classic.player();
            Ok(ring.margin(trial.seed, &up, &classic) - ring.margin(trial.seed, &down, &classic))
        } else {
            Ok(ring.margin(trial.seed, &up, &down))
        }
    }
}

/// What all the trials share.
struct Ring {
    sparring: Sparring,
    tuning: Tuning,
}

impl Ring {
    fn commander_with(&self, weights: Weights) -> Commander {
        Commander::tuned(&Arc::new(Tuning {
            weights,
            ..self.tuning.clone()
        }))
    }

    /// The contender's score from fighting one battle from each side.
    fn margin(&self, seed: Seed, contender: &Commander, opponent: &Commander) -> f32 {
        let as_blue = self.sparring.fight(seed, [contender.clone(), opponent.clone()]);
        let as_red = self.sparring.fight(seed, [opponent.clone(), contender.clone()]);
        score(&as_blue, Side::Blue) + score(&as_red, Side::Red)
    }
}

/// A win counts most. The lead in units makes the signal less noisy, and a long battle costs both sides.
fn score(odds: &Odds, side: Side) -> f32 {
    const USUAL_ROUNDS: u64 = 22;

    let ours = odds.sides[side.index()];
    let theirs = odds.sides[side.enemy().index()];
    let result = ours.wins as f32 - theirs.wins as f32;
    let lead_in_units = (theirs.units_lost as f32 - ours.units_lost as f32).clamp(-4.0, 4.0);
    let delay = 0.04 * odds.rounds.saturating_sub(USUAL_ROUNDS) as f32 + 0.5 * odds.round_limit as f32;
    0.5 * result - delay + 0.2 * lead_in_units
}
