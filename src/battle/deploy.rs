//! Start hexes: near each side's own edge, as safe as the board allows, and on ground from which the unit can get to
//! the enemy.

mod mounting;
mod regions;

use std::sync::{Arc, OnceLock};

use super::{Entrant, MoveClass, Objective, Position, Side, StartPlace, UnitId};
use crate::board::{Board, Coord, Facing, Size};
use crate::dice::Dice;
use crate::unit::Motion;
use regions::{Region, StartHex, start_regions};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoRoom {
    #[error("a battle has at most {} units, not {}", UnitId::MOST, .0)]
    TooManyUnits(usize),
    #[error("the board has connected ground for {room} units, not {units}")]
    Board { room: usize, units: usize },
}

/// The rows nearest its edge in which a side may start, if they have room.
const ZONE_DEPTH: i16 = 3;

/// The rows between the hunters' start zone and their quarry's.
const HEAD_START: i16 = 6;

/// Up to this many columns are added at random to how far a hex is from the rally, so that starts differ.
const SCATTER: i16 = 5;

/// A unit that is told to seek them goes this many columns out of its way for a level of height, or for woods.
const COLUMNS_FOR_GOOD_GROUND: i16 = 20;

/// The site of an objective: ground that a Mek can walk to, in the middle of its owner's half.
pub(super) fn site(board: &Board, owner: Side) -> Option<Coord> {
    let find = || {
        let size = board.size();
        let y = (board.rows_from(owner.home(), Coord::default()) - size.height / 4).abs();
        let middle = Coord { x: size.width / 2, y };
        let hexes = start_regions(board, MoveClass::default(), owner).into_iter().flatten();
        let best = hexes.min_by_key(|start| (start.drawback_in_rows, start.hex.distance(middle)))?;
        Some(best.hex)
    };
    let known: Arc<KnownSite> = board.cache_for(owner);
    *known.0.get_or_init(find)
}

/// Every battle on a board asks for the same site, so the board keeps it.
#[derive(Default)]
struct KnownSite(OnceLock<Option<Coord>>);

/// Gives every entrant its start, and puts troops aboard the carriers that their side has for them.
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
            _ if defends_a_site(objective, side) => Self {
                first_row: height / 4 - 1,
                rally_column: width / 2,
                ..at_home
            },
            _ => at_home,
        }
    }

    /// How badly a hex suits a unit with these orders, in columns from where it should be.
    fn columns_astray(&self, board: &Board, start: StartPlace, hex: Coord) -> i16 {
        let width = board.size().width;
        let column = match start {
            StartPlace::West => width / 6,
            StartPlace::Centre => width / 2,
            StartPlace::East => width - 1 - width / 6,
            StartPlace::Together | StartPlace::HighGround | StartPlace::Cover => self.rally_column,
        };
        let merit = match start {
            StartPlace::HighGround => board[hex].level,
            StartPlace::Cover => board[hex].woods_density().min(1),
            _ => 0,
        };
        (hex.x - column)
            .abs()
            .saturating_sub(merit.saturating_mul(COLUMNS_FOR_GOOD_GROUND))
    }

    /// How far this row lies before or beyond the zone.
    fn rows_outside(&self, row: i16) -> i16 {
        let last_row = self.first_row + ZONE_DEPTH - 1;
        (row - last_row).max(self.first_row - row).max(0)
    }
}

fn defends_a_site(objective: Objective, side: Side) -> bool {
    matches!(objective, Objective::Hold(_) | Objective::BaseAttack(_)) && objective.site_owner() == Some(side)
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
        for entrant in entrants.iter_mut() {
            entrant.carrier = None;
        }
        let mut is_taken = vec![false; board.size().area()];
        let mut placed = 0;
        for side in Side::BOTH {
            // The defenders of a site start where they are to fight.
            if !defends_a_site(objective, side) {
                mounting::assign_carriers(entrants, side);
            }
            let zone = StartZone::of(board, objective, side, dice);
            let drawback =
                |start: &StartHex| zone.rows_outside(board.rows_from(side.home(), start.hex)) + start.drawback_in_rows;
            let on_foot = |entrant: &&mut Entrant| entrant.side == side && entrant.carrier.is_none();
            for entrant in entrants.iter_mut().filter(on_foot) {
                let move_class = MoveClass::of(&entrant.design);
                let is_fighter = move_class.motion == Motion::Aerodyne;
                let is_free = |start: &StartHex| is_fighter || !is_taken[board.index_of(start.hex)];
                let no_room = || NoRoom::Board { room: placed, units };
                let regions = self.regions_for(move_class, side).unwrap_or_default();
                let region = regions
                    .iter()
                    .find(|region| region.iter().any(is_free))
                    .ok_or_else(no_room)?;

                let free = region.iter().filter(|start| is_free(start));
                let least_drawback = free.clone().map(drawback).min();
                let best = free.filter(|start| Some(drawback(start)) == least_drawback);
                let scattered = best
                    .map(|start| start.hex)
                    .min_by_key(|at| zone.columns_astray(board, entrant.orders.start, *at) + dice.between(0, SCATTER));
                let hex = scattered.ok_or_else(no_room)?;
                if !is_fighter {
                    is_taken[board.index_of(hex)] = true;
                }
                entrant.start = Position::at_rest(board, move_class, hex, zone.facing);
                placed += 1;
            }
        }
        for index in 0..units {
            if let Some(carrier) = entrants[index].carrier {
                entrants[index].start = entrants[carrier.index()].start;
            }
        }
        Ok(())
    }
}
