//! The chance of winning round by round, as a curve along a battle's rounds.

use std::sync::Arc;

use eframe::egui::{Align2, Button, FontId, Painter, Rect, Stroke, Ui, pos2};

use crate::report::chance_in_full;
use crate::resolve::{Chance, OddsByRound, Record};
use crate::ui::background::{ForecastInput, ForecastState, Forecaster, Report};
use crate::ui::theme::palette;
use crate::ui::widgets::muted;

/// Round numbers are at least this many points apart.
const NUMBER_SPACING: f32 = 20.0;
const HINT: &str = "Show the chance of winning from the start of each round, in place of the balance of strength.";

/// A round, and the chance of a win from its start.
pub type RoundChance = (u8, Chance);

#[derive(PartialEq)]
struct RecordInput(Arc<Record>);

impl ForecastInput for RecordInput {
    type Figures = OddsByRound;
    const RUNS: u64 = 200;

    fn figures_of_no_runs(&self) -> OddsByRound {
        OddsByRound::default()
    }

    fn runs_in(odds: &OddsByRound) -> u64 {
        odds.runs
    }

    fn make_runs(&self, so_far: OddsByRound, report: Report<OddsByRound>) -> Result<(), String> {
        self.0.odds_by_round(so_far, Self::RUNS, |odds| report(odds.clone()));
        Ok(())
    }
}

/// Works out a recorded battle's chances while they are shown.
#[derive(Default)]
pub struct RoundChances {
    /// It is `None` while they are not.
    input: Option<Arc<RecordInput>>,
    forecaster: Forecaster<RecordInput>,
}

impl RoundChances {
    pub fn button_ui(&mut self, ui: &mut Ui, record: &Arc<Record>) {
        let is_shown = self.input.is_some();
        let button = ui.add(Button::new("Odds").selected(is_shown));
        if button.on_hover_text(HINT).clicked() {
            self.input = if is_shown {
                None
            } else {
                Some(Arc::new(RecordInput(record.clone())))
            };
        }
        self.forecaster.update(ui.ctx(), self.input.clone());
        if self.forecaster.state() == Some(&ForecastState::Running) {
            ui.spinner().accessible_name("The odds are being worked out");
        }
    }

    pub fn shown(&self) -> Vec<RoundChance> {
        match self.forecaster.figures() {
            Some(odds) => odds.chances().collect(),
            None => Vec::new(),
        }
    }
}

/// Draws the lines and numbers of so many rounds across the `area` of a plot, which lies within its `room`.
pub fn grid(ui: &Ui, painter: &Painter, room: Rect, area: Rect, rounds: u8) {
    let palette = palette(ui);
    let every = (NUMBER_SPACING * f32::from(rounds) / area.width()).ceil().max(1.0);
    for round in (1..=rounds).step_by(every as usize) {
        let x = start_of(round, area, rounds);
        painter.vline(x, room.y_range(), (1.0, palette.line.gamma_multiply(0.6)));
        let corner = pos2(x + 3.0, room.bottom() - 1.0);
        painter.text(
            corner,
            Align2::LEFT_BOTTOM,
            round,
            FontId::proportional(9.0),
            palette.muted,
        );
    }
    painter.hline(area.x_range(), area.center().y, (1.0, palette.hovered));
}

/// Draws each chance with its interval. The top of the area is a sure win.
pub fn curve(ui: &Ui, painter: &Painter, area: Rect, rounds: u8, chances: &[RoundChance]) {
    let colour = palette(ui).friend;
    let height_of = |share: f64| area.bottom() - area.height() * share as f32;
    let mut points = Vec::new();
    for &(round, chance) in chances {
        let x = start_of(round, area, rounds);
        let [low, high] = chance.interval().map(height_of);
        painter.vline(x, high..=low, (3.0, colour.gamma_multiply(0.3)));
        points.push(pos2(x, height_of(chance.share())));
    }
    for &point in &points {
        painter.circle_filled(point, 2.2, colour);
    }
    painter.line(points, Stroke::new(1.5, colour));
}

pub fn explain_ui(ui: &mut Ui, side: &str, (round, chance): RoundChance) {
    ui.label(format!(
        "From the start of round {round}, {side} wins {}.",
        chance_in_full(chance)
    ));
    let method = format!(
        "From {} battles that the commanders fought on with other dice.",
        chance.runs
    );
    ui.label(muted(method).small());
}

fn start_of(round: u8, area: Rect, rounds: u8) -> f32 {
    area.left() + area.width() * f32::from(round.saturating_sub(1)) / f32::from(rounds.max(1))
}
