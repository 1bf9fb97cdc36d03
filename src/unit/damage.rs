//! What a condition means for a machine of a given design, and the damage that depends on that design.

use super::{Condition, Design, Location, Slot, SlotSet, UnitKind};

impl Condition {
    /// Whether a machine of this design could be in this condition.
    pub fn is_possible_for(&self, design: &Design) -> bool {
        let fresh = design.fresh();
        is_at_most(&self.armor, &fresh.armor)
            && is_at_most(&self.rear, &fresh.rear)
            && is_at_most(&self.structure, &fresh.structure)
            && is_at_most(&self.ammo, &fresh.ammo)
            && self.mp_lost <= design.blueprint().walk
            && !self.hits.overlaps(!design.hittable())
    }

    /// The share of its armour and structure that is left, from 0 to 1.
    pub fn health(&self, design: &Design) -> f32 {
        self.total_points() as f32 / design.fresh().total_points().max(1) as f32
    }

    /// The slots that are hit, or lie in a location that is lost or flooded.
    pub fn disabled_slots(&self, design: &Design) -> SlotSet {
        let mut slots = self.hits;
        // A Mek's locations take in every place of the arrays, so they stand for those of any kind of unit.
        for location in Location::MEK {
            if self.is_lost_or_flooded(location) && design.fresh().structure(location) > 0 {
                slots |= design.slots_in(location);
            }
        }
        slots
    }

    /// Whether it is damaged beyond repair.
    pub fn is_write_off(&self, design: &Design) -> bool {
        use Location::*;
        match design.kind() {
            UnitKind::Mek => self.is_lost(CenterTorso),
            UnitKind::ProtoMek => self.is_lost(Torso),
            UnitKind::Vehicle => [Front, Left, Right, Rear].into_iter().any(|side| self.is_lost(side)),
            _ => self.total_structure() == 0,
        }
    }

    pub fn set_mp_lost(&mut self, design: &Design, mp: u8) {
        self.mp_lost = mp.min(design.blueprint().walk);
    }

    pub fn hit(&mut self, design: &Design, slot: Slot) {
        self.hits |= slot.into();
        self.empty_bins(design, slot.into());
    }

    pub fn destroy_location(&mut self, design: &Design, location: Location) {
        let index = location.index();
        self.armor[index] = 0;
        self.rear[index] = 0;
        self.structure[index] = 0;
        self.empty_bins(design, design.slots_in(location));
    }

    pub fn flood(&mut self, design: &Design, location: Location) {
        self.flooded.insert(location);
        self.empty_bins(design, design.slots_in(location));
    }

    /// A disabled bin is always emptied, so that the rules can use any bin that has shots in it.
    fn empty_bins(&mut self, design: &Design, slots: SlotSet) {
        for (id, bin) in design.bins() {
            if bin.slots.overlaps(slots) {
                self.set_shots(id, 0);
            }
        }
    }
}

fn is_at_most(figures: &[u16], limits: &[u16]) -> bool {
    figures.len() == limits.len() && figures.iter().zip(limits).all(|(figure, limit)| figure <= limit)
}
