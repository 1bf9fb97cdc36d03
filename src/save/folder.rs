//! The folder in which the window keeps campaigns.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{EXTENSION, SaveError, SaveFile};
use crate::campaign::Campaign;
use crate::disk::file_stem;

#[derive(Clone, Debug)]
pub struct SaveFolder(PathBuf);

pub struct SaveListing {
    pub path: PathBuf,
    pub name: String,
    pub modified: SystemTime,
}

pub fn is_save(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// For a save of this name, with a number after it if need be.
pub(super) fn unused_path(folder: &Path, stem: &str) -> PathBuf {
    let numbered = (1..).map(|nth| {
        folder.join(if nth == 1 {
            format!("{stem}.{EXTENSION}")
        } else {
            format!("{stem} {nth}.{EXTENSION}")
        })
    });
    numbered
        .take(10_000)
        .find(|path| !path.exists())
        .unwrap_or_else(|| folder.join(stem))
}

/// An unused path in the same folder, for a second version of a save.
pub fn copy_beside(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    unused_path(path.parent().unwrap_or(path), &format!("{stem} (copy)"))
}

impl SaveListing {
    fn of(path: PathBuf) -> Option<Self> {
        let name = path.file_stem()?.to_string_lossy().into_owned();
        Some(Self {
            name,
            modified: path.metadata().ok()?.modified().ok()?,
            path,
        })
    }
}

impl SaveFolder {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// In the user's data folder, or under the working folder if the system has none.
    pub fn for_user() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Muster");
        Self(
            folders
                .as_ref()
                .map_or(Path::new("."), |folders| folders.data_dir())
                .join("saves"),
        )
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Newest first. A folder that is not there yet has none.
    pub fn list(&self) -> Vec<SaveListing> {
        self.list_with(&[])
    }

    /// The same, with those of `others` that exist and lie elsewhere.
    pub fn list_with(&self, others: &[PathBuf]) -> Vec<SaveListing> {
        let own = std::fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let paths: BTreeSet<_> = own.filter(|path| is_save(path)).chain(others.iter().cloned()).collect();
        let mut listings: Vec<_> = paths.into_iter().filter_map(SaveListing::of).collect();
        listings.sort_by_key(|listing| Reverse(listing.modified));
        listings
    }

    /// An unused path named after the campaign. The name cannot steer it out of the folder.
    pub fn path_for(&self, name: &str) -> PathBuf {
        unused_path(&self.0, &file_stem(name))
    }

    /// The folder within it that holds the autosaves.
    pub fn autosaves(&self) -> PathBuf {
        self.0.join("autosaves")
    }

    /// Where a typed path leads: a bare name is in this folder, and every save has the extension that lists it.
    pub fn resolve(&self, typed: &Path) -> PathBuf {
        let path = self.0.join(typed);
        if is_save(&path) {
            path
        } else {
            path.with_added_extension(EXTENSION)
        }
    }

    /// Saves a campaign that has no file yet.
    pub fn add(&self, campaign: &Campaign) -> Result<SaveFile, SaveError> {
        self.create()?;
        SaveFile::create(campaign, &self.path_for(campaign.name()))
    }

    pub fn create(&self) -> Result<(), SaveError> {
        std::fs::create_dir_all(&self.0).map_err(|error| SaveError {
            path: self.0.clone(),
            fault: error.into(),
        })
    }
}
