use super::rig::{BLUE, RED};
use super::*;

use crate::battle::melee::PhysicalAttack;
use crate::unit::{Design, GunId};

/// Blue faces red down a column, `distance` apart.
fn duel(blue: &str, distance: i16) -> Setup {
    Setup::field(9, 20)
        .with(Side::Red, "Donjon DJ-9", at(4, 2 + distance))
        .with(Side::Blue, blue, at(4, 2))
}

fn guns<'a>(design: &'a Design, name: &'a str) -> impl Iterator<Item = GunId> + 'a {
    design
        .guns()
        .filter(move |(_, gun)| gun.name.starts_with(name))
        .map(|(id, _)| id)
}

fn firing(setup: &Setup, name: &str) -> Script {
    let shots = guns(&setup.entrants[BLUE].design, name).map(|gun| ShotOrder {
        gun,
        attack: 0,
        target: id(RED),
    });
    Script {
        fire: FireOrder {
            posture: Posture::Ahead,
            shots: shots.collect(),
            ..FireOrder::default()
        },
        ..Script::default()
    }
}

fn blow(setup: &Setup, blow: PhysicalAttack) -> Option<(i16, u16)> {
    let state = BattleState::new(setup);
    let [target, attacker] = [RED, BLUE].map(|unit| (&state[id(unit)], state[id(unit)].pose));
    melee::strike(state.field(), attacker, target, blow).map(|strike| (strike.needed.total(), strike.damage))
}

#[test]
fn the_to_hit_example_of_the_rules_comes_to_eleven() {
    let setup = duel("Maul ML-1", 5).with_hex(at(4, 7), terrain(Terrain::LIGHT_WOODS));
    let mut state = BattleState::new(&setup);
    state.apply(&Event::MoveBegan {
        unit: id(BLUE),
        gait: Gait::Run,
    });
    state.apply(&Event::Moved {
        unit: id(RED),
        to: setup.entrants[RED].start,
        hexes: 5,
    });
    let shot = firing(&setup, "AC/20").fire.shots[0];
    assert_eq!(
        crate::battle::fixture::to_hit(state.field(), &state[id(BLUE)], Posture::Ahead, shot, &state[id(RED)])
            .unwrap()
            .total(),
        11
    );
}

#[test]
fn a_twist_brings_an_arm_round_to_the_rear_and_a_prone_mek_gives_one_up() {
    let setup = duel("Halberd HB-2", 5).tweak(|entrant| entrant.start.facing = Facing::NORTH);
    let mut state = BattleState::new(&setup);
    let bearing_guns = |state: &BattleState, posture| {
        let can_fire = |&shot: &&ShotOrder| {
            crate::battle::fixture::to_hit(state.field(), &state[id(BLUE)], posture, *shot, &state[id(RED)]).is_some()
        };
        firing(&setup, "").fire.shots.iter().filter(can_fire).count()
    };
    assert_eq!(
        [Posture::Ahead, Posture::TwistedRight, Posture::ArmsFlipped].map(|posture| bearing_guns(&state, posture)),
        [0, 1, 0]
    );
    state.apply(&Event::Fell {
        unit: id(BLUE),
        levels: 0,
        to: Position {
            facing: Facing::SOUTH,
            ..setup.entrants[BLUE].start
        },
    });
    assert_eq!(
        [Posture::Ahead, Posture::Propped(Location::LeftArm)].map(|posture| bearing_guns(&state, posture)),
        [0, 4]
    );
}

#[test]
fn a_shot_spends_ammunition_deals_damage_and_staggers() {
    let setup = duel("Maul ML-1", 3).tweak(|entrant| entrant.skills = SURE);
    let mut battle = setup.battle(3);
    play_round(&mut battle, firing(&setup, "AC/20"));
    let shooter = &battle.state()[id(BLUE)];
    assert_eq!(
        shooter
            .design
            .bins()
            .map(|(bin, _)| shooter.condition.shots(bin))
            .sum::<u16>(),
        9
    );
    assert_eq!(
        (shooter.tally.damage_dealt, rolls(&battle)[0]),
        (20, (RollCause::Balance, 6))
    );
}

#[test]
fn a_streak_that_misses_spends_nothing() {
    let setup = duel("Dhole Prime", 3).tweak(|entrant| entrant.skills.gunnery = 12);
    let mut battle = setup.battle(1);
    play_round(&mut battle, firing(&setup, "Streak"));
    let shooter = &battle.state()[id(BLUE)];
    assert!(
        battle
            .events()
            .iter()
            .any(|event| matches!(event, Event::Fired { hits: 0, .. }))
    );
    assert_eq!((&shooter.condition, shooter.turn.own_heat), (shooter.design.fresh(), 0));
}

#[test]
fn a_unit_that_dies_in_the_phase_still_fires() {
    let setup = duel("Maul ML-1", 3).tweak(|entrant| {
        entrant.skills = SURE;
        for location in Location::MEK {
            entrant.condition.set_armor(location, false, 0);
        }
        entrant.condition.set_structure(Location::CenterTorso, 1);
    });
    let reply = guns(&setup.entrants[RED].design, "").map(|gun| ShotOrder {
        gun,
        attack: 0,
        target: id(BLUE),
    });
    let reply = FireOrder {
        posture: Posture::Ahead,
        shots: reply.collect(),
        ..FireOrder::default()
    };
    let mut killed = 0;
    for seed in 0..20 {
        let mut battle = setup.battle(seed);
        battle.play_round(&mut [
            &mut firing(&setup, "AC/20"),
            &mut Script {
                fire: reply.clone(),
                ..Script::default()
            },
        ]);
        killed += usize::from(!battle.state()[id(BLUE)].is_active());
        // All 20 points land, unless they take off the head.
        let red = &battle.state()[id(RED)];
        assert!(points_lost(&battle, RED) >= 20 || red.condition.is_lost(Location::Head));
    }
    assert!(killed >= 10);
}

#[test]
fn heat_builds_up_slows_the_mek_and_threatens_its_reactor() {
    let setup = duel("Halberd HB-2", 3);
    let mut battle = setup.battle(1);
    // Two PPCs, two medium lasers and an SRM 6 against 20 sinks.
    play_round(&mut battle, firing(&setup, ""));
    assert_eq!(
        (battle.state()[id(BLUE)].heat, battle.state()[id(BLUE)].walk()),
        (30 - 20, 2)
    );
    play_round(&mut battle, firing(&setup, ""));
    assert!(
        rolls(&battle).contains(&(RollCause::AvoidShutdown, 6))
            && rolls(&battle).contains(&(RollCause::AvoidExplosion, 4))
    );
    assert_eq!([7, 8, 13, 17, 24].map(heat::to_hit_modifier), [0, 1, 2, 3, 4]);
    assert_eq!(
        [13, 14, 22, 29, 30].map(heat::shutdown_target),
        [None, Some(4), Some(8), Some(10), Some(13)]
    );
}

#[test]
fn blows_have_the_numbers_and_damage_of_the_rules() {
    let left = PhysicalAttack::Punch(Location::LeftArm);
    let right = PhysicalAttack::Punch(Location::RightArm);
    let glaive = duel("Glaive GL-5", 1);
    assert_eq!(
        [PhysicalAttack::Kick, left, right, PhysicalAttack::Weapon].map(|kind| blow(&glaive, kind)),
        [Some((3, 11)), Some((5, 6)), Some((6, 6)), None]
    );
    assert_eq!(blow(&duel("Billhook BH-2", 1), PhysicalAttack::Weapon), Some((4, 9)));
    assert_eq!(
        blow(
            &glaive
                .clone()
                .tweak(|entrant| hit_system(entrant, System::UpperArm, Location::LeftArm)),
            left
        ),
        Some((7, 3))
    );
    assert_eq!(
        blow(
            &glaive
                .clone()
                .tweak(|entrant| hit_system(entrant, System::Hip, Location::RightLeg)),
            PhysicalAttack::Kick
        ),
        None
    );
    let from_below = glaive.tweak(|entrant| entrant.start.level = -1);
    assert_eq!(
        [PhysicalAttack::Kick, left].map(|kind| blow(&from_below, kind).is_some()),
        [false, true]
    );
}

#[test]
fn a_kick_makes_the_target_roll_and_a_miss_the_kicker() {
    for (skills, roller) in [
        (SURE, RED),
        (
            Skills {
                piloting: 15,
                ..HOPELESS
            },
            BLUE,
        ),
    ] {
        let setup = duel("Glaive GL-5", 1).tweak(|entrant| entrant.skills = skills);
        let mut battle = setup.battle(1);
        play_round(
            &mut battle,
            Script {
                strike: Some(StrikeOrder {
                    target: id(RED),
                    blow: PhysicalAttack::Kick,
                }),
                ..Script::default()
            },
        );
        let first = battle
            .events()
            .iter()
            .find(|event| matches!(event, Event::Rolled { .. }))
            .unwrap();
        assert_eq!(first.units()[0], Some(id(roller)));
    }
}

#[test]
fn a_charge_and_death_from_above_hurt_both_and_take_the_targets_hex() {
    let routes = [
        (ground(Gait::Run, &[MoveStep::Forward; 4]).route, 22, 10),
        (Movement::Jump(at(4, 6), Facing::SOUTH), 17, 11),
    ];
    for (route, damage, recoil) in routes {
        let setup = duel("Glaive GL-5", 5).tweak(|entrant| entrant.skills = SURE);
        let blue = || Script {
            movement: MoveOrder {
                route: route.clone(),
                ramming: Some(id(RED)),
                ..MoveOrder::default()
            },
            ..firing(&setup, "")
        };
        // Only a unit that has already moved can be rammed.
        let seeds =
            (0..).filter(|&seed| Battle::new(&setup, Seed(seed)).pending().map(Decision::side) == Some(Side::Red));
        let mut rammed = seeds.map(|seed| {
            let mut battle = setup.battle(seed);
            play_round(&mut battle, blue());
            battle
        });
        let battle = rammed
            .find(|fought| {
                !fought
                    .events()
                    .iter()
                    .any(|event| matches!(event, Event::Fell { .. } | Event::Critical { .. }))
            })
            .unwrap();
        assert_eq!([RED, BLUE].map(|unit| points_lost(&battle, unit)), [damage, recoil]);
        assert_eq!(
            [RED, BLUE].map(|unit| battle.state()[id(unit)].hex()),
            [at(4, 8), at(4, 7)]
        );
        assert_eq!(battle.state().first_fire_round(), None);
    }
}
