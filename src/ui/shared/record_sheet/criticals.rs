//! A Mek's critical slots, and the hits on any machine's systems.

use eframe::egui::{Label, RichText, Ui};

use crate::report::sheet::{RecordSheet, SlotLine, SlotState, SlotTable, SystemTrack};
use crate::ui::theme::{SMALL_TEXT, bold, palette};
use crate::ui::widgets::{fact, muted, section, tinted};

const TABLES_IN_A_ROW: usize = 5;
const LINE_HEIGHT: f32 = 15.0;

pub fn ui(ui: &mut Ui, sheet: &RecordSheet) {
    let Some((upper, lower)) = sheet.slots.split_at_checked(TABLES_IN_A_ROW) else {
        if !sheet.systems.is_empty() {
            section(ui, "System hits");
            ui.scope(|ui| systems_ui(ui, &sheet.systems));
        }
        return;
    };
    section(ui, "Critical slots");
    ui.columns(TABLES_IN_A_ROW, |columns| {
        for (ui, table) in columns.iter_mut().zip(upper) {
            table_ui(ui, table);
        }
    });
    // The legs and the head stand under the torsos.
    ui.columns(TABLES_IN_A_ROW, |columns| {
        for (ui, table) in columns.iter_mut().skip(1).zip(lower) {
            table_ui(ui, table);
        }
    });
}

fn table_ui(ui: &mut Ui, table: &SlotTable) {
    ui.spacing_mut().item_spacing = [5.0, 0.0].into();
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    let title = if table.is_lost {
        tinted(format!("{}, lost", table.title), palette(ui).bad)
    } else {
        RichText::new(&table.title)
    };
    ui.horizontal(|ui| ui.add(Label::new(title.font(bold(SMALL_TEXT))).truncate()));
    for (index, line) in table.lines.iter().enumerate() {
        if index > 0 && line.face == 1 {
            ui.add_space(4.0);
        }
        ui.horizontal(|ui| {
            ui.add_sized([8.0, LINE_HEIGHT], Label::new(muted(line.face.to_string()).small()));
            ui.add(Label::new(name_of(ui, line).small()).truncate());
        });
    }
}

fn name_of(ui: &Ui, line: &SlotLine) -> RichText {
    match line.state {
        SlotState::Whole => RichText::new(&line.name),
        SlotState::RollAgain => muted(&line.name),
        SlotState::Hit => tinted(format!("Hit: {}", line.name), palette(ui).bad),
        SlotState::Disabled => muted(&line.name).strikethrough(),
    }
}

fn systems_ui(ui: &mut Ui, systems: &[SystemTrack]) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for track in systems {
        let hits = track.hits.iter().filter(|&&is_hit| is_hit).count();
        let words = format!("{hits} of {}", track.hits.len());
        let words = if hits > 0 {
            tinted(words, palette(ui).bad)
        } else {
            muted(words)
        };
        fact(ui, &track.name, track.effect, words);
    }
}
