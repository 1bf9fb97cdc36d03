//! A contract from its offer to its end: signing, the days of service, and the settlement.

use jiff::civil::Weekday;

use super::command::Bill;
use super::history::{Fallen, PastContract};
use super::{Campaign, Refusal, Stop};
use crate::contract::{Contract, Morale, Offer, OfferId, Outcome, Role, TERMS};
use crate::money::{Account, CBills};
use crate::roster::RATES;

const FEWEST_OFFERS: i16 = 3;
const MOST_OFFERS: i16 = 4;

impl Campaign {
    /// A force under contract is offered only subcontracts, and one at a time.
    pub(super) fn roll_offers(&mut self) {
        let is_bankrupt = self.is_bankrupt();
        let live = &mut self.live;
        let (dice, renown) = (&mut live.dice, &live.renown);
        let mut next_id = || {
            live.last_offer = live.last_offer.next();
            live.last_offer
        };
        live.offers = match &live.contracts[..] {
            [] if !is_bankrupt => {
                let count = dice.between(FEWEST_OFFERS, MOST_OFFERS);
                let mut offers: Vec<_> = (0..count)
                    .filter_map(|_| Offer::roll(next_id(), live.faction, renown, dice))
                    .collect();
                offers.first_mut().into_iter().for_each(Offer::ease);
                offers
            }
            [parent] if dice.percent(TERMS.subcontract_chance) => Vec::from_iter(Offer::roll_subcontract(
                next_id(),
                live.faction,
                parent,
                live.date,
                renown,
                dice,
            )),
            _ => Vec::new(),
        };
    }

    pub(super) fn accept(&mut self, id: OfferId) -> Result<(), Refusal> {
        let prospect = self.prospect(id)?;
        let offer = prospect.offer.clone();
        let mut contract = offer.sign(prospect.quote, prospect.profit.total(), self.force(), self.date());
        let advance = contract.quote.advance();
        contract.books.pay = advance;
        contract.books.costs = contract.quote.fare;
        self.note(format!(
            "Signed: {}, with an advance of {advance} C-bills.",
            contract.offer.title()
        ));
        self.live.offers.clear();
        self.live.contracts.push(contract);
        Ok(())
    }

    /// The employer sees the force as the player leaves it at the end of each day.
    pub(super) fn count_forces(&mut self) -> bool {
        let short: Vec<_> = self.shortfalls().collect();
        for (contract, &short) in self.live.contracts.iter_mut().zip(&short) {
            contract.worst_shortfall = contract.worst_shortfall.max(short);
        }
        short.iter().any(|&short| short > 0)
    }

    /// For each contract; none before the force has arrived.
    pub(super) fn shortfalls(&self) -> impl Iterator<Item = u64> {
        let short = |contract: &Contract| {
            contract
                .has_arrived(self.date())
                .then(|| self.fulfilment(contract).short)
        };
        self.contracts()
            .iter()
            .map(move |contract| short(contract).unwrap_or(0))
    }

    pub(super) fn serve_for_a_day(&mut self, id: OfferId) -> Option<Stop> {
        let (today, contract) = (self.date(), self.contract_by(id).ok()?);
        if today == contract.start() {
            let (world, is_short) = (contract.offer.world.clone(), self.fulfilment(contract).short > 0);
            self.note(format!("The force has landed on {world}."));
            return is_short.then_some(Stop::Arrived);
        }
        if let Some((_, amount)) = contract
            .payments()
            .take_while(|it| it.0 <= today)
            .last()
            .filter(|it| it.0 == today)
        {
            self.book(
                Account::ContractPay,
                format!("Monthly {}: {}", self.words().pay, contract.offer.title()),
                amount,
            );
            self.note(format!("{amount} C-bills of {} arrived.", self.words().pay));
            self.contract_mut(id).ok()?.books.pay += amount;
            self.train_for_a_month(id);
            self.roll_morale(id);
        }
        let is_counted = today.weekday() == Weekday::Monday || today >= self.contract_by(id).ok()?.end();
        let warned = is_counted && self.warn_of_shortfall(id);
        match self.contract_by(id).ok()?.outcome(today) {
            Some(outcome) => self.close_contract(id, outcome).ok().map(|()| Stop::ContractEnded),
            None => warned.then_some(Stop::Shortfall),
        }
    }

    fn train_for_a_month(&mut self, id: OfferId) {
        let posts = self.contract_by(id).into_iter().flat_map(|contract| &contract.assigned);
        let training = posts
            .filter(|(_, role)| **role == Role::Train)
            .filter_map(|(&id, _)| self.toe().get(id));
        let crews = training
            .flat_map(|formation| self.force().members(formation))
            .filter_map(|(_, it)| it.crew());
        for crew in crews.collect::<Vec<_>>() {
            self.live
                .roster
                .person_mut(crew)
                .into_iter()
                .for_each(|it| it.earn(RATES.for_a_month_of_training));
        }
    }

    fn roll_morale(&mut self, id: OfferId) {
        let Some(contract) = self.live.contracts.iter_mut().find(|it| it.offer.id == id) else {
            return;
        };
        let before = contract.morale;
        contract.roll_morale(&mut self.live.dice);
        let (morale, enemy) = (contract.morale, contract.offer.enemy);
        if morale == Morale::Routed && before != morale {
            self.note(format!("The enemy ({}) is routed.", enemy.name));
        } else if before != morale {
            self.note(format!("The enemy's morale is now {morale}."));
        }
    }

    /// Returns whether the week has had a day that was short.
    fn warn_of_shortfall(&mut self, id: OfferId) -> bool {
        let Some(contract) = self.contract_mut(id).ok().filter(|it| it.worst_shortfall > 0) else {
            return false;
        };
        let short = std::mem::take(&mut contract.worst_shortfall);
        contract.warn(1);
        contract.add_score(TERMS.score.short.saturating_mul(short.try_into().unwrap_or(i32::MAX)));
        let (missing, warnings) = (contract.quote.requirement.formation.count(short), contract.warnings);
        self.note(format!(
            "You were {missing} short this week: warning {warnings} of {}.",
            TERMS.most_warnings
        ));
        true
    }

    /// Gives what ending a contract today in this way brings in or costs.
    pub(super) fn closing_bill(&self, id: OfferId, outcome: Outcome) -> Result<Bill, Refusal> {
        let contract = self.contract_by(id)?;
        let amount = contract.settlement(outcome, self.date());
        let purpose = if amount > CBills::ZERO {
            "Bonus for the rout"
        } else {
            "Unearned and repaid"
        };
        let note = format!("{purpose}: {}", contract.offer.title());
        Ok(Bill::income(Account::ContractPay, note, amount))
    }

    /// Ends a contract by no command of the player's, and so pays its closing bill too.
    pub(super) fn close_contract(&mut self, id: OfferId, outcome: Outcome) -> Result<(), Refusal> {
        self.pay(self.closing_bill(id, outcome)?);
        self.end_contract(id, outcome)
    }

    /// Does all that follows from a contract's end, but for paying its closing bill.
    pub(super) fn end_contract(&mut self, id: OfferId, outcome: Outcome) -> Result<(), Refusal> {
        let index = self.contracts().iter().position(|contract| contract.offer.id == id);
        let mut contract = self.live.contracts.remove(index.ok_or(Refusal::NoContract)?);
        let today = self.date();
        contract.books.pay += contract.settlement(outcome, today);
        self.live.renown.record(contract.offer.employer, outcome);
        self.note(format!(
            "{} has ended in {outcome}, with a score of {}.",
            contract.offer.title(),
            contract.score
        ));
        self.settle_prisoners(&mut contract, outcome);
        if outcome == Outcome::Success {
            for person in self.live.roster.people_mut() {
                person.earn(RATES.for_a_contract);
            }
        }
        self.history.contracts.push(PastContract::new(contract, today, outcome));
        self.live.offers.clear();
        if self.contracts().is_empty() {
            self.roll_offers();
        }
        Ok(())
    }

    /// Those whom the enemy has taken come home only from a contract that succeeds.
    fn settle_prisoners(&mut self, contract: &mut Contract, outcome: Outcome) {
        for mut person in std::mem::take(&mut contract.prisoners) {
            if outcome == Outcome::Success {
                self.note(format!("{} has been freed.", person.name));
                person.wounds = 0;
                self.live.roster.add_person(person);
            } else {
                self.note(format!("{} was never given back.", person.name));
                let end = format!("A prisoner on {}", contract.offer.world);
                self.history.fallen.push(Fallen::new(person, self.date(), end));
                contract.books.people_lost = contract.books.people_lost.saturating_add(1);
            }
        }
    }
}
