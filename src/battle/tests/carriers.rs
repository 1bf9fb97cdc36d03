//! Battle armour that rides on machines, and troops that ride in them.

use super::rig::*;
use super::*;
use crate::battle::check::ShotFault;
use crate::battle::tables::Hit;
use crate::dice::Dice;
use crate::unit::Blueprint;
use crate::unit::Location::*;

const TROOPS: usize = 2;
const APC: &str = "Charabanc Personnel Carrier";
const LOAD: Transfer = Transfer::Load(UnitId(TROOPS as u8));
const UNLOAD: Transfer = Transfer::Unload(UnitId(TROOPS as u8));

/// 50 tons, walking 4, with a laser in each of these locations.
fn omni(lasers: &[Location]) -> Blueprint {
    let gear: Vec<_> = lasers.iter().map(|&location| (location, "Medium Laser")).collect();
    rebuilt(|mek| mek.omni = true, &gear)
}

/// The troops stand in the carrier's hex, three from red.
fn beside(carrier: &Blueprint, troops: &Blueprint) -> Setup {
    facing(carrier, 3, &mek(&[])).with_entrant(entrant(Side::Blue, troops), at(8, 2), Facing::SOUTH)
}

fn mounted(carrier: &Blueprint, troops: &str) -> Setup {
    beside(carrier, &built_in(troops)).tweak(|troops| troops.carrier = Some(id(BLUE)))
}

fn with(transfer: Transfer, order: MoveOrder) -> MoveOrder {
    MoveOrder {
        transfer: Some(transfer),
        ..order
    }
}

fn try_to_load(carrier: &Blueprint, troops: &Blueprint) -> Result<Battle, OrderRefusal> {
    let mut battle = beside(carrier, troops).battle(1);
    battle.try_move(id(BLUE), &with(LOAD, MoveOrder::default()))?;
    assert_eq!(battle.state()[id(TROOPS)].presence, Presence::Aboard(id(BLUE)));
    Ok(battle)
}

#[test]
fn suits_with_a_grip_ride_an_omni_and_troops_that_fit_ride_in_troop_space() {
    let rides = |carrier: &Blueprint, troops| try_to_load(carrier, &built_in(troops)).is_ok();
    assert!(rides(&omni(&[]), "Mantid Point") && rides(&omni(&[]), "Earwig Point"));
    assert!(!rides(&omni(&[]), "Sabaton Squad") && !rides(&omni(&[]), "Line Rifles Platoon"));
    assert!(!rides(&mek(&[]), "Mantid Point"));
    let handless = refit("Mantid Point", &[]);
    assert_eq!(try_to_load(&omni(&[]), &handless).err(), Some(OrderRefusal::NoBerth));
    // It has 4 tons of space, and a suit takes one.
    assert!(rides(&built_in(APC), "Line Rifles Platoon") && rides(&built_in(APC), "Sabaton Squad"));
    assert!(!rides(&built_in(APC), "Mantid Point") && !rides(&built_in("Rampart Tank"), "Line Rifles Platoon"));
}

pub fn clamps_hold_on_to_any_mek_and_cost_it_an_mp(key: &str) {
    let walk = |carrier| {
        try_to_load(&carrier, &refit("Cuirass Squad", &[(Body, key)]))
            .unwrap()
            .state()[id(BLUE)]
        .walk()
    };
    assert_eq!([mek(&[]), omni(&[])].map(walk), [3, 4]);
}

#[test]
fn getting_on_or_off_takes_an_mp_and_troops_that_have_not_moved() {
    let setup = mounted(&omni(&[]), "Mantid Point");
    let after_turns = |turns| {
        let order = with(UNLOAD, ground(Gait::Walk, &[MoveStep::TurnLeft].repeat(turns)));
        setup.battle(1).try_move(id(BLUE), &order)
    };
    assert_eq!([3, 4].map(after_turns), [Ok(()), Err(OrderRefusal::NoMpForTransfer)]);

    let mut battle = beside(&omni(&[]), &built_in("Mantid Point")).battle(1);
    let mut order = |order| battle.try_move(id(BLUE), &order);
    assert_eq!(order(with(UNLOAD, MoveOrder::default())), Err(OrderRefusal::NotAboard));
    let step_away = ground(Gait::Walk, &[MoveStep::Forward]);
    assert_eq!(order(with(LOAD, step_away)), Err(OrderRefusal::TroopsNotReady));
    battle.move_unit(id(TROOPS), &MoveOrder::default());
    assert_eq!(
        battle.try_move(id(BLUE), &with(LOAD, MoveOrder::default())),
        Err(OrderRefusal::TroopsNotReady)
    );
}

#[test]
fn troops_get_down_where_the_move_ends_and_do_nothing_more_in_that_round() {
    let setup = mounted(&omni(&[]), "Mantid Point");
    let order = with(UNLOAD, ground(Gait::Walk, &[MoveStep::Forward]));
    let mut battle = blue_to_move(&setup);
    battle.submit(&Order::Move(id(BLUE), order.clone())).unwrap();
    let troops = &battle.state()[id(TROOPS)];
    assert_eq!((troops.presence, troops.hex()), (Presence::OnField, at(8, 3)));
    assert!(matches!(battle.pending(), Some(Decision::Fire { .. })));
    assert!(!aim::may_fire(troops, troops.pose));

    let into_a_pond = setup.with_hex(at(8, 3), water(1));
    assert_eq!(
        into_a_pond.battle(1).try_move(id(BLUE), &order),
        Err(OrderRefusal::NoPlaceToUnload(at(8, 3)))
    );
}

#[test]
fn troops_can_leave_a_carrier_that_has_shut_down() {
    let mut battle = mounted(&omni(&[]), "Mantid Point").battle(1);
    battle.decree(Event::ShutDown {
        unit: id(BLUE),
        shut_down: true,
    });
    battle.move_unit(id(BLUE), &with(UNLOAD, MoveOrder::default()));
    assert!(battle.state()[id(TROOPS)].is_active());
}

#[test]
fn five_riders_block_the_side_torsos_but_not_the_front_of_the_centre_or_the_arms() {
    let is_blocked = |location, first_trooper_lives: bool| {
        let setup = mounted(&omni(&[location]), "Mantid Point").tweak(|squad| {
            if !first_trooper_lives {
                squad.condition.destroy_location(&squad.design, Suit1);
            }
        });
        let order = Order::Fire(id(BLUE), salvo(&setup, BLUE, 0).fire);
        match blue_to_fire(&setup).check(&order) {
            Err(OrderRefusal::Shot { fault, .. }) => fault == ShotFault::BlockedByRider,
            _ => false,
        }
    };
    let locations = [RightTorso, LeftTorso, CenterTorso, RightArm];
    assert_eq!(locations.map(|at| is_blocked(at, true)), [true, true, false, false]);
    assert_eq!(locations.map(|at| is_blocked(at, false)), [false, true, false, false]);
}

/// The share of 300 battles in which something is so after this hit on the carrier.
fn share_after(setup: &Setup, hit: Hit, damage: u16, is_so: impl Fn(&Battle) -> bool) -> f32 {
    let battles = (0..300).filter(|&seed| {
        let mut battle = setup.battle(seed);
        battle.hit(id(BLUE), hit, damage);
        is_so(&battle)
    });
    battles.count() as f32 / 300.0
}

#[test]
fn a_rider_takes_one_hit_in_three_on_that_location_and_the_rest_of_it_goes_through() {
    let setup = mounted(&omni(&[]), "Mantid Point");
    // A suit has 9 points of armour and its trooper.
    let is_shielded = |battle: &Battle| (points_lost(battle, TROOPS), points_lost(battle, BLUE)) == (10, 2);
    assert_near(
        share_after(&setup, Hit::on(LeftTorso), 12, is_shielded),
        2.0 / 6.0,
        0.08,
    );
    assert_eq!(share_after(&setup, Hit::on(CenterTorso), 12, is_shielded), 0.0);
}

#[test]
fn a_third_of_riders_and_two_thirds_of_passengers_outlive_their_carrier() {
    let survives = |battle: &Battle| {
        let troops = &battle.state()[id(TROOPS)];
        assert_eq!(troops.is_active(), troops.capabilities.troopers > 0);
        assert_eq!(troops.is_active(), troops.fate() != Some(Fate::WipedOut));
        troops.is_active()
    };
    let on_a_mek = mounted(&omni(&[]), "Mantid Point");
    assert_near(share_after(&on_a_mek, Hit::on(Head), 20, survives), 2.0 / 6.0, 0.08);
    let inside = mounted(&built_in(APC), "Line Rifles Platoon");
    assert_near(share_after(&inside, Hit::on(Front), 20, survives), 4.0 / 6.0, 0.08);
}

#[test]
fn riders_count_for_their_side_and_break_through_with_their_carrier() {
    let mut setup = mounted(&omni(&[]), "Mantid Point");
    setup.objective = Objective::Probe;
    assert_eq!(play_round(&mut setup.battle(1), Script::default()), None);

    setup.objective = Objective::Breakthrough(Side::Blue);
    setup.entrants[BLUE].start.hex = at(8, 29);
    let mut battle = setup.battle(1);
    battle.move_unit(id(BLUE), &Movement::Leave.into());
    assert_eq!(battle.state()[id(TROOPS)].fate(), Some(Fate::BrokeThrough));
}

#[test]
fn a_nova_starts_mounted_unless_it_defends_a_site() {
    let carriers = |objective, arrives| {
        let mut setup = Setup::field(16, 16).with(Side::Red, "Maul ML-1", at(0, 0));
        for design in [
            "Mantid Point",
            "Mantid Point",
            "Mantid Point",
            "Caracal Prime",
            "Fossa Prime",
        ] {
            setup = setup
                .with(Side::Blue, design, at(0, 0))
                .tweak(|unit| unit.arrives = arrives);
        }
        deploy(&setup.board, objective, &mut setup.entrants, &mut Dice::new(Seed(1))).unwrap();
        let mut battle = setup.battle(1);
        for _ in 0..2 {
            play_round(&mut battle, Script::default());
        }
        [1, 2, 3].map(|point| battle.state()[id(point)].carrier())
    };
    let one_on_each = [Some(id(4)), Some(id(5)), None];
    assert_eq!(carriers(Objective::LastStanding, 0), one_on_each);
    assert_eq!(carriers(Objective::LastStanding, 2), one_on_each);
    assert_eq!(carriers(Objective::Hold(Side::Blue), 0), [None; 3]);
}
