//! The Finances screen: cash and net worth over time, the ledger and its totals, loans, and the way back from ruin.

use std::collections::BTreeMap;

use eframe::egui::{Button, Ui};

use crate::campaign::{Campaign, Command, FinanceCommand, MonthlyBalance, Solvency, long_date};
use crate::money::{Account, CBills, LedgerEntry};
use crate::report::count;
use crate::report::csv::CsvSheet;
use crate::ui::memo::remembered;
use crate::ui::shared::export::ExportSubject;
use crate::ui::shared::game_master::GameMasterEditor;
use crate::ui::shared::page::Page;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{
    self, Tile, bold, caption, card, chart, fact, muted, primary, section, short_date, sum_field, tall_card, tiles,
    tinted, title_bar,
};

const LEDGER_HEIGHT: f32 = 262.0;
const USUAL_LOAN: CBills = CBills(1_000_000);

const TABLE: Table = Table(&[
    Column::text("Date", 104.0),
    Column::text("Account", 104.0).optional(),
    Column::wide("Entry"),
    Column::number("C-bills", 116.0),
]);

#[derive(Default)]
pub struct FinancesScreen {
    to_borrow: Option<CBills>,
}

/// All that takes a pass over the roster or the ledger.
struct FinanceSummary {
    net_worth: CBills,
    monthly_costs: CBills,
    costs_explained: String,
    credit: CBills,
    is_failing: bool,
    totals: BTreeMap<Account, CBills>,
}

impl FinanceSummary {
    fn of(campaign: &Campaign) -> Self {
        let roster = campaign.roster();
        let monthly_costs = campaign.monthly_costs();
        let mut totals = BTreeMap::new();
        for entry in campaign.history().ledger.entries() {
            *totals.entry(entry.account).or_default() += entry.amount;
        }
        let salaries = roster.monthly_salaries();
        let upkeep = roster.monthly_upkeep();
        Self {
            net_worth: campaign.net_worth(),
            monthly_costs,
            costs_explained: format!(
                "Salaries {salaries}, upkeep {upkeep} and loans {}.",
                monthly_costs - salaries - upkeep
            ),
            credit: campaign.credit_left(),
            is_failing: campaign.is_failing(),
            totals,
        }
    }
}

impl FinancesScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let summary = remembered(ui, &(), || FinanceSummary::of(campaign));
        let entries = campaign.history().ledger.entries();
        let cash = campaign.cash();
        let net_worth = summary.net_worth;
        card(ui, |ui| {
            title_bar(ui, "Finances", |ui| {
                widgets::menu_button(ui, "Export CSV", |ui| {
                    page.export_button(ui, "Ledger…", ExportSubject::Sheet(CsvSheet::Ledger));
                    page.export_button(ui, "Roster of units…", ExportSubject::Sheet(CsvSheet::Units));
                });
                page.master_dialog(ui, "Change funds…", || GameMasterEditor::Funds(CBills::ZERO));
            });
            tiles(
                ui,
                [
                    Tile::new(cash, "C-bills in cash").tinted((cash < CBills::ZERO).then_some(palette(ui).bad)),
                    Tile::new(net_worth, "net worth")
                        .explained("Cash and what the machines and spares would sell for, less debts."),
                    Tile::new(summary.monthly_costs, "due on the 1st of each month")
                        .explained(&summary.costs_explained),
                    Tile::new(campaign.debt(), "owed on loans"),
                ],
            );
        });
        let [mut main, mut side] = widgets::with_details(ui, DETAIL_WIDTH);
        let [mut top, mut bottom] = widgets::stack(&mut main, LEDGER_HEIGHT);
        tall_card(&mut top, |ui| {
            let today = MonthlyBalance {
                date: campaign.date(),
                cash,
                net_worth,
            };
            chart::fortunes_ui(ui, &[&campaign.history().monthly_balances[..], &[today]].concat());
        });
        tall_card(&mut bottom, |ui| ledger_ui(ui, entries));
        tall_card(&mut side, |ui| {
            widgets::scrolling(ui, "side", |ui| {
                match campaign.solvency() {
                    Solvency::Bankrupt => bankrupt_ui(ui, page),
                    Solvency::Notice(day) if summary.is_failing => {
                        widgets::warning(
                            ui,
                            &format!("Unless things are put right, you are bankrupt on {}.", long_date(day)),
                        );
                        self.loans_ui(ui, page, summary.credit);
                    }
                    _ => self.loans_ui(ui, page, summary.credit),
                }
                totals_ui(ui, &summary.totals, cash);
            })
        });
    }

    fn loans_ui(&mut self, ui: &mut Ui, page: &mut Page, credit: CBills) {
        let campaign = page.campaign;
        caption(ui, "Loans");
        for (&id, loan) in campaign.loans() {
            ui.horizontal(|ui| {
                page.button(
                    ui,
                    Button::new("Repay").small(),
                    Command::Finance(FinanceCommand::Repay(id)),
                );
                let terms = format!("{}%, {}", loan.interest, count(loan.months_left, "month"));
                fact(ui, muted(terms), "", loan.balance.to_string())
                    .on_hover_text(format!("{} a month.", loan.payment()));
            });
        }
        fact(ui, "Credit left", "", credit.to_string())
            .on_hover_text("A share of what your machines would sell for. Reputation sets it, and the interest.");
        let mut sum = self.to_borrow.unwrap_or(USUAL_LOAN).min(credit);
        ui.horizontal(|ui| {
            if sum_field(ui, &mut sum, CBills::ZERO..=credit, "Sum to borrow").changed() {
                self.to_borrow = Some(sum);
            }
            page.button(ui, Button::new("Borrow"), Command::Finance(FinanceCommand::Borrow(sum)));
        });
        let loan = campaign.loan_of(sum);
        ui.label(
            muted(format!(
                "{} a month for {} months, at {}% a year.",
                loan.payment(),
                loan.months_left,
                loan.interest
            ))
            .small(),
        );
    }
}

fn bankrupt_ui(ui: &mut Ui, page: &mut Page) {
    caption(ui, "Bankrupt");
    let formation = &page.campaign.organisation().base().name;
    ui.label(format!(
        "The receivers will sell your dearest machines until the debts are met, and write off the rest. You keep \
         your people and at least a {formation}, with a year's cash for the machines that are left and those who \
             serve them."
    ));
    page.button(
        ui,
        primary(ui, "Start again"),
        Command::Finance(FinanceCommand::StartAgain),
    );
}

fn ledger_ui(ui: &mut Ui, entries: &[LedgerEntry]) {
    let good = palette(ui).good;
    caption(ui, "Ledger");
    TABLE.header(ui);
    Table::body(ui, "ledger", entries.len(), |ui, newest_first| {
        let LedgerEntry {
            date,
            account,
            note,
            amount,
        } = &entries[entries.len() - 1 - newest_first];
        TABLE.row(ui, |cells| {
            cells.text(muted(short_date(*date)));
            cells.text(muted(account.to_string()));
            cells.text(note);
            cells.text(if *amount > CBills::ZERO {
                tinted(format!("+{amount}"), good)
            } else {
                amount.to_string().into()
            });
        });
    });
}

fn totals_ui(ui: &mut Ui, totals: &BTreeMap<Account, CBills>, cash: CBills) {
    section(ui, "Since the founding");
    ui.spacing_mut().item_spacing.y = 2.0;
    for (account, total) in totals {
        fact(ui, account.to_string(), "", total.to_string());
    }
    ui.separator();
    fact(ui, bold("Cash"), "", bold(cash.to_string()));
}
