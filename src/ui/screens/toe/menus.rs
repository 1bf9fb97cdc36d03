//! Everything that a drag can do, and the rest of a selection's commands, as buttons and menus.
//! The same ones serve the right-click menu and the details.

use std::collections::BTreeMap;

use eframe::egui::containers::menu::is_in_menu;
use eframe::egui::{Align, Button, ScrollArea, Ui, Vec2, vec2};

use super::arranging::Step;
use super::cells::DEEPEST_INDENT;
use super::naming::{self, NewFormationDialog};
use super::selection::{Selection, ToeItem};
use crate::campaign::{Campaign, Command, PersonnelCommand, ToeCommand};
use crate::force::{Duty, FormationId, Toe};
use crate::report::sheet::{Printout, SheetForce, SheetUnit};
use crate::roster::{MachineId, PersonId};
use crate::ui::memo::remembered;
use crate::ui::shared::export::ExportSubject;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::widgets::{self, muted};

const LIST_SIZE: Vec2 = vec2(300.0, 400.0);

/// A line of a menu that is as long as the force is large.
struct MenuEntry {
    label: String,
    note: Option<String>,
    command: Command,
}

impl MenuEntry {
    fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            note: None,
            command,
        }
    }

    fn with_note(mut self, note: impl Into<String>) -> Self {
        self.note = Some(note.into());
        self
    }
}

pub(super) fn ui(ui: &mut Ui, page: &mut Page, selection: &Selection) {
    match selection.items[..] {
        [ToeItem::Person(id)] => return submenu(ui, page, "Seat in", selection, |campaign| seats(campaign, id)),
        [ToeItem::Machine(id)] => {
            submenu(ui, page, "Pilot", selection, |campaign| pilots(campaign, id));
            if ui.button("Name…").clicked() {
                page.actions.extend(naming::renaming(page.campaign, selection));
            }
            let campaign = page.campaign;
            if is_in_menu(ui)
                && let Some(machine) = campaign.roster().machine(id)
            {
                record_sheet::button(ui, page.actions, || SheetUnit::in_campaign(campaign, id, machine));
                page.refit_button(ui, id);
            }
        }
        [ToeItem::Formation(id)] => formation_ui(ui, page, id),
        [ToeItem::Machine(first), ToeItem::Machine(second)] => {
            page.button(
                ui,
                Button::new("Swap places"),
                Command::Toe(ToeCommand::Swap(first, second)),
            );
        }
        _ => {}
    }
    if selection.items.len() > 1 {
        record_sheet::print_button(ui, page.actions, "Print…", || {
            let campaign = page.campaign;
            Printout::of_force(SheetForce::of_machines(campaign, &selection.all_units(campaign.toe())))
        });
    }
    let formations = selection.formations();
    if formations.contains(&Toe::ROOT) {
        return;
    }
    submenu(ui, page, "Move to", selection, |campaign| {
        destinations(campaign.toe(), selection)
    });
    if is_in_menu(ui) {
        widgets::menu_button(ui, "Move one step", |ui| steps_ui(ui, page, selection));
    }
    if (is_in_menu(ui) || selection.items.len() > 1) && ui.button("Put in a new formation…").clicked() {
        page.act(NewFormationDialog::taking_in(page.campaign, selection));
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

fn steps_ui(ui: &mut Ui, page: &mut Page, selection: &Selection) {
    let toe = page.campaign.toe();
    let outermost = remembered(ui, selection, || selection.outermost(toe));
    for step in Step::ALL {
        let button = Button::new(step.name()).shortcut_text(step.keys());
        match outermost.stepping(toe, step) {
            Ok(command) => page.button(ui, button, command),
            Err(why) => ui.add_enabled(false, button).on_disabled_hover_text(why),
        };
    }
}

fn formation_ui(ui: &mut Ui, page: &mut Page, id: FormationId) {
    let Some(formation) = page.campaign.toe().get(id) else {
        return;
    };
    let organisation = page.campaign.organisation();
    if ui.button("Rename…").clicked() {
        page.actions
            .extend(naming::renaming(page.campaign, &Selection::of(ToeItem::Formation(id))));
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
    page.export_button(ui, "Export…", ExportSubject::Formation(id));
    record_sheet::print_button(ui, page.actions, "Print…", || {
        Printout::of_force(SheetForce::of_formation(page.campaign, id))
    });
}

fn submenu(
    ui: &mut Ui,
    page: &mut Page,
    name: &str,
    of: &Selection,
    entries: impl FnOnce(&Campaign) -> Vec<MenuEntry>,
) {
    widgets::menu_button(ui, name, |ui| {
        let entries = remembered(ui, &of.items, || entries(page.campaign));
        if entries.is_empty() {
            ui.label(muted("You have no machine that they can crew."));
        }
        ui.set_width(LIST_SIZE.x);
        let area = ScrollArea::vertical().max_height(LIST_SIZE.y).animated(false);
        let row_height = ui.spacing().interact_size.y;
        area.show_rows(ui, row_height, entries.len(), |ui, visible| {
            for MenuEntry { label, note, command } in &entries[visible] {
                let button = match note {
                    Some(note) => Button::new((label, muted(note))),
                    None => Button::new(label),
                };
                let response = page.button(ui, button.truncate(), command.clone());
                if response.gained_focus() {
                    response.scroll_to_me(Some(Align::Center));
                }
            }
        });
    });
}

fn destinations(toe: &Toe, selection: &Selection) -> Vec<MenuEntry> {
    let outermost = selection.outermost(toe);
    let mut entries = Vec::new();
    if outermost.formations.is_empty() {
        entries.push(MenuEntry::new("Hangar", outermost.moving(None, None)));
    }
    for (id, formation, depth) in toe.walk(Toe::ROOT) {
        let indent = "   ".repeat(depth.min(DEEPEST_INDENT));
        entries.push(MenuEntry::new(
            indent + &formation.name,
            outermost.moving(Some(id), None),
        ));
    }
    entries
}

fn pilots(campaign: &Campaign, id: MachineId) -> Vec<MenuEntry> {
    let roster = campaign.roster();
    let Some(machine) = roster.machine(id) else {
        return Vec::new();
    };
    let trade = machine.trade();
    let recruit = format!("Recruit a green {trade} for {}", trade.recruiting_fee());
    let mut entries = vec![MenuEntry::new(
        recruit,
        Command::Personnel(PersonnelCommand::Recruit(trade, Some(id))),
    )];
    for (&candidate_id, candidate) in &campaign.stock().candidates {
        if candidate.trade == trade {
            let label = format!(
                "Hire {} {} for {}",
                candidate.name,
                candidate.skills,
                candidate.hiring_fee()
            );
            entries.push(MenuEntry::new(
                label,
                Command::Personnel(PersonnelCommand::Hire(candidate_id, Some(id))),
            ));
        }
    }
    if let Some(crew) = machine.crew() {
        entries.push(MenuEntry::new(
            "Leave the seat empty",
            Command::Personnel(PersonnelCommand::Unseat(crew)),
        ));
    }

    let seats: BTreeMap<_, _> = roster
        .machines()
        .filter_map(|(_, machine)| Some((machine.crew()?, &machine.design)))
        .collect();
    let mut others: Vec<_> = roster
        .people()
        .filter(|&(other, person)| person.trade == trade && machine.crew() != Some(other))
        .collect();
    // Spare crews come first.
    others.sort_by_key(|(other, _)| seats.contains_key(other));
    for (other, person) in others {
        let label = format!("{} {}", person.name, person.skills);
        let seat = seats.get(&other).map_or("spare".into(), |design| design.name());
        entries.push(MenuEntry::new(label, Command::Personnel(PersonnelCommand::Seat(other, id))).with_note(seat));
    }
    entries
}

fn seats(campaign: &Campaign, id: PersonId) -> Vec<MenuEntry> {
    let roster = campaign.roster();
    let trade = roster.person(id).map(|person| person.trade);
    let mut seats: Vec<_> = roster
        .machines()
        .filter(|(_, machine)| Some(machine.trade()) == trade)
        .collect();
    seats.sort_by_key(|(_, machine)| machine.crew().is_some());
    let entries = seats.into_iter().map(|(seat, machine)| {
        let holder = roster.crew_of(machine).map_or("empty", |crew| &crew.name);
        MenuEntry::new(
            machine.design.name(),
            Command::Personnel(PersonnelCommand::Seat(id, seat)),
        )
        .with_note(holder)
    });
    entries.collect()
}
