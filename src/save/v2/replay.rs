//! A battle as it was fought, with all that it takes to show it.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Blueprint, Board, Condition, Coord, Environment, Event, Legend, Objective, OptionalRules, Orders,
    Position, Reasons, Side, Skills, Tasking,
};
use crate::save::v1::{UnitId, is_default};

#[derive(Serialize, Deserialize)]
pub enum KeptReplay {
    Replay(Box<Replay>),
    /// One that was damaged already in format 1, as that format had it.
    Format1 {
        cause: String,
        setup: String,
        events: String,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub setup: Setup,
    /// One for each entrant.
    pub legends: Vec<Legend>,
    pub events: Vec<Event>,
    pub reasons: Vec<Reasons>,
    /// Format 1 kept none, so a replay from it has none until it has been opened and saved.
    pub rulings: Option<Rulings>,
    /// Blue's comes first.
    #[serde(default = "Commander::experts")]
    pub commanders: [Commander; 2],
}

#[derive(Serialize, Deserialize)]
pub enum Commander {
    Classic,
    Expert,
}

impl Commander {
    /// Format 1 did not say who commanded.
    pub(super) fn experts() -> [Self; 2] {
        [Self::Expert, Self::Expert]
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulings {
    pub version: u32,
    pub site: Option<Site>,
    /// Only a hold has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rounds_zone_taken: Vec<u8>,
    /// There is a list for each entrant.
    pub assessments: Vec<Vec<Assessment>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub hex: Coord,
    pub reach: i16,
}

/// The events after which it holds, the unit's Battle Value, and whether it is crippled. A battle has hundreds, so the
/// fields have no names.
#[derive(Serialize, Deserialize)]
pub struct Assessment(pub usize, pub u32, pub bool);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub board: Board,
    pub rules: OptionalRules,
    #[serde(default)]
    pub environment: Environment,
    pub objective: Objective,
    pub entrants: Vec<Entrant>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    pub side: Side,
    pub design: Blueprint,
    pub condition: Condition,
    pub pilot: String,
    pub skills: Skills,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactics: u8,
    pub wounds: u8,
    pub orders: Orders,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tasking: Tasking,
    pub escorted: bool,
    pub arrives: u8,
    pub start: Position,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carrier: Option<UnitId>,
}
