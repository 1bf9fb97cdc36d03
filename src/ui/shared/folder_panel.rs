//! What the window shows of the MegaMek folder, and the dialog that chooses one.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, ProgressBar, Ui};

use crate::megamek::{FileError, Folder, Progress};
use crate::money::with_separators;
use crate::report::count;
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::shared::megamek_folder::{FolderAction, MegaMekFolder};
use crate::ui::theme::palette;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{bold, dialog_buttons, muted, room, tinted};

/// A strip along the bottom, while the folder is being read.
pub fn progress_ui(ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
    let Some(reading) = &megamek.reading else { return };
    let Progress { done, total } = reading.job.progress().copied().unwrap_or_default();
    let frame = Frame::NONE
        .fill(palette(ui).card)
        .inner_margin(Margin::symmetric(16, 4));
    Panel::bottom("reading").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.button("Cancel reading").clicked() {
                actions.push(FolderAction::Cancel.into());
            }
            let bar = ProgressBar::new(done as f32 / total.max(1) as f32).fill(palette(ui).accent);
            ui.add(bar.desired_width(220.0).desired_height(8.0))
                .accessible_name("Unit files read");
            let stage = match total {
                0 => "Looking for unit files".into(),
                _ => format!("Read {} of {}", with_separators(done as i64), count(total, "unit file")),
            };
            ui.add(Label::new(muted(format!("{stage} in {}", reading.path.display()))).truncate());
        });
    });
}

/// One line: what is in use, and the buttons that change it.
pub fn ui(ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.label(bold("MegaMek folder"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons_ui(ui, megamek, actions);
            let state = match (&megamek.path, &megamek.contents) {
                _ if megamek.is_reading() => muted("Reading…"),
                (None, _) => muted("None, so Muster's own designs are in use. Choose yours for the published ones."),
                (Some(path), None) => tinted(format!("Not read: {}", path.display()), palette(ui).warning),
                (Some(path), Some(folder)) => {
                    let (designs, boards) = (folder.designs, folder.library.boards().len());
                    muted(format!(
                        "{} and {} from {}",
                        count(designs, "design"),
                        count(boards, "board"),
                        path.display()
                    ))
                }
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(state).truncate())
            });
        });
    });
}

fn buttons_ui(ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
    if ui.button("Choose folder…").clicked() {
        actions.push(FolderDialog::new(megamek.path.as_deref()).into());
    }
    if let Some(path) = &megamek.path {
        if ui
            .button("Forget")
            .on_hover_text("Go back to the built-in designs. No unit is lost.")
            .clicked()
        {
            actions.push(FolderAction::Forget.into());
        }
        if ui.button("Read again").clicked() {
            actions.push(FolderAction::Read(path.clone()).into());
        }
    }
    if let Some(Folder { skipped, .. }) = megamek.contents.as_ref().filter(|folder| !folder.skipped.is_empty())
        && ui
            .button(format!("{} skipped…", count(skipped.len(), "file")))
            .clicked()
    {
        actions.push(SkippedDialog(skipped.clone()).into());
    }
}

pub struct FolderDialog {
    picker: FilePicker,
}

impl FolderDialog {
    pub fn new(suggestion: Option<&Path>) -> Self {
        Self {
            picker: FilePicker::for_folder(suggestion),
        }
    }
}

impl Dialog for FolderDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading("Choose your MegaMek folder");
        ui.label(muted(
            "That of MegaMek or MekHQ, or any folder or zip of unit files. Muster only reads it.",
        ));
        let mut is_confirmed = self.picker.ui(ui);
        dialog_buttons(ui, |ui| {
            is_confirmed |= self.picker.confirm_button(ui, "Use this folder")
        });
        if is_confirmed && let Some(path) = self.picker.path() {
            context.actions.push(FolderAction::Read(path).into());
        }
    }
}

/// Lists the files of a folder that could not be read.
struct SkippedDialog(Arc<[FileError]>);

impl Dialog for SkippedDialog {
    fn ui(&mut self, ui: &mut Ui, _: DialogContext) {
        const TABLE: Table = Table(&[Column::text("File", 330.0), Column::wide("Why")]);
        let skipped = &self.0;
        let size = room::dialog_body(ui, [900.0, 360.0]);
        ui.heading("Files that were skipped");
        TABLE.header(ui);
        ui.allocate_ui(size, |ui| {
            Table::body(ui, "skipped", skipped.len(), |ui, index| {
                let FileError { path, fault } = &skipped[index];
                let row = TABLE.row(ui, |cells| {
                    cells.text(path.rsplit(['/', '\\']).next().unwrap_or(path));
                    cells.text(muted(fault.to_string()));
                });
                row.on_hover_text(path);
            });
        });
        if ui.button("Done").clicked() {
            ui.close();
        }
    }
}
