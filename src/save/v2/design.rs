//! A design, and the damage to one machine.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{ArmorType, Frame, Location, PartKey, Section, Tech};
use crate::save::v1::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub chassis: String,
    pub model: String,
    pub tech: Tech,
    pub year: u16,
    pub tons: f64,
    pub walk: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: ArmorType,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor_tech: Option<Tech>,
    pub frame: Frame,
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Vec<String>,
    pub sections: Vec<Section>,
    pub authorship: Authorship,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub construction: Option<Construction>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Authorship {
    BuiltIn,
    Published,
    Custom,
    Unrecorded,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construction {
    pub rules_level: RulesLevel,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mixed_tech: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub engine_tech: Option<Tech>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub verbatim: Vec<VerbatimEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum RulesLevel {
    Introductory,
    Standard,
    Advanced,
    Experimental,
    Unofficial,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VerbatimEntry {
    pub key: String,
    pub lines: Vec<String>,
}

/// Whatever it does not mention is whole.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// This and the next two give the points that are left.
    #[serde(skip_serializing_if = "is_default")]
    pub armor: BTreeMap<Location, u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub rear: BTreeMap<Location, u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub structure: BTreeMap<Location, u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub flooded: BTreeSet<Location>,
    #[serde(skip_serializing_if = "is_default")]
    pub hits: Vec<PartKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub mp_lost: u8,
    /// The shots that are left in a bin.
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: Vec<(PartKey, u16)>,
}
