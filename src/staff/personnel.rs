//! Filling seats and support posts, and spending experience.

use std::cmp::Reverse;

use super::attempt;
use crate::campaign::{Campaign, PersonnelCommand};
use crate::roster::{Machine, MachineId, Person, Skill, Trade};

pub(super) fn hire_and_train(campaign: &mut Campaign) {
    fill_seats(campaign);
    for trade in Trade::SUPPORT {
        for _ in 0..campaign.roster().vacancies(trade) {
            let command = hire(campaign, trade, None);
            attempt(campaign, command);
        }
    }
    let lessons: Vec<_> = campaign
        .roster()
        .people()
        .filter_map(|(id, person)| Some(PersonnelCommand::Train(id, skill_to_train(person)?)))
        .collect();
    for lesson in lessons {
        attempt(campaign, lesson);
    }
}

/// Each person trains the skill that is cheapest, which keeps gunnery and piloting in step.
fn skill_to_train(person: &Person) -> Option<Skill> {
    let skills = person.trade.skills().iter();
    let priced = skills.filter_map(|&skill| Some((skill, person.training_cost(skill)?)));
    let (skill, cost) = priced.min_by_key(|&(_, cost)| cost)?;
    (cost <= person.experience_points).then_some(skill)
}

/// A seat in the TO&E that is empty, or whose crew is in hospital.
struct OpenSeat {
    machine: MachineId,
    trade: Trade,
    is_empty: bool,
}

/// Spare crews take the open seats, and the staff hires for the empty ones that are left.
fn fill_seats(campaign: &mut Campaign) {
    let force = campaign.force();
    let needs_a_crew = |machine: &Machine| {
        let has_fit_crew = force.roster.crew_of(machine).is_some_and(Person::is_fit);
        !machine.is_mothballed() && !machine.is_placeholder() && !has_fit_crew
    };
    let members = force.toe.all().flat_map(|(_, formation)| force.members(formation));
    let seats: Vec<_> = members
        .filter(|(_, machine)| needs_a_crew(machine))
        .map(|(id, machine)| OpenSeat {
            machine: id,
            trade: machine.trade(),
            is_empty: machine.crew().is_none(),
        })
        .collect();
    for seat in seats {
        if let Some(command) = seat.command_to_fill(campaign) {
            attempt(campaign, command);
        }
    }
}

/// Gives the command that finds a crew for a machine that has none.
pub(super) fn command_to_crew(campaign: &Campaign, id: MachineId) -> Option<PersonnelCommand> {
    let machine = campaign.roster().machine(id)?;
    let seat = OpenSeat {
        machine: id,
        trade: machine.trade(),
        is_empty: true,
    };
    seat.command_to_fill(campaign).filter(|_| machine.crew().is_none())
}

impl OpenSeat {
    fn command_to_fill(&self, campaign: &Campaign) -> Option<PersonnelCommand> {
        let best = campaign
            .roster()
            .unseated()
            .filter(|(_, person)| person.trade == self.trade && (person.is_fit() || self.is_empty))
            .max_by_key(|(_, person)| (person.is_fit(), person.skills.value_percent()));
        match best {
            Some((person, _)) => Some(PersonnelCommand::Seat(person, self.machine)),
            None if self.is_empty => Some(hire(campaign, self.trade, Some(self.machine))),
            None => None,
        }
    }
}

/// Gives the command that hires the first of the best candidates in the market, or else a recruit.
fn hire(campaign: &Campaign, trade: Trade, seat: Option<MachineId>) -> PersonnelCommand {
    let candidates = campaign.stock().candidates.iter();
    let best = candidates
        .filter(|(_, person)| person.trade == trade)
        .min_by_key(|(_, person)| Reverse(person.experience()));
    match best {
        Some((&id, _)) => PersonnelCommand::Hire(id, seat),
        None => PersonnelCommand::Recruit(trade, seat),
    }
}
