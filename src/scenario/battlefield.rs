//! Where a battle is fought: one of the player's boards if one suits, or else a generated map.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BoardFile, Locale, map_size, routes};
use crate::battle::{Entrant, Environment, MoveClass, Objective, OptionalRules, Setup, Side, deploy};
use crate::board::{Board, MapKind};
use crate::dice::Dice;
use crate::unit::Design;

const MOST_BOARDS_TRIED: usize = 24;
const SIDE_LENGTHS: RangeInclusive<i16> = 15..=51;
const FEWEST_HEXES_FOR_A_UNIT: usize = 25;
/// Every unit must find a start within this many rows of its own edge.
const DEEPEST_START: i16 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapSource {
    Generated(MapKind),
    Board(String),
}

impl MapSource {
    /// `None` for one of the player's boards.
    pub(super) fn kind(&self) -> Option<MapKind> {
        match *self {
            Self::Generated(kind) => Some(kind),
            Self::Board(_) => None,
        }
    }
}

impl fmt::Display for MapSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Generated(kind) => kind.fmt(f),
            Self::Board(name) => write!(f, "the board “{name}”"),
        }
    }
}

/// Picks a map with room for twice the enemy's number, which the enemy, the convoy and the `own` designs can all cross.
pub(super) fn choose(
    boards: &[BoardFile],
    locale: Option<Locale>,
    objective: Objective,
    enemy: &[Entrant],
    convoy: &[Entrant],
    own: &[&Arc<Design>],
    dice: &mut Dice,
) -> (MapSource, Arc<Board>) {
    let mut entrants = [convoy, enemy].concat();
    for design in own {
        let is_alike =
            |entrant: &Entrant| entrant.side == Side::Blue && MoveClass::of(&entrant.design) == MoveClass::of(design);
        // One unit stands for all those that move as it does.
        if !entrants.iter().any(is_alike) {
            entrants.push(Entrant::fresh(Side::Blue, Arc::clone(design)));
        }
    }
    let mut untried: Vec<_> = boards.iter().collect();
    for _ in 0..MOST_BOARDS_TRIED.min(boards.len()) {
        let file = untried.swap_remove(dice.below(untried.len()));
        if let Some(board) = (file.read)(&file.path)
            && locale.is_none_or(|locale| locale.suits(&board))
            && has_room(&board, enemy, dice)
            && let Some(board) = if_crossable(board, objective, &entrants, dice)
        {
            return (MapSource::Board(file.name()), board);
        }
    }
    let size = map_size(2 * enemy.len());
    for _ in 0..MOST_BOARDS_TRIED {
        let kind = match locale {
            Some(locale) => locale.roll_map_kind(dice),
            None => MapKind::random(dice),
        };
        let board = kind.generate(size, dice.seed());
        if let Some(board) = if_crossable(board, objective, &entrants, dice) {
            return (MapSource::Generated(kind), board);
        }
    }
    (MapSource::Generated(MapKind::Plains), Arc::new(Board::open(size)))
}

/// Gives the board back if every entrant can deploy on it and reach wherever the objective may send it.
fn if_crossable(board: Board, objective: Objective, entrants: &[Entrant], dice: &mut Dice) -> Option<Arc<Board>> {
    let mut entrants = entrants.to_vec();
    deploy(&board, objective, &mut entrants, dice).ok()?;
    let setup = Setup {
        board: Arc::new(board),
        rules: OptionalRules::default(),
        environment: Environment::default(),
        objective,
        entrants,
    };
    routes::are_open(&setup).then_some(setup.board)
}

fn has_room(board: &Board, enemy: &[Entrant], dice: &mut Dice) -> bool {
    let size = board.size();
    let mirrored = enemy.iter().map(|entrant| Entrant {
        side: Side::Blue,
        ..entrant.clone()
    });
    let mut both_sides: Vec<_> = mirrored.chain(enemy.iter().cloned()).collect();
    [size.width, size.height].iter().all(|side| SIDE_LENGTHS.contains(side))
        && size.area() >= FEWEST_HEXES_FOR_A_UNIT * both_sides.len()
        && deploy(board, Objective::LastStanding, &mut both_sides, dice).is_ok()
        && both_sides
            .iter()
            .all(|entrant| board.rows_from(entrant.side.home(), entrant.start.hex) < DEEPEST_START)
}
