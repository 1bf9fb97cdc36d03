//! Writing a file so that, whatever fails and whenever, its path holds all of the old one or all of the new; and names
//! that are safe in a path.
//!
//! A write locks the file's folder, puts a draft beside the file, and renames the draft over it.

mod draft;
mod lock;
mod retry;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

pub use draft::{Draft, TargetFile};

use lock::Locks;

/// A file's stem has at most this many characters, which fit the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 50;
/// Windows keeps these names, with or without a digit after them, for its devices.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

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

#[derive(Debug, thiserror::Error)]
#[error("{} could not be written: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: Fault,
}

/// Writes several files, and replaces none until all of them are on the disk in full.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<(), WriteError> {
    let error_at = |path: &Path, cause| WriteError {
        path: path.into(),
        cause,
    };
    let mut locks = Locks::default();
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        let target = TargetFile::sharing(path, &mut locks).map_err(|cause| error_at(path, cause))?;
        let draft = target.draft(bytes).map_err(|cause| error_at(path, cause))?;
        drafts.push((path, draft));
    }
    for (path, draft) in drafts {
        draft.place().map_err(|cause| error_at(path, cause))?;
    }
    Ok(())
}

/// Writes a file, in the place of any that is there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    TargetFile::at(path)?.draft(bytes)?.place()
}

/// Whether both paths lead to one file, through whatever links and spellings.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // The comparison opens both, and opening a pipe would wait for ever.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

/// A name made fit to be that of a file on any system. It cannot lead to another folder.
pub fn file_stem(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-()[]+".contains(letter);
    let start: String = name.chars().take(LONGEST_STEM).collect();
    let words: Vec<_> = start
        .split(|letter| !is_safe(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let stem = words.join(" ");
    let without_number = stem.trim_end_matches(char::is_numeric);
    if stem.is_empty() {
        "Unnamed".into()
    } else if DEVICES.iter().any(|device| without_number.eq_ignore_ascii_case(device)) {
        stem + "_"
    } else {
        stem
    }
}
