//! Everything that a drag can do, and the rest of a selection's commands, as buttons and menus.
//! The same ones serve the right-click menu and the details.

use std::collections::BTreeMap;

use eframe::egui::{Button, ScrollArea, Ui};

use super::naming::{NameDialog, Naming};
use super::{Item, Selection};
use crate::campaign::{Campaign, Command, PersonnelCommand, ToeCommand};
use crate::force::{Duty, FormationId, Toe};
use crate::roster::{MachineId, PersonId};
use crate::ui::memo::remembered;
use crate::ui::shared::export::Subject;
use crate::ui::shared::page::Page;
use crate::ui::widgets::{self, muted};

const LIST_SIZE: [f32; 2] = [300.0, 400.0];

/// A line of a menu that is as long as the force is large: its label, a note that may be empty, and what it does.
type Entry = (String, String, Command);

pub(super) fn ui(ui: &mut Ui, page: &mut Page, selection: &Selection) {
    match selection.0[..] {
        [Item::Person(id)] => return submenu(ui, page, "Seat in", selection, |campaign| seats(campaign, id)),
        [Item::Machine(id)] => submenu(ui, page, "Pilot", selection, |campaign| pilots(campaign, id)),
        [Item::Formation(id)] => formation_ui(ui, page, id),
        _ => {}
    }
    let formations = selection.formations();
    if !formations.contains(&Toe::ROOT) {
        submenu(ui, page, "Move to", selection, |campaign| {
            destinations(campaign.toe(), selection)
        });
    }
    if !formations.is_empty() {
        page.button(
            ui,
            Button::new("Delete"),
            Command::Toe(ToeCommand::DeleteFormations(formations)),
        )
        .on_hover_text("Its units go to the hangar.");
    }
}

fn formation_ui(ui: &mut Ui, page: &mut Page, id: FormationId) {
    let (Some(formation), organisation) = (page.campaign.toe().get(id), page.campaign.organisation()) else {
        return;
    };
    if ui.button("Rename…").clicked() {
        page.act(NameDialog::new(Naming::Rename(id), &formation.name));
    }
    match formation.duty {
        Duty::Combat => page.button(
            ui,
            Button::new("Make support"),
            Command::Toe(ToeCommand::SetDuty(id, Duty::Support)),
        ),
        Duty::Support => page.button(
            ui,
            Button::new("Make combat"),
            Command::Toe(ToeCommand::SetDuty(id, Duty::Combat)),
        ),
    }
    .on_hover_text("Only combat formations count toward required forces, and go to battle.");
    widgets::menu_button(ui, "Level", |ui| {
        let by_hand = organisation
            .levels
            .iter()
            .enumerate()
            .map(|(index, level)| (Some(index), level.name.as_str()));
        for (level, name) in [(None, "By its contents")].into_iter().chain(by_hand) {
            page.button(
                ui,
                Button::selectable(formation.level == level, name),
                Command::Toe(ToeCommand::SetLevel(id, level)),
            );
        }
    });
    page.export_button(ui, "Export…", Subject::Formation(id));
}

fn submenu(ui: &mut Ui, page: &mut Page, name: &str, of: &Selection, entries: impl FnOnce(&Campaign) -> Vec<Entry>) {
    widgets::menu_button(ui, name, |ui| {
        let entries = remembered(ui, &of.0, || entries(page.campaign));
        if entries.is_empty() {
            ui.label(muted("You have no machine that they can crew."));
        }
        ui.set_width(LIST_SIZE[0]);
        let (area, row_height) = (
            ScrollArea::vertical().max_height(LIST_SIZE[1]),
            ui.spacing().interact_size.y,
        );
        area.show_rows(ui, row_height, entries.len(), |ui, visible| {
            for (label, note, command) in &entries[visible] {
                let button = if note.is_empty() {
                    Button::new(label)
                } else {
                    Button::new((label, muted(note)))
                };
                page.button(ui, button.truncate(), command.clone());
            }
        });
    });
}

fn destinations(toe: &Toe, selection: &Selection) -> Vec<Entry> {
    let hangar = selection.formations().is_empty().then(|| ("Hangar".into(), None));
    let formations = toe
        .walk(Toe::ROOT)
        .map(|(id, it, depth)| (format!("{}{}", "   ".repeat(depth.min(8)), it.name), Some(id)));
    hangar
        .into_iter()
        .chain(formations)
        .map(|(name, to)| (name, String::new(), selection.moving(toe, to, None)))
        .collect()
}

fn pilots(campaign: &Campaign, id: MachineId) -> Vec<Entry> {
    let roster = campaign.roster();
    let Some(machine) = roster.machine(id) else {
        return Vec::new();
    };
    let trade = machine.trade();
    let recruit = (
        format!("Recruit a green {trade} for {}", trade.recruiting_fee()),
        Command::Personnel(PersonnelCommand::Recruit(trade, Some(id))),
    );
    let candidates = campaign.stock().candidates.iter().filter(|(_, it)| it.trade == trade);
    let hires = candidates.map(|(&candidate, it)| {
        (
            format!("Hire {} {} for {}", it.name, it.skills, it.hiring_fee()),
            Command::Personnel(PersonnelCommand::Hire(candidate, Some(id))),
        )
    });
    let leave = machine.crew().map(|crew| {
        (
            "Leave the seat empty".into(),
            Command::Personnel(PersonnelCommand::Unseat(crew)),
        )
    });
    let seats: BTreeMap<_, _> = roster
        .machines()
        .filter_map(|(_, it)| Some((it.crew()?, &it.design)))
        .collect();
    let mut others: Vec<_> = roster
        .people()
        .filter(|it| it.1.trade == trade && machine.crew() != Some(it.0))
        .collect();
    others.sort_by_key(|(other, _)| seats.contains_key(other));
    let others = others.into_iter().map(|(other, person)| {
        let place = seats.get(&other).map_or("spare".into(), |design| design.name());
        (
            format!("{} {}", person.name, person.skills),
            place,
            Command::Personnel(PersonnelCommand::Seat(other, id)),
        )
    });
    let plain = [recruit].into_iter().chain(hires).chain(leave);
    plain
        .map(|(label, command)| (label, String::new(), command))
        .chain(others)
        .collect()
}

fn seats(campaign: &Campaign, id: PersonId) -> Vec<Entry> {
    let roster = campaign.roster();
    let trade = roster.person(id).map(|person| person.trade);
    let mut seats: Vec<_> = roster
        .machines()
        .filter(|(_, machine)| Some(machine.trade()) == trade)
        .collect();
    seats.sort_by_key(|(_, machine)| machine.crew().is_some());
    let entries = seats.into_iter().map(|(seat, machine)| {
        let holder = roster.crew_of(machine).map_or("empty", |crew| &crew.name);
        (
            machine.design.name(),
            holder.into(),
            Command::Personnel(PersonnelCommand::Seat(id, seat)),
        )
    });
    entries.collect()
}
