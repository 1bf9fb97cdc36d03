//! Checks a workshop that was read from a file.

use std::collections::BTreeSet;

use super::refit::check_same_chassis;
use super::{OrderKind, Task, WorkOrder, Workshop};
use crate::money::CBills;
use crate::roster::{Machine, Roster};

impl Workshop {
    /// What is wrong with it, if anything is.
    pub fn audit(&self, roster: &Roster) -> Result<(), String> {
        let mut ids = BTreeSet::new();
        for order in &self.orders {
            let number = order.machine.number();
            let Some(machine) = roster.machine(order.machine) else {
                return Err(format!("an order is for machine {number}, which is not in the roster"));
            };
            if !ids.insert((order.machine, order.kind())) {
                return Err(format!("machine {number} has the same order twice"));
            }
            audit_order(order, machine).map_err(|fault| format!("the order for machine {number}: {fault}"))?;
        }
        for (id, machine) in roster.machines() {
            let has = |kind| ids.contains(&(id, kind));
            let number = id.number();
            if has(OrderKind::Strip) && (has(OrderKind::Repair) || has(OrderKind::Refit)) {
                return Err(format!("machine {number} is to be stripped, and has another order too"));
            } else if machine.is_in_pieces && !has(OrderKind::Strip) && !has(OrderKind::Refit) {
                return Err(format!(
                    "machine {number} is in pieces, and has no order that explains it"
                ));
            }
        }
        self.audit_store()
    }

    fn audit_store(&self) -> Result<(), String> {
        let shelves = &self.store.shelves;
        for (place, &(spare, count)) in shelves.iter().enumerate() {
            if count == 0 || shelves[..place].iter().any(|&(other, _)| other == spare) {
                return Err(format!("the store lists the {spare} twice, or with a count of 0"));
            }
        }
        match self.store.deliveries.iter().find(|delivery| delivery.count == 0) {
            Some(delivery) => Err(format!("a delivery of the {} has a count of 0", delivery.spare)),
            None => Ok(()),
        }
    }
}

fn audit_order(order: &WorkOrder, machine: &Machine) -> Result<(), String> {
    if order.minutes >= u32::MAX / 2 {
        return Err("it has had more minutes than any work takes".into());
    }
    if let Task::Refit(refit) = &order.task {
        check_same_chassis(&machine.design, &refit.design).map_err(|obstacle| obstacle.to_string())?;
        if refit.paid < CBills::ZERO {
            return Err("less than nothing was paid for it".into());
        }
    }
    Ok(())
}
