//! The factions of `assets/factions.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::vocabulary::{PARLANCES, Vocabulary};
use crate::unit::{Tech, UnitKind, built_in_table};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactionProfile {
    pub key: String,
    pub name: String,
    /// The name of its usual organisation.
    pub organisation: String,
    doctrine: String,
    vocabulary: String,
    pub tech: Tech,
    pub year: i16,
    pub market: HiringRole,
    /// The percentage of base pay that it gives.
    pub pay: u16,
    enemies: Vec<String>,
}

/// A faction's part in the market for mercenaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HiringRole {
    /// It works for others.
    Hired,
    /// It employs mercenaries, and has forces of its own.
    Hiring,
    /// It has only its own forces.
    Closed,
}

const PIRATES: &str = "PIR";

static PROFILES: LazyLock<Vec<FactionProfile>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/factions.ron")));

static DOCTRINES: LazyLock<BTreeMap<String, Vec<(UnitKind, u8)>>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/doctrines.ron")));

/// A faction is always one of the table's, and is saved as its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Faction(&'static FactionProfile);

#[derive(Debug, thiserror::Error)]
#[error("there is no faction \"{0}\"; the keys are {keys}", keys = all_keys())]
pub struct UnknownFaction(String);

fn all_keys() -> String {
    let keys: Vec<_> = PROFILES.iter().map(|profile| profile.key.as_str()).collect();
    keys.join(", ")
}

impl Faction {
    pub fn all() -> impl Iterator<Item = Self> {
        PROFILES.iter().map(Self)
    }

    /// The enemy in missions against outlaws.
    pub fn pirates() -> Self {
        PIRATES.parse().expect("the table of factions has pirates")
    }

    pub fn enemies(self) -> Vec<Self> {
        self.0.enemies.iter().filter_map(|key| key.parse().ok()).collect()
    }

    /// What it fields beside Meks, with the chance of each in percent.
    pub fn support(self) -> &'static [(UnitKind, u8)] {
        DOCTRINES.get(&self.0.doctrine).map_or(&[], Vec::as_slice)
    }

    pub fn vocabulary(self) -> &'static Vocabulary {
        &PARLANCES[&self.0.vocabulary]
    }

    /// Lists the factions that give it work.
    pub fn employers(self) -> Vec<Self> {
        match self.market {
            HiringRole::Hired => Self::all()
                .filter(|faction| faction.market == HiringRole::Hiring)
                .collect(),
            HiringRole::Hiring | HiringRole::Closed => vec![self],
        }
    }
}

/// The default is the first of the table, which is mercenaries.
impl Default for Faction {
    fn default() -> Self {
        Self(&PROFILES[0])
    }
}

impl std::ops::Deref for Faction {
    type Target = FactionProfile;
    fn deref(&self) -> &FactionProfile {
        self.0
    }
}

impl std::str::FromStr for Faction {
    type Err = UnknownFaction;
    fn from_str(key: &str) -> Result<Self, UnknownFaction> {
        Self::all()
            .find(|faction| faction.key.eq_ignore_ascii_case(key.trim()))
            .ok_or_else(|| UnknownFaction(key.into()))
    }
}
