//! The tables, one for each of a number of years, that say how common each design is with each faction.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{EnumIter, IntoStaticStr};

use super::codes::CodeReader;
use super::{AvailabilityCodes, FactionKey};
use crate::unit::{Tech, UnitKind};

pub struct AvailabilityTable {
    pub year: i16,
    pub chassis: Vec<ChassisEntry>,
    pub mixes: BTreeMap<FactionKey, ForceMix>,
}

pub struct ChassisEntry {
    pub name: String,
    pub kind: UnitKind,
    /// An OmniMek may share its name with an older machine, so this is part of what tells two chassis apart.
    pub omni: Option<Tech>,
    pub codes: AvailabilityCodes,
    pub models: Vec<ModelEntry>,
}

pub struct ModelEntry {
    pub name: String,
    pub roles: Vec<DesignRole>,
    /// It is a civilian's machine, or one for work behind the lines.
    pub is_noncombatant: bool,
    pub codes: AvailabilityCodes,
}

/// A job that a design is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum DesignRole {
    Recon,
    Raider,
    FireSupport,
    Urban,
    Command,
    Spotter,
    Artillery,
    Transport,
    AntiAircraft,
    AntiInfantry,
}

/// What a faction's forces are made of as a whole, whatever the values of the single designs add up to.
#[derive(Clone, Default)]
pub struct ForceMix {
    pub shares: BTreeMap<(ShareKind, UnitKind), Vec<f64>>,
    pub salvage: Option<Salvage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShareKind {
    /// Its figures are the proportions of the weight classes, from light to assault.
    Weight,
    /// The figures of this and the next two are percentages, one for each rating from the worst to the best.
    Omni,
    Clan,
    /// This is the Inner Sphere's technology beyond the introductory, such as the Star League had.
    Advanced,
}

/// The part of a faction's forces that it took from its enemies.
#[derive(Clone)]
pub struct Salvage {
    pub(super) percent: f64,
    /// Each enemy has its part of the whole.
    pub(super) from: BTreeMap<FactionKey, f64>,
}

impl Salvage {
    /// `enemies` is written like `DC:10,CC:5`. A malformed entry is passed over.
    pub fn new(percent: f64, enemies: &str) -> Self {
        let mut from = BTreeMap::new();
        for entry in enemies.split(',') {
            if let Some((key, part)) = entry.split_once(':')
                && let Ok(key) = key.parse()
                && let Ok(part @ 1..) = part.trim().parse::<u16>()
            {
                from.insert(key, part.into());
            }
        }
        Self { percent, from }
    }
}

/// A chassis that a faction has, with its value on the scale from 0 to 10.
pub(super) struct AvailableChassis<'a> {
    pub entry: &'a ChassisEntry,
    pub value: f64,
    pub models: Vec<AvailableModel<'a>>,
}

pub(super) struct AvailableModel<'a> {
    pub entry: &'a ModelEntry,
    pub value: f64,
}

/// There is at least one table, and they are in order of year.
pub(super) struct AvailabilityTables(Vec<AvailabilityTable>);

impl AvailabilityTables {
    /// Of two tables for one year, the later is kept.
    pub fn new(tables: Vec<AvailabilityTable>) -> Option<Self> {
        let mut by_year = BTreeMap::new();
        for mut table in tables {
            table.chassis.sort_by(|a, b| a.identity().cmp(&b.identity()));
            by_year.insert(table.year, table);
        }
        (!by_year.is_empty()).then(|| Self(by_year.into_values().collect()))
    }

    /// This is the last table that is not later than the year, or else the first of all.
    pub fn in_force(&self, year: i16) -> &AvailabilityTable {
        &self.0[self.index_in_force(year)]
    }

    /// Lists the chassis of the table in force, with their values moved towards those of the next as the years go by.
    pub fn available(&self, kind: UnitKind, reader: &CodeReader) -> Vec<AvailableChassis<'_>> {
        let year = reader.date.year();
        let index = self.index_in_force(year);
        let table = &self.0[index];
        let next_table = self.0.get(index + 1).filter(|_| table.year < year);
        let years_after = |later: i16| f64::from(later) - f64::from(table.year);
        let progress = next_table.map_or(0.0, |next| years_after(year) / years_after(next.year));
        let blend = |value: f64, next_codes: Option<&AvailabilityCodes>| {
            let next_value = next_codes.and_then(|codes| reader.value(codes)).unwrap_or(0.0);
            value + (next_value - value) * progress
        };

        let mut available = Vec::new();
        for entry in table.chassis.iter().filter(|entry| entry.kind == kind) {
            let Some(value) = reader.value(&entry.codes) else {
                continue;
            };
            let next_entry = next_table.and_then(|next| next.counterpart_of(entry));
            let value = blend(value, next_entry.map(|next| &next.codes));
            let mut models = Vec::new();
            for model in &entry.models {
                if let Some(value) = reader.value(&model.codes).filter(|&value| value > 0.0) {
                    let next_model = next_entry.and_then(|next| next.model(&model.name));
                    models.push(AvailableModel {
                        entry: model,
                        value: blend(value, next_model.map(|next| &next.codes)),
                    });
                }
            }
            if value > 0.0 && !models.is_empty() {
                available.push(AvailableChassis { entry, value, models });
            }
        }
        available
    }

    fn index_in_force(&self, year: i16) -> usize {
        self.0.partition_point(|table| table.year <= year).saturating_sub(1)
    }
}

impl AvailabilityTable {
    /// Finds the entry for a chassis of another table.
    fn counterpart_of(&self, other: &ChassisEntry) -> Option<&ChassisEntry> {
        let index = self
            .chassis
            .binary_search_by(|entry| entry.identity().cmp(&other.identity()));
        self.chassis.get(index.ok()?)
    }
}

impl ChassisEntry {
    fn identity(&self) -> (&str, UnitKind, Option<bool>) {
        (&self.name, self.kind, self.omni.map(|tech| tech == Tech::Clan))
    }

    fn model(&self, name: &str) -> Option<&ModelEntry> {
        self.models.iter().find(|model| model.name == name)
    }
}
