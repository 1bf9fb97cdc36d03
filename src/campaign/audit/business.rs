//! Offers, contracts, salvage, loans and the market.

use std::collections::BTreeSet;

use super::{Finding, LAST_ID, ensure, in_range, on_the_calendar, within};
use crate::campaign::{Campaign, PendingSalvage};
use crate::contract::{Contract, ForecastSummary, Offer, Rating, SalvageClause, SupportClause};
use crate::roster::Person;

/// This limits the offers and contracts together, and each kind of thing in the market.
const MOST_AT_ONCE: usize = 1_000;
const MOST_FORMATIONS: u64 = 1_000_000_000;

impl Campaign {
    pub(super) fn audit_business(&self) -> Finding {
        let live = &self.live;
        let offers = || {
            live.offers
                .iter()
                .chain(live.contracts.iter().map(|contract| &contract.offer))
        };
        in_range("the number of offers and contracts", offers().count(), 0..=MOST_AT_ONCE)?;
        in_range("last_offer", live.last_offer.number(), 0..=LAST_ID)?;
        let mut ids = BTreeSet::new();
        for offer in offers() {
            let id = offer.id.number();
            let is_own = ids.insert(id) && id <= live.last_offer.number();
            let finding = ensure(is_own, "its id is another's too, or above last_offer").and(audit_offer(offer));
            within(|| format!("offer {id} ({})", offer.title()), finding)?;
        }
        let mut posted = BTreeSet::new();
        for contract in &live.contracts {
            let is_free = |&id| live.toe.get(id).is_some() && posted.insert(id);
            let are_free = contract.assigned.keys().all(is_free);
            let finding = ensure(
                are_free,
                "a formation that is assigned to it is missing, or assigned elsewhere too",
            );
            within(
                || format!("the contract {}", contract.offer.title()),
                finding.and(self.audit_contract(contract)),
            )?;
        }
        for (&id, operation) in &live.operations {
            let finding = ensure(self.contract_by_id(id).is_ok(), "its contract is missing");
            within(|| format!("operation {}", id.number()), finding.and(operation.audit()))?;
        }
        if let Some(pending_salvage) = &live.pending_salvage {
            within(|| "the salvage".into(), self.audit_pending_salvage(pending_salvage))?;
        }
        self.audit_credit()?;
        within(|| "the market".into(), self.audit_market())
    }

    fn audit_contract(&self, contract: &Contract) -> Finding {
        contract.audit()?;
        on_the_calendar(&contract.signed)?;
        ensure(
            contract.signed <= self.date(),
            "it was signed after the campaign's date",
        )?;
        in_range(
            "the number of formations available",
            contract.quote.requirement.available,
            1..=MOST_FORMATIONS,
        )?;
        audit_people(&contract.prisoners)
    }

    fn audit_pending_salvage(&self, pending_salvage: &PendingSalvage) -> Finding {
        ensure(
            self.contract_by_id(pending_salvage.contract).is_ok(),
            "its contract is missing",
        )?;
        ensure(
            !self.history.battles.is_empty(),
            "its battle is missing from the history",
        )?;
        audit_ids(
            "last_wreck",
            pending_salvage.wrecks.keys().map(|id| id.0),
            self.live.last_wreck.0,
        )?;
        match pending_salvage
            .wrecks
            .values()
            .map(|wreck| &wreck.machine)
            .find(|machine| !machine.condition.is_possible_for(&machine.design))
        {
            Some(machine) => Err(format!("the {} cannot be in this state", machine.design.name())),
            None => Ok(()),
        }
    }

    fn audit_credit(&self) -> Finding {
        self.reputation().audit()?;
        audit_ids("last_loan", self.loans().keys().map(|id| id.0), self.live.last_loan.0)?;
        for (id, loan) in self.loans() {
            let is_owed = loan.months_left > 0 && loan.balance.0 >= 0;
            within(
                || format!("loan {}", id.0),
                ensure(is_owed, "it has no months left, or less than nothing is owed"),
            )?;
        }
        Ok(())
    }

    fn audit_market(&self) -> Finding {
        let stock = self.stock();
        in_range(
            "the number of lots or candidates",
            stock.lots.len().max(stock.candidates.len()),
            0..=MOST_AT_ONCE,
        )?;
        audit_ids("last_id", stock.lots.keys().map(|id| id.0), stock.last_id)?;
        audit_ids("last_id", stock.candidates.keys().map(|id| id.0), stock.last_id)?;
        match stock.lots.values().find(|lot| lot.price.0 < 0) {
            Some(lot) => Err(format!("the price of the {} is less than nothing", lot.design.name())),
            None => audit_people(stock.candidates.values()),
        }
    }
}

/// An id above the last that was given out would be given out again.
fn audit_ids(counter: &str, ids: impl Iterator<Item = u32>, last: u32) -> Finding {
    in_range(counter, last, ids.max().unwrap_or(0)..=LAST_ID)
}

fn audit_offer(offer: &Offer) -> Finding {
    for die in offer.dice {
        in_range("a die", die, 1..=6)?;
    }
    in_range("its rating", offer.rating.0, 0..=Rating::HIGHEST.0)?;
    in_range("its battle_chance", offer.mission.battle_chance, 0..=100)?;
    let (SalvageClause::Exchange(salvage) | SalvageClause::Share(salvage)) = offer.clauses.salvage;
    let (SupportClause::Costs(support) | SupportClause::Losses(support)) = offer.clauses.support;
    in_range("the percentage of salvage", salvage, 0..=100)?;
    in_range("the percentage of support", support, 0..=100)?;
    in_range("the percentage of transport", offer.clauses.transport, 0..=100)?;
    audit_expectation(offer.expectation)
}

pub(super) fn audit_expectation(expectation: Option<ForecastSummary>) -> Finding {
    match expectation {
        Some(expectation) => in_range("the forecast's success_percent", expectation.success_percent, 0..=100),
        None => Ok(()),
    }
}

fn audit_people<'a>(people: impl IntoIterator<Item = &'a Person>) -> Finding {
    match people.into_iter().find(|person| !person.is_plausible()) {
        Some(person) => Err(format!("{} has an impossible skill or too many wounds", person.name)),
        None => Ok(()),
    }
}
