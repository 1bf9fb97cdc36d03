//! Whether an order is legal, and what it would cost.
//!
//! All of it works on a [`SideView`], so neither a refusal nor a preview can give away an enemy that the side has not seen.

mod attacks;
mod choices;
mod moves;
mod preview;
mod refusal;
mod transfers;

pub(super) use attacks::{DeclaredBlow, DeclaredShot, Salvo};
pub use preview::{AttackKind, AttackPreview, Preview};
pub use refusal::{OrderRefusal, ShotFault, StepFault};

use super::melee::PhysicalAttack;
use super::{Combatant, Decision, FireOrder, MoveOrder, Order, SideView, UnitId};

/// An order that has passed its check, with the attacks that it comes to.
pub(super) enum LegalOrder<'o> {
    Move {
        unit: UnitId,
        order: &'o MoveOrder,
    },
    Shots {
        unit: UnitId,
        order: &'o FireOrder,
        shots: Vec<DeclaredShot>,
    },
    /// Physical attacks, or a leg or swarm attack.
    Blows(Vec<DeclaredBlow>),
}

impl<'a> SideView<'a> {
    pub(super) fn check(self, decision: Decision, order: &Order) -> Result<LegalOrder<'_>, OrderRefusal> {
        let unit = self.ordered_unit(decision, order)?;
        match order {
            Order::Move(_, order) => {
                self.check_move(unit, order)?;
                Ok(LegalOrder::Move { unit: unit.id, order })
            }
            Order::Fire(_, order) => self.check_fire(unit, order),
            Order::Strike(_, None) => Ok(LegalOrder::Blows(Vec::new())),
            Order::Strike(_, Some(order)) if PhysicalAttack::IN_PHYSICAL_PHASE.contains(&order.blow) => {
                self.declare_blows(unit, *order).map(LegalOrder::Blows)
            }
            Order::Strike(_, Some(order)) => Err(OrderRefusal::BlowInWrongPhase(order.blow)),
        }
    }

    /// The unit that the order is for, if the decision is that unit's to make.
    fn ordered_unit(self, decision: Decision, order: &Order) -> Result<&'a Combatant, OrderRefusal> {
        let unit = match (decision, order) {
            (Decision::Move { .. }, &Order::Move(id, _)) => self.waiting().find(|unit| unit.id == id),
            (Decision::Fire { unit: due, .. }, &Order::Fire(id, _))
            | (Decision::Strike { unit: due, .. }, &Order::Strike(id, _)) => {
                self.unit(id).filter(|unit| unit.id == due)
            }
            _ => return Err(OrderRefusal::WrongPhase),
        };
        unit.ok_or(OrderRefusal::NotItsTurn)
    }

    /// The unit that an attack names, if the side knows of it.
    fn target_of(self, attacker: &Combatant, target: UnitId) -> Result<&'a Combatant, OrderRefusal> {
        if target == attacker.id {
            return Err(OrderRefusal::TargetIsItself);
        }
        self.unit(target).ok_or(OrderRefusal::UnknownTarget)
    }
}
