//! The round in which a Mek dumps ammunition.

use std::mem;

use super::Battle;
use crate::battle::{Event, UnitId};

impl Battle {
    /// Opens the bins that were ordered dumped in the round before, and still hold something.
    pub(super) fn begin_dumps(&mut self) {
        for (unit, bins) in mem::take(&mut self.progress.dumps) {
            for bin in bins.iter() {
                if self.state[unit].is_active() && self.state[unit].condition.shots(bin) > 0 {
                    self.emit(Event::DumpBegan { unit, bin });
                }
            }
        }
    }

    pub(super) fn finish_dump(&mut self, unit: UnitId) {
        if self.state[unit].is_dumping() && self.state[unit].is_active() {
            self.emit(Event::DumpEnded { unit });
        }
    }

    /// A hit on the back of the torso, where the hatches are, sets off all that is on its way out.
    pub(super) fn explode_dumped_ammunition(&mut self, id: UnitId) {
        while self.state[id].is_active()
            && let Some(slot) = self.state[id].explosive_bin_being_dumped()
        {
            self.critical_hit(id, slot);
        }
    }
}
