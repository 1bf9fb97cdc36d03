//! Warnings of units that are missing or have no crew, each with the step that would put it right.

use super::{Remedy, WarningTopic, Warnings};
use crate::campaign::{Campaign, ContractCommand, Shortfall, long_date};
use crate::contract::Contract;
use crate::force::{Formation, Points};
use crate::report::count;
use crate::roster::{Machine, MachineId, Unready};
use crate::workshop::OrderKind;

/// More units than this that have no pilot are counted, and not named.
const MOST_NAMED: usize = 3;

/// A loss that is still excused is warned of at once, while there is time to make it good.
pub(super) fn warn_of_shortfall(campaign: &Campaign, contract: &Contract, warnings: &mut Warnings) {
    let Some(Shortfall { points, from }) = campaign.coming_shortfall(contract) else {
        return;
    };
    let title = contract.offer.title();
    let points = points.in_words();
    let day = long_date(from);
    let state = if from == campaign.date() {
        format!("{title} is {points} short.")
    } else if from == contract.start() {
        format!("{title} will be {points} short when you land, on {day}.")
    } else {
        format!("{title} will be {points} short from {day}, when your losses are no longer excused.")
    };
    let Advice { text, topic, remedy } = advice(campaign, contract);
    warnings.add_with(topic, format!("{state} {text}"), remedy);
}

struct Advice {
    text: &'static str,
    topic: WarningTopic,
    remedy: Remedy,
}

/// Advises only what can be done, and the cheapest of that first.
fn advice(campaign: &Campaign, contract: &Contract) -> Advice {
    let advise = |text, remedy| Advice {
        text,
        topic: WarningTopic::Contract,
        remedy,
    };
    if campaign.check(&ContractCommand::AssignEnough.into()).is_ok() {
        return advise("Assign more ready units.", Remedy::OnItsScreen);
    }
    let force = campaign.force();
    let assigned = contract.assigned.keys().filter_map(|&id| force.toe.get(id));
    let units: Vec<_> = assigned.flat_map(|formation| force.members(formation)).collect();
    if let Some(&(id, _)) = units.iter().find(|(_, machine)| lacks_crew(campaign, machine)) {
        return advise("Find a pilot.", Remedy::Crew(id));
    }
    let is_unready = |id| {
        let mut units = units.iter();
        units.any(|&(unit, machine)| unit == id && force.roster.readiness(machine).is_err())
    };
    if campaign.awaiting_repair().any(is_unready) {
        return Advice {
            topic: WarningTopic::Repairs,
            ..advise("Order repairs.", Remedy::OnItsScreen)
        };
    }
    let mut gaps = campaign.gaps().into_iter();
    if let Some(gap) = gaps.find(|gap| contract.assigned.contains_key(&gap.formation)) {
        return advise("Replace what is missing.", Remedy::Replace(gap.formation));
    }
    let mut formations = force.toe.combat_formations();
    let has_reserve = formations.any(|(id, formation)| {
        campaign.post_of(id).is_none() && contract.ready_points(force, formation) > Points::ZERO
    });
    if has_reserve {
        advise("Assign a formation from the reserve.", Remedy::OnItsScreen)
    } else {
        let text = "Nothing is left to assign. Unless you add a unit, it lasts until machines and crews are fit.";
        advise(text, Remedy::Nothing)
    }
}

/// Tells of the first gap, if the latest contract has cost a machine.
pub(super) fn warn_of_losses(campaign: &Campaign, warnings: &mut Warnings) {
    let history = campaign.history();
    let latest_signing = match campaign.contract() {
        Some(contract) => Some(contract.signed),
        None => history.contracts.last().map(|past| past.signed),
    };
    let Some(since) = latest_signing else { return };
    let recent_battles = history.battles.iter().rev().take_while(|battle| battle.date >= since);
    let mut recent_units = recent_battles.flat_map(|battle| &battle.units);
    if let Some(lost) = recent_units.find(|unit| unit.disposition.is_lost())
        && let Some(gap) = campaign.gaps().first()
        && let Some(formation) = campaign.toe().get(gap.formation)
    {
        let text = format!(
            "You have lost the {}. {} is {} under strength.",
            lost.name,
            formation.name,
            gap.room.in_words()
        );
        warnings.add_with(WarningTopic::Organisation, text, Remedy::Replace(gap.formation));
    }
}

pub(super) fn warn_of_empty_seats(campaign: &Campaign, warnings: &mut Warnings) {
    let force = campaign.force();
    let mut unmanned: Vec<(MachineId, &Machine, &Formation)> = Vec::new();
    for (_, formation) in force.toe.all() {
        for (id, machine) in force.members(formation) {
            if lacks_crew(campaign, machine) {
                unmanned.push((id, machine, formation));
            }
        }
    }
    if unmanned.len() > MOST_NAMED {
        let (first, ..) = unmanned[0];
        let text = format!("{} have no pilot.", count(unmanned.len(), "unit"));
        warnings.add_with(WarningTopic::Organisation, text, Remedy::Crew(first));
    } else {
        for (id, machine, formation) in unmanned {
            let text = format!("The {} in {} has no pilot.", machine.design.name(), formation.name);
            warnings.add_with(WarningTopic::Organisation, text, Remedy::Crew(id));
        }
    }
    warn_of_hangar(campaign, warnings);
}

/// A machine that has been bought into the hangar is easily forgotten there. It may also be a spare on purpose.
fn warn_of_hangar(campaign: &Campaign, warnings: &mut Warnings) {
    let roster = campaign.roster();
    let hangar = campaign.toe().hangar(roster).into_iter();
    let idle: Vec<_> = hangar
        .filter(|&id| !campaign.workshop().has_order(id, OrderKind::Strip))
        .filter_map(|id| roster.machine(id))
        .filter(|machine| machine.design.kind().fights() && lacks_crew(campaign, machine))
        .collect();
    let subject = match idle[..] {
        [] => return,
        [machine] => format!("The {} is", machine.design.name()),
        _ => format!("{} are", count(idle.len(), "machine")),
    };
    let text = format!("{subject} in the hangar, with no pilot and in no formation.");
    warnings.add_with(WarningTopic::Organisation, text, Remedy::Nothing);
}

fn lacks_crew(campaign: &Campaign, machine: &Machine) -> bool {
    campaign.roster().readiness(machine) == Err(Unready::NoCrew)
}
