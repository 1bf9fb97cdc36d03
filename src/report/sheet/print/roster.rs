//! The roster of a force: a line for each unit, formation by formation.

use super::drawing::{Align, Drawing};
use super::panel::{self, Panel};
use super::sections::heading;
use super::table::{Cell, Table};
use crate::report::count;
use crate::report::sheet::{SheetForce, SheetUnit};
use crate::unit::{BattleValue, Tons};

const COLUMNS: [(&str, Align); 8] = [
    ("Unit", Align::Left),
    ("Class", Align::Left),
    ("Crew", Align::Left),
    ("Skill", Align::Centre),
    ("MP", Align::Centre),
    ("Condition", Align::Right),
    ("Tons", Align::Right),
    ("BV", Align::Right),
];

pub(super) fn draw(force: &SheetForce, [width, height]: [f32; 2]) -> Vec<Drawing> {
    let values: Vec<_> = force.units.iter().map(SheetUnit::value).collect();
    let mut table = Table::new(&COLUMNS, 8.0, 0);
    table.rows = force
        .units
        .iter()
        .zip(&values)
        .map(|(unit, &value)| row(unit, value))
        .collect();
    // It is one table, cut up afterwards, so that the columns of all the formations are in line.
    let widths = table.widths(width);
    let mut rows = table.rows.iter().map(|cells| table.ruled_row(cells, &widths));
    let mut values_left = values.iter().copied();
    let mut panels = Vec::new();
    for units in force.units.chunk_by(|first, second| first.posting == second.posting) {
        let value: BattleValue = values_left.by_ref().take(units.len()).sum();
        let title = if units.len() == force.units.len() {
            "Units".into()
        } else {
            in_a_line(&[&units[0].posting, &totals(units), &format!("BV {value}")])
        };
        panels.push(Panel {
            rows: rows.by_ref().take(units.len()).collect(),
            ..table.empty_panel(&title, &widths)
        });
    }
    let subtitle = in_a_line(&["Roster", &force.note, &totals(&force.units)]);
    let heading = heading(&force.name, &subtitle, Some(values.into_iter().sum()), width);
    panel::flow(&heading, panels, height)
}

fn in_a_line(parts: &[&str]) -> String {
    let parts: Vec<_> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    parts.join(" · ")
}

fn totals(units: &[SheetUnit]) -> String {
    let tons: Tons = units.iter().map(|unit| unit.design.tons()).sum();
    format!("{} · {tons} t", count(units.len(), "unit"))
}

fn row(unit: &SheetUnit, value: BattleValue) -> Vec<Cell> {
    let design = &unit.design;
    let capabilities = design.capabilities_in(&unit.condition);
    let mut crew = Cell::new("");
    let mut skills = String::new();
    if let Some(own) = &unit.crew {
        let mut notes: Vec<_> = own
            .abilities
            .usable_in(design)
            .iter()
            .map(|ability| ability.name().into())
            .collect();
        if own.wounds > 0 {
            notes.push(count(own.wounds, "hit"));
        }
        crew = Cell::new(&own.name).with_note(&notes.join(", "));
        skills = own.skills.to_string();
    }
    let mut cells = vec![
        Cell::new(unit.title()).bold(),
        Cell::new(design.class()),
        crew,
        Cell::new(skills),
    ];
    if design.is_placeholder() {
        cells.resize(COLUMNS.len(), Cell::default());
        return cells;
    }
    let condition = if unit.is_wreck() {
        "Wreck".into()
    } else {
        format!("{}%", (100.0 * unit.condition.health(design)).floor())
    };
    let mp = format!("{}/{}/{}", capabilities.walk, capabilities.run(), capabilities.jump);
    cells.extend([mp, condition, design.tons().to_string(), value.to_string()].map(Cell::new));
    cells
}
