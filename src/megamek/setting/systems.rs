//! One star system's file.

use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::Date;

use super::yaml_date;
use crate::megamek::ReadError;
use crate::megamek::yaml::YamlNode;
use crate::universe::{Dated, FactionKey, MapPoint, StarSystem, World};

/// The galaxy is about this many light years across.
const COORDINATES: RangeInclusive<f64> = -100_000.0..=100_000.0;
const MEASURES: RangeInclusive<f64> = -1e15..=1e15;
const ORBITS: RangeInclusive<f64> = 0.0..=1e6;
const MOST_OWNERS: usize = 50;

/// A map of values that hold from its date on.
struct DatedEntry<'a> {
    date: Date,
    values: &'a YamlNode,
}

pub fn read(root: &YamlNode, is_connector: bool) -> Result<StarSystem, ReadError> {
    let id = root.require("id")?.name()?;
    if id.is_empty() {
        return Err(ReadError::Missing("id".into()));
    }
    let events = events_of(root)?;
    let mut system = StarSystem {
        id: id.as_str().into(),
        name: Dated::default(),
        position: MapPoint {
            x: number_in(root.require("xcood")?, COORDINATES)?,
            y: number_in(root.require("ycood")?, COORDINATES)?,
        },
        star: root.require("spectralType")?.parse("a star's type such as G2V")?,
        is_connector,
        zenith_station: history(&events, "zenithCharge", yes_or_no)?,
        nadir_station: history(&events, "nadirCharge", yes_or_no)?,
        planet_owners: Vec::new(),
        world: World::default(),
    };
    let primary_slot = root.get("primarySlot").map(number).transpose()?;
    for planet in root.list("planet") {
        let events = events_of(planet)?;
        let owners = history(&events, "faction", owners)?;
        if owners.values().next().is_some() {
            system.planet_owners.push(owners);
        }
        let slot = planet.get("sysPos").map(number).transpose()?;
        if slot == primary_slot.or(Some(1.0)) {
            system.world = world(planet, &events)?;
            if primary_slot.is_some() {
                system.name = history(&events, "name", |name| name.name().map(Some))?;
            }
        }
    }
    Ok(system)
}

/// The node's own values come first, since they hold until an event replaces them.
fn events_of(node: &YamlNode) -> Result<Vec<DatedEntry<'_>>, ReadError> {
    let mut events = vec![DatedEntry {
        date: Date::MIN,
        values: node,
    }];
    for event in node.list("event") {
        let date = event.get("date").ok_or_else(|| event.fault("an event has no date"))?;
        events.push(DatedEntry {
            date: yaml_date(date)?,
            values: event,
        });
    }
    events.sort_by_key(|event| event.date);
    Ok(events)
}

/// Gathers one field from all the events. A value for which `read` gives `None` is passed over.
fn history<T>(
    events: &[DatedEntry],
    key: &str,
    read: fn(&YamlNode) -> Result<Option<T>, ReadError>,
) -> Result<Dated<T>, ReadError> {
    let mut dated = Dated::default();
    for event in events {
        if let Some(node) = event.values.get(key)
            && let Some(value) = read(node)?
        {
            dated.set(event.date, value);
        }
    }
    Ok(dated)
}

fn world(planet: &YamlNode, events: &[DatedEntry]) -> Result<World, ReadError> {
    let measure = |node: &YamlNode| number(node).map(Some);
    // Published prose has stray bytes in it, which cost only the description.
    let description = planet.get("desc").and_then(|node| node.text().ok());
    Ok(World {
        orbit: planet
            .get("orbitalDist")
            .map(|node| number_in(node, ORBITS))
            .transpose()?,
        gravity: planet.get("gravity").map(number).transpose()?,
        day_hours: planet.get("dayLength").map(number).transpose()?,
        water: history(events, "water", measure)?,
        temperature: history(events, "temperature", measure)?,
        pressure: history(events, "pressure", known_word)?,
        atmosphere: history(events, "atmosphere", known_word)?,
        population: history(events, "population", measure)?,
        industry: history(events, "socioIndustrial", known_word)?,
        hpg: history(events, "hpg", known_word)?,
        hiring_hall: history(events, "hiringHall", known_word)?,
        description: description.filter(|text| !text.is_empty()).map(String::from),
    })
}

fn number(node: &YamlNode) -> Result<f64, ReadError> {
    number_in(node, MEASURES)
}

fn number_in(node: &YamlNode, range: RangeInclusive<f64>) -> Result<f64, ReadError> {
    let number = node.parse("a number")?;
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(node.is_not(&format!("between {} and {}", range.start(), range.end())))
    }
}

/// MekHQ keeps adding words, so one that Muster does not know costs only that detail.
fn known_word<T: FromStr>(node: &YamlNode) -> Result<Option<T>, ReadError> {
    Ok(node.text()?.replace(['_', ' '], "").parse().ok())
}

fn yes_or_no(node: &YamlNode) -> Result<Option<bool>, ReadError> {
    match node.text()?.to_lowercase().as_str() {
        "yes" | "true" => Ok(Some(true)),
        "no" | "false" => Ok(Some(false)),
        _ => Err(node.is_not("yes or no")),
    }
}

fn owners(node: &YamlNode) -> Result<Option<Vec<FactionKey>>, ReadError> {
    if node.items().count() > MOST_OWNERS {
        return Err(ReadError::TooMany(MOST_OWNERS, "owners of one planet"));
    }
    node.items()
        .map(super::factions::key)
        .collect::<Result<_, _>>()
        .map(Some)
}
