//! Capacitors, coolant pods, fuel tanks, sponsons and the ejection of a whole head. The checks that take an item's
//! key are run by the test of every device.

use super::rig::*;
use super::*;
use crate::unit::Location::*;
use crate::unit::{Blueprint, GunId, Slot};

const PPC: GunId = GunId(0);

fn with_capacitor() -> Blueprint {
    mek(&[(RightTorso, "PPC"), (RightTorso, "PPC Capacitor")])
}

fn duel(blue: &Blueprint) -> Setup {
    sure(facing(blue, 5, &refit("Donjon DJ-9", &[])))
}

fn slot_of(setup: &Setup, name: &str) -> Slot {
    let mut parts = setup.entrants[BLUE].design.parts().iter();
    parts
        .find(|part| part.name == name)
        .unwrap()
        .slots
        .iter()
        .next()
        .unwrap()
}

fn explosions(battle: &Battle) -> Vec<u16> {
    let damage = |event: &Event| match *event {
        Event::Exploded { damage, .. } => Some(damage),
        _ => None,
    };
    battle.events().iter().filter_map(damage).collect()
}

/// Plays a round that blue begins at this heat, and gives the heat that it ends at.
fn heat_after(battle: &mut Battle, heat: u8, script: Script) -> u8 {
    battle.decree(Event::HeatSettled { unit: id(BLUE), heat });
    play_round(battle, script);
    battle.state()[id(BLUE)].heat
}

pub(super) fn a_ppc_that_rests_for_a_round_does_five_more_damage_once(capacitor: &str) {
    let setup = duel(&mek(&[(RightTorso, "PPC"), (RightTorso, capacitor)]));
    let mut battle = setup.battle(1);
    let lost = [true, false, true, true].map(|fires| {
        let script = if fires {
            salvo(&setup, BLUE, 0)
        } else {
            Script::default()
        };
        play_round(&mut battle, script);
        points_lost(&battle, RED)
    });
    assert_eq!(lost, [10, 10, 25, 35]);
}

#[test]
fn a_capacitor_makes_five_heat_to_charge_to_hold_and_to_fire() {
    let setup = duel(&with_capacitor());
    // It has 15 heat sinks, and the PPC makes 10.
    let mut battle = setup.battle(1);
    assert_eq!(heat_after(&mut battle, 14, Script::default()), 14 + 5 - 15);
    assert_eq!(heat_after(&mut battle, 12, Script::default()), 12 + 5 - 15);
    assert_eq!(heat_after(&mut battle, 3, salvo(&setup, BLUE, 0)), 3 + 10 + 5 - 15);
}

#[test]
fn a_hot_mek_neither_charges_nor_keeps_a_charge() {
    let mut battle = duel(&with_capacitor()).battle(1);
    let charged = [15, 0, 15].map(|heat| {
        heat_after(&mut battle, heat, Script::default());
        battle.state()[id(BLUE)].is_charged(PPC)
    });
    assert_eq!(charged, [false, true, false]);
}

#[test]
fn a_charged_ppc_or_capacitor_explodes_for_fifteen_when_it_is_hit() {
    let setup = duel(&with_capacitor());
    for part in ["PPC", "PPC Capacitor"] {
        for (rounds_at_rest, expected) in [(0, vec![]), (1, vec![15])] {
            let mut battle = setup.battle(1);
            for _ in 0..rounds_at_rest {
                play_round(&mut battle, Script::default());
            }
            battle.strike_slot(id(BLUE), slot_of(&setup, part));
            assert_eq!(explosions(&battle), expected, "{part}");
        }
    }
}

#[test]
fn a_charged_shot_burns_its_ppc_out_on_a_two() {
    let setup = duel(&with_capacitor());
    let mut burnt_out = 0;
    for seed in 0..150 {
        let mut battle = setup.battle(seed);
        play_round(&mut battle, Script::default());
        play_round(&mut battle, salvo(&setup, BLUE, 0));
        let rolled_two = battle
            .events()
            .iter()
            .any(|event| matches!(event, Event::Fired { rolled: 2, .. }));
        assert_eq!(battle.state()[id(BLUE)].can_fire(PPC), !rolled_two);
        burnt_out += u32::from(rolled_two);
    }
    assert!(burnt_out > 0);
}

#[test]
fn a_coolant_pod_sheds_a_point_for_each_sink_once_when_a_shutdown_threatens() {
    let ten_doubles = |frame: &mut crate::unit::MekFrame| {
        frame.heat_sinks = 10;
        frame.double_sinks = true;
    };
    let mut battle = alone(&rebuilt(ten_doubles, &[(LeftTorso, "Coolant Pod")])).battle(1);
    let heats = [33, 34, 34].map(|heat| heat_after(&mut battle, heat, Script::default()));
    assert_eq!(heats, [13, 4, 14]);
}

#[test]
fn a_coolant_pod_bursts_when_it_is_hit_and_never_from_heat() {
    let setup = alone(&mek(&[(LeftTorso, "Coolant Pod"), (LeftTorso, "Coolant Pod")]));
    let mut battle = setup.battle(1);
    assert_eq!(heat_after(&mut battle, 55, Script::default()), 25);
    assert!(
        rolls(&battle)
            .iter()
            .all(|&(cause, _)| cause != RollCause::AvoidExplosion)
    );

    let setup = alone(&mek(&[(LeftTorso, "Coolant Pod")]));
    let mut battle = setup.battle(1);
    battle.strike_slot(id(BLUE), slot_of(&setup, "Coolant Pod"));
    assert_eq!(explosions(&battle), [10]);
}

pub(super) fn a_meks_fuel_tank_explodes_for_twenty(tank: &str) {
    let setup = alone(&mek(&[(LeftTorso, tank)]));
    let mut battle = setup.battle(1);
    battle.strike_slot(id(BLUE), slot_of(&setup, "Extended Fuel Tank"));
    assert_eq!(explosions(&battle), [20]);
}

pub(super) fn a_sponson_covers_its_whole_side_from_dead_ahead_to_dead_astern(sponson: &str) {
    let bears_by_facing = |gun| {
        let mut setup = facing(&refit("Rampart Tank", &[(Left, gun), (Left, sponson)]), 3, &mek(&[]));
        Facing::ALL.map(|facing| {
            setup.entrants[BLUE].start.facing = facing;
            needed(&setup, 0).is_some()
        })
    };
    // The target is to the south, which is on the left of a tank that faces south-west or north-west.
    assert_eq!(
        bears_by_facing("Medium Laser (ST)"),
        [true, false, false, true, true, true]
    );
    assert_eq!(
        bears_by_facing("Medium Laser"),
        [false, false, false, false, false, true]
    );
}

#[test]
fn a_pilot_who_ejects_with_the_whole_head_leaves_none_behind() {
    for full_head in [false, true] {
        let mut battle = alone(&rebuilt(|frame| frame.full_head_ejection = full_head, &[])).battle(1);
        battle.move_unit(id(BLUE), &Movement::Eject.into());
        let unit = &battle.state()[id(BLUE)];
        assert_eq!(
            (unit.fate(), unit.condition.is_lost(Head)),
            (Some(Fate::Ejected), full_head)
        );
        assert!(unit.crew.wounds < Combatant::FATAL_WOUNDS);
    }
}
