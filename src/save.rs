//! Campaigns as versioned RON files that a failure cannot spoil, their autosaves, and the window's settings.

mod autosave;
mod examples;
mod folder;
mod format;
mod live;
mod reading;
mod settings;
#[cfg(test)]
pub mod tests;
mod v1;
mod v2;
mod writing;

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use autosave::{Autosaves, Recovery};
pub use examples::EXAMPLES;
pub use folder::{SaveFolder, SaveListing, copy_beside, is_save};
pub use settings::{PaperChoice, Settings, ThemeChoice, WindowPlacement};

use crate::campaign::Campaign;
use crate::disk;
pub use format::VERSION;
use reading::LARGEST_MEGABYTES;
use writing::Pending;

pub const EXTENSION: &str = "ron";

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub fault: SaveFault,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Disk(#[from] disk::Fault),
    #[error("it is larger than the limit of {LARGEST_MEGABYTES} MB for a save")]
    TooLarge,
    #[error("it is not a Muster save, or was not kept as UTF-8 text (line {0})")]
    NotText(usize),
    #[error("it was saved by a newer Muster (format {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("it is damaged or not a Muster save (line {}, column {}: {})", .0.span.end.line, .0.span.end.col, .0.code)]
    Syntax(#[from] Box<ron::error::SpannedError>),
    #[error("it is damaged: {0}")]
    Inconsistent(String),
    #[error("another window or program has changed it since it was opened")]
    Changed,
    #[error("the campaign could not be written out: {0}")]
    Unwritable(#[from] ron::Error),
    #[error("the campaign was not written, since it would not load again ({0})")]
    Unreadable(Box<SaveFault>),
}

/// A campaign's own file. It remembers what it held, and so never overwrites what another has saved there since.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveFile {
    path: PathBuf,
    seen: Fingerprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    fn of(bytes: &[u8]) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(bytes);
        Self {
            length: bytes.len(),
            checksum: checksum.sum(),
        }
    }
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<(Campaign, Self), SaveError> {
        naming_file(path, || {
            let bytes = reading::read_save(path)?;
            let campaign = format::from_text(&reading::text(&bytes)?)?;
            Ok((campaign, Self::with_contents(&bytes, path)?))
        })
    }

    /// Refuses to replace a file.
    pub fn create(campaign: &Campaign, path: &Path) -> Result<Self, SaveError> {
        Self::write(campaign, path, Pending::place_if_new)
    }

    /// Takes the place of whatever is there, unless that is a save of a newer format.
    pub fn overwrite(campaign: &Campaign, path: &Path) -> Result<Self, SaveError> {
        Self::write(campaign, path, |pending| replace(pending, VERSION))
    }

    /// Fails with [`SaveFault::Changed`] if the file is not as it was last read or written. One that is gone is made again.
    pub fn save(&mut self, campaign: &Campaign) -> Result<(), SaveError> {
        *self = Self::write(campaign, &self.path, |pending| {
            match reading::read_save(pending.target.path()) {
                Ok(bytes) if Fingerprint::of(&bytes) == self.seen => replace(pending, VERSION),
                Err(SaveFault::Io(error)) if error.kind() == io::ErrorKind::NotFound => pending.place(),
                Err(SaveFault::Io(error)) => Err(error.into()),
                _ => Err(SaveFault::Changed),
            }
        })?;
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn with_contents(bytes: &[u8], path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: std::path::absolute(path)?,
            seen: Fingerprint::of(bytes),
        })
    }

    /// `place` is called only once the disk holds text that is known to load.
    fn write(
        campaign: &Campaign,
        path: &Path,
        place: impl FnOnce(Pending) -> Result<(), SaveFault>,
    ) -> Result<Self, SaveError> {
        naming_file(path, || {
            let text = format::to_text(campaign)?;
            let reloaded = reading::check_size(text.len() as u64).and_then(|()| format::from_text(&text));
            if let Err(fault) = reloaded {
                return Err(SaveFault::Unreadable(Box::new(fault)));
            }
            let file = Self::with_contents(text.as_bytes(), path)?;
            place(Pending::write(text.as_bytes(), path)?)?;
            Ok(file)
        })
    }
}

pub fn load(path: &Path) -> Result<Campaign, SaveError> {
    SaveFile::open(path).map(|(campaign, _)| campaign)
}

/// [`SaveFile::overwrite`], for a file that is not kept open.
pub fn save(campaign: &Campaign, path: &Path) -> Result<(), SaveError> {
    SaveFile::overwrite(campaign, path).map(drop)
}

/// [`SaveFile::create`], for a file that is not kept open.
pub fn save_new(campaign: &Campaign, path: &Path) -> Result<(), SaveError> {
    SaveFile::create(campaign, path).map(drop)
}

/// Puts a save of format `version` in place. One of an older format is first copied beside it.
fn replace(pending: Pending, version: u32) -> Result<(), SaveFault> {
    match reading::version_of(pending.target.path()) {
        Some(newer) if newer > version => return Err(SaveFault::Newer(newer)),
        Some(older) if older < version => {
            let stem = pending.target.path().file_stem().unwrap_or_default().to_string_lossy();
            let backup = folder::unused_path(pending.target.folder(), &format!("{stem} (format {older})"));
            pending.keep_original(&backup)?;
        }
        _ => {}
    }
    pending.place()
}

/// Names the file in any fault of `work`.
fn naming_file<T>(path: &Path, work: impl FnOnce() -> Result<T, SaveFault>) -> Result<T, SaveError> {
    work().map_err(|fault| SaveError {
        path: path.into(),
        fault,
    })
}
