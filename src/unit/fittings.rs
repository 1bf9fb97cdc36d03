//! The systems that every vehicle, fighter and ProtoMek has without listing them, and slots for all that can be hit.

use super::Location::{self, *};
use super::equipment::Item;
use super::{Blueprint, ItemRole, Marks, Part, Slot, SlotSet, System, UnitKind};

/// Adds the systems to the parts, and gives each part its slots.
///
/// A Mek's file lists its systems and slots itself, and troops take no critical hits, so those are left as they are.
pub(super) fn complete(blueprint: &Blueprint, parts: &mut Vec<Part>) {
    let kind = blueprint.kind();
    if !matches!(kind, UnitKind::Vehicle | UnitKind::Fighter | UnitKind::ProtoMek) {
        return;
    }
    let mut free_slots = (0..Slot::MAX).map(Slot);
    let mut take_slots = |count: usize| {
        let mut slots = SlotSet::default();
        for slot in free_slots.by_ref().take(count) {
            slots |= slot.into();
        }
        slots
    };
    let mut systems = Vec::new();
    let mut fit = |location, fittings: &[(System, usize)]| {
        for &(system, hits) in fittings {
            let item = Item::of_system(system);
            systems.push(Part::new(item, location, take_slots(hits), Marks::default()));
        }
    };
    for location in blueprint.locations() {
        fit(location, systems_in(kind, location));
    }
    fit(Body, systems_in_hull(kind));
    for part in parts.iter_mut() {
        if part.item.role.is_hittable() && part.item.role != ItemRole::Passive {
            part.slots = take_slots(1);
        }
    }
    parts.extend(systems);
}

/// Each system comes with the number of critical hits that it can take.
fn systems_in(kind: UnitKind, location: Location) -> &'static [(System, usize)] {
    match (kind, location) {
        (UnitKind::Vehicle, Body) => &[],
        (UnitKind::Vehicle, Turret | FrontTurret) => &[(System::Stabiliser, 1), (System::TurretDrive, 1)],
        (UnitKind::Vehicle, _) => &[(System::Stabiliser, 1)],
        (UnitKind::ProtoMek, Head | LeftArm | RightArm) => &[(System::Limb, 2)],
        (UnitKind::ProtoMek, Torso | Legs) => &[(System::Limb, 3)],
        _ => &[],
    }
}

fn systems_in_hull(kind: UnitKind) -> &'static [(System, usize)] {
    use System::*;
    match kind {
        UnitKind::Vehicle => &[(Engine, 1), (Sensors, 4), (Steering, 3)],
        UnitKind::Fighter => &[(Engine, 3), (Sensors, 3), (FireControl, 3), (Avionics, 3), (Cooling, 8)],
        _ => &[],
    }
}
