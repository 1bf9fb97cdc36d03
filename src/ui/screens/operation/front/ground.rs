//! Paints a sector's ground. The enemy's is hatched, and the front line runs on the far side of a sector that is held.

use std::f32::consts::{PI, TAU};

use eframe::egui::{Align2, Mesh, Painter, Pos2, Rangef, Rect, Shape, Ui, pos2};
use lucide_icons::Icon;

use super::super::situation::SectorSituation;
use crate::dice::{Dice, Seed};
use crate::operation::SectorId;
use crate::ui::theme::{self, palette};

const HATCH_PITCH: f32 = 11.0;
/// The line is drawn in steps of about this many points.
const LINE_STEP: f32 = 2.0;
/// It swings across to meet its neighbour's within this many points of a sector's edge.
const SWING_HEIGHT: f32 = 8.0;
/// It wanders by this many points, so that it looks like a front and not like a border of the table.
const WANDER: f32 = 4.0;
const WANDER_LENGTH: f32 = 90.0;
/// It keeps this far outside the middle zone.
const CLEARANCE: f32 = 9.0;
/// There is a tree or a hill for so many square points.
const AREA_FOR_SCENERY: f32 = 7_000.0;
const SCENERY: [Icon; 4] = [Icon::TreePine, Icon::Trees, Icon::Mountain, Icon::TreeDeciduous];

pub fn paint(ui: &Ui, band: Rect, middle: Rangef, sectors: &[SectorSituation], id: SectorId) {
    if !ui.is_rect_visible(band) {
        return;
    }
    let palette = palette(ui);
    let painter = ui.painter_at(band);
    painter.rect_filled(band, 0.0, palette.well.lerp_to_gamma(palette.bad, 0.07));
    let hatch = palette.well.lerp_to_gamma(palette.bad, 0.17);
    // The strokes keep in step from one band to the next.
    let mut x = band.left() - (band.top() - ui.max_rect().top()).rem_euclid(HATCH_PITCH);
    while x < band.right() + band.height() {
        painter.line_segment(
            [pos2(x, band.top()), pos2(x - band.height(), band.bottom())],
            (1.0, hatch),
        );
        x += HATCH_PITCH;
    }

    let line = front_line(band, middle, sectors, id.index());
    let own_ground = palette.well.lerp_to_gamma(palette.friend, 0.13);
    let mut mesh = Mesh::default();
    for (step, point) in (0..).zip(&line) {
        mesh.colored_vertex(pos2(band.left(), point.y), own_ground);
        mesh.colored_vertex(*point, own_ground);
        if step > 0 {
            let first = 2 * (step - 1);
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    painter.add(mesh);
    paint_scenery(ui, &painter, band, id);
    if id.index() > 0 {
        let edge = [band.left_top(), band.right_top()];
        painter.extend(Shape::dashed_line(
            &edge,
            (2.0, palette.muted.gamma_multiply(0.4)),
            3.0,
            6.0,
        ));
    }
    ui.painter().line(line, (2.5, palette.bad));
}

/// Gives the line from the top of the band to its bottom. At each edge it is half-way to its neighbour's.
fn front_line(band: Rect, middle: Rangef, sectors: &[SectorSituation], index: usize) -> Vec<Pos2> {
    let x_in = |index: usize| {
        if sectors[index.min(sectors.len() - 1)].is_held {
            middle.max + CLEARANCE
        } else {
            middle.min - CLEARANCE
        }
    };
    let own_x = x_in(index);
    let waves = (band.height() / WANDER_LENGTH).round().max(1.0);
    let steps = (band.height() / LINE_STEP).ceil().max(1.0) as usize;
    let mut line = Vec::new();
    for step in 0..=steps {
        let along = step as f32 / steps as f32;
        let y = band.top() + band.height() * along;
        let (neighbour_x, from_edge) = if along < 0.5 {
            (x_in(index.saturating_sub(1)), y - band.top())
        } else {
            (x_in(index + 1), band.bottom() - y)
        };
        let pull = 0.5 - 0.5 * (PI / 2.0 * (from_edge / SWING_HEIGHT).clamp(0.0, 1.0)).sin();
        let wander = WANDER * (0.7 * (TAU * waves * along).sin() + 0.3 * (TAU * (2.0 * waves + 1.0) * along).sin());
        line.push(pos2(own_x + (neighbour_x - own_x) * pull + wander, y));
    }
    line
}

/// The scenery is for looks alone, and is the same in every frame.
fn paint_scenery(ui: &Ui, painter: &Painter, band: Rect, id: SectorId) {
    let mut dice = Dice::new(Seed(id.index() as u64));
    let colour = palette(ui).muted.gamma_multiply(0.2);
    let room = band.shrink(12.0);
    for _ in 0..(band.area() / AREA_FOR_SCENERY) as usize {
        let across = dice.below(1_000) as f32 / 1_000.0;
        let down = dice.below(1_000) as f32 / 1_000.0;
        let symbol = SCENERY[dice.below(SCENERY.len())].unicode();
        let place = pos2(room.left() + room.width() * across, room.top() + room.height() * down);
        painter.text(place, Align2::CENTER_CENTER, symbol, theme::icons(15.0), colour);
    }
}
