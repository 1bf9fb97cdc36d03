//! Many runs of one matchup, handed over as they end, and the margin of error of what is counted in them.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use rayon::prelude::*;

use super::{Matchup, fight};
use crate::battle::{Battle, NoRoom};
use crate::dice::Seed;

/// Standard errors either side of a 95% interval.
const Z: f64 = 1.96;

impl Matchup {
    /// Fights `runs` on every thread of the current pool, and gives what `read` finds in each to `take`, until that
    /// breaks. It gets them in order, so what it has seen at any count does not depend on the threads.
    pub fn sample<T: Send>(
        &self,
        seed: Seed,
        runs: Range<u64>,
        read: impl Fn(&Battle) -> T + Sync,
        take: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        let queue = Mutex::new(Queue { next: runs.start, early: BTreeMap::new(), take, end: None });
        let _ = runs.par_bridge().try_for_each(|run| {
            let finding = self.run(seed, run).map(|(setup, seed)| read(&fight(&setup, self.commanders, seed)));
            queue.lock().map_or(ControlFlow::Break(()), |mut queue| queue.add(run, finding))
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
            let Some(finding) = self.early.remove(&self.next) else { return ControlFlow::Continue(()) };
            self.next += 1;
            self.end = finding.map(|finding| (self.take)(finding).break_value()).transpose();
        }
        ControlFlow::Break(())
    }
}

/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub times: u64,
    pub runs: u64,
}

impl Chance {
    pub fn share(self) -> f64 {
        self.times as f64 / self.runs.max(1) as f64
    }

    /// Wilson's 95% interval, which stays honest after few runs and near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        let (times, runs) = (self.times as f64, self.runs as f64);
        let spread = Z * (times * (1.0 - self.share()) + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|spread| ((times + Z * Z / 2.0 + spread) / (runs + Z * Z)).clamp(0.0, 1.0))
    }

    /// From the share to the further end of the interval.
    pub fn margin(self) -> f64 {
        let [low, high] = self.interval();
        (self.share() - low).max(high - self.share())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolve::Odds;
    use crate::resolve::tests::random_matchup;

    /// Textbook examples, and no runs at all.
    #[test]
    fn intervals_are_wilsons() {
        let cases =
            [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611]), (1, 29, [0.0061, 0.1718]), (0, 0, [0.0, 1.0])];
        for (times, runs, [low, high]) in cases {
            let found = Chance { times, runs }.interval();
            assert!((found[0] - low).abs() < 1e-4 && (found[1] - high).abs() < 1e-4, "{times} of {runs}: {found:?}");
        }
    }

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
                if taken.len() < expected.len() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| matchup.sample(Seed(9), 5..u64::MAX, Odds::of, take)).unwrap();
            assert_eq!(taken, expected);
        }
    }
}
