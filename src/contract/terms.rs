//! The figures of `assets/contracts.ron`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::unit::built_in_table;

pub static TERMS: LazyLock<Terms> = LazyLock::new(|| built_in_table(include_str!("../../assets/contracts.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub missions: Vec<Mission>,
    pub scale: [u16; 11],
    pub base_pay: u16,
    pub broker_fee: u16,
    pub advance: u16,
    pub grace_days: u16,
    pub most_breaches: u32,
    pub score: Scores,
    enemy_strength: [u32; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    pub months: u8,
    /// The percentage of base pay that it gives.
    pub tempo: u16,
    /// In percent, for each required formation in each week.
    pub battle_chance: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub win: i32,
    pub draw: i32,
    pub loss: i32,
    pub declined: i32,
    /// For each formation short in each week.
    pub breach: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
