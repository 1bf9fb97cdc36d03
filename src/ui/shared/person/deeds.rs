//! The lines of a service record, and the links between people and their battles.

use eframe::egui::{Align, Label, Layout, Ui};
use lucide_icons::Icon;

use crate::campaign::{Deed, Kill, ServiceEntry};
use crate::report::describe_deed;
use crate::roster::PersonId;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::{bold, icon, link};

/// Shows a name that opens the person's page.
pub fn person_link(ui: &mut Ui, page: &mut Page, id: PersonId, name: &str) {
    if link(ui, name).clicked() {
        page.act(SessionAction::ShowPerson(id));
    }
}

/// Fills a table's cell with an entry. A battle leads to its debrief, and a kill to its moment if the replay is kept.
pub fn deed_ui(ui: &mut Ui, page: &mut Page, entry: &ServiceEntry) {
    let palette = palette(ui);
    let (symbol, colour) = match entry.deed {
        Deed::Joined => (Icon::Flag, palette.muted),
        Deed::Fought(_) => (Icon::Swords, palette.text),
        Deed::Kill(_) => (Icon::Crosshair, palette.good),
        Deed::Wounded(_) => (Icon::Bandage, palette.bad),
        Deed::Promoted(_) => (Icon::ChevronsUp, palette.friend),
        Deed::Demoted(_) => (Icon::ChevronsDown, palette.muted),
        Deed::Award(_) => (Icon::Medal, palette.warning),
        Deed::Note(_) => (Icon::Dot, palette.muted),
    };
    let words = describe_deed(page.campaign, entry);
    ui.label(icon(symbol).color(colour));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        way_to_battle_ui(ui, page, entry, &words);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let is_heading = matches!(entry.deed, Deed::Fought(_));
            ui.add(Label::new(if is_heading { bold(words) } else { words.into() }).truncate());
        });
    });
}

fn way_to_battle_ui(ui: &mut Ui, page: &mut Page, entry: &ServiceEntry, words: &str) {
    let Some(id) = entry.battle else { return };
    let has_replay = page
        .campaign
        .history()
        .battle(id)
        .is_some_and(|battle| battle.record.is_some());
    let (label, action) = match entry.deed {
        Deed::Fought(_) => ("Debrief", SessionAction::ShowBattle(id.0)),
        Deed::Kill(Kill {
            moment: Some(moment), ..
        }) if has_replay => ("Watch", SessionAction::ShowMoment(id, moment)),
        _ => return,
    };
    if link(ui, label).accessible_name(format!("{label}: {words}")).clicked() {
        page.act(action);
    }
}
