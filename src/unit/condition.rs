//! What has happened to one machine. The changes that depend on its design are in `damage`.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{BinId, Location, LocationSet, SlotSet};

pub(super) const MAX_BINS: usize = 64;

/// It is flat and holds no pointers, so that a battle can copy it cheaply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    pub(super) armor: [u16; Location::MAX_PER_UNIT],
    pub(super) rear: [u16; Location::MAX_PER_UNIT],
    pub(super) structure: [u16; Location::MAX_PER_UNIT],
    pub(super) hits: SlotSet,
    pub(super) flooded: LocationSet,
    /// The cruising MP that a vehicle has lost to damage.
    pub(super) mp_lost: u8,
    /// The shots left in each of the design's bins.
    pub(super) ammo: ArrayVec<u16, MAX_BINS>,
}

impl Condition {
    /// Only torsos have rear armour; elsewhere `rear` makes no difference.
    pub fn armor(&self, location: Location, rear: bool) -> u16 {
        if rear && location.is_torso() {
            self.rear[location.index()]
        } else {
            self.armor[location.index()]
        }
    }

    pub fn structure(&self, location: Location) -> u16 {
        self.structure[location.index()]
    }

    pub(super) fn differs_only_in_armor(&self, other: &Self) -> bool {
        let Self {
            armor: _,
            rear: _,
            structure,
            hits,
            flooded,
            mp_lost,
            ammo,
        } = self;
        *structure == other.structure
            && *hits == other.hits
            && *flooded == other.flooded
            && *mp_lost == other.mp_lost
            && *ammo == other.ammo
    }

    pub fn total_armor(&self) -> u32 {
        self.armor
            .iter()
            .chain(&self.rear)
            .map(|&points| u32::from(points))
            .sum()
    }

    pub fn total_structure(&self) -> u32 {
        self.structure.iter().map(|&points| u32::from(points)).sum()
    }

    pub fn total_points(&self) -> u32 {
        self.total_armor() + self.total_structure()
    }

    /// Whether it is shot away or blown off. A location that never had structure also counts as lost.
    pub fn is_lost(&self, location: Location) -> bool {
        self.structure(location) == 0
    }

    pub fn is_flooded(&self, location: Location) -> bool {
        self.flooded.contains(location)
    }

    /// Whether it is lost or flooded, so that nothing in it works.
    pub fn is_lost_or_flooded(&self, location: Location) -> bool {
        self.is_lost(location) || self.is_flooded(location)
    }

    pub fn hits(&self) -> SlotSet {
        self.hits
    }

    pub fn mp_lost(&self) -> u8 {
        self.mp_lost
    }

    pub fn shots(&self, bin: BinId) -> u16 {
        self.ammo.get(bin.index()).copied().unwrap_or(0)
    }

    pub fn set_shots(&mut self, bin: BinId, shots: u16) {
        if let Some(left) = self.ammo.get_mut(bin.index()) {
            *left = shots;
        }
    }

    pub fn set_armor(&mut self, location: Location, rear: bool, points: u16) {
        let face = if rear && location.is_torso() {
            &mut self.rear
        } else {
            &mut self.armor
        };
        face[location.index()] = points;
    }

    pub fn set_structure(&mut self, location: Location, points: u16) {
        self.structure[location.index()] = points;
    }

    /// Clears the critical hits on these slots.
    pub fn repair_slots(&mut self, slots: SlotSet) {
        self.hits = self.hits & !slots;
    }

    pub fn drain(&mut self, location: Location) {
        self.flooded.remove(location);
    }
}
