//! Writing a file in a folder where other Musters may be writing too, or may have been killed as they wrote.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use super::Fault;
use crate::disk::{Draft, Target};

const DRAFT_PREFIX: &str = ".muster-draft-";
const LOCK_TRIES: usize = 500;
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// Where a folder cannot be locked, only its age tells that nobody is still writing a draft.
const ABANDONED_AFTER: Duration = Duration::from_secs(3_600);

/// A draft that is ready to take its place. Until it has, other Musters wait to write in its folder.
pub struct Pending {
    draft: Draft,
    pub target: Target,
    /// `None` where the system cannot lock a folder.
    _lock: Option<File>,
}

impl Pending {
    pub fn write(bytes: &[u8], path: &Path) -> Result<Self, Fault> {
        let target = Target::at(path)?;
        let lock = File::open(target.folder()).ok().filter(lock);
        clear_drafts(target.folder(), lock.is_some());
        Ok(Self {
            draft: target.draft(DRAFT_PREFIX, bytes)?,
            target,
            _lock: lock,
        })
    }

    /// Copies the file that it is to replace.
    pub fn keep_original(&self, copy: &Path) -> Result<(), Fault> {
        Ok(Target::at(copy)?
            .draft(DRAFT_PREFIX, &fs::read(self.target.path())?)?
            .place_if_new()?)
    }

    pub fn place(self) -> Result<(), Fault> {
        Ok(self.draft.place()?)
    }

    pub fn place_if_new(self) -> Result<(), Fault> {
        Ok(self.draft.place_if_new()?)
    }
}

/// Gives up in the end, since a program that has been stopped with the lock in hand must not keep a game from saving.
fn lock(folder: &File) -> bool {
    for _ in 0..LOCK_TRIES {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            result => return result.is_ok(),
        }
    }
    false
}

/// Removes what writers that were killed have left. One that cannot be removed does no harm.
fn clear_drafts(folder: &Path, is_locked: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_old = || {
            entry
                .metadata()
                .ok()?
                .modified()
                .ok()?
                .elapsed()
                .ok()
                .map(|age| age > ABANDONED_AFTER)
        };
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && (is_locked || is_old() == Some(true)) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
