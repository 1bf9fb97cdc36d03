//! A setup in, an outcome out: one battle with its record, or the odds over many on all cores.

pub mod bench;
mod commanded;
mod forecast;
mod odds;
mod skirmish;
mod statistics;
#[cfg(test)]
pub mod tests;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use odds::{Odds, SideOdds};
pub use skirmish::{Draft, Lineup};
pub use statistics::{Chance, mean_and_margin, percentile};

use crate::battle::{Battle, BattleState, Event, Grounds, NoRoom, Setup, Verdict};
use crate::dice::{Dice, Seed};
use crate::tactics::{Choice, Commander, CommanderKind, Reasons};
use commanded::CommandedBattle;

/// Blue's and red's.
pub type Commanders = [CommanderKind; 2];

/// A battle as it was fought. It holds events and not seeds, so it reads the same after the AI has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub setup: Setup,
    pub events: Vec<Event>,
    pub reasons: Vec<Reasons>,
}

impl Record {
    pub fn fight(setup: Setup, commanders: Commanders, seed: Seed) -> (Self, Verdict) {
        let mut fight = CommandedBattle {
            battle: Battle::recorded(&setup, seed),
            commanders: commanders.map(|kind| kind.appoint(true)),
        };
        let verdict = fight.fight();
        let (_, events) = fight.battle.finish();
        let reasons = fight.commanders.iter_mut().flat_map(Commander::take_reasons).collect();
        (Self { setup, events, reasons }, verdict)
    }

    /// What is wrong with a record that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let on_board = |choice: &Choice| choice.path.iter().all(|&hex| self.setup.board.contains(hex));
        if !self.reasons.iter().flat_map(Reasons::choices).all(on_board) {
            return Err("a move that was weighed leaves the board".into());
        }
        self.setup.audit(&self.events)
    }

    /// The field after the last event.
    pub fn aftermath(&self) -> BattleState {
        self.after(self.events.len())
    }

    /// The field after this many events.
    pub fn after(&self, events: usize) -> BattleState {
        let mut battle = BattleState::new(&self.setup);
        self.events.iter().take(events).for_each(|event| battle.apply(event));
        battle
    }
}

/// The same battle as [`Record::fight`] gives for this seed, with no log and no reasons kept.
pub fn fight(setup: &Setup, commanders: Commanders, seed: Seed) -> BattleState {
    let mut fight = CommandedBattle {
        battle: Battle::new(setup, seed),
        commanders: commanders.map(|kind| kind.appoint(false)),
    };
    fight.fight();
    fight.battle.finish().0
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
        self.run_from(&Grounds::survey(&self.setup.board, &self.setup.entrants), seed, run)
    }

    fn run_from(&self, grounds: &Grounds, seed: Seed, run: u64) -> Result<(Setup, Seed), NoRoom> {
        let (mut setup, mut dice) = (self.setup.clone(), Dice::new(seed.branch(run)));
        grounds.deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice)?;
        Ok((setup, dice.seed()))
    }

    /// Uses every thread of the current pool. `on_run` is called as each battle ends.
    pub fn odds(&self, seed: Seed, runs: u64, on_run: impl Fn() + Sync) -> Result<Odds, NoRoom> {
        let grounds = Grounds::survey(&self.setup.board, &self.setup.entrants);
        let one = |run| {
            let (setup, seed) = self.run_from(&grounds, seed, run)?;
            let odds = Odds::of(&fight(&setup, self.commanders, seed));
            on_run();
            Ok(odds)
        };
        (0..runs).into_par_iter().map(one).sum()
    }
}
