//! The debrief: why the battle ended, what became of each unit, the map and the log.

use eframe::egui::{Label, Ui};

use super::log::Log;
use super::salvage;
use crate::battle::{Battle, Side};
use crate::campaign::{BattleReport, BattleResult, Campaign, Command, Disposition, Edit, UnitResult, long_date};
use crate::money::CBills;
use crate::report::{self, Named, count};
use crate::ui::action::Page;
use crate::ui::map::{self, Token};
use crate::ui::shell::Screen;
use crate::ui::table::{Column, Table};
use crate::ui::theme::palette;
use crate::ui::widgets::{
    self, Tile, capitalised, card, health_bar, muted, segments, tall_card, tiles, tinted, title_bar,
};

pub(super) struct Debrief {
    /// In the campaign's battles.
    pub index: usize,
    names: Vec<String>,
    ending: String,
    log: Log,
    tab: Tab,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Salvage,
    Units,
    Log,
}

impl Debrief {
    pub fn new(index: usize, campaign: &Campaign, report: &BattleReport) -> Self {
        let (record, sides) = (report.record.as_deref(), [campaign.name(), &report.enemy.name]);
        let field = record.map(|record| record.aftermath());
        let ending = field.and_then(|field| Some(report::ending(field.verdict()?, field.round(), sides)));
        Self {
            index,
            names: record.map(|record| report::names(&record.setup)).unwrap_or_default(),
            ending: ending.unwrap_or_default(),
            log: Log::new(record.map(|record| report::log(record, sides)).unwrap_or_default()),
            tab: Tab::Salvage,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, report: &BattleReport, picker: impl FnOnce(&mut Ui)) {
        card(ui, |ui| self.summary_ui(ui, page, report, picker));
        if report.units.is_empty() {
            return;
        }
        let spoils = page.campaign.spoils().filter(|_| self.index + 1 == page.campaign.history().battles.len());
        if self.tab == Tab::Salvage && spoils.is_none() {
            self.tab = Tab::Units;
        }
        let Some(record) = report.record.as_deref() else {
            return tall_card(ui, |ui| {
                ui.label(muted("Only the latest battles, and starred ones, keep their map and log."));
                match spoils {
                    Some(spoils) => salvage::ui(ui, page, spoils),
                    None => widgets::scrolling(ui, "units", |ui| own_units_ui(ui, report, &self.names)),
                }
            });
        };
        let [mut left, mut right] = widgets::split(ui, 620.0);
        let moment = self.log.moment().filter(|_| self.tab == Tab::Log);
        let field = record.after(moment.map_or(record.events.len(), |line| line.events));
        tall_card(&mut left, |ui| {
            widgets::caption(
                ui,
                &moment.map_or("The field at the end".into(), |line| format!("The field in round {}", line.round)),
            );
            let tokens: Vec<_> =
                field.units().iter().zip(&self.names).map(|(unit, name)| Token { unit, name }).collect();
            let trails = if self.tab == Tab::Log { self.log.trails(record) } else { Vec::new() };
            map::ui(ui, field.board(), &tokens, &trails);
        });
        tall_card(&mut right, |ui| {
            ui.horizontal(|ui| {
                let picking = spoils.map(|_| (Tab::Salvage, capitalised(&page.campaign.words().salvage)));
                let tabs = picking.into_iter().chain([(Tab::Units, "Units".into()), (Tab::Log, "Log".into())]);
                self.tab = segments(ui, self.tab, tabs).unwrap_or(self.tab);
                if self.tab == Tab::Log {
                    self.log.filter_ui(ui);
                }
            });
            match (self.tab, spoils) {
                (Tab::Log, _) => return self.log.ui(ui, record),
                (Tab::Salvage, Some(spoils)) => return salvage::ui(ui, page, spoils),
                _ => {}
            }
            widgets::scrolling(ui, "units", |ui| {
                own_units_ui(ui, report, &self.names);
                ui.add_space(8.0);
                enemy_units_ui(ui, &field, &self.names);
            });
        });
    }

    fn summary_ui(&self, ui: &mut Ui, page: &mut Page, report: &BattleReport, picker: impl FnOnce(&mut Ui)) {
        let (palette, words) = (palette(ui), page.campaign.words());
        title_bar(ui, &format!("Debrief: {} at {}", report.name.to_lowercase(), report.place), |ui| {
            picker(ui);
            if page.campaign.spoils().is_none()
                && page.campaign.roster().awaiting_repair().next().is_some()
                && ui.add(widgets::primary(ui, "Go to repairs")).clicked()
            {
                page.act(Screen::Repairs);
            }
            page.master_results(ui, "Overrule", |result| Edit::Overrule(self.index, result));
            if report.record.is_some() {
                page.checkbox(ui, "Keep the replay", report.is_starred, |on| Command::Star(self.index, on));
            }
        });
        let setting = format!("{}, {}, against {}.", long_date(report.date), report.terrain, report.enemy.name);
        ui.add(Label::new(muted(format!("{setting} {}", self.ending))).truncate());
        let those = |test: fn(&UnitResult) -> bool| report.units.iter().filter(|unit| test(unit)).count();
        let lost = those(|unit| unit.disposition.is_lost());
        let (killed, wounded) = (those(|unit| unit.killed), those(|unit| unit.wounds > 0 && !unit.killed));
        let colour = match report.result {
            BattleResult::Victory => Some(palette.good),
            BattleResult::Draw => None,
            BattleResult::Defeat | BattleResult::Declined => Some(palette.bad),
        };
        tiles(
            ui,
            [
                Tile::new(
                    report.result.name(),
                    format!("score {:+}{}", report.score, if report.holds_field { ", field held" } else { "" }),
                )
                .tinted(colour),
                Tile::new(format!("{} of {}", report.enemy_losses, report.enemy_units), "enemies knocked out"),
                Tile::new(format!("{lost} of {}", report.units.len()), "machines lost for good")
                    .tinted((lost > 0).then_some(palette.bad)),
                Tile::new(format!("{wounded} wounded"), format!("{killed} killed, {} taken", those(|unit| unit.taken)))
                    .tinted((killed > 0).then_some(palette.bad)),
                Tile::new(report.units.iter().map(|unit| unit.repair_price).sum::<CBills>(), "C-bills to repair"),
                Tile::new(
                    report.payment + report.salvage,
                    if report.payment < CBills::ZERO { "C-bills docked" } else { "cover and salvage" },
                )
                .explained(format!(
                    "{} C-bills from the {}, and {} in {}.",
                    report.payment, words.employer, report.salvage, words.salvage
                )),
            ],
        );
    }
}

fn own_units_ui(ui: &mut Ui, report: &BattleReport, names: &[String]) {
    const TABLE: Table = Table(&[
        Column::text("Your force", 100.0),
        Column::text("Pilot", 160.0),
        Column::wide("Fate"),
        Column::number("Damage", 60.0).hint("Points of armour and structure lost."),
        Column::number("Kills", 42.0),
    ]);
    let palette = palette(ui);
    TABLE.header(ui);
    Table::rows(ui, |ui| {
        for (index, unit) in report.units.iter().enumerate() {
            let row = TABLE.row(ui, |cells| {
                cells.text(tinted(names.get(index).unwrap_or(&unit.name), palette.friend));
                cells.text(match unit.wounds {
                    _ if unit.killed => tinted(format!("{}, killed", unit.pilot), palette.bad),
                    _ if unit.taken => tinted(format!("{}, taken", unit.pilot), palette.bad),
                    0 => (&unit.pilot).into(),
                    hits => tinted(format!("{}, {}", unit.pilot, count(hits, "hit")), palette.warning),
                });
                let cause = unit.fate.map(|fate| format!(": {}", Some(fate).words())).unwrap_or_default();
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

fn enemy_units_ui(ui: &mut Ui, field: &Battle, names: &[String]) {
    const TABLE: Table = Table(&[
        Column::text("Enemy", 100.0),
        Column::text("Condition", 160.0),
        Column::wide("Fate"),
        Column::number("Kills", 42.0),
    ]);
    let colour = palette(ui).bad;
    TABLE.header(ui);
    Table::rows(ui, |ui| {
        for (unit, name) in field.units().iter().zip(names).filter(|(unit, _)| unit.side == Side::Red) {
            TABLE.row(ui, |cells| {
                cells.text(tinted(name, colour));
                cells.with(|ui| health_bar(ui, unit.condition.health(unit.design)));
                cells.text(capitalised(unit.fate.words()));
                cells.figure(unit.tally.kills);
            });
        }
    });
}
