//! What a contract has done to net worth, while it is in force and afterwards.

use eframe::egui::Ui;

use crate::campaign::{Campaign, ProfitStatement};
use crate::report::count;
use crate::ui::widgets::{fact, itemised, muted};

pub fn books_ui(ui: &mut Ui, campaign: &Campaign, statement: &ProfitStatement) {
    itemised(ui, &statement.itemised(campaign.vocabulary()), "Profit");
    let machines = count(statement.accounts.machines_lost, "machine");
    let pilots = count(statement.accounts.people_lost, "pilot");
    fact(ui, muted("Lost"), "", muted(format!("{machines}, {pilots}")));
}
