//! The campaign's place in the universe, which format 1 did not have.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::FactionKey;

/// A location with no name is found on opening.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub location: Place,
    pub journey: Option<Journey>,
    /// Each is under the id of its system.
    pub conquests: BTreeMap<String, Conquest>,
    pub keeps_built_in_map: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub id: String,
    pub name: String,
    /// It is in light years from Terra.
    pub position: Option<(f64, f64)>,
    /// With none, it is like Terra.
    pub climate: Option<Climate>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climate {
    pub gravity: f64,
    pub temperature: i16,
    pub pressure: Pressure,
    pub water: u8,
    pub population: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Pressure {
    Vacuum,
    Trace,
    Thin,
    Standard,
    High,
    VeryHigh,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journey {
    pub to: Place,
    pub departed: Date,
    pub arrives: Date,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conquest {
    pub date: Date,
    pub holder: FactionKey,
}

/// One of Muster's own table of factions needs only its key.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    pub key: FactionKey,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// This is the faction of Muster's table whose formations and pay it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ways: Option<FactionKey>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandingChange {
    pub date: Date,
    pub faction: FactionKey,
    pub change: i8,
    pub cause: String,
}

impl Place {
    /// Format 1 had only the names of worlds.
    pub(super) fn named(name: String) -> Self {
        Self {
            id: name.clone(),
            name,
            ..Self::default()
        }
    }
}

impl From<FactionKey> for Power {
    fn from(key: FactionKey) -> Self {
        Self {
            key,
            name: None,
            ways: None,
        }
    }
}
