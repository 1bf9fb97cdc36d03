//! Carries out a command that has passed its check.

use std::collections::BTreeSet;

use super::{BattleResult, Campaign, Command, Refusal};
use crate::contract::{Offer, OfferId, Outcome};
use crate::force::FormationId;
use crate::money::{Account, CBills};
use crate::roster::{Keeping, Machine, MachineId, Person, RATES};
use crate::unit::Experience;

impl Campaign {
    /// A refused command changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let price = self.check(&command)?;
        let live = &mut self.live;
        match command {
            Command::CreateFormation { parent, name } => drop(live.toe.create(parent, name.trim().into())),
            Command::Rename(id, name) => live.toe.get_mut(id).ok_or(Refusal::Gone)?.name = name.trim().into(),
            Command::DeleteFormations(ids) => ids.into_iter().for_each(|id| live.toe.delete(id)),
            Command::Move {
                formations,
                machines,
                to,
                before,
            } => {
                formations
                    .into_iter()
                    .zip(to.into_iter().cycle())
                    .for_each(|(id, to)| live.toe.move_formation(id, to));
                machines
                    .into_iter()
                    .for_each(|id| live.toe.move_machine(id, to, before));
            }
            Command::SetDuty(id, duty) => live.toe.set_duty(id, duty),
            Command::SetLevel(id, level) => live.toe.get_mut(id).ok_or(Refusal::Gone)?.level = level,
            Command::AutoOrganise => self.auto_organise(),
            Command::Seat(person, machine) => live.roster.seat(person, machine),
            Command::Unseat(person) => live.roster.unseat(person),
            Command::Enlist(detachment, parent) => self.enlist(&detachment, parent),
            Command::Match(id, design, condition) => live.roster.match_design(id, design, *condition),
            Command::Discard(id) => drop(self.remove_machine(id)),

            Command::SetOrganisation(name) => live.organisation = name,
            Command::SetTable(table) => live.table = table,
            Command::SetRules(rules) => live.rules = rules,
            Command::UseBoards(on) => live.uses_boards = on,

            Command::Order(design, into) => {
                let mut machine = Machine::new(design);
                machine.keeping = Keeping::Awaited(RATES.days_to_deliver);
                self.buy(machine, into, price);
            }
            Command::Buy(index, into) => {
                let lot = live.stock.lots.remove(index);
                self.buy(Machine::new(lot.design), into, price);
            }
            Command::Sell(id) => {
                let name = self.remove_machine(id);
                self.book(Account::Machines, format!("Sold the {name}"), -price);
            }
            Command::Mothball(id, stored) => {
                let keeping = if stored {
                    Keeping::Mothballed
                } else {
                    Keeping::Awaited(RATES.days_to_reactivate)
                };
                live.roster.machine_mut(id).ok_or(Refusal::Gone)?.keeping = keeping;
            }
            Command::Recruit(trade, seat) => {
                let person = Person::recruit(trade, Experience::Green, &mut live.dice);
                self.hire(person, seat, price);
            }
            Command::Hire(index, seat) => {
                let person = live.stock.candidates.remove(index);
                self.hire(person, seat, price);
            }
            Command::Train(id, skill) => {
                let person = live.roster.person_mut(id).ok_or(Refusal::Gone)?;
                person.train(skill);
                let news = format!(
                    "{} has bettered their {}, to {}.",
                    person.name,
                    skill.name(),
                    person.skill(skill)
                );
                self.note(news);
            }
            Command::Dismiss(id) => {
                let person = live.roster.remove_person(id).ok_or(Refusal::Gone)?;
                self.note(format!("{} was dismissed.", person.name));
            }
            Command::Repair(ids) => ids.into_iter().for_each(|id| live.roster.start_repair(id)),
            Command::StopRepair(id) => live.roster.stop_repair(id),

            Command::Borrow(sum) => {
                let loan = self.loan_of(sum);
                self.live.loans.push(loan);
                self.book(
                    Account::Loans,
                    format!("Borrowed at {}% for {} months", loan.interest, loan.months_left),
                    sum,
                );
            }
            Command::Repay(index) => {
                live.loans.remove(index);
                self.book(Account::Loans, "Loan repaid early", -price);
            }
            Command::StartAgain => self.start_again(),

            Command::Negotiate(id, clause) => {
                let (leverage, live) = (self.leverage(self.offer(id)?), &mut self.live);
                offer_mut(&mut live.offers, id)?.negotiate(clause, leverage, &mut live.dice);
            }
            Command::Expect(id, expectation) => offer_mut(&mut live.offers, id)?.expectation = Some(expectation),
            Command::Accept(id) => self.accept(id)?,
            Command::Reject(id) => live.offers.retain(|offer| offer.id != id),
            Command::Abandon(id) => self.close_contract(id, Outcome::Abandoned)?,
            Command::Assign(id, post) => self.assign(id, post),
            Command::AssignEnough => self.assign_enough(),
            Command::Relieve(tired) => {
                self.assign(self.relief_for(tired).ok_or(Refusal::NoRelief)?, self.post_of(tired));
                self.assign(tired, None);
            }

            Command::Deploy(id, deployed) => set(
                &mut live.engagement.as_mut().ok_or(Refusal::NoBattle)?.deployed,
                id,
                deployed,
            ),
            Command::SetOrders(id, orders) => drop(live.orders.insert(id, orders)),
            Command::Fight => self.fight()?,
            Command::Settle(settlement) => self.settle(*settlement)?,
            Command::Decline => self.conclude_unfought(BattleResult::Declined)?,
            Command::Claim(index, claimed) => {
                live.spoils.as_mut().ok_or(Refusal::Gone)?.wrecks[index].is_claimed = claimed
            }
            Command::SettleSalvage => self.settle_salvage(),
            Command::Star(index, starred) => self.history.battles[index].is_starred = starred,
            Command::AdvanceDay => drop(self.advance_day()),

            Command::Delegate(chore, delegated) => set(&mut live.delegated, chore, delegated),
            Command::SetGameMaster(on) => {
                live.is_game_master = on;
                self.log_intervention(format!("Turned game master mode {}", if on { "on" } else { "off" }));
            }
            Command::Master(edit) => self.edit(edit)?,
        }
        self.forget_deleted_formations();
        Ok(())
    }

    pub(super) fn book(&mut self, account: Account, note: impl Into<String>, amount: CBills) {
        self.history.ledger.post(self.live.date, account, note, amount);
    }

    pub(super) fn note(&mut self, text: String) {
        self.history.journal.push((self.live.date, text));
    }

    /// Returns its name.
    pub(super) fn remove_machine(&mut self, id: MachineId) -> String {
        self.live.toe.move_machine(id, None, None);
        self.live
            .roster
            .remove_machine(id)
            .map(|machine| machine.design.name())
            .unwrap_or_default()
    }

    fn buy(&mut self, machine: Machine, into: Option<FormationId>, price: CBills) {
        self.book(Account::Machines, format!("Bought a {}", machine.design.name()), -price);
        let id = self.live.roster.add_machine(machine);
        self.live.toe.move_machine(id, into, None);
    }

    fn hire(&mut self, person: Person, seat: Option<MachineId>, price: CBills) {
        self.book(
            Account::Hiring,
            format!("Hired {}, {}", person.name, person.trade),
            -price,
        );
        let id = self.live.roster.add_person(person);
        seat.into_iter().for_each(|machine| self.live.roster.seat(id, machine));
    }

    pub(super) fn auto_organise(&mut self) {
        for (person, machine) in self.roster().pairings() {
            if self.check_free_to_move(person).is_ok() {
                self.live.roster.seat(person, machine);
            }
        }
        let organisation = self.organisation().clone();
        let live = &mut self.live;
        live.toe.organise(&live.roster, &organisation);
        // The formations that held the contracts are gone, so new ones take them over.
        let posts: usize = live
            .contracts
            .iter_mut()
            .map(|it| std::mem::take(&mut it.assigned).len())
            .sum();
        if posts > 0 {
            self.assign_enough();
        }
    }

    fn forget_deleted_formations(&mut self) {
        let toe = &self.live.toe;
        self.live.orders.retain(|&id, _| toe.get(id).is_some());
        self.live
            .contracts
            .iter_mut()
            .for_each(|contract| contract.assigned.retain(|&id, _| toe.get(id).is_some()));
    }
}

fn offer_mut(offers: &mut [Offer], id: OfferId) -> Result<&mut Offer, Refusal> {
    offers.iter_mut().find(|offer| offer.id == id).ok_or(Refusal::Gone)
}

fn set<T: Ord>(members: &mut BTreeSet<T>, member: T, present: bool) {
    if present {
        members.insert(member);
    } else {
        members.remove(&member);
    }
}
