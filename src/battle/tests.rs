//! Rule tests as tiny scenarios. Where dice decide, a skill that cannot fail or cannot succeed takes them out.

mod abilities;
mod combat;
mod conditions;
mod damage;
mod devices;
mod explosions;
mod gear;
mod kinds;
mod known;
mod movement;
mod munitions;
mod objectives;
mod previews;
mod reference;
mod refusals;
mod rig;
mod weapons;

use super::fixture::{Script, at, ground, id};
use super::*;
use crate::board::{Facing, Hex, MapKind, Size, Terrain};
use crate::dice::{Dice, Seed};
use crate::unit::{Catalogue, Location, Skills, System};

/// Passes any roll of +2 or less.
const SURE: Skills = Skills {
    gunnery: 0,
    piloting: 0,
};
const HOPELESS: Skills = Skills {
    gunnery: 13,
    piloting: 14,
};

fn level(level: i16) -> Hex {
    Hex {
        level,
        ..Hex::default()
    }
}

fn terrain(terrain: Terrain) -> Hex {
    Hex {
        terrain,
        woods_height: 2,
        ..Hex::default()
    }
}

fn water(depth: i16) -> Hex {
    Hex {
        depth,
        ..Hex::default()
    }
}

/// Each roll's cause and the number that it needed.
fn rolls(battle: &Battle) -> Vec<(RollCause, i16)> {
    battle
        .events()
        .iter()
        .filter_map(|event| {
            if let Event::Rolled { cause, roll, .. } = event {
                Some((*cause, roll.needed))
            } else {
                None
            }
        })
        .collect()
}

fn points_lost(battle: &Battle, unit: usize) -> u32 {
    let unit = &battle.state()[id(unit)];
    unit.design.fresh().total_points() - unit.condition.total_points()
}

fn hit_system(entrant: &mut Entrant, system: System, location: Location) {
    let open = entrant.design.system(system).within(location) & !entrant.condition.hits();
    entrant.condition.hit(&entrant.design, open.iter().next().unwrap());
}

fn play_round(battle: &mut Battle, mut blue: Script) -> Option<Verdict> {
    battle.play_round(&mut [&mut blue, &mut Script::default()])
}

#[test]
fn four_against_seven_move_one_for_one_and_then_one_for_two() {
    let order: String = referee::turn_order(Side::Blue, [4, 7])
        .iter()
        .map(|side| ['b', 'r'][side.index()])
        .collect();
    assert_eq!(order, "brbrrbrrbrr");
}

#[test]
fn a_battle_in_which_nothing_happens_is_a_draw_after_forty_rounds() {
    let setup = Setup::field(5, 5)
        .with(Side::Blue, "Maul ML-1", at(0, 0))
        .with(Side::Red, "Maul ML-1", at(4, 4));
    let mut battle = setup.battle(1);
    let verdict = battle.play_out([&mut Script::default(), &mut Script::default()]);
    assert_eq!(
        (verdict, battle.state().round()),
        (
            Verdict {
                winner: None,
                reason: VictoryReason::RoundLimit,
                field: None
            },
            40
        )
    );
}

#[test]
fn a_unit_leaves_only_by_its_own_edge_or_the_objectives() {
    let leave = |y, objective| {
        let setup = Setup {
            objective,
            ..Setup::field(5, 5)
        }
        .with(Side::Blue, "Maul ML-1", at(2, y))
        .with(Side::Red, "Maul ML-1", at(4, 3));
        let mut battle = setup.battle(1);
        battle.try_move(id(0), &Movement::Leave.into())?;
        Ok(play_round(&mut battle, Script::default()).map(|verdict| (verdict.winner, verdict.reason)))
    };
    assert_eq!(
        leave(0, Objective::LastStanding),
        Ok(Some((Some(Side::Red), VictoryReason::FieldCleared)))
    );
    assert_eq!(leave(4, Objective::LastStanding), Err(OrderRefusal::NotAtAnExit));
    assert_eq!(
        leave(4, Objective::Breakthrough(Side::Blue)),
        Ok(Some((Some(Side::Blue), VictoryReason::BrokeThrough)))
    );
}

#[test]
fn under_double_blind_rules_a_side_sees_only_what_is_in_sight() {
    let enemies_known = |double_blind, ridge| {
        let mut setup = Setup::field(1, 7)
            .with_hex(at(0, 3), level(ridge))
            .with(Side::Blue, "Maul ML-1", at(0, 0))
            .with(Side::Red, "Maul ML-1", at(0, 6));
        setup.rules.double_blind = double_blind;
        let mut battle = setup.battle(1);
        play_round(&mut battle, Script::default());
        SideView::new(battle.state(), Side::Blue).enemies().count()
    };
    assert_eq!(
        [enemies_known(false, 3), enemies_known(true, 0), enemies_known(true, 3)],
        [1, 1, 0]
    );
}

#[test]
fn on_every_kind_of_map_units_start_safe_near_their_edge_and_can_walk_to_the_far_one() {
    let design = Catalogue::built_in().named("Donjon DJ-9").unwrap();
    for (kind, seed) in MapKind::ALL
        .into_iter()
        .flat_map(|kind| (0..25).map(move |seed| (kind, seed)))
    {
        let size = [Size { width: 16, height: 17 }, Size { width: 32, height: 34 }][seed as usize % 2];
        let mut setup = Setup::on(kind.generate(size, Seed(seed)).into());
        setup.rules.leaping = false;
        setup.entrants = Side::BOTH
            .repeat(4)
            .into_iter()
            .map(|side| Entrant::fresh(side, design.clone()))
            .collect();
        deploy(
            &setup.board,
            setup.objective,
            &mut setup.entrants,
            &mut Dice::new(Seed(seed)),
        )
        .unwrap();
        let state = BattleState::new(&setup);
        let board = &*setup.board;
        for unit in state.units() {
            assert!(
                board.rows_from(unit.side.home(), unit.hex()) < size.height / 2,
                "{kind} {seed}"
            );
            assert_eq!(
                Hazard::on_arrival(board, unit, unit.pose.position).count(),
                0,
                "{kind} {seed}"
            );
            let mover = Mover::without_mp_limit(state.field(), unit, Gait::Walk);
            let mut open = vec![unit.pose.position];
            let mut seen = std::collections::BTreeSet::new();
            while let Some(from) = open.pop() {
                let steps = Facing::ALL
                    .map(|facing| mover.step(&mover.start_at(Position { facing, ..from }), MoveStep::Forward));
                let safe = steps
                    .into_iter()
                    .flatten()
                    .map(|move_state| move_state.position)
                    .filter(|to| !board[to.hex].has(Terrain::LIQUID_MAGMA));
                open.extend(safe.filter(|to| seen.insert((to.hex, to.level))));
            }
            assert!(
                seen.iter()
                    .any(|&(hex, _)| board.rows_from(unit.side.home().opposite(), hex) == 0),
                "{kind} {seed}"
            );
        }
    }
}

#[test]
fn a_board_too_small_for_its_units_is_refused() {
    let mut setup = Setup::field(1, 1)
        .with(Side::Blue, "Maul ML-1", at(0, 0))
        .with(Side::Red, "Maul ML-1", at(0, 0));
    assert_eq!(
        deploy(
            &setup.board,
            setup.objective,
            &mut setup.entrants,
            &mut Dice::new(Seed(1))
        ),
        Err(NoRoom::Board { room: 1, units: 2 })
    );
}
