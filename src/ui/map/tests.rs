use super::*;
use crate::battle::Side;
use crate::board::{Coord, Size};
use strum::VariantArray;

fn tokens(number: i16) -> Vec<Token<'static>> {
    let token = |nth: i16| Token {
        place: place(Coord {
            x: nth % 12 * 5,
            y: nth / 12 * 11,
        }),
        health: 0.5,
        ..Token::plain(
            TokenShape::VARIANTS[nth as usize % 7],
            Side::BOTH[nth as usize % 2],
            "<&",
        )
    };
    (0..number).map(token).collect()
}

#[test]
fn the_picture_has_every_hex_and_keeps_a_tag_as_text() {
    let board = Board::open(Size { width: 5, height: 4 });
    let count = |tokens: &[Token], element: &str| {
        let picture = Scene {
            environment: Default::default(),
            board: &board,
            markers: None,
            tokens,
            paths: &[],
            marks: &[],
        }
        .picture();
        let picture = roxmltree::Document::parse(&picture).unwrap();
        let nodes = picture.descendants().filter(|node| node.has_tag_name(element));
        nodes.map(|node| node.text().map(str::to_owned)).collect::<Vec<_>>()
    };
    assert_eq!(count(&[], "polygon").len(), 20);
    assert_eq!(count(&tokens(1), "text"), [Some("<&".into())]);
}
