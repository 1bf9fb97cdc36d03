//! Units built for a test, and short ways to make them act.

use std::sync::Arc;

use super::*;
use crate::battle::melee::PhysicalAttack;
use crate::unit::{Blueprint, Design, Frame, Item, ItemRole, MekFrame};

pub const RED: usize = 0;
pub const BLUE: usize = 1;

pub fn built_in(name: &str) -> Blueprint {
    Catalogue::built_in().named(name).unwrap().blueprint().clone()
}

/// The design with its own equipment taken out, and these items put in.
pub fn refit(name: &str, gear: &[(Location, &str)]) -> Blueprint {
    let mut blueprint = built_in(name);
    let tech = blueprint.tech;
    let is_mek = blueprint.mek().is_some();
    let item = |name: &str| Item::named(name, tech);
    for section in &mut blueprint.sections {
        section.gear.retain(|gear| {
            item(&String::from(gear.clone())).is_some_and(|item| matches!(item.role, ItemRole::System(_)))
        });
        for &(_, name) in gear.iter().filter(|(location, _)| *location == section.location) {
            let slots = if is_mek {
                item(name).map_or(1, |item| item.slots.max(1))
            } else {
                1
            };
            section.gear.extend((0..slots).map(|_| name.into()));
        }
    }
    blueprint
}

pub fn entrant(side: Side, blueprint: &Blueprint) -> Entrant {
    Entrant::fresh(side, Arc::new(Design::try_from(blueprint.clone()).unwrap()))
}

/// Blue faces red down a column. Red comes first, so that `tweak` changes blue.
pub fn facing(blue: &Blueprint, distance: i16, red: &Blueprint) -> Setup {
    let field = Setup::field(17, 30).with_entrant(entrant(Side::Red, red), at(8, 2 + distance), Facing::NORTH);
    field.with_entrant(entrant(Side::Blue, blue), at(8, 2), Facing::SOUTH)
}

/// With skills that hit and stay upright whenever the rules allow.
pub fn sure(setup: Setup) -> Setup {
    setup.tweak(|entrant| entrant.skills = SURE)
}

/// Every gun of this unit at red, each with this attack or else its last.
pub fn salvo(setup: &Setup, unit: usize, attack: u8) -> Script {
    let shots = setup.entrants[unit].design.guns().map(|(gun, weapon)| ShotOrder {
        gun,
        attack: attack.min(weapon.attacks.len() as u8 - 1),
        target: id(RED),
    });
    Script {
        fire: FireOrder {
            shots: shots.collect(),
            ..FireOrder::default()
        },
        ..Script::default()
    }
}

/// The events of one round, for each of many seeds.
pub fn rounds(setup: &Setup, seeds: u64, script: impl Fn() -> Script) -> Vec<Vec<Event>> {
    let play = |seed| {
        let mut battle = setup.battle(seed);
        play_round(&mut battle, script());
        battle.finish().1
    };
    (0..seeds).map(play).collect()
}

/// The mean of a figure over the events of each round.
pub fn mean(rounds: &[Vec<Event>], figure: impl Fn(&Event) -> Option<u16>) -> f32 {
    rounds.iter().flatten().filter_map(figure).map(f32::from).sum::<f32>() / rounds.len() as f32
}

pub fn damage_to(target: usize) -> impl Fn(&Event) -> Option<u16> {
    move |event| match *event {
        Event::Damaged {
            unit, armor, structure, ..
        } if unit == id(target) => Some(armor + structure),
        _ => None,
    }
}

pub fn hits(event: &Event) -> Option<u16> {
    if let Event::Fired { hits, .. } = *event {
        Some(hits.into())
    } else {
        None
    }
}

/// What blue's first shot needs, if it can be made.
pub fn needed(setup: &Setup, attack: u8) -> Option<i16> {
    first_number(&rounds(setup, 1, || salvo(setup, BLUE, attack)).concat(), BLUE)
}

pub fn first_number(events: &[Event], shooter: usize) -> Option<i16> {
    events.iter().find_map(|event| match event {
        Event::Fired { unit, needed, .. } if *unit == id(shooter) => Some(needed.total()),
        _ => None,
    })
}

#[track_caller]
pub fn assert_near(measured: f32, expected: f32, tolerance: f32) {
    assert!(
        (measured - expected).abs() <= tolerance,
        "{measured}, expected {expected}"
    );
}

/// 50 tons, walking 4, with 15 heat sinks.
pub fn mek(gear: &[(Location, &str)]) -> Blueprint {
    refit("Maul ML-1", gear)
}

pub fn rebuilt(change: impl FnOnce(&mut MekFrame), gear: &[(Location, &str)]) -> Blueprint {
    let mut blueprint = mek(gear);
    let Frame::Mek(frame) = &mut blueprint.frame else {
        unreachable!()
    };
    change(frame);
    blueprint
}

pub fn alone(blueprint: &Blueprint) -> Setup {
    facing(blueprint, 20, &mek(&[]))
}

/// A battle at the first decision that is wanted, with nothing done at those before it.
pub fn at_decision(setup: &Setup, seed: u64, is_wanted: impl Fn(Decision) -> bool) -> Battle {
    let mut battle = Battle::recorded(setup, Seed(seed));
    while !is_wanted(battle.pending().unwrap()) {
        battle.consult(&mut Script::default());
    }
    battle
}

/// Blue's first turn to move, in a round in which red has moved first.
pub fn blue_to_move(setup: &Setup) -> Battle {
    let is_blues = |decision| decision == Decision::Move { side: Side::Blue };
    let mut battles = (0..).map(|seed| at_decision(setup, seed, is_blues));
    battles
        .find(|battle| battle.events()[0] == Event::RoundBegan { first: Side::Red })
        .unwrap()
}

pub fn blue_to_fire(setup: &Setup) -> Battle {
    at_decision(setup, 1, |decision| {
        decision
            == Decision::Fire {
                side: Side::Blue,
                unit: id(BLUE),
            }
    })
}

pub fn blue_to_strike(setup: &Setup) -> Battle {
    at_decision(setup, 1, |decision| {
        decision
            == Decision::Strike {
                side: Side::Blue,
                unit: id(BLUE),
            }
    })
}

/// Blue's troops make this attack on red in place of firing.
pub fn assault(blow: PhysicalAttack) -> Script {
    Script {
        fire: FireOrder {
            assault: Some(StrikeOrder { target: id(RED), blow }),
            ..FireOrder::default()
        },
        ..Script::default()
    }
}
