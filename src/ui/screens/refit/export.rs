//! Writing a design as a unit file for MegaMek.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Label, RichText, Ui};

use crate::disk;
use crate::megamek::{self, UnitFile};
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::{FilePicker, documents_folder};
use crate::ui::widgets::{dialog_buttons, muted, room, warning};
use crate::unit::Design;

pub const PURPOSE: &str = "Writes a unit file, which MegaMek and MegaMekLab open.";
const WIDTH: f32 = 560.0;

pub struct ExportDialog {
    design: Arc<Design>,
    is_legal: bool,
    file: UnitFile,
    extension: &'static str,
    /// A bare file name leads into this folder.
    folder: PathBuf,
    picker: FilePicker,
    problem: Option<String>,
}

impl ExportDialog {
    pub fn new(design: &Arc<Design>) -> Self {
        let file = megamek::unit_file(design);
        let kind = FileKind {
            name: "MegaMek unit",
            extensions: if file.file_name.ends_with(".blk") {
                &["blk"]
            } else {
                &["mtf"]
            },
        };
        let folder = documents_folder().join("Muster");
        Self {
            design: design.clone(),
            is_legal: design.budget().is_none_or(|budget| budget.is_legal()),
            picker: FilePicker::to_save(kind, &folder.join(&file.file_name)),
            extension: kind.extensions[0],
            problem: None,
            folder,
            file,
        }
    }

    /// It always has a unit file's extension, so that no other kind of file is written over.
    fn path(&self) -> Option<PathBuf> {
        let path = self.folder.join(self.picker.path()?);
        if path.is_dir() {
            Some(path.join(&self.file.file_name))
        } else if path
            .extension()
            .is_some_and(|typed| typed.eq_ignore_ascii_case(self.extension))
        {
            Some(path)
        } else {
            Some(path.with_added_extension(self.extension))
        }
    }

    /// Returns the design in the frame in which it is written.
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) -> Option<Arc<Design>> {
        room::dialog_body(ui, [WIDTH, 0.0]);
        ui.add(Label::new(RichText::new(format!("Export the {}", self.design.name())).heading()).truncate());
        ui.label(muted(
            "Put the file in MegaMek's data/mechfiles folder, and its lobby lists the design.",
        ));
        if !self.is_legal {
            warning(ui, "The design has faults, so MegaMek may not let it play.");
        }
        let is_entered = self.picker.ui(ui);
        let path = self.path();
        let replaces = path.as_ref().is_some_and(|path| path.is_file());
        if replaces {
            warning(ui, "A file of that name is there already, and will be replaced.");
        }
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
        let mut is_confirmed = is_entered && !replaces;
        dialog_buttons(ui, |ui| {
            is_confirmed |= self
                .picker
                .confirm_button(ui, if replaces { "Replace" } else { "Export" })
        });
        if !is_confirmed {
            return None;
        }
        let path = path?;
        ui.request_repaint();
        if let Err(cause) = self.write(&path) {
            self.problem = Some(format!("{} could not be written: {cause}", path.display()));
            return None;
        }
        actions.push(Action::news(format!("Exported to {}", path.display())));
        ui.close();
        Some(self.design.clone())
    }

    fn write(&self, path: &Path) -> anyhow::Result<()> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        Ok(disk::write(path, self.file.text.as_bytes())?)
    }
}

impl Dialog for ExportDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        self.show(ui, context.actions);
    }
}
