//! Lists of saves, and the dialog that opens a file.

use std::time::SystemTime;

use eframe::egui::Ui;
use jiff::ZonedDateTime;

use crate::save::{EXTENSION, SaveListing};
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{dialog_buttons, muted};

const OPENABLE: FileKind = FileKind {
    name: "Campaign or list",
    extensions: &[EXTENSION, "cpnx", "gz", "mul"],
};

pub struct OpenDialog {
    picker: FilePicker,
}

impl Default for OpenDialog {
    fn default() -> Self {
        Self {
            picker: FilePicker::to_open(OPENABLE).called("Path of a campaign or a list"),
        }
    }
}

impl Dialog for OpenDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading("Open a campaign");
        let mut is_confirmed = self.picker.ui(ui);
        dialog_buttons(ui, |ui| is_confirmed |= self.picker.confirm_button(ui, "Open"));
        if is_confirmed && let Some(path) = self.picker.path() {
            context.actions.push(Action::OpenFile(path));
        }
    }
}

/// Lists saves, and opens the one that is clicked.
pub fn saves_ui(ui: &mut Ui, saves: &[SaveListing], actions: &mut Vec<Action>) {
    const TABLE: Table = Table(&[Column::wide("Campaign"), Column::number("Saved", 170.0)]);
    TABLE.header(ui);
    Table::body(ui, "saves", saves.len(), |ui, index| {
        let save = &saves[index];
        let row = TABLE.selectable_row(ui, &save.name, false, |cells| {
            cells.text(&save.name);
            cells.text(muted(file_time(save.modified)));
        });
        if row.on_hover_text(save.path.display().to_string()).clicked() {
            actions.push(Action::OpenFile(save.path.clone()));
        }
    });
}

/// Writes the time of a file as "14 Mar 2026, 18:05".
pub fn file_time(time: SystemTime) -> String {
    ZonedDateTime::try_from(time)
        .unwrap_or_default()
        .strftime("%-d %b %Y, %H:%M")
        .to_string()
}
