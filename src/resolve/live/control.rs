//! Which units the player has taken over, and when the battle must wait for one of them.

use super::LiveBattle;
use crate::battle::melee::PhysicalAttack;
use crate::battle::{Combatant, FireOrder, Order, Phase, SideView, UnitId};

/// Who gives a unit its orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Commander,
    /// The player has it until this phase of this round is over.
    ForAPhase {
        round: u8,
        phase: Phase,
    },
    Player,
}

impl LiveBattle {
    pub fn for_this_phase(&self) -> Control {
        Control::ForAPhase {
            round: self.state().round(),
            phase: self.battle().phase(),
        }
    }

    pub fn control_of(&self, unit: UnitId) -> Control {
        match self.control.get(&unit) {
            Some(&control) if control == Control::Player || control == self.for_this_phase() => control,
            _ => Control::Commander,
        }
    }

    /// Whether the order that is due is for a unit that the player has, and is worth asking for. `advised` is that order
    /// as the commander would give it, which settles whose move is next.
    pub fn waits_for_player(&self, advised: &Order) -> bool {
        let id = advised.unit();
        let unit = &self.state()[id];
        if self.control_of(id) == Control::Commander {
            return false;
        }
        let view = self.view();
        match advised {
            Order::Move(..) if unit.is_fighter() => unit.may_steer(),
            // The seat works in a Mek that has shut down.
            Order::Move(..) => !unit.is_helpless() || unit.crew.is_conscious() && unit.can_eject(),
            Order::Fire(_, order) => *order != FireOrder::default() || has_anyone_to_attack(view, unit),
            Order::Strike(..) => !view.possible_blows(unit, &PhysicalAttack::IN_PHYSICAL_PHASE).is_empty(),
        }
    }
}

/// An enemy beside it counts, since it may want to twist for a punch or to climb that enemy.
fn has_anyone_to_attack(view: SideView, unit: &Combatant) -> bool {
    let is_beside = |enemy: &Combatant| !unit.is_fighter() && enemy.hex().distance(unit.hex()) <= 1;
    view.enemies().any(is_beside) || view.targets().any(|enemy| !view.best_shots_at(unit, enemy).is_empty())
}
