//! The systems that every vehicle, fighter and ProtoMek has without listing them, and slots for all that can be hit.

use super::Location::{self, *};
use super::equipment::Item;
use super::{Blueprint, Marks, Part, Role, Slot, SlotSet, System, UnitKind};

/// A Mek's file says all this itself, and soldiers take no critical hits.
pub(super) fn complete(blueprint: &Blueprint, parts: &mut Vec<Part>) {
    if !matches!(
        blueprint.kind(),
        UnitKind::Vehicle | UnitKind::Fighter | UnitKind::ProtoMek
    ) {
        return;
    }
    let mut free = (0..Slot::MOST).map(Slot);
    let mut take = |count: usize| {
        free.by_ref()
            .take(count)
            .fold(SlotSet::default(), |slots, slot| slots | slot.into())
    };
    let fitted = blueprint
        .locations()
        .flat_map(|at| systems_in(blueprint, at).iter().map(move |&it| (at, it)));
    let systems: Vec<_> = fitted
        .chain(in_the_hull(blueprint).iter().map(|&system| (Body, system)))
        .map(|(location, (system, slots))| Part::new(Item::of_system(system), location, take(slots), Marks::default()))
        .collect();
    for part in parts
        .iter_mut()
        .filter(|part| part.item.role.is_hittable() && part.item.role != Role::Passive)
    {
        part.slots = take(1);
    }
    parts.extend(systems);
}

/// Each system with the hits that it can take.
fn systems_in(blueprint: &Blueprint, location: Location) -> &'static [(System, usize)] {
    match (blueprint.kind(), location) {
        (UnitKind::Vehicle, Body) => &[],
        (UnitKind::Vehicle, Turret | FrontTurret) => &[(System::Stabiliser, 1), (System::TurretDrive, 1)],
        (UnitKind::Vehicle, _) => &[(System::Stabiliser, 1)],
        (UnitKind::ProtoMek, Head | LeftArm | RightArm) => &[(System::Limb, 2)],
        (UnitKind::ProtoMek, Torso | Legs) => &[(System::Limb, 3)],
        _ => &[],
    }
}

fn in_the_hull(blueprint: &Blueprint) -> &'static [(System, usize)] {
    use System::*;
    match blueprint.kind() {
        UnitKind::Vehicle => &[(Engine, 1), (Sensors, 4), (Steering, 3)],
        UnitKind::Fighter => &[(Engine, 3), (Sensors, 3), (FireControl, 3), (Avionics, 3), (Cooling, 8)],
        _ => &[],
    }
}
