//! Where a battle is fought: one of the player's boards if one suits, or else a generated map.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BoardFile, map_size, routes};
use crate::battle::{Entrant, Going, Objective, OptionalRules, Setup, Side, deploy};
use crate::board::{Board, MapKind};
use crate::dice::Dice;
use crate::unit::Design;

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

/// For this enemy and as many again, and such that they, the convoy and the `own` designs can all cross it.
pub(super) fn choose(
    boards: &[BoardFile],
    objective: Objective,
    enemy: &[Entrant],
    convoy: &[Entrant],
    own: &[&Arc<Design>],
    dice: &mut Dice,
) -> (Ground, Arc<Board>) {
    let mut entrants = [convoy, enemy].concat();
    for design in own {
        if !entrants
            .iter()
            .any(|it| it.side == Side::Blue && Going::of(&it.design) == Going::of(design))
        {
            entrants.push(Entrant::fresh(Side::Blue, Arc::clone(design)));
        }
    }
    let crossable = |board: Board, dice: &mut Dice| {
        let mut entrants = entrants.clone();
        deploy(&board, objective, &mut entrants, dice).ok()?;
        let setup = Setup {
            board: Arc::new(board),
            rules: OptionalRules::default(),
            objective,
            entrants,
        };
        routes::are_open(&setup).then_some(setup.board)
    };
    let mut untried: Vec<_> = boards.iter().collect();
    for _ in 0..MOST_BOARDS_TRIED.min(boards.len()) {
        let file = untried.swap_remove(dice.below(untried.len()));
        let board = (file.read)(&file.path).filter(|board| suits(board, enemy, dice));
        if let Some(board) = board.and_then(|board| crossable(board, dice)) {
            return (Ground::Board(file.name()), board);
        }
    }
    let size = map_size(2 * enemy.len());
    let generated = (0..MOST_BOARDS_TRIED).find_map(|_| {
        let kind = MapKind::random(dice);
        Some((
            Ground::Generated(kind),
            crossable(kind.generate(size, dice.seed()), dice)?,
        ))
    });
    generated.unwrap_or_else(|| (Ground::Generated(MapKind::Plains), Arc::new(Board::open(size))))
}

fn suits(board: &Board, enemy: &[Entrant], dice: &mut Dice) -> bool {
    let size = board.size();
    let mirrored = enemy.iter().map(|entrant| Entrant {
        side: Side::Blue,
        ..entrant.clone()
    });
    let mut trial: Vec<_> = mirrored.chain(enemy.iter().cloned()).collect();
    [size.width, size.height].iter().all(|side| SIDES.contains(side))
        && size.area() >= FEWEST_HEXES_FOR_A_UNIT * trial.len()
        && deploy(board, Objective::LastStanding, &mut trial, dice).is_ok()
        && trial
            .iter()
            .all(|entrant| board.rows_from(entrant.side.home(), entrant.start.hex) < DEEPEST_START)
}
