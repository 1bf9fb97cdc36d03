//! One star system: where it is, what it is called and who holds it.

use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Dated, FactionKey, Star, World};

/// A charging station does the work in this time, however dim the star.
const HOURS_AT_A_STATION: u32 = 176;

/// It stays the same when the system is renamed, so it is not always fit to be shown: `Adhara (Trip 3040+)` is one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SystemId(Arc<str>);

impl SystemId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for SystemId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for SystemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(transparent)]
pub struct LightYears(pub f64);

/// It is measured in light years from Terra, with `y` rising towards the galaxy's core.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "(f64, f64)")]
pub struct MapPoint {
    pub x: f64,
    pub y: f64,
}

impl MapPoint {
    pub const TERRA: Self = Self { x: 0.0, y: 0.0 };

    pub fn distance_to(self, other: Self) -> LightYears {
        let across = other.x - self.x;
        let up = other.y - self.y;
        LightYears((across * across + up * up).sqrt())
    }
}

impl From<(f64, f64)> for MapPoint {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StarSystem {
    pub id: SystemId,
    /// While it has none, it goes by its id.
    pub name: Dated<String>,
    pub position: MapPoint,
    pub star: Star,
    /// A connector is an empty star that bridges a gap in the map. Routes pass through it, and nothing happens there.
    pub is_connector: bool,
    pub zenith_station: Dated<bool>,
    pub nadir_station: Dated<bool>,
    /// These are the owners of each planet that ever has any.
    pub planet_owners: Vec<Dated<Vec<FactionKey>>>,
    pub world: World,
}

impl StarSystem {
    pub fn name_on(&self, date: Date) -> &str {
        self.name.on(date).map_or(self.id.as_str(), String::as_str)
    }

    /// These are the owners of all its planets, in order of key. More than one means that it is shared or contested.
    pub fn owners(&self, date: Date) -> Vec<FactionKey> {
        let planets = self.planet_owners.iter().filter_map(|planet| planet.on(date));
        let mut owners: Vec<FactionKey> = planets.flatten().copied().collect();
        owners.sort_unstable();
        owners.dedup();
        if owners.len() > 1 {
            owners.retain(|owner| !owner.is_abandoned());
        }
        owners
    }

    /// A world whose data gives no population counts as inhabited while it has an owner.
    pub fn is_inhabited(&self, date: Date) -> bool {
        let has_no_people = self.world.population.on(date).is_some_and(|&people| people < 1.0);
        let mut owners = self.planet_owners.iter().filter_map(|planet| planet.on(date)).flatten();
        !self.is_connector && !has_no_people && owners.any(|owner| !owner.is_nobody())
    }

    pub fn recharge_hours(&self, date: Date) -> u32 {
        let by_sail = self.star.recharge_hours();
        let stations = [&self.zenith_station, &self.nadir_station];
        if stations.iter().any(|station| station.on(date) == Some(&true)) {
            by_sail.min(HOURS_AT_A_STATION)
        } else {
            by_sail
        }
    }

    /// This is the flight between its world and its jump point.
    pub fn transit_days(&self) -> f64 {
        self.star.transit_days(self.world.orbit.unwrap_or(0.0))
    }
}
