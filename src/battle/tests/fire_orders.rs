//! Spotting, aimed shots, dumping ammunition and dropping prone.

use super::rig::*;
use super::*;
use crate::battle::melee::PhysicalAttack;
use crate::battle::tables::Hit;
use crate::unit::Location::*;
use crate::unit::{BinId, BinSet, Blueprint};

const LASER: (Location, &str) = (RightArm, "Medium Laser");
const LRM: [(Location, &str); 2] = [(LeftTorso, "LRM 5"), (LeftTorso, "IS Ammo LRM-5")];
const SPOTTER: usize = 2;

/// Blue's launcher is seven hexes from red, behind a ridge, and a friend stands three from red.
fn behind_a_ridge() -> Setup {
    facing(&mek(&LRM), 7, &mek(&[]))
        .with_hex(at(8, 3), level(3))
        .with_entrant(entrant(Side::Blue, &mek(&[LASER])), at(8, 6), Facing::SOUTH)
}

/// The numbers of the spotter's laser and of the launcher, if each can fire.
fn numbers_with_a_spotter(gait: Gait, spots: bool, fires: bool) -> [Option<i16>; 2] {
    let setup = behind_a_ridge();
    let is_the_spotters = |decision| matches!(decision, Decision::Fire { unit, .. } if unit == id(SPOTTER));
    let mut battle = at_decision(&setup, 1, is_the_spotters);
    battle.decree(Event::MoveBegan {
        unit: id(SPOTTER),
        gait,
    });
    let mut order = salvo(&setup, SPOTTER, 0).fire;
    order.spots = spots.then_some(id(RED));
    order.shots.truncate(fires.into());
    battle.submit(&Order::Fire(id(SPOTTER), order)).unwrap();
    while battle.state().round() == 1 {
        let is_blues = battle.pending().unwrap().side() == Side::Blue;
        battle.consult(&mut if is_blues {
            salvo(&setup, BLUE, 0)
        } else {
            Script::default()
        });
    }
    [SPOTTER, BLUE].map(|unit| first_number(battle.events(), unit))
}

#[test]
fn indirect_fire_adds_one_and_the_spotters_move_and_one_more_for_both_if_the_spotter_fires() {
    assert_eq!(numbers_with_a_spotter(Gait::Still, false, true), [Some(4), None]);
    assert_eq!(numbers_with_a_spotter(Gait::Still, true, false), [None, Some(4 + 1)]);
    assert_eq!(numbers_with_a_spotter(Gait::Run, true, false), [None, Some(4 + 1 + 2)]);
    assert_eq!(
        numbers_with_a_spotter(Gait::Still, true, true),
        [Some(4 + 1), Some(4 + 1 + 1)]
    );
}

#[test]
fn a_spotter_must_see_the_target() {
    let order = FireOrder {
        spots: Some(id(RED)),
        ..FireOrder::default()
    };
    assert_eq!(
        blue_to_fire(&behind_a_ridge()).check(&Order::Fire(id(BLUE), order)),
        Err(OrderRefusal::CannotSpot)
    );
}

/// Blue, three hexes from red, is about to declare its fire. The order has every gun aimed at this location.
fn aiming(blue: &Blueprint, location: Location, is_shut_down: bool, seed: u64) -> (Battle, Order) {
    let setup = facing(blue, 3, &mek(&[]));
    let is_blues = |decision| matches!(decision, Decision::Fire { side: Side::Blue, .. });
    let mut battle = at_decision(&setup, seed, is_blues);
    battle.decree(Event::ShutDown {
        unit: id(RED),
        shut_down: is_shut_down,
    });
    let order = FireOrder {
        aims: Some(AimedShot {
            target: id(RED),
            location,
        }),
        ..salvo(&setup, BLUE, 0).fire
    };
    (battle, Order::Fire(id(BLUE), order))
}

#[test]
fn an_aimed_shot_needs_an_immobile_target_or_a_computer_and_a_single_shot() {
    let needed = |gear: &[(Location, &str)], location, is_shut_down| {
        let (battle, order) = aiming(&mek(gear), location, is_shut_down, 1);
        battle.check(&order).map(|preview| preview.attacks[0].needed.total())
    };
    let refused = Err(OrderRefusal::CannotAim);
    assert_eq!(needed(&[LASER], LeftLeg, true), Ok(4 - 4));
    assert_eq!(needed(&[LASER], Head, true), Ok(4 + 3));
    assert_eq!(needed(&[LASER], LeftLeg, false), refused);
    assert_eq!(needed(&[LASER], Turret, true), refused);
    assert_eq!(needed(&LRM, LeftLeg, true), refused);

    let computer = (LeftTorso, "ISTargeting Computer");
    assert_eq!(needed(&[LASER, computer], LeftLeg, false), Ok(4 + 3));
    assert_eq!(needed(&[LASER, computer], Head, false), refused);
    assert_eq!(
        needed(&[(RightArm, "ISMediumPulseLaser"), computer], LeftLeg, false),
        refused
    );
}

#[test]
fn an_aimed_shot_strikes_home_on_six_to_eight_and_else_by_the_table() {
    let blue = mek(&[LASER]);
    let on_the_leg = (0..400).filter(|&seed| {
        let (mut battle, order) = aiming(&blue, LeftLeg, true, seed);
        battle.submit(&order).unwrap();
        while battle.state().round() == 1 {
            battle.consult(&mut Script::default());
        }
        let first_hit = battle
            .events()
            .iter()
            .find(|event| matches!(event, Event::Damaged { .. }));
        matches!(first_hit, Some(Event::Damaged { location: LeftLeg, .. }))
    });
    assert_near(
        on_the_leg.count() as f32 / 400.0,
        16.0 / 36.0 + 20.0 / 36.0 * 4.0 / 36.0,
        0.07,
    );
}

/// Blue's turn to move, in the round after it was ordered to dump its missiles.
fn dumping(setup: &Setup) -> Battle {
    let mut battle = blue_to_fire(setup);
    let order = FireOrder {
        dumps: battle.state()[id(BLUE)].dumpable_bins().map(|(bin, _)| bin).collect(),
        ..FireOrder::default()
    };
    battle.submit(&Order::Fire(id(BLUE), order)).unwrap();
    while battle.pending() != Some(Decision::Move { side: Side::Blue }) {
        battle.consult(&mut Script::default());
    }
    battle
}

fn explodes(battle: &Battle, hit: Hit) -> bool {
    let mut battle = battle.clone();
    battle.hit(id(BLUE), hit, 1);
    battle
        .events()
        .iter()
        .any(|event| matches!(event, Event::Exploded { damage: 120, .. }))
}

#[test]
fn dumping_takes_a_round_at_a_walk_in_which_a_hit_in_the_back_sets_the_ammunition_off() {
    let setup = facing(&mek(&LRM), 7, &mek(&[]));
    let in_the_back = Hit {
        rear: true,
        ..Hit::on(RightTorso)
    };
    let step = |gait| Order::Move(id(BLUE), ground(gait, &[MoveStep::Forward]));
    let mut battle = dumping(&setup);
    assert!(battle.check(&step(Gait::Walk)).is_ok());
    assert_eq!(battle.check(&step(Gait::Run)), Err(OrderRefusal::Dumping));
    assert!(!battle.state()[id(BLUE)].capabilities.is_armed());
    assert!(explodes(&battle, in_the_back) && !explodes(&battle, Hit::on(RightTorso)));

    while battle.state().round() < 3 || battle.pending() != Some(Decision::Move { side: Side::Blue }) {
        battle.consult(&mut Script::default());
    }
    assert!(battle.check(&step(Gait::Run)).is_ok() && !explodes(&battle, in_the_back));
    assert_eq!(battle.state()[id(BLUE)].condition.shots(BinId(0)), 0);
}

#[test]
fn a_vehicle_dumps_nothing() {
    let order = FireOrder {
        dumps: BinSet::from_iter([BinId(0)]),
        ..FireOrder::default()
    };
    assert_eq!(
        blue_to_fire(&alone(&built_in("Rampart Tank"))).check(&Order::Fire(id(BLUE), order)),
        Err(OrderRefusal::CannotDump)
    );
}

#[test]
fn a_mek_drops_prone_for_one_mp_unhurt_and_keeps_the_hexes_that_it_has_moved() {
    use MoveStep::*;
    let setup = alone(&mek(&[]));
    let mut battle = setup.battle(1);
    let too_far = ground(Gait::Walk, &[Forward, Forward, Forward, Forward, DropProne]);
    assert!(battle.try_move(id(BLUE), &too_far).is_err());
    battle.move_unit(id(BLUE), &ground(Gait::Walk, &[Forward, Forward, Forward, DropProne]));
    let pose = battle.state()[id(BLUE)].pose;
    assert_eq!(
        (pose.prone, pose.hexes_moved, pose.position.facing),
        (true, 3, Facing::SOUTH)
    );
    assert_eq!((rolls(&battle), points_lost(&battle, BLUE)), (vec![], 0));

    let mut tank = alone(&built_in("Rampart Tank")).battle(1);
    assert!(tank.try_move(id(BLUE), &ground(Gait::Walk, &[DropProne])).is_err());
}

#[test]
fn dropping_prone_in_water_floods_a_bare_torso() {
    let mut setup = alone(&mek(&[])).with_hex(at(8, 2), water(1));
    setup.entrants[BLUE].start.level = -1;
    setup.entrants[BLUE].condition.set_armor(LeftTorso, false, 0);
    let mut battle = setup.battle(1);
    battle.move_unit(id(BLUE), &ground(Gait::Walk, &[MoveStep::DropProne]));
    assert!(battle.state()[id(BLUE)].condition.is_flooded(LeftTorso));
}

#[test]
fn a_mek_can_drop_on_the_troops_that_swarm_it_and_takes_a_fall_for_it() {
    let mut setup = sure(facing(&built_in("Cuirass Squad"), 0, &mek(&[])));
    setup.entrants[RED].skills = SURE;
    let mut battle = setup.battle(1);
    play_round(&mut battle, assault(PhysicalAttack::Swarm));
    battle.move_unit(id(RED), &ground(Gait::Walk, &[MoveStep::DropProne]));
    assert_eq!(battle.state()[id(BLUE)].status.swarming, None);
    assert_eq!(points_lost(&battle, RED), 5);
}
