//! The player's MegaMek folder: remembering it, reading it off the window's thread, and saying how that went.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use eframe::egui::Context;

use crate::megamek::{Folder, FolderError, Progress};
use crate::save::Settings;
use crate::scenario::Library;
use crate::ui::background::BackgroundJob;

pub const STILL_READING: &str = "The MegaMek folder is still being read. Wait a moment, or cancel that.";

pub enum FolderAction {
    Read(PathBuf),
    Cancel,
    Forget,
}

pub struct MegaMekFolder {
    settings: PathBuf,
    /// The one that is remembered. Another takes its place only once it has been read.
    pub path: Option<PathBuf>,
    pub contents: Option<Folder>,
    pub reading: Option<Reading>,
}

/// Dropping this calls the work off.
pub struct Reading {
    pub path: PathBuf,
    pub job: BackgroundJob<Progress, Result<Folder, FolderError>>,
}

impl Reading {
    fn start(path: PathBuf) -> Self {
        let folder = path.clone();
        Self {
            path,
            job: BackgroundJob::start(move |outbox| Folder::read(&folder, &|now| outbox.post(now))),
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

    pub fn perform(&mut self, step: FolderAction) -> Result<()> {
        match step {
            FolderAction::Read(path) => self.reading = Some(Reading::start(std::path::absolute(path)?)),
            FolderAction::Cancel => self.reading = None,
            FolderAction::Forget => {
                Settings::update(&self.settings, |settings| settings.megamek_folder = None)?;
                *self = Self::new(&self.settings, None);
            }
        }
        Ok(())
    }

    /// What there is to tell, in the frame in which reading ends.
    pub fn poll(&mut self, context: &Context) -> Option<String> {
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
                failure.map(|error| format!("The folder is in use, but is not remembered: {error}"))
            }
            Err(error) => {
                let in_use = if self.contents.is_some() {
                    "designs read earlier"
                } else {
                    "built-in designs"
                };
                Some(format!("{error}. The {in_use} are in use."))
            }
        }
    }
}
