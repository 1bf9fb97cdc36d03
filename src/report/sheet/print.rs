//! Lays a printout's rosters and sheets out on pages.
//!
//! Everything is first drawn as a [`Drawing`], which knows nothing of PDF. A roster or a sheet comes to one or more
//! drawings that are no taller than a page, and as many of those as fit share a page.

pub(super) mod drawing;
mod figure;
mod heat;
mod panel;
mod pdf;
mod roster;
mod sections;
mod sheet;
mod slots;
mod table;
pub(super) mod typeface;

use std::ops::ControlFlow;

use super::{Contents, Printout, RecordSheet};
use drawing::{Align, Drawing};
use pdf::PdfFile;
use typeface::Style;

pub use drawing::{Ink, Mark, PipShape};
pub use figure::FigureDrawing;
pub use pdf::{Pdf, is_printout};
pub use typeface::{INTER, Weight};

/// Lengths are in points, of which an inch has 72. Any printer can print within this margin.
const MARGIN: f32 = 26.0;
const FOOT_HEIGHT: f32 = 12.0;
/// This much is left between two sheets on one page, to cut through.
const BETWEEN_SHEETS: f32 = 14.0;
const CREDIT: &str = "Made with Muster, an unofficial fan tool";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub const ALL: [Self; 2] = [Self::A4, Self::Letter];

    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }

    pub(super) fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }

    /// The width and the height that a page has for its contents.
    pub(super) fn room(self) -> [f32; 2] {
        let [width, height] = self.size();
        [width - 2.0 * MARGIN, height - 2.0 * MARGIN - FOOT_HEIGHT]
    }
}

pub(super) fn pdf(
    printout: &Printout,
    paper: Paper,
    contents: Contents,
    progress: &dyn Fn(usize) -> ControlFlow<()>,
) -> ControlFlow<(), Pdf> {
    let mut file = PdfFile::new(&printout.title, paper.size());
    lay_out(printout, paper, contents, progress, &mut |page| file.add_page(page))?;
    ControlFlow::Continue(file.finish())
}

pub(super) struct Page {
    pub drawing: Drawing,
    /// The names of the rosters and the sheets that begin on it.
    pub bookmarks: Vec<String>,
}

/// Hands each page over as soon as it is full, so that a long printout takes little memory.
pub(super) fn lay_out(
    printout: &Printout,
    paper: Paper,
    contents: Contents,
    progress: &dyn Fn(usize) -> ControlFlow<()>,
    take_page: &mut dyn FnMut(Page),
) -> ControlFlow<()> {
    let mut pager = Pager {
        title: &printout.title,
        paper,
        body: Drawing::new(paper.room()[0], 0.0),
        bookmarks: Vec::new(),
        pages: 0,
        take_page,
    };
    let mut done = 0;
    for force in printout.forces.iter().filter(|force| !force.units.is_empty()) {
        if contents == Contents::Roster || contents == Contents::All && force.has_roster {
            pager.add(format!("Roster of {}", force.name), roster::draw(force, paper.room()));
            pager.end_page();
        }
        if contents == Contents::Roster {
            continue;
        }
        for unit in &force.units {
            progress(done)?;
            pager.add(unit.title(), sheet::draw(&RecordSheet::of(unit), paper.room()));
            done += 1;
        }
        pager.end_page();
    }
    ControlFlow::Continue(())
}

struct Pager<'a> {
    title: &'a str,
    paper: Paper,
    /// What the page that is being filled has so far.
    body: Drawing,
    bookmarks: Vec<String>,
    pages: usize,
    take_page: &'a mut dyn FnMut(Page),
}

impl Pager<'_> {
    fn add(&mut self, name: String, drawings: Vec<Drawing>) {
        let mut bookmark = Some(name);
        for drawing in drawings {
            if self.body.height + BETWEEN_SHEETS + drawing.height > self.paper.room()[1] {
                self.end_page();
            }
            self.bookmarks.extend(bookmark.take());
            self.body.append(drawing, BETWEEN_SHEETS);
        }
    }

    fn end_page(&mut self) {
        if self.body.parts.is_empty() {
            return;
        }
        self.pages += 1;
        let [width, height] = self.paper.room();
        let mut foot = Drawing::new(width, FOOT_HEIGHT);
        let style = Style::regular(6.0).in_ink(Ink::Grey);
        let baseline = FOOT_HEIGHT - 2.0;
        foot.fitted_text(self.title, style, [0.0, baseline], 0.6 * width, Align::Left);
        let credit = format!("{CREDIT} · Page {}", self.pages);
        foot.text(&credit, style, [width, baseline], Align::Right);

        let [page_width, page_height] = self.paper.size();
        let mut drawing = Drawing::new(page_width, page_height);
        drawing.place(
            std::mem::replace(&mut self.body, Drawing::new(width, 0.0)),
            [MARGIN, MARGIN],
        );
        drawing.place(foot, [MARGIN, MARGIN + height]);
        (self.take_page)(Page {
            drawing,
            bookmarks: std::mem::take(&mut self.bookmarks),
        });
    }
}
