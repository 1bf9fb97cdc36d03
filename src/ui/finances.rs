//! The Finances screen: the ledger, its totals, and past contracts.

use std::collections::BTreeMap;

use eframe::egui::Ui;

use super::table::{Column, Table};
use super::theme::{DETAIL_WIDTH, palette};
use super::widgets::{self, Tile, bold, caption, card, fact, muted, section, short_date, tall_card, tiles, tinted};
use crate::campaign::Campaign;
use crate::money::{CBills, Entry};

const TABLE: Table = Table(&[
    Column::text("Date", 104.0),
    Column::text("Account", 104.0),
    Column::wide("Entry"),
    Column::number("C-bills", 116.0),
]);

pub fn ui(ui: &mut Ui, campaign: &Campaign) {
    let (roster, entries) = (campaign.roster(), campaign.history().ledger.entries());
    card(ui, |ui| {
        ui.heading("Finances");
        tiles(
            ui,
            [
                Tile::new(campaign.cash(), "C-bills in cash")
                    .tinted((campaign.cash() < CBills::ZERO).then_some(palette(ui).bad)),
                Tile::new(campaign.net_worth(), "net worth").explained("Cash, and what the machines would sell for."),
                Tile::new(roster.monthly_salaries(), "salaries, on the 1st of each month"),
                Tile::new(roster.monthly_upkeep(), "upkeep, on the 1st of each month"),
            ],
        );
    });
    let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
    tall_card(&mut main, |ui| ledger_ui(ui, entries));
    tall_card(&mut side, |ui| widgets::scrolling(ui, "totals", |ui| totals_ui(ui, campaign, entries)));
}

fn ledger_ui(ui: &mut Ui, entries: &[Entry]) {
    let good = palette(ui).good;
    caption(ui, "Ledger");
    TABLE.header(ui);
    Table::body(ui, "ledger", entries.len(), |ui, newest_first| {
        let Entry { date, account, note, amount } = &entries[entries.len() - 1 - newest_first];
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

fn totals_ui(ui: &mut Ui, campaign: &Campaign, entries: &[Entry]) {
    let mut totals = BTreeMap::new();
    entries.iter().for_each(|entry| *totals.entry(entry.account).or_insert(CBills::ZERO) += entry.amount);
    caption(ui, "Since the founding");
    for (account, total) in totals {
        fact(ui, account.to_string(), "", total.to_string());
    }
    ui.separator();
    fact(ui, bold("Cash"), "", bold(campaign.cash().to_string()));
    let past = &campaign.history().contracts;
    if !past.is_empty() {
        section(ui, "Past contracts");
    }
    for contract in past.iter().rev() {
        ui.label(&contract.title);
        let outcome = format!("{}, {}", short_date(contract.end), contract.outcome);
        fact(ui, muted(outcome), "", contract.paid.to_string()).on_hover_text(format!(
            "From {}, with a score of {}.",
            short_date(contract.start),
            contract.score
        ));
    }
}
