//! The History screen: past contracts against their forecasts, battles, the fallen, standing, and the game master's log.

use eframe::egui::Ui;

use crate::campaign::{BattleCommand, BattleId, Campaign, Command, PastContract};
use crate::contract::Outcome;
use crate::report::count;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::books::books_ui;
use crate::ui::shared::page::Page;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{
    self, bold, capitalised, caption, fact, muted, section, segments, short_date, tall_card, tinted, title_bar,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Contracts,
    Battles,
    Fallen,
    Master,
}

#[derive(Default)]
pub struct HistoryScreen {
    tab: Tab,
    /// With none, the latest.
    contract: Option<usize>,
}

impl HistoryScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (campaign, history) = (page.campaign, page.campaign.history());
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH - 30.0);
        let selected = self.contract.or(history.contracts.len().checked_sub(1));
        tall_card(&mut main, |ui| {
            title_bar(ui, "History", |ui| {
                let log = (!history.interventions.is_empty()).then_some((Tab::Master, "Game master's log"));
                let tabs = [
                    (Tab::Fallen, "The fallen"),
                    (Tab::Battles, "Past battles"),
                    (Tab::Contracts, "Past service"),
                ];
                let tabs = log.into_iter().chain(tabs).map(|(tab, name)| (tab, name.into()));
                self.tab = segments(ui, self.tab, tabs).unwrap_or(self.tab);
            });
            match self.tab {
                Tab::Contracts => self.contracts_ui(ui, campaign, selected),
                Tab::Battles => battles_ui(ui, page),
                Tab::Fallen => fallen_ui(ui, campaign),
                Tab::Master => {
                    let table = Table(&[Column::text("Date", 104.0), Column::wide("What was done")][..]);
                    list_ui(ui, table, &history.interventions, "", |cells, _, (date, deed)| {
                        cells.text(muted(short_date(*date)));
                        cells.text(deed);
                    });
                }
            }
        });
        tall_card(&mut side, |ui| {
            widgets::scrolling(ui, "detail", |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if let Some(past) = selected
                    .and_then(|index| history.contracts.get(index))
                    .filter(|_| self.tab == Tab::Contracts)
                {
                    past_ui(ui, campaign, past);
                    ui.add_space(10.0);
                }
                renown_ui(ui, campaign);
            })
        });
    }

    fn contracts_ui(&mut self, ui: &mut Ui, campaign: &Campaign, selected: Option<usize>) {
        const TABLE: Table = Table(&[
            Column::text("Ended", 98.0),
            Column::wide("Mission"),
            Column::text("Outcome", 88.0),
            Column::number("Estimate", 100.0)
                .optional()
                .hint("The profit before losses that was shown on signing."),
            Column::number("Forecast", 100.0).hint("The median profit of the forecast that you had on signing."),
            Column::number("Result", 100.0).hint("The profit after repairs, losses and salvage."),
        ]);
        let (contracts, palette) = (&campaign.history().contracts, palette(ui));
        if contracts.is_empty() {
            ui.label(muted(format!(
                "Once a {} has ended, its forecast and its result are set side by side here.",
                campaign.words().contract
            )));
            return;
        }
        TABLE.header(ui);
        Table::body(ui, "contracts", contracts.len(), |ui, newest_first| {
            let index = contracts.len() - 1 - newest_first;
            let past = &contracts[index];
            let row = TABLE.selectable_row(ui, &past.title, selected == Some(index), |cells| {
                cells.text(muted(short_date(past.end)));
                cells.text(&past.title);
                let colour = if past.outcome == Outcome::Success {
                    palette.good
                } else {
                    palette.bad
                };
                cells.text(tinted(capitalised(&past.outcome.to_string()), colour));
                cells.text(muted(past.estimate.to_string()));
                cells.text(
                    past.expectation
                        .map_or_else(|| muted("none"), |it| it.profit[1].to_string().into()),
                );
                cells.figure(past.books.profit());
            });
            if row.clicked() {
                self.contract = Some(index);
            }
        });
    }
}

/// The newest first. `fill` is given each one's place too.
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
    let (battles, palette) = (&page.campaign.history().battles, palette(ui));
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
                battle.units.iter().filter(|it| it.disposition.is_lost()).count(),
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

fn fallen_ui(ui: &mut Ui, campaign: &Campaign) {
    const TABLE: Table = Table(&[
        Column::text("Date", 98.0),
        Column::wide("Name"),
        Column::wide("Fate"),
        Column::number("Battles", 64.0),
        Column::number("Kills", 56.0),
    ]);
    list_ui(
        ui,
        TABLE,
        &campaign.history().fallen,
        "Nobody has been lost.",
        |cells, _, fallen| {
            cells.text(muted(short_date(fallen.date)));
            cells.text(format!("{} {}", campaign.words().rank(fallen.rank), fallen.name));
            cells.text(&fallen.end);
            cells.figure(fallen.battles);
            cells.figure(fallen.kills);
        },
    );
}

fn past_ui(ui: &mut Ui, campaign: &Campaign, past: &PastContract) {
    ui.label(bold(&past.title));
    let record = format!("score {:+}, {}", past.score, count(past.warnings, "warning"));
    ui.label(muted(format!(
        "{}, from {}:\n{record}",
        past.employer.name,
        short_date(past.signed)
    )));
    books_ui(ui, campaign, &past.books);
    let Some(forecast) = past.expectation else { return };
    section(ui, &format!("The forecast, from {} plays", forecast.plays));
    fact(ui, "Chance of success", "", format!("{}%", forecast.success_percent));
    let [low, _, high] = forecast.profit.map(widgets::short_sum);
    fact(ui, "Profit", "8 times in 10", format!("{low} to {high}"));
    fact(
        ui,
        "Machines lost",
        "",
        format!("{:.1}", f64::from(forecast.machines_lost_tenths) / 10.0),
    );
}

fn renown_ui(ui: &mut Ui, campaign: &Campaign) {
    let renown = campaign.renown();
    caption(ui, "Reputation and standing");
    fact(
        ui,
        bold("Reputation"),
        "of 100",
        bold(format!("{}, grade {}", renown.reputation(), renown.grade())),
    )
    .on_hover_text(
        "Success raises it, failure lowers it, and a breach lowers it much. It sets pay, clauses and credit.",
    );
    for employer in campaign.faction().employers() {
        let note = if renown.is_shunned_by(employer) {
            "shuns you"
        } else {
            ""
        };
        fact(ui, &employer.name, note, format!("{:+}", renown.favour(employer))).on_hover_text(format!(
            "From −5 to +5. With your reputation, it pays {}% of its rate.",
            renown.pay_percent(employer)
        ));
    }
}
