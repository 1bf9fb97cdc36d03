//! An offer as it stands for the force today. Its figures come from the functions that later pay them.

use jiff::civil::Date;

use super::{Campaign, Refusal};
use crate::contract::{Bidder, Leverage, Offer, OfferId, Quote};
use crate::force::Points;
use crate::money::{CBills, Itemised};
use crate::roster::Trade;

pub struct Prospect<'a> {
    pub offer: &'a Offer,
    pub quote: Quote,
    /// The pay less the fare and the running costs, before repairs and losses.
    pub profit: Itemised,
    /// What signing today would do to cash by its last day if no battle came: the profit, and all else that is due.
    pub cash_change: Itemised,
    /// The ready points that no contract needs already, to set against those that the offer needs.
    pub ready: Points,
}

impl Prospect<'_> {
    pub fn is_short(&self) -> bool {
        self.ready < self.quote.requirement.needed()
    }
}

/// The firsts of a month after the one day, up to and with the other.
fn paydays(from: Date, to: Date) -> u16 {
    let month = |date: Date| i32::from(date.year()) * 12 + i32::from(date.month());
    (month(to) - month(from)).try_into().unwrap_or(0)
}

impl Campaign {
    /// None if the force has no points.
    pub fn prospects(&self) -> Vec<Prospect<'_>> {
        self.offers()
            .iter()
            .filter_map(|offer| self.prospect(offer.id).ok())
            .collect()
    }

    pub fn prospect(&self, id: OfferId) -> Result<Prospect<'_>, Refusal> {
        let (offer, force, today) = (self.offer(id)?, self.force(), self.date());
        let quote = offer.quote(self.bidder()).ok_or(Refusal::NoPoints)?;
        let (end, monthly) = (offer.end(today), self.running_costs());
        let months = paydays(today, end);
        let (mut profit, mut cash_change) = (quote.pay.clone(), Itemised::default());
        profit.add_if_any(
            "Passage",
            format!("{} days to {}", offer.travel_days(), offer.world),
            -quote.fare,
        );
        let costs = (
            "Salaries and upkeep",
            format!("{monthly} × {months} months"),
            -monthly.times(months),
        );
        // A subcontract adds nothing to the costs, which its parent bears already.
        let bearer = if offer.is_subcontract {
            &mut cash_change
        } else {
            &mut profit
        };
        bearer.add(costs.0, costs.1, costs.2);
        cash_change.add("Profit before losses", "", profit.total());
        let other_pay = self
            .contracts()
            .iter()
            .flat_map(|it| it.payments())
            .filter(|it| today < it.0 && it.0 <= end);
        cash_change.add_if_any("Due for work in hand", "", other_pay.map(|(_, amount)| amount).sum());
        let loans = self.loans().values().map(|loan| loan.due_within(months.into()));
        cash_change.add_if_any("Loan payments", "", -loans.sum::<CBills>());
        cash_change.add_if_any("Repairs under way", "", -self.roster().repair_bill());

        let ready = force
            .counted()
            .filter(|machine| force.roster.readiness(machine).is_ok());
        let owed = self
            .contracts()
            .iter()
            .map(|contract| contract.quote.requirement.needed())
            .sum();
        let ready = ready.map(|machine| force.points_of(machine)).sum::<Points>().less(owed);
        Ok(Prospect {
            offer,
            quote,
            profit,
            cash_change,
            ready,
        })
    }

    pub(super) fn bidder(&self) -> Bidder<'_> {
        let owed = self
            .contracts()
            .iter()
            .map(|contract| contract.quote.requirement.required)
            .sum();
        Bidder {
            force: self.force(),
            faction: self.faction(),
            renown: self.renown(),
            difficulty: self.difficulty(),
            owed,
        }
    }

    pub fn leverage(&self, offer: &Offer) -> Leverage {
        Leverage::new(
            self.roster().on_duty(Trade::Administrator).max(),
            self.renown(),
            offer.employer,
        )
    }

    pub(super) fn offer(&self, id: OfferId) -> Result<&Offer, Refusal> {
        self.offers().iter().find(|offer| offer.id == id).ok_or(Refusal::Gone)
    }
}
