//! A commander, with what it remembers of a battle kept apart from the space in which it works.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::classic::Classic;
use super::dossier::{Armaments, Dossiers};
use super::expert::{Expert, Weights};
use super::goal::Lookout;
use super::gunnery::Gunnery;
use super::harm::Appraiser;
use super::judge::Judge;
use super::prospect::Survey;
use super::reach::{Means, Reach};
use super::route::{Atlas, RouteSearch};
use super::situation::Situation;
use super::{Doctrine, Goal, Reasons, brawl, sortie};
use crate::battle::{
    Combatant, FireOrder, MoveOrder, Order, OrderRefusal, Player, Route, StepFault, StrikeOrder, Task, UnitId, View,
};

/// It gives one side's orders in one battle. Clone it or save it along with that battle.
#[derive(Clone, Serialize, Deserialize)]
pub struct Commander {
    style: Style,
    memory: Memory,
    /// The reasons for its moves so far, if it keeps them.
    reasons: Option<Vec<Reasons>>,
    #[serde(skip)]
    scratch: Scratch,
    /// It is set in the control experiments that show what pricing hazards is for.
    #[cfg(test)]
    pub(super) ignores_hazards: bool,
}

/// Which doctrine it follows. A doctrine holds figures for one move, so it is made afresh for each decision.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Style {
    Classic,
    Expert(Box<Weights>),
}

/// All that earlier decisions leave behind that can change a later one.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Memory {
    lookout: Lookout,
    gunnery: Gunnery,
    atlas: Atlas,
    armaments: Armaments,
}

/// Buffers and caches, which only save time. The commander gives the same orders if they are thrown away.
#[derive(Default)]
struct Scratch {
    dossiers: Dossiers,
    reach: Reach,
    survey: Survey,
    ceilings: Vec<f32>,
    route_search: RouteSearch,
}

/// A copy starts empty.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Commander {
    pub(super) fn new(style: Style, explaining: bool) -> Self {
        Self {
            style,
            memory: Memory::default(),
            reasons: explaining.then(Vec::new),
            scratch: Scratch::default(),
            #[cfg(test)]
            ignores_hazards: false,
        }
    }

    pub fn take_reasons(&mut self) -> Vec<Reasons> {
        self.reasons.take().unwrap_or_default()
    }

    fn study_units(&mut self, view: View) {
        self.scratch.dossiers.update(view, &mut self.memory.armaments);
    }

    fn move_next_unit(&mut self, view: View, doctrine: impl Doctrine) -> (UnitId, MoveOrder) {
        let urgency = |unit: &Combatant| {
            if unit.is_helpless() {
                f32::MAX
            } else {
                doctrine.urgency(view, unit)
            }
        };
        let by_urgency = view.waiting().map(|unit| (unit, urgency(unit)));
        match by_urgency.max_by(|(_, a), (_, b)| a.total_cmp(b)) {
            Some((unit, _)) => (unit.id, self.plan_move(view, unit, doctrine)),
            None => (UnitId::default(), MoveOrder::default()),
        }
    }

    fn plan_move(&mut self, view: View, unit: &Combatant, mut doctrine: impl Doctrine) -> MoveOrder {
        let Memory { lookout, atlas, .. } = &mut self.memory;
        let Scratch {
            dossiers,
            reach,
            survey,
            ceilings,
            route_search,
        } = &mut self.scratch;
        if let Some(route) = forced_route(view, unit) {
            return route.into();
        }
        if unit.is_fighter() {
            return sortie::plan(view, unit, dossiers).into();
        }
        let appraiser = Appraiser::new(view.field(), unit, &dossiers[unit.id].prices);
        #[cfg(test)]
        let appraiser = appraiser.ignoring_hazards(self.ignores_hazards);
        let means = Means::new(view, unit, &appraiser);
        reach.search(view, &means);

        let mut situation = Situation::new(view, unit, dossiers, &appraiser, lookout.lull());
        survey.take(&situation, reach);
        let engages = || {
            let least = doctrine.engaging_damage(&situation);
            least.is_some_and(|damage| survey.offers_more_than(damage, &situation, reach, &means))
        };
        situation.goal = lookout.goal(view, unit, engages);
        let route = atlas.page(view.board(), unit.id);
        if situation.goal != Goal::Fight {
            route.chart(&situation, reach, route_search);
        }
        doctrine.prepare(&situation);

        let judge = Judge::new(&doctrine, &situation, survey, route);
        let Some((best, score)) = judge.best(reach, &means, ceilings) else {
            return MoveOrder::default();
        };
        if let Some(reasons) = &mut self.reasons {
            let moves = reach.all_moves(&means).into_iter();
            let scored: Vec<_> = moves
                .map(|candidate| (candidate, judge.score_move(&candidate)))
                .collect();
            debug_assert!(
                scored.iter().all(|(_, other)| other.total() <= score.total()),
                "a bound cut off the best move"
            );
            reasons.push(Reasons::new(&situation, reach, (best, score), &scored));
        }
        let mut order = MoveOrder {
            route: reach.route_of(&best),
            ramming: score.ramming,
        };
        stop_on_returning_to_an_enemy(view, unit, &mut order);
        order
    }
}

/// The search takes the unit's own hex to be free. If an enemy shares it, a path that comes back through it ends there.
fn stop_on_returning_to_an_enemy(view: View, unit: &Combatant, order: &mut MoveOrder) {
    if view.enemies().any(|enemy| enemy.hex() == unit.hex())
        && let Err(OrderRefusal::Step {
            index,
            fault: StepFault::MustStop,
        }) = view.check_move(unit, order)
        && let Route::Ground(_, steps) = &mut order.route
    {
        steps.truncate(index);
        order.ramming = None;
    }
}

/// The route of a unit that has nothing to weigh.
fn forced_route(view: View, unit: &Combatant) -> Option<Route> {
    if unit.is_fighter() {
        return if unit.may_steer() {
            unit.withdrawing.then_some(Route::Leave)
        } else {
            Some(Route::Stay)
        };
    }
    let may_eject = unit.orders.eject && unit.can_eject() && unit.crew.is_conscious();
    if unit.withdrawing && may_eject && unit.is_immobilised(view.field()) {
        return Some(Route::Eject);
    }
    if unit.is_helpless() || unit.status.swarming.is_some() {
        return Some(Route::Stay);
    }
    let exit = match view.task(unit) {
        _ if unit.withdrawing => unit.side.home(),
        Task::Leave(edge) => edge,
        _ => return None,
    };
    let can_walk = !unit.pose.prone && !unit.stuck && unit.walk() > 0;
    (can_walk && view.board().rows_from(exit, unit.hex()) == 0).then_some(Route::Leave)
}

impl Player for Commander {
    fn choose_move(&mut self, view: View) -> (UnitId, MoveOrder) {
        self.study_units(view);
        self.memory.lookout.observe(view);
        match &self.style {
            Style::Classic => self.move_next_unit(view, Classic::default()),
            Style::Expert(weights) => self.move_next_unit(view, Expert::with(**weights)),
        }
    }

    fn choose_fire(&mut self, view: View, unit: UnitId) -> FireOrder {
        self.study_units(view);
        self.memory.lookout.observe(view);
        let Some(unit) = view.unit(unit) else {
            return FireOrder::default();
        };
        let gunnery = &mut self.memory.gunnery;
        let dossiers = &self.scratch.dossiers;
        match &self.style {
            Style::Classic => gunnery.plan(view, unit, dossiers, &Classic::default()),
            Style::Expert(weights) => gunnery.plan(view, unit, dossiers, &Expert::with(**weights)),
        }
    }

    fn choose_strike(&mut self, view: View, unit: UnitId) -> Option<StrikeOrder> {
        self.study_units(view);
        let unit = view.unit(unit)?;
        let dossiers = &self.scratch.dossiers;
        let blows = view.enemies().filter_map(|enemy| {
            let (blow, exchange) = brawl::best_blow(view.field(), dossiers, (unit, unit.pose), (enemy, enemy.pose))?;
            Some((StrikeOrder { target: enemy.id, blow }, exchange.net()))
        });
        blows.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(order, _)| order)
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
