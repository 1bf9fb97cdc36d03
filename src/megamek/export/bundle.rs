//! The files of one export, which are named safely and written together.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::SIGNATURE;
use crate::disk::{self, WriteError, file_stem};

/// An earlier export is known by one of the lines that it has within this many bytes.
const OPENING: u64 = 4_096;

#[derive(Debug, Default)]
pub struct Bundle {
    files: Vec<(PathBuf, String)>,
}

/// What is at a path that an export is to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// No file, an empty one, or one that is as it would be written.
    Nothing,
    EarlierExport,
    Stranger,
}

impl Bundle {
    pub fn add(&mut self, path: PathBuf, text: String) {
        self.files.push((path, text));
    }

    /// In the folder of `list`, numbered if another of the bundle has the name in any case.
    pub(super) fn add_beside(&mut self, list: &Path, name: &str, extension: &str, text: String) {
        let (stem, folded) = (file_stem(name), |path: &Path| path.to_string_lossy().to_lowercase());
        let names = (2..).map(|nth| format!("{stem} {nth}.{extension}"));
        let mut paths = [format!("{stem}.{extension}")]
            .into_iter()
            .chain(names)
            .map(|name| list.with_file_name(name));
        let free = paths.find(|path| self.paths().all(|taken| folded(taken) != folded(path)));
        self.files.extend(free.map(|path| (path, text)));
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// The files that writing would replace.
    pub fn replaces(&self) -> impl Iterator<Item = (&Path, Occupant)> {
        let found = self
            .files
            .iter()
            .map(|(path, text)| (path.as_path(), occupant(path, text)));
        found.filter(|it| it.1 != Occupant::Nothing)
    }

    /// No file is replaced until all have been written in full.
    pub fn write(&self) -> Result<(), WriteError> {
        disk::write_all(self.files.iter().map(|(path, text)| (path.as_path(), text.as_bytes())))
    }
}

fn occupant(path: &Path, text: &str) -> Occupant {
    match path.metadata() {
        Err(_) => return Occupant::Nothing,
        Ok(found) if !found.is_file() => return Occupant::Stranger,
        Ok(_) => {}
    }
    let mut old = Vec::new();
    let read = File::open(path).and_then(|file| file.take(OPENING.max(text.len() as u64 + 1)).read_to_end(&mut old));
    let opening = String::from_utf8_lossy(&old[..old.len().min(OPENING as usize)]);
    // A table has no room for the signature, and is known by its headings.
    let mark = text
        .lines()
        .take(6)
        .find(|line| line.contains(SIGNATURE))
        .or(text.lines().next());
    match read {
        Ok(_) if old.is_empty() || old == text.as_bytes() => Occupant::Nothing,
        Ok(_) if opening.lines().any(|line| Some(line) == mark) => Occupant::EarlierExport,
        _ => Occupant::Stranger,
    }
}
