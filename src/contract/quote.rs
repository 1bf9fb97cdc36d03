//! What an offer asks of a force, pays it and sets against it.

use super::{Difficulty, Offer, Reputation, Requirement, SupportClause, TERMS};
use crate::force::{Faction, Force, HiringRole, Points};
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
        let counted: Vec<_> = force.counted().collect();
        let points = counted.iter().map(|machine| force.points_of(machine)).sum();
        let list_price: CBills = counted.iter().map(|machine| machine.design.price()).sum();
        let value = counted.iter().map(|machine| machine.design.value()).sum();

        let roll = self.dice[0].saturating_add(self.dice[1]);
        let mut requirement = Requirement::work_out(points, force.organisation.base(), roll)?;
        if self.is_subcontract {
            requirement.required = 1;
            requirement.owed = bidder.owed;
        }
        let factors = self.pay_factors(bidder);
        let mut monthly_pay = list_price.basis_points(TERMS.base_pay);
        for factor in &factors {
            monthly_pay = monthly_pay.percent(factor.percent);
        }
        let fare = list_price.basis_points(TERMS.fare).times(self.jumps);
        Some(Quote {
            pay: self.itemise_pay(monthly_pay, fare, &requirement, bidder),
            enemy_value: self.enemy_value(value, &requirement, bidder),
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
        vec![
            factor(&self.mission.name, self.mission.tempo.into()),
            factor(&self.employer.name, self.employer.pay.into()),
            factor(&enemy, TERMS.pay_by_skill.of(self.enemy_experience)),
            factor("Reputation and standing", bidder.reputation.pay_percent(self.employer)),
        ]
    }

    /// `monthly_pay` is for the baseline, and is scaled to the formations that are required.
    fn itemise_pay(&self, monthly_pay: CBills, fare: CBills, requirement: &Requirement, bidder: Bidder) -> Itemised {
        let months = self.mission.months;
        let mut pay = Itemised::default();
        let shown_factor = (requirement.pay_factor() * 100.0).round() / 100.0;
        pay.add(
            format!("Base {}", bidder.faction.vocabulary().pay),
            format!("{monthly_pay} × {months} months × {shown_factor}"),
            monthly_pay
                .times(months)
                .share(requirement.required as i64, requirement.baseline as i64),
        );
        if let SupportClause::Costs(percent) = self.clauses.support
            && percent > 0
            && !self.is_subcontract
        {
            let costs = bidder.force.roster.necessary_costs().times(months);
            pay.add("Support", format!("{percent}% of {costs}"), costs.percent(percent));
        }
        if self.jumps > 0 {
            let percent = self.clauses.transport;
            pay.add("Transport", format!("{percent}% of the fare"), fare.percent(percent));
        }
        if bidder.faction.market == HiringRole::Hired {
            let fee = pay.total().percent(TERMS.broker_fee);
            pay.add("Broker's fee", format!("{}%", TERMS.broker_fee), -fee);
        }
        pay
    }

    /// `value` is that of the force's machines when whole and with regular crews, so that skill is an edge.
    fn enemy_value(&self, value: BattleValue, requirement: &Requirement, bidder: Bidder) -> BattleValue {
        let tenths = |points: Points| points.tenths.try_into().unwrap_or(u32::MAX);
        let one_formation = requirement.formation.points().min(requirement.points);
        let mut enemy = value.share(tenths(one_formation), tenths(requirement.points));
        enemy = enemy.share(bidder.difficulty.enemy_percent(), 100);
        enemy = enemy.share(TERMS.strength_by_skill.of(self.enemy_experience), 100);
        if requirement.available == 1 {
            enemy = enemy.share(TERMS.strength_against_one_formation, 100);
        } else if requirement.reserve() == 0 {
            enemy = enemy.share(TERMS.strength_with_no_reserve, 100);
        }
        if bidder.faction.market != HiringRole::Hired {
            enemy = enemy.share(TERMS.strength_against_regulars, 100);
        }
        enemy
    }
}

impl Quote {
    /// This part of the pay comes on signing.
    pub fn advance(&self) -> CBills {
        self.pay.total().percent(TERMS.advance)
    }
}
