//! A move's score in named parts, and the record of why a move was chosen.

use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::Goal;
use super::harm::Harm;
use super::reach::CandidateMove;

use crate::battle::{Gait, UnitId};
use crate::board::Coord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum, EnumCount, VariantArray)]
pub enum ScoreFactor {
    /// The ground gained along the route, or toward the range that suits the unit.
    Progress,
    Dealt,
    Taken,
    Cohesion,
    Facing,
    Heat,
    /// The cost of perhaps not finishing the move, apart from any damage.
    Footing,
    Legs,
    Falls,
    Terrain,
    /// The cost of straying from the place or the range that its orders give it.
    Orders,
    /// What it is worth to force the fight, in a battle that has gone quiet or is running late.
    Impatience,
    /// What the expert's evaluator adds to all the rest.
    Judgement,
}

impl ScoreFactor {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();
    const HAZARDS: [Self; 4] = [Self::Footing, Self::Legs, Self::Falls, Self::Terrain];
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoveScore {
    parts: EnumMap<ScoreFactor, f32>,
    /// The score counts on ramming this unit.
    pub ramming: Option<UnitId>,
}

impl MoveScore {
    #[inline]
    pub fn total(&self) -> f32 {
        self.parts.values().sum()
    }

    #[inline]
    pub fn add_harm(&mut self, harm: Harm, weight: f32) {
        self[ScoreFactor::Legs] -= weight * harm.legs;
        self[ScoreFactor::Falls] -= weight * harm.falls;
        self[ScoreFactor::Terrain] -= weight * harm.terrain;
    }

    pub fn without_hazards(&self) -> f32 {
        self.total() - ScoreFactor::HAZARDS.map(|factor| self[factor]).iter().sum::<f32>()
    }
}

impl Index<ScoreFactor> for MoveScore {
    type Output = f32;
    fn index(&self, factor: ScoreFactor) -> &f32 {
        &self.parts[factor]
    }
}

impl IndexMut<ScoreFactor> for MoveScore {
    fn index_mut(&mut self, factor: ScoreFactor) -> &mut f32 {
        &mut self.parts[factor]
    }
}

#[derive(Clone, Copy)]
pub(super) struct ScoredMove {
    pub candidate: CandidateMove,
    pub score: MoveScore,
}

/// One move that was considered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConsideredMove {
    pub gait: Gait,
    pub path: Vec<Coord>,
    /// The parts of its score, in tenths of a point. Those that are zero are left out.
    pub parts: Vec<(ScoreFactor, i32)>,
}

impl ConsideredMove {
    pub(super) fn new(ScoredMove { candidate, score }: &ScoredMove, path: Vec<Coord>) -> Self {
        let in_tenths = ScoreFactor::ALL.map(|factor| (factor, (score[factor] * 10.0).round() as i32));
        Self {
            gait: candidate.pose.gait,
            path,
            parts: in_tenths.into_iter().filter(|&(_, tenths)| tenths != 0).collect(),
        }
    }
    /// The hexes moved. This sums distances, because a jump's path has only its two ends.
    pub fn hexes(&self) -> i16 {
        self.path
            .windows(2)
            .map(|leg| leg[0].distance(leg[1]))
            .fold(0, i16::saturating_add)
    }

    pub fn tenths(&self, factor: ScoreFactor) -> i32 {
        self.parts
            .iter()
            .find(|(part, _)| *part == factor)
            .map_or(0, |(_, tenths)| *tenths)
    }

    /// The part of the total that is the price of its hazards.
    pub fn hazard_tenths(&self) -> i32 {
        ScoreFactor::HAZARDS
            .into_iter()
            .map(|factor| self.tenths(factor))
            .fold(0, i32::saturating_add)
    }

    pub fn total_tenths(&self) -> i32 {
        self.parts
            .iter()
            .fold(0, |total, (_, tenths)| total.saturating_add(*tenths))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveReasons {
    pub round: u8,
    pub unit: UnitId,
    pub goal: Goal,
    pub chosen: ConsideredMove,
    /// The best move to any other hex.
    pub runner_up: Option<ConsideredMove>,
    /// The best of the moves that would have won but for their hazards.
    pub too_risky: Option<ConsideredMove>,
}

impl MoveReasons {
    pub fn choices(&self) -> impl Iterator<Item = &ConsideredMove> {
        [Some(&self.chosen), self.runner_up.as_ref(), self.too_risky.as_ref()]
            .into_iter()
            .flatten()
    }
}
