//! A contract that was signed in another program, and is taken up part of the way through.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{Bidder, Clauses, Contract, Mission, Morale, Offer, OfferId, Rating, TERMS};
use crate::force::{FormationId, Power};
use crate::money::{CBills, Itemised};
use crate::unit::Experience;
use crate::universe::Place;

/// The dice that scale the required forces, from the usual roll outwards.
const ROLLS: [[u8; 2]; 7] = [[3, 4], [2, 2], [5, 5], [1, 2], [5, 6], [1, 1], [6, 6]];

#[derive(Clone, Debug, PartialEq)]
pub struct ImportedContract {
    pub mission: Mission,
    pub employer: Power,
    pub enemy: Power,
    pub enemy_experience: Experience,
    pub morale: Morale,
    pub world: Place,
    pub start: Date,
    pub clauses: Clauses,
    /// The pay for the whole contract.
    pub pay: Itemised,
    /// The part of that which was paid on signing.
    pub advance: CBills,
    /// This many of the monthly payments have been made.
    pub months_paid: u8,
    /// The base formations that it requires, if its terms say.
    pub required: Option<u64>,
    pub assigned: Vec<FormationId>,
}

impl ImportedContract {
    pub fn title(&self) -> String {
        format!("{} on {}", self.mission.name, self.world)
    }

    pub fn end(&self) -> Date {
        self.start.saturating_add(i64::from(self.mission.months).months())
    }

    /// Makes a contract with the same dates and the same monthly pay. There is none for a force that has no points.
    pub fn take_up(&self, id: OfferId, bidder: Bidder, today: Date) -> Option<Contract> {
        let rating = Rating::reach_of(bidder.force).percent(TERMS.imported_rating);
        // The roll is chosen that comes nearest to the formations which were agreed.
        let quoted = ROLLS.into_iter().filter_map(|dice| {
            let offer = self.offer(id, rating, dice, today);
            Some((offer.quote(bidder)?, offer))
        });
        let distance = |required: u64| self.required.map_or(0, |agreed| agreed.abs_diff(required));
        let (mut quote, offer) = quoted.min_by_key(|(quote, _)| distance(quote.requirement.required))?;
        // The whole is made up so that, after the usual advance, the monthly payments are those that were agreed.
        let paid_monthly = (self.pay.total() - self.advance).max(CBills::ZERO);
        let whole = paid_monthly.share(100, 100 - i64::from(TERMS.advance));
        quote.pay = self.pay.clone();
        quote.factors = Vec::new();
        quote.fare = CBills::ZERO;
        quote.pay.add_if_any(
            "Advance",
            format!("reckoned at {}%", TERMS.advance),
            whole - self.pay.total(),
        );

        let roster = bidder.force.roster;
        let costs = (roster.monthly_salaries() + roster.monthly_upkeep()).times(self.mission.months);
        let signed = self.start.saturating_sub(offer.travel_days().days());
        let mut contract = offer.sign(quote, whole - costs, bidder.force, signed);
        contract.prepaid_months = self.months_paid;
        contract.accounts.pay = contract.paid_by(today);
        contract.opening_morale = self.morale;
        let is_force = |id: &&FormationId| bidder.force.toe.combat_formations().any(|(force, _)| force == **id);
        contract.assigned = self
            .assigned
            .iter()
            .filter(is_force)
            .map(|&id| (id, self.mission.role))
            .collect();
        Some(contract)
    }

    /// The days that are left before its start are spent on the way, by a route that is not known.
    fn offer(&self, id: OfferId, rating: Rating, dice: [u8; 2], today: Date) -> Offer {
        let days = (self.start - today).get_days();
        Offer {
            id,
            mission: Mission {
                goal: None,
                ..self.mission.clone()
            },
            employer: self.employer.clone(),
            enemy: self.enemy.clone(),
            war: None,
            enemy_experience: self.enemy_experience,
            rating,
            world: self.world.clone(),
            jumps: 0,
            travel_days: days.clamp(0, u16::MAX.into()) as u16,
            dice,
            clauses: self.clauses,
            negotiations: Vec::new(),
            bid: None,
            is_subcontract: false,
            expectation: None,
        }
    }
}
