//! Machines, people, the market, the TO&E and the table of formation sizes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Blueprint, CBills, Condition, FormationId, MachineId, PersonId, Points, UnitKind};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub machines: BTreeMap<MachineId, Machine>,
    pub people: BTreeMap<PersonId, Person>,
    pub workshop: Vec<Bay>,
    pub last_id: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    pub design: Blueprint,
    pub condition: Condition,
    pub keeping: Keeping,
    pub crew: Option<PersonId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmatched: Option<Unmatched>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Keeping {
    InService,
    Awaited(u8),
    Mothballed,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unmatched {
    pub kind: UnitKind,
    /// A [`ListedDamage`] as RON.
    pub damage: String,
}

/// A placeholder's damage, in the terms of the MegaMek list that it came from.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedDamage {
    pub locations: Vec<ListedLocation>,
    /// Each is under the names of its element and its attribute.
    pub figures: BTreeMap<(String, String), u16>,
    pub is_turret_locked: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedLocation {
    pub index: usize,
    pub label: String,
    pub is_lost: bool,
    pub is_breached: bool,
    pub is_unsteady: bool,
    pub is_locked: bool,
    pub points: Vec<(Layer, u16)>,
    pub slots: Vec<ListedSlot>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Layer {
    Front,
    Rear,
    Internal,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedSlot {
    pub number: Option<usize>,
    pub item: String,
    pub shots: Option<u16>,
    pub is_hit: bool,
    pub is_destroyed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bay {
    pub machine: MachineId,
    pub minutes: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub name: String,
    pub trade: Trade,
    pub rank: Rank,
    pub skills: Skills,
    pub craft: u8,
    pub experience_points: u32,
    pub wounds: u8,
    pub days_rested: u8,
    pub battles: u32,
    pub kills: u32,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Trade {
    Crew(UnitKind),
    Technician,
    Doctor,
    Administrator,
    Hand(UnitKind),
    Assistant,
    Inactive(Inactive),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Inactive {
    Dependant,
    Prisoner,
    Missing,
    Departed,
    Dead,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Rank {
    Civilian,
    Trooper,
    Corporal,
    Sergeant,
    Lieutenant,
    Captain,
    Major,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skills {
    pub gunnery: u8,
    pub piloting: u8,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Experience {
    Green,
    Regular,
    Veteran,
    Elite,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub lots: Vec<Lot>,
    pub candidates: Vec<Person>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lot {
    pub design: Blueprint,
    pub price: CBills,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toe {
    pub formations: BTreeMap<FormationId, Formation>,
    pub last_id: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formation {
    pub name: String,
    pub duty: Duty,
    pub level: Option<usize>,
    pub children: Vec<FormationId>,
    pub members: Vec<MachineId>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Duty {
    Combat,
    Support,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormationTable {
    pub organisations: Vec<Organisation>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Organisation {
    pub name: String,
    pub levels: Vec<Level>,
    #[serde(default)]
    pub mixed: Option<String>,
    pub tenths: PointsTable,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    pub plural: String,
    pub size: u32,
}

pub type PointsTable = BTreeMap<UnitKind, Points>;
