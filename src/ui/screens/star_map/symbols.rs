//! The symbols of worlds, offers and the force, which the map and its legend share.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use lucide_icons::Icon;

use super::inks::Inks;
use crate::ui::theme;

const SELECTION_RADIUS: f32 = 10.0;
const PIN_RADIUS: f32 = 9.5;
/// A pin's head is this far from the place that it marks.
const PIN_LENGTH: f32 = 19.0;

/// It points up, and is the mark of a capital.
pub fn star(painter: &Painter, centre: Pos2, radius: f32, colour: Color32, inks: &Inks) {
    painter.circle(centre, radius, inks.space, (1.2, colour));
    let toward = |tenths: u8| Vec2::angled(TAU * (f32::from(tenths) / 10.0 - 0.25)) * radius;
    let mut corners = Vec::new();
    for tenths in 0..=10 {
        corners.push(centre + toward(tenths) * if tenths % 2 == 0 { 0.8 } else { 0.34 });
    }
    let mut mesh = Mesh::default();
    mesh.colored_vertex(centre, inks.text);
    for (index, &corner) in (1..).zip(&corners) {
        mesh.colored_vertex(corner, inks.text);
        if index > 1 {
            mesh.add_triangle(0, index - 1, index);
        }
    }
    painter.add(mesh);
    for &ends in corners.array_windows() {
        painter.line_segment(ends, (0.6, inks.text));
    }
}

/// It has a slice for each of those who hold the world.
pub fn contested(painter: &Painter, centre: Pos2, radius: f32, colours: &[Color32], inks: &Inks) {
    const STEPS: u8 = 6;
    let slice = TAU / colours.len() as f32;
    for (index, &colour) in colours.iter().enumerate() {
        let mut corners = vec![centre];
        for step in 0..=STEPS {
            let angle = slice * (index as f32 + f32::from(step) / f32::from(STEPS)) + TAU / 4.0;
            corners.push(centre + Vec2::angled(angle) * radius);
        }
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }
    painter.circle_stroke(centre, radius, (0.9, inks.text));
}

/// It is a diamond round the world.
pub fn hiring_hall(painter: &Painter, centre: Pos2, radius: f32, inks: &Inks) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    let fill = inks.space.gamma_multiply(0.8);
    painter.add(Shape::convex_polygon(corners.into(), fill, (1.3, inks.text)));
}

/// It is a pennant planted on a world that the player made change hands.
pub fn pennant(painter: &Painter, foot: Pos2, inks: &Inks) {
    let top = foot - vec2(0.0, 14.0);
    let cloth = vec![top, top + vec2(10.0, 3.5), top + vec2(0.0, 7.0)];
    painter.add(Shape::convex_polygon(cloth, inks.own, (0.8, inks.on_own)));
    painter.line_segment([foot, top], (1.3, inks.text));
}

pub fn selection(painter: &Painter, centre: Pos2, inks: &Inks) {
    painter.circle(centre, SELECTION_RADIUS, inks.own.gamma_multiply(0.18), (1.8, inks.own));
}

pub fn selection_area(centre: Pos2) -> Rect {
    Rect::from_center_size(centre, Vec2::splat(2.0 * SELECTION_RADIUS))
}

/// Returns the head of a pin that leans so many radians clockwise from upright.
pub fn pin_head(foot: Pos2, lean: f32) -> Rect {
    let centre = foot + Vec2::angled(lean - TAU / 4.0) * PIN_LENGTH;
    Rect::from_center_size(centre, Vec2::splat(2.0 * PIN_RADIUS))
}

/// Draws the point of a pin, which its head then covers the top of.
pub fn pin_point(painter: &Painter, foot: Pos2, head: Pos2, colour: Color32, inks: &Inks) {
    let along = (head - foot).normalized();
    let neck = head - along * PIN_RADIUS * 0.5;
    let aside = along.rot90() * PIN_RADIUS * 0.62;
    let corners = vec![foot + along * 3.0, neck + aside, neck - aside];
    painter.circle_filled(head, PIN_RADIUS + 1.5, inks.space);
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}

/// It bears the offer's number in the list.
pub fn offer(painter: &Painter, centre: Pos2, number: usize, is_selected: bool, inks: &Inks) {
    let ink = if is_selected { inks.on_own } else { inks.space };
    painter.circle_filled(centre, PIN_RADIUS, offer_colour(is_selected, inks));
    painter.text(centre, Align2::CENTER_CENTER, number, theme::bold(11.5), ink);
}

pub fn offer_colour(is_selected: bool, inks: &Inks) -> Color32 {
    if is_selected { inks.own } else { inks.text }
}

pub fn force(painter: &Painter, centre: Pos2, inks: &Inks) {
    painter.circle_filled(centre, PIN_RADIUS + 1.0, inks.own);
    let symbol = Icon::Rocket.unicode();
    painter.text(centre, Align2::CENTER_CENTER, symbol, theme::icons(13.0), inks.on_own);
}

/// It is solid with a ring at each stop, for the way that is chosen.
pub fn route(painter: &Painter, stops: &[Pos2], colour: Color32, inks: &Inks) {
    for (width, colour) in [(5.0, inks.space.gamma_multiply(0.75)), (2.2, colour)] {
        for &ends in stops.array_windows() {
            painter.line_segment(ends, (width, colour));
        }
    }
    // In a distant view the rings would run together.
    let has_room = stops.len() > 1 && stops.array_windows().any(|[from, to]| from.distance(*to) > 24.0);
    if has_room {
        for &stop in stops.iter() {
            painter.circle(stop, 2.8, inks.space, (1.5, colour));
        }
    }
}

/// It is dashed, for a way that is on offer. `room` keeps a close view from drawing thousands of dashes unseen.
pub fn possible_route(painter: &Painter, stops: &[Pos2], room: Rect, inks: &Inks) {
    for ends in stops.array_windows::<2>() {
        if Rect::from_points(ends).intersects(room) {
            painter.extend(Shape::dashed_line(
                ends,
                (1.3, inks.text.gamma_multiply(0.75)),
                4.0,
                3.5,
            ));
        }
    }
}
