//! The figures of `assets/people.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{ByExperience, Feat};
use crate::money::CBills;
use crate::unit::built_in_table;

pub static LIVES: LazyLock<Lives> = LazyLock::new(|| built_in_table(include_str!("../../assets/people.ron")));

/// The file says what each figure means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lives {
    pub(super) ages: ByExperience<(i16, i16)>,
    pub(super) support_years: i16,
    pub(super) retiring_age: RetiringAges,
    pub retiring_chance: usize,
    pub months_of_notice: i64,
    pub(super) leadership_costs: Vec<u32>,
    pub commander_levels_for_a_round: u8,
    pub earliest_reserve_round: u8,
    pub fatigue: FatigueRates,
    pub(super) injury_chances: Vec<usize>,
    pub price_of_treatment: CBills,
    pub hits_from_treatment: u8,
    pub awards: Vec<(String, Feat)>,
    pub feats_for_abilities: Vec<Feat>,
    pub most_abilities: usize,
    pub abilities_in_an_offer: usize,
    pub kills_for_a_bloodright: u32,
    pub bloodnames: Vec<String>,
    pub(super) callsigns: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RetiringAges {
    pub crew: i16,
    pub clan_warrior: i16,
    pub others: i16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FatigueRates {
    pub for_a_battle: u8,
    pub(super) for_the_frail: u8,
    pub(super) older_age: i16,
    pub(super) tired: u8,
    pub(super) exhausted: u8,
    pub(super) most: u8,
}
