//! The Undo and Redo buttons.

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::ui::shared::action::{Action, SessionAction};
use crate::ui::shared::page::Page;
use crate::ui::widgets::icon_button;

pub const NOTHING_TO_UNDO: &str = "There is nothing to undo. Dice, money and time end the undo history.";
pub const NOTHING_TO_REDO: &str = "Nothing has been undone.";

#[derive(Clone, Copy)]
pub struct UndoButtons {
    pub can_undo: bool,
    pub can_redo: bool,
}

impl UndoButtons {
    /// They go in a bar that is filled from right to left.
    pub fn ui(self, ui: &mut Ui, page: &mut Page) {
        self.buttons_ui(ui, NOTHING_TO_UNDO, page.actions);
    }

    /// Shows them for a history that is not the campaign's.
    pub fn buttons_ui(self, ui: &mut Ui, nothing_to_undo: &str, actions: &mut Vec<Action>) {
        let redo = icon_button(ui, Icon::Redo2, "Redo", self.can_redo);
        if redo.on_disabled_hover_text(NOTHING_TO_REDO).clicked() {
            actions.push(SessionAction::Redo.into());
        }
        let undo = icon_button(ui, Icon::Undo2, "Undo", self.can_undo);
        if undo.on_disabled_hover_text(nothing_to_undo).clicked() {
            actions.push(SessionAction::Undo.into());
        }
    }
}
