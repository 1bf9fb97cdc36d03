//! Start hexes: near each side's own edge, safe to stand in, and on ground from which the unit can get to the enemy.

use super::field::Environment;
use super::hazard::Arrival;
use super::passages::StepCache;
use super::{Entrant, Going, Objective, Position, Side, UnitId, Way};
use crate::board::{Board, Coord, Facing, Terrain};
use crate::dice::Dice;
use crate::unit::Motion;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoRoom {
    #[error("a battle has at most {} units, not {}", UnitId::MOST, .0)]
    TooManyUnits(usize),
    #[error("the board has safe, connected ground for {room} units, not {units}")]
    Board { room: usize, units: usize },
}

/// The rows nearest its edge in which a side may start, if they have room.
const ZONE_DEPTH: i16 = 3;

/// The rows between the hunters' start zone and their quarry's.
const HEAD_START: i16 = 6;

/// The site of an objective: ground that a Mek can walk to, in the middle of its owner's half.
pub(super) fn site(board: &Board, owner: Side) -> Option<Coord> {
    let size = board.size();
    let y = (board.rows_from(owner.home(), Coord::default()) - size.height / 4).abs();
    starts(board, Going::default(), owner)
        .into_iter()
        .flatten()
        .min_by_key(|at| at.distance(Coord { x: size.width / 2, y }))
}

/// Gives every entrant its start.
pub fn deploy(board: &Board, objective: Objective, entrants: &mut [Entrant], dice: &mut Dice) -> Result<(), NoRoom> {
    Grounds::survey(board, entrants).deploy(board, objective, entrants, dice)
}

/// Where each going may start, for each side. Surveying once serves any number of deployments.
pub struct Grounds(Vec<((Going, Side), Vec<Region>)>);

type Region = Vec<Coord>;

impl Grounds {
    pub fn survey(board: &Board, entrants: &[Entrant]) -> Self {
        let mut grounds = Vec::new();
        for key in entrants
            .iter()
            .map(|entrant| (Going::of(&entrant.design), entrant.side))
        {
            if grounds.iter().all(|(known, _)| *known != key) {
                grounds.push((key, starts(board, key.0, key.1)));
            }
        }
        Self(grounds)
    }

    pub fn deploy(
        &self,
        board: &Board,
        objective: Objective,
        entrants: &mut [Entrant],
        dice: &mut Dice,
    ) -> Result<(), NoRoom> {
        let (units, width) = (entrants.len(), board.size().width);
        if units > UnitId::MOST {
            return Err(NoRoom::TooManyUnits(units));
        }
        let mut taken = vec![false; board.size().area()];
        let mut placed = 0;
        for side in Side::BOTH {
            let (edge, rally) = (side.home(), dice.between(width / 4, width - 1 - width / 4));
            let is_quarry = objective == Objective::Chase(side.enemy());
            let (first_row, rally) = match objective {
                _ if is_quarry => ((board.size().height - ZONE_DEPTH - HEAD_START).max(0), rally),
                Objective::BaseAttack(attacker) if attacker != side => (board.size().height / 4 - 1, width / 2),
                _ => (0, rally),
            };
            let rows_beyond_zone = |at: Coord| {
                let row = board.rows_from(edge, at) - first_row;
                (row + 1 - ZONE_DEPTH).max(-row).max(0)
            };
            for entrant in entrants.iter_mut().filter(|entrant| entrant.side == side) {
                let going = Going::of(&entrant.design);
                let flies = going.motion == Motion::Aerodyne;
                let mut regions = self
                    .0
                    .iter()
                    .filter(|(key, _)| *key == (going, side))
                    .flat_map(|(_, regions)| regions);
                let is_free = |at: &Coord| flies || !taken[board.index_of(*at)];
                let free = regions
                    .find(|region| region.iter().any(is_free))
                    .into_iter()
                    .flatten()
                    .copied()
                    .filter(is_free);
                let nearest_rows = free.clone().map(rows_beyond_zone).min();
                let nearest = free.filter(|&at| Some(rows_beyond_zone(at)) == nearest_rows);
                let jostled = nearest.min_by_key(|at| (at.x - rally).abs() + dice.between(0, 5));
                let hex = jostled.ok_or(NoRoom::Board { room: placed, units })?;
                taken[board.index_of(hex)] |= !flies;
                entrant.start = Position::at_rest(
                    board,
                    going,
                    hex,
                    if is_quarry {
                        edge.inward().reversed()
                    } else {
                        edge.inward()
                    },
                );
                placed += 1;
            }
        }
        Ok(())
    }
}

/// The safe hexes of each region, the best region first. Meks keep to the one, so that the two sides can meet.
fn starts(board: &Board, going: Going, side: Side) -> Vec<Region> {
    let rows = |at: &Coord| board.rows_from(side.home(), *at);
    let is_safe = |&at: &Coord| {
        let hex = &board[at];
        hex.building.is_none()
            && Arrival::plain(going, 0)
                .hazards(hex, going.resting_level(hex))
                .is_empty()
    };
    let mut regions = if going.motion == Motion::Aerodyne {
        vec![board.coords().collect()]
    } else {
        regions(board, going)
    };
    regions.iter_mut().for_each(|region| region.retain(is_safe));
    // Meks of both sides share the region that spans most rows. Others are more easily hemmed in, and might find
    // that one only at the enemy's end of the map.
    let merit = |region: &Vec<Coord>| {
        let (first, last) = (region.iter().map(rows).min(), region.iter().map(rows).max());
        let is_at_home = going.is_mek() || first.is_some_and(|first| 3 * first <= board.size().height);
        (
            is_at_home && region.len() > 2,
            last.zip(first).map(|(last, first)| last - first),
            region.len(),
        )
    };
    regions.sort_by_cached_key(merit);
    regions
        .into_iter()
        .rev()
        .take(if going.is_mek() { 1 } else { usize::MAX })
        .collect()
}

/// The stretches of ground within which a unit can go anywhere without a leap.
fn regions(board: &Board, going: Going) -> Vec<Vec<Coord>> {
    let steps = StepCache::shared(board, Environment::default());
    let passages = steps.passages(board, going);
    let is_open = |at: Coord| !board[at].has(Terrain::LIQUID_MAGMA);
    let mut visited = vec![false; board.size().area()];
    let mut regions = Vec::new();
    for seed in board
        .coords()
        .filter(|&at| is_open(at) && going.may_enter(&board[at], going.resting_level(&board[at])))
    {
        if std::mem::replace(&mut visited[board.index_of(seed)], true) {
            continue;
        }
        let mut region = vec![(seed, false)];
        let mut next = 0;
        while let Some(&(from, raised)) = region.get(next) {
            next += 1;
            for facing in Facing::ALL {
                let Some(passage) = passages.from(from, raised, facing) else {
                    continue;
                };
                let at = from.neighbour(facing);
                if !passage.way.contains(Way::LEAP)
                    && is_open(at)
                    && !std::mem::replace(&mut visited[board.index_of(at)], true)
                {
                    region.push((at, passage.way.contains(Way::RAISED)));
                }
            }
        }
        let on_the_floor =
            |&(at, raised): &(Coord, bool)| !raised && going.may_enter(&board[at], going.resting_level(&board[at]));
        regions.push(region.into_iter().filter(on_the_floor).map(|(at, _)| at).collect());
    }
    regions
}
