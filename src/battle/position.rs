//! Where a unit is, and how it got there.

use serde::{Deserialize, Serialize};

use super::{Gait, MoveClass};
use crate::board::{Board, Coord, Facing, SightPoint, Terrain};
use crate::unit::Motion;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub hex: Coord,
    pub facing: Facing,
    /// The level of its feet: the hex's floor, or a roof or a bridge's deck.
    pub level: i16,
}

impl Position {
    pub fn on_floor(board: &Board, hex: Coord, facing: Facing) -> Self {
        Self {
            hex,
            facing,
            level: board[hex].floor(),
        }
    }

    pub fn at_rest(board: &Board, move_class: MoveClass, hex: Coord, facing: Facing) -> Self {
        match move_class.motion {
            Motion::Aerodyne => Self::in_flight(hex, facing),
            _ => Self {
                hex,
                facing,
                level: move_class.resting_level(&board[hex]),
            },
        }
    }

    /// The depth of the water that it stands in.
    pub fn water_depth(self, board: &Board) -> i16 {
        board[self.hex].water_over(self.level)
    }

    /// The terrain that it stands in, which on a roof or a bridge is none.
    pub fn terrain_underfoot(self, board: &Board) -> Terrain {
        let hex = &board[self.hex];
        if self.level == hex.floor() {
            hex.terrain
        } else {
            Terrain::empty()
        }
    }

    pub fn is_indoors(self, board: &Board) -> bool {
        let hex = &board[self.hex];
        hex.building.is_some() && Some(self.level) < hex.roof_or_deck()
    }
}

/// Where a unit is and how it got there this round: all that a move changes about an attack.
/// Players make these up to try a move out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Position,
    pub prone: bool,
    /// Such a unit is no taller than a Mek lying down.
    pub is_non_mek: bool,
    pub gait: Gait,
    /// The hexes of its move that count towards its target movement modifier.
    pub hexes_moved: u8,
    pub skidded: bool,
}

impl Pose {
    pub fn sight_point(self) -> SightPoint {
        SightPoint {
            hex: self.position.hex,
            base: self.position.level,
            is_tall: !self.prone && !self.is_non_mek,
        }
    }

    pub fn is_submerged(self, board: &Board) -> bool {
        self.sight_point().is_submerged(&board[self.position.hex])
    }
}
