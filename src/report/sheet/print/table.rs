//! A table whose columns are as wide as their contents ask for, and whose cells wrap when they cannot be.

use super::drawing::{Align, Drawing, Ink, PipShape, rectangle};
use super::panel::{NOTE, Panel};
use super::typeface::Style;
use crate::report::sheet::RuleTable;

/// This much is left on either side of a cell's contents.
const PADDING: f32 = 2.0;
const PIP_PITCH: f32 = 6.4;
const PIP_RADIUS: f32 = 2.6;
const BEFORE_A_NOTE: f32 = 4.0;
const MOST_LINES: usize = 4;
const HEAD: Style = Style::bold(6.2);

#[derive(Clone, Default)]
pub(super) struct Cell {
    text: String,
    /// It follows the text in smaller letters.
    note: String,
    is_bold: bool,
    is_struck: bool,
    /// They take the place of text. Each says whether it is crossed off.
    pips: Vec<bool>,
}

impl Cell {
    pub fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    pub fn of_pips(pips: Vec<bool>) -> Self {
        Self {
            pips,
            ..Self::default()
        }
    }

    pub fn with_note(self, note: &str) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn struck_if(self, is_struck: bool) -> Self {
        Self { is_struck, ..self }
    }

    fn style(&self, size: f32) -> Style {
        if self.is_bold {
            Style::bold(size)
        } else {
            Style::regular(size)
        }
    }

    /// The width that it has if it is not wrapped.
    fn natural_width(&self, size: f32) -> f32 {
        let mut width = self.style(size).width(&self.text) + PIP_PITCH * self.pips.len() as f32;
        if !self.note.is_empty() {
            width += BEFORE_A_NOTE + NOTE.width(&self.note);
        }
        width + 2.0 * PADDING
    }

    fn draw(&self, size: f32, width: f32, align: Align) -> Drawing {
        let style = self.style(size);
        let room = width - 2.0 * PADDING;
        let x = match align {
            Align::Left => PADDING,
            Align::Centre => width / 2.0,
            Align::Right => width - PADDING,
        };
        let mut drawing = Drawing::new(width, 0.0);
        let mut baseline = 0.0;
        let mut end = PADDING;
        for line in style.wrap(&self.text, room, MOST_LINES) {
            baseline = drawing.height + 0.95 * size;
            drawing.text(&line, style, [x, baseline], align);
            drawing.height += style.line_height();
            end = PADDING + style.width(&line);
            if self.is_struck {
                let middle = baseline - 0.3 * size;
                drawing.line([PADDING, middle], [end, middle], Ink::Black, 0.6);
            }
        }
        if baseline > 0.0 && end + BEFORE_A_NOTE + NOTE.width(&self.note) <= width - PADDING + 0.01 {
            drawing.text(&self.note, NOTE, [end + BEFORE_A_NOTE, baseline], Align::Left);
        } else {
            for line in NOTE.wrap(&self.note, room, MOST_LINES) {
                drawing.text(&line, NOTE, [PADDING, drawing.height + 0.92 * NOTE.size], Align::Left);
                drawing.height += NOTE.line_height();
            }
        }
        let in_a_row = (((room + 0.01) / PIP_PITCH) as usize).max(1);
        for row in self.pips.chunks(in_a_row) {
            for (index, &is_lost) in row.iter().enumerate() {
                let centre = [
                    PADDING + PIP_PITCH * (index as f32 + 0.5),
                    drawing.height + PIP_PITCH / 2.0 + 1.2,
                ];
                drawing.pip(centre, PIP_RADIUS, PipShape::Round, is_lost);
            }
            drawing.height += PIP_PITCH;
        }
        if !self.pips.is_empty() {
            drawing.height += 1.2;
        }
        drawing
    }
}

pub(super) struct Table {
    /// If all the titles are empty, the table has no head.
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<Cell>>,
    pub text_size: f32,
    /// This column takes the room that is left over. With `None`, they all share it.
    pub growing: Option<usize>,
}

impl Table {
    pub fn new(columns: &[(&str, Align)], text_size: f32, growing: usize) -> Self {
        Self {
            columns: columns.iter().map(|&(title, align)| (title.into(), align)).collect(),
            rows: Vec::new(),
            text_size,
            growing: Some(growing),
        }
    }

    pub fn panel(&self, title: &str, width: f32) -> Panel {
        let widths = self.widths(width);
        let mut panel = self.empty_panel(title, &widths);
        panel.rows = self.rows.iter().map(|cells| self.ruled_row(cells, &widths)).collect();
        panel
    }

    /// Gives the title and the titles of the columns, with no rows under them.
    pub fn empty_panel(&self, title: &str, widths: &[f32]) -> Panel {
        let mut panel = Panel::new(title, widths.iter().sum());
        if self.columns.iter().any(|(title, _)| !title.is_empty()) {
            let titles: Vec<_> = self.columns.iter().map(|(title, _)| Cell::new(title).bold()).collect();
            let mut head = self.draw_row(&titles, widths, HEAD.size);
            head.fill(rectangle([0.0, 0.0], [head.width, head.height]), Ink::Shade);
            panel.head.append(head, 0.0);
        }
        panel
    }

    pub fn ruled_row(&self, cells: &[Cell], widths: &[f32]) -> Drawing {
        let mut row = self.draw_row(cells, widths, self.text_size);
        row.rule(row.height - 0.15, Ink::Faint, 0.3);
        row
    }

    fn draw_row(&self, cells: &[Cell], widths: &[f32], size: f32) -> Drawing {
        let mut drawings = Vec::new();
        for ((cell, &width), &(_, align)) in cells.iter().zip(widths).zip(&self.columns) {
            drawings.push(cell.draw(size, width, align));
        }
        let mut row = Drawing::row(drawings, 0.0);
        row.height = row.height.max(Style::regular(size).line_height()) + 0.16 * size;
        row
    }

    pub fn widths(&self, width: f32) -> Vec<f32> {
        let mut widths: Vec<f32> = Vec::new();
        for (index, (title, _)) in self.columns.iter().enumerate() {
            let cells = self.rows.iter().filter_map(|row| row.get(index));
            let widest = cells.map(|cell| cell.natural_width(self.text_size)).fold(0.0, f32::max);
            widths.push(widest.max(HEAD.width(title) + 2.0 * PADDING));
        }
        let spare = width - widths.iter().sum::<f32>();
        let least_air = if self.growing.is_some() { PADDING } else { 0.0 };
        if spare < least_air * widths.len() as f32 {
            let aired: Vec<_> = widths.iter().map(|own| own + least_air).collect();
            let cap = cap_for(&aired, width);
            return aired.iter().map(|own| own.min(cap)).collect();
        }
        // The columns of figures are first given a little air.
        let share = spare / widths.len() as f32;
        let air = if self.growing.is_some() {
            share.min(self.text_size)
        } else {
            share
        };
        let left_over = spare - air * widths.len() as f32;
        for (index, own) in widths.iter_mut().enumerate() {
            *own += air + if self.growing == Some(index) { left_over } else { 0.0 };
        }
        widths
    }
}

/// The width to which the widest columns must be cut, for all of them to come to `total`.
fn cap_for(widths: &[f32], total: f32) -> f32 {
    let mut sorted = widths.to_vec();
    sorted.sort_by(f32::total_cmp);
    let mut left = total;
    for (index, &width) in sorted.iter().enumerate() {
        let share = left / (sorted.len() - index) as f32;
        if width > share {
            return share;
        }
        left -= width;
    }
    total
}

pub(super) fn rule_panel(rules: &RuleTable, width: f32) -> Panel {
    let mut table = Table {
        columns: Vec::new(),
        rows: Vec::new(),
        text_size: 6.6,
        growing: None,
    };
    for (index, title) in rules.head.iter().enumerate() {
        let align = if index == 0 { Align::Left } else { Align::Centre };
        table.columns.push((title.clone(), align));
    }
    for row in &rules.rows {
        let mut cells: Vec<_> = row.iter().map(Cell::new).collect();
        if let Some(label) = cells.first_mut() {
            label.is_bold = true;
        }
        table.rows.push(cells);
    }
    let mut panel = table.panel(&rules.title, width);
    panel.add_paragraph(&rules.note, NOTE);
    panel
}
