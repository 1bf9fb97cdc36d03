//! What is drawn over the ground and under the units: the objective, and paths.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, pos2, vec2};

use super::palette::{CHALK, DANGER, GOLD, INK, of_side};
use super::pen::Pen;
use super::projection::{Projection, bounds};
use super::terrain::hexside;
use crate::battle::Side;
use crate::board::{Board, Coord, Edge, Facing};
use crate::report::ObjectiveMarkers;
use crate::resolve::Site;

/// The arrows along an edge that is to be left by are this many points apart.
const ARROW_SPACING: f32 = 46.0;

/// A hex of a smaller radius has no room for a label.
const LEAST_RADIUS_FOR_A_LABEL: f32 = 11.0;

/// A hex that a click on would do something.
pub struct HexMark {
    pub hex: Coord,
    pub colour: Color32,
    /// It is two or three letters long.
    pub label: String,
    pub is_risky: bool,
    /// It is shown under the pointer, and read by a screen reader.
    pub words: String,
}

impl HexMark {
    pub fn draw(&self, pen: &mut dyn Pen, projection: Projection) {
        let centre = projection.centre(self.hex);
        let radius = projection.radius;
        let corners = Facing::ALL.map(|facing| centre + hexside(facing)[0] * radius * 0.9);
        pen.polygon(&corners, self.colour.gamma_multiply(0.3), Stroke::new(1.2, self.colour));
        if radius >= LEAST_RADIUS_FOR_A_LABEL {
            let size = (radius * 0.55).clamp(8.0, 13.0);
            pen.label(centre + vec2(0.7, 0.7), size, INK, &self.label);
            pen.label(centre, size, CHALK, &self.label);
        }
        if self.is_risky {
            let corner = centre + vec2(0.42, -0.5) * radius;
            let size = (radius * 0.26).clamp(2.5, 6.0);
            pen.disc(corner, size, DANGER, Stroke::new(1.0, INK));
            pen.label(corner, size * 1.7, INK, "!");
        }
    }
}

pub struct MovePath {
    pub path: Vec<Coord>,
    pub colour: Color32,
    /// It was weighed and not taken.
    pub dashed: bool,
    pub is_jump: bool,
}

impl MovePath {
    pub fn draw(&self, painter: &Painter, projection: Projection) {
        let mut points: Vec<_> = self.path.iter().map(|&at| projection.centre(at)).collect();
        points.dedup();
        let (Some(&from), Some(&to)) = (points.first(), points.last()) else {
            return;
        };
        if self.is_jump && from != to {
            points = (0..=16_u8)
                .map(|nth| f32::from(nth) / 16.0)
                .map(|share| arc(from, to, share))
                .collect();
        }
        let ring = (projection.radius * 0.42).max(4.0);
        for stroke in [Stroke::new(4.5, INK.gamma_multiply(0.6)), Stroke::new(2.4, self.colour)] {
            if self.dashed {
                painter.extend(Shape::dashed_line(&points, stroke, 6.0, 4.5));
                painter.circle_stroke(to, ring, stroke);
            } else {
                painter.line(points.clone(), stroke);
                painter.circle_filled(from, stroke.width / 2.0 + 2.0, stroke.color);
            }
        }
    }
}

/// Returns a point on the curve of a jump or a flight of missiles.
pub fn arc(from: Pos2, to: Pos2, share: f32) -> Pos2 {
    let aside = (to - from).rot90();
    from.lerp(to, share) + aside * if aside.y > 0.0 { -0.6 } else { 0.6 } * share * (1.0 - share)
}

/// Draws each side's own edge, the edge to leave by, and the site.
pub fn markers(pen: &mut dyn Pen, board: &Board, projection: Projection, markers: ObjectiveMarkers) {
    let area = bounds(board.size()).expand2(vec2(0.0, 0.4));
    let ends = |edge| {
        let y = if edge == Edge::North { area.top() } else { area.bottom() };
        [area.left(), area.right()].map(|x| projection.to_screen(pos2(x, y)))
    };
    for side in Side::BOTH {
        pen.path(&ends(side.home()), Stroke::new(3.0, of_side(side)));
    }
    if let Some((side, edge)) = markers.exit {
        let [left, right] = ends(edge);
        let outward = if edge == Edge::North { -1.0 } else { 1.0 };
        let arrows = (left.distance(right) / ARROW_SPACING).ceil();
        for nth in 0..arrows as u16 {
            exit_arrow(pen, left.lerp(right, (f32::from(nth) + 0.5) / arrows), outward, side);
        }
    }
    if let Some(Site { hex: site, reach }) = markers.site {
        for at in site.within(reach).filter(|&at| board.contains(at)) {
            let corners = |facing| hexside(facing).map(|corner| projection.centre(at) + corner * projection.radius);
            pen.polygon(
                &Facing::ALL.map(|facing| corners(facing)[0]),
                GOLD.gamma_multiply(0.16),
                Stroke::NONE,
            );
            for facing in Facing::ALL
                .into_iter()
                .filter(|&facing| at.neighbour(facing).distance(site) > reach)
            {
                pen.path(&corners(facing), Stroke::new(3.4, INK.gamma_multiply(0.5)));
                pen.path(&corners(facing), Stroke::new(1.8, GOLD));
            }
        }
        flag(pen, projection.centre(site), (projection.radius * 0.8).max(8.0));
    }
}

/// `outward` is 1 to point down and −1 to point up.
pub fn exit_arrow(pen: &mut dyn Pen, tip: Pos2, outward: f32, side: Side) {
    let corners = [[0.0, 2.0], [-7.0, -8.0], [7.0, -8.0]].map(|[x, y]| tip + vec2(x, y) * outward);
    pen.polygon(&corners, of_side(side), Stroke::new(1.0, INK));
}

pub fn flag(pen: &mut dyn Pen, centre: Pos2, size: f32) {
    let at = |[x, y]: [f32; 2]| centre + vec2(x, y) * size;
    pen.path(&[[-0.4, 0.8], [-0.4, -0.9]].map(at), Stroke::new(size * 0.2, INK));
    pen.polygon(
        &[[-0.4, -0.9], [0.8, -0.4], [-0.4, 0.1]].map(at),
        GOLD,
        Stroke::new(1.0, INK),
    );
}
