//! Everything that a drag can do, and the rest of a selection's commands, as buttons and menus.
//! The same ones serve the right-click menu and the details.

use eframe::egui::{Button, ScrollArea, Ui};

use super::{Item, Selection};
use crate::campaign::Command;
use crate::force::{Duty, FormationId, Toe};
use crate::roster::{MachineId, PersonId};
use crate::ui::action::Page;
use crate::ui::dialog::{Dialog, Naming};
use crate::ui::export::Subject;
use crate::ui::widgets::muted;

pub(super) fn ui(ui: &mut Ui, page: &mut Page, selection: &Selection) {
    match selection.0[..] {
        [Item::Person(id)] => return submenu(ui, "Seat in", |ui| seats_ui(ui, page, id)),
        [Item::Machine(id)] => submenu(ui, "Pilot", |ui| pilots_ui(ui, page, id)),
        [Item::Formation(id)] => formation_ui(ui, page, id),
        _ => {}
    }
    let formations = selection.formations();
    if !formations.contains(&Toe::ROOT) {
        submenu(ui, "Move to", |ui| destinations_ui(ui, page, selection));
    }
    if !formations.is_empty() {
        page.button(ui, Button::new("Delete"), Command::DeleteFormations(formations))
            .on_hover_text("Its units go to the hangar.");
    }
}

fn submenu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(name, |ui| ScrollArea::vertical().max_height(400.0).show(ui, contents));
}

fn formation_ui(ui: &mut Ui, page: &mut Page, id: FormationId) {
    let (Some(formation), organisation) = (page.campaign.toe().get(id), page.campaign.organisation()) else { return };
    if ui.button("Rename…").clicked() {
        page.act(Dialog::name(Naming::Rename(id), &formation.name));
    }
    match formation.duty {
        Duty::Combat => page.button(ui, Button::new("Make support"), Command::SetDuty(id, Duty::Support)),
        Duty::Support => page.button(ui, Button::new("Make combat"), Command::SetDuty(id, Duty::Combat)),
    }
    .on_hover_text("Contracts count, and battles call on, only combat formations.");
    submenu(ui, "Level", |ui| {
        let by_hand = organisation.levels.iter().enumerate().map(|(index, level)| (Some(index), level.name.as_str()));
        for (level, name) in [(None, "By its contents")].into_iter().chain(by_hand) {
            page.button(ui, Button::selectable(formation.level == level, name), Command::SetLevel(id, level));
        }
    });
    page.export_button(ui, "Export…", Subject::Formation(id));
}

fn destinations_ui(ui: &mut Ui, page: &mut Page, selection: &Selection) {
    let toe = page.campaign.toe();
    if selection.formations().is_empty() {
        page.button(ui, Button::new("Hangar"), selection.moving(toe, None, None));
    }
    for (id, formation, depth) in toe.walk(Toe::ROOT) {
        let button = Button::new(format!("{}{}", "   ".repeat(depth.min(8)), formation.name));
        page.button(ui, button, selection.moving(toe, Some(id), None));
    }
}

fn pilots_ui(ui: &mut Ui, page: &mut Page, id: MachineId) {
    let roster = page.campaign.roster();
    let Some(machine) = roster.machine(id) else { return };
    let trade = machine.trade();
    page.button(
        ui,
        Button::new(format!("Recruit a green {trade} for {}", trade.recruiting_fee())),
        Command::Recruit(trade, Some(id)),
    );
    for (index, person) in page.campaign.stock().candidates.iter().enumerate().filter(|(_, it)| it.trade == trade) {
        let label = format!("Hire {} {} for {}", person.name, person.skills, person.hiring_fee());
        page.button(ui, Button::new(label), Command::Hire(index, Some(id)));
    }
    if let Some(crew) = machine.crew() {
        page.button(ui, Button::new("Leave the seat empty"), Command::Unseat(crew));
    }
    let others = roster.people().filter(|&(other, person)| person.trade == trade && machine.crew() != Some(other));
    let mut others: Vec<_> = others
        .map(|(other, person)| (roster.seat_of(other).and_then(|it| roster.machine(it)), other, person))
        .collect();
    others.sort_by_key(|(seat, ..)| seat.is_some());
    for (seat, other, person) in others {
        let place = seat.map_or("spare".into(), |machine| machine.design.name());
        page.button(
            ui,
            Button::new((format!("{} {}", person.name, person.skills), muted(place))),
            Command::Seat(other, id),
        );
    }
}

fn seats_ui(ui: &mut Ui, page: &mut Page, id: PersonId) {
    let roster = page.campaign.roster();
    let trade = roster.person(id).map(|person| person.trade);
    let mut seats: Vec<_> = roster.machines().filter(|(_, machine)| Some(machine.trade()) == trade).collect();
    seats.sort_by_key(|(_, machine)| machine.crew().is_some());
    if seats.is_empty() {
        ui.label(muted("You have no machine that they can crew."));
    }
    for (seat, machine) in seats {
        let holder = roster.crew_of(machine).map_or("empty", |crew| &crew.name);
        page.button(ui, Button::new((machine.design.name(), muted(holder))), Command::Seat(id, seat));
    }
}
