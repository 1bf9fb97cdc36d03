//! Commands that hire, seat, describe, promote, train, treat and dismiss people.

use std::sync::Arc;

use super::Bill;
use crate::campaign::name::{check_name, check_optional_name};
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Deed, IncidentId, Refusal};
use crate::force::FormationId;
use crate::money::{Account, CBills};
use crate::roster::{CandidateId, Injury, LIVES, MachineId, Person, PersonId, Profile, Rank, Skill, Trade};
use crate::unit::{Ability, Experience};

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
    TrainLeadership(PersonId),
    /// Sets their name, and all that is told of them.
    Describe(PersonId, String, Arc<Profile>),
    /// Promotes or demotes them.
    SetRank(PersonId, Rank),
    /// Chooses a formation's leader, or with `None` leaves that to seniority. The top formation's is the commander.
    Appoint(FormationId, Option<PersonId>),
    /// Cures a lasting wound, at the price of some weeks in hospital.
    Treat(PersonId, Injury),
    /// Takes one of the special abilities that they have been offered.
    Learn(PersonId, Ability),
    /// Answers the event that is waiting, with the choice at this place in its list.
    Answer(IncidentId, usize),
}

impl PersonnelCommand {
    pub(super) fn is_undoable(&self) -> bool {
        matches!(
            self,
            Self::Seat(..) | Self::Unseat(_) | Self::Describe(..) | Self::Appoint(..)
        )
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
                    check_seat(campaign, &format!("A new {trade}"), trade, machine)?;
                }
                // A copy of the dice gives the same recruit as the real ones will, and so the name for the ledger.
                let recruit = campaign.recruit(trade, Experience::Green, &mut campaign.live.dice.clone());
                let recruit = campaign.prepare_recruit(recruit);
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
                check_training(person, person.training_cost(skill))
            }
            Self::TrainLeadership(id) => {
                let person = campaign.person(id)?;
                check_training(person, person.leadership_cost())
            }
            Self::Describe(id, ref name, ref profile) => {
                check_description(campaign.person(id)?, name, profile)?;
                Ok(Bill::FREE)
            }
            Self::SetRank(id, rank) => {
                require(campaign.person(id)?.rank != rank, || Refusal::SameRank)?;
                Ok(Bill::FREE)
            }
            Self::Appoint(formation, leader) => {
                campaign.check_appointment(formation, leader)?;
                Ok(Bill::FREE)
            }
            Self::Treat(id, injury) => treatment_bill(campaign, id, injury),
            Self::Learn(id, ability) => {
                campaign.check_ability_is_offered(id, ability)?;
                Ok(Bill::FREE)
            }
            Self::Answer(id, choice) => campaign.answer_bill(id, choice),
        }
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        let live = &mut campaign.live;
        match self {
            Self::Seat(person, machine) => live.roster.seat(person, machine),
            Self::Unseat(person) => live.roster.unseat(person),
            Self::Recruit(trade, seat) => {
                let recruit = campaign.roll_recruit(trade, Experience::Green);
                campaign.take_on(campaign.prepare_recruit(recruit), seat);
            }
            Self::Hire(id, seat) => {
                let candidate = live.stock.candidates.remove(&id).ok_or(Refusal::Gone)?;
                campaign.take_on(candidate, seat);
            }
            Self::Dismiss(id) => {
                campaign.note(format!("{} was dismissed.", campaign.person(id)?.name));
                campaign.discharge(id, "Dismissed");
            }
            Self::Train(id, skill) => {
                let person = live.roster.person_mut(id).ok_or(Refusal::Gone)?;
                person.train(skill);
                let figure = person.skill(skill);
                announce_training(campaign, id, skill.name(), figure)?;
            }
            Self::TrainLeadership(id) => {
                let person = live.roster.person_mut(id).ok_or(Refusal::Gone)?;
                person.experience_points -= person.leadership_cost().ok_or(Refusal::AtBest)?;
                person.leadership += 1;
                let level = person.leadership;
                announce_training(campaign, id, "leadership", level)?;
            }
            Self::Describe(id, name, profile) => {
                let person = live.roster.person_mut(id).ok_or(Refusal::Gone)?;
                person.name = name.trim().into();
                person.profile = Arc::new(Profile {
                    callsign: profile.callsign.trim().into(),
                    origin: profile.origin.trim().into(),
                    biography: profile.biography.trim().into(),
                    portrait: profile.portrait.as_deref().and_then(Profile::portrait_path),
                });
            }
            Self::Learn(id, ability) => campaign.learn_ability(id, ability)?,
            Self::Answer(id, choice) => campaign.answer(id, choice)?,
            Self::SetRank(id, rank) => campaign.change_rank(id, rank),
            Self::Appoint(formation, Some(leader)) => {
                live.appointments.insert(formation, leader);
            }
            Self::Appoint(formation, None) => {
                live.appointments.remove(&formation);
            }
            Self::Treat(id, injury) => {
                let person = live.roster.person_mut(id).ok_or(Refusal::Gone)?;
                person.injuries.remove(&injury);
                person.wounds = LIVES.hits_from_treatment;
                let news = format!("{} was treated for {}.", person.name, injury.name());
                campaign.note(news);
                campaign.record_deed(id, Deed::Note(format!("Treated for {}", injury.name())));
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

fn hiring_bill(person: &Person, fee: CBills) -> Bill {
    Bill::expense(Account::Hiring, format!("Hired {}, {}", person.name, person.trade), fee)
}

/// `cost` is `None` if the skill is at its best.
fn check_training(person: &Person, cost: Option<u32>) -> Result<Bill, Refusal> {
    let needed = cost.ok_or(Refusal::AtBest)?;
    let has = person.experience_points;
    require(has >= needed, || Refusal::TooGreen { needed, has })?;
    Ok(Bill::FREE)
}

fn announce_training(campaign: &mut Campaign, id: PersonId, skill: &str, figure: u8) -> Result<(), Refusal> {
    let name = &campaign.person(id)?.name;
    campaign.note(format!("{name} has bettered their {skill}, to {figure}."));
    campaign.record_deed(id, Deed::Note(format!("Bettered their {skill}, to {figure}")));
    Ok(())
}

/// An import may bring longer names than the player can give, so only what is changed is checked.
fn check_description(person: &Person, name: &str, profile: &Profile) -> Result<(), Refusal> {
    if name != person.name {
        check_name(name)?;
    }
    if profile.callsign != person.profile.callsign {
        check_optional_name(&profile.callsign, "A callsign")?;
    }
    if profile.origin != person.profile.origin {
        check_optional_name(&profile.origin, "An origin")?;
    }
    let most = Profile::LONGEST_BIOGRAPHY;
    require(profile.biography.chars().count() <= most, || Refusal::TooLong {
        what: "A biography",
        most,
    })?;
    match &profile.portrait {
        Some(path) if Profile::portrait_path(path).is_none() => Err(Refusal::BadPortrait),
        _ => Ok(()),
    }
}

fn treatment_bill(campaign: &Campaign, id: PersonId, injury: Injury) -> Result<Bill, Refusal> {
    let person = campaign.person(id)?;
    require(person.injuries.contains(&injury), || Refusal::Gone)?;
    require(person.wounds == 0, || Refusal::StillHealing(person.name.clone()))?;
    require(campaign.roster().on_duty(Trade::Doctor).next().is_some(), || {
        Refusal::NoDoctor
    })?;
    campaign.check_person_not_deployed(id)?;
    let note = format!("Treatment of {} for {}", person.name, injury.name());
    Ok(Bill::expense(Account::People, note, LIVES.price_of_treatment))
}
