//! Files for MegaMek and for spreadsheets.

use std::path::{Path, PathBuf};

use eframe::egui::{Label, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::campaign::{Campaign, Refusal};
use crate::disk::file_stem;
use crate::force::FormationId;
use crate::megamek::export::{self, Export, ExportFiles};
use crate::report::count;
use crate::report::csv::CsvSheet;
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::{FilePicker, documents_folder};
use crate::ui::widgets::{dialog_buttons, flagged, muted, primary, section, warning};

pub const LISTS: FileKind = FileKind {
    name: "MegaMek unit list",
    extensions: &["mul"],
};
const SHEETS: FileKind = FileKind {
    name: "Table for a spreadsheet",
    extensions: &["csv"],
};
const WIDTH: f32 = 620.0;
const FILES_HEIGHT: f32 = 110.0;

#[derive(Clone, Copy)]
pub enum ExportSubject {
    Formation(FormationId),
    Battle,
    Sheet(CsvSheet),
}

impl Page<'_> {
    pub fn export_button(&mut self, ui: &mut Ui, label: &str, subject: ExportSubject) {
        if ui.button(label).on_hover_text(subject.contents()).clicked() {
            self.act(ExportDialog::new(self.campaign, subject));
        }
    }
}

impl ExportSubject {
    fn title(self, campaign: &Campaign) -> String {
        match self {
            Self::Formation(id) => campaign
                .toe()
                .get(id)
                .map(|formation| formation.name.clone())
                .unwrap_or_default(),
            Self::Battle => format!(
                "Battle at {}",
                campaign.pending_battle().map_or("", |battle| &battle.place)
            ),
            Self::Sheet(sheet) => format!("{} {}", campaign.name(), sheet.name()),
        }
    }

    fn contents(self) -> &'static str {
        match self {
            Self::Formation(_) => {
                "A list for MegaMek, with pilots, damage and ammunition. Designs that MegaMek lacks get unit files \
                 beside it."
            }
            Self::Battle => {
                "Your deployed units as a list for MegaMek. Beside it go the enemy's list, the board, and files for \
                 the designs that MegaMek lacks."
            }
            Self::Sheet(CsvSheet::Units) => "Every machine with its pilot, condition and worth, for a spreadsheet.",
            Self::Sheet(CsvSheet::People) => "Everyone with their skills, record and salary, for a spreadsheet.",
            Self::Sheet(CsvSheet::Ledger) => "Every entry since the founding, for a spreadsheet.",
        }
    }

    fn file_kind(self) -> FileKind {
        if matches!(self, Self::Sheet(_)) { SHEETS } else { LISTS }
    }

    fn export(self, campaign: &Campaign, path: &Path) -> Result<Export, Refusal> {
        match self {
            Self::Formation(id) => Ok(export::formation(campaign, id, path)),
            Self::Battle => export::battle(campaign, path),
            Self::Sheet(sheet) => {
                let mut bundle = ExportFiles::default();
                bundle.add(path.into(), sheet.text(campaign));
                Ok(Export {
                    files: bundle,
                    ..Export::default()
                })
            }
        }
    }
}

struct ExportDialog {
    subject: ExportSubject,
    /// A bare file name leads into this folder.
    folder: PathBuf,
    /// The file gets this name if only a folder is given.
    name: String,
    picker: FilePicker,
    stage: ExportStage,
}

enum ExportStage {
    Choosing,
    Failed(String),
    AskingToReplace { path: PathBuf, in_the_way: Vec<PathBuf> },
    Written(Export),
}

impl ExportDialog {
    fn new(campaign: &Campaign, subject: ExportSubject) -> Self {
        let mut folder = documents_folder().join("Muster");
        let stem = file_stem(&subject.title(campaign));
        // A list brings other files along, so it has a folder to itself.
        if subject.file_kind() == LISTS {
            folder.push(&stem);
        }
        let name = format!("{stem}.{}", subject.file_kind().extensions[0]);
        let picker = FilePicker::to_save(subject.file_kind(), &folder.join(&name));
        Self {
            subject,
            folder,
            name,
            picker,
            stage: ExportStage::Choosing,
        }
    }

    /// It always has the extension of its kind, and so is never a campaign's.
    fn path(&self) -> Option<PathBuf> {
        let path = self.folder.join(self.picker.path()?);
        let extension = self.subject.file_kind().extensions[0];
        if path.is_dir() {
            Some(path.join(&self.name))
        } else if path
            .extension()
            .is_some_and(|typed| typed.eq_ignore_ascii_case(extension))
        {
            Some(path)
        } else {
            Some(path.with_added_extension(extension))
        }
    }

    fn write(&self, campaign: &Campaign, path: PathBuf) -> anyhow::Result<ExportStage> {
        let export = self.subject.export(campaign, &path)?;
        let in_the_way: Vec<_> = export
            .files
            .files_in_the_way()
            .map(|(path, _)| path.to_owned())
            .collect();
        let is_agreed =
            matches!(&self.stage, ExportStage::AskingToReplace { in_the_way: agreed, .. } if *agreed == in_the_way);
        if !in_the_way.is_empty() && !is_agreed {
            return Ok(ExportStage::AskingToReplace { path, in_the_way });
        }
        if let Some(folder) = path.parent() {
            let refused = |cause| anyhow::anyhow!("The folder {} could not be made: {cause}", folder.display());
            std::fs::create_dir_all(folder).map_err(refused)?;
        }
        export.files.write()?;
        Ok(ExportStage::Written(export))
    }
}

impl Dialog for ExportDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let DialogContext { campaign, actions, .. } = context;
        let Some(campaign) = campaign else { return ui.close() };
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() * 0.9));
        if let ExportStage::Written(export) = &self.stage {
            return written_ui(ui, export, actions);
        }
        ui.add(Label::new(RichText::new(format!("Export {}", self.subject.title(campaign))).heading()).truncate());
        ui.label(muted(self.subject.contents()));
        let mut is_confirmed = self.picker.ui(ui);
        let path = self.path();
        match &self.stage {
            ExportStage::AskingToReplace { path: asked, .. } if path.as_ref() != Some(asked) => {
                self.stage = ExportStage::Choosing
            }
            ExportStage::AskingToReplace { in_the_way: files, .. } => {
                warning(ui, "These files are there already, and would be replaced:");
                files_ui(ui, files.iter().map(PathBuf::as_path));
                is_confirmed = false;
            }
            ExportStage::Failed(cause) => flagged(ui, Icon::CircleAlert, palette(ui).bad, cause),
            ExportStage::Choosing | ExportStage::Written(_) => {}
        }
        let verb = if matches!(self.stage, ExportStage::AskingToReplace { .. }) {
            "Replace"
        } else {
            "Export"
        };
        dialog_buttons(ui, |ui| is_confirmed |= self.picker.confirm_button(ui, verb));
        if is_confirmed && let Some(path) = path {
            self.stage = self
                .write(campaign, path)
                .unwrap_or_else(|error| ExportStage::Failed(error.to_string()));
            ui.request_repaint();
        }
    }
}

/// A table needs no more said of it than where it is.
fn written_ui(ui: &mut Ui, export: &Export, actions: &mut Vec<Action>) {
    let first = export.files.paths().next().unwrap_or(Path::new(""));
    if export.advice.is_empty() {
        actions.push(Action::news(format!("Exported to {}", first.display())));
        return ui.close();
    }
    ui.heading(format!("{} exported", count(export.units, "unit")));
    ui.label(muted(format!(
        "These files are in {}:",
        first.parent().unwrap_or(first).display()
    )));
    files_ui(ui, export.files.paths());
    section(ui, "In MegaMek");
    for (number, step) in (1..).zip(&export.advice) {
        ui.horizontal_top(|ui| {
            ui.label(muted(format!("{number}.")));
            ui.add(Label::new(step).wrap());
        });
    }
    ui.add_space(SMALL_GAP);
    if ui.add(primary(ui, "Done")).clicked() {
        ui.close();
    }
}

fn files_ui<'a>(ui: &mut Ui, paths: impl Iterator<Item = &'a Path>) {
    let names: Vec<_> = paths
        .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
        .collect();
    ScrollArea::vertical()
        .max_height(FILES_HEIGHT)
        .auto_shrink([false, true])
        .show(ui, |ui| ui.label(names.join(", ")));
}
