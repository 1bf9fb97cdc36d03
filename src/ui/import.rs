//! Bringing in a MekHQ campaign or a MegaMek list. Nothing changes until the player has seen what comes across.

mod matcher;
mod review;

use std::path::PathBuf;

use eframe::egui::{Spinner, Ui};

use super::action::Action;
use super::background::Job;
use super::dialog::{Dialog, Form, buttons, path_button};
use super::file_picker::{FilePicker, Filter};
use super::megamek_folder::MegaMekFolder;
use super::theme::palette;
use super::widgets::{muted, tinted};
use crate::campaign::Campaign;
use crate::megamek::{self, FileError, Import};
use review::{Review, Wish};

pub use matcher::match_dialog;

const FILES: Filter = ("MekHQ campaign or MegaMek list", &["cpnx", "gz", "mul"]);

struct ImportForm {
    picker: FilePicker,
    stage: Stage,
}

enum Stage {
    /// With what went wrong last.
    Choosing(Option<String>),
    /// For the MegaMek folder, without which every design would be missing.
    Waiting(PathBuf),
    Reading(PathBuf, Job<(), Result<Import, FileError>>),
    Reviewing(PathBuf, Box<Review>),
}

/// On `file` if the player has chosen one already, as by dropping it on the window.
pub fn dialog(file: Option<PathBuf>) -> Dialog {
    let stage = file.map_or(Stage::Choosing(None), Stage::Waiting);
    Dialog::Form(Box::new(ImportForm {
        picker: FilePicker::to_open(FILES),
        stage,
    }))
}

impl Form for ImportForm {
    fn ui(&mut self, ui: &mut Ui, campaign: Option<&Campaign>, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        let next = match &mut self.stage {
            Stage::Choosing(problem) => choosing_ui(ui, &mut self.picker, problem.as_deref()).map(Stage::Waiting),
            Stage::Waiting(path) => {
                busy_ui(ui, "Waiting for the MegaMek folder to be read…");
                (!megamek.is_reading()).then(|| {
                    let (file, library) = (path.clone(), megamek.library());
                    Stage::Reading(path.clone(), Job::start(move |_| megamek::import(&file, &library)))
                })
            }
            Stage::Reading(path, job) => {
                busy_ui(
                    ui,
                    &format!("Reading {}…", path.file_name().unwrap_or_default().display()),
                );
                job.poll(ui.ctx()).map(|result| match result {
                    Ok(Ok(import)) => Stage::Reviewing(path.clone(), Box::new(Review::new(import))),
                    Ok(Err(error)) => Stage::Choosing(Some(error.to_string())),
                    Err(stopped) => Stage::Choosing(Some(format!("{}: {stopped}", path.display()))),
                })
            }
            Stage::Reviewing(path, review) => match review.ui(ui, campaign, megamek, actions) {
                Some(Wish::ReadAgain) => Some(Stage::Waiting(path.clone())),
                Some(Wish::AnotherFile) => Some(Stage::Choosing(None)),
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
    let mut settled = picker.ui(ui);
    if let Some(problem) = problem {
        ui.label(tinted(problem, palette(ui).bad));
    }
    buttons(ui, |ui| settled |= path_button(ui, picker, "Read"));
    picker.path().filter(|_| settled)
}

fn busy_ui(ui: &mut Ui, doing: &str) {
    ui.heading("Import from MekHQ or MegaMek");
    ui.horizontal(|ui| {
        ui.add(Spinner::new()).accessible_name("At work");
        ui.label(muted(doing));
    });
    buttons(ui, |_| {});
}
