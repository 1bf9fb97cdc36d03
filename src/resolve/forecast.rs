//! Many runs of one matchup, handed over as they end.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use rayon::prelude::*;

use super::{Matchup, fight};
use crate::battle::{BattleState, Grounds, NoRoom};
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
        let queue = Mutex::new(Queue {
            next: runs.start,
            early: BTreeMap::new(),
            take,
            end: None,
        });
        let grounds = Grounds::survey(&self.setup.board, &self.setup.entrants);
        let _ = runs.par_bridge().try_for_each(|run| {
            let finding = self
                .run_from(&grounds, seed, run)
                .map(|(setup, seed)| read(&fight(&setup, self.commanders, seed)));
            queue
                .lock()
                .map_or(ControlFlow::Break(()), |mut queue| queue.add(run, finding))
        });
        queue.into_inner().ok().and_then(|queue| queue.end).unwrap_or(Ok(()))
    }
}

/// Holds back the runs that end ahead of their turn.
struct Queue<T, F> {
    next: u64,
    early: BTreeMap<u64, Result<T, NoRoom>>,
    take: F,
    /// Set if it ends before the last run.
    end: Option<Result<(), NoRoom>>,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Queue<T, F> {
    fn add(&mut self, run: u64, finding: Result<T, NoRoom>) -> ControlFlow<()> {
        self.early.insert(run, finding);
        while self.end.is_none() {
            let Some(finding) = self.early.remove(&self.next) else {
                return ControlFlow::Continue(());
            };
            self.next += 1;
            self.end = finding.map(|finding| (self.take)(finding).break_value()).transpose();
        }
        ControlFlow::Break(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolve::Odds;
    use crate::resolve::tests::random_matchup;

    #[test]
    fn runs_are_taken_in_order_on_any_number_of_threads_until_the_taker_breaks() {
        let matchup = random_matchup(3);
        let one = |run| {
            let (setup, seed) = matchup.run(Seed(9), run).unwrap();
            Odds::of(&fight(&setup, matchup.commanders, seed))
        };
        let expected: Vec<_> = (5..17).map(one).collect();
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
}
