//! Which part each `<slot>` of a location stands for.

use super::{MulLocation, Share, mek_slots};
use crate::unit::{Carrier, Design, ItemRole, Location, Part, Slot, UnitKind};

/// MegaMek's location for what a fighter has in both wings. Muster keeps that with the fuselage's.
const BOTH_WINGS: usize = 4;

/// One `<slot>` of a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MulSlot {
    /// It counts from 1. A list has `N/A` for `None`.
    pub number: Option<usize>,
    /// This is a position among the design's parts.
    pub part: usize,
    /// It is `None` if nothing can hit the part.
    pub slot: Option<Slot>,
}

impl MulLocation {
    /// Lists the sockets in order of number. A superheavy Mek may have two with one number.
    pub fn slots(self, design: &Design) -> Vec<MulSlot> {
        match design.kind() {
            UnitKind::Mek => mek_sockets(design, self.location),
            UnitKind::ProtoMek => protomek_sockets(design, self.location),
            UnitKind::BattleArmor => numbered(design, |part| match self.index {
                0 => part.carrier() == Carrier::Squad,
                trooper => part.carrier().is_own_list_of(trooper as u8),
            }),
            UnitKind::Fighter if self.index == BOTH_WINGS => Vec::new(),
            _ if self.is_soldiers(design) || self.share == Share::SecondHalf => Vec::new(),
            // What the soldiers wear is not among the field guns.
            UnitKind::Infantry => numbered(design, |part| !matches!(part.item.role, ItemRole::Kit(_))),
            _ => numbered(design, |part| part.location == self.location && !is_system(part)),
        }
    }
}

fn is_system(part: &Part) -> bool {
    matches!(part.item.role, ItemRole::System(_))
}

/// Gives each wanted part a socket with no number.
fn unnumbered(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> Vec<MulSlot> {
    let mut sockets = Vec::new();
    for (index, part) in design.parts().iter().enumerate() {
        if is_wanted(part) {
            sockets.push(MulSlot {
                number: None,
                part: index,
                slot: part.slots.iter().next(),
            });
        }
    }
    sockets
}

fn numbered(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> Vec<MulSlot> {
    let mut sockets = unnumbered(design, is_wanted);
    for (socket, number) in sockets.iter_mut().zip(1..) {
        socket.number = Some(number);
    }
    sockets
}

fn mek_sockets(design: &Design, location: Location) -> Vec<MulSlot> {
    let blueprint = design.blueprint();
    let mut sockets = Vec::new();
    let Some(section) = blueprint.section(location) else {
        return sockets;
    };
    let slots = mek_slots(blueprint, section).into_iter();
    for (mek_slot, number) in slots.take(location.slot_count().into()).zip(1..) {
        let slot = Slot::in_mek(location, mek_slot.position as u8);
        for (index, part) in design.parts().iter().enumerate() {
            if part.slots.overlaps(slot.into()) {
                sockets.push(MulSlot {
                    number: Some(number),
                    part: index,
                    slot: Some(slot),
                });
            }
        }
    }
    sockets
}

/// Only the hits that a location's own system can take are numbered. MegaMek keeps all ammunition in the body.
fn protomek_sockets(design: &Design, location: Location) -> Vec<MulSlot> {
    let is_ammo = |part: &Part| matches!(part.item.role, ItemRole::Ammo(_));
    if location == Location::Body {
        return unnumbered(design, is_ammo);
    }
    let mut sockets = Vec::new();
    for (index, part) in design.parts().iter().enumerate() {
        if part.location == location && is_system(part) {
            for slot in part.slots.iter() {
                sockets.push(MulSlot {
                    number: Some(sockets.len() + 1),
                    part: index,
                    slot: Some(slot),
                });
            }
        }
    }
    sockets.extend(unnumbered(design, |part| {
        part.location == location && !is_system(part) && !is_ammo(part)
    }));
    sockets
}
