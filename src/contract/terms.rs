//! The figures of `assets/contracts.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::clauses::{Rights, Salvage, Support};
use crate::unit::built_in_table;

pub static TERMS: LazyLock<Terms> = LazyLock::new(|| built_in_table(include_str!("../../assets/contracts.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub missions: Vec<Mission>,
    pub scale: [u16; 11],
    pub base_pay: i64,
    pub fare: i64,
    pub broker_fee: u16,
    pub advance: u16,
    pub days_for_a_jump: i64,
    pub days_to_orbit_and_land: i64,
    pub command: Vec<Rights>,
    pub salvage: Vec<Salvage>,
    pub support: Vec<Support>,
    pub transport: Vec<u8>,
    pub warnings_for_declining: [u32; 4],
    pub reserve_round: [u8; 4],
    pub negotiation: Thresholds,
    pub subcontract_chance: usize,
    pub token_force: u32,
    pub grace_days: u16,
    pub days_spent: i64,
    pub most_warnings: u32,
    pub score: Scores,
    pub morale: Thresholds,
    pub battles_by_morale: [u64; 7],
    pub rout_bonus_days: i64,
    enemy_strength: [u32; 4],
    pub strength_by_skill: [u32; 4],
    pub pay_by_skill: [i64; 4],
    pub strength_with_no_reserve: u32,
    pub strength_against_one_formation: u32,
    pub strength_against_regulars: u32,
    pub strength_spread: i16,
    pub reputation: [i8; 3],
    pub favour: [i8; 3],
    pub pay_by_reputation: (i64, i64),
    pub pay_by_favour: i64,
    pub credit: [Credit; 5],
    pub days_of_notice: i64,
    pub capital: u8,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    pub months: u8,
    /// The percentage of base pay that it gives.
    pub tempo: u16,
    /// In percent, for each required formation in each week.
    pub battle_chance: u8,
    pub role: Role,
    #[serde(default)]
    pub garrison: bool,
    #[serde(default)]
    pub against_outlaws: bool,
    pub modifiers: [i8; 4],
}

/// What an assigned formation does, which decides the battles that it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Role {
    Fight,
    Defend,
    Scout,
    Train,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Fight, Self::Defend, Self::Scout, Self::Train];

    pub fn name(self) -> &'static str {
        ["Front line", "Defence", "Scouting", "Training"][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    pub better: i16,
    pub worse: i16,
}

impl Thresholds {
    /// 1 if this total makes things better for the player, and −1 if worse.
    pub fn steps(&self, total: i16) -> isize {
        isize::from(total >= self.better) - isize::from(total <= self.worse)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub win: i32,
    /// Added to a win by a formation in the role that the mission asks for.
    pub in_role: i32,
    pub draw: i32,
    pub loss: i32,
    pub declined: i32,
    /// For each formation short in each week.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Regular,
    Hard,
    Brutal,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Regular, Self::Hard, Self::Brutal];

    pub fn name(self) -> &'static str {
        ["easy", "regular", "hard", "brutal"][self as usize]
    }

    /// The enemy's Battle Value, in percent of the force's mean for one formation.
    pub fn enemy_percent(self) -> u32 {
        TERMS.enemy_strength[self as usize]
    }
}
