//! The files of one export, which are named safely and written together.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::SIGNATURE;

/// In characters; file systems allow 255 bytes.
const LONGEST_STEM: usize = 50;
/// Windows keeps these, with or without a digit after them, for its devices.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
/// An earlier export is known by one of the lines that it has within this many bytes.
const OPENING: u64 = 4_096;

#[derive(Debug, thiserror::Error)]
#[error("{} could not be written: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

#[derive(Debug, Default)]
pub struct Bundle {
    files: Vec<(PathBuf, String)>,
}

/// What is at a path that an export is to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// No file, or one that is as it would be written.
    Nothing,
    EarlierExport,
    Stranger,
}

/// A name made fit to be that of a file on any system. It cannot lead to another folder.
pub fn file_stem(name: &str) -> String {
    let kept =
        name.chars().map(|letter| if letter.is_alphanumeric() || "-()[]+".contains(letter) { letter } else { ' ' });
    let stem = kept.take(LONGEST_STEM).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    let is_device = DEVICES.iter().any(|it| stem.trim_end_matches(char::is_numeric).eq_ignore_ascii_case(it));
    match stem {
        _ if stem.is_empty() => "Unnamed".into(),
        _ if is_device => stem + "_",
        _ => stem,
    }
}

impl Bundle {
    pub fn add(&mut self, path: PathBuf, text: String) {
        self.files.push((path, text));
    }

    /// In the folder of `list`, numbered if another of the bundle has the name in any case.
    pub(super) fn add_beside(&mut self, list: &Path, name: &str, extension: &str, text: String) {
        let (stem, folded) = (file_stem(name), |path: &Path| path.to_string_lossy().to_lowercase());
        let names = (2..).map(|nth| format!("{stem} {nth}.{extension}"));
        let mut paths = [format!("{stem}.{extension}")].into_iter().chain(names).map(|name| list.with_file_name(name));
        let free = paths.find(|path| self.paths().all(|taken| folded(taken) != folded(path)));
        self.files.extend(free.map(|path| (path, text)));
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// The files that writing would replace.
    pub fn replaces(&self) -> impl Iterator<Item = (&Path, Occupant)> {
        let found = self.files.iter().map(|(path, text)| (path.as_path(), occupant(path, text)));
        found.filter(|it| it.1 != Occupant::Nothing)
    }

    /// No file is replaced until all have been written in full.
    pub fn write(&self) -> Result<(), WriteError> {
        let failed = |path: &Path, cause| WriteError { path: path.into(), cause };
        let drafts = self.files.iter().map(|(path, text)| draft(path, text).map_err(|cause| failed(path, cause)));
        let drafts: Vec<_> = drafts.collect::<Result<_, _>>()?;
        let mut pairs = drafts.into_iter().zip(self.paths());
        pairs.try_for_each(|(draft, path)| draft.persist(path).map_err(|error| failed(path, error.error)))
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
    let mark = text.lines().take(6).find(|line| line.contains(SIGNATURE)).or(text.lines().next());
    match read {
        Ok(_) if old == text.as_bytes() => Occupant::Nothing,
        Ok(_) if opening.lines().any(|line| Some(line) == mark) => Occupant::EarlierExport,
        _ => Occupant::Stranger,
    }
}

fn draft(path: &Path, text: &str) -> io::Result<tempfile::TempPath> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("a folder or a device has that name"));
    } else if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    // Made as any new file is, so that it has the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    Ok(draft.into_temp_path())
}
