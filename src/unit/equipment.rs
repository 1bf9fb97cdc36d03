//! The equipment table of `assets/equipment.ron`, and looking an item up by any of its names.

mod formula;
mod rating;
#[cfg(test)]
pub(super) mod rewritten;

use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use serde::Deserialize;

use super::{Device, Role, System, Tech, built_in_table};
use crate::money::CBills;

pub(super) use formula::{Formulas, half_tons};
pub(super) use rating::{Feature, Fits, Rating};

/// Every key is shorter.
const LONGEST_KEY: usize = 96;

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
    /// A Mek has one, whose slots lie in several locations.
    #[serde(default)]
    pub spread: bool,
    #[serde(default)]
    pub bv: f64,
    /// Its Battle Value counts towards defence.
    #[serde(default)]
    pub defensive: bool,
    #[serde(default)]
    pub price: CBills,
    /// These stand in for the figures above.
    #[serde(default)]
    pub(super) varies: Option<Box<Formulas>>,
    #[serde(default)]
    pub(super) rating: Rating,
    #[serde(default)]
    pub(super) feature: Option<Feature>,
    #[serde(default)]
    pub device: Option<Device>,
    pub role: Role,
}

fn one() -> u8 {
    1
}

pub(super) static ITEMS: LazyLock<Vec<Item>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/equipment.ron")));

static BY_KEY: LazyLock<HashMap<Box<[u8]>, &Item>> = LazyLock::new(|| {
    ITEMS
        .iter()
        .flat_map(|item| item.keys.iter().map(move |key| (letters(key).collect(), item)))
        .collect()
});

/// Stands in for a name that the table lacks: it fills a slot and does nothing.
pub(super) static UNKNOWN: Item = Item {
    name: String::new(),
    keys: Vec::new(),
    tons: 0.0,
    slots: 0,
    bv: 0.0,
    defensive: false,
    price: CBills::ZERO,
    spread: false,
    varies: None,
    rating: Rating::PLAIN,
    feature: None,
    device: None,
    role: Role::Unmodelled,
};

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == '-'
}

pub(super) fn plain(name: &str) -> String {
    name.chars()
        .filter(|&letter| !is_gap(letter))
        .flat_map(char::to_lowercase)
        .collect()
}

/// As [`plain`], but quick: the keys are ASCII.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.split(is_gap)
        .flat_map(str::bytes)
        .map(|byte| byte.to_ascii_lowercase())
}

/// Every item is a row of the one table.
impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Item {
    #[cfg(test)]
    pub fn all() -> &'static [Self] {
        &ITEMS
    }

    pub(super) fn is(&self, feature: Feature) -> bool {
        self.feature == Some(feature)
    }

    pub(super) fn of_system(system: System) -> &'static Self {
        ITEMS
            .iter()
            .find(|item| item.role == Role::System(system))
            .unwrap_or(&UNKNOWN)
    }

    /// Files often leave the tech base off a name, so it is tried in front, the unit's own first.
    pub fn named(name: &str, tech: Tech) -> Option<&'static Self> {
        #[cfg(test)]
        if let Some(item) = rewritten::find(name) {
            return Some(item);
        }
        let prefixes = if tech == Tech::Clan {
            ["", "clan", "is"]
        } else {
            ["", "is", "clan"]
        };
        prefixes.iter().filter(|_| !name.is_empty()).find_map(|prefix| {
            let key: ArrayVec<u8, LONGEST_KEY> = prefix.bytes().chain(letters(name)).take(LONGEST_KEY).collect();
            BY_KEY.get(&*key).copied()
        })
    }
}
