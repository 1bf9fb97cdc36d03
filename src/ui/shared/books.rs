//! What a contract has brought and cost, while it is in force and afterwards.

use eframe::egui::Ui;

use crate::campaign::Campaign;
use crate::contract::ContractAccounts;
use crate::report::count;
use crate::ui::widgets::{bold, capitalised, fact, muted};

pub fn books_ui(ui: &mut Ui, campaign: &Campaign, books: &ContractAccounts) {
    let words = campaign.vocabulary();
    fact(ui, capitalised(&words.pay), "", books.pay.to_string());
    fact(ui, "Passage and upkeep", "", (-books.costs).to_string());
    fact(ui, "Damage and losses", "", (-books.losses).to_string())
        .on_hover_text("The fall in what your machines would sell for.");
    fact(ui, "Loss cover", "", books.cover.to_string());
    fact(
        ui,
        capitalised(&words.salvage),
        &format!("of {}", books.salvage_found),
        books.salvage_taken.to_string(),
    );
    ui.separator();
    fact(ui, bold("Profit"), "", bold(books.profit().to_string()));
    fact(
        ui,
        muted("Lost"),
        "",
        muted(format!(
            "{}, {}",
            count(books.machines_lost, "machine"),
            count(books.people_lost, "pilot")
        )),
    );
}
