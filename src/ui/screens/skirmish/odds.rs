//! Keeps a skirmish's odds in step with its forces and its map, and shows them.

use std::sync::Arc;

use eframe::egui::{Align, Context, Label, Layout, Ui};

use crate::battle::Side;
use crate::campaign::BattleForecast;
use crate::dice::Seed;
use crate::money::with_separators;
use crate::report::Named;
use crate::resolve::{Chance, Matchup, Odds};
use crate::ui::background::{ForecastInput, ForecastState, Forecaster, Report};
use crate::ui::theme::palette;
use crate::ui::widgets::chance::{Ending, endings_ui, forecast_controls_ui};
use crate::ui::widgets::{caption, muted, sentence};

#[derive(PartialEq)]
struct OddsInput {
    matchup: Matchup,
    seed: Seed,
}

impl ForecastInput for OddsInput {
    type Figures = Odds;
    const RUNS: u64 = BattleForecast::RUNS;

    fn figures_of_no_runs(&self) -> Odds {
        Odds::default()
    }

    fn runs_in(odds: &Odds) -> u64 {
        odds.runs
    }

    fn is_complete(odds: &Odds) -> bool {
        odds.is_settled() || odds.runs >= Self::RUNS
    }

    fn make_runs(&self, so_far: Odds, report: Report<Odds>) -> Result<(), String> {
        self.matchup
            .settle_odds(self.seed, so_far, Self::RUNS, report)
            .map_err(|no_room| no_room.to_string())
    }
}

#[derive(Default)]
pub struct OddsPane {
    forecaster: Forecaster<OddsInput>,
}

impl OddsPane {
    pub fn update(&mut self, context: &Context, matchup: Option<Matchup>, seed: Seed) {
        let input = matchup.map(|matchup| Arc::new(OddsInput { matchup, seed }));
        self.forecaster.update(context, input);
    }

    /// The figures so far stay.
    pub fn stop(&mut self) {
        self.forecaster.stop();
    }

    pub fn failure(&self) -> Option<String> {
        self.forecaster.failure().map(sentence)
    }

    /// Returns `None` until there is a figure.
    pub fn chance_to_win(&self, side: Side) -> Option<Chance> {
        let odds = self.forecaster.figures()?;
        Some(Chance {
            times: odds.sides[side.index()].wins,
            runs: odds.runs,
        })
    }

    fn chance_of_a_draw(&self) -> Option<Chance> {
        let odds = self.forecaster.figures()?;
        Some(Chance {
            times: odds.draws,
            runs: odds.runs,
        })
    }

    /// `refusal` says why there can be no battle, if there cannot.
    pub fn ui(&mut self, ui: &mut Ui, refusal: Option<&str>) {
        ui.horizontal(|ui| {
            caption(ui, "The odds");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.status_ui(ui, refusal));
        });
        let [blue, red] = Side::BOTH.map(|side| Ending {
            chance: self.chance_to_win(side),
            note: format!("{} wins", side.words()),
            colour: palette(ui).of_side(side),
        });
        let draw = Ending {
            chance: self.chance_of_a_draw(),
            note: "a draw".into(),
            colour: palette(ui).text,
        };
        endings_ui(ui, [blue, draw, red]);
    }

    fn status_ui(&mut self, ui: &mut Ui, refusal: Option<&str>) {
        if let Some(refusal) = refusal {
            ui.add(Label::new(refusal).truncate());
            return;
        }
        forecast_controls_ui(ui, &mut self.forecaster);
        let fought = with_separators(self.forecaster.runs() as i64);
        let all = with_separators(OddsInput::RUNS as i64);
        ui.label(muted(match self.forecaster.state() {
            Some(ForecastState::Running) => format!("{fought} of up to {all} battles"),
            _ => format!("From {fought} battles"),
        }));
    }

    pub fn means_ui(&self, ui: &mut Ui) {
        let Some(odds) = self.forecaster.figures() else { return };
        let [blue, red] = odds.sides.map(|side| odds.mean(side.units_lost));
        let rounds = odds.mean(odds.rounds);
        let means = format!("On average: {rounds:.1} rounds; Blue loses {blue:.1} units and Red {red:.1}.");
        ui.add(Label::new(muted(means)).truncate());
    }
}
