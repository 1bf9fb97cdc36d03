//! An entity's damage and ammunition, in the list's own terms. It is read without a design.

mod fitting;
mod locations;
mod slots;

use std::collections::BTreeMap;

use super::layout::{Layer, counted_criticals};
use crate::megamek::ReadError;
use crate::megamek::xml::{Element, clean_name};
pub use crate::roster::{ListedDamage, ListedLocation, ListedSlot};
use crate::unit::UnitKind;

/// The elements and attributes that give a figure for the whole unit, beside those of [`counted_criticals`].
const MP_LOST: (&str, &str) = ("motive", "damage");
const STEERING_PENALTY: (&str, &str) = ("motive", "penalty");
const STEERING_HITS: (&str, &str) = ("motive", "hits");
const INTEGRITY: (&str, &str) = ("structural", "integrity");
const SINKS_LEFT: (&str, &str) = ("heat", "sinks");
/// These hold for one unit. A WarShip has a few hundred slots.
const MOST_SLOTS: usize = 2_000;
const MOST_LOCATIONS: usize = 100;

fn figure_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let criticals = UnitKind::ALL.into_iter().flat_map(counted_criticals);
    [MP_LOST, STEERING_PENALTY, STEERING_HITS, INTEGRITY, SINKS_LEFT]
        .into_iter()
        .chain(criticals.map(|counted| (counted.element, counted.attribute)))
}

/// Reads a number, or one of the words that stand for one.
fn count(element: &Element, attribute: &str) -> Result<Option<u16>, ReadError> {
    Ok(match &*element.attribute(attribute).to_lowercase() {
        "n/a" => None,
        "destroyed" | "none" | "false" => Some(0),
        "hit" | "true" => Some(1),
        "immobile" => Some(u16::MAX),
        _ => element
            .attribute_number(attribute)?
            .map(|number| number.clamp(0, u16::MAX.into()) as u16),
    })
}

impl ListedSlot {
    fn read(slot: &Element) -> Result<Self, ReadError> {
        Ok(Self {
            number: count(slot, "index")?.map(usize::from),
            item: clean_name(slot.attribute("type")),
            shots: count(slot, "shots")?,
            is_hit: slot.attribute_is_true("ishit") || slot.attribute_is_true("ismissing"),
            is_destroyed: slot.attribute_is_true("isdestroyed"),
        })
    }
}

impl ListedLocation {
    fn read(location: &Element) -> Result<Self, ReadError> {
        let index = count(location, "index")?.ok_or_else(|| location.fault("a location has no index"))?;
        let mut points = Vec::new();
        for armor in location.children_named("armor") {
            let layer = match &*armor.attribute("type").to_lowercase() {
                "rear" => Layer::Rear,
                "internal" => Layer::Internal,
                _ => Layer::Front,
            };
            if let Some(left) = count(armor, "points")? {
                points.push((layer, left));
            }
        }
        let mut slots = Vec::new();
        for slot in location.children_named("slot") {
            if !slot.attribute("type").eq_ignore_ascii_case("empty") {
                slots.push(ListedSlot::read(slot)?);
            }
        }
        Ok(Self {
            index: index.into(),
            label: clean_name(&location.text).to_lowercase(),
            is_lost: location.attribute_is_true("isdestroyed") || location.child("blownoff").is_some(),
            is_breached: location.child("breached").is_some(),
            is_unsteady: location
                .children_named("stabilizer")
                .any(|stabiliser| stabiliser.attribute_is_true("ishit")),
            is_locked: location.child("turretlock").is_some(),
            points,
            slots,
        })
    }
}

impl ListedDamage {
    pub(super) fn read(entity: &Element) -> Result<Self, ReadError> {
        let locations = || entity.children_named("location");
        if locations().count() > MOST_LOCATIONS {
            return Err(entity.fault(format!(
                "a unit lists more than the limit of {MOST_LOCATIONS} locations"
            )));
        }
        if locations().flat_map(|location| location.children_named("slot")).count() > MOST_SLOTS {
            return Err(entity.fault(format!("a unit lists more than the limit of {MOST_SLOTS} slots")));
        }
        let mut figures = BTreeMap::new();
        for (name, attribute) in figure_names() {
            if let Some(element) = entity.child(name)
                && let Some(figure) = count(element, attribute)?
            {
                figures.insert((name.into(), attribute.into()), figure);
            }
        }
        Ok(Self {
            locations: locations().map(ListedLocation::read).collect::<Result<_, _>>()?,
            figures,
            is_turret_locked: entity.child("turretlock").is_some(),
        })
    }

    /// Returns the figures for the whole unit, each with its element and attribute.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, &'static str, u16)> {
        figure_names().filter_map(|(name, attribute)| Some((name, attribute, self.figure((name, attribute))?)))
    }

    fn figure(&self, (name, attribute): (&str, &str)) -> Option<u16> {
        self.figures.get(&(name.into(), attribute.into())).copied()
    }

    /// MekHQ gives a platoon the strength of those who are in it today, which in mothballs is nobody. One that has
    /// no soldiers at all is taken as waiting for them, and not as wiped out.
    pub fn restore_platoon(&mut self, soldiers: usize) {
        let least_strength = match soldiers {
            0 => u16::MAX,
            _ => soldiers.try_into().unwrap_or(u16::MAX),
        };
        for wear in self.locations.iter_mut().filter(|wear| wear.index == 0) {
            wear.is_lost = false;
            for (layer, left) in &mut wear.points {
                if *layer == Layer::Internal {
                    *left = least_strength.max(*left);
                }
            }
        }
    }

    /// MekHQ marks a battle suit that nobody wears as having no structure, though it is not destroyed.
    pub fn restore_empty_suits(&mut self) {
        for wear in &mut self.locations {
            wear.points.retain(|&(layer, _)| layer != Layer::Internal);
        }
    }
}
