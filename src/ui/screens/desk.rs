//! The Desk: what needs the player now.

mod digest;
mod incident;
mod next_step;
mod overview;
mod reckoning;
mod replacement;
mod sightings;

use eframe::egui::{Align, Color32, Layout, Ui};
use lucide_icons::Icon;
use strum::EnumCount;

pub use digest::Digest;
pub use overview::Overview;
use strum::VariantArray;

use crate::campaign::{Chore, Command, LogEntry, OptionsCommand};
use crate::report::{Remedy, Warning};
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::shared::world::{self, WorldText};
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, caption, card, icon, muted, primary, room, tall_card, tiles};
use incident::IncidentDialog;
use next_step::{FirstBattleStage, NextStep};
use replacement::ReplacementDialog;

const STAFF_HEIGHT: f32 = 122.0;

pub fn ui(ui: &mut Ui, page: &mut Page, overview: &Overview, digest: Digest) {
    let [cash, contract, forces, battles] = overview.tiles.clone();
    let forces = forces.tinted(overview.is_short.then_some(palette(ui).warning));
    card(ui, |ui| {
        next_step_ui(ui, page, &overview.next);
        ui.add_space(if room::is_low(ui) { 0.0 } else { SMALL_GAP });
        tiles(ui, [cash, contract, forces, battles]);
    });
    let [mut left, mut right] = widgets::split(ui, ui.available_width() * 0.55);
    if let Some(past) = digest.ended(page.campaign) {
        tall_card(&mut left, |ui| reckoning::ui(ui, page, past, digest.reputation));
    } else {
        let [mut top, mut bottom] = widgets::stack(&mut left, STAFF_HEIGHT);
        tall_card(&mut top, |ui| warnings_ui(ui, page, overview));
        tall_card(&mut bottom, |ui| staff_ui(ui, page));
    }
    tall_card(&mut right, |ui| {
        whereabouts_ui(ui, page);
        digest.ui(ui, page.campaign);
        journal_ui(ui, page, digest.journal_seen);
    });
}

fn whereabouts_ui(ui: &mut Ui, page: &mut Page) {
    let campaign = page.campaign;
    let text = match campaign.journey() {
        Some(journey) => format!("The force is bound for {}.", journey.to),
        None => format!("The force is on {}.", campaign.location()),
    };
    ui.horizontal_top(|ui| {
        ui.label(icon(Icon::Orbit).color(palette(ui).muted));
        page.actions.extend(WorldText::line(ui, &text).ui(ui, campaign));
    });
}

fn next_step_ui(ui: &mut Ui, page: &mut Page, next: &NextStep) {
    match next.stage {
        Some(stage) if page.campaign.history().battles.is_empty() => caption(
            ui,
            &format!(
                "Next step · {} of {} to your first battle",
                stage as u8,
                FirstBattleStage::COUNT
            ),
        ),
        _ => caption(ui, "Next step"),
    }
    world::title_bar(ui, page, &next.title, |ui, page| {
        if ui.add(primary(ui, &next.button)).clicked() {
            page.act(next.action.clone());
        }
    });
    let advice = WorldText::line(ui, &next.advice).muted(ui).wrapped();
    page.actions.extend(advice.ui(ui, page.campaign));
}

fn warnings_ui(ui: &mut Ui, page: &mut Page, overview: &Overview) {
    let warnings = &overview.warnings;
    let campaign = page.campaign;
    let side_work = campaign.offers().iter().find(|offer| offer.is_subcontract);
    if overview.sightings.is_empty() {
        caption(ui, "Needs attention");
    } else {
        widgets::bar(ui, |ui| caption(ui, "Needs attention"), |ui| page.force_pods_menu(ui));
    }
    if warnings.is_empty() && overview.sightings.is_empty() && side_work.is_none() {
        widgets::flagged(ui, Icon::CircleCheck, palette(ui).good, "Nothing at the moment.");
    }
    widgets::scrolling(ui, "warnings", |ui| {
        for sightings in &overview.sightings {
            let colour = if sightings.is_offensive {
                palette(ui).bad
            } else {
                palette(ui).warning
            };
            if line_ui(ui, page, Icon::Swords, colour, &sightings.text, "To Operation") {
                page.act(SessionAction::ShowOperation(sightings.contract));
            }
        }
        for warning in warnings {
            warning_ui(ui, page, warning);
        }
        if let Some(offer) = side_work {
            let text = format!(
                "A {} is on offer: {}.",
                campaign.vocabulary().subcontract,
                offer.title()
            );
            if line_ui(ui, page, Icon::ScrollText, palette(ui).friend, &text, "To the offer") {
                page.act(SessionAction::ShowOffer(offer.id));
            }
        }
    });
}

fn warning_ui(ui: &mut Ui, page: &mut Page, warning: &Warning) {
    let campaign = page.campaign;
    let screen = Screen::for_topic(warning.topic);
    let button = match warning.remedy {
        Remedy::Replace(_) => "Replace…".into(),
        Remedy::Crew(_) => "Find a pilot…".into(),
        Remedy::Answer => "Decide…".into(),
        Remedy::Person(_) => "Choose it".into(),
        Remedy::OnItsScreen | Remedy::Nothing => format!("To {}", screen.name(campaign)),
    };
    let (symbol, colour) = match warning.remedy {
        Remedy::Answer => (Icon::MessageSquare, palette(ui).friend),
        Remedy::Person(_) => (Icon::Medal, palette(ui).good),
        _ => (Icon::TriangleAlert, palette(ui).warning),
    };
    if line_ui(ui, page, symbol, colour, &warning.text, &button) {
        match warning.remedy {
            Remedy::Replace(id) => page.act(ReplacementDialog::for_gap(campaign, id)),
            Remedy::Crew(id) => page.act(ReplacementDialog::for_seat(campaign, id)),
            Remedy::Answer => page.act(IncidentDialog),
            Remedy::Person(id) => page.act(SessionAction::ShowPerson(id)),
            Remedy::OnItsScreen | Remedy::Nothing => page.act(screen),
        }
    }
}

/// Shows a line with a button at its end, and returns whether that was clicked.
fn line_ui(ui: &mut Ui, page: &mut Page, symbol: Icon, colour: Color32, text: &str, button: &str) -> bool {
    let mut is_clicked = false;
    ui.horizontal(|ui| {
        ui.label(icon(symbol).color(colour));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_clicked = ui.button(button).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                page.actions
                    .extend(WorldText::line(ui, text).wrapped().ui(ui, page.campaign));
            });
        });
    });
    is_clicked
}

fn staff_ui(ui: &mut Ui, page: &mut Page) {
    let campaign = page.campaign;
    let chores = [
        (
            Chore::Repairs,
            "All repairs",
            "It orders every repair, the cheapest first.",
        ),
        (
            Chore::Replacement,
            "Hiring and replacement",
            "It hires, trains, treats lasting wounds, chooses abilities and answers events. It buys Meks for the \
             gaps, joins part formations, and sells scrap and surplus. It takes \
             machines out of mothballs only when no others can fight.",
        ),
        (
            Chore::Assignment,
            "Assignment and relief",
            "It keeps just enough formations assigned, and relieves the battered.",
        ),
        (
            Chore::Deployment,
            "Battles and salvage",
            "It calls up reserves, fights unless that is hopeless, and claims the best wrecks.",
        ),
        (
            Chore::Business,
            "Signing and loans",
            "It negotiates and signs the best offer, and borrows or sells to stay solvent.",
        ),
    ];
    caption(ui, "Leave to the staff");
    ui.spacing_mut().interact_size.y = 20.0;
    ui.columns_const::<2, _>(|columns| {
        for (index, (chore, label, hint)) in chores.into_iter().enumerate() {
            let is_on = campaign.delegated().contains(&chore);
            page.checkbox(&mut columns[index % 2], label, is_on, |on| {
                Command::Options(OptionsCommand::Delegate(chore, on))
            })
            .on_hover_text(hint);
        }
        let mut has_all = campaign.delegated().len() == Chore::VARIANTS.len();
        if columns[1].checkbox(&mut has_all, "Everything").changed() {
            for &chore in Chore::VARIANTS {
                page.act(Command::Options(OptionsCommand::Delegate(chore, has_all)));
            }
        }
    });
}

fn journal_ui(ui: &mut Ui, page: &mut Page, seen: usize) {
    const TABLE: Table = Table(&[Column::text("", 104.0), Column::wide("")]);
    let campaign = page.campaign;
    let journal = &campaign.history().journal;
    Table::body(ui, "journal", journal.len(), |ui, newest_first| {
        let index = journal.len() - 1 - newest_first;
        let LogEntry { date, text } = &journal[index];
        TABLE.row(ui, |cells| {
            cells.text(muted(widgets::short_date(*date)));
            cells.with(|ui| {
                let line = WorldText::line(ui, text);
                let line = if index >= seen { line.bold() } else { line };
                page.actions.extend(line.ui(ui, campaign));
            });
        });
    });
}
