//! Putting a draft's items in locations, and finding them slots there.

use super::{Draft, EditRefusal, ItemId};
use crate::unit::design::MIN_SPLIT_WEAPON_SLOTS;
use crate::unit::equipment::Feature;
use crate::unit::{Fault, Item, Location, Slot, SlotSet, Spot};

/// A stretch of neighbouring slots in a Mek's location.
pub(super) fn run(location: Location, first: u8, length: u8) -> SlotSet {
    let mut slots = SlotSet::default();
    for number in first..first.saturating_add(length).min(location.slot_count()) {
        slots |= Slot::in_mek(location, number).into();
    }
    slots
}

/// The number, from 0, of the first of these slots that is in the location.
pub(super) fn first_in(slots: SlotSet, location: Location) -> Option<u8> {
    (0..location.slot_count()).find(|&number| slots.overlaps(run(location, number, 1)))
}

impl Draft {
    /// Lists what is in each of a Mek's slots, or the items in a vehicle's location.
    pub fn slots(&self, location: Location) -> Vec<Option<ItemId>> {
        if self.shell.section(location).is_none() {
            return Vec::new();
        }
        let here = || self.items.iter().filter(|item| item.is_in(location));
        if !self.is_mek() {
            return here().map(|item| Some(item.id)).collect();
        }
        let holder = |number| here().find(|item| item.slots.overlaps(run(location, number, 1)));
        let mut slots: Vec<_> = (0..location.slot_count())
            .map(|number| holder(number).map(|item| item.id))
            .collect();
        // A faulty file may list more in a quad's front leg than it has slots for, and that is shown too.
        while slots.len() > self.shell.slot_count(location).into() && slots.last() == Some(&None) {
            slots.pop();
        }
        slots
    }

    /// Places or moves an item. It takes the first gap that fits, and others slide up only if there is none.
    pub fn place(&mut self, id: ItemId, location: Location) -> Result<(), EditRefusal> {
        self.move_to(id, location, None)
    }

    /// The item begins at that slot if it fits there.
    pub fn place_at(&mut self, id: ItemId, location: Location, slot: u8) -> Result<(), EditRefusal> {
        self.move_to(id, location, Some(slot))
    }

    fn move_to(&mut self, id: ItemId, location: Location, slot: Option<u8>) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            let index = draft.index_of(id)?;
            draft.check_movable(&draft.items[index])?;
            let item = &draft.items[index];
            let is_all_there = item.location == Some(location) && item.slots.within(location) == item.slots;
            // An item that is sent to where it is already stays in its slots.
            let present = first_in(item.slots, location);
            let size = item.size;
            draft.items[index].lift();
            let mut wanted = slot.into_iter().chain(present);
            let fitting = wanted.find(|&first| draft.is_free(location, first, size));
            draft.put(index, location, fitting)?;
            // A mount in a Mek's turret or in a sponson is left behind.
            draft.items[index].gear.marks.turret &= is_all_there;
            Ok(())
        })
    }

    pub fn unplace(&mut self, id: ItemId) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            let index = draft.index_of(id)?;
            draft.check_movable(&draft.items[index])?;
            draft.items[index].lift();
            Ok(())
        })
    }

    /// Puts so many of a large weapon's slots in one location, and the rest in its neighbour.
    pub fn split(
        &mut self,
        id: ItemId,
        first: Location,
        slots_in_first: u8,
        second: Location,
    ) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            let index = draft.index_of(id)?;
            draft.check_movable(&draft.items[index])?;
            draft.items[index].lift();
            draft.put_split(index, first, slots_in_first, second)
        })
    }

    pub(super) fn put_split(
        &mut self,
        index: usize,
        first: Location,
        slots_in_first: u8,
        second: Location,
    ) -> Result<(), EditRefusal> {
        let item = &self.items[index];
        let size = item.size;
        let is_large_weapon = |item: &Item| item.role.is_weapon() && item.slots >= MIN_SPLIT_WEAPON_SLOTS;
        let (outer, inner) = if first.transfers_to() == Some(second) {
            (first, second)
        } else {
            (second, first)
        };
        let are_neighbours = outer.transfers_to() == Some(inner) && !self.shell.is_leg(outer);
        if !self.is_mek() || !item.item().is_some_and(is_large_weapon) || !are_neighbours {
            return Err(EditRefusal::CannotSplit);
        }
        if !(1..size).contains(&slots_in_first) {
            return Err(EditRefusal::CannotSplit);
        }
        let shares = [(first, slots_in_first), (second, size - slots_in_first)];
        for (location, count) in shares {
            self.check_room(index, location, count)?;
        }
        for (location, count) in shares {
            self.take_slots(index, location, count, None);
        }
        self.arrive(index, inner);
        Ok(())
    }

    /// Places an item that is not placed. If it is refused, nothing has changed.
    pub(super) fn put(&mut self, index: usize, location: Location, slot: Option<u8>) -> Result<(), EditRefusal> {
        self.check_room(index, location, self.items[index].size)?;
        self.put_where_checked(index, location, slot);
        Ok(())
    }

    pub(super) fn put_where_checked(&mut self, index: usize, location: Location, slot: Option<u8>) {
        if self.is_mek() {
            self.take_slots(index, location, self.items[index].size, slot);
        }
        self.arrive(index, location);
    }

    fn arrive(&mut self, index: usize, location: Location) {
        self.items[index].location = Some(location);
        if !self.may_face_rear(&self.items[index]) {
            self.items[index].gear.marks.rear = false;
        }
    }

    /// Refuses a location that may not have this item, or that lacks so many slots for it.
    pub(super) fn check_room(&self, index: usize, location: Location, count: u8) -> Result<(), EditRefusal> {
        if self.shell.section(location).is_none() {
            return Err(EditRefusal::NoSuchLocation);
        }
        let entry = &self.items[index];
        if let Some(item) = entry.item() {
            item.check_place(&self.shell, location)?;
        }
        let spot = Spot::on(&self.shell, location);
        let is_mast = |item: &Item| item.is(Feature::MastMount);
        if location == Location::Rotor && !self.items.iter().filter_map(|item| item.item()).any(is_mast) {
            let (name, what) = (entry.name().into(), "a mast mount");
            return Err(Fault::NeedsThere { name, spot, what }.into());
        }
        if self.is_mek() && self.room_for(index, location) < count {
            let name = entry.name().into();
            return Err(EditRefusal::NoRoom { name, spot });
        }
        Ok(())
    }

    /// The slots of a Mek's location that this item could take.
    pub(super) fn room_for(&self, index: usize, location: Location) -> u8 {
        let mut room = self.free_in(location).count();
        let Some(item) = self.items[index].item() else {
            return room;
        };
        if self.displaces_forearm(item, location) {
            room += self.forearm_slots(location);
        }
        if let Some(pattern) = item.pattern() {
            let pieces = self.items.iter().filter(|other| other.item() == Some(item));
            let present = pieces.filter(|piece| piece.is_in(location)).count() as u8;
            room = room.min(pattern.slots_in(&self.shell, location).saturating_sub(present));
        }
        room
    }

    pub(super) fn free_in(&self, location: Location) -> SlotSet {
        let used = self
            .items
            .iter()
            .fold(SlotSet::default(), |used, item| used | item.slots);
        run(location, 0, self.shell.slot_count(location)) & !used
    }

    pub(super) fn is_free(&self, location: Location, first: u8, length: u8) -> bool {
        let slots = run(location, first, length);
        slots.count() == length && slots & self.free_in(location) == slots
    }

    /// Gives the item a stretch of slots in a location that is known to have room for it.
    fn take_slots(&mut self, index: usize, location: Location, count: u8, wanted: Option<u8>) {
        if let Some(item) = self.items[index].item()
            && self.displaces_forearm(item, location)
        {
            // They stay in the list until the draft settles, so that no index changes.
            for actuator in self.items.iter_mut().filter(|other| other.is_forearm_of(location)) {
                actuator.lift();
            }
        }
        let mut starts = wanted.into_iter().chain(0..location.slot_count());
        let first = match starts.find(|&first| self.is_free(location, first, count)) {
            Some(first) => first,
            None => self.open_gap(location, count),
        };
        self.items[index].slots |= run(location, first, count);
    }

    /// Slides items up, from the top, until so many slots are free below them. Returns the first of those slots.
    fn open_gap(&mut self, location: Location, count: u8) -> u8 {
        let mut order: Vec<usize> = (0..self.items.len()).collect();
        order.retain(|&index| !self.items[index].slots.within(location).is_empty());
        order.sort_by_key(|&index| first_in(self.items[index].slots, location));
        let mut next = 0;
        for (moved, &index) in order.iter().enumerate() {
            let rest = order[moved..].iter().map(|&index| self.items[index].slots);
            let in_the_way = rest.fold(SlotSet::default(), |all, slots| all | slots);
            let length = self.items[index].slots.within(location).count();
            if !in_the_way.overlaps(run(location, 0, next + count)) {
                break;
            }
            let slots = &mut self.items[index].slots;
            *slots = (*slots & !SlotSet::all_in(location)) | run(location, next, length);
            next += length;
        }
        next
    }
}
