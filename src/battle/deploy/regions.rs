//! The stretches of a board within which a unit can get about, and how good each of their hexes is to start in.

use crate::battle::hazard::Arrival;
use crate::battle::move_class::Footwork;
use crate::battle::passages::StepCache;
use crate::battle::{MoveClass, Side, StepFlags};
use crate::board::{Board, Coord, Facing, Size, Terrain};
use crate::unit::Motion;

/// A unit starts on hazardous ground rather than more than this many rows from where it should.
const ROWS_FOR_A_HAZARD: i16 = 5;
/// Water and walls are a last resort, worse than any distance.
const ROWS_FOR_A_LAST_RESORT: i16 = Size::LONGEST_SIDE;
/// Open ground is taken for a courtyard if the largest stretch of it is more than so many times its size.
const TIMES_SMALLER_FOR_A_COURTYARD: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct StartHex {
    pub hex: Coord,
    /// Starting here is as bad as starting on good ground this many rows out of place.
    pub drawback_in_rows: i16,
}

/// Hexes between which a unit can go without a leap, if need be through walls.
pub(super) type Region = Vec<StartHex>;

/// The best region comes first. Meks keep to that one, so that the two sides can meet.
pub(super) fn start_regions(board: &Board, move_class: MoveClass, side: Side) -> Vec<Region> {
    let stretches = if move_class.motion == Motion::Aerodyne {
        vec![board.coords().collect()]
    } else {
        connected_hexes(board, move_class, Buildings::Passable)
    };
    let is_walled_in = courtyards(board, move_class);
    let mut regions = Vec::new();
    for hexes in stretches {
        let outdoors = hexes.into_iter().filter(|&hex| board[hex].building.is_none());
        let rated = outdoors.map(|hex| StartHex {
            hex,
            drawback_in_rows: drawback(board, move_class, hex, is_walled_in[board.index_of(hex)]),
        });
        regions.push(rated.collect());
    }
    // Meks of both sides share the region that spans most rows. Others are more easily hemmed in, and might find
    // that one only at the enemy's end of the map.
    let merit = |region: &Region| {
        let usable = region
            .iter()
            .filter(|start| start.drawback_in_rows < ROWS_FOR_A_LAST_RESORT);
        let rows = usable.map(|start| board.rows_from(side.home(), start.hex));
        let hexes = rows.clone().count();
        let first_row = rows.clone().min();
        let rows_spanned = rows.max().zip(first_row).map(|(last, first)| last - first);
        let is_near_home = move_class.is_mek() || first_row.is_some_and(|first| 3 * first <= board.size().height);
        (is_near_home && hexes > 2, rows_spanned, hexes, region.len())
    };
    regions.sort_by_cached_key(merit);
    regions.reverse();
    if move_class.is_mek() {
        regions.truncate(1);
    }
    regions
}

fn drawback(board: &Board, move_class: MoveClass, at: Coord, is_walled_in: bool) -> i16 {
    let hex = &board[at];
    let level = move_class.resting_level(hex);
    let for_the_ground = if move_class.motion == Motion::Aerodyne {
        0
    } else if hex.water_over(level) > 0 {
        ROWS_FOR_A_LAST_RESORT + hex.water_over(level)
    } else if Arrival::plain(move_class, 0).hazards(hex, level).is_empty() {
        0
    } else {
        ROWS_FOR_A_HAZARD
    };
    let for_walls = if is_walled_in { ROWS_FOR_A_LAST_RESORT } else { 0 };
    for_the_ground + for_walls
}

/// For each hex, whether the unit would have to break through a building to get from there to the streets.
fn courtyards(board: &Board, move_class: MoveClass) -> Vec<bool> {
    let mut is_walled_in = vec![false; board.size().area()];
    let minds_walls = !move_class.is_infantry && !matches!(move_class.motion, Motion::Vtol | Motion::Aerodyne);
    if !minds_walls || board.coords().all(|at| board[at].building.is_none()) {
        return is_walled_in;
    }
    // Each hex gets the size of the open ground that it is part of.
    let mut open_ground = vec![0; board.size().area()];
    for hexes in connected_hexes(board, move_class, Buildings::Barred) {
        for &hex in &hexes {
            open_ground[board.index_of(hex)] = hexes.len();
        }
    }
    for hexes in connected_hexes(board, move_class, Buildings::Passable) {
        let indices = hexes.iter().map(|&hex| board.index_of(hex));
        let streets = indices.clone().map(|index| open_ground[index]).max().unwrap_or(0);
        for index in indices {
            is_walled_in[index] = TIMES_SMALLER_FOR_A_COURTYARD * open_ground[index] < streets;
        }
    }
    is_walled_in
}

#[derive(Clone, Copy, PartialEq)]
enum Buildings {
    Passable,
    Barred,
}

/// A hex's floor or, if `raised`, its roof or deck.
#[derive(Clone, Copy)]
struct StandingPlace {
    hex: Coord,
    raised: bool,
}

fn connected_hexes(board: &Board, move_class: MoveClass, buildings: Buildings) -> Vec<Vec<Coord>> {
    let steps = StepCache::shared(board);
    let passages = steps.passages(board, move_class, Footwork::default());
    let is_barred = |at: Coord| {
        board[at].has(Terrain::LIQUID_MAGMA) || buildings == Buildings::Barred && board[at].building.is_some()
    };
    let may_stand_in = |at: Coord| move_class.may_enter(&board[at], move_class.resting_level(&board[at]));
    let mut is_visited = vec![false; board.size().area()];
    let mut stretches = Vec::new();
    for origin in board.coords() {
        if is_visited[board.index_of(origin)] || is_barred(origin) || !may_stand_in(origin) {
            continue;
        }
        is_visited[board.index_of(origin)] = true;
        let mut reached = vec![StandingPlace {
            hex: origin,
            raised: false,
        }];
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for facing in Facing::ALL {
                let Some(passage) = passages.from(from.hex, from.raised, facing) else {
                    continue;
                };
                let hex = from.hex.neighbour(facing);
                if !is_visited[board.index_of(hex)] && !passage.flags.contains(StepFlags::LEAP) && !is_barred(hex) {
                    is_visited[board.index_of(hex)] = true;
                    reached.push(StandingPlace {
                        hex,
                        raised: passage.flags.contains(StepFlags::RAISED),
                    });
                }
            }
        }
        // A roof, a bridge or a road through barred ground joins hexes up, but is no place to start.
        let floors = reached
            .into_iter()
            .filter(|foothold| !foothold.raised && may_stand_in(foothold.hex));
        stretches.push(floors.map(|foothold| foothold.hex).collect());
    }
    stretches
}
