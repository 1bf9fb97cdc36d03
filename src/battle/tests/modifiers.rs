//! What gear, build and ground add to a roll or to a force's value.

use super::rig::*;
use super::*;
use crate::battle::check::ShotFault;
use crate::unit::Location::*;
use crate::unit::{ArmorType, BattleValue, Blueprint, GunId, StructureType};

#[test]
fn a_field_gun_fires_only_in_a_round_without_a_move() {
    let setup = facing(&built_in("Wayside Battery Platoon"), 6, &mek(&[]));
    let order = Order::Fire(id(BLUE), {
        let mut order = salvo(&setup, BLUE, 0).fire;
        order.shots.truncate(1);
        order
    });
    let mut battle = blue_to_fire(&setup);
    assert!(battle.check(&order).is_ok());
    battle.decree(Event::MoveBegan {
        unit: id(BLUE),
        gait: Gait::Walk,
    });
    assert!(matches!(
        battle.check(&order),
        Err(OrderRefusal::Shot {
            fault: ShotFault::FieldGunMoved,
            ..
        })
    ));
}

#[test]
fn the_roll_against_a_skid_steps_up_at_eight_and_eleven_hexes() {
    let needed = |hexes| {
        let mut steps = vec![MoveStep::Forward; hexes];
        steps.extend([MoveStep::TurnLeft, MoveStep::Forward]);
        let fast = Blueprint { walk: 9, ..mek(&[]) };
        let street = alone(&fast).with_hexes(|_| Some(terrain(Terrain::PAVEMENT)));
        let mut battle = street.battle(1);
        battle.move_unit(id(BLUE), &ground(Gait::Run, &steps));
        rolls(&battle)[0]
    };
    assert_eq!(
        [7, 8, 10, 11].map(needed),
        [1, 2, 2, 4].map(|modifier| (RollCause::Skid, 5 + modifier))
    );
}

#[test]
fn structure_and_commercial_armour_change_every_critical_roll() {
    let modifier = |structure, armor| {
        let design = Blueprint {
            armor,
            ..rebuilt(|mek| mek.structure = structure, &[])
        };
        BattleState::new(&alone(&design))[id(BLUE)].critical_modifier()
    };
    assert_eq!(modifier(StructureType::Reinforced, ArmorType::Standard), -1);
    assert_eq!(modifier(StructureType::Industrial, ArmorType::Standard), 2);
    assert_eq!(modifier(StructureType::Industrial, ArmorType::Commercial), 4);
}

#[test]
fn stealth_armour_stops_its_wearers_artemis() {
    let guidance = |armor| {
        let gear = [
            "LRM 5",
            "ISArtemisIV",
            "IS Ammo LRM-5 Artemis-capable",
            "ISGuardianECMSuite",
        ];
        let design = Blueprint {
            armor,
            ..mek(&gear.map(|name| (RightTorso, name)))
        };
        let state = BattleState::new(&facing(&design, 7, &mek(&[])));
        let [blue, red] = [BLUE, RED].map(|unit| &state[id(unit)]);
        let line = FiringLine::new(state.field(), state.active(), blue, red).unwrap();
        let gun = blue.design.gun(GunId(0)).unwrap();
        line.aim(gun, &gun.attacks[0]).unwrap().guidance
    };
    assert_eq!([ArmorType::Standard, ArmorType::Stealth].map(guidance), [2, 0]);
}

#[test]
fn heavy_industry_hides_any_target_and_planted_fields_only_troops() {
    let needed = |red: &str, ground| {
        let setup = facing(&mek(&[(RightArm, "Medium Laser")]), 3, &built_in(red));
        needed(&setup.with_hex(at(8, 5), terrain(ground)), 0)
    };
    assert_eq!(needed("Maul ML-1", Terrain::HEAVY_INDUSTRY), Some(4 + 1));
    assert_eq!(needed("Maul ML-1", Terrain::PLANTED_FIELDS), Some(4));
    assert_eq!(needed("Line Rifles Platoon", Terrain::PLANTED_FIELDS), Some(4 + 1));
}

#[test]
fn heavy_industry_costs_a_mek_an_mp_and_spoils_its_footing() {
    let state = BattleState::new(&alone(&mek(&[])).with_hex(at(8, 3), terrain(Terrain::HEAVY_INDUSTRY)));
    let unit = &state[id(BLUE)];
    let mover = Mover::new(state.field(), unit, Gait::Walk).unwrap();
    let there = mover.step(&mover.start(), MoveStep::Forward).unwrap();
    assert_eq!(there.mp, 2);
    assert_eq!(unit.piloting_target(state.field(), there.position), 5 + 1);
}

#[test]
fn each_member_of_a_c3_network_gains_a_twentieth_of_its_value() {
    let master = entrant(Side::Blue, &mek(&[(RightTorso, "ISC3MasterUnit")]));
    let slave = entrant(Side::Blue, &mek(&[(RightTorso, "ISC3SlaveUnit")]));
    let lance = [master.clone(), slave.clone(), slave.clone(), slave.clone()];
    let unlinked: BattleValue = lance.iter().map(Entrant::value).sum();
    let linked = Entrant::total_value(&lance);
    assert!(
        linked.0.abs_diff(unlinked.0 * 120 / 100) <= 2,
        "{linked} for {unlinked}"
    );

    let in_battle = BattleState::new(&Setup {
        entrants: lance.to_vec(),
        ..Setup::field(1, 1)
    });
    assert_eq!(in_battle.active().map(Combatant::value).sum::<BattleValue>(), linked);
    assert_eq!(Entrant::c3_surcharge([&master]), BattleValue(0));
    assert_eq!(Entrant::c3_surcharge([&slave, &slave]), BattleValue(0));
}
