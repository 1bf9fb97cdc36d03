//! The equipment table of `assets/equipment.ron`: figures, and the few behaviours that they select.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Tech, built_in_table};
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
    pub role: Role,
}

fn one() -> u8 {
    1
}

#[derive(Debug, PartialEq, Deserialize)]
pub enum Role {
    System(System),
    Weapon(Weapon),
    Ammo(Ammo),
    HeatSink,
    JumpJet,
    Case,
    Hatchet,
    /// Takes up slots that critical hits pass over.
    Filler,
    /// The rules in play give it no effect.
    Passive,
    /// A weapon whose rules Muster does not play.
    SilentWeapon {
        heat: u8,
        #[serde(default)]
        ammo: Option<String>,
    },
    Unmodelled,
    UnmodelledFiller,
}

/// What every Mek is built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum System {
    Engine,
    Gyro,
    Cockpit,
    Sensors,
    LifeSupport,
    Shoulder,
    UpperArm,
    LowerArm,
    Hand,
    Hip,
    UpperLeg,
    LowerLeg,
    Foot,
}

impl System {
    pub const COUNT: usize = Self::Foot as usize + 1;
}

/// The minimum range, then the last hex of the short, medium and long brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "(i16, i16, i16, i16)")]
pub struct Ranges {
    pub minimum: i16,
    pub short: i16,
    pub medium: i16,
    pub long: i16,
}

impl From<(i16, i16, i16, i16)> for Ranges {
    fn from((minimum, short, medium, long): (i16, i16, i16, i16)) -> Self {
        Self { minimum, short, medium, long }
    }
}

/// How the hits of a cluster weapon land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Delivery {
    /// Each hit rolls its own location.
    #[default]
    Scattered,
    /// The damage is added up and lands in fives.
    Grouped,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub heat: u8,
    /// For each missile, if it fires a cluster.
    pub damage: u8,
    pub cluster: u8,
    pub cluster_bonus: i16,
    pub delivery: Delivery,
    /// A miss spends nothing, and a hit lands every missile.
    pub streak: bool,
    pub double_rate: bool,
    pub ranges: Ranges,
    /// `None` if it cannot fire there.
    pub under_water: Option<Ranges>,
    pub to_hit: i16,
    pub ammo: Option<String>,
    /// The heat that it can give its target in place of damage.
    pub burn: u8,
    /// The damage of a critical hit on the weapon itself.
    pub explosion: u16,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ammo {
    pub feeds: String,
    pub shots: u16,
    /// The damage of each shot left when the bin blows up.
    pub explosion: u16,
    pub load: Load,
}

/// How a kind of ammunition changes its weapon's attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Load {
    #[default]
    Standard,
    Pellets,
    Missiles {
        damage: u8,
        ranges: Ranges,
        delivery: Delivery,
    },
}

impl Role {
    pub fn is_hittable(&self) -> bool {
        !matches!(self, Self::Filler | Self::UnmodelledFiller | Self::Case)
    }

    pub fn is_modelled(&self) -> bool {
        !matches!(self, Self::SilentWeapon { .. } | Self::Unmodelled | Self::UnmodelledFiller)
    }

    /// A weapon's heat and the ammunition that it takes, whether it fires in Muster or not.
    pub fn armament(&self) -> Option<(u8, Option<&str>)> {
        match self {
            Self::Weapon(Weapon { heat, ammo, .. }) | Self::SilentWeapon { heat, ammo } => {
                Some((*heat, ammo.as_deref()))
            }
            _ => None,
        }
    }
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
    role: Role::Unmodelled,
};

pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').flat_map(char::to_lowercase).collect()
}

impl Item {
    /// Files often leave the tech base off a name, so it is tried in front, the unit's own first.
    pub fn named(name: &str, tech: Tech) -> Option<&'static Self> {
        let name = plain(name);
        let prefixes = if tech == Tech::Clan { ["", "clan", "is"] } else { ["", "is", "clan"] };
        prefixes.iter().find_map(|prefix| BY_KEY.get(&format!("{prefix}{name}")).copied())
    }
}
