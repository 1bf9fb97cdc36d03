//! The places on a board that an objective names.

use std::sync::Arc;

use crate::battle::{Objective, Side};
use crate::board::{Board, Edge};
use crate::resolve::{Record, Site};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectiveMarkers {
    pub site: Option<Site>,
    /// The side that has to get off the board, and by which edge.
    pub exit: Option<(Side, Edge)>,
}

impl ObjectiveMarkers {
    pub fn of(board: &Arc<Board>, objective: Objective) -> Self {
        Self::with_site(objective, Site::of(board, objective))
    }

    pub fn of_record(record: &Record) -> Self {
        Self::with_site(record.setup.objective, record.rulings.site)
    }

    fn with_site(objective: Objective, site: Option<Site>) -> Self {
        let exit = objective.runner().map(|side| match objective {
            Objective::Breakthrough(_) | Objective::Escort(_) => (side, side.home().opposite()),
            _ => (side, side.home()),
        });
        Self { site, exit }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Setup;

    #[test]
    fn a_recon_has_a_site_in_the_enemys_half_and_a_way_home() {
        let board = Setup::field(16, 16).board;
        let recon = ObjectiveMarkers::of(&board, Objective::Recon(Side::Blue));
        assert!(recon.site.is_some_and(|site| site.hex.y >= 8 && site.reach == 3));
        assert_eq!(recon.exit, Some((Side::Blue, Edge::North)));
        let chase = ObjectiveMarkers::of(&board, Objective::Chase(Side::Blue));
        assert_eq!(
            chase,
            ObjectiveMarkers {
                site: None,
                exit: Some((Side::Red, Edge::South))
            }
        );
    }
}
