//! Finds what there is to read, without reading any unit or board.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Archive};
use super::installation::{self, Scope};
use super::{
    FolderReadStop, MOST_ENTRIES, MOST_UNIT_FILES, MOST_UNPACKED, ProgressCallback, ReadProgress, report, user_folder,
};
use crate::megamek::text::{TextLine, read_text};
use crate::megamek::{FileError, LARGEST_UNIT_FILE, MEGABYTE, ReadError, has_extension, is_unit_file};
use crate::unit::Origin;

const LARGEST_NAME_CHANGES: u64 = 4 * MEGABYTE;

pub enum UnitSource {
    File(PathBuf, Origin),
    Zip(Archive, Vec<ZipEntry>),
    Unreadable(FileError),
}

pub struct ZipEntry {
    /// This is the zip's path and then the entry's, for messages.
    pub path: String,
    pub index: usize,
    pub origin: Origin,
}

#[derive(Default)]
pub struct FolderSurvey {
    pub sources: Vec<UnitSource>,
    /// Each is an old name and the new one.
    pub renames: Vec<(String, String)>,
    pub boards: Vec<PathBuf>,
    pub unit_files: usize,
    entries: usize,
    unpacked_bytes: u64,
}

/// One folder to search, with all that is in it.
struct Walk<'a> {
    root: &'a Path,
    /// This is the best standing that its designs can have.
    origin: Origin,
    /// This canonical path is searched by another walk.
    except: Option<&'a Path>,
    scope: Scope,
    watch: ProgressCallback<'a>,
}

impl Walk<'_> {
    fn wants(&self, entry: &DirEntry) -> bool {
        let is_excepted = self.except.is_some_and(|except| {
            entry.file_type().is_dir() && entry.path().canonicalize().is_ok_and(|path| path == except)
        });
        !is_excepted && (entry.depth() == 0 || installation::may_hold_units_or_boards(entry, self.scope))
    }
}

impl FolderSurvey {
    pub fn of(root: &Path, scope: Scope, watch: ProgressCallback) -> Result<Self, FolderReadStop> {
        let mut survey = Self::default();
        let canonical_root = root.canonicalize().ok();
        let mut user_folder = None;
        if scope == Scope::Supported && installation::is_installation(root) {
            user_folder = survey
                .find_user_folder(root)
                .filter(|folder| Some(folder) != canonical_root.as_ref());
        }
        survey.walk(&Walk {
            root,
            origin: Origin::Official,
            except: user_folder.as_deref(),
            scope,
            watch,
        })?;
        if let Some(root) = &user_folder {
            let walk = Walk {
                root,
                origin: Origin::Unofficial,
                except: canonical_root.as_deref(),
                scope,
                watch,
            };
            survey.add_user_folder(&walk)?;
        }
        Ok(survey)
    }

    /// Returns a canonical path.
    fn find_user_folder(&mut self, installation: &Path) -> Option<PathBuf> {
        match user_folder::find(installation) {
            Ok(None) => {}
            Ok(Some(folder)) => match folder.canonicalize() {
                Ok(folder) => return Some(folder),
                Err(error) => self.fail(&folder, error),
            },
            Err(fault) => self.fail(&installation.join(user_folder::SETTINGS_FILE), fault),
        }
        None
    }

    /// The player did not choose this folder in Muster, so one that is beyond the limits spoils only itself.
    fn add_user_folder(&mut self, walk: &Walk) -> Result<(), FolderReadStop> {
        let mut user = Self {
            unit_files: self.unit_files,
            entries: self.entries,
            unpacked_bytes: self.unpacked_bytes,
            ..Self::default()
        };
        match user.walk(walk) {
            Ok(()) => {
                self.sources.append(&mut user.sources);
                self.renames.append(&mut user.renames);
                self.boards.append(&mut user.boards);
                self.unit_files = user.unit_files;
            }
            Err(FolderReadStop::Cancelled) => return Err(FolderReadStop::Cancelled),
            Err(limit) => self.fail(walk.root, io::Error::other(limit)),
        }
        Ok(())
    }

    fn walk(&mut self, walk: &Walk) -> Result<(), FolderReadStop> {
        let entries = WalkDir::new(walk.root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for entry in entries.filter_entry(|entry| walk.wants(entry)) {
            match entry {
                Ok(entry) => self.add(&entry, walk),
                Err(error) => {
                    let path = error.path().unwrap_or(walk.root).to_owned();
                    let cause = error
                        .into_io_error()
                        .unwrap_or_else(|| io::Error::other("its links form a loop"));
                    self.fail(&path, cause);
                }
            }
            self.entries += 1;
            self.check_limits()?;
            report(walk.watch, ReadProgress::default())?;
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), FolderReadStop> {
        if self.unit_files > MOST_UNIT_FILES {
            Err(FolderReadStop::TooManyUnits)
        } else if self.entries > MOST_ENTRIES {
            Err(FolderReadStop::TooManyEntries)
        } else if self.unpacked_bytes > MOST_UNPACKED {
            Err(FolderReadStop::TooLarge)
        } else {
            Ok(())
        }
    }

    fn add(&mut self, entry: &DirEntry, walk: &Walk) {
        let path = entry.path();
        // What the player has named is read whatever it is called, and even if it is a pipe.
        let is_root = entry.depth() == 0;
        if entry.file_type().is_dir() || !entry.file_type().is_file() && !is_root {
            return;
        }
        let origin = installation::origin(path.strip_prefix(walk.root).unwrap_or(path)).max(walk.origin);
        if has_extension(path, "zip") {
            if let Err(error) = self.add_zip(path, origin, walk.scope) {
                self.fail(path, error);
            }
        } else if is_root || is_unit_file(path) {
            self.count_unit(entry.metadata().map_or(0, |file| file.len()));
            self.sources.push(UnitSource::File(path.into(), origin));
        } else if has_extension(path, "board") {
            self.boards.push(path.into());
        } else if installation::is_name_changes(path) {
            self.add_renames(path, File::open(path));
        }
    }

    fn add_zip(&mut self, path: &Path, zip_origin: Origin, scope: Scope) -> io::Result<()> {
        let mut archive = archive::open(path)?;
        self.entries += archive.len();
        let mut units = Vec::new();
        for index in 0..archive.len().min(MOST_ENTRIES) {
            let entry = archive.by_index_data(index)?;
            let name = entry.name()?.replace('\\', "/");
            let size = entry.size();
            let inner_path = Path::new(&name);
            let full_path = format!("{}/{name}", path.display());
            if inner_path.iter().any(|part| installation::is_passed_over(part, scope)) {
                continue;
            }
            if is_unit_file(inner_path) {
                self.count_unit(size);
                units.push(ZipEntry {
                    path: full_path,
                    index,
                    origin: installation::origin(inner_path).max(zip_origin),
                });
            } else if installation::is_name_changes(inner_path) {
                self.add_renames(Path::new(&full_path), archive.by_index(index).map_err(io::Error::from));
            } else if has_extension(inner_path, "zip") && inner_path.iter().any(installation::is_unit_folder) {
                self.fail(
                    Path::new(&full_path),
                    io::Error::other("it is a zip inside a zip; unpack the outer one"),
                );
            }
        }
        units.sort_by(|a, b| a.path.cmp(&b.path));
        // A clone holds no open file, so any number of zips can wait their turn.
        self.sources.push(UnitSource::Zip(archive.clone(), units));
        Ok(())
    }

    /// Lines that are not UTF-8 are left out, and the first of them is reported. The others still count.
    fn add_renames(&mut self, path: &Path, opened: io::Result<impl Read>) {
        let text = match opened
            .map_err(ReadError::from)
            .and_then(|file| read_text(file, LARGEST_NAME_CHANGES))
        {
            Ok(text) => text,
            Err(fault) => return self.fail(path, fault),
        };
        self.unpacked_bytes += text.len() as u64;
        let mut first_fault = None;
        for line in TextLine::all(&text) {
            let Some((old, new)) = line.text.split_once('|') else {
                continue;
            };
            if let Err(fault) = line.check_encoding() {
                first_fault.get_or_insert(fault);
            } else if self.renames.len() < MOST_UNIT_FILES {
                self.renames.push((old.into(), new.into()));
            }
        }
        if let Some(fault) = first_fault {
            self.fail(path, fault);
        }
    }

    /// No more of a file is ever read than a unit file may hold.
    fn count_unit(&mut self, size: u64) {
        self.unit_files += 1;
        self.unpacked_bytes += size.min(LARGEST_UNIT_FILE);
    }

    fn fail(&mut self, path: &Path, fault: impl Into<ReadError>) {
        self.sources
            .push(UnitSource::Unreadable(FileError::new(path, fault.into())));
    }
}
