//! What has happened to one machine.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::design::Bin;
use super::{BinId, Blueprint, Design, Location, LocationSet, Slot, SlotSet, UnitKind};

pub(super) const MOST_BINS: usize = 64;

/// Flat and without pointers, so that a battle copies it for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    armor: [u16; Location::MOST],
    rear: [u16; Location::MOST],
    structure: [u16; Location::MOST],
    hits: SlotSet,
    flooded: LocationSet,
    /// The cruising MP that a vehicle has lost to damage.
    mp_lost: u8,
    /// Shots left in each of the design's bins.
    ammo: ArrayVec<u16, MOST_BINS>,
}

impl Condition {
    pub(super) fn fresh(blueprint: &Blueprint, bins: &[Bin]) -> Self {
        let mut fresh = Self {
            ammo: bins.iter().map(|bin| bin.shots).collect(),
            ..Self::default()
        };
        for location in blueprint.locations() {
            // A squad's suits are all as its one section says.
            let section = blueprint
                .sections
                .iter()
                .find(|it| it.location == location)
                .or(blueprint.sections.first());
            let (index, (armor, rear)) = (location.index(), section.map_or((0, 0), |it| (it.armor, it.rear)));
            fresh.armor[index] = armor;
            fresh.rear[index] = if location.is_torso() { rear } else { 0 };
            fresh.structure[index] = blueprint.structure(location);
        }
        fresh
    }

    /// Whether a machine of this design could be in this condition.
    pub fn fits(&self, design: &Design) -> bool {
        let fresh = design.fresh();
        let at_most = |now: &[u16], new: &[u16]| now.len() == new.len() && now.iter().zip(new).all(|(a, b)| a <= b);
        at_most(&self.armor, &fresh.armor)
            && at_most(&self.rear, &fresh.rear)
            && at_most(&self.structure, &fresh.structure)
            && at_most(&self.ammo, &fresh.ammo)
            && self.mp_lost <= design.blueprint().walk
            && !self.hits.overlaps(!design.hittable())
    }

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

    /// The share of its armour and structure that is left, 0 to 1.
    pub fn health(&self, design: &Design) -> f32 {
        self.total_points() as f32 / design.fresh().total_points().max(1) as f32
    }

    /// For a location that had structure: shot away or blown off.
    pub fn is_lost(&self, location: Location) -> bool {
        self.structure(location) == 0
    }

    pub fn is_flooded(&self, location: Location) -> bool {
        self.flooded.contains(location)
    }

    /// For a location that had structure: lost or flooded, so that nothing in it works.
    pub fn is_dead(&self, location: Location) -> bool {
        self.is_lost(location) || self.is_flooded(location)
    }

    pub fn hits(&self) -> SlotSet {
        self.hits
    }

    /// The slots that are hit or lie in a dead location.
    pub fn disabled(&self, design: &Design) -> SlotSet {
        // A Mek's locations take in every place of the arrays, so they stand for those of any kind.
        let dead = Location::MEK
            .into_iter()
            .filter(|&it| self.is_dead(it) && design.fresh().structure(it) > 0);
        dead.fold(self.hits, |slots, location| slots | design.slots_in(location))
    }

    pub fn mp_lost(&self) -> u8 {
        self.mp_lost
    }

    pub fn set_mp_lost(&mut self, design: &Design, mp: u8) {
        self.mp_lost = mp.min(design.blueprint().walk);
    }

    /// Whether nothing is left to rebuild it round.
    pub fn is_write_off(&self, design: &Design) -> bool {
        use Location::*;
        match design.kind() {
            UnitKind::Mek => self.is_lost(CenterTorso),
            UnitKind::ProtoMek => self.is_lost(Torso),
            UnitKind::Vehicle => [Front, Left, Right, Rear].into_iter().any(|side| self.is_lost(side)),
            _ => self.total_structure() == 0,
        }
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

    pub fn hit(&mut self, design: &Design, slot: Slot) {
        self.hits |= slot.into();
        self.spill(design, slot.into());
    }

    pub fn lose(&mut self, design: &Design, location: Location) {
        let index = location.index();
        (self.armor[index], self.rear[index], self.structure[index]) = (0, 0, 0);
        self.spill(design, design.slots_in(location));
    }

    pub fn flood(&mut self, design: &Design, location: Location) {
        self.flooded.insert(location);
        self.spill(design, design.slots_in(location));
    }

    pub fn mend(&mut self, slots: SlotSet) {
        self.hits = self.hits & !slots;
    }

    pub fn drain(&mut self, location: Location) {
        self.flooded.remove(location);
    }

    /// Empties the bins in these slots, so that a bin with shots in it can always be used.
    fn spill(&mut self, design: &Design, slots: SlotSet) {
        for (bin, _) in design.bins().filter(|(_, bin)| bin.slots.overlaps(slots)) {
            self.set_shots(bin, 0);
        }
    }
}
