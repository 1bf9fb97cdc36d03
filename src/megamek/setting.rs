//! Reads the universe from the player's folder, on every core. A file that cannot be read spoils only itself.

mod diplomacy;
mod factions;
mod listing;
mod names;
mod systems;
mod tables;
#[cfg(test)]
pub(super) mod tests;

use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use jiff::civil::Date;
use rayon::prelude::*;

use super::folder::FolderFault;
use super::sources::{FolderReadStop, ProgressCallback, report};
use super::xml::{self, Element, ElementFilter};
use super::{FileError, FolderError, MEGABYTE, ReadError, ReadProgress, yaml};
use crate::universe::{
    AvailabilityTable, Diplomacy, Era, FactionRecord, MapParts, NameLists, StarMap, StarSystem, Universe,
};
use listing::{Extent, UniverseFile, UniverseFileKind};
use names::NameFile;

pub(super) const MOST_UNIVERSE_FILES: usize = 20_000;
pub(super) const MOST_UNIVERSE_BYTES: u64 = 256 * MEGABYTE;

/// What was read of a folder, with the built-in universe for the parts that it lacks.
pub struct FromFolder<T> {
    pub contents: T,
    /// This many files were read without a fault.
    pub files: usize,
    pub skipped: Vec<FileError>,
}

/// Reads the systems, factions, eras and wars, and leaves the availability tables and the names unread.
pub fn read_star_map(path: &Path, watch: ProgressCallback) -> Result<FromFolder<StarMap>, FolderError> {
    let read = read_parts(path, Extent::StarMap, watch)?;
    Ok(FromFolder {
        contents: StarMap::new(read.contents.map),
        files: read.files,
        skipped: read.skipped,
    })
}

pub fn read_universe(path: &Path, watch: ProgressCallback) -> Result<FromFolder<Universe>, FolderError> {
    let read = read_parts(path, Extent::Universe, watch)?;
    let UniverseParts { map, tables, names } = read.contents;
    Ok(FromFolder {
        contents: Universe::new(StarMap::new(map), tables, Some(names).filter(NameLists::is_usable)),
        files: read.files,
        skipped: read.skipped,
    })
}

#[derive(Default)]
struct UniverseParts {
    map: MapParts,
    tables: Vec<AvailabilityTable>,
    names: NameLists,
}

/// What one file holds.
enum FileContents {
    System(Box<StarSystem>),
    Factions(Vec<FactionRecord>),
    Eras(Vec<Era>),
    Diplomacy(Diplomacy),
    Table(AvailabilityTable),
    Names(NameFile),
}

fn read_parts(path: &Path, extent: Extent, watch: ProgressCallback) -> Result<FromFolder<UniverseParts>, FolderError> {
    let read = || -> Result<_, FolderFault> {
        if !path.try_exists()? {
            return Err(FolderFault::Missing);
        }
        let listing = listing::list(path, extent, watch)?;
        let results = read_files(&listing.files, watch)?;
        let mut read = FromFolder {
            contents: UniverseParts::default(),
            files: 0,
            skipped: listing.unreadable,
        };
        for (file, result) in listing.files.iter().zip(results) {
            match result {
                Ok(contents) => {
                    read.contents.add(contents);
                    read.files += 1;
                }
                Err(fault) => read.skipped.push(FileError::new(&file.path, fault)),
            }
        }
        Ok(read)
    };
    read().map_err(|fault| FolderError {
        path: path.into(),
        fault,
    })
}

/// The results are in the order of the files.
fn read_files(
    files: &[UniverseFile],
    watch: ProgressCallback,
) -> Result<Vec<Result<FileContents, ReadError>>, FolderReadStop> {
    let done = AtomicUsize::new(0);
    // Bytes are counted as they come, since a zip's own account of its sizes may be wrong.
    let bytes_read = AtomicU64::new(0);
    let read_one = |file: &UniverseFile| {
        let bytes = file.bytes();
        let length = match &bytes {
            Ok(bytes) => bytes.len() as u64,
            Err(ReadError::TooLarge(limit)) => *limit,
            Err(_) => 0,
        };
        if bytes_read.fetch_add(length, Relaxed) + length > MOST_UNIVERSE_BYTES {
            return Err(FolderReadStop::UniverseTooLarge);
        }
        let contents = bytes.and_then(|bytes| parse(&file.kind, &bytes));
        let progress = ReadProgress {
            done: done.fetch_add(1, Relaxed) + 1,
            total: files.len(),
        };
        report(watch, progress)?;
        Ok(contents)
    };
    files.par_iter().map(read_one).collect()
}

fn parse(kind: &UniverseFileKind, bytes: &[u8]) -> Result<FileContents, ReadError> {
    let text = || super::read_text(bytes, kind.size_limit());
    let yaml = || yaml::parse(&text()?);
    let xml = || xml::read(Cursor::new(bytes), &mut EveryElement);
    Ok(match kind {
        UniverseFileKind::System { is_connector } => {
            FileContents::System(Box::new(systems::read(&yaml()?, *is_connector)?))
        }
        UniverseFileKind::Faction => FileContents::Factions(factions::read(&yaml()?)?),
        UniverseFileKind::Eras => FileContents::Eras(diplomacy::read_eras(&xml()?)?),
        UniverseFileKind::Diplomacy => FileContents::Diplomacy(diplomacy::read(&yaml()?)?),
        UniverseFileKind::FactionHints => FileContents::Diplomacy(diplomacy::read_hints(&xml()?)?),
        UniverseFileKind::Table { year } => FileContents::Table(tables::read(&xml()?, *year)?),
        UniverseFileKind::Names(list) => FileContents::Names(names::read(list, &text()?)?),
    })
}

impl UniverseParts {
    fn add(&mut self, contents: FileContents) {
        match contents {
            FileContents::System(system) => self.map.systems.push(*system),
            FileContents::Factions(factions) => self.map.factions.extend(factions),
            FileContents::Eras(eras) => self.map.eras = eras,
            FileContents::Diplomacy(more) => self.map.diplomacy.get_or_insert_default().append(more),
            FileContents::Table(table) => self.tables.push(table),
            FileContents::Names(file) => file.add_to(&mut self.names),
        }
    }
}

struct EveryElement;

impl ElementFilter for EveryElement {
    fn wants(&self, _path: &[&str]) -> bool {
        true
    }
}

const A_DATE: &str = "a date such as 3025-01-31";

/// A month or a day may have one digit, as people write them by hand.
fn parse_date(text: &str) -> Option<Date> {
    let [year, month, day] = text.trim().split('-').collect::<Vec<_>>()[..] else {
        return None;
    };
    Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
}

fn yaml_date(node: &yaml::YamlNode) -> Result<Date, ReadError> {
    parse_date(node.text()?).ok_or_else(|| node.is_not(A_DATE))
}

/// The root's name shows that a file is of the sort that its own name promises.
fn expect_root(root: &Element, name: &str) -> Result<(), ReadError> {
    if root.name.eq_ignore_ascii_case(name) {
        Ok(())
    } else {
        Err(ReadError::Missing(format!("<{name}>")))
    }
}
