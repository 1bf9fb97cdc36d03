//! The figures of `assets/roster.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Trade;
use crate::money::CBills;
use crate::unit::{Experience, built_in_table};

pub static RATES: LazyLock<Rates> = LazyLock::new(|| built_in_table(include_str!("../../assets/roster.ron")));

/// The file says what each figure means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rates {
    pub(super) salaries: BTreeMap<Trade, CBills>,
    pub(super) salary_percent: ByExperience<u16>,
    pub(super) officer_percent: u16,
    pub(super) months_of_pay_to_hire: u8,
    pub(super) bounties: BTreeMap<Trade, CBills>,
    pub(super) battles_for_rank: Vec<u32>,
    pub(super) for_a_battle: u32,
    pub(super) for_a_kill: u32,
    pub for_a_month_of_training: u32,
    pub for_a_contract: u32,
    pub(super) training_costs: Vec<u32>,
    pub technician_minutes: ByExperience<u32>,
    pub days_to_heal_a_hit: ByExperience<u8>,
    pub days_to_heal_untended: u8,
    pub patients_for_a_doctor: usize,
    pub machines_for_an_administrator: ByExperience<usize>,
    pub unmanaged_percent: u8,
    pub(super) upkeep: u16,
    pub(super) upkeep_of_a_ship: u16,
    pub(super) mothballed_percent: u8,
    pub sale_percent: u8,
    pub(super) scrap_percent: u8,
    pub lowest_market_percent: i16,
    pub highest_market_percent: i16,
    pub days_to_deliver: u8,
    pub days_to_reactivate: u8,
    pub(super) price_of_an_armor_point: CBills,
    pub(super) engine_slot_percent: u8,
    pub(super) system_slot_percent: u8,
    pub(super) minutes: RepairMinutes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RepairMinutes {
    pub armor_point: u32,
    pub structure: [u32; 4],
    pub lost_location: u32,
    pub flooded_location: u32,
    pub cockpit: u32,
    pub heat_sink_or_jump_jet: u32,
    pub other_part: u32,
    pub motive_system: u32,
    pub soldier: u32,
    pub reload: u32,
}

/// A figure for each level of experience.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByExperience<T> {
    pub green: T,
    pub regular: T,
    pub veteran: T,
    pub elite: T,
}

impl<T: Copy> ByExperience<T> {
    pub fn of(&self, experience: Experience) -> T {
        match experience {
            Experience::Green => self.green,
            Experience::Regular => self.regular,
            Experience::Veteran => self.veteran,
            Experience::Elite => self.elite,
        }
    }
}
