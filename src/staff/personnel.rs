//! Filling seats and support posts, spending experience, treating lasting wounds and answering events.

use std::cmp::Reverse;

use jiff::ToSpan;

use super::attempt;
use crate::campaign::{Campaign, PersonnelCommand};
use crate::money::CBills;
use crate::roster::{LIVES, Machine, MachineId, Person, PersonId, Trade};

const SPARE_CASH_PERCENT: u8 = 3;
/// A patient is back on duty within this many days of being treated.
const DAYS_FOR_TREATMENT: i64 = 14;

pub(super) fn hire_and_train(campaign: &mut Campaign) {
    answer_event(campaign);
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
        .filter_map(|(id, person)| best_ability(id, person).or_else(|| next_lesson(id, person)))
        .collect();
    for lesson in lessons {
        attempt(campaign, lesson);
    }
    treat_injuries(campaign);
}

/// The event itself says which choice is prudent. Without the money to spare for that, the staff takes the free one.
fn answer_event(campaign: &mut Campaign) {
    if let Some((incident, kind)) = campaign.pending_incident() {
        let is_affordable = kind.choices[kind.staff].price() <= spare_cash(campaign).max(CBills::ZERO);
        let choice = if is_affordable { kind.staff } else { kind.last_choice() };
        let answer = PersonnelCommand::Answer(incident.id, choice);
        attempt(campaign, answer);
    }
}

fn best_ability(id: PersonId, person: &Person) -> Option<PersonnelCommand> {
    if person.offered_abilities.is_empty() {
        return None;
    }
    let offered = person.offered_abilities.iter();
    let best = offered.max_by_key(|ability| ability.value_percent())?;
    Some(PersonnelCommand::Learn(id, best))
}

/// Each person trains the skill that is cheapest, which keeps them in step. Only officers train their leadership.
fn next_lesson(id: PersonId, person: &Person) -> Option<PersonnelCommand> {
    let skills = person.trade.skills().iter();
    let priced = skills.filter_map(|&skill| Some((PersonnelCommand::Train(id, skill), person.training_cost(skill)?)));
    let mut leadership = None;
    if person.is_officer()
        && person.trade.is_crew()
        && let Some(cost) = person.leadership_cost()
    {
        leadership = Some((PersonnelCommand::TrainLeadership(id), cost));
    }
    let (lesson, cost) = priced.chain(leadership).min_by_key(|&(_, cost)| cost)?;
    (cost <= person.experience_points).then_some(lesson)
}

/// Treatment takes a crew off duty for weeks, so it waits until the force is between jobs or on its way to one.
fn treat_injuries(campaign: &mut Campaign) {
    let landing = campaign.date().saturating_add(DAYS_FOR_TREATMENT.days());
    if campaign.contracts().iter().any(|contract| contract.start() < landing) {
        return;
    }
    let treatments: Vec<_> = campaign
        .roster()
        .people()
        .filter(|(_, person)| person.trade.is_crew() && person.retires_on.is_none())
        .filter_map(|(id, person)| Some(PersonnelCommand::Treat(id, *person.injuries.first()?)))
        .collect();
    for treatment in treatments {
        if LIVES.price_of_treatment <= spare_cash(campaign) {
            attempt(campaign, treatment);
        }
    }
}

/// The most that the staff spends at a time on something that the force could do without.
fn spare_cash(campaign: &Campaign) -> CBills {
    campaign.cash().percent(SPARE_CASH_PERCENT)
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

/// Gives the command that hires the first of the best candidates in the market, or else a recruit. A bounty is
/// paid only out of spare cash.
fn hire(campaign: &Campaign, trade: Trade, seat: Option<MachineId>) -> PersonnelCommand {
    let candidates = campaign.stock().candidates.iter();
    let best = candidates
        .filter(|(_, person)| person.trade == trade)
        .filter(|(_, person)| person.bounty() == CBills::ZERO || person.bounty() <= spare_cash(campaign))
        .min_by_key(|(_, person)| Reverse(person.experience()));
    match best {
        Some((&id, _)) => PersonnelCommand::Hire(id, seat),
        None => PersonnelCommand::Recruit(trade, seat),
    }
}
