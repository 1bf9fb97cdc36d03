//! Lays the damage that a list gives on a design.

use std::sync::Arc;

use super::locations::LocationFinder;
use super::slots::SlotMatcher;
use super::{
    INTEGRITY, ListedDamage, ListedLocation, ListedSlot, MP_LOST, SINKS_LEFT, STEERING_HITS, STEERING_PENALTY,
};
use crate::megamek::mul::layout::{self, Layer, MulLocation, MulSlot};
use crate::unit::{Condition, Design, Frame, Gear, ItemRole, Legs, Location, Slot, SlotSet, System};

/// The index of a tripod's third leg, which Muster shares between the other two.
const CENTER_LEG: usize = 8;

pub struct FittedDamage {
    /// No figure in it is more than the design's own.
    pub condition: Condition,
    /// Some of the damage is to a location or an item that the design does not have.
    pub has_unplaced_damage: bool,
    /// Some bin holds another kind of ammunition than the design's.
    pub has_other_ammunition: bool,
}

impl ListedDamage {
    /// Gives the design with each bin holding the kind of ammunition that the list has in it.
    pub fn as_loaded(&self, design: Arc<Design>) -> Arc<Design> {
        let places = layout::mul_locations(&design);
        let finder = LocationFinder::new(&design, &places, &self.locations);
        let mut matcher = SlotMatcher::new(&design, &places);
        let mut blueprint = design.blueprint().clone();
        for wear in &self.locations {
            let Some(place) = finder.find(wear) else { continue };
            for listed in wear.entries() {
                if let Some(socket) = matcher.take(place, listed)
                    && let Some(entry) = design.parts()[socket.part].entry
                    && let Some(section) = blueprint.sections.iter_mut().find(|it| it.location == entry.location)
                    && let Some(gear) = section.gear.get_mut(entry.index)
                    && let Some(filled) = gear.filled_with(&Gear::read(&listed.item, blueprint.tech))
                {
                    *gear = filled;
                }
            }
        }
        if blueprint == *design.blueprint() {
            return design;
        }
        Design::try_from(blueprint).map_or(design, Arc::new)
    }

    pub fn fit(&self, design: &Design) -> FittedDamage {
        let mut fitted = FittedDamage {
            condition: design.fresh().clone(),
            has_unplaced_damage: false,
            has_other_ammunition: false,
        };
        let places = layout::mul_locations(design);
        let finder = LocationFinder::new(design, &places, &self.locations);
        let is_tripod = design.blueprint().mek().is_some_and(|mek| mek.legs == Legs::Tripod);
        let mut found = Vec::new();
        for wear in &self.locations {
            match finder.find(wear) {
                Some(place) => found.push((place, wear)),
                None if is_tripod && wear.index == CENTER_LEG => fitted.damage_center_leg(design, &places, wear),
                None => fitted.has_unplaced_damage |= wear.has_damage(),
            }
        }

        // Shots are set first, since a hit or a lost location then empties its bins.
        let mut matcher = SlotMatcher::new(design, &places);
        let mut hits = self.system_hits(design);
        for &(place, wear) in &found {
            hits.extend(fitted.read_slots(design, &mut matcher, place, wear).iter());
            if wear.is_unsteady {
                hits.extend(place.system(design, System::Stabiliser));
            }
            if wear.is_locked {
                hits.extend(place.system(design, System::TurretDrive));
            }
        }
        for slot in hits {
            if design.hittable().overlaps(slot.into()) {
                fitted.condition.hit(design, slot);
            }
        }
        for &(place, wear) in &found {
            if place.can_be_destroyed(design) {
                damage_location(design, place, wear, &mut fitted.condition);
            }
        }

        let mp_lost = self.figure(MP_LOST).unwrap_or(0);
        fitted
            .condition
            .set_mp_lost(design, mp_lost.try_into().unwrap_or(u8::MAX));
        match design.blueprint().frame {
            Frame::Fighter(_) => {
                if let Some(left) = self.integrity(&found) {
                    let whole = design.fresh().structure(Location::Body);
                    fitted.condition.set_structure(Location::Body, left.min(whole));
                }
            }
            // It has only the one location, so it is either whole or gone.
            Frame::NonCombatant { .. } | Frame::Placeholder if self.is_wrecked() => {
                fitted.condition.destroy_location(design, Location::Body);
                fitted.has_unplaced_damage = false;
            }
            _ => {}
        }
        fitted
    }

    /// MekBay gives a fighter's structural integrity as the structure of a location.
    fn integrity(&self, found: &[(MulLocation, &ListedLocation)]) -> Option<u16> {
        let mut in_body = found
            .iter()
            .filter(|(place, wear)| place.location == Location::Body && wear.index == 0);
        self.figure(INTEGRITY)
            .or_else(|| in_body.find_map(|(_, wear)| wear.points_left(Layer::Internal)))
    }

    fn is_wrecked(&self) -> bool {
        self.figure(INTEGRITY) == Some(0) || self.locations.iter().any(|wear| wear.is_lost && wear.index > 0)
    }

    /// The critical hits that a list gives for the whole of a vehicle or a fighter.
    fn system_hits(&self, design: &Design) -> Vec<Slot> {
        let first_slots = |system, count: u16| design.system(system).iter().take(count.into());
        let mut hits = Vec::new();
        for counted in layout::counted_criticals(design.kind()) {
            let count = self.figure((counted.element, counted.attribute)).unwrap_or(0);
            hits.extend(first_slots(counted.system, count));
        }
        if let Some(sinks) = design.blueprint().heat_sinks()
            && let Some(left) = self.figure(SINKS_LEFT)
        {
            hits.extend(first_slots(
                System::Cooling,
                u16::from(sinks.count).saturating_sub(left),
            ));
        }
        let motive_hits = self.motive_hits();
        for (slot, penalty) in layout::motive_penalties(design) {
            if motive_hits & (1 << (penalty - 1)) != 0 {
                hits.push(slot);
            }
        }
        if self.is_turret_locked {
            hits.extend((design.system(System::TurretDrive) & design.slots_in(Location::Turret)).iter());
        }
        hits
    }

    /// There is a bit for each result of the Motive System Damage Table. Muster's own lists give the bits, but MegaMek's
    /// give only the sum of the results' driving penalties, which are 1, 2 and 3.
    fn motive_hits(&self) -> u16 {
        const MINOR: u16 = 0b001;
        const MODERATE: u16 = 0b010;
        const HEAVY: u16 = 0b100;
        if let Some(bits) = self.figure(STEERING_HITS) {
            return bits;
        }
        match self.figure(STEERING_PENALTY).unwrap_or(0) {
            0 => 0,
            1 => MINOR,
            2 => MODERATE,
            3 => HEAVY,
            4 => HEAVY | MINOR,
            5 => HEAVY | MODERATE,
            6.. => HEAVY | MODERATE | MINOR,
        }
    }
}

impl FittedDamage {
    /// Sets the shots in the location's bins, and returns the slots that are hit.
    fn read_slots(
        &mut self,
        design: &Design,
        matcher: &mut SlotMatcher,
        place: MulLocation,
        wear: &ListedLocation,
    ) -> SlotSet {
        let mut matched = Vec::new();
        for entry in wear.entries() {
            match matcher.take(place, entry) {
                Some(socket) => matched.push((entry, socket)),
                None => self.has_unplaced_damage |= entry.is_hit && !wear.is_lost,
            }
        }
        let mut hits = SlotSet::default();
        for &(entry, socket) in &matched {
            self.load_bin(design, entry, socket);
            if entry.is_hit
                && let Some(slot) = socket.slot
            {
                hits |= slot.into();
            }
        }
        // Every slot of a destroyed item is marked, so the mark is a hit only where none of its slots has one.
        for &(entry, socket) in &matched {
            let part = &design.parts()[socket.part];
            let is_system = matches!(part.item.role, ItemRole::System(_));
            if entry.is_destroyed
                && (is_system || !part.slots.overlaps(hits))
                && let Some(slot) = socket.slot
            {
                hits |= slot.into();
            }
        }
        hits
    }

    fn load_bin(&mut self, design: &Design, entry: &ListedSlot, socket: MulSlot) {
        let Some((id, bin)) = design.bins().find(|(_, bin)| bin.part == socket.part) else {
            return;
        };
        if let Some(shots) = entry.shots {
            self.condition.set_shots(id, shots.min(bin.shots));
        }
        if let ItemRole::Ammo(own) = &design.parts()[socket.part].item.role {
            self.has_other_ammunition |= match entry.role(design) {
                Some(ItemRole::Ammo(listed)) => {
                    listed.load != own.load || listed.munition != own.munition || listed.special != own.special
                }
                _ => entry.shots.is_some(),
            };
        }
    }

    /// The points that the third leg has lost are taken from the other two, which hold its points between them.
    fn damage_center_leg(&mut self, design: &Design, places: &[MulLocation], wear: &ListedLocation) {
        let legs = places
            .iter()
            .filter(|place| matches!(place.location, Location::LeftLeg | Location::RightLeg));
        for &leg in legs {
            for layer in [Layer::Front, Layer::Internal] {
                let share = layer.points(design.fresh(), leg.location) - leg.full_points(design, layer);
                let left = if wear.is_lost { Some(0) } else { wear.points_left(layer) };
                let Some(left) = left else { continue };
                let share_left = if leg.location == Location::LeftLeg {
                    left.div_ceil(2)
                } else {
                    left / 2
                };
                remove_points(
                    &mut self.condition,
                    leg.location,
                    layer,
                    share.saturating_sub(share_left),
                );
            }
        }
        self.has_unplaced_damage |= wear.slots.iter().any(|entry| entry.is_hit);
    }
}

fn damage_location(design: &Design, place: MulLocation, wear: &ListedLocation, condition: &mut Condition) {
    let location = place.location;
    for &(layer, left) in &wear.points {
        remove_points(
            condition,
            location,
            layer,
            place.full_points(design, layer).saturating_sub(left),
        );
    }
    if wear.is_breached {
        condition.flood(design, location);
    }
    let has_structure = !design.fresh().is_lost(location);
    if has_structure && (wear.is_lost || condition.is_lost(location)) {
        condition.destroy_location(design, location);
    }
}

fn remove_points(condition: &mut Condition, location: Location, layer: Layer, lost: u16) {
    let left = layer.points(condition, location).saturating_sub(lost);
    match layer {
        Layer::Front => condition.set_armor(location, false, left),
        Layer::Rear if location.is_torso() => condition.set_armor(location, true, left),
        Layer::Rear => {}
        Layer::Internal => condition.set_structure(location, left),
    }
}

impl ListedLocation {
    fn points_left(&self, layer: Layer) -> Option<u16> {
        let &(_, left) = self.points.iter().find(|&&(listed, _)| listed == layer)?;
        Some(left)
    }

    fn has_damage(&self) -> bool {
        self.is_lost || !self.points.is_empty() || self.slots.iter().any(|entry| entry.is_hit)
    }

    /// Old lists give each of a vehicle's bins twice, the second time with no number.
    fn entries(&self) -> impl Iterator<Item = &ListedSlot> {
        let has_numbered_bins = self
            .slots
            .iter()
            .any(|entry| entry.number.is_some() && entry.shots.is_some());
        self.slots
            .iter()
            .filter(move |entry| entry.number.is_some() || !has_numbered_bins)
    }
}
