//! Plays the selected offer out in the background, and shows how it went.

use eframe::egui::{Align, Button, Layout, Ui};

use crate::campaign::{Campaign, Refusal};
use crate::contract::{Expectation, OfferId};
use crate::money::CBills;
use crate::staff::{Outlook, Rehearsal};
use crate::ui::background::Job;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{margin, percent, progress_ui, with_margin};
use crate::ui::widgets::{self, Tile, caption, chart, muted, short_sum, tiles};

const RUIN: &str = "Ruin is bankruptcy, or ending with less than half of today's net worth. Pilots lost are those killed, or taken and never given back.";

/// One forecast for each offer that has been looked at. Only the selected one runs.
#[derive(Default)]
pub struct Forecaster(Vec<Forecast>);

type Plays = Job<Outlook, Result<Outlook, Refusal>>;

struct Forecast {
    offer: OfferId,
    rehearsal: Rehearsal,
    outlook: Outlook,
    /// It posts the plays that it has added.
    job: Option<(Plays, Outlook)>,
    is_stopped: bool,
}

impl Forecaster {
    pub fn drop_stale(&mut self, campaign: &Campaign, is_showing: bool) {
        self.0
            .retain(|it| Rehearsal::new(campaign, it.offer).as_ref() == Ok(&it.rehearsal));
        self.0
            .iter_mut()
            .filter(|_| !is_showing)
            .for_each(|forecast| forecast.job = None);
    }

    pub fn expectation(&self, offer: OfferId) -> Option<Expectation> {
        self.0.iter().find(|it| it.offer == offer)?.outlook.expectation()
    }

    pub fn ui(&mut self, ui: &mut Ui, campaign: &Campaign, offer: OfferId) {
        self.0
            .iter_mut()
            .filter(|it| it.offer != offer)
            .for_each(|other| other.job = None);
        if self.0.iter().all(|it| it.offer != offer) {
            match Rehearsal::new(campaign, offer) {
                Ok(rehearsal) => self.0.push(Forecast {
                    offer,
                    rehearsal,
                    outlook: Outlook::default(),
                    job: None,
                    is_stopped: false,
                }),
                Err(refusal) => return widgets::warning(ui, &format!("No forecast. {refusal}")),
            }
        }
        for forecast in self.0.iter_mut().filter(|it| it.offer == offer) {
            forecast.update(ui);
            forecast.status_ui(ui);
            figures_ui(ui, &forecast.outlook);
        }
    }
}

impl Forecast {
    /// It goes on from the plays that it has.
    fn update(&mut self, ui: &Ui) {
        let runs = self.outlook.plays.len() as u64..Outlook::PLAYS;
        if self.job.is_none() && !self.is_stopped && !runs.is_empty() {
            let rehearsal = self.rehearsal.clone();
            let job = Job::start(move |outbox| rehearsal.run(runs, |outlook| outbox.post(outlook.clone())));
            self.job = Some((job, self.outlook.clone()));
        }
        let Some((job, earlier)) = &mut self.job else { return };
        let has_ended = job.poll(ui.ctx()).is_some();
        self.outlook.plays = earlier
            .plays
            .iter()
            .chain(job.progress().iter().flat_map(|it| &it.plays))
            .copied()
            .collect();
        if has_ended {
            (self.job, self.is_stopped) = (None, true);
        }
    }

    fn status_ui(&mut self, ui: &mut Ui) {
        let plays = self.outlook.plays.len() as u64;
        ui.horizontal(|ui| {
            caption(
                ui,
                &if plays == 0 {
                    "If you take it".into()
                } else {
                    format!("If you take it · played out {plays} times")
                },
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_running = self.job.is_some();
                if plays < Outlook::PLAYS
                    && ui
                        .add(Button::new(if is_running { "Stop" } else { "Go on" }).small())
                        .clicked()
                {
                    (self.job, self.is_stopped) = (None, is_running);
                    ui.request_repaint();
                } else if is_running {
                    progress_ui(ui, plays as f32 / Outlook::PLAYS as f32, "Progress of the forecast");
                }
            });
        });
    }
}

fn figures_ui(ui: &mut Ui, outlook: &Outlook) {
    let Some(Expectation {
        profit: [low, median, high],
        ..
    }) = outlook.expectation()
    else {
        ui.label(muted("The staff plays the whole of it on copies of your force, with real battles and repairs. The first figures come after ten plays."));
        return;
    };
    let (palette, success) = (palette(ui), outlook.success());
    let [machines, people] = [
        outlook.mean(|it| it.machines_lost.into()),
        outlook.mean(|it| it.people_lost.into()),
    ];
    let (mean, error) = outlook.mean(|play| play.profit.0 as f64);
    let sign = if median > CBills::ZERO { "+" } else { "" };
    tiles(ui, [
        Tile::new(percent(success), format!("succeeds, ± {}", margin(success)))
            .tinted(Some(palette.health(success.share() as f32)))
            .explained(format!("{} of {} plays. The margin is for 95% confidence.", success.times, success.runs)),
        Tile::new(format!("{sign}{}", short_sum(median)), "median profit").explained(format!(
            "Eight plays in ten fell between {low} and {high}. The mean is {} ± {}. Machines are reckoned at what they would sell for.",
            short_sum(CBills::rounded(mean)),
            short_sum(CBills::rounded(error))
        )),
        Tile::new(format!("{:.1}", machines.0), format!("units lost, ± {:.1}", machines.1))
            .tinted(Some(palette.bad))
            .explained("Destroyed, captured or written off, on average."),
    ]);
    let ruin = with_margin(outlook.chance(|play| play.is_ruined));
    ui.label(format!(
        "Pilots lost: {:.1} ± {:.1}  ·  Chance of ruin: {ruin}",
        people.0, people.1
    ))
    .on_hover_text(RUIN);
    caption(ui, "Profit after repairs, losses and salvage");
    chart::histogram_ui(
        ui,
        "Spread of the profit",
        &outlook.profits(),
        ui.available_height(),
        palette.good,
    );
}
