//! The equipment table as it was when format 1 was released, and the way in which gear was looked up in it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Blueprint, Tech};

#[derive(Deserialize)]
struct Snapshot {
    items: Vec<Item>,
    built_in_designs: Vec<String>,
}

#[derive(Deserialize)]
pub struct Item {
    keys: Vec<String>,
    /// It is 0 if the size varies from unit to unit.
    pub slots: u8,
    /// A Mek has only one, whose slots lie in several locations.
    #[serde(default)]
    pub is_spread: bool,
    pub role: Role,
}

#[derive(Deserialize)]
pub enum Role {
    Weapon {
        #[serde(default)]
        ammo: Option<String>,
        #[serde(default)]
        is_one_shot: bool,
        /// The most shells that it fires at once, if that is more than one.
        #[serde(default)]
        rate: u8,
        /// It can give its target heat in place of damage.
        #[serde(default)]
        can_heat: bool,
    },
    /// A weapon that did not fire.
    SilentWeapon {
        #[serde(default)]
        ammo: Option<String>,
    },
    /// Bins that feed the same weapon with the same `load` served one attack.
    Ammo {
        feeds: String,
        load: u8,
    },
    GunArray,
    SmallArm,
    /// It took a critical hit only on a Mek.
    Passive,
    Unhittable,
    Other,
}

/// One entry of a section's gear, taken apart.
pub struct Gear<'a> {
    pub name: &'a str,
    /// It lies in the same slot as the entry before it.
    pub is_shared: bool,
    pub size: Option<f32>,
}

static SNAPSHOT: LazyLock<Snapshot> =
    LazyLock::new(|| ron::from_str(include_str!("snapshot.ron")).expect("the snapshot is compiled in and tested"));

static ITEMS_BY_KEY: LazyLock<BTreeMap<String, &Item>> = LazyLock::new(|| {
    let mut items = BTreeMap::new();
    for item in &SNAPSHOT.items {
        for key in &item.keys {
            items.insert(plain(key), item);
        }
    }
    items
});

/// Whether a built-in design had this one's name.
pub fn is_built_in(design: &Blueprint) -> bool {
    let name = format!("{} {}", design.chassis, design.model);
    SNAPSHOT
        .built_in_designs
        .iter()
        .any(|built_in| built_in == name.trim_end())
}

/// A name was also tried with each tech base in front of it, the unit's own first.
pub fn find_item(name: &str, tech: Tech) -> Option<&'static Item> {
    let prefixes = match tech {
        Tech::Clan => ["", "clan", "is"],
        Tech::InnerSphere => ["", "is", "clan"],
    };
    let name = plain(name);
    prefixes
        .iter()
        .find_map(|prefix| ITEMS_BY_KEY.get(&format!("{prefix}{name}")).copied())
}

fn plain(name: &str) -> String {
    name.replace(|letter: char| letter.is_whitespace() || letter == '-', "")
        .to_ascii_lowercase()
}

impl<'a> Gear<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut gear = Self {
            name: text.trim(),
            is_shared: false,
            size: None,
        };
        while let Some(unclosed) = gear.name.strip_suffix(')')
            && let Some((before, word)) = unclosed.rsplit_once('(')
            && gear.take_mark(word.trim())
        {
            gear.name = before.trim_end();
        }
        gear
    }

    /// Returns false if the word in brackets is no mark, but part of the name.
    fn take_mark(&mut self, word: &str) -> bool {
        const OTHER_MARKS: [&str; 10] = [
            "R", "armored", "T", "single", "body", "packed", "st", "pt", "omnipod", "split",
        ];
        if word.eq_ignore_ascii_case("shared") {
            self.is_shared = true;
            return true;
        }
        if let Some(size) = size_in(word) {
            self.size = Some(size);
            return true;
        }
        let is_shots = word
            .strip_prefix("shots ")
            .is_some_and(|shots| shots.parse::<u16>().is_ok());
        is_shots || OTHER_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(word))
    }
}

/// Reads `size 2.5` or `2.5 tons`.
fn size_in(word: &str) -> Option<f32> {
    let (first, second) = word.split_once(' ')?;
    let is_tons = ["ton", "tons"]
        .iter()
        .any(|unit| unit.eq_ignore_ascii_case(second.trim()));
    let number = if is_tons { first } else { word.strip_prefix("size ")? };
    number.parse().ok()
}
