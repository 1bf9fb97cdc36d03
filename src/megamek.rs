//! Other programs' files: MegaMek's `.mtf` and `.blk` units, `.board` maps and `.mul` lists, and MekHQ's
//! `.cpnx` campaigns and its universe.

mod blk;
mod board;
mod cpnx;
mod draft;
pub mod export;
mod fault;
mod folder;
mod gear;
mod import;
mod left_behind;
mod mtf;
mod mul;
mod pictures;
#[cfg(test)]
pub mod reference;
mod setting;
mod sources;
#[cfg(test)]
pub mod tests;
mod text;
mod xml;
mod yaml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::board::Board;
use crate::unit::Design;
use text::{TextLine, read_text};

pub use export::{UnitFile, unit_file};
pub use fault::{FileError, ReadError};
pub use folder::{Folder, FolderError};
pub use import::{ImportReview, condition_as, import};
pub use mul::{ListedSide, read_side};
pub use pictures::{PictureFolder, PictureShelf, SpriteQuery, picture_title};
pub use setting::{FromFolder, read_star_map, read_universe};
pub use sources::{ProgressCallback, ReadProgress, read_units};

const MEGABYTE: u64 = 1 << 20;
const LARGEST_UNIT_FILE: u64 = MEGABYTE;
const LARGEST_BOARD_FILE: u64 = 16 * MEGABYTE;

pub fn read_design(path: &Path) -> Result<Design, FileError> {
    read_file(path, |file| design_from(&path.to_string_lossy(), file))
}

pub fn read_board(path: &Path) -> Result<Board, FileError> {
    read_file(path, |file| board::parse(&read_text(file, LARGEST_BOARD_FILE)?))
}

/// Opens the file for `read`, and adds its path to any fault.
fn read_file<T>(path: &Path, read: impl FnOnce(File) -> Result<T, ReadError>) -> Result<T, FileError> {
    let result = File::open(path).map_err(ReadError::from).and_then(read);
    result.map_err(|fault| FileError::new(path, fault))
}

/// The extension of `file_name` chooses the format.
fn design_from(file_name: &str, source: impl Read) -> Result<Design, ReadError> {
    let text = read_text(source, LARGEST_UNIT_FILE)?;
    let blueprint = if has_extension(file_name, "blk") {
        blk::parse(&text)?
    } else {
        mtf::parse(&text)?
    };
    Ok(blueprint.with_gear_applied().try_into()?)
}

fn is_unit_file(path: &Path) -> bool {
    has_extension(path, "mtf") || has_extension(path, "blk")
}

fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref()
        .extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
