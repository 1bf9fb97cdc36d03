//! Warnings about the force's people.

use super::{Remedy, WarningTopic, Warnings};
use crate::campaign::{Campaign, long_date};
use crate::report::count;
use crate::roster::Weariness;

pub(super) fn warn_of_event(campaign: &Campaign, warnings: &mut Warnings) {
    if let Some((incident, kind)) = campaign.pending_incident() {
        let name = campaign.name_of(incident.subject).unwrap_or_default();
        let text = format!("{} ({name}). Decide by {}.", kind.title, long_date(incident.last_day));
        warnings.add_with(WarningTopic::People, text, Remedy::Answer);
    }
}

pub(super) fn warn_of_people(campaign: &Campaign, warnings: &mut Warnings) {
    let mut people = campaign.roster().people();
    if let Some((id, person)) = people.find(|(_, person)| !person.offered_abilities.is_empty()) {
        let text = format!("{} has earned a special ability.", person.name);
        warnings.add_with(WarningTopic::People, text, Remedy::Person(id));
    }
    warn_of_fatigue(campaign, warnings);
    warn_of_notices(campaign, warnings);
}

/// Only those on the line matter, since the others are resting already.
fn warn_of_fatigue(campaign: &Campaign, warnings: &mut Warnings) {
    let assigned = campaign
        .contracts()
        .iter()
        .flat_map(|contract| contract.assigned.keys());
    let formations = assigned.filter_map(|&id| campaign.toe().get(id));
    let exhausted = formations
        .flat_map(|formation| campaign.force().members(formation))
        .filter_map(|(_, machine)| campaign.roster().crew_of(machine))
        .filter(|crew| crew.weariness() == Weariness::Exhausted)
        .count();
    if exhausted > 0 {
        let text = format!(
            "Exhausted and still on the line: {}. A relief would let them rest.",
            count(exhausted, "crew")
        );
        warnings.add_with(WarningTopic::Contract, text, Remedy::Nothing);
    }
}

fn warn_of_notices(campaign: &Campaign, warnings: &mut Warnings) {
    let people = campaign.roster().people();
    let leaving: Vec<_> = people
        .filter_map(|(_, person)| Some((person.retires_on?, &person.name)))
        .collect();
    let Some(&(day, name)) = leaving.iter().min() else {
        return;
    };
    let when = if day > campaign.date() {
        format!("from {}", long_date(day))
    } else {
        "as soon as no work is in hand".into()
    };
    let others = match leaving.len() - 1 {
        0 => String::new(),
        others => format!(" Notice has come from {} too.", count(others, "other")),
    };
    let text = format!("{name} will retire {when}.{others}");
    warnings.add_with(WarningTopic::People, text, Remedy::Nothing);
}
