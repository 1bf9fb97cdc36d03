//! Keeps two Musters from writing in one folder at once, and clears up after one that was killed as it wrote.
//!
//! Windows cannot lock a folder, so the lock is on a file in it. That file is there only while someone writes.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use same_file::Handle;

use super::retry::with_retries;

pub const LOCK_FILE: &str = ".muster-lock";
pub const DRAFT_PREFIX: &str = ".muster-draft-";
/// The names of drafts that may have been left behind. Those of release 0.1's exports have the second.
const LEFTOVER_PREFIXES: [&str; 2] = [DRAFT_PREFIX, ".muster-export-"];
const LOCK_TRIES: usize = 500;
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// Without the lock, only a draft's age tells that nobody is still writing it.
const ABANDONED_AFTER: Duration = Duration::from_secs(3_600);

/// The folders that one write has locked, so that it does not wait for itself.
#[derive(Default)]
pub struct Locks(BTreeMap<PathBuf, Arc<FolderLock>>);

impl Locks {
    pub fn acquire(&mut self, folder: &Path) -> io::Result<Arc<FolderLock>> {
        // Some drives cannot give a canonical path, and can be written to all the same.
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        if let Some(lock) = self.0.get(&folder) {
            return Ok(Arc::clone(lock));
        }
        let lock = Arc::new(FolderLock::acquire(&folder)?);
        self.0.insert(folder, Arc::clone(&lock));
        Ok(lock)
    }
}

/// Dropping it lets the next writer in.
pub struct FolderLock {
    path: PathBuf,
    /// This is `None` if the lock could not be had, and the write goes ahead without it.
    file: Option<Handle>,
}

impl FolderLock {
    /// Fails only if no file can be made in the folder.
    fn acquire(folder: &Path) -> io::Result<Self> {
        let path = folder.join(LOCK_FILE);
        let file = wait_for_lock(&path)?;
        remove_leftover_drafts(folder, file.is_some());
        Ok(Self { path, file })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        if self.file.is_some() {
            // If the file stays, the next writer takes it over.
            fs::remove_file(&self.path).ok();
        }
    }
}

/// Gives up in the end, since a program that has been stopped with the lock in hand must not keep a game from saving.
fn wait_for_lock(path: &Path) -> io::Result<Option<Handle>> {
    for _ in 0..LOCK_TRIES {
        let file = match with_retries(|| hidden_file().create(true).truncate(false).open(path)) {
            Ok(file) => file,
            // It belongs to another user.
            Err(_) if path.symlink_metadata().is_ok() => return Ok(None),
            Err(error) => return Err(error),
        };
        match file.try_lock() {
            Ok(()) => {
                // The last holder may have removed this file since it was opened, and then it locks nobody out.
                let locked = Handle::from_file(file)?;
                if Handle::from_path(path).is_ok_and(|current| current == locked) {
                    return Ok(Some(locked));
                }
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            // This file system has no locks.
            Err(TryLockError::Error(_)) => {
                fs::remove_file(path).ok();
                return Ok(None);
            }
        }
    }
    Ok(None)
}

/// The options for a lock file or a draft. Windows hides a file by an attribute, and other systems by its leading dot.
pub fn hidden_file() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(windows)]
    {
        // `tempfile` clears the attribute as it renames a draft.
        const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
        std::os::windows::fs::OpenOptionsExt::attributes(&mut options, FILE_ATTRIBUTE_HIDDEN);
    }
    options
}

fn remove_leftover_drafts(folder: &Path, is_locked: bool) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_draft = LEFTOVER_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if is_draft && (is_locked || age(&entry).is_some_and(|age| age > ABANDONED_AFTER)) {
            // One that cannot be removed does no harm.
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "a file's age is no part of the game")]
fn age(entry: &DirEntry) -> Option<Duration> {
    entry.metadata().ok()?.modified().ok()?.elapsed().ok()
}
