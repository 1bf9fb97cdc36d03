//! Many runs of one matchup, handed over as they end.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use rayon::prelude::*;

use super::{Matchup, Odds, fight};
use crate::battle::{BattleState, DeploymentZones, NoRoom};
use crate::dice::Seed;

impl Matchup {
    /// Fights `runs` on every thread of the current pool, and gives what `read` finds in each to `take`, until that
    /// breaks. It gets them in order, so what it has seen at any count does not depend on the threads.
    pub fn sample<T: Send>(
        &self,
        seed: Seed,
        runs: Range<u64>,
        read: impl Fn(&BattleState) -> T + Sync,
        take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        let zones = DeploymentZones::survey(&self.setup.board, &self.setup.entrants);
        let read_run = |run| {
            let (setup, seed) = self.run_from(&zones, seed, run)?;
            Ok(read(&fight(&setup, self.commanders, seed)))
        };
        take_in_order(runs, read_run, take)
    }

    /// Adds runs to `odds` until they are settled, or come to `most_runs`. `watch` sees them after each run, and may
    /// break the work off.
    pub fn settle_odds(
        &self,
        seed: Seed,
        mut odds: Odds,
        most_runs: u64,
        mut watch: impl FnMut(Odds) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        if odds.is_settled() {
            return Ok(());
        }
        self.sample(seed, odds.runs..most_runs, Odds::of, |one_battle| {
            odds = odds + one_battle;
            watch(odds)?;
            if odds.is_settled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}

/// Makes the runs on every thread of the current pool, and gives each in its turn to `take`, until that breaks or a run
/// fails.
pub(super) fn take_in_order<T: Send, E: Send>(
    runs: Range<u64>,
    make_run: impl Fn(u64) -> Result<T, E> + Sync,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) -> Result<(), E> {
    let buffer = Mutex::new(ReorderBuffer {
        next: runs.start,
        waiting: BTreeMap::new(),
        take,
        early_end: None,
    });
    // The buffer keeps the reason for stopping early.
    let _ = runs.par_bridge().try_for_each(|run| {
        let result = make_run(run);
        match buffer.lock() {
            Ok(mut buffer) => buffer.add(run, result),
            Err(_) => ControlFlow::Break(()),
        }
    });
    match buffer.into_inner() {
        Ok(ReorderBuffer {
            early_end: Some(result),
            ..
        }) => result,
        _ => Ok(()),
    }
}

/// Holds back the runs that end ahead of their turn.
struct ReorderBuffer<T, E, F> {
    next: u64,
    waiting: BTreeMap<u64, Result<T, E>>,
    take: F,
    /// This is set when `take` breaks or a run fails.
    early_end: Option<Result<(), E>>,
}

impl<T, E, F: FnMut(T) -> ControlFlow<()>> ReorderBuffer<T, E, F> {
    fn add(&mut self, run: u64, result: Result<T, E>) -> ControlFlow<()> {
        self.waiting.insert(run, result);
        while self.early_end.is_none() {
            let Some(result) = self.waiting.remove(&self.next) else {
                return ControlFlow::Continue(());
            };
            self.next += 1;
            match result {
                Ok(value) => {
                    if (self.take)(value).is_break() {
                        self.early_end = Some(Ok(()));
                    }
                }
                Err(failure) => self.early_end = Some(Err(failure)),
            }
        }
        ControlFlow::Break(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Setup, Side};
    use crate::board::Coord;
    use crate::resolve::tests::random_matchup;
    use crate::tactics::CommanderKind;

    #[test]
    fn runs_are_taken_in_order_on_any_number_of_threads_until_the_taker_breaks() {
        let matchup = random_matchup(3);
        let odds_of_run = |run| {
            let (setup, seed) = matchup.run(Seed(9), run).unwrap();
            Odds::of(&fight(&setup, matchup.commanders, seed))
        };
        let expected: Vec<_> = (5..17).map(odds_of_run).collect();
        for threads in [1, 5] {
            let mut taken = Vec::new();
            let take = |odds| {
                taken.push(odds);
                if taken.len() < expected.len() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| matchup.sample(Seed(9), 5..u64::MAX, Odds::of, take))
                .unwrap();
            assert_eq!(taken, expected);
        }
    }

    #[test]
    fn odds_are_settled_after_the_same_run_on_any_number_of_threads_and_then_stay() {
        let matchup = Matchup {
            setup: Setup::field(12, 12)
                .with(Side::Blue, "Donjon DJ-9", Coord::default())
                .with(Side::Red, "Pipit PP-1", Coord::default()),
            commanders: [CommanderKind::Expert; 2],
        };
        // With so many wins to start from, a few more settle it.
        let mut so_far = Odds {
            runs: 120,
            ..Odds::default()
        };
        so_far.sides[Side::Blue.index()].wins = so_far.runs;
        let settle = |from, threads| {
            let mut last = from;
            let watch = |odds| {
                last = odds;
                ControlFlow::Continue(())
            };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| matchup.settle_odds(Seed(9), from, 1_000, watch))
                .unwrap();
            last
        };
        let settled = settle(so_far, 1);
        assert!(!so_far.is_settled() && settled.is_settled() && settled.runs < 1_000);
        assert_eq!([settle(so_far, 5), settle(settled, 5)], [settled; 2]);
    }
}
