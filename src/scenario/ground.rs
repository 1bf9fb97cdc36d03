//! Where a battle is fought: one of the player's boards if one suits, or else a generated map.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{BoardFile, map_size};
use crate::battle::{Entrant, Objective, Side, deploy};
use crate::board::{Board, MapKind};
use crate::dice::Dice;

const MOST_BOARDS_TRIED: usize = 24;
const SIDES: RangeInclusive<i16> = 15..=51;
const FEWEST_HEXES_FOR_A_UNIT: usize = 25;
/// Every unit must find a start within this many rows of its own edge.
const DEEPEST_START: i16 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ground {
    Generated(MapKind),
    Board(String),
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Generated(kind) => kind.fmt(f),
            Self::Board(name) => write!(f, "the board “{name}”"),
        }
    }
}

/// For this enemy, and as many again.
pub(super) fn choose(boards: &[BoardFile], enemy: &[Entrant], dice: &mut Dice) -> (Ground, Board) {
    let mut untried: Vec<_> = boards.iter().collect();
    for _ in 0..MOST_BOARDS_TRIED.min(boards.len()) {
        let file = untried.swap_remove(dice.below(untried.len()));
        if let Some(board) = (file.read)(&file.path).filter(|board| suits(board, enemy, dice)) {
            return (Ground::Board(file.name()), board);
        }
    }
    let kind = MapKind::random(dice);
    (Ground::Generated(kind), kind.generate(map_size(2 * enemy.len()), dice.seed()))
}

fn suits(board: &Board, enemy: &[Entrant], dice: &mut Dice) -> bool {
    let size = board.size();
    let mirrored = enemy.iter().map(|entrant| Entrant { side: Side::Blue, ..entrant.clone() });
    let mut trial: Vec<_> = mirrored.chain(enemy.iter().cloned()).collect();
    [size.width, size.height].iter().all(|side| SIDES.contains(side))
        && size.area() >= FEWEST_HEXES_FOR_A_UNIT * trial.len()
        && deploy(board, Objective::LastStanding, &mut trial, dice).is_ok()
        && trial.iter().all(|entrant| board.rows_from(entrant.side.home(), entrant.start.hex) < DEEPEST_START)
}
