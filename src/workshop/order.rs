//! One order for work on one machine, and what can hold it up.

use std::sync::Arc;

use super::refit::{RefitClass, RefitWork};
use super::{Stripping, Yard, repair};
use crate::money::CBills;
use crate::roster::{Machine, MachineId, Spare};
use crate::unit::{Design, Location};

/// A machine has at most one order of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderId {
    pub machine: MachineId,
    pub kind: OrderKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OrderKind {
    Repair,
    Refit,
    Strip,
}

impl OrderKind {
    pub const ALL: [Self; 3] = [Self::Repair, Self::Refit, Self::Strip];
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorkOrder {
    pub machine: MachineId,
    pub task: Task,
    /// These have been spent on work that is not yet finished.
    pub(crate) minutes: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// It mends and reloads. Each job is paid for as it is finished, with the parts that were ordered for it.
    Repair(Vec<PlannedPart>),
    Refit(RefitOrder),
    Strip,
}

/// The machine stays as it was until the last minute of the work, so that cancelling has nothing to put back.
#[derive(Clone, Debug, PartialEq)]
pub struct RefitOrder {
    pub design: Arc<Design>,
    pub has_kit: bool,
    pub paid: CBills,
    pub from_store: Vec<Spare>,
    /// The days until the last of what was bought has come.
    pub days_to_wait: u16,
}

/// One piece that a job needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedPart {
    pub spare: Spare,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Store,
    Dealer { days: u16 },
}

/// Why an order cannot be finished, however many hours it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// A repair names the part that will be the last to come.
    Parts { spare: Option<Spare>, days: u16 },
    /// Work of this class cannot be done where the force is.
    Site(RefitClass),
    /// Something is to be fitted in this location, which has been lost since the order was given.
    Location(Location),
}

impl PlannedPart {
    pub fn days_to_wait(self) -> u16 {
        match self.source {
            Source::Store => 0,
            Source::Dealer { days } => days,
        }
    }
}

impl RefitOrder {
    pub fn work_on(&self, machine: &Machine) -> RefitWork {
        RefitWork::between(&machine.design, &self.design, self.has_kit)
    }
}

impl WorkOrder {
    pub(super) fn new(machine: MachineId, task: Task) -> Self {
        Self {
            machine,
            task,
            minutes: 0,
        }
    }

    pub fn id(&self) -> OrderId {
        OrderId {
            machine: self.machine,
            kind: self.kind(),
        }
    }

    pub fn kind(&self) -> OrderKind {
        match self.task {
            Task::Repair(_) => OrderKind::Repair,
            Task::Refit(_) => OrderKind::Refit,
            Task::Strip => OrderKind::Strip,
        }
    }

    /// The money that cancelling it brings back.
    pub fn refund(&self) -> CBills {
        match &self.task {
            Task::Refit(refit) => refit.paid,
            Task::Repair(_) | Task::Strip => CBills::ZERO,
        }
    }

    pub fn parts_from_store(&self) -> impl Iterator<Item = Spare> + use<> {
        let spares = match &self.task {
            Task::Repair(parts) => {
                let own = parts.iter().filter(|part| part.source == Source::Store);
                own.map(|part| part.spare).collect()
            }
            Task::Refit(refit) => refit.from_store.clone(),
            Task::Strip => Vec::new(),
        };
        spares.into_iter()
    }

    /// A refit is paid for when it is ordered, so only a repair has anything left to pay.
    pub fn price_to_pay(&self, machine: &Machine) -> CBills {
        if self.kind() != OrderKind::Repair {
            return CBills::ZERO;
        }
        let replacements = self.parts_from_store().filter(|spare| spare.item().is_some());
        (machine.repair_price() - replacements.map(|spare| spare.price).sum()).max(CBills::ZERO)
    }

    pub fn minutes_left(&self, machine: &Machine) -> u32 {
        let minutes = match &self.task {
            Task::Repair(_) => machine.jobs().iter().map(|job| job.minutes).sum(),
            Task::Refit(refit) => refit.work_on(machine).minutes,
            Task::Strip => Stripping::of(machine).minutes,
        };
        minutes.saturating_sub(self.minutes)
    }

    /// A repair that is held up for a part goes on with its other jobs. A refit does not begin.
    pub fn hold(&self, machine: &Machine, yard: &Yard) -> Option<Hold> {
        match &self.task {
            Task::Repair(parts) => {
                let last = parts.iter().max_by_key(|part| part.days_to_wait())?;
                (last.days_to_wait() > 0).then_some(Hold::Parts {
                    spare: Some(last.spare),
                    days: last.days_to_wait(),
                })
            }
            Task::Refit(refit) => {
                let work = refit.work_on(machine);
                if !work.class.can_be_done_in(yard) {
                    Some(Hold::Site(work.class))
                } else if let Some(location) = work.lost_location(machine) {
                    Some(Hold::Location(location))
                } else {
                    let days = refit.days_to_wait;
                    (days > 0).then_some(Hold::Parts { spare: None, days })
                }
            }
            Task::Strip => None,
        }
    }

    /// Whether a technician would find anything to do on it today.
    pub(super) fn has_work_in_hand(&self, machine: &Machine, yard: &Yard) -> bool {
        match (&self.task, self.hold(machine, yard)) {
            (_, None) => true,
            (Task::Repair(parts), Some(_)) => !repair::jobs_in_hand(machine, parts).is_empty(),
            (Task::Refit(_) | Task::Strip, Some(_)) => false,
        }
    }

    /// Brings what it waits for a day nearer, and returns whether it was waiting for anything.
    pub(super) fn count_down_a_day(&mut self) -> bool {
        let mut was_waiting = false;
        let mut count_down = |days: &mut u16| {
            was_waiting |= *days > 0;
            *days = days.saturating_sub(1);
        };
        match &mut self.task {
            Task::Repair(parts) => {
                for part in parts {
                    if let Source::Dealer { days } = &mut part.source {
                        count_down(days);
                    }
                }
            }
            Task::Refit(refit) => count_down(&mut refit.days_to_wait),
            Task::Strip => {}
        }
        was_waiting
    }
}
