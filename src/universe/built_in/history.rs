//! Works out who holds a world at each date, from where it lies.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;

use crate::unit::built_in_table;
use crate::universe::{Dated, FactionKey, LightYears, MapPoint, new_year};

const TERRA: MapPoint = MapPoint { x: 0.0, y: 0.0 };
const FIRST_COLONY: i16 = 2116;
/// Settlers spread from Terra, and a realm from its capital, at these rates.
const YEARS_TO_SETTLE_A_LIGHT_YEAR: f64 = 0.7;
const YEARS_TO_ANNEX_A_LIGHT_YEAR: f64 = 0.25;
/// A world has been settled for at least this long when it joins a realm.
const YEARS_ALONE: i16 = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chronicle {
    /// This is the owner of a world that has joined no realm.
    unaligned: FactionKey,
    homelands: Vec<Homeland>,
    conquests: Vec<Conquest>,
}

/// A world belongs to the homeland that has the centre nearest to it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Homeland {
    pub faction: FactionKey,
    founded: i16,
    /// This is given for a region that the settlers from Terra never reached.
    settled: Option<i16>,
    /// The realm grows from the first of these.
    centres: Vec<MapPoint>,
}

/// The worlds within `reach` of a point, or of the line from there to `towards`, change hands one by one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Conquest {
    from: Date,
    until: Option<Date>,
    winner: FactionKey,
    losers: Vec<FactionKey>,
    at: MapPoint,
    towards: Option<MapPoint>,
    reach: LightYears,
    /// The old owners stay beside the new one.
    #[serde(default)]
    shared: bool,
}

pub(super) struct WorldHistory<'a> {
    pub homeland: &'a Homeland,
    pub settled: i16,
    pub owners: Dated<Vec<FactionKey>>,
}

impl Chronicle {
    pub fn load() -> Self {
        built_in_table(include_str!("../../../assets/universe/history.ron"))
    }

    pub fn history_at(&self, point: MapPoint) -> WorldHistory<'_> {
        let homelands = self.homelands.iter();
        let homeland = homelands
            .min_by(|a, b| a.distance_to(point).total_cmp(&b.distance_to(point)))
            .expect("history.ron has homelands");
        let years_from = |origin: MapPoint, rate: f64| (origin.distance_to(point).0 * rate) as i16;
        let joined = homeland.founded + years_from(homeland.centres[0], YEARS_TO_ANNEX_A_LIGHT_YEAR);
        let reached = FIRST_COLONY + years_from(TERRA, YEARS_TO_SETTLE_A_LIGHT_YEAR);
        let settled = homeland.settled.unwrap_or(reached.min(joined - YEARS_ALONE));

        let mut owners = Dated::default();
        owners.set(new_year(settled), vec![self.unaligned]);
        owners.set(new_year(joined), vec![homeland.faction]);
        for conquest in &self.conquests {
            conquest.apply(point, &mut owners);
        }
        WorldHistory {
            homeland,
            settled,
            owners,
        }
    }
}

impl Homeland {
    fn distance_to(&self, point: MapPoint) -> f64 {
        let distances = self.centres.iter().map(|centre| centre.distance_to(point).0);
        distances.fold(f64::INFINITY, f64::min)
    }
}

impl Conquest {
    fn apply(&self, point: MapPoint, owners: &mut Dated<Vec<FactionKey>>) {
        let Some(progress) = self.progress_at(point) else {
            return;
        };
        let mut holders = owners.on(Date::MAX).cloned().unwrap_or_default();
        if !holders.iter().any(|holder| self.losers.contains(holder)) {
            return;
        }
        if !self.shared {
            holders.clear();
        }
        holders.push(self.winner);
        let days = self.until.map_or(0, |until| (until - self.from).get_days());
        let date = self.from + ((f64::from(days) * progress) as i32).days();
        // Two conquests may overlap in time, and the later in the file has the last word.
        owners.set(date.max(owners.last_change().unwrap_or(date)), holders);
    }

    /// Says how far through the conquest the point falls, from 0 to 1. It is `None` if the point is out of reach.
    fn progress_at(&self, point: MapPoint) -> Option<f64> {
        let Some(end) = self.towards else {
            let distance = self.at.distance_to(point);
            return (distance <= self.reach).then_some(distance.0 / self.reach.0);
        };
        let across = end.x - self.at.x;
        let up = end.y - self.at.y;
        let along = ((point.x - self.at.x) * across + (point.y - self.at.y) * up) / (across * across + up * up);
        let along = along.clamp(0.0, 1.0);
        let nearest = MapPoint {
            x: self.at.x + across * along,
            y: self.at.y + up * along,
        };
        (nearest.distance_to(point) <= self.reach).then_some(along)
    }
}
