//! Shows the one dialog that is open. Cancel, Esc and a click outside all close it and change nothing.
//! Enter presses its primary button.

use eframe::egui::{Id, Ui};

use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::widgets::{modal, room};

const USUAL_WIDTH: f32 = 520.0;

/// Returns whether the dialog stays open.
pub fn ui(ui: &Ui, dialog: &mut dyn Dialog, context: DialogContext) -> bool {
    let mut asked = Vec::new();
    let closes = modal(ui, Id::unique("dialog"), |ui| {
        room::dialog(ui, |ui| {
            ui.set_width(USUAL_WIDTH);
            dialog.ui(
                ui,
                DialogContext {
                    actions: &mut asked,
                    ..context
                },
            );
        });
    });
    let is_done = !asked.is_empty() && !dialog.stays_open_after_action();
    context.actions.append(&mut asked);
    !closes && !is_done
}
