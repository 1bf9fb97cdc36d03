//! The commanders' planning, and whole battles.

use super::{BenchCase, TimedWork};
use crate::battle::{Battle, BattlePlayer, Decision};
use crate::board::{MapKind, Size};
use crate::dev::arena::{self, LARGE, SMALL};
use crate::dice::{Dice, Seed};
use crate::tactics::ArenaSide;

const TEN_TIMES_SMALL: Size = Size {
    width: 101,
    height: 108,
};
const LANCE: usize = 4;
const BATTALION: usize = 36;

/// A battle as it stood when a move was due.
struct MoveDue {
    battle: Battle,
    decision: Decision,
}

/// Each commander plans the same moves in canyons twice: as it is, and with no price on hazards.
pub fn planning() -> Vec<BenchCase> {
    let mut cases = Vec::new();
    for (size, units, battles) in [
        (SMALL, LANCE, 40),
        (LARGE, LANCE, 20),
        (SMALL, BATTALION, 1),
        (LARGE, BATTALION, 1),
    ] {
        for fighter in ArenaSide::BOTH {
            for planner in [fighter, fighter.heedless()] {
                let name = format!("{units} v {units} on {} × {}, {planner:?}", size.width, size.height);
                cases.push(BenchCase::new(name, move || {
                    let record = |run| moves_of(arena::opening(Seed(run), arena::canyon(size, units)), fighter);
                    let recorded: Vec<Vec<MoveDue>> = (0..battles).map(record).collect();
                    let moves = recorded.iter().map(Vec::len).sum();
                    TimedWork::new(move || plan_again(&recorded, planner)).covering(moves)
                }));
            }
        }
    }
    cases
}

/// Lances fight whole battles on each kind of map, and on one of ten times the area. The items are their moves.
pub fn battles_by_area() -> Vec<BenchCase> {
    const BATTLES: u64 = 20;
    let mut cases = Vec::new();
    for kind in MapKind::ALL {
        for size in [SMALL, TEN_TIMES_SMALL] {
            cases.push(BenchCase::new(
                format!("{kind}, {} × {}", size.width, size.height),
                move || {
                    let setup = arena::generated(kind, size, LANCE, &mut Dice::new(Seed(1)));
                    let openings: Vec<Battle> = (0..BATTLES)
                        .map(|run| arena::opening(Seed(run), |_| setup.clone()))
                        .collect();
                    let count_moves = |opening: &Battle| moves_of(opening.clone(), ArenaSide::Expert).len();
                    let moves = openings.iter().map(count_moves).sum();
                    let fight_all = move || {
                        let fight = |opening: &Battle| arena::fight_out(opening.clone(), [ArenaSide::Expert; 2]);
                        openings.iter().map(fight).collect::<Vec<_>>()
                    };
                    TimedWork::new(fight_all).covering(moves)
                },
            ));
        }
    }
    cases
}

/// Fights the battle with this contender on both sides, and keeps it as it stood before each move.
fn moves_of(mut battle: Battle, contender: ArenaSide) -> Vec<MoveDue> {
    let mut commanders = [contender.player(), contender.player()];
    let mut moves = Vec::new();
    while let Some(decision) = battle.pending() {
        if let Decision::Move { .. } = decision {
            moves.push(MoveDue {
                battle: battle.clone(),
                decision,
            });
        }
        battle.consult(&mut commanders[decision.side().index()]);
    }
    moves
}

fn plan_again(recorded: &[Vec<MoveDue>], planner: ArenaSide) {
    for moves in recorded {
        let mut commanders = [planner.player(), planner.player()];
        for MoveDue { battle, decision } in moves {
            let side = decision.side();
            std::hint::black_box(commanders[side.index()].decide(battle.view(side), *decision));
        }
    }
}
