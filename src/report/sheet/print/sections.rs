//! The heading of a sheet, and the panels of the column beside its figure.

use super::drawing::{Align, Drawing, Ink, rectangle};
use super::panel::{NOTE, Panel};
use super::table::{Cell, Table};
use super::typeface::Style;
use crate::report::count;
use crate::report::sheet::{RecordSheet, Stat};
use crate::unit::{Abilities, BattleValue};

const TEXT: f32 = 7.4;
/// A bin with more shots than this has room to write in, and no pips.
const MOST_AMMO_PIPS: u16 = 50;

pub(super) fn heading(title: &str, subtitle: &str, value: Option<BattleValue>, width: f32) -> Drawing {
    const VALUE_WIDTH: f32 = 74.0;
    const HEIGHT: f32 = 33.0;
    const TITLE: Style = Style::bold(16.0);
    const LONG_TITLE: Style = Style::bold(8.0);
    let mut drawing = Drawing::new(width, HEIGHT);
    let room = width - VALUE_WIDTH - 8.0;
    if TITLE.width(title) < 1.35 * room {
        drawing.fitted_text(title, TITLE, [0.0, 15.0], room, Align::Left);
    } else {
        for (index, line) in LONG_TITLE.wrap(title, room, 2).iter().enumerate() {
            drawing.text(line, LONG_TITLE, [0.0, 7.5 + 9.5 * index as f32], Align::Left);
        }
    }
    drawing.fitted_text(subtitle, Style::regular(8.0), [0.0, 27.0], room, Align::Left);
    if let Some(value) = value {
        let left = width - VALUE_WIDTH;
        let corners = vec![
            [left + 10.0, 0.0],
            [width, 0.0],
            [width, HEIGHT],
            [left, HEIGHT],
            [left, 10.0],
        ];
        drawing.fill(corners, Ink::Shade);
        let right = width - 6.0;
        drawing.text("Battle Value", NOTE, [right, 10.0], Align::Right);
        let figure = value.to_string();
        drawing.fitted_text(
            &figure,
            Style::bold(14.0),
            [right, 25.5],
            VALUE_WIDTH - 10.0,
            Align::Right,
        );
    }
    drawing.rule(HEIGHT - 0.8, Ink::Black, 1.6);
    drawing
}

/// At any width, there are the same panels with the same rows.
pub(super) fn column(sheet: &RecordSheet, width: f32) -> Vec<Panel> {
    let mut panels = vec![crew(sheet, width), weapons(sheet, width), ammunition(sheet, width)];
    panels.push(equipment(sheet, width));
    if sheet.slots.is_empty() {
        panels.push(systems(sheet, width));
    }
    panels.retain(|panel| !panel.rows.is_empty());
    panels
}

/// This one has no title, since it stands right under the heading.
fn crew(sheet: &RecordSheet, width: f32) -> Panel {
    let mut panel = Panel {
        head: Drawing::new(width, 0.0),
        rows: vec![tiles(&sheet.stats, width), crew_line(sheet, width)],
    };
    let abilities = sheet.crew.as_ref().map_or(Abilities::default(), |crew| crew.abilities);
    for ability in abilities.iter() {
        let words = format!("{}: {}", ability.name(), ability.description());
        panel.add_paragraph(&words, Style::regular(6.6));
    }
    panel
}

fn tiles(stats: &[Stat], width: f32) -> Drawing {
    const HEIGHT: f32 = 26.0;
    const BETWEEN: f32 = 3.0;
    const PADDING: f32 = 3.5;
    const FIGURE: Style = Style::bold(12.0);
    let tile_width = (width + BETWEEN) / stats.len() as f32 - BETWEEN;
    let mut tiles = Vec::new();
    for stat in stats {
        let mut tile = Drawing::new(tile_width, HEIGHT);
        let room = tile_width - 2.0 * PADDING;
        tile.outline(rectangle([0.0, 0.0], [tile_width, HEIGHT]), Ink::Black, 0.6);
        tile.fitted_text(stat.label, NOTE, [PADDING, 8.2], room, Align::Left);
        let used = 2.0 + tile.fitted_text(&stat.figure, FIGURE, [PADDING, 21.5], room, Align::Left);
        tile.fitted_text(&stat.note, NOTE, [PADDING + used, 21.5], room - used + 2.0, Align::Left);
        tiles.push(tile);
    }
    Drawing::row(tiles, BETWEEN)
}

/// Gives the name, and beside it a box for each hit with the roll to stay conscious.
fn crew_line(sheet: &RecordSheet, width: f32) -> Drawing {
    const BOX: [f32; 2] = [20.0, 12.0];
    const BOX_TOP: f32 = 12.5;
    const NAME: Style = Style::bold(9.0);
    let mut line = Drawing::new(width, BOX_TOP + BOX[1] + 1.0);
    let wounds = sheet.crew.as_ref().map_or(0, |crew| crew.wounds);
    let boxes_left = width - BOX[0] * sheet.hit_rolls.len() as f32;
    let room = boxes_left - 6.0;
    let mut title = sheet.crew_title().to_owned();
    if wounds > 0 {
        title += &format!(", with {}", count(wounds, "hit"));
    }
    line.text(&title, NOTE, [0.0, 10.0], Align::Left);
    match &sheet.crew {
        Some(crew) if !crew.name.is_empty() => {
            let style = if NAME.width(&crew.name) > room {
                Style::bold(6.8)
            } else {
                NAME
            };
            let mut baseline = 21.5;
            for part in style.wrap(&crew.name, room, 3) {
                line.text(&part, style, [0.0, baseline], Align::Left);
                line.height = line.height.max(baseline + 2.5);
                baseline += style.line_height();
            }
        }
        _ => line.line([0.0, 24.0], [room, 24.0], Ink::Grey, 0.4),
    }
    if !sheet.hit_rolls.is_empty() {
        line.text(
            "Hits, and the roll to stay conscious",
            NOTE,
            [boxes_left, 10.0],
            Align::Left,
        );
    }
    for (index, roll) in sheet.hit_rolls.iter().enumerate() {
        let left = boxes_left + BOX[0] * index as f32;
        let mut style = Style::regular(6.8);
        if index < wounds.into() {
            line.fill(rectangle([left, BOX_TOP], BOX), Ink::Black);
            style.ink = Ink::White;
        }
        line.outline(rectangle([left, BOX_TOP], BOX), Ink::Black, 0.6);
        line.text(roll, style, [left + BOX[0] / 2.0, BOX_TOP + 8.5], Align::Centre);
    }
    line
}

fn weapons(sheet: &RecordSheet, width: f32) -> Panel {
    let has_heat = sheet.heat.is_some();
    let mut columns = vec![("Weapon", Align::Left), ("Place", Align::Centre)];
    if has_heat {
        columns.push(("Heat", Align::Centre));
    }
    columns.extend(["Damage", "Min", "Short", "Med", "Long"].map(|title| (title, Align::Centre)));
    let mut table = Table::new(&columns, TEXT, 0);
    for weapon in &sheet.weapons {
        for (index, mode) in weapon.modes.iter().enumerate() {
            let name = if index == 0 {
                Cell::new(weapon.title()).bold()
            } else {
                Cell::new("or")
            };
            let place = if index == 0 { &*weapon.place } else { "" };
            let name = name.with_note(&weapon.note_on(mode)).struck_if(weapon.is_lost);
            let mut cells = vec![name, Cell::new(place)];
            if has_heat {
                cells.push(Cell::new(mode.heat));
            }
            cells.push(Cell::new(&mode.damage));
            cells.extend(mode.range_figures().map(Cell::new));
            table.rows.push(cells);
        }
    }
    table.panel("Weapons", width)
}

fn ammunition(sheet: &RecordSheet, width: f32) -> Panel {
    let columns = [Align::Left, Align::Centre, Align::Right, Align::Left].map(|align| ("", align));
    let mut table = Table::new(&columns, TEXT, 3);
    for bin in &sheet.ammunition {
        let spent = bin.full.saturating_sub(bin.shots);
        let pips = if bin.full <= MOST_AMMO_PIPS { 0..bin.full } else { 0..0 };
        table.rows.push(vec![
            Cell::new(&bin.name).struck_if(bin.is_lost),
            Cell::new(&bin.place),
            Cell::new(bin.shots_in_words()),
            Cell::of_pips(pips.map(|index| index < spent).collect()),
        ]);
    }
    table.panel("Ammunition", width)
}

fn equipment(sheet: &RecordSheet, width: f32) -> Panel {
    let mut table = Table::new(&[("", Align::Left), ("", Align::Right)], TEXT, 0);
    for item in &sheet.equipment {
        let name = Cell::new(item.title());
        table.rows.push(vec![
            name.with_note(&item.note).struck_if(item.is_lost),
            Cell::new(&item.place),
        ]);
    }
    let title = if table.rows.is_empty() {
        "Notes"
    } else {
        "Equipment and notes"
    };
    let mut panel = table.panel(title, width);
    panel.add_paragraph(&sheet.notes.join(" "), Style::regular(6.6));
    panel
}

pub(super) fn systems(sheet: &RecordSheet, width: f32) -> Panel {
    let mut table = Table::new(&[("", Align::Left), ("", Align::Left)], TEXT, 0);
    for track in &sheet.systems {
        table.rows.push(vec![
            Cell::new(&track.name).with_note(track.effect),
            Cell::of_pips(track.hits.clone()),
        ]);
    }
    table.panel("System hits", width)
}

/// Rules a grid to keep the rounds in, as tall as there is room. Gives `None` if that is too little to be of use.
pub(super) fn round_log(sheet: &RecordSheet, width: f32, height: f32) -> Option<Drawing> {
    const ROW_HEIGHT: f32 = 12.0;
    const LEAST_ROWS: usize = 3;
    let mut titles = vec!["Round", "Move", "Hexes", "Own modifier", "Target modifier"];
    titles.push(if sheet.heat.is_some() { "Heat" } else { "Damage" });
    let table = Table {
        columns: titles.iter().map(|&title| (title.into(), Align::Centre)).collect(),
        rows: Vec::new(),
        text_size: TEXT,
        growing: None,
    };
    let mut log = table.panel("Rounds", width).draw();
    let rows = ((height - log.height) / ROW_HEIGHT) as usize;
    if rows < LEAST_ROWS {
        return None;
    }
    let widths = table.widths(width);
    let mut grid = Drawing::new(width, ROW_HEIGHT * rows as f32);
    for round in 1..=rows {
        let bottom = ROW_HEIGHT * round as f32;
        grid.text(&round.to_string(), NOTE, [widths[0] / 2.0, bottom - 3.8], Align::Centre);
        grid.rule(bottom - 0.15, Ink::Faint, 0.3);
    }
    let mut x = 0.0;
    for column in &widths[..widths.len() - 1] {
        x += column;
        grid.line([x, 0.0], [x, grid.height], Ink::Faint, 0.3);
    }
    log.append(grid, 0.0);
    Some(log)
}
