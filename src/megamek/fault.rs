//! Why a file could not be read.

use std::io;
use std::path::Path;

use encoding_rs::Encoding;

use super::MEGABYTE;
use crate::board::BoardError;
use crate::unit::DesignError;

#[derive(Debug, thiserror::Error)]
#[error("{path}: {fault}")]
pub struct FileError {
    pub path: String,
    pub fault: ReadError,
}

impl FileError {
    pub(super) fn new(path: &Path, fault: ReadError) -> Self {
        Self {
            path: path.display().to_string(),
            fault,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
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
    #[error("line {line}: the text is not {name}; open the file in a text editor and save it as {name}", name = encoding.name())]
    Undecodable { line: usize, encoding: &'static Encoding },
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("it has no {0}")]
    Missing(String),
    #[error("no design is called \"{0}\"")]
    UnknownDesign(String),
    #[error("the design that it holds for the {name} cannot be read: {cause}")]
    EmbeddedDesign { name: String, cause: String },
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error(transparent)]
    Board(#[from] BoardError),
}
