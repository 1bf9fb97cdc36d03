//! The way from one system to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jiff::civil::Date;

use super::{LightYears, StarMap, StarSystem};

pub const LONGEST_JUMP: LightYears = LightYears(30.0);
const HOURS_IN_A_DAY: f64 = 24.0;

/// Whether a route may stop at the empty stars that bridge the map's gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectors {
    Use,
    Avoid,
}

pub struct JumpRoute<'a> {
    /// These include both ends.
    pub systems: Vec<&'a StarSystem>,
    /// The JumpShip is charged when the force reaches it, so this counts only the stops on the way.
    pub recharge_hours: u32,
    /// This is the flight out to the first jump point, and in from the last.
    pub transit_days: f64,
}

impl JumpRoute<'_> {
    pub fn jumps(&self) -> usize {
        self.systems.len() - 1
    }

    /// This is the whole journey from ground to ground. A part of a day counts as a day.
    pub fn days(&self) -> u32 {
        (self.transit_days + f64::from(self.recharge_hours) / HOURS_IN_A_DAY).ceil() as u32
    }
}

/// The order of the fields makes fewer jumps better than fewer hours.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TravelCost {
    jumps: u32,
    recharge_hours: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct JumpArrival {
    cost: TravelCost,
    system: usize,
    came_from: Option<usize>,
}

impl StarMap {
    /// Finds the route of the fewest jumps, and of those the one with the least time spent recharging. The date decides
    /// which charging stations there are.
    pub fn route(
        &self,
        from: &StarSystem,
        to: &StarSystem,
        date: Date,
        connectors: Connectors,
    ) -> Option<JumpRoute<'_>> {
        let start = self.index_of(&from.id)?;
        let goal = self.index_of(&to.id)?;
        let arrivals = self.best_arrivals(start, goal, date, connectors);
        let last = arrivals[goal]?;
        let backwards = std::iter::successors(Some(last), |arrival| arrivals[arrival.came_from?]);
        let mut systems: Vec<_> = backwards.map(|arrival| &self.systems()[arrival.system]).collect();
        systems.reverse();
        let transit_days = if start == goal {
            0.0
        } else {
            from.transit_days() + to.transit_days()
        };
        Some(JumpRoute {
            systems,
            recharge_hours: last.cost.recharge_hours,
            transit_days,
        })
    }

    /// Spreads out from `start`, the cheapest first, until it reaches `goal`. The result is by index of system.
    fn best_arrivals(&self, start: usize, goal: usize, date: Date, connectors: Connectors) -> Vec<Option<JumpArrival>> {
        let first = JumpArrival {
            cost: TravelCost::default(),
            system: start,
            came_from: None,
        };
        let mut best = vec![None; self.systems().len()];
        best[start] = Some(first);
        let mut queue = BinaryHeap::from([Reverse(first)]);
        while let Some(Reverse(arrival)) = queue.pop() {
            if arrival.system == goal {
                break;
            }
            let here = &self.systems()[arrival.system];
            let is_stop = arrival.system != start;
            let is_shunned = is_stop && here.is_connector && connectors == Connectors::Avoid;
            if is_shunned || best[arrival.system] != Some(arrival) {
                continue;
            }
            let wait = if is_stop { here.recharge_hours(date) } else { 0 };
            let cost = TravelCost {
                jumps: arrival.cost.jumps + 1,
                recharge_hours: arrival.cost.recharge_hours + wait,
            };
            for system in self.indexes_within(LONGEST_JUMP, here.position) {
                if best[system].is_none_or(|known| cost < known.cost) {
                    let next = JumpArrival {
                        cost,
                        system,
                        came_from: Some(arrival.system),
                    };
                    best[system] = Some(next);
                    queue.push(Reverse(next));
                }
            }
        }
        best
    }
}
