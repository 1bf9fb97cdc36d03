//! A day in the workshop. Deliveries come, the technicians share their minutes among the orders, and what is done is
//! handed over.

use super::repair::{self, Means};
use super::{Delivery, OrderId, OrderKind, Stripping, Task, WorkOrder, Workshop, Yard};
use crate::money::CBills;
use crate::roster::{MachineId, RATES, Roster, Trade};

/// More than this many only get in each other's way.
const TECHNICIANS_ON_ONE_MACHINE: u32 = 2;

/// What the morning has brought.
#[derive(Default)]
pub struct Morning {
    pub deliveries: Vec<Delivery>,
    /// Their refits cannot go on here, so they have been put back together.
    pub reassembled: Vec<MachineId>,
}

/// What was repaired on one machine in a day.
pub struct DayOfRepairs {
    pub machine: String,
    pub price: CBills,
    pub finished: bool,
}

/// A refit or a stripping that has come to its end.
pub enum FinishedWork {
    Refit {
        machine: MachineId,
        former_name: String,
    },
    /// The machine is still in the roster, for the caller to strike off.
    Stripping {
        machine: MachineId,
        stripping: Stripping,
    },
}

/// Hands out one day's minutes, to the first in line first.
#[derive(Clone, Copy)]
pub struct Shift {
    pub(super) minutes: u32,
    most_for_one_machine: u32,
}

impl Shift {
    pub(super) fn of(roster: &Roster) -> Self {
        let minutes = roster
            .on_duty(Trade::Technician)
            .map(|experience| RATES.technician_minutes.of(experience))
            .fold(0, u32::saturating_add);
        Self {
            minutes,
            most_for_one_machine: minutes / roster.technicians().max(1) * TECHNICIANS_ON_ONE_MACHINE,
        }
    }

    pub(super) fn less(self, minutes: u32) -> Self {
        Self {
            minutes: self.minutes.saturating_sub(minutes),
            ..self
        }
    }

    pub(super) fn take(&mut self, wanted: u32) -> u32 {
        let given = wanted.min(self.minutes).min(self.most_for_one_machine);
        self.minutes -= given;
        given
    }
}

impl Workshop {
    /// Orders what is missing, and brings all that is on order a day nearer. Nothing changes in worth.
    pub fn begin_day(&mut self, roster: &mut Roster, yard: &Yard) -> Morning {
        self.gather_parts(roster, yard);
        let deliveries = self.store.pass_a_day();
        let mut reassembled = Vec::new();
        for order in &mut self.orders {
            order.count_down_a_day();
            if order.kind() == OrderKind::Refit
                && let Some(machine) = roster.machine_mut(order.machine)
                && machine.is_in_pieces
                && order.hold(machine, yard).is_some()
            {
                machine.is_in_pieces = false;
                order.minutes = 0;
                reassembled.push(order.machine);
            }
        }
        if !deliveries.is_empty() {
            self.gather_parts(roster, yard);
        }
        Morning {
            deliveries,
            reassembled,
        }
    }

    /// Gives today's minutes, less those that were spent ahead of it.
    pub fn begin_shift(&mut self, roster: &Roster) -> Shift {
        Shift::of(roster).less(std::mem::take(&mut self.minutes_advanced))
    }

    /// Whether any order could be worked on today, given a technician and money.
    pub fn has_work_in_hand(&self, roster: &Roster, yard: &Yard) -> bool {
        self.orders.iter().any(|order| {
            let machine = roster.machine(order.machine);
            machine.is_some_and(|machine| order.has_work_in_hand(machine, yard))
        })
    }

    /// Spends the shift, and finishes the repair jobs that `cash` can pay for. The other orders only gain minutes.
    pub fn work(&mut self, roster: &mut Roster, yard: &Yard, shift: &mut Shift, mut cash: CBills) -> Vec<DayOfRepairs> {
        let mut reports = Vec::new();
        let store = &mut self.store;
        self.orders.retain_mut(|order| {
            // With the shift used up, those further down the line need not be looked at.
            if shift.minutes == 0 && order.minutes == 0 {
                return true;
            }
            let Some(machine) = roster.machine_mut(order.machine) else {
                return false;
            };
            let Task::Repair(parts) = &mut order.task else {
                if order.hold(machine, yard).is_none() {
                    order.minutes += shift.take(order.minutes_left(machine));
                    machine.is_in_pieces = true;
                }
                return true;
            };
            let means = Means {
                shift,
                cash,
                store,
                yard,
            };
            let price = repair::work(machine, parts, &mut order.minutes, means);
            let finished = machine.is_undamaged() || machine.is_write_off();
            cash = cash - price;
            reports.push(DayOfRepairs {
                machine: machine.design.name(),
                price,
                finished,
            });
            !finished
        });
        reports
    }

    /// Lists the refits and strippings that have had all their minutes.
    pub fn due_orders(&self, roster: &Roster) -> Vec<OrderId> {
        let is_due = |order: &&WorkOrder| {
            order.kind() != OrderKind::Repair
                && roster
                    .machine(order.machine)
                    .is_some_and(|machine| machine.is_in_pieces && order.minutes_left(machine) == 0)
        };
        self.orders.iter().filter(is_due).map(WorkOrder::id).collect()
    }

    /// Ends a refit or a stripping. What comes off the machine goes to the store.
    pub fn finish(&mut self, id: OrderId, roster: &mut Roster) -> Option<FinishedWork> {
        let machine = roster.machine_mut(id.machine)?;
        match self.take_order(id)?.task {
            Task::Repair(_) => None,
            Task::Refit(refit) => {
                let former_name = machine.design.name();
                for spare in refit.work_on(machine).carry_out(machine, refit.design) {
                    self.store.add(spare, 1);
                }
                Some(FinishedWork::Refit {
                    machine: id.machine,
                    former_name,
                })
            }
            Task::Strip => {
                let stripping = Stripping::of(machine);
                for &spare in &stripping.spares {
                    self.store.add(spare, 1);
                }
                Some(FinishedWork::Stripping {
                    machine: id.machine,
                    stripping,
                })
            }
        }
    }

    /// Does the whole of a day, for a rehearsal that books nothing. Returns what it would cost.
    pub fn rehearse_a_day(&mut self, roster: &mut Roster, yard: &Yard, cash: CBills) -> CBills {
        self.begin_day(roster, yard);
        let mut shift = self.begin_shift(roster);
        let repairs = self.work(roster, yard, &mut shift, cash);
        for id in self.due_orders(roster) {
            self.finish(id, roster);
        }
        repairs.iter().map(|work| work.price).sum()
    }
}
