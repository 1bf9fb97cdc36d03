//! A repair order's parts: finding them, and doing the jobs that do not wait for any.

use super::day::Shift;
use super::{Delivery, OrderKind, PlannedPart, Source, Store, Task, WorkOrder, Workshop, Yard};
use crate::money::CBills;
use crate::roster::{Machine, MachineId, RepairJob, Roster, Spare};
use crate::unit::SlotSet;

/// A broken part, which cannot be put right without another or without the parts to mend it.
struct Need {
    spare: Spare,
    slots: SlotSet,
}

impl Need {
    /// An engine or a gyro is mended, and anything else is replaced.
    fn is_replaced(&self) -> bool {
        self.spare.item().is_some()
    }
}

fn needs(machine: &Machine) -> Vec<Need> {
    let mut needs = Vec::new();
    let broken = machine.broken_slots();
    if broken.is_empty() || machine.is_write_off() {
        return needs;
    }
    let design = &machine.design;
    for system in Spare::SYSTEMS {
        let slots = design.system(system) & broken;
        if !slots.is_empty()
            && let Some(spare) = Spare::of_system(design, system)
        {
            needs.push(Need { spare, slots });
        }
    }
    for part in design.parts() {
        let is_broken = part.slots.overlaps(machine.condition.hits()) || machine.is_blown_off(part.location);
        if is_broken
            && let Some(spare) = Spare::of_part(design, part)
            && !spare.is_ammunition()
        {
            let slots = part.slots;
            needs.push(Need { spare, slots });
        }
    }
    needs
}

/// Leaves the order with one part for each need, in the same order. What is missing is taken from the store or
/// ordered, and what is no longer needed goes back.
pub(super) fn gather(parts: &mut Vec<PlannedPart>, machine: &Machine, store: &mut Store, yard: &Yard) {
    let mut earlier = std::mem::take(parts);
    for need in needs(machine) {
        let spare = need.spare;
        let source = match earlier.iter().position(|part| part.spare == spare) {
            Some(place) => earlier.remove(place).source,
            None => Source::Dealer {
                days: yard.wait_to_mend(spare),
            },
        };
        let would_spare_help = match source {
            Source::Store => false,
            Source::Dealer { days } => days > 0 || need.is_replaced(),
        };
        let source = if would_spare_help && store.take(spare, 1) {
            Source::Store
        } else {
            source
        };
        parts.push(PlannedPart { spare, source });
    }
    for part in earlier.into_iter().filter(|part| part.source == Source::Store) {
        store.add(part.spare, 1);
    }
}

/// Lists the jobs that wait for no part.
pub(super) fn jobs_in_hand(machine: &Machine, parts: &[PlannedPart]) -> Vec<RepairJob> {
    let mut missing = SlotSet::default();
    for (need, part) in needs(machine).iter().zip(parts) {
        if part.days_to_wait() > 0 {
            missing |= need.slots;
        }
    }
    machine.jobs_without(missing)
}

/// What a day's repairs have to draw on.
pub(super) struct Means<'a> {
    pub shift: &'a mut Shift,
    pub cash: CBills,
    pub store: &'a mut Store,
    pub yard: &'a Yard,
}

/// Does a day's work on one machine, and returns its price. A job that the cash cannot pay for waits, and so do those
/// after it.
pub(super) fn work(machine: &mut Machine, parts: &mut Vec<PlannedPart>, minutes: &mut u32, means: Means) -> CBills {
    gather(parts, machine, means.store, means.yard);
    let jobs = jobs_in_hand(machine, parts);
    let minutes_needed: u32 = jobs.iter().map(|job| job.minutes).sum();
    *minutes += means.shift.take(minutes_needed.saturating_sub(*minutes));

    let mut open: Vec<_> = needs(machine).into_iter().zip(std::mem::take(parts)).collect();
    let mut spent = CBills::ZERO;
    for job in &jobs {
        let is_fitted = |need: &Need| need.is_replaced() && need.slots.overlaps(job.slots);
        let own_parts = open
            .iter()
            .filter(|(need, part)| is_fitted(need) && part.source == Source::Store);
        let price = job.price - own_parts.map(|(need, _)| need.spare.price).sum();
        if job.minutes > *minutes || price > (means.cash - spent).max(CBills::ZERO) {
            break;
        }
        machine.finish(job);
        *minutes -= job.minutes;
        spent += price;
        open.retain(|(need, _)| !is_fitted(need));
    }
    for (need, part) in open {
        if need.slots.overlaps(machine.broken_slots()) {
            parts.push(part);
        } else if part.source == Source::Store {
            // The spare has gone into the machine, and the damaged one takes its place once it has been rebuilt.
            means.store.expect(Delivery {
                spare: part.spare,
                count: 1,
                days: means.yard.wait_to_mend(part.spare),
            });
        }
    }
    spent
}

impl Workshop {
    /// Puts the machine at the end of the line, unless it is in it, and finds or orders its parts.
    pub fn order_repair(&mut self, id: MachineId, roster: &Roster, yard: &Yard) {
        if let Some(machine) = roster.machine(id)
            && !self.has_order(id, OrderKind::Repair)
        {
            let mut parts = Vec::new();
            gather(&mut parts, machine, &mut self.store, yard);
            self.orders.push(WorkOrder::new(id, Task::Repair(parts)));
        }
    }

    /// Brings the parts of every repair up to date with its machine and with the store.
    pub fn gather_parts(&mut self, roster: &Roster, yard: &Yard) {
        for order in &mut self.orders {
            if let Task::Repair(parts) = &mut order.task
                && let Some(machine) = roster.machine(order.machine)
            {
                gather(parts, machine, &mut self.store, yard);
            }
        }
    }
}
