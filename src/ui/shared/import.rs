//! Bringing in a MekHQ campaign or a MegaMek list. Nothing changes until the player has seen what comes across.

mod matcher;
mod review;

use std::path::PathBuf;

use eframe::egui::{Spinner, Ui};

pub use matcher::match_dialog;

use crate::megamek::{self, FileError, ImportReview};
use crate::ui::background::BackgroundJob;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::theme::palette;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{dialog_buttons, muted, tinted};
use review::{ReviewPane, ReviewRequest};

const FILES: FileKind = FileKind {
    name: "MekHQ campaign or MegaMek list",
    extensions: &["cpnx", "gz", "mul"],
};

struct ImportDialog {
    picker: FilePicker,
    stage: ImportStage,
}

enum ImportStage {
    /// It holds what went wrong with the last file, if anything did.
    Choosing(Option<String>),
    /// The import waits for the MegaMek folder, without which every design would be missing.
    Waiting(PathBuf),
    Reading(PathBuf, BackgroundJob<(), Result<ImportReview, FileError>>),
    Reviewing(PathBuf, Box<ReviewPane>),
}

/// Returns the dialog. It begins with `file` if the player has chosen one already, as by dropping it on the window.
pub fn dialog(file: Option<PathBuf>) -> impl Dialog {
    ImportDialog {
        picker: FilePicker::to_open(FILES),
        stage: file.map_or(ImportStage::Choosing(None), ImportStage::Waiting),
    }
}

impl Dialog for ImportDialog {
    fn stays_open_after_action(&self) -> bool {
        true
    }

    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let DialogContext {
            campaign,
            megamek,
            actions,
            ..
        } = context;
        let next = match &mut self.stage {
            ImportStage::Choosing(problem) => {
                choosing_ui(ui, &mut self.picker, problem.as_deref()).map(ImportStage::Waiting)
            }
            ImportStage::Waiting(path) => {
                busy_ui(ui, "Waiting for the MegaMek folder to be read…");
                if megamek.is_reading() {
                    None
                } else {
                    let file = path.clone();
                    let library = megamek.library();
                    let job = BackgroundJob::start(move |_| megamek::import(&file, &library));
                    Some(ImportStage::Reading(path.clone(), job))
                }
            }
            ImportStage::Reading(path, job) => {
                busy_ui(
                    ui,
                    &format!("Reading {}…", path.file_name().unwrap_or_default().display()),
                );
                job.poll(ui.ctx()).map(|result| match result {
                    Ok(Ok(import)) => ImportStage::Reviewing(path.clone(), Box::new(ReviewPane::new(import))),
                    Ok(Err(error)) => ImportStage::Choosing(Some(error.to_string())),
                    Err(stopped) => ImportStage::Choosing(Some(format!("{}: {stopped}", path.display()))),
                })
            }
            ImportStage::Reviewing(path, review) => match review.ui(ui, campaign, megamek, actions) {
                Some(ReviewRequest::ReadAgain) => Some(ImportStage::Waiting(path.clone())),
                Some(ReviewRequest::AnotherFile) => Some(ImportStage::Choosing(None)),
                None => None,
            },
        };
        if let Some(stage) = next {
            self.stage = stage;
            ui.request_repaint();
        }
    }
}

/// Returns the file once it is settled on.
fn choosing_ui(ui: &mut Ui, picker: &mut FilePicker, problem: Option<&str>) -> Option<PathBuf> {
    ui.heading("Import from MekHQ or MegaMek");
    ui.label(muted(
        "A campaign (.cpnx or .cpnx.gz) or a list of units (.mul). Muster only reads it.",
    ));
    let mut is_confirmed = picker.ui(ui);
    if let Some(problem) = problem {
        ui.label(tinted(problem, palette(ui).bad));
    }
    dialog_buttons(ui, |ui| is_confirmed |= picker.confirm_button(ui, "Read"));
    if is_confirmed { picker.path() } else { None }
}

fn busy_ui(ui: &mut Ui, doing: &str) {
    ui.heading("Import from MekHQ or MegaMek");
    ui.horizontal(|ui| {
        ui.add(Spinner::new()).accessible_name("At work");
        ui.label(muted(doing));
    });
    dialog_buttons(ui, |_| {});
}
