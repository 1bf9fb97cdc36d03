//! The campaign, and those of its parts that differ from format 1.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    BattleResult, Blueprint, Board, CBills, Chore, Condition, Contract, Difficulty, EarlierContract, EnemySeat,
    Entrant, Experience, FactionKey, FormationId, FormationTable, FormerMember, GivenOrders, Ground, Incidents,
    Keeping, LedgerEntry, ListedDamage, Loan, MachineId, Objective, Offer, OfferId, Operation, OptionalRules,
    PastContract, Person, PersonId, Power, Reckoning, Renown, ServiceEntry, Setting, Solvency, StandingChange, Toe,
    UnitKind, UnitResult, Workshop, WorthBooks,
};
use crate::save::v1::is_default;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub live: Live,
    pub design_source: DesignSource,
    pub history: History,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Live {
    pub name: String,
    pub faction: FactionKey,
    #[serde(default, skip_serializing_if = "is_default")]
    pub livery: Livery,
    pub difficulty: Difficulty,
    pub date: Date,
    #[serde(default)]
    pub setting: Setting,
    /// The state of a xoshiro256++ generator.
    pub dice: [u64; 4],
    pub rules: OptionalRules,
    pub uses_boards: bool,
    pub organisation: Option<String>,
    pub table: FormationTable,
    pub toe: Toe,
    pub orders: BTreeMap<FormationId, GivenOrders>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub unit_orders: BTreeMap<MachineId, GivenOrders>,
    pub roster: Roster,
    #[serde(default)]
    pub workshop: Workshop,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub appointments: BTreeMap<FormationId, PersonId>,
    #[serde(default)]
    pub incidents: Incidents,
    pub offers: Vec<Offer>,
    pub last_offer: OfferId,
    pub contracts: Vec<Contract>,
    /// A contract that has none is given one on opening.
    pub operations: BTreeMap<OfferId, Operation>,
    pub renown: Renown,
    pub stock: Stock,
    pub loans: BTreeMap<u32, Loan>,
    pub last_loan: u32,
    pub solvency: Solvency,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worth_books: Option<WorthBooks>,
    pub spent: BTreeMap<MachineId, Date>,
    pub delegated: BTreeSet<Chore>,
    pub is_game_master: bool,
    pub salvage: Option<PendingSalvage>,
    pub last_wreck: u32,
    pub engagement: Option<Engagement>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Livery {
    pub colour: Option<[u8; 3]>,
    pub camouflage: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum DesignSource {
    BuiltIn,
    Folder(String),
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub machines: BTreeMap<MachineId, Machine>,
    pub people: BTreeMap<PersonId, Person>,
    pub last_id: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    pub design: Blueprint,
    pub condition: Condition,
    pub keeping: Keeping,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_in_pieces: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resale: Option<CBills>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nickname: Option<String>,
    pub crew: Option<PersonId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmatched: Option<Unmatched>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unmatched {
    pub kind: UnitKind,
    pub damage: ListedDamage,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub lots: BTreeMap<u32, Lot>,
    pub candidates: BTreeMap<u32, Person>,
    pub last_id: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lot {
    pub design: Blueprint,
    pub price: CBills,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PendingSalvage {
    pub contract: OfferId,
    pub wrecks: BTreeMap<u32, Wreck>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wreck {
    pub machine: Machine,
    pub is_claimed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_for_parts: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engagement {
    pub contract: OfferId,
    pub name: String,
    pub place: String,
    pub enemy: Power,
    pub enemy_experience: Experience,
    pub scenario: Scenario,
    pub size: u64,
    pub sectors: Vec<u32>,
    pub enemy_seats: Vec<EnemySeat>,
    pub is_in_role: bool,
    pub reserve_round: u8,
    pub present: BTreeSet<MachineId>,
    pub elsewhere: BTreeSet<MachineId>,
    pub seats: BTreeMap<PersonId, MachineId>,
    pub deployed: BTreeSet<FormationId>,
    pub left_behind: BTreeSet<MachineId>,
    /// It is a place in the scenario's list of enemies, counted from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quarry: Option<usize>,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_progress: Option<super::BattleInProgress>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub terrain: Ground,
    pub board: Board,
    #[serde(default)]
    pub environment: super::Environment,
    pub objective: Objective,
    pub enemy: Vec<Entrant>,
    pub convoy: Vec<Entrant>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct History {
    pub ledger: Vec<LedgerEntry>,
    pub journal: Vec<(Date, String)>,
    pub contracts: Vec<PastContract>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_contracts: Vec<EarlierContract>,
    pub battles: Vec<BattleReport>,
    pub fallen: Vec<FormerMember>,
    #[serde(default)]
    pub departed: Vec<FormerMember>,
    #[serde(default)]
    pub service_records: BTreeMap<PersonId, Vec<ServiceEntry>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub standing: Vec<StandingChange>,
    pub reckonings: Vec<Reckoning>,
    pub interventions: Vec<(Date, String)>,
}

/// Its replay, if it has one, stands at the end of the file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleReport {
    pub date: Date,
    pub contract: OfferId,
    pub name: String,
    pub place: String,
    pub enemy: Power,
    pub terrain: Ground,
    pub result: BattleResult,
    pub score: i32,
    pub is_in_role: bool,
    pub holds_field: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub news: Vec<String>,
    pub units: Vec<UnitResult>,
    pub enemy_units: usize,
    pub enemy_losses: usize,
    pub payment: CBills,
    pub salvage: CBills,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fees: CBills,
    pub is_starred: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_played_elsewhere: bool,
}
