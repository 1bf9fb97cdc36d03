//! Whole battles in conditions, and with crews that have abilities.

use super::*;
use crate::battle::{Air, Celsius, EffectChange, Environment, Event, Fog, Gravity, Light, RollCause, Weather, Wind};
use crate::unit::{Ability, Tactics};

/// Each kind of condition is other than standard about one time in three.
fn random_environment(dice: &mut Dice) -> Environment {
    let any = Environment {
        light: *dice.pick(Light::ALL).unwrap(),
        weather: *dice.pick(Weather::ALL).unwrap(),
        fog: *dice.pick(Fog::ALL).unwrap(),
        wind: *dice.pick(Wind::ALL).unwrap(),
        has_interference: true,
        air: *dice.pick(Air::ALL).unwrap(),
        temperature: Celsius(dice.between(-120, 160)),
        gravity: Gravity::new(f64::from(dice.between(10, 250)) / 100.0).unwrap(),
    };
    any.without(
        crate::battle::ConditionKind::ALL
            .into_iter()
            .filter(|_| dice.percent(60))
            .collect(),
    )
}

pub fn record_in_conditions(seed: u64) -> Record {
    let mut matchup = random_matchup(seed);
    let mut dice = Dice::new(Seed(seed).branch(1));
    matchup.setup.environment = random_environment(&mut dice);
    for entrant in &mut matchup.setup.entrants {
        entrant.abilities = Ability::ALL.into_iter().filter(|_| dice.percent(30)).collect();
        entrant.tactics = Tactics(dice.below(3) as u8);
    }
    let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
    Record::fight(setup, matchup.commanders, dice).0
}

/// A commander panics in a test if its order is illegal, or if one of its bounds cuts off the best move.
#[test]
fn in_any_conditions_and_with_any_abilities_the_commanders_give_legal_orders() {
    for seed in 0..crate::sweep::sample_or_full(24, 2_000) {
        assert_eq!(record_in_conditions(seed).audit(), Ok(()), "seed {seed}");
    }
}

/// Two light and two medium Meks on each side, on open ground.
fn lances(environment: Environment, commander: CommanderKind, seed: u64) -> Record {
    let mut setup = Setup::field(16, 20);
    setup.environment = environment;
    for side in Side::BOTH {
        for name in ["Whippet WP-2", "Glaive GL-5"] {
            let design = Catalogue::built_in().named(name).unwrap().clone();
            setup.entrants.push(Entrant::fresh(side, design));
        }
    }
    let commanders = [commander; 2];
    let (setup, dice) = Matchup { setup, commanders }.run(Seed(seed), 0).unwrap();
    Record::fight(setup, commanders, dice).0
}

#[test]
fn at_night_both_commanders_fight_by_searchlight_to_a_finish() {
    let night = Environment {
        light: Light::Moonless,
        ..Environment::default()
    };
    for commander in CommanderKind::ALL {
        let record = lances(night, commander, 1);
        let (mut shots, mut lit_shots) = (0, 0);
        for event in &record.events {
            if let Event::Fired { needed, .. } = event {
                shots += 1;
                lit_shots += needed
                    .terms()
                    .contains(&(crate::battle::aim::Modifier::Searchlight, -3)) as u32;
            }
        }
        assert!(3 * lit_shots > shots, "{lit_shots} of {shots}");
        assert!(record.final_state().round() < Setup::LAST_ROUND);
    }
}

#[test]
fn a_mek_puts_its_searchlight_out_among_enemies_that_have_none_and_outgun_it() {
    let mut setup = Setup::field(9, 9).with(Side::Blue, "Whippet WP-2", crate::battle::fixture::at(4, 3));
    for x in 2..7 {
        setup = setup.with(Side::Red, "Mantid Point", crate::battle::fixture::at(x, 4));
    }
    setup.environment.light = Light::PitchBlack;
    for commander in CommanderKind::ALL {
        let (record, _) = Record::fight(setup.clone(), [commander; 2], Seed(1));
        let switched_off = |event: &Event| {
            matches!(
                event,
                Event::Status {
                    change: EffectChange::Searchlight(false),
                    ..
                }
            )
        };
        assert!(record.events.iter().any(switched_off), "{commander:?}");
    }
}

#[test]
fn in_low_gravity_the_commanders_seldom_strain_their_legs() {
    let light_world = Environment {
        gravity: Gravity::new(0.5).unwrap(),
        ..Environment::default()
    };
    for commander in CommanderKind::ALL {
        let record = lances(light_world, commander, 2);
        let count = |is_counted: fn(&Event) -> bool| record.events.iter().filter(|event| is_counted(event)).count();
        let moves = count(|event| matches!(event, Event::MoveEnded { .. }));
        let strains = count(|event| {
            matches!(
                event,
                Event::Rolled {
                    cause: RollCause::LowGravity,
                    ..
                }
            )
        });
        assert!(
            4 * strains < moves,
            "{commander:?} took the risk in {strains} of {moves} moves"
        );
    }
}
