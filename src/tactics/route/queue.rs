//! The order in which a route's search takes its spots.

use super::{COST_PER_MP, Spot};

/// Spots that wait their turn, by the whole MP of the estimate of the way from the unit through them to the goal.
/// Within an MP they come in any order, which costs only a second visit now and then.
#[derive(Default)]
pub struct SpotQueue {
    /// For each MP, the last entry added, counted from 1.
    last: Vec<u32>,
    entries: Vec<QueuedSpot>,
    current_mp: usize,
}

#[derive(Clone, Copy)]
struct QueuedSpot {
    spot: Spot,
    cost: u32,
    /// The entry that was added before it for the same MP, counted from 1.
    previous: u32,
}

impl SpotQueue {
    pub fn clear(&mut self) {
        self.last.clear();
        self.entries.clear();
        self.current_mp = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, estimate: u32, spot: Spot, cost: u32) {
        let mp = ((estimate / COST_PER_MP) as usize).max(self.current_mp);
        if mp >= self.last.len() {
            self.last.resize(mp + 1, 0);
        }
        self.entries.push(QueuedSpot {
            spot,
            cost,
            previous: self.last[mp],
        });
        self.last[mp] = self.entries.len() as u32;
    }

    /// Takes the next spot and its cost, unless its estimate is beyond `limit`.
    #[inline(always)]
    pub fn pop(&mut self, limit: u32) -> Option<(Spot, u32)> {
        let last_mp = (limit / COST_PER_MP) as usize;
        while self.current_mp <= last_mp {
            let last = self.last.get_mut(self.current_mp)?;
            if *last != 0 {
                let entry = self.entries[*last as usize - 1];
                *last = entry.previous;
                return Some((entry.spot, entry.cost));
            }
            self.current_mp += 1;
        }
        None
    }
}
