//! The File menu's dialogs for saving under another name and for opening an autosave.

use std::path::Path;

use eframe::egui::{Ui, Vec2, vec2};

use crate::save::{EXTENSION, SaveFolder, SaveListing};
use crate::ui::shared::action::{Dialog, DialogContext, SessionAction};
use crate::ui::shared::saves::saves_ui;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{dialog_buttons, muted, warning};

const CAMPAIGNS: FileKind = FileKind {
    name: "Muster campaign",
    extensions: &[EXTENSION],
};
const LIST_SIZE: Vec2 = vec2(560.0, 300.0);

pub struct SaveAsDialog {
    picker: FilePicker,
    folder: SaveFolder,
}

impl SaveAsDialog {
    pub fn new(suggestion: &Path, folder: SaveFolder) -> Self {
        Self {
            picker: FilePicker::to_save(CAMPAIGNS, suggestion),
            folder,
        }
    }
}

impl Dialog for SaveAsDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading("Save the campaign as");
        let is_entered = self.picker.ui(ui);
        let path = self.picker.path().map(|path| self.folder.resolve(&path));
        let replaces = path.as_ref().is_some_and(|path| path.exists());
        if replaces {
            warning(ui, "A file of that name is there already, and will be replaced.");
        }
        // Enter alone never replaces a file.
        let mut is_confirmed = is_entered && !replaces;
        let verb = if replaces { "Replace" } else { "Save here" };
        dialog_buttons(ui, |ui| is_confirmed |= self.picker.confirm_button(ui, verb));
        if is_confirmed && let Some(path) = path {
            context.actions.push(SessionAction::SaveAs(path).into());
        }
    }
}

pub struct AutosavesDialog {
    pub autosaves: Vec<SaveListing>,
}

impl Dialog for AutosavesDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.set_width(LIST_SIZE.x);
        ui.heading("Open an autosave");
        ui.label(muted(
            "One is written after each battle, contract and month. It opens as a campaign that is not saved yet.",
        ));
        if self.autosaves.is_empty() {
            ui.label("There are none yet.");
        } else {
            ui.allocate_ui(LIST_SIZE, |ui| saves_ui(ui, &self.autosaves, context.actions));
        }
        dialog_buttons(ui, |_| {});
    }
}
