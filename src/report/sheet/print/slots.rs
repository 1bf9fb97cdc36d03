//! A Mek's tables of critical slots, side by side as its locations are.

use super::drawing::{Align, Drawing, Ink, rectangle};
use super::panel::{GAP, NOTE, caption};
use super::sections;
use super::table::{Cell, Table};
use super::typeface::Style;
use crate::battle::tables::{Criticals, criticals};
use crate::dice::HIGHEST_ROLL;
use crate::report::count;
use crate::report::sheet::{RecordSheet, SlotLine, SlotState, SlotTable, runs};
use crate::unit::Location;

const TABLES_IN_A_ROW: usize = 5;
const LINE_HEIGHT: f32 = 8.3;
const LINES_IN_A_HALF: usize = 6;
/// No more words than these can be read on a line.
const MOST_WORDS_CUT: usize = 8;
const NAME: Style = Style::regular(6.8);
/// The first die's faces, the second die's and the name begin at these distances from the left.
const HALF_WIDTH: f32 = 13.5;
const NAME_LEFT: f32 = 24.5;

pub(super) fn draw(sheet: &RecordSheet, width: f32) -> Drawing {
    let column = (width - GAP * (TABLES_IN_A_ROW - 1) as f32) / TABLES_IN_A_ROW as f32;
    let mut upper: Vec<_> = sheet.slots.iter().map(|table| draw_table(table, column)).collect();
    let mut lower = upper.split_off(TABLES_IN_A_ROW);
    // The legs and the head leave two places free between them.
    lower.insert(1, sections::systems(sheet, column).draw());
    lower.insert(3, critical_roll(column));
    let mut drawing = Drawing::new(width, 0.0);
    drawing.append(Drawing::row(upper, GAP), 0.0);
    drawing.append(Drawing::row(lower, GAP), GAP / 2.0);
    drawing
}

fn draw_table(table: &SlotTable, width: f32) -> Drawing {
    let mut drawing = Drawing::new(width, 0.0);
    let title = if table.is_lost {
        format!("{}: lost", table.title)
    } else {
        table.title.clone()
    };
    drawing.append(caption(&title, width), 0.0);

    let mut body = Drawing::new(width, LINE_HEIGHT * table.lines.len() as f32 + 1.0);
    body.fill(rectangle([0.0, 0.0], [HALF_WIDTH, body.height]), Ink::Shade);
    let half_height = LINE_HEIGHT * LINES_IN_A_HALF as f32;
    let labels: &[&str] = if table.lines.len() > LINES_IN_A_HALF {
        body.rule(half_height + 0.6, Ink::Grey, 0.4);
        &["1–3", "4–6"]
    } else {
        &["1d6"]
    };
    for (index, label) in labels.iter().enumerate() {
        let baseline = half_height * (index as f32 + 0.5) + 2.5;
        body.text(label, Style::bold(5.8), [HALF_WIDTH / 2.0, baseline], Align::Centre);
    }
    for (index, line) in table.lines.iter().enumerate() {
        draw_line(&mut body, line, LINE_HEIGHT * (index + 1) as f32 - 1.3);
    }
    drawing.append(body, 0.0);
    drawing
}

/// A slot that is hit has its number blacked out, and every slot of a part that does not work is struck through.
fn draw_line(body: &mut Drawing, line: &SlotLine, baseline: f32) {
    const FACE_WIDTH: f32 = 6.6;
    let mut face = Style::bold(6.4);
    let face_left = HALF_WIDTH + 0.8;
    if line.state == SlotState::Hit {
        body.fill(rectangle([face_left, baseline - 6.0], [FACE_WIDTH, 7.4]), Ink::Black);
        face.ink = Ink::White;
    }
    let face_middle = face_left + FACE_WIDTH / 2.0;
    body.text(&line.face.to_string(), face, [face_middle, baseline], Align::Centre);
    let style = if line.state == SlotState::RollAgain { NOTE } else { NAME };
    let width = body.fitted_text(
        &abbreviated(&line.name, body.width - NAME_LEFT),
        style,
        [NAME_LEFT, baseline],
        body.width - NAME_LEFT,
        Align::Left,
    );
    if matches!(line.state, SlotState::Hit | SlotState::Disabled) {
        let middle = baseline - 2.1;
        body.line([NAME_LEFT, middle], [NAME_LEFT + width, middle], Ink::Black, 0.6);
    }
    if line.continues {
        let x = NAME_LEFT - 1.9;
        body.line([x, baseline - LINE_HEIGHT - 4.6], [x, baseline], Ink::Black, 0.6);
    }
}

/// Cuts the longest words of a name that is too wide, so that its size and its last word can still be read.
fn abbreviated(name: &str, room: f32) -> String {
    const KEPT_LETTERS: usize = 4;
    /// A name that is this much too wide is only printed smaller.
    const TOLERANCE: f32 = 1.25;
    let mut words: Vec<String> = name.split(' ').map(String::from).collect();
    while NAME.width(&words.join(" ")) > TOLERANCE * room {
        let can_be_cut = |word: &&mut String| {
            word.chars().count() > KEPT_LETTERS + 1
                && word.chars().all(|letter| letter.is_alphabetic() || letter == '-')
        };
        let Some(longest) = words
            .iter_mut()
            .take(MOST_WORDS_CUT)
            .filter(can_be_cut)
            .max_by_key(|word| word.len())
        else {
            break;
        };
        *longest = longest.chars().take(KEPT_LETTERS).chain(['.']).collect();
    }
    words.join(" ")
}

fn critical_roll(width: f32) -> Drawing {
    let mut table = Table::new(&[("", Align::Left), ("", Align::Left)], NAME.size, 1);
    for run in runs(2..=HIGHEST_ROLL, |roll| criticals(Location::Head, roll)) {
        let result = match run.result {
            Criticals::Hits(0) => "None".into(),
            Criticals::Hits(hits) => count(hits, "slot"),
            Criticals::BlownOff => "3 in a torso; a head or a limb is blown off".into(),
        };
        table.rows.push(vec![Cell::new(run.span()).bold(), Cell::new(result)]);
    }
    table.panel("Critical hits, on 2d6", width).draw()
}
