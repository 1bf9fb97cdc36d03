//! Reads the text back out of a printout as a PDF reader does, by the fonts' maps to Unicode.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::ZlibDecoder;

/// Gives each page's texts, one to a line.
pub fn pages_of(pdf: &[u8]) -> Vec<String> {
    let streams = streams_of(pdf);
    let maps: Vec<_> = streams
        .iter()
        .filter(|text| text.contains("begincmap"))
        .map(|text| map_of(text))
        .collect();
    let mut pages = Vec::new();
    for content in streams.iter().filter(|text| text.contains(" Tf\n")) {
        let mut page = String::new();
        let mut map = &maps[0];
        for line in content.split('\n') {
            if line.ends_with(" Tf") {
                map = &maps[usize::from(line.starts_with("/B"))];
            } else if let Some(string) = line.strip_suffix(" Tj") {
                let bytes = bytes_of(string);
                page.extend(
                    bytes
                        .chunks(2)
                        .map(|code| map[&u16::from_be_bytes([code[0], code[1]])].as_str()),
                );
                page.push('\n');
            }
        }
        pages.push(page);
    }
    pages
}

/// Each byte of a compressed stream becomes one letter.
fn streams_of(pdf: &[u8]) -> Vec<String> {
    const START: &[u8] = b"\nstream\n";
    let mut streams = Vec::new();
    for (index, _) in pdf.windows(START.len()).enumerate().filter(|&(_, part)| part == START) {
        let mut bytes = Vec::new();
        if ZlibDecoder::new(&pdf[index + START.len()..])
            .read_to_end(&mut bytes)
            .is_ok()
        {
            streams.push(bytes.into_iter().map(char::from).collect());
        }
    }
    streams
}

fn hex_words(text: &str) -> Vec<u16> {
    let (pairs, _) = text.trim_matches(['<', '>']).as_bytes().as_chunks::<4>();
    let word = |digits: &[u8; 4]| u16::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap();
    pairs.iter().map(word).collect()
}

fn map_of(text: &str) -> BTreeMap<u16, String> {
    let (_, pairs) = text.split_once("endcodespacerange").unwrap();
    let pairs = pairs
        .lines()
        .filter(|line| line.starts_with('<'))
        .filter_map(|line| line.split_once(' '));
    pairs
        .map(|(code, letter)| (hex_words(code)[0], String::from_utf16(&hex_words(letter)).unwrap()))
        .collect()
}

/// A string is written in hexadecimal, or in brackets with escapes.
fn bytes_of(string: &str) -> Vec<u8> {
    if string.starts_with('<') {
        return hex_words(string).into_iter().flat_map(u16::to_be_bytes).collect();
    }
    let mut letters = string[1..string.len() - 1].bytes();
    let mut bytes = Vec::new();
    while let Some(letter) = letters.next() {
        if letter != b'\\' {
            bytes.push(letter);
            continue;
        }
        bytes.push(match letters.next().unwrap() {
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'b' => 8,
            b'f' => 12,
            first @ b'0'..=b'7' => letters
                .by_ref()
                .take(2)
                .fold(first - b'0', |sum, digit| 8 * sum + (digit - b'0')),
            other => other,
        });
    }
    bytes
}
