//! A fixed set of battles that needs no outside file, and a signature of all that happens in them.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Matchup, Record};
use crate::battle::{Entrant, Environment, Event, NoRoom, Objective, OptionalRules, Setup, Side, StandingOrders};
use crate::board::{MapKind, Size};
use crate::dice::Seed;
use crate::tactics::CommanderKind;
use crate::unit::Catalogue;

const SEED: Seed = Seed(1);
const USUAL_MAP: Size = Size { width: 32, height: 34 };
const LARGE_MAP: Size = Size { width: 64, height: 68 };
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
const MIXED_FORCE: [&str; 7] = [
    "Rampart Tank",
    "Glaive GL-5",
    "Whippet WP-2",
    "Midge VTOL",
    "Swiftlet SW-4",
    "Line Rifles Platoon",
    "Maul ML-1",
];
/// One of a workload's battles in this many goes into the signature.
const BATTLES_FOR_EACH_SIGNED: u64 = 50;

pub struct BenchWorkload {
    pub name: &'static str,
    /// How many are fought to time it.
    pub battles: u64,
    pub matchup: Matchup,
}

pub fn workloads() -> [BenchWorkload; 4] {
    let workload = |name, battles, units: &[&str], copies, kind: MapKind, size| {
        let designs = || {
            units
                .iter()
                .filter_map(|name| Catalogue::built_in().named(name))
                .cycle()
                .take(copies * units.len())
        };
        let entrants = Side::BOTH
            .into_iter()
            .flat_map(|side| designs().map(move |design| Entrant::fresh(side, design.clone())));
        let setup = Setup {
            board: Arc::new(kind.generate(size, SEED)),
            rules: OptionalRules {
                leaping: true,
                ..OptionalRules::default()
            },
            environment: Environment::default(),
            objective: Objective::LastStanding,
            entrants: entrants.collect(),
        };
        BenchWorkload {
            name,
            battles,
            matchup: Matchup {
                setup,
                commanders: [CommanderKind::Expert; 2],
            },
        }
    };
    [
        workload("4 v 4 Meks", 400, &LANCE, 1, MapKind::Woodland, USUAL_MAP),
        workload(
            "8 v 8 combined arms",
            100,
            &COMBINED_ARMS,
            1,
            MapKind::Plains,
            USUAL_MAP,
        ),
        workload("12 v 12 Meks", 60, &LANCE, 3, MapKind::Woodland, USUAL_MAP),
        workload("36 v 36 Meks", 6, &LANCE, 9, MapKind::Woodland, LARGE_MAP),
    ]
}

impl BenchWorkload {
    pub fn fight(&self) -> Result<(), NoRoom> {
        self.matchup.odds(SEED, self.battles, || {}).map(drop)
    }
}

/// A hash of all that happens in the first battles of each workload, and in two battles for each objective.
///
/// The events are hashed in postcard's encoding, which holds no names, so that renaming a type, a variant or a field
/// leaves the signature as it is. The dice of the initiative are left out, since the event before them has their outcome.
pub fn signature(workloads: &[BenchWorkload]) -> Result<u64, NoRoom> {
    let for_objectives = objective_matchups();
    let mut runs = Vec::new();
    for workload in workloads {
        let signed = workload.battles.div_ceil(BATTLES_FOR_EACH_SIGNED);
        runs.extend((0..signed).map(|run| (&workload.matchup, run)));
    }
    runs.extend(for_objectives.iter().zip(0..));

    let encode = |(matchup, run): (&Matchup, u64)| {
        let (setup, seed) = matchup.run(SEED, run)?;
        let (mut record, _) = Record::fight(setup, matchup.commanders, seed);
        record
            .events
            .retain(|event| !matches!(event, Event::InitiativeRolled(_)));
        Ok(postcard::to_extend(&record.events, Vec::new()).expect("a vector has room for any list of events"))
    };
    let battles: Vec<Vec<u8>> = runs.into_par_iter().map(encode).collect::<Result<_, _>>()?;
    Ok(fnv_1a(&battles.concat()))
}

/// The standard library's hashes may change between its releases, and this one cannot.
fn fnv_1a(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    bytes
        .iter()
        .fold(OFFSET_BASIS, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

/// Each objective is fought once by each commander, against the other, on each kind of map in turn.
fn objective_matchups() -> Vec<Matchup> {
    use CommanderKind::{Classic, Expert};
    let objectives = [
        Objective::LastStanding,
        Objective::Probe,
        Objective::Hold(Side::Blue),
        Objective::Breakthrough(Side::Blue),
        Objective::Chase(Side::Blue),
        Objective::Recon(Side::Blue),
        Objective::Escort(Side::Blue),
        Objective::BaseAttack(Side::Blue),
    ];
    let every_rule = OptionalRules {
        leaping: true,
        sprinting: true,
        double_blind: true,
        ..OptionalRules::default()
    };
    let variants = [
        ([Expert, Classic], OptionalRules::default()),
        ([Classic, Expert], every_rule),
    ];

    let mut matchups = Vec::new();
    for objective in objectives {
        for (commanders, rules) in variants {
            let map = MapKind::ALL[matchups.len() % MapKind::ALL.len()];
            let setup = Setup {
                board: Arc::new(map.generate(Size { width: 16, height: 17 }, SEED)),
                rules,
                environment: Environment::default(),
                objective,
                entrants: Side::BOTH
                    .into_iter()
                    .flat_map(|side| mixed_force(side, objective))
                    .collect(),
            };
            matchups.push(Matchup { setup, commanders });
        }
    }
    matchups
}

/// Its first unit is the convoy of an escort, and its last arrives late. All withdraw when they are crippled.
fn mixed_force(side: Side, objective: Objective) -> Vec<Entrant> {
    let designs = MIXED_FORCE.iter().filter_map(|name| Catalogue::built_in().named(name));
    let mut force: Vec<_> = designs
        .map(|design| Entrant {
            orders: StandingOrders::default(),
            ..Entrant::fresh(side, design.clone())
        })
        .collect();
    if let [first, .., last] = force.as_mut_slice() {
        first.escorted = objective == Objective::Escort(side);
        last.arrives = 3;
    }
    force
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change to the rules or to a commander's choices changes this. One that is only for speed must not.
    const SIGNATURE: u64 = 0x8db0_9d88_abed_08c9;

    #[test]
    fn the_signature_is_as_pinned_on_one_thread_and_on_several() {
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let signature = pool.install(|| signature(&workloads())).unwrap();
            assert_eq!(signature, SIGNATURE, "{signature:#x} on {threads}");
        }
    }

    #[test]
    fn the_hash_gives_the_published_values() {
        assert_eq!(fnv_1a(b"a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(fnv_1a(b"foobar"), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn every_battle_for_an_objective_has_all_its_units() {
        for matchup in objective_matchups() {
            assert_eq!(matchup.setup.entrants.len(), 2 * MIXED_FORCE.len());
        }
    }

    #[test]
    fn every_workload_has_all_its_units() {
        assert_eq!(
            workloads().map(|workload| workload.matchup.setup.entrants.len()),
            [8, 16, 24, 72]
        );
    }
}
