//! The designs, boards and universe that a campaign draws on. They are never saved; what is drawn is copied in.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use jiff::civil::Date;

use crate::board::Board;
use crate::unit::{Catalogue, Experience, Tech, UnitKind};
use crate::universe::{DesignPool, FactionKey, ForceQuery, StarSystem, SystemId, Universe, new_year};

/// When this many pools are remembered, all are forgotten. A campaign needs a dozen or two at a time.
const MOST_POOLS: usize = 256;

/// It is cheap to clone. The default has the built-in designs and universe, and no boards.
#[derive(Clone)]
pub struct Library {
    files: Option<Arc<LibraryFiles>>,
    universe: Option<Universe>,
    /// A pool takes milliseconds to weigh, and every play of a forecast asks for the same ones.
    pools: Arc<Mutex<BTreeMap<PoolKey, Arc<DesignPool>>>>,
}

struct LibraryFiles {
    catalogue: Catalogue,
    boards: Vec<BoardFile>,
}

/// A board that is not read until it is picked.
pub struct BoardFile {
    pub path: PathBuf,
    pub read: fn(&Path) -> Option<Board>,
}

/// A force whose designs are asked for.
#[derive(Clone, Copy)]
pub struct Fielder<'a> {
    pub faction: FactionKey,
    /// Better troops have better machines. With none, it has all that any of the faction's forces has.
    pub experience: Option<Experience>,
    pub place: Option<&'a StarSystem>,
    pub date: Date,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PoolKey {
    faction: FactionKey,
    experience: Option<Experience>,
    place: Option<SystemId>,
    year: i16,
    kind: UnitKind,
}

impl BoardFile {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Library {
    pub fn new(catalogue: Catalogue, boards: Vec<BoardFile>) -> Self {
        Self {
            files: Some(Arc::new(LibraryFiles { catalogue, boards })),
            universe: None,
            pools: Arc::default(),
        }
    }

    /// Gives the same designs and boards in another universe.
    pub fn in_universe(&self, universe: Universe) -> Self {
        Self {
            files: self.files.clone(),
            universe: Some(universe),
            pools: Arc::default(),
        }
    }

    pub fn catalogue(&self) -> &Catalogue {
        match &self.files {
            Some(files) => &files.catalogue,
            None => Catalogue::built_in(),
        }
    }

    pub fn boards(&self) -> &[BoardFile] {
        match &self.files {
            Some(files) => &files.boards,
            None => &[],
        }
    }

    pub fn universe(&self) -> &Universe {
        match &self.universe {
            Some(universe) => universe,
            None => Universe::built_in(),
        }
    }

    /// Gives what [`Universe::fielded`] does for the first day of that year. It is empty if the force has none.
    pub fn fielded(&self, who: Fielder, kind: UnitKind) -> Arc<DesignPool> {
        let key = PoolKey {
            faction: who.faction,
            experience: who.experience,
            place: who.place.map(|system| system.id.clone()),
            year: who.date.year(),
            kind,
        };
        // A panic in another thread cannot have left a pool half made.
        let mut pools = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        if pools.len() >= MOST_POOLS {
            pools.clear();
        }
        Arc::clone(pools.entry(key).or_insert_with(|| Arc::new(self.weigh(who, kind))))
    }

    /// This is for a force that must have units of the kind. If it has none of its own, it gets any of its tech base
    /// that exist by then, or else any at all.
    pub fn fielded_or_any(&self, who: Fielder, kind: UnitKind) -> Arc<DesignPool> {
        let pool = self.fielded(who, kind);
        if !pool.is_empty() {
            return pool;
        }
        let is_clan = self.universe().map().factions().is_clan(who.faction);
        let tech = if is_clan { Tech::Clan } else { Tech::InnerSphere };
        let mut designs = self.catalogue().fielded_in(who.date.year().unsigned_abs(), kind, tech);
        if designs.is_empty() {
            designs = self.catalogue().fielded(kind, tech);
        }
        Arc::new(DesignPool::evenly(designs))
    }

    fn weigh(&self, who: Fielder, kind: UnitKind) -> DesignPool {
        let factions = self.universe().map().factions();
        let Some(faction) = factions.get(who.faction) else {
            return DesignPool::default();
        };
        let query = ForceQuery {
            faction,
            rating: who
                .experience
                .and_then(|experience| factions.rating_of_troops(faction, experience)),
            place: who.place,
            date: new_year(who.date.year()),
            kind,
        };
        self.universe().fielded(query, self.catalogue())
    }
}

impl Default for Library {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Library> = LazyLock::new(|| Library {
            files: None,
            universe: None,
            pools: Arc::default(),
        });
        BUILT_IN.clone()
    }
}

/// Two libraries are equal if one is a clone of the other. Their contents are too large to compare.
impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pools, &other.pools)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} designs and {} boards",
            self.catalogue().designs().len(),
            self.boards().len()
        )
    }
}
