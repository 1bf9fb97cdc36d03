//! Boards written and read back.

use crate::board::{Board, Coord, MapKind, Size, Terrain};
use crate::dice::Seed;
use crate::megamek::reference::{self, Comparison};
use crate::megamek::{board, export, has_extension, read_board};

fn is_read_back(original: &Board) -> bool {
    board::parse(&export::board::text(original)).is_ok_and(|again| again == *original)
}

#[test]
fn every_kind_of_map_is_read_back_from_its_board_file() {
    for (kind, seed) in MapKind::ALL.into_iter().zip(0..) {
        let board = kind.generate(Size { width: 28, height: 22 }, Seed(seed));
        assert!(is_read_back(&board), "{kind:?}");
    }
}

#[test]
fn planted_fields_and_heavy_industry_are_read_and_written() {
    let text = "size 2 1\nhex 0101 0 \"planted_fields:1\" \"\"\nhex 0201 0 \"heavy_industrial:4\" \"\"\nend\n";
    let read = board::parse(text).unwrap();
    let [fields, industry] = [0, 1].map(|x| read[Coord { x, y: 0 }]);
    assert_eq!(fields.terrain, Terrain::PLANTED_FIELDS);
    assert_eq!(
        (industry.terrain, industry.industry_height),
        (Terrain::HEAVY_INDUSTRY, 4)
    );
    assert!(is_read_back(&read));
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_boards_are_read_back_from_their_files() {
    let mut score = Comparison::default();
    let folder = reference::folder().join("megamek-2021/data/boards");
    for file in walkdir::WalkDir::new(folder).into_iter().flatten() {
        if has_extension(file.path(), "board") {
            let board = read_board(file.path()).unwrap();
            score.check(is_read_back(&board), || file.path().display().to_string());
        }
    }
    score.require_percent("boards written", 100);
}
