//! A fixed set of battles that needs no outside file, and a signature of all that happens in them.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Matchup, Record};
use crate::battle::{Entrant, NoRoom, Objective, OptionalRules, Setup, Side};
use crate::board::{MapKind, Size};
use crate::dice::Seed;
use crate::tactics::CommanderKind;
use crate::unit::Catalogue;

const SEED: Seed = Seed(1);
const LANCE: [&str; 4] = ["Whippet WP-2", "Maul ML-1", "Glaive GL-5", "Halberd HB-2"];
const COMBINED_ARMS: [&str; 8] = [
    "Caracal Prime",
    "Gaur Prime",
    "Tortoise Tank",
    "Skua Hovertank",
    "Midge VTOL",
    "Petrel Prime",
    "Boggart 3",
    "Mantid Point",
];

pub struct Trial {
    pub name: &'static str,
    /// How many are fought to time it.
    pub battles: u64,
    pub matchup: Matchup,
}

pub fn trials() -> [Trial; 4] {
    let trial = |name, battles, units: &[&str], copies, kind: MapKind, (width, height)| {
        let designs = || {
            units
                .iter()
                .filter_map(|name| Catalogue::built_in().named(name))
                .cycle()
                .take(copies * units.len())
        };
        let entrants = Side::BOTH
            .into_iter()
            .flat_map(|side| designs().map(move |it| Entrant::fresh(side, it.clone())));
        let setup = Setup {
            board: Arc::new(kind.generate(Size { width, height }, SEED)),
            rules: OptionalRules {
                leaping: true,
                ..OptionalRules::default()
            },
            objective: Objective::LastStanding,
            entrants: entrants.collect(),
        };
        Trial {
            name,
            battles,
            matchup: Matchup {
                setup,
                commanders: [CommanderKind::Expert; 2],
            },
        }
    };
    [
        trial("4 v 4 Meks", 400, &LANCE, 1, MapKind::ALL[1], (32, 34)),
        trial("8 v 8 combined arms", 100, &COMBINED_ARMS, 1, MapKind::ALL[0], (32, 34)),
        trial("12 v 12 Meks", 60, &LANCE, 3, MapKind::ALL[1], (32, 34)),
        trial("36 v 36 Meks", 6, &LANCE, 9, MapKind::ALL[1], (64, 68)),
    ]
}

impl Trial {
    pub fn fight(&self) -> Result<(), NoRoom> {
        self.matchup.odds(SEED, self.battles, || {}).map(drop)
    }
}

/// FNV-1a over the events of the first battles of each trial, as JSON. The standard library's hashes may change.
pub fn signature(trials: &[Trial]) -> Result<u64, NoRoom> {
    let hash = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let runs: Vec<_> = trials
        .iter()
        .flat_map(|trial| (0..trial.battles.div_ceil(50)).map(move |run| (trial, run)))
        .collect();
    let texts = runs.into_par_iter().map(|(Trial { matchup, .. }, run)| {
        let (setup, seed) = matchup.run(SEED, run)?;
        Ok(serde_json::to_vec(&Record::fight(setup, matchup.commanders, seed).0.events).unwrap_or_default())
    });
    Ok(texts
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .flatten()
        .fold(0xcbf2_9ce4_8422_2325, hash))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change to the rules or to a commander's choices changes this. One that is only for speed must not.
    const SIGNATURE: u64 = 0xce56_6872_135d_8f17;

    #[test]
    fn the_signature_is_as_pinned_on_one_thread_and_on_several() {
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let signature = pool.install(|| signature(&trials())).unwrap();
            assert_eq!(signature, SIGNATURE, "{signature:#x} on {threads}");
        }
    }

    #[test]
    fn every_trial_has_all_its_units() {
        assert_eq!(
            trials().map(|trial| trial.matchup.setup.entrants.len()),
            [8, 16, 24, 72]
        );
    }
}
