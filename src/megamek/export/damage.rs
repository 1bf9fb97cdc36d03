//! A unit's damage and ammunition as the elements of a list.

use super::tag::Tag;
use crate::megamek::mul::layout::{self, Layer, Place, Socket, TALLIES};
use crate::unit::{Condition, Design, Location, Role, Slot, System, UnitKind};

pub(super) fn tags(design: &Design, condition: &Condition) -> Vec<Tag> {
    let unit = Unit { design, condition };
    let mut tags = match design.kind() {
        UnitKind::Vehicle => unit.running_gear(),
        UnitKind::Fighter => unit.airframe(),
        UnitKind::NonCombatant if condition.is_write_off(design) => {
            vec![Tag::location(1, true)]
        }
        _ if condition.mp_lost() > 0 => vec![Tag::new("motive").with("damage", condition.mp_lost())],
        _ => Vec::new(),
    };
    tags.extend(unit.tallies());
    tags.extend(
        layout::places(design)
            .into_iter()
            .filter_map(|place| unit.location(place)),
    );
    tags
}

struct Unit<'a> {
    design: &'a Design,
    condition: &'a Condition,
}

impl Unit<'_> {
    fn is_hit(&self, slot: Option<Slot>) -> bool {
        slot.is_some_and(|slot| self.condition.hits().overlaps(slot.into()))
    }

    fn hits(&self, system: System) -> u8 {
        (self.design.system(system) & self.condition.hits()).count()
    }

    fn running_gear(&self) -> Vec<Tag> {
        let steering = || {
            layout::steering(self.design)
                .filter(|it| self.is_hit(Some(it.0)))
                .map(|it| it.1)
        };
        let bits: u16 = steering().map(|nth| 1 << (nth - 1)).sum();
        let motive = Tag::new("motive")
            .with("damage", self.condition.mp_lost())
            .with("penalty", steering().sum::<u16>())
            .with_any("hits", Some(bits).filter(|&bits| bits > 0));
        let drive = self.design.system(System::TurretDrive) & self.design.slots_in(Location::Turret);
        [motive]
            .into_iter()
            .chain(drive.overlaps(self.condition.hits()).then(Tag::turret_lock))
            .collect()
    }

    fn airframe(&self) -> Vec<Tag> {
        let integrity = Tag::new("structural").with("integrity", self.condition.structure(Location::Body));
        let sinks = self
            .design
            .blueprint()
            .heat_sinks()
            .map(|it| it.0.saturating_sub(self.hits(System::Cooling)));
        [integrity]
            .into_iter()
            .chain(sinks.map(|left| Tag::new("heat").with("sinks", left)))
            .collect()
    }

    fn tallies(&self) -> Option<Tag> {
        let own = TALLIES
            .into_iter()
            .filter(|tally| tally.0 == self.design.kind() && self.hits(tally.3) > 0);
        own.fold(None, |tag, (_, name, attribute, system)| {
            Some(
                tag.unwrap_or_else(|| Tag::new(name))
                    .with_count(attribute, self.hits(system).into()),
            )
        })
    }

    /// `None` if there is nothing to say of it.
    fn location(&self, place: Place) -> Option<Tag> {
        let Self { design, condition } = *self;
        let (at, is_solid) = (place.location, place.is_solid(design));
        let is_lost = is_solid && condition.is_lost(at) && !design.fresh().is_lost(at);
        let mut tag = Tag::location(place.index, is_lost);
        for layer in Layer::ALL.into_iter().filter(|_| !is_lost) {
            let left = Some(place.left(design, condition, layer)).filter(|&left| left != place.full(design, layer));
            tag.children.extend(left.map(|left| Tag::armor(layer, left)));
        }
        tag.children
            .extend((is_solid && condition.is_flooded(at)).then(|| Tag::new("breached")));
        tag.children.extend(
            place
                .sockets(design)
                .into_iter()
                .filter_map(|socket| self.slot(socket, is_lost)),
        );
        let is_unsteady = self.is_hit(place.system(design, System::Stabiliser));
        tag.children.extend(is_unsteady.then(Tag::hit_stabiliser));
        let is_locked = at == Location::FrontTurret && self.is_hit(place.system(design, System::TurretDrive));
        tag.children.extend(is_locked.then(Tag::turret_lock));
        (is_lost || !tag.children.is_empty()).then_some(tag)
    }

    /// For one that is hit or holds ammunition. MegaMek would mend any other that a lost location listed.
    fn slot(&self, socket: Socket, is_lost: bool) -> Option<Tag> {
        let (part, is_hit) = (&self.design.parts()[socket.part], self.is_hit(socket.slot));
        let bin = self.design.bins().find(|(_, bin)| bin.part == socket.part && !is_lost);
        let is_ammo = matches!(part.item.role, Role::Ammo(_));
        let shots = bin
            .map(|(id, _)| self.condition.shots(id))
            .filter(|&shots| is_ammo || shots == 0);
        let name = match part.item.role {
            Role::System(_) => "System",
            _ => part.item.keys.first().unwrap_or(&part.name),
        };
        (is_hit || shots.is_some()).then(|| {
            Tag::slot(socket.number, name, shots)
                .marked("isHit", is_hit)
                .marked("isDestroyed", is_hit)
        })
    }
}
