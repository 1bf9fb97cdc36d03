//! The passing of days.

use std::cmp::Reverse;
use std::fmt;

use jiff::civil::Date;

use super::refusal::require;
use super::{Campaign, Refusal};
use crate::contract::Contract;

pub const LAST_YEAR: i16 = 9_000;

/// Writes a date as "14 March 3025".
pub fn long_date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// Something that calls for the player, the least pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Event,
    Repaired,
    Subcontract,
    Offers,
    Landed,
    Arrived,
    Shortfall,
    Offensive,
    Battle,
    Notice,
    ContractEnded,
    Bankrupt,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Event => "Today is the last day to decide a matter among your people.",
            Self::Repaired => "The workshop has finished its work.",
            Self::Subcontract => "There is side work on offer for one formation.",
            Self::Offers => "A new month has brought new offers.",
            Self::Landed => "You have landed, and there are offers here.",
            Self::Arrived => "You have landed, and too few forces are assigned.",
            Self::Shortfall => "You are short of ready forces.",
            Self::Offensive => "The enemy has begun an offensive.",
            Self::Battle => "The enemy is here, and a battle waits.",
            Self::Notice => "Your creditors have given notice.",
            Self::ContractEnded => "The work has come to its end.",
            Self::Bankrupt => "You are bankrupt.",
        })
    }
}

impl Campaign {
    /// Does what `Command::AdvanceDay` does, and gives what the new day needs the player for, the most pressing first.
    pub fn next_day(&mut self) -> Result<Vec<Stop>, Refusal> {
        self.check_time_can_pass()?;
        Ok(self.advance_day())
    }

    pub(super) fn check_time_can_pass(&self) -> Result<(), Refusal> {
        self.check_nothing_waits()?;
        require(self.date().year() < LAST_YEAR, || Refusal::EndOfTime(LAST_YEAR))
    }

    /// Today's battle and its salvage must be dealt with before time passes or a contract is left.
    pub(super) fn check_nothing_waits(&self) -> Result<(), Refusal> {
        if let Some(battle) = self.pending_battle() {
            return Err(Refusal::BattleWaiting(battle.place.clone()));
        }
        require(self.pending_salvage().is_none(), || Refusal::SalvageWaiting)
    }

    /// A day that has another battle to come does not pass. That battle opens instead.
    pub(super) fn advance_day(&mut self) -> Vec<Stop> {
        if self.open_due_battle() {
            return vec![Stop::Battle];
        }
        let was_short = self.is_short_of_forces();
        let was_idle = self.contracts().is_empty();
        self.record_shortfalls();
        let today = self.date().tomorrow().unwrap_or(self.date());
        self.live.date = today;
        if self.is_bankrupt() {
            return vec![Stop::Bankrupt];
        }

        let mut stops = Vec::new();
        self.live.spent_reserves.retain(|_, free_again| *free_again > today);
        for name in self.live.roster.pass_a_day() {
            self.note(format!("The {name} is ready for service."));
        }
        let is_work_done = self.run_workshop();
        if is_work_done && was_idle {
            stops.push(Stop::Repaired);
        }
        for news in self.universe().map().war_news(today) {
            self.note(news);
        }
        stops.extend(self.travel_for_a_day());
        if today.day() == 1 {
            self.open_month();
            if was_idle && self.journey().is_none() {
                stops.push(Stop::Offers);
            } else if self.offers().iter().any(|offer| offer.is_subcontract) {
                stops.push(Stop::Subcontract);
            }
        }
        let contracts: Vec<_> = self.contracts().iter().map(|contract| contract.offer.id).collect();
        for id in contracts {
            stops.extend(self.serve_for_a_day(id));
        }
        stops.extend(self.press_for_an_answer());
        stops.extend(self.face_creditors());
        // Only days of grace that run out can leave a force short overnight.
        if !was_short && self.contracts().iter().any(Contract::has_excused_losses) && self.is_short_of_forces() {
            stops.push(Stop::Shortfall);
        }
        stops.extend(self.wage_war_for_a_day());
        if self.open_due_battle() {
            stops.push(Stop::Battle);
        }
        if today.day() == 1 {
            self.record_balance();
        }
        stops.sort_by_key(|&stop| Reverse(stop));
        stops
    }

    fn open_month(&mut self) {
        self.pay_for_a_month();
        if self.date().month() == 1 {
            self.forgive_for_a_year();
        }
        self.review_people();
        self.restock();
        self.roll_offers();
    }
}
