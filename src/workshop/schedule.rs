//! When each order will be done. The days are worked through on a copy, by the same steps as the real ones.

use std::collections::BTreeMap;

use super::day::Shift;
use super::{Hold, OrderId, WorkOrder, Workshop, Yard};
use crate::money::CBills;
use crate::roster::Roster;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScheduledOrder {
    pub id: OrderId,
    /// The days until it is done, if money allows. It is `None` if that day will not come as things stand.
    pub days: Option<u32>,
    pub hold: Option<Hold>,
    /// What it has yet to cost.
    pub price: CBills,
}

impl Workshop {
    /// The orders are in the order of the line.
    pub fn schedule(&self, roster: &Roster, yard: &Yard) -> Vec<ScheduledOrder> {
        let mut copy = self.clone();
        copy.gather_parts(roster, yard);
        let mut schedule = Vec::new();
        for order in &copy.orders {
            let machine = roster.machine(order.machine);
            schedule.push(ScheduledOrder {
                id: order.id(),
                days: None,
                hold: machine.and_then(|machine| order.hold(machine, yard)),
                price: machine.map_or(CBills::ZERO, |machine| order.price_to_pay(machine)),
            });
        }
        let days = copy.work_off(roster, yard);
        for order in &mut schedule {
            order.days = days.get(&order.id).copied();
        }
        schedule
    }

    /// Gives the day on which each order ends.
    fn work_off(mut self, roster: &Roster, yard: &Yard) -> BTreeMap<OrderId, u32> {
        let mut ends = BTreeMap::new();
        let whole_shift = Shift::of(roster);
        let mut machines = roster.with_only(self.orders.iter().map(|order| order.machine));
        let mut day = 0;
        let mut is_moving = whole_shift.minutes > 0;
        while is_moving && !self.orders.is_empty() {
            day += 1;
            let line: Vec<_> = self.orders.iter().map(WorkOrder::id).collect();
            let mut is_waiting = false;
            for order in &mut self.orders {
                is_waiting |= order.count_down_a_day();
            }
            if !self.store.pass_a_day().is_empty() {
                self.gather_parts(&machines, yard);
            }
            let mut shift = whole_shift.less(std::mem::take(&mut self.minutes_advanced));
            self.work(&mut machines, yard, &mut shift, CBills(i64::MAX));
            let due = self.due_orders(&machines);
            for &id in &due {
                self.finish(id, &mut machines);
            }
            if !due.is_empty() {
                self.gather_parts(&machines, yard);
            }

            // Orders keep their places, so one pass finds those that have left the line.
            let mut left = self.orders.iter().map(WorkOrder::id).peekable();
            for &id in &line {
                if left.next_if_eq(&id).is_none() {
                    ends.insert(id, day);
                }
            }
            is_moving = is_waiting || shift.minutes < whole_shift.minutes || self.orders.len() < line.len();
        }
        ends
    }
}
