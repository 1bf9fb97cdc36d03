//! The places on a board that an objective names.

use std::sync::Arc;

use crate::battle::{BattleState, Objective, OptionalRules, Setup, Side};
use crate::board::{Board, Coord, Edge};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmarks {
    pub site: Option<Site>,
    /// The side that has to get off the board, and by which edge.
    pub exit: Option<(Side, Edge)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub hex: Coord,
    /// A unit within this many hexes is at it.
    pub reach: i16,
}

impl Landmarks {
    pub fn of(board: &Arc<Board>, objective: Objective) -> Self {
        let empty = Setup {
            board: board.clone(),
            rules: OptionalRules::default(),
            objective,
            entrants: Vec::new(),
        };
        let reach = if matches!(objective, Objective::Recon(_)) {
            Objective::SCAN_RANGE
        } else {
            Objective::SITE_RADIUS
        };
        let exit = match objective {
            Objective::Breakthrough(side) | Objective::Escort(side) => Some((side, side.home().opposite())),
            Objective::Chase(hunter) => Some((hunter.enemy(), hunter.enemy().home())),
            Objective::Recon(side) => Some((side, side.home())),
            Objective::LastStanding | Objective::Probe | Objective::Hold(_) | Objective::BaseAttack(_) => None,
        };
        Self {
            site: BattleState::new(&empty).site().map(|hex| Site { hex, reach }),
            exit,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recon_has_a_site_in_the_enemys_half_and_a_way_home() {
        let board = Setup::field(16, 16).board;
        let recon = Landmarks::of(&board, Objective::Recon(Side::Blue));
        assert!(recon.site.is_some_and(|site| site.hex.y >= 8 && site.reach == 3));
        assert_eq!(recon.exit, Some((Side::Blue, Edge::North)));
        let chase = Landmarks::of(&board, Objective::Chase(Side::Blue));
        assert_eq!(
            chase,
            Landmarks {
                site: None,
                exit: Some((Side::Red, Edge::South))
            }
        );
    }
}
