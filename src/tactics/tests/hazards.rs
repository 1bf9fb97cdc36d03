//! The price of each hazard against what the referee then does.

use rayon::prelude::*;

use crate::battle::MoveStep::*;
use crate::battle::fixture::{at, ground, id};
use crate::battle::{
    BattleState, EffectChange, Entrant, Event, Gait, MoveOrder, Movement, Mover, RollCause, Setup, Side,
};
use crate::board::{Bridge, Building, BuildingClass, Exits, Facing, Hex, Terrain};
use crate::tactics::harm::{
    CRITICAL_HIT, Harm, HazardPricer, MP_LOST, PILOT_HIT, PriceCache, UNIT_LOST, location_loss,
};
use crate::unit::{Location, System};

const TRIALS: u64 = 10_000;

struct HazardCase {
    name: &'static str,
    /// The rows of the board, from the one in which the Mek starts.
    rows: Vec<Hex>,
    order: MoveOrder,
    prepare: fn(&mut Entrant),
    prone: bool,
    for_meks: bool,
}

fn case(name: &'static str, rows: &[Hex], order: MoveOrder) -> HazardCase {
    HazardCase {
        name,
        rows: rows.into(),
        order,
        prepare: |_| {},
        prone: false,
        for_meks: false,
    }
}

fn cases() -> Vec<HazardCase> {
    let clear = Hex::default();
    let step = || ground(Gait::Walk, &[Forward]);
    let jump = || MoveOrder::from(Movement::Jump(at(2, 1), Facing::SOUTH));
    let hex_of = |terrain| Hex { terrain, ..clear };
    let level = |level| Hex { level, ..clear };
    let water = |depth| Hex { depth, ..clear };
    let building = |class: BuildingClass, strength| Hex {
        building: Some(Building {
            class,
            strength,
            height: 3,
        }),
        ..clear
    };
    let bridge = Hex {
        bridge: Some(Bridge {
            exits: Exits(0b1001),
            strength: 15,
            height: 3,
        }),
        ..level(-3)
    };
    let paved = hex_of(Terrain::PAVEMENT);
    let ice = Hex {
        terrain: Terrain::ICE,
        ..water(1)
    };
    let swerve = |gait| ground(gait, &[Forward, Forward, Forward, TurnLeft, Forward]);
    let stripped: fn(&mut Entrant) = |entrant| {
        for location in Location::MEK.into_iter().skip(2) {
            entrant.condition.set_armor(location, false, 2);
        }
    };
    let bare_leg: fn(&mut Entrant) = |entrant| entrant.condition.set_armor(Location::LeftLeg, false, 0);
    let hit_gyro: fn(&mut Entrant) = |entrant| {
        entrant.condition.hit(
            &entrant.design,
            entrant.design.system(System::Gyro).iter().next().unwrap(),
        )
    };
    vec![
        case("leap of 3", &[level(3)], step()),
        case("leap of 6", &[level(6)], step()),
        HazardCase {
            prepare: stripped,
            for_meks: true,
            ..case("leap with thin armour", &[level(4)], step())
        },
        case("leap into water", &[level(3), water(1)], step()),
        case("rubble", &[clear, hex_of(Terrain::RUBBLE)], step()),
        case(
            "two hexes of rubble",
            &[clear, hex_of(Terrain::RUBBLE), hex_of(Terrain::RUBBLE)],
            ground(Gait::Walk, &[Forward; 2]),
        ),
        HazardCase {
            prepare: stripped,
            for_meks: true,
            ..case("rubble with thin armour", &[clear, hex_of(Terrain::RUBBLE)], step())
        },
        case("shallow water", &[clear, water(1)], step()),
        case("deep water", &[water(1), water(2)], step()),
        HazardCase {
            prepare: bare_leg,
            for_meks: true,
            ..case("water with a bare leg", &[clear, water(1)], step())
        },
        case("skid on pavement", &[paved; 8], swerve(Gait::Run)),
        case(
            "skid over a drop",
            &[paved, paved, paved, paved, level(-2), level(-2)],
            ground(Gait::Run, &[Forward, Forward, Forward, TurnLeft, TurnLeft, Forward]),
        ),
        case(
            "sideslip over a drop",
            &[clear, clear, clear, clear, level(-2), level(-2)],
            ground(Gait::Run, &[Forward, Forward, Forward, TurnLeft, TurnLeft, Forward]),
        ),
        case(
            "skid on ice",
            &[hex_of(Terrain::ICE); 4],
            ground(Gait::Walk, &[Forward, TurnLeft, Forward]),
        ),
        case("thin ice", &[clear, ice], step()),
        case("jump onto thin ice", &[clear, ice], jump()),
        case("swamp", &[clear, hex_of(Terrain::SWAMP)], step()),
        case("jump into swamp", &[clear, hex_of(Terrain::SWAMP)], jump()),
        case("deep snow", &[clear, hex_of(Terrain::DEEP_SNOW)], step()),
        case("mud", &[clear, hex_of(Terrain::MUD)], step()),
        case("magma crust", &[clear, hex_of(Terrain::MAGMA_CRUST)], step()),
        case("jump onto crust", &[clear, hex_of(Terrain::MAGMA_CRUST)], jump()),
        case("liquid magma", &[clear, hex_of(Terrain::LIQUID_MAGMA)], step()),
        case("wall", &[clear, building(BuildingClass::Heavy, 90)], step()),
        case("collapse overhead", &[clear, building(BuildingClass::Light, 5)], step()),
        case("weak roof", &[clear, building(BuildingClass::Light, 15)], jump()),
        case("weak bridge", &[clear, bridge], step()),
        HazardCase {
            prepare: hit_gyro,
            for_meks: true,
            ..case("run with a hit gyro", &[], ground(Gait::Run, &[Forward]))
        },
        HazardCase {
            prepare: hit_gyro,
            for_meks: true,
            ..case("jump with a hit gyro", &[], jump())
        },
        HazardCase {
            prone: true,
            for_meks: true,
            ..case("standing up", &[], ground(Gait::Walk, &[Stand(Facing::SOUTH)]))
        },
    ]
}

/// `None` if the unit cannot make this move.
fn predict(setup: &Setup, case: &HazardCase) -> Option<Harm> {
    let mut battle = BattleState::new(setup);
    battle.apply(&Event::Prone {
        unit: id(0),
        prone: case.prone,
    });
    let unit = &battle[id(0)];
    let field = battle.field();
    let prices = PriceCache::of(unit);
    let pricer = HazardPricer::new(field, unit, &prices);
    let gait = if let Movement::Ground(gait, _) = case.order.route {
        gait
    } else {
        Gait::Jump
    };
    let mover = Mover::new(field, unit, gait)?;
    let mut move_states = vec![mover.start()];
    let steps_ordered = if let Movement::Ground(_, steps) = &case.order.route {
        for &step in steps {
            move_states.extend(mover.step(move_states.last()?, step));
        }
        steps.len()
    } else {
        move_states.extend(mover.jump(unit.pose.position, at(2, 1), Facing::SOUTH));
        1
    };
    if move_states.len() != 1 + steps_ordered {
        assert!(!unit.move_class.is_mek() || gait == Gait::Jump, "{}", case.name);
        return None;
    }
    let steps = move_states.windows(2).fold(Harm::NONE, |harm, pair| {
        pricer.after_step(harm, &mover, &pair[0], &pair[1])
    });
    Some(pricer.after_move(steps, &mover, move_states.last()?))
}

struct TrialResult {
    /// The harm is counted in the same points as the prediction.
    points: f32,
    /// The unit ended its move on its feet and free.
    came_through: bool,
}

fn trial(setup: &Setup, case: &HazardCase, seed: u64) -> TrialResult {
    let mut referee = setup.battle(seed);
    referee.decree(Event::Prone {
        unit: id(0),
        prone: case.prone,
    });
    referee.move_unit(id(0), &case.order);
    let unit = &referee.state()[id(0)];
    let is_mek = unit.move_class.is_mek();
    let points = referee.events().iter().map(|event| match *event {
        Event::Removed { .. } if !is_mek => UNIT_LOST,
        Event::LocationLost { .. } | Event::Wounded { .. } if !is_mek => 0.0,
        // What makes a vehicle immobile is counted as lost MP, or as the hit on its engine.
        Event::Status {
            change: EffectChange::Boosted | EffectChange::Immobile,
            ..
        } => 0.0,
        Event::Status { .. } => CRITICAL_HIT,
        Event::Damaged { armor, structure, .. } => f32::from(armor + structure),
        Event::Critical { .. } => CRITICAL_HIT,
        Event::Wounded { .. } => PILOT_HIT,
        Event::LocationLost { location, .. } | Event::Flooded { location, .. } => location_loss(location),
        _ => 0.0,
    });
    let slowed = MP_LOST * f32::from(unit.condition.mp_lost());
    let is_halted = !is_mek
        && (unit.pose.skidded
            || !unit.is_active()
            || referee.events().iter().any(|event| {
                matches!(event, Event::Displaced { .. })
                    || matches!(event, Event::Rolled { cause: RollCause::Sideslip, roll, .. } if !roll.passed())
            }));
    TrialResult {
        points: points.sum::<f32>() + slowed,
        came_through: !unit.pose.prone && !unit.stuck && !is_halted,
    }
}

#[test]
fn expected_harm_is_within_a_tenth_of_ten_thousand_trials() {
    let mut wrong = Vec::new();
    // A poor pilot fails often enough for the mean to be sharp; the quad's is worse by its bonus.
    let meks = [
        ("Glaive GL-5", 7),
        ("Caracal Prime", 7),
        ("Whippet WP-2", 8),
        ("Dray DR-4Q", 9),
    ];
    let others = [
        "Rampart Tank",
        "Tumbrel Missile Truck",
        "Skiff Hovertank",
        "Midge VTOL",
        "Boggart 3",
        "Cuirass Squad",
        "Jump Lancers Platoon",
    ];
    for (design, piloting) in meks.into_iter().chain(others.map(|design| (design, 7))) {
        for case in cases()
            .into_iter()
            .filter(|case| !case.for_meks || !others.contains(&design))
        {
            let setup = Setup::field(5, 10)
                .with_hexes(|hex| case.rows.get(hex.y as usize).copied())
                .with(Side::Blue, design, at(2, 0));
            let setup = setup
                .tweak(|entrant| entrant.skills.piloting = piloting)
                .tweak(case.prepare);
            let Some(expected) = predict(&setup, &case) else {
                continue;
            };
            // Where there is nothing to roll for, a few trials show it.
            let runs = if expected == Harm::NONE { 100 } else { TRIALS };
            let trials: Vec<_> = (0..runs)
                .into_par_iter()
                .map(|seed| trial(&setup, &case, seed))
                .collect();
            let points = trials.iter().map(|trial| trial.points).sum::<f32>() / runs as f32;
            let through = trials.iter().filter(|trial| trial.came_through).count() as f32 / runs as f32;
            let line = format!(
                "{design}, {}: {:.2} points for {points:.2}, through {:.2} for {through:.2}",
                case.name,
                expected.points(),
                expected.completion_chance
            );
            println!("{line}");
            if (expected.points() - points).abs() > 0.1 * points || (expected.completion_chance - through).abs() > 0.05
            {
                wrong.push(line);
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
