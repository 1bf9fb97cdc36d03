//! Whether every unit could get to where an objective may send it.

use crate::battle::{BattleState, Field, MoveClass, Objective, Setup, StepFlags};
use crate::board::{Coord, Edge, Facing, Terrain};
use crate::unit::Motion;

/// The hexes that one class of unit can reach from some start.
struct ReachableArea {
    move_class: MoveClass,
    hexes: Vec<Coord>,
}

#[derive(Clone, Copy)]
struct ReachedHex {
    hex: Coord,
    /// The unit is on a roof or a bridge.
    is_raised: bool,
}

/// Whether each unit can get from its start to both edges, and to the site if there is one, without a leap.
pub(super) fn are_open(setup: &Setup) -> bool {
    let battle = BattleState::new(setup);
    let board = battle.board();
    let site = battle.site();
    let mut open_areas: Vec<ReachableArea> = Vec::new();
    for entrant in &setup.entrants {
        let move_class = MoveClass::of(&entrant.design);
        let start = entrant.start.hex;
        let is_known_open = open_areas
            .iter()
            .any(|area| area.move_class == move_class && area.hexes.contains(&start));
        // Troops that ride start where their carrier does, which may be no place for them.
        if move_class.motion == Motion::Aerodyne || entrant.carrier.is_some() || is_known_open {
            continue;
        }
        let hexes = reachable_hexes(battle.field(), move_class, start);
        let reaches_edge = |edge| hexes.iter().any(|&at| board.rows_from(edge, at) == 0);
        let reaches_site = site.is_none_or(|site| hexes.iter().any(|at| at.distance(site) <= Objective::SITE_RADIUS));
        if !(reaches_edge(Edge::North) && reaches_edge(Edge::South) && reaches_site) {
            return false;
        }
        open_areas.push(ReachableArea { move_class, hexes });
    }
    true
}

fn reachable_hexes(field: &Field, move_class: MoveClass, start: Coord) -> Vec<Coord> {
    let board = field.board();
    let passages = field.passages(move_class);
    let mut seen_on_ground = vec![false; board.size().area()];
    let mut seen_raised = seen_on_ground.clone();
    let mut found = vec![ReachedHex {
        hex: start,
        is_raised: false,
    }];
    let mut next = 0;
    while let Some(&from) = found.get(next) {
        next += 1;
        for facing in Facing::ALL {
            let Some(passage) = passages.from(from.hex, from.is_raised, facing) else {
                continue;
            };
            let hex = from.hex.neighbour(facing);
            if passage.flags.contains(StepFlags::LEAP) || board[hex].has(Terrain::LIQUID_MAGMA) {
                continue;
            }
            let is_raised = passage.flags.contains(StepFlags::RAISED);
            let seen = if is_raised {
                &mut seen_raised
            } else {
                &mut seen_on_ground
            };
            let index = board.index_of(hex);
            if !seen[index] {
                seen[index] = true;
                found.push(ReachedHex { hex, is_raised });
            }
        }
    }
    found.into_iter().map(|reached| reached.hex).collect()
}
