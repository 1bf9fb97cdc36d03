//! Reading a file within limits. What is past them, or is no save at all, is refused before the rest is read.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::{SaveFault, format};
use crate::disk;

pub const LARGEST_MEGABYTES: u64 = 256;
const LARGEST_BYTES: u64 = LARGEST_MEGABYTES * 1024 * 1024;
/// A save's version must be within this many bytes of its start.
const START_BYTES: u64 = 256 * 1024;

pub fn read_save(path: &Path) -> Result<Vec<u8>, SaveFault> {
    let file = open(path)?;
    check_size(file.metadata()?.len())?;
    let mut bytes = read_start_of(&file)?;
    format::readable_version(&lossy_text(&bytes))?;
    // The file may have grown since its size was taken.
    (&file).take(LARGEST_BYTES).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The start of a file, which is all of a small one such as the settings.
pub fn read_start(path: &Path) -> Result<Vec<u8>, SaveFault> {
    read_start_of(&open(path)?)
}

/// It is `None` if the file is not a save.
pub fn version_of(path: &Path) -> Option<u32> {
    let start = read_start(path).ok()?;
    format::version(&lossy_text(&start)).ok()
}

pub fn check_size(bytes: u64) -> Result<(), SaveFault> {
    if bytes > LARGEST_BYTES {
        Err(SaveFault::TooLarge)
    } else {
        Ok(())
    }
}

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, SaveFault> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        let good_lines = text
            .lines()
            .take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        return Err(SaveFault::NotText(good_lines.count() + 1));
    }
    Ok(text)
}

/// The start of a file may end in the middle of a character, which is no error.
fn lossy_text(start: &[u8]) -> Cow<'_, str> {
    let (text, _, _) = encoding_rs::UTF_8.decode(start);
    text
}

/// Only a regular file is opened, since opening a pipe would wait for ever.
fn open(path: &Path) -> Result<File, SaveFault> {
    if fs::metadata(path)?.is_file() {
        Ok(File::open(path)?)
    } else {
        Err(disk::Fault::NotAFile.into())
    }
}

fn read_start_of(file: &File) -> Result<Vec<u8>, SaveFault> {
    let mut bytes = Vec::new();
    file.take(START_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
