//! What the map shows on one date: the worlds, the realms that hold them, and the wars between those.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use eframe::egui::{Pos2, Rect, pos2};
use jiff::civil::Date;

use super::territory::{Claimant, Holding, Holdings, RealmId, Territory};
use super::wars::{self, ChartedWar};
use crate::universe::{FactionKey, FactionRecord, HiringHall, MapPoint, StarMap, StarSystem, SystemId};

/// A world that lies farther out than this many light years is drawn at that distance.
const EDGE_OF_THE_MAP: f64 = 20_000.0;
/// The heart of the map reaches this many times as far from its middle as half of the settled worlds do.
const HEART_REACH: f32 = 1.62;

/// All that a [`Chart`] depends on.
#[derive(Clone)]
pub struct ChartQuery {
    pub map: StarMap,
    pub date: Date,
    /// These are the owners of the worlds that the player made change hands.
    pub changed_hands: BTreeMap<SystemId, Vec<FactionKey>>,
}

pub struct Chart {
    pub query: ChartQuery,
    /// Those whose names matter most come first. Connectors and undiscovered systems are left out.
    pub worlds: Vec<ChartedWorld>,
    /// These are in the order of their ids.
    pub realms: Vec<Realm>,
    pub wars: Vec<ChartedWar>,
    pub territory: Arc<Territory>,
    /// This leaves out the far colonies, such as the Clans' worlds.
    pub heart: Rect,
    pub whole: Rect,
}

pub struct ChartedWorld {
    pub id: SystemId,
    pub name: String,
    pub place: Pos2,
    pub tenure: Tenure,
    pub realms: Vec<RealmId>,
    /// This is the number of worlds in the realm that it is the capital of.
    pub rules_over: Option<usize>,
    pub has_hiring_hall: bool,
    pub has_changed_hands: bool,
    population: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tenure {
    /// It is shared, or fought over.
    Contested,
    Held,
    Independent,
    Abandoned,
}

pub struct Realm {
    pub key: FactionKey,
    pub name: String,
    pub colour: Option<[u8; 3]>,
    pub worlds: usize,
}

impl Tenure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Contested => "Shared or contested",
            Self::Held => "Held",
            Self::Independent => "Independent",
            Self::Abandoned => "Abandoned",
        }
    }
}

impl PartialEq for ChartQuery {
    fn eq(&self, other: &Self) -> bool {
        self.is_of_map(&other.map) && self.date == other.date && self.changed_hands == other.changed_hands
    }
}

impl ChartQuery {
    pub fn is_of_map(&self, map: &StarMap) -> bool {
        std::ptr::eq(self.map.systems(), map.systems())
    }

    pub fn owners(&self, system: &StarSystem) -> Vec<FactionKey> {
        match self.changed_hands.get(&system.id) {
            Some(owners) => owners.clone(),
            None => system.owners(self.date),
        }
    }

    /// Returns `None` for a code that stands for no state, such as that of an independent world.
    fn state(&self, owner: FactionKey) -> Option<&FactionRecord> {
        let is_state = !matches!(owner.as_str(), "ABN" | "UND" | "NONE" | "DIS" | "IND");
        if is_state { self.map.factions().get(owner) } else { None }
    }

    /// Returns `None` for a system that nobody has found.
    fn tenure(&self, owners: &[FactionKey]) -> Option<Tenure> {
        let has = |code: &str| owners.iter().any(|owner| owner.as_str() == code);
        let states = owners.iter().filter(|&&owner| self.state(owner).is_some()).count();
        match states {
            _ if has("DIS") => Some(Tenure::Contested),
            2.. => Some(Tenure::Contested),
            1 => Some(Tenure::Held),
            0 if has("ABN") => Some(Tenure::Abandoned),
            0 if owners.is_empty() || has("UND") || has("NONE") => None,
            0 => Some(Tenure::Independent),
        }
    }
}

/// Returns a point of the map as it is drawn, with `y` rising downwards.
pub fn place_of(point: MapPoint) -> Pos2 {
    let kept_in = |length: f64| length.clamp(-EDGE_OF_THE_MAP, EDGE_OF_THE_MAP) as f32;
    pos2(kept_in(point.x), kept_in(-point.y))
}

impl Chart {
    /// The territory of an `earlier` chart is used again if no world has changed hands since.
    pub fn of(query: ChartQuery, earlier: Option<Arc<Territory>>) -> Self {
        let systems = query.map.systems().iter().filter(|system| !system.is_connector);
        let owned: Vec<_> = systems.map(|system| (system, query.owners(system))).collect();
        let realms = realms_of(&query, &owned);
        let mut worlds = Vec::new();
        for (system, owners) in &owned {
            worlds.extend(ChartedWorld::of(system, owners, &query, &realms));
        }
        let holdings = Holdings {
            realm_names: realms.iter().map(|realm| realm.name.clone()).collect(),
            worlds: worlds.iter().filter_map(ChartedWorld::holding).collect(),
        };
        let territory = match earlier {
            Some(territory) if territory.holdings == holdings => territory,
            _ => Arc::new(Territory::of(holdings)),
        };
        worlds.sort_by_key(|world| {
            let importance = (world.rules_over, world.has_hiring_hall, world.has_changed_hands);
            (Reverse(importance), world.tenure, Reverse(world.population))
        });
        let settled: Vec<_> = territory.holdings.worlds.iter().map(|world| world.place).collect();
        let everywhere: Vec<_> = worlds.iter().map(|world| world.place).collect();
        Self {
            wars: wars::among(&realms, &query),
            heart: bounds(&nearest_to_middle(settled)),
            whole: bounds(&everywhere),
            query,
            worlds,
            realms,
            territory,
        }
    }

    pub fn realm(&self, id: RealmId) -> &Realm {
        &self.realms[id.0]
    }

    pub fn world(&self, id: &SystemId) -> Option<&ChartedWorld> {
        self.worlds.iter().find(|world| world.id == *id)
    }

    /// Writes who holds a world, as in "Draconis Combine" or "Independent".
    pub fn holders_of(&self, world: Option<&ChartedWorld>) -> String {
        let Some(world) = world else {
            return "Unsettled".into();
        };
        let names: Vec<_> = world.realms.iter().map(|&id| self.realm(id).name.as_str()).collect();
        match world.tenure {
            Tenure::Held => names.join(", "),
            tenure if names.is_empty() => tenure.name().into(),
            tenure => format!("{}: {}", tenure.name(), names.join(", ")),
        }
    }
}

impl ChartedWorld {
    fn of(system: &StarSystem, owners: &[FactionKey], query: &ChartQuery, realms: &[Realm]) -> Option<Self> {
        let date = query.date;
        let mut held_by = Vec::new();
        let mut rules_over = None;
        for state in owners.iter().filter_map(|&owner| query.state(owner)) {
            let id = find_realm(realms, state.key)?;
            held_by.push(id);
            if query.map.is_capital(system, state.key, date) {
                rules_over = rules_over.max(Some(realms[id.0].worlds));
            }
        }
        let hall = system.world.hiring_hall.on(date);
        Some(Self {
            tenure: query.tenure(owners)?,
            id: system.id.clone(),
            name: system.name_on(date).into(),
            place: place_of(system.position),
            realms: held_by,
            rules_over,
            has_hiring_hall: hall.is_some_and(|&hall| hall != HiringHall::None),
            has_changed_hands: query.changed_hands.contains_key(&system.id),
            population: system.world.population.on(date).map_or(0, |&people| people as u64),
        })
    }

    /// The data tells namesakes apart as "Atreus (FWL)", which their places on a map do as well.
    pub fn short_name(&self) -> &str {
        self.name.split(" (").next().unwrap_or(&self.name)
    }

    fn holding(&self) -> Option<Holding> {
        let mut claimants: Vec<_> = self.realms.iter().copied().map(Claimant::Realm).collect();
        if self.tenure == Tenure::Independent {
            claimants.push(Claimant::Independents);
        }
        let place = self.place;
        (!claimants.is_empty()).then_some(Holding { place, claimants })
    }
}

pub fn find_realm(realms: &[Realm], key: FactionKey) -> Option<RealmId> {
    realms.binary_search_by_key(&key, |realm| realm.key).ok().map(RealmId)
}

/// These are in order of key.
fn realms_of(query: &ChartQuery, owned: &[(&StarSystem, Vec<FactionKey>)]) -> Vec<Realm> {
    let mut realms = BTreeMap::new();
    for (_, owners) in owned {
        let mut counted = BTreeSet::new();
        for state in owners.iter().filter_map(|&owner| query.state(owner)) {
            let realm = realms.entry(state.key).or_insert_with(|| Realm {
                key: state.key,
                name: state.name_on(query.date).into(),
                colour: state.color,
                worlds: 0,
            });
            realm.worlds += usize::from(counted.insert(state.key));
        }
    }
    realms.into_values().collect()
}

fn nearest_to_middle(mut places: Vec<Pos2>) -> Vec<Pos2> {
    let median = |measure: &dyn Fn(&Pos2) -> f32| {
        let mut values: Vec<f32> = places.iter().map(measure).collect();
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let middle = pos2(median(&|place| place.x), median(&|place| place.y));
    let reach = HEART_REACH * median(&|place| place.distance(middle));
    places.retain(|place| place.distance(middle) <= reach);
    places
}

/// With no places, it is the point where Terra is.
pub fn bounds(places: &[Pos2]) -> Rect {
    if places.is_empty() {
        Rect::ZERO
    } else {
        Rect::from_points(places)
    }
}
