//! The pane that describes the selection.

use std::collections::BTreeMap;

use eframe::egui::Ui;

use super::menus;
use super::selection::{Selection, ToeItem};
use crate::campaign::{Command, HangarCommand};
use crate::force::{Duty, FormationId, Strength, Toe};
use crate::roster::MachineId;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::machine::machine_actions_ui;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::person_ui;
use crate::ui::shared::{import, record_sheet};
use crate::ui::widgets::{self, BV, POINTS, SKILL, fact, muted, primary, section};

pub(super) fn ui(ui: &mut Ui, page: &mut Page, selection: &Selection, strengths: &BTreeMap<FormationId, Strength>) {
    let whole_force = Selection::of(ToeItem::Formation(Toe::ROOT));
    let campaign = page.campaign;
    let shown = if selection.items.is_empty() {
        &whole_force
    } else {
        selection
    };
    ui.heading(shown.name(campaign));
    ui.horizontal_wrapped(|ui| menus::ui(ui, page, shown));
    match shown.items[..] {
        [ToeItem::Formation(id)] => formation_ui(ui, page, id, &strengths[&id]),
        [ToeItem::Machine(id)] => machine_ui(ui, page, id),
        [ToeItem::Person(id)] => person_ui(ui, page, id),
        _ => {
            ui.label(muted("Drag any of them to move them all."));
        }
    }
    if selection.items.is_empty() {
        section(ui, "Arranging the force");
        ui.label(muted(
            "Select a unit for its record sheet. Drag units, pilots and formations to move them, or \
            right-click for a menu.",
        ));
        ui.label(muted(
            "Ctrl and Shift select several. F2 renames, Delete removes, and Ctrl+Z undoes.",
        ));
    }
}

fn formation_ui(ui: &mut Ui, page: &Page, id: FormationId, strength: &Strength) {
    let Some(formation) = page.campaign.toe().get(id) else {
        return;
    };
    section(ui, "Strength");
    fact(
        ui,
        "Level",
        if formation.level.is_some() {
            "set by hand"
        } else {
            "by its contents"
        },
        &strength.label,
    );
    fact(
        ui,
        "Duty",
        "",
        if formation.duty == Duty::Combat {
            "Combat"
        } else {
            "Support"
        },
    );
    fact(
        ui,
        "Points",
        "against full strength",
        format!("{} of {}", strength.points, strength.full),
    )
    .on_hover_text(POINTS);
    fact(
        ui,
        "Units ready",
        "",
        format!("{} of {}", strength.ready, strength.units),
    )
    .on_hover_text("Ready means crewed, armed and able to move.");
    fact(ui, "Tons", "", strength.tons.to_string());
    fact(ui, "BV", "", strength.value.to_string()).on_hover_text(BV);
    if strength.units == 0 {
        ui.label(muted("It is empty. Drag units onto it, or use Add unit."));
    }
}

fn placeholder_ui(ui: &mut Ui, page: &mut Page, id: MachineId, name: &str) {
    ui.label(muted(
        "Match it to one of the catalogue's. The Rules screen adds those of your MegaMek folder.",
    ));
    ui.horizontal_wrapped(|ui| {
        if ui.add(primary(ui, "Match to a design…")).clicked() {
            page.act(import::match_dialog(name, page.campaign));
        }
        page.confirmed_button(ui, "Strike off", Command::Hangar(HangarCommand::Discard(id)), || {
            Question::new(format!("Strike the {name} off, for nothing?"))
        });
    });
}

fn machine_ui(ui: &mut Ui, page: &mut Page, id: MachineId) {
    let roster = page.campaign.roster();
    let Some(machine) = roster.machine(id) else { return };
    if machine.is_placeholder() {
        widgets::warning(ui, "Its design was not found, so it scores no points and cannot fight.");
    } else if let Err(state) = roster.readiness(machine) {
        widgets::warning(ui, &format!("Not ready: {}.", state.to_string().to_lowercase()));
    }
    if let Some(crew) = roster.crew_of(machine) {
        fact(ui, &crew.name, &crew.trade.to_string(), crew.skills.to_string()).on_hover_text(SKILL);
    }
    if machine.is_placeholder() {
        return placeholder_ui(ui, page, id, &machine.design.name());
    }
    record_sheet::ui(ui, &machine.design, &machine.condition);
    section(ui, "Workshop");
    machine_actions_ui(ui, page, id);
}
