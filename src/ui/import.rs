//! Bringing in a MekHQ campaign or a MegaMek list.

use std::path::PathBuf;

use eframe::egui::Ui;

use super::action::Action;
use super::dialog::{Dialog, Form, buttons};
use super::megamek_folder::MegaMekFolder;
use crate::campaign::Campaign;

struct Import;

/// On `file` if the player has chosen one already, as by dropping it on the window.
pub fn dialog(_file: Option<PathBuf>) -> Dialog {
    Dialog::Form(Box::new(Import))
}

impl Form for Import {
    fn ui(&mut self, ui: &mut Ui, _: Option<&Campaign>, _: &MegaMekFolder, _: &mut Vec<Action>) {
        buttons(ui, |ui| drop(ui.label("Importing is not built yet.")));
    }
}
