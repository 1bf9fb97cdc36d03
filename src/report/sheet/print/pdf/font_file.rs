//! A TrueType file that has only the letters that a printout uses, at one weight.
//!
//! A PDF cannot hold a variable font, and the whole font is several times the size of a company's sheets.

use skrifa::outline::OutlinePen;

use crate::report::sheet::print::typeface::Face;

/// The sum of all the words of a TrueType file.
const FILE_CHECKSUM: u32 = 0xB1B0_AFBA;
const HEAD_MAGIC: u32 = 0x5F0F_3CF5;
const VERSION_ONE: [i16; 2] = [1, 0];

struct OutlinePoint {
    at: [i16; 2],
    is_on_curve: bool,
}

#[derive(Default)]
struct Glyph {
    points: Vec<OutlinePoint>,
    /// The index of the last point of each contour.
    ends: Vec<i16>,
}

impl Glyph {
    fn add(&mut self, x: f32, y: f32, is_on_curve: bool) {
        self.points.push(OutlinePoint {
            at: [x.round() as i16, y.round() as i16],
            is_on_curve,
        });
    }

    /// Gives its left, bottom, right and top.
    fn bounds(&self) -> [i16; 4] {
        let along = |axis: usize| self.points.iter().map(move |point| point.at[axis]);
        [along(0).min(), along(1).min(), along(0).max(), along(1).max()].map(Option::unwrap_or_default)
    }

    /// Writes its entry of the table `glyf`. A space has an empty one.
    fn write(&self, table: &mut Vec<u8>) {
        const NO_INSTRUCTIONS: i16 = 0;
        if self.ends.is_empty() {
            return;
        }
        put(table, &[self.ends.len() as i16]);
        put(table, &self.bounds());
        put(table, &self.ends);
        put(table, &[NO_INSTRUCTIONS]);
        table.extend(self.points.iter().map(|point| u8::from(point.is_on_curve)));
        for axis in 0..2 {
            let mut last = 0;
            for point in &self.points {
                put(table, &[point.at[axis] - last]);
                last = point.at[axis];
            }
        }
        pad(table);
    }
}

impl OutlinePen for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(x, y, true);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(x, y, true);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.add(control_x, control_y, false);
        self.add(x, y, true);
    }

    /// A TrueType font has no cubic curves, so this is never called.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.add(x, y, true);
    }

    fn close(&mut self) {
        self.ends.push(self.points.len() as i16 - 1);
    }
}

fn put(table: &mut Vec<u8>, words: &[i16]) {
    table.extend(words.iter().flat_map(|word| word.to_be_bytes()));
}

fn pad(table: &mut Vec<u8>) {
    table.resize(table.len().next_multiple_of(4), 0);
}

/// The glyphs are in the order of the letters. `bounds` are the left, bottom, right and top of them all.
pub(super) fn font_file(face: &Face, letters: &[char], bounds: [i16; 4]) -> Vec<u8> {
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0; 4], Vec::new());
    let (mut most_points, mut most_contours, mut widest) = (0, 0, 0);
    for &letter in letters {
        let mut glyph = Glyph::default();
        face.draw(letter, &mut glyph);
        glyph.write(&mut glyf);
        loca.extend((glyf.len() as u32).to_be_bytes());
        let advance = face.advance(letter) as i16;
        put(&mut hmtx, &[advance, glyph.bounds()[0]]);
        most_points = most_points.max(glyph.points.len() as i16);
        most_contours = most_contours.max(glyph.ends.len() as i16);
        widest = widest.max(advance);
    }
    let count = letters.len() as i16;
    let [left, bottom, right, top] = bounds;

    // The format has two versions and the checksum, the magic number, flags and the size of the em, two dates, the
    // bounds, and then the style, the least size, the direction, the long form of `loca` and the form of `glyf`.
    let mut head = Vec::new();
    put(&mut head, &[1, 0, 1, 0, 0, 0]);
    head.extend(HEAD_MAGIC.to_be_bytes());
    put(&mut head, &[0, face.units_per_em as i16]);
    put(&mut head, &[0; 8]);
    put(&mut head, &bounds);
    put(&mut head, &[0, 6, 2, 1, 0]);

    // After the extents come an upright caret, some reserved words, and the number of entries in `hmtx`.
    let mut hhea = Vec::new();
    put(&mut hhea, &VERSION_ONE);
    put(&mut hhea, &[top, bottom, 0, widest, left, left, right]);
    put(&mut hhea, &[1, 0, 0, 0, 0, 0, 0, 0, count]);

    // All the other limits are on composite glyphs and on hinting, of which there is none.
    let mut maxp = Vec::new();
    put(&mut maxp, &VERSION_ONE);
    put(&mut maxp, &[count, most_points, most_contours, 0, 0, 1]);
    put(&mut maxp, &[0; 8]);

    assemble([
        (b"glyf", glyf),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", maxp),
    ])
}

/// The tables must be in the order of their tags.
fn assemble(tables: [(&[u8; 4], Vec<u8>); 6]) -> Vec<u8> {
    /// The number of tables, and the three figures for a binary search among that many.
    const DIRECTORY: [i16; 4] = [6, 64, 2, 32];
    const START_OF_TABLES: usize = 12 + 6 * 16;
    const CHECKSUM_IN_HEAD: usize = 8;
    let mut file = Vec::new();
    put(&mut file, &VERSION_ONE);
    put(&mut file, &DIRECTORY);
    let mut body = Vec::new();
    let mut checksum_at = 0;
    for (tag, mut table) in tables {
        let start = START_OF_TABLES + body.len();
        let length = table.len();
        if tag == b"head" {
            checksum_at = start + CHECKSUM_IN_HEAD;
        }
        pad(&mut table);
        file.extend(tag);
        for word in [checksum(&table), start as u32, length as u32] {
            file.extend(word.to_be_bytes());
        }
        body.extend(table);
    }
    file.extend(body);
    let adjustment = FILE_CHECKSUM.wrapping_sub(checksum(&file));
    file[checksum_at..checksum_at + 4].copy_from_slice(&adjustment.to_be_bytes());
    file
}

fn checksum(bytes: &[u8]) -> u32 {
    let (words, _) = bytes.as_chunks();
    words
        .iter()
        .fold(0, |sum, &word| sum.wrapping_add(u32::from_be_bytes(word)))
}

#[cfg(test)]
mod tests {
    use skrifa::instance::{LocationRef, Size};
    use skrifa::outline::DrawSettings;
    use skrifa::{FontRef, GlyphId, MetadataProvider};

    use super::*;
    use crate::report::sheet::Weight;

    #[test]
    fn a_font_reader_finds_each_letter_s_outline_and_advance_in_the_file() {
        let face = Weight::Bold.face();
        let letters = ['武', 'M', ' ', 'ł', 'Ж', 'é'];
        let file = font_file(face, &letters, [0, 0, 2_048, 2_048]);
        assert_eq!(checksum(&file), FILE_CHECKSUM);
        let font = FontRef::new(&file).unwrap();
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        for (id, letter) in (0..).map(GlyphId::new).zip(letters) {
            let (mut original, mut copy) = (Glyph::default(), Glyph::default());
            face.draw(letter, &mut original);
            let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
            font.outline_glyphs()
                .get(id)
                .unwrap()
                .draw(settings, &mut copy)
                .unwrap();
            assert_eq!(copy.ends.is_empty(), letter == ' ');
            assert_eq!(
                (copy.bounds(), copy.ends.len()),
                (original.bounds(), original.ends.len())
            );
            assert_eq!(metrics.advance_width(id), Some(face.advance(letter).into()));
        }
    }
}
