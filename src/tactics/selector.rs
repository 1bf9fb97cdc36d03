//! Finds the best move. Each place has an upper bound on its scores, so most places are skipped without scoring a move.

use super::proposed_move::{ContactTable, ProposedMove};
use super::reach::{CandidateMove, MoveOptions, MoveSearch};
use super::reasons::{MoveScore, ScoredMove};
use super::route::RouteMap;
use super::situation::Situation;
use super::{Doctrine, Goal, ScoreFactor};
use crate::battle::{Objective, UnitObjective};
use crate::board::Coord;

/// This is added to each upper bound, because a bound is not summed in quite the way that a score is.
const ROUNDING_MARGIN: f32 = 0.02;
/// What each hex away from a site costs a fighting unit, in MP of progress. A base or a zone is won by standing in it,
/// and any other site is not. A zone's defenders can afford to step out for a round, since it takes several to lose it.
const CONTESTED_SITE_PULL: f32 = 3.0;
const OWN_ZONE_PULL: f32 = 2.0;
const SITE_PULL: f32 = 0.3;

pub struct MoveSelector<'a, D> {
    doctrine: &'a D,
    situation: &'a Situation<'a>,
    contact_table: &'a ContactTable,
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
        contact_table: &'a ContactTable,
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
            contact_table,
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
        score
    }

    #[inline]
    pub fn score_move(&self, candidate: &CandidateMove) -> MoveScore {
        self.score(&self.contact_table.propose(self.situation, candidate))
    }

    /// Scores the places in order of their upper bounds, until none that is left could win. `upper_bounds` is a buffer.
    pub fn best(&self, reach: &MoveSearch, options: &MoveOptions, upper_bounds: &mut Vec<f32>) -> Option<ScoredMove> {
        upper_bounds.clear();
        for (index, place) in reach.places().iter().enumerate() {
            let bound = self.contact_table.upper_bound(self.situation, index, place);
            upper_bounds.push(self.score(&bound).total() + ROUNDING_MARGIN);
        }
        let more_promising = |a: usize, b: usize| if upper_bounds[b] > upper_bounds[a] { b } else { a };
        let mut best = None;
        let mut highest = f32::NEG_INFINITY;
        let mut remaining: Vec<usize> = (0..upper_bounds.len()).collect();
        while let Some(place) = remaining.iter().copied().reduce(more_promising) {
            reach.moves_to(place, options, |candidate| {
                let score = self.score_move(candidate);
                if score.total() > highest {
                    highest = score.total();
                    best = Some(ScoredMove {
                        candidate: *candidate,
                        score,
                    });
                }
            });
            remaining.retain(|&other| other != place && upper_bounds[other] > highest);
        }
        best
    }
}
