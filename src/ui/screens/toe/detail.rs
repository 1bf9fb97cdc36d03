//! The pane that describes the selection.

use eframe::egui::{Label, RichText, Ui};

use super::cells::level_in_words;
use super::lineup::Lineup;
use super::selection::{Selection, ToeItem};
use super::{Strengths, menus};
use crate::campaign::{Campaign, Command, HangarCommand};
use crate::contract::CombatRole;
use crate::force::{Character, Duty, FormationId, Strength, Toe, Totals};
use crate::report::sheet::SheetUnit;
use crate::roster::MachineId;
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, ROW_PICTURE};
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::machine::machine_actions_ui;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::{leader_ui, person_link, person_ui};
use crate::ui::shared::{import, record_sheet};
use crate::ui::widgets::room::WindowWidth;
use crate::ui::widgets::{self, BV, POINTS, SKILL, fact, muted, primary, section};

/// The way to the selection names this many of the formations above it.
const MOST_HOLDERS: usize = 3;
const PICTURE: f32 = 44.0;

/// Returns what the player has clicked the name of.
pub fn ui(ui: &mut Ui, page: &mut Page, selection: &Selection, strengths: &Strengths) -> Option<ToeItem> {
    let whole_force = Selection::of(ToeItem::Formation(Toe::ROOT));
    let campaign = page.campaign;
    let shown = if selection.items.is_empty() {
        &whole_force
    } else {
        selection
    };
    let mut opened = None;
    ui.horizontal_top(|ui| {
        picture_ui(ui, campaign, shown);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(RichText::new(shown.name(campaign)).heading()).wrap());
            opened = holders_ui(ui, campaign, shown);
        });
    });
    ui.horizontal_wrapped(|ui| menus::ui(ui, page, shown));
    match shown.items[..] {
        [ToeItem::Formation(id)] => formation_ui(ui, page, id, &strengths[&id]),
        [ToeItem::Machine(id)] => machine_ui(ui, page, id),
        [ToeItem::Person(id)] => person_ui(ui, page, id),
        _ => several_ui(ui, campaign, shown),
    }
    if !matches!(shown.items[..], [ToeItem::Machine(_) | ToeItem::Person(_)]) {
        let lineup = remembered(ui, shown, || Lineup::of(campaign, shown.all_units(campaign.toe())));
        lineup.ui(ui, campaign);
    }
    if selection.items.is_empty() {
        section(ui, "Arranging the force");
        ui.label(muted(
            "Drag units, pilots and formations to move them, or right-click for a menu. Ctrl and Shift select several.",
        ));
        ui.label(muted("The keyboard can do it all too. The Help menu lists the keys."));
    }
    opened.map(ToeItem::Formation)
}

/// A person's portrait comes with their record.
fn picture_ui(ui: &mut Ui, campaign: &Campaign, selection: &Selection) {
    if let [ToeItem::Machine(id)] = selection.items[..]
        && let Some(machine) = campaign.roster().machine(id)
    {
        let height = if WindowWidth::of(ui) == WindowWidth::Roomy {
            2.0 * PICTURE
        } else {
            PICTURE
        };
        pictures::unit_picture(ui, &machine.design, height);
    } else if selection.items == [ToeItem::Formation(Toe::ROOT)] {
        pictures::emblem(ui, campaign.faction().key.as_str(), ROW_PICTURE + 4.0);
    }
}

/// Names the formations that hold the one thing selected. Returns the one that was clicked.
fn holders_ui(ui: &mut Ui, campaign: &Campaign, selection: &Selection) -> Option<FormationId> {
    let [item] = selection.items[..] else { return None };
    let toe = campaign.toe();
    let holder = item.place(campaign)?.holder.filter(|&id| id != Toe::ROOT)?;
    let holders: Vec<_> = toe
        .lineage(holder)
        .filter(|&id| id != Toe::ROOT)
        .take(MOST_HOLDERS)
        .collect();
    let mut clicked = None;
    ui.spacing_mut().interact_size.y -= 8.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 0.0].into();
        ui.spacing_mut().button_padding.y = 0.0;
        for (index, id) in holders.into_iter().enumerate() {
            ui.label(muted(if index == 0 { "In" } else { "of" }));
            let name = toe.get(id).map_or("", |formation| &formation.name);
            if widgets::link(ui, name)
                .accessible_name(format!("Go to {name}"))
                .clicked()
            {
                clicked = Some(id);
            }
        }
    });
    clicked
}

fn formation_ui(ui: &mut Ui, page: &mut Page, id: FormationId, strength: &Strength) {
    let Strength { totals, size } = strength;
    let Some(formation) = page.campaign.toe().get(id) else {
        return;
    };
    leader_ui(ui, page, id);
    section(ui, "Strength");
    let how = if formation.level.is_some() { "set by hand" } else { "" };
    fact(ui, "Level", how, level_in_words(strength, formation.duty))
        .on_hover_text("Support formations and unarmed units play no part in it.");
    if formation.duty == Duty::Combat {
        let points = format!("{} of {}", totals.points, size.full);
        fact(ui, "Points", "against full strength", points).on_hover_text(POINTS);
    }
    totals_ui(ui, totals);
    if totals.units == 0 {
        ui.label(muted("It is empty. Drag units onto it, or use Add unit."));
    }
    if let Some(character) = totals.character() {
        character_ui(ui, character);
    }
}

fn several_ui(ui: &mut Ui, campaign: &Campaign, selection: &Selection) {
    let totals = remembered(ui, selection, || {
        campaign.force().totals(selection.all_units(campaign.toe()))
    });
    let organisation = campaign.organisation();
    let level = &organisation.levels[organisation.level_for(totals.points)];
    section(ui, "Together");
    let full = format!("a {} has {}", level.name, level.size);
    fact(ui, "Points", &full, totals.points.to_string()).on_hover_text(POINTS);
    totals_ui(ui, &totals);
    if let Some(character) = totals.character() {
        character_ui(ui, character);
    }
}

fn totals_ui(ui: &mut Ui, totals: &Totals) {
    fact(ui, "Units ready", "", format!("{} of {}", totals.ready, totals.units))
        .on_hover_text("Ready means crewed, able to move, and armed if it was built with weapons.");
    fact(ui, "Tons", "", totals.tons.to_string());
    fact(ui, "BV", "", totals.value.to_string()).on_hover_text(BV);
}

fn character_ui(ui: &mut Ui, character: Character) {
    section(ui, "Character");
    let role = match character.best_role() {
        CombatRole::Scout => "Scouting and raids",
        role => role.name(),
    };
    fact(ui, "Type", "", character.to_string());
    let pace = format!("{} MP at the slowest", character.pace);
    fact(ui, "Speed", &pace, character.speed().name())
        .on_hover_text("The walking or jumping MP of its slowest machine, when undamaged.");
    let reach = format!("{} hexes on average", character.reach);
    fact(ui, "Range", &reach, character.range().name())
        .on_hover_text("The mean of its weapons' longest ranges, in which each counts by its damage.");
    if let (Some(tons), Some(weight)) = (character.mean_tons, character.weight()) {
        fact(ui, "Weight", &format!("{tons} t on average"), weight.name());
    }
    fact(ui, "Suits", "", role).on_hover_text("Assign enough sends the formations that suit the work.");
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
    } else if let Err(state) = page.campaign.force().fitness(machine) {
        widgets::warning(ui, &format!("Not ready: {}.", state.to_string().to_lowercase()));
    }
    if let Some((id, crew)) = machine.crew().zip(roster.crew_of(machine)) {
        ui.horizontal(|ui| {
            pictures::portrait(ui, crew, ROW_PICTURE + 4.0);
            person_link(ui, page, id, &crew.full_name());
            let rank = page.campaign.vocabulary().rank(crew.rank);
            fact(ui, muted(rank), "", crew.skills.to_string()).on_hover_text(SKILL);
        });
    }
    if machine.is_placeholder() {
        return placeholder_ui(ui, page, id, &machine.design.name());
    }
    let unit = remembered(ui, &id, || SheetUnit::in_campaign(page.campaign, id, machine));
    record_sheet::linked_ui(ui, page.actions, &unit);
    section(ui, "Workshop");
    machine_actions_ui(ui, page, id);
}
