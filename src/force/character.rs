//! How a body of units fights: its speed, its range, its weight, and the work that these suit.

use std::fmt;

use crate::unit::{Design, RangeBracket, UnitKind};

/// A formation whose slowest unit moves this many hexes at a walk, or in a jump, is fast.
const FAST_PACE: u8 = 5;
const STEADY_PACE: u8 = 4;
/// Weapons that reach this many hexes on average are of long range, and of short range below the next.
const LONG_REACH: u8 = 16;
const MEDIUM_REACH: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Slow,
    Steady,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Short,
    Medium,
    Long,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Light,
    Medium,
    Heavy,
    Assault,
}

/// The work that a formation is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aptitude {
    Recon,
    Strike,
    Line,
    FireSupport,
    Assault,
    Garrison,
    AirSupport,
}

/// It goes by the designs of the armed units, so that damage does not change what a formation is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    /// The walking or jumping MP of the slowest unit.
    pub pace: u8,
    /// The mean of its weapons' longest ranges in hexes, in which each counts by its damage.
    pub reach: u8,
    /// The mean weight of its machines. Infantry alone has none.
    pub mean_tons: Option<u16>,
    pub aptitude: Aptitude,
}

/// The sums that a character is worked out from. Those of two bodies of units add up to those of both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Makeup {
    machines: Arm,
    infantry: Arm,
    fighters: Arm,
    damage: f32,
    damage_times_range: f32,
}

/// The units that move in one way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Arm {
    units: u32,
    tons: f64,
    slowest: Option<u8>,
}

impl Arm {
    fn include(&mut self, other: Self) {
        self.units += other.units;
        self.tons += other.tons;
        self.slowest = self.slowest.into_iter().chain(other.slowest).min();
    }
}

impl Makeup {
    pub fn of(design: &Design) -> Self {
        let mut makeup = Self::default();
        if !design.is_armed() || !design.kind().fights() {
            return makeup;
        }
        let blueprint = design.blueprint();
        let arm = match design.kind() {
            UnitKind::Fighter => &mut makeup.fighters,
            kind if kind.is_infantry() => &mut makeup.infantry,
            _ => &mut makeup.machines,
        };
        *arm = Arm {
            units: 1,
            tons: design.tons().0,
            slowest: Some(blueprint.walk.max(blueprint.jump)),
        };
        for (_, gun) in design.guns() {
            if let Some(attack) = gun.attacks.first() {
                let damage = attack.mean_damage(1, RangeBracket::Medium);
                makeup.damage += damage;
                makeup.damage_times_range += damage * f32::from(attack.ranges.long);
            }
        }
        makeup
    }

    pub fn include(&mut self, other: Self) {
        self.machines.include(other.machines);
        self.infantry.include(other.infantry);
        self.fighters.include(other.fighters);
        self.damage += other.damage;
        self.damage_times_range += other.damage_times_range;
    }

    /// Machines on the ground set the pace and the weight if there are any, since infantry rides or follows.
    pub fn character(self) -> Option<Character> {
        let (leading, aptitude) = if self.machines.units > 0 {
            (self.machines, None)
        } else if self.infantry.units > 0 {
            (self.infantry, Some(Aptitude::Garrison))
        } else {
            (self.fighters, Some(Aptitude::AirSupport))
        };
        let pace = leading.slowest?;
        let is_on_foot = aptitude == Some(Aptitude::Garrison);
        let mut character = Character {
            pace,
            reach: (self.damage_times_range / self.damage.max(f32::EPSILON)).round() as u8,
            mean_tons: (!is_on_foot).then(|| (leading.tons / f64::from(leading.units)).round() as u16),
            aptitude: Aptitude::Line,
        };
        character.aptitude = aptitude.unwrap_or(character.aptitude_on_the_ground());
        Some(character)
    }
}

/// Gives the mean damage of a design's forward weapons at so many hexes, if each of them hit.
pub fn damage_at(design: &Design, hexes: i16) -> f32 {
    let troopers = if design.kind().is_infantry() {
        design.fresh().total_structure() as u8
    } else {
        1
    };
    let mut damage = 0.0;
    for (_, gun) in design.guns().filter(|(_, gun)| !gun.rear) {
        if let Some(attack) = gun.attacks.first()
            && let Some(bracket) = attack.ranges.bracket(hexes)
        {
            let copies = if gun.one_per_trooper { troopers } else { 1 };
            damage += attack.mean_damage(copies, bracket);
        }
    }
    damage
}

impl Character {
    /// Returns `None` if none of the designs is armed.
    pub fn of<'a>(designs: impl IntoIterator<Item = &'a Design>) -> Option<Self> {
        let mut makeup = Makeup::default();
        for design in designs {
            makeup.include(Makeup::of(design));
        }
        makeup.character()
    }

    pub fn speed(self) -> Speed {
        match self.pace {
            FAST_PACE.. => Speed::Fast,
            STEADY_PACE => Speed::Steady,
            _ => Speed::Slow,
        }
    }

    pub fn range(self) -> Range {
        match self.reach {
            LONG_REACH.. => Range::Long,
            MEDIUM_REACH.. => Range::Medium,
            _ => Range::Short,
        }
    }

    pub fn weight(self) -> Option<Weight> {
        Some(match self.mean_tons? {
            ..40 => Weight::Light,
            40..60 => Weight::Medium,
            60..80 => Weight::Heavy,
            80.. => Weight::Assault,
        })
    }

    fn aptitude_on_the_ground(self) -> Aptitude {
        match (self.speed(), self.weight(), self.range()) {
            (Speed::Fast, Some(Weight::Light), _) => Aptitude::Recon,
            (Speed::Fast, ..) => Aptitude::Strike,
            (_, Some(Weight::Assault), _) => Aptitude::Assault,
            (.., Range::Long) => Aptitude::FireSupport,
            (Speed::Slow, Some(Weight::Light), _) => Aptitude::Garrison,
            _ => Aptitude::Line,
        }
    }
}

/// Writes "Heavy battle line" or "Light recon".
impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let work = match self.aptitude {
            Aptitude::Assault => return f.write_str("Assault"),
            Aptitude::AirSupport => return f.write_str("Air support"),
            Aptitude::Recon => "recon",
            Aptitude::Strike => "strike",
            Aptitude::Line => "battle line",
            Aptitude::FireSupport => "fire support",
            Aptitude::Garrison => "garrison",
        };
        write!(f, "{} {work}", self.weight().map_or("Infantry", Weight::name))
    }
}

impl Speed {
    pub fn name(self) -> &'static str {
        match self {
            Self::Slow => "Slow",
            Self::Steady => "Steady",
            Self::Fast => "Fast",
        }
    }
}

impl Range {
    pub fn name(self) -> &'static str {
        match self {
            Self::Short => "Short",
            Self::Medium => "Medium",
            Self::Long => "Long",
        }
    }
}

impl Weight {
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "Light",
            Self::Medium => "Medium",
            Self::Heavy => "Heavy",
            Self::Assault => "Assault",
        }
    }
}
