//! `.mul` files: a list of units with their crews and damage, or the record of a battle.

mod damage;
mod designs;
mod embedded;
mod entity;
pub(super) mod layout;
mod pilot;
mod side;
#[cfg(test)]
pub(super) mod tests;

use std::io::{Read, Seek};
use std::path::Path;

use super::xml::{self, Element, ElementFilter, clean_name};
use super::{FileError, ReadError, read_file};

pub(super) use damage::ListedDamage;
pub(super) use designs::DesignFinder;
pub(super) use embedded::EmbeddedDesigns;
pub(super) use entity::{Entity, ListedForce};
pub(super) use pilot::{Pilot, UNKNOWN_ABILITIES, has_unknown_abilities, portrait};
pub use side::{ListedSide, read_side};

/// This holds for a campaign as well as for a list.
pub(super) const MOST_UNITS: usize = 5_000;

#[derive(Debug, Default, PartialEq)]
pub struct UnitList {
    /// These are in the order of the file.
    pub entities: Vec<Entity>,
    pub kills: Vec<Kill>,
    /// A record is the list that MegaMek writes after a battle.
    pub is_record: bool,
}

/// Where a record puts a unit, as the player who saved it saw the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RecordSection {
    /// These are the player's own, on the field or withdrawn, and all the units of a plain list.
    #[default]
    Survivors,
    Allies,
    /// These are the wrecks of both sides, and the enemies that were still on the field.
    Salvage,
    /// These are the enemies that got away.
    Retreated,
    /// These are the units of either side of which nothing is left.
    Devastated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kill {
    /// The victim as MegaMek showed it: the design's name, perhaps a number, and the owner in brackets.
    pub killed: String,
    /// The external id of the unit that made the kill.
    pub killer: Option<String>,
}

pub(super) fn read_list(path: &Path) -> Result<UnitList, FileError> {
    read_file(path, UnitList::read)
}

/// Keeps all of a list, but refuses it as soon as it has too many units.
#[derive(Default)]
pub(super) struct UnitCounter {
    units: usize,
}

impl ElementFilter for UnitCounter {
    fn wants(&self, path: &[&str]) -> bool {
        path.first().is_some_and(|root| UnitList::ROOTS.contains(root))
    }

    fn finish(&mut self, _path: &[&str], element: Element) -> Result<Option<Element>, ReadError> {
        if element.name == "entity" {
            self.units += 1;
        }
        if self.units > MOST_UNITS {
            return Err(ReadError::TooMany(MOST_UNITS, "units"));
        }
        Ok(Some(element))
    }
}

impl UnitList {
    /// These are the root elements of a plain list, of a record and of a lone unit.
    pub(super) const ROOTS: [&str; 3] = ["unit", "record", "entity"];

    pub(super) fn read(source: impl Read + Seek) -> Result<Self, ReadError> {
        Self::from_root(&xml::read(source, &mut UnitCounter::default())?)
    }

    pub(super) fn from_root(root: &Element) -> Result<Self, ReadError> {
        if !Self::ROOTS.contains(&&*root.name) {
            return Err(root.fault(format!("it begins with <{}>, so it is not a list of units", root.name)));
        }
        let mut list = Self {
            is_record: root.name == "record",
            ..Self::default()
        };
        let mut embedded = EmbeddedDesigns::default();
        if root.name == "entity" {
            list.entities.push(Entity::read(root, &mut embedded)?);
            return Ok(list);
        }
        for parent in [root].into_iter().chain(&root.children) {
            let section = match &*parent.name {
                "unit" | "record" | "survivors" => RecordSection::Survivors,
                "allies" => RecordSection::Allies,
                "salvage" => RecordSection::Salvage,
                "retreated" => RecordSection::Retreated,
                "devastated" => RecordSection::Devastated,
                _ => continue,
            };
            for entity in parent.children_named("entity") {
                list.entities.push(Entity {
                    section,
                    ..Entity::read(entity, &mut embedded)?
                });
            }
        }
        for kill in root.entries_of(&["kills"]).filter(|entry| entry.name == "kill") {
            list.kills.push(Kill {
                killed: clean_name(kill.attribute("killed")),
                killer: id(kill.attribute("killer")),
            });
        }
        Ok(list)
    }
}

/// Reads an id. MegaMek and MekHQ have several ways of saying that there is none.
pub(super) fn id(text: &str) -> Option<String> {
    let id = clean_name(text);
    let is_none = ["", "-1", "none", "null"]
        .iter()
        .any(|none| none.eq_ignore_ascii_case(&id));
    if is_none { None } else { Some(id) }
}
