//! Measures how often a lance wins each kind of battle, at the `strength` that `assets/battles.ron` gives its enemy.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Misses;
use crate::battle::{Entrant, OptionalRules, Side, StandingOrders};
use crate::dice::{Dice, Seed};
use crate::operation::BattleKind;
use crate::resolve::{Odds, fight};
use crate::scenario::{Opposition, Scenario};
use crate::tactics::CommanderKind;
use crate::unit::{BattleValue, Catalogue, Experience, Tech, UnitKind};

const SEEDS: Range<u64> = 0..150;
/// The kinds differ in their odds on purpose, but none is to be hopeless or a formality.
const OPEN_PERCENTS: RangeInclusive<f64> = 15.0..=90.0;

/// Four Inner Sphere Meks at random with regular crews, against the kind's share of their Battle Value.
fn lance_battle(kind: &BattleKind, seed: Seed) -> Result<Odds> {
    let mut dice = Dice::new(seed);
    let designs = Catalogue::built_in().fielded(UnitKind::Mek, Tech::InnerSphere);
    let mut lance = Vec::new();
    for _ in 0..4 {
        let design = Arc::clone(dice.pick(&designs).context("there is no Mek to pick")?);
        lance.push(Entrant {
            skills: Experience::Regular.roll_skills(&mut dice),
            orders: StandingOrders::default(),
            ..Entrant::fresh(Side::Blue, design)
        });
    }
    let value: BattleValue = lance.iter().map(Entrant::value).sum();
    let opposition = Opposition {
        budget: value.share(kind.strength, 100),
        experience: Experience::Regular,
        formation_size: 4,
        designs: &designs,
        support: &[],
    };
    let own: Vec<_> = lance.iter().map(|entrant| &entrant.design).collect();
    let scenario =
        Scenario::generate(&opposition, kind.objective, &own, &[], dice.seed()).context("there is no enemy to draw")?;
    let setup = scenario.set_up(lance, OptionalRules::default(), dice.seed())?;
    Ok(Odds::of(&fight(&setup, [CommanderKind::Expert; 2], dice.seed())))
}

pub fn measure() -> Result<()> {
    let mut misses = Misses::default();
    println!("| Kind | Enemy's strength | Won |\n|---|---|---|");
    for kind in BattleKind::all() {
        let battles = SEEDS.into_par_iter().map(|seed| lance_battle(kind, Seed(seed)));
        let odds: Odds = battles.sum::<Result<_>>()?;
        let percent = 100.0 * odds.mean(odds.sides[0].wins);
        println!("| {} | {}% | {percent:.0}% |", kind.name, kind.strength);
        let target = format!("{} can go either way", kind.name);
        misses.require(OPEN_PERCENTS.contains(&percent), &target);
    }
    misses.into_result()
}
