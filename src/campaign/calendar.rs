//! The passing of days.

use std::fmt;

use jiff::civil::{Date, Weekday};

use super::history::PastContract;
use super::{Campaign, Command, Refusal};
use crate::contract::{Offer, Outcome, TERMS};
use crate::money::{Account, CBills};

pub(super) const LAST_YEAR: i16 = 9_000;
const FEWEST_OFFERS: i16 = 3;
const MOST_OFFERS: i16 = 5;

/// "14 March 3025".
pub fn long_date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// Something that calls for the player, the least pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Repaired,
    Offers,
    Overdrawn,
    Shortfall,
    ContractEnded,
    Battle,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Repaired => "The workshop has finished its repairs.",
            Self::Offers => "A new month has brought new offers.",
            Self::Overdrawn => "The account is overdrawn.",
            Self::Shortfall => "The employer has found you short of forces.",
            Self::ContractEnded => "The contract has ended.",
            Self::Battle => "The enemy has been sighted.",
        })
    }
}

impl Campaign {
    /// The same as [`Command::AdvanceDay`], over and over.
    pub fn advance_to_decision(&mut self) -> Result<Stop, Refusal> {
        loop {
            self.check(&Command::AdvanceDay)?;
            if let Some(stop) = self.advance_day() {
                return Ok(stop);
            }
        }
    }

    pub(super) fn advance_day(&mut self) -> Option<Stop> {
        self.live.date = self.live.date.tomorrow().ok()?;
        let (idle, solvent) = (self.contract().is_none(), self.cash() >= CBills::ZERO);
        self.live.roster.heal_for_a_day();
        let repaired = self.run_workshop();
        let new_month = self.date().day() == 1;
        if new_month {
            self.post(Account::Salaries, "Salaries", -self.roster().monthly_salaries());
            self.post(Account::Upkeep, "Maintenance and spares", -self.roster().monthly_upkeep());
            self.roll_offers();
        }
        let stops = [
            self.run_contract(),
            (solvent && self.cash() < CBills::ZERO).then_some(Stop::Overdrawn),
            (idle && new_month).then_some(Stop::Offers),
            (idle && repaired).then_some(Stop::Repaired),
        ];
        stops.into_iter().flatten().max()
    }

    pub(super) fn roll_offers(&mut self) {
        let live = &mut self.live;
        live.offers.clear();
        for _ in 0..live.dice.between(FEWEST_OFFERS, MOST_OFFERS) {
            live.last_offer = live.last_offer.next();
            live.offers.extend(Offer::roll(live.last_offer, live.faction, &mut live.dice));
        }
    }

    /// Returns whether the last machine has just left it.
    fn run_workshop(&mut self) -> bool {
        let done = self.live.roster.work_for_a_day(self.history.ledger.cash());
        for work in &done {
            self.post(Account::Repairs, format!("Repairs to the {}", work.machine), -work.price);
            if work.finished {
                self.note(format!("The {} is repaired.", work.machine));
            }
        }
        !done.is_empty() && done.iter().all(|work| work.finished)
    }

    fn run_contract(&mut self) -> Option<Stop> {
        let (today, contract) = (self.date(), self.contract()?);
        let (title, payment) = (contract.offer.title(), contract.payments().find(|&(date, _)| date == today));
        if let Some((_, amount)) = payment {
            self.post(Account::ContractPay, format!("Monthly pay: {title}"), amount);
            self.note(format!("Pay arrived: {amount} C-bills."));
        }
        let short = today.weekday() == Weekday::Monday && self.inspect_forces();
        if let Some(outcome) = self.contract()?.outcome(today) {
            self.close_contract(outcome);
            return Some(Stop::ContractEnded);
        }
        self.live.engagement = self.roll_engagement();
        self.engagement().map(|_| Stop::Battle).or(short.then_some(Stop::Shortfall))
    }

    /// The employer's weekly count. Returns whether it came up short.
    fn inspect_forces(&mut self) -> bool {
        let short = self.standing().map_or(0, |standing| standing.short);
        let Some(contract) = self.live.contract.as_mut().filter(|_| short > 0) else { return false };
        contract.breaches = contract.breaches.saturating_add(1);
        contract.add_score(TERMS.score.breach.saturating_mul(short.try_into().unwrap_or(i32::MAX)));
        let (missing, breaches) = (contract.quote.requirement.formation.count(short), contract.breaches);
        self.note(format!("The employer counted {missing} short: warning {breaches} of {}.", TERMS.most_breaches));
        true
    }

    fn close_contract(&mut self, outcome: Outcome) {
        let Some(contract) = self.live.contract.take() else { return };
        let (title, end) = (contract.offer.title(), self.date());
        let monthly = contract.payments().filter(|&(date, _)| date <= end).map(|(_, amount)| amount);
        let refund = contract.unearned_advance(end);
        let paid = contract.quote.advance() - refund + monthly.sum();
        self.post(Account::ContractPay, format!("Unearned advance repaid: {title}"), -refund);
        self.note(format!(
            "{title} has ended in {outcome}, with a score of {} and {paid} C-bills paid.",
            contract.score
        ));
        self.history.contracts.push(PastContract {
            title,
            start: contract.start,
            end,
            outcome,
            score: contract.score,
            paid,
        });
    }
}
