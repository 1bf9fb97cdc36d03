//! A move's score in named parts, and the record of why a move was chosen.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Goal;
use super::harm::Harm;
use super::reach::{Candidate, Reach};
use super::situation::Situation;
use crate::battle::{Gait, UnitId};
use crate::board::Coord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Factor {
    /// Along the route, or toward the range that suits it.
    Progress,
    Dealt,
    Taken,
    Cohesion,
    Facing,
    Heat,
    /// The chance of not finishing the move, apart from the damage.
    Footing,
    Legs,
    Falls,
    Terrain,
}

impl Factor {
    pub const ALL: [Self; 10] = [
        Self::Progress,
        Self::Dealt,
        Self::Taken,
        Self::Cohesion,
        Self::Facing,
        Self::Heat,
        Self::Footing,
        Self::Legs,
        Self::Falls,
        Self::Terrain,
    ];
    const HAZARDS: [Self; 4] = [Self::Footing, Self::Legs, Self::Falls, Self::Terrain];
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    parts: [f32; Factor::ALL.len()],
    /// The score counts on ramming this unit.
    pub ramming: Option<UnitId>,
}

impl Score {
    #[inline]
    pub fn total(&self) -> f32 {
        self.parts.iter().sum()
    }

    #[inline]
    pub fn add_harm(&mut self, harm: Harm, weight: f32) {
        self[Factor::Legs] -= weight * harm.legs;
        self[Factor::Falls] -= weight * harm.falls;
        self[Factor::Terrain] -= weight * harm.terrain;
    }

    fn without_hazards(&self) -> f32 {
        self.total() - Factor::HAZARDS.map(|factor| self[factor]).iter().sum::<f32>()
    }
}

impl Index<Factor> for Score {
    type Output = f32;
    fn index(&self, factor: Factor) -> &f32 {
        &self.parts[factor as usize]
    }
}

impl IndexMut<Factor> for Score {
    fn index_mut(&mut self, factor: Factor) -> &mut f32 {
        &mut self.parts[factor as usize]
    }
}

/// One move that was weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub gait: Gait,
    pub path: Vec<Coord>,
    /// In tenths of a point; those that are zero are left out.
    pub parts: Vec<(Factor, i32)>,
}

impl Choice {
    /// A jump's path is only its two ends.
    pub fn hexes(&self) -> i16 {
        self.path
            .windows(2)
            .map(|leg| leg[0].distance(leg[1]))
            .fold(0, i16::saturating_add)
    }

    pub fn tenths(&self, factor: Factor) -> i32 {
        self.parts.iter().find(|part| part.0 == factor).map_or(0, |part| part.1)
    }

    /// The part of the total that is the price of its hazards.
    pub fn hazard_tenths(&self) -> i32 {
        Factor::HAZARDS
            .into_iter()
            .map(|factor| self.tenths(factor))
            .fold(0, i32::saturating_add)
    }

    pub fn total_tenths(&self) -> i32 {
        self.parts.iter().fold(0, |total, part| total.saturating_add(part.1))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    pub round: u8,
    pub unit: UnitId,
    pub goal: Goal,
    pub chosen: Choice,
    /// The best move to any other hex.
    pub runner_up: Option<Choice>,
    /// The best of the moves that would have won but for their hazards.
    pub too_risky: Option<Choice>,
}

impl Reasons {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        [Some(&self.chosen), self.runner_up.as_ref(), self.too_risky.as_ref()]
            .into_iter()
            .flatten()
    }

    pub(super) fn new(
        situation: &Situation,
        reach: &Reach,
        best: (Candidate, Score),
        all: &[(Candidate, Score)],
    ) -> Self {
        let describe = |(candidate, score): &(Candidate, Score)| {
            let parts = Factor::ALL
                .into_iter()
                .map(|factor| (factor, (score[factor] * 10.0).round() as i32));
            Choice {
                gait: candidate.pose.gait,
                path: reach.path_of(candidate),
                parts: parts.filter(|part| part.1 != 0).collect(),
            }
        };
        let elsewhere = all
            .iter()
            .filter(|(other, _)| other.pose.position.hex != best.0.pose.position.hex);
        let riskier = all
            .iter()
            .filter(|(other, _)| other.harm.points() > best.0.harm.points());
        let tempting = riskier.filter(|(_, score)| score.without_hazards() > best.1.without_hazards());
        Self {
            round: situation.view.round(),
            unit: situation.unit.id,
            goal: situation.goal,
            chosen: describe(&best),
            runner_up: elsewhere
                .max_by(|a, b| a.1.total().total_cmp(&b.1.total()))
                .map(describe),
            too_risky: tempting
                .max_by(|a, b| a.1.without_hazards().total_cmp(&b.1.without_hazards()))
                .map(describe),
        }
    }
}
