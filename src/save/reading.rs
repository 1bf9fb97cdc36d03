//! Reading a file within limits. What is past them, or is no save at all, is refused before the rest is read.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::{Fault, format};
use crate::disk;

pub const LARGEST_MEGABYTES: u64 = 256;
/// A real save nests about 15 deep.
pub const DEEPEST: usize = 50;
/// A file is read in pieces of this many bytes, and its version must be in the first.
const PIECE: u64 = 1 << 18;

pub fn read_save(path: &Path) -> Result<Vec<u8>, Fault> {
    let file = open(path)?;
    check_size(file.metadata()?.len())?;
    let (mut bytes, mut nesting) = (first_piece(&file)?, Nesting::default());
    nesting.follow(&bytes)?;
    format::reader_for(&encoding_rs::UTF_8.decode(&bytes).0)?;
    loop {
        let known = bytes.len();
        if (&file).take(PIECE).read_to_end(&mut bytes)? == 0 {
            return Ok(bytes);
        }
        check_size(bytes.len() as u64)?;
        nesting.follow(&bytes[known..])?;
    }
}

/// The start of a file, which is all of a small one such as the settings.
pub fn read_start(path: &Path) -> Result<Vec<u8>, Fault> {
    let bytes = first_piece(&open(path)?)?;
    Nesting::default().follow(&bytes).map(|()| bytes)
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

/// Counts the open brackets outside strings.
#[derive(Default)]
struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    fn follow(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        for byte in bytes {
            match byte {
                // The other half of a character in UTF-16.
                0 => {}
                _ if self.is_escaped => self.is_escaped = false,
                b'"' => self.is_in_string = !self.is_in_string,
                _ if self.is_in_string => self.is_escaped = *byte == b'\\',
                b'(' | b'[' | b'{' if self.depth == DEEPEST => return Err(Fault::TooDeep),
                b'(' | b'[' | b'{' => self.depth += 1,
                b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(())
    }
}
