//! Cards, and the ways to divide a screen among them.

use eframe::egui::{Align, Frame, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use crate::ui::theme::{CARD_PADDING, GAP, RADIUS, SMALL_GAP, palette};

/// Entries within this many points of the view are laid out, so that the Tab key can reach them.
const LAYOUT_REACH: f32 = 1_000.0;
/// What a screen has of a window that is 1280 points wide.
const USUAL_SCREEN_WIDTH: f32 = 1_110.0;
const DETAILS_SHARE: f32 = 0.4;
const SNUG_PADDING: i8 = 9;

fn card_frame(ui: &Ui) -> Frame {
    let palette = palette(ui);
    Frame::NONE
        .fill(palette.card)
        .stroke((1.0, palette.line))
        .corner_radius(RADIUS + 2)
        .inner_margin(CARD_PADDING)
}

/// Shows a card that is as wide as there is room, and as tall as its contents.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inner = card_frame(ui).show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    });
    ui.add_space(GAP - SMALL_GAP);
    inner.inner
}

/// Takes all the room that is left.
pub fn tall_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inner = card_frame(ui).show(ui, |ui| {
        ui.take_available_space();
        contents(ui)
    });
    inner.inner
}

/// Takes all the room that is left, and keeps less of it for a margin.
pub fn snug_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inner = card_frame(ui).inner_margin(SNUG_PADDING).show(ui, |ui| {
        ui.take_available_space();
        contents(ui)
    });
    inner.inner
}

pub fn scrolling<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents)
        .inner
}

/// Divides the room that is left into two side by side, the right one of this width.
pub fn split(ui: &mut Ui, right_width: f32) -> [Ui; 2] {
    let room = ui.available_rect_before_wrap();
    let divide = room.right() - right_width.min(room.width() * 0.6);
    ui.advance_cursor_after_rect(room);
    [
        ("left", room.with_max_x(divide - GAP)),
        ("right", room.with_min_x(divide)),
    ]
    .map(|(name, rect)| pane(ui, name, rect))
}

/// Divides a screen into a list and the details of what is selected in it. The details are of this width in the usual
/// window, and take a good share of what a wider one adds, so that the list's figures stay near its names.
pub fn with_details(ui: &mut Ui, usual_width: f32) -> [Ui; 2] {
    let spare = (ui.available_width() - USUAL_SCREEN_WIDTH).max(0.0);
    split(ui, usual_width + DETAILS_SHARE * spare)
}

/// Divides the room that is left into two, one above the other, the bottom one of this height.
pub fn stack(ui: &mut Ui, bottom_height: f32) -> [Ui; 2] {
    let room = ui.available_rect_before_wrap();
    let divide = room.bottom() - bottom_height.min(room.height() * 0.6);
    ui.advance_cursor_after_rect(room);
    [
        ("top", room.with_max_y(divide - GAP)),
        ("bottom", room.with_min_y(divide)),
    ]
    .map(|(name, rect)| pane(ui, name, rect))
}

pub fn pane(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let mut pane = ui.new_child(
        UiBuilder::new()
            .id_salt(name)
            .max_rect(rect)
            .layout(Layout::top_down(Align::Min)),
    );
    pane.shrink_clip_rect(rect.expand(1.0));
    pane
}

/// Shows a title, with controls at the right that are added from right to left.
pub fn title_bar(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    let title = |ui: &mut Ui| ui.add(Label::new(RichText::new(title).heading()).truncate());
    bar(ui, title, controls);
}

/// Shows a line with controls at the right, and gives the room that they leave to `start`.
pub fn bar<R>(ui: &mut Ui, start: impl FnOnce(&mut Ui) -> R, controls: impl FnOnce(&mut Ui)) -> R {
    let both = |ui: &mut Ui| {
        controls(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), start).inner
    };
    let line = ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), both).inner);
    line.inner
}

/// Shows one of a long list whose entries differ in height. Far from the view it only takes up the room that it last
/// did.
pub fn lazily(ui: &mut Ui, usual_height: f32, contents: impl FnOnce(&mut Ui)) {
    let id = ui.next_auto_id();
    let top = ui.cursor().top();
    if ui.clip_rect().y_range().expand(LAYOUT_REACH).contains(top) {
        let height = ui.scope(contents).response.rect.height();
        ui.data_mut(|data| {
            data.insert_temp(id, height);
        });
    } else {
        ui.allocate_space(vec2(0.0, ui.data(|data| data.get_temp(id)).unwrap_or(usual_height)));
    }
}
