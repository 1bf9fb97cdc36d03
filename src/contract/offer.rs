//! Offers. One holds what was rolled, its enemy included; how many formations it asks for follows the force.

use jiff::ToSpan;
use jiff::civil::Date;

use super::clauses::CommandRights;
use super::terms::Mission;
use super::{Bid, Bidder, Clause, Clauses, Contract, MissionGoal, NegotiationRoll, Quote, Rating, Requirement, TERMS};
use crate::dice::Dice;
use crate::force::Power;
use crate::money::CBills;
use crate::roster::MarketStock;
use crate::unit::{BattleValue, Experience};
use crate::universe::Place;

/// This is added to the roll for the skill of pirates and mercenaries.
const IRREGULARS_SKILL_MODIFIER: i16 = -2;

/// Names an offer, and the contract that it becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    pub employer: Power,
    pub enemy: Power,
    /// This is the name of the war that it is part of.
    pub war: Option<String>,
    pub enemy_experience: Experience,
    pub rating: Rating,
    pub world: Place,
    pub jumps: u8,
    pub(crate) travel_days: u16,
    /// The two dice that scale the required forces.
    pub dice: [u8; 2],
    pub clauses: Clauses,
    pub negotiations: Vec<NegotiationRoll>,
    /// Only a Clan commander can make one.
    pub bid: Option<Bid>,
    /// A subcontract is work for one formation, beside a garrison contract and on the same world.
    pub is_subcontract: bool,
    /// The forecast that the player had on signing.
    pub expectation: Option<ForecastSummary>,
}

/// For whom, against whom and where a job is, and the way there.
pub struct Posting {
    pub employer: Power,
    pub enemy: Power,
    pub war: Option<String>,
    pub world: Place,
    pub jumps: u8,
    pub travel_days: u16,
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
    /// `bonus` is added to the rolls for its clauses.
    pub fn roll(
        id: OfferId,
        rating: Rating,
        mission: &Mission,
        posting: Posting,
        bidder: Bidder,
        bonus: i16,
        dice: &mut Dice,
    ) -> Self {
        let modifier = i16::from(bidder.reputation.modifier());
        let mut skill = dice.two_d6() + modifier;
        if posting.enemy.ways.is_for_hire {
            skill += IRREGULARS_SKILL_MODIFIER;
        }
        let mut clauses = Clauses::roll(mission.modifiers, modifier / 2 + bonus, dice);
        if !bidder.faction.is_for_hire {
            clauses.command = CommandRights::Integrated;
        }
        Self {
            id,
            mission: mission.in_the_words_of(bidder.faction),
            employer: posting.employer,
            enemy: posting.enemy,
            war: posting.war,
            enemy_experience: MarketStock::roll_experience(skill),
            rating,
            world: posting.world,
            jumps: posting.jumps,
            travel_days: posting.travel_days,
            dice: [dice.d6() as u8, dice.d6() as u8],
            clauses,
            negotiations: Vec::new(),
            bid: None,
            is_subcontract: false,
            expectation: None,
        }
    }

    /// Its enemy is its parent's, or outlaws. It is `None` if `parent` brings no side work, or has too little
    /// time left for any.
    pub fn roll_subcontract(
        id: OfferId,
        parent: &Contract,
        bidder: Bidder,
        today: Date,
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
        let main = &parent.offer;
        if !main.mission.garrison || !parent.has_arrived(today) {
            return None;
        }
        let mut posting = Posting {
            employer: main.employer.clone(),
            enemy: main.enemy.clone(),
            war: main.war.clone(),
            world: main.world.clone(),
            jumps: 0,
            travel_days: 0,
        };
        if mission.against_outlaws {
            posting.enemy = Power::outlaws_to(bidder.faction);
            posting.war = None;
        }
        let mut clauses = main.clauses;
        for clause in [Clause::Command, Clause::Salvage, Clause::Support] {
            clauses = clauses.stepped(clause, -1);
        }
        Some(Self {
            clauses,
            is_subcontract: true,
            ..Self::roll(id, main.rating, mission, posting, bidder, 0, dice)
        })
    }

    /// Makes it one that a battered force can bear: no more than the baseline, against no better than regulars.
    pub fn ease(&mut self) {
        // A roll of 9 is the highest that asks for no more than the baseline.
        self.dice = [self.dice[0].min(4), self.dice[1].min(5)];
        self.enemy_experience = self.enemy_experience.min(Experience::Regular);
    }

    /// Makes an offer that has been eased into one that a newcomer can learn on, and is likely to profit by.
    pub fn make_first_job(&mut self) {
        let terms = &TERMS.first_job;
        // A roll of 5 is the lowest that asks for the whole baseline, and less would hardly pay the force's costs.
        self.dice = [self.dice[0].max(2), self.dice[1].max(3)];
        self.clauses.salvage = terms.salvage;
        self.clauses.support = terms.support;
        self.clauses.transport = terms.transport;
    }

    pub fn title(&self) -> String {
        format!("{} on {}", self.mission.name, self.world)
    }

    pub fn travel_days(&self) -> i64 {
        self.travel_days.into()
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

    /// The battles that the player will meet, of which each may take in several sectors.
    pub fn battles_to_expect(&self, requirement: &Requirement) -> u64 {
        let battles = self.expected_battles(requirement.required) / requirement.sectors_in_a_battle() as f64;
        battles.round().max(1.0) as u64
    }

    /// The formations of the enemy's whole order of battle. It always has one to spare, unless it is never to come.
    pub fn enemy_formations(&self, required: u64) -> u64 {
        if self.mission.battle_chance == 0 {
            return 0;
        }
        let for_the_battles = self.expected_battles(required) * TERMS.formations_for_a_battle as f64 / 100.0;
        (for_the_battles.round() as u64).max(required.saturating_add(1))
    }

    /// The Battle Value of the enemy's whole order of battle.
    pub fn whole_enemy_value(&self, quote: &Quote) -> BattleValue {
        let formations = self.enemy_formations(quote.requirement.required);
        quote.enemy_value.share(formations.try_into().unwrap_or(u32::MAX), 1)
    }

    /// Work that brings no enemy asks only that the force be there.
    pub fn goal(&self) -> Option<MissionGoal> {
        if self.mission.battle_chance == 0 {
            None
        } else {
            self.mission.goal
        }
    }
}
