//! A player like any other: given its side's view, it returns an order and its reasons.
//!
//! Each move is made the same way: list every move in [`reach`], with its price in [`harm`]; settle a [`goal`] and,
//! out of contact, a [`route`] to it; then let a [`Doctrine`] score every move. The two doctrines, [`classic`] and
//! [`expert`], differ only in their scores.

mod brawl;
mod classic;
mod dossier;
mod expert;
mod firepower;
mod goal;
mod gunnery;
mod harm;
mod judge;
mod prospect;
mod reach;
mod reasons;
mod route;
mod situation;
mod sortie;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use goal::Goal;
pub use reasons::{Choice, Factor, Reasons};

use crate::battle::{Combatant, FireOrder, MoveOrder, Player, Route, StrikeOrder, Task, UnitId, View};
use dossier::Dossiers;
use goal::Lookout;
use gunnery::Gunnery;
use harm::Appraiser;
use judge::Judge;
use prospect::{Prospect, Survey};
use reach::{Means, Reach};
use reasons::Score;
use route::Atlas;
use situation::Situation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CommanderKind {
    Classic,
    Expert,
}

impl CommanderKind {
    pub const ALL: [Self; 2] = [Self::Classic, Self::Expert];

    pub fn name(self) -> &'static str {
        ["classic", "expert"][self as usize]
    }

    /// With `explaining` it keeps the reasons for each move.
    pub fn appoint(self, explaining: bool) -> Box<dyn Explaining> {
        match self {
            Self::Classic => Box::new(Commander::new(classic::Classic::default(), explaining)),
            Self::Expert => Box::new(Commander::new(expert::Expert::default(), explaining)),
        }
    }
}

pub trait Explaining: Player {
    fn take_reasons(&mut self) -> Vec<Reasons>;
}

/// What sets one commander apart from another.
trait Doctrine {
    /// Of the units that have yet to move, the one for which this is highest goes next.
    fn urgency(&self, view: View, unit: &Combatant) -> f32;

    /// It fights from here rather than follow the route if any move could deal more than this; never, if `None`.
    fn engaging_damage(&self, situation: &Situation) -> Option<f32>;

    /// Works out whatever all the scores of one unit's moves share.
    fn prepare(&mut self, situation: &Situation);

    /// All of a move's score but its harm and its progress along a route.
    /// For a bound, the total is no less than that of any of its moves.
    fn score(&self, situation: &Situation, prospect: &Prospect) -> Score;

    /// What a point of harm counts for in a fight: the same as a point of damage from the enemy.
    fn caution(&self) -> f32;

    /// What one MP of progress along a route is worth.
    fn pace(&self, situation: &Situation) -> f32;

    /// What any amount of expected damage to this target is worth.
    fn fire_value(&self, volley: &gunnery::Volley) -> impl Fn(f32) -> f32 + use<Self>;

    /// What ending the round at this heat costs.
    fn heat_cost(&self, shooter: &Combatant, dossiers: &Dossiers, heat: i16) -> f32;

    /// Whether a shot with this chance is worth one of the rounds that are left.
    fn spends_round(&self, chance: f32, shots_left: u16) -> bool;

    /// Whether guns that cannot reach the main target look for another.
    fn splits_fire(&self) -> bool;
}

struct Commander<D> {
    doctrine: D,
    dossiers: Dossiers,
    lookout: Lookout,
    gunnery: Gunnery,
    reach: Reach,
    atlas: Atlas,
    survey: Survey,
    ceilings: Vec<f32>,
    reasons: Option<Vec<Reasons>>,
    /// Off only in the control experiments that show what pricing is for.
    prices_hazards: bool,
}

impl<D: Doctrine> Commander<D> {
    fn new(doctrine: D, explaining: bool) -> Self {
        Self {
            doctrine,
            dossiers: Dossiers::default(),
            lookout: Lookout::default(),
            gunnery: Gunnery::default(),
            reach: Reach::default(),
            atlas: Atlas::default(),
            survey: Survey::default(),
            ceilings: Vec::new(),
            reasons: explaining.then(Vec::new),
            prices_hazards: true,
        }
    }

    fn plan(&mut self, view: View, unit: &Combatant) -> MoveOrder {
        if let Some(route) = foregone(view, unit) {
            return route.into();
        } else if unit.is_fighter() {
            return sortie::plan(view, unit, &self.dossiers).into();
        }
        let appraiser = Appraiser::new(view.field(), unit, &self.dossiers[unit.id].prices, self.prices_hazards);
        let means = Means::new(view, unit, &appraiser);
        self.reach.search(view, &means);
        let mut situation = Situation::new(view, unit, &self.dossiers, &appraiser, self.lookout.lull());
        self.survey.take(&situation, &self.reach);
        let engages = || {
            let least = self.doctrine.engaging_damage(&situation);
            least.is_some_and(|damage| self.survey.offers_more_than(damage, &situation, &self.reach, &means))
        };
        situation.goal = self.lookout.goal(view, unit, engages);
        let route = self.atlas.page(view.board(), unit.id);
        if situation.goal != Goal::Fight {
            route.chart(&situation, &self.reach);
        }
        self.doctrine.prepare(&situation);

        let judge = Judge::new(&self.doctrine, &situation, &self.survey, route);
        let Some((best, score)) = judge.best(&self.reach, &means, &mut self.ceilings) else {
            return MoveOrder::default();
        };
        if let Some(reasons) = &mut self.reasons {
            let scored: Vec<_> = self
                .reach
                .all_moves(&means)
                .into_iter()
                .map(|it| (it, judge.score_move(&it)))
                .collect();
            debug_assert!(
                scored.iter().all(|(_, other)| other.total() <= score.total()),
                "a bound cut off the best move"
            );
            reasons.push(Reasons::new(&situation, &self.reach, (best, score), &scored));
        }
        MoveOrder {
            route: self.reach.route_of(&best),
            ramming: score.ramming,
        }
    }
}

/// The order for a unit that has nothing to weigh.
fn foregone(view: View, unit: &Combatant) -> Option<Route> {
    let board = view.board();
    let wants_out = match view.task(unit) {
        _ if unit.withdrawing => Some(unit.side.home()),
        Task::Leave(edge) => Some(edge),
        _ => None,
    };
    let can_leave = !unit.pose.prone && !unit.stuck && unit.walk() > 0;
    if unit.is_fighter() {
        (unit.withdrawing || !unit.may_steer()).then_some(if unit.may_steer() { Route::Leave } else { Route::Stay })
    } else if unit.withdrawing
        && unit.orders.eject
        && unit.can_eject()
        && unit.is_immobilised(view.field())
        && unit.crew.is_conscious()
    {
        Some(Route::Eject)
    } else if unit.is_helpless() || unit.status.swarming.is_some() {
        Some(Route::Stay)
    } else {
        wants_out
            .filter(|&edge| can_leave && board.rows_from(edge, unit.hex()) == 0)
            .map(|_| Route::Leave)
    }
}

impl<D: Doctrine> Player for Commander<D> {
    fn choose_move(&mut self, view: View) -> (UnitId, MoveOrder) {
        self.dossiers.update(view);
        self.lookout.observe(view);
        let waiting = view.waiting();
        let by_urgency = waiting.map(|unit| {
            (
                unit,
                if unit.is_helpless() {
                    f32::MAX
                } else {
                    self.doctrine.urgency(view, unit)
                },
            )
        });
        match by_urgency.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((unit, _)) => (unit.id, self.plan(view, unit)),
            None => (UnitId::default(), MoveOrder::default()),
        }
    }

    fn choose_fire(&mut self, view: View, unit: UnitId) -> FireOrder {
        self.dossiers.update(view);
        self.lookout.observe(view);
        view.unit(unit)
            .map(|unit| self.gunnery.plan(view, unit, &self.dossiers, &self.doctrine))
            .unwrap_or_default()
    }

    fn choose_strike(&mut self, view: View, unit: UnitId) -> Option<StrikeOrder> {
        self.dossiers.update(view);
        let (unit, field) = (view.unit(unit)?, view.field());
        let blows = view.enemies().filter_map(|enemy| {
            let (blow, exchange) = brawl::best_blow(field, &self.dossiers, (unit, unit.pose), (enemy, enemy.pose))?;
            Some((StrikeOrder { target: enemy.id, blow }, exchange.net()))
        });
        blows.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(order, _)| order)
    }
}

impl<D: Doctrine> Explaining for Commander<D> {
    fn take_reasons(&mut self) -> Vec<Reasons> {
        self.reasons.take().unwrap_or_default()
    }
}
