//! Chooses the unit to move and its move, by any doctrine.

use serde::{Deserialize, Serialize};

use super::advice::{AdvisedMove, alternatives_to};
use super::estimate::UnitEstimates;
use super::footprints::Footprints;
use super::goal::EnemyMemory;
use super::harm::HazardPricer;
use super::proposed_move::Lookout;
use super::reach::{Ground, MoveOptions, MoveSearch};
use super::reasons::ScoredMove;
use super::route::{RouteCache, RouteSearch};
use super::selector::MoveSelector;
use super::situation::Situation;
use super::stand::StandOrRun;
use super::{ConsideredMove, Doctrine, Goal, MoveReasons, carrying, fighter, searchlight};
use crate::battle::{Combatant, MoveOrder, Movement, OrderRefusal, SideView, StepFault, UnitId, UnitObjective};

/// It saves all that earlier moves leave behind that can change a later one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MovePlanner {
    enemy_memory: EnemyMemory,
    stand_or_run: StandOrRun,
    routes: RouteCache,
    footprints: Footprints,
    /// The reasons for its moves so far, if it keeps them.
    reasons: Option<Vec<MoveReasons>>,
    /// The moves that came next after its last, if it is asked for advice.
    #[serde(skip)]
    alternatives: Option<Vec<AdvisedMove>>,
    #[serde(skip)]
    buffers: Buffers,
    /// It is set in the control experiments that show what pricing hazards is for.
    #[cfg(any(test, feature = "dev"))]
    pub ignores_hazards: bool,
}

#[derive(Default)]
struct Buffers {
    reach: MoveSearch,
    route_search: RouteSearch,
}

/// A copy starts empty, since the buffers only save time.
impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl MovePlanner {
    pub fn new(explaining: bool) -> Self {
        Self {
            reasons: explaining.then(Vec::new),
            ..Self::default()
        }
    }

    pub fn take_reasons(&mut self) -> Vec<MoveReasons> {
        self.reasons.take().unwrap_or_default()
    }

    pub fn keep_reasons(&mut self) {
        self.reasons.get_or_insert_default();
    }

    pub fn keep_alternatives(&mut self) {
        self.keep_reasons();
        self.alternatives = Some(Vec::new());
    }

    pub fn take_alternatives(&mut self) -> Vec<AdvisedMove> {
        self.alternatives.take().unwrap_or_default()
    }

    /// Takes in a position that it is not asked to decide anything in.
    pub fn look_on(&mut self, view: SideView) {
        self.observe(view);
        self.stand_or_run.observe(view);
    }

    /// Returns the rounds in a row that have begun with every known enemy leaving.
    pub fn observe(&mut self, view: SideView) -> u8 {
        self.enemy_memory.observe(view);
        self.enemy_memory.mopping_up_rounds()
    }

    pub fn note_attack(&mut self, unit: UnitId) {
        self.footprints.note_attack(unit);
    }

    /// Moves the `chosen` unit, or else the one that the doctrine would move next.
    pub fn move_unit(
        &mut self,
        view: SideView,
        chosen: Option<UnitId>,
        estimates: &UnitEstimates,
        doctrine: impl Doctrine,
    ) -> (UnitId, MoveOrder) {
        self.stand_or_run.observe(view);
        let unit = match chosen {
            Some(id) => view.unit(id),
            None => next_to_move(view, estimates, &doctrine),
        };
        let Some(unit) = unit else {
            return (UnitId::default(), MoveOrder::default());
        };
        let mut order = self.plan_move(view, unit, estimates, doctrine);
        if unit.load.units > 0 {
            carrying::set_down_if_due(view, unit, self.stand_or_run.task(view, unit), &mut order);
        }
        (unit.id, order)
    }

    fn plan_move<D: Doctrine>(
        &mut self,
        view: SideView,
        unit: &Combatant,
        estimates: &UnitEstimates,
        mut doctrine: D,
    ) -> MoveOrder {
        let task = self.stand_or_run.task(view, unit);
        if let Some(route) = forced_move(view, unit, task) {
            return route.into();
        }
        if unit.is_fighter() {
            return fighter::plan(view, unit, estimates).into();
        }
        let Buffers { reach, route_search } = &mut self.buffers;
        let pricer = HazardPricer::new(view.field(), unit, &estimates[unit.id].prices);
        #[cfg(any(test, feature = "dev"))]
        let pricer = pricer.ignoring_hazards(self.ignores_hazards);
        let options = MoveOptions::new(view, unit, &pricer);
        reach.search(view, &options, D::GROUND);

        let mut situation = Situation::new(view, unit, estimates, &pricer, self.enemy_memory.quiet_rounds());
        situation.task = task;
        situation.track = self.footprints.set_out_from(unit.id, unit.hex());
        doctrine.size_up(&mut situation);
        let lookout = Lookout::new(&situation);
        let can_deal_more_than = |damage| lookout.can_deal_more_than(damage, &situation, reach, &options);
        let engages = || doctrine.engages(&situation, can_deal_more_than);
        situation.goal = self.enemy_memory.goal(view, unit, situation.task, engages);
        let route = self.routes.map_for(view.board(), unit.id);
        if situation.goal != Goal::Fight {
            route.update(&situation, reach, route_search, D::GROUND);
            if reach.ground() == Ground::Plain && route.meets_a_hazard(&situation, reach.radius()) {
                reach.search(view, &options, Ground::Any);
            }
        }
        doctrine.prepare(&situation);

        let finalists = doctrine.choose(&MoveSelector::new(
            &doctrine,
            &situation,
            &lookout,
            (reach, &options),
            route,
        ));
        let Some(best) = best_of(finalists.iter()) else {
            return MoveOrder::default();
        };
        let end = best.candidate.pose.position.hex;
        let mut order = MoveOrder {
            switches_searchlight: unit.has_searchlight()
                && searchlight::is_wanted(&situation, end) != unit.is_searchlight_on(),
            route: reach.route_of(&best.candidate),
            ramming: best.score.ramming,
            transfer: None,
        };
        stop_on_returning_to_an_enemy(view, unit, &mut order);

        if let Some(reasons) = &mut self.reasons {
            // The moves that were turned down for their hazards are found only by a search of any ground.
            let mut whole_reach = MoveSearch::default();
            whole_reach.search(view, &options, Ground::Any);
            let selector = MoveSelector::new(&doctrine, &situation, &lookout, (&whole_reach, &options), route);
            reasons.push(explain(&selector, best, &finalists, reach));
            if let Some(alternatives) = &mut self.alternatives {
                *alternatives = alternatives_to(best, &selector);
            }
        }
        order
    }
}

fn next_to_move<'a>(view: SideView<'a>, estimates: &UnitEstimates, doctrine: &impl Doctrine) -> Option<&'a Combatant> {
    let priority = |unit: &Combatant| {
        if unit.is_helpless() {
            f32::MAX
        } else {
            doctrine.move_priority(view, unit, estimates)
        }
    };
    let by_priority = view.waiting().map(|unit| (unit, priority(unit)));
    by_priority
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
        .map(|(unit, _)| unit)
}

fn best_of<'a>(moves: impl Iterator<Item = &'a ScoredMove>) -> Option<&'a ScoredMove> {
    moves.max_by(|a, b| a.score.total().total_cmp(&b.score.total()))
}

/// The selector has every move that there is. The best move and the other finalists are from `reach`.
fn explain<D: Doctrine>(
    selector: &MoveSelector<D>,
    best: &ScoredMove,
    finalists: &[ScoredMove],
    reach: &MoveSearch,
) -> MoveReasons {
    let describe = |scored: &ScoredMove, reach: &MoveSearch| {
        ConsideredMove::new(scored, reach.path_of(&scored.candidate, selector.options))
    };

    let is_elsewhere = |other: &&ScoredMove| other.candidate.pose.position.hex != best.candidate.pose.position.hex;
    let mut worse = selector.score_every_move();
    debug_assert!(
        D::GROUND == Ground::Plain || worse.iter().all(|other| other.score.total() <= best.score.total()),
        "a bound cut off the best move"
    );
    worse.retain(|other| other.score.total() <= best.score.total());
    let runner_up = match best_of(finalists.iter().filter(is_elsewhere)) {
        Some(finalist) => Some(describe(finalist, reach)),
        None => best_of(worse.iter().filter(is_elsewhere)).map(|other| describe(other, selector.reach)),
    };
    let too_risky = worse
        .iter()
        .filter(|other| other.candidate.harm.points() > best.candidate.harm.points())
        .filter(|other| other.score.without_hazards() > best.score.without_hazards())
        .max_by(|a, b| a.score.without_hazards().total_cmp(&b.score.without_hazards()));
    MoveReasons {
        round: selector.situation.view.round(),
        unit: selector.situation.unit.id,
        goal: selector.situation.goal,
        chosen: describe(best, reach),
        runner_up,
        too_risky: too_risky.map(|other| describe(other, selector.reach)),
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
