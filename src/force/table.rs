//! The formation-size table. Every size and every word for a formation comes from [`FormationTable::organisation`].

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Points;
use crate::unit::{Design, UnitKind, built_in_table};

/// The default is `assets/formations.ron`. A campaign has its own copy, which the player may edit.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormationTable {
    pub organisations: Vec<Organisation>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Organisation {
    pub name: String,
    /// The smallest level comes first.
    pub levels: Vec<FormationLevel>,
    /// The name for a base formation of Meks doubled with battle armour.
    #[serde(default)]
    pub mixed: Option<String>,
    pub tenths: PointsTable,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormationLevel {
    pub name: String,
    pub plural: String,
    /// The size is in whole points.
    pub size: u32,
}

/// What each kind of unit scores.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct PointsTable(pub BTreeMap<UnitKind, Points>);

impl Default for FormationTable {
    fn default() -> Self {
        built_in_table(include_str!("../../assets/formations.ron"))
    }
}

impl FormationTable {
    pub const LARGEST_SIZE: u32 = 10_000;
    pub const MOST_POINTS: Points = Points { tenths: 1_000 };

    /// Finds the organisation of this name, or else gives the first.
    pub fn organisation(&self, name: &str) -> &Organisation {
        self.organisations
            .iter()
            .find(|organisation| organisation.name == name)
            .unwrap_or(&self.organisations[0])
    }

    pub fn has(&self, name: &str) -> bool {
        self.organisations.iter().any(|organisation| organisation.name == name)
    }

    /// Every name in it, whether of an organisation or of a formation.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.organisations.iter().flat_map(|organisation| {
            let levels = organisation
                .levels
                .iter()
                .flat_map(|level| [&level.name, &level.plural]);
            levels.chain([&organisation.name]).chain(&organisation.mixed)
        })
    }

    /// What is wrong with an edited table, if anything is. Nothing else here is safe until this has passed.
    pub fn audit(&self) -> Result<(), String> {
        if self.organisations.is_empty() {
            return Err("the formation table has no organisations".into());
        }
        for organisation in &self.organisations {
            if let Err(fault) = organisation.audit() {
                return Err(format!("{} organisation: {fault}", organisation.name));
            }
        }
        Ok(())
    }
}

impl Organisation {
    /// The formation that contracts count.
    pub fn base(&self) -> &FormationLevel {
        &self.levels[0]
    }

    /// Finds the level that so many points make. A formation is over strength until it has the points of the next
    /// level, or of two of its own.
    pub fn level_for(&self, points: Points) -> usize {
        self.levels
            .array_windows()
            .take_while(|[lower, higher]| points >= higher.points().min(lower.points().times(2_u8)))
            .count()
    }

    fn audit(&self) -> Result<(), String> {
        if self.levels.is_empty() {
            return Err("it has no formations".into());
        }
        for level in &self.levels {
            if level.name.trim().is_empty() || level.plural.trim().is_empty() {
                return Err("every formation needs a name and a plural".into());
            }
            if !(1..=FormationTable::LARGEST_SIZE).contains(&level.size) {
                return Err(format!(
                    "a formation's size is 1 to {} points",
                    FormationTable::LARGEST_SIZE
                ));
            }
        }
        if self
            .tenths
            .0
            .values()
            .any(|&points| points > FormationTable::MOST_POINTS)
        {
            return Err(format!("a unit scores at most {} points", FormationTable::MOST_POINTS));
        }
        for [lower, higher] in self.levels.array_windows() {
            if higher.size <= lower.size {
                return Err(format!("a {} must be larger than a {}", higher.name, lower.name));
            }
        }
        Ok(())
    }
}

impl FormationLevel {
    pub fn points(&self) -> Points {
        Points::whole(self.size)
    }

    /// Gives "1 Star" or "3 Stars".
    pub fn count(&self, count: u64) -> String {
        format!("{count} {}", if count == 1 { &self.name } else { &self.plural })
    }
}

impl PointsTable {
    /// A design that has no weapons scores nothing, whatever its kind.
    pub fn of_design(&self, design: &Design) -> Points {
        if design.is_armed() {
            self.of(design.kind())
        } else {
            Points::ZERO
        }
    }

    pub fn of(&self, kind: UnitKind) -> Points {
        self.0.get(&kind).copied().unwrap_or_default()
    }
}
