//! The debrief: why the battle ended, what became of each unit, how the dice fell, and the way into the replay.

use eframe::egui::{Label, Ui};

use super::{pilots, salvage};
use crate::battle::Side;
use crate::campaign::{
    BattleCommand, BattleId, BattleReport, BattleResult, Campaign, Command, Disposition, GameMasterEdit, UnitResult,
    long_date,
};
use crate::money::CBills;
use crate::report::sheet::SheetUnit;
use crate::report::{BattleStory, Named, chance_in_full, count};
use crate::resolve::Chance;
use crate::ui::memo::remembered;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::shared::replay::{ReplayHeader, ReplayViewer};
use crate::ui::shared::screen::Screen;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{
    self, PROFIT, Tile, bold, capitalised, card, muted, tab_bar, tall_card, tiles, tinted, title_bar,
};

const TABLES_WIDTH: f32 = 620.0;

pub(super) struct Debrief {
    /// Its place among the campaign's battles.
    pub index: usize,
    replay: Option<ReplayViewer>,
    chance_to_win: Option<Chance>,
    /// The player has not been shown it yet.
    is_unseen: bool,
    tab: DebriefTab,
}

#[derive(Clone, Copy, PartialEq)]
enum DebriefTab {
    Salvage,
    Units,
    Pilots,
    Luck,
    Log,
}

impl Debrief {
    /// A battle that `is_unseen` opens on its replay, with the result hidden.
    pub fn new(
        index: usize,
        campaign: &Campaign,
        report: &BattleReport,
        chance_to_win: Option<Chance>,
        is_unseen: bool,
    ) -> Self {
        let replay = report.record.clone().map(|record| {
            let story = BattleStory::new(record, [campaign.name(), &report.enemy.name]);
            let header = ReplayHeader {
                title: format!("{} at {}", report.name, report.place),
                setting: setting(report),
                outcome: format!("{} in {}", report.result.name(), count(story.rounds(), "round")),
            };
            let replay = ReplayViewer::new(story, header);
            if is_unseen { replay.unseen() } else { replay }
        });
        Self {
            index,
            replay,
            chance_to_win,
            is_unseen,
            tab: DebriefTab::Salvage,
        }
    }

    pub fn open_replay_at(&mut self, ui: &Ui, moment: usize) {
        if let Some(replay) = &mut self.replay {
            replay.open_after_events(ui, moment);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, report: &BattleReport, picker: impl FnOnce(&mut Ui)) {
        if let Some(replay) = &mut self.replay
            && replay.is_open()
        {
            if self.is_unseen {
                replay.full_window_ui(ui, page.actions);
            } else {
                replay.ui(ui, page.actions);
            }
            return;
        }
        self.is_unseen = false;
        card(ui, |ui| self.summary_ui(ui, page, report, picker));
        if report.units.is_empty() {
            return;
        }
        let Some(replay) = &mut self.replay else {
            return tall_card(ui, |ui| self.tabs_ui(ui, page, report));
        };
        let [mut left, mut right] = widgets::split(ui, TABLES_WIDTH);
        tall_card(&mut left, |ui| replay.field_ui(ui, page.actions));
        tall_card(&mut right, |ui| self.tabs_ui(ui, page, report));
    }

    fn tabs_ui(&mut self, ui: &mut Ui, page: &mut Page, report: &BattleReport) {
        let is_latest = self.index + 1 == page.campaign.history().battles.len();
        let pending_salvage = if is_latest {
            page.campaign.pending_salvage()
        } else {
            None
        };
        if self.tab == DebriefTab::Salvage && pending_salvage.is_none() {
            self.tab = DebriefTab::Units;
        }
        ui.horizontal(|ui| {
            let mut tabs = Vec::new();
            if pending_salvage.is_some() {
                tabs.push((DebriefTab::Salvage, capitalised(&page.campaign.vocabulary().salvage)));
            }
            tabs.push((DebriefTab::Units, "Units".into()));
            tabs.push((DebriefTab::Pilots, "Pilots".into()));
            if self.replay.is_some() {
                tabs.push((DebriefTab::Luck, "Luck".into()));
                tabs.push((DebriefTab::Log, "Log".into()));
            }
            tab_bar(ui, &mut self.tab, tabs);
            match &mut self.replay {
                Some(_) if self.tab == DebriefTab::Luck => {}
                Some(replay) => replay.aside_ui(ui, self.tab == DebriefTab::Log),
                None => {
                    ui.add(Label::new(muted(why_no_replay(report))).truncate());
                }
            }
        });
        match (self.tab, pending_salvage, &mut self.replay) {
            (DebriefTab::Salvage, Some(pending_salvage), _) => salvage::ui(ui, page, pending_salvage),
            (DebriefTab::Pilots, ..) => pilots::ui(ui, page, BattleId(self.index)),
            (DebriefTab::Luck, _, Some(replay)) => replay.luck_ui(ui),
            (DebriefTab::Log, _, Some(replay)) => replay.log_ui(ui),
            (_, _, replay) => widgets::scrolling(ui, "units", |ui| {
                own_units_ui(ui, page, report, replay.as_ref().map(ReplayViewer::story));
                if let Some(replay) = replay {
                    ui.add_space(8.0);
                    replay.fates_ui(ui, page.actions, Side::Red);
                }
            }),
        }
    }

    fn summary_ui(&self, ui: &mut Ui, page: &mut Page, report: &BattleReport, picker: impl FnOnce(&mut Ui)) {
        title_bar(
            ui,
            &format!("Debrief: {} at {}", report.name.to_lowercase(), report.place),
            |ui| {
                picker(ui);
                if page.campaign.pending_salvage().is_none()
                    && *remembered(ui, &(), || page.campaign.awaiting_repair().next().is_some())
                    && ui.add(widgets::primary(ui, "Go to repairs")).clicked()
                {
                    page.act(Screen::Repairs);
                }
                page.master_results(ui, "Overrule", |result| {
                    GameMasterEdit::Overrule(BattleId(self.index), result)
                });
                if report.record.is_some() {
                    page.checkbox(ui, "Keep the replay", report.is_starred, |on| {
                        Command::Battle(BattleCommand::Star(BattleId(self.index), on))
                    });
                }
            },
        );
        let ending = self
            .replay
            .as_ref()
            .map(|replay| replay.story().ending())
            .unwrap_or_default();
        let forecast = match self.chance_to_win {
            Some(chance) => format!(" The forecast was {} to win.", chance_in_full(chance)),
            None => String::new(),
        };
        let rules = match &self.replay {
            Some(replay) if replay.story().is_of_earlier_rules() => " It was fought under earlier rules.",
            _ => "",
        };
        let shirked = if report.result == BattleResult::Declined && !report.units.is_empty() {
            " The force put up no fight, so it counts as declined."
        } else {
            ""
        };
        ui.label(muted(format!("{} {ending}{shirked}{forecast}{rules}", setting(report))));
        tiles_ui(ui, page.campaign, report);
        profit_ui(ui, page.campaign, report);
        self.war_ui(ui, page, report);
    }

    /// Says what the battle did to the enemy. The latest battle also has the morale as it now stands.
    fn war_ui(&self, ui: &mut Ui, page: &mut Page, report: &BattleReport) {
        let campaign = page.campaign;
        let is_latest = self.index + 1 == campaign.history().battles.len();
        let operation = campaign.operation(report.contract).ok();
        let mut sentences = report.news.clone();
        if let Some(operation) = operation.filter(|operation| is_latest && !operation.is_routed()) {
            sentences.push(format!(
                "Losing BV {} more would rout the enemy.",
                operation.losses_to_rout()
            ));
        }
        if sentences.is_empty() {
            return;
        }
        ui.horizontal(|ui| {
            ui.label(bold("The war"));
            if operation.is_some() && widgets::link(ui, "Open the operation").clicked() {
                page.act(SessionAction::ShowOperation(report.contract));
            }
            ui.add(Label::new(muted(sentences.join(" "))).truncate());
        });
    }
}

fn profit_ui(ui: &mut Ui, campaign: &Campaign, report: &BattleReport) {
    let profit = report.profit(campaign.vocabulary());
    let mut parts = Vec::new();
    for line in &profit.lines {
        parts.push(format!("{} {}", capitalised(&line.label), line.amount));
    }
    ui.horizontal(|ui| {
        ui.label(bold("Profit of the battle")).on_hover_text(PROFIT);
        ui.label(bold(profit.total().to_string()));
        ui.add(Label::new(muted(parts.join(" · "))).truncate());
    });
}

fn tiles_ui(ui: &mut Ui, campaign: &Campaign, report: &BattleReport) {
    let palette = palette(ui);
    let words = campaign.vocabulary();
    let count_units = |test: fn(&UnitResult) -> bool| report.units.iter().filter(|unit| test(unit)).count();
    let lost = count_units(|unit| unit.disposition.is_lost());
    let killed = count_units(|unit| unit.killed);
    let wounded = count_units(|unit| unit.wounds > 0 && !unit.killed);

    tiles(
        ui,
        [
            Tile::new(
                report.result.name(),
                format!(
                    "score {:+}{}",
                    report.score,
                    if report.holds_field { ", field held" } else { "" }
                ),
            )
            .tinted(Some(palette.of_result(report.result))),
            Tile::new(
                format!("{} of {}", report.enemy_losses, report.enemy_units),
                "enemies knocked out",
            ),
            Tile::new(format!("{lost} of {}", report.units.len()), "machines lost for good")
                .tinted((lost > 0).then_some(palette.bad)),
            Tile::new(
                format!("{wounded} wounded"),
                format!("{killed} killed, {} taken", count_units(|unit| unit.taken_prisoner)),
            )
            .tinted((killed > 0).then_some(palette.bad)),
            Tile::new(
                report.units.iter().map(|unit| unit.repair_price).sum::<CBills>(),
                "C-bills to repair",
            ),
            Tile::new(
                report.payment + report.salvage,
                if report.payment < CBills::ZERO {
                    "C-bills docked"
                } else {
                    "cover and salvage"
                },
            )
            .explained(format!(
                "{} C-bills from the {}, and {} in {}.",
                report.payment, words.employer, report.salvage, words.salvage
            )),
        ],
    );
}

fn why_no_replay(report: &BattleReport) -> String {
    if let Some(unshown) = &report.unshown_replay {
        format!("Its replay is kept, but cannot be shown: {}.", unshown.cause)
    } else if report.is_played_elsewhere {
        "This battle was played elsewhere, so it has no replay.".into()
    } else {
        "Only the latest battles, and starred ones, keep their replay.".into()
    }
}

fn setting(report: &BattleReport) -> String {
    format!(
        "{}, {}, against {}.",
        long_date(report.date),
        report.terrain,
        report.enemy.name
    )
}

/// A battle that has lost its record no longer knows the damage, so its names open nothing.
fn own_units_ui(ui: &mut Ui, page: &mut Page, report: &BattleReport, story: Option<&BattleStory>) {
    let columns = [
        Column::text("Your force", if story.is_none() { 180.0 } else { 110.0 }),
        Column::text("Pilot", 164.0),
        Column::wide("Fate"),
        Column::number("Taken", 54.0)
            .optional()
            .hint("Points of armour and structure lost."),
        Column::number("Kills", 42.0),
    ];
    let table = Table(&columns);
    let palette = palette(ui);
    table.header(ui);
    Table::rows(ui, |ui| {
        for (index, unit) in report.units.iter().enumerate() {
            let state = story.and_then(|story| story.own_units_at_the_end().nth(index));
            let row = table.row(ui, |cells| {
                match story.zip(state) {
                    Some((story, state)) => cells.with(|ui| {
                        let name = tinted(&story.names[state.id.index()], palette.friend);
                        record_sheet::link(ui, page.actions, name, || SheetUnit::in_story(story, state));
                    }),
                    None => cells.text(tinted(&unit.name, palette.friend)),
                }
                cells.text(match unit.wounds {
                    _ if unit.killed => tinted(format!("{}, killed", unit.pilot), palette.bad),
                    _ if unit.taken_prisoner => tinted(format!("{}, taken", unit.pilot), palette.bad),
                    0 => (&unit.pilot).into(),
                    hits => tinted(format!("{}, {}", unit.pilot, count(hits, "hit")), palette.warning),
                });
                let cause = match unit.fate {
                    Some(_) => format!(": {}", unit.fate.words()),
                    None => String::new(),
                };
                let colour = match unit.disposition {
                    Disposition::Returned => palette.text,
                    Disposition::Recovered => palette.warning,
                    _ => palette.bad,
                };
                cells.text(tinted(format!("{}{cause}", unit.disposition.name()), colour));
                cells.figure(unit.points_lost);
                cells.figure(unit.kills);
            });
            row.on_hover_text(format!("{}: {} C-bills to repair.", unit.name, unit.repair_price));
        }
    });
}
