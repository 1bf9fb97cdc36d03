//! Turns a blueprint's lists of gear into parts.

use super::Part;
use crate::unit::equipment::UNKNOWN;
use crate::unit::{Blueprint, Gear, Location, Section, Slot, SlotSet};

/// The fewest slots of a gun that may go on in the next location.
const SPLIT_GUN_SLOTS: u8 = 8;

/// A Mek's item is named once for each of its slots, so an entry joins an unfinished part if there is one.
pub(super) fn mount(blueprint: &Blueprint) -> Vec<Part> {
    let is_mek = blueprint.mek().is_some();
    let mut parts: Vec<Part> = Vec::new();
    // Limbs come first, so that a split gun is met at its outer end and finished further in.
    let mut sections: Vec<_> = blueprint.sections.iter().collect();
    sections.sort_by_key(|section| (is_mek && section.location.is_torso(), section.location.is_vital()));
    for &Section { location, ref gear, .. } in sections {
        let mut used = 0_u8;
        for gear in gear {
            used = used.saturating_add((!gear.marks.shared).into());
            let slots = if is_mek {
                Slot::in_mek(location, used.saturating_sub(1)).into()
            } else {
                SlotSet::default()
            };
            let item = gear.item().unwrap_or(&UNKNOWN);
            match parts
                .iter_mut()
                .find(|part| is_mek && continues(blueprint, part, gear, location))
            {
                _ if gear.is_empty() => {}
                Some(part) => {
                    // A split gun fires in the narrower arc, which is that of its inner location.
                    (part.slots, part.location) = (part.slots | slots, location);
                    (part.rear, part.armored) = (part.rear | gear.marks.rear, part.armored | gear.marks.armored);
                }
                None if gear.item().is_some() => parts.push(Part::new(item, location, slots, gear.marks)),
                None => parts.push(Part {
                    name: gear.name().into(),
                    ..Part::new(item, location, slots, gear.marks)
                }),
            }
        }
    }
    parts
}

fn continues(blueprint: &Blueprint, part: &Part, gear: &Gear, location: Location) -> bool {
    let (item, here) = (part.item, part.location == location);
    if item != gear.item().unwrap_or(&UNKNOWN) {
        return false;
    }
    match blueprint.slots_for(item) {
        _ if item.spread => true,
        _ if gear.item().is_none() => here && part.name == gear.name(),
        0 => here && part.marks.size.is_none_or(|size| f32::from(part.slots.count()) < size),
        size => {
            let split = item.slots >= SPLIT_GUN_SLOTS && part.location.inward() == Some(location);
            part.slots.count() < size && (here || split)
        }
    }
}
