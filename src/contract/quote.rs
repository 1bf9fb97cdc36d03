//! What an offer asks of a force, pays it and sets against it.

use super::{Difficulty, Offer, Reputation, Requirement, Shipment, SupportClause, TERMS};
use crate::force::{Faction, Force, Points};
use crate::money::{CBills, Itemised};
use crate::unit::BattleValue;

/// The force that an offer is made to.
#[derive(Clone, Copy)]
pub struct Bidder<'a> {
    pub force: Force<'a>,
    pub faction: Faction,
    pub reputation: &'a Reputation,
    pub difficulty: Difficulty,
    /// The base formations that its contracts in force require.
    pub owed: u64,
    pub bulk: Bulk,
}

/// What a quote needs to know of a force's size. Each figure takes a pass over its machines.
#[derive(Clone, Copy)]
pub struct Bulk {
    points: Points,
    shipment: Shipment,
    baseline_of_all_owned: u64,
}

impl Bulk {
    pub fn of(force: Force) -> Self {
        Self {
            points: force.points(),
            shipment: Shipment::of(force.roster),
            baseline_of_all_owned: baseline_of_all_owned(force),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub requirement: Requirement,
    pub factors: Vec<PayFactor>,
    pub pay: Itemised,
    /// The force pays this for its passage, on signing.
    pub fare: CBills,
    /// The enemy's usual strength against each required formation.
    pub enemy_value: BattleValue,
}

/// Something that multiplies base pay.
#[derive(Clone, Debug, PartialEq)]
pub struct PayFactor {
    pub label: String,
    pub percent: i64,
}

impl Offer {
    /// There is no quote for a force that has no points.
    pub fn quote(&self, bidder: Bidder) -> Option<Quote> {
        let force = bidder.force;
        let roll = self.dice[0].saturating_add(self.dice[1]);
        let mut requirement = Requirement::work_out(bidder.bulk.points, force.organisation.base(), roll)?;
        if self.is_subcontract {
            requirement.required = 1;
            requirement.owed = bidder.owed;
        }
        let factors = self.pay_factors(bidder);
        let shipment = bidder.bulk.shipment;
        let fare = shipment.fare(self.travel_days()).total();
        let allowed_fare = shipment.allowed_fare(&requirement.formation, requirement.required, self.travel_days());
        Some(Quote {
            pay: self.itemise_pay(&factors, allowed_fare, &requirement, bidder),
            enemy_value: self.rating.enemy_value(&requirement.formation),
            requirement,
            factors,
            fare,
        })
    }

    fn pay_factors(&self, bidder: Bidder) -> Vec<PayFactor> {
        let factor = |label: &str, percent| PayFactor {
            label: label.into(),
            percent,
        };
        let enemy = format!("Against {} troops", self.enemy_experience);
        let mut factors = vec![
            factor(&self.mission.name, self.mission.tempo.into()),
            factor(&self.employer.name, self.employer.ways.pay.into()),
            factor(&enemy, TERMS.pay_by_skill.of(self.enemy_experience)),
            factor(
                "Reputation and standing",
                bidder.reputation.pay_percent(self.employer.key),
            ),
        ];
        if self.enemy.is_clan() && !self.employer.is_clan() {
            factors.push(factor("Against a Clan", TERMS.pay_against_a_clan));
        }
        if let Some(label) = bidder.difficulty.label_of_pay() {
            factors.push(factor(label, bidder.difficulty.pay_percent()));
        }
        if !self.negotiations.is_empty() {
            let price = TERMS.price_of_negotiating * self.negotiations.len() as i64;
            factors.push(factor("Given up to negotiate", (100 - price).max(0)));
        }
        if let Some(bid) = self.bid {
            factors.push(factor("The bid", bid.reward().pay));
        }
        factors
    }

    /// The employer repays a share of `fare`, which is that of the formations that it requires.
    fn itemise_pay(&self, factors: &[PayFactor], fare: CBills, requirement: &Requirement, bidder: Bidder) -> Itemised {
        let own = bidder.faction;
        let months = self.mission.months;
        let for_the_term = |monthly: CBills| monthly.times(months).times(requirement.required as i64);
        let rate = self.rating.monthly_rate(&requirement.formation);
        let mut agreed_rate = rate;
        for factor in factors {
            agreed_rate = agreed_rate.percent(factor.percent);
        }
        let mut pay = Itemised::default();
        let shown_factor = (requirement.pay_factor() * 100.0).round() / 100.0;
        pay.add(
            format!("Base {}", own.vocabulary().pay),
            format!(
                "{agreed_rate} × {} × {shown_factor} × {months} months",
                requirement.baseline
            ),
            for_the_term(agreed_rate),
        );
        // Machines that are hidden in the hangar to sign would still be a reserve, so they count toward this baseline.
        let baseline = requirement.baseline.max(bidder.bulk.baseline_of_all_owned);
        let beyond = requirement.required.saturating_sub(baseline);
        let premium = TERMS.pay_beyond_the_baseline;
        pay.add_if_any(
            "Beyond the baseline",
            format!("{premium}% more for {}", requirement.formation.count(beyond)),
            agreed_rate.times(months).times(beyond as i64).percent(premium),
        );
        let sectors = requirement.sectors_in_a_battle();
        let for_width = TERMS.pay_for_wide_battles.of(sectors);
        pay.add_if_any(
            "Large battles",
            format!("{for_width}% for {sectors} sectors at once"),
            for_the_term(agreed_rate).percent(for_width),
        );
        if let SupportClause::Costs(percent) = self.clauses.support
            && percent > 0
            && !self.is_subcontract
        {
            let costs = for_the_term(rate.percent(TERMS.allowed_costs));
            pay.add("Support", format!("{percent}% of {costs}"), costs.percent(percent));
        }
        if fare > CBills::ZERO {
            let percent = self.clauses.transport;
            pay.add("Transport", format!("{percent}% of {fare}"), fare.percent(percent));
        }
        if own.is_for_hire {
            let fee = pay.total().percent(TERMS.broker_fee);
            pay.add("Broker's fee", format!("{}%", TERMS.broker_fee), -fee);
        }
        pay
    }
}

fn baseline_of_all_owned(force: Force) -> u64 {
    let usable = force.roster.machines().filter(|(_, machine)| !machine.is_write_off());
    let points = usable.map(|(_, machine)| force.points_of(machine)).sum();
    let requirement = Requirement::work_out(points, force.organisation.base(), Requirement::USUAL_ROLL);
    requirement.map_or(0, |requirement| requirement.baseline)
}

impl Quote {
    /// The pay for the whole contract before any clause, which is its first line.
    pub fn base_pay(&self) -> CBills {
        self.pay.lines.first().map_or(CBills::ZERO, |line| line.amount)
    }

    /// This part of the pay comes on signing.
    pub fn advance(&self) -> CBills {
        self.pay.total().percent(TERMS.advance)
    }
}
