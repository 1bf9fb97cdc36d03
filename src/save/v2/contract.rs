//! Offers and contracts, which differ from format 1 in their ratings, goals and bids.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    Books, CBills, Clauses, Expectation, Experience, FormationId, Grace, Morale, OfferId, Person, Place, Power, Quote,
    Role, Talk,
};
use crate::save::v1::PointsTable;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub id: OfferId,
    pub mission: Mission,
    pub employer: Power,
    pub enemy: Power,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub war: Option<String>,
    pub enemy_experience: Experience,
    /// The enemy's Battle Value for each point of a required formation. With 0, it is worked out on opening.
    pub rating: u32,
    pub world: Place,
    pub jumps: u8,
    pub travel_days: u16,
    pub dice: [u8; 2],
    pub clauses: Clauses,
    pub talks: Vec<Talk>,
    /// The percentage of a base formation that a Clan commander has bid.
    pub bid: Option<u8>,
    pub is_subcontract: bool,
    pub expectation: Option<Expectation>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub offer: Offer,
    pub quote: Quote,
    pub estimate: CBills,
    pub points_table: PointsTable,
    pub signed: Date,
    pub prepaid_months: u8,
    pub assigned: BTreeMap<FormationId, Role>,
    pub graces: Vec<Grace>,
    pub worst_shortfall: u64,
    pub score: i32,
    pub warnings: u32,
    pub fought: u32,
    pub declined: u32,
    pub opening_morale: Morale,
    pub prisoners: Vec<Person>,
    pub books: Books,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    pub months: u8,
    pub tempo: u16,
    pub battle_chance: u8,
    pub role: Role,
    pub goal: Option<MissionGoal>,
    pub garrison: bool,
    pub against_outlaws: bool,
    pub modifiers: [i8; 4],
}

#[derive(Serialize, Deserialize)]
pub enum MissionGoal {
    HoldSectors(u8),
    TakeSectors(u8),
    LoseFew(u8),
    Destroy(u8),
    StopLeader,
    Divert(u8),
    DefendBases(u8),
    BreakThrough(u8),
    RaidBases(u8),
    Reconnoitre(u8),
    Extract(u8),
}
