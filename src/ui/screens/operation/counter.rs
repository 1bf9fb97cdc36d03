//! A formation as a counter on the map: its name, a pip for each unit, and a line on its state.

use eframe::egui::{
    Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, TextWrapMode, Ui,
    WidgetInfo, WidgetText, pos2, vec2,
};
use lucide_icons::Icon;

use crate::battle::Side;
use crate::ui::theme::{self, RADIUS, SMALL_TEXT, palette};

pub const FULL_HEIGHT: f32 = 44.0;
/// A counter of this height has no line on its state.
pub const BRIEF_HEIGHT: f32 = 25.0;

const NAME_TEXT: f32 = 12.5;
const PADDING: f32 = 10.0;
const PIP_WIDTH: f32 = 5.0;
const PIP_HEIGHT: f32 = 12.0;
const PIP_PITCH: f32 = 7.0;
/// A formation of more units than this has no room for pips.
const MOST_PIPS: usize = 10;

pub struct Counter {
    pub side: Side,
    pub name: String,
    pub note: String,
    /// The note is a warning.
    pub is_weak: bool,
    pub has_ace: bool,
    pub pips: Vec<Pip>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pip {
    /// It holds the share of the unit's points that is left.
    Fit(f32),
    Unfit,
}

impl Counter {
    /// `role` says whether it can be clicked. A screen reader gets its name and its note.
    pub fn ui(&self, ui: &mut Ui, height: f32, role: Role, is_selected: bool) -> Response {
        let is_button = role == Role::Button;
        let sense = if is_button { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
        response.widget_info(|| WidgetInfo::labeled(role, true, format!("{}: {}", self.name, self.note)));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if ui.is_rect_visible(rect) {
            let is_lit = is_selected || is_button && (response.hovered() || response.has_focus());
            self.paint(ui, rect, is_lit);
        }
        response
    }

    fn paint(&self, ui: &Ui, rect: Rect, is_lit: bool) {
        let palette = palette(ui);
        let painter = ui.painter();
        let colour = palette.of_side(self.side);
        let (fill, outline) = if is_lit {
            (palette.raised, Stroke::new(2.0, colour))
        } else {
            (palette.card, Stroke::new(1.0, colour.gamma_multiply(0.7)))
        };
        painter.rect(rect, RADIUS - 2, fill, outline, StrokeKind::Inside);

        let first_line = rect.top()
            + if rect.height() < FULL_HEIGHT {
                BRIEF_HEIGHT / 2.0
            } else {
                14.0
            };
        let mut left = rect.left() + PADDING;
        let mut right = rect.right() - PADDING;
        if self.has_ace {
            let star = Icon::Star.unicode();
            let font = theme::icons(NAME_TEXT);
            let drawn = painter.text(pos2(left, first_line), Align2::LEFT_CENTER, star, font, palette.warning);
            left = drawn.right() + 4.0;
        }
        if self.pips.len() <= MOST_PIPS {
            for &pip in self.pips.iter().rev() {
                paint_pip(ui, pos2(right - PIP_WIDTH / 2.0, first_line), pip);
                right -= PIP_PITCH;
            }
        }
        let name_font = theme::bold(NAME_TEXT);
        paint_line(
            ui,
            pos2(left, first_line),
            right - left,
            &self.name,
            name_font,
            palette.text,
        );
        if rect.height() >= FULL_HEIGHT {
            let start = pos2(rect.left() + PADDING, rect.bottom() - 13.0);
            let colour = if self.is_weak { palette.warning } else { palette.muted };
            let font = FontId::proportional(SMALL_TEXT);
            paint_line(ui, start, rect.width() - 1.5 * PADDING, &self.note, font, colour);
        }
    }
}

/// Shows a dashed outline, for formations that are unseen or missing.
pub fn blank_ui(ui: &mut Ui, symbol: Icon, text: &str, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BRIEF_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    let painter = ui.painter();
    painter.rect_filled(rect, 0.0, palette(ui).card.gamma_multiply(0.8));
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, colour), 4.0, 3.0));
    let start = rect.left_center() + vec2(PADDING, 0.0);
    let font = theme::icons(NAME_TEXT);
    let left = painter
        .text(start, Align2::LEFT_CENTER, symbol.unicode(), font, colour)
        .right()
        + 5.0;
    let font = FontId::proportional(NAME_TEXT);
    paint_line(ui, pos2(left, start.y), rect.right() - left, text, font, colour);
    response
}

/// A pip is as full as its unit is whole, and that of a unit which cannot fight is struck through.
fn paint_pip(ui: &Ui, centre: Pos2, pip: Pip) {
    let palette = palette(ui);
    let painter = ui.painter();
    let rect = Rect::from_center_size(centre, vec2(PIP_WIDTH, PIP_HEIGHT));
    painter.rect_filled(rect, 1.0, palette.hovered);
    match pip {
        Pip::Fit(share) => {
            let filled = rect.with_min_y(rect.bottom() - PIP_HEIGHT * share);
            painter.rect_filled(filled, 1.0, palette.health(share));
        }
        Pip::Unfit => {
            painter.line_segment([rect.left_bottom(), rect.right_top()], (1.5, palette.bad));
        }
    }
}

/// `start` is the middle of the line's left end. What is longer than `width` is cut short.
fn paint_line(ui: &Ui, start: Pos2, width: f32, text: &str, font: FontId, colour: Color32) {
    let galley = WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), width.max(0.0), font);
    let top_left = start - vec2(0.0, galley.size().y / 2.0);
    ui.painter().galley_with_override_text_color(top_left, galley, colour);
}
