//! Whether every unit could get to where an objective may send it.

use crate::battle::{BattleState, Entrant, Field, Going, Objective, Setup, Way};
use crate::board::{Coord, Facing, Terrain};
use crate::unit::Motion;

/// From its start, and with no leap, each can reach both edges and the site if there is one.
pub(super) fn are_open(setup: &Setup) -> bool {
    let battle = BattleState::new(setup);
    let board = battle.board();
    let site = battle.site();
    let mut walkers: Vec<_> = setup
        .entrants
        .iter()
        .map(|entrant| (Going::of(&entrant.design), entrant))
        .collect();
    walkers.retain(|(going, _)| going.motion != Motion::Aerodyne);
    let mut opened: Vec<(Going, Vec<Coord>)> = Vec::new();
    walkers.into_iter().all(|(going, entrant)| {
        if opened
            .iter()
            .any(|(known, hexes)| *known == going && hexes.contains(&entrant.start.hex))
        {
            return true;
        }
        let hexes = reach(battle.field(), going, entrant);
        let edges = [entrant.side.home(), entrant.side.enemy().home()];
        let is_open = edges
            .into_iter()
            .all(|edge| hexes.iter().any(|&at| board.rows_from(edge, at) == 0))
            && site.is_none_or(|site| hexes.iter().any(|at| at.distance(site) <= Objective::SITE_RADIUS));
        opened.push((going, hexes));
        is_open
    })
}

fn reach(field: &Field, going: Going, entrant: &Entrant) -> Vec<Coord> {
    let board = field.board();
    let (passages, mut seen) = (field.passages(going), vec![[false; 2]; board.size().area()]);
    let (mut found, mut next) = (vec![(entrant.start.hex, false)], 0);
    while let Some(&(from, raised)) = found.get(next) {
        next += 1;
        for facing in Facing::ALL {
            let Some(passage) = passages.from(from, raised, facing) else {
                continue;
            };
            let (at, raised) = (from.neighbour(facing), passage.way.contains(Way::RAISED));
            let is_safe = !passage.way.contains(Way::LEAP) && !board[at].has(Terrain::LIQUID_MAGMA);
            if is_safe && !std::mem::replace(&mut seen[board.index_of(at)][usize::from(raised)], true) {
                found.push((at, raised));
            }
        }
    }
    found.into_iter().map(|(at, _)| at).collect()
}
