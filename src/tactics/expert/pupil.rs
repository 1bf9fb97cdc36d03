//! For training the evaluator: a choice by chance among the best moves, and the record of it.

use super::features::{ContextFeatures, MoveFeatures};
use crate::battle::UnitId;
use crate::dice::{Dice, Seed};
use crate::tactics::ScoreFactor;
use crate::tactics::reasons::MoveScore;
use crate::tactics::situation::Situation;

#[derive(Clone)]
pub struct Pupil {
    /// A move that scores this much less than another is chosen e times less often.
    temperature: f32,
    dice: Dice,
    pub lessons: Vec<Lesson>,
}

/// One choice among several moves.
#[derive(Clone)]
pub struct Lesson {
    pub round: u8,
    pub unit: UnitId,
    pub context: ContextFeatures,
    /// The mean of the moves' features, by the chance that each had of being picked.
    pub mean: MoveFeatures,
    /// How the one that was picked differs from the mean, in its features and in its score.
    pub difference: MoveFeatures,
    pub score_difference: f32,
}

impl Pupil {
    pub fn new(temperature: f32, seed: Seed) -> Self {
        Self {
            temperature,
            dice: Dice::new(seed),
            lessons: Vec::new(),
        }
    }

    /// Returns the index of the move that it chooses. There is a score for each move.
    pub(super) fn choose(
        &mut self,
        situation: &Situation,
        context: ContextFeatures,
        moves: Vec<MoveFeatures>,
        scores: &[MoveScore],
    ) -> usize {
        const RESOLUTION: f32 = 10_000.0;
        let highest = scores.iter().map(MoveScore::total).fold(f32::MIN, f32::max);
        let weight = |score: &MoveScore| (RESOLUTION * ((score.total() - highest) / self.temperature).exp()) as usize;
        let weights: Vec<usize> = scores.iter().map(weight).collect();
        let total: usize = weights.iter().sum();
        let chosen = self.dice.pick_weighted(&weights).unwrap_or(0);
        let mut mean: MoveFeatures = std::array::from_fn(|_| 0.0);
        // The trainer sees only damage from attacks, so the evaluator must not learn to cancel impatience or hazards.
        let patient = |score: &MoveScore| score.without_hazards() - score[ScoreFactor::Impatience];
        let mut mean_score = 0.0;
        for ((features, score), &weight) in moves.iter().zip(scores).zip(&weights) {
            let chance = weight as f32 / total as f32;
            mean_score += chance * patient(score);
            for (sum, feature) in mean.iter_mut().zip(features) {
                *sum += chance * feature;
            }
        }
        self.lessons.push(Lesson {
            round: situation.view.round(),
            unit: situation.unit.id,
            context,
            mean,
            difference: std::array::from_fn(|index| moves[chosen][index] - mean[index]),
            score_difference: patient(&scores[chosen]) - mean_score,
        });
        chosen
    }
}
