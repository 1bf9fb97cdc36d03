//! Blows at troops, across levels and after a twist, and the attacks of troops on machines.

use super::rig::*;
use super::*;
use crate::battle::melee::{self, PhysicalAttack, PhysicalAttackFigures};
use crate::battle::tables::HitTable;
use crate::unit::Blueprint;
use crate::unit::Location::*;

fn figures(setup: &Setup, blow: PhysicalAttack) -> Option<PhysicalAttackFigures> {
    let state = BattleState::new(setup);
    let [blue, red] = [BLUE, RED].map(|unit| &state[id(unit)]);
    melee::strike(state.field(), (blue, blue.pose), (red, red.pose), blow)
}

/// Blue and red on a column of hexes, with red on this ground.
fn against(blue: &Blueprint, distance: i16, red: &Blueprint, ground: Hex) -> Setup {
    Setup::field(3, 6)
        .with_hex(at(1, 2 + distance), ground)
        .with_entrant(entrant(Side::Red, red), at(1, 2 + distance), Facing::NORTH)
        .with_entrant(entrant(Side::Blue, blue), at(1, 2), Facing::SOUTH)
}

#[test]
fn a_kick_kills_a_soldier_for_ten_points_and_twice_as_many_in_the_open() {
    let killed = |kicker: &str, platoon: &Blueprint, ground| {
        let setup = against(&built_in(kicker), 0, platoon, ground);
        figures(&setup, PhysicalAttack::Kick).unwrap().damage
    };
    let rifles = built_in("Line Rifles Platoon");
    let woods = terrain(Terrain::LIGHT_WOODS);
    // The Aurochs weighs 100 tons and kicks for 20, and the Jackdaw 25 tons and for 5.
    assert_eq!(killed("Aurochs Prime", &rifles, woods), 2);
    assert_eq!(killed("Aurochs Prime", &rifles, level(0)), 4);
    assert_eq!(killed("Jackdaw Prime", &rifles, woods), 1);
    // Clan armour halves the casualties.
    assert_eq!(killed("Aurochs Prime", &built_in("Talon Chasers Point"), level(0)), 2);
}

#[test]
fn a_kick_is_harder_at_battle_armour_and_at_a_wading_mek() {
    let needed = |distance, red: &Blueprint, ground| {
        let kick = figures(&against(&mek(&[]), distance, red, ground), PhysicalAttack::Kick);
        kick.unwrap().needed.total()
    };
    assert_eq!(needed(0, &built_in("Line Rifles Platoon"), level(0)), 5 - 2 + 3);
    assert_eq!(needed(0, &built_in("Cuirass Squad"), level(0)), 5 - 2 + 3 + 1);
    assert_eq!(needed(1, &mek(&[]), water(1)), 5 - 2 + 1);
}

#[test]
fn a_hatchet_strikes_high_from_above_and_low_from_below() {
    let table = |rise| {
        let setup = against(&mek(&[(RightArm, "Hatchet")]), 1, &mek(&[]), level(rise));
        figures(&setup, PhysicalAttack::Weapon).unwrap().table
    };
    assert_eq!(
        [-1, 0, 1].map(table),
        [HitTable::Punch, HitTable::Normal, HitTable::Kick]
    );
}

#[test]
fn a_twist_brings_a_fist_round_to_the_rear_but_not_a_foot() {
    let is_legal = |posture, blow| {
        let mut setup = against(&mek(&[]), 1, &mek(&[]), level(0));
        setup.entrants[BLUE].start.facing = Facing::NORTH;
        let mut battle = blue_to_fire(&setup);
        let twist = FireOrder {
            posture,
            ..FireOrder::default()
        };
        battle.submit(&Order::Fire(id(BLUE), twist)).unwrap();
        while !matches!(battle.pending(), Some(Decision::Strike { side: Side::Blue, .. })) {
            battle.consult(&mut Script::default());
        }
        let order = Order::Strike(id(BLUE), Some(StrikeOrder { target: id(RED), blow }));
        battle.check(&order).is_ok()
    };
    assert!(!is_legal(Posture::Ahead, PhysicalAttack::Punch(RightArm)));
    assert!(is_legal(Posture::TwistedRight, PhysicalAttack::Punch(RightArm)));
    assert!(!is_legal(Posture::TwistedRight, PhysicalAttack::Punch(LeftArm)));
    assert!(!is_legal(Posture::TwistedRight, PhysicalAttack::Kick));
}

#[test]
fn a_leg_attack_on_a_mek_with_one_leg_always_strikes_that_leg() {
    let mut setup = sure(facing(&built_in("Cuirass Squad"), 0, &mek(&[])));
    let red = &mut setup.entrants[RED];
    red.condition.destroy_location(&red.design, LeftLeg);
    for events in rounds(&setup, 8, || assault(PhysicalAttack::LegAttack)) {
        let first_hit = events.iter().find(|event| matches!(event, Event::Damaged { .. }));
        assert!(matches!(first_hit, Some(Event::Damaged { location: RightLeg, .. })));
    }
}

/// What four suits with this gear do in a leg attack, and in each round of a swarm.
fn assault_damage(gear: &[&str]) -> [u16; 2] {
    let gear: Vec<_> = gear.iter().map(|&name| (Body, name)).collect();
    let setup = facing(&refit("Cuirass Squad", &gear), 0, &mek(&[]));
    let leg_attack = figures(&setup, PhysicalAttack::LegAttack).unwrap().damage;
    [leg_attack, melee::swarm_damage(&BattleState::new(&setup)[id(BLUE)])]
}

pub fn a_myomer_booster_adds_two_for_each_suit(key: &str) {
    assert_eq!(assault_damage(&[key]), [4 + 4 * 2, 4 * 2]);
}

#[test]
fn neither_guns_on_the_body_nor_small_arms_count_in_a_swarm() {
    assert_eq!(assault_damage(&["ISBASmallLaser (right arm)"]), [4, 4 * 3]);
    assert_eq!(
        assault_damage(&["ISBASmallLaser (body)", "InfantryAssaultRifle"]),
        [4, 0]
    );
}

#[test]
fn troops_swarm_a_tank_at_two_less_and_it_shakes_them_off_at_flank_speed() {
    let setup = facing(&built_in("Cuirass Squad"), 0, &built_in("Glacis Assault Tank"));
    assert_eq!(
        figures(&setup, PhysicalAttack::Swarm).unwrap().needed.total(),
        5 + 2 - 2
    );
    assert!(figures(&setup, PhysicalAttack::LegAttack).is_none());
    let at_a_vtol = facing(&built_in("Cuirass Squad"), 0, &built_in("Midge VTOL"));
    assert!(figures(&at_a_vtol, PhysicalAttack::Swarm).is_none());

    let mut setup = sure(setup);
    setup.entrants[RED].skills = SURE;
    let mut battle = setup.battle(1);
    play_round(&mut battle, assault(PhysicalAttack::Swarm));
    let mut left_alone = battle.clone();
    play_round(&mut left_alone, Script::default());
    assert!(points_lost(&left_alone, RED) >= 4 * 3);

    battle.move_unit(id(RED), &ground(Gait::Walk, &[MoveStep::Forward]));
    assert_eq!(rolls(&battle), []);
    battle.move_unit(id(RED), &ground(Gait::Run, &[MoveStep::Forward]));
    assert_eq!(rolls(&battle), [(RollCause::ShakeOff, 4)]);
    assert_eq!(battle.state()[id(BLUE)].status.swarming, None);
    assert!((3..=18).contains(&points_lost(&battle, BLUE)));
}
