//! Finds a few good moves quickly. One likely move stands for each place, and only the best places have all their moves
//! scored. On a route, so has every place near the one that gets furthest.

use super::{Finalists, MoveSelector, ProgressRule};
use crate::board::Facing;
use crate::tactics::Doctrine;
use crate::tactics::proposed_move::{Contact, ProposedMove};
use crate::tactics::reach::CandidateMove;
use crate::tactics::reasons::ScoredMove;

const FINALISTS: usize = 8;
/// A fast unit has so many places that only about this many are screened at first, evenly spread.
const PLACES_SAMPLED: usize = 24;
const PLACES_SAMPLED_ON_A_ROUTE: usize = 8;

const PLACES_STUDIED: usize = 4;
/// On a route, every move is scored that ends within these MP and hexes of the one that gets furthest.
const ROUTE_BAND_MP: f32 = 2.0;
const ROUTE_BAND_HEXES: i16 = 2;

/// The best few of the things that it is offered.
struct Leaders<T, const N: usize> {
    /// There is one for each entry. The room that is left has a total that anything beats.
    totals: [f32; N],
    entries: Vec<T>,
    /// The index of the least total.
    last: usize,
}

impl<T, const N: usize> Leaders<T, N> {
    fn new() -> Self {
        Self {
            totals: [f32::NEG_INFINITY; N],
            entries: Vec::with_capacity(N),
            last: 0,
        }
    }

    #[inline(always)]
    fn offer(&mut self, total: f32, entry: impl FnOnce() -> T) {
        if total <= self.totals[self.last] {
            return;
        }
        self.totals[self.last] = total;
        match self.entries.get_mut(self.last) {
            Some(dropped) => *dropped = entry(),
            None => self.entries.push(entry()),
        }
        let mut least = f32::INFINITY;
        for (index, &total) in self.totals.iter().enumerate() {
            if total < least {
                (self.last, least) = (index, total);
            }
        }
    }

    fn first(&self) -> Option<&T> {
        let by_total = self.entries.iter().zip(self.totals);
        by_total.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(entry, _)| entry)
    }
}

impl<D: Doctrine> MoveSelector<'_, D> {
    pub fn shortlist(&self) -> Finalists {
        let mut finalists = Leaders::new();
        let best_places = self.best_places();
        for &place in &best_places {
            self.study(place, None, &mut finalists);
        }
        if let ProgressRule::FollowRoute { route, .. } = self.progress {
            let board = self.situation.view.board();
            let places = self.reach.places();
            let cost_from = |pose| route.cost_from(board, self.situation.unit, pose, None);
            let costs: Vec<f32> = places.iter().map(|place| cost_from(place.pose)).collect();
            let furthest = (0..places.len())
                .min_by(|&a, &b| costs[a].total_cmp(&costs[b]))
                .unwrap_or(0);
            let furthest_hex = places[furthest].pose.position.hex;
            for (place, &cost) in costs.iter().enumerate() {
                let spare_mp = costs[furthest] + ROUTE_BAND_MP - cost;
                let is_in_band =
                    spare_mp >= 0.0 && places[place].pose.position.hex.distance(furthest_hex) <= ROUTE_BAND_HEXES;
                if is_in_band && !best_places.contains(&place) {
                    self.study(place, Some(spare_mp as u8), &mut finalists);
                }
            }
        }
        finalists.entries
    }

    fn best_places(&self) -> Vec<usize> {
        let places = self.reach.places();
        let board = self.situation.view.board();
        let is_on_route = matches!(self.progress, ProgressRule::FollowRoute { .. });
        let sampled = if is_on_route {
            PLACES_SAMPLED_ON_A_ROUTE
        } else {
            PLACES_SAMPLED
        };
        // If going far may be a hazard in itself, most of a sample would be of no use.
        let stride = if self.situation.unit.may_have_closing_hazards() {
            1
        } else {
            places.len().div_ceil(sampled)
        };
        let mut best = Leaders::new();
        let mut is_screened = vec![false; places.len()];
        // A place with cover counts as several, since it is likelier to be wanted and is unlike its neighbours.
        let mut passed = stride;
        for (index, place) in places.iter().enumerate() {
            let has_cover = !is_on_route && board[place.pose.position.hex].woods_density() > 0;
            passed += if has_cover { 3 } else { 1 };
            if passed >= stride {
                passed = 0;
                is_screened[index] = true;
                self.screen(index, &mut best);
            }
        }
        if stride > 1 {
            let mut screen_once = |place: usize, best: &mut Leaders<_, _>| {
                if !std::mem::replace(&mut is_screened[place], true) {
                    self.screen(place, best);
                }
            };
            for enemy in self
                .situation
                .enemies
                .iter()
                .filter(|enemy| enemy.has_moved && !is_on_route)
            {
                for place in self.reach.places_near(enemy.unit.hex()) {
                    screen_once(place, &mut best);
                }
            }
            if let Some(&leader) = best.first() {
                for place in self.reach.places_near(places[leader].pose.position.hex) {
                    screen_once(place, &mut best);
                }
            }
        }
        best.entries
    }

    #[inline(never)]
    fn screen(&self, place: usize, best: &mut Leaders<usize, PLACES_STUDIED>) {
        let contacts = self.lookout.contacts(self.reach.places()[place].pose);
        let wanted = self.wanted_facing(place, &contacts);
        if let Some(candidate) = self.reach.likeliest_move_to(place, wanted, self.options) {
            let score = self.score(&ProposedMove::of(self.situation, &candidate, &contacts));
            best.offer(score.total(), || place);
        }
    }

    /// Scores the moves to a place that face about the right way, or as nearly as any can. On a route, `spare_mp` are
    /// those that a move may lose by its facing.
    #[inline(never)]
    fn study(&self, place: usize, spare_mp: Option<u8>, finalists: &mut Leaders<ScoredMove, FINALISTS>) {
        let contacts = self.lookout.contacts(self.reach.places()[place].pose);
        let wanted = self.wanted_facing(place, &contacts);
        let toward_enemy = facing_to_nearest(&contacts).unwrap_or(wanted);
        let mut has_scored = false;
        let mut score = |candidate: &CandidateMove| {
            let score = self.score(&ProposedMove::of(self.situation, candidate, &contacts));
            finalists.offer(score.total(), || ScoredMove {
                candidate: *candidate,
                score,
            });
        };
        let is_infantry = self.situation.unit.move_class.is_infantry;
        let is_sensible = |facing: Facing| match spare_mp {
            _ if is_infantry => true,
            Some(mp) => facing.turns_to(wanted) <= mp,
            None => facing.turns_to(wanted) <= 1 || facing == toward_enemy,
        };
        self.reach.moves_facing(place, self.options, is_sensible, |candidate| {
            has_scored = true;
            score(candidate);
        });
        if !has_scored && let Some(candidate) = self.reach.likeliest_move_to(place, wanted, self.options) {
            score(&candidate);
        }
    }

    #[inline(always)]
    fn wanted_facing(&self, place: usize, contacts: &[Contact]) -> Facing {
        let pose = self.reach.places()[place].pose;
        let onward = match self.progress {
            ProgressRule::FollowRoute { route, .. } => {
                route.onward_from(self.situation.view.board(), self.situation.unit, pose)
            }
            _ => None,
        };
        onward
            .or_else(|| facing_to_nearest(contacts))
            .unwrap_or(self.situation.unit.pose.position.facing)
    }
}

#[inline(always)]
fn facing_to_nearest(contacts: &[Contact]) -> Option<Facing> {
    let nearest = contacts.iter().min_by_key(|contact| contact.distance)?;
    Some(nearest.bearing.nearest_facing())
}
