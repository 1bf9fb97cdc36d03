//! A world as a campaign remembers it, which is enough to name it and fight on it with no star map at hand.

use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::{MapPoint, Pressure, StarMap, StarSystem, SystemId};

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub id: SystemId,
    pub name: String,
    /// A world that is known only by its name has none.
    pub position: Option<MapPoint>,
    pub climate: Climate,
}

/// What a world is like. Whatever its data lacks is as on Terra.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climate {
    /// This is in standard gravities.
    pub gravity: f64,
    /// This is in degrees Celsius, at the equator.
    pub temperature: i16,
    pub pressure: Pressure,
    /// This is the percentage of its surface that is water.
    pub water: u8,
    pub population: u64,
}

impl Place {
    pub fn of(system: &StarSystem, date: Date) -> Self {
        Self {
            id: system.id.clone(),
            name: system.name_on(date).into(),
            position: Some(system.position),
            climate: Climate::of(system, date),
        }
    }

    /// Its name serves as its id, so that a map which has such a system finds it.
    pub fn named(name: &str) -> Self {
        Self {
            id: name.into(),
            name: name.into(),
            position: None,
            climate: Climate::default(),
        }
    }

    /// What is wrong with one that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let climate = self.climate;
        let is_possible = Climate::GRAVITIES.contains(&climate.gravity)
            && Climate::TEMPERATURES.contains(&climate.temperature)
            && climate.water <= 100;
        if !is_possible {
            return Err(format!("the climate of {self} is not a possible one"));
        }
        match self.position {
            Some(point) if !point.x.is_finite() || !point.y.is_finite() => {
                Err(format!("the position of {self} is not two numbers"))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Climate {
    const GRAVITIES: RangeInclusive<f64> = 0.1..=4.0;
    const TEMPERATURES: RangeInclusive<i16> = -200..=200;

    pub fn of(system: &StarSystem, date: Date) -> Self {
        let world = &system.world;
        let mut climate = Self::default();
        if let Some(gravity) = world.gravity.filter(|gravity| gravity.is_finite()) {
            climate.gravity = gravity.clamp(*Self::GRAVITIES.start(), *Self::GRAVITIES.end());
        }
        if let Some(&degrees) = world.temperature.on(date) {
            climate.temperature =
                (degrees.round() as i16).clamp(*Self::TEMPERATURES.start(), *Self::TEMPERATURES.end());
        }
        if let Some(&pressure) = world.pressure.on(date) {
            climate.pressure = pressure;
        }
        if let Some(&water) = world.water.on(date) {
            climate.water = (water.round() as u8).min(100);
        }
        if let Some(&population) = world.population.on(date) {
            climate.population = population as u64;
        }
        climate
    }
}

impl Default for Climate {
    fn default() -> Self {
        Self {
            gravity: 1.0,
            temperature: 30,
            pressure: Pressure::Standard,
            water: 60,
            population: 100_000_000,
        }
    }
}

impl StarMap {
    /// Finds a place on this map. One that is of another map counts as the nearest system to where it lies.
    pub fn system_for(&self, place: &Place) -> &StarSystem {
        match self.system(&place.id) {
            Some(system) => system,
            None => self.nearest_world(place.position.unwrap_or(MapPoint::TERRA)),
        }
    }

    pub(super) fn nearest_world(&self, point: MapPoint) -> &StarSystem {
        let remoteness = |system: &StarSystem| (system.is_connector, system.position.distance_to(point));
        let mut nearest = &self.systems()[0];
        for system in self.systems() {
            if remoteness(system) < remoteness(nearest) {
                nearest = system;
            }
        }
        nearest
    }
}
