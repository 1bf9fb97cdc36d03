//! The designs and boards that a campaign draws on. They are never saved; what is drawn is copied in.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::board::Board;
use crate::unit::Catalogue;

/// It is cheap to clone. The default has the built-in designs and no boards.
#[derive(Clone, Default)]
pub struct Library(Option<Arc<LibraryContents>>);

struct LibraryContents {
    catalogue: Catalogue,
    boards: Vec<BoardFile>,
}

/// A board that is not read until it is picked.
pub struct BoardFile {
    pub path: PathBuf,
    pub read: fn(&Path) -> Option<Board>,
}

impl BoardFile {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl Library {
    pub fn new(catalogue: Catalogue, boards: Vec<BoardFile>) -> Self {
        Self(Some(Arc::new(LibraryContents { catalogue, boards })))
    }

    pub fn catalogue(&self) -> &Catalogue {
        match &self.0 {
            Some(contents) => &contents.catalogue,
            None => Catalogue::built_in(),
        }
    }

    pub fn boards(&self) -> &[BoardFile] {
        match &self.0 {
            Some(contents) => &contents.boards,
            None => &[],
        }
    }
}

/// Two libraries are equal if one is a clone of the other. Their contents are too large to compare.
impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} designs and {} boards",
            self.catalogue().designs().len(),
            self.boards().len()
        )
    }
}
