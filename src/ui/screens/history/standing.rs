//! The force's standing with each faction, and what has made it.

use eframe::egui::Ui;

use crate::campaign::{Campaign, Standing};
use crate::contract::TERMS;
use crate::ui::memo::remembered;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{bold, fact, muted, short_date, tinted};

const TABLE: Table = Table(&[
    Column::text("Date", 104.0),
    Column::wide("Faction and cause"),
    Column::number("Standing", 80.0).hint("It runs from −5 to +5."),
]);

enum Line {
    Faction { name: String, total: i8 },
    Entry { date: String, cause: String, change: i64 },
}

pub fn ui(ui: &mut Ui, campaign: &Campaign) {
    let lines = remembered(ui, &(), || lines(&campaign.standings()));
    if lines.is_empty() {
        ui.label(muted(
            "Working for a faction raises your standing with it, and fighting it lowers that.",
        ));
        return;
    }
    TABLE.header(ui);
    Table::body(ui, "standing", lines.len(), |ui, index| {
        let palette = palette(ui);
        TABLE.row(ui, |cells| match &lines[index] {
            Line::Faction { name, total } => {
                cells.text("");
                cells.text(bold(name));
                cells.text(bold(format!("{total:+}")));
            }
            Line::Entry { date, cause, change } => {
                cells.text(muted(date));
                cells.text(cause);
                let colour = if *change < 0 { palette.bad } else { palette.muted };
                cells.text(tinted(format!("{change:+}"), colour));
            }
        });
    });
}

pub fn totals_ui(ui: &mut Ui, campaign: &Campaign) {
    let reputation = campaign.reputation();
    let totals = remembered(ui, &(), || {
        let standings = campaign.standings().into_iter();
        Vec::from_iter(standings.map(|standing| (standing.faction, standing.name)))
    });
    for &(faction, ref name) in totals.iter() {
        let is_shunned = campaign.faction().is_for_hire && reputation.is_shunned_by(faction);
        let note = if is_shunned { "shuns you" } else { "" };
        fact(ui, name, note, format!("{:+}", reputation.favour(faction))).on_hover_text(format!(
            "From −5 to +5. Each point adds {}% to what it pays, which with your reputation is {}% of its rate.",
            TERMS.pay_by_favour,
            reputation.pay_percent(faction)
        ));
    }
}

/// Each faction's entries stand under it, the newest first.
fn lines(standings: &[Standing]) -> Vec<Line> {
    let mut lines = Vec::new();
    for standing in standings {
        lines.push(Line::Faction {
            name: standing.name.clone(),
            total: standing.total,
        });
        for entry in standing.changes.iter().rev() {
            lines.push(Line::Entry {
                date: short_date(entry.date),
                cause: entry.cause.clone(),
                change: entry.change.into(),
            });
        }
        if standing.brought_forward != 0 {
            lines.push(Line::Entry {
                date: String::new(),
                cause: "Earlier dealings".into(),
                change: standing.brought_forward,
            });
        }
    }
    lines
}
