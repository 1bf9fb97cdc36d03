//! Reads all the unit files in a file, a folder or a zip, on every core.

mod archive;
mod survey;

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::prelude::*;

use super::{Fault, LARGEST_UNIT_FILE, Line, MEGABYTE, design_from, text_of};
use crate::unit::{Design, Origin, Provenance};
use survey::{Source, Survey};

pub(super) use survey::Scope;

const MOST_ENTRIES: usize = 500_000;
const MOST_UNIT_FILES: usize = 100_000;
const MOST_UNPACKED: u64 = 512 * MEGABYTE;

pub struct UnitFile {
    /// For a zip's entry, the zip's path and then the entry's.
    pub path: String,
    pub design: Result<Design, Fault>,
    pub provenance: Provenance,
}

/// Unit files read, out of those found. Both are 0 while they are still being looked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

/// Is told of progress, from any thread, and may call the work off.
pub type Watcher<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// What stops the reading of a whole folder.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("reading was cancelled")]
    Cancelled,
    #[error("it holds more than the limit of {MOST_ENTRIES} files and folders")]
    TooManyEntries,
    #[error("it holds more than the limit of {MOST_UNIT_FILES} unit files")]
    TooManyUnits,
    #[error("its unit files come to more than the limit of {} MB", MOST_UNPACKED / MEGABYTE)]
    TooLarge,
}

pub(super) struct Contents {
    /// In order of path.
    pub units: Vec<UnitFile>,
    /// Old names and new.
    pub renames: Vec<(String, String)>,
    pub boards: Vec<PathBuf>,
}

/// Calls `found` for every unit file under `path`, in order of path. A file that cannot be read spoils only itself.
pub fn read_units(path: &Path, found: &mut dyn FnMut(UnitFile)) {
    match read_all(path, Scope::Everything, &|_| ControlFlow::Continue(())) {
        Ok(contents) => contents.units.into_iter().for_each(found),
        Err(halt) => found(UnitFile::failed(
            path.display().to_string(),
            std::io::Error::other(halt),
        )),
    }
}

pub(super) fn read_all(root: &Path, scope: Scope, watch: Watcher) -> Result<Contents, Halt> {
    let Survey {
        sources,
        renames,
        boards,
        unit_files,
        ..
    } = Survey::of(root, scope, watch)?;
    let reader = Reader {
        watch,
        total: unit_files,
        done: 0.into(),
        bytes: 0.into(),
    };
    let units: Vec<_> = sources
        .into_par_iter()
        .map(|source| reader.source(source))
        .collect::<Result<_, _>>()?;
    Ok(Contents {
        units: units.into_iter().flatten().collect(),
        renames,
        boards,
    })
}

impl UnitFile {
    fn failed(path: String, fault: impl Into<Fault>) -> Self {
        Self {
            path,
            design: Err(fault.into()),
            provenance: Origin::Official.into(),
        }
    }
}

struct Reader<'a> {
    watch: Watcher<'a>,
    total: usize,
    done: AtomicUsize,
    /// Counted as they come, since a zip's own account of its sizes may be wrong.
    bytes: AtomicU64,
}

impl Reader<'_> {
    fn source(&self, source: Source) -> Result<Vec<UnitFile>, Halt> {
        match source {
            Source::Unreadable(path, fault) => Ok(vec![UnitFile::failed(path, fault)]),
            Source::Loose(path, origin) => Ok(vec![self.file(
                path.display().to_string(),
                origin,
                File::open(&path),
            )?]),
            Source::Zip(archive, entries) => entries
                .into_par_iter()
                .map_with(archive, |archive, it| {
                    self.file(it.path, it.origin, archive.by_index(it.index))
                })
                .collect(),
        }
    }

    fn file(
        &self,
        path: String,
        origin: Origin,
        opened: Result<impl Read, impl Into<std::io::Error>>,
    ) -> Result<UnitFile, Halt> {
        let text = opened
            .map_err(|error| Fault::Io(error.into()))
            .and_then(|it| text_of(it, LARGEST_UNIT_FILE));
        let length = match &text {
            Ok(text) => text.len() as u64,
            Err(Fault::TooLarge(limit)) => *limit,
            Err(_) => 0,
        };
        if self.bytes.fetch_add(length, Relaxed) > MOST_UNPACKED {
            return Err(Halt::TooLarge);
        }
        let provenance = provenance(text.as_deref().unwrap_or_default(), origin);
        let design = text.and_then(|text| design_from(&path, text.as_bytes()));
        report(
            self.watch,
            Progress {
                done: self.done.fetch_add(1, Relaxed) + 1,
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

fn report(watch: Watcher, progress: Progress) -> Result<(), Halt> {
    watch(progress).continue_value().ok_or(Halt::Cancelled)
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

/// As a `.mtf` or a `.blk` words it: "2", "IS Level 2".
fn rules_level(text: &str) -> Option<&str> {
    let mut lines = Line::all(text).map(|line| line.text);
    loop {
        let line = lines.next()?;
        match line.split_once(':') {
            Some((key, level)) if key.trim().eq_ignore_ascii_case("rules level") => return Some(level),
            None if line.eq_ignore_ascii_case("<type>") => return lines.next(),
            _ => {}
        }
    }
}
