//! Draws a board with its objective, units and paths, in the window or as an SVG picture.

mod legend;
mod marks;
pub mod palette;
mod pen;
mod projection;
mod sky;
mod terrain;
mod terrain_mesh;
#[cfg(test)]
mod tests;
mod token;
mod view;

use std::sync::Arc;

use eframe::egui::{Pos2, Rect, Ui};

pub use marks::{HexMark, MovePath, arc};
pub use projection::{Projection, place, toward};
pub use token::{Token, TokenShape};
pub use view::{Focus, MapView};

use crate::battle::{Environment, Objective};
use crate::board::Board;
use crate::report::ObjectiveMarkers;
use pen::{Pen, Svg};

const PICTURE_RADIUS: f32 = 16.0;

pub struct Scene<'a> {
    pub board: &'a Board,
    pub environment: Environment,
    pub markers: Option<ObjectiveMarkers>,
    pub tokens: &'a [Token<'a>],
    pub paths: &'a [MovePath],
    pub marks: &'a [HexMark],
}

/// What the map of a briefing keeps between frames. Finding the site surveys the whole board, which is slow.
#[derive(Clone)]
struct BoardPreview {
    board: Arc<Board>,
    objective: Option<Objective>,
    markers: Option<ObjectiveMarkers>,
    view: MapView,
}

/// Shows a board before the battle, with each side's edge and the site and the way out that the objective names.
pub fn ui(ui: &mut Ui, board: &Arc<Board>, objective: Option<Objective>, environment: Environment) {
    let id = ui.make_persistent_id("objective");
    let mut preview = match ui.data(|data| data.get_temp::<BoardPreview>(id)) {
        Some(kept) if Arc::ptr_eq(&kept.board, board) && kept.objective == objective => kept,
        _ => BoardPreview {
            board: board.clone(),
            objective,
            markers: objective.map(|objective| ObjectiveMarkers::of(board, objective)),
            view: MapView::default(),
        },
    };
    let scene = Scene {
        board,
        environment,
        markers: preview.markers,
        tokens: &[],
        paths: &[],
        marks: &[],
    };
    preview.view.ui(ui, &scene, None, |_, _| {});
    ui.data_mut(|data| data.insert_temp(id, preview));
}

impl Scene<'_> {
    /// Returns the whole board and its units, as an SVG element.
    pub fn picture(&self) -> String {
        let extent = projection::extent(self.board.size());
        let mut svg = Svg::default();
        let projection = Projection {
            origin: (-extent.min.to_vec2() * PICTURE_RADIUS).to_pos2(),
            radius: PICTURE_RADIUS,
        };
        let size = extent.size() * PICTURE_RADIUS;
        let room = Rect::from_min_size(Pos2::ZERO, size);
        terrain::draw(&mut svg, &palette::LIGHT, self.board, projection, room);
        self.draw_conditions(&mut svg, projection, room);
        self.draw_markers(&mut svg, projection);
        self.draw_tokens(&mut svg, projection);
        svg.finish(size, "Map of the battlefield")
    }

    fn draw_conditions(&self, pen: &mut dyn Pen, projection: Projection, room: Rect) {
        sky::draw(pen, self.environment, self.board.size(), projection, room);
        if self.environment.light.is_night() {
            for (index, ground) in self.token_points(projection) {
                sky::beam(pen, &self.tokens[index], ground, projection.radius);
            }
        }
    }

    fn draw_markers(&self, pen: &mut dyn Pen, projection: Projection) {
        if let Some(markers) = self.markers {
            marks::markers(pen, self.board, projection, markers);
        }
    }

    fn draw_tokens(&self, pen: &mut dyn Pen, projection: Projection) {
        for (index, ground) in self.token_points(projection) {
            self.tokens[index].draw(pen, ground, Token::size(projection.radius));
        }
    }

    /// Returns each token's index and its point on the screen, in the order of drawing. Tokens in one hex stand apart.
    fn token_points(&self, projection: Projection) -> Vec<(usize, Pos2)> {
        /// The first of several tokens stands this many hexsides clockwise from north, and the rest evenly round it.
        const FIRST_DIRECTION: f32 = 4.8;
        let mut token_points = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            let in_same_hex =
                |tokens: &[Token]| tokens.iter().filter(|other| other.place == token.place).count() as f32;
            let before = in_same_hex(&self.tokens[..index]);
            let all = in_same_hex(self.tokens);
            let mut point = projection.to_screen(token.place);
            if all > 1.0 {
                point += toward(FIRST_DIRECTION + 6.0 * before / all) * 0.75 * Token::size(projection.radius);
            }
            token_points.push((index, point));
        }
        // Wrecks are drawn first, and so lie under the rest.
        token_points.sort_by_key(|&(index, _)| {
            let token = &self.tokens[index];
            (!token.is_wreck, token.lift > 0.0, token.is_selected)
        });
        token_points
    }
}
