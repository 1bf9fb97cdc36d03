//! Why a draft turns an edit down.

use crate::unit::{Component, Fault, Spot};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditRefusal {
    #[error(
        "Only Meks and combat vehicles of the usual builds can be refitted, which leaves out tripods, superheavies, \
         those that convert, and those with patchwork armour or compact heat sinks."
    )]
    NoRules,
    #[error("Only an omni has pods.")]
    NotOmni,
    #[error("That is fixed to the chassis, and only the pods are being changed.")]
    Fixed,
    #[error("That item is no longer in the design.")]
    NoSuchItem,
    #[error("The design has no such location.")]
    NoSuchLocation,
    #[error("{0} is built in, and goes with the engine, gyro, cockpit, limbs, structure or armour.")]
    BuiltIn(String),
    #[error("{0} is not made for this design.")]
    NotMadeFor(String),
    #[error("{0} cannot be fitted to this design in this year.")]
    NotOffered(Component),
    #[error("It has {0} already, and a second would do nothing.")]
    OnlyOne(String),
    #[error("It cannot hold any more items.")]
    Full,
    #[error("The {spot} has no room for {name}.")]
    NoRoom { name: String, spot: Spot },
    #[error("Only a Mek's weapon of 8 slots or more can be split, between neighbouring torsos or a torso and an arm.")]
    CannotSplit,
    #[error("Only a weapon in a Mek's head, torso or leg can face the rear.")]
    CannotTurn,
    #[error("That bin cannot hold {0}.")]
    WrongAmmo(String),
    #[error("No engine is made that gives it {0} MP.")]
    NoEngineFor(u8),
    #[error("It can have at most {most} {what}.")]
    TooMany { most: u8, what: &'static str },
    #[error("Only a {0} has that.")]
    OnlyOn(&'static str),
    #[error("A model's name has 1 to {0} characters, on one line.")]
    BadName(usize),
    #[error(transparent)]
    Breaks(#[from] Fault),
}
