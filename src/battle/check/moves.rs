//! The check of a move. It takes every roll on the way to be passed.

use super::{OrderRefusal, StepFault};
use crate::battle::melee::can_ram;
use crate::battle::{
    Combatant, Gait, MoveOrder, MoveState, MoveStep, Movement, Mover, Position, SideView, Stacking, Transfer, UnitId,
};
use crate::board::{Coord, Facing};

/// A legal move on the ground or through the air, with where it ends.
pub(super) struct TracedMove<'a> {
    pub mover: Mover<'a>,
    pub end: MoveState,
}

impl<'a> SideView<'a> {
    pub fn check_move(self, unit: &'a Combatant, order: &MoveOrder) -> Result<(), OrderRefusal> {
        self.trace_move(unit, order, |_, _, _| {})?;
        Ok(())
    }

    /// Where a legal move on the ground or a jump would end, if all goes well.
    pub fn end_of_move(self, unit: &'a Combatant, order: &MoveOrder) -> Result<Position, OrderRefusal> {
        let traced = self.trace_move(unit, order, |_, _, _| {})?;
        Ok(traced.map_or(unit.pose.position, |traced| traced.end.position))
    }

    /// Calls `visit` with the start and end of each step or jump. Gives `None` for an order that has neither.
    pub(super) fn trace_move(
        self,
        unit: &'a Combatant,
        order: &MoveOrder,
        visit: impl FnMut(&Mover, &MoveState, &MoveState),
    ) -> Result<Option<TracedMove<'a>>, OrderRefusal> {
        let mut traced = None;
        match order.route {
            Movement::Stay => {}
            _ if unit.is_fighter() => self.check_flight(unit, &order.route)?,
            Movement::Fly { .. } => return Err(OrderRefusal::NotAFighter),
            // The seat works in a Mek that has shut down.
            Movement::Eject if !unit.crew.is_conscious() => return Err(OrderRefusal::Helpless),
            Movement::Eject if !unit.can_eject() => return Err(OrderRefusal::CannotEject),
            Movement::Eject => {}
            Movement::Leave => self.check_exit(unit)?,
            Movement::Ground(gait, ref steps) => traced = Some(self.trace_path(unit, gait, steps, visit)?),
            Movement::Jump(hex, facing) => traced = Some(self.trace_jump(unit, hex, facing, visit)?),
        }
        if let Some(target) = order.ramming {
            self.check_ramming(unit, traced.as_ref(), target)?;
        }
        if let Some(transfer) = order.transfer {
            traced = self.pay_for_transfer(unit, order, traced)?;
            let end = traced.as_ref().map_or(unit.pose.position, |traced| traced.end.position);
            self.check_transfer(unit, end, transfer)?;
        }
        if order.switches_searchlight {
            if !unit.has_searchlight() {
                return Err(OrderRefusal::NoSearchlight);
            }
            if unit.is_helpless() {
                return Err(OrderRefusal::Helpless);
            }
        }
        Ok(traced)
    }

    fn mover(self, unit: &'a Combatant, gait: Gait) -> Result<Mover<'a>, OrderRefusal> {
        if unit.is_helpless() {
            return Err(OrderRefusal::Helpless);
        }
        if unit.is_dumping() && !matches!(gait, Gait::Still | Gait::Walk) {
            return Err(OrderRefusal::Dumping);
        }
        Mover::new(self.field(), unit, gait).ok_or(OrderRefusal::GaitUnavailable(gait))
    }

    /// Gives the move with the MP for its transfer spent. Troops can leave a carrier that cannot move, at no cost.
    fn pay_for_transfer(
        self,
        unit: &'a Combatant,
        order: &MoveOrder,
        traced: Option<TracedMove<'a>>,
    ) -> Result<Option<TracedMove<'a>>, OrderRefusal> {
        let TracedMove { mover, end } = match (&order.route, traced) {
            (Movement::Stay, _) => match self.mover(unit, Gait::Walk) {
                Ok(mover) => TracedMove {
                    end: mover.start(),
                    mover,
                },
                Err(_) if matches!(order.transfer, Some(Transfer::Unload(_))) => return Ok(None),
                Err(refusal) => return Err(refusal),
            },
            (Movement::Ground(Gait::Walk | Gait::Run, _), Some(traced)) if order.ramming.is_none() => traced,
            _ => return Err(OrderRefusal::TransferAtThatGait),
        };
        let end = mover.after_transfer(&end).ok_or(OrderRefusal::NoMpForTransfer)?;
        Ok(Some(TracedMove { mover, end }))
    }

    fn trace_path(
        self,
        unit: &'a Combatant,
        gait: Gait,
        steps: &[MoveStep],
        mut visit: impl FnMut(&Mover, &MoveState, &MoveState),
    ) -> Result<TracedMove<'a>, OrderRefusal> {
        if matches!(gait, Gait::Still | Gait::Jump) {
            return Err(OrderRefusal::NotAGroundGait);
        }
        let mover = self.mover(unit, gait)?;
        let mut from = mover.start();
        // Nobody stops a unit from leaving the hex in which it begins.
        let mut stacking = Stacking::Free;
        for (index, &step) in steps.iter().enumerate() {
            let refusal = |fault| OrderRefusal::Step { index, fault };
            if !stacking.allows(step) {
                return Err(refusal(StepFault::MustStop));
            }
            let Some(to) = mover.step(&from, step) else {
                return Err(refusal(self.fault_of_step(&mover, &from, step)));
            };
            if to.position.hex != from.position.hex {
                stacking = self.stacking(to.position.hex, unit);
                if stacking == Stacking::Barred {
                    return Err(refusal(StepFault::HexClosed));
                }
            }
            visit(&mover, &from, &to);
            from = to;
        }
        if from.position.hex != unit.hex() && !stacking.allows_stopping() {
            return Err(OrderRefusal::NoRoomToStop(from.position.hex));
        }
        Ok(TracedMove { mover, end: from })
    }

    /// Why the mover could not take this step.
    fn fault_of_step(self, mover: &Mover, from: &MoveState, step: MoveStep) -> StepFault {
        let without_limit = Mover::without_mp_limit(self.field(), mover.unit, mover.gait);
        if from.is_minimum() || without_limit.step(from, step).is_some() {
            StepFault::TooFewMp(mover.mp_available())
        } else if from.prone && !matches!(step, MoveStep::Stand(_)) {
            StepFault::Prone
        } else {
            StepFault::Impossible
        }
    }

    fn trace_jump(
        self,
        unit: &'a Combatant,
        hex: Coord,
        facing: Facing,
        mut visit: impl FnMut(&Mover, &MoveState, &MoveState),
    ) -> Result<TracedMove<'a>, OrderRefusal> {
        let mover = self.mover(unit, Gait::Jump)?;
        if !self.board().contains(hex) {
            return Err(OrderRefusal::OffTheMap);
        }
        if !(1..=mover.mp_available().into()).contains(&unit.hex().distance(hex)) {
            return Err(OrderRefusal::JumpOutOfRange(mover.mp_available()));
        }
        let start = mover.start();
        let end = mover
            .jump(start.position, hex, facing)
            .ok_or(OrderRefusal::JumpObstructed(hex))?;
        if !self.stacking(hex, unit).allows_stopping() {
            return Err(OrderRefusal::NoRoomToStop(hex));
        }
        visit(&mover, &start, &end);
        Ok(TracedMove { mover, end })
    }

    fn check_exit(self, unit: &'a Combatant) -> Result<(), OrderRefusal> {
        self.mover(unit, Gait::Walk)?;
        if unit.pose.prone || self.fate_on_leaving(unit).is_none() {
            return Err(OrderRefusal::NotAtAnExit);
        }
        Ok(())
    }

    fn check_flight(self, unit: &Combatant, route: &Movement) -> Result<(), OrderRefusal> {
        match *route {
            Movement::Ground(..) | Movement::Jump(..) | Movement::Eject => Err(OrderRefusal::FighterMustFly),
            _ if unit.is_helpless() => Err(OrderRefusal::Helpless),
            _ if !unit.may_steer() => Err(OrderRefusal::OutOfControl),
            Movement::Fly { over, .. } if !self.board().contains(over) => Err(OrderRefusal::OffTheMap),
            Movement::Fly { heading, .. } if !unit.can_turn_to(heading) => {
                Err(OrderRefusal::TurnTooSharp(unit.agility()))
            }
            Movement::Fly { low: true, .. } if !unit.may_dive() => Err(OrderRefusal::CannotDive),
            Movement::Fly { .. } | Movement::Leave | Movement::Stay => Ok(()),
        }
    }

    fn check_ramming(self, unit: &Combatant, traced: Option<&TracedMove>, target: UnitId) -> Result<(), OrderRefusal> {
        let target = self.target_of(unit, target)?;
        if !traced.is_some_and(|traced| can_ram(&traced.mover, &traced.end, target)) {
            return Err(OrderRefusal::CannotRam);
        }
        if self.is_being_rammed(target.id) {
            return Err(OrderRefusal::AlreadyRammed);
        }
        Ok(())
    }
}
