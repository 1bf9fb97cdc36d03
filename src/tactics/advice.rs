//! What a player who moves a unit by hand is offered: every move that it has, and those that a commander likes best.

use super::harm::{HazardPricer, PriceCache};
use super::reach::{Ground, MoveOptions, MoveSearch};
use super::reasons::ScoredMove;
use super::selector::MoveSelector;
use super::{ConsideredMove, Doctrine};
use crate::battle::{Combatant, MoveOrder, Movement, Pose, SideView};

/// So many moves are advised after the best.
const ALTERNATIVES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct PossibleMove {
    pub route: Movement,
    pub end: Pose,
    pub mp: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AdvisedMove {
    pub order: MoveOrder,
    /// A fighter's move has none, nor has one that the unit is bound to make.
    pub score: Option<ConsideredMove>,
}

/// The safest way to each hex and facing that the unit can get to, at each gait.
pub fn possible_moves(view: SideView, unit: &Combatant) -> Vec<PossibleMove> {
    let prices = PriceCache::default();
    let pricer = HazardPricer::new(view.field(), unit, &prices);
    let options = MoveOptions::new(view, unit, &pricer);
    let mut search = MoveSearch::default();
    search.search(view, &options, Ground::Any);
    let mut moves = Vec::new();
    for candidate in search.moves_at_every_gait(&options) {
        let order = MoveOrder::from(search.route_of(&candidate));
        if view.check_move(unit, &order).is_ok() {
            moves.push(PossibleMove {
                route: order.route,
                end: candidate.pose,
                mp: candidate.end.mp,
            });
        }
    }
    moves
}

/// The moves that come next after the chosen one, each to a hex of its own. The selector has every move that there is.
pub(super) fn alternatives_to<D: Doctrine>(chosen: &ScoredMove, selector: &MoveSelector<D>) -> Vec<AdvisedMove> {
    let mut others = selector.score_every_move();
    others.retain(|other| other.score.total() <= chosen.score.total());
    others.sort_by(|a, b| b.score.total().total_cmp(&a.score.total()));
    let mut hexes = vec![chosen.candidate.pose.position.hex];
    let mut alternatives = Vec::new();
    for other in &others {
        let hex = other.candidate.pose.position.hex;
        if hexes.contains(&hex) {
            continue;
        }
        let order = MoveOrder {
            ramming: other.score.ramming,
            ..selector.reach.route_of(&other.candidate).into()
        };
        if selector
            .situation
            .view
            .check_move(selector.situation.unit, &order)
            .is_err()
        {
            continue;
        }
        hexes.push(hex);
        let path = selector.reach.path_of(&other.candidate, selector.options);
        alternatives.push(AdvisedMove {
            order,
            score: Some(ConsideredMove::new(other, path)),
        });
        if alternatives.len() == ALTERNATIVES {
            break;
        }
    }
    alternatives
}
