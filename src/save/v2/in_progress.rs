//! A battle that the player is commanding.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Blow, CBills, Commander, Coord, Gait, Legend, Location, MachineId, Orders, Phase, Replay, Shot, Tasking};
use crate::save::v1::{BinNumber, UnitId, is_default};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleInProgress {
    pub machines: Vec<MachineId>,
    pub fees: CBills,
    pub battle: Transcript,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transcript {
    pub replay: Replay,
    pub opening: Opening,
    /// They explain the guns and bins that the turns name. There is one for each entrant.
    pub legends: Vec<Legend>,
    pub turns: Vec<Turn>,
    pub control: BTreeMap<UnitId, Control>,
    pub is_overruled: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub entrants: usize,
    pub events: usize,
    pub commanders: [Commander; 2],
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Control {
    Commander,
    ForAPhase { round: u8, phase: Phase },
    Player,
}

#[derive(Serialize, Deserialize)]
pub enum Turn {
    Decided(Order),
    Given(Order),
    Adopted(Plan),
    Reinforced(usize),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub orders: BTreeMap<UnitId, (Orders, Tasking)>,
    pub retreats: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    Move(UnitId, MoveOrder),
    Fire(UnitId, FireOrder),
    Strike(UnitId, Option<StrikeOrder>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveOrder {
    pub route: Movement,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ramming: Option<UnitId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub switches_searchlight: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transfer: Option<Transfer>,
}

#[derive(Serialize, Deserialize)]
pub enum Movement {
    Stay,
    Ground(Gait, Vec<MoveStep>),
    Jump(Coord, i16),
    Fly { over: Coord, heading: i16, low: bool },
    Leave,
    Eject,
}

#[derive(Serialize, Deserialize)]
pub enum MoveStep {
    Forward,
    Backward,
    TurnLeft,
    TurnRight,
    Sideways(i8),
    Stand(i16),
    Toward(i16),
    DropProne,
}

#[derive(Serialize, Deserialize)]
pub enum Transfer {
    Load(UnitId),
    Unload(UnitId),
}

/// Most of a battle's are empty, so whatever is not ordered is left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FireOrder {
    #[serde(skip_serializing_if = "Posture::is_ahead")]
    pub posture: Posture,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shots: Vec<Shot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assault: Option<StrikeOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spots: Option<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aims: Option<AimedShot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dumps: Vec<BinNumber>,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Posture {
    #[default]
    Ahead,
    TwistedLeft,
    TwistedRight,
    ArmsFlipped,
    Propped(Location),
    Traversed(i8),
}

impl Posture {
    fn is_ahead(&self) -> bool {
        matches!(self, Self::Ahead)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AimedShot {
    pub target: UnitId,
    pub location: Location,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrikeOrder {
    pub target: UnitId,
    pub blow: Blow,
}
