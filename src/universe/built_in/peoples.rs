//! The built-in names of people and of worlds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::dice::Dice;
use crate::unit::built_in_table;
use crate::universe::{Ethnicity, EthnicityId, NameLists, NameMixRow, Weighted};

const GENERAL_MIX: &str = "General";
/// A given name is this many times as likely to be of the family's own people as of the faction's at large.
const LOYALTY_TO_OWN_NAMES: u32 = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Peoples {
    peoples: BTreeMap<String, People>,
    /// Each mix gives the weight of each people in it.
    mixes: BTreeMap<String, BTreeMap<String, u32>>,
    /// A world may be named for its founder, with one of these after the surname.
    holdings: Vec<String>,
}

/// Each list is a string of words.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct People {
    female: String,
    male: String,
    surnames: String,
    world_starts: String,
    world_ends: String,
}

impl Peoples {
    pub fn load() -> Self {
        built_in_table(include_str!("../../../assets/universe/peoples.ron"))
    }

    /// Makes up a name that is not taken, in the tongue of one of the mix's peoples.
    pub fn world_name(&self, mix: Option<&str>, taken: &BTreeSet<String>, dice: &mut Dice) -> String {
        let mut settlers = Weighted::default();
        for (people, &weight) in &self.mixes[mix.unwrap_or(GENERAL_MIX)] {
            settlers.push(&self.peoples[people], weight);
        }
        loop {
            let people = settlers.draw(dice).expect("every mix has a people");
            let name = if dice.percent(10) {
                let holding = dice.pick(&self.holdings).map_or("", String::as_str);
                format!("{}'s {holding}", pick_word(&people.surnames, dice))
            } else {
                let start = pick_word(&people.world_starts, dice);
                format!("{start}{}", pick_word(&people.world_ends, dice))
            };
            if !taken.contains(&name) {
                return name;
            }
        }
    }

    fn id_of(&self, people: &str) -> EthnicityId {
        let index = self.peoples.keys().position(|name| name == people);
        EthnicityId(index.expect("a mix names only known peoples") as u16)
    }
}

fn pick_word<'a>(words: &'a str, dice: &mut Dice) -> &'a str {
    let words: Vec<_> = words.split_whitespace().collect();
    dice.pick(&words).copied().unwrap_or_default()
}

fn evenly(words: &str) -> Weighted<String> {
    let mut list = Weighted::default();
    for word in words.split_whitespace() {
        list.push(word.into(), 1);
    }
    list
}

pub fn name_lists() -> NameLists {
    let source = Peoples::load();
    let mut lists = NameLists::default();
    for (name, people) in &source.peoples {
        let ethnicity = Ethnicity {
            surnames: evenly(&people.surnames),
            female_names: evenly(&people.female),
            male_names: evenly(&people.male),
        };
        lists.ethnicities.insert(source.id_of(name), ethnicity);
    }
    for (name, weights) in &source.mixes {
        let mut mix = Weighted::default();
        for (family, &weight) in weights {
            let surname = source.id_of(family);
            let mut given = Weighted::default();
            given.push(surname, LOYALTY_TO_OWN_NAMES * weights.values().sum::<u32>());
            for (people, &weight) in weights {
                given.push(source.id_of(people), weight);
            }
            mix.push(NameMixRow { surname, given }, weight);
        }
        lists.mixes.insert(name.to_lowercase(), mix);
    }
    lists
}
