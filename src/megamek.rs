//! Other programs' files: MegaMek's `.mtf` and `.blk` units, `.board` maps and `.mul` lists, and MekHQ's
//! `.cpnx` campaigns.

mod blk;
mod board;
mod cpnx;
pub mod export;
mod folder;
mod gear;
mod import;
mod mtf;
mod mul;
#[cfg(test)]
pub mod reference;
mod sources;
#[cfg(test)]
mod tests;
mod xml;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::board::{Board, BoardError};
use crate::unit::{Design, DesignError};

pub use folder::{Folder, FolderError};
pub use import::{Import, condition_as, import};
pub use mul::{ListedSide, read_side};
pub use sources::{Progress, read_units};

const MEGABYTE: u64 = 1 << 20;
const LARGEST_UNIT_FILE: u64 = MEGABYTE;
const LARGEST_BOARD_FILE: u64 = 16 * MEGABYTE;

/// A file that could not be read, and why.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {fault}")]
pub struct FileError {
    pub path: String,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {} MB", .0 / MEGABYTE)]
    TooLarge(u64),
    #[error("it unpacks to more than the limit of {} MB", .0 / MEGABYTE)]
    UnpacksTooLarge(u64),
    #[error("it cannot be unpacked, so it is damaged or cut short ({0})")]
    Gzip(io::Error),
    #[error("it has more than the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("it has no {0}")]
    Missing(String),
    #[error("no design is called \"{0}\"")]
    UnknownDesign(String),
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error(transparent)]
    Board(#[from] BoardError),
}

pub fn read_design(path: &Path) -> Result<Design, FileError> {
    let name = path.display().to_string();
    let design = File::open(path)
        .map_err(Fault::from)
        .and_then(|file| design_from(&name, file));
    design.map_err(|fault| FileError { path: name, fault })
}

pub fn read_board(path: &Path) -> Result<Board, FileError> {
    let read = || board::parse(&text_of(File::open(path)?, LARGEST_BOARD_FILE)?);
    read().map_err(|fault| FileError {
        path: path.display().to_string(),
        fault,
    })
}

fn design_from(name: &str, source: impl Read) -> Result<Design, Fault> {
    let parse = if has_extension(name, "blk") {
        blk::parse
    } else {
        mtf::parse
    };
    Ok(parse(&text_of(source, LARGEST_UNIT_FILE)?)?.outfitted().try_into()?)
}

fn has_extension(name: impl AsRef<Path>, extension: &str) -> bool {
    name.as_ref()
        .extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn text_of(source: impl Read, limit: u64) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Fault::TooLarge(limit));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A trimmed line of a file.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Those that are neither blank nor comments, whatever ends them.
    fn all(text: &'a str) -> impl Iterator<Item = Self> {
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let numbered = lines.zip(1..).map(|(line, number)| Self {
            number,
            text: line.trim(),
        });
        numbered.filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }

    fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::Line {
            line: self.number,
            cause: cause.into(),
        }
    }

    fn parse<T: std::str::FromStr>(self, word: &str, what: &str) -> Result<T, Fault> {
        word.trim()
            .parse()
            .map_err(|_| self.fault(format!("\"{}\" is not a number that {what} can be", word.trim())))
    }
}
