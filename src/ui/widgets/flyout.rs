//! A panel of controls that opens beside a button, and leaves the rest of the screen in view and at work.

use eframe::egui::{Button, FontId, Frame, Popup, PopupCloseBehavior, RectAlign, Ui};
use lucide_icons::Icon;

use super::{icon, width_of};
use crate::ui::theme::{BODY_TEXT, CARD_PADDING, SMALL_GAP};

/// The button's padding and its arrow take this much of its width.
const TRIM: f32 = 44.0;

pub struct Flyout<'a> {
    /// It is what a screen reader calls the button, and tells this flyout from others in the same place.
    pub name: &'a str,
    /// The button's text. It is cut short if there is no room, and is given in full on hover.
    pub label: &'a str,
    pub side: RectAlign,
}

impl Flyout<'_> {
    /// Esc, the button and a click outside all close it. Returns whether it is open.
    pub fn show(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
        // egui remembers only one open popup, and that must be left to the drop-down lists in the panel.
        let id = ui.make_persistent_id(self.name);
        let pass = ui.ctx().cumulative_pass_nr();
        // One that was left open on leaving its screen is closed on coming back.
        let last_open_pass: Option<u64> = ui.data(|data| data.get_temp(id));
        let mut is_open = last_open_pass.is_some_and(|last| last + 1 == pass);

        let is_cut_short = width_of(ui, self.label, FontId::proportional(BODY_TEXT)) + TRIM > ui.available_width();
        let button = Button::new((self.label, icon(Icon::ChevronDown).size(12.0))).truncate();
        let mut button = ui.add(button.selected(is_open)).accessible_name(self.name);
        if is_cut_short {
            button = button.on_hover_text(self.label);
        }
        if button.clicked() {
            is_open = !is_open;
        }
        // One of its lists may reach beyond the panel.
        let closing = if Popup::is_any_open(ui.ctx()) {
            PopupCloseBehavior::IgnoreClicks
        } else {
            PopupCloseBehavior::CloseOnClickOutside
        };
        let was_open = is_open;
        Popup::from_response(&button)
            .id(id.with("panel"))
            .open_bool(&mut is_open)
            .close_behavior(closing)
            .align(self.side)
            .gap(SMALL_GAP)
            .frame(Frame::popup(ui.style()).inner_margin(CARD_PADDING))
            .show(contents);
        if is_open {
            ui.data_mut(|data| {
                data.insert_temp(id, pass);
            });
        } else if was_open {
            ui.request_repaint();
        }
        is_open
    }
}
