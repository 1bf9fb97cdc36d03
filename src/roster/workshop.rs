//! The repair queue. Technicians share their day among the machines in it, and each job is paid for as it is finished.

use super::{Machine, MachineId, RATES, Roster, Trade};
use crate::money::CBills;

/// More than this many only get in each other's way.
const TECHNICIANS_ON_ONE_MACHINE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bay {
    pub(crate) machine: MachineId,
    /// These have been spent on jobs that are not yet finished.
    pub(crate) minutes: u32,
}

/// What was done to one machine in a day.
pub struct DayOfRepairs {
    pub machine: String,
    pub price: CBills,
    pub finished: bool,
}

/// Hands out one day's minutes, to the first in line first.
#[derive(Clone, Copy)]
struct Shift {
    minutes: u32,
    most_for_one_machine: u32,
}

impl Shift {
    fn take(&mut self, wanted: u32) -> u32 {
        let given = wanted.min(self.minutes).min(self.most_for_one_machine);
        self.minutes -= given;
        given
    }
}

impl Machine {
    fn repair_minutes(&self) -> u32 {
        self.jobs().iter().map(|job| job.minutes).sum()
    }
}

impl Roster {
    pub fn technicians(&self) -> u32 {
        self.on_duty(Trade::Technician).count() as u32
    }

    pub fn is_workshop_empty(&self) -> bool {
        self.workshop.is_empty()
    }

    pub fn is_under_repair(&self, id: MachineId) -> bool {
        self.workshop.iter().any(|bay| bay.machine == id)
    }

    /// Lists the machines that have jobs to be done and are not in the queue.
    pub fn awaiting_repair(&self) -> impl Iterator<Item = MachineId> {
        let damaged = self
            .machines()
            .filter(|(_, machine)| !machine.is_undamaged() && !machine.is_write_off());
        damaged.map(|(id, _)| id).filter(|&id| !self.is_under_repair(id))
    }

    /// The queue in order, with the days until each is done if money allows; `None` if there is nobody to do it.
    pub fn repair_schedule(&self) -> Vec<(MachineId, Option<u32>)> {
        self.schedule(&self.workshop)
    }

    /// What the queue will cost.
    pub fn repair_bill(&self) -> CBills {
        self.workshop
            .iter()
            .filter_map(|bay| self.machine(bay.machine))
            .map(|machine| machine.repair_price())
            .sum()
    }

    /// The days that this machine would take, in its place in the queue or joining at the end.
    pub fn days_to_repair(&self, id: MachineId) -> Option<u32> {
        let mut queue = self.workshop.clone();
        if !self.is_under_repair(id) {
            queue.push(Bay {
                machine: id,
                minutes: 0,
            });
        }
        let (_, days) = self.schedule(&queue).into_iter().find(|&(machine, _)| machine == id)?;
        days
    }

    pub fn start_repair(&mut self, id: MachineId) {
        if !self.is_under_repair(id) {
            self.workshop.push(Bay {
                machine: id,
                minutes: 0,
            });
        }
    }

    pub fn stop_repair(&mut self, id: MachineId) {
        self.workshop.retain(|bay| bay.machine != id);
    }

    /// A job that `cash` cannot pay for waits, and so do those after it on the same machine.
    pub fn work_for_a_day(&mut self, mut cash: CBills) -> Vec<DayOfRepairs> {
        let mut shift = self.shift();
        let mut reports = Vec::new();
        for mut bay in std::mem::take(&mut self.workshop) {
            let Some(machine) = self.machines.get_mut(&bay.machine) else {
                continue;
            };
            // With the shift used up, those further down the queue need not be looked at.
            if shift.minutes == 0 && bay.minutes == 0 && !machine.is_undamaged() {
                self.workshop.push(bay);
                continue;
            }
            let jobs = machine.jobs();
            let minutes_needed: u32 = jobs.iter().map(|job| job.minutes).sum();
            bay.minutes += shift.take(minutes_needed.saturating_sub(bay.minutes));
            let mut report = DayOfRepairs {
                machine: machine.design.name(),
                price: CBills::ZERO,
                finished: true,
            };
            for job in &jobs {
                if job.minutes > bay.minutes || job.price > cash.max(CBills::ZERO) {
                    report.finished = false;
                    break;
                }
                machine.finish(job);
                bay.minutes -= job.minutes;
                cash = cash - job.price;
                report.price += job.price;
            }
            if !report.finished {
                self.workshop.push(bay);
            }
            reports.push(report);
        }
        reports
    }

    pub(super) fn audit_workshop(&self) -> Result<(), String> {
        let is_sound = |bay: &Bay| self.machine(bay.machine).is_some() && bay.minutes < u32::MAX / 2;
        if !self.workshop.iter().all(is_sound) {
            return Err("the workshop holds a machine that is not in the roster".into());
        }
        Ok(())
    }

    fn shift(&self) -> Shift {
        let minutes = self
            .on_duty(Trade::Technician)
            .map(|experience| RATES.technician_minutes.of(experience))
            .fold(0, u32::saturating_add);
        Shift {
            minutes,
            most_for_one_machine: minutes / self.technicians().max(1) * TECHNICIANS_ON_ONE_MACHINE,
        }
    }

    /// Works through the queue day by day, on paper, to find the day on which each machine is done.
    fn schedule(&self, queue: &[Bay]) -> Vec<(MachineId, Option<u32>)> {
        struct PlannedRepair {
            machine: MachineId,
            minutes_left: u32,
            done_on_day: Option<u32>,
        }
        let mut all = Vec::new();
        for bay in queue {
            let minutes = self.machine(bay.machine).map_or(0, Machine::repair_minutes);
            all.push(PlannedRepair {
                machine: bay.machine,
                minutes_left: minutes.saturating_sub(bay.minutes),
                done_on_day: None,
            });
        }
        let whole_shift = self.shift();
        let mut day = 0;
        while whole_shift.minutes > 0 && all.iter().any(|repair| repair.done_on_day.is_none()) {
            day += 1;
            let mut shift = whole_shift;
            for repair in all.iter_mut().filter(|repair| repair.done_on_day.is_none()) {
                repair.minutes_left -= shift.take(repair.minutes_left);
                if repair.minutes_left == 0 {
                    repair.done_on_day = Some(day);
                }
            }
        }
        all.into_iter()
            .map(|repair| (repair.machine, repair.done_on_day))
            .collect()
    }
}
