//! The files of one export, which are named safely and written together.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::SIGNATURE;
use crate::disk::{self, WriteError, file_stem};

/// An earlier export is known by one of the lines that it has within this many bytes.
const OPENING_BYTES: usize = 4_096;
/// A file that has the signature has it within this many lines.
const SIGNATURE_LINES: usize = 6;

#[derive(Debug, Default)]
pub struct ExportFiles {
    files: Vec<BundledFile>,
    /// The paths in lower case, since some file systems do not tell cases apart.
    folded_paths: BTreeSet<String>,
}

#[derive(Debug)]
struct BundledFile {
    path: PathBuf,
    text: String,
}

/// What is at a path that an export is to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExistingFile {
    /// There is no file, or an empty one, or one that is as it would be written.
    Nothing,
    EarlierExport,
    Unrelated,
}

impl ExportFiles {
    pub fn add(&mut self, path: PathBuf, text: String) {
        self.folded_paths.insert(folded(&path));
        self.files.push(BundledFile { path, text });
    }

    /// Adds a file in the list's folder. It is numbered if another of the bundle has its name, in any case.
    pub(super) fn add_beside(&mut self, list_path: &Path, name: &str, extension: &str, text: String) {
        let stem = file_stem(name);
        let mut path = list_path.with_file_name(format!("{stem}.{extension}"));
        let mut number = 1;
        while self.folded_paths.contains(&folded(&path)) {
            number += 1;
            path = list_path.with_file_name(format!("{stem} {number}.{extension}"));
        }
        self.add(path, text);
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// Lists the files that writing would replace.
    pub fn files_in_the_way(&self) -> impl Iterator<Item = (&Path, ExistingFile)> {
        let found = self.files.iter().map(|file| (file.path.as_path(), file.existing()));
        found.filter(|&(_, existing)| existing != ExistingFile::Nothing)
    }

    /// No file is replaced until all have been written in full.
    pub fn write(&self) -> Result<(), WriteError> {
        let files = self.files.iter();
        disk::write_all(files.map(|file| (file.path.as_path(), file.text.as_bytes())))
    }
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

impl BundledFile {
    fn existing(&self) -> ExistingFile {
        let Ok(metadata) = self.path.metadata() else {
            return ExistingFile::Nothing;
        };
        if !metadata.is_file() {
            return ExistingFile::Unrelated;
        }
        // One byte more than the new text is enough to show that the old file differs.
        let Ok(old) = read_at_most(&self.path, OPENING_BYTES.max(self.text.len() + 1)) else {
            return ExistingFile::Unrelated;
        };
        let opening = String::from_utf8_lossy(&old[..old.len().min(OPENING_BYTES)]);
        if old.is_empty() || old == self.text.as_bytes() {
            ExistingFile::Nothing
        } else if opening.lines().any(|line| Some(line) == self.identifying_line()) {
            ExistingFile::EarlierExport
        } else {
            ExistingFile::Unrelated
        }
    }

    /// A table has no room for the signature, and is known by its headings.
    fn identifying_line(&self) -> Option<&str> {
        let mut opening = self.text.lines().take(SIGNATURE_LINES);
        let signature = opening.find(|line| line.contains(SIGNATURE));
        signature.or(self.text.lines().next())
    }
}

fn read_at_most(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
