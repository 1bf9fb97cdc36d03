//! Past contracts and the times between them, which add up to the change in net worth.

use eframe::egui::Ui;

use crate::campaign::{Campaign, PastContract, Period, PeriodKind};
use crate::contract::ContractOutcome;
use crate::money::CBills;
use crate::ui::memo::remembered;
use crate::ui::theme::{ROW_HEIGHT, palette};
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, PROFIT, bold, capitalised, muted, short_date, tinted};

const TABLE: Table = Table(&[
    Column::text("Ended", 98.0),
    Column::wide("Mission"),
    Column::text("Outcome", 88.0),
    Column::number("Estimate", 100.0)
        .optional()
        .hint("The profit before losses that was shown on signing."),
    Column::number("Forecast", 100.0).hint("The median profit of the forecast that you had on signing."),
    Column::number("Result", 108.0).hint(PROFIT),
]);
const SIDE_WORK: &str = "Side work is in brackets, since it is part of the result for the time in which it ran.";
const REMAINDER: &str = "The results before this one come from an earlier version, which left out purchases, hiring and \
    interest. Those are here, with the time between contracts.";

/// `selected` and what is returned, if a row is clicked, are places among the past contracts.
pub fn ui(ui: &mut Ui, campaign: &Campaign, selected: Option<usize>) -> Option<usize> {
    let contracts = &campaign.history().contracts;
    if contracts.is_empty() {
        ui.label(muted(format!(
            "Once a {} has ended, its forecast and its result are set side by side here.",
            campaign.vocabulary().contract
        )));
        return None;
    }
    let periods = remembered(ui, &(), || campaign.periods());
    let mut clicked = None;
    let [mut list, mut foot] = widgets::stack(ui, ROW_HEIGHT + 8.0);
    TABLE.header(&mut list);
    Table::body(&mut list, "contracts", periods.len(), |ui, newest_first| {
        let period = &periods[periods.len() - 1 - newest_first];
        match period.kind {
            PeriodKind::Past(index) | PeriodKind::SideWork(index) => {
                if contract_ui(ui, &contracts[index], period, selected == Some(index)) {
                    clicked = Some(index);
                }
            }
            PeriodKind::InForce => {
                TABLE.row(ui, |cells| other_cells(cells, period, "The work in hand, so far"));
            }
            PeriodKind::Between => {
                TABLE.row(ui, |cells| other_cells(cells, period, "Between jobs"));
            }
            PeriodKind::Remainder => {
                let row = TABLE.row(ui, |cells| other_cells(cells, period, "All else until then"));
                row.on_hover_text(REMAINDER);
            }
        }
    });
    total_ui(&mut foot, campaign, &periods);
    clicked
}

/// Returns whether the row was clicked.
fn contract_ui(ui: &mut Ui, past: &PastContract, period: &Period, is_selected: bool) -> bool {
    let colour = if past.outcome == ContractOutcome::Success {
        palette(ui).good
    } else {
        palette(ui).bad
    };
    let mut row = TABLE.selectable_row(ui, &past.title, is_selected, |cells| {
        cells.text(muted(short_date(past.end)));
        cells.text(&past.title);
        cells.text(tinted(capitalised(&past.outcome.to_string()), colour));
        cells.text(muted(past.estimate.to_string()));
        match past.expectation {
            Some(forecast) => cells.figure(forecast.profit.median),
            None => cells.text(muted("none")),
        }
        if period.counts_toward_the_total() {
            cells.figure(period.profit);
        } else {
            cells.text(muted(format!("({})", period.profit)));
        }
    });
    if !period.counts_toward_the_total() {
        row = row.on_hover_text(SIDE_WORK);
    }
    row.clicked()
}

fn other_cells(cells: &mut Cells, period: &Period, title: &str) {
    cells.text(muted(short_date(period.end)));
    cells.text(muted(title));
    cells.skip();
    cells.skip();
    cells.skip();
    cells.figure(period.profit);
}

fn total_ui(ui: &mut Ui, campaign: &Campaign, periods: &[Period]) {
    let counted = periods.iter().filter(|period| period.counts_toward_the_total());
    let total: CBills = counted.map(|period| period.profit).sum();
    let founding = campaign.worth_at_founding();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.separator();
    Table(&[Column::text("", 160.0), Column::wide(""), Column::number("", 140.0)]).row(ui, |cells| {
        cells.text(bold("Change in net worth"));
        cells.text(muted(format!("from {founding} to {}", founding + total)));
        cells.text(bold(total.to_string()));
    });
}
