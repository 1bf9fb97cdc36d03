use std::collections::{BTreeMap, BTreeSet};

use crate::battle::fixture::{at, id};
use crate::battle::tables::{AttackSide, hit_for_roll};
use crate::battle::{Battle, BattleState, Entrant, Event, Gait, Mover, Setup, ShotOrder, Side};
use crate::battle::{Posture, aim};
use crate::board::{Coord, Facing};
use crate::dice::{Dice, Seed};
use crate::megamek::reference::{self, Comparison, ReferenceRow};
use crate::unit::{Design, GunId, Location};

fn gait(word: &str) -> Gait {
    match word {
        "walk" => Gait::Walk,
        "run" => Gait::Run,
        "jump" => Gait::Jump,
        _ => Gait::Still,
    }
}

fn attack_side(word: &str) -> AttackSide {
    AttackSide::ALL
        .into_iter()
        .find(|attack_side| format!("{attack_side:?}").eq_ignore_ascii_case(word))
        .unwrap()
}

/// Adds the unit that a row names in `unit`.
fn place(setup: Setup, side: Side, row: &ReferenceRow, [unit, hex, facing]: [&str; 3]) -> Setup {
    let entrant = Entrant::fresh(side, reference::design(&row[unit]));
    setup.with_entrant(
        entrant,
        reference::hex(&row[hex]),
        Facing::from(row.number::<i16>(facing)),
    )
}

/// The least MP to each hex and facing, by trying every step from everywhere.
fn least_mp(mover: &Mover) -> BTreeMap<(Coord, usize), u8> {
    let start = mover.start();
    let mut least = BTreeMap::new();
    let mut seen = BTreeSet::new();
    let mut open = vec![start];
    if mover.gait() == Gait::Jump {
        let ends = start
            .position
            .hex
            .within(mover.mp_available().into())
            .flat_map(|hex| Facing::ALL.map(|way| (hex, way)));
        open = ends
            .filter_map(|(hex, facing)| mover.jump(start.position, hex, facing))
            .collect();
    }
    while let Some(move_state) = open.pop() {
        let known = least
            .entry((move_state.position.hex, move_state.position.facing.index()))
            .or_insert(u8::MAX);
        *known = move_state.mp.min(*known);
        if seen.insert((
            move_state.position.hex,
            move_state.position.facing.index(),
            move_state.mp,
            move_state.on_road,
            move_state.is_raised(),
        )) && mover.gait() != Gait::Jump
        {
            open.extend(mover.steps().iter().filter_map(|&step| mover.step(&move_state, step)));
        }
    }
    least
}

#[test]
#[ignore = "needs the reference folder"]
fn moves() {
    let mut score = Comparison::default();
    for row in reference::table("tables/moves.tsv") {
        let mut setup = place(
            Setup::on(reference::board(&row["board"])),
            Side::Blue,
            &row,
            ["unit", "start", "facing"],
        );
        setup.rules.leaping = row.flag("leaping");
        let state = BattleState::new(&setup);
        let mover = Mover::new(state.field(), &state[id(0)], gait(&row["mode"]));
        let mover = mover.map(|mover| {
            if row.flag("lateral") {
                mover
            } else {
                mover.without_side_steps()
            }
        });
        let ours = mover.map(|mover| least_mp(&mover)).unwrap_or_default();
        let mut theirs = BTreeMap::new();
        for (hex, costs) in row["reachable"].split(' ').filter_map(|entry| entry.split_once(':')) {
            let costs = costs
                .split(',')
                .enumerate()
                .filter_map(|(facing, mp)| Some((facing, mp.parse::<u8>().ok()?)));
            theirs.extend(costs.map(|(facing, mp)| ((reference::hex(hex), facing), mp)));
        }
        score.check(ours == theirs, || {
            let differing = ours
                .keys()
                .chain(theirs.keys())
                .filter(|end| ours.get(end) != theirs.get(end));
            let shown = differing.take(4).map(|end| {
                format!(
                    "{} facing {}: {:?}, expected {:?}",
                    end.0,
                    end.1,
                    ours.get(end),
                    theirs.get(end)
                )
            });
            format!("case {}: {}", &row["case"], shown.collect::<Vec<_>>().join("; "))
        });
    }
    score.require_percent("moves", 100);
}

fn gun_of(design: &Design, row: &ReferenceRow) -> Option<GunId> {
    let codes = [
        "HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL", "", "", "", "", "FLL", "FRL", "RLL", "RRL",
    ];
    let location = match &row["weapon_location"] {
        "TU" => Location::Turret,
        "FR" => Location::Front,
        code => Location::MEK[codes.iter().position(|known| *known == code)? % 8],
    };
    let mut guns = design
        .guns()
        .filter(|(_, gun)| gun.location == location && gun.rear == row.flag("rear_mounted"));
    guns.find(|(_, gun)| design.part_in(gun.slots.iter().next().unwrap()).unwrap().item.keys[0] == row["weapon"])
        .map(|(id, _)| id)
}

#[test]
#[ignore = "needs the reference folder"]
fn to_hit() {
    let mut score = Comparison::default();
    for row in reference::table("tables/tohit.tsv") {
        let setup = place(
            Setup::on(reference::board(&row["board"])),
            Side::Blue,
            &row,
            ["attacker", "attacker_hex", "attacker_facing"],
        )
        .tweak(|attacker| attacker.skills.gunnery = row.number("gunnery"));
        let setup = place(setup, Side::Red, &row, ["target", "target_hex", "target_facing"]);
        let mut state = BattleState::new(&setup);
        for event in [
            Event::MoveBegan {
                unit: id(0),
                gait: gait(&row["attacker_move"]),
            },
            Event::HeatSettled {
                unit: id(0),
                heat: row.number("attacker_heat"),
            },
            Event::MoveBegan {
                unit: id(1),
                gait: if row.flag("target_jumped") {
                    Gait::Jump
                } else {
                    Gait::Walk
                },
            },
            Event::Moved {
                unit: id(1),
                to: setup.entrants[1].start,
                hexes: row.number("target_hexes_moved"),
            },
            Event::Prone {
                unit: id(1),
                prone: row.flag("target_prone"),
            },
        ] {
            state.apply(&event);
        }
        let attacker = &state[id(0)];
        let target = &state[id(1)];
        let shot = ShotOrder {
            gun: gun_of(&attacker.design, &row).unwrap(),
            attack: 0,
            target: id(1),
        };
        let needed = crate::battle::fixture::to_hit(state.field(), attacker, Posture::Ahead, shot, target);
        // On the very boundary of two sides the rules let the defender choose, so either is right.
        let on_boundary = [if target.move_class.is_mek() { 90 } else { 30 }, 150]
            .contains(&aim::bearing(target.pose, attacker.pose).degrees().abs());
        let side = |side| (!on_boundary).then_some(side);
        let ours = needed.map(|needed| {
            (
                needed.total(),
                side(aim::attack_side(attacker.pose, target, target.pose)),
            )
        });
        score.compare(
            &row,
            ours,
            row["to_hit_rules"]
                .parse()
                .ok()
                .map(|needed| (needed, side(attack_side(&row["side"])))),
        );
    }
    score.require_percent("tohit", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn attrition() {
    const TRIALS: u64 = 4_000;
    let mut score = Comparison::default();
    for row in reference::table("tables/attrition.tsv") {
        let design = reference::design(&row["unit"]);
        let setup = Setup::field(1, 1).with_entrant(Entrant::fresh(Side::Blue, design), at(0, 0), Facing::NORTH);
        let size = row.number("hit_size");
        let attack_side = attack_side(&row["side"]);
        let mut dice = Dice::new(Seed(1));
        let mut hits_to_kill = || {
            let mut battle = Battle::before_first_round(&setup, dice.seed(), None);
            let mut hits = 0.0;
            while battle.state()[id(0)].is_active() {
                battle.hit(
                    id(0),
                    hit_for_roll(&setup.entrants[0].design, attack_side, dice.two_d6()).unwrap(),
                    size,
                );
                hits += 1.0;
            }
            hits
        };
        let trials: Vec<f64> = (0..TRIALS).map(|_| hits_to_kill()).collect();
        let mean = trials.iter().sum::<f64>() / TRIALS as f64;
        let variance = trials.iter().map(|hits| (hits - mean).powi(2)).sum::<f64>() / (TRIALS - 1) as f64;
        let [their_mean, their_deviation, their_trials] =
            ["mean_hits", "sd_hits", "trials"].map(|column| row.number::<f64>(column));
        let errors = (mean - their_mean) / (variance / TRIALS as f64 + their_deviation.powi(2) / their_trials).sqrt();
        score.check(errors.abs() <= 4.0, || {
            format!(
                "{} {size} {attack_side:?}: {mean:.2}, expected {their_mean}",
                &row["unit"]
            )
        });
    }
    score.require_percent("attrition", 100);
}
