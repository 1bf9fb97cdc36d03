//! What follows from an edit to a Mek: the slots that its heat sinks, armour, structure and sized items now take.

use super::slots::first_in;
use super::{Category, Draft};
use crate::unit::{Item, ItemRole, Location, Part, SlotSet};

impl Draft {
    pub(super) fn settle(&mut self) {
        if !self.is_mek() {
            return;
        }
        self.settle_sinks();
        self.settle_pieces();
        self.settle_sizes();
        for arm in Location::ARMS {
            if self.big_gun_in(arm).is_some() {
                self.items.retain(|item| !item.is_forearm_of(arm));
            }
        }
        // These are actuators that have made way for a gun.
        self.items
            .retain(|item| item.system().is_none() || item.location.is_some());
    }

    fn settle_sinks(&mut self) {
        let room = self.shell.room_for_sinks();
        while self.sinks_in_engine > room {
            self.sinks_in_engine -= 1;
            let mut gear = self.new_gear(self.sink_item());
            gear.marks.pod = false;
            self.push(gear, 1, None, SlotSet::default());
        }
        // An OmniMek's engine need not be filled.
        while !self.shell.is_omni()
            && self.sinks_in_engine < room
            && self.remove_last(|item| item.gear.role() == Some(&ItemRole::HeatSink))
        {
            self.sinks_in_engine += 1;
        }
    }

    /// Gives all that lies scattered its right number of slots.
    fn settle_pieces(&mut self) {
        let is_aboard = |wanted: &Item| self.items.iter().any(|item| item.item() == Some(wanted));
        let components = self.components().into_iter();
        let mut needs: Vec<_> = components.filter_map(|component| component.filler(is_aboard)).collect();
        self.items.retain(|item| {
            item.category() != Category::Structure || needs.iter().any(|&(needed, _)| item.item() == Some(needed))
        });
        for item in self.items.iter().filter_map(|item| item.item()) {
            if let Some(slots) = item.scattered_slots(&self.shell)
                && !needs.contains(&(item, slots))
            {
                needs.push((item, slots));
            }
        }
        for (needed, slots) in needs {
            let has = self.items.iter().filter(|item| item.item() == Some(needed)).count();
            for _ in has..slots.into() {
                self.push(self.new_gear(needed), 1, None, SlotSet::default());
            }
            for _ in slots.into()..has {
                self.remove_last(|item| item.item() == Some(needed));
            }
        }
    }

    /// An item whose size has changed stays in its location if it can, and is otherwise left to be placed.
    fn settle_sizes(&mut self) {
        // Building the design is slow, and only a few items need it.
        let mut design = None;
        for index in 0..self.items.len() {
            let entry = &self.items[index];
            let Some(item) = entry.item().filter(|item| !self.comes_in_pieces(item)) else {
                continue;
            };
            let needed = match item.slots {
                0 => {
                    let design = design.get_or_insert_with(|| self.design());
                    Part::new(item, Location::CenterTorso, entry.slots, entry.gear.marks).slots_needed(design)
                }
                stated => Some(stated),
            };
            if let Some(size) = needed
                && size != entry.size
            {
                self.resize(index, size);
            }
        }
    }

    fn resize(&mut self, index: usize, size: u8) {
        let item = &mut self.items[index];
        item.size = size;
        let Some(location) = item.location else {
            return;
        };
        let first = first_in(item.slots, location);
        item.lift();
        if self.check_room(index, location, size).is_ok() {
            self.put_where_checked(index, location, first);
        }
    }
}
