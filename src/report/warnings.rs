//! What is wrong in a campaign, each with the place where it is put right.

use super::count;
use crate::campaign::Campaign;
use crate::force::Points;
use crate::money::CBills;
use crate::roster::Unready;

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
        campaign.engagement().map(|battle| format!("The enemy is at {}. Deploy, or decline the battle.", battle.place)),
    );
    let short = campaign.contract().zip(campaign.standing()).filter(|(_, standing)| standing.short > 0);
    warn(
        Topic::Contract,
        short.map(|(contract, standing)| {
            format!(
                "The contract is {} short. Assign more ready units before Monday's count.",
                contract.quote.requirement.formation.count(standing.short)
            )
        }),
    );
    warn(
        Topic::Money,
        match campaign.months_of_cash() {
            _ if campaign.is_bankrupt() => {
                Some("You are bankrupt: selling everything would not clear the overdraft.".into())
            }
            _ if campaign.cash() < CBills::ZERO => {
                Some("The account is overdrawn, so nothing can be bought or repaired.".into())
            }
            Some(..LOW_CASH_MONTHS) => Some(format!("Cash will not last {LOW_CASH_MONTHS} months.")),
            _ => None,
        },
    );
    warn(
        Topic::Organisation,
        (force.points() == Points::ZERO)
            .then(|| "No unit in a combat formation scores points, so there are no offers.".into()),
    );
    warn(Topic::Repairs, some(roster.awaiting_repair().count(), "machine", ["needs repairs.", "need repairs."]));
    let unattended = roster.technicians() == 0 && !roster.repair_schedule().is_empty();
    warn(Topic::People, unattended.then(|| "Repairs are waiting for a technician.".into()));
    let members = || campaign.toe().all().flat_map(|(_, formation)| force.members(formation));
    let that_are = |state| members().filter(|(_, machine)| roster.readiness(machine) == Err(state)).count();
    warn(Topic::Organisation, some(that_are(Unready::NoCrew), "unit", ["has no pilot.", "have no pilot."]));
    let write_offs = roster.machines().filter(|(_, machine)| machine.is_write_off()).count();
    warn(
        Topic::Repairs,
        some(
            write_offs,
            "machine",
            ["is beyond repair, and can be sold for scrap.", "are beyond repair, and can be sold for scrap."],
        ),
    );
    warnings
}
