//! The lines of a plain text file: a unit, a board or `name_changes.txt`.

#[cfg(test)]
mod tests;

use std::io::Read;
use std::str::FromStr;

use encoding_rs::UTF_8;

use super::ReadError;

/// Stands in the text for a byte that is not UTF-8. Unicode's own replacement character cannot, because a sound file
/// may hold that one; this is a code point that Unicode reserves for a program's own use.
const STRAY_BYTE: &str = "\u{fdd0}";

/// Bytes that are not UTF-8 are no fault yet, because published files have them in their prose. Each reader calls
/// [`TextLine::check_encoding`] on the lines that it keeps.
pub fn read_text(source: impl Read, limit: u64) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(ReadError::TooLarge(limit));
    }
    let (text, _, has_stray_bytes) = UTF_8.decode(&bytes);
    if has_stray_bytes {
        Ok(text.replace(char::REPLACEMENT_CHARACTER, STRAY_BYTE))
    } else {
        Ok(text.into_owned())
    }
}

/// Puts the text in lower case with single spaces. A stray byte counts as a space, so that a key which holds one is
/// still recognised, and its line is then refused.
pub fn normalise(text: &str) -> String {
    let words: Vec<_> = text.split(STRAY_BYTE).flat_map(str::split_whitespace).collect();
    words.join(" ").to_lowercase()
}

/// A trimmed line of a file.
#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> TextLine<'a> {
    /// The lines that are neither blank nor comments. A line may end in LF, CRLF or CR.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        text.lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r'))
            .zip(1..)
            .map(|(line, number)| Self {
                number,
                text: line.trim(),
            })
            .filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }

    /// A piece of this line, which keeps the line's number.
    pub fn piece(self, text: &'a str) -> Self {
        Self {
            number: self.number,
            text: text.trim(),
        }
    }

    pub fn check_encoding(self) -> Result<(), ReadError> {
        if self.text.contains(STRAY_BYTE) {
            return Err(ReadError::Undecodable {
                line: self.number,
                encoding: UTF_8,
            });
        }
        Ok(())
    }

    /// If the line is not UTF-8, that is given as the cause instead.
    pub fn fault(self, cause: impl Into<String>) -> ReadError {
        match self.check_encoding() {
            Err(fault) => fault,
            Ok(()) => ReadError::Line {
                line: self.number,
                cause: cause.into(),
            },
        }
    }

    /// Parses a number from this line. `what` names the number in the error.
    pub fn parse<T: FromStr>(self, word: &str, what: &str) -> Result<T, ReadError> {
        let word = word.trim();
        word.parse()
            .map_err(|_| self.fault(format!("\"{word}\" is not a number that {what} can be")))
    }
}
