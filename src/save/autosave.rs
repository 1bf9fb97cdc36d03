//! Autosaves, and finding them again after a crash.
//!
//! A sitting lasts from opening a campaign in the window to closing it. Each sitting has a folder of its own, so that
//! namesakes and other windows never rotate its files out.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use super::{EXTENSION, SaveError, SaveFile, SaveFolder, SaveListing, load, naming_file, reading, save};
use crate::campaign::Campaign;
use crate::disk::{self, file_stem};

/// A sitting keeps this many autosaves.
pub(super) const SLOTS: usize = 3;
/// A campaign keeps this many of its earlier sittings that ended with nothing to recover.
pub(super) const SITTINGS_KEPT: usize = 10;
/// This file is locked for as long as the sitting's program runs.
const LOCK: &str = "lock";
/// This file is there while the latest autosave is ahead of the campaign's own file, which it names.
const UNSAVED: &str = "unsaved";
/// This file holds the sitting's [`Owner`]. A sitting that has none is never removed.
const OWNER: &str = "owner";

/// The autosaves of one sitting.
pub struct Autosaves {
    folder: PathBuf,
    _lock: File,
}

/// What a sitting that never ended has left.
pub struct Recovery {
    pub autosaves: Autosaves,
    /// The campaign as the latest autosave that loads has it.
    pub campaign: Campaign,
    pub written: SystemTime,
    pub file: Option<SaveFile>,
}

/// The campaign that a sitting belongs to. The file tells it from its own copies, and the founding from another
/// campaign that has since taken the file's place.
#[derive(Serialize)]
struct Owner<'a> {
    file: &'a Path,
    name: &'a str,
    faction: &'a str,
    founded: jiff::civil::Date,
    first_net_worth: i64,
}

impl Owner<'_> {
    /// A campaign that is in no file of its own is no owner, since its autosaves are all that there is of it.
    fn text(campaign: &Campaign, file: Option<&SaveFile>) -> Option<String> {
        let founding = campaign.history().monthly_balances.first()?;
        let faction = campaign.faction();
        let owner = Owner {
            file: file.map(SaveFile::path).filter(|path| path.is_file())?,
            name: campaign.name(),
            faction: &faction.key,
            founded: founding.date,
            first_net_worth: founding.net_worth.0,
        };
        ron::to_string(&owner).ok()
    }
}

/// One autosave. Its file is named by its number and the campaign's date, and its listing by the date alone.
struct AutosaveFile {
    number: u64,
    listing: SaveListing,
}

impl Autosaves {
    pub fn begin(saves: &SaveFolder, name: &str) -> Result<Self, SaveError> {
        let root = saves.autosaves();
        remove_empty_sittings(&root);
        naming_file(&root, || {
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
    }

    /// Older autosaves give way only once the new one is on the disk and known to load.
    pub fn write(&self, campaign: &Campaign, file: Option<&SaveFile>) -> Result<(), SaveError> {
        let earlier = slots(&self.folder);
        let number = earlier.first().map_or(1, |latest| latest.number.saturating_add(1));
        let name = format!("{number} {}.{EXTENSION}", campaign.date());
        save(campaign, &self.folder.join(name))?;
        naming_file(&self.folder, || {
            // A path that is not text cannot be written down, and the campaign is then recovered without it.
            let own_file = ron::to_string(&file).unwrap_or_default();
            disk::write(&self.folder.join(UNSAVED), own_file.as_bytes())?;
            for old in earlier.iter().skip(SLOTS - 1) {
                fs::remove_file(&old.listing.path)?;
            }
            match Owner::text(campaign, file) {
                Some(owner) => {
                    disk::write(&self.folder.join(OWNER), owner.as_bytes())?;
                    self.remove_old_sittings(&owner);
                }
                None => {
                    // The campaign may have had a file earlier in the sitting.
                    fs::remove_file(self.folder.join(OWNER)).ok();
                }
            }
            Ok(())
        })
    }

    /// The player has saved the work or let it go, so there is nothing to offer after a crash. The files stay.
    pub fn settle(&self) {
        // At worst they are asked once more.
        fs::remove_file(self.folder.join(UNSAVED)).ok();
    }

    /// Lists the autosaves of every sitting, newest first.
    pub fn list(saves: &SaveFolder) -> Vec<SaveListing> {
        let mut all = Vec::new();
        for folder in sittings(&saves.autosaves()) {
            let campaign = folder.file_stem().unwrap_or_default().to_string_lossy();
            for AutosaveFile { mut listing, .. } in slots(&folder) {
                listing.name = format!("{campaign}, {}", listing.name);
                all.push(listing);
            }
        }
        all.sort_by_key(|listing| Reverse(listing.modified));
        all
    }

    /// Fails if the sitting's program is still running.
    fn take_over(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().write(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, _lock: lock })
    }

    fn remove_old_sittings(&self, owner: &str) {
        let Some(root) = self.folder.parent() else { return };
        let has_same_owner =
            |folder: &Path| reading::read_start(&folder.join(OWNER)).is_ok_and(|text| text == owner.as_bytes());
        let own_sittings = sittings(root)
            .into_iter()
            .filter(|folder| has_same_owner(folder) && has_ended(folder));
        for folder in own_sittings.skip(SITTINGS_KEPT) {
            remove_sitting(&folder);
        }
    }
}

impl Recovery {
    /// Finds the latest, if there are several.
    pub fn find(saves: &SaveFolder) -> Option<Self> {
        sittings(&saves.autosaves()).into_iter().find_map(Self::from_sitting)
    }

    fn from_sitting(folder: PathBuf) -> Option<Self> {
        let marker = folder.join(UNSAVED);
        if !marker.exists() {
            return None;
        }
        let autosaves = Autosaves::take_over(folder).ok()?;
        for AutosaveFile { listing, .. } in slots(&autosaves.folder) {
            if let Ok(campaign) = load(&listing.path) {
                let own_file = reading::read_start(&marker).unwrap_or_default();
                return Some(Self {
                    autosaves,
                    campaign,
                    written: listing.modified,
                    file: ron::de::from_bytes(&own_file).unwrap_or_default(),
                });
            }
        }
        None
    }
}

/// Lists a sitting's autosaves, newest first.
fn slots(sitting: &Path) -> Vec<AutosaveFile> {
    let mut slots = Vec::new();
    for mut listing in SaveFolder::at(sitting).list() {
        if let Some((number, date)) = listing.name.split_once(' ')
            && let Ok(number) = number.parse()
        {
            listing.name = date.into();
            slots.push(AutosaveFile { number, listing });
        }
    }
    slots.sort_by_key(|slot| Reverse(slot.number));
    slots
}

/// Lists the folders of the sittings, newest first.
fn sittings(root: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(root) else {
        return Vec::new();
    };
    let mut folders: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|folder| folder.join(LOCK).is_file())
        .collect();
    folders.sort_by_cached_key(|folder| Reverse(folder.metadata().and_then(|metadata| metadata.modified()).ok()));
    folders
}

/// A sitting has ended if it has nothing to recover and its program has let go of it.
fn has_ended(folder: &Path) -> bool {
    !folder.join(UNSAVED).exists() && Autosaves::take_over(folder.into()).is_ok()
}

/// A full disk leaves sittings that never got an autosave.
fn remove_empty_sittings(root: &Path) {
    for folder in sittings(root) {
        if slots(&folder).is_empty() && has_ended(&folder) {
            remove_sitting(&folder);
        }
    }
}

/// Removes only what the sitting wrote, so that a save which the player has put there stays, and its folder with it.
/// A file that cannot be removed does no harm.
fn remove_sitting(folder: &Path) {
    for slot in slots(folder) {
        fs::remove_file(slot.listing.path).ok();
    }
    for name in [OWNER, LOCK] {
        fs::remove_file(folder.join(name)).ok();
    }
    fs::remove_dir(folder).ok();
}
