//! Whether a command is allowed, and what it costs.

use super::calendar::LAST_YEAR;
use super::{Campaign, Command, Refusal};
use crate::contract::Contract;
use crate::force::{Duty, Formation, FormationId, Toe};
use crate::money::CBills;
use crate::roster::{Machine, MachineId, PersonId, Trade};

pub(super) const LONGEST_NAME: usize = 80;

fn require(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal()) }
}

pub(super) fn check_name(name: &str) -> Result<(), Refusal> {
    require((1..=LONGEST_NAME).contains(&name.trim().chars().count()), || Refusal::BadName(LONGEST_NAME))
}

impl Campaign {
    /// The command's price today, which is negative if it brings money in.
    pub fn check(&self, command: &Command) -> Result<CBills, Refusal> {
        self.check_allowed(command)?;
        let price = match command {
            Command::Acquire { design, paid: true, .. } => design.price(),
            Command::Sell(id) => -self.machine(*id)?.sale_price(),
            Command::Hire(trade, _) => trade.hiring_fee(),
            Command::Accept(id) => -self.prospect(*id)?.quote.advance(),
            _ => CBills::ZERO,
        };
        require(price <= self.cash().max(CBills::ZERO), || Refusal::TooDear { price, cash: self.cash() })?;
        Ok(price)
    }

    fn check_allowed(&self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::CreateFormation { parent: id, ref name } | Command::Rename(id, ref name) => {
                self.formation(id).and(check_name(name))
            }
            Command::DeleteFormations(ref ids) => ids.iter().try_for_each(|&id| {
                require(id != Toe::ROOT, || Refusal::Root)?;
                self.check_branch_at_home(id)
            }),
            Command::Move { ref formations, ref machines, to, .. } => self.check_move(formations, machines, to),
            Command::SetDuty(id, Duty::Support) => self.check_branch_at_home(id),
            Command::SetDuty(id, _) | Command::SetOrders(id, _) => self.formation(id).map(drop),
            Command::SetLevel(id, level) => self
                .formation(id)
                .and(require(level.is_none_or(|it| it < self.organisation().levels.len()), || Refusal::Gone)),
            Command::AutoOrganise => self.check_branch_at_home(Toe::ROOT),
            Command::Seat(person, machine) => {
                let crew = self.roster().person(person).ok_or(Refusal::Gone)?;
                self.check_seat(&crew.name, crew.trade, machine).and(self.check_person_at_home(person))
            }
            Command::Unseat(person) | Command::Dismiss(person) => self.check_person_at_home(person),

            Command::SetOrganisation(ref name) => {
                let known = |name: &String| self.table().organisation(name).name == *name;
                require(name.as_ref().is_none_or(known), || Refusal::Gone)
            }
            Command::SetTable(ref table) => table.audit().map_err(Refusal::BadTable),
            Command::SetRules(_) | Command::UseBoards(_) => Ok(()),

            Command::Acquire { into, .. } => into.map_or(Ok(()), |id| self.check_formation_at_home(id)),
            Command::Sell(id) => self.check_machine_at_home(id),
            Command::Hire(trade, seat) => {
                seat.map_or(Ok(()), |machine| self.check_seat(&format!("A {trade}"), trade, machine))
            }
            Command::Repair(ref ids) => {
                require(!ids.is_empty(), || Refusal::NothingToRepair)?;
                ids.iter().try_for_each(|&id| self.check_repair(id))
            }
            Command::StopRepair(id) => require(self.roster().is_under_repair(id), || Refusal::Gone),

            Command::Accept(_) => {
                self.contract().map_or(Ok(()), |it| Err(Refusal::UnderContract(super::long_date(it.end()))))
            }
            Command::Reject(id) => require(self.live.offers.iter().any(|offer| offer.id == id), || Refusal::Gone),
            Command::Assign(id, true) => {
                self.signed().and(require(self.toe().forces().any(|it| it.0 == id), || Refusal::NotAForce))
            }
            Command::Assign(id, false) => self.signed().and(self.check_formation_at_home(id)),
            Command::AssignEnough => {
                self.signed()?;
                require(self.standing().is_some_and(|standing| standing.ready < standing.needed), || {
                    Refusal::EnoughAssigned
                })?;
                require(!self.formations_to_assign().is_empty(), || Refusal::NothingToAssign)
            }

            Command::Deploy(id, true) => self.check_deployment(id),
            Command::Deploy(_, false) | Command::Decline => require(self.engagement().is_some(), || Refusal::NoBattle),
            Command::Fight => self.set_up_battle().map(drop),
            Command::AdvanceDay => {
                self.engagement().map_or(Ok(()), |battle| Err(Refusal::BattleWaiting(battle.place.clone())))?;
                require(self.date().year() < LAST_YEAR, || Refusal::EndOfTime(LAST_YEAR))
            }
        }
    }

    fn formation(&self, id: FormationId) -> Result<&Formation, Refusal> {
        self.toe().get(id).ok_or(Refusal::Gone)
    }

    fn machine(&self, id: MachineId) -> Result<&Machine, Refusal> {
        self.roster().machine(id).ok_or(Refusal::Gone)
    }

    fn signed(&self) -> Result<&Contract, Refusal> {
        self.contract().ok_or(Refusal::NoContract)
    }

    /// A deployed formation may move within the tree, since its units go with it.
    fn check_move(
        &self,
        formations: &[FormationId],
        machines: &[MachineId],
        to: Option<FormationId>,
    ) -> Result<(), Refusal> {
        to.map(|id| self.formation(id)).transpose()?;
        for &id in formations {
            let (formation, to) = (self.formation(id)?, to.ok_or(Refusal::FormationToHangar)?);
            require(!self.toe().is_within(to, id), || Refusal::IntoItself(formation.name.clone()))?;
        }
        for &id in machines {
            self.check_machine_at_home(id)?;
            to.map_or(Ok(()), |to| self.check_formation_at_home(to))?;
        }
        Ok(())
    }

    fn check_seat(&self, person: &str, trade: Trade, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        let (name, needs) = (|| machine.design.name(), machine.trade());
        require(trade == needs, || Refusal::WrongTrade { person: person.into(), machine: name(), needs })?;
        require(!machine.is_write_off(), || Refusal::WriteOff(name()))?;
        self.check_machine_at_home(id)
    }

    fn check_repair(&self, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        require(!machine.is_write_off(), || Refusal::WriteOff(machine.design.name()))?;
        require(!machine.is_whole() && !self.roster().is_under_repair(id), || Refusal::NothingToRepair)
    }

    fn check_deployment(&self, id: FormationId) -> Result<(), Refusal> {
        let formation = self.formation(id)?;
        require(self.engagement().is_some(), || Refusal::NoBattle)?;
        require(formation.duty == Duty::Combat, || Refusal::NotAForce)?;
        require(self.fighting_units(formation).next().is_some(), || Refusal::NobodyFit(formation.name.clone()))?;
        require(self.signed()?.assigned.contains(&id), || Refusal::InReserve(formation.name.clone()))
    }

    /// Refuses on behalf of `name` if this formation is deployed.
    fn check_not_deployed(&self, id: FormationId, name: impl FnOnce() -> String) -> Result<(), Refusal> {
        let battle = self.engagement().filter(|battle| battle.deployed.contains(&id));
        battle.map_or(Ok(()), |battle| {
            Err(Refusal::Deployed { name: name(), battle: format!("the battle at {}", battle.place) })
        })
    }

    fn check_formation_at_home(&self, id: FormationId) -> Result<(), Refusal> {
        let formation = self.formation(id)?;
        self.check_not_deployed(id, || formation.name.clone())
    }

    fn check_branch_at_home(&self, top: FormationId) -> Result<(), Refusal> {
        self.formation(top)?;
        self.toe().walk(top).try_for_each(|(id, ..)| self.check_formation_at_home(id))
    }

    fn check_machine_at_home(&self, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        self.toe().formation_of(id).map_or(Ok(()), |it| self.check_not_deployed(it, || machine.design.name()))
    }

    fn check_person_at_home(&self, id: PersonId) -> Result<(), Refusal> {
        let person = self.roster().person(id).ok_or(Refusal::Gone)?;
        let formation = self.roster().seat_of(id).and_then(|machine| self.toe().formation_of(machine));
        formation.map_or(Ok(()), |it| self.check_not_deployed(it, || person.name.clone()))
    }
}
