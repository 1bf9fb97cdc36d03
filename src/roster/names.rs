//! Names for the places on a world.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::dice::Dice;
use crate::unit::built_in_table;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Names {
    places: Vec<String>,
    features: Vec<String>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| built_in_table(include_str!("../../assets/names.ron")));

fn pick<'a>(names: &'a [String], dice: &mut Dice) -> &'a str {
    dice.pick(names).map_or("", String::as_str)
}

pub fn place_name(dice: &mut Dice) -> String {
    format!("{} {}", pick(&NAMES.places, dice), pick(&NAMES.features, dice))
}
