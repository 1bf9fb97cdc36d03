//! The figures of `assets/operations.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::contract::{Morale, Spread};
use crate::unit::built_in_table;

pub static WAR: LazyLock<WarFigures> = LazyLock::new(|| built_in_table(include_str!("../../assets/operations.ron")));

/// The file says what each figure means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WarFigures {
    pub formations_at_landing: u64,
    pub formations_for_an_ace: usize,
    pub repair_minutes_a_day: u32,
    pub first_battle_by: i64,
    pub days_of_warning: Spread,
    pub days_gained_by_scouts: i16,
    pub offensives: u8,
    pub front_of_an_offensive: usize,
    pub days_of_an_offensive: i16,
    pub weakest_attack: u32,
    pub too_strong_to_flee: u32,
    pub battles_for_the_goal: usize,
    pub days_to_attack: i64,
    pub relief_round: u8,
    pub days_for_scouts_to_find: usize,
    pub days_for_others_to_find: usize,
    pub found_by_a_recon: usize,
    pub own_losses_for_morale: u32,
    pub morale: Vec<(Morale, i64)>,
    pub days_between_quiet_spells: u16,
    pub days_of_a_quiet_spell: Spread,
    pub days_quiet_after_a_rout: Spread,
    pub formation_names: Vec<String>,
}
