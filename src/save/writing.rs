//! Writing a file so that, whatever fails and whenever, its path holds either all of the old one or all of the new.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::Fault;

const DRAFT_PREFIX: &str = ".muster-draft-";
const MOST_LINKS: usize = 40;
const LOCK_TRIES: usize = 500;
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// Where a folder cannot be locked, only its age tells that nobody is still writing a draft.
const ABANDONED_AFTER: Duration = Duration::from_secs(3_600);

/// A new file beside its target: written, flushed and read back. Dropping it removes it.
pub struct Draft {
    file: TempPath,
    target: PathBuf,
    /// The folder, where the system can open one. Its lock keeps other Musters from writing there meanwhile.
    held: Option<File>,
}

impl Draft {
    pub fn write(bytes: &[u8], path: &Path) -> Result<Self, Fault> {
        let target = behind_links(&std::path::absolute(path)?);
        let folder = target.parent().ok_or(Fault::NotAFile)?;
        if !folder.is_dir() {
            return Err(Fault::NoFolder);
        }
        let held = File::open(folder).ok();
        clear_drafts(folder, held.as_ref().is_some_and(lock));
        Ok(Self { file: write_beside(&target, bytes)?, target, held })
    }

    /// Where it will go: the file itself, if the path was that of a link.
    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn folder(&self) -> &Path {
        self.target.parent().unwrap_or(&self.target)
    }

    /// Copies the file that it is to replace.
    pub fn keep_original(&self, copy: &Path) -> Result<(), Fault> {
        Ok(write_beside(&self.target, &fs::read(&self.target)?)?.persist(copy).map_err(io::Error::from)?)
    }

    pub fn place(self) -> Result<(), Fault> {
        self.file.persist(&self.target).map_err(io::Error::from)?;
        flush(self.held)
    }

    pub fn place_if_new(self) -> Result<(), Fault> {
        match self.file.persist_noclobber(&self.target) {
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(Fault::Exists),
            Err(failure) => Err(failure.error.into()),
            Ok(()) => flush(self.held),
        }
    }
}

/// A link is followed even if it leads to no file yet. A ring of links is left for the system to refuse.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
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
        let is_old = || entry.metadata().ok()?.modified().ok()?.elapsed().ok().map(|age| age > ABANDONED_AFTER);
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && (is_locked || is_old() == Some(true)) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// With the permissions of `target`, if that exists.
fn write_beside(target: &Path, bytes: &[u8]) -> Result<TempPath, Fault> {
    let permissions = match fs::metadata(target) {
        Ok(old) if !old.is_file() => return Err(Fault::NotAFile),
        Ok(old) if old.permissions().readonly() => return Err(Fault::ReadOnly),
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    // Made and written as a plain file, so that it gets a file's usual permissions and errors do not name it.
    let (folder, create) = (target.parent().unwrap_or(target), |path: &Path| File::create_new(path));
    let (mut file, path) = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?.into_parts();
    if let Some(permissions) = permissions {
        // A file system that has no permissions, as on a memory stick, may refuse.
        file.set_permissions(permissions).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    if fs::read(&path)? == bytes { Ok(path) } else { Err(Fault::Garbled) }
}

/// So that the new name, too, outlasts a power cut. Not every file system can flush a folder.
fn flush(folder: Option<File>) -> Result<(), Fault> {
    match folder.map_or(Ok(()), |folder| folder.sync_all()) {
        Err(error) if !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Err(error.into()),
        _ => Ok(()),
    }
}
