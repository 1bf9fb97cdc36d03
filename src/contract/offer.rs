//! Offers. One holds only what was rolled; what it asks and pays is worked out from the force whenever it is read.

use jiff::ToSpan;
use jiff::civil::Date;

use super::clauses::CommandRights;
use super::terms::Mission;
use super::{Clause, Clauses, Contract, NegotiationRoll, Reputation, TERMS};
use crate::dice::Dice;
use crate::force::{Faction, HiringRole};
use crate::money::CBills;
use crate::roster::{MarketStock, world_name};
use crate::unit::Experience;

/// This is added to the roll for the skill of pirates and mercenaries.
const IRREGULARS_SKILL_MODIFIER: i16 = -2;

/// Names an offer, and the contract that it becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OfferId(pub(crate) u32);

impl OfferId {
    /// The number that a save has for it.
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: OfferId,
    pub mission: Mission,
    pub employer: Faction,
    pub enemy: Faction,
    pub enemy_experience: Experience,
    pub world: String,
    pub jumps: u8,
    /// The two dice that scale the required forces.
    pub dice: [u8; 2],
    pub clauses: Clauses,
    pub negotiations: Vec<NegotiationRoll>,
    /// A subcontract is work for one formation, beside a garrison contract and on the same world.
    pub is_subcontract: bool,
    /// The forecast that the player had on signing.
    pub expectation: Option<ForecastSummary>,
}

/// What is kept of a forecast, to set against the result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForecastSummary {
    pub plays: u32,
    pub success_percent: u8,
    pub profit: ProfitRange,
    pub machines_lost_tenths: u32,
}

/// A tenth of a forecast's plays made less than `low`, a half less than `median`, and nine tenths less than `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProfitRange {
    pub low: CBills,
    pub median: CBills,
    pub high: CBills,
}

impl Offer {
    pub fn roll(id: OfferId, own: Faction, reputation: &Reputation, dice: &mut Dice) -> Option<Self> {
        let mut employers = own.employers();
        if employers.iter().any(|&employer| !reputation.is_shunned_by(employer)) {
            employers.retain(|&employer| !reputation.is_shunned_by(employer));
        }
        let employer = *dice.pick(&employers)?;
        let mission = dice.pick(&TERMS.missions)?;
        Self::roll_for(id, mission, own, employer, reputation, dice)
    }

    /// `None` if `parent` brings no side work, or has too little time left for any.
    pub fn roll_subcontract(
        id: OfferId,
        own: Faction,
        parent: &Contract,
        today: Date,
        reputation: &Reputation,
        dice: &mut Dice,
    ) -> Option<Self> {
        // It may be signed on any day of this month, and must still end before its parent does.
        let latest_end = |mission: &Mission| today.saturating_add((i64::from(mission.months) + 1).months());
        let missions: Vec<_> = TERMS
            .missions
            .iter()
            .filter(|mission| !mission.garrison && latest_end(mission) <= parent.end())
            .collect();
        let mission = dice.pick(&missions)?;
        if !parent.offer.mission.garrison || !parent.has_arrived(today) {
            return None;
        }
        let mut clauses = parent.offer.clauses;
        for clause in [Clause::Command, Clause::Salvage, Clause::Support] {
            clauses = clauses.stepped(clause, -1);
        }
        Some(Self {
            world: parent.offer.world.clone(),
            jumps: 0,
            clauses,
            is_subcontract: true,
            ..Self::roll_for(id, mission, own, parent.offer.employer, reputation, dice)?
        })
    }

    fn roll_for(
        id: OfferId,
        mission: &Mission,
        own: Faction,
        employer: Faction,
        reputation: &Reputation,
        dice: &mut Dice,
    ) -> Option<Self> {
        let enemy = Self::roll_enemy(mission, own, employer, dice)?;
        let modifier = i16::from(reputation.modifier());
        let mut skill = dice.two_d6() + modifier;
        if enemy.market == HiringRole::Hired {
            skill += IRREGULARS_SKILL_MODIFIER;
        }
        let mut clauses = Clauses::roll(mission.modifiers, modifier / 2, dice);
        if own.market != HiringRole::Hired {
            clauses.command = CommandRights::Integrated;
        }
        Some(Self {
            id,
            mission: Mission {
                name: own.vocabulary().mission(&mission.name).into(),
                ..mission.clone()
            },
            employer,
            enemy,
            enemy_experience: MarketStock::roll_experience(skill),
            world: world_name(dice),
            jumps: dice.d6() as u8,
            dice: [dice.d6() as u8, dice.d6() as u8],
            clauses,
            negotiations: Vec::new(),
            is_subcontract: false,
            expectation: None,
        })
    }

    fn roll_enemy(mission: &Mission, own: Faction, employer: Faction, dice: &mut Dice) -> Option<Faction> {
        let pirates = Faction::pirates();
        if !mission.against_outlaws {
            let enemies: Vec<_> = employer.enemies().into_iter().filter(|&enemy| enemy != own).collect();
            dice.pick(&enemies).copied()
        } else if own == pirates {
            // Pirates are not sent against themselves, but against their own usual enemy.
            pirates.enemies().first().copied()
        } else {
            Some(pirates)
        }
    }

    /// Makes it one that a battered force can bear: no more than the baseline, against no better than regulars.
    pub fn ease(&mut self) {
        // A roll of 9 is the highest that asks for no more than the baseline.
        self.dice = [self.dice[0].min(4), self.dice[1].min(5)];
        self.enemy_experience = self.enemy_experience.min(Experience::Regular);
    }

    pub fn title(&self) -> String {
        format!("{} on {}", self.mission.name, self.world)
    }

    pub fn travel_days(&self) -> i64 {
        match self.jumps {
            0 => 0,
            jumps => i64::from(jumps) * TERMS.days_for_a_jump + TERMS.days_to_orbit_and_land,
        }
    }

    /// The day of arrival, if it is signed on that day.
    pub fn start(&self, signed: Date) -> Date {
        signed.saturating_add(self.travel_days().days())
    }

    pub fn end(&self, signed: Date) -> Date {
        self.start(signed)
            .saturating_add(i64::from(self.mission.months).months())
    }

    /// The battles against one base formation's worth of the enemy that it will bring, at steady morale.
    pub fn expected_battles(&self, required: u64) -> f64 {
        let weeks = f64::from(self.mission.months) * 52.0 / 12.0;
        weeks * f64::from(self.mission.battle_chance) / 100.0 * required as f64
    }
}
