//! Buttons, fields and lists to pick from.

use std::ops::RangeInclusive;

use eframe::egui::containers::menu::{MenuButton, is_in_menu};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Button, ComboBox, CursorIcon, DragValue, Key, Margin, Modifiers, Popup, Pos2, Rect, Response, RichText, Role,
    TextEdit, TextWrapMode, Ui, UiBuilder, Vec2, WidgetInfo,
};
use lucide_icons::Icon;

use super::modal::{pass_enter_on, take_enter};
use super::{bold, icon};
use crate::money::CBills;
use crate::ui::theme::{GAP, SMALL_GAP, palette};

pub const SMALL_BUTTON: f32 = 24.0;

/// Returns the one thing that the player most likely wants to do here. In a dialog, Enter presses it, so it must be the
/// next thing to be added.
pub fn primary(ui: &Ui, label: &str) -> Button<'static> {
    if take_enter(ui) {
        let button = ui.next_auto_id();
        ui.memory_mut(|memory| memory.request_focus(button));
    }
    accented(ui, label)
}

/// Returns a button that looks like a primary one, but does not answer to Enter.
pub(super) fn accented(ui: &Ui, label: &str) -> Button<'static> {
    Button::new(bold(label).color(palette(ui).on_accent)).fill(palette(ui).accent)
}

/// Shows a name that opens the thing named.
pub fn link(ui: &mut Ui, name: &str) -> Response {
    let text = RichText::new(name).color(palette(ui).friend);
    let button = Button::new(text).frame(false).truncate();
    ui.add(button).on_hover_cursor(CursorIcon::PointingHand)
}

pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str, enabled: bool) -> Response {
    let response = ui.add_enabled(enabled, Button::new(icon(symbol)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, name));
    response.on_hover_text(name)
}

/// Shows a button that lies over a map. One that has a `refusal` is disabled, and gives that as the reason.
pub fn small_button(
    ui: &mut Ui,
    centre: Pos2,
    symbol: Icon,
    name: &str,
    is_down: bool,
    refusal: Option<&str>,
) -> Response {
    let place = Rect::from_center_size(centre, Vec2::splat(SMALL_BUTTON));
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(place));
    ui.spacing_mut().button_padding = Vec2::ZERO;
    ui.spacing_mut().interact_size = place.size();
    if refusal.is_some() {
        ui.disable();
    }
    let symbol = icon(symbol).size(13.0);
    let palette = palette(&ui);
    let button = if is_down {
        Button::new(symbol.color(palette.on_accent)).fill(palette.accent)
    } else {
        Button::new(symbol)
    };
    let response = ui.put(place, button.stroke((1.0, palette.muted.gamma_multiply(0.5))));
    response.widget_info(|| WidgetInfo::selected(Role::Button, refusal.is_none(), is_down, name));
    response.on_disabled_hover_text(refusal.unwrap_or_default())
}

/// Whether a key with no modifier was pressed, and was meant for no text field, menu or dialog.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    let is_ours = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    is_ours
        && !ui.text_edit_focused()
        && !Popup::is_any_open(ui.ctx())
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Shows a field for one line. Enter in it confirms the dialog that it is in.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let field = search_field(ui, text, name, width);
    if field.lost_focus() {
        pass_enter_on(ui);
    }
    field
}

/// Shows a field in which Enter only ends the typing.
pub fn search_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(name)
        .desired_width(width)
        .margin(Margin::symmetric(8, 5));
    ui.add(field).accessible_name(name)
}

/// Gives a field the keyboard with all its text selected, so that typing replaces it.
pub fn select_all(ui: &Ui, field: &Response, text: &str) {
    field.request_focus();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(whole));
    state.store(ui.ctx(), field.id);
}

/// Shows a button that shows that it opens a menu.
pub fn menu_button(ui: &mut Ui, label: impl Into<RichText>, contents: impl FnOnce(&mut Ui)) {
    let label = label.into();
    if is_in_menu(ui) {
        ui.menu_button(label, contents);
    } else {
        let name = label.text().to_owned();
        let button = Button::new((label, icon(Icon::ChevronDown).size(12.0)));
        let (response, _) = MenuButton::from_button(button).ui(ui, contents);
        response.accessible_name(name);
    }
}

/// Shows a drop-down list. Returns what was picked in this frame.
pub fn choice<T>(ui: &mut Ui, name: &str, shown: &str, options: impl IntoIterator<Item = (T, String)>) -> Option<T> {
    explained_choice(ui, name, "", shown, options)
}

/// Shows a drop-down list with a hint on hover. Returns what was picked in this frame.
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
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            let mut picked = None;
            for (value, label) in options {
                if ui.selectable_label(label == shown, label).clicked() {
                    picked = Some(value);
                    // Only a pointer's click closes the list by itself, and a screen reader has none.
                    ui.close();
                }
            }
            picked
        });
    let response = list.response.accessible_name(name);
    if !hint.is_empty() {
        response.on_hover_text(hint);
    }
    list.inner.flatten()
}

/// Shows a row of buttons of which one is down. Returns what was picked in this frame.
pub fn segments<T: PartialEq>(
    ui: &mut Ui,
    current: T,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> Option<T> {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut picked = None;
        for (value, label) in options {
            if ui.add(Button::new(label.into()).selected(value == current)).clicked() {
                picked = Some(value);
            }
        }
        picked
    });
    row.inner
}

/// Shows a sum to type or to drag, with or without its separators.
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

/// Shows a row of buttons of which one is down, and sets `current` to the one that is clicked.
pub fn tab_bar<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    tabs: impl IntoIterator<Item = (T, impl Into<String>)>,
) {
    if let Some(picked) = segments(ui, *current, tabs) {
        *current = picked;
    }
}

/// Shows a drop-down list of `options`, and sets `current` to the one that is picked.
pub fn drop_down<T: Copy>(
    ui: &mut Ui,
    name: &str,
    current: &mut T,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> String,
) {
    let options = options.into_iter().map(|option| (option, label(option)));
    if let Some(picked) = choice(ui, name, &label(*current), options) {
        *current = picked;
    }
}

/// Shows the one button of a dialog that has nothing to confirm or cancel.
pub fn closing_button(ui: &mut Ui, label: &str) {
    if ui.add(primary(ui, label)).clicked() {
        ui.close();
    }
}

/// Shows the row at the foot of a dialog: its own buttons, and then Cancel.
pub fn dialog_buttons(ui: &mut Ui, own_buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP - SMALL_GAP);
    ui.horizontal(|ui| {
        own_buttons(ui);
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}
