//! Text in the window's styles, and the small things that only show.

use eframe::egui::{Align, Color32, FontId, Label, Layout, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{PROGRAM_NAME, capitalised, in_capitals};
use crate::money::Itemised;
use crate::ui::theme::{self, SMALL_GAP, palette};

/// On a longer line than this, the eye would lose its way from a label to its value.
const WIDEST_FACT: f32 = 620.0;
/// A faint line leads across a wider gap than this.
const WIDEST_BARE_GAP: f32 = 270.0;

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).weak()
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(theme::BODY_TEXT))
}

pub fn tinted(text: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(text).color(colour)
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(15.0))
}

pub fn width_of(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter()
        .layout_no_wrap(text.into(), font, Color32::PLACEHOLDER)
        .size()
        .x
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(
        muted(in_capitals(text))
            .font(theme::bold(theme::SMALL_TEXT - 0.5))
            .extra_letter_spacing(0.7),
    );
}

/// Shows a caption that begins a new part of a card.
pub fn section(ui: &mut Ui, text: &str) {
    ui.add_space(SMALL_GAP);
    caption(ui, text);
}

pub fn chip_width(ui: &Ui, text: &str) -> f32 {
    width_of(ui, text, FontId::proportional(theme::SMALL_TEXT)) + 14.0
}

pub fn chip(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    let galley = ui
        .painter()
        .layout_no_wrap(text.into(), FontId::proportional(theme::SMALL_TEXT), colour);
    let (rect, response) = ui.allocate_exact_size(vec2(chip_width(ui, text), galley.size().y + 4.0), Sense::hover());
    ui.painter()
        .rect_filled(rect, rect.height() / 2.0, colour.gamma_multiply(0.16));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// Shows a bar that is as full as `share`, 0 to 1, with the figure beside it.
pub fn health_bar(ui: &mut Ui, share: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(44.0, 6.0), Sense::hover());
    let palette = palette(ui);
    ui.painter().rect_filled(rect, 3.0, palette.hovered);
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share),
        3.0,
        palette.health(share),
    );
    if share < 1.0 {
        ui.label(muted(format!("{}%", (100.0 * share).floor())).small());
    }
}

/// Shows a label on the left and a value on the right.
pub fn fact(ui: &mut Ui, label: impl Into<RichText>, note: &str, value: impl Into<RichText>) -> Response {
    fact_of(ui, value.into(), |ui| {
        ui.add(Label::new(label.into()).truncate());
        if !note.is_empty() {
            ui.add(Label::new(muted(note)).truncate());
        }
    })
}

/// Shows a value on the right, and gives the room on its left to `label`.
pub fn fact_of(ui: &mut Ui, value: RichText, label: impl FnOnce(&mut Ui)) -> Response {
    let line = ui.allocate_ui_with_layout(
        vec2(ui.available_width().min(WIDEST_FACT), 19.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.label(value);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                label(ui);
                let gap = ui.available_rect_before_wrap();
                if gap.width() > WIDEST_BARE_GAP {
                    ui.painter()
                        .hline(gap.x_range(), gap.center().y + 4.0, (1.0, palette(ui).line));
                }
            });
        },
    );
    line.response
}

pub fn itemised(ui: &mut Ui, sum: &Itemised, total: &str) {
    for line in &sum.lines {
        fact(ui, capitalised(&line.label), &line.working, line.amount.to_string());
    }
    total_of(ui, sum, total);
}

/// Rules off the lines of a sum, and shows what they come to.
pub fn total_of(ui: &mut Ui, sum: &Itemised, name: &str) {
    ui.separator();
    fact(ui, bold(name), "", bold(sum.total().to_string()));
}

/// Shows a line of text behind a symbol, so that its colour is not all that marks it.
pub fn flagged(ui: &mut Ui, symbol: Icon, colour: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(icon(symbol).color(colour));
        ui.add(Label::new(tinted(text, colour)).wrap());
    });
}

pub fn warning(ui: &mut Ui, text: &str) {
    flagged(ui, Icon::TriangleAlert, palette(ui).warning, text);
}

/// Shows the program's name, in large letters.
pub fn banner(ui: &mut Ui) {
    let name = RichText::new(PROGRAM_NAME).font(theme::bold(theme::BANNER_TEXT));
    ui.label(name.color(palette(ui).warning));
}
