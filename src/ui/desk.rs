//! The Desk: what needs the player now.

use eframe::egui::{Align, Label, Layout, Ui};
use lucide_icons::Icon;

use super::action::{Action, Page, Step};
use super::session::Digest;
use super::shell::Screen;
use super::table::{Column, Table};
use super::theme::palette;
use super::widgets::{self, POINTS, Tile, bold, caption, card, icon, muted, primary, tall_card, tiles};
use crate::campaign::{BattleResult, Campaign, Chore, Command, long_date};
use crate::force::{Points, Toe};
use crate::report::{Warning, count};

const STAFF_HEIGHT: f32 = 142.0;

pub fn ui(ui: &mut Ui, page: &mut Page, warnings: &[Warning], digest: Digest) {
    card(ui, |ui| next_step_ui(ui, page));
    card(ui, |ui| figures_ui(ui, page.campaign));
    let [mut left, mut right] = widgets::split(ui, ui.available_width() * 0.55);
    let [mut top, mut bottom] = widgets::stack(&mut left, STAFF_HEIGHT);
    tall_card(&mut top, |ui| warnings_ui(ui, page, warnings));
    tall_card(&mut bottom, |ui| staff_ui(ui, page));
    tall_card(&mut right, |ui| {
        digest_ui(ui, page.campaign, digest);
        journal_ui(ui, page.campaign, digest.journal_seen);
    });
}

/// A heading, a sentence, and a button with its action.
fn next_step(campaign: &Campaign) -> (String, String, &'static str, Action) {
    let formations = &campaign.organisation().base().plural;
    let words = campaign.words();
    if campaign.is_bankrupt() {
        let advice = "The receivers will settle your debts, and leave you enough to begin again.".into();
        ("You are bankrupt".into(), advice, "Open Finances", Screen::Finances.into())
    } else if campaign.spoils().is_some() {
        let advice = "You hold the field. Claim wrecks within your share, or leave them.".into();
        (
            format!("Pick your {}", words.salvage),
            advice,
            "Go to the debrief",
            Step::ShowBattle(campaign.history().battles.len().saturating_sub(1)).into(),
        )
    } else if let Some(battle) = campaign.engagement() {
        let advice = format!("See what you face, choose the {formations} to send, and fight or decline.");
        (format!("The enemy is at {}", battle.place), advice, "Go to the briefing", Screen::Battles.into())
    } else if campaign.is_failing() {
        let advice = "Borrow against your machines or sell one, before your creditors close in.".into();
        ("Find money".into(), advice, "Open Finances", Screen::Finances.into())
    } else if campaign.force().points() == Points::ZERO && campaign.contract().is_none() {
        let advice = "Employers count the units in your combat formations, and there are none.".into();
        ("Build a force".into(), advice, "Open the TO&E", Screen::Toe.into())
    } else if campaign.check(&Command::AssignEnough).is_ok() {
        let advice = format!(
            "Battles come to the {formations} that you assign, and they are counted every day. The rest are your reserve."
        );
        (format!("Assign forces to the {}", words.contract), advice, "Assign forces", Screen::Contracts.into())
    } else if campaign.roster().awaiting_repair().next().is_some() {
        let advice = "Damage stays until you order it put right, which takes money and days.".into();
        ("Repair your machines".into(), advice, "Open the workshop", Screen::Repairs.into())
    } else if campaign.contract().is_none() && !campaign.prospects().is_empty() {
        let advice =
            "Salaries leave every month. Look your force over in the TO&E (its table of organisation), then sign."
                .into();
        (format!("Choose a {}", words.contract), advice, "See the offers", Screen::Contracts.into())
    } else {
        let advice = "Time will run until a battle, new offers or the end of the work needs you.".into();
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
    let (contract, forces) = match campaign.contract().map(|it| (it, campaign.standing(it))) {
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
            Tile::new(
                format!("No {}", campaign.words().contract),
                count(campaign.prospects().len(), "offer") + " this month",
            ),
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
                    if ui.button(format!("To {}", screen.name(page.campaign))).clicked() {
                        page.act(screen);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(&warning.text).wrap()));
                });
            });
        }
    });
}

fn staff_ui(ui: &mut Ui, page: &mut Page) {
    let campaign = page.campaign;
    let chores = [
        (Chore::Repairs, "All repairs", "It orders every repair, the cheapest first."),
        (
            Chore::Replacement,
            "Hiring and replacement",
            "It hires, trains, buys Meks for the gaps, joins part formations, and sells scrap and surplus. Mothballs are left alone.",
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
    ui.columns_const::<2, _>(|columns| {
        for (index, (chore, label, hint)) in chores.into_iter().enumerate() {
            let is_on = campaign.delegated().contains(&chore);
            let checkbox =
                columns[index % 2].scope(|ui| page.checkbox(ui, label, is_on, |on| Command::Delegate(chore, on)));
            checkbox.response.on_hover_text(hint);
        }
        let mut has_all = campaign.delegated().len() == Chore::ALL.len();
        if columns[1].checkbox(&mut has_all, "Everything").changed() {
            Chore::ALL.into_iter().for_each(|chore| page.act(Command::Delegate(chore, has_all)));
        }
    });
}

fn digest_ui(ui: &mut Ui, campaign: &Campaign, digest: Digest) {
    let days = (campaign.date() - digest.since).get_days();
    if days == 0 {
        return caption(ui, "What has happened");
    }
    caption(ui, &format!("Since {}", long_date(digest.since)));
    let battles = campaign.history().battles.get(digest.battles_seen..).unwrap_or_default();
    let won = battles.iter().filter(|battle| battle.result == BattleResult::Victory).count();
    let fought =
        if battles.is_empty() { String::new() } else { format!(" · {}, {won} won", count(battles.len(), "battle")) };
    let sign = if digest.cash_change.0 >= 0 { "+" } else { "" };
    ui.label(format!("{} · cash {sign}{}{fought}", count(days, "day"), digest.cash_change));
    if let Some(stop) = digest.stop {
        widgets::flagged(ui, Icon::Flag, palette(ui).friend, &format!("Why time stopped: {stop}"));
    }
    ui.separator();
}

fn journal_ui(ui: &mut Ui, campaign: &Campaign, seen: usize) {
    const TABLE: Table = Table(&[Column::text("", 104.0), Column::wide("")]);
    let journal = &campaign.history().journal;
    Table::body(ui, "journal", journal.len(), |ui, newest_first| {
        let index = journal.len() - 1 - newest_first;
        let (date, text) = &journal[index];
        TABLE.row(ui, |cells| {
            cells.text(muted(widgets::short_date(*date)));
            cells.text(if index >= seen { bold(text) } else { text.into() });
        });
    });
}
