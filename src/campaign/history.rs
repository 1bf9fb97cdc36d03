//! What has happened. It is only ever added to, but for old battles giving up their replays.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::battle::Fate;
use crate::contract::Outcome;
use crate::force::Faction;
use crate::money::{CBills, Ledger};
use crate::resolve::Record;
use crate::roster::MachineId;
use crate::scenario::Ground;

pub(super) const REPLAYS_KEPT: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub ledger: Ledger,
    pub journal: Vec<(Date, String)>,
    pub contracts: Vec<PastContract>,
    pub battles: Vec<BattleReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastContract {
    pub title: String,
    pub start: Date,
    pub end: Date,
    pub outcome: Outcome,
    pub score: i32,
    pub paid: CBills,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleReport {
    pub date: Date,
    pub place: String,
    pub enemy: Faction,
    pub terrain: Ground,
    pub result: BattleResult,
    /// Every unit that was deployed, in the order of the record's entrants.
    pub units: Vec<UnitResult>,
    pub enemy_units: usize,
    pub enemy_losses: usize,
    pub record: Option<Arc<Record>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleResult {
    Victory,
    Draw,
    Defeat,
    Declined,
}

impl BattleResult {
    pub fn name(self) -> &'static str {
        ["Victory", "Draw", "Defeat", "Declined"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitResult {
    pub machine: MachineId,
    pub name: String,
    pub pilot: String,
    /// `None` if it was on the field and in action at the end.
    pub fate: Option<Fate>,
    pub disposition: Disposition,
    /// Armour and structure.
    pub points_lost: u32,
    pub repair_price: CBills,
    pub wounds: u8,
    pub killed: bool,
    pub kills: u16,
}

/// What became of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Disposition {
    /// Under its own power.
    Returned,
    /// Knocked out, hauled back and repairable.
    Recovered,
    /// Hauled back, but good only for scrap.
    WriteOff,
    /// Left on a field that the enemy held.
    Captured,
    Destroyed,
}

impl Disposition {
    pub fn is_gone(self) -> bool {
        matches!(self, Self::Captured | Self::Destroyed)
    }

    pub fn name(self) -> &'static str {
        ["Returned", "Recovered", "Write-off", "Captured", "Destroyed"][self as usize]
    }
}
