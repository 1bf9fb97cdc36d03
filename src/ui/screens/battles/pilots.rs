//! The debrief's list of what each pilot did and suffered.

use eframe::egui::Ui;

use crate::campaign::{BattleId, Campaign, Deed, ServiceEntry};
use crate::roster::PersonId;
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::{deed_ui, person_link};
use crate::ui::widgets::muted;
use crate::ui::widgets::table::{Column, Table};

struct PilotLine {
    /// Only a pilot's first line names them.
    pilot: Option<(PersonId, String)>,
    /// A pilot who only took part has none.
    entry: Option<ServiceEntry>,
}

pub fn ui(ui: &mut Ui, page: &mut Page, battle: BattleId) {
    const TABLE: Table = Table(&[Column::text("", 170.0), Column::wide("")]);
    let lines = remembered(ui, &battle, || lines_of(page.campaign, battle));
    if lines.is_empty() {
        ui.label(muted("Nobody's record tells of this battle."));
    }
    Table::body(ui, "pilots", lines.len(), |ui, index| {
        let line = &lines[index];
        TABLE.row(ui, |cells| {
            match &line.pilot {
                Some((id, name)) => cells.with(|ui| person_link(ui, page, *id, name)),
                None => cells.skip(),
            }
            match &line.entry {
                Some(entry) => cells.with(|ui| deed_ui(ui, page, entry)),
                None => cells.text(muted("Came through unhurt")),
            }
        });
    });
}

fn lines_of(campaign: &Campaign, battle: BattleId) -> Vec<PilotLine> {
    let mut lines = Vec::new();
    for deeds in campaign.history().deeds_in(battle).chunk_by(|a, b| a.0 == b.0) {
        let (id, _) = deeds[0];
        let Some(name) = campaign.name_of(id) else { continue };
        let mut pilot = Some((id, name.to_owned()));
        for &(_, entry) in deeds.iter().filter(|(_, entry)| !matches!(entry.deed, Deed::Fought(_))) {
            lines.push(PilotLine {
                pilot: pilot.take(),
                entry: Some(entry.clone()),
            });
        }
        if pilot.is_some() {
            lines.push(PilotLine { pilot, entry: None });
        }
    }
    lines
}
