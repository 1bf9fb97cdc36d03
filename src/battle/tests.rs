//! Rule tests as tiny scenarios. Where dice decide, a skill that cannot fail or cannot succeed takes them out.

mod abilities;
mod blows;
mod carriers;
mod combat;
mod conditions;
mod damage;
mod deployment;
mod devices;
mod disabled;
mod explosions;
mod fire_orders;
mod gear;
mod kinds;
mod known;
mod modifiers;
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
use crate::board::{Facing, Hex, Terrain};
use crate::dice::Seed;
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
