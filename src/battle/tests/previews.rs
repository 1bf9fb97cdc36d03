//! What `check` says that an order would cost, against the rules' figures and against what then happens.

use super::rig::*;
use super::*;
use crate::battle::MoveStep::*;
use crate::battle::check::AttackKind;
use crate::battle::melee::PhysicalAttack;
use crate::unit::Location::*;

fn moving(gait: Gait, steps: &[MoveStep]) -> Order {
    Order::Move(id(BLUE), ground(gait, steps))
}

fn causes_and_numbers(preview: &Preview) -> Vec<(RollCause, i16)> {
    preview.rolls.iter().map(|roll| (roll.cause, roll.needed)).collect()
}

#[test]
fn a_path_shows_its_mp_its_heat_and_each_roll_with_its_chance() {
    let setup = alone(&mek(&[]))
        .with_hex(at(8, 3), terrain(Terrain::RUBBLE))
        .with_hex(at(8, 4), terrain(Terrain::MAGMA_CRUST));
    let preview = blue_to_move(&setup)
        .check(&moving(Gait::Run, &[Forward, Forward, Forward, TurnLeft]))
        .unwrap();
    // Rubble costs 2 MP and the rest 1 each. Running makes 2 heat, and passing over the crust 2 more.
    assert_eq!((preview.mp, preview.heat), (5, 4));
    assert_eq!((preview.end.position.hex, preview.end.hexes_moved), (at(8, 5), 3));

    assert_eq!(causes_and_numbers(&preview), [(RollCause::Rubble, 5)]);
    assert_eq!(preview.rolls[0].hex, at(8, 3));
    assert_near(preview.rolls[0].chance_to_pass, 30.0 / 36.0, 1e-6);
    let [crust] = preview.dangers[..] else {
        panic!("{preview:?}")
    };
    assert_eq!((crust.hex, crust.hazard), (at(8, 4), Hazard::Crust { breaks_on: 6 }));
    assert_near(crust.chance_to_happen, 1.0 / 6.0, 1e-6);
}

#[test]
fn the_rolls_of_a_preview_are_those_that_the_referee_makes_when_all_are_passed() {
    let paved = alone(&mek(&[])).with_hexes(|_| Some(terrain(Terrain::PAVEMENT)));
    let ahead = |hex| alone(&mek(&[])).with_hex(at(8, 3), hex);
    let cases = [
        (ahead(level(-3)), moving(Gait::Walk, &[Forward])),
        (ahead(water(1)), moving(Gait::Walk, &[Forward])),
        (ahead(terrain(Terrain::SWAMP)), moving(Gait::Walk, &[Forward, Forward])),
        (
            paved,
            moving(Gait::Run, &[Forward, Forward, Forward, TurnLeft, Forward]),
        ),
        (alone(&mek(&[(LeftTorso, "ISMASC")])), moving(Gait::Run, &[Forward; 8])),
        (
            alone(&built_in("Skiff Hovertank")),
            moving(Gait::Run, &[Forward, Forward, TurnLeft, Forward]),
        ),
        (alone(&mek(&[])), Order::Move(id(BLUE), Movement::Eject.into())),
    ];
    for (setup, order) in cases {
        let preview = blue_to_move(&setup).check(&order).unwrap();
        assert!(!preview.rolls.is_empty(), "{order:?}");
        let mut tries = (0..100).map(|seed| {
            let mut battle = at_decision(&setup, seed, |decision| decision == Decision::Move { side: Side::Blue });
            battle.submit(&order).unwrap();
            battle
        });
        let has_failed = |event: &Event| matches!(event, Event::Rolled { roll, .. } if !roll.passed());
        let battle = tries.find(|battle| !battle.events().iter().any(has_failed)).unwrap();
        let unit = &battle.state()[id(BLUE)];
        assert_eq!(rolls(&battle), causes_and_numbers(&preview));
        assert_eq!((unit.pose, u16::from(unit.turn.own_heat)), (preview.end, preview.heat));
    }
}

#[test]
fn shots_show_their_numbers_chances_and_heat() {
    let gunner = mek(&[(RightTorso, "Large Laser"), (LeftTorso, "Medium Laser")]);
    let setup = facing(&gunner, 6, &mek(&[])).with(Side::Red, "Maul ML-1", at(9, 3));
    let shot = |name, target| {
        let (gun, _) = setup.entrants[BLUE]
            .design
            .guns()
            .find(|(_, gun)| gun.name == name)
            .unwrap();
        ShotOrder {
            gun,
            attack: 0,
            target: id(target),
        }
    };
    let shots = [shot("Large Laser", RED), shot("Medium Laser", 2)];
    let order = Order::Fire(
        id(BLUE),
        FireOrder {
            shots: shots.into_iter().collect(),
            ..FireOrder::default()
        },
    );
    let mut battle = blue_to_fire(&setup);
    let preview = battle.check(&order).unwrap();

    // Gunnery 4. The first is at medium range, and the other at a second target in the front arc.
    let figures: Vec<_> = preview
        .attacks
        .iter()
        .map(|attack| (attack.kind, attack.needed.total(), attack.heat))
        .collect();
    assert_eq!(
        figures,
        [(AttackKind::Shot(shots[0]), 6, 8), (AttackKind::Shot(shots[1]), 5, 3)]
    );
    assert_eq!(preview.heat, 11);
    assert_near(preview.attacks[0].chance_to_hit, 26.0 / 36.0, 1e-6);

    battle.submit(&order).unwrap();
    battle.play_round(&mut [&mut Script::default(), &mut Script::default()]);
    let fired = battle.events().iter().filter_map(|event| match event {
        Event::Fired { needed, .. } => Some(needed),
        _ => None,
    });
    assert!(fired.eq(preview.attacks.iter().map(|attack| &attack.needed)));
}

#[test]
fn blows_and_rammings_show_their_numbers() {
    let numbers = |preview: Preview| -> Vec<_> {
        preview
            .attacks
            .iter()
            .map(|attack| (attack.kind, attack.needed.total()))
            .collect()
    };
    let at_red = |blow| AttackKind::Blow { target: id(RED), blow };

    let kick = Order::Strike(
        id(BLUE),
        Some(StrikeOrder {
            target: id(RED),
            blow: PhysicalAttack::Kick,
        }),
    );
    let beside = blue_to_strike(&facing(&mek(&[]), 1, &mek(&[])));
    assert_eq!(
        numbers(beside.check(&kick).unwrap()),
        [(at_red(PhysicalAttack::Kick), 3)]
    );

    // Piloting 5, and 2 for running.
    let charge = Order::Move(
        id(BLUE),
        MoveOrder {
            ramming: Some(id(RED)),
            ..ground(Gait::Run, &[Forward; 3])
        },
    );
    let apart = blue_to_move(&facing(&mek(&[]), 4, &mek(&[])));
    assert_eq!(
        numbers(apart.check(&charge).unwrap()),
        [(at_red(PhysicalAttack::Charge), 7)]
    );
}
