//! Each special munition against each kind of target. The figures are those of the rules as MegaMek 0.49.3 has them.

use super::rig::*;
use super::*;
use crate::battle::aim::Modifier;
use crate::battle::tables::Hit;
use crate::unit::Location::*;
use crate::unit::{ArmorType, Blueprint, Munition};

const INFERNO: [&str; 2] = ["SRM 6", "IS Ammo SRM-6 Inferno"];
const TANDEM: [&str; 2] = ["SRM 6", "IS Ammo SRM-6 Tandem-Charge"];
const PIERCING: [&str; 2] = ["Autocannon/10", "IS Armor-Piercing Ammo AC/10"];
const GUIDED: [&str; 2] = ["LRM 10", "IS Ammo LRM-10 Semi-guided"];
const FLAK: [&str; 2] = ["Autocannon/10", "IS Flak Ammo AC/10"];
const PLATOON: &str = "Line Rifles Platoon";

fn tank(gear: &[&str]) -> Blueprint {
    let gear: Vec<_> = gear.iter().map(|&name| (Front, name)).collect();
    refit("Rampart Tank", &gear)
}

fn donjon() -> Blueprint {
    refit("Donjon DJ-9", &[])
}

fn armored(armor: ArmorType, blueprint: Blueprint) -> Blueprint {
    Blueprint { armor, ..blueprint }
}

fn fire(setup: &Setup, seeds: u64) -> Vec<Vec<Event>> {
    rounds(setup, seeds, || salvo(setup, BLUE, 0))
}

/// Salvoes from 2 hexes that cannot miss.
fn salvoes(gear: &[&str], target: &Blueprint, seeds: u64) -> Vec<Vec<Event>> {
    fire(&sure(facing(&tank(gear), 2, target)), seeds)
}

fn sum(events: &[Event], figure: impl Fn(&Event) -> Option<u16>) -> u16 {
    events.iter().filter_map(figure).sum()
}

fn heat_given(event: &Event) -> Option<u16> {
    match *event {
        Event::Heated {
            heat,
            from_outside: true,
            ..
        } => Some(heat.into()),
        _ => None,
    }
}

fn pierced(event: &Event) -> Option<u16> {
    matches!(
        event,
        Event::Status {
            change: EffectChange::Pierced,
            ..
        }
    )
    .then_some(1)
}

fn suits_lost(event: &Event) -> Option<u16> {
    match *event {
        Event::Damaged { structure, .. } => Some(structure),
        _ => None,
    }
}

/// The number for blue's first gun after these events, and its munition's part in that.
fn number_after(setup: &Setup, events: &[Event]) -> (i16, i16) {
    let mut state = BattleState::new(setup);
    for event in events {
        state.apply(event);
    }
    let blue = &state[id(BLUE)];
    let line = FiringLine::new(state.field(), state.units().iter(), blue, &state[id(RED)]).unwrap();
    let (_, gun) = blue.design.guns().next().unwrap();
    let attack = &gun.attacks[0];
    let number = line.target_number(attack, &line.aim(gun, attack).unwrap());
    assert_eq!(number.munition(), Some(attack.munition));
    (number.total(), number.value_of(Modifier::Munition(attack.munition)))
}

fn moved(setup: &Setup, unit: usize, hexes: u8) -> Event {
    Event::Moved {
        unit: id(unit),
        to: setup.entrants[unit].start,
        hexes,
    }
}

fn tagged_by(unit: usize) -> Event {
    Event::Status {
        unit: id(RED),
        change: EffectChange::Tagged { by: id(unit) },
    }
}

#[test]
fn precision_rounds_cancel_up_to_two_of_the_targets_move() {
    let setup = facing(&tank(&["Autocannon/10", "IS Precision Ammo AC/10"]), 3, &donjon());
    assert_eq!(
        [0, 3, 5, 10].map(|hexes| number_after(&setup, &[moved(&setup, RED, hexes)])),
        [(4, 0), (4, -1), (4, -2), (6, -2)]
    );
}

#[test]
fn semi_guided_missiles_cancel_the_move_of_a_marked_target_only() {
    let setup = facing(&tank(&GUIDED), 7, &donjon());
    let ran = || moved(&setup, RED, 10);
    assert_eq!(number_after(&setup, &[ran()]), (8, 0));
    assert_eq!(number_after(&setup, &[ran(), tagged_by(BLUE)]), (4, -4));
}

#[test]
fn from_out_of_sight_semi_guided_missiles_also_cancel_the_spotters_move_and_the_woods() {
    let setup = facing(&tank(&GUIDED), 7, &donjon())
        .with_hex(at(8, 5), level(4))
        .with_hex(at(8, 9), terrain(Terrain::LIGHT_WOODS))
        .with_entrant(entrant(Side::Blue, &tank(&["ISTAG"])), at(8, 7), Facing::SOUTH);
    let spotter_ran = Event::MoveBegan {
        unit: id(2),
        gait: Gait::Run,
    };
    // Indirect fire adds 1, the spotter's run 2, the woods 1 and the target's move 2.
    assert_eq!(
        number_after(&setup, &[spotter_ran, moved(&setup, RED, 5), tagged_by(2)]),
        (4, -6)
    );
}

#[test]
fn semi_guided_missiles_follow_their_own_units_tag() {
    let setup = sure(facing(&tank(&[GUIDED[0], GUIDED[1], "ISTAG"]), 10, &donjon()));
    let mut red = Script {
        movement: ground(Gait::Walk, &[MoveStep::Forward; 3]),
        ..Script::default()
    };
    let mut battle = setup.battle(1);
    battle.play_round(&mut [&mut salvo(&setup, BLUE, 0), &mut red]);
    let last_shot = battle.events().iter().rev().find_map(|event| match event {
        Event::Fired { needed, .. } => Some(needed.terms()),
        _ => None,
    });
    assert_eq!(
        last_shot.unwrap(),
        [
            (Modifier::TargetMove, 1),
            (Modifier::Munition(Munition::SemiGuided), -1)
        ]
    );
}

#[test]
fn heat_seekers_go_by_the_targets_heat_and_by_a_fighters_exhaust() {
    let seekers = ["SRM 6", "IS Ammo SRM-6 Heat-Seeking"];
    let setup = facing(&tank(&seekers), 3, &donjon());
    assert_eq!(
        [0, 4, 5, 14].map(|heat| number_after(&setup, &[Event::HeatSettled { unit: id(RED), heat }]).1),
        [1, 0, -1, -2]
    );
    let hunter = refit("Gannet GN-2", &seekers.map(|name| (Nose, name)));
    let mut chase = facing(&hunter, 20, &built_in("Swiftlet SW-4"));
    assert_eq!(number_after(&chase, &[]).1, 1);
    chase.entrants[RED].start.facing = Facing::SOUTH;
    assert_eq!(number_after(&chase, &[]).1, -2);
}

#[test]
fn flak_is_easier_at_what_flies_has_no_help_from_a_computer_and_lands_in_fives() {
    let number = |target: &Blueprint| {
        let gunner = tank(&[FLAK[0], FLAK[1], "ISTargeting Computer"]);
        number_after(&facing(&gunner, 3, target), &[])
    };
    // A VTOL in the air adds 1.
    assert_eq!([number(&donjon()), number(&built_in("Midge VTOL"))], [(4, 0), (3, -2)]);
    for events in salvoes(&FLAK, &donjon(), 40) {
        let groups: Vec<_> = events.iter().filter_map(damage_to(RED)).collect();
        assert!(matches!(groups[..], [3] | [4] | [5, 1 | 3 | 5]), "{groups:?}");
    }
}

#[test]
fn soldiers_die_by_the_rule_of_each_munition() {
    let killed = |gear: [&str; 2], target, ground| {
        let setup = sure(facing(&tank(&gear), 2, &built_in(target))).with_hex(at(8, 4), terrain(ground));
        mean(&fire(&setup, 5), damage_to(RED))
    };
    for (gear, in_cover, in_the_open) in [
        (INFERNO, 18.0, 18.0),
        (["SRM 6", "IS Ammo SRM-6 Fragmentation"], 12.0, 24.0),
        (["CLLRM10", "Clan Ammo LRM-10 (Clan) Fragmentation"], 10.0, 20.0),
        (["Autocannon/10", "IS Flechette Ammo AC/10"], 10.0, 20.0),
        (TANDEM, 2.0, 4.0),
        (FLAK, 2.0, 4.0),
        (PIERCING, 1.0, 2.0),
    ] {
        assert_eq!(killed(gear, PLATOON, Terrain::ROUGH), in_cover, "{gear:?}");
        assert_eq!(killed(gear, PLATOON, Terrain::empty()), in_the_open, "{gear:?}");
    }
}

#[test]
fn all_but_soldiers_take_nothing_from_fragmentation_and_half_from_flechettes() {
    for target in ["Donjon DJ-9", "Glacis Assault Tank", "Sabaton Squad"].map(built_in) {
        let most = |gear: [&str; 2]| {
            salvoes(&gear, &target, 6)
                .concat()
                .iter()
                .filter_map(damage_to(RED))
                .max()
        };
        assert_eq!(most(["SRM 6", "IS Ammo SRM-6 Fragmentation"]), None);
        assert_eq!(most(["Light Auto Cannon/5", "IS Flechette Ammo LAC/5"]), Some(2));
    }
}

#[test]
fn armor_piercing_rounds_are_harder_to_aim_and_pierce_by_the_size_of_the_gun() {
    assert_eq!(number_after(&facing(&tank(&PIERCING), 3, &donjon()), &[]), (5, 1));
    // The roll is at -4, -3, -2 and -1, and a Mek's table begins at 8.
    for (size, ways) in [(2, 1.0), (5, 3.0), (10, 6.0), (20, 10.0)] {
        let gear = [
            format!("Autocannon/{size}"),
            format!("IS Armor-Piercing Ammo AC/{size}"),
        ];
        let mut setup = sure(facing(&tank(&[&gear[0], &gear[1]]), 3, &donjon()));
        // Even the head's armour must hold.
        for location in Location::MEK {
            setup.entrants[RED].condition.set_armor(location, false, 40);
        }
        let rounds = fire(&setup, 700);
        assert_near(
            36.0 * mean(&rounds, pierced) / mean(&rounds, hits),
            ways,
            0.6 + 0.1 * ways,
        );
    }
}

#[test]
fn a_pierced_armour_means_a_critical_hit_on_every_kind_of_machine() {
    for name in ["Donjon DJ-9", "Glacis Assault Tank", "Gruagach 1", "Gannet GN-2"] {
        let mut setup = facing(&tank(&[]), 3, &built_in(name));
        setup.entrants[RED].skills = SURE;
        let design = setup.entrants[RED].design.clone();
        let hit = match name {
            "Glacis Assault Tank" => Hit::on(Front),
            "Gruagach 1" => Hit::on(Torso),
            "Gannet GN-2" => vehicle_tables::fighter_hit(tables::AttackSide::Front, 3),
            _ => Hit::on(CenterTorso),
        };
        let harms_it = |piercing| {
            let mut battle = setup.battle(1);
            battle.hit(id(RED), Hit { piercing, ..hit }, 1);
            let unit = &battle.state()[id(RED)];
            !unit.is_active() || unit.condition.hits() != design.fresh().hits()
        };
        assert_eq!(
            [harms_it(None), harms_it(Some(-12)), harms_it(Some(12))],
            [false, false, true],
            "{name}"
        );
    }
}

#[test]
fn each_tandem_charge_rolls_at_minus_two_unless_the_armour_is_proof_against_it() {
    let ways = |target: Blueprint| {
        let rounds = salvoes(&TANDEM, &target, 250);
        36.0 * mean(&rounds, pierced) / mean(&rounds, hits)
    };
    assert_near(ways(donjon()), 6.0, 1.0);
    // A vehicle's table begins at 6, and a few are wrecked before the last missile.
    assert_near(ways(built_in("Glacis Assault Tank")), 15.0, 1.8);
    assert_near(ways(armored(ArmorType::Reflective, donjon())), 15.0, 1.8);
    for armor in [ArmorType::Hardened, ArmorType::FerroLamellor, ArmorType::Reactive] {
        assert_eq!(ways(armored(armor, donjon())), 0.0, "{armor:?}");
    }
    assert_eq!(ways(built_in("Gruagach 1")), 0.0);
}

#[test]
fn a_tandem_charge_kills_a_trooper_on_ten_and_its_bin_explodes_for_three_a_missile() {
    let rounds = salvoes(&TANDEM, &built_in("Sabaton Squad"), 250);
    assert_near(36.0 * mean(&rounds, suits_lost) / mean(&rounds, hits), 6.0, 1.0);
    let state = BattleState::new(&alone(&tank(&TANDEM)));
    let unit = &state[id(BLUE)];
    let (_, bin) = unit.design.bins().next().unwrap();
    assert_eq!(unit.explosion_damage(&unit.design.parts()[bin.part]), 7 * 6 * 3);
}

#[test]
fn each_inferno_gives_a_mek_two_heat_and_no_damage_up_to_fifteen_a_round() {
    for (armor, each) in [(ArmorType::Standard, 2), (ArmorType::HeatDissipating, 1)] {
        for events in salvoes(&INFERNO, &armored(armor, donjon()), 10) {
            assert_eq!(sum(&events, heat_given), each * sum(&events, hits));
            assert_eq!(sum(&events, damage_to(RED)), 0);
        }
    }
    let ten_sinks = rebuilt(|frame| frame.heat_sinks = 10, &[]);
    let setup = sure(facing(
        &tank(&["SRM 6", "SRM 6", "SRM 6", "SRM 6", INFERNO[1]]),
        2,
        &ten_sinks,
    ));
    let mut battle = setup.battle(1);
    play_round(&mut battle, salvo(&setup, BLUE, 0));
    assert_eq!(battle.state()[id(RED)].heat, 15 - 10);
}

#[test]
fn partial_cover_takes_the_infernos_that_would_hit_a_leg() {
    let mut setup = sure(facing(&tank(&INFERNO), 2, &donjon())).with_hex(at(8, 4), water(1));
    setup.entrants[RED].start.level = -1;
    let rounds = fire(&setup, 250);
    assert_near(mean(&rounds, heat_given) / mean(&rounds, hits), 2.0 * 28.0 / 36.0, 0.08);
}

#[test]
fn each_inferno_makes_a_critical_roll_at_minus_two_on_a_vehicle() {
    let rounds = salvoes(
        &["SRM 2", "IS Ammo SRM-2 Inferno"],
        &built_in("Glacis Assault Tank"),
        600,
    );
    let single: Vec<_> = rounds.iter().filter(|events| sum(events, hits) == 1).collect();
    let is_a_critical = |event: &Event| match *event {
        Event::Status { change, .. } => !matches!(change, EffectChange::Burning { .. }),
        Event::Critical { .. } | Event::Removed { .. } => true,
        _ => false,
    };
    let harmed = single.iter().filter(|events| events.iter().any(is_a_critical)).count();
    assert_near(36.0 * harmed as f32 / single.len() as f32, 15.0, 2.5);
}

#[test]
fn three_infernos_in_a_round_destroy_a_suit_unless_it_is_fireproof() {
    let gear = ["SRM 2", "SRM 2", "SRM 2", "IS Ammo SRM-2 Inferno"];
    for events in salvoes(&gear, &built_in("Sabaton Squad"), 20) {
        assert_eq!(sum(&events, suits_lost), sum(&events, hits) / 3);
    }
    let fireproof = armored(ArmorType::FireResistant, built_in("Sabaton Squad"));
    assert_eq!(mean(&salvoes(&gear, &fireproof, 5), damage_to(RED)), 0.0);
}

#[test]
fn three_infernos_destroy_a_protomeks_location() {
    let lost = |event: &Event| matches!(event, Event::LocationLost { .. }).then_some(1);
    let rounds = salvoes(&["SRM 4", "IS Ammo SRM-4 Inferno"], &built_in("Gruagach 1"), 100);
    let (enough, too_few): (Vec<_>, Vec<_>) = rounds.into_iter().partition(|events| sum(events, hits) >= 3);
    assert_eq!(mean(&too_few, damage_to(RED)), 0.0);
    // Only a near miss, or a main gun that it lacks, spares it.
    assert_near(mean(&enough, lost), 32.0 / 36.0, 0.1);
}

#[test]
fn infernos_heat_an_aerospace_fighter_and_burn_a_conventional_ones_frame() {
    let hunter = refit("Gannet GN-2", &INFERNO.map(|name| (Nose, name)));
    let at_a = |name| fire(&sure(facing(&hunter, 20, &built_in(name))), 10);
    let first_loss = |events: &[Event]| events.iter().find_map(damage_to(RED)).unwrap_or(0);
    for events in at_a("Swiftlet SW-4") {
        assert!(sum(&events, hits) > 0);
        assert_eq!(sum(&events, heat_given), 2 * sum(&events, hits));
    }
    for events in at_a("Pratincole Strike Fighter") {
        assert_eq!(first_loss(&events), sum(&events, hits) / 3);
    }
}

#[test]
fn a_mek_with_infernos_rolls_for_them_from_heat_ten() {
    let explosion_rolls = |load, heat: u8| {
        let mut battle = alone(&mek(&[(LeftTorso, load)])).battle(1);
        // It has 15 heat sinks.
        battle.decree(Event::HeatSettled {
            unit: id(BLUE),
            heat: heat + 15,
        });
        play_round(&mut battle, Script::default());
        let rolls = rolls(&battle).into_iter();
        rolls.filter(|&(cause, _)| cause == RollCause::AvoidExplosion).count()
    };
    assert_eq!([9, 10].map(|heat| explosion_rolls(INFERNO[1], heat)), [0, 1]);
    assert_eq!(explosion_rolls("IS Ammo SRM-6", 10), 0);
    let state = BattleState::new(&alone(&mek(&[(LeftTorso, INFERNO[1])])));
    assert_eq!(
        [10, 13, 14, 19, 23, 28].map(|heat| state[id(BLUE)].inferno_explosion_target(heat).unwrap()),
        [4, 4, 6, 8, 10, 12]
    );
}

#[test]
fn a_bin_of_infernos_that_explodes_adds_up_to_thirty_heat() {
    for (shots, heat) in [(1, 12), (15, 30)] {
        let mut setup = alone(&mek(&[(LeftTorso, INFERNO[1]), (LeftTorso, "ISCASE")]));
        let design = setup.entrants[BLUE].design.clone();
        let (bin_id, bin) = design.bins().next().unwrap();
        setup.entrants[BLUE].condition.set_shots(bin_id, shots);
        let mut battle = blue_to_fire(&setup);
        battle.strike_slot(id(BLUE), bin.slots.iter().next().unwrap());
        assert_eq!(battle.state()[id(BLUE)].turn.own_heat, heat);
    }
}
