//! The campaign and its history.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    Board, Books, CBills, Contract, Entrant, Expectation, Experience, FactionKey, Fate, FormationId, FormationTable,
    Ground, Machine, MachineId, Objective, Offer, OfferId, OptionalRules, Orders, Outcome, Rank, Record, Renown,
    Roster, Stock, Toe, is_default,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub live: Live,
    pub history: History,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Live {
    pub name: String,
    pub faction: FactionKey,
    pub difficulty: Difficulty,
    pub date: Date,
    pub dice: Dice,
    pub rules: OptionalRules,
    #[serde(default)]
    pub uses_boards: bool,
    pub organisation: Option<String>,
    pub table: FormationTable,
    pub toe: Toe,
    pub orders: BTreeMap<FormationId, Orders>,
    pub roster: Roster,
    pub offers: Vec<Offer>,
    pub last_offer: OfferId,
    pub contracts: Vec<Contract>,
    pub renown: Renown,
    pub stock: Stock,
    pub loans: Vec<Loan>,
    pub solvency: Solvency,
    pub spent: BTreeMap<MachineId, Date>,
    pub delegated: BTreeSet<Chore>,
    pub is_game_master: bool,
    pub spoils: Option<Spoils>,
    pub engagement: Option<Engagement>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Difficulty {
    Easy,
    Regular,
    Hard,
    Brutal,
}

/// The state of a xoshiro256++ generator.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dice {
    pub s: [u64; 4],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loan {
    pub balance: CBills,
    pub interest: u8,
    pub months_left: u8,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Solvency {
    Sound,
    Notice(Date),
    Bankrupt,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Chore {
    Repairs,
    Replacement,
    Assignment,
    Deployment,
    Business,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spoils {
    pub contract: OfferId,
    pub wrecks: Vec<Wreck>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wreck {
    pub machine: Machine,
    pub is_claimed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engagement {
    pub contract: OfferId,
    pub name: String,
    pub place: String,
    pub enemy: FactionKey,
    pub enemy_experience: Experience,
    pub scenario: Scenario,
    pub size: u64,
    pub is_in_role: bool,
    pub reserve_round: u8,
    pub present: BTreeSet<MachineId>,
    pub elsewhere: BTreeSet<MachineId>,
    pub deployed: BTreeSet<FormationId>,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub terrain: Ground,
    pub board: Board,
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
    pub battles: Vec<BattleReport>,
    pub fallen: Vec<Fallen>,
    pub reckonings: Vec<Reckoning>,
    pub interventions: Vec<(Date, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LedgerEntry {
    pub date: Date,
    pub account: Account,
    pub note: String,
    pub amount: CBills,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Account {
    Capital,
    ContractPay,
    Travel,
    Salaries,
    Upkeep,
    Repairs,
    Machines,
    Hiring,
    Salvage,
    Cover,
    Loans,
    GameMaster,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PastContract {
    pub id: OfferId,
    pub title: String,
    pub employer: FactionKey,
    pub signed: Date,
    pub end: Date,
    pub outcome: Outcome,
    pub score: i32,
    pub warnings: u32,
    pub estimate: CBills,
    pub expectation: Option<Expectation>,
    pub books: Books,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleReport {
    pub date: Date,
    pub contract: OfferId,
    pub name: String,
    pub place: String,
    pub enemy: FactionKey,
    pub terrain: Ground,
    pub result: BattleResult,
    pub score: i32,
    pub holds_field: bool,
    pub units: Vec<UnitResult>,
    pub enemy_units: usize,
    pub enemy_losses: usize,
    pub payment: CBills,
    pub salvage: CBills,
    pub is_starred: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_played_elsewhere: bool,
    pub record: Option<Record>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum BattleResult {
    Victory,
    Draw,
    Defeat,
    Declined,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitResult {
    pub machine: MachineId,
    pub name: String,
    pub pilot: String,
    pub fate: Option<Fate>,
    pub disposition: Disposition,
    pub points_lost: u32,
    pub repair_price: CBills,
    pub value_lost: CBills,
    pub wounds: u8,
    pub killed: bool,
    pub taken: bool,
    pub kills: u16,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Disposition {
    Returned,
    Recovered,
    WriteOff,
    Captured,
    Destroyed,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fallen {
    pub date: Date,
    pub name: String,
    pub rank: Rank,
    pub battles: u32,
    pub kills: u32,
    pub end: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reckoning {
    pub date: Date,
    pub cash: CBills,
    pub net_worth: CBills,
}
