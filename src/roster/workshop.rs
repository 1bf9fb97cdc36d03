//! The repair queue. Technicians share their day among the machines in it, and each job is paid for as it is finished.

use super::{MachineId, RATES, Roster, Trade};
use crate::money::CBills;

/// More than this many only get in each other's way.
const TECHNICIANS_ON_ONE_MACHINE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bay {
    pub(crate) machine: MachineId,
    /// Spent on jobs that are not yet finished.
    pub(crate) minutes: u32,
}

/// What was done to one machine in a day.
pub struct Work {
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

    /// Machines that have jobs to be done and are not in the queue.
    pub fn awaiting_repair(&self) -> impl Iterator<Item = MachineId> {
        let damaged = self
            .machines()
            .filter(|(_, machine)| !machine.is_whole() && !machine.is_write_off());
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
        let joining = (!self.is_under_repair(id)).then_some(Bay {
            machine: id,
            minutes: 0,
        });
        let queue: Vec<_> = self.workshop.iter().copied().chain(joining).collect();
        self.schedule(&queue).into_iter().find(|(machine, _)| *machine == id)?.1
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
    pub fn work_for_a_day(&mut self, mut cash: CBills) -> Vec<Work> {
        let mut shift = self.shift();
        let mut done = Vec::new();
        self.workshop.retain_mut(|bay| {
            let Some(machine) = self.machines.get_mut(&bay.machine) else {
                return false;
            };
            // With the shift used up, those further down the queue need not be looked at.
            if shift.minutes == 0 && bay.minutes == 0 && !machine.is_whole() {
                return true;
            }
            let jobs = machine.jobs();
            bay.minutes += shift.take(
                jobs.iter()
                    .map(|job| job.minutes)
                    .sum::<u32>()
                    .saturating_sub(bay.minutes),
            );
            let mut work = Work {
                machine: machine.design.name(),
                price: CBills::ZERO,
                finished: true,
            };
            for job in &jobs {
                if job.minutes > bay.minutes || job.price > cash.max(CBills::ZERO) {
                    work.finished = false;
                    break;
                }
                machine.finish(job);
                (bay.minutes, cash, work.price) = (bay.minutes - job.minutes, cash - job.price, work.price + job.price);
            }
            let stays = !work.finished;
            done.push(work);
            stays
        });
        done
    }

    pub(super) fn audit_workshop(&self) -> Result<(), String> {
        let is_sound = |bay: &Bay| self.machine(bay.machine).is_some() && bay.minutes < u32::MAX / 2;
        self.workshop
            .iter()
            .all(is_sound)
            .then_some(())
            .ok_or("the workshop holds a machine that is not in the roster".into())
    }

    fn shift(&self) -> Shift {
        let days = self
            .on_duty(Trade::Technician)
            .map(|experience| RATES.technician_minutes[experience as usize]);
        let (minutes, technicians) = days.fold((0_u32, 0), |(sum, count), day| (sum.saturating_add(day), count + 1));
        Shift {
            minutes,
            most_for_one_machine: minutes / technicians.max(1) * TECHNICIANS_ON_ONE_MACHINE,
        }
    }

    fn schedule(&self, queue: &[Bay]) -> Vec<(MachineId, Option<u32>)> {
        let minutes = |bay: &Bay| {
            self.machine(bay.machine)
                .map_or(0, |it| it.jobs().iter().map(|job| job.minutes).sum())
        };
        let mut left: Vec<_> = queue
            .iter()
            .map(|bay| (minutes(bay).saturating_sub(bay.minutes), None))
            .collect();
        let (whole_shift, mut day) = (self.shift(), 0);
        while whole_shift.minutes > 0 && left.iter().any(|(_, done)| done.is_none()) {
            day += 1;
            let mut shift = whole_shift;
            for (minutes, done) in left.iter_mut().filter(|(_, done)| done.is_none()) {
                *minutes -= shift.take(*minutes);
                *done = (*minutes == 0).then_some(day);
            }
        }
        queue
            .iter()
            .zip(left)
            .map(|(bay, (_, done))| (bay.machine, done))
            .collect()
    }
}
