use std::time::Instant;

use eframe::egui::{Context, RawInput, vec2};

use super::*;
use crate::battle::Side;
use crate::board::{Coord, MapKind, Size};
use crate::dice::Seed;
use crate::ui::theme;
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
            board: &board,
            markers: None,
            tokens,
            paths: &[],
        }
        .picture();
        let picture = roxmltree::Document::parse(&picture).unwrap();
        let nodes = picture.descendants().filter(|node| node.has_tag_name(element));
        nodes.map(|node| node.text().map(str::to_owned)).collect::<Vec<_>>()
    };
    assert_eq!(count(&[], "polygon").len(), 20);
    assert_eq!(count(&tokens(1), "text"), [Some("<&".into())]);
}

/// Times laying out and tessellating a map that fills the window, from the whole board down to a close view.
#[test]
#[ignore = "a benchmark"]
fn frame_time_of_a_large_map() {
    const FRAMES: u32 = 30;
    let context = Context::default();
    theme::install(&context);
    let screen = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    for kind in [MapKind::Woodland, MapKind::Canyon, MapKind::Town] {
        let board = kind.generate(Size { width: 64, height: 68 }, Seed(1));
        let tokens = tokens(72);
        let scene = Scene {
            board: &board,
            markers: None,
            tokens: &tokens,
            paths: &[],
        };
        for rows in [68.0, 60.0, 32.0, 19.0] {
            let frame = |shift: f32| {
                let centre = place(Coord { x: 32, y: 34 });
                let places = Rect::from_center_size(centre, vec2(1.0, (rows - shift) * projection::ROOT_3));
                let mut output = context.run_ui(
                    RawInput {
                        screen_rect: Some(screen),
                        ..RawInput::default()
                    },
                    |ui| {
                        MapView::default().ui(ui, &scene, Some(Focus { places, glides: false }), |_, _| {});
                    },
                );
                std::hint::black_box(context.tessellate(std::mem::take(&mut output.shapes), 1.0));
                output.drop_without_applying_deltas();
            };
            frame(0.0);
            let [still, zooming] = [0.0, 0.05].map(|pace| {
                let start = Instant::now();
                for nth in 0..FRAMES {
                    frame(pace * nth as f32);
                }
                start.elapsed() / FRAMES
            });
            println!("64 x 68 {kind}, {rows} rows in view: {still:.2?} a frame, and {zooming:.2?} while zooming");
        }
    }
}
