//! What the steps and jumps that hold a hazard cost one unit.

use super::{SCALE, Spot};
use crate::battle::{Gait, Mover, Passages, Position, Step, Stride, heat};
use crate::board::{Board, Coord, Facing};
use crate::tactics::harm::Harm;
use crate::tactics::situation::Situation;

/// In MP. No detour is so long.
const DEAREST_STEP: f32 = 500.0;

pub struct Tolls<'a> {
    pub situation: &'a Situation<'a>,
    pub board: &'a Board,
    pub passages: Passages<'a>,
    walker: Mover<'a>,
    pub jumper: Mover<'a>,
    /// The MP of a round.
    pub round: f32,
    pub harm_per_mp: f32,
}

impl<'a> Tolls<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let (view, unit) = (situation.view, situation.unit);
        let [walker, jumper] = [Gait::Walk, Gait::Jump].map(|gait| Mover::unhurried(view.field(), unit, gait));
        let round = unit.top_speed().max(1).into();
        Self {
            situation,
            board: view.board(),
            passages: view.field().passages(unit.going),
            walker,
            jumper,
            round,
            harm_per_mp: situation.harm_per_mp(),
        }
    }

    /// None for a hex that is off the board.
    #[inline(always)]
    pub fn spots(&self, hex: Coord) -> impl Iterator<Item = Spot> + use<> {
        let layers = self.board.get(hex).map_or(0, |ground| {
            1 + u8::from(self.situation.unit.going.raised_level(ground).is_some())
        });
        (0..layers).map(move |layer| Spot {
            hex,
            raised: layer == 1,
        })
    }

    fn setting_out(&self, Spot { hex, raised }: Spot, facing: Facing) -> Stride {
        let (going, ground) = (self.situation.unit.going, &self.board[hex]);
        let level = going
            .raised_level(ground)
            .filter(|_| raised)
            .unwrap_or(going.resting_level(ground));
        self.walker.start_at(Position { hex, facing, level })
    }

    pub fn jump_mp(&self) -> f32 {
        0.75 * self.round
    }

    pub fn walk(&self, origin: Spot, spot: Spot, facing: Facing) -> Option<u32> {
        let from = self.setting_out(origin, facing);
        let to = self
            .walker
            .step(&from, Step::Forward)
            .filter(|to| to.is_raised() == spot.raised)?;
        Some(self.price(&self.walker, &from, &to, to.mp.into()))
    }

    pub fn jump(&self, origin: Spot, spot: Spot, facing: Facing) -> Option<u32> {
        let from = self.setting_out(origin, facing);
        let to = self
            .jumper
            .jump(from.position, spot.hex, facing)
            .filter(|to| to.is_raised() == spot.raised)?;
        (from.position.wading(self.board) == 0).then(|| self.price(&self.jumper, &from, &to, self.jump_mp()))
    }

    fn price(&self, mover: &Mover, from: &Stride, to: &Stride, mp: f32) -> u32 {
        let harm = self.situation.appraiser.after_step(Harm::NONE, mover, from, to);
        let heat = if self.situation.unit.going.is_mek() {
            heat::for_crossing(to.position.underfoot(self.board))
        } else {
            0
        };
        let mp = mp + f32::from(heat) + harm.points() / self.harm_per_mp + (1.0 - harm.through) * self.round;
        (SCALE as f32 * mp.min(DEAREST_STEP)) as u32
    }
}
