//! Carries out a command that has passed its check.

use std::cmp::Reverse;

use super::{Campaign, Command, Refusal};
use crate::contract::OfferId;
use crate::force::{FormationId, Points};
use crate::money::{Account, CBills};
use crate::roster::{MachineId, Person};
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
            Command::Move { formations, machines, to, before } => {
                formations.into_iter().zip(to.into_iter().cycle()).for_each(|(id, to)| live.toe.move_formation(id, to));
                machines.into_iter().for_each(|id| live.toe.move_machine(id, to, before));
            }
            Command::SetDuty(id, duty) => live.toe.set_duty(id, duty),
            Command::SetLevel(id, level) => live.toe.get_mut(id).ok_or(Refusal::Gone)?.level = level,
            Command::AutoOrganise => self.auto_organise(),
            Command::Seat(person, machine) => live.roster.seat(person, machine),
            Command::Unseat(person) => live.roster.unseat(person),

            Command::SetOrganisation(name) => live.organisation = name,
            Command::SetTable(table) => live.table = table,
            Command::SetRules(rules) => live.rules = rules,
            Command::UseBoards(on) => live.uses_boards = on,

            Command::Acquire { design, into, .. } => {
                let note = format!("Bought a {}", design.name());
                let id = live.roster.add_machine(design);
                live.toe.move_machine(id, into, None);
                self.post(Account::Machines, note, -price);
            }
            Command::Sell(id) => {
                let name = self.remove_machine(id);
                self.post(Account::Machines, format!("Sold the {name}"), -price);
            }
            Command::Hire(trade, seat) => {
                let person = Person::recruit(trade, Experience::Regular, &mut live.dice);
                let note = format!("Hired {}, {trade}", person.name);
                let id = live.roster.add_person(person);
                seat.into_iter().for_each(|machine| live.roster.seat(id, machine));
                self.post(Account::Hiring, note, -price);
            }
            Command::Dismiss(id) => {
                let person = live.roster.remove_person(id).ok_or(Refusal::Gone)?;
                self.note(format!("{} was dismissed.", person.name));
            }
            Command::Repair(ids) => ids.into_iter().for_each(|id| live.roster.start_repair(id)),
            Command::StopRepair(id) => live.roster.stop_repair(id),

            Command::Accept(id) => self.accept(id, -price)?,
            Command::Reject(id) => live.offers.retain(|offer| offer.id != id),
            Command::Assign(id, assigned) => {
                set(&mut live.contract.as_mut().ok_or(Refusal::NoContract)?.assigned, id, assigned)
            }
            Command::AssignEnough => self.assign_enough(),

            Command::Deploy(id, deployed) => {
                set(&mut live.engagement.as_mut().ok_or(Refusal::NoBattle)?.deployed, id, deployed)
            }
            Command::SetOrders(id, orders) => drop(live.orders.insert(id, orders)),
            Command::Fight => self.fight()?,
            Command::Decline => self.decline(),
            Command::AdvanceDay => drop(self.advance_day()),
        }
        self.forget_deleted_formations();
        Ok(())
    }

    pub(super) fn post(&mut self, account: Account, note: impl Into<String>, amount: CBills) {
        self.history.ledger.post(self.live.date, account, note, amount);
    }

    pub(super) fn note(&mut self, text: String) {
        self.history.journal.push((self.live.date, text));
    }

    /// Returns its name.
    pub(super) fn remove_machine(&mut self, id: MachineId) -> String {
        self.live.toe.move_machine(id, None, None);
        self.live.roster.remove_machine(id).map(|machine| machine.design.name()).unwrap_or_default()
    }

    /// Those that [`Command::AssignEnough`] would add.
    pub(super) fn formations_to_assign(&self) -> Vec<FormationId> {
        let (Some(contract), Some(standing), force) = (self.contract(), self.standing(), self.force()) else {
            return Vec::new();
        };
        let spare = self.toe().forces().filter(|(id, _)| !contract.assigned.contains(id));
        let mut spare: Vec<_> =
            spare.map(|(id, it)| (id, contract.ready_points(force, it), self.fighting_value(it))).collect();
        spare.sort_by_key(|&(_, points, value)| (value.0 == 0, Reverse(points), Reverse(value)));
        let mut missing = standing.needed.less(standing.ready);
        let needed = spare.into_iter().filter(|it| it.1 > Points::ZERO).take_while(|&(_, points, _)| {
            let more = missing > Points::ZERO;
            missing = missing.less(points);
            more
        });
        needed.map(|(id, ..)| id).collect()
    }

    fn assign_enough(&mut self) {
        let more = self.formations_to_assign();
        self.live.contract.iter_mut().for_each(|contract| contract.assigned.extend(&more));
    }

    fn auto_organise(&mut self) {
        let (organisation, live) = (self.organisation().clone(), &mut self.live);
        live.roster.pairings().into_iter().for_each(|(person, machine)| live.roster.seat(person, machine));
        live.toe.organise(&live.roster, &organisation);
        // The formations that held the contract are gone, so new ones take it over.
        if live.contract.as_mut().is_some_and(|contract| !std::mem::take(&mut contract.assigned).is_empty()) {
            self.assign_enough();
        }
    }

    fn accept(&mut self, id: OfferId, advance: CBills) -> Result<(), Refusal> {
        let prospect = self.prospect(id)?;
        let contract = prospect.offer.clone().sign(prospect.quote, self.force(), self.date());
        let title = contract.offer.title();
        self.live.offers.retain(|offer| offer.id != id);
        self.live.contract = Some(contract);
        self.post(Account::ContractPay, format!("Advance: {title}"), advance);
        self.note(format!("Signed: {title}, with an advance of {advance} C-bills."));
        Ok(())
    }

    fn forget_deleted_formations(&mut self) {
        let toe = &self.live.toe;
        self.live.orders.retain(|&id, _| toe.get(id).is_some());
        self.live.contract.iter_mut().for_each(|contract| contract.assigned.retain(|&id| toe.get(id).is_some()));
    }
}

fn set(formations: &mut std::collections::BTreeSet<FormationId>, id: FormationId, present: bool) {
    if present {
        formations.insert(id);
    } else {
        formations.remove(&id);
    }
}
