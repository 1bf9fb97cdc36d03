//! Each row of the table of planetary conditions.

use super::rig::*;
use super::*;
use crate::battle::aim::{Modifier, Term};
use crate::battle::melee::PhysicalAttack;
use crate::unit::Location::*;

const LASER: &[(Location, &str)] = &[(RightArm, "Medium Laser")];
const CANNON: &[(Location, &str)] = &[(RightArm, "Autocannon/10"), (LeftTorso, "IS Ammo AC/10")];
const MISSILES: &[(Location, &str)] = &[(RightArm, "SRM 6"), (LeftTorso, "IS Ammo SRM-6")];
const PLATOON: &str = "Line Rifles Platoon";
const TANK: &str = "Rampart Tank";
const HOVERCRAFT: &str = "Skua Hovertank";

fn with(change: impl FnOnce(&mut Environment)) -> Environment {
    let mut environment = Environment::default();
    change(&mut environment);
    environment
}

fn at_gravity(gravities: f64) -> Environment {
    with(|it| it.gravity = Gravity::new(gravities).unwrap())
}

fn under(environment: Environment, setup: Setup) -> Setup {
    Setup { environment, ..setup }
}

fn switch(unit: usize, is_on: bool) -> Event {
    Event::Status {
        unit: id(unit),
        change: EffectChange::Searchlight(is_on),
    }
}

/// The state with no searchlight on.
fn unlit(setup: &Setup) -> BattleState {
    let mut state = BattleState::new(setup);
    for unit in 0..setup.entrants.len() {
        state.apply(&switch(unit, false));
    }
    state
}

/// The terms of blue's first gun at red, beyond its skill.
fn shot_terms(state: &BattleState) -> Option<Vec<Term>> {
    let blue = &state[id(BLUE)];
    let line = FiringLine::new(state.field(), state.active(), blue, &state[id(RED)])?;
    let (_, gun) = blue.design.guns().next()?;
    let attack = &gun.attacks[0];
    Some(line.target_number(attack, &line.aim(gun, attack)?).terms()[1..].to_vec())
}

/// What the conditions add to a laser, a cannon and a missile, each on a Mek that has a laser besides.
fn added_to_shots(environment: Environment) -> [Option<i16>; 3] {
    [LASER, CANNON, MISSILES].map(|gear| {
        let gear = [gear, &[(LeftArm, "Small Laser")]].concat();
        let setup = under(environment, facing(&mek(&gear), 3, &mek(&[])));
        let state = unlit(&setup);
        let blue = &state[id(BLUE)];
        let (gun, _) = blue.design.guns().find(|(_, gun)| gun.location == RightArm)?;
        let shot = ShotOrder {
            gun,
            attack: 0,
            target: id(RED),
        };
        let number = fixture::to_hit(state.field(), blue, Posture::Ahead, shot, &state[id(RED)])?;
        Some(number.total() - 4)
    })
}

fn unit_under(environment: Environment, design: &str) -> Combatant {
    BattleState::new(&under(environment, alone(&built_in(design))))[id(BLUE)].clone()
}

fn added_to_piloting(environment: Environment, design: &str) -> i16 {
    let state = BattleState::new(&under(environment, alone(&built_in(design))));
    let unit = &state[id(BLUE)];
    unit.piloting_target(state.field(), unit.pose.position) - 5
}

fn step_cost(state: &BattleState) -> u8 {
    let mover = Mover::without_mp_limit(state.field(), &state[id(BLUE)], Gait::Walk);
    mover.step(&mover.start(), MoveStep::Forward).unwrap().mp
}

#[test]
fn light_adds_to_shots_blows_and_steps_and_a_searchlight_helps_only_at_night() {
    // The shot, the blow and the step, without a searchlight and then with one.
    let rows = [
        (Light::Day, [0, 0, 1], [0, 0, 1]),
        (Light::Dusk, [1, 0, 1], [1, 0, 1]),
        (Light::FullMoon, [2, 0, 2], [0, 0, 1]),
        (Light::Glare, [2, 0, 1], [2, 0, 1]),
        (Light::Moonless, [3, 1, 3], [0, 0, 1]),
        (Light::SolarFlare, [3, 1, 1], [3, 1, 1]),
        (Light::PitchBlack, [4, 2, 4], [1, 0, 4]),
    ];
    for (light, dark, lit) in rows {
        let environment = with(|it| it.light = light);
        let figures = |state_of: fn(&Setup) -> BattleState| {
            let apart = state_of(&under(environment, facing(&mek(LASER), 3, &mek(&[]))));
            let close = state_of(&under(environment, facing(&mek(&[]), 1, &mek(&[]))));
            let [red, blue] = [RED, BLUE].map(|unit| (&close[id(unit)], close[id(unit)].pose));
            let kick = melee::strike(close.field(), blue, red, PhysicalAttack::Kick).unwrap();
            let shot: i16 = shot_terms(&apart).unwrap().iter().map(|(_, value)| value).sum();
            [shot, kick.needed.total() - 3, step_cost(&apart).into()]
        };
        assert_eq!(figures(unlit), dark, "{light:?}");
        assert_eq!(figures(BattleState::new), lit, "{light:?} with searchlights");
    }
}

#[test]
fn a_target_is_lit_by_its_own_searchlight_or_by_a_friends_that_faces_it() {
    let night = with(|it| it.light = Light::Moonless);
    let terms = |facing_of_friend, lamp| {
        let setup =
            facing(&mek(LASER), 3, &mek(&[])).with_entrant(entrant(Side::Blue, &mek(&[])), at(9, 1), facing_of_friend);
        let mut state = unlit(&under(night, setup));
        state.apply(&switch(lamp, true));
        shot_terms(&state).unwrap()
    };
    let lit = [(Modifier::Light, 3), (Modifier::Searchlight, -3)];
    assert_eq!(terms(Facing::NORTH, RED), lit);
    assert_eq!(terms(Facing::SOUTH, 2), lit);
    assert_eq!(terms(Facing::NORTH, 2), [(Modifier::Light, 3)]);
}

#[test]
fn a_searchlight_is_switched_with_a_move_and_only_at_night() {
    let order = MoveOrder {
        switches_searchlight: true,
        ..MoveOrder::default()
    };
    let night = with(|it| it.light = Light::FullMoon);
    let mut battle = under(night, alone(&mek(&[]))).battle(1);
    battle.move_unit(id(BLUE), &order);
    assert!(!battle.state()[id(BLUE)].is_searchlight_on());
    for setup in [alone(&mek(&[])), under(night, alone(&built_in(PLATOON)))] {
        assert_eq!(
            setup.battle(1).try_move(id(BLUE), &order),
            Err(OrderRefusal::NoSearchlight)
        );
    }
}

#[test]
fn a_hit_on_the_front_of_the_torso_breaks_a_searchlight_on_a_seven() {
    let night = with(|it| it.light = Light::FullMoon);
    let setup = under(night, sure(facing(&mek(LASER), 3, &mek(&[]))));
    let is_lost = |event: &Event| {
        matches!(
            event,
            Event::Status {
                change: EffectChange::SearchlightLost,
                ..
            }
        )
        .then_some(1)
    };
    // Of 36 hits from the front 17 strike a torso, and 21 rolls in 36 come to 7 or more.
    let expected = 17.0 / 36.0 * 21.0 / 36.0;
    assert_near(
        mean(&rounds(&setup, 400, || salvo(&setup, BLUE, 0)), is_lost),
        expected,
        0.06,
    );
}

#[test]
fn a_hot_target_shows_in_the_dark() {
    let rows = [
        (Light::Dusk, 24, 0),
        (Light::Dusk, 25, -1),
        (Light::FullMoon, 20, -1),
        (Light::Moonless, 15, -1),
        (Light::PitchBlack, 21, -2),
        (Light::Glare, 29, 0),
    ];
    for (light, heat, expected) in rows {
        let mut state = unlit(&under(with(|it| it.light = light), facing(&mek(LASER), 3, &mek(&[]))));
        state.apply(&Event::HeatSettled { unit: id(RED), heat });
        let terms = shot_terms(&state).unwrap();
        let found = terms.iter().find(|(modifier, _)| *modifier == Modifier::HotTarget);
        assert_eq!(found.map_or(0, |&(_, value)| value), expected, "{light:?} at {heat}");
    }
}

#[test]
fn rain_snow_and_sand_add_to_shots_and_to_a_meks_piloting() {
    use Weather::*;
    // Energy, ballistic and missile weapons, soldiers' weapons, and piloting.
    let rows: [(&[Weather], _, _, _); 5] = [
        (&[LightRain, LightSnow], [0, 0, 0], 1, 0),
        (&[ModerateRain, ModerateSnow, SnowFlurries, Sleet], [1, 1, 1], 1, 0),
        (&[HeavyRain, GustingRain, HeavySnow], [1, 1, 1], 1, 1),
        (&[Downpour], [2, 2, 2], 2, 2),
        (&[BlowingSand], [1, 0, 0], 0, 0),
    ];
    for (kinds, shots, soldiers, piloting) in rows {
        for &weather in kinds {
            let environment = with(|it| it.weather = weather);
            let platoon = under(environment, facing(&built_in(PLATOON), 1, &mek(&[])));
            assert_eq!(added_to_shots(environment), shots.map(Some), "{weather:?}");
            assert_eq!(needed(&platoon, 0), Some(4 + soldiers), "{weather:?}");
            assert_eq!(added_to_piloting(environment, "Maul ML-1"), piloting, "{weather:?}");
            assert_eq!(added_to_piloting(environment, TANK), 0, "{weather:?}");
        }
    }
}

#[test]
fn fog_costs_mp_on_top_of_darkness_and_heavy_fog_spoils_lasers() {
    for (fog, mp, shots) in [(Fog::Light, 2, [0, 0, 0]), (Fog::Heavy, 3, [1, 0, 0])] {
        let environment = with(|it| it.fog = fog);
        assert_eq!(step_cost(&unlit(&under(environment, alone(&mek(&[]))))), mp);
        assert_eq!(added_to_shots(environment), shots.map(Some));
    }
    let worst = with(|it| (it.fog, it.light) = (Fog::Heavy, Light::PitchBlack));
    assert_eq!(step_cost(&unlit(&under(worst, alone(&mek(&[]))))), 6);
}

#[test]
fn wind_turns_shells_and_missiles_aside_and_rocks_meks_and_hovercraft() {
    // Shots, a Mek's and a hovercraft's piloting, and a Mek's walk from 4.
    let rows = [
        (Wind::LightGale, [Some(0), Some(0), Some(0)], [0, 0], 4),
        (Wind::ModerateGale, [Some(0), Some(0), Some(1)], [0, 0], 4),
        (Wind::StrongGale, [Some(0), Some(1), Some(2)], [1, 2], 4),
        (Wind::Storm, [Some(0), Some(2), Some(3)], [3, 3], 4),
        (Wind::Tornado, [Some(2), Some(3), None], [3, 3], 2),
        (Wind::GreatTornado, [Some(3), None, None], [5, 5], 2),
    ];
    for (wind, shots, piloting, walk) in rows {
        let environment = with(|it| it.wind = wind);
        assert_eq!(added_to_shots(environment), shots, "{wind:?}");
        assert_eq!(
            ["Maul ML-1", HOVERCRAFT].map(|design| added_to_piloting(environment, design)),
            piloting
        );
        assert_eq!(unit_under(environment, "Maul ML-1").walk(), walk, "{wind:?}");
    }
    let mut riders = built_in(PLATOON);
    riders.walk = 3;
    let gale = under(with(|it| it.wind = Wind::ModerateGale), alone(&riders));
    assert_eq!(BattleState::new(&gale)[id(BLUE)].walk(), 2);
}

#[test]
fn a_unit_with_nothing_but_missiles_still_fires_in_a_tornado() {
    let setup = under(with(|it| it.wind = Wind::Tornado), facing(&mek(MISSILES), 3, &mek(&[])));
    assert_eq!(shot_terms(&unlit(&setup)).unwrap(), [(Modifier::Wind, 4)]);
}

#[test]
fn interference_spoils_every_shot_but_infantrys() {
    let environment = with(|it| it.has_interference = true);
    assert_eq!(added_to_shots(environment), [Some(2); 3]);
    assert_eq!(
        needed(&under(environment, facing(&built_in(PLATOON), 1, &mek(&[]))), 0),
        Some(4)
    );
}

#[test]
fn the_air_changes_the_speed_of_hovercraft_and_a_lack_of_it_halves_what_is_not_sealed() {
    let rows = [
        (Air::Thin, [4, 4, 7]),
        (Air::High, [4, 4, 10]),
        (Air::VeryHigh, [4, 4, 10]),
        (Air::Trace, [4, 2, 5]),
        (Air::Vacuum, [4, 2, 5]),
    ];
    for (air, walks) in rows {
        let walk = |design| unit_under(with(|it| it.air = air), design).walk();
        assert_eq!(["Maul ML-1", TANK, HOVERCRAFT].map(walk), walks, "{air:?}");
    }
}

#[test]
fn each_ten_degrees_or_part_beyond_the_harmless_is_a_point_of_heat_and_an_mp() {
    // The Mek has 15 heat sinks, and the tank cruises at 4.
    let rows = [
        (50, -15, 4),
        (51, -14, 3),
        (70, -13, 2),
        (-30, -15, 4),
        (-41, -17, 2),
        (400, -3, 1),
    ];
    for (degrees, heat, cruise) in rows {
        let environment = with(|it| it.temperature = Celsius(degrees));
        let state = BattleState::new(&under(environment, alone(&mek(&[]))));
        let unit = &state[id(BLUE)];
        assert_eq!(heat::net_change(state.field(), unit, unit.pose), heat, "{degrees}");
        assert_eq!(unit.walk(), 4);
        assert_eq!(unit_under(environment, TANK).walk(), cruise, "{degrees}");
    }
}

#[test]
fn gravity_scales_mp_and_falls_and_bends_shells_and_missiles() {
    // The Glaive walks 5, jumps 5 and weighs 55 tons, so a fall does 6.
    let rows = [
        (0.5, 10, 3, 2),
        (0.81, 6, 5, 0),
        (0.8, 6, 5, 1),
        (1.2, 4, 7, 1),
        (2.0, 2, 12, 5),
    ];
    for (gravities, mp, fall, shots) in rows {
        let environment = at_gravity(gravities);
        let unit = unit_under(environment, "Glaive GL-5");
        assert_eq!((unit.walk(), unit.fall_damage(0, 0)), (mp, fall), "{gravities}");
        assert_eq!(added_to_shots(environment), [0, shots, shots].map(Some), "{gravities}");
    }
    assert_eq!(
        unit_under(at_gravity(0.5), "Glaive GL-5").jump(),
        2 * unit_under(at_gravity(1.0), "Glaive GL-5").jump()
    );
}

/// The rolls of a move by a pilot who fails them all, and the structure that each leg then lacks.
fn strained(gravities: f64, design: &str, order: &MoveOrder) -> (Vec<(RollCause, i16)>, [u16; 2]) {
    let setup = under(at_gravity(gravities), alone(&built_in(design))).tweak(|entrant| entrant.skills = HOPELESS);
    let mut battle = setup.battle(1);
    battle.move_unit(id(BLUE), order);
    let mut lost = [0, 0];
    for event in battle.events() {
        if let Event::Damaged {
            location,
            armor: 0,
            structure,
            ..
        } = *event
        {
            lost[usize::from(location == RightLeg)] += structure;
        }
    }
    (rolls(&battle).into_iter().take(1).collect(), lost)
}

#[test]
fn outrunning_the_usual_mp_in_low_gravity_risks_a_point_in_each_leg_for_each_mp() {
    let run = |hexes| strained(0.5, "Maul ML-1", &ground(Gait::Run, &vec![MoveStep::Forward; hexes]));
    assert_eq!(run(6), (vec![], [0, 0]));
    assert_eq!(run(9), (vec![(RollCause::LowGravity, 14)], [3, 3]));
}

#[test]
fn a_jump_where_gravity_has_cost_mp_risks_the_legs() {
    let jump = |gravities| {
        strained(
            gravities,
            "Glaive GL-5",
            &Movement::Jump(at(8, 3), Facing::SOUTH).into(),
        )
    };
    assert_eq!(jump(1.05), (vec![], [0, 0]));
    assert_eq!(jump(1.5), (vec![(RollCause::HeavyLanding, 15)], [2, 2]));
}

#[test]
fn in_the_worst_conditions_every_design_is_whole_and_can_take_a_step() {
    let worst = Environment {
        light: Light::PitchBlack,
        weather: Weather::Downpour,
        fog: Fog::Heavy,
        wind: Wind::GreatTornado,
        has_interference: true,
        air: Air::Vacuum,
        temperature: Celsius(1_000),
        gravity: Gravity::new(10.0).unwrap(),
    };
    for design in Catalogue::built_in().designs() {
        if !design.kind().fights() || design.kind() == crate::unit::UnitKind::Fighter {
            continue;
        }
        let mut battle = under(worst, alone(design.blueprint())).battle(1);
        let step = if design.kind().is_infantry() {
            MoveStep::Toward(Facing::SOUTH)
        } else {
            MoveStep::Forward
        };
        let script = Script {
            movement: ground(Gait::Run, &[step]),
            ..Script::default()
        };
        play_round(&mut battle, script);
        let unit = &battle.state()[id(BLUE)];
        assert_eq!(
            (unit.hex(), points_lost(&battle, BLUE)),
            (at(8, 3), 0),
            "{}",
            design.name()
        );
    }
}

#[test]
fn switching_a_kind_off_leaves_the_others_and_sand_needs_its_wind() {
    let rolled = with(|it| (it.light, it.weather, it.wind) = (Light::Dusk, Weather::BlowingSand, Wind::Storm));
    let without = |kind| rolled.without([kind].into_iter().collect()).summary().unwrap();
    assert_eq!(without(ConditionKind::Light), "blowing sand, storm");
    assert_eq!(without(ConditionKind::Wind), "dusk");
    assert_eq!(
        rolled.without(ConditionKind::ALL.into_iter().collect()),
        Environment::default()
    );
}
