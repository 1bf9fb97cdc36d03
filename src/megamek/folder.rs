//! The player's MegaMek folder, as a library of designs and boards.

#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::sources::{FolderReadStop, ProgressCallback, Scope, read_all};
use super::{FileError, read_board, read_universe};
use crate::scenario::{BoardFile, Library};
use crate::unit::Catalogue;

pub struct Folder {
    pub library: Library,
    /// This many of the library's designs came from the folder. The rest are built in.
    pub designs: usize,
    pub skipped: Vec<FileError>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FolderError {
    pub path: PathBuf,
    pub fault: FolderFault,
}

#[derive(Debug, thiserror::Error)]
pub enum FolderFault {
    #[error("there is no such folder")]
    Missing,
    #[error("it holds no unit files or boards")]
    Empty,
    #[error("nothing in it could be read ({0})")]
    Unreadable(FileError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Halt(#[from] FolderReadStop),
}

impl Folder {
    /// Reads an installation of MegaMek or MekHQ, or any folder or zip of unit files.
    pub fn read(path: &Path, watch: ProgressCallback) -> Result<Self, FolderError> {
        Self::read_library(path, watch).map_err(|fault| FolderError {
            path: path.into(),
            fault,
        })
    }

    /// Reads its universe too, as a campaign needs. A folder that has a universe and no unit files leaves the built-in
    /// designs to draw on.
    pub fn read_with_universe(path: &Path, watch: ProgressCallback) -> Result<Self, FolderError> {
        let designs = match Self::read(path, watch) {
            Err(error) if !matches!(error.fault, FolderFault::Empty) => return Err(error),
            designs => designs,
        };
        let universe = read_universe(path, watch)?;
        let mut folder = match designs {
            Err(_) if universe.files > 0 => Self {
                library: Library::default(),
                designs: 0,
                skipped: Vec::new(),
            },
            designs => designs?,
        };
        folder.library = folder.library.in_universe(universe.contents);
        folder.skipped.extend(universe.skipped);
        Ok(folder)
    }

    fn read_library(path: &Path, watch: ProgressCallback) -> Result<Self, FolderFault> {
        if !path.try_exists()? {
            return Err(FolderFault::Missing);
        }
        let contents = read_all(path, Scope::Supported, watch)?;
        let mut designs = Vec::new();
        let mut skipped = Vec::new();
        for file in contents.units {
            match file.design {
                Ok(design) => designs.push((Arc::new(design), file.provenance)),
                Err(fault) => skipped.push(FileError { path: file.path, fault }),
            }
        }
        if designs.is_empty() && contents.boards.is_empty() {
            return Err(match skipped.into_iter().next() {
                Some(first) => FolderFault::Unreadable(first),
                None => FolderFault::Empty,
            });
        }
        let boards = contents.boards.into_iter().map(|path| BoardFile {
            path,
            read: |path| read_board(path).ok(),
        });
        Ok(Self {
            designs: designs.len(),
            library: Library::new(Catalogue::with(designs, &contents.renames), boards.collect()),
            skipped,
        })
    }
}
