use super::*;
use crate::battle::MoveStep::*;
use crate::board::{Bridge, Building, BuildingClass, Exits};

/// A 55-ton Mek of 5/8/5 at the top of a column of hexes, facing down it.
fn lane(hexes: &[Hex]) -> Setup {
    Setup::field(5, 12)
        .with_hexes(|at| hexes.get(at.y as usize).copied())
        .with(Side::Blue, "Glaive GL-5", at(2, 0))
}

fn cost(setup: &Setup, gait: Gait, steps: &[MoveStep]) -> Option<u8> {
    let state = BattleState::new(setup);
    let mover = Mover::new(state.field(), &state[id(0)], gait)?;
    steps
        .iter()
        .try_fold(mover.start(), |move_state, &step| mover.step(&move_state, step))
        .map(|end| end.mp)
}

fn walk(setup: &Setup, seed: u64, steps: &[MoveStep]) -> Battle {
    let mut battle = setup.battle(seed);
    battle.move_unit(id(0), &ground(Gait::Walk, steps));
    battle
}

fn building(class: BuildingClass, height: i16) -> Hex {
    Hex {
        building: Some(Building {
            class,
            strength: class.usual_strength(),
            height,
        }),
        ..Hex::default()
    }
}

#[test]
fn a_step_costs_one_and_what_the_ground_adds() {
    let step_into = |hex| cost(&lane(&[level(0), hex]), Gait::Walk, &[Forward]);
    let costs = [
        (terrain(Terrain::HEAVY_WOODS), Some(3)),
        (terrain(Terrain::LIGHT_WOODS | Terrain::JUNGLE), Some(3)),
        (terrain(Terrain::ULTRA_WOODS), None),
        (terrain(Terrain::SWAMP), Some(2)),
        (terrain(Terrain::MAGMA_CRUST), Some(1)),
        (
            Hex {
                terrain: Terrain::ICE,
                ..water(2)
            },
            Some(2),
        ),
        (water(1), Some(3)),
        (building(BuildingClass::Heavy, 3), Some(4)),
        (level(2), Some(3)),
        (level(3), None),
        (level(-7), Some(4)),
    ];
    for (hex, mp) in costs {
        assert_eq!(step_into(hex), mp, "{hex:?}");
    }
}

#[test]
fn a_road_cancels_the_terrain_but_not_the_climb() {
    let road = |hex| Hex {
        road: Exits(0b1001),
        ..hex
    };
    assert_eq!(
        cost(
            &lane(&[
                road(level(0)),
                road(Hex {
                    level: 1,
                    ..terrain(Terrain::HEAVY_WOODS)
                })
            ]),
            Gait::Walk,
            &[Forward]
        ),
        Some(2)
    );
}

#[test]
fn leaping_and_sprinting_need_their_rules() {
    let mut setup = lane(&[level(3)]);
    setup.rules = OptionalRules::default();
    assert_eq!(
        [
            cost(&setup, Gait::Walk, &[Forward]),
            cost(&setup, Gait::Sprint, &[TurnLeft])
        ],
        [None, None]
    );
    let mut setup = lane(&[]);
    setup.rules.sprinting = true;
    assert_eq!(
        [10, 11].map(|hexes| cost(&setup, Gait::Sprint, &vec![Forward; hexes])),
        [Some(10), None]
    );
}

#[test]
fn a_failed_leap_hurts_the_legs_and_then_falls() {
    // The example of the rules: 50 tons, piloting 5, three levels.
    let setup = Setup::field(1, 2)
        .with_hex(at(0, 0), level(3))
        .with(Side::Blue, "Maul ML-1", at(0, 0));
    let both_failed = (0..).map(|seed| walk(&setup, seed, &[Forward])).find(|battle| {
        let events = battle.events();
        let fell = events
            .iter()
            .any(|event| matches!(event, Event::Fell { levels: 3, .. }));
        fell && !events
            .iter()
            .any(|event| matches!(event, Event::Critical { .. } | Event::LocationLost { .. }))
            && events
                .iter()
                .any(|event| matches!(event, Event::Rolled { cause: RollCause::LeapLegs, roll, .. } if !roll.passed()))
    });
    let battle = both_failed.unwrap();
    assert_eq!(
        rolls(&battle)[..2],
        [(RollCause::LeapLegs, 11), (RollCause::LeapLanding, 8)]
    );
    assert!(rolls(&battle).contains(&(RollCause::AvoidWound, 10)));
    let tally = battle.state()[id(0)].tally;
    assert_eq!(
        (points_lost(&battle, 0), tally.self_damage_before_fire, tally.leaps),
        (2 * 3 + 20, 26, 1)
    );
}

#[test]
fn rubble_water_and_bogs_call_for_their_rolls() {
    let first_roll = |hex| rolls(&walk(&lane(&[level(0), hex]), 1, &[Forward])).first().copied();
    assert_eq!(first_roll(terrain(Terrain::RUBBLE)), Some((RollCause::Rubble, 5)));
    assert_eq!(first_roll(water(1)), Some((RollCause::Water, 4)));
    assert_eq!(first_roll(terrain(Terrain::SWAMP)), Some((RollCause::Bog, 6)));
    assert_eq!(first_roll(terrain(Terrain::DEEP_SNOW)), Some((RollCause::Bog, 5)));
    assert_eq!(first_roll(terrain(Terrain::MUD)), None);
}

#[test]
fn a_fall_or_a_bog_ends_the_move() {
    for (hex, prone, stuck) in [
        (terrain(Terrain::RUBBLE), true, false),
        (terrain(Terrain::SWAMP), false, true),
    ] {
        let setup = lane(&[level(0), hex]).tweak(|entrant| entrant.skills = HOPELESS);
        let battle = walk(&setup, 1, &[Forward; 3]);
        let unit = &battle.state()[id(0)];
        assert_eq!((unit.hex(), unit.pose.prone, unit.stuck), (at(2, 1), prone, stuck));
    }
}

#[test]
fn running_on_after_a_turn_on_pavement_can_skid() {
    let setup = lane(&[terrain(Terrain::PAVEMENT); 12]).tweak(|entrant| entrant.skills = HOPELESS);
    let steps = [Forward, Forward, Forward, TurnLeft, Forward];
    assert_eq!(rolls(&walk(&setup, 1, &steps)), []);
    let mut battle = setup.battle(2);
    battle.move_unit(id(0), &ground(Gait::Run, &steps));
    // Three hexes moved: no modifier, and a slide of two at half a fall's damage each.
    assert_eq!(rolls(&battle)[0], (RollCause::Skid, 14));
    assert_eq!(
        (battle.state()[id(0)].hex(), points_lost(&battle, 0)),
        (at(2, 5), 6 + 2 * 3)
    );
}

#[test]
fn ice_and_crust_break_one_time_in_six_and_half_the_time_under_a_jump() {
    for hex in [
        Hex {
            terrain: Terrain::ICE,
            ..water(1)
        },
        terrain(Terrain::MAGMA_CRUST),
    ] {
        let setup = lane(&[level(0), hex]);
        for (order, share) in [
            (ground(Gait::Walk, &[Forward]), 1.0 / 6.0),
            (Movement::Jump(at(2, 1), Facing::SOUTH).into(), 0.5),
        ] {
            let breaks = |&seed: &u64| {
                let mut battle = setup.battle(seed);
                battle.move_unit(id(0), &order);
                battle.state().board()[at(2, 1)] != hex
            };
            assert!(((0..2_000).filter(breaks).count() as f32 / 2_000.0 - share).abs() < 0.035);
        }
    }
}

#[test]
fn a_leg_with_no_armour_floods_and_topples_the_mek() {
    let setup = lane(&[level(0), water(1)]).tweak(|entrant| {
        entrant.skills = SURE;
        entrant.condition.set_armor(Location::LeftLeg, false, 0);
    });
    let battle = walk(&setup, 1, &[Forward]);
    let unit = &battle.state()[id(0)];
    assert!(unit.condition.is_flooded(Location::LeftLeg) && unit.pose.prone && unit.capabilities.legs_lost >= 1);
}

#[test]
fn a_bridge_bears_a_mek_no_heavier_than_its_strength() {
    for (strength, ends_at) in [(55, 0), (54, -2)] {
        let bridge = Hex {
            bridge: Some(Bridge {
                exits: Exits(0b1001),
                strength,
                height: 0,
            }),
            ..water(2)
        };
        let setup = lane(&[level(0), bridge]);
        assert_eq!(walk(&setup, 1, &[Forward]).state()[id(0)].pose.position.level, ends_at);
    }
}

#[test]
fn magma_burns_a_mek_that_stays_in_it_but_not_one_on_a_bridge_above() {
    let bridge = Some(Bridge {
        exits: Exits(0b1001),
        strength: 100,
        height: 2,
    });
    for (level, burnt) in [(0, true), (2, false)] {
        let setup = lane(&[Hex {
            bridge,
            ..terrain(Terrain::LIQUID_MAGMA)
        }])
        .tweak(|entrant| entrant.start.level = level);
        let mut battle = setup.battle(1);
        play_round(&mut battle, Script::default());
        assert_eq!(points_lost(&battle, 0) > 0, burnt);
    }
}

#[test]
fn a_wall_hurts_a_clumsy_mek_and_the_building_suffers_either_way() {
    let strength_after = |skills, damage| {
        let setup = lane(&[level(0), building(BuildingClass::Medium, 3)]).tweak(|entrant| entrant.skills = skills);
        let battle = walk(&setup, 1, &[Forward]);
        assert_eq!(points_lost(&battle, 0), damage);
        battle.state().board()[at(2, 1)].strength()
    };
    assert_eq!([strength_after(SURE, 0), strength_after(HOPELESS, 4)], [Some(34); 2]);
}

#[test]
fn a_light_roof_falls_in_under_a_jump_and_leaves_rubble() {
    let setup = lane(&[level(0), level(0), building(BuildingClass::Light, 2)]);
    let mut battle = setup.battle(1);
    battle.move_unit(id(0), &Movement::Jump(at(2, 2), Facing::SOUTH).into());
    assert_eq!(
        (battle.state().board()[at(2, 2)], points_lost(&battle, 0)),
        (
            Hex {
                terrain: Terrain::RUBBLE,
                ..level(0)
            },
            18
        )
    );
}

#[test]
fn a_jump_clears_no_more_levels_than_it_has_jets() {
    let lands = |wall| {
        let setup = lane(&[level(0), level(wall)]);
        let mut battle = setup.battle(1);
        battle.try_move(id(0), &Movement::Jump(at(2, 3), Facing::NORTH).into())?;
        Ok(battle.state()[id(0)].hex())
    };
    assert_eq!(
        [lands(5), lands(6)],
        [Ok(at(2, 3)), Err(OrderRefusal::JumpObstructed(at(2, 3)))]
    );
}

#[test]
fn a_mek_tries_to_stand_while_its_mp_last_and_heats_up_for_each_try() {
    let setup = lane(&[]).tweak(|entrant| entrant.skills.piloting = 12);
    let mut battle = setup.battle(1);
    battle.decree(Event::Prone {
        unit: id(0),
        prone: true,
    });
    battle.move_unit(id(0), &ground(Gait::Walk, &[Stand(Facing::SOUTH)]));
    let tries = rolls(&battle)
        .iter()
        .filter(|roll| roll.0 == RollCause::StandingUp)
        .count();
    assert_eq!((tries, battle.state()[id(0)].turn.own_heat), (2, 2 + 1));
}

#[test]
fn a_mek_passes_through_a_friend_but_not_an_enemy() {
    let past = |side| {
        let mut battle = lane(&[]).with(side, "Maul ML-1", at(2, 2)).battle(1);
        battle.try_move(id(0), &ground(Gait::Walk, &[Forward; 3]))?;
        Ok(battle.state()[id(0)].hex())
    };
    assert_eq!(past(Side::Blue), Ok(at(2, 3)));
    assert_eq!(
        past(Side::Red),
        Err(OrderRefusal::Step {
            index: 1,
            fault: StepFault::HexClosed
        })
    );
}

#[test]
fn running_with_a_hit_gyro_calls_for_a_roll_afterwards() {
    let setup = lane(&[]).tweak(|entrant| hit_system(entrant, System::Gyro, Location::CenterTorso));
    let mut battle = setup.battle(1);
    battle.move_unit(id(0), &ground(Gait::Run, &[Forward]));
    assert_eq!(rolls(&battle)[0], (RollCause::RanDamaged, 8));
}

#[test]
fn a_vehicle_whose_bridge_gives_way_goes_no_further() {
    let bridge = Hex {
        bridge: Some(Bridge {
            exits: Exits(0b1001),
            strength: 10,
            height: 1,
        }),
        ..level(0)
    };
    let hexes = [level(1), bridge];
    let field = Setup::field(5, 12).with_hexes(|at| hexes.get(at.y as usize).copied());
    let setup = field.with(Side::Blue, "Rampart Tank", at(2, 0));
    assert_eq!(walk(&setup, 1, &[Forward, Forward]).state()[id(0)].hex(), at(2, 1));
}

#[test]
fn turning_in_the_first_hex_is_not_crossing_it() {
    let setup = lane(&[terrain(Terrain::MAGMA_CRUST)]);
    let battle = walk(&setup, 1, &[TurnLeft, TurnRight, Forward]);
    assert_eq!(
        (battle.state()[id(0)].hex(), battle.state()[id(0)].turn.outside_heat),
        (at(2, 1), 0)
    );
}

#[test]
fn a_mek_with_no_gyro_starts_the_battle_lying_down() {
    let setup = lane(&[]).tweak(|entrant| {
        for _ in 0..2 {
            hit_system(entrant, System::Gyro, Location::CenterTorso);
        }
    });
    assert!(BattleState::new(&setup)[id(0)].pose.prone);
}
