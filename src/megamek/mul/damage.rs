//! An entity's damage and ammunition, in the list's own terms. It is read without a design.

mod fitting;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::layout::{Layer, TALLIES};
use crate::megamek::Fault;
use crate::megamek::xml::{Element, tidy};
use crate::roster::Unmatched;

/// The elements and attributes that give a figure for the whole unit, beside those of [`TALLIES`].
const MP_LOST: (&str, &str) = ("motive", "damage");
const STEERING_PENALTY: (&str, &str) = ("motive", "penalty");
const STEERING_HITS: (&str, &str) = ("motive", "hits");
const INTEGRITY: (&str, &str) = ("structural", "integrity");
const SINKS_LEFT: (&str, &str) = ("heat", "sinks");
/// Of one unit. A WarShip has a few hundred.
const MOST_SLOTS: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Damage {
    pub locations: Vec<Wear>,
    figures: BTreeMap<(String, String), u16>,
    pub is_turret_locked: bool,
}

/// What a `<location>` says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wear {
    pub index: usize,
    label: String,
    pub is_lost: bool,
    pub is_breached: bool,
    pub is_unsteady: bool,
    pub is_locked: bool,
    /// Those that are left.
    pub points: Vec<(Layer, u16)>,
    pub slots: Vec<Entry>,
}

/// What a `<slot>` says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub number: Option<usize>,
    pub item: String,
    pub shots: Option<u16>,
    pub is_hit: bool,
    /// So is every slot of an item of which one was hit.
    pub is_destroyed: bool,
}

fn figure_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let tallies = TALLIES.map(|(_, name, attribute, _)| (name, attribute));
    [MP_LOST, STEERING_PENALTY, STEERING_HITS, INTEGRITY, SINKS_LEFT]
        .into_iter()
        .chain(tallies)
}

/// A number, or one of the words that stand for one.
fn count(element: &Element, attribute: &str) -> Result<Option<u16>, Fault> {
    Ok(match &*element.attribute(attribute).to_lowercase() {
        "n/a" => None,
        "destroyed" | "none" | "false" => Some(0),
        "hit" | "true" => Some(1),
        "immobile" => Some(u16::MAX),
        _ => element
            .figure(attribute)?
            .map(|figure| figure.clamp(0, u16::MAX.into()) as u16),
    })
}

impl Wear {
    fn of(element: &Element) -> Result<Self, Fault> {
        let index = count(element, "index")?.ok_or_else(|| element.fault("a location has no index"))?;
        let mut points = Vec::new();
        for armor in element.all("armor") {
            let layer = Layer::ALL
                .into_iter()
                .find(|it| it.name().eq_ignore_ascii_case(armor.attribute("type")));
            points.extend(Some(layer.unwrap_or(Layer::Front)).zip(count(armor, "points")?));
        }
        let entry = |slot: &Element| {
            Ok(Entry {
                number: count(slot, "index")?.map(usize::from),
                item: tidy(slot.attribute("type")),
                shots: count(slot, "shots")?,
                is_hit: slot.is_marked("ishit") || slot.is_marked("ismissing"),
                is_destroyed: slot.is_marked("isdestroyed"),
            })
        };
        let slots = element
            .all("slot")
            .filter(|slot| !slot.attribute("type").eq_ignore_ascii_case("empty"));
        Ok(Self {
            index: index.into(),
            label: tidy(&element.text).to_lowercase(),
            is_lost: element.is_marked("isdestroyed") || element.child("blownoff").is_some(),
            is_breached: element.child("breached").is_some(),
            is_unsteady: element.all("stabilizer").any(|it| it.is_marked("ishit")),
            is_locked: element.child("turretlock").is_some(),
            points,
            slots: slots.map(entry).collect::<Result<_, Fault>>()?,
        })
    }
}

impl Damage {
    pub(super) fn of(entity: &Element) -> Result<Self, Fault> {
        if entity
            .all("location")
            .map(|it| 1 + it.children().count())
            .sum::<usize>()
            > MOST_SLOTS
        {
            return Err(entity.fault(format!("a unit lists more than the limit of {MOST_SLOTS} slots")));
        }
        let mut figures = BTreeMap::new();
        for (name, attribute) in figure_names() {
            let figure = entity.child(name).map_or(Ok(None), |it| count(it, attribute))?;
            figures.extend(figure.map(|figure| ((name.into(), attribute.into()), figure)));
        }
        let locations = entity.all("location").map(Wear::of).collect::<Result<_, _>>()?;
        Ok(Self {
            locations,
            figures,
            is_turret_locked: entity.child("turretlock").is_some(),
        })
    }

    /// As a placeholder keeps it.
    pub fn packed(&self) -> String {
        ron::to_string(self).unwrap_or_default()
    }

    pub fn of_placeholder(unmatched: &Unmatched) -> Self {
        ron::from_str(&unmatched.damage).unwrap_or_default()
    }

    /// Those for the whole unit, each with its element and attribute.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, &'static str, u16)> {
        figure_names().filter_map(|(name, attribute)| Some((name, attribute, self.figure((name, attribute))?)))
    }

    fn figure(&self, (name, attribute): (&str, &str)) -> Option<u16> {
        self.figures.get(&(name.into(), attribute.into())).copied()
    }

    /// MekHQ gives a platoon the strength of those who are in it today, which in mothballs is nobody. One that has
    /// no soldiers at all is taken as waiting for them, and not as wiped out.
    pub fn man_platoon(&mut self, soldiers: usize) {
        let least = if soldiers == 0 {
            u16::MAX
        } else {
            soldiers.try_into().unwrap_or(u16::MAX)
        };
        for wear in self.locations.iter_mut().filter(|wear| wear.index == 0) {
            wear.is_lost = false;
            wear.points
                .iter_mut()
                .filter(|it| it.0 == Layer::Internal)
                .for_each(|it| it.1 = it.1.max(least));
        }
    }

    /// MekHQ marks an empty suit as having no structure.
    pub fn man_suits(&mut self) {
        self.locations
            .iter_mut()
            .for_each(|wear| wear.points.retain(|it| it.0 != Layer::Internal));
    }
}
