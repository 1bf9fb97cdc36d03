//! Turns a blueprint's lists of gear into parts.

use super::{GearEntry, Part};
use crate::unit::equipment::UNKNOWN;
use crate::unit::{Blueprint, Gear, Location, Section, Slot, SlotSet};

/// A weapon of at least this many slots may be split between two neighbouring locations.
pub const MIN_SPLIT_WEAPON_SLOTS: u8 = 8;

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
        if !gear.marks.shares_slot {
            slots_used = slots_used.saturating_add(1);
        }
        if !gear.is_empty() {
            let slot = Slot::in_mek(location, slots_used.saturating_sub(1));
            entries.push((slot, GearEntry { location, index }, gear));
        }
    }
    entries
}

/// Whether this entry of a Mek's list is one more slot of the part.
fn continues(blueprint: &Blueprint, part: &Part, gear: &Gear, location: Location) -> bool {
    let is_here = part.location == location;
    let Some(item) = gear.item() else {
        return is_here && *part.item == UNKNOWN && part.name == gear.name();
    };
    if part.item != item {
        return false;
    }
    if item.spread {
        return true;
    }
    let slots_so_far = part.slots.count();
    match blueprint.slots_for(item) {
        0 => is_here && part.marks.size.is_none_or(|size| f32::from(slots_so_far) < size),
        full_size => {
            let is_split = item.slots >= MIN_SPLIT_WEAPON_SLOTS && part.location.transfers_to() == Some(location);
            slots_so_far < full_size && (is_here || is_split)
        }
    }
}
