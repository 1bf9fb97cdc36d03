//! Reading a file within limits. What is past them, or is no save at all, is refused before the rest is read.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::{Fault, format};
use crate::disk;

pub const LARGEST_MEGABYTES: u64 = 256;
/// A save's version must be within this many bytes of its start.
const PIECE: u64 = 1 << 18;

pub fn read_save(path: &Path) -> Result<Vec<u8>, Fault> {
    let file = open(path)?;
    check_size(file.metadata()?.len())?;
    let mut bytes = first_piece(&file)?;
    format::readable_version(&encoding_rs::UTF_8.decode(&bytes).0)?;
    // The file may have grown since its size was taken.
    (&file).take(LARGEST_MEGABYTES << 20).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The start of a file, which is all of a small one such as the settings.
pub fn read_start(path: &Path) -> Result<Vec<u8>, Fault> {
    first_piece(&open(path)?)
}

/// `None` if it is not a save.
pub fn version_of(path: &Path) -> Option<u32> {
    format::version(&encoding_rs::UTF_8.decode(&read_start(path).ok()?).0).ok()
}

pub fn check_size(bytes: u64) -> Result<(), Fault> {
    if bytes > LARGEST_MEGABYTES << 20 {
        Err(Fault::TooLarge)
    } else {
        Ok(())
    }
}

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, ..) => Err(Fault::NotText(
            1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count(),
        )),
    }
}

/// Opening a pipe would wait for ever.
fn open(path: &Path) -> Result<File, Fault> {
    if fs::metadata(path)?.is_file() {
        Ok(File::open(path)?)
    } else {
        Err(disk::Fault::NotAFile.into())
    }
}

fn first_piece(file: &File) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    file.take(PIECE).read_to_end(&mut bytes)?;
    Ok(bytes)
}
