//! Tunes `assets/expert.ron` by paired self-play, on generated maps with built-in designs.
//!
//! The method is SPSA: nudge all the weights at once by random signs, play that set against the opposite nudge with
//! the colours swapped, and step toward the winner.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::arena::{self, ArenaSide};
use crate::battle::Setup;
use crate::board::{MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::tactics::expert::Weights;

const PAIRS_A_STEP: u64 = 16;
/// In natural logarithms.
const NUDGE: f32 = 0.35;
const LEARNING_RATE: f32 = 0.004;

/// The logarithm of each weight, by name.
type Point = BTreeMap<String, f32>;

fn weights(point: &Point) -> Weights {
    let plain: Point = point
        .iter()
        .map(|(name, log)| (name.clone(), (log.exp() * 1000.0).round() / 1000.0))
        .collect();
    serde_json::from_value(serde_json::to_value(plain).unwrap()).unwrap()
}

fn setup(dice: &mut Dice) -> Setup {
    let units = [2, 4, 4, 4, 4, 4, 5, 8][dice.below(8)];
    let size = [
        Size { width: 16, height: 17 },
        Size { width: 26, height: 28 },
        Size { width: 32, height: 34 },
    ][dice.below(3)];
    arena::generated(MapKind::random(dice), size, units, dice)
}

/// From the first contender's side: a win is 1, the margin in units makes the signal less noisy, and dawdling costs.
fn margin(seed: Seed, [first, second]: [ArenaSide; 2]) -> f32 {
    let score = |contenders, own: usize| {
        let odds = arena::one(seed, contenders, setup);
        let (ours, theirs) = (odds.sides[own], odds.sides[1 - own]);
        let dawdling = 0.04 * odds.rounds.saturating_sub(22) as f32 + 0.5 * odds.round_limit as f32;
        0.5 * (ours.wins as f32 - theirs.wins as f32) - dawdling
            + 0.2 * (theirs.units_lost as f32 - ours.units_lost as f32).clamp(-4.0, 4.0)
    };
    score([first, second], 0) + score([second, first], 1)
}

#[test]
#[ignore = "a tool: set MUSTER_TUNING_STEPS, and it rewrites assets/expert.ron"]
fn tune() {
    let Some(steps) = std::env::var("MUSTER_TUNING_STEPS")
        .ok()
        .map(|steps| steps.parse::<u64>().unwrap())
    else {
        return;
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/expert.ron");
    let text = std::fs::read_to_string(path).unwrap();
    let start = serde_json::to_value(ron::from_str::<Weights>(&text).unwrap()).unwrap();
    let mut point: Point = serde_json::from_value(start).unwrap();
    point.values_mut().for_each(|weight| *weight = weight.ln());
    let mut dice = Dice::new(Seed(steps));
    for step in 1..=steps {
        let trials: Vec<_> = (0..PAIRS_A_STEP)
            .map(|_| {
                (
                    dice.seed(),
                    point
                        .keys()
                        .map(|_| if dice.percent(50) { 1.0 } else { -1.0 })
                        .collect::<Vec<f32>>(),
                )
            })
            .collect();
        let nudged = |signs: &[f32], way: f32| {
            ArenaSide::Tuned(weights(
                &point
                    .iter()
                    .zip(signs)
                    .map(|((name, log), sign)| (name.clone(), log + way * sign * NUDGE))
                    .collect(),
            ))
        };
        // Every other pair meets the classic commander, so that the expert does not learn only to beat itself.
        let play = |(index, (seed, signs)): (usize, &(Seed, Vec<f32>))| {
            let [up, down] = [1.0, -1.0].map(|way| nudged(signs, way));
            if index % 2 == 0 {
                return margin(*seed, [up, down]);
            }
            margin(*seed, [up, ArenaSide::Classic]) - margin(*seed, [down, ArenaSide::Classic])
        };
        let margins: Vec<f32> = trials.par_iter().enumerate().map(play).collect();
        let rate = LEARNING_RATE * (1.0 - 0.8 * step as f32 / steps as f32);
        for ((_, signs), margin) in trials.iter().zip(margins) {
            point
                .values_mut()
                .zip(signs)
                .for_each(|(log, sign)| *log += rate * margin * sign);
        }
        if step % 100 == 0 || step == steps {
            let tuned = weights(&point);
            let odds = arena::paired(400, [ArenaSide::Tuned(tuned), ArenaSide::Classic], setup);
            println!(
                "step {step}: {:.1}% against classic, {} at the round limit",
                arena::percent_of_decided(&odds),
                odds.round_limit
            );
            let body = ron::ser::to_string_pretty(&tuned, ron::ser::PrettyConfig::new().new_line("\n")).unwrap();
            std::fs::write(path, format!("{}\n{body}\n", text.lines().next().unwrap())).unwrap();
        }
    }
}
