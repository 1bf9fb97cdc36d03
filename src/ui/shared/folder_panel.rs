//! What the window shows of the MegaMek folder, and the dialog that chooses one.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, ProgressBar, RichText, Ui};

use crate::megamek::{FileError, Folder, ReadProgress};
use crate::money::with_separators;
use crate::report::count;
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::shared::megamek_folder::{FolderAction, FolderReading, MegaMekFolder, WhichFolder};
use crate::ui::theme::palette;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{bold, closing_button, dialog_buttons, muted, room, tinted};

/// Shows a strip along the bottom of the window.
pub fn progress_ui(ui: &mut Ui, reading: &FolderReading, actions: &mut Vec<Action>) {
    let ReadProgress { done, total } = reading.progress();
    let frame = Frame::NONE
        .fill(palette(ui).card)
        .inner_margin(Margin::symmetric(16, 4));
    Panel::bottom("reading").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.button("Cancel reading").clicked() {
                actions.push(FolderAction::CancelReading.into());
            }
            let bar = ProgressBar::new(done as f32 / total.max(1) as f32).fill(palette(ui).accent);
            ui.add(bar.desired_width(220.0).desired_height(8.0))
                .accessible_name("Files read");
            let stage = match total {
                0 => "Looking for files".into(),
                _ => format!("Read {} of {}", with_separators(done as i64), count(total, "file")),
            };
            ui.add(Label::new(muted(format!("{stage} in {}", reading.path.display()))).truncate());
        });
    });
}

/// Shows one line: what is in use, and the buttons that change it.
pub fn ui(ui: &mut Ui, megamek: &MegaMekFolder, which: WhichFolder, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.label(bold("MegaMek folder")).on_hover_text(match which {
            WhichFolder::Default => {
                "For new campaigns, imports and skirmishes. A campaign keeps the folder that it began with."
            }
            WhichFolder::OfCampaign => "This campaign's star map, enemies, market and boards come from it.",
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons_ui(ui, megamek, which, actions);
            let status = status(ui, megamek);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(status).truncate())
            });
        });
    });
}

fn status(ui: &Ui, megamek: &MegaMekFolder) -> RichText {
    if megamek.is_reading() {
        return muted("Reading…");
    }
    match (megamek.path(), megamek.contents()) {
        (None, _) => muted("None, so Muster's own designs and worlds are in use. Choose yours for the published ones."),
        (Some(path), None) => tinted(format!("Not read: {}", path.display()), palette(ui).warning),
        (Some(path), Some(folder)) => {
            let designs = count(folder.designs, "design");
            let boards = count(folder.library.boards().len(), "board");
            let map = folder.library.universe().map();
            if map.has_built_in_systems() {
                muted(format!("{designs} and {boards} from {}", path.display()))
            } else {
                let systems = count(map.systems().len(), "star system");
                muted(format!("{designs}, {boards} and {systems} from {}", path.display()))
            }
        }
    }
}

fn buttons_ui(ui: &mut Ui, megamek: &MegaMekFolder, which: WhichFolder, actions: &mut Vec<Action>) {
    if ui.button("Choose folder…").clicked() {
        actions.push(FolderDialog::new(which, megamek.path()).into());
    }
    if let Some(path) = megamek.path() {
        let forget = ui.button("Forget");
        if forget
            .on_hover_text("Go back to the built-in designs. No unit is lost.")
            .clicked()
        {
            actions.push(FolderAction::UseBuiltInDesigns(which).into());
        }
        if ui.button("Read again").clicked() {
            actions.push(FolderAction::Read(which, path.into()).into());
        }
    }
    if let Some(folder) = megamek.contents()
        && !folder.skipped.is_empty()
        && ui
            .button(format!("{} skipped…", count(folder.skipped.len(), "file")))
            .clicked()
    {
        actions.push(SkippedDialog(Arc::clone(folder)).into());
    }
}

pub struct FolderDialog {
    which: WhichFolder,
    picker: FilePicker,
}

impl FolderDialog {
    pub fn new(which: WhichFolder, suggestion: Option<&Path>) -> Self {
        Self {
            which,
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
            context.actions.push(FolderAction::Read(self.which, path).into());
        }
    }
}

/// Lists the files of a folder that could not be read.
struct SkippedDialog(Arc<Folder>);

impl Dialog for SkippedDialog {
    fn ui(&mut self, ui: &mut Ui, _: DialogContext) {
        const TABLE: Table = Table(&[Column::text("File", 330.0), Column::wide("Why")]);
        let skipped = &self.0.skipped;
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
        closing_button(ui, "Done");
    }
}
