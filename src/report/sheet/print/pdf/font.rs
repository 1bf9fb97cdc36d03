//! One weight of the typeface as a PDF holds it, with what lets a reader copy the text out again.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};

use super::compressed;
use super::font_file::font_file;
use crate::report::sheet::Weight;

/// A PDF gives a font's measures in thousandths of the em.
const PDF_EM: f32 = 1_000.0;
/// The left, bottom, right and top of the typeface's letters.
const BOUNDS: [f32; 4] = [-750.0, -330.0, 2_600.0, 1_120.0];
const ASCENT: f32 = 969.0;
const DESCENT: f32 = -241.0;
const CAP_HEIGHT: f32 = 728.0;
const STEM_WIDTH: f32 = 90.0;
/// Any further letters are printed as missing ones.
const MOST_LETTERS: usize = 30_000;
const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

pub(super) struct EmbeddedFont {
    weight: Weight,
    /// A letter's code is its place here. Code 0 is kept for the glyph that stands for a missing one.
    letters: Vec<char>,
    codes: BTreeMap<char, u16>,
}

impl EmbeddedFont {
    pub fn new(weight: Weight) -> Self {
        Self {
            weight,
            letters: vec![char::MAX],
            codes: BTreeMap::new(),
        }
    }

    /// A letter that the typeface lacks gets a code too, so that it can still be copied and searched for.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for letter in text.chars() {
            if !self.codes.contains_key(&letter) && self.letters.len() < MOST_LETTERS {
                self.codes.insert(letter, self.letters.len() as u16);
                self.letters.push(letter);
            }
            bytes.extend(self.codes.get(&letter).unwrap_or(&0).to_be_bytes());
        }
        bytes
    }

    pub fn missing_letters(&self) -> impl Iterator<Item = char> {
        self.codes
            .keys()
            .copied()
            .filter(|&letter| !self.weight.face().has(letter))
    }

    /// Returns the object that pages know it by.
    pub fn write(&self, pdf: &mut Pdf, next_id: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, file, unicode] = [(); 5].map(|()| next_id.bump());
        let face = self.weight.face();
        let units = f32::from(face.units_per_em) / PDF_EM;
        // Six capitals and a plus mark a font that has only some of its letters.
        let name = match self.weight {
            Weight::Regular => Name(b"MUSTER+Inter-Regular"),
            Weight::Bold => Name(b"MUSTEB+Inter-Bold"),
        };
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(unicode);

        let mut cid_font = pdf.cid_font(glyphs);
        cid_font
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"));
        let widths = self
            .letters
            .iter()
            .map(|&letter| f32::from(face.advance(letter)) / units);
        cid_font.widths().consecutive(0, widths);
        cid_font.finish();

        let [left, bottom, right, top] = BOUNDS;
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(ASCENT)
            .descent(DESCENT)
            .cap_height(CAP_HEIGHT)
            .stem_v(STEM_WIDTH)
            .font_file2(file);

        let bytes = font_file(face, &self.letters, BOUNDS.map(|length| (length * units) as i16));
        pdf.stream(file, &compressed(&bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&letter, &code) in &self.codes {
            map.pair(code, letter);
        }
        pdf.stream(unicode, &compressed(&map.finish()))
            .filter(Filter::FlateDecode);
        font
    }
}
