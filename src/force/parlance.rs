//! A faction's own words for contracts, pay and ranks, from `assets/parlance.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::roster::Rank;
use crate::unit::built_in_table;

pub(super) static PARLANCES: LazyLock<BTreeMap<String, Parlance>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/parlance.ron")));

/// Nouns are as they stand within a sentence, and verbs as they stand on a button.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parlance {
    pub screen: String,
    pub offers: String,
    pub contract: String,
    pub subcontract: String,
    pub employer: String,
    pub pay: String,
    pub salvage: String,
    pub accept: String,
    pub negotiate: String,
    pub reject: String,
    pub abandon: String,
    ranks: [String; Rank::ALL.len()],
    missions: BTreeMap<String, String>,
}

impl Parlance {
    pub fn rank(&self, rank: Rank) -> &str {
        &self.ranks[rank as usize]
    }

    pub fn mission<'a>(&'a self, name: &'a str) -> &'a str {
        self.missions.get(name).map_or(name, String::as_str)
    }
}
