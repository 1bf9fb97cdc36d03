//! Offers, contracts and the force's standing.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{CBills, Experience, FactionKey, FormationId, Level, MachineId, OfferId, Person, Points, PointsTable};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub id: OfferId,
    pub mission: Mission,
    pub employer: FactionKey,
    pub enemy: FactionKey,
    pub enemy_experience: Experience,
    pub world: String,
    pub jumps: u8,
    pub dice: [u8; 2],
    pub clauses: Clauses,
    pub talks: Vec<Talk>,
    pub is_subcontract: bool,
    pub expectation: Option<Expectation>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    pub months: u8,
    pub tempo: u16,
    pub battle_chance: u8,
    pub role: Role,
    #[serde(default)]
    pub garrison: bool,
    #[serde(default)]
    pub against_outlaws: bool,
    pub modifiers: [i8; 4],
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Role {
    Fight,
    Defend,
    Scout,
    Train,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clauses {
    pub command: Rights,
    pub salvage: Salvage,
    pub support: Support,
    pub transport: u8,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Rights {
    Integrated,
    House,
    Liaison,
    Independent,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Salvage {
    Exchange(u8),
    Share(u8),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Support {
    Costs(u8),
    Losses(u8),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talk {
    pub clause: Clause,
    pub rolled: i8,
    pub leverage: Leverage,
    pub before: Clauses,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Clause {
    Command,
    Salvage,
    Support,
    Transport,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leverage {
    pub administrator: i8,
    pub reputation: i8,
    pub favour: i8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    pub plays: u32,
    pub success_percent: u8,
    pub profit: [CBills; 3],
    pub machines_lost_tenths: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub offer: Offer,
    pub quote: Quote,
    pub estimate: CBills,
    pub points_table: PointsTable,
    pub signed: Date,
    pub assigned: BTreeMap<FormationId, Role>,
    pub graces: Vec<Grace>,
    pub worst_shortfall: u64,
    pub score: i32,
    pub warnings: u32,
    pub fought: u32,
    pub declined: u32,
    pub morale: Morale,
    /// The battles won, then those lost, since morale was last rolled.
    pub recent: [u32; 2],
    pub quiet_months: u8,
    pub prisoners: Vec<Person>,
    pub books: Books,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quote {
    pub requirement: Requirement,
    pub factors: Vec<(String, i64)>,
    pub pay: Vec<PayLine>,
    pub fare: CBills,
    pub enemy_value: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub points: Points,
    pub formation: Level,
    pub available: u64,
    pub baseline: u64,
    pub roll: u8,
    pub percent: u16,
    pub required: u64,
    #[serde(default)]
    pub owed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PayLine {
    pub label: String,
    pub working: String,
    pub amount: CBills,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grace {
    pub machine: MachineId,
    pub points: Points,
    pub last_day: Date,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Morale {
    Routed,
    Critical,
    Weakened,
    Steady,
    Advancing,
    Dominating,
    Overwhelming,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Books {
    pub pay: CBills,
    pub costs: CBills,
    pub losses: CBills,
    pub cover: CBills,
    pub salvage_taken: CBills,
    pub salvage_found: CBills,
    pub machines_lost: u32,
    pub people_lost: u32,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Outcome {
    Success,
    Failure,
    Breach,
    Abandoned,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Renown {
    pub reputation: u8,
    pub favour: BTreeMap<FactionKey, i8>,
}
