//! Gives a move its whole score, and finds the best moves by it.

mod exhaustive;
mod shortlist;

use super::proposed_move::{Lookout, ProposedMove};
use super::reach::{CandidateMove, MoveOptions, MoveSearch};
use super::reasons::{MoveScore, ScoredMove};
use super::route::RouteMap;
use super::situation::Situation;
use super::{Doctrine, Goal, ScoreFactor};
use crate::battle::{Objective, UnitObjective};
use crate::board::Coord;
/// What each hex away from a site costs a fighting unit, in MP of progress. A base or a zone is won by standing in it,
/// and any other site is not. A zone's defenders can afford to step out for a round, since it takes several to lose it.
const CONTESTED_SITE_PULL: f32 = 3.0;
const OWN_ZONE_PULL: f32 = 2.0;
const SITE_PULL: f32 = 0.3;
/// Nothing else can get at troops that cling to a vehicle.
const SHAKING_TROOPS_WORTH: f32 = 100.0;
/// It is more than anything that a move can gain, so a ruinous one is made only if every move is.
const RUIN_PENALTY: f32 = 20_000.0;

/// The best moves, in no order.
pub type Finalists = Vec<ScoredMove>;

pub struct MoveSelector<'a, D> {
    doctrine: &'a D,
    pub situation: &'a Situation<'a>,
    pub lookout: &'a Lookout<'a>,
    pub reach: &'a MoveSearch,
    pub options: &'a MoveOptions<'a>,
    progress: ProgressRule<'a>,
    /// What a point of harm counts for.
    caution: f32,
}

/// How a move's progress is scored.
enum ProgressRule<'a> {
    /// The doctrine's own score stands.
    Fight,
    /// The unit also pays for each hex by which it ends outside the site.
    FightNear { site: Coord, cost_per_hex: f32 },
    /// The unit gains for each MP by which it shortens its route.
    FollowRoute {
        route: &'a RouteMap,
        cost_from_start: f32,
        progress_per_mp: f32,
    },
}

impl<'a, D: Doctrine> MoveSelector<'a, D> {
    pub fn new(
        doctrine: &'a D,
        situation: &'a Situation<'a>,
        lookout: &'a Lookout<'a>,
        (reach, options): (&'a MoveSearch, &'a MoveOptions<'a>),
        route: &'a RouteMap,
    ) -> Self {
        let Situation { view, unit, .. } = *situation;
        let progress_per_mp = doctrine.progress_per_mp(situation);
        let is_fighting = situation.goal == Goal::Fight;
        let progress = if !is_fighting {
            let cost_from_start = route.cost_from(view.board(), unit, unit.pose, Some(unit.pose.position.facing));
            ProgressRule::FollowRoute {
                route,
                cost_from_start,
                progress_per_mp,
            }
        } else if let UnitObjective::Occupy(site) = situation.task {
            let pull = match view.objective() {
                Objective::Hold(side) if side == view.side() => OWN_ZONE_PULL,
                Objective::Hold(_) | Objective::BaseAttack(_) => CONTESTED_SITE_PULL,
                _ => SITE_PULL,
            };
            ProgressRule::FightNear {
                site,
                cost_per_hex: progress_per_mp * pull,
            }
        } else {
            ProgressRule::Fight
        };
        let caution = if is_fighting {
            doctrine.caution()
        } else {
            // Harm is traded for MP at the route's own rate. At any other rate the unit would stop before a hazard that
            // the route has accepted, or take one that the route has refused.
            progress_per_mp / situation.harm_per_mp()
        };
        Self {
            doctrine,
            situation,
            lookout,
            reach,
            options,
            progress,
            caution,
        }
    }

    fn score(&self, proposed: &ProposedMove) -> MoveScore {
        let Situation { view, unit, .. } = self.situation;

        let mut score = self.doctrine.score(self.situation, proposed);
        match self.progress {
            ProgressRule::Fight => {}
            ProgressRule::FightNear { site, cost_per_hex } => {
                let hexes_outside = (site.distance(proposed.pose.position.hex) - Objective::SITE_RADIUS).max(0);
                score[ScoreFactor::Progress] -= cost_per_hex * f32::from(hexes_outside);
            }
            ProgressRule::FollowRoute {
                route,
                cost_from_start,
                progress_per_mp,
            } => {
                let cost_from_end = route.cost_from(view.board(), unit, proposed.pose, proposed.facing());
                score[ScoreFactor::Progress] = progress_per_mp * (cost_from_start - cost_from_end);
            }
        }
        score.add_harm(proposed.harm, self.caution);
        if unit.status.swarmed_by.is_some() && (proposed.is_upper_bound() || unit.shakes_troops_at(proposed.pose.gait))
        {
            score[ScoreFactor::Dealt] += SHAKING_TROOPS_WORTH;
        }
        if proposed.harm.is_ruinous() {
            score[ScoreFactor::Terrain] -= RUIN_PENALTY;
        }
        score
    }

    pub fn score_exactly(&self, candidate: &CandidateMove) -> MoveScore {
        let contacts = self.lookout.contacts(candidate.pose);
        self.score(&ProposedMove::of(self.situation, candidate, &contacts).exactly())
    }

    pub fn score_every_move(&self) -> Vec<ScoredMove> {
        let score = |candidate| ScoredMove {
            candidate,
            score: self.score_exactly(&candidate),
        };
        self.reach.all_moves(self.options).into_iter().map(score).collect()
    }
}
