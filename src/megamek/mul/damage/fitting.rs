//! Lays the damage that a list gives on a design.

use std::collections::BTreeSet;

use super::{Damage, Entry, INTEGRITY, MP_LOST, SINKS_LEFT, STEERING_HITS, STEERING_PENALTY, Wear};
use crate::megamek::mul::layout::{self, Layer, Place, Socket, TALLIES};
use crate::unit::{Condition, Design, Frame, Gear, Location, Role, SlotSet, System, UnitKind};

impl Damage {
    /// What the design has no place for is left out, and no figure is more than the design's own.
    pub fn to(&self, design: &Design) -> Condition {
        let mut condition = design.fresh().clone();
        let (places, shift) = (layout::places(design), self.shift(design));
        let find = |wear: &Wear| places.iter().copied().find(|place| place.index == wear.index + shift);
        let worn: Vec<_> = self
            .locations
            .iter()
            .filter_map(|wear| Some((find(wear)?, wear)))
            .collect();
        let mut hits = self.hit_systems(design);
        let mut rack = Rack::new(design, &places);
        for &(place, wear) in &worn {
            hits |= rack.load(place, wear, &mut condition);
            for (system, is_hit) in [
                (System::Stabiliser, wear.is_unsteady),
                (System::TurretDrive, wear.is_locked),
            ] {
                place
                    .system(design, system)
                    .filter(|_| is_hit)
                    .into_iter()
                    .for_each(|slot| hits |= slot.into());
            }
        }
        (hits & design.hittable())
            .iter()
            .for_each(|slot| condition.hit(design, slot));
        for (place, wear) in worn.into_iter().filter(|(place, _)| place.is_solid(design)) {
            wear_down(design, place, wear, &mut condition);
        }
        condition.set_mp_lost(design, self.figure(MP_LOST).unwrap_or(0).try_into().unwrap_or(u8::MAX));
        match design.blueprint().frame {
            Frame::Fighter(_) => {
                let whole = design.fresh().structure(Location::Body);
                condition.set_structure(
                    Location::Body,
                    self.figure(INTEGRITY).map_or(whole, |left| left.min(whole)),
                );
            }
            // It has only the one location, so it is either whole or gone.
            Frame::NonCombatant { .. } if self.is_wrecked() => condition.lose(design, Location::Body),
            _ => {}
        }
        condition
    }

    fn is_wrecked(&self) -> bool {
        self.figure(INTEGRITY) == Some(0) || self.locations.iter().any(|wear| wear.is_lost && wear.index > 0)
    }

    /// Before ProtoMeks were given a body, their locations were numbered from the head.
    fn shift(&self, design: &Design) -> usize {
        let old = ["head", "torso", "right arm", "left arm", "legs", "main gun"];
        let is_old = |wear: &Wear| old.get(wear.index).is_some_and(|&label| label == wear.label);
        (design.kind() == UnitKind::ProtoMek && self.locations.iter().any(is_old)).into()
    }

    fn hit_systems(&self, design: &Design) -> SlotSet {
        let first = |system, count: u16| design.system(system).iter().take(count.into());
        let tallies = TALLIES.into_iter().filter(|tally| tally.0 == design.kind());
        let counted =
            tallies.flat_map(|(_, name, attribute, system)| first(system, self.figure((name, attribute)).unwrap_or(0)));
        let sinks = design.blueprint().heat_sinks().map_or(0, |(sinks, _)| u16::from(sinks));
        let cooling = first(
            System::Cooling,
            sinks.saturating_sub(self.figure(SINKS_LEFT).unwrap_or(sinks)),
        );
        let bits = [0b000, 0b001, 0b010, 0b100, 0b101, 0b110, 0b111];
        let bits = self
            .figure(STEERING_HITS)
            .unwrap_or(bits[usize::from(self.figure(STEERING_PENALTY).unwrap_or(0).min(6))]);
        let steering = layout::steering(design)
            .filter(|(_, nth)| bits >> (nth - 1) & 1 == 1)
            .map(|(slot, _)| slot);
        let drive = design.system(System::TurretDrive) & design.slots_in(Location::Turret);
        let hit = counted
            .chain(cooling)
            .chain(steering)
            .chain(drive.iter().filter(|_| self.is_turret_locked));
        hit.fold(SlotSet::default(), |hits, slot| hits | slot.into())
    }
}

fn wear_down(design: &Design, place: Place, wear: &Wear, condition: &mut Condition) {
    let location = place.location;
    for &(layer, left) in &wear.points {
        let points = layer
            .points(condition, location)
            .saturating_sub(place.full(design, layer).saturating_sub(left));
        match layer {
            Layer::Internal => condition.set_structure(location, points),
            Layer::Rear if !location.is_torso() => {}
            Layer::Front | Layer::Rear => condition.set_armor(location, layer == Layer::Rear, points),
        }
    }
    if wear.is_breached {
        condition.flood(design, location);
    }
    if !design.fresh().is_lost(location) && (wear.is_lost || condition.is_lost(location)) {
        condition.lose(design, location);
    }
}

/// Finds the part that each entry means. Files of one design differ in where they put things, so an entry's name
/// counts for more than its number.
struct Rack<'a> {
    design: &'a Design,
    sockets: Vec<(Place, Socket)>,
    taken: BTreeSet<usize>,
}

impl<'a> Rack<'a> {
    fn new(design: &'a Design, places: &[Place]) -> Self {
        let sockets = places
            .iter()
            .flat_map(|&place| place.sockets(design).into_iter().map(move |it| (place, it)));
        Self {
            design,
            sockets: sockets.collect(),
            taken: BTreeSet::new(),
        }
    }

    /// Sets the shots, and returns what is hit.
    fn load(&mut self, place: Place, wear: &Wear, condition: &mut Condition) -> SlotSet {
        let (design, mut hits) = (self.design, SlotSet::default());
        let found: Vec<_> = wear
            .entries()
            .filter_map(|entry| Some((entry, self.take(place, entry)?)))
            .collect();
        for (entry, socket) in &found {
            if let Some(((id, bin), shots)) = design.bins().find(|(_, bin)| bin.part == socket.part).zip(entry.shots) {
                condition.set_shots(id, shots.min(bin.shots));
            }
            socket
                .slot
                .filter(|_| entry.is_hit)
                .into_iter()
                .for_each(|slot| hits |= slot.into());
        }
        for (_, socket) in found.iter().filter(|(entry, _)| entry.is_destroyed) {
            let part = &design.parts()[socket.part];
            if matches!(part.item.role, Role::System(_)) || !part.slots.overlaps(hits) {
                socket.slot.into_iter().for_each(|slot| hits |= slot.into());
            }
        }
        hits
    }

    fn take(&mut self, place: Place, entry: &Entry) -> Option<Socket> {
        let named = Gear::read(&entry.item, self.design.blueprint().tech).role();
        let doubt = |(at, socket): &(Place, Socket)| {
            let role = &self.design.parts()[socket.part].item.role;
            let is_same = named.is_some_and(|named| std::ptr::eq(named, role));
            let is_like = match (named, role) {
                (Some(Role::Ammo(named)), Role::Ammo(own)) => named.feeds == own.feeds,
                (None, Role::Ammo(_)) => entry.shots.is_some(),
                _ => is_same,
            };
            let (is_here, is_at_its_number) = (at.location == place.location, socket.number == entry.number);
            let is_unnamed = named.is_none() && entry.shots.is_none() && entry.number.is_some();
            let may_be = is_like && (is_here || self.design.kind() != UnitKind::Mek);
            (may_be || is_unnamed && is_here && is_at_its_number).then_some((!is_here, !is_at_its_number, !is_same))
        };
        let free = self
            .sockets
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.taken.contains(index));
        let (_, index) = free.filter_map(|(index, socket)| Some((doubt(socket)?, index))).min()?;
        self.taken.insert(index);
        Some(self.sockets[index].1)
    }
}

impl Wear {
    /// Old lists give each of a vehicle's bins twice, the second time with no number.
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        let is_numbered = self.slots.iter().any(|it| it.number.is_some() && it.shots.is_some());
        self.slots.iter().filter(move |it| it.number.is_some() || !is_numbered)
    }
}
