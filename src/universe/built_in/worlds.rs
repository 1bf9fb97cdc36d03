//! Generates the built-in systems. The seed is fixed, so every player has the same ones.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Deserialize;

use super::history::{Chronicle, WorldHistory};
use super::peoples::Peoples;
use super::stars::{self, Disc};
use crate::dice::{Dice, Seed};
use crate::unit::built_in_table;
use crate::universe::world::{Atmosphere, HiringHall, Hpg, Industry, IndustryGrade, Pressure};
use crate::universe::{Dated, MapPoint, Star, StarSystem, World, new_year};

/// History treats a world as if it lay up to this many light years from where it does, which makes borders ragged.
const BORDER_RAGGEDNESS: i16 = 9;
const STAR_CLASSES: [char; 8] = ['F', 'F', 'G', 'G', 'G', 'K', 'K', 'M'];
/// A colony has grown to its full size and has its industry after this many years.
const YEARS_TO_GROW: i16 = 150;
const FIRST_COLONISTS: f64 = 50_000.0;
const FIRST_HPG_YEAR: i16 = 2630;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Geography {
    seed: Seed,
    space: Vec<Disc>,
    capitals: Vec<Capital>,
    roads: Vec<Road>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Capital {
    name: String,
    at: MapPoint,
    star: Option<String>,
    #[serde(default)]
    hiring_hall: BTreeMap<i16, HiringHall>,
}

/// A line of connectors between the stars that are nearest to its two ends.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Road {
    name: String,
    from: MapPoint,
    to: MapPoint,
}

pub fn systems() -> Vec<StarSystem> {
    let geography: Geography = built_in_table(include_str!("../../../assets/universe/map.ron"));
    let chronicle = Chronicle::load();
    let peoples = Peoples::load();
    let factions = super::factions();
    let mut dice = Dice::new(geography.seed);
    let capitals = geography.capitals.iter().map(|capital| capital.at).collect();
    let points = stars::scatter(capitals, &geography.space, &mut dice);

    let mut systems = Vec::new();
    for capital in &geography.capitals {
        systems.push(capital.system(chronicle.history_at(capital.at), &mut dice));
    }
    let mut names: BTreeSet<String> = geography.capitals.iter().map(|capital| capital.name.clone()).collect();
    for &point in &points[geography.capitals.len()..] {
        let history = chronicle.history_at(MapPoint {
            x: point.x + f64::from(dice.between(-BORDER_RAGGEDNESS, BORDER_RAGGEDNESS)),
            y: point.y + f64::from(dice.between(-BORDER_RAGGEDNESS, BORDER_RAGGEDNESS)),
        });
        let settlers = factions.iter().find(|faction| faction.key == history.homeland.faction);
        let mix = settlers.and_then(|faction| faction.name_mix.as_deref());
        let name = peoples.world_name(mix, &names, &mut dice);
        let prosperity = Prosperity(dice.between(0, 2) + dice.between(0, 1));
        systems.push(settled_system(&name, point, history, prosperity, &mut dice));
        names.insert(name);
    }
    for road in &geography.roads {
        let line = stars::road(nearest(&points, road.from), nearest(&points, road.to), &mut dice);
        for (number, point) in (1..).zip(line) {
            systems.push(StarSystem {
                is_connector: true,
                ..bare_system(&format!("{} {number}", road.name), point, &mut dice)
            });
        }
    }
    systems
}

fn nearest(points: &[MapPoint], target: MapPoint) -> MapPoint {
    let distance = |point: &MapPoint| point.distance_to(target).0;
    let nearest = points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.copied().unwrap_or(target)
}

/// It runs from 0 for a backwater to 4 for a capital.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Prosperity(i16);

impl Prosperity {
    const RICH: Self = Self(3);
    const CAPITAL: Self = Self(4);

    fn grade(self, dice: &mut Dice) -> IndustryGrade {
        match self.0 + dice.between(-1, 1) {
            ..=0 => IndustryGrade::F,
            1 => IndustryGrade::D,
            2 => IndustryGrade::C,
            3 => IndustryGrade::B,
            4.. => IndustryGrade::A,
        }
    }

    fn hpg(self) -> Hpg {
        match self.0 {
            ..=0 => Hpg::None,
            1 => Hpg::C,
            2 | 3 => Hpg::B,
            4.. => Hpg::A,
        }
    }

    /// Each step is worth ten times as many people, from hundreds of thousands to thousands of millions.
    fn population(self, dice: &mut Dice) -> f64 {
        f64::from(dice.between(10, 90)) * f64::from(10_u32.pow(4 + self.0 as u32))
    }
}

impl Capital {
    /// A capital is a rich world, much like Terra.
    fn system(&self, history: WorldHistory, dice: &mut Dice) -> StarSystem {
        let mut system = settled_system(&self.name, self.at, history, Prosperity::CAPITAL, dice);
        if let Some(spectral_type) = &self.star {
            system.star = star(spectral_type);
        }
        let world = &mut system.world;
        world.gravity = Some(1.0);
        world.day_hours = Some(24.0);
        world.temperature = Dated::always(dice.between(22, 32).into());
        world.water = Dated::always(dice.between(55, 75).into());
        world.pressure = Dated::always(Pressure::Standard);
        world.atmosphere = Dated::always(Atmosphere::Breathable);
        world.hiring_hall = super::with_changes(None, self.hiring_hall.clone());
        system
    }
}

fn settled_system(
    name: &str,
    position: MapPoint,
    history: WorldHistory,
    prosperity: Prosperity,
    dice: &mut Dice,
) -> StarSystem {
    let grown = new_year(history.settled + YEARS_TO_GROW);
    let mut system = bare_system(name, position, dice);
    system.planet_owners.push(history.owners);
    system.world = habitable_world(dice);
    system.world.population.set(new_year(history.settled), FIRST_COLONISTS);
    develop(&mut system.world, grown, prosperity, dice);
    if prosperity >= Prosperity::RICH {
        system.zenith_station.set(grown, true);
    }
    system
}

fn bare_system(name: &str, position: MapPoint, dice: &mut Dice) -> StarSystem {
    let class = STAR_CLASSES[dice.below(STAR_CLASSES.len())];
    StarSystem {
        id: name.into(),
        name: Dated::default(),
        position,
        star: star(&format!("{class}{}V", dice.below(10))),
        is_connector: false,
        zenith_station: Dated::default(),
        nadir_station: Dated::default(),
        planet_owners: Vec::new(),
        world: World::default(),
    }
}

fn star(spectral_type: &str) -> Star {
    spectral_type.parse().expect("the built-in stars are of known types")
}

/// Most worlds are mild, and a few are very hot, cold, dry or heavy.
fn habitable_world(dice: &mut Dice) -> World {
    let pressure = match dice.two_d6() {
        ..=4 => Pressure::Thin,
        5..=10 => Pressure::Standard,
        11.. => Pressure::High,
    };
    let atmosphere = if dice.percent(8) {
        Atmosphere::Tainted
    } else {
        Atmosphere::Breathable
    };
    let temperature = match dice.two_d6() {
        ..=3 => dice.between(-45, 0),
        4..=10 => dice.between(10, 40),
        11.. => dice.between(41, 65),
    };
    World {
        gravity: Some(f64::from(100 + dice.between(-15, 15) + dice.between(-15, 15)) / 100.0),
        day_hours: Some(dice.between(17, 34).into()),
        water: Dated::always((dice.between(2, 45) + dice.between(2, 45)).into()),
        temperature: Dated::always(temperature.into()),
        pressure: Dated::always(pressure),
        atmosphere: Dated::always(atmosphere),
        ..World::default()
    }
}

fn develop(world: &mut World, grown: Date, prosperity: Prosperity, dice: &mut Dice) {
    world.population.set(grown, prosperity.population(dice));
    let industry = Industry {
        technology: prosperity.grade(dice),
        development: prosperity.grade(dice),
        raw_materials: prosperity.grade(dice),
        output: prosperity.grade(dice),
        agriculture: prosperity.grade(dice),
    };
    world.industry.set(grown, industry);
    world.hpg.set(grown.max(new_year(FIRST_HPG_YEAR)), prosperity.hpg());
}
