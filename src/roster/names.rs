//! Names for people and places.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::dice::Dice;
use crate::unit::built_in_table;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Names {
    given: Vec<String>,
    family: Vec<String>,
    places: Vec<String>,
    features: Vec<String>,
    worlds: Vec<String>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| built_in_table(include_str!("../../assets/names.ron")));

fn one_of_each(lists: [&[String]; 2], dice: &mut Dice) -> String {
    lists.map(|list| dice.pick(list).map_or("", String::as_str)).join(" ")
}

pub(super) fn person_name(dice: &mut Dice) -> String {
    one_of_each([&NAMES.given, &NAMES.family], dice)
}

pub fn place_name(dice: &mut Dice) -> String {
    one_of_each([&NAMES.places, &NAMES.features], dice)
}

pub fn world_name(dice: &mut Dice) -> String {
    dice.pick(&NAMES.worlds).cloned().unwrap_or_default()
}
