//! Figures that are worked out for the player to decide by.

use super::{Campaign, Refusal};
use crate::contract::{Offer, OfferId, Quote};
use crate::force::{Market, Points};
use crate::money::{CBills, Itemised};

/// An offer as it stands for the force today.
pub struct Prospect<'a> {
    pub offer: &'a Offer,
    pub quote: Quote,
    /// The pay less the running costs: what signing today would add to cash, before repairs and losses.
    pub profit: Itemised,
    /// The whole force's ready points, to set against those that the offer needs.
    pub ready: Points,
}

impl Prospect<'_> {
    pub fn is_short(&self) -> bool {
        self.ready < self.quote.requirement.needed()
    }
}

impl Campaign {
    /// None if the force has no points.
    pub fn prospects(&self) -> Vec<Prospect<'_>> {
        self.live.offers.iter().filter_map(|offer| self.prospect(offer.id).ok()).collect()
    }

    pub(super) fn prospect(&self, id: OfferId) -> Result<Prospect<'_>, Refusal> {
        let (offer, force) = (self.live.offers.iter().find(|offer| offer.id == id).ok_or(Refusal::Gone)?, self.force());
        let quote = offer.quote(force, self.faction().market == Market::Hired).ok_or(Refusal::NoPoints)?;
        let mut profit = quote.pay.clone();
        // A contract of so many months takes in that many firsts of the month, wherever it starts.
        let (monthly, months) = (self.monthly_costs(), offer.mission.months);
        profit.add("Salaries and upkeep", format!("{monthly} × {months} months"), -monthly.times(months));
        let ready = force.counted().filter(|machine| force.roster.readiness(machine).is_ok());
        Ok(Prospect { offer, quote, profit, ready: ready.map(|machine| force.points_of(machine)).sum() })
    }

    pub fn monthly_costs(&self) -> CBills {
        self.roster().monthly_salaries() + self.roster().monthly_upkeep()
    }

    /// How long cash would last with nothing coming in; `None` if nothing goes out either.
    pub fn months_of_cash(&self) -> Option<i64> {
        self.cash().0.max(0).checked_div(self.monthly_costs().0)
    }

    /// Cash, and what the machines would sell for.
    pub fn net_worth(&self) -> CBills {
        self.cash() + self.roster().machines().map(|(_, machine)| machine.sale_price()).sum()
    }

    /// Selling everything would not clear the overdraft.
    pub fn is_bankrupt(&self) -> bool {
        self.net_worth() < CBills::ZERO
    }
}
