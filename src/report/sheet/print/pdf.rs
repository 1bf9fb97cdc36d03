//! Writes drawn pages as a PDF.

mod font;
mod font_file;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Finish, Name, Rect, Ref, Str, TextStr};

use super::Page;
use super::drawing::{Ink, Mark, PipShape};
use super::typeface::{Weight, printed};
use crate::report::sheet::figure::Point;
use font::EmbeddedFont;

const PRODUCER: &str = "Muster";
/// The file begins with its description, in which this stands first.
const SIGNATURE: &[u8] = b"/Producer (Muster)";
const SIGNATURE_WITHIN: usize = 100;
/// No printout is as large as this.
const LARGEST_FILE: u64 = 64 << 20;
/// A bookmark or the file's title has at most this many letters.
const LONGEST_TITLE: usize = 120;

const FONTS: [(Weight, Name); 2] = [(Weight::Regular, Name(b"R")), (Weight::Bold, Name(b"B"))];
/// Each kind of pip is drawn once, and used by name.
const PIPS: [(PipShape, bool, Name); 4] = [
    (PipShape::Round, false, Name(b"O")),
    (PipShape::Round, true, Name(b"P")),
    (PipShape::Square, false, Name(b"S")),
    (PipShape::Square, true, Name(b"T")),
];

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The typeface lacks these letters, so each is printed as a box.
    pub missing_letters: BTreeSet<char>,
}

impl Pdf {
    /// Says which letters are printed as boxes, if any are.
    pub fn warning(&self) -> Option<String> {
        const MOST_NAMED: usize = 12;
        let letters: String = self.missing_letters.iter().take(MOST_NAMED).collect();
        let more = if self.missing_letters.len() > MOST_NAMED {
            "…"
        } else {
            ""
        };
        (!letters.is_empty())
            .then(|| format!("The typeface lacks some letters, which are printed as boxes: {letters}{more}"))
    }
}

/// Whether Muster wrote this file, and nothing has been added to it since, such as a reader's notes.
pub fn is_printout(path: &Path) -> bool {
    const END: &[u8] = b"\n%%EOF";
    let mut bytes = Vec::new();
    let is_read = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .is_ok();
    let opening = &bytes[..bytes.len().min(SIGNATURE_WITHIN)];
    is_read
        && opening.windows(SIGNATURE.len()).any(|part| part == SIGNATURE)
        && bytes.windows(END.len()).filter(|&part| part == END).count() == 1
}

pub(super) struct PdfFile {
    pdf: pdf_writer::Pdf,
    next_id: Ref,
    size: Point,
    page_tree: Ref,
    pages: Vec<Ref>,
    /// Each comes with its page.
    bookmarks: Vec<(String, Ref)>,
    fonts: [EmbeddedFont; 2],
}

impl PdfFile {
    pub fn new(title: &str, size: Point) -> Self {
        let mut pdf = pdf_writer::Pdf::new();
        let mut next_id = Ref::new(1);
        pdf.document_info(next_id.bump())
            .producer(TextStr(PRODUCER))
            .title(TextStr(&as_title(title)));
        Self {
            pdf,
            page_tree: next_id.bump(),
            next_id,
            size,
            pages: Vec::new(),
            bookmarks: Vec::new(),
            fonts: FONTS.map(|(weight, _)| EmbeddedFont::new(weight)),
        }
    }

    pub fn add_page(&mut self, page: Page) {
        let mut content = Content::new();
        for mark in page.drawing.into_marks() {
            self.draw(&mut content, mark);
        }
        let (page_id, content_id) = (self.next_id.bump(), self.next_id.bump());
        let [width, height] = self.size;
        self.pdf
            .page(page_id)
            .parent(self.page_tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(content_id);
        self.pdf
            .stream(content_id, &compressed(&content.finish()))
            .filter(Filter::FlateDecode);
        self.pages.push(page_id);
        for name in page.bookmarks {
            self.bookmarks.push((as_title(&name), page_id));
        }
    }

    /// A PDF measures from the bottom of the page.
    fn on_page(&self, [x, y]: Point) -> Point {
        [rounded(x), rounded(self.size[1] - y)]
    }

    fn draw(&mut self, content: &mut Content, mark: Mark) {
        match mark {
            Mark::Text { at, text, style } => {
                let [x, y] = self.on_page(at);
                let font = style.weight as usize;
                content.set_fill_gray(grey(style.ink)).begin_text();
                content.set_font(FONTS[font].1, rounded(style.size)).next_line(x, y);
                content.show(Str(&self.fonts[font].encode(&text))).end_text();
            }
            Mark::Area { corners, ink } => {
                content.set_fill_gray(grey(ink));
                self.trace(content, &corners);
                content.fill_nonzero();
            }
            Mark::Line { corners, ink, width } => {
                content.set_stroke_gray(grey(ink)).set_line_width(rounded(width));
                self.trace(content, &corners);
                content.stroke();
            }
            Mark::Pip {
                centre,
                radius,
                shape,
                is_lost,
            } => {
                let [x, y] = self.on_page(centre);
                let radius = rounded(radius);
                content.save_state().transform([radius, 0.0, 0.0, radius, x, y]);
                if let Some(&(.., name)) = PIPS.iter().find(|pip| (pip.0, pip.1) == (shape, is_lost)) {
                    content.x_object(name);
                }
                content.restore_state();
            }
        }
    }

    fn trace(&self, content: &mut Content, corners: &[Point]) {
        for (index, &corner) in corners.iter().enumerate() {
            let [x, y] = self.on_page(corner);
            if index == 0 {
                content.move_to(x, y);
            } else {
                content.line_to(x, y);
            }
        }
        if corners.len() > 2 {
            content.close_path();
        }
    }

    pub fn finish(mut self) -> Pdf {
        let fonts = self
            .fonts
            .each_ref()
            .map(|font| font.write(&mut self.pdf, &mut self.next_id));
        let pips = PIPS.map(|(shape, is_lost, name)| {
            let id = self.next_id.bump();
            let bounds = Rect::new(-1.2, -1.2, 1.2, 1.2);
            self.pdf.form_xobject(id, &pip(shape, is_lost)).bbox(bounds);
            (name, id)
        });
        let mut tree = self.pdf.pages(self.page_tree);
        tree.kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        let mut resources = tree.resources();
        resources
            .fonts()
            .pairs(FONTS.map(|(_, name)| name).into_iter().zip(fonts));
        resources.x_objects().pairs(pips);
        resources.finish();
        tree.finish();
        let outline = self.write_bookmarks();
        self.pdf
            .catalog(self.next_id.bump())
            .pages(self.page_tree)
            .outlines(outline)
            .lang(TextStr("en"));
        Pdf {
            bytes: self.pdf.finish(),
            pages: self.pages.len(),
            missing_letters: self.fonts.iter().flat_map(EmbeddedFont::missing_letters).collect(),
        }
    }

    fn write_bookmarks(&mut self) -> Ref {
        let root = self.next_id.bump();
        let ids: Vec<_> = self.bookmarks.iter().map(|_| self.next_id.bump()).collect();
        let mut outline = self.pdf.outline(root);
        if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
            outline.first(first).last(last).count(ids.len() as i32);
        }
        outline.finish();
        for (index, (title, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.pdf.outline_item(ids[index]);
            item.title(TextStr(title)).parent(root);
            if index > 0 {
                item.prev(ids[index - 1]);
            }
            if let Some(&next) = ids.get(index + 1) {
                item.next(next);
            }
            item.dest().page(*page).fit();
        }
        root
    }
}

fn as_title(text: &str) -> String {
    text.chars().map(printed).take(LONGEST_TITLE).collect()
}

/// No printer shows less than a hundredth of a point, and the further digits would double the file.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn grey(ink: Ink) -> f32 {
    match ink {
        Ink::Black => 0.0,
        Ink::Grey => 0.3,
        Ink::Faint => 0.72,
        Ink::Shade => 0.9,
        Ink::White => 1.0,
    }
}

/// Draws a pip of radius 1 round the origin.
fn pip(shape: PipShape, is_lost: bool) -> Vec<u8> {
    /// A quarter of a circle is a curve whose handles are this long.
    const HANDLE: f32 = 0.5523;
    let mut content = Content::new();
    let inside = if is_lost { Ink::Black } else { Ink::White };
    content
        .set_stroke_gray(grey(Ink::Black))
        .set_fill_gray(grey(inside))
        .set_line_width(0.17);
    match shape {
        PipShape::Square => content.rect(-0.9, -0.9, 1.8, 1.8),
        PipShape::Round => content
            .move_to(1.0, 0.0)
            .cubic_to(1.0, HANDLE, HANDLE, 1.0, 0.0, 1.0)
            .cubic_to(-HANDLE, 1.0, -1.0, HANDLE, -1.0, 0.0)
            .cubic_to(-1.0, -HANDLE, -HANDLE, -1.0, 0.0, -1.0)
            .cubic_to(HANDLE, -1.0, 1.0, -HANDLE, 1.0, 0.0),
    };
    content.close_fill_nonzero_and_stroke();
    content.finish().into_vec()
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("writing to memory does not fail")
}
