//! Units that are crippled, immobile or helpless, and what they can still do.

use super::rig::*;
use super::*;
use crate::battle::tables::{AttackSide, Hit};
use crate::unit::Location::*;

fn modifier_for_state(battle: &Battle) -> i16 {
    let unit = &battle.state()[id(BLUE)];
    aim::target_terms(unit, unit.pose, 5).state
}

#[test]
fn a_tank_that_is_only_slowed_to_a_halt_is_no_immobile_target() {
    let setup = alone(&built_in("Glacis Assault Tank"));
    let mut slowed = setup.battle(1);
    slowed.decree(Event::Slowed {
        unit: id(BLUE),
        cruise: 0,
    });
    assert_eq!(modifier_for_state(&slowed), 0);

    let halted_from_the_start = setup.tweak(|tank| tank.condition.set_mp_lost(&tank.design, 3));
    assert_eq!(modifier_for_state(&halted_from_the_start.battle(1)), -4);
}

#[test]
fn major_motive_damage_makes_an_immobile_target() {
    // No lesser result takes more than half of a hovercraft's MP.
    let setup = alone(&built_in("Skiff Hovertank"));
    let jolt = Hit {
        motive_roll_side: Some(AttackSide::Left),
        ..Hit::on(Left)
    };
    let mut modifiers = Vec::new();
    for seed in 0..12 {
        let mut battle = setup.battle(seed);
        battle.hit(id(BLUE), jolt, 1);
        let has_stopped = battle.state()[id(BLUE)].capabilities.walk == 0;
        assert_eq!(modifier_for_state(&battle), if has_stopped { -4 } else { 0 });
        modifiers.push(modifier_for_state(&battle));
    }
    assert!(modifiers.contains(&-4) && modifiers.contains(&0));
}

#[test]
fn damage_inside_two_torsos_cripples_only_once_their_front_armour_is_gone() {
    let is_crippled = |from_the_rear| {
        let setup = alone(&mek(&[])).tweak(|mek| {
            for torso in [LeftTorso, RightTorso] {
                mek.condition.set_armor(torso, from_the_rear, 0);
                mek.condition.set_structure(torso, 5);
            }
        });
        let state = BattleState::new(&setup);
        state[id(BLUE)].is_crippled(state.field())
    };
    assert_eq!([true, false].map(is_crippled), [false, true]);
}

fn destroy_gyro(mek: &mut Entrant) {
    hit_system(mek, System::Gyro, CenterTorso);
    hit_system(mek, System::Gyro, CenterTorso);
}

#[test]
fn a_mek_without_a_gyro_turns_by_one_hexside_only() {
    let setup = alone(&mek(&[])).tweak(destroy_gyro);
    for gait in [Gait::Walk, Gait::Run] {
        let turn = |hexsides| {
            setup
                .battle(1)
                .try_move(id(BLUE), &ground(gait, &[MoveStep::TurnLeft].repeat(hexsides)))
        };
        assert!(turn(1).is_ok() && turn(2).is_err());
    }
}

#[test]
fn turns_straight_after_standing_up_are_free() {
    use MoveStep::*;
    let mut battle = alone(&mek(&[])).battle(1);
    battle.decree(Event::Prone {
        unit: id(BLUE),
        prone: true,
    });
    let is_legal = |steps: &[MoveStep]| battle.clone().try_move(id(BLUE), &ground(Gait::Walk, steps)).is_ok();
    // Of its 4 MP, standing up takes 2.
    assert!(is_legal(&[Stand(Facing::SOUTH), TurnLeft, TurnLeft, Forward, Forward]));
    assert!(!is_legal(&[Stand(Facing::SOUTH), Forward, TurnLeft, Forward]));
}

/// The verdict, and the round in which it comes, if nobody does anything after blue's one shot.
fn end_after_one_shot(setup: &Setup, then: Event) -> (Option<Side>, VictoryReason, u8) {
    let mut battle = setup.battle(1);
    play_round(&mut battle, salvo(setup, BLUE, 0));
    battle.decree(then);
    let verdict = battle.play_out([&mut Script::default(), &mut Script::default()]);
    assert_eq!(verdict.field, verdict.winner);
    (verdict.winner, verdict.reason, battle.state().round())
}

#[test]
fn a_side_that_lies_stranded_for_five_quiet_rounds_loses_the_field() {
    let setup = facing(&mek(&[(RightArm, "Small Laser")]), 2, &mek(&[]));
    let lies = |prone| Event::Prone { unit: id(RED), prone };
    assert_eq!(
        end_after_one_shot(&setup, lies(true)),
        (Some(Side::Blue), VictoryReason::Helpless, 1 + 5)
    );
    assert_eq!(
        end_after_one_shot(&setup, lies(false)),
        (None, VictoryReason::RoundLimit, 40)
    );
}

#[test]
fn a_side_that_has_given_up_and_cannot_move_loses_at_once() {
    let mut setup = facing(&mek(&[(RightArm, "Small Laser")]), 2, &mek(&[]));
    destroy_gyro(&mut setup.entrants[RED]);
    assert_eq!(
        end_after_one_shot(&setup, Event::Withdrawing { unit: id(RED) }),
        (Some(Side::Blue), VictoryReason::Helpless, 2)
    );
}

#[test]
fn a_tank_that_cannot_move_holds_its_ground_while_the_enemy_is_still_on_its_way() {
    let setup = alone(&built_in("Glacis Assault Tank")).tweak(|tank| tank.condition.set_mp_lost(&tank.design, 3));
    let mut battle = setup.battle(1);
    for _ in 0..8 {
        assert_eq!(play_round(&mut battle, Script::default()), None);
    }
}
