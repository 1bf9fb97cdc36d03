//! Finds the universe's files in a folder, without reading any.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::NameList;
use super::{MOST_UNIVERSE_BYTES, MOST_UNIVERSE_FILES};
use crate::megamek::sources::archive::{self, Archive};
use crate::megamek::sources::installation::{Scope, is_passed_over};
use crate::megamek::sources::{FolderReadStop, MOST_ENTRIES, ProgressCallback, report, user_folder};
use crate::megamek::{FileError, MEGABYTE, ReadError, ReadProgress, has_extension};

const LARGEST_YAML_FILE: u64 = MEGABYTE;
const LARGEST_TABLE: u64 = 8 * MEGABYTE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    StarMap,
    Universe,
}

#[derive(Clone)]
pub enum UniverseFileKind {
    System { is_connector: bool },
    Faction,
    Eras,
    Diplomacy,
    FactionHints,
    Table { year: i16 },
    Names(NameList),
}

impl UniverseFileKind {
    pub fn size_limit(&self) -> u64 {
        match self {
            Self::System { .. } | Self::Faction | Self::Diplomacy => LARGEST_YAML_FILE,
            Self::Eras | Self::FactionHints | Self::Table { .. } | Self::Names(_) => LARGEST_TABLE,
        }
    }
}

pub struct UniverseFile {
    /// For a zip's entry, this is the zip's path and then the entry's.
    pub path: PathBuf,
    pub kind: UniverseFileKind,
    packed: Option<PackedFile>,
}

struct PackedFile {
    archive: Archive,
    index: usize,
}

impl UniverseFile {
    pub fn bytes(&self) -> Result<Vec<u8>, ReadError> {
        let limit = self.kind.size_limit();
        let mut bytes = Vec::new();
        if let Some(packed) = &self.packed {
            let mut archive = packed.archive.clone();
            let entry = archive.by_index(packed.index).map_err(io::Error::from)?;
            entry.take(limit + 1).read_to_end(&mut bytes)?;
        } else {
            File::open(&self.path)?.take(limit + 1).read_to_end(&mut bytes)?;
        }
        if bytes.len() as u64 > limit {
            return Err(ReadError::TooLarge(limit));
        }
        Ok(bytes)
    }
}

/// Where two files give the same thing, the one that should win comes later.
pub struct UniverseListing {
    pub files: Vec<UniverseFile>,
    pub unreadable: Vec<FileError>,
}

/// The root is an installation or its `data` folder. An installation's user folders are listed after it.
pub fn list(root: &Path, extent: Extent, watch: ProgressCallback) -> Result<UniverseListing, FolderReadStop> {
    let mut lister = Lister {
        listing: UniverseListing {
            files: Vec::new(),
            unreadable: Vec::new(),
        },
        entries: 0,
        bytes: 0,
        watch,
    };
    let data = data_folder(root);
    lister.add_systems_and_factions(&data)?;
    lister.add_history(&data)?;
    if extent == Extent::Universe {
        lister.add_tables_and_names(&data)?;
    }
    let mut user_folders = Vec::from_iter(child(root, "userdata"));
    match user_folder::find(root) {
        Ok(folder) => user_folders.extend(folder),
        Err(fault) => lister.fail(&root.join(user_folder::SETTINGS_FILE), fault),
    }
    let mut listed = vec![root.to_owned()];
    for folder in user_folders {
        let is_same = |other: &PathBuf| same_file::is_same_file(other, &folder).unwrap_or(false);
        if !listed.iter().any(is_same) {
            lister.add_systems_and_factions(&data_folder(&folder))?;
            listed.push(folder);
        }
    }
    Ok(lister.listing)
}

fn data_folder(root: &Path) -> PathBuf {
    let has_own_parts = ["universe", "forcegenerator"]
        .iter()
        .any(|part| child(root, part).is_some());
    child(root, "data").filter(|_| !has_own_parts).unwrap_or(root.into())
}

/// Finds a file or a folder by its path from `parent`, in any case.
fn child(parent: &Path, path: &str) -> Option<PathBuf> {
    let mut found = parent.to_owned();
    for name in path.split('/') {
        let exact = found.join(name);
        found = if exact.exists() {
            exact
        } else {
            let entries = found.read_dir().ok()?.map_while(Result::ok).take(MOST_ENTRIES);
            let matches = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
            matches.map(|entry| entry.path()).min()?
        };
    }
    Some(found)
}

/// Says what a file is from its path below the folder that is being searched. It is `None` for any other file.
type Classifier = fn(&Path) -> Option<UniverseFileKind>;

struct Lister<'a> {
    listing: UniverseListing,
    entries: usize,
    bytes: u64,
    watch: ProgressCallback<'a>,
}

impl Lister<'_> {
    fn add_systems_and_factions(&mut self, data: &Path) -> Result<(), FolderReadStop> {
        self.add_all(child(data, "universe/planetary_systems"), system_file)?;
        for folder in ["universe/factions", "universe/commands"] {
            self.add_all(child(data, folder), |path| {
                is_yaml(path).then_some(UniverseFileKind::Faction)
            })?;
        }
        Ok(())
    }

    fn add_history(&mut self, data: &Path) -> Result<(), FolderReadStop> {
        self.add_all(child(data, "universe/eras.xml"), |_| Some(UniverseFileKind::Eras))?;
        match child(data, "universe/factionDiplomacy") {
            Some(folder) => self.add_all(Some(folder), |path| {
                is_yaml(path).then_some(UniverseFileKind::Diplomacy)
            }),
            None => self.add_all(child(data, "universe/factionhints.xml"), |_| {
                Some(UniverseFileKind::FactionHints)
            }),
        }
    }

    fn add_tables_and_names(&mut self, data: &Path) -> Result<(), FolderReadStop> {
        self.add_all(child(data, "forcegenerator"), table_file)?;
        self.add_all(child(data, "names"), |path| {
            NameList::at(path).map(UniverseFileKind::Names)
        })
    }

    /// Zips come before loose files, so that a file which the player has put beside a zip replaces the one in it.
    fn add_all(&mut self, root: Option<PathBuf>, classify: Classifier) -> Result<(), FolderReadStop> {
        let Some(root) = root else {
            return Ok(());
        };
        let first = self.listing.files.len();
        let entries = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !is_hidden(entry.file_name())) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    let path = entry.path();
                    let relative = path.strip_prefix(&root).unwrap_or(path);
                    if has_extension(path, "zip") {
                        if let Err(error) = self.add_zip(path, relative, classify) {
                            self.fail(path, error);
                        }
                    } else if let Some(kind) = classify(relative) {
                        self.add(path.into(), kind, entry.metadata().map_or(0, |file| file.len()), None);
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    let cause = error.into_io_error();
                    self.fail(
                        &path,
                        cause.unwrap_or_else(|| io::Error::other("its links form a loop")),
                    );
                }
            }
            self.entries += 1;
            self.check_limits()?;
            report(self.watch, ReadProgress::default())?;
        }
        self.listing.files[first..].sort_by_key(|file| file.packed.is_none());
        Ok(())
    }

    fn add_zip(&mut self, path: &Path, relative: &Path, classify: Classifier) -> io::Result<()> {
        let archive = archive::open(path)?;
        self.entries += archive.len();
        let first = self.listing.files.len();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let name = entry.name()?.replace('\\', "/");
            let inner = Path::new(name.trim_start_matches('/'));
            if self.check_limits().is_err() {
                break;
            }
            if let Some(kind) = classify(&relative.join(inner)).filter(|_| !inner.iter().any(is_hidden)) {
                // A clone holds no open file, so every entry can have one.
                let archive = archive.clone();
                self.add(
                    path.join(inner),
                    kind,
                    entry.size(),
                    Some(PackedFile { archive, index }),
                );
            }
        }
        self.listing.files[first..].sort_by(|a, b| a.path.cmp(&b.path));
        Ok(())
    }

    fn add(&mut self, path: PathBuf, kind: UniverseFileKind, size: u64, packed: Option<PackedFile>) {
        self.bytes += size.min(kind.size_limit());
        self.listing.files.push(UniverseFile { path, kind, packed });
    }

    fn check_limits(&self) -> Result<(), FolderReadStop> {
        if self.listing.files.len() > MOST_UNIVERSE_FILES {
            Err(FolderReadStop::TooManyUniverseFiles)
        } else if self.entries > MOST_ENTRIES {
            Err(FolderReadStop::TooManyEntries)
        } else if self.bytes > MOST_UNIVERSE_BYTES {
            Err(FolderReadStop::UniverseTooLarge)
        } else {
            Ok(())
        }
    }

    fn fail(&mut self, path: &Path, fault: impl Into<ReadError>) {
        self.listing.unreadable.push(FileError::new(path, fault.into()));
    }
}

fn is_hidden(name: &OsStr) -> bool {
    is_passed_over(name, Scope::Everything)
}

fn is_yaml(path: &Path) -> bool {
    has_extension(path, "yml") || has_extension(path, "yaml")
}

/// Only the name of its zip or its folder marks a connector.
fn system_file(path: &Path) -> Option<UniverseFileKind> {
    let folders = path.parent()?.to_string_lossy().to_lowercase();
    is_yaml(path).then_some(UniverseFileKind::System {
        is_connector: folders.contains("connector"),
    })
}

/// A table is named for its year.
fn table_file(path: &Path) -> Option<UniverseFileKind> {
    let year = path.file_stem()?.to_str()?.parse().ok()?;
    has_extension(path, "xml").then_some(UniverseFileKind::Table { year })
}
