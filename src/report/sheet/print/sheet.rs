//! The layout of one record sheet.
//!
//! Under the heading, a column of panels stands beside the figure. Below those come a Mek's slots, the heat scale and
//! the tables. What has no room even in smaller print goes on to a further page, so that nothing is ever left out.

use super::drawing::Drawing;
use super::panel::{self, GAP, Panel};
use super::table::rule_panel;
use super::{figure, heat, sections, slots};
use crate::report::sheet::{RecordSheet, RuleTable};
use crate::unit::UnitKind;

const FIGURE_WIDTH: f32 = 244.0;
const BESIDE_THE_FIGURE: f32 = 12.0;
/// The tables leave the figure at least this share of the height that it would like.
const LEAST_FIGURE_SHARE: f32 = 0.82;
/// The column is printed at the first of these sizes at which it fits.
const COLUMN_SCALES: [f32; 4] = [1.0, 0.92, 0.85, 0.78];
/// A vehicle or a fighter has a page to itself and no slots, so it tries this size first.
const ROOMY_SCALE: f32 = 1.12;

/// No drawing is larger than the room of a page.
pub(super) fn draw(sheet: &RecordSheet, [width, height]: [f32; 2]) -> Vec<Drawing> {
    let value = sheet.kind.fights().then_some(sheet.value);
    let mut page = Drawing::new(width, 0.0);
    page.append(sections::heading(&sheet.title, &sheet.subtitle, value, width), 0.0);
    let mut lower = Drawing::new(width, 0.0);
    if !sheet.slots.is_empty() {
        lower.append(slots::draw(sheet, width), GAP);
    }
    if let Some(scale) = &sheet.heat {
        lower.append(heat::draw(scale, width), GAP);
    }
    let figure_height = figure::natural_height(&sheet.figure, FIGURE_WIDTH);
    let room = height - page.height - 2.0 * GAP;
    let tables_left = add_tables(&mut lower, &sheet.tables, room - LEAST_FIGURE_SHARE * figure_height);

    let column_width = width - FIGURE_WIDTH - BESIDE_THE_FIGURE;
    let mut upper_height = room - lower.height;
    let (mut column, rows_drawn) = fitted_column(sheet, column_width, upper_height);
    let takes_a_page = matches!(sheet.kind, UnitKind::Mek | UnitKind::Vehicle | UnitKind::Fighter);
    if !takes_a_page {
        upper_height = upper_height.min(column.height.max(figure_height));
    }
    let mut figure = Drawing::new(FIGURE_WIDTH, 0.0);
    figure.append(figure::draw(&sheet.figure, FIGURE_WIDTH, upper_height), 0.0);
    if rows_drawn.is_none() && sheet.kind.fights() {
        use_spare_room(&mut figure, &mut column, sheet, upper_height);
    }
    let mut upper = Drawing::row([column, figure], BESIDE_THE_FIGURE);
    upper.height = upper_height;
    page.append(upper, GAP);
    if lower.height > 0.0 {
        page.append(lower, GAP);
    }

    let mut rest = Vec::new();
    if let Some(rows) = rows_drawn {
        rest = sections::column(sheet, width);
        panel::skip_rows(&mut rest, rows);
    }
    rest.extend(tables_left.iter().map(|table| rule_panel(table, width)));
    let mut pages = vec![page];
    if !rest.is_empty() {
        let subtitle = format!("Continued · {}", sheet.subtitle);
        pages.extend(panel::flow(
            &sections::heading(&sheet.title, &subtitle, None, width),
            rest,
            height,
        ));
    }
    pages
}

/// Adds tables for as long as the drawing stays within this height, the narrow ones in two columns. Returns the others.
fn add_tables<'a>(drawing: &mut Drawing, tables: &'a [RuleTable], height: f32) -> Vec<&'a RuleTable> {
    let mut left_out = Vec::new();
    for table in tables.iter().filter(|table| table.is_wide) {
        let part = rule_panel(table, drawing.width).draw();
        if left_out.is_empty() && drawing.height + GAP + part.height <= height {
            drawing.append(part, GAP);
        } else {
            left_out.push(table);
        }
    }
    let half = (drawing.width - BESIDE_THE_FIGURE) / 2.0;
    let mut columns = [Drawing::new(half, 0.0), Drawing::new(half, 0.0)];
    for table in tables.iter().filter(|table| !table.is_wide) {
        let part = rule_panel(table, half).draw();
        let shorter = &mut columns[usize::from(columns[1].height < columns[0].height)];
        if drawing.height + shorter.height + 2.0 * GAP + part.height <= height {
            shorter.append(part, GAP);
        } else {
            left_out.push(table);
        }
    }
    if columns[0].height > 0.0 {
        drawing.append(Drawing::row(columns, BESIDE_THE_FIGURE), GAP);
    }
    left_out
}

/// If not all the rows fit, it also returns how many did.
fn fitted_column(sheet: &RecordSheet, width: f32, height: f32) -> (Drawing, Option<usize>) {
    let at_scale = |scale: f32| {
        let mut panels: Vec<Panel> = sections::column(sheet, width / scale);
        let mut column = Drawing::new(width / scale, 0.0);
        let rows = panel::fill(&mut column, &mut panels, height / scale);
        column.scale(scale);
        (column, (!panels.is_empty()).then_some(rows))
    };
    let is_roomy = matches!(sheet.kind, UnitKind::Vehicle | UnitKind::Fighter);
    for scale in is_roomy.then_some(ROOMY_SCALE).into_iter().chain(COLUMN_SCALES) {
        if let (column, None) = at_scale(scale) {
            return (column, None);
        }
    }
    // With a second page to come, there is nothing to gain from small print.
    at_scale(1.0)
}

fn use_spare_room(figure: &mut Drawing, column: &mut Drawing, sheet: &RecordSheet, height: f32) {
    for side in [figure, &mut *column] {
        let modifiers = rule_panel(&RuleTable::of_attack_modifiers(), side.width).draw();
        if side.height + GAP + modifiers.height <= height {
            side.append(modifiers, GAP);
            break;
        }
    }
    if let Some(log) = sections::round_log(sheet, column.width, height - column.height - GAP) {
        column.append(log, GAP);
    }
}
