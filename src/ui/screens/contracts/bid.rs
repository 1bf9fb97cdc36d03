//! The dialog in which a Clan commander bids for a trial, with the pay, the honour and the odds of each bid.

use std::sync::Arc;

use eframe::egui::{Align, Button, Layout, Ui};

use crate::campaign::{Campaign, Command, ContractCommand};
use crate::contract::{Bid, Offer, OfferId};
use crate::force::FormationLevel;
use crate::money::CBills;
use crate::report::chance_in_full;
use crate::staff::{BidOdds, BidOddsInput, ContractForecast};
use crate::ui::background::{ForecastInput, ForecastState, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::forecast_controls_ui;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, PROFIT, bold, chip, dialog_buttons, muted, sentence, signed_sum, tinted};

const WIDTH: f32 = 720.0;
const TABLE: Table = Table(&[
    Column::wide("For each sector"),
    Column::number("Pay", 104.0).hint("All that the trial pays, in C-bills."),
    Column::number("Honour", 62.0).hint("What a success adds to your reputation, beyond the usual."),
    Column::number("Success", 96.0),
    Column::number("Median profit", 96.0).hint(PROFIT),
    Column::number("Ruin", 96.0).hint("Bankruptcy, or ending with less than half of today's net worth."),
    Column::number("", 100.0),
]);

pub struct BidDialog {
    offer: OfferId,
    forecaster: Forecaster<BidOddsInput>,
}

impl ForecastInput for BidOddsInput {
    type Figures = BidOdds;
    const RUNS: u64 = ContractForecast::PLAYS;

    fn figures_of_no_runs(&self) -> BidOdds {
        BidOdds::with_no_plays()
    }

    fn runs_in(odds: &BidOdds) -> u64 {
        odds.mean_plays()
    }

    fn make_runs(&self, so_far: BidOdds, report: Report<BidOdds>) -> Result<(), String> {
        self.run(so_far, |odds| report(odds.clone()))
            .map_err(|refusal| refusal.to_string())
    }
}

impl Dialog for BidDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let campaign = page.campaign;
        let Some(offer) = campaign.offers().iter().find(|offer| offer.id == self.offer) else {
            return ui.close();
        };
        let input = remembered(ui, &offer.id, || BidOddsInput::new(campaign, offer.id).map(Arc::new));
        self.forecaster.update(ui.ctx(), Result::as_ref(&input).ok().cloned());

        ui.set_width(WIDTH);
        ui.heading(format!("Bid for {}", offer.title()));
        ui.label(muted(
            "A bid is the most that you will field for each sector of a battle, and no reserve joins it. The enemy is \
             the same whatever you bid, so a lower bid brings more pay and honour, and more risk.",
        ));
        TABLE.header(ui);
        Table::rows(ui, |ui| {
            for bid in BidOdds::choices() {
                self.choice_ui(ui, page, offer, bid);
            }
        });
        if let Err(refusal) = &*input {
            widgets::warning(ui, &format!("No forecast. {refusal}"));
        } else if let Some(cause) = self.forecaster.failure() {
            widgets::warning(ui, &format!("The forecast failed. {}", sentence(cause)));
        } else {
            ui.horizontal(|ui| {
                ui.label(muted(match self.forecaster.runs() {
                    0 | 1 => "The staff is playing the trial out under each bid.".into(),
                    plays => format!("Each has been played out about {plays} times, with the same dice."),
                }));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    forecast_controls_ui(ui, &mut self.forecaster)
                });
            });
        }
        dialog_buttons(ui, |_| {});
    }
}

impl BidDialog {
    pub fn new(offer: OfferId) -> Self {
        Self {
            offer,
            forecaster: Forecaster::default(),
        }
    }

    fn choice_ui(&self, ui: &mut Ui, page: &mut Page, offer: &Offer, bid: Option<Bid>) {
        let campaign = page.campaign;
        let name = name_of(bid, campaign.organisation().base());
        let pay = remembered(ui, &(offer.id, bid), || pay_under(campaign, offer, bid));
        TABLE.row(ui, |cells| {
            cells.text(bold(&name));
            cells.figure(pay.map_or("–".into(), |pay| pay.to_string()));
            cells.figure(bid.map_or("–".into(), |bid| format!("+{}", bid.reward().honour)));
            self.odds_cells(cells, bid);
            cells.with(|ui| {
                if bid == offer.bid {
                    chip(ui, "Your choice", palette(ui).good);
                } else {
                    let command = Command::Contract(ContractCommand::Bid(offer.id, bid));
                    page.button(ui, Button::new("Choose"), command)
                        .accessible_name(format!("Choose {}", name.to_lowercase()));
                }
            });
        });
    }

    fn odds_cells(&self, cells: &mut Cells, bid: Option<Bid>) {
        let Some(forecast) = self.forecaster.figures().and_then(|odds| odds.of(bid)) else {
            let is_running = self.forecaster.state() == Some(&ForecastState::Running);
            for _ in 0..3 {
                cells.text(muted(if is_running { "…" } else { "–" }));
            }
            return;
        };
        let profit = forecast.median_profit();
        cells.figure(chance_in_full(forecast.success()));
        cells.with(|ui| {
            let palette = palette(ui);
            let colour = if profit < CBills::ZERO {
                palette.bad
            } else {
                palette.text
            };
            ui.label(tinted(signed_sum(profit), colour));
        });
        cells.figure(chance_in_full(forecast.ruin()));
    }
}

/// Writes "No bid" or "4 points".
pub fn name_of(bid: Option<Bid>, formation: &FormationLevel) -> String {
    match bid {
        Some(bid) => format!("{} points", bid.points(formation)),
        None => "No bid".into(),
    }
}

fn pay_under(campaign: &Campaign, offer: &Offer, bid: Option<Bid>) -> Option<CBills> {
    let offer = Offer { bid, ..offer.clone() };
    Some(campaign.price_offer(&offer).ok()?.quote.pay.total())
}
