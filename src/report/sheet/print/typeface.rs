//! The typeface of the sheets: how wide a text is, and how to break or shorten it to fit.

use std::sync::LazyLock;

use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Ink;
use crate::campaign::is_control_character;

pub static INTER: &[u8] = include_bytes!("../../../../assets/fonts/InterVariable.ttf");

/// A text that is too wide is made smaller down to this share of its size, and only then cut short.
const LEAST_SHRINK: f32 = 0.72;
const ELLIPSIS: char = '…';
/// Widths that were added up in another order may differ by this much.
const ROUNDING: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// The font at one weight.
pub(super) struct Face {
    font: FontRef<'static>,
    location: Location,
    pub units_per_em: u16,
    /// Nearly all of a sheet is ASCII, so those advances are looked up once.
    ascii_advances: Vec<u16>,
}

static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| [Face::at(400.0), Face::at(650.0)]);

impl Weight {
    pub(super) fn face(self) -> &'static Face {
        &FACES[self as usize]
    }
}

impl Face {
    fn at(weight: f32) -> Self {
        let font = FontRef::new(INTER).expect("the font in assets/ is malformed");
        let location = font.axes().location([("wght", weight)]);
        let mut face = Self {
            units_per_em: font.metrics(Size::unscaled(), &location).units_per_em,
            font,
            location,
            ascii_advances: Vec::new(),
        };
        face.ascii_advances = ('\0'..='\x7f').map(|letter| face.advance(letter)).collect();
        face
    }

    pub fn has(&self, letter: char) -> bool {
        self.font.charmap().map(letter).is_some()
    }

    /// A letter that the font lacks is drawn as its mark for a missing one.
    fn glyph(&self, letter: char) -> GlyphId {
        self.font.charmap().map(letter).unwrap_or(GlyphId::NOTDEF)
    }

    /// It is in the font's own units.
    pub fn advance(&self, letter: char) -> u16 {
        if let Some(&advance) = self.ascii_advances.get(letter as usize) {
            return advance;
        }
        let metrics = self.font.glyph_metrics(Size::unscaled(), &self.location);
        metrics.advance_width(self.glyph(letter)).unwrap_or(0.0).round() as u16
    }

    pub fn draw(&self, letter: char, pen: &mut impl OutlinePen) {
        if let Some(outline) = self.font.outline_glyphs().get(self.glyph(letter)) {
            // The font is Muster's own, and at worst the letter is left blank.
            outline
                .draw(DrawSettings::unhinted(Size::unscaled(), &self.location), pen)
                .ok();
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub size: f32,
    pub weight: Weight,
    pub ink: Ink,
}

impl Style {
    pub const fn regular(size: f32) -> Self {
        Self {
            size,
            weight: Weight::Regular,
            ink: Ink::Black,
        }
    }

    pub const fn bold(size: f32) -> Self {
        Self {
            weight: Weight::Bold,
            ..Self::regular(size)
        }
    }

    pub const fn in_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// The height of a capital letter.
    pub fn cap_height(self) -> f32 {
        0.73 * self.size
    }

    pub fn line_height(self) -> f32 {
        1.18 * self.size
    }

    fn letter_width(self, letter: char) -> f32 {
        let face = self.weight.face();
        self.size * f32::from(face.advance(printed(letter))) / f32::from(face.units_per_em)
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|letter| self.letter_width(letter)).sum()
    }

    /// Makes the text fit one line of this width.
    pub(super) fn fit(self, text: &str, width: f32) -> (String, Self) {
        let shrink = (width / self.width(text).max(ROUNDING)).clamp(LEAST_SHRINK, 1.0);
        let style = Self {
            size: self.size * shrink,
            ..self
        };
        (style.shortened(text, width), style)
    }

    fn shortened(self, text: &str, width: f32) -> String {
        if self.fitting_length(text, width) == text.len() {
            return text.into();
        }
        let kept = self.fitting_length(text, width - self.letter_width(ELLIPSIS));
        format!("{}{ELLIPSIS}", &text[..kept])
    }

    /// The length in bytes of as much of the text as fits.
    fn fitting_length(self, text: &str, width: f32) -> usize {
        let mut used = 0.0;
        for (index, letter) in text.char_indices() {
            used += self.letter_width(letter);
            if used > width + ROUNDING {
                return index;
            }
        }
        text.len()
    }

    /// Breaks the text between words, or within a word that is wider than a line. The last line is cut short if need be.
    pub(super) fn wrap(self, text: &str, width: f32, most_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let length = self.fitting_length(rest, width);
            if length == 0 || length == rest.len() || lines.len() + 1 == most_lines {
                lines.push(self.shortened(rest, width));
                break;
            }
            let end = match rest[..length].rfind(' ') {
                Some(space) if !rest[length..].starts_with(' ') => space,
                _ => length,
            };
            lines.push(rest[..end].trim_end().into());
            rest = rest[end..].trim_start();
        }
        lines
    }
}

/// A line break or the like in a name is printed as a space.
pub(super) fn printed(letter: char) -> char {
    if is_control_character(letter) { ' ' } else { letter }
}
