//! Reads all the unit files in a file, a folder or a zip, on every core.

pub(super) mod archive;
pub(super) mod installation;
mod survey;
pub(super) mod user_folder;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::prelude::*;

use super::setting::{MOST_UNIVERSE_BYTES, MOST_UNIVERSE_FILES};
use super::text::{TextLine, read_text};
use super::{FileError, LARGEST_UNIT_FILE, MEGABYTE, ReadError, design_from};
use crate::unit::{Design, Origin, Provenance};
use survey::{FolderSurvey, UnitSource};

pub(super) use installation::Scope;

pub(super) const MOST_ENTRIES: usize = 500_000;
const MOST_UNIT_FILES: usize = 100_000;
const MOST_UNPACKED: u64 = 512 * MEGABYTE;

pub struct UnitFile {
    /// For a zip's entry, this is the zip's path and then the entry's.
    pub path: String,
    pub design: Result<Design, ReadError>,
    pub provenance: Provenance,
}

/// The unit files that have been read, out of those found. Both are 0 while they are still being looked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadProgress {
    pub done: usize,
    pub total: usize,
}

/// A watcher is told of progress, from any thread, and may call the work off.
pub type ProgressCallback<'a> = &'a (dyn Fn(ReadProgress) -> ControlFlow<()> + Sync);

/// What stops the reading of a whole folder.
#[derive(Debug, thiserror::Error)]
pub enum FolderReadStop {
    #[error("reading was cancelled")]
    Cancelled,
    #[error("it holds more than the limit of {MOST_ENTRIES} files and folders")]
    TooManyEntries,
    #[error("it holds more than the limit of {MOST_UNIT_FILES} unit files")]
    TooManyUnits,
    #[error("its unit files come to more than the limit of {} MB", MOST_UNPACKED / MEGABYTE)]
    TooLarge,
    #[error("its universe has more than the limit of {MOST_UNIVERSE_FILES} files")]
    TooManyUniverseFiles,
    #[error("its universe's files come to more than the limit of {} MB", MOST_UNIVERSE_BYTES / MEGABYTE)]
    UniverseTooLarge,
}

pub(super) struct FolderContents {
    /// These are in order of path.
    pub units: Vec<UnitFile>,
    /// Each is an old name and the new one.
    pub renames: Vec<(String, String)>,
    pub boards: Vec<PathBuf>,
}

/// Calls `found` for every unit file under `path`, in order of path. A file that cannot be read spoils only itself.
pub fn read_units(path: &Path, found: &mut dyn FnMut(UnitFile)) {
    match read_all(path, Scope::Everything, &|_| ControlFlow::Continue(())) {
        Ok(contents) => {
            for file in contents.units {
                found(file);
            }
        }
        Err(halt) => found(UnitFile::failed(FileError::new(path, io::Error::other(halt).into()))),
    }
}

pub(super) fn read_all(root: &Path, scope: Scope, watch: ProgressCallback) -> Result<FolderContents, FolderReadStop> {
    let survey = FolderSurvey::of(root, scope, watch)?;
    let reader = UnitReader {
        watch,
        total: survey.unit_files,
        done: 0.into(),
        bytes: 0.into(),
    };
    let units: Vec<_> = survey
        .sources
        .into_par_iter()
        .map(|source| reader.read_source(source))
        .collect::<Result<_, _>>()?;
    Ok(FolderContents {
        units: units.into_iter().flatten().collect(),
        renames: survey.renames,
        boards: survey.boards,
    })
}

impl UnitFile {
    fn failed(error: FileError) -> Self {
        Self {
            path: error.path,
            design: Err(error.fault),
            provenance: Origin::Official.into(),
        }
    }
}

/// Counts what all the threads have read.
struct UnitReader<'a> {
    watch: ProgressCallback<'a>,
    total: usize,
    done: AtomicUsize,
    /// Bytes are counted as they come, since a zip's own account of its sizes may be wrong.
    bytes: AtomicU64,
}

impl UnitReader<'_> {
    fn read_source(&self, source: UnitSource) -> Result<Vec<UnitFile>, FolderReadStop> {
        match source {
            UnitSource::Unreadable(error) => Ok(vec![UnitFile::failed(error)]),
            UnitSource::File(path, origin) => {
                let file = self.read_unit(path.display().to_string(), origin, File::open(&path))?;
                Ok(vec![file])
            }
            UnitSource::Zip(archive, entries) => entries
                .into_par_iter()
                .map_with(archive, |archive, entry| {
                    let opened = archive.by_index(entry.index).map_err(io::Error::from);
                    self.read_unit(entry.path, entry.origin, opened)
                })
                .collect(),
        }
    }

    fn read_unit(
        &self,
        path: String,
        origin: Origin,
        opened: io::Result<impl Read>,
    ) -> Result<UnitFile, FolderReadStop> {
        let text = opened
            .map_err(ReadError::from)
            .and_then(|file| read_text(file, LARGEST_UNIT_FILE));
        let length = match &text {
            Ok(text) => text.len() as u64,
            Err(ReadError::TooLarge(limit)) => *limit,
            Err(_) => 0,
        };
        if self.bytes.fetch_add(length, Relaxed) > MOST_UNPACKED {
            return Err(FolderReadStop::TooLarge);
        }
        let provenance = provenance(text.as_deref().unwrap_or_default(), origin);
        let authorship = installation::authorship(Path::new(&path), origin);
        let design = text
            .and_then(|text| design_from(&path, text.as_bytes()))
            .map(|design| design.with_authorship(authorship));
        let done = self.done.fetch_add(1, Relaxed) + 1;
        report(
            self.watch,
            ReadProgress {
                done,
                total: self.total,
            },
        )?;
        Ok(UnitFile {
            path,
            design,
            provenance,
        })
    }
}

pub(super) fn report(watch: ProgressCallback, progress: ReadProgress) -> Result<(), FolderReadStop> {
    watch(progress).continue_value().ok_or(FolderReadStop::Cancelled)
}

/// Rules level 5 marks a fan's design, wherever it is filed.
fn provenance(text: &str, filed_as: Origin) -> Provenance {
    let level = rules_level(text).unwrap_or_default().to_lowercase();
    let is_unofficial = level.ends_with('5') || level.ends_with("unofficial");
    Provenance {
        origin: if is_unofficial { Origin::Unofficial } else { filed_as },
        introductory: level.ends_with('1'),
    }
}

/// Returns the level as the file words it: "2" in an `.mtf`, and "IS Level 2" in a `.blk`.
fn rules_level(text: &str) -> Option<&str> {
    let mut lines = TextLine::all(text).map(|line| line.text);
    loop {
        let line = lines.next()?;
        match line.split_once(':') {
            Some((key, level)) if key.trim().eq_ignore_ascii_case("rules level") => return Some(level),
            None if line.eq_ignore_ascii_case("<type>") => return lines.next(),
            _ => {}
        }
    }
}
