//! Draws a board with its objective, units and paths, in the window or as an SVG picture.

mod legend;
mod lens;
mod marks;
pub mod palette;
mod pen;
mod print;
mod terrain;
#[cfg(test)]
mod tests;
mod token;
mod view;

use std::sync::Arc;

use eframe::egui::{Pos2, Rect, Ui, Vec2};

pub use lens::{Lens, place, toward};
pub use marks::{Trail, arc};
pub use token::{Figure, Token};
pub use view::{Focus, View};

use crate::battle::Objective;
use crate::board::Board;
use crate::report::Landmarks;
use pen::{Pen, Svg};

const PICTURE_RADIUS: f32 = 16.0;

pub struct Scene<'a> {
    pub board: &'a Board,
    pub landmarks: Option<Landmarks>,
    pub tokens: &'a [Token<'a>],
    pub trails: &'a [Trail],
}

/// A board before the battle, with each side's edge and the site and the way out that the objective names.
pub fn ui(ui: &mut Ui, board: &Arc<Board>, objective: Option<Objective>) {
    // Finding the site means surveying the whole board, which is too slow for every frame.
    type Kept = (Arc<Board>, Option<Objective>, Option<Landmarks>, View);
    let id = ui.make_persistent_id("objective");
    let kept = ui
        .data(|data| data.get_temp::<Kept>(id))
        .filter(|it| Arc::ptr_eq(&it.0, board) && it.1 == objective);
    let (landmarks, mut view) = kept.map_or_else(
        || (objective.map(|it| Landmarks::of(board, it)), View::default()),
        |kept| (kept.2, kept.3),
    );
    view.ui(
        ui,
        &Scene {
            board,
            landmarks,
            tokens: &[],
            trails: &[],
        },
        None,
        |_, _| {},
    );
    ui.data_mut(|data| data.insert_temp::<Kept>(id, (board.clone(), objective, landmarks, view)));
}

impl Scene<'_> {
    /// The whole board and its units, as an SVG element.
    pub fn picture(&self) -> String {
        let (extent, mut svg) = (lens::extent(self.board.size()), Svg::default());
        let lens = Lens {
            origin: (-extent.min.to_vec2() * PICTURE_RADIUS).to_pos2(),
            radius: PICTURE_RADIUS,
        };
        let size = extent.size() * PICTURE_RADIUS;
        terrain::draw(
            &mut svg,
            &palette::LIGHT,
            self.board,
            lens,
            Rect::from_min_size(Pos2::ZERO, size),
        );
        self.draw_landmarks(&mut svg, lens);
        self.draw_tokens(&mut svg, lens);
        svg.finish(size, "Map of the battlefield")
    }

    fn draw_landmarks(&self, pen: &mut dyn Pen, lens: Lens) {
        if let Some(landmarks) = self.landmarks {
            marks::landmarks(pen, self.board, lens, landmarks);
        }
    }

    fn draw_tokens(&self, pen: &mut dyn Pen, lens: Lens) {
        for (index, ground) in self.standing(lens) {
            self.tokens[index].draw(pen, ground, Token::size(lens.radius));
        }
    }

    /// Each token's place in the list and on the screen, the lowest first. Those that share a hex stand apart in it.
    fn standing(&self, lens: Lens) -> Vec<(usize, Pos2)> {
        let stand = |(index, token): (usize, &Token)| {
            let sharing = |tokens: &[Token]| tokens.iter().filter(|other| other.place == token.place).count() as f32;
            let (before, all) = (sharing(&self.tokens[..index]), sharing(self.tokens));
            let aside = if all > 1.0 {
                toward(4.8 + 6.0 * before / all) * 0.75
            } else {
                Vec2::ZERO
            };
            (index, lens.show(token.place) + aside * Token::size(lens.radius))
        };
        let mut standing: Vec<_> = self.tokens.iter().enumerate().map(stand).collect();
        standing.sort_by_key(|&(index, _)| {
            let token = &self.tokens[index];
            (!token.is_wreck, token.lift > 0.0, token.is_selected)
        });
        standing
    }
}
