mod reference;

use super::*;
use crate::dice::Seed;

fn at(x: i16, y: i16) -> Coord {
    Coord { x, y }
}

fn mek(board: &Board, hex: Coord) -> SightPoint {
    SightPoint {
        hex,
        base: board[hex].floor(),
        is_tall: true,
    }
}

/// A column of seven hexes, with the view from its top to its bottom.
fn view_down(changes: &[(i16, Hex)]) -> Option<Sight> {
    let mut board = Board::open(Size { width: 1, height: 7 });
    for &(y, hex) in changes {
        board.alter(at(0, y), |old| *old = hex);
    }
    board.sight(mek(&board, at(0, 0)), mek(&board, at(0, 6)))
}

fn woods(terrain: Terrain) -> Hex {
    Hex {
        terrain,
        woods_height: 2,
        ..Hex::default()
    }
}

fn water(depth: i16) -> Hex {
    Hex {
        depth,
        ..Hex::default()
    }
}

fn hill(level: i16) -> Hex {
    Hex {
        level,
        ..Hex::default()
    }
}

#[test]
fn odd_columns_sit_half_a_hex_lower() {
    assert_eq!(
        Facing::ALL.map(|facing| at(2, 2).neighbour(facing)),
        [at(2, 1), at(3, 1), at(3, 2), at(2, 3), at(1, 2), at(1, 1)]
    );
    assert_eq!(
        Facing::ALL.map(|facing| at(3, 2).neighbour(facing)),
        [at(3, 1), at(4, 2), at(4, 3), at(3, 3), at(2, 3), at(2, 2)]
    );
}

#[test]
fn bearings_agree_with_trigonometry() {
    let centre_x = |hex: Coord| 1.5 * f64::from(hex.x);
    let centre_y = |hex: Coord| 3_f64.sqrt() * (f64::from(hex.y) + f64::from(hex.x & 1) / 2.0);
    for from in [at(20, 20), at(21, 20)] {
        assert_eq!(from.within(15).count(), 1 + 3 * 15 * 16);
        for to in from.within(15).filter(|&to| to != from) {
            let east = centre_x(to) - centre_x(from);
            let south = centre_y(to) - centre_y(from);
            let degrees = (east.atan2(-south).to_degrees().round() as i32).rem_euclid(360);
            let expected = degrees / 30 * 2 + i32::from(degrees % 30 != 0);
            assert_eq!(from.bearing(to).index() as i32, expected, "{from} to {to}");
        }
    }
}

#[test]
fn three_points_of_woods_block_but_the_targets_own_never_do() {
    let light = woods(Terrain::LIGHT_WOODS);
    let heavy = woods(Terrain::HEAVY_WOODS);
    let seen = view_down(&[(2, light), (3, light), (6, heavy)]).unwrap();
    assert_eq!((seen.intervening_woods, seen.target_woods), (2, 2));
    assert_eq!(view_down(&[(2, light), (3, heavy)]), None);
}

#[test]
fn each_hex_of_heavy_industry_adds_one_and_three_block_if_they_rise_above_the_line() {
    let industry = |industry_height| Hex {
        terrain: Terrain::HEAVY_INDUSTRY,
        industry_height,
        ..Hex::default()
    };
    let clutter = |hex, hexes: &[i16]| {
        let changes: Vec<_> = hexes.iter().map(|&y| (y, hex)).collect();
        view_down(&changes).map(|sight| sight.intervening_clutter)
    };
    assert_eq!(clutter(industry(2), &[2, 3]), Some(2));
    assert_eq!(clutter(industry(2), &[2, 3, 4]), None);
    assert_eq!(clutter(industry(1), &[2, 3, 4]), Some(0));
}

#[test]
fn two_planted_fields_add_one_and_six_block_but_a_mek_sees_over_them() {
    let mut board = Board::open(Size { width: 1, height: 8 });
    for hex in board.coords() {
        board.alter(hex, |hex| hex.terrain = Terrain::PLANTED_FIELDS);
    }
    let clutter = |fields_between: i16, is_tall| {
        let point = |y| SightPoint {
            is_tall,
            ..mek(&board, at(0, y))
        };
        let sight = board.sight(point(0), point(fields_between + 1));
        sight.map(|sight| sight.intervening_clutter)
    };
    assert_eq!(
        [1, 2, 5, 6].map(|fields| clutter(fields, false)),
        [Some(0), Some(1), Some(2), None]
    );
    assert_eq!(clutter(6, true), Some(0));
}

#[test]
fn a_rise_beside_the_target_is_cover_unless_the_attacker_looks_down() {
    assert!(view_down(&[(5, hill(1))]).unwrap().partial_cover());
    assert!(!view_down(&[(4, hill(1))]).unwrap().partial_cover());
    assert!(!view_down(&[(0, hill(1)), (5, hill(1))]).unwrap().partial_cover());
    assert_eq!(view_down(&[(3, hill(2))]), None);
}

#[test]
fn water_covers_at_depth_one_and_hides_at_depth_two() {
    assert!(view_down(&[(6, water(1))]).unwrap().partial_cover());
    assert_eq!(view_down(&[(6, water(2))]), None);
}

#[test]
fn cached_views_equal_traced_ones_on_a_board_wider_than_the_cache() {
    let board = MapKind::Hills.generate(Size { width: 90, height: 70 }, Seed(3));
    for origin in [at(5, 5), at(60, 40), at(69, 5)].map(|hex| mek(&board, hex)) {
        for other in board.coords().chain(board.coords()).map(|hex| mek(&board, hex)) {
            assert_eq!(
                board.sight_both_ways(origin, other),
                [board.trace(origin, other)[0], board.trace(other, origin)[0]]
            );
        }
    }
}

#[test]
fn generated_maps_follow_their_seed_and_survive_saving() {
    for kind in MapKind::ALL {
        let size = Size { width: 32, height: 34 };
        let board = kind.generate(size, Seed(7));
        assert_eq!(board, kind.generate(size, Seed(7)));
        assert_ne!(board, kind.generate(size, Seed(8)));
        assert_eq!(ron::from_str::<Board>(&ron::to_string(&board).unwrap()).unwrap(), board);
        assert_eq!(kind.generate(Size { width: 1, height: 1 }, Seed(7)).coords().count(), 1);
    }
}

#[test]
fn copies_of_a_board_share_a_cache_for_one_key_until_a_hex_is_altered() {
    let cache = |board: &Board, weather: &'static str| board.cache_for::<_, OnceLock<u8>>(weather);
    let board = Board::open(Size { width: 2, height: 2 });
    cache(&board, "snow").set(3).unwrap();

    let mut copy = board.clone();
    assert_eq!(cache(&copy, "snow").get(), Some(&3));
    assert_eq!(cache(&copy, "rain").get(), None);

    copy.alter(Coord::default(), |hex| hex.level = 1);
    assert_eq!(cache(&copy, "snow").get(), None);
    assert_eq!(cache(&board, "snow").get(), Some(&3));
}
