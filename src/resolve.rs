//! A setup in, an outcome out: one battle with its record, or the odds over many on all cores.

pub mod bench;
mod commanded;
mod forecast;
mod live;
mod odds;
mod position_odds;
mod record;
mod rulings;
mod skirmish;
mod statistics;
#[cfg(test)]
pub mod tests;

use rayon::prelude::*;

pub use live::{Control, Directive, LiveBattle, MomentKind, Opening, Plan, Transcript, Turn};
pub use odds::{Odds, SideOdds};
pub use position_odds::{OddsByRound, PilotRisk, PositionOdds};
pub use record::Record;
pub use rulings::{Assessment, RulesVersion, Rulings, Site};
pub use skirmish::{Lineup, RandomForce};
pub use statistics::{Chance, mean_and_margin, paired_margin, percentile};

use crate::battle::{Battle, BattleState, DeploymentZones, NoRoom, Setup};
use crate::dice::{Dice, Seed};
use crate::tactics::CommanderKind;
use commanded::CommandedBattle;

/// Blue's commander comes first.
pub type Commanders = [CommanderKind; 2];

/// The same battle as [`Record::fight`] gives for this seed, with no log and no reasons kept.
pub fn fight(setup: &Setup, commanders: Commanders, seed: Seed) -> BattleState {
    let commanded = CommandedBattle {
        battle: Battle::new(setup, seed),
        commanders: commanders.map(|kind| kind.new_commander(false)),
    };
    commanded.into_end()
}

/// Two sides on a board, to be fought many times, from new start hexes each time.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub setup: Setup,
    pub commanders: Commanders,
}

impl Matchup {
    /// The setup and the dice of one run.
    pub fn run(&self, seed: Seed, run: u64) -> Result<(Setup, Seed), NoRoom> {
        self.run_from(
            &DeploymentZones::survey(&self.setup.board, &self.setup.entrants),
            seed,
            run,
        )
    }

    fn run_from(&self, zones: &DeploymentZones, seed: Seed, run: u64) -> Result<(Setup, Seed), NoRoom> {
        let mut setup = self.setup.clone();
        let mut dice = Dice::new(seed.branch(run));
        zones.deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice)?;
        Ok((setup, dice.seed()))
    }

    /// Uses every thread of the current pool. `on_run` is called as each battle ends.
    pub fn odds(&self, seed: Seed, runs: u64, on_run: impl Fn() + Sync) -> Result<Odds, NoRoom> {
        let zones = DeploymentZones::survey(&self.setup.board, &self.setup.entrants);
        let odds_of_run = |run| {
            let (setup, seed) = self.run_from(&zones, seed, run)?;
            let odds = Odds::of(&fight(&setup, self.commanders, seed));
            on_run();
            Ok(odds)
        };
        (0..runs).into_par_iter().map(odds_of_run).sum()
    }
}
