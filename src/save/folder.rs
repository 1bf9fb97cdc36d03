//! The folder in which the window keeps campaigns.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{EXTENSION, SaveError, save_new};
use crate::campaign::Campaign;

/// In characters; file systems allow 255 bytes.
const LONGEST_STEM: usize = 50;

#[derive(Clone, Debug)]
pub struct SaveFolder(PathBuf);

pub struct SaveListing {
    pub path: PathBuf,
    pub name: String,
    pub modified: SystemTime,
}

pub fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

impl SaveFolder {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// In the user's data folder, or under the working folder if the system has none.
    pub fn for_user() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Muster");
        Self(folders.as_ref().map_or(Path::new("."), |folders| folders.data_dir()).join("saves"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Newest first. A folder that is not there yet has none.
    pub fn list(&self) -> Vec<SaveListing> {
        let entries = std::fs::read_dir(&self.0).into_iter().flatten().flatten();
        let listings = entries.filter_map(|entry| {
            let path = Some(entry.path()).filter(|path| is_save(path))?;
            let name = path.file_stem()?.to_string_lossy().into_owned();
            Some(SaveListing { name, modified: entry.metadata().ok()?.modified().ok()?, path })
        });
        let mut listings: Vec<_> = listings.collect();
        listings.sort_by_key(|listing| Reverse(listing.modified));
        listings
    }

    /// An unused path named after the campaign. The name cannot steer it out of the folder.
    pub fn path_for(&self, name: &str) -> PathBuf {
        let kept = name.chars().map(|letter| if letter.is_alphanumeric() || letter == '-' { letter } else { ' ' });
        let words = kept.take(LONGEST_STEM).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
        let stem = if words.is_empty() { "Campaign" } else { &words };
        let numbered = (1..).map(|nth| {
            self.0.join(if nth == 1 { format!("{stem}.{EXTENSION}") } else { format!("{stem} {nth}.{EXTENSION}") })
        });
        numbered.take(10_000).find(|path| !path.exists()).unwrap_or_else(|| self.0.join(stem))
    }

    /// Where a typed path leads: a bare name is in this folder, and every save has the extension that lists it.
    pub fn resolve(&self, typed: &Path) -> PathBuf {
        let path = self.0.join(typed);
        if is_save(&path) { path } else { path.with_added_extension(EXTENSION) }
    }

    /// Saves a campaign that has no file yet, and returns where.
    pub fn add(&self, campaign: &Campaign) -> Result<PathBuf, SaveError> {
        self.create()?;
        let path = self.path_for(campaign.name());
        save_new(campaign, &path).map(|()| path)
    }

    pub fn create(&self) -> Result<(), SaveError> {
        std::fs::create_dir_all(&self.0).map_err(|error| SaveError { path: self.0.clone(), fault: error.into() })
    }
}
