//! A file's bytes, unpacked and decoded as they are asked for, within limits.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use encoding_rs::{Decoder, UTF_8};
use flate2::read::MultiGzDecoder;

use crate::megamek::{Fault, MEGABYTE};

/// Packed or unpacked.
const LARGEST_DOCUMENT: u64 = 256 * MEGABYTE;
/// One tag, or one run of text.
const LARGEST_PIECE: u64 = 8 * MEGABYTE;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const CHUNK: u64 = 32 << 10;

pub struct Stream<'a> {
    bytes: Box<dyn Read + 'a>,
    /// Until the bytes run out.
    decoder: Option<Decoder>,
    text: String,
    consumed: usize,
    line: usize,
    piece: u64,
}

impl<'a> Stream<'a> {
    /// A gzip's own account of its size may be wrong, so it is first unpacked into nothing.
    pub fn open(mut source: impl Read + Seek + 'a) -> Result<Self, Fault> {
        let mut mark = Vec::new();
        source.by_ref().take(2).read_to_end(&mut mark)?;
        if source.seek(SeekFrom::End(0))? > LARGEST_DOCUMENT {
            return Err(Fault::TooLarge(LARGEST_DOCUMENT));
        }
        source.rewind()?;
        let bytes: Box<dyn Read> = if mark == GZIP_MARK {
            let mut unpacked = MultiGzDecoder::new(&mut source).take(LARGEST_DOCUMENT + 1);
            if io::copy(&mut unpacked, &mut io::sink()).map_err(Fault::Gzip)? > LARGEST_DOCUMENT {
                return Err(Fault::UnpacksTooLarge(LARGEST_DOCUMENT));
            }
            source.rewind()?;
            Box::new(MultiGzDecoder::new(source))
        } else {
            Box::new(source)
        };
        Ok(Self {
            bytes,
            decoder: Some(UTF_8.new_decoder()),
            text: String::new(),
            consumed: 0,
            line: 1,
            piece: 0,
        })
    }

    /// Returns the line on which it begins.
    pub fn begin_piece(&mut self) -> usize {
        self.piece = 0;
        self.line
    }
}

impl BufRead for Stream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.piece > LARGEST_PIECE {
            let limit = LARGEST_PIECE / MEGABYTE;
            return Err(io::Error::other(format!(
                "a tag or a run of text is longer than the limit of {limit} MB"
            )));
        }
        while self.consumed == self.text.len()
            && let Some(decoder) = &mut self.decoder
        {
            let mut chunk = Vec::new();
            let is_last = self.bytes.by_ref().take(CHUNK).read_to_end(&mut chunk)? == 0;
            let room = decoder.max_utf8_buffer_length(chunk.len()).unwrap_or_default();
            (self.text, self.consumed) = (String::with_capacity(room), 0);
            // With that much room, all of the chunk is taken.
            let _ = decoder.decode_to_string(&chunk, &mut self.text, is_last);
            self.decoder.take_if(|_| is_last);
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        let taken = &self.text.as_bytes()[self.consumed..][..amount];
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        (self.consumed, self.piece) = (self.consumed + amount, self.piece + amount as u64);
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
