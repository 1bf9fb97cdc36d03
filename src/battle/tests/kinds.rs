//! VTOLs, fighters, ProtoMeks and troops. The reference tables check ground vehicles.

use super::rig::*;
use super::*;
use crate::battle::melee::PhysicalAttack;
use crate::battle::tables::Hit;
use crate::unit::Blueprint;
use crate::unit::Location::*;

fn gunner(gear: &[&str]) -> Blueprint {
    refit(
        "Donjon DJ-9",
        &gear.iter().map(|&name| (RightTorso, name)).collect::<Vec<_>>(),
    )
}

#[test]
fn a_vtol_flies_over_woods_and_water_for_one_mp_a_hex_and_is_harder_to_hit() {
    let setup = facing(&built_in("Midge VTOL"), 20, &gunner(&[]))
        .with_hex(at(8, 3), terrain(Terrain::HEAVY_WOODS))
        .with_hex(at(8, 4), water(3))
        .with_hex(at(8, 5), level(4));
    let mut battle = setup.battle(1);
    // Nine MP: two level hexes, then five for the hill, and the way down again is too dear.
    assert_eq!(
        battle.try_move(id(BLUE), &ground(Gait::Walk, &[MoveStep::Forward; 4])),
        Err(OrderRefusal::Step {
            index: 3,
            fault: StepFault::TooFewMp(9)
        })
    );
    battle.move_unit(id(BLUE), &ground(Gait::Walk, &[MoveStep::Forward; 3]));
    assert_eq!(
        battle.state()[id(BLUE)].pose.position,
        Position {
            hex: at(8, 5),
            facing: Facing::SOUTH,
            level: 7
        }
    );
    let at_it = |gear| needed(&facing(&gunner(gear), 3, &built_in("Midge VTOL")), 0);
    assert_eq!(
        [
            at_it(&["Large Laser"]),
            at_it(&["ISLBXAC10", "IS LB 10-X Cluster Ammo"])
        ],
        [Some(5), Some(2)]
    );
}

#[test]
fn a_rotor_takes_a_tenth_of_a_hit_and_loses_an_mp() {
    let setup = facing(&built_in("Midge VTOL"), 20, &gunner(&[]));
    let mut battle = setup.battle(1);
    battle.hit(id(BLUE), Hit::on(Rotor), 15);
    assert_eq!(
        (points_lost(&battle, BLUE), battle.state()[id(BLUE)].capabilities.walk),
        (2, 8)
    );
    battle.hit(id(BLUE), Hit::on(Rotor), 20);
    assert_eq!(battle.state()[id(BLUE)].fate(), Some(Fate::Crashed));
}

/// Blue's fighter makes a pass along column `x`, and both sides fire all that they have.
fn pass(setup: &Setup, x: i16, seed: u64) -> Battle {
    let mut battle = setup.battle(seed);
    let mut blue = Script {
        movement: Movement::Fly {
            over: at(x, 0),
            heading: Facing::SOUTH,
            low: true,
        }
        .into(),
        ..salvo(setup, BLUE, 0)
    };
    let mut red = salvo(setup, RED, 0);
    for shot in &mut red.fire.shots {
        shot.target = id(BLUE);
    }
    battle.play_round(&mut [&mut blue, &mut red]);
    battle
}

#[test]
fn a_fighter_strikes_only_under_its_line_and_is_shot_at_from_twice_its_altitude() {
    let setup = facing(&built_in("Swiftlet SW-4"), 20, &gunner(&["Large Laser"]));
    let numbers = |setup| [BLUE, RED].map(|unit| first_number(pass(setup, 8, 1).events(), unit));
    // The strike is at +2. The reply is at 10 hexes, which is medium range, and at the nose.
    assert_eq!(numbers(&setup), [Some(6), Some(7)]);
    assert_eq!(first_number(pass(&setup, 10, 1).events(), BLUE), None);
    assert_eq!(
        numbers(&facing(&built_in("Swiftlet SW-4"), 20, &gunner(&["Medium Laser"]))),
        [Some(6), None]
    );
}

#[test]
fn a_fighter_needs_a_round_between_passes_and_cannot_be_reached_in_it() {
    let setup = facing(&built_in("Swiftlet SW-4"), 20, &gunner(&[]));
    let mut referee = setup.battle(1);
    let altitudes = [(); 3].map(|()| {
        let low = referee.state()[id(BLUE)].may_dive();
        play_round(
            &mut referee,
            Script {
                movement: Movement::Fly {
                    over: at(8, 0),
                    heading: Facing::SOUTH,
                    low,
                }
                .into(),
                ..Script::default()
            },
        );
        let battle = referee.state();
        (
            battle[id(BLUE)].status.altitude,
            FiringLine::new(
                battle.field(),
                battle.units().iter(),
                &battle[id(RED)],
                &battle[id(BLUE)],
            )
            .is_some(),
        )
    });
    assert_eq!(altitudes, [(5, true), (9, false), (5, true)]);
}

#[test]
fn fighters_duel_at_short_range_by_the_angle_of_the_target() {
    let number = |heading| {
        let mut setup = facing(&built_in("Swiftlet SW-4"), 20, &built_in("Swiftlet SW-4"));
        setup.entrants[RED].start.facing = heading;
        needed(&setup, 0)
    };
    assert_eq!(
        [Facing::NORTH, Facing::from(1), Facing::SOUTH].map(number),
        [Some(5), Some(6), Some(4)]
    );
}

#[test]
fn half_of_what_gets_through_a_fighters_armour_goes_to_its_frame() {
    let setup = facing(&built_in("Swiftlet SW-4"), 20, &gunner(&[]));
    let mut battle = setup.battle(1);
    // 16 armour aft, and a structural integrity of 9.
    battle.hit(id(BLUE), Hit::on(Aft), 23);
    assert_eq!(battle.state()[id(BLUE)].condition.structure(Body), 6);
    battle.hit(id(BLUE), Hit::on(Aft), 12);
    assert_eq!(battle.state()[id(BLUE)].fate(), Some(Fate::Hull));
}

#[test]
fn a_fighter_that_is_hit_in_a_strike_crashes_if_it_fails_its_roll_and_then_rolls_four() {
    let mut setup = facing(
        &built_in("Swiftlet SW-4"),
        20,
        &gunner(&["Autocannon/2", "IS Ammo AC/2"]),
    );
    setup.entrants[RED].skills = SURE;
    let fights = (0..2000).map(|seed| pass(&setup, 8, seed));
    let hit: Vec<_> = fights
        .filter(|fought| points_lost(fought, BLUE) > 0)
        .map(|fought| fought.state()[id(BLUE)].fate() == Some(Fate::Crashed))
        .collect();
    assert_near(
        hit.iter().filter(|&&crashed| crashed).count() as f32 / hit.len() as f32,
        10.0 / 36.0 * 0.5,
        0.025,
    );
}

#[test]
fn a_protomeks_damage_passes_to_its_torso() {
    let setup = facing(&built_in("Spriggan 2"), 20, &gunner(&[]));
    let mut battle = setup.battle(1);
    // The arm has 2 armour and 1 structure; the torso 7 and 4.
    battle.hit(id(BLUE), Hit::on(LeftArm), 8);
    assert_eq!(battle.state()[id(BLUE)].condition.armor(Torso, false), 2);
    battle.hit(id(BLUE), Hit::on(MainGun), 6);
    assert_eq!(battle.state()[id(BLUE)].fate(), Some(Fate::Hull));
}

#[test]
fn a_hit_on_battle_armour_kills_one_suit_at_most_and_the_squad_fires_by_the_cluster_table() {
    let setup = sure(facing(&built_in("Cuirass Squad"), 1, &gunner(&[])));
    let mut battle = setup.battle(1);
    battle.hit(id(BLUE), Hit::on(Body), 20);
    assert_eq!(
        (
            points_lost(&battle, BLUE),
            battle.state()[id(BLUE)].capabilities.troopers
        ),
        (9, 3)
    );
    // The row for 4 has a mean of 95/36, and each small laser does 3.
    assert_near(
        mean(&rounds(&setup, 600, || salvo(&setup, BLUE, 0)), damage_to(RED)),
        3.0 * 95.0 / 36.0,
        0.3,
    );
}

#[test]
fn a_platoon_fires_by_its_range_class_and_its_numbers() {
    let rifles = |distance| facing(&built_in("Line Rifles Platoon"), distance, &gunner(&[]));
    assert_eq!(
        [0, 1, 2, 3, 4].map(|hexes| needed(&rifles(hexes), 0)),
        [Some(2), Some(4), Some(6), Some(8), None]
    );
    // 9, 11, 17, 23 or 28 hit for 0.52 each, with 3, 3, 20, 7 and 3 ways in 36.
    let setup = sure(rifles(1));
    assert_near(
        mean(&rounds(&setup, 600, || salvo(&setup, BLUE, 0)), damage_to(RED)),
        342.0 / 36.0,
        0.35,
    );
}

#[test]
fn leg_and_swarm_attacks_go_by_numbers_and_training() {
    let number = |troops: &str, blow| {
        let events = rounds(&facing(&built_in(troops), 0, &gunner(&[])), 1, || assault(blow)).concat();
        events.iter().find_map(|event| {
            if let Event::Struck { needed, .. } = event {
                Some(needed.total())
            } else {
                None
            }
        })
    };
    let both = |troops| PhysicalAttack::ANTI_MEK.map(|blow| number(troops, blow));
    assert_eq!(
        ["Cuirass Squad", "Jump Lancers Platoon", "Line Rifles Platoon"].map(both),
        [[Some(5), Some(7)], [Some(7), Some(10)], [Some(8), Some(10)]]
    );
    assert_eq!(both("Track Grenadiers Platoon"), [None, None]);
    let setup = sure(facing(&built_in("Cuirass Squad"), 0, &gunner(&[])));
    let first_hit = rounds(&setup, 1, || assault(PhysicalAttack::LegAttack))
        .concat()
        .into_iter()
        .find(|event| matches!(event, Event::Damaged { .. }));
    assert!(matches!(
        first_hit,
        Some(Event::Damaged {
            location: LeftLeg | RightLeg,
            armor: 4,
            ..
        })
    ));
}

#[test]
fn a_swarm_rides_along_cannot_miss_and_is_thrown_off_by_a_fall() {
    let setup = sure(facing(&built_in("Cuirass Squad"), 0, &gunner(&[])));
    let mut battle = setup.battle(1);
    play_round(&mut battle, assault(PhysicalAttack::Swarm));
    assert_eq!(points_lost(&battle, RED), 0);
    let mut mek = Script {
        movement: ground(Gait::Walk, &[MoveStep::Forward]),
        ..Script::default()
    };
    battle.play_round(&mut [&mut Script::default(), &mut mek]);
    assert_eq!(
        (
            battle.state()[id(BLUE)].hex(),
            battle.events().iter().find_map(damage_to(RED)).is_some()
        ),
        (at(8, 1), true)
    );
    assert_eq!(points_lost(&battle, RED), 4 * 3);
    assert!(battle.events().contains(&Event::SwarmDamage {
        unit: id(BLUE),
        target: id(RED)
    }));
    battle.decree(Event::Conscious {
        unit: id(RED),
        conscious: false,
    });
    battle.topple_unit(id(RED));
    assert_eq!(
        (battle.state()[id(BLUE)].status.swarming, points_lost(&battle, BLUE)),
        (None, 4)
    );
}

#[test]
fn a_hex_holds_two_of_a_side_and_one_mek_and_an_enemy_stops_all_but_a_mek_among_troops() {
    let room = |mover: &str, present: &[(Side, &str)]| {
        let setup = present.iter().fold(
            Setup::field(3, 3).with(Side::Blue, mover, at(0, 0)),
            |setup, &(side, name)| setup.with(side, name, at(1, 1)),
        );
        BattleState::new(&setup).stacking(at(1, 1), id(0))
    };
    let mek = "Maul ML-1";
    let tank = "Rampart Tank";
    let troops = "Line Rifles Platoon";
    let vtol = "Midge VTOL";
    assert_eq!(
        [
            room(mek, &[(Side::Blue, tank)]),
            room(mek, &[(Side::Red, troops)]),
            room(mek, &[(Side::Red, vtol)])
        ],
        [Stacking::Free; 3]
    );
    assert_eq!(
        [
            room(mek, &[(Side::Blue, mek)]),
            room(tank, &[(Side::Blue, tank), (Side::Blue, troops)])
        ],
        [Stacking::PassOnly; 2]
    );
    assert_eq!(
        [
            room(mek, &[(Side::Red, tank)]),
            room(troops, &[(Side::Red, mek)]),
            room(mek, &[(Side::Red, mek)])
        ],
        [Stacking::MustStop, Stacking::MustStop, Stacking::Barred]
    );
}

#[test]
fn a_fighter_is_no_part_of_a_c3_network() {
    let setup = facing(&mek(&[(Location::LeftTorso, "ISC3MasterUnit")]), 14, &mek(&[]));
    let fighter = entrant(
        Side::Blue,
        &refit("Swiftlet SW-4", &[(Location::Nose, "ISC3SlaveUnit")]),
    );
    let setup = setup.with_entrant(fighter, at(9, 15), Facing::SOUTH);
    assert_eq!(BattleState::new(&setup)[id(2)].network, None);
}

#[test]
fn a_fighter_above_a_pass_cannot_strike_the_ground() {
    let setup = facing(&built_in("Swiftlet SW-4"), 20, &mek(&[]));
    let has_a_line = |altitude| {
        let mut state = BattleState::new(&setup);
        state.apply(&Event::Status {
            unit: id(BLUE),
            change: EffectChange::Altitude(altitude),
        });
        FiringLine::new(state.field(), state.active(), &state[id(BLUE)], &state[id(RED)]).is_some()
    };
    assert_eq!([5, 6].map(has_a_line), [true, false]);
}

#[test]
fn a_vehicles_jump_jets_neither_lift_it_nor_make_it_the_scout() {
    // The tank runs 3 hexes and the Mek 6.
    let tank = Blueprint {
        walk: 2,
        jump: 8,
        ..built_in("Rampart Tank")
    };
    let mut setup = facing(&mek(&[]), 20, &mek(&[])).with_entrant(entrant(Side::Blue, &tank), at(2, 2), Facing::SOUTH);
    setup.objective = Objective::Recon(Side::Blue);
    let state = BattleState::new(&setup);
    let tank = &state[id(2)];
    assert_eq!((tank.jump(), tank.top_speed()), (0, 3));
    assert_eq!(state.task(tank), UnitObjective::Fight);
    assert!(matches!(state.task(&state[id(BLUE)]), UnitObjective::Scan(_)));
}
