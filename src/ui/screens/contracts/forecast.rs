//! Plays the offers out in the background, and shows how they went.

use std::sync::{Arc, Mutex};

use eframe::egui::{Align, Layout, Ui};

use crate::campaign::Campaign;
use crate::contract::{ForecastSummary, Offer, OfferId, ProfitRange};
use crate::money::CBills;
use crate::report::chance_in_full;
use crate::staff::{ContractForecast, OfferForecasts, OfferForecastsInput, Prospect};
use crate::ui::background::{ForecastInput, ForecastState, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::forecast_controls_ui;
use crate::ui::widgets::table::{Cells, Column};
use crate::ui::widgets::{self, PROFIT, Tile, caption, chart, muted, sentence, short_sum, signed_sum, tiles, tinted};

const BEFORE_THE_FIGURES: &str = "The staff plays the whole of it on copies of your force, with real battles and \
    repairs. The first figures come after a few plays.";
const RUIN: &str = "Ruin is bankruptcy, or ending with less than half of today's net worth.";
const PILOTS: &str = "Pilots lost are those killed, or taken and never given back.";
const SIDE_WORK: &str = "Each play serves out the work in hand twice, with this side work and without it. The profit \
    and the ruin are the difference.";

/// The columns of the offers' table that [`ContractForecastPane::cells`] fills.
pub const PROFIT_COLUMN: Column = Column::number("Profit", 76.0)
    .hint("The forecast's median change in net worth, after repairs, losses, replacements and salvage.");
pub const SUCCESS_COLUMN: Column = Column::number("Success", 88.0).hint("The forecast's chance that it succeeds.");
pub const RUIN_COLUMN: Column = Column::number("Ruin", 88.0).hint(RUIN);

#[derive(Default)]
pub struct ContractForecastPane {
    forecaster: Forecaster<OffersToPlay>,
    /// The work in the background reads this, so that selecting another offer loses none of it.
    selected: Arc<Mutex<Option<OfferId>>>,
}

struct OffersToPlay {
    input: OfferForecastsInput,
    selected: Arc<Mutex<Option<OfferId>>>,
}

/// The selection changes the order of the work, and none of its figures.
impl PartialEq for OffersToPlay {
    fn eq(&self, other: &Self) -> bool {
        self.input == other.input
    }
}

impl ForecastInput for OffersToPlay {
    type Figures = OfferForecasts;
    const RUNS: u64 = ContractForecast::PLAYS;

    fn figures_of_no_runs(&self) -> OfferForecasts {
        self.input.with_no_plays()
    }

    fn runs_in(forecasts: &OfferForecasts) -> u64 {
        forecasts.mean_plays()
    }

    fn make_runs(&self, mut so_far: OfferForecasts, report: Report<OfferForecasts>) -> Result<(), String> {
        let selected = || *self.selected.lock().ok()?;
        self.input
            .run(&mut so_far, Self::RUNS, selected, |forecasts| report(forecasts.clone()));
        Ok(())
    }
}

impl ContractForecastPane {
    /// Frees the cores while no offer is in view. The plays so far are kept.
    pub fn pause(&mut self) {
        self.forecaster.set_input(None);
    }

    /// Starts the forecasts that today's offers need, and takes in their progress.
    pub fn update(&mut self, ui: &Ui, campaign: &Campaign, selected: OfferId) {
        if let Ok(mut shared) = self.selected.lock() {
            *shared = Some(selected);
        }
        let input = remembered(ui, &(), || OffersToPlay {
            input: OfferForecastsInput::new(campaign),
            selected: self.selected.clone(),
        });
        self.forecaster.update(ui.ctx(), Some(input));
    }

    /// Returns `None` until the offer has figures.
    pub fn forecast(&self, offer: OfferId) -> Option<&ContractForecast> {
        let forecast = self.forecaster.figures()?.of(offer)?.as_ref().ok()?;
        (forecast.runs() > 0).then_some(forecast)
    }

    pub fn prospect(&self, offer: OfferId) -> Prospect {
        self.forecast(offer)
            .map_or(Prospect::TooEarlyToTell, ContractForecast::prospect)
    }

    /// Whether more plays of the offer are on their way.
    pub fn is_playing(&self, offer: OfferId) -> bool {
        self.forecaster.state() == Some(&ForecastState::Running) && self.failure(offer).is_none()
    }

    fn failure(&self, offer: OfferId) -> Option<&str> {
        match self.forecaster.figures().and_then(|forecasts| forecasts.of(offer)) {
            Some(Err(cause)) => Some(cause),
            _ => self.forecaster.failure(),
        }
    }

    /// Fills an offer's profit, success and ruin.
    pub fn cells(&self, cells: &mut Cells, offer: OfferId) {
        let Some(forecast) = self.forecast(offer) else {
            let sign = if self.is_playing(offer) { "…" } else { "–" };
            for _ in 0..3 {
                cells.text(muted(sign));
            }
            return;
        };
        let median = forecast.median_profit();
        cells.with(|ui| {
            let palette = palette(ui);
            let colour = if median < CBills::ZERO {
                palette.bad
            } else {
                palette.text
            };
            ui.label(tinted(signed_sum(median), colour));
        });
        cells.figure(chance_in_full(forecast.success()));
        cells.figure(chance_in_full(forecast.ruin()));
    }

    pub fn ui(&mut self, ui: &mut Ui, offer: &Offer) {
        ui.horizontal(|ui| {
            let title = if offer.is_subcontract {
                "What it adds"
            } else {
                "If you take it"
            };
            match self.forecast(offer.id) {
                None => caption(ui, title),
                Some(forecast) => caption(ui, &format!("{title} · played out {} times", forecast.runs())),
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                forecast_controls_ui(ui, &mut self.forecaster)
            });
        });
        if let Some(cause) = self.failure(offer.id) {
            widgets::warning(ui, &format!("The forecast failed. {}", sentence(cause)));
        } else if let Some(contract_forecast) = self.forecast(offer.id)
            && let Some(expectation) = contract_forecast.expectation()
        {
            figures_ui(ui, offer, contract_forecast, expectation);
        } else {
            ui.label(muted(BEFORE_THE_FIGURES));
        }
    }
}

fn figures_ui(ui: &mut Ui, offer: &Offer, contract_forecast: &ContractForecast, expectation: ForecastSummary) {
    let palette = palette(ui);
    let success = contract_forecast.success();
    let success_tile = Tile::new(chance_in_full(success), "succeeds")
        .tinted(Some(palette.health(success.share() as f32)))
        .explained(format!(
            "{} of {} plays. The range or margin is for 95% confidence.",
            success.times, success.runs
        ));

    let ProfitRange { low, median, high } = expectation.profit;
    let (mean_profit, profit_margin) = contract_forecast.mean(|play| play.profit.0 as f64);
    let profit_tile = Tile::new(signed_sum(median), "median profit").explained(format!(
        "Eight plays in ten fell between {low} and {high}. The mean is {} ± {}. \
         {PROFIT}",
        short_sum(CBills::rounded(mean_profit)),
        short_sum(CBills::rounded(profit_margin))
    ));

    let (_, machines_margin) = contract_forecast.mean(|play| play.machines_lost.into());
    let machines = f64::from(expectation.machines_lost_tenths) / 10.0;
    let losses_tile = Tile::new(format!("{machines:.1}"), format!("units lost, ± {machines_margin:.1}"))
        .tinted(Some(palette.bad))
        .explained("Destroyed, captured or written off, on average.");
    tiles(ui, [success_tile, profit_tile, losses_tile]);

    let (pilots, pilots_margin) = contract_forecast.mean(|play| play.people_lost.into());
    let ruin = chance_in_full(contract_forecast.ruin());
    ui.label(format!(
        "Pilots lost: {pilots:.1} ± {pilots_margin:.1}  ·  Chance of ruin: {ruin}"
    ))
    .on_hover_text(format!("{PILOTS} {RUIN}"));
    if offer.is_subcontract {
        ui.label(muted(SIDE_WORK).small());
    }
    caption(ui, "Profit: the change in net worth");
    chart::histogram_ui(
        ui,
        "Spread of the profit",
        &contract_forecast.profits(),
        ui.available_height(),
        palette.good,
    );
}
