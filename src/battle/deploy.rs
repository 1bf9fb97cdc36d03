//! Start hexes: near each side's own edge, safe to stand in, and on ground from which the unit can get to the enemy.

use super::hazard::Arrival;
use super::move_class::Footwork;
use super::passages::StepCache;
use super::{Entrant, MoveClass, Objective, Position, Side, StepFlags, UnitId};
use crate::board::{Board, Coord, Facing, Size, Terrain};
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

/// Up to this many columns are added at random to how far a hex is from the rally, so that starts differ.
const SCATTER: i16 = 5;

/// The site of an objective: ground that a Mek can walk to, in the middle of its owner's half.
pub(super) fn site(board: &Board, owner: Side) -> Option<Coord> {
    let size = board.size();
    let y = (board.rows_from(owner.home(), Coord::default()) - size.height / 4).abs();
    start_regions(board, MoveClass::default(), owner)
        .into_iter()
        .flatten()
        .min_by_key(|at| at.distance(Coord { x: size.width / 2, y }))
}

/// Gives every entrant its start.
pub fn deploy(board: &Board, objective: Objective, entrants: &mut [Entrant], dice: &mut Dice) -> Result<(), NoRoom> {
    DeploymentZones::survey(board, entrants).deploy(board, objective, entrants, dice)
}

/// Where each side's units may start, by their way of moving. Surveying once serves any number of deployments.
pub struct DeploymentZones(Vec<StartRegions>);

struct StartRegions {
    move_class: MoveClass,
    side: Side,
    /// The best comes first.
    regions: Vec<Region>,
}

/// Hexes between which a unit can go without a leap.
type Region = Vec<Coord>;

/// Where a side gathers at the start.
struct StartZone {
    /// It is counted from the side's home edge.
    first_row: i16,
    rally_column: i16,
    facing: Facing,
}

impl StartZone {
    fn of(board: &Board, objective: Objective, side: Side, dice: &mut Dice) -> Self {
        let Size { width, height } = board.size();
        let rally_column = dice.between(width / 4, width - 1 - width / 4);
        let at_home = Self {
            first_row: 0,
            rally_column,
            facing: side.home().inward(),
        };
        match objective {
            // The quarry is just ahead of its hunters, and already running for home.
            Objective::Chase(hunter) if hunter != side => Self {
                first_row: (height - ZONE_DEPTH - HEAD_START).max(0),
                facing: at_home.facing.reversed(),
                ..at_home
            },
            // Defenders stand round the ground that they must hold.
            Objective::Hold(_) | Objective::BaseAttack(_) if objective.site_owner() == Some(side) => Self {
                first_row: height / 4 - 1,
                rally_column: width / 2,
                ..at_home
            },
            _ => at_home,
        }
    }

    /// How far this row lies before or beyond the zone.
    fn rows_outside(&self, row: i16) -> i16 {
        let last_row = self.first_row + ZONE_DEPTH - 1;
        (row - last_row).max(self.first_row - row).max(0)
    }
}

impl DeploymentZones {
    pub fn survey(board: &Board, entrants: &[Entrant]) -> Self {
        let mut grounds = Self(Vec::new());
        for entrant in entrants {
            let move_class = MoveClass::of(&entrant.design);
            let side = entrant.side;
            if grounds.regions_for(move_class, side).is_none() {
                grounds.0.push(StartRegions {
                    move_class,
                    side,
                    regions: start_regions(board, move_class, side),
                });
            }
        }
        grounds
    }

    fn regions_for(&self, move_class: MoveClass, side: Side) -> Option<&[Region]> {
        let surveyed = self
            .0
            .iter()
            .find(|surveyed| surveyed.move_class == move_class && surveyed.side == side)?;
        Some(&surveyed.regions)
    }

    pub fn deploy(
        &self,
        board: &Board,
        objective: Objective,
        entrants: &mut [Entrant],
        dice: &mut Dice,
    ) -> Result<(), NoRoom> {
        let units = entrants.len();
        if units > UnitId::MOST {
            return Err(NoRoom::TooManyUnits(units));
        }
        let mut is_taken = vec![false; board.size().area()];
        let mut placed = 0;
        for side in Side::BOTH {
            let zone = StartZone::of(board, objective, side, dice);
            let rows_outside = |at: Coord| zone.rows_outside(board.rows_from(side.home(), at));
            for entrant in entrants.iter_mut().filter(|entrant| entrant.side == side) {
                let move_class = MoveClass::of(&entrant.design);
                let is_fighter = move_class.motion == Motion::Aerodyne;
                let is_free = |at: &Coord| is_fighter || !is_taken[board.index_of(*at)];
                let no_room = || NoRoom::Board { room: placed, units };
                let regions = self.regions_for(move_class, side).unwrap_or_default();
                let region = regions
                    .iter()
                    .find(|region| region.iter().any(is_free))
                    .ok_or_else(no_room)?;

                let free = region.iter().copied().filter(is_free);
                let fewest_rows_outside = free.clone().map(rows_outside).min();
                let nearest = free.filter(|&at| Some(rows_outside(at)) == fewest_rows_outside);
                let scattered = nearest.min_by_key(|at| (at.x - zone.rally_column).abs() + dice.between(0, SCATTER));
                let hex = scattered.ok_or_else(no_room)?;
                if !is_fighter {
                    is_taken[board.index_of(hex)] = true;
                }
                entrant.start = Position::at_rest(board, move_class, hex, zone.facing);
                placed += 1;
            }
        }
        Ok(())
    }
}

/// The safe hexes of each region, the best region first. Meks keep to that one, so that the two sides can meet.
fn start_regions(board: &Board, move_class: MoveClass, side: Side) -> Vec<Region> {
    let is_safe = |&at: &Coord| {
        let hex = &board[at];
        hex.building.is_none()
            && Arrival::plain(move_class, 0)
                .hazards(hex, move_class.resting_level(hex))
                .is_empty()
    };
    let mut regions = if move_class.motion == Motion::Aerodyne {
        vec![board.coords().collect()]
    } else {
        connected_regions(board, move_class)
    };
    for region in &mut regions {
        region.retain(is_safe);
    }
    // Meks of both sides share the region that spans most rows. Others are more easily hemmed in, and might find
    // that one only at the enemy's end of the map.
    let merit = |region: &Region| {
        let rows = region.iter().map(|&at| board.rows_from(side.home(), at));
        let first_row = rows.clone().min();
        let rows_spanned = rows.max().zip(first_row).map(|(last, first)| last - first);
        let is_near_home = move_class.is_mek() || first_row.is_some_and(|first| 3 * first <= board.size().height);
        (is_near_home && region.len() > 2, rows_spanned, region.len())
    };
    regions.sort_by_cached_key(merit);
    regions.reverse();
    if move_class.is_mek() {
        regions.truncate(1);
    }
    regions
}

/// A hex's floor or, if `raised`, its roof or deck.
#[derive(Clone, Copy)]
struct StandingPlace {
    hex: Coord,
    raised: bool,
}

fn connected_regions(board: &Board, move_class: MoveClass) -> Vec<Region> {
    let steps = StepCache::shared(board);
    let passages = steps.passages(board, move_class, Footwork::default());
    let is_magma = |at: Coord| board[at].has(Terrain::LIQUID_MAGMA);
    let may_stand_in = |at: Coord| move_class.may_enter(&board[at], move_class.resting_level(&board[at]));
    let mut is_visited = vec![false; board.size().area()];
    let mut regions = Vec::new();
    for origin in board.coords() {
        if is_visited[board.index_of(origin)] || is_magma(origin) || !may_stand_in(origin) {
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
                if !is_visited[board.index_of(hex)] && !passage.flags.contains(StepFlags::LEAP) && !is_magma(hex) {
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
        regions.push(floors.map(|foothold| foothold.hex).collect());
    }
    regions
}
