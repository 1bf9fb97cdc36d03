//! The History screen: past contracts against their forecasts, battles, the fallen, standing, and the game master's
//! log.

mod service;
mod standing;

use eframe::egui::Ui;

use crate::campaign::{
    BattleCommand, BattleId, Campaign, Command, EarlierContract, FormerMember, LogEntry, PastContract,
};
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::pictures;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::books::books_ui;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::person_link;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::chance::expected_success;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{
    self, bold, caption, fact, muted, section, short_date, tab_bar, tall_card, tinted, title_bar,
};

const ROW_PORTRAIT: f32 = 20.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum HistoryTab {
    #[default]
    Contracts,
    EarlierContracts,
    Battles,
    Fallen,
    Departed,
    Standing,
    GameMasterLog,
}

#[derive(Default)]
pub struct HistoryScreen {
    tab: HistoryTab,
    /// The selected contract's place in the history. Until one is selected, the latest is shown.
    contract: Option<usize>,
}

impl HistoryScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let history = page.campaign.history();
        let [mut main, mut side] = widgets::with_details(ui, DETAIL_WIDTH - 30.0);
        let selected = self.contract.or(history.contracts.len().checked_sub(1));
        tall_card(&mut main, |ui| {
            title_bar(ui, "History", |ui| {
                // The bar is filled from right to left.
                let mut tabs = vec![
                    (HistoryTab::Standing, "Standing"),
                    (HistoryTab::Fallen, "The fallen"),
                    (HistoryTab::Battles, "Past battles"),
                    (HistoryTab::Contracts, "Past service"),
                ];
                if !history.earlier_contracts.is_empty() {
                    tabs.push((HistoryTab::EarlierContracts, "Before the import"));
                }
                if !history.departed.is_empty() {
                    tabs.insert(0, (HistoryTab::Departed, "Those who left"));
                }
                if !history.game_master_log.is_empty() {
                    tabs.insert(0, (HistoryTab::GameMasterLog, "Game master's log"));
                }
                tab_bar(ui, &mut self.tab, tabs);
            });
            match self.tab {
                HistoryTab::Contracts => {
                    if let Some(clicked) = service::ui(ui, campaign, selected) {
                        self.contract = Some(clicked);
                    }
                }
                HistoryTab::EarlierContracts => earlier_contracts_ui(ui, &history.earlier_contracts),
                HistoryTab::Battles => battles_ui(ui, page),
                HistoryTab::Fallen => {
                    let fallen = remembered(ui, &(), || {
                        Vec::from_iter(campaign.imported_dead().chain(history.fallen.iter().cloned()))
                    });
                    former_members_ui(ui, page, &fallen);
                }
                HistoryTab::Departed => former_members_ui(ui, page, &history.departed),
                HistoryTab::Standing => standing::ui(ui, campaign),
                HistoryTab::GameMasterLog => {
                    let table = Table(&[Column::text("Date", 104.0), Column::wide("What was done")][..]);
                    list_ui(
                        ui,
                        table,
                        &history.game_master_log,
                        "",
                        |cells, _, LogEntry { date, text }| {
                            cells.text(muted(short_date(*date)));
                            cells.text(text);
                        },
                    );
                }
            }
        });
        tall_card(&mut side, |ui| {
            widgets::scrolling(ui, "detail", |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if self.tab == HistoryTab::Contracts
                    && let Some(past) = selected.and_then(|index| history.contracts.get(index))
                {
                    past_ui(ui, campaign, past);
                    ui.add_space(10.0);
                }
                reputation_ui(ui, campaign);
            })
        });
    }
}

/// Lists the items from the newest. `fill` is given each one's index too.
fn list_ui<T>(ui: &mut Ui, table: Table, items: &[T], if_empty: &str, mut fill: impl FnMut(&mut Cells, usize, &T)) {
    if items.is_empty() {
        ui.label(muted(if_empty));
        return;
    }
    table.header(ui);
    Table::body(ui, "list", items.len(), |ui, newest_first| {
        let index = items.len() - 1 - newest_first;
        table.row(ui, |cells| fill(cells, index, &items[index]));
    });
}

fn battles_ui(ui: &mut Ui, page: &mut Page) {
    const TABLE: Table = Table(&[
        Column::text("Date", 98.0),
        Column::wide("Battle"),
        Column::text("Result", 76.0),
        Column::number("Lost", 62.0)
            .optional()
            .hint("Your machines lost for good."),
        Column::number("Kills", 62.0).optional().hint("Enemies knocked out."),
        Column::text("Replay", 88.0).hint("The last 20 battles keep their replay, and so do any that you star."),
        Column::number("", 72.0),
    ]);
    let battles = &page.campaign.history().battles;
    let palette = palette(ui);
    list_ui(
        ui,
        TABLE,
        battles,
        "Every battle will be listed here.",
        |cells, index, battle| {
            cells.text(muted(short_date(battle.date)));
            cells.text(format!("{} at {}", battle.name, battle.place));
            cells.text(tinted(battle.result.name(), palette.of_result(battle.result)));
            cells.figure(format!(
                "{} of {}",
                battle.units.iter().filter(|unit| unit.disposition.is_lost()).count(),
                battle.units.len()
            ));
            cells.figure(format!("{} of {}", battle.enemy_losses, battle.enemy_units));
            cells.with(|ui| match battle.record {
                Some(_) => page.checkbox(ui, "Star", battle.is_starred, |on| {
                    Command::Battle(BattleCommand::Star(BattleId(index), on))
                }),
                None => ui.label(muted(if battle.is_played_elsewhere {
                    "elsewhere"
                } else {
                    "none"
                })),
            });
            cells.with(|ui| {
                if ui.button("Open").clicked() {
                    page.act(SessionAction::ShowBattle(index));
                }
            });
        },
    );
}

fn earlier_contracts_ui(ui: &mut Ui, contracts: &[EarlierContract]) {
    const TABLE: Table = Table(&[
        Column::text("Began", 98.0).optional(),
        Column::text("Ended", 98.0),
        Column::wide("Work"),
        Column::text("Employer", 140.0),
        Column::text("World", 100.0).optional(),
        Column::text("Outcome", 110.0),
    ]);
    list_ui(ui, TABLE, contracts, "", |cells, _, contract| {
        for day in [contract.start, contract.end] {
            cells.text(muted(day.map(short_date).unwrap_or_default()));
        }
        cells.text(&contract.name);
        cells.text(&contract.employer);
        cells.text(&contract.world);
        cells.text(&contract.outcome);
    });
}

fn former_members_ui(ui: &mut Ui, page: &mut Page, members: &[FormerMember]) {
    const TABLE: Table = Table(&[
        Column::text("Date", 98.0),
        Column::text("Name", 270.0),
        Column::wide("Fate"),
        Column::number("Battles", 64.0),
        Column::number("Kills", 56.0),
    ]);
    list_ui(ui, TABLE, members, "Nobody has been lost.", |cells, _, former| {
        // An import does not bring the day of a death.
        if former.id.is_some_and(|id| page.campaign.roster().person(id).is_some()) {
            cells.skip();
        } else {
            cells.text(muted(short_date(former.date)));
        }
        let name = format!("{} {}", page.campaign.vocabulary().rank(former.rank), former.name);
        match former.id {
            Some(id) => cells.with(|ui| {
                pictures::likeness(ui, &former.name, former.birthday, &former.profile, ROW_PORTRAIT);
                person_link(ui, page, id, &name);
            }),
            None => cells.text(name),
        }
        cells.text(&former.cause);
        cells.figure(former.battles);
        cells.figure(former.kills);
    });
}

fn past_ui(ui: &mut Ui, campaign: &Campaign, past: &PastContract) {
    ui.label(bold(&past.title));
    let record = format!("score {:+}, {}", past.score, count(past.warnings, "warning"));
    ui.label(muted(format!(
        "{}, from {}:\n{record}",
        past.employer.name,
        short_date(past.signed)
    )));
    books_ui(ui, campaign, &past.statement());
    let Some(forecast) = past.expectation else { return };
    section(ui, &format!("The forecast, from {} plays", forecast.plays));
    fact(ui, "Chance of success", "", expected_success(forecast));
    let low = widgets::short_sum(forecast.profit.low);
    let high = widgets::short_sum(forecast.profit.high);
    fact(ui, "Profit", "8 times in 10", format!("{low} to {high}"));
    fact(
        ui,
        "Machines lost",
        "",
        format!("{:.1}", f64::from(forecast.machines_lost_tenths) / 10.0),
    );
}

fn reputation_ui(ui: &mut Ui, campaign: &Campaign) {
    let reputation = campaign.reputation();
    caption(ui, "Reputation and standing");
    fact(
        ui,
        bold("Reputation"),
        "of 100",
        bold(format!("{}, grade {}", reputation.points(), reputation.grade())),
    )
    .on_hover_text(
        "Success raises it, failure lowers it, and a breach lowers it much. It sets pay, clauses and credit.",
    );
    standing::totals_ui(ui, campaign);
}
