//! The best path yet to each facing in each cell, by which a search drops the paths that gain nothing.

use super::NEGLIGIBLE_HARM;
use crate::battle::MoveState;
use crate::board::Facing;
use crate::unit::hexes_for_next_modifier;

#[derive(Clone, Copy, Default)]
struct BestPath {
    /// A path from any other search is ignored, which spares clearing the table.
    search: u32,
    risk: f32,
    mp: u8,
    hexes: u8,
    /// The hexes that would make it harder to hit.
    next_modifier: u8,
    on_road: bool,
}

#[derive(Default)]
pub struct BestPaths {
    cells: Vec<[BestPath; Facing::ALL.len()]>,
    search: u32,
    most_mp: u8,
    /// The most MP that the unit can spend with no roll for MASC or a supercharger.
    unboosted: u8,
}

impl BestPaths {
    pub fn begin(&mut self, cells: usize, most_mp: u8, unboosted: u8) {
        self.cells.resize(cells.max(self.cells.len()), Default::default());
        self.search += 1;
        self.most_mp = most_mp;
        self.unboosted = unboosted;
    }

    /// Whether a path is safer than the best one yet to its end, or as safe and cheaper or able to become harder to
    /// hit.
    #[inline(always)]
    pub fn would_improve(&self, cell: usize, move_state: &MoveState, risk: f32) -> bool {
        let known = &self.cells[cell][move_state.position.facing.index()];
        let safer_by = known.risk - risk;
        let most_hexes = move_state
            .hexes
            .saturating_add(self.most_mp.saturating_sub(move_state.mp));
        // One branch on the whole is mispredicted less often than one on each part.
        let evades =
            (move_state.hexes > known.hexes) & (most_hexes >= known.next_modifier) & (move_state.mp <= self.unboosted);
        let gains = evades | (move_state.on_road & !known.on_road);
        (known.search != self.search)
            | (move_state.mp < known.mp)
            | (safer_by > NEGLIGIBLE_HARM)
            | ((safer_by > -NEGLIGIBLE_HARM) & gains)
    }

    /// Records the path as the best if it is, and returns whether it was.
    #[inline(always)]
    pub fn claim(&mut self, cell: usize, move_state: &MoveState, risk: f32) -> bool {
        let improves = self.would_improve(cell, move_state, risk);
        if improves {
            let MoveState { mp, hexes, on_road, .. } = *move_state;
            self.cells[cell][move_state.position.facing.index()] = BestPath {
                search: self.search,
                risk,
                mp,
                hexes,
                next_modifier: hexes_for_next_modifier(hexes),
                on_road,
            };
        }
        improves
    }
}
