//! Ammunition that a Mek throws out before it can explode.
//!
//! The order is given with a round's fire. In the next round the Mek cannot fire that ammunition, run or jump, and a hit
//! on the back of its torso sets the ammunition off. At the end of that round it is gone.

use serde::{Deserialize, Serialize};

use super::Combatant;
use crate::unit::{BinId, ItemRole, Location, Slot};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct DumpedBin {
    bin: BinId,
    shots: u16,
}

impl Combatant {
    #[inline]
    pub fn is_dumping(&self) -> bool {
        !self.dumping.is_empty()
    }

    /// The bins that it could dump, with their locations. The load of a one-shot launcher is not among them.
    pub fn dumpable_bins(&self) -> impl Iterator<Item = (BinId, Location)> {
        self.design.bins().filter_map(|(id, bin)| {
            let part = &self.design.parts()[bin.part];
            let is_loose = matches!(part.item.role, ItemRole::Ammo(_)) && self.condition.shots(id) > 0;
            (is_loose && self.move_class.is_mek()).then_some((id, part.location))
        })
    }

    pub(super) fn begin_dumping(&mut self, bin: BinId) {
        let shots = self.condition.shots(bin);
        self.dumping.push(DumpedBin { bin, shots });
    }

    /// The shots that would explode with this bin, those that are on their way out included.
    pub(super) fn shots_aboard(&self, id: BinId) -> u16 {
        match self.dumping.iter().find(|dumped| dumped.bin == id) {
            Some(dumped) if self.slot_if_whole(id).is_some() => dumped.shots,
            _ => self.condition.shots(id),
        }
    }

    /// The slot of a bin that it is dumping and that could still explode.
    pub(super) fn explosive_bin_being_dumped(&self) -> Option<Slot> {
        let slots = self.dumping.iter().filter_map(|dumped| self.slot_if_whole(dumped.bin));
        let mut explosive = slots.filter(|&slot| {
            let part = self.design.part_in(slot);
            part.is_some_and(|part| self.explosion_damage(part) > 0)
        });
        explosive.next()
    }

    fn slot_if_whole(&self, wanted: BinId) -> Option<Slot> {
        let (_, bin) = self.design.bins().find(|&(id, _)| id == wanted)?;
        if bin.slots.overlaps(self.capabilities.disabled) {
            return None;
        }
        bin.slots.iter().next()
    }
}
