//! Keeps the forecast in step with the deployment, and shows its odds and its risks.

use eframe::egui::{Align, Button, Context, Label, Layout, Ui};

use crate::battle::NoRoom;
use crate::campaign::{BattleResult, Campaign, Forecast, Refusal, Risk, Trial};
use crate::money::with_separators;
use crate::ui::background::Job;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{self, percent, progress_ui, with_margin};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, caption, chart, fact, muted, tiles, tinted};

/// Finished forecasts are kept, so that the player can go back and forth between deployments.
const MOST_KEPT: usize = 24;
/// A risk from this share up is marked.
const GRAVE_RISK: f64 = 0.25;

#[derive(Default)]
pub struct Forecaster {
    current: Option<(Trial, State)>,
    finished: Vec<(Trial, Forecast)>,
}

enum State {
    Running(Job<Forecast, Result<(), NoRoom>>),
    /// With all its runs, or as many as the player waited for.
    Finished(Forecast),
    Failed(String),
}

impl State {
    fn running(mut so_far: Forecast, trial: Trial) -> Self {
        Self::Running(Job::start(move |outbox| {
            let _ = outbox.post(so_far.clone());
            trial.run(so_far.runs()..Forecast::RUNS, &mut so_far, |forecast| {
                outbox.post(forecast.clone())
            })
        }))
    }
}

impl Forecaster {
    /// Calls the forecast off if the campaign has moved on from it.
    pub fn drop_stale(&mut self, campaign: &Campaign) {
        self.current
            .take_if(|(trial, _)| campaign.trial().as_ref() != Ok(trial));
    }

    /// Starts the forecast that the deployment needs, and takes in its progress.
    pub fn update(&mut self, context: &Context, campaign: &Campaign) {
        if self.current.is_none() {
            self.current = campaign.trial().ok().map(|trial| (trial.clone(), self.start(trial)));
        }
        let Some((trial, state)) = &mut self.current else {
            return;
        };
        let State::Running(job) = state else { return };
        *state = match (job.poll(context), job.progress()) {
            (Some(Ok(Ok(()))), Some(forecast)) => {
                self.finished.truncate(MOST_KEPT - 1);
                self.finished.insert(0, (trial.clone(), forecast.clone()));
                State::Finished(forecast.clone())
            }
            (Some(Ok(Err(no_room))), _) => State::Failed(no_room.to_string()),
            (Some(Err(stopped)), _) => State::Failed(stopped.to_string()),
            _ => return,
        };
    }

    fn start(&self, trial: Trial) -> State {
        match self.finished.iter().find(|(known, _)| *known == trial) {
            Some((_, forecast)) => State::Finished(forecast.clone()),
            None => State::running(trial.blank(), trial),
        }
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        match &self.current.as_ref()?.1 {
            State::Running(job) => job.progress(),
            State::Finished(forecast) => Some(forecast),
            State::Failed(_) => None,
        }
        .filter(|forecast| forecast.runs() > 0)
    }

    /// A line on how far it has got, and win, draw and loss.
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
        let tile = |(result, note)| {
            chance::tile(
                ui,
                self.forecast().map(|it| it.chance_of(result)),
                note,
                palette(ui).of_result(result),
            )
        };
        tiles(ui, results.map(tile));
    }

    fn status_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        self.stop_button_ui(ui);
        let runs = self.forecast().map_or(0, Forecast::runs);
        let [fought, all] = [runs, Forecast::RUNS].map(|runs| with_separators(runs as i64));
        let text = match self.current.as_ref().map(|(_, state)| state) {
            Some(State::Running(_)) => {
                progress_ui(ui, runs as f32 / Forecast::RUNS as f32, "Progress of the forecast");
                muted(format!("{fought} of {all} battles"))
            }
            Some(State::Finished(_)) => muted(format!("From {fought} battles")),
            Some(State::Failed(cause)) => tinted(format!("No forecast: {cause}."), palette(ui).warning),
            None => match campaign.trial() {
                Ok(_) | Err(Refusal::NothingDeployed) => muted("Tick at least one formation above."),
                Err(refusal) => tinted(refusal.to_string(), palette(ui).warning),
            },
        };
        ui.add(Label::new(text).truncate());
    }

    fn stop_button_ui(&mut self, ui: &mut Ui) {
        let Some((trial, state)) = &mut self.current else {
            return;
        };
        let mut is_clicked = |label| ui.add(Button::new(label).small()).clicked();
        *state = match state {
            State::Running(job) if is_clicked("Stop") => {
                State::Finished(job.progress().cloned().unwrap_or_else(|| trial.blank()))
            }
            State::Finished(so_far) if so_far.runs() < Forecast::RUNS && is_clicked("Go on") => {
                State::running(so_far.clone(), trial.clone())
            }
            _ => return,
        };
        ui.request_repaint();
    }

    /// Who may not come back, and what the battle may cost.
    pub fn risks_ui(&self, ui: &mut Ui, is_wide: bool) {
        let Some(forecast) = self.forecast() else {
            caption(ui, "Risks and cost");
            ui.label(muted(
                "Each unit's chance of being lost, and the repair bill, appear here with the forecast.",
            ));
            return;
        };
        if is_wide {
            let [mut left, mut right] = widgets::split(ui, 192.0);
            RISKS.header(&mut left);
            Table::body(&mut left, "risks", forecast.risks.len(), |ui, row| {
                risk_ui(ui, forecast, &forecast.risks[row])
            });
            cost_ui(&mut right, forecast);
        } else {
            widgets::scrolling(ui, "risks", |ui| {
                RISKS.header(ui);
                Table::rows(ui, |ui| {
                    forecast.risks.iter().for_each(|risk| risk_ui(ui, forecast, risk))
                });
                cost_ui(ui, forecast);
            });
        }
    }
}

const RISKS: Table = Table(&[
    Column::wide("Unit"),
    Column::number("Lost", 52.0).hint("The chance that the machine is destroyed, captured or written off."),
    Column::text("Pilot", 112.0).optional(),
    Column::number("Killed", 52.0).hint("The chance that the pilot is killed."),
]);

fn risk_ui(ui: &mut Ui, forecast: &Forecast, risk: &Risk) {
    let palette = palette(ui);
    let figure = |times| match forecast.chance(times) {
        chance if chance.share() >= GRAVE_RISK => tinted(percent(chance), palette.bad),
        chance => percent(chance).into(),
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
            (&risk.pilot, "taken prisoner", risk.taken),
            (&risk.pilot, "wounded", risk.wounded),
        ] {
            fact(ui, who, what, with_margin(forecast.chance(times)));
        }
    });
}

fn cost_ui(ui: &mut Ui, forecast: &Forecast) {
    caption(ui, "Repair bill, in C-bills");
    chart::histogram_ui(
        ui,
        "Spread of the repair bill",
        forecast.bills(),
        84.0,
        palette(ui).friend,
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    fact(ui, "Half are within", "", forecast.bill_within(50).to_string());
    fact(ui, "9 in 10 are within", "", forecast.bill_within(90).to_string());
    let cost = forecast.cost();
    fact(
        ui,
        widgets::bold("Expected cost"),
        "",
        widgets::bold(cost.total().to_string()),
    )
    .on_hover_ui(|ui| {
        ui.set_width(330.0);
        widgets::itemised(ui, &cost, "On average, with losses");
    });
}
