//! People, their service records, and the contracts that they served before an import.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Ability, PersonId, Rank, Skills, Trade};
use crate::save::v1::{self, is_default};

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
    /// Someone who has none is given one on opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub birthday: Option<Date>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub profile: Profile,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leadership: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offered_abilities: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fatigue: u8,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub injuries: BTreeSet<Injury>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retires_on: Option<Date>,
    /// Only a prisoner has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub former_id: Option<PersonId>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub callsign: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub origin: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub biography: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Injury {
    Eye,
    Leg,
    Lungs,
    Nerves,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormerMember {
    #[serde(default)]
    pub id: Option<PersonId>,
    pub date: Date,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub profile: Profile,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub birthday: Option<Date>,
    pub rank: Rank,
    pub battles: u32,
    pub kills: u32,
    pub end: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServiceEntry {
    pub date: Date,
    /// The battle's place in the history.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<usize>,
    pub deed: Deed,
}

#[derive(Serialize, Deserialize)]
pub enum Deed {
    Joined,
    Fought(String),
    Kill(Kill),
    Wounded(u8),
    Promoted(Rank),
    Demoted(Rank),
    Award(String),
    Note(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kill {
    pub victim: String,
    pub pilot: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub own_machine: String,
    pub moment: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EarlierContract {
    pub name: String,
    pub employer: String,
    pub world: String,
    pub start: Option<Date>,
    pub end: Option<Date>,
    pub outcome: String,
}

impl From<v1::Person> for Person {
    fn from(old: v1::Person) -> Self {
        Self {
            name: old.name,
            trade: old.trade,
            rank: old.rank,
            skills: old.skills,
            craft: old.craft,
            experience_points: old.experience_points,
            wounds: old.wounds,
            days_rested: old.days_rested,
            battles: old.battles,
            kills: old.kills,
            birthday: None,
            profile: Profile::default(),
            leadership: 0,
            abilities: Vec::new(),
            offered_abilities: Vec::new(),
            fatigue: 0,
            injuries: BTreeSet::new(),
            retires_on: None,
            former_id: None,
        }
    }
}

impl From<v1::Fallen> for FormerMember {
    fn from(old: v1::Fallen) -> Self {
        Self {
            id: None,
            date: old.date,
            name: old.name,
            profile: Profile::default(),
            birthday: None,
            rank: old.rank,
            battles: old.battles,
            kills: old.kills,
            end: old.end,
        }
    }
}
