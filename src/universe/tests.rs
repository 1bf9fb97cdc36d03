mod built_in;
mod fielding;
mod map;
mod reference;

use jiff::civil::Date;

use super::*;
use crate::unit::{Catalogue, UnitKind};

fn key(text: &str) -> FactionKey {
    text.parse().unwrap()
}

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

fn owners(system: &StarSystem, date: Date) -> String {
    let owners: Vec<_> = system.owners(date).iter().map(FactionKey::to_string).collect();
    owners.join(",")
}

/// An empty rating is none.
fn meks_of<'a>(universe: &'a Universe, faction: &str, year: i16, rating: &str) -> ForceQuery<'a> {
    let factions = universe.map().factions();
    let faction = factions.get(key(faction)).unwrap();
    ForceQuery {
        faction,
        rating: (!rating.is_empty()).then(|| factions.rating(faction, rating).unwrap()),
        place: None,
        date: new_year(year),
        kind: UnitKind::Mek,
    }
}

fn share_where(pool: &DesignPool, is_counted: impl Fn(&PoolEntry) -> bool) -> f64 {
    let counted = pool.entries().iter().filter(|entry| is_counted(entry));
    counted.map(|entry| entry.share).sum()
}

fn share_of(pool: &DesignPool, chassis: &str) -> f64 {
    share_where(pool, |entry| entry.design.blueprint().chassis == chassis)
}

fn system_at(id: &str, x: f64, y: f64, star: &str) -> StarSystem {
    StarSystem {
        id: id.into(),
        name: Dated::default(),
        position: MapPoint { x, y },
        star: star.parse().unwrap(),
        is_connector: false,
        zenith_station: Dated::default(),
        nadir_station: Dated::default(),
        planet_owners: Vec::new(),
        world: World::default(),
    }
}

fn held_by(faction: &str, system: StarSystem) -> StarSystem {
    StarSystem {
        planet_owners: vec![Dated::always(vec![key(faction)])],
        ..system
    }
}

fn faction(own_key: &str, parents: &[&str]) -> FactionRecord {
    FactionRecord {
        key: key(own_key),
        name: Dated::default(),
        capital: Dated::default(),
        active: Vec::new(),
        parents: parents.iter().map(|parent| key(parent)).collect(),
        aliases: Dated::default(),
        rating_levels: Vec::new(),
        name_mix: None,
        color: None,
        logo: Dated::default(),
        is_clan: false,
        is_stateless: false,
    }
}
