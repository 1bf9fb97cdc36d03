//! A faction's own words for contracts, pay and ranks, from `assets/vocabulary.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::roster::Rank;
use crate::unit::built_in_table;

pub(super) static PARLANCES: LazyLock<BTreeMap<String, Vocabulary>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/vocabulary.ron")));

/// Nouns are as they stand within a sentence, and verbs as they stand on a button.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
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
    ranks: RankTitles,
    missions: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RankTitles {
    civilian: String,
    trooper: String,
    corporal: String,
    sergeant: String,
    lieutenant: String,
    captain: String,
    major: String,
}

impl Vocabulary {
    pub fn rank(&self, rank: Rank) -> &str {
        match rank {
            Rank::Civilian => &self.ranks.civilian,
            Rank::Trooper => &self.ranks.trooper,
            Rank::Corporal => &self.ranks.corporal,
            Rank::Sergeant => &self.ranks.sergeant,
            Rank::Lieutenant => &self.ranks.lieutenant,
            Rank::Captain => &self.ranks.captain,
            Rank::Major => &self.ranks.major,
        }
    }

    pub fn mission<'a>(&'a self, name: &'a str) -> &'a str {
        self.missions.get(name).map_or(name, String::as_str)
    }
}
