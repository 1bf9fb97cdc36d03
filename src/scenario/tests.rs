use super::opposition::TOLERANCE_PERCENT;
use super::*;
use crate::board::{Hex, Terrain};
use crate::unit::{Catalogue, Experience, Tech, UnitKind};

#[test]
fn enemies_meet_their_budget_with_their_skills_counted() {
    for (tech, experience) in [
        (Tech::Clan, Experience::Elite),
        (Tech::InnerSphere, Experience::Green),
        (Tech::InnerSphere, Experience::Regular),
    ] {
        let designs = &Catalogue::built_in().fielded(UnitKind::Mek, tech);
        for (seed, budget) in (0..1_000).zip((3_000..).step_by(17)) {
            let opposition = Opposition {
                budget: BattleValue(budget),
                experience,
                formation_size: 5,
                designs,
                support: &[],
            };
            let force = opposition.generate(&mut Dice::new(Seed(seed))).unwrap();
            let value = Entrant::total_value(&force);
            assert!(
                value.0.abs_diff(budget) <= (budget * TOLERANCE_PERCENT).div_ceil(100),
                "{tech:?} {experience}: {value} for {budget}"
            );
        }
    }
}

#[test]
fn a_budget_below_the_cheapest_design_still_gives_one_enemy() {
    let designs = &Catalogue::built_in().fielded(UnitKind::Mek, Tech::Clan);
    let opposition = Opposition {
        budget: BattleValue(0),
        experience: Experience::Regular,
        formation_size: 5,
        designs,
        support: &[],
    };
    assert_eq!(
        Scenario::generate(&opposition, Objective::LastStanding, &[], &[], Seed(1))
            .unwrap()
            .enemy
            .len(),
        1
    );
    assert_eq!(
        Scenario::generate(
            &Opposition {
                designs: &[],
                ..opposition
            },
            Objective::LastStanding,
            &[],
            &[],
            Seed(1)
        ),
        None
    );
}

#[test]
fn a_mixed_force_meets_its_budget_and_is_at_least_half_meks() {
    let fielded = |kind| Catalogue::built_in().fielded(kind, Tech::InnerSphere);
    let kinds = [
        (UnitKind::Vehicle, 40),
        (UnitKind::Infantry, 20),
        (UnitKind::Fighter, 10),
        (UnitKind::ProtoMek, 30),
    ];
    let support = &kinds.map(|(kind, percent)| SupportUnits {
        percent,
        designs: fielded(kind),
    });
    let designs = &fielded(UnitKind::Mek);
    let mut seen = Vec::new();
    for (seed, budget) in (0..).zip((0..20_000).step_by(50)) {
        let budget = BattleValue(budget);
        let opposition = Opposition {
            budget,
            experience: Experience::Regular,
            formation_size: 4,
            designs,
            support,
        };
        let force = opposition.generate(&mut Dice::new(Seed(seed))).unwrap();
        let value = Entrant::total_value(&force);
        assert!(
            budget.0 < 3_000 || value.0.abs_diff(budget.0) <= (budget.0 * TOLERANCE_PERCENT).div_ceil(100),
            "{budget}"
        );
        assert!(
            force[..force.len().div_ceil(2)]
                .iter()
                .all(|entrant| entrant.design.kind() == UnitKind::Mek),
            "{budget}"
        );
        seen.extend(force.iter().map(|entrant| entrant.design.kind()));
    }
    let counts = kinds.map(|(kind, _)| seen.iter().filter(|&&fielded| fielded == kind).count());
    assert!(
        counts.is_sorted_by(|more, fewer| more > fewer) && counts[3] == 0,
        "{counts:?}"
    );
}

#[test]
fn a_board_is_used_only_if_it_is_of_a_sensible_size_and_both_sides_can_deploy() {
    fn open(width: i16, height: i16) -> Option<Board> {
        Some(Board::open(Size { width, height }))
    }
    let walled = |_: &std::path::Path| {
        let size = Size { width: 20, height: 20 };
        let terrain = |index| {
            if index / 20 == 10 {
                Terrain::IMPASSABLE
            } else {
                Terrain::empty()
            }
        };
        Board::new(
            size,
            (0..size.area())
                .map(|index| Hex {
                    terrain: terrain(index),
                    ..Hex::default()
                })
                .collect(),
        )
        .ok()
    };
    let boards = [
        BoardFile {
            path: "Damaged.board".into(),
            read: |_| None,
        },
        BoardFile {
            path: "Strip.board".into(),
            read: |_| open(40, 8),
        },
        BoardFile {
            path: "Vast.board".into(),
            read: |_| open(100, 100),
        },
        BoardFile {
            path: "Walled.board".into(),
            read: walled,
        },
        BoardFile {
            path: "maps/Flats.board".into(),
            read: |_| open(16, 17),
        },
    ];
    let designs = &Catalogue::built_in().fielded(UnitKind::Mek, Tech::InnerSphere);
    let ground = |budget, boards, seed| {
        let budget = BattleValue(budget);
        let opposition = Opposition {
            budget,
            experience: Experience::Regular,
            formation_size: 4,
            designs,
            support: &[],
        };
        Scenario::generate(&opposition, Objective::LastStanding, &[], boards, Seed(seed))
            .unwrap()
            .terrain
    };
    for seed in 0..10 {
        assert_eq!(ground(4_000, &boards[..], seed), MapSource::Board("Flats".into()));
        assert!(matches!(ground(4_000, &boards[..4], seed), MapSource::Generated(_)));
        assert!(matches!(ground(30_000, &boards[..], seed), MapSource::Generated(_)));
    }
}

#[test]
fn every_unit_of_every_scenario_has_a_start_and_a_route() {
    use Objective::*;
    let fielded = |kind| Catalogue::built_in().fielded(kind, Tech::InnerSphere);
    let support = &[(UnitKind::Vehicle, 60), (UnitKind::Infantry, 20)].map(|(kind, percent)| SupportUnits {
        percent,
        designs: fielded(kind),
    });
    let designs = &fielded(UnitKind::Mek);
    let vehicles = fielded(UnitKind::Vehicle);
    let mut maps = Vec::new();
    let scenarios = if crate::sweep::is_full_sweep() { 1_000 } else { 160 };
    for seed in 0..scenarios {
        let side = Side::BOTH[seed / 8 % 2];
        let objective = [
            LastStanding,
            Probe,
            Hold(side),
            Breakthrough(side),
            Chase(side),
            Recon(side),
            Escort(side),
            BaseAttack(side),
        ][seed % 8];
        let opposition = Opposition {
            budget: BattleValue(5_000),
            experience: Experience::Regular,
            formation_size: 4,
            designs,
            support,
        };
        let own = [designs[seed % designs.len()], vehicles[seed % vehicles.len()]];
        let scenario = Scenario::generate(&opposition, objective, &own, &[], Seed(seed as u64)).unwrap();
        let entrants = own.map(|design| Entrant::fresh(Side::Blue, design.clone())).to_vec();
        let setup = scenario.set_up(entrants, OptionalRules::default(), Seed(9)).unwrap();
        assert!(routes::are_open(&setup), "{seed}");
        let convoy = setup
            .entrants
            .iter()
            .filter(|entrant| entrant.escorted)
            .map(|entrant| entrant.side)
            .collect::<Vec<_>>();
        assert_eq!(
            convoy,
            if objective == Escort(side) {
                vec![side; 2]
            } else {
                vec![]
            }
        );
        assert!(scenario.enemy_value().0.abs_diff(5_000) <= 150);
        if !maps.contains(&scenario.terrain) {
            maps.push(scenario.terrain);
        }
    }
    assert!(maps.len() >= 8, "{maps:?}");
}

#[test]
fn a_wall_across_the_map_closes_the_routes() {
    let size = Size { width: 16, height: 16 };
    let open = |gap: usize| {
        let terrain = |index| {
            if index / 16 == 8 && index % 16 != gap {
                Terrain::IMPASSABLE
            } else {
                Terrain::empty()
            }
        };
        let hexes = (0..size.area()).map(|index| Hex {
            terrain: terrain(index),
            ..Hex::default()
        });
        let entrants = vec![Entrant::fresh(
            Side::Blue,
            Catalogue::built_in().named("Maul ML-1").unwrap().clone(),
        )];
        let board = Arc::new(Board::new(size, hexes.collect()).unwrap());
        routes::are_open(&Setup {
            environment: Default::default(),
            board,
            rules: OptionalRules::default(),
            objective: Objective::Probe,
            entrants,
        })
    };
    assert_eq!([3, 99].map(open), [true, false]);
}
