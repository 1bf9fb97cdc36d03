//! Cash and net worth over time.

use eframe::egui::{Align2, Color32, FontId, Ui, vec2};
use egui_plot::{Axis, HLine, Line, PlotBounds, PlotPoint, PlotTransform, VLine};
use jiff::ToSpan;

use super::style::{SumScale, axis, marks, name_for_screen_readers, still_plot};
use crate::campaign::MonthlyBalance;
use crate::money::CBills;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::ui::widgets::{fact, short_date, short_sum};

const NAME: &str = "Cash and net worth over time";
const SUM_STEPS: usize = 4;
/// The axis runs on by this share of a step at each end, so that its outer lines are drawn whole.
const SUM_MARGIN: f64 = 0.1;
const SUM_LABEL_WIDTH: f32 = 52.0;
/// Dates on the axis are at least this many points apart.
const DATE_SPACING: f32 = 130.0;
/// The room at the right for the names of the lines, in points.
const LINE_NAME_WIDTH: f32 = 62.0;

struct Series {
    name: &'static str,
    colour: Color32,
    sum: fn(&MonthlyBalance) -> CBills,
}

/// `reckonings` are in order of date.
pub fn fortunes_ui(ui: &mut Ui, monthly_balances: &[MonthlyBalance]) {
    let (Some(first), Some(last)) = (monthly_balances.first(), monthly_balances.last()) else {
        return;
    };
    let palette = palette(ui);
    let all_series = [
        Series {
            name: "Net worth",
            colour: palette.friend,
            sum: |monthly_balance| monthly_balance.net_worth,
        },
        Series {
            name: "Cash",
            colour: palette.warning,
            sum: |monthly_balance| monthly_balance.cash,
        },
    ];
    let scale = scale_of(monthly_balances);
    let day_of = |monthly_balance: &MonthlyBalance| f64::from((monthly_balance.date - first.date).get_days());
    // On the day of the founding there is one point, from which the lines are drawn level.
    let last_day = day_of(last).max(1.0);
    let width = ui.available_width() - LINE_NAME_WIDTH;
    let date_steps = f64::from(width / DATE_SPACING).min(day_of(last)).floor();
    let days_apart = last_day / date_steps.max(1.0);

    let date_axis = axis(ui, Axis::X, |day| {
        short_date(first.date.saturating_add((day as i64).days()))
    });
    let sum_axis = axis(ui, Axis::Y, |step| short_sum(scale.sum_at(step as usize)));
    let plot = still_plot(ui, NAME)
        .width(width)
        .show_grid([false, true])
        .x_grid_spacer(|_| {
            marks(
                (0..=date_steps as u32).map(|step| (f64::from(step) * days_apart).round()),
                days_apart,
            )
        })
        .y_grid_spacer(|_| marks((0..=SUM_STEPS).map(|step| step as f64), 1.0))
        .custom_x_axes(vec![date_axis])
        .custom_y_axes(vec![sum_axis.min_thickness(SUM_LABEL_WIDTH)]);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [0.0, -SUM_MARGIN],
            [last_day, SUM_STEPS as f64 + SUM_MARGIN],
        ));
        plot.hline(HLine::new("", scale.position_of(CBills::ZERO)).color(palette.hovered));
        for series in &all_series {
            let height_of = |monthly_balance| scale.position_of((series.sum)(monthly_balance));
            let mut points: Vec<_> = monthly_balances
                .iter()
                .map(|monthly_balance| [day_of(monthly_balance), height_of(monthly_balance)])
                .collect();
            points.push([last_day, height_of(last)]);
            plot.line(Line::new(series.name, points).stroke((1.8, series.colour)));
        }
        let pointer = plot.plot_from_screen(plot.response().hover_pos()?);
        let distance = |monthly_balance: &MonthlyBalance| (day_of(monthly_balance) - pointer.x).abs();
        let nearest = monthly_balances
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        plot.vline(VLine::new("", day_of(nearest)).color(palette.muted));
        Some(nearest)
    });
    name_for_screen_readers(&shown.response, NAME);
    name_the_lines(ui, &shown.transform, &all_series, |series| {
        PlotPoint::new(last_day, scale.position_of((series.sum)(last)))
    });
    if let Some(monthly_balance) = shown.inner {
        shown.response.on_hover_ui_at_pointer(|ui| {
            ui.set_width(200.0);
            ui.label(short_date(monthly_balance.date));
            for series in &all_series {
                fact(ui, series.name, "", (series.sum)(monthly_balance).to_string());
            }
        });
    }
}

/// The axis always takes in 0.
fn scale_of(monthly_balances: &[MonthlyBalance]) -> SumScale {
    let mut low = CBills::ZERO;
    let mut high = CBills::ZERO;
    for monthly_balance in monthly_balances {
        low = low.min(monthly_balance.cash).min(monthly_balance.net_worth);
        high = high.max(monthly_balance.cash).max(monthly_balance.net_worth);
    }
    SumScale::covering(low, high, SUM_STEPS)
}

/// Writes each line's name beside its end. A name that would cover the one above it is moved down.
fn name_the_lines(ui: &Ui, transform: &PlotTransform, all_series: &[Series], end_of: impl Fn(&Series) -> PlotPoint) {
    let mut ends: Vec<_> = all_series
        .iter()
        .map(|series| (transform.position_from_point(&end_of(series)), series))
        .collect();
    ends.sort_by(|(a, _), (b, _)| a.y.total_cmp(&b.y));
    let mut first_free_y = f32::NEG_INFINITY;
    for (mut end, series) in ends {
        end.y = end.y.max(first_free_y);
        first_free_y = end.y + SMALL_TEXT + 2.0;
        let font = FontId::proportional(SMALL_TEXT);
        ui.painter().text(
            end + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            series.name,
            font,
            series.colour,
        );
    }
}
