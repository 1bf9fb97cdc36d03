//! Moves over plain ground, where a step has a cost and nothing more. A search can take many of these at once.

use super::{LastStep, MoveState, Mover};
use crate::battle::move_class::Passage;
use crate::battle::{Position, StepFlags};
use crate::board::{Coord, Facing};

/// A hovercraft or a VTOL can sideslip once it has come this far.
const HEXES_BEFORE_A_SIDESLIP: u8 = 2;

impl Mover<'_> {
    /// Whether all its moves are made of turns and of steps forward or backward, within MP that do not depend on the way.
    pub fn moves_plainly(&self) -> bool {
        let unit = self.unit;
        let start = self.start();
        // With a booster, or in low gravity, it matters how many MP a move spends.
        let pays_for_mp = unit.capabilities.boosters() > 0 || unit.is_strained_by_gravity();
        let is_special = self.side_steps || unit.move_class.is_infantry || pays_for_mp;
        !is_special && !start.prone && !start.on_road && !unit.move_class.meets_hazards_in(&self.board[unit.hex()])
    }

    /// The step out of the floor of this hex, whatever it costs. `None` if the way is barred.
    #[inline(always)]
    pub fn passage(&self, from: Coord, direction: Facing) -> Option<Passage> {
        self.passages.from(from, false, direction)
    }

    /// Having come so far, it risks a skid or a sideslip by turning and moving on after a step with any of these flags.
    #[inline(always)]
    pub fn slippery_steps(&self, hexes: u8) -> StepFlags {
        let move_class = self.unit.move_class;
        if !self.gait.is_running() {
            StepFlags::empty()
        } else if move_class.is_mek() || move_class.is_tracked_or_wheeled() {
            StepFlags::PAVED
        } else if move_class.hovers_or_flies() && hexes >= HEXES_BEFORE_A_SIDESLIP {
            StepFlags::OPEN
        } else {
            StepFlags::empty()
        }
    }
}

impl MoveState {
    /// The end of a move over plain ground that kept to one way, forward or backward.
    #[inline(always)]
    pub fn after_plain_move(position: Position, mp: u8, hexes: u8, backing: bool) -> Self {
        Self {
            position,
            mp,
            hexes,
            last_step: if backing { LastStep::Backward } else { LastStep::Forward },
            heading: position.facing,
            ..Self::default()
        }
    }

    /// How it came into this hex.
    pub fn step_flags(&self) -> StepFlags {
        self.flags
    }
}
