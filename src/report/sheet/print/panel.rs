//! A titled part of a page, whose rows can go on over the page.

use super::drawing::{Align, Drawing, Ink};
use super::typeface::Style;

pub(super) const GAP: f32 = 7.0;
pub(super) const NOTE: Style = Style::regular(6.2).in_ink(Ink::Grey);
const CAPTION: Style = Style::bold(7.0);
const CAPTION_HEIGHT: f32 = 10.0;
/// A paragraph is cut short after this many lines.
const MOST_LINES: usize = 8;

pub(super) struct Panel {
    /// Its title and the titles of its columns, which are repeated wherever it goes on.
    pub head: Drawing,
    pub rows: Vec<Drawing>,
}

impl Panel {
    pub fn new(title: &str, width: f32) -> Self {
        let mut head = Drawing::new(width, 0.0);
        head.append(caption(title, width), 0.0);
        Self { head, rows: Vec::new() }
    }

    pub fn add_paragraph(&mut self, text: &str, style: Style) {
        const PADDING: f32 = 1.5;
        let width = self.head.width;
        let lines = style.wrap(text, width, MOST_LINES);
        if lines.is_empty() {
            return;
        }
        let mut row = Drawing::new(width, PADDING + style.line_height() * lines.len() as f32);
        for (index, line) in lines.iter().enumerate() {
            let baseline = PADDING + style.line_height() * index as f32 + 0.9 * style.size;
            row.text(line, style, [0.0, baseline], Align::Left);
        }
        self.rows.push(row);
    }

    pub fn draw(self) -> Drawing {
        let mut drawing = Drawing::new(self.head.width, 0.0);
        drawing.append(self.head, 0.0);
        for row in self.rows {
            drawing.append(row, 0.0);
        }
        drawing
    }
}

pub(super) fn caption(title: &str, width: f32) -> Drawing {
    let mut caption = Drawing::new(width, CAPTION_HEIGHT);
    caption.fitted_text(title, CAPTION, [0.0, CAPTION_HEIGHT - 3.2], width, Align::Left);
    caption.rule(CAPTION_HEIGHT - 0.5, Ink::Black, 0.8);
    caption
}

/// Moves as many rows into the column as leave it no taller than `height`. Returns how many that was.
pub(super) fn fill(column: &mut Drawing, panels: &mut Vec<Panel>, height: f32) -> usize {
    let mut moved = 0;
    while let Some(panel) = panels.first_mut() {
        let mut bottom = panel.head.height + if column.height > 0.0 { column.height + GAP } else { 0.0 };
        let mut fitting = 0;
        for row in &panel.rows {
            bottom += row.height;
            if bottom > height {
                break;
            }
            fitting += 1;
        }
        if fitting > 0 {
            let part = Panel {
                head: panel.head.clone(),
                rows: panel.rows.drain(..fitting).collect(),
            };
            column.append(part.draw(), GAP);
            moved += fitting;
        }
        if !panel.rows.is_empty() {
            break;
        }
        panels.remove(0);
    }
    moved
}

/// Drops the first rows, which have been drawn elsewhere.
pub(super) fn skip_rows(panels: &mut Vec<Panel>, mut count: usize) {
    for panel in panels.iter_mut() {
        let here = count.min(panel.rows.len());
        panel.rows.drain(..here);
        count -= here;
    }
    panels.retain(|panel| !panel.rows.is_empty());
}

/// Spreads the panels over as many pages as they need, each under this heading.
pub(super) fn flow(heading: &Drawing, mut panels: Vec<Panel>, height: f32) -> Vec<Drawing> {
    let mut pages = Vec::new();
    while !panels.is_empty() {
        let mut page = Drawing::new(heading.width, 0.0);
        page.append(heading.clone(), 0.0);
        // No row is nearly as tall as a page, so each page takes at least one.
        if fill(&mut page, &mut panels, height) == 0 {
            break;
        }
        pages.push(page);
    }
    pages
}
