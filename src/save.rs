//! Campaigns as versioned RON files, the folder where they are kept, and the window's settings.

mod examples;
mod folder;
mod settings;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use examples::EXAMPLES;
pub use folder::{SaveFolder, SaveListing, is_save};
pub use settings::Settings;

use crate::campaign::Campaign;

pub const EXTENSION: &str = "ron";
const VERSION: u32 = 1;
const LARGEST_MEGABYTES: u64 = 256;
/// From this depth each value is written on one line, which gives every unit, person and event a line or so.
const ONE_LINE_DEPTH: usize = 5;

#[derive(Serialize, Deserialize)]
#[serde(rename = "MusterSave")]
struct SaveFile<C> {
    version: u32,
    campaign: C,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it already exists, and a new campaign never replaces a file")]
    Exists,
    #[error("it is larger than the limit of {LARGEST_MEGABYTES} MB for a save")]
    TooLarge,
    #[error("it was saved by a newer Muster (format {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("it is damaged or not a Muster save (line {}, column {}: {})", .0.span.start.line, .0.span.start.col, .0.code)]
    Syntax(#[from] Box<ron::error::SpannedError>),
    #[error("it is damaged: {0}")]
    Inconsistent(String),
    #[error("the campaign could not be written out: {0}")]
    Unwritable(#[from] ron::Error),
}

pub fn load(path: &Path) -> Result<Campaign, SaveError> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > LARGEST_MEGABYTES << 20 {
            return Err(Fault::TooLarge);
        }
        let mut bytes = Vec::new();
        file.take(LARGEST_MEGABYTES << 20).read_to_end(&mut bytes)?;
        from_text(&encoding_rs::UTF_8.decode(&bytes).0)
    };
    read().map_err(|fault| SaveError { path: path.into(), fault })
}

/// Replaces the file only once the new one is whole and on the disk.
pub fn save(campaign: &Campaign, path: &Path) -> Result<(), SaveError> {
    write(|| to_text(campaign), path, |temporary| replace(temporary, path))
}

fn replace(temporary: tempfile::TempPath, path: &Path) -> Result<(), Fault> {
    Ok(temporary.persist(path).map_err(|failure| failure.error)?)
}

/// Refuses to replace a file.
pub fn save_new(campaign: &Campaign, path: &Path) -> Result<(), SaveError> {
    write(
        || to_text(campaign),
        path,
        |temporary| {
            temporary.persist_noclobber(path).map_err(|failure| match failure.error.kind() {
                io::ErrorKind::AlreadyExists => Fault::Exists,
                _ => failure.error.into(),
            })
        },
    )
}

fn write(
    text: impl FnOnce() -> Result<String, Fault>,
    path: &Path,
    rename: impl FnOnce(tempfile::TempPath) -> Result<(), Fault>,
) -> Result<(), SaveError> {
    let write = || {
        let text = text()?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made by hand so that it gets a file's usual permissions, and errors do not name it.
        let create = |path: &Path| File::create_new(path);
        let mut temporary = tempfile::Builder::new().prefix(".saving-").make_in(folder, create)?;
        temporary.write_all(text.as_bytes())?;
        temporary.as_file().sync_all()?;
        rename(temporary.into_temp_path())
    };
    write().map_err(|fault| SaveError { path: path.into(), fault })
}

fn to_text(campaign: &Campaign) -> Result<String, Fault> {
    let layout = ron::ser::PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(ONE_LINE_DEPTH);
    Ok(ron::ser::to_string_pretty(&SaveFile { version: VERSION, campaign }, layout)? + "\n")
}

fn from_text(text: &str) -> Result<Campaign, Fault> {
    let parsed = ron::from_str::<SaveFile<Campaign>>(text);
    // A newer format may not parse as this one, so its version is then read alone.
    let header = || ron::from_str::<SaveFile<serde::de::IgnoredAny>>(text).ok().map(|file| file.version);
    if let Some(version) =
        parsed.as_ref().map_or_else(|_| header(), |file| Some(file.version)).filter(|&it| it > VERSION)
    {
        return Err(Fault::Newer(version));
    }
    let campaign = parsed.map_err(Box::new)?.campaign;
    campaign.audit().map_err(Fault::Inconsistent)?;
    Ok(campaign)
}
