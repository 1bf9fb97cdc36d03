//! How forecasts show a chance, and how far they have got.

use eframe::egui::{Button, Color32, ProgressBar, Ui};

use super::Tile;
use crate::money::with_separators;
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

/// Never rounds what did happen to 0%, or what did not always happen to 100%.
pub fn percent(chance: Chance) -> String {
    match (100.0 * chance.share()).round() {
        0.0 if chance.times > 0 => "<1%".into(),
        100.0 if chance.times < chance.runs => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

pub fn with_margin(chance: Chance) -> String {
    format!("{} ± {}", percent(chance), margin(chance))
}

/// Returns a tile for a chance, with a dash until there is a figure.
pub fn tile(ui: &Ui, chance: Option<Chance>, note: &str, colour: Color32) -> Tile {
    match chance {
        Some(chance) => Tile::new(with_margin(chance), note)
            .tinted(Some(colour))
            .explained(explanation(chance)),
        None => Tile::new("–", note).tinted(Some(palette(ui).muted)),
    }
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

/// Returns the margin in percentage points, and never 0.
pub fn margin(chance: Chance) -> f64 {
    (100.0 * chance.margin()).round().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_thing_is_not_shown_as_impossible() {
        let shown = [0, 2, 680, 998, 1_000].map(|times| with_margin(Chance { times, runs: 1_000 }));
        assert_eq!(shown, ["0% ± 1", "<1% ± 1", "68% ± 3", ">99% ± 1", "100% ± 1"]);
    }
}
