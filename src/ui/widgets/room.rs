//! Screens and dialogs are laid out for a window of 1280 × 720 points. They give way down to 960 × 540, and in a
//! smaller one they scroll.

use std::fmt::Debug;
use std::hash::Hash;

use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::style::ScrollStyle;
use eframe::egui::{FocusDirection, Id, Key, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use crate::ui::theme::{GAP, palette};

/// What a screen has in the smallest window that does not scroll, less a notice of two lines.
const LEAST_SCREEN_SIZE: Vec2 = vec2(885.0, 430.0);
/// The size of the window that screens are laid out for, less a little for rounding.
const USUAL_SIZE: Vec2 = vec2(1_270.0, 660.0);
/// This much is left round a dialog, for its frame and a little of what lies behind.
const DIALOG_MARGIN: f32 = 56.0;
/// This much is left round a dialog's body, for its margin, its heading and its buttons.
const MARGIN_OF_DIALOG_BODY: Vec2 = vec2(80.0, 150.0);

/// A window from this width up has room for figures that the usual one leaves out.
const ROOMY_WIDTH: f32 = 1_500.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WindowWidth {
    Narrow,
    Usual,
    Roomy,
}

impl WindowWidth {
    pub fn of(ui: &Ui) -> Self {
        if is_narrow(ui) {
            Self::Narrow
        } else if ui.content_rect().width() < ROOMY_WIDTH {
            Self::Usual
        } else {
            Self::Roomy
        }
    }
}

pub fn is_narrow(ui: &Ui) -> bool {
    ui.content_rect().width() < USUAL_SIZE.x
}

pub fn is_low(ui: &Ui) -> bool {
    ui.content_rect().height() < USUAL_SIZE.y
}

/// Fills the room that is left. Each `name` has its own state.
pub fn screen<R>(ui: &mut Ui, name: impl Hash + Debug, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let room = ui.available_rect_before_wrap();
    let id = ui.make_persistent_id(name);
    ui.shrink_clip_rect(room);
    ui.painter().rect_filled(room, 0.0, palette(ui).backdrop);
    let fill = |ui: &mut Ui, size| {
        let rect = Rect::from_min_size(ui.cursor().min, size);
        take_first_tab(ui);
        let inner = contents(&mut ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect.shrink(GAP))));
        let had_focus = HadFocus(ui.memory(|memory| memory.focused().is_some()));
        ui.data_mut(|data| {
            data.insert_temp(Id::NULL, had_focus);
        });
        ui.advance_cursor_after_rect(rect);
        inner
    };
    if fits(LEAST_SCREEN_SIZE, room.size()) {
        return fill(ui, room.size());
    }
    scrolled(ui, ScrollArea::both().id_salt(id).auto_shrink(false), |ui| {
        fill(ui, LEAST_SCREEN_SIZE.max(ui.available_size()))
    })
}

/// Whether any control had the keyboard when the screen was last drawn.
#[derive(Clone, Copy)]
struct HadFocus(bool);

/// While no control has the keyboard, Tab leads to the screen's first, and not through the menus and the rail.
fn take_first_tab(ui: &Ui) {
    let had_focus = ui.data(|data| data.get_temp(Id::NULL)).is_some_and(|HadFocus(had)| had);
    if had_focus || !ui.input(|input| input.key_pressed(Key::Tab) && input.modifiers.is_none()) {
        return;
    }
    let layer = ui.layer_id();
    ui.memory_mut(|memory| {
        if let Some(first_of_all) = memory.focused()
            && memory.is_above_modal_layer(layer)
            && !memory.had_focus_last_frame(first_of_all)
        {
            memory.surrender_focus(first_of_all);
            memory.move_focus(FocusDirection::Next);
        }
    });
}

/// Returns the size of what lies between a dialog's heading and its buttons, which becomes the dialog's width.
pub fn dialog_body(ui: &mut Ui, wanted: [f32; 2]) -> Vec2 {
    let size = Vec2::from(wanted)
        .min(ui.content_rect().size() - MARGIN_OF_DIALOG_BODY)
        .max(Vec2::splat(100.0));
    ui.set_width(size.x);
    size
}

pub fn dialog<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let window = ui.content_rect().size();
    if fits(USUAL_SIZE + Vec2::Y * DIALOG_MARGIN, window) {
        return contents(ui);
    }
    let most = window - Vec2::splat(DIALOG_MARGIN);
    let area = ScrollArea::both().max_width(most.x).max_height(most.y);
    scrolled(
        ui,
        area.min_scrolled_width(most.x).min_scrolled_height(most.y),
        contents,
    )
}

fn fits(wanted: Vec2, room: Vec2) -> bool {
    room.x >= wanted.x && room.y >= wanted.y
}

/// The bars are always in sight. Dragging does not scroll, since rows and maps have their own uses for it.
fn scrolled<R>(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let usual = std::mem::replace(
        &mut ui.spacing_mut().scroll,
        ScrollStyle {
            bar_width: 9.0,
            foreground_color: true,
            ..ScrollStyle::solid()
        },
    );
    let area = area.scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL);
    let output = area.show(ui, |ui| {
        ui.spacing_mut().scroll = usual;
        contents(ui)
    });
    output.inner
}
