//! How forecasts show a chance, and how far they have got.

use eframe::egui::{Button, Color32, ProgressBar, Ui};

use super::{Tile, tiles};
use crate::contract::ForecastSummary;
use crate::money::with_separators;
use crate::report::{chance_in_full, shares_in_full};
use crate::resolve::Chance;
use crate::ui::background::{ForecastInput, ForecastState, Forecaster};
use crate::ui::theme::palette;

pub fn progress_ui(ui: &mut Ui, done: f32, name: &str) {
    let bar = ProgressBar::new(done)
        .desired_width(90.0)
        .desired_height(6.0)
        .fill(palette(ui).friend);
    ui.add(bar).accessible_name(name);
}

/// Shows Stop and the progress of a forecast, or Go on. They go in a bar that is filled from right to left.
pub fn forecast_controls_ui<I: ForecastInput>(ui: &mut Ui, forecaster: &mut Forecaster<I>) {
    match forecaster.state() {
        Some(ForecastState::Running) => {
            if ui.add(Button::new("Stop").small()).clicked() {
                forecaster.stop();
                ui.request_repaint();
            }
            progress_ui(
                ui,
                forecaster.runs() as f32 / I::RUNS as f32,
                "Progress of the forecast",
            );
        }
        Some(ForecastState::Stopped) => {
            if ui.add(Button::new("Go on").small()).clicked() {
                forecaster.resume();
                ui.request_repaint();
            }
        }
        Some(ForecastState::Finished | ForecastState::Failed(_)) | None => {}
    }
}

/// Returns a tile for a chance, with a dash until there is a figure.
pub fn tile(ui: &Ui, chance: Option<Chance>, note: &str, colour: Color32) -> Tile {
    match chance {
        Some(chance) => Tile::new(chance_in_full(chance), note)
            .tinted(Some(colour))
            .explained(explanation(chance)),
        None => Tile::new("–", note).tinted(Some(palette(ui).muted)),
    }
}

/// One of the ways in which a battle can end.
pub struct Ending {
    pub chance: Option<Chance>,
    pub note: String,
    pub colour: Color32,
}

/// Shows a tile for each of the three ways in which a battle can end, with figures that add up to 100.
pub fn endings_ui(ui: &mut Ui, endings: [Ending; 3]) {
    let mut shown = endings
        .each_ref()
        .map(|ending| tile(ui, ending.chance, &ending.note, ending.colour));
    if let [Some(first), Some(second), Some(third)] = endings.map(|ending| ending.chance) {
        for (tile, figure) in shown.iter_mut().zip(shares_in_full([first, second, third])) {
            tile.figure = figure;
        }
    }
    tiles(ui, shown);
}

/// Writes the chance of success of a forecast that was kept on signing.
pub fn expected_success(forecast: ForecastSummary) -> String {
    // A forecast has at most a hundred plays, so the percentage gives the count back.
    let runs = u64::from(forecast.plays);
    let times = (runs * u64::from(forecast.success_percent) + 50) / 100;
    chance_in_full(Chance { times, runs })
}

/// Explains a chance for a tooltip: the count behind it, and its interval.
fn explanation(chance: Chance) -> String {
    let [times, runs] = [chance.times, chance.runs].map(|count| with_separators(count as i64));
    let [low, high] = chance.interval().map(|share| 100.0 * share);
    format!(
        "{times} of {runs} battles, fought by the real rules with other dice. \
         The true chance is between {low:.1}% and {high:.1}%, with 95% confidence."
    )
}
