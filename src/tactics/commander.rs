//! A commander, which answers each kind of decision by its doctrine.

pub(super) mod memory;
#[cfg(any(test, feature = "dev"))]
pub(super) mod training;

use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::classic::Classic;
use super::estimate::UnitEstimates;
use super::expert::{Expert, Tuning};
use super::gunnery::FireControl;
use super::move_planner::MovePlanner;
use super::{CommanderKind, Doctrine, MoveReasons};
use crate::battle::{BattlePlayer, FireOrder, MoveOrder, Order, OrderRefusal, SideView, StrikeOrder, UnitId};

/// It gives one side's orders in one battle. Clone it or save it along with that battle.
#[derive(Clone, Serialize, Deserialize)]
pub struct Commander {
    kind: CommanderKind,
    pub(super) planner: MovePlanner,
    fire_control: FireControl,
    #[serde(skip)]
    estimates: UnitEstimates,
    #[serde(skip, default = "Tuning::built_in")]
    tuning: Arc<Tuning>,
    /// It is set while the evaluator is being trained.
    #[cfg(any(test, feature = "dev"))]
    #[serde(skip)]
    pupil: Option<std::cell::RefCell<super::expert::Pupil>>,
}

impl Commander {
    pub(super) fn new(kind: CommanderKind, explaining: bool) -> Self {
        Self {
            kind,
            planner: MovePlanner::new(explaining),
            fire_control: FireControl::default(),
            estimates: UnitEstimates::default(),
            tuning: Tuning::built_in(),
            #[cfg(any(test, feature = "dev"))]
            pupil: None,
        }
    }

    pub fn take_reasons(&mut self) -> Vec<MoveReasons> {
        self.planner.take_reasons()
    }

    fn move_unit(&mut self, view: SideView, chosen: Option<UnitId>) -> (UnitId, MoveOrder) {
        self.estimates.update(view);
        let mopping_up_rounds = self.planner.observe(view);
        match self.kind {
            CommanderKind::Classic => self
                .planner
                .move_unit(view, chosen, &self.estimates, Classic::default()),
            CommanderKind::Expert => {
                let expert = Expert::new(&self.tuning, mopping_up_rounds);
                #[cfg(any(test, feature = "dev"))]
                let expert = expert.teaching(self.pupil.as_ref());
                self.planner.move_unit(view, chosen, &self.estimates, expert)
            }
        }
    }
}

impl BattlePlayer for Commander {
    fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder) {
        self.move_unit(view, None)
    }

    fn choose_fire(&mut self, view: SideView, unit: UnitId) -> FireOrder {
        self.estimates.update(view);
        let mopping_up_rounds = self.planner.observe(view);
        let Some(unit) = view.unit(unit) else {
            return FireOrder::default();
        };
        let fire_control = &mut self.fire_control;
        let order = match self.kind {
            CommanderKind::Classic => fire_control.plan(view, unit, &self.estimates, &Classic::default()),
            CommanderKind::Expert => fire_control.plan(
                view,
                unit,
                &self.estimates,
                &Expert::new(&self.tuning, mopping_up_rounds),
            ),
        };
        if !order.shots.is_empty() || order.assault.is_some() || order.spots.is_some() {
            self.planner.note_attack(unit.id);
        }
        order
    }

    fn choose_strike(&mut self, view: SideView, unit: UnitId) -> Option<StrikeOrder> {
        self.estimates.update(view);
        let mopping_up_rounds = self.planner.observe(view);
        let unit = view.unit(unit)?;
        let beside = view.enemies().filter(|enemy| enemy.hex().distance(unit.hex()) <= 1);
        let attacks = beside.filter_map(|enemy| {
            let (blow, worth) = match self.kind {
                CommanderKind::Classic => Classic::default().best_blow(view, unit, enemy, &self.estimates),
                CommanderKind::Expert => {
                    Expert::new(&self.tuning, mopping_up_rounds).best_blow(view, unit, enemy, &self.estimates)
                }
            }?;
            Some((StrikeOrder { target: enemy.id, blow }, worth))
        });
        attacks.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(order, _)| order)
    }

    /// A commander never means to give an illegal order, so this is a bug. It stops a test, but not a player's battle.
    fn refused(&mut self, order: &Order, refusal: &OrderRefusal) {
        let message = format!("a commander's order was refused, because {refusal}: {order:?}");
        if cfg!(any(test, debug_assertions)) {
            panic!("{message}");
        }
        // There is nowhere else to say so if the standard error is closed.
        let _ = writeln!(std::io::stderr(), "warning: {message}");
    }
}
