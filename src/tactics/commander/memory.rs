//! A commander between two decisions of a battle that may wait for a long time.

use super::Commander;
use crate::battle::{BattlePlayer, Decision, Order, SideView, UnitId};
use crate::tactics::gunnery::FireControl;
use crate::tactics::move_planner::MovePlanner;
use crate::tactics::{AdvisedMove, CommanderKind, MoveReasons};

/// All of a commander that bears on its later orders. It has none of the caches, so threads can share it.
#[derive(Clone)]
pub struct CommanderMemory {
    kind: CommanderKind,
    planner: MovePlanner,
    fire_control: FireControl,
}

/// An order that a commander would give.
pub struct CommandersChoice {
    pub order: Order,
    /// Only a move that was weighed has any, and only if they were asked for.
    pub reasons: Option<MoveReasons>,
    /// What the commander would remember after giving it.
    pub memory: CommanderMemory,
}

impl CommanderMemory {
    pub fn blank(kind: CommanderKind) -> Self {
        Self::of(kind.new_commander(false))
    }

    fn of(commander: Commander) -> Self {
        Self {
            kind: commander.kind,
            planner: commander.planner,
            fire_control: commander.fire_control,
        }
    }

    pub fn kind(&self) -> CommanderKind {
        self.kind
    }

    pub fn commander(&self) -> Commander {
        Commander {
            planner: self.planner.clone(),
            fire_control: self.fire_control.clone(),
            ..self.kind.new_commander(false)
        }
    }

    /// Takes in a position in which someone else gives the order.
    pub fn look_on(&mut self, view: SideView) {
        self.planner.look_on(view);
    }

    pub fn choose(&self, view: SideView, decision: Decision, explaining: bool) -> CommandersChoice {
        let mut commander = self.commander();
        if explaining {
            commander.planner.keep_reasons();
        }
        CommandersChoice {
            order: commander.decide(view, decision),
            reasons: commander.take_reasons().pop(),
            memory: Self::of(commander),
        }
    }

    /// The move that it would give this unit, and then the next best.
    pub fn advise(&self, view: SideView, unit: UnitId) -> Vec<AdvisedMove> {
        let mut commander = self.commander();
        commander.planner.keep_alternatives();
        let (_, order) = commander.move_unit(view, Some(unit));
        let score = commander.take_reasons().pop().map(|reasons| reasons.chosen);
        let mut advice = vec![AdvisedMove { order, score }];
        advice.extend(commander.planner.take_alternatives());
        advice
    }
}
