//! The factions of `assets/factions.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::doctrine::{DOCTRINES, FormationStyle};
use super::vocabulary::{PARLANCES, Vocabulary};
use crate::unit::{Tech, built_in_table};
use crate::universe::FactionKey;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactionProfile {
    pub key: FactionKey,
    pub name: String,
    /// The name of its usual organisation.
    pub organisation: String,
    doctrine: String,
    vocabulary: String,
    pub tech: Tech,
    pub year: i16,
    /// It works for others. Any other faction's force serves that faction alone.
    #[serde(default)]
    pub is_for_hire: bool,
    /// The percentage of base pay that it gives.
    pub pay: u16,
}

const PIRATES: &str = "PIR";

static PROFILES: LazyLock<Vec<FactionProfile>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/factions.ron")));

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

    /// These are the kinds of formation that it fields.
    pub fn doctrine(self) -> &'static [FormationStyle] {
        DOCTRINES.get(&self.0.doctrine).map_or(&[], Vec::as_slice)
    }

    pub fn vocabulary(self) -> &'static Vocabulary {
        &PARLANCES[&self.0.vocabulary]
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
