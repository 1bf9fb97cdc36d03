//! Keeps a skirmish's odds in step with its forces and its map, and shows them.

use eframe::egui::{Align, Context, Label, Layout, Ui};

use super::sentence;
use crate::battle::{NoRoom, Side};
use crate::campaign::Forecast;
use crate::dice::Seed;
use crate::money::with_separators;
use crate::report::Named;
use crate::resolve::{Chance, Matchup, Odds};
use crate::ui::background::Job;
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{self, progress_ui};
use crate::ui::widgets::{caption, muted, tiles};

#[derive(Default)]
pub struct Oddsmaker {
    subject: Option<(Matchup, Seed)>,
    /// From the battles so far.
    odds: Odds,
    job: Option<Job<Odds, Result<(), NoRoom>>>,
    failure: Option<String>,
}

impl Oddsmaker {
    /// Calls off the work on a matchup that has changed and starts on the new one, or takes in its progress.
    pub fn update(&mut self, context: &Context, matchup: Option<&Matchup>, seed: Seed) {
        if self.subject.as_ref().map(|(known, seed)| (known, *seed)) != matchup.map(|matchup| (matchup, seed)) {
            *self = Self {
                subject: matchup.map(|matchup| (matchup.clone(), seed)),
                ..Self::default()
            };
            self.go_on();
        }
        let Some(job) = &mut self.job else { return };
        let end = job.poll(context);
        self.odds = job.progress().copied().unwrap_or(self.odds);
        if let Some(end) = end {
            (self.job, self.failure) = (None, end.map_err(sentence).and_then(|end| end.map_err(sentence)).err());
        }
    }

    fn go_on(&mut self) {
        let mut odds = self.odds;
        self.job = self.subject.clone().map(|(matchup, seed)| {
            Job::start(move |outbox| {
                matchup.sample(seed, odds.runs..Forecast::RUNS, Odds::of, |one| {
                    odds = odds + one;
                    outbox.post(odds)
                })
            })
        });
    }

    /// The figures so far stay.
    pub fn stop(&mut self) {
        self.job = None;
    }

    pub fn failure(&self) -> Option<String> {
        self.failure.clone()
    }

    fn chance(&self, times: u64) -> Option<Chance> {
        (self.odds.runs > 0).then_some(Chance {
            times,
            runs: self.odds.runs,
        })
    }

    /// Blue's chance, if there is a figure for it yet.
    pub fn summary(&self) -> Option<Chance> {
        self.chance(self.odds.sides[Side::Blue.index()].wins)
    }

    pub fn ui(&mut self, ui: &mut Ui, refusal: Option<&str>) {
        ui.horizontal(|ui| {
            caption(ui, "The odds");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.status_ui(ui, refusal));
        });
        let [blue, red] = Side::BOTH.map(|side| {
            (
                self.odds.sides[side.index()].wins,
                format!("{} wins", side.words()),
                palette(ui).of_side(side),
            )
        });
        let draw = (self.odds.draws, "a draw".into(), palette(ui).text);
        let tile = |(times, note, colour): (_, String, _)| chance::tile(ui, self.chance(times), &note, colour);
        tiles(ui, [blue, draw, red].map(tile));
    }

    fn status_ui(&mut self, ui: &mut Ui, refusal: Option<&str>) {
        if let Some(refusal) = refusal {
            return drop(ui.add(Label::new(refusal).truncate()));
        }
        let [fought, all] = [self.odds.runs, Forecast::RUNS].map(|runs| with_separators(runs as i64));
        if self.job.is_some() {
            if ui.button("Stop").clicked() {
                self.stop();
            }
            progress_ui(
                ui,
                self.odds.runs as f32 / Forecast::RUNS as f32,
                "Progress of the odds",
            );
            ui.label(muted(format!("{fought} of {all} battles")));
        } else {
            if self.odds.runs < Forecast::RUNS && ui.button("Go on").clicked() {
                self.go_on();
                ui.request_repaint();
            }
            ui.label(muted(format!("From {fought} of {all} battles")));
        }
    }

    pub fn means_ui(&self, ui: &mut Ui) {
        let odds = &self.odds;
        if odds.runs > 0 {
            let ([blue, red], rounds) = (
                odds.sides.map(|side| odds.mean(side.units_lost)),
                odds.mean(odds.rounds),
            );
            let means = format!("On average: {rounds:.1} rounds; Blue loses {blue:.1} units and Red {red:.1}.");
            ui.add(Label::new(muted(means)).truncate());
        }
    }
}
