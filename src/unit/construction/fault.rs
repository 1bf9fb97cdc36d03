//! The ways in which a design can break the construction rules, each as a sentence.

use std::fmt;

use crate::unit::{Blueprint, Location, Motive, Tech, Tons};

/// A location, with the name that it has on this design.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub location: Location,
    name: &'static str,
}

impl Spot {
    pub(in crate::unit) fn on(blueprint: &Blueprint, location: Location) -> Self {
        Self {
            location,
            name: blueprint.location_name(location),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// An item or a component goes by its name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("It is {} overweight.", tons(*.0))]
    Overweight(Tons),
    #[error("A {} vehicle weighs at most {}.", .motive.adjective(), tons(*.most))]
    AboveMotiveLimit { motive: Motive, most: Tons },
    #[error("No engine of its kind is made with a rating of {0}.")]
    NoSuchEngine(u16),
    #[error("Its speed needs an engine with a rating of {0}.")]
    EngineTooSmall(u16),
    #[error("It needs at least {0} heat sinks.")]
    TooFewSinks(u8),
    #[error("Its engine cannot hold all its heat sinks, so {0} more must be in slots.")]
    SinksWithoutSlots(u8),
    #[error("Its engine has room for {0} of the heat sinks that are in slots, and must be filled first.")]
    EngineNotFilled(u8),
    #[error("The {spot} has {points} points of armour, and can carry {most}.")]
    TooMuchArmorIn { spot: Spot, points: u16, most: u16 },
    #[error("It has {points} points of armour, and can carry {most}.")]
    TooMuchArmor { points: u16, most: u16 },
    #[error("It has {jump} jumping MP, and its speed allows {most}.")]
    TooManyJets { jump: u8, most: u8 },
    #[error("It uses {used} slots, and has {total}.")]
    TooManySlots { used: u16, total: u16 },
    #[error("The {0} holds more than it has slots for.")]
    TooManySlotsIn(Spot),
    #[error("{name} must fill {}, and fills {has}.", slots(*.needs))]
    WrongSize { name: String, has: u8, needs: u8 },
    #[error("{name} must fill {} in the {spot}, and fills {has}.", slots(*.needs))]
    WrongSizeIn {
        name: String,
        spot: Spot,
        has: u8,
        needs: u8,
    },
    #[error("{name} cannot go in the {spot}: it must be {belongs}.")]
    Misplaced {
        name: String,
        spot: Spot,
        belongs: &'static str,
    },
    #[error("{name} in the {spot} needs {what}.")]
    NeedsThere {
        name: String,
        spot: Spot,
        what: &'static str,
    },
    #[error("{name} needs {what}.")]
    Needs { name: String, what: &'static str },
    #[error("The {0} has more than one melee weapon or tool.")]
    TwoMeleeWeapons(Spot),
    #[error("{0} and {1} cannot be on the same unit.")]
    Clash(String, String),
    #[error("{name} is limited to {most} on one unit.")]
    TooMany { name: String, most: u8 },
    #[error("{name} cannot be fitted to {unit}.")]
    Barred { name: String, unit: &'static str },
    #[error("{name} cannot be fitted to a {} vehicle.", .motive.adjective())]
    WrongMotive { name: String, motive: Motive },
    #[error("The {spot} needs one {name} for each launcher that can take it, which is {launchers}, and has {has}.")]
    FireControl {
        name: String,
        spot: Spot,
        launchers: usize,
        has: usize,
    },
    #[error("The {spot} was built to carry {}, and holds {}.", tons(*.most), tons(*.load))]
    TurretOverloaded { spot: Spot, load: Tons, most: Tons },
    #[error("{0} is in a pod, which only an omni can carry.")]
    PodWithoutOmni(String),
    #[error("{0} must be fixed, and cannot be in a pod.")]
    MustBeFixed(String),
    #[error("\"{0}\" is not an item that Muster knows.")]
    Unknown(String),
    #[error("{name} was introduced in {introduced}, too late for a design of {year}.")]
    TooEarly { name: String, introduced: u16, year: u16 },
    #[error("{name} is {} technology, and the design is not of mixed technology.", tech_name(*.tech))]
    OtherTech { name: String, tech: Tech },
    #[error("{0} never came into common use, so it needs the advanced rules level.")]
    AboveLevel(String),
    #[error("{0} has no ammunition.")]
    NoAmmo(String),
    #[error("{name} has {} still to be placed.", slots(*.count))]
    Unplaced { name: String, count: u8 },
    #[error("It has parts that are still to be placed.")]
    Unfinished,
    #[error("Muster cannot play it: {0}.")]
    Unplayable(String),
}

impl Fault {
    /// The one location in which the fault lies, if there is one.
    pub fn location(&self) -> Option<Location> {
        match self {
            Self::TooMuchArmorIn { spot, .. }
            | Self::WrongSizeIn { spot, .. }
            | Self::Misplaced { spot, .. }
            | Self::NeedsThere { spot, .. }
            | Self::TooManySlotsIn(spot)
            | Self::TwoMeleeWeapons(spot)
            | Self::FireControl { spot, .. }
            | Self::TurretOverloaded { spot, .. } => Some(spot.location),
            _ => None,
        }
    }
}

fn tons(weight: Tons) -> String {
    let unit = if weight.0 == 1.0 { "ton" } else { "tons" };
    format!("{} {unit}", weight.exact())
}

fn slots(count: u8) -> String {
    let unit = if count == 1 { "slot" } else { "slots" };
    format!("{count} {unit}")
}

fn tech_name(tech: Tech) -> &'static str {
    match tech {
        Tech::InnerSphere => "Inner Sphere",
        Tech::Clan => "Clan",
    }
}
