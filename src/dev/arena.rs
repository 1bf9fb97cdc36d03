//! Fights many battles between any two commanders.

use std::sync::Arc;

#[cfg(test)]
use rayon::prelude::*;

use crate::battle::{Battle, Entrant, Objective, OptionalRules, Setup, Side, deploy};
use crate::board::{MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::resolve::Odds;
use crate::tactics::ArenaSide;
use crate::unit::{Catalogue, Design, Tech, UnitKind};

pub const SMALL: Size = Size { width: 32, height: 34 };
pub const LARGE: Size = Size { width: 64, height: 68 };

/// Makes a setup with the seed's dice, and deploys its units.
pub fn opening(seed: Seed, make_setup: impl Fn(&mut Dice) -> Setup) -> Battle {
    let mut dice = Dice::new(seed);
    let mut setup = make_setup(&mut dice);
    deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).expect("the map has room for both sides");
    Battle::new(&setup, dice.seed())
}

/// The contenders are blue's and red's.
pub fn fight_out(mut battle: Battle, contenders: [ArenaSide; 2]) -> Odds {
    let [mut blue, mut red] = contenders.map(ArenaSide::player);
    battle.fight([&mut blue, &mut red]);
    Odds::of(battle.state())
}

/// Each battle has a setup of its own.
#[cfg(test)]
pub fn sweep(battles: u64, contenders: [ArenaSide; 2], make_setup: impl Fn(&mut Dice) -> Setup + Sync) -> Odds {
    (0..battles)
        .into_par_iter()
        .map(|run| fight_out(opening(Seed(run), &make_setup), contenders))
        .sum()
}

/// Half the battles are fought with the colours swapped. The first side of the result is the first contender's.
#[cfg(test)]
pub fn paired(battles: u64, [first, second]: [ArenaSide; 2], make_setup: impl Fn(&mut Dice) -> Setup + Sync) -> Odds {
    let mut swapped = sweep(battles / 2, [second, first], &make_setup);
    swapped.sides.reverse();
    sweep(battles / 2, [first, second], &make_setup) + swapped
}

/// The first side's share of the battles that were not drawn.
#[cfg(test)]
pub fn percent_of_decided(odds: &Odds) -> f64 {
    100.0 * odds.sides[0].wins as f64 / (odds.runs - odds.draws).max(1) as f64
}

/// Gives each side one unit of each design.
pub fn mirrored(setup: Setup, designs: &[Arc<Design>]) -> Setup {
    let side = |side| designs.iter().map(move |design| Entrant::fresh(side, design.clone()));
    Setup {
        entrants: side(Side::Blue).chain(side(Side::Red)).collect(),
        ..setup
    }
}

/// Picks built-in Meks at random. One force in five is of Clan ones.
pub fn random_force(units: usize, dice: &mut Dice) -> Vec<Arc<Design>> {
    let tech = if dice.percent(20) {
        Tech::Clan
    } else {
        Tech::InnerSphere
    };
    let designs = Catalogue::built_in().fielded(UnitKind::Mek, tech);
    (0..units)
        .map(|_| Arc::clone(dice.pick(&designs).expect("both tech bases have built-in Meks")))
        .collect()
}

/// The same random force stands on both sides of a generated map.
pub fn generated(kind: MapKind, size: Size, units: usize, dice: &mut Dice) -> Setup {
    let empty = Setup {
        board: Arc::new(kind.generate(size, dice.seed())),
        rules: OptionalRules {
            leaping: true,
            ..OptionalRules::default()
        },
        environment: Default::default(),
        objective: Objective::LastStanding,
        entrants: Vec::new(),
    };
    mirrored(empty, &random_force(units, dice))
}

/// A canyon with leaping and sprinting on has the most hazards to tempt a commander.
pub fn canyon(size: Size, units: usize) -> impl Fn(&mut Dice) -> Setup + Sync {
    move |dice| {
        let mut setup = generated(MapKind::Canyon, size, units, dice);
        setup.rules.sprinting = true;
        setup
    }
}
