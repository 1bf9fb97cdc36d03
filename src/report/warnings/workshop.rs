//! Warnings of damage that has no order, and of orders that are held up.

use super::{Remedy, WarningTopic, Warnings};
use crate::campaign::{Campaign, long_date};
use crate::report::count;
use crate::report::workshop::{Delay, date_after};
use crate::workshop::{Hold, OrderKind};

/// More machines than this that are out for want of parts are counted, and not named.
const MOST_NAMED: usize = 3;

pub(super) fn warn_of_work(campaign: &Campaign, warnings: &mut Warnings) {
    let roster = campaign.roster();
    warnings.add_count(
        WarningTopic::Repairs,
        campaign.awaiting_repair().count(),
        "machine",
        "needs repairs.",
        "need repairs.",
    );
    if roster.technicians() == 0 && !campaign.workshop().orders().is_empty() {
        warnings.add(WarningTopic::People, "Repairs are waiting for a technician.");
    }
    let mut stranded = Vec::new();
    for (id, hold) in campaign.holds() {
        let Some(machine) = roster.machine(id.machine) else {
            continue;
        };
        let name = machine.design.name();
        match hold {
            Hold::Parts { days, .. } if id.kind == OrderKind::Repair && machine.check_fit_to_fight().is_err() => {
                let due = long_date(date_after(campaign, days));
                stranded.push(format!("The {name} is out of action, and waits for parts until {due}."));
            }
            Hold::Parts { .. } => {}
            Hold::Site(_) | Hold::Location(_) => {
                let cause = Delay::of(campaign, machine, hold).cause;
                let text = format!("The refit of the {name} waits for {cause}.");
                warnings.add_with(WarningTopic::Repairs, text, Remedy::Nothing);
            }
        }
    }
    if stranded.len() > MOST_NAMED {
        let machines = count(stranded.len(), "machine");
        stranded = vec![format!("{machines} are out of action, and wait for parts.")];
    }
    for text in stranded {
        warnings.add_with(WarningTopic::Repairs, text, Remedy::Nothing);
    }
}

pub(super) fn warn_of_write_offs(campaign: &Campaign, warnings: &mut Warnings) {
    let machines = campaign.roster().machines();
    let write_offs = machines
        .filter(|&(id, machine)| machine.is_write_off() && !campaign.workshop().has_order(id, OrderKind::Strip));
    warnings.add_count(
        WarningTopic::Repairs,
        write_offs.count(),
        "machine",
        "is beyond repair, and can be stripped or sold for scrap.",
        "are beyond repair, and can be stripped or sold for scrap.",
    );
}
