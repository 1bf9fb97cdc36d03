//! The briefing: the ground, the enemy, the stakes, whom to send, and the odds.

mod forecast;
mod orders;
mod reserves;
mod sides;
mod suggestions;
mod units;
mod war;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Button, FontId, Label, Layout, RichText, Ui};

use super::result_entry::ResultDraft;
use crate::battle::Side;
use crate::campaign::{BattleCommand, BattleResult, Campaign, Command, DeclineCost, GameMasterEdit, PendingBattle};
use crate::contract::TERMS;
use crate::money::CBills;
use crate::report::sheet::Printout;
use crate::report::{condition_effects, describe_objective};
use crate::resolve::Chance;
use crate::ui::map;
use crate::ui::memo::remembered;
use crate::ui::shared::action::Action;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::export::ExportSubject;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet::PrintDialog;
use crate::ui::theme::{CONTROL_HEIGHT, SMALL_TEXT, palette};
use crate::ui::widgets::{
    self, bold, capitalised, fact, muted, primary, room, short_sum, tab_bar, tall_card, title_bar,
};
use forecast::BattleForecastPane;
use suggestions::SuggestionsPane;

const ORDERS_WIDTH: f32 = 520.0;
const RISKS_HEIGHT: f32 = 200.0;
const DECISION_HEIGHT: f32 = 128.0;
const ADVICE_HEIGHT: f32 = 22.0;

const STAKES_WIDTH: f32 = 222.0;
const ROOMY_MAP: f32 = 420.0;

const FIELD: &str = "Whoever holds the field takes the other's wrecks and stranded crews. That is the winner, unless it \
    wins by leaving.";

#[derive(Default)]
pub(super) struct Briefing {
    forecast_pane: BattleForecastPane,
    suggestions: SuggestionsPane,
    result: ResultDraft,
    tab: BriefingTab,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum BriefingTab {
    #[default]
    Map,
    Enemy,
    Stakes,
    Risks,
}

impl Briefing {
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.forecast_pane.drop_stale(campaign);
        self.suggestions.drop_stale(campaign);
    }

    pub fn chance_to_win(&self) -> Option<Chance> {
        self.forecast_pane
            .forecast()
            .map(|forecast| forecast.chance_of(BattleResult::Victory))
    }

    /// Returns whether the player has asked to watch the battle.
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, battle: &PendingBattle, picker: impl FnOnce(&mut Ui)) -> bool {
        let campaign = page.campaign;
        self.forecast_pane.update(ui, campaign);
        let [mut left, mut right] = widgets::split(ui, ORDERS_WIDTH);
        let has_tabs = room::is_narrow(ui) || room::is_low(ui);
        if has_tabs {
            tall_card(&mut left, |ui| self.tabs_ui(ui, page, battle, picker));
        } else {
            let [mut ground, mut risks] = widgets::stack(&mut left, RISKS_HEIGHT);
            tall_card(&mut ground, |ui| {
                title_bar(ui, &battle_title(battle), picker);
                task_ui(ui, battle);
                war::enemy_names_ui(ui, campaign, battle);
                let [mut map, mut stakes] = widgets::split(ui, STAKES_WIDTH);
                map_ui(&mut map, campaign, battle);
                let [mut stakes, mut others] = widgets::stack(&mut stakes, CONTROL_HEIGHT);
                widgets::scrolling(&mut stakes, "stakes", |ui| stakes_ui(ui, campaign, battle));
                others.horizontal(|ui| elsewhere_ui(ui, page, &self.result));
            });
            tall_card(&mut risks, |ui| self.forecast_pane.risks_ui(ui, true));
        }
        tall_card(&mut right, |ui| {
            let advice = self.forecast_pane.reserves.advice(campaign);
            let advice_height = if advice.is_some() { ADVICE_HEIGHT } else { 0.0 };
            let [mut top, mut decision] = widgets::stack(ui, DECISION_HEIGHT + advice_height);
            if let Some(advice) = advice {
                widgets::warning(&mut decision, &advice);
            }
            if let Some(height) = self.suggestions.height() {
                let [forces, mut offers] = widgets::stack(&mut top, height);
                self.suggestions.ui(&mut offers, page);
                top = forces;
            }
            widgets::scrolling(&mut top, "forces", |ui| {
                sides::enemy_strength_ui(ui, battle);
                if !has_tabs {
                    sides::enemy_ui(ui, page, battle);
                }
                sides::convoy_ui(ui, page, &battle.scenario.convoy);
                sides::forces_ui(ui, page, battle, &self.forecast_pane.reserves);
            });
            self.forecast_pane.odds_ui(&mut decision, campaign);
            let row = decision.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 9.0;
                ui.spacing_mut().item_spacing.x = 6.0;
                let watches = decision_ui(ui, page, battle);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.suggestions.button_ui(ui, campaign)
                });
                watches
            });
            row.inner
        })
    }

    /// Shows the left side of a small window.
    fn tabs_ui(&mut self, ui: &mut Ui, page: &mut Page, battle: &PendingBattle, picker: impl FnOnce(&mut Ui)) {
        ui.add(Label::new(RichText::new(battle_title(battle)).heading()).wrap());
        task_ui(ui, battle);
        let tabs = [
            (BriefingTab::Map, "Map"),
            (BriefingTab::Enemy, "Enemy"),
            (BriefingTab::Stakes, "Stakes"),
            (BriefingTab::Risks, "Risks"),
        ];
        tab_bar(ui, &mut self.tab, tabs);
        let [mut body, mut others] = widgets::stack(ui, CONTROL_HEIGHT);
        match self.tab {
            BriefingTab::Map => map_ui(&mut body, page.campaign, battle),
            BriefingTab::Enemy => {
                war::enemy_names_ui(&mut body, page.campaign, battle);
                sides::enemy_ui(&mut body, page, battle);
            }
            BriefingTab::Stakes => widgets::scrolling(&mut body, "stakes", |ui| stakes_ui(ui, page.campaign, battle)),
            BriefingTab::Risks => self.forecast_pane.risks_ui(&mut body, false),
        }
        others.horizontal(|ui| {
            elsewhere_ui(ui, page, &self.result);
            if !page.campaign.is_game_master() {
                picker(ui);
            }
        });
    }
}

pub(super) fn battle_title(battle: &PendingBattle) -> String {
    format!("{} at {}", battle.name, battle.place)
}

fn task_ui(ui: &mut Ui, battle: &PendingBattle) {
    let scenario = &battle.scenario;
    let terrain = capitalised(&scenario.terrain.to_string());
    let aim = describe_objective(scenario.objective, Side::Blue);
    ui.label(muted(format!("{terrain}. Your edge is the blue one. {aim}")));
}

/// Shows the map, under what the conditions do.
fn map_ui(ui: &mut Ui, campaign: &Campaign, battle: &PendingBattle) {
    let scenario = &battle.scenario;
    let environment = scenario.environment_under(campaign.rules());
    let effects: Vec<_> = condition_effects(environment)
        .iter()
        .map(|effect| effect.sentence())
        .collect();
    if !effects.is_empty() {
        let font = FontId::proportional(SMALL_TEXT);
        let mut text = LayoutJob::simple(effects.join(" "), font, palette(ui).warning, ui.available_width());
        // The rest is shown under the pointer, so that the map keeps its room.
        text.wrap.max_rows = if ui.available_height() < ROOMY_MAP { 2 } else { 6 };
        let galley = ui.painter().layout_job(text);
        ui.label(galley);
    }
    map::ui(ui, &scenario.board, Some(scenario.objective), environment);
}

fn stakes_ui(ui: &mut Ui, campaign: &Campaign, battle: &PendingBattle) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (label, result) in [
        ("A win", BattleResult::Victory),
        ("A draw", BattleResult::Draw),
        ("A loss", BattleResult::Defeat),
    ] {
        fact(ui, bold(label), "", format!("score {:+}", battle.score(result)));
        war::front_stakes_ui(ui, campaign, result);
    }
    ui.label(muted(FIELD).small());
    ui.add_space(4.0);
    fact(
        ui,
        bold("Declining"),
        "",
        format!("score {:+}", battle.score(BattleResult::Declined)),
    );
    ui.label(muted(&*remembered(ui, &(), || cost_of_declining(campaign))));
}

fn cost_of_declining(campaign: &Campaign) -> String {
    let penalties = penalties_for_declining(campaign);
    match war::front_stakes(campaign, BattleResult::Declined) {
        Some(front) => format!("{penalties} {front}"),
        None => penalties,
    }
}

fn penalties_for_declining(campaign: &Campaign) -> String {
    let Some(DeclineCost {
        score,
        warnings,
        fine,
        risks_all_pay,
        forfeit,
    }) = campaign.decline_cost()
    else {
        return String::new();
    };
    let words = campaign.vocabulary();
    let docked = if fine > CBills::ZERO {
        format!("You are docked {fine} C-bills")
    } else {
        "Nobody is hurt".into()
    };
    let cost = format!("{docked}, and stand at warning {warnings} of {}", TERMS.most_warnings);
    match forfeit {
        Some(pay) => format!("{cost}. That is a breach, and forfeits {pay} more."),
        None if risks_all_pay => format!(
            "{cost}. A force that never fights must give back all its {}.",
            words.pay
        ),
        None if score < 0 => {
            format!(
                "{cost}. The score falls to {score}, and a {} that ends below 0 fails.",
                words.contract
            )
        }
        None => format!("{cost}. The score falls to {score}."),
    }
}

/// Returns whether the battle is to be watched.
fn decision_ui(ui: &mut Ui, page: &mut Page, battle: &PendingBattle) -> bool {
    let campaign = page.campaign;
    let label = match *remembered(ui, &(), || campaign.reserve_fee()) {
        CBills::ZERO => "Fight".into(),
        fee => format!("Fight, fee {}", short_sum(fee)),
    };
    page.button(ui, primary(ui, &label), Command::Battle(BattleCommand::Fight))
        .accessible_name("Fight")
        .on_hover_text("Fight the battle, and go to its result.");
    let watch = page.button(ui, Button::new("Watch"), Command::Battle(BattleCommand::Fight));
    page.button(ui, Button::new("Command"), Command::Battle(BattleCommand::TakeCommand))
        .on_hover_text("Follow the battle as it is fought. Pause it to change your orders, or take over any unit.");
    page.confirmed_button(ui, "Decline", Command::Battle(BattleCommand::Decline), || {
        Question::new(format!("Decline the battle at {}?", battle.place)).with_consequence(cost_of_declining(campaign))
    });
    watch
        .on_hover_text("Fight the battle, and watch it before you know the result.")
        .clicked()
}

/// Shows the ways to settle the battle without the commanders.
fn elsewhere_ui(ui: &mut Ui, page: &mut Page, result: &ResultDraft) {
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    page.master_results(ui, "Decree", GameMasterEdit::Decree);
    let line_up = remembered(ui, &(), || page.campaign.line_up());
    let line_up = match &*line_up {
        Ok(line_up) => line_up,
        Err(refusal) => {
            ui.add_enabled(false, Button::new("Play elsewhere"))
                .on_disabled_hover_text(refusal.to_string());
            return;
        }
    };
    widgets::menu_button(ui, "Play elsewhere", |ui| {
        page.export_button(ui, "Export for MegaMek…", ExportSubject::Battle);
        if ui
            .button("Print record sheets…")
            .on_hover_text("Both sides, to play from at the table.")
            .clicked()
        {
            page.act(match Printout::of_battle(page.campaign) {
                Ok(printout) => PrintDialog::new(printout).into(),
                Err(refusal) => Action::problem(refusal),
            });
        }
        let hint = "From MegaMek's file, or by hand from the table.";
        if ui.button("Enter the result…").on_hover_text(hint).clicked() {
            page.act(result.dialog(line_up.clone()));
        }
    });
}
