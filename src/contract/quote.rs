//! What an offer asks of a force, pays it and sets against it.

use super::{Difficulty, Offer, Renown, Requirement, Support, TERMS};
use crate::force::{Faction, Force, Market, Points};
use crate::money::{CBills, Itemised};
use crate::unit::BattleValue;

/// The force that an offer is made to.
#[derive(Clone, Copy)]
pub struct Bidder<'a> {
    pub force: Force<'a>,
    pub faction: Faction,
    pub renown: &'a Renown,
    pub difficulty: Difficulty,
    /// The base formations that its contracts in force require.
    pub owed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub requirement: Requirement,
    /// What multiplies base pay, in percent.
    pub factors: Vec<(String, i64)>,
    pub pay: Itemised,
    /// For the passage, which the force pays on signing.
    pub fare: CBills,
    /// The enemy's usual strength against each required formation.
    pub enemy_value: BattleValue,
}

impl Offer {
    /// `None` if the force has no points.
    pub fn quote(&self, bidder: Bidder) -> Option<Quote> {
        let (force, mission, words) = (bidder.force, &self.mission, bidder.faction.words());
        let counted: Vec<_> = force.counted().collect();
        let points = counted.iter().map(|machine| force.points_of(machine)).sum();
        let mut requirement = Requirement::work_out(
            points,
            force.organisation.base(),
            self.dice[0].saturating_add(self.dice[1]),
        )?;
        if self.is_subcontract {
            (requirement.required, requirement.owed) = (1, bidder.owed);
        }
        let Requirement { required, baseline, .. } = requirement;
        let price: CBills = counted.iter().map(|machine| machine.design.price()).sum();
        let (monthly, fare) = (
            price.share(TERMS.base_pay, 10_000),
            price.share(TERMS.fare, 10_000).times(self.jumps),
        );
        let factors = vec![
            (mission.name.clone(), mission.tempo.into()),
            (self.employer.name.clone(), self.employer.pay.into()),
            (
                format!("Against {} troops", self.enemy_experience),
                TERMS.pay_by_skill[self.enemy_experience as usize],
            ),
            (
                "Reputation and standing".into(),
                bidder.renown.pay_percent(self.employer),
            ),
        ];
        let rated = factors.iter().fold(monthly, |pay, &(_, percent)| pay.percent(percent));
        let factor = (requirement.pay_factor() * 100.0).round() / 100.0;

        let mut pay = Itemised::default();
        let base = rated.times(mission.months).share(required as i64, baseline as i64);
        pay.add(
            format!("Base {}", words.pay),
            format!("{rated} × {} months × {factor}", mission.months),
            base,
        );
        if let (Support::Costs(percent @ 1..), false) = (self.clauses.support, self.is_subcontract) {
            let costs = force.roster.necessary_costs().times(mission.months);
            pay.add("Support", format!("{percent}% of {costs}"), costs.percent(percent));
        }
        if self.jumps > 0 {
            pay.add(
                "Transport",
                format!("{}% of the fare", self.clauses.transport),
                fare.percent(self.clauses.transport),
            );
        }
        if bidder.faction.market == Market::Hired {
            pay.add(
                "Broker's fee",
                format!("{}%", TERMS.broker_fee),
                -pay.total().percent(TERMS.broker_fee),
            );
        }
        let value = counted.iter().map(|machine| machine.design.value()).sum();
        let enemy_value = self.enemy_value(value, &requirement, bidder);
        Some(Quote {
            requirement,
            factors,
            pay,
            fare,
            enemy_value,
        })
    }

    /// `value` is that of the force's machines when whole and with regular crews, so that skill is an edge.
    fn enemy_value(&self, value: BattleValue, requirement: &Requirement, bidder: Bidder) -> BattleValue {
        let tenths = |points: Points| points.tenths.try_into().unwrap_or(u32::MAX);
        let (points, size) = (requirement.points, requirement.formation.points());
        let spread = match (requirement.available, requirement.reserve()) {
            (1, _) => TERMS.strength_against_one_formation,
            (_, 0) => TERMS.strength_with_no_reserve,
            _ => 100,
        };
        let backing = if bidder.faction.market == Market::Hired {
            100
        } else {
            TERMS.strength_against_regulars
        };
        [
            bidder.difficulty.enemy_percent(),
            TERMS.strength_by_skill[self.enemy_experience as usize],
            spread,
            backing,
        ]
        .into_iter()
        .fold(
            value.share(tenths(size.min(points)), tenths(points)),
            |value, percent| value.share(percent, 100),
        )
    }
}

impl Quote {
    /// Paid on signing.
    pub fn advance(&self) -> CBills {
        self.pay.total().percent(TERMS.advance)
    }
}
