//! Each ability changes a battle as its rule says, and a leader's skill changes the initiative.

use super::rig::*;
use super::*;
use crate::battle::aim::Modifier;
use crate::battle::melee::{self, PhysicalAttack};
use crate::unit::Location::*;
use crate::unit::{Abilities, Ability, Attack, BattleValue, Tactics};

const LASER: (Location, &str) = (RightArm, "Large Laser");
const CANNON: [(Location, &str); 2] = [(RightArm, "Autocannon/10"), (LeftTorso, "IS Ammo AC/10")];
const MISSILES: [(Location, &str); 2] = [(RightArm, "LRM 20"), (LeftTorso, "IS Ammo LRM-20")];
/// Blue's first step from where [`facing`] puts it leads here.
const AHEAD: crate::board::Coord = crate::board::Coord { x: 8, y: 3 };

/// A figure for the setup as it is, and then with the ability given to this unit.
fn compare<T>(ability: Ability, unit: usize, mut setup: Setup, figure: impl Fn(&Setup) -> T) -> [T; 2] {
    let without = figure(&setup);
    setup.entrants[unit].abilities = Abilities::default().with(ability);
    [without, figure(&setup)]
}

/// The events of a round that these come before.
fn round_after(setup: &Setup, before: &[Event], blue: Script, red: Script) -> Battle {
    let mut battle = setup.battle(1);
    for event in before {
        battle.decree(event.clone());
    }
    let (mut blue, mut red) = (blue, red);
    battle.play_round(&mut [&mut blue, &mut red]);
    battle
}

fn moving(movement: MoveOrder) -> Script {
    Script {
        movement,
        ..Script::default()
    }
}

fn hot(heat: u8) -> [Event; 1] {
    [Event::HeatSettled { unit: id(BLUE), heat }]
}

/// What blue's last shot or blow needed. If the ability lowers or raises it, the ability must be named in it.
fn last_number(ability: Ability, setup: &Setup, battle: &Battle) -> i16 {
    let mut numbers = battle.events().iter().filter_map(|event| match event {
        Event::Fired { needed, .. } | Event::Struck { needed, .. } => Some(needed),
        _ => None,
    });
    let number = numbers.next_back().unwrap();
    let is_named = number
        .terms()
        .iter()
        .any(|&(modifier, _)| modifier == Modifier::Ability(ability));
    assert_eq!(
        is_named,
        setup.entrants.iter().any(|entrant| entrant.abilities.has(ability))
    );
    number.total()
}

fn own_shot(ability: Ability, setup: Setup, before: &[Event], movement: MoveOrder) -> [i16; 2] {
    compare(ability, BLUE, setup, |setup| {
        let script = Script {
            movement: movement.clone(),
            ..salvo(setup, BLUE, 0)
        };
        last_number(ability, setup, &round_after(setup, before, script, Script::default()))
    })
}

fn standing_shot(ability: Ability, gear: &[(Location, &str)], distance: i16) -> [i16; 2] {
    own_shot(
        ability,
        facing(&mek(gear), distance, &mek(&[])),
        &[],
        MoveOrder::default(),
    )
}

/// A laser's shot at red, which has the ability and makes this move.
fn shot_at(ability: Ability, design: &str, hex: Hex, movement: MoveOrder) -> [i16; 2] {
    let setup = facing(&mek(&[LASER]), 4, &built_in(design)).with_hexes(|place| (place.y >= 5).then_some(hex));
    compare(ability, RED, setup, |setup| {
        let battle = round_after(setup, &[], salvo(setup, BLUE, 0), moving(movement.clone()));
        last_number(ability, setup, &battle)
    })
}

fn step_cost(setup: &Setup) -> u8 {
    let mut state = BattleState::new(setup);
    state.apply(&Event::Status {
        unit: id(BLUE),
        change: EffectChange::Searchlight(false),
    });
    let mover = Mover::without_mp_limit(state.field(), &state[id(BLUE)], Gait::Walk);
    mover.step(&mover.start(), MoveStep::Forward).unwrap().mp
}

fn step_into(ability: Ability, hex: Hex) -> [u8; 2] {
    compare(ability, BLUE, alone(&mek(&[])).with_hex(AHEAD, hex), step_cost)
}

/// What the first roll for this cause needed, which the log must be able to put down to the ability.
fn roll(ability: Ability, cause: RollCause, setup: Setup, before: &[Event], movement: MoveOrder) -> [i16; 2] {
    compare(ability, BLUE, setup, |setup| {
        let battle = round_after(setup, before, moving(movement.clone()), Script::default());
        let named = battle.state()[id(BLUE)].roll_terms(battle.state().board(), cause);
        let has_it = setup.entrants[BLUE].abilities.has(ability);
        assert_eq!(named.terms() == [(Modifier::Ability(ability), -1)], has_it);
        rolls(&battle).into_iter().find(|&(found, _)| found == cause).unwrap().1
    })
}

fn roll_on_entering(ability: Ability, cause: RollCause, hex: Hex) -> [i16; 2] {
    let setup = alone(&mek(&[])).with_hex(AHEAD, hex);
    roll(ability, cause, setup, &[], ground(Gait::Walk, &[MoveStep::Forward]))
}

/// The wounds that a bin of one machine gun round does, which leaves the Mek standing.
fn wounds_from_an_explosion(setup: &Setup) -> u8 {
    let mut setup = setup.clone();
    let design = setup.entrants[BLUE].design.clone();
    let (bin, part) = design.bins().next().unwrap();
    setup.entrants[BLUE].condition.set_shots(bin, 1);
    let mut battle = setup.battle(1);
    battle.strike_slot(id(BLUE), part.slots.iter().next().unwrap());
    battle.state()[id(BLUE)].crew.wounds
}

fn initiatives(setup: &Setup) -> Vec<Initiative> {
    let events = rounds(setup, 600, Script::default).concat();
    let rolled = events.iter().filter_map(|event| match *event {
        Event::InitiativeRolled(initiative) => Some(initiative),
        _ => None,
    });
    rolled.collect()
}

fn share_won_by_blue(setup: &Setup) -> f32 {
    let all = initiatives(setup);
    all.iter().filter(|initiative| initiative.loser() == Side::Red).count() as f32 / all.len() as f32
}

fn check(ability: Ability) {
    let forward = |gait| ground(gait, &[MoveStep::Forward]);
    let with_ammunition = || {
        alone(&mek(&[
            (LeftArm, "Machine Gun"),
            (LeftArm, "IS Machine Gun Ammo - Half"),
        ]))
    };
    match ability {
        Ability::Sniper => {
            assert_eq!(standing_shot(ability, &[LASER], 8), [6, 5]);
            assert_eq!(standing_shot(ability, &[LASER], 14), [8, 6]);
        }
        Ability::EnergyGunner => assert_eq!(standing_shot(ability, &[LASER], 3), [4, 3]),
        Ability::BallisticGunner => assert_eq!(standing_shot(ability, &CANNON, 3), [4, 3]),
        Ability::MissileGunner => assert_eq!(standing_shot(ability, &MISSILES, 7), [4, 3]),
        Ability::MultiTasker => {
            let setup =
                facing(&mek(&[LASER, (LeftArm, "Large Laser")]), 3, &mek(&[])).with(Side::Red, "Maul ML-1", at(9, 5));
            let second_shot = |setup: &Setup| {
                let mut script = salvo(setup, BLUE, 0);
                script.fire.shots[1].target = id(2);
                last_number(ability, setup, &round_after(setup, &[], script, Script::default()))
            };
            assert_eq!(compare(ability, BLUE, setup, second_shot), [5, 4]);
        }
        Ability::ClusterHitter => {
            let setup = sure(facing(&mek(&MISSILES), 7, &mek(&[])));
            let [usual, better] = compare(ability, BLUE, setup, |setup| {
                mean(&rounds(setup, 300, || salvo(setup, BLUE, 0)), hits)
            });
            // These are the means of the cluster table's row for 20, on 2d6 and on 2d6 + 1.
            assert_near(usual, 12.7, 0.5);
            assert_near(better, 14.0, 0.5);
        }
        Ability::HoppingJack | Ability::JumpingJack => {
            let setup = facing(&built_in("Whippet WP-2"), 3, &mek(&[]));
            let numbers = own_shot(ability, setup, &[], Movement::Jump(AHEAD, Facing::SOUTH).into());
            assert_eq!(numbers, [7, if ability == Ability::HoppingJack { 6 } else { 5 }]);
        }
        Ability::MeleeSpecialist => {
            let kick = |setup: &Setup| {
                let script = Script {
                    strike: Some(StrikeOrder {
                        target: id(RED),
                        blow: PhysicalAttack::Kick,
                    }),
                    ..Script::default()
                };
                let battle = round_after(setup, &[], script, Script::default());
                (
                    last_number(ability, setup, &battle),
                    battle.events().iter().find_map(damage_to(RED)),
                )
            };
            let setup = sure(facing(&mek(&[]), 1, &mek(&[])));
            assert_eq!(compare(ability, BLUE, setup, kick), [(-2, Some(10)), (-3, Some(11))]);
        }
        Ability::ManeuveringAce => {
            let side_step = |setup: &Setup| {
                setup
                    .battle(1)
                    .try_move(id(BLUE), &ground(Gait::Walk, &[MoveStep::Sideways(1)]))
                    .is_ok()
            };
            assert_eq!(compare(ability, BLUE, alone(&mek(&[])), side_step), [false, true]);
            let paved = alone(&mek(&[])).with_hexes(|_| Some(terrain(Terrain::PAVEMENT)));
            let turn = ground(Gait::Run, &[MoveStep::Forward, MoveStep::TurnLeft, MoveStep::Forward]);
            assert_eq!(roll(ability, RollCause::Skid, paved, &[], turn), [4, 3]);
        }
        Ability::HotDog => {
            // It sheds 15 of the 35 before it rolls.
            for (cause, numbers) in [(RollCause::AvoidShutdown, [6, 5]), (RollCause::AvoidExplosion, [4, 3])] {
                assert_eq!(
                    roll(ability, cause, with_ammunition(), &hot(35), MoveOrder::default()),
                    numbers
                );
            }
        }
        Ability::SomeLikeItHot => {
            let setup = facing(&mek(&[LASER]), 3, &mek(&[]));
            assert_eq!(own_shot(ability, setup, &hot(13), MoveOrder::default()), [6, 5]);
        }
        Ability::PainResistance => {
            assert_eq!(
                compare(ability, BLUE, with_ammunition(), wounds_from_an_explosion),
                [2, 1]
            );
            let setup = alone(&mek(&[])).tweak(|entrant| entrant.wounds = 3);
            let out_cold = [Event::Conscious {
                unit: id(BLUE),
                conscious: false,
            }];
            assert_eq!(
                roll(
                    ability,
                    RollCause::StayConscious,
                    setup,
                    &out_cold,
                    MoveOrder::default()
                ),
                [7, 6]
            );
        }
        Ability::IronMan => assert_eq!(
            compare(ability, BLUE, with_ammunition(), wounds_from_an_explosion),
            [2, 1]
        ),
        Ability::TacticalGenius => {
            // The second try is against a roll that has won once, and so succeeds less than half the time.
            let [usual, better] = compare(ability, BLUE, alone(&mek(&[])), share_won_by_blue);
            assert_near(usual, 0.5, 0.06);
            assert_near(better, 0.67, 0.06);
        }
        Ability::ForestRanger => {
            assert_eq!(step_into(ability, terrain(Terrain::HEAVY_WOODS)), [3, 2]);
            assert_eq!(
                shot_at(ability, "Maul ML-1", terrain(Terrain::LIGHT_WOODS), forward(Gait::Walk)),
                [5, 6]
            );
        }
        Ability::Mountaineer => {
            assert_eq!(step_into(ability, terrain(Terrain::ROUGH)), [2, 1]);
            assert_eq!(step_into(ability, level(2)), [3, 2]);
            assert_eq!(
                roll_on_entering(ability, RollCause::Rubble, terrain(Terrain::RUBBLE)),
                [5, 4]
            );
        }
        Ability::SwampBeast => {
            assert_eq!(step_into(ability, terrain(Terrain::SWAMP)), [2, 1]);
            assert_eq!(
                roll_on_entering(ability, RollCause::Bog, terrain(Terrain::SWAMP)),
                [6, 5]
            );
            assert_eq!(
                shot_at(ability, "Maul ML-1", terrain(Terrain::MUD), forward(Gait::Run)),
                [4, 5]
            );
        }
        Ability::Frogman => {
            assert_eq!(step_into(ability, water(1)), [3, 3]);
            assert_eq!(step_into(ability, water(2)), [6, 5]);
            let setup = alone(&built_in("Whippet WP-2")).with_hex(AHEAD, water(2));
            assert_eq!(roll(ability, RollCause::Water, setup, &[], forward(Gait::Walk)), [5, 4]);
            let mut setup = facing(&mek(&[]), 1, &mek(&[]));
            for hex in [BLUE, RED].map(|unit| setup.entrants[unit].start.hex) {
                setup = setup.with_hex(hex, water(2));
            }
            for entrant in &mut setup.entrants {
                entrant.start.level = -2;
            }
            let kicks = compare(ability, BLUE, setup, |setup| {
                let state = BattleState::new(setup);
                let [blue, red] = [BLUE, RED].map(|unit| (&state[id(unit)], state[id(unit)].pose));
                melee::strike(state.field(), blue, red, PhysicalAttack::Kick)
                    .unwrap()
                    .needed
                    .total()
            });
            assert_eq!(kicks, [3, 2]);
        }
        Ability::Nightwalker => {
            let mut setup = alone(&mek(&[]));
            setup.environment.light = Light::PitchBlack;
            assert_eq!(compare(ability, BLUE, setup, step_cost), [4, 1]);
        }
        Ability::ShakyStick => assert_eq!(
            shot_at(ability, "Midge VTOL", Hex::default(), MoveOrder::default()),
            [5, 6]
        ),
        Ability::UrbanGuerrilla => {
            let paved = terrain(Terrain::PAVEMENT);
            assert_eq!(
                shot_at(ability, "Line Rifles Platoon", paved, MoveOrder::default()),
                [4, 5]
            );
            for (ground, expected) in [(paved, [2.0, 1.0]), (Hex::default(), [2.0, 2.0])] {
                let setup = facing(&mek(&[]), 1, &built_in("Line Rifles Platoon")).with_hex(AHEAD, ground);
                let factors = compare(ability, RED, setup, |setup| {
                    let state = BattleState::new(setup);
                    state[id(RED)].vulnerability(state.board(), &Attack::default())
                });
                assert_eq!(factors, expected);
            }
        }
    }
}

#[test]
fn every_ability_changes_a_battle_by_its_rule() {
    for ability in Ability::ALL {
        println!("{ability:?}");
        check(ability);
    }
}

#[test]
fn every_ability_fits_some_design_and_adds_to_its_strength_and_to_no_others() {
    for ability in Ability::ALL {
        let mut fits = 0;
        for design in Catalogue::built_in()
            .designs()
            .iter()
            .filter(|design| design.kind().fights())
        {
            let plain = Entrant::fresh(Side::Blue, design.clone());
            let able = Entrant {
                abilities: Abilities::default().with(ability),
                ..plain.clone()
            };
            if ability.fits(design) {
                fits += 1;
                assert!(
                    able.value() > plain.value() || plain.value() < BattleValue(50),
                    "{ability:?}"
                );
            } else {
                assert_eq!((able.value(), able.crew()), (plain.value(), plain.crew()));
            }
        }
        assert!(fits > 0, "{ability:?}");
    }
}

#[test]
fn abilities_are_read_and_written_by_megameks_names() {
    let read = Abilities::from_options("jumping_jack::weapon_specialist Medium Laser::tm_frogman::::cluster_master");
    assert_eq!(read.to_string(), "Cluster Hitter, Jumping Jack, Frogman");
    assert_eq!(read.to_options(), "cluster_hitter::jumping_jack::tm_frogman");
    let all: Abilities = Ability::ALL.into_iter().collect();
    assert_eq!(Abilities::from_options(&all.to_options()), all);
}

#[test]
fn the_two_jumping_abilities_do_not_add_up() {
    let mut setup = facing(&built_in("Whippet WP-2"), 3, &mek(&[]));
    setup.entrants[BLUE].abilities = [Ability::HoppingJack, Ability::JumpingJack].into_iter().collect();
    assert_eq!(setup.entrants[BLUE].crew().abilities.to_string(), "Jumping Jack");
}

#[test]
fn a_leader_adds_to_the_initiative_only_while_on_the_field() {
    let led = alone(&mek(&[])).tweak(|entrant| entrant.tactics = Tactics(2));
    // With +2 a side wins 861 throws in 1,296 and loses 310; the rest are ties.
    assert_near(share_won_by_blue(&led), 861.0 / 1_171.0, 0.06);
    let late = led.tweak(|entrant| entrant.arrives = 3);
    assert!(initiatives(&late).iter().all(|initiative| initiative.tactics == [0, 0]));
}
