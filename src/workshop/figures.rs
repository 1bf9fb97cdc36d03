//! The figures of `assets/workshop.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::unit::{Item, ItemRole, built_in_table};

pub static FIGURES: LazyLock<Figures> = LazyLock::new(|| built_in_table(include_str!("../../assets/workshop.ron")));

/// The file says what each figure means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    pub minutes: Minutes,
    pub class_factors: [u32; 6],
    pub kit_price_percent: u8,
    pub kit_time_percent: u32,
    pub days: Days,
    pub wait_at_a_base: u16,
    pub wait_on_an_industrial_world: u16,
    pub repair_wait_with_a_machine_shop: u16,
    pub machine_shop_words: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Minutes {
    pub equipment: u32,
    pub heat_sink_or_actuator: u32,
    pub jump_jet_or_case: u32,
    pub engine: u32,
    pub gyro: u32,
    pub cockpit: u32,
    pub mek_location: u32,
    pub turret: u32,
    pub mek_armor_point: u32,
    pub vehicle_armor_point: u32,
    pub change_of_ammunition: u32,
    pub change_of_pods: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Days {
    pub scarce: u16,
    pub rare: u16,
    pub unsold: u16,
    pub engine: u16,
    pub gyro: u16,
}

impl Minutes {
    /// The time to put one in, or to take one out.
    pub fn for_item(&self, item: &Item) -> u32 {
        match item.role {
            ItemRole::HeatSink | ItemRole::System(_) => self.heat_sink_or_actuator,
            ItemRole::JumpJet | ItemRole::Case | ItemRole::CaseTwo => self.jump_jet_or_case,
            _ => self.equipment,
        }
    }
}
