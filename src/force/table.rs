//! The formation-size table. Every size and every word for a formation comes from [`FormationTable::organisation`].

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Points;
use crate::unit::{UnitKind, built_in_table};

/// `assets/formations.ron` by default. A campaign has its own copy, which the player may edit.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormationTable {
    pub organisations: Vec<Organisation>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Organisation {
    pub name: String,
    /// Smallest first.
    pub levels: Vec<Level>,
    /// The name for a base formation of Meks doubled with battle armour.
    #[serde(default)]
    pub mixed: Option<String>,
    pub tenths: PointsTable,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    pub plural: String,
    /// In whole points.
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

    /// The one of this name, or else the first.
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
        self.organisations
            .iter()
            .try_for_each(|it| it.audit().map_err(|fault| format!("{} organisation: {fault}", it.name)))
    }
}

impl Organisation {
    /// The formation that contracts count.
    pub fn base(&self) -> &Level {
        &self.levels[0]
    }

    /// The level whose size is nearest in ratio.
    pub fn level_for(&self, points: Points) -> usize {
        let passes = |pair: &&[Level]| points.as_f64().powi(2) > f64::from(pair[0].size) * f64::from(pair[1].size);
        self.levels.windows(2).take_while(passes).count()
    }

    fn audit(&self) -> Result<(), String> {
        if self.levels.is_empty() {
            return Err("it has no formations".into());
        } else if self
            .levels
            .iter()
            .any(|level| level.name.trim().is_empty() || level.plural.trim().is_empty())
        {
            return Err("every formation needs a name and a plural".into());
        } else if self
            .levels
            .iter()
            .any(|level| !(1..=FormationTable::LARGEST_SIZE).contains(&level.size))
        {
            return Err(format!(
                "a formation's size is 1 to {} points",
                FormationTable::LARGEST_SIZE
            ));
        } else if self
            .tenths
            .0
            .values()
            .any(|&points| points > FormationTable::MOST_POINTS)
        {
            return Err(format!("a unit scores at most {} points", FormationTable::MOST_POINTS));
        }
        match self.levels.windows(2).find(|pair| pair[0].size >= pair[1].size) {
            Some(pair) => Err(format!("a {} must be larger than a {}", pair[1].name, pair[0].name)),
            None => Ok(()),
        }
    }
}

impl Level {
    pub fn points(&self) -> Points {
        Points::whole(self.size)
    }

    /// "1 Star", "3 Stars".
    pub fn count(&self, count: u64) -> String {
        format!("{count} {}", if count == 1 { &self.name } else { &self.plural })
    }
}

impl PointsTable {
    pub fn of(&self, kind: UnitKind) -> Points {
        self.0.get(&kind).copied().unwrap_or_default()
    }
}
