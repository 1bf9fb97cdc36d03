//! The last step of a refit: the machine takes its new design, and keeps its damage and its spent ammunition.

use std::sync::Arc;

use super::RefitWork;
use super::frame::{changed_armor, changed_structure, faces};
use crate::money::CBills;
use crate::roster::{Machine, RATES, Spare};
use crate::unit::{Condition, Design};

impl RefitWork {
    /// Rebuilds the machine to the design that this work leads to, and returns the spares that come off it.
    pub(in crate::workshop) fn carry_out(&self, machine: &mut Machine, design: Arc<Design>) -> Vec<Spare> {
        let spares = self.spares_taken_off(machine);
        let repairs_before = machine.repair_price();
        let resale = machine.resale.unwrap_or(machine.whole_sale_price());
        machine.condition = self.carried_over(machine, &design);
        machine.design = design;
        machine.is_in_pieces = false;

        // A buyer pays for the parts and not for the work, so moving a part to or from the store gains nothing.
        let fitted: CBills = self.spares.iter().map(|spare| spare.sale_price()).sum();
        let materials: CBills = self.materials.iter().map(|material| material.price).sum();
        let taken_off: CBills = spares.iter().map(|spare| spare.sale_price()).sum();
        let damage_discarded = repairs_before - machine.repair_price();
        machine.resale = Some(resale + fitted + materials.percent(RATES.sale_percent) - taken_off - damage_discarded);
        spares
    }

    /// Lists what the store would get, which leaves out all that is broken.
    pub fn spares_taken_off(&self, machine: &Machine) -> Vec<Spare> {
        let parts = machine.design.parts();
        let mut spares = self.removed_sinks.clone();
        spares.extend(
            self.removed
                .iter()
                .filter_map(|&place| machine.spare_from(parts.get(place)?)),
        );
        spares.extend(
            self.replaced_systems
                .iter()
                .filter_map(|&system| machine.spare_from_system(system)),
        );
        spares
    }

    fn carried_over(&self, machine: &Machine, new: &Design) -> Condition {
        let old = &*machine.design;
        let before = &machine.condition;
        let mut after = new.fresh().clone();
        after.set_mp_lost(new, before.mp_lost());

        let keeps_armor = changed_armor(old, new).is_none();
        for (location, rear) in faces(new).filter(|&(location, _)| keeps_armor && old.has(location)) {
            let most = new.fresh().armor(location, rear);
            let added = most.saturating_sub(old.fresh().armor(location, rear));
            after.set_armor(location, rear, most.min(before.armor(location, rear) + added));
        }

        let keeps_structure = changed_structure(old, new).is_none();
        for location in new.locations().filter(|&location| old.has(location)) {
            if machine.is_blown_off(location) {
                after.destroy_location(new, location);
            } else if keeps_structure {
                after.set_structure(location, before.structure(location).min(after.structure(location)));
            }
            if before.is_flooded(location) {
                after.flood(new, location);
            }
        }

        for &(from, to) in &self.kept {
            carry_part_over(machine, from, new, to, &mut after);
        }
        after
    }
}

/// Gives the part at place `to` of the new design the hits and the shots of the machine's part at place `from`.
fn carry_part_over(machine: &Machine, from: usize, new: &Design, to: usize, after: &mut Condition) {
    let old_part = &machine.design.parts()[from];
    let new_part = &new.parts()[to];
    // What is moved out of a location that is blown off is as broken as if it had been hit.
    let broken = if old_part.location == new_part.location {
        machine.condition.hits()
    } else {
        machine.broken_slots()
    };
    for (old_slot, new_slot) in old_part.slots.iter().zip(new_part.slots.iter()) {
        if broken.overlaps(old_slot.into()) && new.hittable().overlaps(new_slot.into()) {
            after.hit(new, new_slot);
        }
    }
    let old_bin = machine.design.bins().find(|(_, bin)| bin.part == from);
    let new_bin = new.bins().find(|(_, bin)| bin.part == to);
    if let (Some((old_id, _)), Some((new_id, _))) = (old_bin, new_bin) {
        after.set_shots(new_id, machine.condition.shots(old_id).min(after.shots(new_id)));
    }
}
