//! Both commanders choose among what is loaded by what it is worth against the target.

use std::sync::Arc;

use super::*;
use crate::battle::{EffectChange, Entrant, SideView};
use crate::board::Facing;
use crate::unit::Munition::{self, *};
use crate::unit::{Catalogue, Design, Location};

const MEK: &str = "Donjon DJ-9";
const PLATOON: &str = "Line Rifles Platoon";

/// The munition of each shot that a tank with this gear fires from 4 hexes, once `prepare` has changed the battle.
fn chosen(gear: &[&str], target: &str, prepare: impl Fn(&mut BattleState)) -> Vec<Munition> {
    let mut tank = Catalogue::built_in().named("Rampart Tank").unwrap().blueprint().clone();
    for section in &mut tank.sections {
        section.gear.clear();
        if section.location == Location::Front {
            section.gear.extend(gear.iter().map(|&name| name.into()));
        }
    }
    let design = Arc::new(Design::try_from(tank).unwrap());
    let setup = Setup::field(5, 9)
        .with_entrant(Entrant::fresh(Side::Blue, design.clone()), at(2, 2), Facing::SOUTH)
        .with(Side::Red, target, at(2, 6));
    let mut battle = BattleState::new(&setup);
    prepare(&mut battle);
    let [first, second] = CommanderKind::ALL.map(|kind| {
        let order = kind
            .new_commander(false)
            .choose_fire(SideView::new(&battle, Side::Blue), id(0));
        let shots = order.shots.iter();
        shots
            .map(|shot| shot.weapon(&design).unwrap().1.munition)
            .collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    first
}

fn as_it_stands(_: &mut BattleState) {}

fn has_run(battle: &mut BattleState) {
    let to = battle[id(1)].pose.position;
    battle.apply(&Event::Moved {
        unit: id(1),
        to,
        hexes: 5,
    });
}

fn is_hot(battle: &mut BattleState) {
    battle.apply(&Event::HeatSettled { unit: id(1), heat: 10 });
}

#[test]
fn an_autocannon_takes_the_round_that_suits_its_target() {
    let gear = [
        "Autocannon/10",
        "IS Precision Ammo AC/10",
        "IS Flechette Ammo AC/10",
        "IS Ammo AC/10",
    ];
    assert_eq!(chosen(&gear, MEK, as_it_stands), [Standard]);
    assert_eq!(chosen(&gear, MEK, has_run), [Precision]);
    assert_eq!(chosen(&gear, PLATOON, as_it_stands), [Flechette]);
}

#[test]
fn armor_piercing_rounds_are_for_sure_shots_and_flak_for_hard_ones_in_the_air() {
    let gear = [
        "Autocannon/10",
        "IS Armor-Piercing Ammo AC/10",
        "IS Flak Ammo AC/10",
        "IS Ammo AC/10",
    ];
    assert_eq!(chosen(&gear, MEK, as_it_stands), [ArmorPiercing]);
    let has_raced = |battle: &mut BattleState| {
        let to = battle[id(1)].pose.position;
        battle.apply(&Event::Moved {
            unit: id(1),
            to,
            hexes: 10,
        });
    };
    assert_eq!(chosen(&gear, MEK, has_raced), [Standard]);
    assert_eq!(chosen(&gear, "Midge VTOL", has_raced), [Flak]);
}

#[test]
fn infernos_are_for_hot_meks_vehicles_and_troops() {
    let gear = ["SRM 6", "IS Ammo SRM-6 Inferno", "IS Ammo SRM-6"];
    assert_eq!(chosen(&gear, MEK, as_it_stands), [Standard]);
    assert_eq!(chosen(&gear, MEK, is_hot), [Inferno]);
    for target in ["Rampart Tank", "Sabaton Squad", "Gruagach 1", PLATOON] {
        assert_eq!(chosen(&gear, target, as_it_stands), [Inferno], "{target}");
    }
}

#[test]
fn no_more_infernos_are_fired_than_a_mek_can_feel() {
    let mut gear = vec!["SRM 6"; 4];
    gear.extend(["IS Ammo SRM-6 Inferno", "IS Ammo SRM-6"]);
    // Two launchers that hit give 16 heat on average, and 15 is the most.
    let munitions = chosen(&gear, MEK, is_hot);
    assert_eq!(munitions, [Inferno, Inferno, Standard, Standard]);
}

#[test]
fn fragmentation_is_only_for_soldiers_and_tandem_charges_for_armour() {
    let gear = [
        "SRM 6",
        "IS Ammo SRM-6 Fragmentation",
        "IS Ammo SRM-6 Tandem-Charge",
        "IS Ammo SRM-6",
    ];
    assert_eq!(chosen(&gear, PLATOON, as_it_stands), [Fragmentation]);
    assert_eq!(chosen(&gear, MEK, as_it_stands), [TandemCharge]);
    assert_eq!(chosen(&gear[..2], MEK, as_it_stands), []);
}

#[test]
fn semi_guided_missiles_are_for_a_moving_target_that_is_marked_or_about_to_be() {
    let gear = ["CLLRM10", "IS Ammo LRM-10 Semi-guided", "IS Ammo LRM-10", "ISTAG"];
    let is_marked = |battle: &mut BattleState| {
        has_run(battle);
        let change = EffectChange::Tagged { by: id(0) };
        battle.apply(&Event::Status { unit: id(1), change });
    };
    assert_eq!(chosen(&gear[..3], MEK, has_run), [Standard]);
    assert_eq!(chosen(&gear[..3], MEK, is_marked), [SemiGuided]);
    assert_eq!(chosen(&gear, MEK, has_run), [SemiGuided, Standard]);
}
