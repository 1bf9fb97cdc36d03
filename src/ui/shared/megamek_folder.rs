//! A MegaMek folder, which is read off the window's thread.
//!
//! The window has two: the default folder, for new campaigns, imports and skirmishes, and the open campaign's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

use crate::campaign::DesignSource;
use crate::megamek::{Folder, FolderError, ReadProgress};
use crate::scenario::Library;
use crate::ui::background::BackgroundJob;

pub const STILL_READING: &str = "The MegaMek folder is still being read. Wait a moment, or cancel that.";

#[derive(Clone, Copy, PartialEq)]
pub enum WhichFolder {
    Default,
    OfCampaign,
}

pub enum FolderAction {
    Read(WhichFolder, PathBuf),
    UseBuiltInDesigns(WhichFolder),
    CancelReading,
}

pub struct MegaMekFolder {
    /// It is `None` for the built-in designs. Another path takes its place only once that has been read.
    path: Option<PathBuf>,
    contents: Option<Arc<Folder>>,
    reading: Option<FolderReading>,
    /// Why the last reading did not end well, as a sentence.
    failure: Option<String>,
}

/// Dropping this cancels the work.
pub struct FolderReading {
    pub path: PathBuf,
    job: BackgroundJob<ReadProgress, Result<Folder, FolderError>>,
}

impl FolderReading {
    pub fn progress(&self) -> ReadProgress {
        self.job.progress().copied().unwrap_or_default()
    }
}

impl MegaMekFolder {
    pub fn unread(path: Option<PathBuf>) -> Self {
        Self {
            path,
            contents: None,
            reading: None,
            failure: None,
        }
    }

    /// Returns a folder with the same path and contents, so that they need not be read twice.
    pub fn shared(&self) -> Self {
        Self {
            contents: self.contents.clone(),
            ..Self::unread(self.path.clone())
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn contents(&self) -> Option<&Arc<Folder>> {
        self.contents.as_ref()
    }

    pub fn reading(&self) -> Option<&FolderReading> {
        self.reading.as_ref()
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Until the folder has been read, this has only the built-in designs.
    pub fn library(&self) -> Library {
        match &self.contents {
            Some(folder) => folder.library.clone(),
            None => Library::default(),
        }
    }

    /// Says where the designs come from, or will come from once the reading ends.
    pub fn design_source(&self) -> DesignSource {
        match (&self.reading, &self.path) {
            (Some(reading), _) => DesignSource::Folder(reading.path.clone()),
            (None, Some(path)) if self.contents.is_some() => DesignSource::Folder(path.clone()),
            _ => DesignSource::BuiltIn,
        }
    }

    pub fn start_reading(&mut self, path: PathBuf) {
        let folder = path.clone();
        let job =
            BackgroundJob::start(move |outbox| Folder::read_with_universe(&folder, &|progress| outbox.post(progress)));
        self.reading = Some(FolderReading { path, job });
        self.failure = None;
    }

    pub fn cancel_reading(&mut self) {
        self.reading = None;
        self.failure = Some("The reading was cancelled.".into());
    }

    /// Returns how the reading went, in the frame in which it ends. An error is a message for the player.
    pub fn poll(&mut self, context: &Context) -> Option<Result<(), String>> {
        let result = self.reading.as_mut()?.job.poll(context)?;
        let path = self.reading.take()?.path;
        let failure = match result {
            Ok(Ok(folder)) => {
                self.path = Some(path);
                self.contents = Some(Arc::new(folder));
                return Some(Ok(()));
            }
            Ok(Err(error)) => format!("{error}."),
            Err(error) => format!("{}: {error}.", path.display()),
        };
        self.failure = Some(failure.clone());
        Some(Err(failure))
    }

    /// Tells the player what is in use after another folder could not be read.
    pub fn what_is_in_use(&self) -> &'static str {
        match self.contents {
            Some(_) => "The designs read earlier are in use.",
            None => "The built-in designs are in use.",
        }
    }
}
