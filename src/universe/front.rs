//! One faction's fight with another, and the worlds on which each kind of job is done there.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;

use super::{FactionKey, LightYears, StarSystem};

/// Worlds that are no farther apart than this face each other across a border.
pub(super) const BORDER: LightYears = LightYears(60.0);
/// A raid strikes twice as deep as an invasion does.
pub(super) const DEEPEST_RAID: LightYears = LightYears(120.0);
/// A world's people remember their old masters for this many years.
const YEARS_OF_RESISTANCE: i64 = 10;
/// A world with this many people draws this many times the riots and invasions of another.
const POPULOUS: f64 = 100_000_000.0;
const WEIGHT_OF_A_POPULOUS_WORLD: usize = 4;

#[derive(Clone)]
pub struct Front<'a> {
    pub employer: FactionKey,
    pub enemy: FactionKey,
    pub hostility: Hostility<'a>,
    /// These are the worlds that the employer defends.
    pub(super) own: Vec<FrontWorld<'a>>,
    pub(super) theirs: Vec<FrontWorld<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hostility<'a> {
    /// It holds the war's name.
    War(Option<&'a str>),
    Rivalry,
    /// They are neighbours, and not allies.
    Raiding,
    /// The enemy holds no worlds, and strikes anywhere.
    Outlaws,
}

#[derive(Clone, Copy)]
pub(super) struct FrontWorld<'a> {
    pub system: &'a StarSystem,
    /// This is how far it is from the other side's nearest world.
    pub depth: LightYears,
    /// This is higher for a world that is nearer to the force.
    pub nearness: usize,
    pub is_capital: bool,
}

/// The kind of world that suits a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Site {
    OwnBorder,
    OwnRear,
    OwnCities,
    OwnWithinRaids,
    EnemyBorder,
    EnemyWithinRaids,
    /// These are the worlds that the employer has lost lately or, failing those, any that a raid could reach.
    Occupied,
}

/// The worlds that suit a job, each with its weight in a draw.
#[derive(Default)]
pub struct Sites<'a> {
    pub systems: Vec<&'a StarSystem>,
    pub weights: Vec<usize>,
}

impl<'a> Front<'a> {
    /// A front counts for more the more of its border lies near the force. Old rivals fight more than mere neighbours.
    pub fn weight(&self) -> usize {
        let worlds = self.own.iter().chain(&self.theirs);
        let within_raids = worlds.filter(|world| world.depth <= DEEPEST_RAID);
        let nearness: usize = within_raids.map(|world| world.nearness).sum();
        match self.hostility {
            Hostility::Raiding => nearness,
            Hostility::War(_) | Hostility::Rivalry | Hostility::Outlaws => 3 * nearness,
        }
    }

    pub fn sites(&self, site: Site, date: Date) -> Sites<'a> {
        let worlds = match site {
            Site::OwnBorder | Site::OwnRear | Site::OwnCities | Site::OwnWithinRaids => &self.own,
            Site::EnemyBorder | Site::EnemyWithinRaids | Site::Occupied => &self.theirs,
        };
        let mut sites = Sites::default();
        for world in worlds.iter().filter(|world| self.suits(world, site, date)) {
            let population = world.system.world.population.on(date).copied();
            let draws_crowds = matches!(site, Site::OwnCities | Site::EnemyBorder) && population >= Some(POPULOUS);
            let factor = if draws_crowds { WEIGHT_OF_A_POPULOUS_WORLD } else { 1 };
            sites.systems.push(world.system);
            sites.weights.push(world.nearness * factor);
        }
        if site == Site::Occupied && sites.systems.is_empty() {
            return self.sites(Site::EnemyWithinRaids, date);
        }
        sites
    }

    fn suits(&self, world: &FrontWorld, site: Site, date: Date) -> bool {
        // With no border between the sides, there is no rear either.
        let has_no_border = self.hostility == Hostility::Outlaws || self.employer == self.enemy;
        match site {
            Site::OwnBorder => world.depth <= self.border(),
            Site::OwnRear => world.depth > self.border() || has_no_border,
            Site::OwnCities => true,
            Site::OwnWithinRaids | Site::EnemyWithinRaids => world.depth <= DEEPEST_RAID,
            Site::EnemyBorder => world.depth <= self.border() && !world.is_capital,
            Site::Occupied => {
                let earlier = date.saturating_sub(YEARS_OF_RESISTANCE.years());
                world.system.owners(earlier).contains(&self.employer)
            }
        }
    }

    /// Where the two sides lie far apart, the nearest worlds still count as the border.
    fn border(&self) -> LightYears {
        let depths = self.own.iter().chain(&self.theirs).map(|world| world.depth.0);
        LightYears(depths.fold(DEEPEST_RAID.0, f64::min).max(BORDER.0))
    }
}
