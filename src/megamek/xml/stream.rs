//! A document's bytes, unpacked as they are asked for, within limits.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;

use crate::megamek::{MEGABYTE, ReadError};

/// This holds for the file, and for what it unpacks to.
const LARGEST_DOCUMENT: u64 = 256 * MEGABYTE;
/// An event is one tag or one run of text.
const LARGEST_EVENT: u64 = 8 * MEGABYTE;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A gzip's own account of its size may be wrong, so it is unpacked into nothing to be measured.
pub fn check_size(source: &mut (impl Read + Seek)) -> Result<(), ReadError> {
    if source.seek(SeekFrom::End(0))? > LARGEST_DOCUMENT {
        return Err(ReadError::TooLarge(LARGEST_DOCUMENT));
    }
    if is_gzip(source)? {
        let mut unpacked = MultiGzDecoder::new(source).take(LARGEST_DOCUMENT + 1);
        if io::copy(&mut unpacked, &mut io::sink()).map_err(ReadError::Gzip)? > LARGEST_DOCUMENT {
            return Err(ReadError::UnpacksTooLarge(LARGEST_DOCUMENT));
        }
    }
    Ok(())
}

/// Reads the document from its beginning.
pub fn unpack(source: &mut (impl Read + Seek)) -> io::Result<Box<dyn BufRead + '_>> {
    if is_gzip(source)? {
        Ok(Box::new(BufReader::new(MultiGzDecoder::new(source))))
    } else {
        Ok(Box::new(BufReader::new(source)))
    }
}

/// Leaves the source at its beginning.
fn is_gzip(source: &mut (impl Read + Seek)) -> io::Result<bool> {
    let mut magic = Vec::new();
    source.rewind()?;
    source.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut magic)?;
    source.rewind()?;
    Ok(magic == GZIP_MAGIC)
}

/// Returns `None` for UTF-16, whose lines cannot be found among its bytes.
pub fn first_undecodable_line(source: &mut (impl Read + Seek), encoding: &'static Encoding) -> Option<usize> {
    if !encoding.is_ascii_compatible() {
        return None;
    }
    let mut lines = unpack(source).ok()?.split(b'\n').map_while(Result::ok);
    let index = lines.position(|line| quick_xml::encoding::decode(&line, encoding).is_err())?;
    Some(index + 1)
}

/// Counts the lines that the parser takes, and stops it in an event that is too long to hold in memory.
pub struct LimitedReader<R> {
    inner: R,
    line: usize,
    event_length: u64,
}

impl<R> LimitedReader<R> {
    pub fn new(inner: R) -> Self {
        Self {
            inner,
            line: 1,
            event_length: 0,
        }
    }

    pub fn inner_mut(&mut self) -> &mut R {
        &mut self.inner
    }

    /// Returns the line on which the event begins.
    pub fn begin_event(&mut self) -> usize {
        self.event_length = 0;
        self.line
    }
}

impl<R: BufRead> BufRead for LimitedReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.event_length > LARGEST_EVENT {
            let limit = LARGEST_EVENT / MEGABYTE;
            return Err(io::Error::other(format!(
                "a tag or a run of text is longer than the limit of {limit} MB"
            )));
        }
        self.inner.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        // What is consumed is already in the buffer, so this reads nothing new.
        if amount > 0
            && let Ok(buffer) = self.inner.fill_buf()
        {
            self.line += buffer.iter().take(amount).filter(|&&byte| byte == b'\n').count();
        }
        self.event_length += amount as u64;
        self.inner.consume(amount);
    }
}

impl<R: BufRead> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
