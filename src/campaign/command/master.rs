//! What a game master may do beyond the rules. Every use is logged.

use std::sync::Arc;

use super::Bill;
use crate::campaign::name::check_name;
use crate::campaign::refusal::require;
use crate::campaign::{BattleId, BattleReport, BattleResult, Campaign, LogEntry, Refusal};
use crate::force::FormationId;
use crate::money::{Account, CBills};
use crate::roster::{Availability, Machine, MachineId, Person, PersonId};
use crate::unit::{Condition, Design};

/// The largest sum that one edit may add or take.
pub const LARGEST_SUM: CBills = CBills(1_000_000_000_000);

#[derive(Clone, Debug, PartialEq)]
pub enum GameMasterEdit {
    AddMachine(Arc<Design>, Option<FormationId>),
    /// Sets a machine's condition, cancels its orders, and puts it in service at once.
    SetCondition(MachineId, Box<Condition>),
    RemoveMachine(MachineId),
    AddPerson(Person),
    SetPerson(PersonId, Person),
    RemovePerson(PersonId),
    Funds(CBills),
    RerollOffers,
    /// Gives today's battle this result, unfought.
    Decree(BattleResult),
    /// Changes the result of a past battle, and the score of its contract if that is still in force. The war
    /// itself stays as the battle left it.
    Overrule(BattleId, BattleResult),
}

impl GameMasterEdit {
    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        require(campaign.is_game_master(), || Refusal::NotGameMaster)?;
        match self {
            Self::AddMachine(_, into) => campaign.check_can_receive(*into)?,
            Self::SetCondition(id, condition) => {
                let design = &campaign.machine(*id)?.design;
                require(condition.is_possible_for(design), || Refusal::Impossible("condition"))?;
            }
            Self::RemoveMachine(id) => campaign.check_machine_not_deployed(*id)?,
            Self::AddPerson(person) => check_person(person)?,
            Self::SetPerson(id, person) => {
                let changes_trade = campaign.person(*id)?.trade != person.trade;
                check_person(person)?;
                if changes_trade {
                    campaign.check_person_not_deployed(*id)?;
                }
            }
            Self::RemovePerson(id) => campaign.check_person_not_deployed(*id)?,
            Self::Funds(sum) => {
                let is_in_range = (-LARGEST_SUM..=LARGEST_SUM).contains(sum);
                require(is_in_range && *sum != CBills::ZERO, || Refusal::BadSum(LARGEST_SUM))?;
                return Ok(Bill::income(Account::GameMaster, "By the game master's hand", *sum).with_overdraft());
            }
            Self::RerollOffers => {}
            Self::Decree(result) => return campaign.unfought_bill(*result),
            Self::Overrule(id, result) => {
                let report = campaign.history.battle(*id).ok_or(Refusal::Gone)?;
                let is_new = *result != report.result && *result != BattleResult::Declined;
                require(is_new, || Refusal::SameResult)?;
                let note = "A fine repaid by the game master's ruling";
                return Ok(Bill::income(Account::ContractPay, note, fine_paid(report)).with_overdraft());
            }
        }
        Ok(Bill::FREE)
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        let roster = &mut campaign.live.roster;
        let log_entry = match self {
            Self::AddMachine(design, into) => {
                let name = design.name();
                campaign.add_machine(Machine::new(design), into);
                format!("Added the {name}")
            }
            Self::SetCondition(id, condition) => {
                campaign.drop_orders(id);
                let machine = campaign.live.roster.machine_mut(id).ok_or(Refusal::Gone)?;
                machine.condition = *condition;
                machine.availability = Availability::InService;
                format!("Set the condition of the {}", machine.design.name())
            }
            Self::RemoveMachine(id) => {
                let name = campaign.machine(id)?.design.name();
                campaign.remove_machine(id);
                format!("Removed the {name}")
            }
            Self::AddPerson(mut person) => {
                person.name = person.name.trim().into();
                let log_entry = format!("Added {}, {} {}", person.name, person.trade, person.skill_figures());
                campaign.take_on(person, None);
                log_entry
            }
            Self::SetPerson(id, mut edited) => {
                edited.name = edited.name.trim().into();
                let person = roster.person_mut(id).ok_or(Refusal::Gone)?;
                let log_entry = format!(
                    "Edited {}, now {} {}",
                    person.name,
                    edited.trade,
                    edited.skill_figures()
                );
                let changes_trade = person.trade != edited.trade;
                *person = edited;
                if changes_trade {
                    roster.unseat(id);
                }
                log_entry
            }
            Self::RemovePerson(id) => format!("Removed {}", roster.remove_person(id).ok_or(Refusal::Gone)?.name),
            Self::Funds(sum) => format!("Changed the funds by {sum} C-bills"),
            Self::RerollOffers => {
                campaign.roll_offers();
                "Rolled the offers again".into()
            }
            Self::Decree(result) => {
                let place = campaign.pending_battle().ok_or(Refusal::NoBattle)?.place.clone();
                campaign.conclude_unfought(result)?;
                format!("Decreed the battle at {place}: {}", result.name().to_lowercase())
            }
            Self::Overrule(id, result) => overrule(campaign, id, result)?,
        };
        campaign.log_intervention(log_entry);
        Ok(())
    }
}

fn check_person(person: &Person) -> Result<(), Refusal> {
    check_name(&person.name)?;
    require(person.is_plausible(), || Refusal::Impossible("skill or wound"))
}

fn fine_paid(report: &BattleReport) -> CBills {
    if report.result == BattleResult::Declined {
        -report.payment
    } else {
        CBills::ZERO
    }
}

/// Returns the entry for the log.
fn overrule(campaign: &mut Campaign, id: BattleId, result: BattleResult) -> Result<String, Refusal> {
    let report = campaign.history.battle_mut(id).ok_or(Refusal::Gone)?;
    let before = report.clone();
    report.result = result;
    report.score = result.score(report.is_in_role);
    report.payment += fine_paid(&before);

    if let Ok(contract) = campaign.contract_mut(before.contract) {
        contract.add_score(result.score(before.is_in_role).saturating_sub(before.score));
        if before.result == BattleResult::Declined {
            contract.pardon(fine_paid(&before));
        }
    }
    Ok(format!(
        "Overruled the battle at {}: {} became {}",
        before.place,
        before.result.name().to_lowercase(),
        result.name().to_lowercase()
    ))
}

impl Campaign {
    pub(super) fn log_intervention(&mut self, text: String) {
        self.note(format!("Game master: {text}."));
        let date = self.date();
        self.history.game_master_log.push(LogEntry { date, text });
    }
}
