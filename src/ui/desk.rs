//! The Desk: what needs the player now.

use eframe::egui::{Align, Label, Layout, Ui};
use lucide_icons::Icon;

use super::action::{Action, Page, Step};
use super::shell::Screen;
use super::table::{Column, Table};
use super::theme::palette;
use super::widgets::{self, POINTS, Tile, bold, caption, card, icon, muted, primary, tall_card, tiles};
use crate::campaign::{BattleResult, Campaign, Command, long_date};
use crate::force::{Points, Toe};
use crate::report::{Warning, count};

pub fn ui(ui: &mut Ui, page: &mut Page, warnings: &[Warning], journal_seen: usize) {
    card(ui, |ui| next_step_ui(ui, page));
    card(ui, |ui| figures_ui(ui, page.campaign));
    let [mut left, mut right] = widgets::split(ui, ui.available_width() * 0.58);
    tall_card(&mut left, |ui| warnings_ui(ui, page, warnings));
    tall_card(&mut right, |ui| journal_ui(ui, page.campaign, journal_seen));
}

/// A heading, a sentence, and a button with its action.
fn next_step(campaign: &Campaign) -> (String, String, &'static str, Action) {
    let formations = &campaign.organisation().base().plural;
    let short = campaign.standing().is_some_and(|standing| standing.short > 0);
    let unassigned = campaign.contract().is_some_and(|contract| contract.assigned.is_empty());
    if let Some(battle) = campaign.engagement() {
        let advice = format!("See what you face, choose the {formations} to send, and fight or decline.");
        (format!("The enemy is at {}", battle.place), advice, "Go to the briefing", Screen::Battles.into())
    } else if campaign.force().points() == Points::ZERO && campaign.contract().is_none() {
        let advice = "Employers count the units in your combat formations, and there are none.".into();
        ("Build a force".into(), advice, "Open the TO&E", Screen::Toe.into())
    } else if short && (unassigned || campaign.check(&Command::AssignEnough).is_ok()) {
        let advice =
            format!("Battles come to the {formations} that you assign, and the employer counts them each Monday.");
        ("Assign forces to the contract".into(), advice, "Assign forces", Screen::Contracts.into())
    } else if campaign.roster().awaiting_repair().next().is_some() {
        let advice = "Damage stays until you order it put right, which takes money and days.".into();
        ("Repair your machines".into(), advice, "Open the workshop", Screen::Repairs.into())
    } else if campaign.contract().is_none() && !campaign.prospects().is_empty() {
        let advice =
            "Salaries leave every month. Look your force over in the TO&E (its table of organisation), then sign."
                .into();
        ("Choose a contract".into(), advice, "See the offers", Screen::Contracts.into())
    } else {
        let advice = "Time will run until a battle, new offers or the end of a contract needs you.".into();
        ("All is in order".into(), advice, "Let time pass", Step::AdvanceToDecision.into())
    }
}

fn next_step_ui(ui: &mut Ui, page: &mut Page) {
    let (title, advice, label, action) = next_step(page.campaign);
    caption(ui, "Next step");
    widgets::title_bar(ui, &title, |ui| {
        if ui.add(primary(ui, label)).clicked() {
            page.act(action);
        }
    });
    ui.label(muted(advice));
}

fn figures_ui(ui: &mut Ui, campaign: &Campaign) {
    let (palette, history) = (palette(ui), campaign.history());
    let whole = campaign.force().strengths().remove(&Toe::ROOT).unwrap_or_default();
    let (contract, forces) = match campaign.contract().zip(campaign.standing()) {
        Some((contract, standing)) => (
            Tile::new(format!("Score {:+}", contract.score), format!("until {}", long_date(contract.end())))
                .explained(format!("{}. It succeeds with a score of 0 or more.", contract.offer.title())),
            Tile::new(
                format!("{} of {} points", standing.ready, standing.needed),
                "assigned and ready, against required",
            )
            .tinted((standing.short > 0).then_some(palette.warning))
            .explained(POINTS),
        ),
        None => (
            Tile::new("No contract", count(campaign.prospects().len(), "offer") + " this month"),
            Tile::new(format!("{} of {} ready", whole.ready, whole.units), format!("{} points", whole.points))
                .explained(POINTS),
        ),
    };
    let that = |result| history.battles.iter().filter(|battle| battle.result == result).count();
    let battles = Tile::new(
        format!("{} won", that(BattleResult::Victory)),
        format!("{} lost, {} drawn", that(BattleResult::Defeat), that(BattleResult::Draw)),
    );
    let cash = Tile::new(campaign.cash(), format!("C-bills; {} leave each month", campaign.monthly_costs()));
    tiles(ui, [cash, contract, forces, battles]);
}

fn warnings_ui(ui: &mut Ui, page: &mut Page, warnings: &[Warning]) {
    caption(ui, "Needs attention");
    if warnings.is_empty() {
        widgets::flagged(ui, Icon::CircleCheck, palette(ui).good, "Nothing at the moment.");
    }
    widgets::scrolling(ui, "warnings", |ui| {
        for warning in warnings {
            let screen = Screen::for_topic(warning.topic);
            ui.horizontal(|ui| {
                ui.label(icon(Icon::TriangleAlert).color(palette(ui).warning));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.button(format!("To {}", screen.name())).clicked() {
                        page.act(screen);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(&warning.text).wrap()));
                });
            });
        }
    });
}

fn journal_ui(ui: &mut Ui, campaign: &Campaign, seen: usize) {
    const TABLE: Table = Table(&[Column::text("", 104.0), Column::wide("")]);
    let journal = &campaign.history().journal;
    caption(ui, "What has happened");
    Table::body(ui, "journal", journal.len(), |ui, newest_first| {
        let index = journal.len() - 1 - newest_first;
        let (date, text) = &journal[index];
        TABLE.row(ui, |cells| {
            cells.text(muted(widgets::short_date(*date)));
            cells.text(if index >= seen { bold(text) } else { text.into() });
        });
    });
}
