//! Saving a battle's report as a page.

use std::path::PathBuf;

use eframe::egui::Ui;

use crate::disk::{self, file_stem};
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::{FilePicker, documents_folder};
use crate::ui::widgets::{dialog_buttons, muted, warning};

const EXTENSIONS: &[&str] = &["html", "htm"];

struct SavePageDialog {
    page: String,
    /// A bare file name leads into this folder.
    folder: PathBuf,
    picker: FilePicker,
    problem: Option<String>,
}

pub fn dialog(title: &str, page: String) -> impl Dialog + use<> {
    let folder = documents_folder();
    let stem = file_stem(title);
    let picker = FilePicker::to_save(
        FileKind {
            name: "Web page",
            extensions: EXTENSIONS,
        },
        &folder.join(format!("{stem}.html")),
    );
    SavePageDialog {
        page,
        folder,
        picker,
        problem: None,
    }
}

impl SavePageDialog {
    /// It always ends in a page's extension, so that no other kind of file is written over.
    fn path(&self) -> Option<PathBuf> {
        let path = self.folder.join(self.picker.path()?);
        let is_page = path
            .extension()
            .is_some_and(|typed| EXTENSIONS.iter().any(|known| typed.eq_ignore_ascii_case(known)));
        Some(if is_page || path.is_dir() {
            path
        } else {
            path.with_added_extension(EXTENSIONS[0])
        })
    }
}

impl Dialog for SavePageDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let DialogContext { actions, .. } = context;
        ui.heading("Save the report as a page");
        ui.label(muted(
            "One file with the result, the map, the units, the luck and the log. It opens in any browser.",
        ));
        let is_confirmed = self.picker.ui(ui);
        let path = self.path();
        let replaces = path.as_ref().is_some_and(|path| path.is_file());
        if replaces {
            warning(ui, "A file of that name is there already, and will be replaced.");
        }
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
        let mut is_confirmed = is_confirmed && !replaces;
        dialog_buttons(ui, |ui| {
            is_confirmed |= self
                .picker
                .confirm_button(ui, if replaces { "Replace" } else { "Save the page" })
        });
        if !is_confirmed {
            return;
        }
        let Some(path) = path else { return };
        match disk::write(&path, self.page.as_bytes()) {
            Ok(()) => {
                actions.push(Action::news(format!("The page is saved to {}", path.display())));
                ui.close();
            }
            Err(error) => self.problem = Some(format!("{} could not be written: {error}", path.display())),
        }
        ui.request_repaint();
    }
}
