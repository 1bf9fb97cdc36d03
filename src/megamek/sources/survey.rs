//! Finds what there is to read, without reading any unit or board.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Archive};
use super::{Halt, MOST_ENTRIES, MOST_UNIT_FILES, MOST_UNPACKED, Progress, Watcher, report};
use crate::megamek::{Fault, LARGEST_UNIT_FILE, Line, MEGABYTE, has_extension, text_of};
use crate::unit::Origin;

const UNIT_FOLDERS: [&str; 2] = ["mekfiles", "mechfiles"];
/// What an installation has beside `data` that holds no units.
const PROGRAM_FOLDERS: [&str; 10] = [
    "bin",
    "campaigns",
    "docs",
    "jre",
    "lib",
    "licenses",
    "logs",
    "mmconf",
    "plugins",
    "savegames",
];
const NAME_CHANGES: &str = "name_changes.txt";
const LARGEST_NAME_CHANGES: u64 = 4 * MEGABYTE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// Leaves out `unsupported` folders, as MegaMek does.
    Supported,
}

pub enum Source {
    Loose(PathBuf, Origin),
    Zip(Archive, Vec<Zipped>),
    Unreadable(String, Fault),
}

pub struct Zipped {
    pub path: String,
    pub index: usize,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Survey {
    pub sources: Vec<Source>,
    pub renames: Vec<(String, String)>,
    pub boards: Vec<PathBuf>,
    pub unit_files: usize,
    entries: usize,
    unpacked: u64,
}

impl Survey {
    pub fn of(root: &Path, scope: Scope, watch: Watcher) -> Result<Self, Halt> {
        let mut survey = Self::default();
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_worth_a_look(entry, scope)) {
            match entry {
                Ok(entry) => survey.add(&entry, root, scope),
                Err(error) => {
                    let at = error.path().unwrap_or(root).to_owned();
                    survey.fail(
                        &at,
                        error
                            .into_io_error()
                            .unwrap_or_else(|| io::Error::other("its links form a loop")),
                    );
                }
            }
            survey.entries += 1;
            survey.check_limits()?;
            report(watch, Progress::default())?;
        }
        Ok(survey)
    }

    fn check_limits(&self) -> Result<(), Halt> {
        match self {
            _ if self.unit_files > MOST_UNIT_FILES => Err(Halt::TooManyUnits),
            _ if self.entries > MOST_ENTRIES => Err(Halt::TooManyEntries),
            _ if self.unpacked > MOST_UNPACKED => Err(Halt::TooLarge),
            _ => Ok(()),
        }
    }

    fn add(&mut self, entry: &DirEntry, root: &Path, scope: Scope) {
        let (path, is_root) = (entry.path(), entry.depth() == 0);
        let within = path.strip_prefix(root).unwrap_or(path);
        if entry.file_type().is_dir() || !entry.file_type().is_file() && !is_root {
            return;
        }
        if has_extension(path, "zip") {
            self.add_zip(path, origin(within), scope)
                .unwrap_or_else(|error| self.fail(path, error));
        } else if is_root || is_unit_file(path) {
            self.count_unit(entry.metadata().map_or(0, |file| file.len()));
            self.sources.push(Source::Loose(path.into(), origin(within)));
        } else if has_extension(path, "board") {
            self.boards.push(path.into());
        } else if is_name_changes(path) {
            self.add_renames(path, File::open(path));
        }
    }

    fn add_zip(&mut self, path: &Path, of_zip: Origin, scope: Scope) -> io::Result<()> {
        let mut archive = archive::open(path)?;
        self.entries += archive.len();
        let mut units = Vec::new();
        for index in 0..archive.len().min(MOST_ENTRIES) {
            let entry = archive.by_index_data(index)?;
            let (name, size) = (entry.name()?.replace('\\', "/"), entry.size());
            let (within, shown) = (Path::new(&name), format!("{}/{name}", path.display()));
            if within.iter().any(|part| is_passed_over(part, scope)) {
                continue;
            } else if is_unit_file(within) {
                self.count_unit(size);
                units.push(Zipped {
                    path: shown,
                    index,
                    origin: origin(within).max(of_zip),
                });
            } else if is_name_changes(within) {
                self.add_renames(Path::new(&shown), archive.by_index(index).map_err(io::Error::from));
            } else if has_extension(within, "zip") && within.iter().any(|part| is_one_of(part, &UNIT_FOLDERS)) {
                self.fail(
                    Path::new(&shown),
                    io::Error::other("it is a zip inside a zip; unpack the outer one"),
                );
            }
        }
        units.sort_by(|a, b| a.path.cmp(&b.path));
        // A clone holds no open file, so any number of zips can wait their turn.
        self.sources.push(Source::Zip(archive.clone(), units));
        Ok(())
    }

    fn add_renames(&mut self, path: &Path, opened: io::Result<impl Read>) {
        match opened
            .map_err(Fault::from)
            .and_then(|file| text_of(file, LARGEST_NAME_CHANGES))
        {
            Ok(text) => {
                self.unpacked += text.len() as u64;
                let pairs = Line::all(&text).filter_map(|line| line.text.split_once('|'));
                let room = MOST_UNIT_FILES.saturating_sub(self.renames.len());
                self.renames
                    .extend(pairs.take(room).map(|(old, new)| (old.into(), new.into())));
            }
            Err(fault) => self.fail(path, fault),
        }
    }

    /// No more of a file is ever read than a unit file may hold.
    fn count_unit(&mut self, size: u64) {
        self.unit_files += 1;
        self.unpacked += size.min(LARGEST_UNIT_FILE);
    }

    fn fail(&mut self, path: &Path, fault: impl Into<Fault>) {
        self.sources
            .push(Source::Unreadable(path.display().to_string(), fault.into()));
    }
}

/// Whether this is the folder of MegaMek, MegaMekLab or MekHQ.
fn is_installation(folder: &Path) -> bool {
    UNIT_FOLDERS
        .iter()
        .any(|units| folder.join("data").join(units).is_dir())
}

/// An installation's pictures, sounds and libraries are tens of thousands of files, with zips among them.
fn is_worth_a_look(entry: &DirEntry, scope: Scope) -> bool {
    let (name, parent) = (entry.file_name(), entry.path().parent().unwrap_or(entry.path()));
    let is_data = || parent.ends_with("data") && parent.parent().is_some_and(is_installation);
    if is_passed_over(name, scope) {
        false
    } else if !entry.file_type().is_dir() && !has_extension(name, "zip") {
        true
    } else if is_data() {
        is_one_of(name, &UNIT_FOLDERS) || is_one_of(name, &["boards"])
    } else {
        !(is_one_of(name, &PROGRAM_FOLDERS) && is_installation(parent))
    }
}

/// Hidden files include the `._Atlas.mtf` that macOS puts beside each real one.
fn is_passed_over(name: &OsStr, scope: Scope) -> bool {
    let is_hidden = name.as_encoded_bytes().starts_with(b".") && name != "." && name != "..";
    is_hidden || scope == Scope::Supported && is_one_of(name, &["unsupported", "unsupported.zip"])
}

fn origin(within: &Path) -> Origin {
    let is_unofficial = within
        .iter()
        .any(|part| is_one_of(part, &["unofficial", "unofficial.zip"]));
    if is_unofficial {
        Origin::Unofficial
    } else {
        Origin::Official
    }
}

fn is_one_of(name: &OsStr, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn is_unit_file(path: &Path) -> bool {
    has_extension(path, "mtf") || has_extension(path, "blk")
}

fn is_name_changes(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_one_of(name, &[NAME_CHANGES]))
}
