//! What the steps and jumps that hold a hazard cost one unit.

use super::{COST_PER_MP, Spot};
use crate::battle::{Gait, MoveState, MoveStep, Mover, Passages, Position, heat};
use crate::board::{Board, Coord, Facing};
use crate::tactics::harm::Harm;
use crate::tactics::situation::Situation;

/// A jump is taken to cost this share of a round's MP, however far it goes.
const JUMP_SHARE_OF_ROUND: f32 = 0.75;
/// A step's cost is capped at this, which is more than any detour.
const MAX_STEP_MP: f32 = 500.0;

pub struct StepCosts<'a> {
    pub situation: &'a Situation<'a>,
    pub board: &'a Board,
    pub passages: Passages<'a>,
    walker: Mover<'a>,
    pub jumper: Mover<'a>,
    pub mp_per_round: f32,
    pub harm_per_mp: f32,
}

impl<'a> StepCosts<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let Situation { view, unit, .. } = *situation;
        Self {
            situation,
            board: view.board(),
            passages: view.field().passages_of(unit),
            walker: Mover::without_mp_limit(view.field(), unit, Gait::Walk),
            jumper: Mover::without_mp_limit(view.field(), unit, Gait::Jump),
            mp_per_round: unit.top_speed().max(1).into(),
            harm_per_mp: situation.harm_per_mp(),
        }
    }

    /// The hex's floor, and its roof or deck if the unit can stand there. A hex that is off the board has no spots.
    #[inline(always)]
    pub fn spots(&self, hex: Coord) -> impl Iterator<Item = Spot> + use<> {
        let layers = self.board.get(hex).map_or(0, |ground| {
            1 + u8::from(self.situation.unit.move_class.raised_level(ground).is_some())
        });
        (0..layers).map(move |layer| Spot {
            hex,
            raised: layer == 1,
        })
    }

    fn start_at(&self, Spot { hex, raised }: Spot, facing: Facing) -> MoveState {
        let move_class = self.situation.unit.move_class;
        let ground = &self.board[hex];
        let level = match move_class.raised_level(ground) {
            Some(level) if raised => level,
            _ => move_class.resting_level(ground),
        };
        self.walker.start_at(Position { hex, facing, level })
    }

    pub fn jump_mp(&self) -> f32 {
        JUMP_SHARE_OF_ROUND * self.mp_per_round
    }

    pub fn walk(&self, origin: Spot, spot: Spot, facing: Facing) -> Option<u32> {
        let from = self.start_at(origin, facing);
        let to = self
            .walker
            .step(&from, MoveStep::Forward)
            .filter(|to| to.is_raised() == spot.raised)?;
        self.price(&self.walker, &from, &to, to.mp.into())
    }

    pub fn jump(&self, origin: Spot, spot: Spot, facing: Facing) -> Option<u32> {
        let from = self.start_at(origin, facing);
        let to = self
            .jumper
            .jump(from.position, spot.hex, facing)
            .filter(|to| to.is_raised() == spot.raised)?;
        if from.position.water_depth(self.board) != 0 {
            return None;
        }
        self.price(&self.jumper, &from, &to, self.jump_mp())
    }

    /// A step that would ruin the unit is as good as barred.
    fn price(&self, mover: &Mover, from: &MoveState, to: &MoveState, mp: f32) -> Option<u32> {
        let harm = self.situation.pricer.after_step(Harm::NONE, mover, from, to);
        if harm.is_ruinous() {
            return None;
        }
        let heat = if self.situation.unit.move_class.is_mek() {
            heat::for_crossing(to.position.terrain_underfoot(self.board))
        } else {
            0
        };
        let mp = mp
            + f32::from(heat)
            + harm.points() / self.harm_per_mp
            + (1.0 - harm.completion_chance) * self.mp_per_round;
        Some((COST_PER_MP as f32 * mp.min(MAX_STEP_MP)) as u32)
    }
}
