//! Damage at each range: the old version as a shaded area, and the new one as a line.

use eframe::egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use super::appraisal::{FARTHEST, Measure};
use super::bench::Bench;
use crate::report::count;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::ui::widgets::{bold, fact};

const LEFT_MARGIN: f32 = 24.0;
const BOTTOM_MARGIN: f32 = 16.0;
const TOP_MARGIN: f32 = 7.0;
const FEWEST_HEXES: usize = 12;
const HEXES_A_MARK: usize = 3;
const MOST_LINES: f32 = 4.0;
/// A screen reader is told the damage at these ranges.
const SPOKEN_RANGES: [usize; 4] = [3, 9, 15, 21];

struct Axes {
    plot: Rect,
    hexes: usize,
    /// The damage between two lines of the grid.
    step: f32,
    top: f32,
}

impl Axes {
    fn new(rect: Rect, hexes: usize, most: f32) -> Self {
        let mut steps = [1.0, 2.0, 5.0, 10.0, 20.0, 25.0, 50.0].into_iter();
        let step = steps.find(|step| step * MOST_LINES >= most).unwrap_or(100.0);
        Self {
            plot: Rect::from_min_max(
                rect.min + vec2(LEFT_MARGIN, TOP_MARGIN),
                rect.max - vec2(0.0, BOTTOM_MARGIN),
            ),
            hexes,
            step,
            top: (most / step).ceil().max(1.0) * step,
        }
    }

    /// The first hex lies between 0 and 1.
    fn point(&self, hexes: f32, damage: f32) -> Pos2 {
        let x = self.plot.left() + self.plot.width() * hexes / self.hexes as f32;
        pos2(x.round(), self.plot.bottom() - self.plot.height() * damage / self.top)
    }

    fn column(&self, index: usize, damage: f32) -> Rect {
        Rect::from_two_pos(self.point(index as f32, damage), self.point(index as f32 + 1.0, 0.0))
    }

    fn paint(&self, ui: &Ui) {
        let palette = palette(ui);
        let painter = ui.painter();
        let font = FontId::proportional(SMALL_TEXT - 1.0);
        for line in 0..=(self.top / self.step) as u16 {
            let damage = f32::from(line) * self.step;
            let start = self.point(0.0, damage);
            painter.hline(self.plot.x_range(), start.y, (1.0, palette.line));
            painter.text(
                start - vec2(4.0, 0.0),
                Align2::RIGHT_CENTER,
                damage,
                font.clone(),
                palette.muted,
            );
        }
        for range in (HEXES_A_MARK..self.hexes - HEXES_A_MARK).step_by(HEXES_A_MARK) {
            let place = self.point(range as f32 - 0.5, 0.0) + vec2(0.0, 3.0);
            painter.text(place, Align2::CENTER_TOP, range, font.clone(), palette.muted);
        }
        let end = self.plot.right_bottom() + vec2(0.0, 3.0);
        painter.text(end, Align2::RIGHT_TOP, "hexes", font, palette.muted);
    }
}

pub fn ui(ui: &mut Ui, bench: &Bench, measure: Measure, height: f32) {
    let palette = palette(ui);
    let reach = bench.old.reach().max(bench.new.reach());
    let hexes = (reach.next_multiple_of(HEXES_A_MARK) + HEXES_A_MARK).clamp(FEWEST_HEXES, FARTHEST as usize);
    let old = &bench.old.damage[measure];
    let new = &bench.new.damage[measure];
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, spoken(measure, old, new)));
    let axes = Axes::new(rect, hexes, old.iter().chain(new).copied().fold(0.0, f32::max));
    axes.paint(ui);

    let painter = ui.painter();
    let shade = palette.muted.gamma_multiply(0.3);
    let mut line = Vec::new();
    for index in 0..hexes {
        painter.rect_filled(axes.column(index, old[index]), 0.0, shade);
        let column = axes.column(index, new[index]);
        if index == 0 || new[index] != new[index - 1] {
            line.push(column.left_top());
        }
        if index + 1 == hexes || new[index] != new[index + 1] {
            line.push(column.right_top());
        }
    }
    painter.add(Shape::line(line, (2.0, palette.warning)));

    let font = FontId::proportional(SMALL_TEXT);
    let corner = axes.plot.right_top() + vec2(-26.0, 10.0);
    let swatch = |place: Pos2, height| Rect::from_center_size(place - vec2(10.0, 0.0), vec2(12.0, height));
    painter.rect_filled(swatch(corner, 9.0), 0.0, shade);
    painter.text(corner, Align2::LEFT_CENTER, "Old", font.clone(), palette.muted);
    let below = corner + vec2(0.0, 14.0);
    painter.rect_filled(swatch(below, 2.0), 0.0, palette.warning);
    painter.text(below, Align2::LEFT_CENTER, "New", font, palette.warning);

    let Some(pointer) = response.hover_pos() else { return };
    let share = (pointer.x - axes.plot.left()) / axes.plot.width();
    let index = ((share * hexes as f32) as usize).min(hexes - 1);
    painter.rect_filled(axes.column(index, axes.top), 0.0, palette.text.gamma_multiply(0.08));
    response.on_hover_ui_at_pointer(|ui| {
        ui.set_width(120.0);
        ui.label(bold(format!("At {}", count(index + 1, "hex"))));
        fact(ui, "Old", "", format!("{:.1}", old[index]));
        fact(ui, "New", "", format!("{:.1}", new[index]));
    });
}

fn spoken(measure: Measure, old: &[f32], new: &[f32]) -> String {
    let at = |range: usize| format!("at {range} hexes from {:.1} to {:.1}", old[range - 1], new[range - 1]);
    format!("{}: {}", measure.name(), SPOKEN_RANGES.map(at).join("; "))
}
