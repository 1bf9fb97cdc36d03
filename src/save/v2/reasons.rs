//! Why a commander chose a move.

use serde::{Deserialize, Serialize};

use super::{Coord, Gait, Goal};
use crate::save::v1::UnitId;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reasons {
    pub round: u8,
    pub unit: UnitId,
    pub goal: Goal,
    pub chosen: Choice,
    pub runner_up: Option<Choice>,
    pub too_risky: Option<Choice>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub gait: Gait,
    pub path: Vec<Coord>,
    pub parts: Vec<(Factor, i32)>,
}

#[derive(Serialize, Deserialize)]
pub enum Factor {
    Progress,
    Dealt,
    Taken,
    Cohesion,
    Facing,
    Heat,
    Footing,
    Legs,
    Falls,
    Terrain,
    Orders,
    Impatience,
    Judgement,
}
