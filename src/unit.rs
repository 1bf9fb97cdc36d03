//! Equipment, a shared immutable design, one machine's condition, crew skills, Battle Value, price and the catalogue.
//!
//! A [`Blueprint`] is what a file says. Checking it and looking its equipment up gives a [`Design`], which never
//! changes. A [`Condition`] is what has happened to one machine of that design, and [`Capabilities`] is what the two
//! mean for play. A design's [`Budget`] holds it to the construction rules, and a [`Draft`] is a design being changed.

mod ability;
mod ammo;
mod armament;
mod blueprint;
mod built_in;
mod c3;
mod capabilities;
mod carriage;
mod catalogue;
mod cluster;
mod condition;
mod construction;
mod damage;
mod design;
mod draft;
mod equipment;
mod fittings;
mod gun;
mod history;
mod holds;
mod location;
mod munition;
mod price;
mod role;
mod skills;
mod target_movement;
#[cfg(test)]
mod tests;
mod value;

pub use ability::{Abilities, Ability};
pub use ammo::AmmoFamily;
pub use blueprint::{
    ArmorType, Authorship, Blueprint, Carrier, Cockpit, Construction, Conversion, Engine, FighterFrame, Frame, Gear,
    Gyro, LASER_SINKS, Legs, Marks, MekFrame, Motion, Motive, Platoon, ProtoBuild, RulesLevel, SecondaryWeapon,
    Section, Squad, StructureType, SuitMount, SuitMp, SuitWeight, Tech, Tons, Training, UnitKind, VehicleFrame,
    VerbatimEntry,
};
pub use c3::{C3Network, ValuedUnit, c3_networks, c3_surcharge, c3_surcharges};
pub use capabilities::Capabilities;
pub use carriage::Berth;
pub use catalogue::{Catalogue, Listing, Origin, Provenance, is_for_war};
pub use cluster::{cluster_hits, mean_cluster_hits};
pub use condition::Condition;
pub use construction::{Budget, Fault, Spot, UNPLACED, Weighed};
pub use design::{Design, DesignError, GearEntry, Part};
#[cfg(test)]
pub use draft::random_refit;
pub use draft::{Arm, Category, Choice, Draft, DraftItem, EditRefusal, ItemId};
pub use equipment::Item;
#[cfg(test)]
pub use equipment::rewritten::with_rewritten_items;
pub use gun::{Attack, BinId, BinSet, Guidance, Gun, GunId};
pub use history::{Component, History, Rarity, SinkKind};
pub use holds::{BayKind, Holds};
pub use location::{Location, LocationSet, Slot, SlotSet};
pub use munition::Munition;
pub use price::{FramePrices, part_price, section_price};
pub use role::{
    ArmorKit, DamageClass, Device, DeviceSet, HitGrouping, ItemRole, RangeBracket, Ranges, SmallArm, System,
    WeaponEffect,
};
pub use skills::{Experience, Skills, Tactics};
pub use target_movement::{hexes_for_next_modifier, movement_modifier};
pub use value::BattleValue;

/// Reads one of the tables compiled into the program; the tests read them all.
pub fn built_in_table<T: serde::de::DeserializeOwned>(text: &str) -> T {
    ron::from_str(text).unwrap_or_else(|error| panic!("a table in assets/ is malformed: {error}"))
}
