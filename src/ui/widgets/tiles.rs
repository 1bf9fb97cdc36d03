//! Rows of large figures.

use eframe::egui::{Align2, Color32, FontId, Frame, Label, Margin, RichText, Ui, pos2};
use lucide_icons::Icon;

use super::{muted, width_of};
use crate::ui::theme::{self, BODY_TEXT, FIGURE_TEXT, RADIUS, SMALL_TEXT, palette};

const PADDING: Margin = Margin::symmetric(11, 8);
/// The gap between two tiles of which one leads to the next.
const LINK_WIDTH: f32 = 18.0;

/// A large figure with a line beneath it.
#[derive(Clone)]
pub struct Tile {
    pub figure: String,
    pub note: String,
    pub colour: Option<Color32>,
    /// It is shown on hover, and may be empty.
    pub explanation: String,
}

impl Tile {
    pub fn new(figure: impl ToString, note: impl ToString) -> Self {
        Self {
            figure: figure.to_string(),
            note: note.to_string(),
            colour: None,
            explanation: String::new(),
        }
    }

    pub fn tinted(self, colour: Option<Color32>) -> Self {
        Self { colour, ..self }
    }

    pub fn explained(self, explanation: impl ToString) -> Self {
        Self {
            explanation: explanation.to_string(),
            ..self
        }
    }
}

/// The type shrinks a little where that keeps every tile whole.
pub fn tiles<const N: usize>(ui: &mut Ui, tiles: [Tile; N]) {
    let room = tile_width::<N>(ui) - PADDING.sum().x - 1.0;
    let fitted = |font: FontId, least: f32, text: fn(&Tile) -> &str| {
        let widest = tiles
            .iter()
            .map(|tile| width_of(ui, text(tile), font.clone()))
            .fold(room, f32::max);
        // In half points, so that few sizes reach the font's atlas.
        ((2.0 * font.size * room / widest).floor() / 2.0).max(least)
    };
    let figure_size = fitted(theme::bold(FIGURE_TEXT), BODY_TEXT, |tile| &tile.figure);
    let note_size = fitted(FontId::proportional(BODY_TEXT), SMALL_TEXT - 1.0, |tile| &tile.note);
    ui.columns_const::<N, _>(|columns| {
        for (ui, tile) in columns.iter_mut().zip(tiles) {
            let response = Frame::NONE
                .fill(palette(ui).well)
                .corner_radius(RADIUS)
                .inner_margin(PADDING)
                .show(ui, |ui| {
                    ui.take_available_width();
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let figure = RichText::new(tile.figure).font(theme::bold(figure_size));
                    ui.add(Label::new(figure.color(tile.colour.unwrap_or(palette(ui).text))).truncate());
                    ui.add(Label::new(muted(tile.note).size(note_size)).truncate());
                });
            if !tile.explanation.is_empty() {
                response.response.on_hover_text(tile.explanation);
            }
        }
    });
}

/// Shows tiles with an arrow from each to the next.
pub fn chained_tiles<const N: usize>(ui: &mut Ui, steps: [Tile; N]) {
    ui.spacing_mut().item_spacing.x = LINK_WIDTH;
    let pitch = tile_width::<N>(ui) + LINK_WIDTH;
    let row = ui.scope(|ui| tiles(ui, steps)).response.rect;
    for link in 1..N {
        let centre = pos2(row.left() + pitch * link as f32 - LINK_WIDTH / 2.0, row.center().y);
        let arrow = Icon::ChevronRight.unicode();
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            arrow,
            theme::icons(BODY_TEXT),
            palette(ui).muted,
        );
    }
}

fn tile_width<const N: usize>(ui: &Ui) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    (ui.available_width() + gap) / N as f32 - gap
}
