//! The order in which a route's search takes its spots.

use super::{SCALE, Spot};

/// Spots that wait their turn, by the whole MP of the estimate of the way from the unit through them to the goal.
/// Within an MP they come in any order, which costs only a second visit now and then.
#[derive(Default)]
pub struct Queue {
    /// For each MP, the last entry added, counted from 1.
    last: Vec<u32>,
    /// A spot, the cost at which it was added, and the entry before it.
    entries: Vec<(Spot, u32, u32)>,
    now: usize,
}

impl Queue {
    pub fn clear(&mut self) {
        self.last.clear();
        self.entries.clear();
        self.now = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, estimate: u32, spot: Spot, cost: u32) {
        let mp = ((estimate / SCALE) as usize).max(self.now);
        if mp >= self.last.len() {
            self.last.resize(mp + 1, 0);
        }
        self.entries.push((spot, cost, self.last[mp]));
        self.last[mp] = self.entries.len() as u32;
    }

    #[inline(always)]
    pub fn pop(&mut self, limit: u32) -> Option<(Spot, u32)> {
        while *self
            .last
            .get(self.now)
            .filter(|_| self.now <= (limit / SCALE) as usize)?
            == 0
        {
            self.now += 1;
        }
        let (spot, cost, before) = self.entries[self.last[self.now] as usize - 1];
        self.last[self.now] = before;
        Some((spot, cost))
    }
}
