//! Keeps the forecast in step with the deployment, and shows its odds and its risks.

use std::sync::Arc;

use eframe::egui::{Align, Label, Layout, Ui};

use super::reserves::ReservesPane;
use crate::campaign::{BattleForecast, BattleForecastInput, BattleResult, Campaign, Refusal, UnitRisk};
use crate::money::with_separators;
use crate::report::{chance_in_brief, chance_in_full};
use crate::resolve::percentile;
use crate::ui::background::{ForecastInput, ForecastState, Forecaster, Report};
use crate::ui::memo::remembered;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{Ending, endings_ui, forecast_controls_ui};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, caption, chart, fact, muted, sentence, short_sum, tinted};

/// A risk from this share up is marked.
const GRAVE_RISK: f64 = 0.25;

#[derive(Default)]
pub struct BattleForecastPane {
    forecaster: Forecaster<BattleForecastInput>,
    pub reserves: ReservesPane,
}

impl ForecastInput for BattleForecastInput {
    type Figures = BattleForecast;
    const RUNS: u64 = BattleForecast::RUNS;

    fn figures_of_no_runs(&self) -> BattleForecast {
        self.empty_forecast()
    }

    fn runs_in(forecast: &BattleForecast) -> u64 {
        forecast.runs()
    }

    fn is_complete(forecast: &BattleForecast) -> bool {
        forecast.is_complete()
    }

    fn make_runs(&self, mut so_far: BattleForecast, report: Report<BattleForecast>) -> Result<(), String> {
        self.complete(&mut so_far, |forecast| report(forecast.clone()))
            .map_err(|no_room| no_room.to_string())
    }
}

impl BattleForecastPane {
    /// Cancels the forecast if the campaign has moved on from it.
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.reserves.pause();
        self.forecaster
            .set_input(campaign.battle_forecast_input().ok().map(Arc::new));
    }

    /// Starts the forecast that the deployment needs, and takes in its progress.
    pub fn update(&mut self, ui: &Ui, campaign: &Campaign) {
        let input = remembered(ui, &(), || campaign.battle_forecast_input().ok().map(Arc::new));
        self.forecaster.update(ui.ctx(), Option::clone(&input));
        let to_win = self
            .forecast()
            .map(|forecast| forecast.chance_of(BattleResult::Victory));
        self.reserves.update(ui, campaign, self.forecaster.state(), to_win);
    }

    pub fn forecast(&self) -> Option<&BattleForecast> {
        self.forecaster.figures()
    }

    /// Shows how far the forecast has got, and the chances of a win, a draw and a loss.
    pub fn odds_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        ui.horizontal(|ui| {
            caption(ui, "Forecast");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.status_ui(ui, campaign));
        });
        let results = [
            (BattleResult::Victory, "to win"),
            (BattleResult::Draw, "to draw"),
            (BattleResult::Defeat, "to lose"),
        ];
        let endings = results.map(|(result, note)| Ending {
            chance: self.forecast().map(|forecast| forecast.chance_of(result)),
            note: note.into(),
            colour: palette(ui).of_result(result),
        });
        endings_ui(ui, endings);
    }

    fn status_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        if self.forecaster.state() == Some(&ForecastState::Finished) {
            forecast_controls_ui(ui, &mut self.reserves.forecaster);
        } else {
            forecast_controls_ui(ui, &mut self.forecaster);
        }
        let fought = with_separators(self.forecaster.runs() as i64);
        let all = with_separators(BattleForecast::RUNS as i64);
        let text = match self.forecaster.state() {
            Some(ForecastState::Running) => muted(format!("{fought} of up to {all} battles")),
            Some(ForecastState::Stopped | ForecastState::Finished) => muted(format!("From {fought} battles")),
            Some(ForecastState::Failed(cause)) => {
                tinted(format!("No forecast. {}", sentence(cause)), palette(ui).warning)
            }
            None => match campaign.battle_forecast_input() {
                Ok(_) | Err(Refusal::NothingDeployed) => muted("Tick at least one formation above."),
                Err(refusal) => tinted(refusal.to_string(), palette(ui).warning),
            },
        };
        ui.add(Label::new(text).truncate());
    }

    /// Shows who may not come back, and what the battle may cost.
    pub fn risks_ui(&self, ui: &mut Ui, is_wide: bool) {
        let Some(forecast) = self.forecast() else {
            caption(ui, "Risks and cost");
            match self.forecaster.failure() {
                Some(cause) => widgets::warning(ui, &format!("The forecast failed. {}", sentence(cause))),
                None => {
                    ui.label(muted(
                        "Each unit's chance of being lost, and what the battle may cost, appear here with the forecast.",
                    ));
                }
            }
            return;
        };
        if is_wide {
            let [mut left, mut right] = widgets::split(ui, 172.0);
            RISKS.header(&mut left);
            Table::body(&mut left, "risks", forecast.risks.len(), |ui, row| {
                risk_ui(ui, forecast, &forecast.risks[row])
            });
            cost_ui(&mut right, forecast);
        } else {
            widgets::scrolling(ui, "risks", |ui| {
                RISKS.header(ui);
                Table::rows(ui, |ui| {
                    for risk in forecast.risks.iter() {
                        risk_ui(ui, forecast, risk);
                    }
                });
                cost_ui(ui, forecast);
            });
        }
    }
}

const RISKS: Table = Table(&[
    Column::wide("Unit"),
    Column::number("Lost", 72.0).hint("The chance that the machine is destroyed, captured or written off."),
    Column::text("Pilot", 108.0).optional(),
    Column::number("Killed", 64.0).hint("The chance that the pilot is killed."),
]);

fn risk_ui(ui: &mut Ui, forecast: &BattleForecast, risk: &UnitRisk) {
    let palette = palette(ui);
    let figure = |times| match forecast.chance(times) {
        chance if chance.share() >= GRAVE_RISK => tinted(chance_in_brief(chance), palette.bad),
        chance => chance_in_brief(chance).into(),
    };
    let row = RISKS.row(ui, |cells| {
        cells.text(&risk.name);
        cells.text(figure(risk.lost()));
        cells.text(muted(&risk.pilot));
        cells.text(figure(risk.killed));
    });
    row.on_hover_ui(|ui| {
        ui.set_width(340.0);
        for (who, what, times) in [
            (&risk.name, "destroyed", risk.destroyed),
            (&risk.name, "captured", risk.captured),
            (&risk.name, "written off", risk.written_off),
            (&risk.pilot, "killed", risk.killed),
            (&risk.pilot, "taken prisoner", risk.taken_prisoner),
            (&risk.pilot, "wounded", risk.wounded_survivors),
        ] {
            fact(ui, who, what, chance_in_full(forecast.chance(times)));
        }
    });
}

fn cost_ui(ui: &mut Ui, forecast: &BattleForecast) {
    caption(ui, "Repairs, losses and fees");
    chart::histogram_ui(ui, "Spread of the cost", forecast.costs(), 84.0, palette(ui).friend);
    ui.spacing_mut().item_spacing.y = 0.0;
    fact(ui, "Half are within", "", short_sum(forecast.cost_within(50)));
    fact(ui, "9 in 10 are within", "", short_sum(forecast.cost_within(90)));
    let cost = forecast.cost();
    fact(
        ui,
        widgets::bold("Expected cost"),
        "",
        widgets::bold(short_sum(cost.total())),
    )
    .on_hover_ui(|ui| {
        ui.set_width(330.0);
        widgets::itemised(ui, &cost, "On average, with losses");
        let bill = percentile(forecast.repair_bills(), 50);
        ui.label(muted(format!("Half of the repair bills are within {bill} C-bills.")));
    });
}
