//! Screens and dialogs are laid out for a window of 1280 × 720 points. In a smaller one they keep that size, and scroll.

use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::style::ScrollStyle;
use eframe::egui::{Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::theme::palette;

/// Less the strip along the bottom.
pub const WHOLE_WINDOW: Vec2 = vec2(1_280.0, 692.0);
/// What a screen can lose before it must scroll, as it does to a second strip or a notice of two lines.
const GIVE: Vec2 = vec2(1.0, 40.0);
/// Round a dialog: its frame, and a little of what lies behind.
const DIALOG_MARGIN: f32 = 56.0;

/// Fills the room that is left, and gives `contents` all that `taken` leaves of a full-sized window.
pub fn screen<R>(ui: &mut Ui, taken: Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (room, wanted) = (ui.available_rect_before_wrap(), WHOLE_WINDOW - taken);
    ui.painter().rect_filled(room, 0.0, palette(ui).backdrop);
    let fill = |ui: &mut Ui, size| {
        let rect = Rect::from_min_size(ui.cursor().min, size);
        let inner = contents(&mut ui.new_child(UiBuilder::new().id_salt("screen").max_rect(rect)));
        ui.advance_cursor_after_rect(rect);
        inner
    };
    if fits(wanted, room.size()) {
        return fill(ui, room.size());
    }
    scrolled(ui, ScrollArea::both().auto_shrink(false), |ui| fill(ui, wanted.max(ui.available_size())))
}

pub fn dialog<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let window = ui.content_rect().size();
    if fits(WHOLE_WINDOW + vec2(0.0, GIVE.y), window) {
        return contents(ui);
    }
    let most = window - Vec2::splat(DIALOG_MARGIN);
    let area = ScrollArea::both().max_width(most.x).max_height(most.y);
    scrolled(ui, area.min_scrolled_width(most.x).min_scrolled_height(most.y), contents)
}

fn fits(wanted: Vec2, room: Vec2) -> bool {
    room.x + GIVE.x >= wanted.x && room.y + GIVE.y >= wanted.y
}

/// With bars that are always in sight, and without scrolling by drag, which rows and maps have uses for.
fn scrolled<R>(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let usual = std::mem::replace(&mut ui.spacing_mut().scroll, ScrollStyle { bar_width: 9.0, ..ScrollStyle::solid() });
    let area = area.id_salt("small window").scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL);
    let output = area.show(ui, |ui| {
        ui.spacing_mut().scroll = usual;
        contents(ui)
    });
    output.inner
}
