//! Autosaves, and finding them again after a crash.
//!
//! Each sitting with a campaign has a folder of its own, so that namesakes and other windows never rotate its files out.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::writing::Pending;
use super::{EXTENSION, SaveError, SaveFile, SaveFolder, SaveListing, about, load, reading, save};
use crate::campaign::Campaign;
use crate::disk::file_stem;

pub(super) const SLOTS: usize = 3;
/// Of those that have ended with nothing to recover.
pub(super) const SITTINGS_KEPT: usize = 10;
/// Locked for as long as the sitting's program runs.
const LOCK: &str = "lock";
/// There while the latest autosave is ahead of the campaign's own file, which it names.
const UNSAVED: &str = "unsaved";

/// Those of one sitting.
pub struct Autosaves {
    folder: PathBuf,
    _lock: File,
}

/// What a sitting that never ended has left.
pub struct Recovery {
    pub autosaves: Autosaves,
    /// From the latest autosave that loads.
    pub campaign: Campaign,
    pub written: SystemTime,
    pub file: Option<SaveFile>,
}

impl Autosaves {
    pub fn begin(saves: &SaveFolder, name: &str) -> Result<Self, SaveError> {
        let root = saves.autosaves();
        about(&root, || {
            fs::create_dir_all(&root)?;
            let folder = tempfile::Builder::new()
                .prefix(&format!("{}.", file_stem(name)))
                .tempdir_in(&root)?
                .keep();
            let lock = File::create(folder.join(LOCK))?;
            // Where there are no locks there are still autosaves, but none is offered unasked.
            lock.try_lock().ok();
            Ok(Self { folder, _lock: lock })
        })
        .inspect(|_| forget_old_sittings(saves))
    }

    /// The oldest gives way only once the new one is on the disk and known to load.
    pub fn write(&self, campaign: &Campaign, file: Option<&SaveFile>) -> Result<(), SaveError> {
        let earlier = slots(&self.folder);
        let number = earlier.first().map_or(1, |(number, _)| number.saturating_add(1));
        save(
            campaign,
            &self.folder.join(format!("{number} {}.{EXTENSION}", campaign.date())),
        )?;
        about(&self.folder, || {
            // A path that is not text cannot be written down, and the campaign is then recovered without it.
            let origin = ron::to_string(&file).unwrap_or_default();
            Pending::write(origin.as_bytes(), &self.folder.join(UNSAVED))?.place()?;
            Ok(earlier
                .iter()
                .skip(SLOTS - 1)
                .try_for_each(|(_, old)| fs::remove_file(&old.path))?)
        })
    }

    /// The player has saved the work or let it go, so there is nothing to offer after a crash. The files stay.
    pub fn settle(&self) {
        // At worst they are asked once more.
        fs::remove_file(self.folder.join(UNSAVED)).ok();
    }

    /// Those of every sitting, newest first.
    pub fn list(saves: &SaveFolder) -> Vec<SaveListing> {
        let named = |folder: PathBuf| {
            let campaign = folder.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            slots(&folder).into_iter().map(move |(_, it)| SaveListing {
                name: format!("{campaign}, {}", it.name),
                ..it
            })
        };
        let mut all: Vec<_> = sittings(saves).into_iter().flat_map(named).collect();
        all.sort_by_key(|listing| Reverse(listing.modified));
        all
    }

    /// Fails if its program is still running.
    fn take_over(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().write(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, _lock: lock })
    }
}

impl Recovery {
    /// The latest, if there are several.
    pub fn find(saves: &SaveFolder) -> Option<Self> {
        sittings(saves)
            .into_iter()
            .filter(|folder| folder.join(UNSAVED).exists())
            .find_map(|folder| {
                let autosaves = Autosaves::take_over(folder).ok()?;
                let mut slots = slots(&autosaves.folder).into_iter();
                let (campaign, written) = slots.find_map(|(_, slot)| Some((load(&slot.path).ok()?, slot.modified)))?;
                let origin = reading::read_start(&autosaves.folder.join(UNSAVED)).unwrap_or_default();
                Some(Self {
                    autosaves,
                    campaign,
                    written,
                    file: ron::de::from_bytes(&origin).unwrap_or_default(),
                })
            })
    }
}

/// Newest first, each with its number, and named by the campaign's date.
fn slots(sitting: &Path) -> Vec<(u64, SaveListing)> {
    let numbered = SaveFolder::at(sitting).list().into_iter().filter_map(|listing| {
        let (number, date) = listing.name.split_once(' ')?;
        Some((
            number.parse().ok()?,
            SaveListing {
                name: date.into(),
                ..listing
            },
        ))
    });
    let mut slots: Vec<(u64, _)> = numbered.collect();
    slots.sort_by_key(|&(number, _)| Reverse(number));
    slots
}

/// Their folders, newest first.
fn sittings(saves: &SaveFolder) -> Vec<PathBuf> {
    let entries = fs::read_dir(saves.autosaves()).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|it| it.join(LOCK).is_file())
        .collect();
    folders.sort_by_cached_key(|folder| Reverse(folder.metadata().and_then(|it| it.modified()).ok()));
    folders
}

fn forget_old_sittings(saves: &SaveFolder) {
    let settled = sittings(saves)
        .into_iter()
        .filter(|folder| !folder.join(UNSAVED).exists());
    let ended = settled.filter_map(|folder| Some(Autosaves::take_over(folder).ok()?.folder));
    // Those that a full disk left empty must not push out those that hold something.
    let (empty, filled): (Vec<_>, Vec<_>) = ended.partition(|folder| slots(folder).is_empty());
    for folder in filled.iter().skip(SITTINGS_KEPT).chain(&empty) {
        fs::remove_dir_all(folder).ok();
    }
}
