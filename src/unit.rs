//! Equipment, a shared immutable design, one machine's condition, crew skills, Battle Value, price and the catalogue.
//!
//! A [`Blueprint`] is what a file says. Checking it and looking its equipment up gives a [`Design`], which never
//! changes. A [`Condition`] is what has happened to one machine of that design, and [`Fitness`] is what the two
//! mean for play.

mod blueprint;
mod catalogue;
mod condition;
mod design;
mod equipment;
mod fitness;
mod gun;
mod location;
mod price;
mod skills;
#[cfg(test)]
mod tests;
mod value;

pub use blueprint::{
    ArmorType, Blueprint, Engine, Frame, Legs, MekFrame, Motive, Section, StructureType, Tech, Tons, UnitKind,
};
pub use catalogue::Catalogue;
pub use condition::Condition;
pub use design::{Design, DesignError, Part};
pub use equipment::{Delivery, Ranges, Role, System};
pub use fitness::Fitness;
pub use gun::{Attack, BinId, Gun, GunId};
pub use location::{Location, LocationSet, Slot, SlotSet};
pub use price::{part_price, section_price};
pub use skills::{Experience, Skills};
pub use value::{BattleValue, movement_modifier};

/// Reads one of the tables compiled into the program; the tests read them all.
pub fn built_in_table<T: serde::de::DeserializeOwned>(text: &str) -> T {
    ron::from_str(text).unwrap_or_else(|error| panic!("a table in assets/ is malformed: {error}"))
}
