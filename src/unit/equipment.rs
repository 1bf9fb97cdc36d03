//! The equipment table of `assets/equipment.ron`, and looking an item up by any of its names.

mod formula;
mod munition;
mod rating;
#[cfg(test)]
pub(super) mod rewritten;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use serde::Deserialize;

use super::{Device, ItemRole, System, Tech, built_in_table};
use crate::money::CBills;

pub(super) use formula::{Formulas, round_up_to_half_ton};
pub(super) use rating::{Feature, Rating, WeaponGroup};

/// A name is cut to this many bytes before it is looked up. Every key is shorter.
const LONGEST_KEY: usize = 96;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    /// The names that unit files use. Saves and exports use the first.
    pub keys: Vec<String>,
    #[serde(default)]
    pub tons: f64,
    /// This is 0 if the size varies from unit to unit.
    #[serde(default = "one_slot")]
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
    /// These formulas stand in for the weight, price or Battle Value above.
    #[serde(default)]
    pub(super) varies: Option<Box<Formulas>>,
    #[serde(default)]
    pub(super) rating: Rating,
    #[serde(default)]
    pub(super) feature: Option<Feature>,
    #[serde(default)]
    pub device: Option<Device>,
    #[serde(default)]
    clip: Option<Clip>,
    /// A special munition says what it was derived from.
    #[serde(skip)]
    pub(super) variant: Option<Derivation>,
    pub role: ItemRole,
}

#[derive(Debug)]
pub(super) struct Derivation {
    /// The first key of the standard ammunition.
    pub base_key: String,
    pub munition: String,
}

fn one_slot() -> u8 {
    1
}

/// The ammunition that a support vehicle carries for a small arm. Soldiers never run out, so it has no effect.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Clip {
    tons: f64,
    price: CBills,
}

/// The table's rows, and then the items that are derived from them.
pub(super) static ITEMS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let mut items: Vec<Item> = built_in_table(include_str!("../../assets/equipment.ron"));
    let munitions = munition::all(&items);
    let clips: Vec<Item> = items.iter().filter_map(Item::clip_item).collect();
    items.extend(munitions);
    items.extend(clips);
    items
});

#[expect(
    clippy::disallowed_types,
    reason = "it is only looked up in, for every slot of every unit file"
)]
static BY_KEY: LazyLock<std::collections::HashMap<Box<[u8]>, &Item>> = LazyLock::new(|| {
    let mut by_key = std::collections::HashMap::with_capacity(ITEMS.iter().map(|item| item.keys.len()).sum());
    for item in ITEMS.iter() {
        for key in &item.keys {
            by_key.insert(normalized_bytes(key).collect(), item);
        }
    }
    by_key
});

/// Stands in for a name that the table lacks: it fills a slot and does nothing.
pub(super) static UNKNOWN: Item = Item::blank(ItemRole::Unmodelled);

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == '-'
}

/// The name in lower case, without spaces and hyphens.
pub(super) fn normalized(name: &str) -> String {
    name.chars()
        .filter(|&letter| !is_separator(letter))
        .flat_map(char::to_lowercase)
        .collect()
}

/// This is quicker than [`normalized`], and gives the same for keys, which are ASCII.
fn normalized_bytes(name: &str) -> impl Iterator<Item = u8> {
    name.split(is_separator)
        .flat_map(str::bytes)
        .map(|byte| byte.to_ascii_lowercase())
}

/// Every item exists once, so two are equal only if they have the same address.
impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Item {
    /// An item with no name, size or worth.
    const fn blank(role: ItemRole) -> Self {
        Self {
            name: String::new(),
            keys: Vec::new(),
            tons: 0.0,
            slots: 0,
            bv: 0.0,
            defensive: false,
            price: CBills::ZERO,
            spread: false,
            varies: None,
            rating: Rating::NEUTRAL,
            feature: None,
            device: None,
            clip: None,
            variant: None,
            role,
        }
    }

    fn clip_item(&self) -> Option<Self> {
        let clip = self.clip.as_ref()?;
        Some(Self {
            name: format!("{} Ammo", self.name),
            keys: vec![format!("{} Ammo", self.keys.first()?)],
            tons: clip.tons,
            slots: 1,
            price: clip.price,
            ..Self::blank(ItemRole::Passive)
        })
    }

    #[cfg(test)]
    pub fn all() -> &'static [Self] {
        &ITEMS
    }

    /// The name by which saves and exports know it.
    pub fn key(&self) -> &str {
        self.keys.first().unwrap_or(&self.name)
    }

    /// Panics if there is none, so it is only for the keys that the program and its own tables hold.
    pub(super) fn with_key(key: &str) -> &'static Self {
        let key_bytes: ArrayVec<u8, LONGEST_KEY> = normalized_bytes(key).take(LONGEST_KEY).collect();
        match BY_KEY.get(&*key_bytes) {
            Some(item) => item,
            None => panic!("assets/equipment.ron has no item with the key \"{key}\""),
        }
    }

    /// Its place in the table. The stand-in for an unknown name has none.
    pub(super) fn position(&self) -> Option<usize> {
        ITEMS.element_offset(self)
    }

    /// Panics as [`Self::with_key`] does.
    pub(super) fn position_of_key(key: &str) -> usize {
        Self::with_key(key)
            .position()
            .expect("a key leads to an item of the table")
    }

    pub(super) fn is(&self, feature: Feature) -> bool {
        self.feature == Some(feature)
    }

    pub(super) fn of_system(system: System) -> &'static Self {
        ITEMS
            .iter()
            .find(|item| item.role == ItemRole::System(system))
            .unwrap_or(&UNKNOWN)
    }

    /// Files often leave the tech base off a name, so it is tried in front, the unit's own first.
    pub fn named(name: &str, tech: Tech) -> Option<&'static Self> {
        #[cfg(test)]
        if let Some(item) = rewritten::find(name) {
            return Some(item);
        }
        if name.is_empty() {
            return None;
        }
        let prefixes = match tech {
            Tech::Clan => ["", "clan", "is"],
            Tech::InnerSphere => ["", "is", "clan"],
        };
        prefixes.iter().find_map(|prefix| {
            let letters = prefix.bytes().chain(normalized_bytes(name));
            let key: ArrayVec<u8, LONGEST_KEY> = letters.take(LONGEST_KEY).collect();
            BY_KEY.get(&*key).copied()
        })
    }
}
