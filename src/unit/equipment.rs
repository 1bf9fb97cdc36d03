//! The equipment table of `assets/equipment.ron`, and looking an item up by any of its names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Device, Role, System, Tech, built_in_table};
use crate::money::CBills;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub keys: Vec<String>,
    #[serde(default)]
    pub tons: f64,
    /// 0 if the size varies from unit to unit.
    #[serde(default = "one")]
    pub slots: u8,
    #[serde(default)]
    pub bv: f64,
    /// Its Battle Value counts towards defence.
    #[serde(default)]
    pub defensive: bool,
    #[serde(default)]
    pub price: CBills,
    #[serde(default)]
    pub device: Option<Device>,
    pub role: Role,
}

fn one() -> u8 {
    1
}

pub(super) static ITEMS: LazyLock<Vec<Item>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/equipment.ron")));

static BY_KEY: LazyLock<BTreeMap<String, &Item>> =
    LazyLock::new(|| ITEMS.iter().flat_map(|item| item.keys.iter().map(move |key| (plain(key), item))).collect());

/// Stands in for a name that the table lacks: it fills a slot and does nothing.
pub(super) static UNKNOWN: Item = Item {
    name: String::new(),
    keys: Vec::new(),
    tons: 0.0,
    slots: 0,
    bv: 0.0,
    defensive: false,
    price: CBills::ZERO,
    device: None,
    role: Role::Unmodelled,
};

pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').flat_map(char::to_lowercase).collect()
}

impl Item {
    pub(super) fn of_system(system: System) -> &'static Self {
        ITEMS.iter().find(|item| item.role == Role::System(system)).unwrap_or(&UNKNOWN)
    }

    /// Files often leave the tech base off a name, so it is tried in front, the unit's own first.
    pub fn named(name: &str, tech: Tech) -> Option<&'static Self> {
        let name = plain(name);
        let prefixes = if tech == Tech::Clan { ["", "clan", "is"] } else { ["", "is", "clan"] };
        prefixes.iter().find_map(|prefix| BY_KEY.get(&format!("{prefix}{name}")).copied())
    }
}
