//! The player's MegaMek folder: remembering it, reading it off the window's thread, and saying how that went.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use eframe::egui::{Align, Context, Frame, Label, Layout, Margin, Panel, ProgressBar, Ui};

use super::action::{Action, Notice};
use super::background::Job;
use super::dialog::Dialog;
use super::room;
use super::table::{Column, Table};
use super::theme::palette;
use super::widgets::{bold, muted, tinted};
use crate::megamek::{FileError, Folder, FolderError, Progress};
use crate::money::with_separators;
use crate::report::count;
use crate::save::Settings;
use crate::scenario::Library;

pub const STILL_READING: &str = "The MegaMek folder is still being read. Wait a moment, or cancel that.";

pub enum FolderStep {
    Read(PathBuf),
    Cancel,
    Forget,
}

pub struct MegaMekFolder {
    settings: PathBuf,
    /// The one that is remembered. Another takes its place only once it has been read.
    path: Option<PathBuf>,
    contents: Option<Folder>,
    reading: Option<Reading>,
}

/// Dropping this calls the work off.
struct Reading {
    path: PathBuf,
    job: Job<Progress, Result<Folder, FolderError>>,
}

impl Reading {
    fn start(path: PathBuf) -> Self {
        let folder = path.clone();
        Self {
            path,
            job: Job::start(move |outbox| Folder::read(&folder, &|now| outbox.post(now))),
        }
    }
}

impl MegaMekFolder {
    /// Starts to read the folder that was `remembered` in the file `settings`.
    pub fn new(settings: &Path, remembered: Option<PathBuf>) -> Self {
        let reading = remembered.clone().map(Reading::start);
        Self {
            settings: settings.into(),
            path: remembered,
            contents: None,
            reading,
        }
    }

    pub fn library(&self) -> Library {
        self.contents
            .as_ref()
            .map(|folder| folder.library.clone())
            .unwrap_or_default()
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn perform(&mut self, step: FolderStep) -> Result<()> {
        match step {
            FolderStep::Read(path) => self.reading = Some(Reading::start(std::path::absolute(path)?)),
            FolderStep::Cancel => self.reading = None,
            FolderStep::Forget => {
                Settings::update(&self.settings, |settings| settings.megamek_folder = None)?;
                *self = Self::new(&self.settings, None);
            }
        }
        Ok(())
    }

    /// What there is to tell, in the frame in which reading ends.
    pub fn poll(&mut self, context: &Context) -> Option<Notice> {
        let result = match self.reading.as_mut()?.job.poll(context)? {
            Ok(result) => result.map_err(anyhow::Error::from),
            Err(_) => Err(anyhow!("The MegaMek folder could not be read")),
        };
        let path = self.reading.take()?.path;
        match result {
            Ok(folder) => {
                self.contents = Some(folder);
                let is_new = self.path.replace(path.clone()).as_ref() != Some(&path);
                let remember = |settings: &mut Settings| settings.megamek_folder = Some(path);
                let failure = is_new.then(|| Settings::update(&self.settings, remember))?.err();
                failure.map(|error| Notice::Problem(format!("The folder is in use, but is not remembered: {error}")))
            }
            Err(error) => {
                let in_use = if self.contents.is_some() {
                    "designs read earlier"
                } else {
                    "built-in designs"
                };
                Some(Notice::Problem(format!("{error}. The {in_use} are in use.")))
            }
        }
    }

    /// A strip along the bottom, while the folder is being read.
    pub fn progress_ui(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let Some(reading) = &self.reading else { return };
        let Progress { done, total } = reading.job.progress().copied().unwrap_or_default();
        let frame = Frame::NONE
            .fill(palette(ui).card)
            .inner_margin(Margin::symmetric(16, 4));
        Panel::bottom("reading").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.button("Cancel reading").clicked() {
                    actions.push(FolderStep::Cancel.into());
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
    pub fn ui(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            ui.label(bold("MegaMek folder"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.buttons_ui(ui, actions);
                let state = match (&self.path, &self.contents) {
                    _ if self.is_reading() => muted("Reading…"),
                    (None, _) => {
                        muted("None, so Muster's own designs are in use. Choose yours for the published ones.")
                    }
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

    fn buttons_ui(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        if ui.button("Choose folder…").clicked() {
            actions.push(Dialog::folder(self.path.as_deref()).into());
        }
        if let Some(path) = &self.path {
            if ui
                .button("Forget")
                .on_hover_text("Go back to the built-in designs. No unit is lost.")
                .clicked()
            {
                actions.push(FolderStep::Forget.into());
            }
            if ui.button("Read again").clicked() {
                actions.push(FolderStep::Read(path.clone()).into());
            }
        }
        if let Some(Folder { skipped, .. }) = self.contents.as_ref().filter(|folder| !folder.skipped.is_empty())
            && ui
                .button(format!("{} skipped…", count(skipped.len(), "file")))
                .clicked()
        {
            actions.push(Dialog::Skipped(skipped.clone()).into());
        }
    }
}

pub fn skipped_ui(ui: &mut Ui, skipped: &[FileError]) {
    const TABLE: Table = Table(&[Column::text("File", 330.0), Column::wide("Why")]);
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
