//! Turns a blueprint's lists of gear into parts.

use super::{GearEntry, Part};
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
    for (slot, entry, gear) in sections.into_iter().flat_map(entries) {
        let location = entry.location;
        let slots = if is_mek { slot.into() } else { SlotSet::default() };
        if is_mek && let Some(part) = parts.iter_mut().find(|part| continues(blueprint, part, gear, location)) {
            part.slots |= slots;
            // A split gun fires in the narrower arc, which is that of its inner location.
            part.location = location;
            part.rear |= gear.marks.rear;
            part.armored |= gear.marks.armored;
            continue;
        }
        let mut part = Part::new(gear.item().unwrap_or(&UNKNOWN), location, slots, gear.marks);
        part.entry = Some(entry);
        if gear.item().is_none() {
            part.name = gear.name().into();
        }
        parts.push(part);
    }
    parts
}

/// The section's gear that is not empty, each with the slot that it would have in a Mek.
pub(super) fn entries(section: &Section) -> Vec<(Slot, GearEntry, &Gear)> {
    let location = section.location;
    let mut entries = Vec::new();
    let mut slots_used = 0_u8;
    for (index, gear) in section.gear.iter().enumerate() {
        if !gear.marks.shared {
            slots_used = slots_used.saturating_add(1);
        }
        if !gear.is_empty() {
            let slot = Slot::in_mek(location, slots_used.saturating_sub(1));
            entries.push((slot, GearEntry { location, index }, gear));
        }
    }
    entries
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
