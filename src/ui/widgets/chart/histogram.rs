//! The spread of many sums, as bars.

use eframe::egui::{Color32, Stroke, Ui};
use egui_plot::{Axis, Bar, BarChart, HLine, PlotBounds};

use super::style::{SumScale, axis, marks, name_for_screen_readers, still_plot};
use crate::money::CBills;
use crate::ui::theme::palette;
use crate::ui::widgets::short_sum;

const BARS: usize = 20;
/// The axis leaves out this percentage of the sums at each end, so that one outlier does not squash the rest.
const OUTLIER_PERCENT: usize = 2;
/// The room at each side for half of a label, in points.
const SIDE_MARGIN: f32 = 16.0;
/// A chart that is wider than this, in points, has twice as many labels.
const WIDE_CHART: f32 = 300.0;
const LEAST_HEIGHT: f32 = 32.0;
/// A bar fills this share of its step, which leaves a gap to the next.
const BAR_WIDTH: f64 = 0.86;
/// A bar that holds anything is at least this share of the tallest, so that it can be seen.
const LEAST_BAR_HEIGHT: f64 = 0.025;

struct Histogram {
    /// Each bar is one step wide.
    scale: SumScale,
    /// The outer bars also hold all that is beyond the axis.
    counts: [usize; BARS],
}

impl Histogram {
    /// `sums` run from the lowest. The axis takes in 0, and seldom moves as more sums come in.
    fn of(sums: &[CBills]) -> Self {
        let percentile = |percent: usize| sums.get(sums.len() * percent / 100).copied().unwrap_or_default();
        let low = percentile(OUTLIER_PERCENT).min(CBills::ZERO);
        let high = percentile(100 - OUTLIER_PERCENT).max(CBills::ZERO);
        let scale = SumScale::covering(low, high, BARS);
        let mut counts = [0; BARS];
        for &sum in sums {
            counts[scale.whole_steps_to(sum).clamp(0, BARS as i64 - 1) as usize] += 1;
        }
        Self { scale, counts }
    }

    /// The tallest has a height of 1. `colour_of` is given a bar's index.
    fn bars(&self, colour_of: impl Fn(usize) -> Color32) -> Vec<Bar> {
        let tallest = self.counts.into_iter().max().unwrap_or(1);
        let mut bars = Vec::new();
        for (index, count) in self.counts.into_iter().enumerate() {
            if count > 0 {
                let height = (count as f64 / tallest as f64).max(LEAST_BAR_HEIGHT);
                let bar = Bar::new(index as f64 + 0.5, height).width(BAR_WIDTH);
                bars.push(bar.fill(colour_of(index)).stroke(Stroke::NONE));
            }
        }
        bars
    }

    fn describe_bar(&self, index: usize) -> String {
        let from = self.scale.sum_at(index);
        let percent = 100.0 * self.counts[index] as f32 / self.counts.iter().sum::<usize>().max(1) as f32;
        if index + 1 < BARS {
            format!("{from} to {}: {percent:.1}% of the time", self.scale.sum_at(index + 1))
        } else {
            format!("{from} or more: {percent:.1}% of the time")
        }
    }
}

/// `sums` run from the lowest. Bars below 0 are in the colour of a loss, and the others in `colour`.
pub fn histogram_ui(ui: &mut Ui, name: &str, sums: &[CBills], height: f32, colour: Color32) {
    let histogram = Histogram::of(sums);
    let scale = &histogram.scale;
    let palette = palette(ui);
    let width = ui.available_width();
    let margin = BARS as f64 * f64::from(SIDE_MARGIN / (width - 2.0 * SIDE_MARGIN).max(SIDE_MARGIN));
    let label_every = if width > WIDE_CHART { BARS / 4 } else { BARS / 2 };
    let labelled = (0..=BARS).filter(|&edge| (scale.first + edge as i64) % label_every as i64 == 0);
    let labelled = marks(labelled.map(|edge| edge as f64), label_every as f64);

    let plot = still_plot(ui, name)
        .height(height.max(LEAST_HEIGHT))
        .show_grid(false)
        .show_axes([true, false])
        .x_grid_spacer(|_| labelled.clone())
        .custom_x_axes(vec![axis(ui, Axis::X, |edge| short_sum(scale.sum_at(edge as usize)))]);
    let shown = plot.show(ui, |plot| {
        let pointer = plot
            .response()
            .hover_pos()
            .map(|pointer| plot.plot_from_screen(pointer));
        let hovered = pointer.map(|pointer| (pointer.x as usize).min(BARS - 1));
        let bars = histogram.bars(|index| {
            if hovered == Some(index) {
                palette.accent
            } else if scale.sum_at(index) < CBills::ZERO {
                palette.bad
            } else {
                colour
            }
        });
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [-margin, -LEAST_BAR_HEIGHT],
            [BARS as f64 + margin, 1.0],
        ));
        plot.hline(HLine::new("", 0.0).color(palette.line));
        plot.bar_chart(BarChart::new(name, bars).color(colour));
        hovered
    });
    name_for_screen_readers(&shown.response, name);
    if let Some(index) = shown.inner {
        shown.response.on_hover_text_at_pointer(histogram.describe_bar(index));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_goes_in_the_last_bar_and_leaves_the_axis_alone() {
        let mut sums: Vec<_> = (0..99).map(|step| CBills(step * 1_000)).collect();
        sums.push(CBills(i64::MAX));
        let histogram = Histogram::of(&sums);
        assert_eq!(histogram.counts, [5; BARS]);
        assert_eq!(histogram.describe_bar(0), "0 to 5,000: 5.0% of the time");
        assert_eq!(histogram.describe_bar(BARS - 1), "95,000 or more: 5.0% of the time");
    }

    #[test]
    fn no_bar_holds_both_a_loss_and_a_gain() {
        let histogram = Histogram::of(&[-2_500, -1, 0, 9_999].map(CBills));
        assert_eq!(histogram.scale.sum_at(3), CBills::ZERO);
        assert_eq!(histogram.counts[..4], [1, 0, 1, 1]);
    }
}
