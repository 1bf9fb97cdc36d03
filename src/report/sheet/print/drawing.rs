//! A box with marks in it, and with smaller boxes placed in it.

use super::typeface::{Style, printed};
use crate::report::sheet::figure::Point;

/// Everything is a shade of grey, so that nothing is lost in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Black,
    /// For text that matters less.
    Grey,
    /// For thin lines and for the figure's trim.
    Faint,
    /// For the ground behind text or pips.
    Shade,
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PipShape {
    Round,
    Square,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// `at` is the left end of its baseline.
    Text { at: Point, text: String, style: Style },
    /// The area is convex.
    Area { corners: Vec<Point>, ink: Ink },
    /// With more than two corners, it is closed.
    Line { corners: Vec<Point>, ink: Ink, width: f32 },
    Pip {
        centre: Point,
        radius: f32,
        shape: PipShape,
        is_lost: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
    /// Each comes with its top left corner. They are drawn over the marks.
    pub parts: Vec<(Point, Drawing)>,
}

impl Mark {
    fn transform(&mut self, scale: f32, [right, down]: Point) {
        let shift = |[x, y]: &mut Point| {
            *x = *x * scale + right;
            *y = *y * scale + down;
        };
        match self {
            Self::Text { at, style, .. } => {
                shift(at);
                style.size *= scale;
            }
            Self::Area { corners, .. } => corners.iter_mut().for_each(shift),
            Self::Line { corners, width, .. } => {
                corners.iter_mut().for_each(shift);
                *width *= scale;
            }
            Self::Pip { centre, radius, .. } => {
                shift(centre);
                *radius *= scale;
            }
        }
    }
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            width,
            height,
            marks: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// `at` is on the baseline.
    pub fn text(&mut self, text: &str, style: Style, [x, y]: Point, align: Align) {
        let left = match align {
            Align::Left => x,
            Align::Centre => x - style.width(text) / 2.0,
            Align::Right => x - style.width(text),
        };
        if !text.is_empty() {
            self.marks.push(Mark::Text {
                at: [left, y],
                text: text.chars().map(printed).collect(),
                style,
            });
        }
    }

    /// Writes one line that is no wider than `room`. Returns its width.
    pub fn fitted_text(&mut self, text: &str, style: Style, at: Point, room: f32, align: Align) -> f32 {
        let (text, style) = style.fit(text, room);
        self.text(&text, style, at, align);
        style.width(&text)
    }

    pub fn line(&mut self, from: Point, to: Point, ink: Ink, width: f32) {
        let corners = vec![from, to];
        self.marks.push(Mark::Line { corners, ink, width });
    }

    /// Draws a line across the whole drawing.
    pub fn rule(&mut self, y: f32, ink: Ink, width: f32) {
        self.line([0.0, y], [self.width, y], ink, width);
    }

    pub fn fill(&mut self, corners: Vec<Point>, ink: Ink) {
        self.marks.push(Mark::Area { corners, ink });
    }

    pub fn outline(&mut self, corners: Vec<Point>, ink: Ink, width: f32) {
        self.marks.push(Mark::Line { corners, ink, width });
    }

    pub fn pip(&mut self, centre: Point, radius: f32, shape: PipShape, is_lost: bool) {
        self.marks.push(Mark::Pip {
            centre,
            radius,
            shape,
            is_lost,
        });
    }

    pub fn place(&mut self, part: Self, at: Point) {
        self.parts.push((at, part));
    }

    /// Puts a part under all the others, and grows by its height.
    pub fn append(&mut self, part: Self, gap: f32) {
        let top = if self.height > 0.0 { self.height + gap } else { 0.0 };
        self.height = top + part.height;
        self.place(part, [0.0, top]);
    }

    /// Puts the parts side by side, with their tops in line.
    pub fn row(parts: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        let mut row = Self::new(0.0, 0.0);
        for part in parts {
            let left = if row.parts.is_empty() { 0.0 } else { row.width + gap };
            row.width = left + part.width;
            row.height = row.height.max(part.height);
            row.place(part, [left, 0.0]);
        }
        row
    }

    pub fn scale(&mut self, scale: f32) {
        self.width *= scale;
        self.height *= scale;
        for mark in &mut self.marks {
            mark.transform(scale, [0.0, 0.0]);
        }
        for (at, part) in &mut self.parts {
            *at = at.map(|length| length * scale);
            part.scale(scale);
        }
    }

    /// Gives its own marks and those of all its parts, in the order in which they are drawn.
    pub fn into_marks(self) -> Vec<Mark> {
        let mut marks = self.marks;
        for (at, part) in self.parts {
            for mut mark in part.into_marks() {
                mark.transform(1.0, at);
                marks.push(mark);
            }
        }
        marks
    }
}

pub fn rectangle([left, top]: Point, [width, height]: Point) -> Vec<Point> {
    let (right, bottom) = (left + width, top + height);
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}
