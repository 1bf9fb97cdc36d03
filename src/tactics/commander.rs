//! A commander, with what it remembers of a battle kept apart from the space in which it works.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::classic::Classic;
use super::estimate::{ArmamentMemory, UnitEstimates};
use super::expert::{Expert, Weights};
use super::goal::EnemyMemory;
use super::gunnery::FireControl;
use super::harm::HazardPricer;
use super::proposed_move::ContactTable;
use super::reach::{MoveOptions, MoveSearch};
use super::reasons::ScoredMove;
use super::route::{RouteCache, RouteSearch};
use super::selector::MoveSelector;
use super::situation::Situation;
use super::stand::StandOrRun;
use super::{Doctrine, Goal, MoveReasons, carrying, fighter, physical, searchlight};
use crate::battle::{
    BattlePlayer, Combatant, FireOrder, MoveOrder, Movement, Order, OrderRefusal, SideView, StepFault, StrikeOrder,
    UnitId, UnitObjective,
};

/// It gives one side's orders in one battle. Clone it or save it along with that battle.
#[derive(Clone, Serialize, Deserialize)]
pub struct Commander {
    style: DoctrineKind,
    memory: CommanderMemory,
    /// The reasons for its moves so far, if it keeps them.
    reasons: Option<Vec<MoveReasons>>,
    #[serde(skip)]
    scratch: Scratch,
    /// It is set in the control experiments that show what pricing hazards is for.
    #[cfg(any(test, feature = "dev"))]
    pub(super) ignores_hazards: bool,
}

/// Which doctrine it follows. A doctrine holds figures for one move, so it is made afresh for each decision.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum DoctrineKind {
    Classic,
    Expert(Box<Weights>),
}

/// All that earlier decisions leave behind that can change a later one.
#[derive(Clone, Default, Serialize, Deserialize)]
struct CommanderMemory {
    enemy_memory: EnemyMemory,
    stand_or_run: StandOrRun,
    fire_control: FireControl,
    routes: RouteCache,
    armaments: ArmamentMemory,
}

/// Buffers and caches, which only save time. The commander gives the same orders if they are thrown away.
#[derive(Default)]
struct Scratch {
    estimates: UnitEstimates,
    reach: MoveSearch,
    contact_table: ContactTable,
    upper_bounds: Vec<f32>,
    route_search: RouteSearch,
}

/// A copy starts empty, since nothing here is worth the cost of copying.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Commander {
    pub(super) fn new(style: DoctrineKind, explaining: bool) -> Self {
        Self {
            style,
            memory: CommanderMemory::default(),
            reasons: explaining.then(Vec::new),
            scratch: Scratch::default(),
            #[cfg(any(test, feature = "dev"))]
            ignores_hazards: false,
        }
    }

    pub fn take_reasons(&mut self) -> Vec<MoveReasons> {
        self.reasons.take().unwrap_or_default()
    }

    fn update_estimates(&mut self, view: SideView) {
        self.scratch.estimates.update(view, &mut self.memory.armaments);
    }

    fn move_next_unit(&mut self, view: SideView, doctrine: impl Doctrine) -> (UnitId, MoveOrder) {
        let priority = |unit: &Combatant| {
            if unit.is_helpless() {
                f32::MAX
            } else {
                doctrine.move_priority(view, unit)
            }
        };
        let by_priority = view.waiting().map(|unit| (unit, priority(unit)));
        match by_priority.max_by(|(_, a), (_, b)| a.total_cmp(b)) {
            Some((unit, _)) => {
                let mut order = self.plan_move(view, unit, doctrine);
                if unit.load.units > 0 {
                    carrying::set_down_if_due(view, unit, self.memory.stand_or_run.task(view, unit), &mut order);
                }
                (unit.id, order)
            }
            None => (UnitId::default(), MoveOrder::default()),
        }
    }

    fn plan_move(&mut self, view: SideView, unit: &Combatant, mut doctrine: impl Doctrine) -> MoveOrder {
        let CommanderMemory {
            enemy_memory,
            stand_or_run,
            routes,
            ..
        } = &mut self.memory;
        let Scratch {
            estimates,
            reach,
            contact_table,
            upper_bounds,
            route_search,
        } = &mut self.scratch;
        let task = stand_or_run.task(view, unit);
        if let Some(route) = forced_move(view, unit, task) {
            return route.into();
        }
        if unit.is_fighter() {
            return fighter::plan(view, unit, estimates).into();
        }
        let pricer = HazardPricer::new(view.field(), unit, &estimates[unit.id].prices);
        #[cfg(any(test, feature = "dev"))]
        let pricer = pricer.ignoring_hazards(self.ignores_hazards);
        let options = MoveOptions::new(view, unit, &pricer);
        reach.search(view, &options);

        let mut situation = Situation::new(view, unit, estimates, &pricer, enemy_memory.quiet_rounds());
        situation.task = task;
        contact_table.fill(&situation, reach);
        let engages = || {
            let min_damage = doctrine.min_damage_to_engage(&situation);
            min_damage.is_some_and(|damage| contact_table.can_deal_more_than(damage, &situation, reach, &options))
        };
        situation.goal = enemy_memory.goal(view, unit, task, engages);
        let route = routes.map_for(view.board(), unit.id);
        if situation.goal != Goal::Fight {
            route.update(&situation, reach, route_search);
        }
        doctrine.prepare(&situation);

        let selector = MoveSelector::new(&doctrine, &situation, contact_table, route);
        let Some(best) = selector.best(reach, &options, upper_bounds) else {
            return MoveOrder::default();
        };
        if let Some(reasons) = &mut self.reasons {
            let moves = reach.all_moves(&options).into_iter();
            let scored: Vec<_> = moves
                .map(|candidate| ScoredMove {
                    candidate,
                    score: selector.score_move(&candidate),
                })
                .collect();
            debug_assert!(
                scored.iter().all(|other| other.score.total() <= best.score.total()),
                "a bound cut off the best move"
            );
            reasons.push(MoveReasons::new(&situation, reach, &best, &scored));
        }
        let end = best.candidate.pose.position.hex;
        let mut order = MoveOrder {
            switches_searchlight: unit.has_searchlight()
                && searchlight::is_wanted(&situation, end) != unit.is_searchlight_on(),
            route: reach.route_of(&best.candidate),
            ramming: best.score.ramming,
            transfer: None,
        };
        stop_on_returning_to_an_enemy(view, unit, &mut order);
        order
    }
}

/// The search takes the unit's own hex to be free. If an enemy shares it, a path that comes back through it ends there.
fn stop_on_returning_to_an_enemy(view: SideView, unit: &Combatant, order: &mut MoveOrder) {
    if view.enemies().any(|enemy| enemy.hex() == unit.hex())
        && let Err(OrderRefusal::Step {
            index,
            fault: StepFault::MustStop,
        }) = view.check_move(unit, order)
        && let Movement::Ground(_, steps) = &mut order.route
    {
        steps.truncate(index);
        order.ramming = None;
    }
}

/// The move of a unit that has no choice to make.
fn forced_move(view: SideView, unit: &Combatant, task: UnitObjective) -> Option<Movement> {
    if unit.is_fighter() {
        return if unit.may_steer() {
            unit.withdrawing.then_some(Movement::Leave)
        } else {
            Some(Movement::Stay)
        };
    }
    let may_eject = unit.orders.eject && unit.can_eject() && unit.crew.is_conscious();
    if unit.withdrawing && may_eject && unit.is_immobilised(view.field()) {
        return Some(Movement::Eject);
    }
    if unit.is_helpless() || unit.status.swarming.is_some() {
        return Some(Movement::Stay);
    }
    let exit = match task {
        _ if unit.withdrawing => unit.side.home(),
        UnitObjective::Leave(edge) => edge,
        _ => return None,
    };
    let can_walk = !unit.pose.prone && !unit.stuck && unit.walk() > 0;
    (can_walk && view.board().rows_from(exit, unit.hex()) == 0).then_some(Movement::Leave)
}

impl BattlePlayer for Commander {
    fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder) {
        self.update_estimates(view);
        self.memory.enemy_memory.observe(view);
        self.memory.stand_or_run.observe(view);
        match &self.style {
            DoctrineKind::Classic => self.move_next_unit(view, Classic::default()),
            DoctrineKind::Expert(weights) => self.move_next_unit(view, Expert::with(**weights)),
        }
    }

    fn choose_fire(&mut self, view: SideView, unit: UnitId) -> FireOrder {
        self.update_estimates(view);
        self.memory.enemy_memory.observe(view);
        let Some(unit) = view.unit(unit) else {
            return FireOrder::default();
        };
        let fire_control = &mut self.memory.fire_control;
        let estimates = &self.scratch.estimates;
        match &self.style {
            DoctrineKind::Classic => fire_control.plan(view, unit, estimates, &Classic::default()),
            DoctrineKind::Expert(weights) => fire_control.plan(view, unit, estimates, &Expert::with(**weights)),
        }
    }

    fn choose_strike(&mut self, view: SideView, unit: UnitId) -> Option<StrikeOrder> {
        self.update_estimates(view);
        let unit = view.unit(unit)?;
        let estimates = &self.scratch.estimates;
        let attacks = view.enemies().filter_map(|enemy| {
            let (blow, exchange) =
                physical::best_attack(view.field(), estimates, (unit, unit.pose), (enemy, enemy.pose))?;
            Some((StrikeOrder { target: enemy.id, blow }, exchange.net()))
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
