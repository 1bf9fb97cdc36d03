//! The spread of the repair bill, as a histogram.

use eframe::egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::money::CBills;
use crate::ui::theme::{SMALL_TEXT, palette};

const BARS: usize = 20;
const HEIGHT: f32 = 84.0;
const AXIS_HEIGHT: f32 = 16.0;
/// The axis takes in this percentage of the bills, so that one freak does not squash the rest.
const SPANNED_PERCENT: usize = 98;

struct Histogram {
    bar_width: CBills,
    /// The last also holds all that is beyond the axis.
    counts: [usize; BARS],
}

impl Histogram {
    /// Of bills that run from the lowest. The width is a round figure, so the axis seldom moves as runs come in.
    fn of(bills: &[CBills]) -> Self {
        let span = bills.get(bills.len() * SPANNED_PERCENT / 100).map_or(0, |bill| bill.0);
        let mut widths = (2..16).flat_map(|power| [10, 15, 20, 30, 40, 50, 75].map(|step| step * 10_i64.pow(power)));
        let width = widths.find(|width| span / width < BARS as i64).unwrap_or(i64::MAX);
        let mut counts = [0; BARS];
        bills.iter().for_each(|bill| counts[(bill.0 / width).clamp(0, BARS as i64 - 1) as usize] += 1);
        Self { bar_width: CBills(width), counts }
    }

    fn start_of(&self, bar: usize) -> CBills {
        self.bar_width.times(bar as i64)
    }
}

pub fn plot_ui(ui: &mut Ui, bills: &[CBills]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Spread of the repair bill"));
    let (histogram, palette, painter) = (Histogram::of(bills), palette(ui), ui.painter());
    let (floor, step) = (rect.bottom() - AXIS_HEIGHT, rect.width() / BARS as f32);
    let x = |bar: usize| rect.left() + step * bar as f32;
    let hovered = response.hover_pos().map(|at| (((at.x - rect.left()) / step) as usize).min(BARS - 1));
    let tallest = histogram.counts.into_iter().max().unwrap_or(1);
    for (bar, count) in histogram.counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let height = ((floor - rect.top()) * count as f32 / tallest as f32).max(1.5);
        let shape = Rect::from_min_max(pos2(x(bar), floor - height), pos2(x(bar + 1) - 1.5, floor));
        painter.rect_filled(shape, 1.0, if hovered == Some(bar) { palette.accent } else { palette.friend });
    }
    painter.hline(rect.x_range(), floor, (1.0, palette.line));
    for (bar, align) in [(0, Align2::LEFT_TOP), (BARS / 2, Align2::CENTER_TOP), (BARS, Align2::RIGHT_TOP)] {
        let font = FontId::proportional(SMALL_TEXT);
        painter.text(pos2(x(bar), floor + 2.0), align, histogram.start_of(bar), font, palette.muted);
    }
    if let Some(bar) = hovered {
        let upper = if bar + 1 < BARS { format!("to {}", histogram.start_of(bar + 1)) } else { "or more".into() };
        let share = 100.0 * histogram.counts[bar] as f32 / bills.len().max(1) as f32;
        response.on_hover_text_at_pointer(format!("{} {upper}: {share:.1}% of battles", histogram.start_of(bar)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_freak_bill_goes_in_the_last_bar_and_leaves_the_axis_alone() {
        let bills: Vec<_> = (0..99).map(|step| CBills(step * 1_000)).chain([CBills(i64::MAX)]).collect();
        let Histogram { bar_width, counts } = Histogram::of(&bills);
        assert_eq!((bar_width, counts), (CBills(5_000), [5; BARS]));
    }
}
