//! What blows up, what holds it back, and who lives through it.

use super::rig::*;
use super::*;
use crate::battle::tables::Hit;
use crate::unit::Location::*;
use crate::unit::{Cockpit, Engine, Item, ItemRole, Slot};

#[test]
fn case_keeps_an_explosion_in_its_location_and_case_two_keeps_it_out() {
    let structure_left = |case: &str| {
        let setup = alone(&mek(&[(LeftTorso, "IS Ammo AC/20"), (LeftTorso, case)]));
        let mut battle = setup.battle(1);
        battle.strike_slot(id(BLUE), Slot::in_mek(LeftTorso, 0));
        [LeftTorso, CenterTorso].map(|location| battle.state()[id(BLUE)].condition.structure(location))
    };
    assert_eq!(structure_left("Heat Sink"), [0, 0]);
    for item in Item::all()
        .iter()
        .filter(|item| matches!(item.role, ItemRole::Case | ItemRole::CaseTwo))
    {
        assert_eq!(
            structure_left(&item.keys[0]),
            [if item.role == ItemRole::Case { 0 } else { 11 }, 16],
            "{}",
            item.name
        );
    }
}

#[test]
fn case_two_also_stops_a_blast_that_comes_in_from_the_arm() {
    let setup = alone(&mek(&[(LeftArm, "IS Ammo AC/20"), (LeftTorso, "ISCASEII")]));
    let bin = setup.entrants[BLUE]
        .design
        .bins()
        .next()
        .unwrap()
        .1
        .slots
        .iter()
        .next()
        .unwrap();
    let mut battle = setup.battle(1);
    battle.strike_slot(id(BLUE), bin);
    let left = [LeftArm, LeftTorso, CenterTorso].map(|location| battle.state()[id(BLUE)].condition.structure(location));
    assert_eq!(left, [0, 11, 16]);
}

#[test]
fn a_fuel_engine_that_blows_up_takes_the_torso_and_any_pilot_who_may_not_eject() {
    for eject in [false, true] {
        let setup = alone(&rebuilt(|frame| frame.engine = Engine::Combustion, &[]))
            .tweak(|entrant| entrant.orders.eject = eject);
        let after_a_hit = |seed| {
            let mut battle = setup.battle(seed);
            battle.strike_slot(id(BLUE), Slot::in_mek(CenterTorso, 0));
            battle
        };
        let battle = (0..100)
            .map(after_a_hit)
            .find(|fought| !fought.state()[id(BLUE)].is_active())
            .unwrap();
        assert!(battle.state()[id(BLUE)].condition.is_lost(CenterTorso));
        assert_eq!(battle.events().contains(&Event::PilotKilled { unit: id(BLUE) }), !eject);
    }
}

#[test]
fn the_pilot_of_a_torso_cockpit_outlives_the_head_but_not_the_centre_torso() {
    let mut blueprint = rebuilt(|frame| frame.cockpit = Cockpit::Torso, &[(CenterTorso, "Cockpit")]);
    let head = blueprint
        .sections
        .iter_mut()
        .find(|section| section.location == Head)
        .unwrap();
    head.gear.retain(|gear| String::from(gear.clone()) != "Cockpit");
    let setup = alone(&blueprint);
    let wounds_after_losing = |location| {
        let mut battle = setup.battle(1);
        let fresh = setup.entrants[BLUE].design.fresh();
        battle.hit(
            id(BLUE),
            Hit::on(location),
            fresh.armor(location, false) + fresh.structure(location),
        );
        battle.state()[id(BLUE)].crew.wounds
    };
    assert_eq!(
        [Head, CenterTorso].map(wounds_after_losing),
        [0, Combatant::FATAL_WOUNDS]
    );
}
