//! Plays the selected offer out in the background, and shows how it went.

use std::sync::Arc;

use eframe::egui::{Align, Layout, Ui};

use crate::campaign::Campaign;
use crate::contract::{ForecastSummary, OfferId, ProfitRange};
use crate::money::CBills;
use crate::staff::{ContractForecast, ContractForecastInput};
use crate::ui::background::{ForecastInput, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{forecast_controls_ui, margin, percent, with_margin};
use crate::ui::widgets::{self, Tile, caption, chart, muted, sentence, short_sum, tiles};

const BEFORE_THE_FIGURES: &str = "The staff plays the whole of it on copies of your force, with real battles and \
    repairs. The first figures come after ten plays.";
const RUIN: &str = "Ruin is bankruptcy, or ending with less than half of today's net worth. Pilots lost are those \
    killed, or taken and never given back.";

#[derive(Default)]
pub struct ContractForecastPane {
    forecaster: Forecaster<ContractForecastInput>,
}

impl ForecastInput for ContractForecastInput {
    type Figures = ContractForecast;
    const RUNS: u64 = ContractForecast::PLAYS;

    fn figures_of_no_runs(&self) -> ContractForecast {
        ContractForecast::default()
    }

    fn runs_in(contract_forecast: &ContractForecast) -> u64 {
        contract_forecast.plays.len() as u64
    }

    fn make_runs(&self, so_far: ContractForecast, report: Report<ContractForecast>) -> Result<(), String> {
        let report_with_earlier = |added: &ContractForecast| {
            let plays = [&so_far.plays[..], &added.plays].concat();
            report(ContractForecast { plays })
        };
        match self.run(Self::runs_in(&so_far)..Self::RUNS, report_with_earlier) {
            Ok(_) => Ok(()),
            Err(refusal) => Err(refusal.to_string()),
        }
    }
}

impl ContractForecastPane {
    /// Frees the cores while no offer is in view. The plays so far are kept.
    pub fn pause(&mut self) {
        self.forecaster.set_input(None);
    }

    /// Sums up the forecast that is in view.
    pub fn expectation(&self) -> Option<ForecastSummary> {
        self.forecaster.figures()?.expectation()
    }

    pub fn ui(&mut self, ui: &mut Ui, campaign: &Campaign, offer: OfferId) {
        let input = remembered(ui, &offer, || ContractForecastInput::new(campaign, offer).map(Arc::new));
        self.forecaster.update(ui.ctx(), Result::as_ref(&input).ok().cloned());
        if let Err(refusal) = &*input {
            return widgets::warning(ui, &format!("No forecast. {refusal}"));
        }
        ui.horizontal(|ui| {
            match self.forecaster.runs() {
                0 => caption(ui, "If you take it"),
                plays => caption(ui, &format!("If you take it · played out {plays} times")),
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                forecast_controls_ui(ui, &mut self.forecaster)
            });
        });
        if let Some(cause) = self.forecaster.failure() {
            widgets::warning(ui, &format!("The forecast failed. {}", sentence(cause)));
        } else if let Some(contract_forecast) = self.forecaster.figures()
            && let Some(expectation) = contract_forecast.expectation()
        {
            figures_ui(ui, contract_forecast, expectation);
        } else {
            ui.label(muted(BEFORE_THE_FIGURES));
        }
    }
}

fn figures_ui(ui: &mut Ui, contract_forecast: &ContractForecast, expectation: ForecastSummary) {
    let palette = palette(ui);
    let success = contract_forecast.success();
    let success_tile = Tile::new(percent(success), format!("succeeds, ± {}", margin(success)))
        .tinted(Some(palette.health(success.share() as f32)))
        .explained(format!(
            "{} of {} plays. The margin is for 95% confidence.",
            success.times, success.runs
        ));

    let ProfitRange { low, median, high } = expectation.profit;
    let (mean_profit, profit_margin) = contract_forecast.mean(|play| play.profit.0 as f64);
    let sign = if median > CBills::ZERO { "+" } else { "" };
    let profit_tile = Tile::new(format!("{sign}{}", short_sum(median)), "median profit").explained(format!(
        "Eight plays in ten fell between {low} and {high}. The mean is {} ± {}. \
         Machines are reckoned at what they would sell for.",
        short_sum(CBills::rounded(mean_profit)),
        short_sum(CBills::rounded(profit_margin))
    ));

    let (machines, machines_margin) = contract_forecast.mean(|play| play.machines_lost.into());
    let losses_tile = Tile::new(format!("{machines:.1}"), format!("units lost, ± {machines_margin:.1}"))
        .tinted(Some(palette.bad))
        .explained("Destroyed, captured or written off, on average.");
    tiles(ui, [success_tile, profit_tile, losses_tile]);

    let (pilots, pilots_margin) = contract_forecast.mean(|play| play.people_lost.into());
    let ruin = with_margin(contract_forecast.ruin());
    ui.label(format!(
        "Pilots lost: {pilots:.1} ± {pilots_margin:.1}  ·  Chance of ruin: {ruin}"
    ))
    .on_hover_text(RUIN);
    caption(ui, "Profit after repairs, losses and salvage");
    chart::histogram_ui(
        ui,
        "Spread of the profit",
        &contract_forecast.profits(),
        ui.available_height(),
        palette.good,
    );
}
