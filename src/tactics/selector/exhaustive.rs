//! Finds the best of all moves. Each place has an upper bound on its scores, so most are skipped without scoring a move.

use super::MoveSelector;
use crate::tactics::Doctrine;
use crate::tactics::proposed_move::ProposedMove;
use crate::tactics::reasons::ScoredMove;

/// This is added to each upper bound, because a bound is not summed in quite the way that a score is.
const ROUNDING_MARGIN: f32 = 0.02;

impl<D: Doctrine> MoveSelector<'_, D> {
    /// Scores the places in order of their upper bounds, until none that is left could win. The doctrine's total for a
    /// bound must be no less than that of any move which it stands for.
    pub fn best_of_all(&self) -> Option<ScoredMove> {
        let places = self.reach.places();
        let mut upper_bounds = Vec::with_capacity(places.len());
        for place in places {
            let contacts = self.lookout.contacts(place.pose);
            let bound = ProposedMove::upper_bound(self.situation, place, &contacts);
            upper_bounds.push(self.score(&bound).total() + ROUNDING_MARGIN);
        }
        let more_promising = |a: usize, b: usize| if upper_bounds[b] > upper_bounds[a] { b } else { a };
        let mut best = None;
        let mut highest = f32::NEG_INFINITY;
        let mut remaining: Vec<usize> = (0..places.len()).collect();
        while let Some(place) = remaining.iter().copied().reduce(more_promising) {
            let contacts = self.lookout.contacts(places[place].pose);
            self.reach.moves_to(place, self.options, |candidate| {
                let score = self.score(&ProposedMove::of(self.situation, candidate, &contacts));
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
