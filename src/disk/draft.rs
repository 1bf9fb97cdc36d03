//! A file's new contents, written beside it and then renamed into its place.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::Fault;
use super::lock::{DRAFT_PREFIX, FolderLock, Locks, hidden_file};
use super::retry::with_retries;

const MOST_LINKS: usize = 40;

/// Where a file will go, behind any links. Other Musters wait to write in its folder while it or a draft of it exists.
#[derive(Clone)]
pub struct TargetFile {
    path: PathBuf,
    lock: Arc<FolderLock>,
}

impl TargetFile {
    /// Fails if the folder is missing, or if no file can be made in it.
    pub fn at(path: &Path) -> Result<Self, Fault> {
        Self::sharing(path, &mut Locks::default())
    }

    /// The same, for one of several files that are written together.
    pub(super) fn sharing(path: &Path, locks: &mut Locks) -> Result<Self, Fault> {
        let path = follow_links(path)?;
        let folder = path.parent().ok_or(Fault::NotAFile)?;
        if !folder.is_dir() {
            return Err(Fault::NoFolder);
        }
        let lock = locks.acquire(folder)?;
        Ok(Self { path, lock })
    }

    /// Another file in the same folder, under the same lock.
    pub fn sibling(&self, name: &Path) -> Self {
        Self {
            path: self.folder().join(name),
            lock: Arc::clone(&self.lock),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Fails if anything is there already.
    pub fn check_new(&self) -> Result<(), Fault> {
        match self.path.symlink_metadata() {
            Ok(_) => Err(Fault::Exists),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Fails if what is there cannot be replaced. Otherwise gives its permissions, if there is a file.
    pub fn check_replaceable(&self) -> Result<Option<Permissions>, Fault> {
        match fs::metadata(&self.path) {
            Ok(old) if !old.is_file() => Err(Fault::NotAFile),
            Ok(old) if old.permissions().readonly() => Err(Fault::ReadOnly),
            Ok(old) => Ok(Some(old.permissions())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// The draft has the permissions of the file that it is to replace.
    pub fn draft(&self, bytes: &[u8]) -> Result<Draft, Fault> {
        let permissions = self.check_replaceable()?;
        // It is made and written as a plain file, so that it gets a file's usual permissions and errors do not name it.
        let (mut file, path) = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(self.folder(), |path| hidden_file().create_new(true).open(path))?
            .into_parts();
        // On Windows the only permission is to write, and setting it would also undo the hiding.
        if cfg!(unix)
            && let Some(permissions) = permissions
        {
            // A file system that has no permissions, as on a memory stick, may refuse.
            file.set_permissions(permissions).ok();
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        if with_retries(|| fs::read(&path))? != bytes {
            return Err(Fault::Garbled);
        }
        Ok(Draft {
            file: path,
            target: self.clone(),
        })
    }

    /// Makes a rename outlast a power cut. Unix records it with the folder. Windows, which cannot open a folder,
    /// records it with the file.
    fn flush_name(&self) -> Result<(), Fault> {
        let handles = [File::options().write(true).open(&self.path), File::open(self.folder())];
        for handle in handles.into_iter().flatten() {
            if let Err(error) = handle.sync_all()
                && !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
            {
                return Err(error.into());
            }
        }
        Ok(())
    }
}

/// A link is followed even if it leads to no file yet. A ring of links is left for the system to refuse.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(destination) = fs::read_link(&path) else { break };
        path.pop();
        path.push(destination);
    }
    Ok(path)
}

/// A new file beside its target that has been written, flushed and read back. Dropping it removes it.
pub struct Draft {
    file: TempPath,
    target: TargetFile,
}

impl Draft {
    pub fn place(self) -> Result<(), Fault> {
        let Self { file, target } = self;
        // A rename that fails hands the draft back for the next try.
        let mut unplaced = Some(file);
        with_retries(|| {
            if let Some(file) = unplaced.take()
                && let Err(failure) = file.persist(target.path())
            {
                unplaced = Some(failure.path);
                return Err(failure.error);
            }
            Ok(())
        })?;
        target.flush_name()
    }

    /// The folder's lock keeps other Musters from coming between the check and the rename. A rename that refuses to
    /// replace a file would need no lock, but exFAT and some network shares have none.
    pub fn place_if_new(self) -> Result<(), Fault> {
        self.target.check_new()?;
        self.place()
    }
}
