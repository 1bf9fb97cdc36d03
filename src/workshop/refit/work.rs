//! What it takes to turn one design into another, whatever the machine's state and wherever it is.

use std::collections::BTreeSet;

use super::RefitClass;
use crate::money::CBills;
use crate::roster::{Machine, Spare};
use crate::unit::{Authorship, Design, Location, Part, System};
use crate::workshop::figures::FIGURES;
use crate::workshop::yard::Goods;

#[derive(Clone, Debug)]
pub struct RefitWork {
    pub changes: Vec<Change>,
    pub class: RefitClass,
    /// The class and the kit are counted in.
    pub minutes: u32,
    pub has_kit: bool,
    /// What is put in and could come from the store, with an entry for each piece.
    pub(super) spares: Vec<Spare>,
    pub(super) materials: Vec<Material>,
    /// Each part that stays aboard, as its place among the old design's parts and among the new one's.
    pub(super) kept: Vec<(usize, usize)>,
    /// The places of the old design's parts that come off.
    pub(super) removed: Vec<usize>,
    /// The heat sinks that come out of the engine.
    pub(super) removed_sinks: Vec<Spare>,
    pub(super) replaced_systems: Vec<System>,
    /// Both designs are published configurations of an omni. Their files do not always mark every pod, so all their
    /// gear is taken for pods.
    pub(super) are_configurations: bool,
    /// The locations in which anything is fitted.
    pub(super) fitted_in: BTreeSet<Location>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub label: String,
    pub class: RefitClass,
    /// These are before the class multiplies them.
    pub minutes: u32,
    /// The locations that it touches, if it is one that an omni's pods allow.
    pub(super) pod_locations: Option<[Location; 2]>,
}

/// What is put in and is never kept in the store, such as armour or an actuator.
#[derive(Clone, Debug)]
pub(super) struct Material {
    pub name: String,
    pub price: CBills,
    /// This is `None` if it is always to be had.
    pub goods: Option<Goods>,
}

impl RefitWork {
    pub fn between(old: &Design, new: &Design, has_kit: bool) -> Self {
        let mut work = Self {
            changes: Vec::new(),
            class: RefitClass::Reload,
            minutes: 0,
            has_kit,
            spares: Vec::new(),
            materials: Vec::new(),
            kept: Vec::new(),
            removed: Vec::new(),
            removed_sinks: Vec::new(),
            replaced_systems: Vec::new(),
            are_configurations: [old, new]
                .iter()
                .all(|design| design.is_omni() && design.blueprint().authorship == Authorship::Published),
            fitted_in: BTreeSet::new(),
        };
        work.compare_frames(old, new);
        work.compare_gear(old, new);
        if work.changes.is_empty() && !has_same_slots(old, new) {
            work.change("Rearrange the slots".into(), RefitClass::C, FIGURES.minutes.equipment);
        }
        work.settle_class_and_time();
        work
    }

    /// What all that is put in costs new, with nothing from a store and no kit.
    pub fn list_price(&self) -> CBills {
        let spares: CBills = self.spares.iter().map(|spare| spare.price).sum();
        spares + self.materials.iter().map(|material| material.price).sum()
    }

    /// Finds a location that is to have something fitted, and is blown off or flooded.
    pub(in crate::workshop) fn lost_location(&self, machine: &Machine) -> Option<Location> {
        let mut locations = self.fitted_in.iter().copied();
        locations.find(|&location| {
            machine.design.has(location) && (machine.is_blown_off(location) || machine.condition.is_flooded(location))
        })
    }

    pub(super) fn change(&mut self, label: String, class: RefitClass, minutes: u32) {
        self.changes.push(Change {
            label,
            class,
            minutes,
            pod_locations: None,
        });
    }

    pub(super) fn buy(&mut self, name: String, price: CBills, goods: Option<Goods>) {
        self.materials.push(Material { name, price, goods });
    }

    fn settle_class_and_time(&mut self) {
        let hardest = self.changes.iter().map(|change| change.class).max();
        self.class = hardest.unwrap_or(RefitClass::Reload);
        self.minutes = self.changes.iter().map(|change| change.minutes).sum();
        let pod_locations: Option<Vec<_>> = self.changes.iter().map(|change| change.pod_locations).collect();
        if self.class != RefitClass::Reload
            && let Some(locations) = pod_locations
        {
            let touched: BTreeSet<_> = locations.into_iter().flatten().collect();
            self.class = RefitClass::Pods;
            self.minutes = FIGURES.minutes.change_of_pods * touched.len() as u32;
            for change in &mut self.changes {
                change.class = change.class.min(RefitClass::Pods);
            }
        }
        self.has_kit &= !self.class.is_quick();
        self.minutes *= self.class.time_factor();
        if self.has_kit {
            self.minutes = (self.minutes * FIGURES.kit_time_percent).div_ceil(100);
        }
    }
}

/// Whether each item of a Mek lies where it did. Nothing else has slots to arrange.
fn has_same_slots(old: &Design, new: &Design) -> bool {
    let lies_alike = |part: &Part| {
        let mut parts = new.parts().iter();
        parts.any(|other| other.item == part.item && other.slots == part.slots)
    };
    old.blueprint().mek().is_none() || old.parts().iter().all(lies_alike)
}
