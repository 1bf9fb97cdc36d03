//! The pieces that every screen is made of.

mod layout;
mod tiles;
mod words;

use std::ops::RangeInclusive;

use eframe::egui::containers::menu::{MenuButton, is_in_menu};
use eframe::egui::{
    self, Align, Button, Color32, ComboBox, DragValue, FontId, Key, Label, Layout, Margin, Modifiers, Response,
    RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

pub use layout::*;
pub use tiles::*;
pub use words::*;

use super::theme::{self, SMALL_GAP, palette};
use crate::money::{CBills, Itemised};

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

/// The one thing that the player most likely wants to do here.
pub fn primary(ui: &Ui, label: &str) -> Button<'static> {
    Button::new(bold(label).color(palette(ui).on_accent)).fill(palette(ui).accent)
}

pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str, enabled: bool) -> Response {
    let response = ui.add_enabled(enabled, Button::new(icon(symbol)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, name));
    response.on_hover_text(name)
}

/// Whether a key with no modifier was pressed, and was meant for no text field, menu or dialog.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    let is_ours = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    is_ours
        && !ui.text_edit_focused()
        && !ui.any_popup_open()
        && ui.input_mut(|it| it.consume_key(Modifiers::NONE, key))
}

pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(name)
        .desired_width(width)
        .margin(Margin::symmetric(8, 5));
    ui.add(field).accessible_name(name)
}

/// A button that shows that it opens a menu.
pub fn menu_button(ui: &mut Ui, label: impl Into<RichText>, contents: impl FnOnce(&mut Ui)) {
    let label = label.into();
    if is_in_menu(ui) {
        ui.menu_button(label, contents);
    } else {
        let (name, button) = (
            label.text().to_owned(),
            Button::new((label, icon(Icon::ChevronDown).size(12.0))),
        );
        MenuButton::from_button(button).ui(ui, contents).0.accessible_name(name);
    }
}

/// A drop-down list. Returns what was picked in this frame.
pub fn choice<T>(ui: &mut Ui, name: &str, shown: &str, options: impl IntoIterator<Item = (T, String)>) -> Option<T> {
    explained_choice(ui, name, "", shown, options)
}

/// The same, with a hint on hover.
pub fn explained_choice<T>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    shown: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let list = ComboBox::from_id_salt(name)
        .selected_text(shown)
        .truncate()
        .show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let picked = options
                .into_iter()
                .filter(|(_, label)| ui.selectable_label(label == shown, label).clicked());
            picked.map(|(value, _)| value).last()
        });
    let response = list.response.accessible_name(name);
    if !hint.is_empty() {
        response.on_hover_text(hint);
    }
    list.inner.flatten()
}

/// A row of buttons of which one is down. Returns what was picked in this frame.
pub fn segments<T: PartialEq>(ui: &mut Ui, current: T, options: impl IntoIterator<Item = (T, String)>) -> Option<T> {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let picked = options
            .into_iter()
            .filter(|(value, label)| ui.add(Button::new(label).selected(*value == current)).clicked());
        picked.map(|(value, _)| value).last()
    });
    row.inner
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(
        muted(text.to_uppercase())
            .font(theme::bold(theme::SMALL_TEXT - 0.5))
            .extra_letter_spacing(0.7),
    );
}

/// A caption that begins a new part of a card.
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

/// A bar that is as full as `share`, 0 to 1, with the figure beside it.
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

/// A label on the left and a value on the right.
pub fn fact(ui: &mut Ui, label: impl Into<RichText>, note: &str, value: impl Into<RichText>) -> Response {
    let line = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 19.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.label(value.into());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(label.into()).truncate());
                if !note.is_empty() {
                    ui.add(Label::new(muted(note)).truncate());
                }
            });
        },
    );
    line.response
}

pub fn itemised(ui: &mut Ui, sum: &Itemised, total: &str) {
    for line in &sum.lines {
        fact(ui, &line.label, &line.working, line.amount.to_string());
    }
    ui.separator();
    fact(ui, bold(total), "", bold(sum.total().to_string()));
}

/// A line of text behind a symbol, so that its colour is not all that marks it.
pub fn flagged(ui: &mut Ui, symbol: Icon, colour: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(icon(symbol).color(colour));
        ui.add(Label::new(tinted(text, colour)).wrap());
    });
}

pub fn warning(ui: &mut Ui, text: &str) {
    flagged(ui, Icon::TriangleAlert, palette(ui).warning, text);
}

/// A sum to type or to drag, with or without its separators.
pub fn sum_field(ui: &mut Ui, sum: &mut CBills, range: RangeInclusive<CBills>, name: &str) -> Response {
    let field = DragValue::new(&mut sum.0)
        .range(range.start().0..=range.end().0)
        .speed(10_000)
        .custom_formatter(|sum, _| CBills::rounded(sum).to_string())
        .custom_parser(|text| text.replace([',', ' '], "").replace('−', "-").parse().ok());
    let sunk = |ui: &mut Ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = palette(ui).well;
        ui.add_sized([130.0, ui.spacing().interact_size.y], field)
    };
    ui.scope(sunk).inner.accessible_name(name)
}
