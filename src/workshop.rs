//! Work orders for repairs, refits and stripping, the store of parts that they draw on, and the player's own designs.
//!
//! An order names a machine and a task. What there is to do follows from the machine as it is on the day, so an order
//! stays true if the machine fights again before it is finished. Nothing here rolls dice.

mod audit;
mod day;
mod figures;
mod order;
mod refit;
mod repair;
mod schedule;
mod store;
mod stripping;
#[cfg(test)]
pub mod tests;
mod yard;

use std::sync::Arc;

pub use day::FinishedWork;
pub use order::{Hold, OrderId, OrderKind, PlannedPart, RefitOrder, Source, Task, WorkOrder};
pub use refit::{Obstacle, RefitClass, RefitPlan, RefitWork, check_same_chassis, tally};
pub use schedule::ScheduledOrder;
pub use store::{Delivery, Store};
pub use stripping::Stripping;
pub use yard::{Unobtainable, Worksite, Yard, has_machine_shop};

use crate::money::CBills;
use crate::roster::{MachineId, Roster};
use crate::unit::Design;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workshop {
    /// The first in line is worked on first.
    pub(crate) orders: Vec<WorkOrder>,
    pub(crate) store: Store,
    /// They are in order of name. Nothing that raises a force draws on them.
    pub(crate) designs: Vec<Arc<Design>>,
    /// These went today on changes that were made at once, and come out of the next shift.
    pub(crate) minutes_advanced: u32,
}

impl Workshop {
    pub fn orders(&self) -> &[WorkOrder] {
        &self.orders
    }

    pub fn order(&self, id: OrderId) -> Option<&WorkOrder> {
        self.orders.iter().find(|order| order.id() == id)
    }

    pub fn has_order(&self, machine: MachineId, kind: OrderKind) -> bool {
        self.order(OrderId { machine, kind }).is_some()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.store
    }

    pub fn designs(&self) -> &[Arc<Design>] {
        &self.designs
    }

    /// A day does nothing to a workshop that is at rest.
    pub fn is_at_rest(&self) -> bool {
        self.orders.is_empty() && self.store.deliveries.is_empty() && self.minutes_advanced == 0
    }

    /// Lists the machines that could be repaired, and have no order for that or to be stripped.
    pub fn awaiting_repair<'a>(&'a self, roster: &'a Roster) -> impl Iterator<Item = MachineId> {
        let damaged = roster
            .machines()
            .filter(|(_, machine)| !machine.is_undamaged() && !machine.is_write_off());
        damaged.map(|(id, _)| id).filter(|&id| {
            let mut orders = self.orders.iter();
            !orders.any(|order| order.machine == id && order.kind() != OrderKind::Refit)
        })
    }

    /// What the orders have yet to cost.
    pub fn bill(&self, roster: &Roster) -> CBills {
        let orders = self.orders.iter();
        orders
            .filter_map(|order| Some(order.price_to_pay(roster.machine(order.machine)?)))
            .sum()
    }

    /// What the store and its deliveries would sell for, with all that cancelling the orders would bring back.
    pub fn worth(&self) -> CBills {
        let mut worth = self.store.sale_value();
        for order in &self.orders {
            worth += order.refund() + order.parts_from_store().map(|spare| spare.sale_price()).sum();
        }
        worth
    }

    /// Takes the order out. Its machine is put back together, and its parts go back to the store.
    pub fn cancel(&mut self, id: OrderId, roster: &mut Roster) -> Option<WorkOrder> {
        let order = self.take_order(id)?;
        for spare in order.parts_from_store() {
            self.store.add(spare, 1);
        }
        if id.kind != OrderKind::Repair
            && let Some(machine) = roster.machine_mut(id.machine)
        {
            machine.is_in_pieces = false;
        }
        Some(order)
    }

    /// With no order to go before, it goes to the end of the line.
    pub fn move_order(&mut self, id: OrderId, before: Option<OrderId>) {
        if before == Some(id) {
            return;
        }
        if let Some(order) = self.take_order(id) {
            let place = self.orders.iter().position(|other| Some(other.id()) == before);
            self.orders.insert(place.unwrap_or(self.orders.len()), order);
        }
    }

    /// It takes the place of any design of the same name.
    pub fn save_design(&mut self, design: Arc<Design>) {
        self.delete_design(&design.name());
        self.designs.push(design);
        self.designs.sort_by_cached_key(|design| design.name());
    }

    pub fn delete_design(&mut self, name: &str) {
        self.designs.retain(|design| design.name() != name);
    }

    fn take_order(&mut self, id: OrderId) -> Option<WorkOrder> {
        let place = self.orders.iter().position(|order| order.id() == id)?;
        Some(self.orders.remove(place))
    }
}
