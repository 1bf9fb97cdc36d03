//! Format 2, the one that is written. Like format 1, it uses no type of the running game.
//!
//! A type that has not changed is format 1's own. To change one, define it here, with each type that holds it, and
//! give it its step in `from_v1`. Slots, bins and guns are named by [`PartKey`], so that no change to the equipment
//! table can move damage from one part to another.

mod board;
mod campaign;
mod contract;
mod design;
mod event;
mod field;
mod from_v1;
mod in_progress;
mod incident;
mod key;
mod ledger;
mod legend;
mod operation;
mod orders;
mod people;
mod profit;
mod reasons;
mod replay;
mod setting;
mod workshop;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use super::v1::{
    ArmorType, AttackLayout, BattleResult, Blow, Books, Bridge, Building, BuildingClass, CBills, Chore, Clause,
    Clauses, Cockpit, Conversion, Coord, Difficulty, Disposition, Duty, Edge, Engine, Expectation, Experience,
    FactionKey, Fate, FighterFrame, Formation, FormationId, FormationTable, Frame, Gait, Goal, Grace, Ground,
    GunLayout, Gyro, Inactive, Keeping, Layer, Layout, Legs, Level, Leverage, ListedDamage, ListedLocation, ListedSlot,
    Loan, Location, MachineId, MapKind, MekFrame, Morale, Motive, Objective, OfferId, Organisation, Outcome, PayLine,
    PersonId, Phase, Platoon, Position, ProtoBuild, Quote, Rank, Reckoning, Renown, Requirement, Rights, Role, Roll,
    Salvage, Section, Shot, Side, Size, Skills, Solvency, Source, Squad, Stance, StructureType, SuitWeight, Support,
    System, Talk, Tech, TerrainChange, Toe, Trade, Training, UnitKind, UnitResult, VehicleFrame, Withdrawal,
};
pub use board::{Board, Hex, Terrain};
pub use campaign::*;
pub use contract::{Contract, Mission, MissionGoal, Offer};
pub use design::{Authorship, Blueprint, Condition, Construction, RulesLevel, VerbatimEntry};
pub use event::*;
pub use field::*;
pub use in_progress::*;
pub use incident::{Incident, Incidents};
pub use key::PartKey;
pub use ledger::{Account, LedgerEntry};
pub use legend::{Legend, Numbering};
pub use operation::*;
pub use orders::*;
pub use people::*;
pub use profit::{Dealing, PastContract, ProfitBasis, WorthBooks};
pub use reasons::{Choice, Factor, Reasons};
pub use replay::{Assessment, Commander, Entrant, KeptReplay, Replay, Rulings, Setup, Site};
pub use setting::{Climate, Conquest, Journey, Place, Power, Pressure, Setting, StandingChange};
pub use workshop::*;

/// `Text` is a string when the file is read. It is written raw, since JSON is full of quotes.
#[derive(Serialize, Deserialize)]
#[serde(rename = "MusterSave", deny_unknown_fields)]
pub struct Save<Text = String> {
    pub version: u32,
    pub campaign: Campaign,
    /// Each is a [`KeptReplay`] as JSON, under its battle's place in the history.
    ///
    /// Replays are nine tenths of a save and nobody edits them, and JSON is read several times as fast as RON. Each
    /// also stands by itself, so that one which cannot be read spoils nothing else and can be written back as it is.
    pub replays: BTreeMap<usize, Text>,
}
