//! The figures of `assets/contracts.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::MissionGoal;
use super::bid::BidReward;
use super::clauses::{ClauseModifiers, CommandRights, SalvageClause, SupportClause};
use super::fare::Fares;
use super::tables::{ByDifficulty, ByHall, ByMorale, ByOutcome, ByRights};
use crate::dice::Dice;
use crate::force::Faction;
use crate::money::CBills;
use crate::roster::ByExperience;
use crate::unit::built_in_table;
use crate::universe::{LightYears, Site};

pub static TERMS: LazyLock<Terms> = LazyLock::new(|| built_in_table(include_str!("../../assets/contracts.ron")));

/// The file says what each figure means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub missions: Vec<Mission>,
    sites: BTreeMap<String, Site>,
    pub reach: Reach,
    pub halls: ByHall<HallTerms>,
    pub dealers: DealersPrices,
    pub dear_wrecks: DearWrecks,
    pub scale: [u16; 11],
    pub ratings: [Spread; 4],
    pub imported_rating: u16,
    rating_by_difficulty: ByDifficulty<u16>,
    pub rate: CBills,
    pay_by_difficulty: ByDifficulty<i64>,
    pub pay_beyond_the_baseline: u8,
    pub pay_for_wide_battles: ByWidth,
    pub(super) fares: Fares,
    pub allowed_costs: i64,
    pub broker_fee: u16,
    pub advance: u16,
    pub command: Vec<CommandRights>,
    pub salvage: Vec<SalvageClause>,
    pub support: Vec<SupportClause>,
    pub transport: Vec<u8>,
    pub warnings_for_declining: ByRights<u32>,
    pub reserve_round: ByRights<u8>,
    pub negotiation: Thresholds,
    pub price_of_negotiating: i64,
    pub bids: Vec<BidReward>,
    pub formations_for_a_battle: u64,
    pub subcontract_chance: usize,
    pub token_force: u32,
    pub opening_force: u64,
    pub reserve_fee: i64,
    pub fine: i64,
    pub rise_of_the_fine: i64,
    pub highest_fine: i64,
    pub buy_out: i64,
    pub grace_days: u16,
    pub days_spent: i64,
    pub most_warnings: u32,
    pub score: Scores,
    pub battles_by_morale: ByMorale<u64>,
    pub rout_bonus_days: i64,
    pub pay_by_skill: ByExperience<i64>,
    pub pay_against_a_clan: i64,
    pub reputation: ByOutcome<i8>,
    pub favour: ByOutcome<i8>,
    pub favour_with_enemy: ByOutcome<i8>,
    pub pay_at_worst_reputation: i64,
    pub pay_at_best_reputation: i64,
    pub pay_by_favour: i64,
    pub credit: [Credit; 5],
    pub days_of_notice: i64,
    pub capital: u8,
    pub least_capital: CBills,
    pub first_job: FirstJob,
}

impl Terms {
    /// The kind of world on which one of `missions` is done.
    pub fn site_of(&self, mission: &Mission) -> Site {
        self.sites[&mission.name]
    }
}

/// How far a force looks for each thing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    pub usual: LightYears,
    pub far: LightYears,
    pub of_a_first_job: LightYears,
    pub of_clan_dealers: LightYears,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DearWrecks {
    usual: CBills,
    step: CBills,
    most_steps: u8,
}

impl DearWrecks {
    /// The steps that come off the salvage clause, against Meks that cost this much for a point of Battle Value.
    pub fn steps_for(&self, price_of_a_point: CBills) -> u8 {
        let steps = (price_of_a_point - self.usual).0 / self.step.0;
        steps.clamp(0, self.most_steps.into()) as u8
    }
}

/// What a force finds on a world with a hiring hall of some class, or with none.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HallTerms {
    pub fewest_offers: i16,
    pub far_offers: usize,
    pub market: usize,
    pub bonus: i16,
}

/// These are percentages of list price.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DealersPrices {
    pub rare: u16,
    pub foreign: u16,
}

/// The terms that make a new campaign's first offer a safe one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstJob {
    pub most_months: u8,
    pub most_jumps: u8,
    pub rating: u16,
    pub salvage: SalvageClause,
    pub support: SupportClause,
    pub transport: u8,
}

/// A figure that is rolled, with every number from the first to the second as likely as another.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spread {
    from: i16,
    to: i16,
}

impl Spread {
    pub fn roll(self, dice: &mut Dice) -> i16 {
        dice.between(self.from, self.to)
    }

    pub fn mean(self) -> f64 {
        f64::from(self.from + self.to) / 2.0
    }
}

/// A percentage for each number of sectors that a battle can take in. It is 0 for one sector.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByWidth {
    two_sectors: u8,
    three_sectors: u8,
}

impl ByWidth {
    pub fn of(&self, sectors: u64) -> u8 {
        match sectors {
            0 | 1 => 0,
            2 => self.two_sectors,
            _ => self.three_sectors,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    pub months: u8,
    /// The percentage of base pay that it gives.
    pub tempo: u16,
    /// The chance of a battle, in percent, for each required formation in each week.
    pub battle_chance: u8,
    pub role: CombatRole,
    /// One that was agreed in another program, or in a format 1 save, has none and is judged on its score alone.
    pub goal: Option<MissionGoal>,
    #[serde(default)]
    pub garrison: bool,
    #[serde(default)]
    pub against_outlaws: bool,
    pub modifiers: ClauseModifiers,
}

impl Mission {
    /// Gives it the name that this faction has for such work.
    pub(super) fn in_the_words_of(&self, faction: Faction) -> Self {
        Self {
            name: faction.vocabulary().mission(&self.name).into(),
            ..self.clone()
        }
    }
}

/// What an assigned formation does, which decides the battles that it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumIter)]
pub enum CombatRole {
    Fight,
    Defend,
    Scout,
    Train,
}

impl CombatRole {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fight => "Front line",
            Self::Defend => "Defence",
            Self::Scout => "Scouting",
            Self::Train => "Training",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    pub better: i16,
    pub worse: i16,
}

impl Thresholds {
    /// Gives 1 if this total makes things better for the player, −1 if it makes them worse, and otherwise 0.
    pub fn steps(&self, total: i16) -> isize {
        if total >= self.better {
            1
        } else if total <= self.worse {
            -1
        } else {
            0
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub win: i32,
    /// This is added to a win by a formation in the role that the mission asks for.
    pub in_role: i32,
    pub draw: i32,
    pub loss: i32,
    pub declined: i32,
    /// This is scored for each formation that the force is short of, in each week.
    pub short: i32,
}

/// What lenders offer.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Credit {
    pub interest: u8,
    pub months: u8,
    pub limit: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter)]
pub enum Difficulty {
    Easy,
    #[default]
    Regular,
    Hard,
    Brutal,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Regular => "regular",
            Self::Hard => "hard",
            Self::Brutal => "brutal",
        }
    }

    /// This percentage scales the rating of every offer but a month's first.
    pub fn rating_percent(self) -> u16 {
        TERMS.rating_by_difficulty.of(self)
    }

    /// This percentage scales base pay.
    pub fn pay_percent(self) -> i64 {
        TERMS.pay_by_difficulty.of(self)
    }

    /// Its name among the factors of an offer's pay. Regular difficulty is no factor.
    pub(super) fn label_of_pay(self) -> Option<&'static str> {
        match self {
            Self::Easy => Some("Easy difficulty"),
            Self::Regular => None,
            Self::Hard => Some("Hard difficulty"),
            Self::Brutal => Some("Brutal difficulty"),
        }
    }
}
