//! Plots of money: the spread of many sums, and sums over time.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use super::{fact, short_date, short_sum};
use crate::campaign::Reckoning;
use crate::money::CBills;
use crate::ui::theme::{SMALL_TEXT, palette};

const BARS: usize = 20;
const AXIS_HEIGHT: f32 = 16.0;
const AXIS_WIDTH: f32 = 52.0;
/// A histogram's axis leaves out this percentage of the sums at each end, so that one freak does not squash the rest.
const FREAK_PERCENT: usize = 2;

/// Round figures from 1,000 up.
fn round_steps() -> impl Iterator<Item = i64> {
    (2..17).flat_map(|power| [10, 15, 20, 30, 40, 50, 60, 80].map(|step| step * 10_i64.pow(power)))
}

/// The least round step with which `count` steps take in both sums, and the multiple of it at or below the lower.
fn axis(low: CBills, high: CBills, count: usize) -> (i64, i64) {
    let fits = |&step: &i64| high.0.div_euclid(step) - low.0.div_euclid(step) < count as i64;
    let step = round_steps().find(fits).unwrap_or(i64::MAX);
    (step, low.0.div_euclid(step))
}

struct Histogram {
    bar_width: CBills,
    /// In bar widths.
    first: i64,
    /// The outer ones also hold all that is beyond the axis.
    counts: [usize; BARS],
}

impl Histogram {
    /// Of sums that run from the lowest. The axis takes in 0, and seldom moves as more come in.
    fn of(sums: &[CBills]) -> Self {
        let at = |percent: usize| sums.get(sums.len() * percent / 100).copied().unwrap_or_default();
        let (width, first) = axis(
            at(FREAK_PERCENT).min(CBills::ZERO),
            at(100 - FREAK_PERCENT).max(CBills::ZERO),
            BARS,
        );
        let mut counts = [0; BARS];
        sums.iter()
            .for_each(|sum| counts[(sum.0.div_euclid(width) - first).clamp(0, BARS as i64 - 1) as usize] += 1);
        Self {
            bar_width: CBills(width),
            first,
            counts,
        }
    }

    fn start_of(&self, bar: usize) -> CBills {
        self.bar_width.times(self.first + bar as i64)
    }
}

fn canvas(ui: &mut Ui, name: &str, height: f32) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), height.max(2.0 * AXIS_HEIGHT)),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    (rect, response)
}

fn tick(ui: &Ui, at: Pos2, align: Align2, text: String) {
    ui.painter()
        .text(at, align, text, FontId::proportional(SMALL_TEXT), palette(ui).muted);
}

/// `sums` run from the lowest. Bars below 0 are in the colour of a loss, and the others in `colour`.
pub fn histogram_ui(ui: &mut Ui, name: &str, sums: &[CBills], height: f32, colour: Color32) {
    let (rect, response) = canvas(ui, name, height);
    let (histogram, palette) = (Histogram::of(sums), palette(ui));
    let (floor, step) = (rect.bottom() - AXIS_HEIGHT, rect.width() / BARS as f32);
    let x = |bar: usize| rect.left() + step * bar as f32;
    let hovered = response
        .hover_pos()
        .map(|at| (((at.x - rect.left()) / step) as usize).min(BARS - 1));
    let tallest = histogram.counts.into_iter().max().unwrap_or(1);
    for (bar, count) in histogram.counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let height = ((floor - rect.top()) * count as f32 / tallest as f32).max(1.5);
        let shape = Rect::from_min_max(pos2(x(bar), floor - height), pos2(x(bar + 1) - 2.0, floor));
        let colour = if histogram.start_of(bar) < CBills::ZERO {
            palette.bad
        } else {
            colour
        };
        ui.painter()
            .rect_filled(shape, 2.0, if hovered == Some(bar) { palette.accent } else { colour });
    }
    ui.painter().hline(rect.x_range(), floor, (1.0, palette.line));
    let every = if rect.width() > 300.0 { BARS / 4 } else { BARS / 2 };
    for bar in (0..=BARS).filter(|&bar| (histogram.first + bar as i64) % every as i64 == 0) {
        let align = match bar {
            0 => Align2::LEFT_TOP,
            BARS => Align2::RIGHT_TOP,
            _ => Align2::CENTER_TOP,
        };
        tick(ui, pos2(x(bar), floor + 2.0), align, short_sum(histogram.start_of(bar)));
    }
    if let Some(bar) = hovered {
        let upper = if bar + 1 < BARS {
            format!("to {}", histogram.start_of(bar + 1))
        } else {
            "or more".into()
        };
        let share = 100.0 * histogram.counts[bar] as f32 / sums.len().max(1) as f32;
        response.on_hover_text_at_pointer(format!("{} {upper}: {share:.1}% of the time", histogram.start_of(bar)));
    }
}

/// Net worth and cash by date, each line named at its end.
pub fn fortunes_ui(ui: &mut Ui, reckonings: &[Reckoning]) {
    type Figure = fn(&Reckoning) -> CBills;
    const LINES: usize = 4;
    const NAME_WIDTH: f32 = 62.0;
    let (whole, response) = canvas(ui, "Cash and net worth over time", ui.available_height());
    let (Some(first), Some(last), palette) = (reckonings.first(), reckonings.last(), palette(ui)) else {
        return;
    };
    let rect = Rect::from_min_max(
        whole.min + vec2(AXIS_WIDTH, 6.0),
        whole.max - vec2(NAME_WIDTH, AXIS_HEIGHT + 2.0),
    );
    let sums = || {
        reckonings
            .iter()
            .flat_map(|it| [it.cash, it.net_worth])
            .chain([CBills::ZERO])
    };
    let (step, lowest) = axis(
        sums().min().unwrap_or_default(),
        sums().max().unwrap_or_default(),
        LINES,
    );
    let y = |sum: CBills| {
        rect.bottom() - rect.height() * ((sum.0 as f64 / step as f64 - lowest as f64) / LINES as f64) as f32
    };
    let days = |it: &Reckoning| (it.date - first.date).get_days() as f32;
    let x = |it: &Reckoning| rect.left() + rect.width() * days(it) / days(last).max(1.0);
    for sum in (0..=LINES as i64).map(|line| CBills(step).times(lowest + line)) {
        ui.painter().hline(
            rect.x_range(),
            y(sum),
            (
                1.0,
                if sum == CBills::ZERO {
                    palette.hovered
                } else {
                    palette.line
                },
            ),
        );
        tick(
            ui,
            pos2(rect.left() - 6.0, y(sum)),
            Align2::RIGHT_CENTER,
            short_sum(sum),
        );
    }
    tick(
        ui,
        rect.left_bottom() + vec2(0.0, 4.0),
        Align2::LEFT_TOP,
        short_date(first.date),
    );
    tick(
        ui,
        rect.right_bottom() + vec2(0.0, 4.0),
        Align2::RIGHT_TOP,
        short_date(last.date),
    );
    let (net_worth, cash): (Figure, Figure) = (|it| it.net_worth, |it| it.cash);
    let lines = [
        ("Net worth", palette.friend, net_worth),
        ("Cash", palette.warning, cash),
    ];
    let mut above = f32::NEG_INFINITY;
    for (name, colour, sum) in lines {
        let end = pos2(rect.right(), y(sum(last)));
        let points = reckonings.iter().map(|it| pos2(x(it), y(sum(it)))).chain([end]);
        ui.painter().add(Shape::line(points.collect(), (1.8, colour)));
        above = end.y.max(above + SMALL_TEXT + 2.0);
        ui.painter().text(
            pos2(end.x + 6.0, above),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(SMALL_TEXT),
            colour,
        );
    }
    let nearest = |at: Pos2| {
        reckonings
            .iter()
            .min_by(|a, b| (x(a) - at.x).abs().total_cmp(&(x(b) - at.x).abs()))
    };
    if let Some(reckoning) = response.hover_pos().and_then(nearest) {
        ui.painter().vline(x(reckoning), rect.y_range(), (1.0, palette.muted));
        response.on_hover_ui_at_pointer(|ui| {
            ui.set_width(200.0);
            ui.label(short_date(reckoning.date));
            lines
                .into_iter()
                .for_each(|(name, _, sum)| drop(fact(ui, name, "", sum(reckoning).to_string())));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_freak_sum_goes_in_the_last_bar_and_leaves_the_axis_alone() {
        let sums: Vec<_> = (0..99)
            .map(|step| CBills(step * 1_000))
            .chain([CBills(i64::MAX)])
            .collect();
        let Histogram {
            bar_width,
            first,
            counts,
        } = Histogram::of(&sums);
        assert_eq!((bar_width, first, counts), (CBills(5_000), 0, [5; BARS]));
    }

    #[test]
    fn no_bar_holds_both_a_loss_and_a_gain() {
        let histogram = Histogram::of(&[-2_500, -1, 0, 9_999].map(CBills));
        assert_eq!(
            (histogram.start_of(3), &histogram.counts[..4]),
            (CBills::ZERO, &[1, 0, 1, 1][..])
        );
    }
}
