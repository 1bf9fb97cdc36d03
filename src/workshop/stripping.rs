//! Taking a machine apart for its spares.

use super::figures::FIGURES;
use super::{OrderId, OrderKind, Task, WorkOrder, Workshop};
use crate::money::CBills;
use crate::roster::{Machine, MachineId, Roster, Spare, SpareKind};

/// What stripping one machine would take and bring.
pub struct Stripping {
    pub spares: Vec<Spare>,
    pub minutes: u32,
    /// What the rest of it fetches. The scrap merchant takes off what the spares are worth.
    pub hulk_price: CBills,
}

impl Stripping {
    pub fn of(machine: &Machine) -> Self {
        let spares: Vec<_> = machine.sound_spares().collect();
        let minutes = spares.iter().map(|spare| match spare.kind {
            SpareKind::Gear(item) => FIGURES.minutes.for_item(item),
            SpareKind::Engine { .. } => FIGURES.minutes.engine,
            SpareKind::Gyro { .. } => FIGURES.minutes.gyro,
        });
        let spares_value: CBills = spares.iter().map(|spare| spare.sale_price()).sum();
        Self {
            minutes: minutes.sum(),
            hulk_price: (machine.scrap_price() - spares_value).max(CBills::ZERO),
            spares,
        }
    }

    /// What the spares would sell for.
    pub fn spares_value(&self) -> CBills {
        self.spares.iter().map(|spare| spare.sale_price()).sum()
    }
}

impl Workshop {
    /// Puts the machine at the end of the line, and stops any repairs to it.
    pub fn order_stripping(&mut self, machine: MachineId, roster: &mut Roster) {
        let kind = OrderKind::Repair;
        self.cancel(OrderId { machine, kind }, roster);
        self.orders.push(WorkOrder::new(machine, Task::Strip));
    }
}
