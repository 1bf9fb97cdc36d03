//! Star systems, routes, factions and their wars by date, people's names, and who fields what.
//!
//! A [`StarMap`] says who holds what and who fights whom on any day. A [`Universe`] adds what each faction's forces are
//! made of. Both are shared and never saved. Muster has its own of each, and `megamek` fills them from a player's
//! folder.

mod availability;
mod built_in;
mod codes;
mod conquests;
mod dated;
mod diplomacy;
mod faction;
mod fielding;
mod front;
mod home;
mod lineage;
mod names;
mod news;
mod place;
mod region;
mod route;
mod search;
mod star;
mod star_map;
mod system;
#[cfg(test)]
mod tests;
mod world;

use std::sync::{Arc, LazyLock};

use availability::AvailabilityTables;

pub use availability::{AvailabilityTable, ChassisEntry, DesignRole, ForceMix, ModelEntry, Salvage, ShareKind};
pub use codes::AvailabilityCodes;
pub use conquests::{Conquest, Conquests};
pub use dated::{Dated, Period, new_year};
pub use diplomacy::{Diplomacy, Guest, Neutral, Relation, RelationKind};
pub use faction::{FactionKey, FactionRecord, ForceRating};
pub use fielding::{DesignPool, ForceQuery, PoolEntry, WeightClass};
pub use front::{Front, Hostility, Site};
pub use names::{Ethnicity, EthnicityId, NameLists, NameMixRow, Weighted};
pub use place::{Climate, Place};
pub use region::{Region, Seeker};
pub use route::{Connectors, LONGEST_JUMP};
pub use search::NameError;
pub use star::Star;
pub use star_map::{Era, MapParts, StarMap};
pub use system::{LightYears, MapPoint, StarSystem, SystemId};
pub use world::{HiringHall, Pressure, World};

/// It is cheap to clone.
#[derive(Clone)]
pub struct Universe {
    map: StarMap,
    /// These are the tables of published designs. The built-in designs have tables of their own.
    tables: Option<Arc<AvailabilityTables>>,
    names: Arc<NameLists>,
}

impl Universe {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Universe> = LazyLock::new(|| Universe::new(StarMap::built_in(), Vec::new(), None));
        &BUILT_IN
    }

    /// Without `names`, people get the built-in names.
    pub fn new(map: StarMap, tables: Vec<AvailabilityTable>, names: Option<NameLists>) -> Self {
        Self {
            map,
            tables: AvailabilityTables::new(tables).map(Arc::new),
            names: Arc::new(names.unwrap_or_else(built_in::name_lists)),
        }
    }

    /// Gives the same tables and names among the built-in worlds and wars.
    pub fn on_built_in_map(&self) -> Self {
        Self {
            map: StarMap::built_in(),
            ..self.clone()
        }
    }

    pub fn map(&self) -> &StarMap {
        &self.map
    }
}
