//! What the charts have in common: they only show, and their axes are marked in round sums.

use eframe::egui::{FontId, Rangef, Response, Role, Sense, Ui, WidgetInfo};
use egui_plot::{Axis, AxisHints, GridMark, Plot};

use crate::money::CBills;
use crate::ui::theme::{SMALL_TEXT, palette};

/// Each chart picks its own marks, so the plot must not fade or drop those that it finds close together.
const ANY_SPACING: Rangef = Rangef { min: 0.0, max: 1.0 };

/// An axis of sums, in equal and round steps.
#[derive(Debug, PartialEq)]
pub struct SumScale {
    step: CBills,
    /// Where the axis begins, in steps from 0.
    pub first: i64,
}

impl SumScale {
    /// Finds the smallest round step of which `steps` take in both sums.
    pub fn covering(low: CBills, high: CBills, steps: usize) -> Self {
        let mut round_steps =
            (2..17).flat_map(|power| [10, 15, 20, 30, 40, 50, 60, 80].map(|step| step * 10_i64.pow(power)));
        let is_enough = |&step: &i64| high.0.div_euclid(step) - low.0.div_euclid(step) < steps as i64;
        let step = round_steps.find(is_enough).unwrap_or(i64::MAX);
        Self {
            step: CBills(step),
            first: low.0.div_euclid(step),
        }
    }

    /// Returns the sum that is this many steps along the axis.
    pub fn sum_at(&self, steps: usize) -> CBills {
        self.step.times(self.first + steps as i64)
    }

    /// Returns the whole steps from the start of the axis to this sum.
    pub fn whole_steps_to(&self, sum: CBills) -> i64 {
        sum.0.div_euclid(self.step.0) - self.first
    }

    pub fn position_of(&self, sum: CBills) -> f64 {
        sum.0 as f64 / self.step.0 as f64 - self.first as f64
    }
}

/// Returns a plot that cannot be moved or zoomed, and that leaves what is under the pointer to the caller.
pub fn still_plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    Plot::new(name)
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .show_background(false)
        .grid_color(palette(ui).line)
        .grid_spacing(ANY_SPACING)
}

/// `label` is given the position of each mark on the axis.
pub fn axis<'a>(ui: &Ui, axis: Axis, label: impl Fn(f64) -> String + 'a) -> AxisHints<'a> {
    AxisHints::new(axis)
        .formatter(move |mark, _| label(mark.value))
        .label_spacing(ANY_SPACING)
        .tick_label_font(FontId::proportional(SMALL_TEXT))
        .tick_label_color(palette(ui).muted)
}

pub fn marks(positions: impl Iterator<Item = f64>, step_size: f64) -> Vec<GridMark> {
    positions.map(|value| GridMark { value, step_size }).collect()
}

pub fn name_for_screen_readers(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
}
