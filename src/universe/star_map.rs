//! Every system and faction, with the eras and the wars.

use std::sync::{Arc, LazyLock};

use jiff::civil::Date;
use serde::Deserialize;

use super::faction::Factions;
use super::{Diplomacy, FactionKey, FactionRecord, LightYears, MapPoint, StarSystem, SystemId, built_in};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Era {
    pub name: String,
    /// The final era has none.
    pub last_year: Option<i16>,
}

/// What a map is made from. The built-in universe gives any part that is missing.
#[derive(Default)]
pub struct MapParts {
    /// Of two with one id, the later is kept.
    pub systems: Vec<StarSystem>,
    /// These are added to the built-in factions, and replace those with the same keys.
    pub factions: Vec<FactionRecord>,
    pub eras: Vec<Era>,
    pub diplomacy: Option<Diplomacy>,
}

/// It is cheap to clone.
#[derive(Clone)]
pub struct StarMap(Arc<MapContents>);

struct MapContents {
    /// These are in order of id.
    systems: Vec<StarSystem>,
    /// These are the indexes of `systems` in order of `x`, so that a search of an area looks at only a strip.
    left_to_right: Vec<usize>,
    has_built_in_systems: bool,
    factions: Factions,
    /// These are in order of time.
    eras: Vec<Era>,
    diplomacy: Diplomacy,
}

impl StarMap {
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<StarMap> = LazyLock::new(|| StarMap::new(MapParts::default()));
        BUILT_IN.clone()
    }

    pub fn new(parts: MapParts) -> Self {
        let has_built_in_systems = parts.systems.is_empty();
        let mut systems = if has_built_in_systems {
            built_in::systems()
        } else {
            parts.systems
        };
        // The sort is stable and `dedup_by` keeps the first of a run, so turning the list round keeps the last given.
        systems.reverse();
        systems.sort_by(|a, b| a.id.cmp(&b.id));
        systems.dedup_by(|a, b| a.id == b.id);
        let mut left_to_right: Vec<usize> = (0..systems.len()).collect();
        left_to_right.sort_by(|&a, &b| systems[a].position.x.total_cmp(&systems[b].position.x));

        let mut eras = if parts.eras.is_empty() {
            built_in::eras()
        } else {
            parts.eras
        };
        eras.sort_by_key(|era| era.last_year.unwrap_or(i16::MAX));
        Self(Arc::new(MapContents {
            systems,
            left_to_right,
            has_built_in_systems,
            factions: Factions::new(built_in::factions().into_iter().chain(parts.factions)),
            eras,
            diplomacy: parts.diplomacy.unwrap_or_else(built_in::diplomacy),
        }))
    }

    /// These are in order of id.
    pub fn systems(&self) -> &[StarSystem] {
        &self.0.systems
    }

    pub fn has_built_in_systems(&self) -> bool {
        self.0.has_built_in_systems
    }

    pub fn system(&self, id: &SystemId) -> Option<&StarSystem> {
        Some(&self.systems()[self.index_of(id)?])
    }

    /// Lists the systems that are no farther from the point than `reach`, from left to right.
    pub fn systems_within(&self, reach: LightYears, point: MapPoint) -> impl Iterator<Item = &StarSystem> {
        self.indexes_within(reach, point).map(|index| &self.systems()[index])
    }

    pub fn factions(&self) -> &Factions {
        &self.0.factions
    }

    pub fn is_capital(&self, system: &StarSystem, faction: FactionKey, date: Date) -> bool {
        let faction = self.factions().get(faction);
        faction.is_some_and(|faction| faction.capital.on(date) == Some(&system.id))
    }

    /// These are in order of time.
    pub fn eras(&self) -> &[Era] {
        &self.0.eras
    }

    pub fn era(&self, date: Date) -> Option<&Era> {
        let mut eras = self.0.eras.iter();
        eras.find(|era| era.last_year.is_none_or(|last| date.year() <= last))
    }

    pub(super) fn diplomacy(&self) -> &Diplomacy {
        &self.0.diplomacy
    }

    pub(super) fn index_of(&self, id: &SystemId) -> Option<usize> {
        self.systems().binary_search_by(|system| system.id.cmp(id)).ok()
    }

    pub(super) fn indexes_within(&self, reach: LightYears, point: MapPoint) -> impl Iterator<Item = usize> {
        let position = |index: usize| self.systems()[index].position;
        let order = &self.0.left_to_right;
        let start = order.partition_point(|&index| position(index).x < point.x - reach.0);
        let end = order.partition_point(|&index| position(index).x <= point.x + reach.0);
        let strip = order[start..end].iter().copied();
        strip.filter(move |&index| position(index).distance_to(point) <= reach)
    }
}
