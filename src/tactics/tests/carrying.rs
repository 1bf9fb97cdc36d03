//! Carriers bring their troops to the fight.

use std::sync::Arc;

use rayon::prelude::*;

use super::*;
use crate::battle::fixture::Script;
use crate::battle::{Battle, Entrant, Objective, OptionalRules, deploy};
use crate::board::{MapKind, Size};
use crate::dev::arena::{self, LARGE, SMALL};
use crate::dice::{Dice, Seed};
use crate::resolve::Odds;
use crate::sweep::{is_full_sweep, sample_or_full};
use crate::unit::{Catalogue, UnitKind};

/// The units of a Star.
const STAR: usize = 5;

/// Blue's troops start aboard the carrier, at the other end of a long field from the enemy.
fn mounted_against(carrier: &str, troops: &str, enemy: &str) -> Setup {
    let mut setup = Setup::field(9, 70)
        .with(Side::Blue, carrier, at(0, 0))
        .with(Side::Blue, troops, at(0, 0))
        .with(Side::Red, enemy, at(0, 0));
    deploy(
        &setup.board,
        setup.objective,
        &mut setup.entrants,
        &mut Dice::new(Seed(1)),
    )
    .unwrap();
    setup
}

/// The battle at the end of the round in which blue's troops get down.
fn once_dismounted(setup: &Setup, blue: ArenaSide, red: &mut dyn BattlePlayer) -> Battle {
    let mut battle = setup.battle(1);
    let mut blue = blue.player();
    while battle.state()[id(1)].carrier().is_some() {
        assert_eq!(battle.play_round(&mut [&mut blue, red]), None);
    }
    battle
}

#[test]
fn passengers_ride_most_of_the_way_and_get_down_short_of_the_enemy() {
    let setup = mounted_against("Charabanc Personnel Carrier", "Line Rifles Platoon", "Maul ML-1");
    for contender in ArenaSide::BOTH {
        let battle = once_dismounted(&setup, contender, &mut Script::default());
        let distance = battle.state()[id(1)].hex().distance(battle.state()[id(2)].hex());
        assert!((1..=16).contains(&distance), "they got down {distance} hexes away");
    }
}

#[test]
fn riders_are_carried_forward_and_get_down_before_the_first_shot() {
    let setup = mounted_against("Caracal Prime", "Mantid Point", "Gaur Prime");
    for contender in ArenaSide::BOTH {
        let battle = once_dismounted(&setup, contender, &mut contender.player());
        let has_anyone_fired = battle.events().iter().any(|event| matches!(event, Event::Fired { .. }));
        assert!(!has_anyone_fired, "{contender:?}");
        let riders = &battle.state()[id(1)];
        let hexes_carried = riders.hex().distance(setup.entrants[1].start.hex);
        let hexes_on_foot = i16::from(riders.top_speed() * battle.state().round());
        assert!(
            hexes_carried >= 2 * hexes_on_foot,
            "{contender:?} carried them {hexes_carried} hexes"
        );
    }
}

/// A Nova of random OmniMeks faces the same Nova on foot or, at a base, the same Meks alone.
fn novas(size: Size, objective: Objective, rider: Option<Side>, dice: &mut Dice) -> Setup {
    let catalogue = Catalogue::built_in();
    let mut omnimeks = catalogue.designs().to_vec();
    omnimeks.retain(|design| design.kind() == UnitKind::Mek && design.name().ends_with("Prime"));
    let mut nova = Vec::new();
    for _ in 0..STAR {
        nova.push(Arc::clone(dice.pick(&omnimeks).unwrap()));
        nova.push(Arc::clone(catalogue.named("Mantid Point").unwrap()));
    }
    let empty = Setup {
        board: Arc::new(MapKind::random(dice).generate(size, dice.seed())),
        rules: OptionalRules::default(),
        environment: Default::default(),
        objective,
        entrants: Vec::new(),
    };
    let mut setup = arena::mirrored(empty, &nova);
    if let Objective::BaseAttack(attacker) = objective {
        let is_present = |entrant: &Entrant| entrant.side == attacker || entrant.design.kind() == UnitKind::Mek;
        setup.entrants.retain(is_present);
    }
    for entrant in &mut setup.entrants {
        entrant.orders.rides = Some(entrant.side) == rider;
    }
    setup
}

#[test]
#[ignore = "it fights thousands of large battles in a full sweep"]
fn a_nova_does_no_worse_for_riding_and_better_where_it_has_far_to_go() {
    const EVEN_WITHIN: f64 = 4.0;
    const CLEAR_GAIN: f64 = 5.0;
    let battles = sample_or_full(20, 1000);
    for size in [SMALL, LARGE] {
        let fight = |run: u64| {
            // Each setup is fought twice, with each side riding in turn.
            let rider = Side::BOTH[run as usize % 2];
            let opening = arena::opening(Seed(run / 2), |dice| {
                novas(size, Objective::LastStanding, Some(rider), dice)
            });
            let mut odds = arena::fight_out(opening, [ArenaSide::Expert; 2]);
            if rider == Side::Red {
                odds.sides.reverse();
            }
            odds
        };
        let odds: Odds = (0..battles).into_par_iter().map(fight).sum();
        let percent = arena::percent_of_decided(&odds);
        println!("a Nova that rides against one that walks, on {size:?}: {percent:.1}%");
        assert!(!is_full_sweep() || percent >= 50.0 - EVEN_WITHIN);
    }
    for objective in [Objective::BaseAttack(Side::Blue), Objective::Breakthrough(Side::Blue)] {
        let [riding, walking] = [Some(Side::Blue), None].map(|rider| {
            let odds = arena::sweep(battles, [ArenaSide::Expert; 2], |dice| {
                novas(LARGE, objective, rider, dice)
            });
            arena::percent_of_decided(&odds)
        });
        println!("{objective:?} on a large map: {riding:.1}% riding, {walking:.1}% walking");
        assert!(!is_full_sweep() || riding >= walking + CLEAR_GAIN);
    }
}
