//! Offers. One holds only what was rolled; what it asks and pays is worked out from the force whenever it is read.

use serde::{Deserialize, Serialize};

use super::terms::Mission;
use super::{Requirement, TERMS};
use crate::dice::Dice;
use crate::force::{Faction, Force, Market};
use crate::money::{CBills, Itemised};
use crate::unit::Experience;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OfferId(u32);

impl OfferId {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub id: OfferId,
    pub mission: Mission,
    pub employer: Faction,
    pub enemy: Faction,
    pub enemy_experience: Experience,
    /// The two dice that scale the required forces.
    pub dice: [u8; 2],
}

/// What an offer asks of a force and pays it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub requirement: Requirement,
    pub pay: Itemised,
}

impl Offer {
    pub fn roll(id: OfferId, own: Faction, dice: &mut Dice) -> Option<Self> {
        let mission = dice.pick(&TERMS.missions)?.clone();
        let employer = *dice.pick(&own.employers())?;
        let enemies: Vec<_> = employer.enemies().into_iter().filter(|&enemy| enemy != own).collect();
        let pirates = enemies.iter().find(|enemy| enemy.market == Market::Hired && mission.name.starts_with("Pirate"));
        let enemy = *pirates.or_else(|| dice.pick(&enemies))?;
        let enemy_experience = match dice.two_d6() - if enemy.market == Market::Hired { 2 } else { 0 } {
            ..=5 => Experience::Green,
            6..=9 => Experience::Regular,
            10..=11 => Experience::Veteran,
            _ => Experience::Elite,
        };
        Some(Self { id, mission, employer, enemy, enemy_experience, dice: [dice.d6() as u8, dice.d6() as u8] })
    }

    pub fn title(&self) -> String {
        format!("{} for {}", self.mission.name, self.employer.name)
    }

    /// `None` if the force has no points. Only a `brokered` contract has a fee.
    pub fn quote(&self, force: Force, brokered: bool) -> Option<Quote> {
        let requirement = Requirement::work_out(
            force.points(),
            force.organisation.base(),
            self.dice[0].saturating_add(self.dice[1]),
        )?;
        let (mission, value) = (&self.mission, force.counted().map(|machine| machine.design.price()).sum::<CBills>());
        let mut pay = Itemised::default();
        let monthly = value.percent(TERMS.base_pay);
        pay.add(
            "Base pay",
            format!("{}% of {value} × {} months", TERMS.base_pay, mission.months),
            monthly.times(mission.months),
        );
        // Each line is what its factor adds to those above it.
        let mut scale = |label: String, numerator: i64, denominator: i64| {
            let working = format!("× {}", (numerator as f64 / denominator as f64 * 100.0).round() / 100.0);
            pay.add(label, working, pay.total().share(numerator, denominator) - pay.total());
        };
        scale(mission.name.clone(), mission.tempo.into(), 100);
        scale("Employer's rate".into(), self.employer.pay.into(), 100);
        let Requirement { required, baseline, .. } = requirement;
        scale(
            format!("{} against {baseline}", requirement.formation.count(required)),
            required as i64,
            baseline as i64,
        );
        if brokered {
            pay.add("Broker's fee", format!("{}%", TERMS.broker_fee), -pay.total().percent(TERMS.broker_fee));
        }
        Some(Quote { requirement, pay })
    }
}

impl Quote {
    /// Paid on signing.
    pub fn advance(&self) -> CBills {
        self.pay.total().percent(TERMS.advance)
    }
}
