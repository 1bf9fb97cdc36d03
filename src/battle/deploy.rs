//! Start hexes: near each side's own edge, safe to stand in, and on ground from which a Mek can walk to the enemy.

use super::hazard::arrival_hazards;
use super::movement::{STEEPEST_STEP, arrival_level, is_closed};
use super::{Entrant, Position, Side, UnitId};
use crate::board::{Board, Coord, Facing, Terrain};
use crate::dice::Dice;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoRoom {
    #[error("a battle has at most {} units, not {}", UnitId::MOST, .0)]
    TooManyUnits(usize),
    #[error("the board has safe, connected ground for {room} units, not {units}")]
    Board { room: usize, units: usize },
}

/// The rows nearest its edge in which a side may start, if they have room.
const ZONE_DEPTH: i16 = 3;

/// Gives every entrant its start.
pub fn deploy(board: &Board, entrants: &mut [Entrant], dice: &mut Dice) -> Result<(), NoRoom> {
    if entrants.len() > UnitId::MOST {
        return Err(NoRoom::TooManyUnits(entrants.len()));
    }
    let is_safe = |&at: &Coord| {
        let hex = &board[at];
        hex.building.is_none() && arrival_hazards(hex, hex.floor(), 0, false, false).is_empty()
    };
    let mut free = mainland(board);
    free.retain(is_safe);
    if free.len() < entrants.len() {
        return Err(NoRoom::Board { room: free.len(), units: entrants.len() });
    }
    let width = board.size().width;
    for side in Side::BOTH {
        let edge = side.home();
        let rally = dice.between(width / 4, width - 1 - width / 4);
        for entrant in entrants.iter_mut().filter(|entrant| entrant.side == side) {
            let remoteness = |at: Coord| {
                let beyond_zone = (board.rows_from(edge, at) + 1 - ZONE_DEPTH).max(0);
                (beyond_zone, (at.x - rally).abs())
            };
            let near = free.iter().enumerate().map(|(index, &at)| (index, remoteness(at)));
            let jostled = near.map(|(index, (rows, columns))| (index, (rows, columns + dice.between(0, 5))));
            if let Some((index, _)) = jostled.min_by_key(|&(_, remoteness)| remoteness) {
                entrant.start = Position::on_floor(board, free.swap_remove(index), edge.inward());
            }
        }
    }
    Ok(())
}

/// Of the regions within which a Mek can walk anywhere, the one that spans most rows, and then the largest.
fn mainland(board: &Board) -> Vec<Coord> {
    let is_open = |at| board.get(at).is_some_and(|hex| !is_closed(hex) && !hex.has(Terrain::LIQUID_MAGMA));
    let mut visited = vec![false; board.size().area()];
    let mut regions = Vec::new();
    for seed in board.coords().filter(|&at| is_open(at)) {
        if std::mem::replace(&mut visited[board.index_of(seed)], true) {
            continue;
        }
        let mut region = vec![(seed, board[seed].floor())];
        let mut next = 0;
        while let Some(&(from, from_level)) = region.get(next) {
            next += 1;
            for (facing, at) in Facing::ALL.into_iter().zip(from.neighbours()).filter(|&(_, at)| is_open(at)) {
                let level = arrival_level(&board[at], facing, from_level);
                if (level - from_level).abs() <= STEEPEST_STEP
                    && !std::mem::replace(&mut visited[board.index_of(at)], true)
                {
                    region.push((at, level));
                }
            }
        }
        regions.push(region);
    }
    let span = |region: &[(Coord, i16)]| {
        let rows = || region.iter().map(|(at, _)| at.y);
        rows().max().unwrap_or(0) - rows().min().unwrap_or(0)
    };
    let best = regions.into_iter().max_by_key(|region| (span(region), region.len())).unwrap_or_default();
    best.into_iter().filter(|&(at, level)| level == board[at].floor()).map(|(at, _)| at).collect()
}
