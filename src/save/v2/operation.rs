//! A contract's war. Sectors and enemy formations are named by their places in the operation's lists, from 0.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{FormationId, Machine, MachineId, Objective, Role, Skills};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Operation {
    pub dice: [u64; 4],
    pub sectors: Vec<Sector>,
    pub stations: BTreeMap<FormationId, u32>,
    pub formation_value: u32,
    pub enemy: Vec<EnemyFormation>,
    pub reinforcements: Vec<Date>,
    pub sighted: Vec<SightedBattle>,
    pub quiet_until: Option<Date>,
    pub setbacks: i64,
    pub wave_size: u32,
    pub destroyed: u32,
    pub goal_victories: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sector {
    pub name: String,
    pub is_held: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyFormation {
    pub name: String,
    pub character: String,
    pub sector: u32,
    pub status: EnemyStatus,
    pub units: Vec<EnemyUnit>,
    pub units_lost: u32,
    pub has_fought: bool,
    pub ace: Option<Ace>,
}

#[derive(Serialize, Deserialize)]
pub enum EnemyStatus {
    Unseen,
    Known,
    Destroyed,
    Withdrawn,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyUnit {
    pub machine: Machine,
    pub pilot: String,
    pub skills: Skills,
    pub repaired_on: Option<Date>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ace {
    pub name: String,
    pub skills: Skills,
    pub kills: u32,
    pub is_leader: bool,
    pub fate: Option<AceFate>,
}

#[derive(Serialize, Deserialize)]
pub enum AceFate {
    Killed,
    Captured,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightedBattle {
    pub date: Date,
    pub sectors: Vec<u32>,
    pub cause: BattleCause,
    pub objective: Objective,
    pub role: Role,
    pub formations: Vec<u32>,
    pub defenders: BTreeSet<MachineId>,
}

#[derive(Serialize, Deserialize)]
pub enum BattleCause {
    Attack,
    Offensive,
    OwnAttack,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemySeat {
    pub formation: u32,
    pub place: usize,
    pub has_ace: bool,
}
