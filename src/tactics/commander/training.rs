//! What the tuner and the trainer need of a commander.

use std::sync::Arc;

use super::Commander;
use crate::battle::tables::AttackSide;
use crate::battle::{Order, SideView, UnitId, aim};
use crate::dice::Seed;
use crate::tactics::expert::Pupil;
use crate::tactics::{CommanderKind, Lesson, Tuning, physical};

/// What an attack can be expected to cost one unit, whatever the dice then do.
pub struct ExpectedLoss {
    pub attacker: UnitId,
    pub target: UnitId,
    pub worth: f32,
}

impl Commander {
    /// The expert, with other figures than those in `assets/`.
    pub fn tuned(tuning: &Arc<Tuning>) -> Self {
        Self {
            tuning: Arc::clone(tuning),
            ..Self::new(CommanderKind::Expert, false)
        }
    }

    /// The expert, choosing among its best moves by chance and keeping a lesson from each choice.
    pub fn learning(tuning: &Arc<Tuning>, temperature: f32, seed: Seed) -> Self {
        Self {
            pupil: Some(Pupil::new(temperature, seed).into()),
            ..Self::tuned(tuning)
        }
    }

    pub fn take_lessons(&mut self) -> Vec<Lesson> {
        self.pupil
            .take()
            .map_or_else(Vec::new, |pupil| pupil.into_inner().lessons)
    }

    /// The losses to expect from the order that it has just given for this unit.
    pub fn expected_losses(&self, view: SideView, attacker: UnitId, order: &Order) -> Vec<ExpectedLoss> {
        let Some(unit) = view.unit(attacker) else {
            return Vec::new();
        };
        let mut losses = Vec::new();
        let mut add = |target, worth| {
            losses.push(ExpectedLoss {
                attacker,
                target,
                worth,
            })
        };
        for (target, damage) in self.fire_control.aimed_by(attacker, view.round()) {
            if let (Order::Fire(..), Some(target)) = (order, view.unit(target)) {
                let attack_side = aim::attack_side(unit.pose, target, target.pose);
                add(
                    target.id,
                    damage * self.estimates[target.id].point_worth(attack_side).sqrt(),
                );
            }
        }
        let strike = match order {
            Order::Fire(_, order) => order.assault,
            Order::Strike(_, order) => *order,
            Order::Move(..) => None,
        };
        if let Some(target) = strike.and_then(|strike| view.unit(strike.target))
            && let Some((_, exchange)) =
                physical::best_attack(view.field(), &self.estimates, (unit, unit.pose), (target, target.pose))
        {
            let usual_worth = self.estimates[target.id].point_worth(AttackSide::Front);
            add(target.id, exchange.net() / usual_worth.sqrt());
        }
        losses
    }
}
