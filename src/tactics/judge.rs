//! Finds the best move. Most places are passed over whole, on a bound that none of their moves could beat.

use super::prospect::{Prospect, Survey};
use super::reach::{Candidate, Means, Reach};
use super::reasons::Score;
use super::route::RouteMap;
use super::situation::Situation;
use super::{Doctrine, Factor, Goal};
use crate::battle::{Objective, Task};
use crate::board::Coord;

/// Added to each bound, since it is not summed in quite the way that a score is.
const ROUNDING: f32 = 0.02;

pub struct Judge<'a, D> {
    doctrine: &'a D,
    situation: &'a Situation<'a>,
    survey: &'a Survey,
    course: Course<'a>,
    /// What a point of harm counts for.
    caution: f32,
}

enum Course<'a> {
    /// With the site to keep near, if there is one, and what each hex beyond it costs.
    Fight(Option<(Coord, f32)>),
    Route {
        route: &'a RouteMap,
        from_here: f32,
        pace: f32,
    },
}

impl<'a, D: Doctrine> Judge<'a, D> {
    pub fn new(doctrine: &'a D, situation: &'a Situation<'a>, survey: &'a Survey, route: &'a RouteMap) -> Self {
        let (view, unit, pace) = (situation.view, situation.unit, doctrine.pace(situation));
        let (course, caution) = if situation.goal == Goal::Fight {
            // Only a base is lost by standing off it.
            let tether = pace
                * if matches!(view.objective(), Objective::BaseAttack(_)) {
                    3.0
                } else {
                    0.3
                };
            let post = if let Task::Occupy(site) = view.task(unit) {
                Some((site, tether))
            } else {
                None
            };
            (Course::Fight(post), doctrine.caution())
        } else {
            // Harm is set against MP at the route's own rate. At any other it would pay to stand and dither before a
            // hazard that the route has accepted, or to jump at one that it has refused.
            let from_here = route.cost_from(view.board(), unit, unit.pose, Some(unit.pose.position.facing));
            (Course::Route { route, from_here, pace }, pace / situation.harm_per_mp())
        };
        Self {
            doctrine,
            situation,
            survey,
            course,
            caution,
        }
    }

    fn score(&self, prospect: &Prospect) -> Score {
        let (Situation { view, unit, .. }, pose) = (self.situation, prospect.pose);
        let mut score = self.doctrine.score(self.situation, prospect);
        match self.course {
            Course::Fight(None) => {}
            Course::Fight(Some((site, tether))) => {
                score[Factor::Progress] -=
                    tether * f32::from((site.distance(pose.position.hex) - Objective::SITE_RADIUS).max(0));
            }
            Course::Route { route, from_here, pace } => {
                score[Factor::Progress] =
                    pace * (from_here - route.cost_from(view.board(), unit, pose, prospect.facing()));
            }
        }
        score.add_harm(prospect.harm, self.caution);
        score
    }

    #[inline]
    pub fn score_move(&self, candidate: &Candidate) -> Score {
        self.score(&self.survey.of_move(self.situation, candidate))
    }

    /// `ceilings` is scratch space.
    pub fn best(&self, reach: &Reach, means: &Means, ceilings: &mut Vec<f32>) -> Option<(Candidate, Score)> {
        let bounds = reach
            .places()
            .iter()
            .enumerate()
            .map(|(index, place)| self.survey.bound(self.situation, index, place));
        ceilings.clear();
        ceilings.extend(bounds.map(|bound| self.score(&bound).total() + ROUNDING));
        let (mut best, mut highest) = (None, f32::NEG_INFINITY);
        let mut promising: Vec<usize> = (0..ceilings.len()).collect();
        while let Some(place) = promising
            .iter()
            .copied()
            .reduce(|a, b| if ceilings[b] > ceilings[a] { b } else { a })
        {
            reach.moves_to(place, means, |candidate| {
                let score = self.score_move(candidate);
                if score.total() > highest {
                    (best, highest) = (Some((*candidate, score)), score.total());
                }
            });
            promising.retain(|&other| other != place && ceilings[other] > highest);
        }
        best
    }
}
