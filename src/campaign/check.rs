//! Whether a command is allowed, and what it costs.

use super::calendar::LAST_YEAR;
pub(super) use super::name::check_name;
use super::name::is_control_character;
use super::{Campaign, Command, Refusal, Whereabouts, long_date};
use crate::contract::{Clause, Outcome, TERMS};
use crate::force::{Duty, Formation, FormationId, FormationTable, Market, Toe};
use crate::money::CBills;
use crate::roster::{Keeping, Machine, MachineId, Person, PersonId, Trade};

pub(super) fn require(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal()) }
}

fn check_table(table: &FormationTable) -> Result<(), Refusal> {
    table.audit().map_err(Refusal::BadTable)?;
    if table.names().any(|name| name.contains(is_control_character)) {
        return Err(Refusal::ControlCharacter);
    }
    Ok(())
}

fn check_within_reach(name: &str, whereabouts: Whereabouts) -> Result<(), Refusal> {
    match whereabouts {
        Whereabouts::Elsewhere => Err(Refusal::Elsewhere(name.into())),
        Whereabouts::Spent(until) => Err(Refusal::Spent {
            name: name.into(),
            until: long_date(until),
        }),
        Whereabouts::Present | Whereabouts::InReserve => Ok(()),
    }
}

impl Campaign {
    /// The command's price today, which is negative if it brings money in.
    pub fn check(&self, command: &Command) -> Result<CBills, Refusal> {
        self.check_allowed(command)?;
        let price = match *command {
            Command::Order(ref design, _) => design.price(),
            Command::Buy(index, _) => self.stock().lots.get(index).ok_or(Refusal::Gone)?.price,
            Command::Sell(id) => -self.machine(id)?.sale_price(),
            Command::Recruit(trade, _) => trade.recruiting_fee(),
            Command::Hire(index, _) => self.stock().candidates.get(index).ok_or(Refusal::Gone)?.hiring_fee(),
            Command::Borrow(sum) => -sum,
            Command::Repay(index) => self.loans().get(index).ok_or(Refusal::Gone)?.balance,
            // These two may overdraw the account, since a force with no cash must still be able to work, or to leave.
            Command::Accept(id) => return self.prospect(id).map(|it| it.quote.fare - it.quote.advance()),
            Command::Abandon(id) => return Ok(-self.contract_by(id)?.settlement(Outcome::Abandoned, self.date())),
            _ => CBills::ZERO,
        };
        require(price == CBills::ZERO || !self.is_bankrupt(), || Refusal::Bankrupt)?;
        require(self.can_pay(price), || Refusal::TooDear {
            price,
            cash: self.cash(),
        })?;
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
            Command::Move {
                ref formations,
                ref machines,
                to,
                ..
            } => self.check_move(formations, machines, to),
            Command::SetDuty(id, Duty::Support) => self.check_branch_at_home(id),
            Command::SetDuty(id, _) | Command::SetOrders(id, _) => self.formation(id).map(drop),
            Command::SetLevel(id, level) => self.formation(id).and(require(
                level.is_none_or(|it| it < self.organisation().levels.len()),
                || Refusal::Gone,
            )),
            Command::AutoOrganise => self.check_branch_at_home(Toe::ROOT),
            Command::Seat(person, machine) => {
                let crew = self.roster().person(person).ok_or(Refusal::Gone)?;
                self.check_seat(&crew.name, crew.trade, machine)?;
                self.check_free_to_move(person)
            }
            Command::Unseat(person) => self.check_free_to_move(person),
            Command::Dismiss(person) => self.check_person_at_home(person),
            Command::Enlist(ref detachment, parent) => self.formation(parent).and(detachment.check()),
            Command::Match(id, ref design, ref condition) => self
                .check_placeholder(id)
                .and(require(condition.fits(design), || Refusal::Impossible("condition"))),
            Command::Discard(id) => self.check_placeholder(id),

            Command::SetOrganisation(ref name) => {
                let known = |name: &String| self.table().organisation(name).name == *name;
                require(name.as_ref().is_none_or(known), || Refusal::Gone)
            }
            Command::SetTable(ref table) => check_table(table),
            Command::SetRules(_) | Command::UseBoards(_) | Command::Delegate(..) | Command::SetGameMaster(_) => Ok(()),
            Command::Settle(ref settlement) => self.check_settlement(settlement),
            Command::Master(ref edit) => self.check_edit(edit),

            Command::Order(_, into) | Command::Buy(_, into) => {
                into.map_or(Ok(()), |id| self.check_formation_at_home(id))
            }
            Command::Sell(id) => {
                let machine = self.machine(id)?;
                require(!machine.is_placeholder(), || Refusal::Unmatched(machine.design.name()))?;
                self.check_machine_at_home(id)
            }
            Command::Mothball(id, stored) => {
                let from = if stored {
                    Keeping::InService
                } else {
                    Keeping::Mothballed
                };
                require(self.machine(id)?.keeping == from, || Refusal::NotAtHand).and(self.check_machine_at_home(id))
            }
            Command::Recruit(trade, seat) => {
                seat.map_or(Ok(()), |machine| self.check_seat(&format!("A {trade}"), trade, machine))
            }
            Command::Hire(index, seat) => {
                let person = self.stock().candidates.get(index).ok_or(Refusal::Gone)?;
                seat.map_or(Ok(()), |machine| self.check_seat(&person.name, person.trade, machine))
            }
            Command::Train(id, skill) => {
                let person = self.person(id)?;
                let (needed, has) = (
                    person.training_cost(skill).ok_or(Refusal::AtBest)?,
                    person.experience_points,
                );
                require(has >= needed, || Refusal::TooGreen { needed, has })
            }
            Command::Repair(ref ids) => {
                require(!ids.is_empty(), || Refusal::NothingToRepair)?;
                ids.iter().try_for_each(|&id| self.check_repair(id))
            }
            Command::StopRepair(id) => require(self.roster().is_under_repair(id), || Refusal::Gone),

            Command::Borrow(sum) => match self.credit_left() {
                CBills::ZERO => Err(Refusal::CreditSpent),
                left => require(CBills::ZERO < sum && sum <= left, || Refusal::NoCredit(left)),
            },
            Command::Repay(_) => Ok(()),
            Command::StartAgain => require(self.is_bankrupt(), || Refusal::NotBankrupt),

            Command::Negotiate(id, clause) => {
                let offer = self.offer(id)?;
                require(!offer.is_subcontract, || Refusal::SubcontractClause)?;
                require(
                    clause != Clause::Command || self.faction().market == Market::Hired,
                    || Refusal::OwnCommand,
                )?;
                require(offer.talk_on(clause).is_none(), || Refusal::Negotiated)?;
                require(offer.clauses.stepped(clause, 1) != offer.clauses, || {
                    Refusal::BestClause
                })
            }
            Command::Accept(id) => match self.contract() {
                Some(contract) if !self.offer(id)?.is_subcontract => {
                    Err(Refusal::UnderContract(long_date(contract.end())))
                }
                _ => Ok(()),
            },
            Command::Reject(id) | Command::Expect(id, _) => self.offer(id).map(drop),
            Command::Abandon(_) => self.check_nothing_waits(),
            Command::Assign(id, Some(post)) => {
                self.contract_by(post.contract)?;
                require(self.toe().forces().any(|it| it.0 == id), || Refusal::NotAForce)
            }
            Command::Assign(id, None) => self.formation(id).map(drop),
            Command::AssignEnough => {
                self.contract().ok_or(Refusal::NoContract)?;
                require(self.contracts().iter().any(|it| self.fulfilment(it).short > 0), || {
                    Refusal::EnoughAssigned
                })?;
                require(!self.formations_to_assign().is_empty(), || Refusal::NothingToAssign)
            }
            Command::Relieve(id) => require(self.relief_for(id).is_some(), || Refusal::NoRelief),

            Command::Deploy(id, true) => self.check_deployment(id),
            Command::Deploy(_, false) | Command::Decline => require(self.engagement().is_some(), || Refusal::NoBattle),
            Command::Fight => self.set_up_battle().and_then(|_| self.check_more_than_a_token()),
            Command::Claim(index, claimed) => self.check_claim(index, claimed),
            Command::SettleSalvage => require(self.spoils().is_some(), || Refusal::Gone),
            Command::Star(index, _) => require(
                self.history.battles.get(index).ok_or(Refusal::Gone)?.record.is_some(),
                || Refusal::NoReplay,
            ),
            Command::AdvanceDay => {
                self.check_nothing_waits()?;
                require(self.date().year() < LAST_YEAR, || Refusal::EndOfTime(LAST_YEAR))
            }
        }
    }

    fn check_nothing_waits(&self) -> Result<(), Refusal> {
        self.engagement()
            .map_or(Ok(()), |battle| Err(Refusal::BattleWaiting(battle.place.clone())))?;
        require(self.spoils().is_none(), || Refusal::SalvageWaiting)
    }

    fn formation(&self, id: FormationId) -> Result<&Formation, Refusal> {
        self.toe().get(id).ok_or(Refusal::Gone)
    }

    pub(super) fn machine(&self, id: MachineId) -> Result<&Machine, Refusal> {
        self.roster().machine(id).ok_or(Refusal::Gone)
    }

    pub(super) fn person(&self, id: PersonId) -> Result<&Person, Refusal> {
        self.roster().person(id).ok_or(Refusal::Gone)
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
            require(!self.toe().is_within(to, id), || {
                Refusal::IntoItself(formation.name.clone())
            })?;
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
        require(trade == needs, || Refusal::WrongTrade {
            person: person.into(),
            machine: name(),
            needs,
        })?;
        require(!machine.is_write_off(), || Refusal::WriteOff(name()))?;
        self.check_machine_at_home(id)?;
        machine.crew().map_or(Ok(()), |crew| self.check_free_to_move(crew))
    }

    fn check_placeholder(&self, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        require(machine.is_placeholder(), || Refusal::Matched(machine.design.name()))?;
        self.check_machine_at_home(id)
    }

    fn check_repair(&self, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        require(!machine.is_write_off(), || Refusal::WriteOff(machine.design.name()))?;
        require(!machine.is_whole() && !self.roster().is_under_repair(id), || {
            Refusal::NothingToRepair
        })
    }

    fn check_deployment(&self, id: FormationId) -> Result<(), Refusal> {
        let formation = self.formation(id)?;
        require(self.engagement().is_some(), || Refusal::NoBattle)?;
        require(formation.duty == Duty::Combat, || Refusal::NotAForce)?;
        self.whereabouts_of(formation)
            .map_or(Ok(()), |whereabouts| check_within_reach(&formation.name, whereabouts))?;
        require(self.fighting_units(formation).next().is_some(), || {
            Refusal::NobodyFit(formation.name.clone())
        })
    }

    /// One cheap unit that is sent to lose would otherwise spare the fine and the warnings for declining.
    fn check_more_than_a_token(&self) -> Result<(), Refusal> {
        let least = self
            .engagement()
            .ok_or(Refusal::NoBattle)?
            .scenario
            .enemy_value()
            .share(TERMS.token_force, 100);
        require(self.deployed_value() >= least, || Refusal::Token(TERMS.token_force))
    }

    /// A crew cannot reach today's battle by taking another machine's seat, even after losing its own.
    pub(super) fn check_free_to_move(&self, id: PersonId) -> Result<(), Refusal> {
        self.check_person_at_home(id)?;
        let name = &self.person(id)?.name;
        if let Some(battle) = self.engagement()
            && let Some(&seat_at_sighting) = battle.seats.get(&id)
        {
            check_within_reach(name, self.whereabouts(seat_at_sighting))?;
        }
        if let Some(seat) = self.roster().seat_of(id) {
            check_within_reach(name, self.whereabouts(seat))?;
        }
        Ok(())
    }

    /// Refuses on behalf of `name` if this formation is deployed.
    fn check_not_deployed(&self, id: FormationId, name: impl FnOnce() -> String) -> Result<(), Refusal> {
        let battle = self.engagement().filter(|battle| battle.deployed.contains(&id));
        battle.map_or(Ok(()), |battle| {
            Err(Refusal::Deployed {
                name: name(),
                battle: format!("the battle at {}", battle.place),
            })
        })
    }

    pub(super) fn check_formation_at_home(&self, id: FormationId) -> Result<(), Refusal> {
        let formation = self.formation(id)?;
        self.check_not_deployed(id, || formation.name.clone())
    }

    fn check_branch_at_home(&self, top: FormationId) -> Result<(), Refusal> {
        self.formation(top)?;
        self.toe()
            .walk(top)
            .try_for_each(|(id, ..)| self.check_formation_at_home(id))
    }

    pub(super) fn check_machine_at_home(&self, id: MachineId) -> Result<(), Refusal> {
        let machine = self.machine(id)?;
        self.toe()
            .formation_of(id)
            .map_or(Ok(()), |it| self.check_not_deployed(it, || machine.design.name()))
    }

    pub(super) fn check_person_at_home(&self, id: PersonId) -> Result<(), Refusal> {
        let person = self.roster().person(id).ok_or(Refusal::Gone)?;
        let formation = self
            .roster()
            .seat_of(id)
            .and_then(|machine| self.toe().formation_of(machine));
        formation.map_or(Ok(()), |it| self.check_not_deployed(it, || person.name.clone()))
    }
}
