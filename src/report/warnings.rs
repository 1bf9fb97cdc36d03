//! What is wrong in a campaign, each with the place where it is put right.

use super::count;
use crate::campaign::{Campaign, Solvency, long_date};
use crate::contract::TERMS;
use crate::force::Points;
use crate::money::CBills;
use crate::roster::{Trade, Unready};

/// Cash that would last less than this many months is worth a warning.
const LOW_CASH_MONTHS: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Organisation,
    Contract,
    Battle,
    Repairs,
    People,
    Money,
}

pub struct Warning {
    pub topic: Topic,
    pub text: String,
}

/// The most pressing first.
pub fn warnings(campaign: &Campaign) -> Vec<Warning> {
    let (roster, force) = (campaign.roster(), campaign.force());
    let mut warnings = Vec::new();
    let mut warn = |topic, text: Option<String>| warnings.extend(text.map(|text| Warning { topic, text }));
    let some = |number: usize, noun: &str, [one, many]: [&str; 2]| {
        (number > 0).then(|| format!("{} {}", count(number, noun), if number == 1 { one } else { many }))
    };

    warn(
        Topic::Battle,
        campaign
            .engagement()
            .map(|battle| format!("The enemy is at {}. Deploy, or decline the battle.", battle.place)),
    );
    let words = campaign.words();
    warn(
        Topic::Battle,
        campaign
            .spoils()
            .map(|_| format!("There is {} to pick.", words.salvage)),
    );
    for contract in campaign.contracts() {
        let (title, short) = (contract.offer.title(), campaign.fulfilment(contract).short);
        let when = if contract.has_arrived(campaign.date()) {
            "today".into()
        } else {
            format!("by {}", long_date(contract.start()))
        };
        let missing = contract.quote.requirement.formation.count(short);
        warn(
            Topic::Contract,
            (short > 0).then(|| format!("{title} is {missing} short. Assign more ready units {when}.")),
        );
        let (warnings, most) = (contract.warnings, TERMS.most_warnings);
        let is_near_breach = 2 * u64::from(warnings) >= most.into();
        warn(
            Topic::Contract,
            is_near_breach.then(|| format!("{title}: {warnings} warnings, and {most} are a breach.")),
        );
    }
    warn(
        Topic::Money,
        match (campaign.solvency(), campaign.months_of_cash()) {
            (Solvency::Bankrupt, _) => {
                Some("You are bankrupt. You can start again with what the receivers leave.".into())
            }
            (Solvency::Notice(day), _) if campaign.cash() < CBills::ZERO => Some(format!(
                "Clear the overdraft by {}, or be declared bankrupt. Borrow, or sell a machine.",
                long_date(day)
            )),
            (Solvency::Notice(day), _) if campaign.is_failing() => Some(format!(
                "With no machine and no means to buy one, you will be wound up on {}.",
                long_date(day)
            )),
            _ if campaign.cash() < CBills::ZERO => {
                Some("The account is overdrawn, so nothing can be bought or repaired.".into())
            }
            (_, Some(..LOW_CASH_MONTHS)) => Some(format!("Cash will not last {LOW_CASH_MONTHS} months.")),
            _ => None,
        },
    );
    warn(
        Topic::Organisation,
        (force.points() == Points::ZERO)
            .then(|| "No unit in a combat formation scores points, so there are no offers.".into()),
    );
    warn(
        Topic::Organisation,
        some(
            roster.placeholders().count(),
            "unit",
            ["has no design. Match it", "have no design. Match them"],
        )
        .map(|it| it + " on the TO&E screen."),
    );
    warn(
        Topic::Repairs,
        some(
            roster.awaiting_repair().count(),
            "machine",
            ["needs repairs.", "need repairs."],
        ),
    );
    let unattended = roster.technicians() == 0 && !roster.is_workshop_empty();
    warn(
        Topic::People,
        unattended.then(|| "Repairs are waiting for a technician.".into()),
    );
    let is_untended = roster.on_duty(Trade::Doctor).next().is_none() && roster.people().any(|(_, it)| it.wounds > 0);
    warn(
        Topic::People,
        is_untended.then(|| "The wounded have no doctor, and will heal slowly.".into()),
    );
    warn(
        Topic::People,
        some(roster.unmanaged(), "machine", ["costs", "cost"])
            .map(|it| it + " more to keep, for want of an administrator."),
    );
    let members = || campaign.toe().all().flat_map(|(_, formation)| force.members(formation));
    let that_are = |state| {
        members()
            .filter(|(_, machine)| roster.readiness(machine) == Err(state))
            .count()
    };
    warn(
        Topic::Organisation,
        some(that_are(Unready::NoCrew), "unit", ["has no pilot.", "have no pilot."]),
    );
    let write_offs = roster.machines().filter(|(_, machine)| machine.is_write_off()).count();
    warn(
        Topic::Repairs,
        some(
            write_offs,
            "machine",
            [
                "is beyond repair, and can be sold for scrap.",
                "are beyond repair, and can be sold for scrap.",
            ],
        ),
    );
    warnings
}
