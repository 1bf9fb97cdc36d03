//! Fights many battles between any two players.

use std::sync::Arc;

use rayon::prelude::*;

use crate::battle::{Battle, Entrant, Setup, Side, deploy};
use crate::board::{MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::resolve::Odds;
use crate::tactics::Commander;
use crate::tactics::commander::DoctrineKind;
use crate::tactics::expert::Weights;
use crate::unit::{Catalogue, Design, Tech, UnitKind};

#[derive(Clone, Copy, Debug)]
pub enum ArenaSide {
    Classic,
    Expert,
    Tuned(Weights),
    /// The control: either commander with hazard pricing zeroed.
    HeedlessClassic,
    HeedlessExpert,
}

impl ArenaSide {
    pub const BOTH: [Self; 2] = [Self::Classic, Self::Expert];

    pub fn heedless(self) -> Self {
        if matches!(self, Self::Classic) {
            Self::HeedlessClassic
        } else {
            Self::HeedlessExpert
        }
    }

    pub fn player(self) -> Commander {
        let style = match self {
            Self::Classic | Self::HeedlessClassic => DoctrineKind::Classic,
            Self::Expert | Self::HeedlessExpert => DoctrineKind::Expert(Box::default()),
            Self::Tuned(weights) => DoctrineKind::Expert(Box::new(weights)),
        };
        let mut commander = Commander::new(style, false);
        commander.ignores_hazards = matches!(self, Self::HeedlessClassic | Self::HeedlessExpert);
        commander
    }
}

/// The battles to fight for each figure: `full` if `MUSTER_SWEEP` is set, and otherwise `sample`.
pub fn battles(sample: u64, full: u64) -> u64 {
    if crate::dice::is_full_sweep() { full } else { sample }
}

pub fn fight(setup: &Setup, contenders: [ArenaSide; 2], seed: Seed) -> Odds {
    let [mut blue, mut red] = contenders.map(ArenaSide::player);
    let mut referee = Battle::new(setup, seed);
    referee.fight([&mut blue, &mut red]);
    Odds::of(referee.state())
}

/// Each battle has its own setup, which is then deployed.
pub fn sweep(battles: u64, contenders: [ArenaSide; 2], setup: impl Fn(&mut Dice) -> Setup + Sync) -> Odds {
    (0..battles)
        .into_par_iter()
        .map(|run| one(Seed(run), contenders, &setup))
        .sum()
}

pub fn one(seed: Seed, contenders: [ArenaSide; 2], setup: impl Fn(&mut Dice) -> Setup) -> Odds {
    let mut dice = Dice::new(seed);
    let mut setup = setup(&mut dice);
    deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).unwrap();
    fight(&setup, contenders, dice.seed())
}

/// Half the battles with the colours swapped. The first side of the result is the first contender's.
pub fn paired(battles: u64, [first, second]: [ArenaSide; 2], setup: impl Fn(&mut Dice) -> Setup + Sync) -> Odds {
    let mut swapped = sweep(battles / 2, [second, first], &setup);
    swapped.sides.reverse();
    sweep(battles / 2, [first, second], &setup) + swapped
}

pub fn percent_of_decided(odds: &Odds) -> f64 {
    100.0 * odds.sides[0].wins as f64 / (odds.runs - odds.draws).max(1) as f64
}

pub fn mirrored(setup: Setup, designs: &[Arc<Design>]) -> Setup {
    let side = |side| designs.iter().map(move |design| Entrant::fresh(side, design.clone()));
    Setup {
        entrants: side(Side::Blue).chain(side(Side::Red)).collect(),
        ..setup
    }
}

/// Built-in Meks at random, Clan ones one time in five.
pub fn random_force(units: usize, dice: &mut Dice) -> Vec<Arc<Design>> {
    let designs = Catalogue::built_in().fielded(
        UnitKind::Mek,
        if dice.percent(20) {
            Tech::Clan
        } else {
            Tech::InnerSphere
        },
    );
    (0..units).map(|_| Arc::clone(dice.pick(&designs).unwrap())).collect()
}

/// The same random force on both sides of a generated map.
pub fn generated(kind: MapKind, size: Size, units: usize, dice: &mut Dice) -> Setup {
    mirrored(
        Setup::on(Arc::new(kind.generate(size, dice.seed()))),
        &random_force(units, dice),
    )
}

/// The mean for a battle. Each is played only as far as its first fire.
pub fn leaps_before_fire(battles: u64, contender: ArenaSide, setup: impl Fn(&mut Dice) -> Setup + Sync) -> f64 {
    let leaps = |run| {
        let mut dice = Dice::new(Seed(run));
        let mut setup = setup(&mut dice);
        deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).unwrap();
        let (mut referee, mut blue, mut red) = (setup.battle(dice.seed().0), contender.player(), contender.player());
        while referee.play_round(&mut [&mut blue, &mut red]).is_none() && referee.state().first_fire_round().is_none() {
        }
        Odds::of(referee.state())
            .sides
            .iter()
            .map(|side| side.leaps_before_fire)
            .sum::<u64>()
    };
    (0..battles).into_par_iter().map(leaps).sum::<u64>() as f64 / battles as f64
}
