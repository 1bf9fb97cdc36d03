//! An offer as it stands for the force today. Its figures come from the functions that later pay them.

use jiff::civil::Date;

use super::{Campaign, Refusal};
use crate::contract::{Bidder, Bulk, Clause, Contract, NegotiationModifiers, NegotiationRoll, Offer, OfferId, Quote};
use crate::force::Points;
use crate::money::{CBills, Itemised};
use crate::roster::Trade;
use crate::unit::Tech;

pub struct PricedOffer<'a> {
    pub offer: &'a Offer,
    pub quote: Quote,
    /// What net worth would gain if no battle came: the pay less the fare, the running costs and interest.
    pub profit: Itemised,
    /// What signing today would do to cash by its last day if no battle came: the profit, and all else that is due.
    pub cash_change: Itemised,
    /// The ready points that no contract needs already, to set against those that the offer needs.
    pub ready: Points,
}

impl PricedOffer<'_> {
    pub fn is_short(&self) -> bool {
        self.ready < self.quote.requirement.needed()
    }
}

/// The figures that are the same for every offer. Each takes a pass over the roster.
#[derive(Clone, Copy)]
pub struct Means {
    running_costs: CBills,
    repair_bill: CBills,
    uncommitted: Points,
    bulk: Bulk,
}

/// Counts the firsts of a month that come after `from` and no later than `to`.
fn paydays(from: Date, to: Date) -> u16 {
    let month = |date: Date| i32::from(date.year()) * 12 + i32::from(date.month());
    (month(to) - month(from)).try_into().unwrap_or(0)
}

impl Campaign {
    /// There are none if the force has no points.
    pub fn priced_offers(&self) -> Vec<PricedOffer<'_>> {
        let means = self.means();
        self.offers()
            .iter()
            .filter_map(|offer| self.price_offer_with(offer, means).ok())
            .collect()
    }

    pub fn priced_offer(&self, id: OfferId) -> Result<PricedOffer<'_>, Refusal> {
        self.price_offer(self.offer(id)?)
    }

    /// The pay that raising this clause gives up, whatever comes of it.
    pub fn price_of_negotiating(&self, id: OfferId, clause: Clause, means: Means) -> Result<CBills, Refusal> {
        let offer = self.offer(id)?;
        let mut raised = offer.clone();
        raised.negotiations.push(NegotiationRoll {
            clause,
            rolled: 0,
            leverage: self.leverage(offer),
            before: offer.clauses,
        });
        let pay = |offer: &Offer| offer.quote(self.bidder_of(means.bulk)).map(|quote| quote.pay.total());
        Ok(pay(offer).ok_or(Refusal::NoPoints)? - pay(&raised).ok_or(Refusal::NoPoints)?)
    }

    /// The offer need not be one of today's, so that other terms can be tried.
    pub fn price_offer<'a>(&self, offer: &'a Offer) -> Result<PricedOffer<'a>, Refusal> {
        self.price_offer_with(offer, self.means())
    }

    pub fn means(&self) -> Means {
        Means {
            running_costs: self.running_costs(),
            repair_bill: self.repair_bill(),
            uncommitted: self.uncommitted_points(),
            bulk: Bulk::of(self.force()),
        }
    }

    pub fn price_offer_with<'a>(&self, offer: &'a Offer, means: Means) -> Result<PricedOffer<'a>, Refusal> {
        let quote = offer.quote(self.bidder_of(means.bulk)).ok_or(Refusal::NoPoints)?;
        let today = self.date();
        let end = offer.end(today);
        let months = paydays(today, end);
        let monthly_costs = means.running_costs;

        let mut profit = quote.pay.clone();
        let mut cash_change = Itemised::default();
        profit.add_if_any(
            "Passage",
            format!("{} days to {}", offer.travel_days(), offer.world),
            -quote.fare,
        );
        // A subcontract adds nothing to the running costs, which count against its parent's profit already.
        let bears_costs = if offer.is_subcontract {
            &mut cash_change
        } else {
            &mut profit
        };
        bears_costs.add(
            "Salaries and upkeep",
            format!("{monthly_costs} × {months} months"),
            -monthly_costs.times(months),
        );
        let interest: CBills = self
            .loans()
            .values()
            .map(|loan| loan.interest_within(months.into()))
            .sum();
        bears_costs.add_if_any("Interest on loans", "", -interest);

        let other_payments = self.contracts().iter().flat_map(Contract::payments);
        let other_pay = other_payments
            .filter(|&(date, _)| today < date && date <= end)
            .map(|(_, amount)| amount)
            .sum();
        let loan_payments: CBills = self.loans().values().map(|loan| loan.due_within(months.into())).sum();
        cash_change.add("Profit before losses", "", profit.total());
        cash_change.add_if_any("Due for work in hand", "", other_pay);
        cash_change.add_if_any("Loans paid back", "", interest - loan_payments);
        cash_change.add_if_any("Repairs under way", "", -means.repair_bill);
        Ok(PricedOffer {
            offer,
            quote,
            profit,
            cash_change,
            ready: means.uncommitted,
        })
    }

    /// Adds up the ready points that no contract in force needs.
    fn uncommitted_points(&self) -> Points {
        let force = self.force();
        let ready: Points = force
            .counted()
            .filter(|machine| force.roster.readiness(machine).is_ok())
            .map(|machine| force.points_of(machine))
            .sum();
        let needed = self
            .contracts()
            .iter()
            .map(|contract| contract.quote.requirement.needed());
        ready.saturating_sub(needed.sum())
    }

    pub(super) fn bidder(&self) -> Bidder<'_> {
        self.bidder_of(Bulk::of(self.force()))
    }

    fn bidder_of(&self, bulk: Bulk) -> Bidder<'_> {
        let owed = self
            .contracts()
            .iter()
            .map(|contract| contract.quote.requirement.required)
            .sum();
        Bidder {
            force: self.force(),
            faction: self.faction(),
            reputation: self.reputation(),
            difficulty: self.difficulty(),
            owed,
            bulk,
        }
    }

    pub fn can_bid(&self) -> bool {
        self.faction().tech == Tech::Clan
    }

    pub fn leverage(&self, offer: &Offer) -> NegotiationModifiers {
        NegotiationModifiers::new(
            self.roster().on_duty(Trade::Administrator).max(),
            self.reputation(),
            offer.employer.key,
        )
    }

    pub(super) fn offer(&self, id: OfferId) -> Result<&Offer, Refusal> {
        self.offers().iter().find(|offer| offer.id == id).ok_or(Refusal::Gone)
    }
}
