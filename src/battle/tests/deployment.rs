//! Where units start.

use super::*;
use crate::board::{Building, BuildingClass, Coord, MapKind, Size};
use crate::dice::Dice;

/// Where two Meks of each side start, for each of a few seeds.
fn starts(mut setup: Setup) -> Vec<(Side, Coord)> {
    for side in Side::BOTH.repeat(2) {
        setup = setup.with(side, "Maul ML-1", at(0, 0));
    }
    let mut starts = Vec::new();
    for seed in 0..10 {
        let mut dice = Dice::new(Seed(seed));
        deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).unwrap();
        starts.extend(setup.entrants.iter().map(|entrant| (entrant.side, entrant.start.hex)));
    }
    starts
}

fn house() -> Hex {
    let building = Building {
        class: BuildingClass::Heavy,
        strength: 90,
        height: 4,
    };
    Hex {
        building: Some(building),
        ..Hex::default()
    }
}

fn is_within_three_rows_of_home(&(side, hex): &(Side, Coord)) -> bool {
    Setup::field(12, 16).board.rows_from(side.home(), hex) < 3
}

#[test]
fn nobody_starts_in_a_courtyard() {
    let yards = [at(2, 1), at(5, 1), at(8, 1)];
    let town = Setup::field(12, 16).with_hexes(|hex| (hex.x < 10 && hex.y < 4 && !yards.contains(&hex)).then(house));
    let starts = starts(town);
    assert!(starts.iter().all(|(_, hex)| !yards.contains(hex)));
    assert!(starts.iter().all(is_within_three_rows_of_home));
}

#[test]
fn a_row_of_buildings_across_the_map_leaves_each_side_at_its_own_edge() {
    let divided = Setup::field(12, 16).with_hexes(|hex| (hex.y == 7).then(house));
    assert!(starts(divided).iter().all(is_within_three_rows_of_home));
}

#[test]
fn hazardous_ground_is_no_reason_to_refuse_a_board_or_to_start_at_its_far_end() {
    let hazards = [
        Terrain::DEEP_SNOW,
        Terrain::TUNDRA,
        Terrain::SWAMP,
        Terrain::RUBBLE,
        Terrain::MAGMA_CRUST,
    ];
    for ground in hazards.map(terrain).into_iter().chain([water(1)]) {
        let all_of_it = Setup::field(12, 16).with_hexes(|_| Some(ground));
        assert!(starts(all_of_it).iter().all(is_within_three_rows_of_home), "{ground:?}");
    }
    let clear_in_the_south = Setup::field(12, 16).with_hexes(|hex| (hex.y < 13).then(|| terrain(Terrain::SWAMP)));
    assert!(starts(clear_in_the_south).iter().all(is_within_three_rows_of_home));
}

#[test]
fn on_every_kind_of_map_units_start_safe_near_their_edge_and_can_walk_to_the_far_one() {
    let design = Catalogue::built_in().named("Donjon DJ-9").unwrap();
    for (kind, seed) in MapKind::ALL
        .into_iter()
        .flat_map(|kind| (0..25).map(move |seed| (kind, seed)))
    {
        let size = [Size { width: 16, height: 17 }, Size { width: 32, height: 34 }][seed as usize % 2];
        let mut setup = Setup::on(kind.generate(size, Seed(seed)).into());
        setup.rules.leaping = false;
        setup.entrants = Side::BOTH
            .repeat(4)
            .into_iter()
            .map(|side| Entrant::fresh(side, design.clone()))
            .collect();
        deploy(
            &setup.board,
            setup.objective,
            &mut setup.entrants,
            &mut Dice::new(Seed(seed)),
        )
        .unwrap();
        let state = BattleState::new(&setup);
        let board = &*setup.board;
        for unit in state.units() {
            assert!(
                board.rows_from(unit.side.home(), unit.hex()) < size.height / 2,
                "{kind} {seed}"
            );
            assert_eq!(
                Hazard::on_arrival(board, unit, unit.pose.position).count(),
                0,
                "{kind} {seed}"
            );
            let mover = Mover::without_mp_limit(state.field(), unit, Gait::Walk);
            let mut open = vec![unit.pose.position];
            let mut seen = std::collections::BTreeSet::new();
            while let Some(from) = open.pop() {
                let steps = Facing::ALL
                    .map(|facing| mover.step(&mover.start_at(Position { facing, ..from }), MoveStep::Forward));
                let safe = steps
                    .into_iter()
                    .flatten()
                    .map(|move_state| move_state.position)
                    .filter(|to| !board[to.hex].has(Terrain::LIQUID_MAGMA));
                open.extend(safe.filter(|to| seen.insert((to.hex, to.level))));
            }
            assert!(
                seen.iter()
                    .any(|&(hex, _)| board.rows_from(unit.side.home().opposite(), hex) == 0),
                "{kind} {seed}"
            );
        }
    }
}

#[test]
fn a_board_too_small_for_its_units_is_refused() {
    let mut setup = Setup::field(1, 1)
        .with(Side::Blue, "Maul ML-1", at(0, 0))
        .with(Side::Red, "Maul ML-1", at(0, 0));
    assert_eq!(
        deploy(
            &setup.board,
            setup.objective,
            &mut setup.entrants,
            &mut Dice::new(Seed(1))
        ),
        Err(NoRoom::Board { room: 1, units: 2 })
    );
}
