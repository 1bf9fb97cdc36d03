//! The reckoning of a contract that has just ended.

use eframe::egui::Ui;

use crate::campaign::PastContract;
use crate::contract::ContractOutcome;
use crate::money::CBills;
use crate::report::count;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::books::books_ui;
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, PROFIT, Tile, capitalised, signed_sum, tiles, title_bar};

pub fn ui(ui: &mut Ui, page: &mut Page, past: &PastContract, reputation_before: u8) {
    title_bar(ui, &format!("The reckoning: {}", past.title), |ui| {
        if ui.button("Done").on_hover_text("History keeps it.").clicked() {
            page.act(SessionAction::CloseReckoning);
        }
    });
    let palette = palette(ui);
    let colour = |is_good| Some(if is_good { palette.good } else { palette.bad });
    let record = format!("score {:+}, {}", past.score, count(past.warnings, "warning"));
    let outcome = Tile::new(capitalised(&past.outcome.to_string()), record)
        .tinted(colour(past.outcome == ContractOutcome::Success));
    let expected = match past.expectation {
        Some(forecast) => format!("profit; forecast {}", signed_sum(forecast.profit.median)),
        None => "profit".into(),
    };
    let profit = Tile::new(signed_sum(past.profit()), expected)
        .tinted(colour(past.profit() >= CBills::ZERO))
        .explained(PROFIT);
    let reputation = page.campaign.reputation().points();
    let reputation = Tile::new(format!("{reputation_before} to {reputation}"), "your reputation");
    tiles(ui, [outcome, profit, reputation]);
    widgets::scrolling(ui, "reckoning", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        books_ui(ui, page.campaign, &past.statement());
    });
}
