//! Format 1. It has been released, so nothing in this module ever changes, and it uses no type of the running game.
//!
//! It stores damage and events by the numbers that its equipment table gave to a design's slots, bins and guns.
//! [`Layout`] works those numbers out again from a snapshot of that table.

mod battle;
mod board;
mod campaign;
mod contract;
mod design;
mod force;
mod layout;
mod snapshot;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use battle::*;
pub use board::*;
pub use campaign::*;
pub use contract::*;
pub use design::*;
pub use force::*;
pub use layout::{AttackLayout, GunLayout, Layout, Source, System};
pub use snapshot::is_built_in;

pub type CBills = i64;
/// MekHQ's code for a faction, such as `FS`.
pub type FactionKey = String;
pub type FormationId = u32;
pub type MachineId = u32;
pub type OfferId = u32;
pub type PersonId = u32;
/// In tenths of a point.
pub type Points = u64;

/// `Text` is a string when the file is read. It is written raw, since JSON is full of quotes.
#[derive(Serialize, Deserialize)]
#[serde(rename = "MusterSave", deny_unknown_fields)]
pub struct Save<Text = String> {
    pub version: u32,
    pub campaign: Campaign,
    /// Each is a [`Replay`] as JSON, under its battle's place in the history.
    #[serde(default = "BTreeMap::new")]
    pub replays: BTreeMap<usize, Text>,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
