//! The quick search of plain ground against the search of any ground, and against the referee.

use std::sync::Arc;

use crate::battle::fixture::{at, id};
use crate::battle::{BattleState, Gait, MoveStep, Movement, Position, Setup, Side, SideView};
use crate::board::{Facing, Hex, MapKind, Size, Terrain};
use crate::dice::Seed;
use crate::tactics::estimate::UnitEstimates;
use crate::tactics::harm::HazardPricer;
use crate::tactics::reach::{CandidateMove, Ground, MoveOptions, MoveSearch};
use crate::unit::movement_modifier;

/// Hills and woods with no hazard but a paved strip, a friend to pass and an enemy to stop at.
fn country(design: &str, seed: u64) -> BattleState {
    let board = Arc::new(MapKind::Hills.generate(Size { width: 20, height: 21 }, Seed(seed)));
    let plain = |at: crate::board::Coord| {
        let Hex {
            level,
            terrain,
            woods_height,
            ..
        } = board[at];
        let terrain = match at.y {
            9 => Terrain::empty(),
            11 => Terrain::PAVEMENT,
            _ => terrain & (Terrain::LIGHT_WOODS | Terrain::ROUGH),
        };
        Some(Hex {
            level: level.clamp(0, 1),
            terrain,
            woods_height,
            ..Hex::default()
        })
    };
    let setup = Setup::on(Arc::clone(&board))
        .with_hexes(plain)
        .with(Side::Blue, design, at(10, 9))
        .with(Side::Blue, "Maul ML-1", at(11, 9))
        .with(Side::Red, "Maul ML-1", at(9, 12));
    BattleState::new(&setup)
}

#[test]
fn the_plain_search_has_every_safe_move_forward_and_the_referee_allows_all_that_it_has() {
    for (design, seed) in [
        "Glaive GL-5",
        "Courser CR-1",
        "Rampart Tank",
        "Skiff Hovertank",
        "Midge VTOL",
    ]
    .into_iter()
    .zip(0..)
    {
        let state = country(design, seed);
        let view = SideView::new(&state, Side::Blue);
        let unit = &state[id(0)];
        let mut estimates = UnitEstimates::default();
        estimates.update(view);
        let pricer = HazardPricer::new(view.field(), unit, &estimates[unit.id].prices);
        let options = MoveOptions::new(view, unit, &pricer);
        let [mut plain, mut any] = [MoveSearch::default(), MoveSearch::default()];
        plain.search(view, &options, Ground::Plain);
        any.search(view, &options, Ground::Any);
        assert_eq!(plain.ground(), Ground::Plain, "{design}");

        let mut plain_moves = plain.all_moves(&options);
        for place in 0..plain.places().len() {
            plain_moves.extend(
                Facing::ALL
                    .into_iter()
                    .filter_map(|wanted| plain.likeliest_move_to(place, wanted, &options)),
            );
        }
        for candidate in &plain_moves {
            let order = plain.route_of(candidate).into();
            let end: Position = view.end_of_move(unit, &order).unwrap();
            assert_eq!(end, candidate.pose.position, "{design}: {order:?}");
        }

        let mut compared = 0;
        for candidate in any.all_moves(&options) {
            let Movement::Ground(gait, steps) = any.route_of(&candidate) else {
                continue;
            };
            if steps.contains(&MoveStep::Backward)
                || candidate.harm.completion_chance < 1.0
                || candidate.harm.points() > 0.0
            {
                continue;
            }
            let is_as_good = |other: &CandidateMove| {
                other.pose.position == candidate.pose.position
                    && (other.pose.gait == gait || other.pose.gait == Gait::Walk)
                    && movement_modifier(other.pose.hexes_moved) >= movement_modifier(candidate.pose.hexes_moved)
            };
            assert!(plain_moves.iter().any(is_as_good), "{design}: {gait:?} {steps:?}");
            compared += 1;
        }
        assert!(compared > 20, "{design}");
    }
}
