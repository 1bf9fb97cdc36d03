//! Under double-blind rules, nothing that a side is given tells it of an enemy that it has not seen.

use super::rig::*;
use super::*;
use crate::battle::referee::Surprise;
use crate::board::Coord;
use crate::unit::Location::*;

const HIDDEN: usize = 2;

/// Blue sees red far down its column, and cannot see past a wall on its right.
fn with_hidden(design: &str, hex: Coord) -> Setup {
    let wall = |hex: Coord| (hex.x == 10).then(|| level(2));
    let mut setup = facing(&built_in("Glaive GL-5"), 14, &mek(&[]))
        .with_hexes(wall)
        .with(Side::Red, design, hex);
    setup.rules.double_blind = true;
    setup
}

fn as_text(battle: &Battle) -> String {
    ron::to_string(battle).unwrap()
}

#[test]
fn a_sides_copy_is_the_same_wherever_the_unseen_enemy_is_and_whatever_the_real_dice_are() {
    let is_blues_shot = |decision| {
        decision
            == Decision::Fire {
                side: Side::Blue,
                unit: id(BLUE),
            }
    };
    let one = at_decision(&with_hidden("Maul ML-1", at(12, 2)), 1, is_blues_shot);
    let elsewhere = with_hidden("Maul ML-1", at(15, 9));
    let mut others = (2..).map(|seed| at_decision(&elsewhere, seed, is_blues_shot));
    // Who won the initiative is no secret.
    let other = others.find(|other| other.events()[0] == one.events()[0]).unwrap();
    assert!(one.view(Side::Blue).unit(id(HIDDEN)).is_none());

    let copy = |battle: &Battle, side| as_text(&battle.as_known_to(side, Seed(7)));
    assert_eq!(copy(&one, Side::Blue), copy(&other, Side::Blue));
    assert_ne!(copy(&one, Side::Red), copy(&other, Side::Red));
    assert_ne!(copy(&one, Side::Blue), as_text(&one.as_known_to(Side::Blue, Seed(8))));
}

#[test]
fn a_sides_copy_has_the_enemys_reserves_come_on_at_a_start_of_its_own() {
    let setup = alone(&mek(&[]))
        .with(Side::Red, "Rampart Tank", at(2, 12))
        .tweak(|tank| tank.arrives = 2);
    let battle = Battle::new(&setup, Seed(1));
    let row_of_arrival = |side| {
        let mut copy = battle.as_known_to(side, Seed(2));
        copy.fight([&mut Script::default(), &mut Script::default()]);
        assert!(copy.state()[id(HIDDEN)].is_active());
        copy.state()
            .board()
            .rows_from(Side::Red.home(), copy.state()[id(HIDDEN)].hex())
    };
    assert!(row_of_arrival(Side::Blue) < 3 && row_of_arrival(Side::Red) > 3);
}

#[test]
fn an_unseen_enemy_is_no_target_and_no_reason_to_refuse_a_move() {
    let setup = with_hidden("Maul ML-1", at(12, 2));
    let jump = Order::Move(id(BLUE), Movement::Jump(at(12, 2), Facing::SOUTH).into());
    let mut battle = blue_to_move(&setup);
    assert!(battle.check(&jump).is_ok());
    assert_eq!(battle.submit(&jump), Ok(Some(Surprise::MoveBlocked)));
    assert_eq!(battle.state()[id(BLUE)].hex(), at(8, 2));

    let mut order = salvo(&setup, BLUE, 0).fire;
    order.shots[0].target = id(HIDDEN);
    assert_eq!(
        blue_to_fire(&setup).check(&Order::Fire(id(BLUE), order)),
        Err(OrderRefusal::UnknownTarget)
    );
}

#[test]
fn a_walk_into_an_unseen_enemy_stops_short_and_says_so() {
    let mut setup = facing(&built_in("Glaive GL-5"), 2, &mek(&[])).with_hex(at(8, 3), level(2));
    setup.rules.double_blind = true;
    let mut battle = at_decision(&setup, 1, |decision| decision == Decision::Move { side: Side::Blue });
    let over_the_ridge = Order::Move(id(BLUE), ground(Gait::Run, &[MoveStep::Forward; 3]));
    assert_eq!(battle.submit(&over_the_ridge), Ok(Some(Surprise::MoveBlocked)));
    assert_eq!(battle.state()[id(BLUE)].hex(), at(8, 3));
}

#[test]
fn unseen_ecm_is_not_in_a_preview_and_a_shot_that_it_puts_beyond_hitting_is_reported() {
    let networked = mek(&[(RightArm, "Large Laser"), (LeftTorso, "ISC3SlaveUnit")]);
    let mut setup = facing(&networked, 14, &mek(&[]))
        .tweak(|blue| blue.skills.gunnery = 9)
        .with_hexes(|hex| (hex.x == 10).then(|| level(2)))
        .with_entrant(
            entrant(Side::Red, &mek(&[(LeftTorso, "ISGuardianECMSuite")])),
            at(12, 3),
            Facing::NORTH,
        )
        .with_entrant(
            entrant(Side::Blue, &mek(&[(LeftTorso, "ISC3MasterUnit")])),
            at(7, 15),
            Facing::SOUTH,
        );
    setup.rules.double_blind = true;
    let order = Order::Fire(id(BLUE), salvo(&setup, BLUE, 0).fire);
    let mut battle = blue_to_fire(&setup);

    // The network makes it short range. Without that it is long range, at 4 more.
    assert_eq!(battle.check(&order).unwrap().attacks[0].needed.total(), 9);
    assert_eq!(battle.submit(&order), Ok(Some(Surprise::ShotJammed)));
}
