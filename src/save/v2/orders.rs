//! What a formation or a unit is told before a battle. An order that was never given is left out.

use serde::{Deserialize, Serialize};

use super::{MachineId, Stance, Withdrawal};
use crate::save::v1::{self, UnitId, is_default};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    pub stance: Stance,
    pub withdrawal: Withdrawal,
    pub eject: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: BattleRole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: StartPlace,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: Priority,
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: KeptRange,
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes_salvage: bool,
    #[serde(default = "troops_ride")]
    pub rides: bool,
}

/// A campaign keeps these for a formation, or for one of its units.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GivenOrders {
    pub standing: Orders,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ward: Option<MachineId>,
}

impl From<v1::Orders> for GivenOrders {
    fn from(old: v1::Orders) -> Self {
        Self {
            standing: old.into(),
            ward: None,
        }
    }
}

fn troops_ride() -> bool {
    true
}

impl From<v1::Orders> for Orders {
    fn from(old: v1::Orders) -> Self {
        Self {
            stance: old.stance,
            withdrawal: old.withdrawal,
            eject: old.eject,
            role: BattleRole::default(),
            start: StartPlace::default(),
            priority: Priority::default(),
            range: KeptRange::default(),
            takes_salvage: false,
            rides: troops_ride(),
        }
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum BattleRole {
    #[default]
    Line,
    Assault,
    Hold,
    Skirmish,
    FireSupport,
    Scout,
    Guard,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum StartPlace {
    #[default]
    Together,
    West,
    Centre,
    East,
    HighGround,
    Cover,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Priority {
    #[default]
    Any,
    Leader,
    Strongest,
    Weakest,
    Fastest,
    LongRange,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum KeptRange {
    #[default]
    Any,
    Short,
    Medium,
    Long,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tasking {
    pub ward: Option<UnitId>,
    pub quarry: Option<UnitId>,
    /// It is a percentage.
    pub stake: u16,
}

impl Default for Tasking {
    fn default() -> Self {
        Self {
            ward: None,
            quarry: None,
            stake: 100,
        }
    }
}
