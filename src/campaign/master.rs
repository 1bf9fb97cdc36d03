//! What a game master may do beyond the rules. Every use is logged.

use std::sync::Arc;

use super::check::require;
use super::name::check_name;
use super::{BattleResult, Campaign, Refusal};
use crate::force::FormationId;
use crate::money::{Account, CBills};
use crate::roster::{Keeping, Machine, MachineId, Person, PersonId};
use crate::unit::{Condition, Design};

/// The largest sum that one edit may add or take.
pub const LARGEST_SUM: CBills = CBills(1_000_000_000_000);

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddMachine(Arc<Design>, Option<FormationId>),
    /// It is also at hand from then on.
    SetCondition(MachineId, Box<Condition>),
    RemoveMachine(MachineId),
    AddPerson(Person),
    SetPerson(PersonId, Person),
    RemovePerson(PersonId),
    Funds(CBills),
    RerollOffers,
    /// Gives today's battle this result, unfought.
    Decree(BattleResult),
    /// Changes the result of a past battle, and the score of its contract if that is still in force.
    Overrule(usize, BattleResult),
}

impl Campaign {
    pub(super) fn check_edit(&self, edit: &Edit) -> Result<(), Refusal> {
        require(self.is_game_master(), || Refusal::NotGameMaster)?;
        let check_person = |person: &Person| {
            check_name(&person.name).and(require(person.is_plausible(), || Refusal::Impossible("skill or wound")))
        };
        match *edit {
            Edit::AddMachine(_, into) => into.map_or(Ok(()), |id| self.check_formation_at_home(id)),
            Edit::SetCondition(id, ref condition) => require(condition.fits(&self.machine(id)?.design), || {
                Refusal::Impossible("condition")
            }),
            Edit::RemoveMachine(id) => self.check_machine_at_home(id),
            Edit::AddPerson(ref person) => check_person(person),
            Edit::SetPerson(id, ref person) if self.person(id)?.trade == person.trade => check_person(person),
            Edit::SetPerson(id, ref person) => check_person(person).and(self.check_person_at_home(id)),
            Edit::RemovePerson(id) => self.check_person_at_home(id),
            Edit::Funds(sum) => require(
                (1..=LARGEST_SUM.0.unsigned_abs()).contains(&sum.0.unsigned_abs()),
                || Refusal::BadSum(LARGEST_SUM),
            ),
            Edit::RerollOffers => Ok(()),
            Edit::Decree(_) => require(self.engagement().is_some(), || Refusal::NoBattle),
            Edit::Overrule(index, result) => {
                let report = self.history.battles.get(index).ok_or(Refusal::Gone)?;
                require(report.result != result && result != BattleResult::Declined, || {
                    Refusal::SameResult
                })
            }
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        let roster = &mut self.live.roster;
        let deed = match edit {
            Edit::AddMachine(design, into) => {
                let id = roster.add_machine(Machine::new(design.clone()));
                self.live.toe.move_machine(id, into, None);
                format!("Added a {}", design.name())
            }
            Edit::SetCondition(id, condition) => {
                let machine = roster.machine_mut(id).ok_or(Refusal::Gone)?;
                (machine.condition, machine.keeping) = (*condition, Keeping::InService);
                let name = machine.design.name();
                roster.stop_repair(id);
                format!("Set the condition of the {name}")
            }
            Edit::RemoveMachine(id) => format!("Removed the {}", self.remove_machine(id)),
            Edit::AddPerson(person) => {
                roster.add_person(Person {
                    name: person.name.trim().into(),
                    ..person.clone()
                });
                format!(
                    "Added {}, {} {}",
                    person.name.trim(),
                    person.trade,
                    person.skill_figures()
                )
            }
            Edit::SetPerson(id, person) => {
                let edited = roster.person_mut(id).ok_or(Refusal::Gone)?;
                let before = std::mem::replace(
                    edited,
                    Person {
                        name: person.name.trim().into(),
                        ..person.clone()
                    },
                );
                if before.trade != person.trade {
                    roster.unseat(id);
                }
                format!(
                    "Edited {}, now {} {}",
                    before.name,
                    person.trade,
                    person.skill_figures()
                )
            }
            Edit::RemovePerson(id) => format!("Removed {}", roster.remove_person(id).ok_or(Refusal::Gone)?.name),
            Edit::Funds(sum) => {
                self.book(Account::GameMaster, "By the game master's hand", sum);
                format!("Changed the funds by {sum} C-bills")
            }
            Edit::RerollOffers => {
                self.roll_offers();
                "Rolled the offers again".into()
            }
            Edit::Decree(result) => {
                let place = self.engagement().ok_or(Refusal::NoBattle)?.place.clone();
                self.conclude_unfought(result)?;
                format!("Decreed the battle at {place}: {}", result.name().to_lowercase())
            }
            Edit::Overrule(index, result) => self.overrule(index, result)?,
        };
        self.log_intervention(deed);
        Ok(())
    }

    fn overrule(&mut self, index: usize, result: BattleResult) -> Result<String, Refusal> {
        let today = self.date();
        let report = self.history.battles.get_mut(index).ok_or(Refusal::Gone)?;
        let before = report.clone();
        let [from, to] = [report.result, result].map(|result| result.name().to_lowercase());
        let (deed, id) = (
            format!("Overruled the battle at {}: {from} became {to}", report.place),
            report.contract,
        );
        let (change, was_declined) = (
            result.score(report.is_in_role).saturating_sub(report.score),
            report.result == BattleResult::Declined,
        );
        let refund = if was_declined {
            -std::mem::take(&mut report.payment)
        } else {
            CBills::ZERO
        };
        (report.result, report.score) = (result, result.score(report.is_in_role));
        if let Ok(contract) = self.contract_mut(id) {
            contract.add_score(change);
            if was_declined {
                contract.pardon(refund);
            }
            // Once morale has been rolled on a battle's result, that roll stands.
            if !contract.has_rolled_morale(before.date, today) {
                before.result.remove_from(&mut contract.recent);
                result.add_to(&mut contract.recent);
            }
        }
        self.book(
            Account::ContractPay,
            "A fine repaid by the game master's ruling",
            refund,
        );
        Ok(deed)
    }

    pub(super) fn log_intervention(&mut self, deed: String) {
        self.note(format!("Game master: {deed}."));
        self.history.interventions.push((self.date(), deed));
    }
}
