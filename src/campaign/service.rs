//! A contract from its offer to its end: signing, the days of service, and the closing payment.

use jiff::civil::Weekday;

use super::command::Bill;
use super::history::PastContract;
use super::{Campaign, Refusal, Stop};
use crate::contract::{CombatRole, Contract, ContractOutcome, OfferId, TERMS};
use crate::money::{Account, CBills};
use crate::roster::RATES;

impl Campaign {
    pub(super) fn accept(&mut self, id: OfferId) -> Result<(), Refusal> {
        let priced_offer = self.priced_offer(id)?;
        let offer = priced_offer.offer.clone();
        let mut contract = offer.sign(
            priced_offer.quote,
            priced_offer.profit.total(),
            self.force(),
            self.date(),
        );
        let advance = contract.quote.advance();
        contract.accounts.pay = advance;
        contract.accounts.costs = contract.quote.fare;
        self.note(format!(
            "Signed: {}, with an advance of {advance} C-bills.",
            contract.offer.title()
        ));
        self.live.offers.clear();
        if !contract.offer.is_subcontract {
            self.set_out(contract.offer.world.clone(), contract.start());
        }
        self.live.contracts.push(contract);
        self.begin_operations();
        self.open_books();
        Ok(())
    }

    /// The employer sees the force as the player leaves it at the end of each day.
    pub(super) fn record_shortfalls(&mut self) {
        let shortfalls: Vec<_> = self
            .contracts()
            .iter()
            .map(|contract| self.shortfall(contract))
            .collect();
        for (contract, shortfall) in self.live.contracts.iter_mut().zip(shortfalls) {
            contract.worst_shortfall = contract.worst_shortfall.max(shortfall);
        }
    }

    /// Counts the formations that a contract lacks today. It lacks none before the force has arrived.
    fn shortfall(&self, contract: &Contract) -> u64 {
        if contract.has_arrived(self.date()) {
            self.fulfilment(contract).short
        } else {
            0
        }
    }

    pub(super) fn is_short_of_forces(&self) -> bool {
        self.contracts().iter().any(|contract| self.shortfall(contract) > 0)
    }

    pub(super) fn serve_for_a_day(&mut self, id: OfferId) -> Option<Stop> {
        let today = self.date();
        let contract = self.contract_by_id(id).ok()?;
        if today == contract.start() {
            let is_short = self.shortfall(contract) > 0;
            self.note(format!("The force has landed on {}.", contract.offer.world));
            return is_short.then_some(Stop::Arrived);
        }
        let is_week_over = today.weekday() == Weekday::Monday || today >= contract.end();
        let is_month_over = contract.month_ends().any(|day| day == today);
        if let Some((_, amount)) = contract.payments().find(|&(date, _)| date == today) {
            let pay = &self.vocabulary().pay;
            self.book(
                Account::ContractPay,
                format!("Monthly {pay}: {}", contract.offer.title()),
                amount,
            );
            self.note(format!("{amount} C-bills of {pay} arrived."));
            self.contract_mut(id).ok()?.accounts.pay += amount;
        }
        if is_month_over {
            self.train_for_a_month(id);
        }
        let mut stop = None;
        if is_week_over && self.warn_of_shortfall(id) {
            stop = Some(Stop::Shortfall);
        }
        if let Some(outcome) = self.operation(id).ok()?.outcome(self.contract_by_id(id).ok()?, today) {
            self.close_contract(id, outcome).ok()?;
            stop = Some(Stop::ContractEnded);
        }
        stop
    }

    fn train_for_a_month(&mut self, id: OfferId) {
        let Ok(contract) = self.contract_by_id(id) else { return };
        let crews: Vec<_> = contract
            .assigned
            .iter()
            .filter(|&(_, &role)| role == CombatRole::Train)
            .filter_map(|(&id, _)| self.toe().get(id))
            .flat_map(|formation| self.force().members(formation))
            .filter_map(|(_, machine)| machine.crew())
            .collect();
        for crew in crews {
            if let Some(person) = self.live.roster.person_mut(crew) {
                person.earn(RATES.for_a_month_of_training);
            }
        }
    }

    /// Gives a warning if the force was short on any day of the week, and returns whether it was.
    fn warn_of_shortfall(&mut self, id: OfferId) -> bool {
        let Ok(contract) = self.contract_mut(id) else {
            return false;
        };
        let short = std::mem::take(&mut contract.worst_shortfall);
        if short == 0 {
            return false;
        }
        contract.warn(1);
        contract.add_score(TERMS.score.short.saturating_mul(short.try_into().unwrap_or(i32::MAX)));
        let missing = contract.quote.requirement.formation.count(short);
        let warnings = contract.warnings;
        self.note(format!(
            "You were up to {missing} short this week: warning {warnings} of {}.",
            TERMS.most_warnings
        ));
        true
    }

    /// Gives what ending a contract today in this way brings in or costs.
    pub(super) fn closing_bill(&self, id: OfferId, outcome: ContractOutcome) -> Result<Bill, Refusal> {
        let contract = self.contract_by_id(id)?;
        let amount = contract.closing_payment(outcome, self.date());
        let purpose = if amount > CBills::ZERO {
            "Bonus for the rout"
        } else {
            "Unearned and repaid"
        };
        let note = format!("{purpose}: {}", contract.offer.title());
        let share = format!(
            "Unused share of {}: {}",
            self.vocabulary().salvage,
            contract.offer.title()
        );
        let unused_share = Bill::income(Account::Salvage, share, contract.unused_salvage_share());
        Ok(Bill::income(Account::ContractPay, note, amount).plus(unused_share))
    }

    /// Ends a contract by no command of the player's, and so pays its closing bill too.
    pub(super) fn close_contract(&mut self, id: OfferId, outcome: ContractOutcome) -> Result<(), Refusal> {
        self.pay(self.closing_bill(id, outcome)?);
        self.end_contract(id, outcome)
    }

    /// Does all that follows from a contract's end, but for paying its closing bill.
    pub(super) fn end_contract(&mut self, id: OfferId, outcome: ContractOutcome) -> Result<(), Refusal> {
        let index = self.contracts().iter().position(|contract| contract.offer.id == id);
        let mut contract = self.live.contracts.remove(index.ok_or(Refusal::NoContract)?);
        self.live.operations.remove(&id);
        let today = self.date();
        contract.accounts.salvage_taken += contract.unused_salvage_share();
        contract.accounts.pay += contract.closing_payment(outcome, today);
        self.record_standing(&contract, outcome);
        // A force that gives the work up before it has landed turns back.
        self.live.setting.journey = None;
        self.note(format!(
            "{} has ended in {outcome}, with a score of {}.",
            contract.offer.title(),
            contract.score
        ));
        self.settle_ownership(&contract, outcome);
        self.settle_prisoners(&mut contract, outcome);
        if outcome == ContractOutcome::Success {
            if let Some(bid) = contract.offer.bid {
                self.live.reputation.add_honour(bid.reward().honour);
            }
            for person in self.live.roster.people_mut() {
                person.earn(RATES.for_a_contract);
            }
        }
        let basis = self.close_books(&contract);
        self.look_back_on_contract(&contract, outcome);
        self.history
            .contracts
            .push(PastContract::new(contract, today, outcome, basis));
        self.live.offers.clear();
        self.retire_those_due();
        if self.contracts().is_empty() {
            self.roll_offers();
        }
        Ok(())
    }

    /// Those whom the enemy has taken come home only from a contract that succeeds.
    fn settle_prisoners(&mut self, contract: &mut Contract, outcome: ContractOutcome) {
        for person in std::mem::take(&mut contract.prisoners) {
            if outcome == ContractOutcome::Success {
                self.free_prisoner(person);
            } else {
                self.give_up_prisoner(person, format!("A prisoner on {}", contract.offer.world));
                contract.accounts.people_lost = contract.accounts.people_lost.saturating_add(1);
            }
        }
    }
}
