//! Filling seats and support posts, and spending experience.

use std::cmp::Reverse;

use super::attempt;
use crate::campaign::{Campaign, Command, PersonnelCommand};
use crate::roster::{Keeping, Machine, MachineId, Trade};

pub(super) fn see_to(campaign: &mut Campaign) {
    fill_seats(campaign);
    let machines = campaign.roster().machines().count();
    for trade in Trade::SUPPORT {
        let employed = campaign
            .roster()
            .people()
            .filter(|(_, person)| person.trade == trade)
            .count();
        (employed..trade.wanted_for(machines)).for_each(|_| hire(campaign, trade, None));
    }
    // Each betters the skill that is cheapest, which keeps gunnery and piloting in step.
    let lessons = campaign.roster().people().filter_map(|(id, person)| {
        let costs = person
            .trade
            .skills()
            .iter()
            .filter_map(|&skill| Some((person.training_cost(skill)?, skill)));
        let (cost, skill) = costs.min_by_key(|&(cost, _)| cost)?;
        (cost <= person.experience_points).then_some(Command::Personnel(PersonnelCommand::Train(id, skill)))
    });
    for lesson in lessons.collect::<Vec<_>>() {
        attempt(campaign, lesson);
    }
}

/// Spare crews take the empty seats of the TO&E, and those of crews in hospital. It hires for the empty ones left.
fn fill_seats(campaign: &mut Campaign) {
    let (force, roster) = (campaign.force(), campaign.roster());
    let members = campaign.toe().all().flat_map(|(_, formation)| force.members(formation));
    let is_open = |it: &Machine| {
        it.keeping != Keeping::Mothballed
            && !it.is_placeholder()
            && roster.crew_of(it).is_none_or(|crew| !crew.is_fit())
    };
    let open: Vec<_> = members
        .filter(|(_, it)| is_open(it))
        .map(|(id, it)| (id, it.trade(), it.crew().is_none()))
        .collect();
    for (machine, trade, is_empty) in open {
        let spare = campaign
            .roster()
            .unseated()
            .filter(|(_, it)| it.trade == trade && (it.is_fit() || is_empty));
        let best = spare
            .max_by_key(|(_, person)| (person.is_fit(), person.skills.value_percent()))
            .map(|(id, _)| id);
        if let Some(person) = best {
            attempt(campaign, PersonnelCommand::Seat(person, machine));
        } else if is_empty {
            hire(campaign, trade, Some(machine));
        }
    }
}

/// The best in the market, or else a recruit.
fn hire(campaign: &mut Campaign, trade: Trade, seat: Option<MachineId>) {
    let candidates = campaign
        .stock()
        .candidates
        .iter()
        .filter(|(_, person)| person.trade == trade);
    let best = candidates
        .min_by_key(|(_, person)| Reverse(person.experience()))
        .map(|(&id, _)| id);
    attempt(
        campaign,
        best.map_or(Command::Personnel(PersonnelCommand::Recruit(trade, seat)), |id| {
            Command::Personnel(PersonnelCommand::Hire(id, seat))
        }),
    );
}
