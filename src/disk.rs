//! Writing a file so that, whatever fails and whenever, its path holds all of the old one or all of the new; and names
//! that are safe in a path.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// In characters; file systems allow 255 bytes.
const LONGEST_STEM: usize = 50;
/// Windows keeps these, with or without a digit after them, for its devices.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
const MOST_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is a folder or a device, not a file")]
    NotAFile,
    #[error("it already exists, and is not to be replaced")]
    Exists,
    #[error("it is read-only")]
    ReadOnly,
    #[error("there is no such folder")]
    NoFolder,
    #[error("the disk did not give back what was written to it")]
    Garbled,
}

/// A name made fit to be that of a file on any system. It cannot lead to another folder.
pub fn file_stem(name: &str) -> String {
    let kept = name.chars().map(|letter| {
        if letter.is_alphanumeric() || "-()[]+".contains(letter) {
            letter
        } else {
            ' '
        }
    });
    let stem = kept
        .take(LONGEST_STEM)
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let is_device = DEVICES
        .iter()
        .any(|it| stem.trim_end_matches(char::is_numeric).eq_ignore_ascii_case(it));
    match stem {
        _ if stem.is_empty() => "Unnamed".into(),
        _ if is_device => stem + "_",
        _ => stem,
    }
}

/// Where a file will go: in a folder that exists, and behind any links.
#[derive(Clone)]
pub struct Target(PathBuf);

impl Target {
    /// A link is followed even if it leads to no file yet. A ring of links is left for the system to refuse.
    pub fn at(path: &Path) -> Result<Self, Fault> {
        let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let chain = std::iter::successors(Some(std::path::absolute(path)?), next);
        let target = Self(chain.take(MOST_LINKS).last().unwrap_or_default());
        if target.folder().is_dir() {
            Ok(target)
        } else {
            Err(Fault::NoFolder)
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    /// The draft's name begins with `prefix`, and it has the permissions of the file that it is to replace.
    pub fn draft(&self, prefix: &str, bytes: &[u8]) -> Result<Draft, Fault> {
        let permissions = match fs::metadata(&self.0) {
            Ok(old) if !old.is_file() => return Err(Fault::NotAFile),
            Ok(old) if old.permissions().readonly() => return Err(Fault::ReadOnly),
            Ok(old) => Some(old.permissions()),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        // Made and written as a plain file, so that it gets a file's usual permissions and errors do not name it.
        let made = tempfile::Builder::new()
            .prefix(prefix)
            .make_in(self.folder(), |path| File::create_new(path))?;
        let (mut file, path) = made.into_parts();
        if let Some(permissions) = permissions {
            // A file system that has no permissions, as on a memory stick, may refuse.
            file.set_permissions(permissions).ok();
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        if fs::read(&path)? == bytes {
            Ok(Draft {
                file: path,
                target: self.clone(),
            })
        } else {
            Err(Fault::Garbled)
        }
    }

    /// So that a new name, too, outlasts a power cut. Not every system can open or flush a folder.
    fn flush_folder(&self) -> Result<(), Fault> {
        match File::open(self.folder()).map_or(Ok(()), |folder| folder.sync_all()) {
            Err(error) if !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
                Err(error.into())
            }
            _ => Ok(()),
        }
    }
}

/// A new file beside its target: written, flushed and read back. Dropping it removes it.
pub struct Draft {
    file: TempPath,
    target: Target,
}

impl Draft {
    pub fn place(self) -> Result<(), Fault> {
        self.file.persist(self.target.path()).map_err(io::Error::from)?;
        self.target.flush_folder()
    }

    pub fn place_if_new(self) -> Result<(), Fault> {
        match self.file.persist_noclobber(self.target.path()) {
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(Fault::Exists),
            Err(failure) => Err(failure.error.into()),
            Ok(()) => self.target.flush_folder(),
        }
    }
}
