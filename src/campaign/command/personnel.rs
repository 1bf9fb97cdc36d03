//! Commands that hire, seat, train and dismiss people.

use super::Bill;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::dice::Dice;
use crate::money::{Account, CBills};
use crate::roster::{CandidateId, MachineId, Person, PersonId, Skill, Trade};
use crate::unit::Experience;

#[derive(Clone, Debug, PartialEq)]
pub enum PersonnelCommand {
    Seat(PersonId, MachineId),
    Unseat(PersonId),
    /// Hires a green recruit, who takes the seat if one is given.
    Recruit(Trade, Option<MachineId>),
    /// Hires one of the market's candidates, who takes the seat if one is given.
    Hire(CandidateId, Option<MachineId>),
    Dismiss(PersonId),
    Train(PersonId, Skill),
}

impl PersonnelCommand {
    pub(super) fn is_undoable(&self) -> bool {
        matches!(self, Self::Seat(..) | Self::Unseat(_))
    }

    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match *self {
            Self::Seat(id, machine) => {
                let person = campaign.person(id)?;
                check_seat(campaign, &person.name, person.trade, machine)?;
                campaign.check_free_to_move(id)?;
                Ok(Bill::FREE)
            }
            Self::Unseat(id) => {
                campaign.check_free_to_move(id)?;
                Ok(Bill::FREE)
            }
            Self::Recruit(trade, seat) => {
                if let Some(machine) = seat {
                    check_seat(campaign, &format!("A {trade}"), trade, machine)?;
                }
                // A copy of the dice gives the same recruit as the real ones will, and so the name for the ledger.
                let recruit = roll_recruit(trade, &mut campaign.live.dice.clone());
                Ok(hiring_bill(&recruit, trade.recruiting_fee()))
            }
            Self::Hire(id, seat) => {
                let candidate = campaign.stock().candidates.get(&id).ok_or(Refusal::Gone)?;
                if let Some(machine) = seat {
                    check_seat(campaign, &candidate.name, candidate.trade, machine)?;
                }
                Ok(hiring_bill(candidate, candidate.hiring_fee()))
            }
            Self::Dismiss(id) => {
                campaign.check_person_not_deployed(id)?;
                Ok(Bill::FREE)
            }
            Self::Train(id, skill) => {
                let person = campaign.person(id)?;
                let needed = person.training_cost(skill).ok_or(Refusal::AtBest)?;
                let has = person.experience_points;
                require(has >= needed, || Refusal::TooGreen { needed, has })?;
                Ok(Bill::FREE)
            }
        }
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        let live = &mut campaign.live;
        match self {
            Self::Seat(person, machine) => live.roster.seat(person, machine),
            Self::Unseat(person) => live.roster.unseat(person),
            Self::Recruit(trade, seat) => {
                let recruit = roll_recruit(trade, &mut live.dice);
                take_on(campaign, recruit, seat);
            }
            Self::Hire(id, seat) => {
                let candidate = live.stock.candidates.remove(&id).ok_or(Refusal::Gone)?;
                take_on(campaign, candidate, seat);
            }
            Self::Dismiss(id) => {
                let person = live.roster.remove_person(id).ok_or(Refusal::Gone)?;
                campaign.note(format!("{} was dismissed.", person.name));
            }
            Self::Train(id, skill) => {
                let person = live.roster.person_mut(id).ok_or(Refusal::Gone)?;
                person.train(skill);
                let news = format!(
                    "{} has bettered their {}, to {}.",
                    person.name,
                    skill.name(),
                    person.skill(skill)
                );
                campaign.note(news);
            }
        }
        Ok(())
    }
}

/// Checks that someone of this trade can take the seat, and that whoever has it can give it up.
fn check_seat(campaign: &Campaign, name: &str, trade: Trade, id: MachineId) -> Result<(), Refusal> {
    let machine = campaign.machine(id)?;
    require(trade == machine.trade(), || Refusal::WrongTrade {
        person: name.into(),
        machine: machine.design.name(),
        needs: machine.trade(),
    })?;
    require(!machine.is_write_off(), || Refusal::WriteOff(machine.design.name()))?;
    campaign.check_machine_not_deployed(id)?;
    if let Some(crew) = machine.crew() {
        campaign.check_free_to_move(crew)?;
    }
    Ok(())
}

fn roll_recruit(trade: Trade, dice: &mut Dice) -> Person {
    Person::recruit(trade, Experience::Green, dice)
}

fn hiring_bill(person: &Person, fee: CBills) -> Bill {
    Bill::expense(Account::Hiring, format!("Hired {}, {}", person.name, person.trade), fee)
}

fn take_on(campaign: &mut Campaign, person: Person, seat: Option<MachineId>) {
    let id = campaign.live.roster.add_person(person);
    if let Some(machine) = seat {
        campaign.live.roster.seat(id, machine);
    }
}
