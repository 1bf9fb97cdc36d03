//! A unit's damage and ammunition as the elements of a list.

use super::tag::{SlotState, Tag};
use crate::megamek::mul::layout::{self, Layer, MulLocation, MulSlot};
use crate::unit::{Condition, Design, Frame, ItemRole, Location, Slot, System, UnitKind};

/// A non-combatant has one location in Muster. Its loss is written as the loss of this one of MegaMek's.
const WRECKED_LOCATION: usize = 1;

pub(super) fn tags(design: &Design, condition: &Condition) -> Vec<Tag> {
    let unit = DamagedUnit { design, condition };
    let mut tags = Vec::new();
    if design.kind() == UnitKind::NonCombatant && condition.is_write_off(design) {
        tags.push(Tag::location(WRECKED_LOCATION, true));
    }
    match design.blueprint().frame {
        Frame::Vehicle(_) => tags.extend(unit.vehicle_systems()),
        Frame::Fighter(_) => tags.extend(unit.fighter_systems()),
        _ if condition.mp_lost() > 0 => tags.push(unit.motive_damage()),
        _ => {}
    }
    tags.extend(unit.counted_criticals());
    for place in layout::mul_locations(design) {
        tags.extend(unit.location(place));
    }
    tags
}

struct DamagedUnit<'a> {
    design: &'a Design,
    condition: &'a Condition,
}

impl DamagedUnit<'_> {
    fn is_hit(&self, slot: Option<Slot>) -> bool {
        slot.is_some_and(|slot| self.condition.hits().overlaps(slot.into()))
    }

    fn hits(&self, system: System) -> u8 {
        (self.design.system(system) & self.condition.hits()).count()
    }

    fn motive_damage(&self) -> Tag {
        let mut total_penalty = 0;
        let mut hit_bits = 0;
        for (slot, penalty) in layout::motive_penalties(self.design) {
            if self.is_hit(Some(slot)) {
                total_penalty += penalty;
                hit_bits |= 1 << (penalty - 1);
            }
        }
        let mut motive = Tag::new("motive")
            .with("damage", self.condition.mp_lost())
            .with("penalty", total_penalty);
        if hit_bits > 0 {
            motive.set("hits", hit_bits);
        }
        motive
    }

    fn vehicle_systems(&self) -> Vec<Tag> {
        let mut tags = vec![self.motive_damage()];
        let turret_drive = self.design.system(System::TurretDrive) & self.design.slots_in(Location::Turret);
        if turret_drive.overlaps(self.condition.hits()) {
            tags.push(Tag::turret_lock());
        }
        tags
    }

    fn fighter_systems(&self) -> Vec<Tag> {
        let mut tags = vec![Tag::new("structural").with("integrity", self.condition.structure(Location::Body))];
        if let Some(sinks) = self.design.blueprint().heat_sinks() {
            tags.push(Tag::new("heat").with("sinks", sinks.count.saturating_sub(self.hits(System::Cooling))));
        }
        tags
    }

    /// The critical hits that a list gives as counts, which for any one kind of unit share an element.
    fn counted_criticals(&self) -> Option<Tag> {
        let mut tag = None;
        for counted in layout::counted_criticals(self.design.kind()) {
            let hits = self.hits(counted.system);
            if hits > 0 {
                tag.get_or_insert_with(|| Tag::new(counted.element))
                    .set_count(counted.attribute, hits.into());
            }
        }
        tag
    }

    /// Gives `None` if the location is whole and holds no ammunition.
    fn location(&self, place: MulLocation) -> Option<Tag> {
        let Self { design, condition } = *self;
        let location = place.location;
        let is_solid = place.can_be_destroyed(design);
        let is_lost = is_solid && condition.is_lost(location) && !design.fresh().is_lost(location);
        let mut tag = Tag::location(place.index, is_lost);
        for layer in [Layer::Front, Layer::Internal, Layer::Rear] {
            let points_left = place.points_left(design, condition, layer);
            if !is_lost && points_left != place.full_points(design, layer) {
                tag.push(Tag::armor(layer, points_left));
            }
        }
        if is_solid && condition.is_flooded(location) {
            tag.push(Tag::breached());
        }
        for socket in place.slots(design) {
            tag.extend(self.slot(socket, is_lost));
        }
        if self.is_hit(place.system(design, System::Stabiliser)) {
            tag.push(Tag::hit_stabiliser());
        }
        if location == Location::FrontTurret && self.is_hit(place.system(design, System::TurretDrive)) {
            tag.push(Tag::turret_lock());
        }
        if is_lost || !tag.is_empty() { Some(tag) } else { None }
    }

    /// Gives `None` unless the slot is hit or holds ammunition.
    fn slot(&self, socket: MulSlot, is_location_lost: bool) -> Option<Tag> {
        let part = &self.design.parts()[socket.part];
        let is_hit = self.is_hit(socket.slot);
        let shots = self.shots(socket.part);
        // MegaMek would mend a slot that a lost location listed without a hit.
        if !is_hit && (shots.is_none() || is_location_lost) {
            return None;
        }
        let item = match part.item.role {
            ItemRole::System(_) => "System",
            _ => part.item.keys.first().unwrap_or(&part.name),
        };
        Some(Tag::slot(&SlotState {
            number: socket.number,
            item,
            shots,
            is_hit,
            is_destroyed: is_hit,
        }))
    }

    /// A bin always states its shots, and a one-shot launcher only once it is spent.
    fn shots(&self, part: usize) -> Option<u16> {
        let (bin, _) = self.design.bins().find(|(_, bin)| bin.part == part)?;
        let shots = self.condition.shots(bin);
        let is_ammo = matches!(self.design.parts()[part].item.role, ItemRole::Ammo(_));
        if is_ammo || shots == 0 { Some(shots) } else { None }
    }
}
