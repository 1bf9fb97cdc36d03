//! Where hexes fall on the screen. A place on the board is measured in hex radii from the centre of the first hex.

use eframe::egui::{Pos2, Rect, Vec2, pos2};

use crate::board::{Coord, Size};

pub const ROOT_3: f32 = 1.732_050_8;
/// The board has this margin for the marks on its edges and the tokens that overhang them.
const MARGIN: f32 = 0.9;
const LARGEST_RADIUS: f32 = 48.0;
/// Following the action goes no closer than this, so that the ground round it stays in view.
const CLOSE_UP_RADIUS: f32 = 21.0;

pub fn place(at: Coord) -> Pos2 {
    pos2(
        1.5 * f32::from(at.x),
        ROOT_3 * (f32::from(at.y) + f32::from(at.x & 1) / 2.0),
    )
}

/// Returns a unit vector, `hexsides` clockwise from north.
pub fn toward(hexsides: f32) -> Vec2 {
    Vec2::angled((hexsides * 60.0 - 90.0).to_radians())
}

/// Returns what the hexes of a board cover.
pub fn bounds(size: Size) -> Rect {
    let last = pos2(1.5 * f32::from(size.width) - 0.5, ROOT_3 * f32::from(size.height));
    Rect::from_min_max(pos2(-1.0, -ROOT_3 / 2.0), last)
}

/// Returns what the hexes of a board cover, with the margin round them.
pub fn extent(size: Size) -> Rect {
    bounds(size).expand(MARGIN)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub origin: Pos2,
    /// The distance from a hex's centre to its corners, in points.
    pub radius: f32,
}

impl Projection {
    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.origin + place.to_vec2() * self.radius
    }

    pub fn centre(self, at: Coord) -> Pos2 {
        self.to_screen(place(at))
    }

    pub fn place_under(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.radius).to_pos2()
    }

    /// It may be off the board.
    pub fn hex_under(self, point: Pos2) -> Coord {
        let wanted = self.place_under(point);
        let near = Coord {
            x: (wanted.x / 1.5).round() as i16,
            y: (wanted.y / ROOT_3).round() as i16,
        };
        let distance = |at: &Coord| place(*at).distance_sq(wanted);
        near.within(1)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(near)
    }

    /// Returns the hexes of a board that reach into `room`, taking one row and one column in every `stride`.
    pub fn hexes_in(self, room: Rect, size: Size, move_state: usize) -> impl Iterator<Item = Coord> + Clone {
        let first = self.place_under(room.min);
        let last = self.place_under(room.max);
        let span = |from: f32, to: f32, pitch: f32, length: i16| {
            (((from / pitch) as i16).max(0)..((to / pitch + 2.0) as i16).min(length)).step_by(move_state)
        };
        let columns = span(first.x, last.x, 1.5, size.width);
        span(first.y, last.y, ROOT_3, size.height).flat_map(move |y| columns.clone().map(move |x| Coord { x, y }))
    }
}

/// The part of a board that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Pos2,
    pub radius: f32,
}

impl Camera {
    pub fn whole(size: Size, room: Vec2) -> Self {
        Self {
            centre: extent(size).center(),
            radius: (room / extent(size).size()).min_elem().min(LARGEST_RADIUS),
        }
    }

    pub fn framing(places: Rect, room: Vec2) -> Self {
        Self {
            centre: places.center(),
            radius: (room / places.size()).min_elem().min(CLOSE_UP_RADIUS),
        }
    }

    /// Limits the camera so that it is no further out than the whole board, and not off its side.
    pub fn kept_on(self, size: Size, room: Vec2) -> Self {
        let whole = Self::whole(size, room);
        let radius = self.radius.min(LARGEST_RADIUS).max(whole.radius);
        let slack = ((extent(size).size() - room / radius) / 2.0).max(Vec2::ZERO);
        Self {
            centre: self.centre.clamp(whole.centre - slack, whole.centre + slack),
            radius,
        }
    }

    /// The place that is `offset` from the middle of the view stays there.
    pub fn zoomed(self, factor: f32, offset: Vec2) -> Self {
        let radius = (self.radius * factor).clamp(f32::EPSILON, LARGEST_RADIUS);
        Self {
            centre: self.centre + offset / self.radius - offset / radius,
            radius,
        }
    }

    pub fn panned(self, points: Vec2) -> Self {
        Self {
            centre: self.centre + points / self.radius,
            ..self
        }
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, share),
            radius: self.radius + (other.radius - self.radius) * share,
        }
    }

    /// Whether the two are so near that a jump from one to the other would not be seen.
    pub fn is_near(self, other: Self) -> bool {
        self.centre.distance(other.centre) * self.radius < 0.5 && (self.radius / other.radius - 1.0).abs() < 1e-3
    }

    pub fn is_closest(self) -> bool {
        self.radius >= LARGEST_RADIUS
    }

    pub fn projection(self, room: Rect) -> Projection {
        Projection {
            origin: room.center() - self.centre.to_vec2() * self.radius,
            radius: self.radius,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size { width: 64, height: 68 };
    const ROOM: Rect = Rect::from_min_max(pos2(40.0, 30.0), pos2(780.0, 520.0));

    #[test]
    fn the_hexes_drawn_are_those_under_the_view_and_few_more() {
        let projection = Camera {
            centre: place(Coord { x: 30, y: 30 }),
            radius: 20.0,
        }
        .projection(ROOM);
        let drawn: Vec<_> = projection.hexes_in(ROOM, SIZE, 1).collect();
        for (x, y) in (40..=780)
            .step_by(10)
            .flat_map(|x| (30..=520).step_by(10).map(move |y| (x, y)))
        {
            let point = pos2(x as f32, y as f32);
            let hex = projection.hex_under(point);
            assert!(
                drawn.contains(&hex) && projection.centre(hex).distance(point) <= 20.01,
                "{point}"
            );
        }
        // 740 by 490 points hold 349 hexes of this size.
        assert!(drawn.len() < 500, "{}", drawn.len());
    }

    #[test]
    fn zooming_keeps_the_hex_under_the_pointer_and_panning_stops_at_the_edge() {
        let whole = Camera::whole(SIZE, ROOM.size());
        let pointer = pos2(500.0, 200.0);
        assert_eq!(whole.projection(ROOM).hexes_in(ROOM, SIZE, 1).count(), SIZE.area());
        let close = whole.zoomed(6.0, pointer - ROOM.center()).kept_on(SIZE, ROOM.size());
        assert_eq!(
            close.projection(ROOM).hex_under(pointer),
            whole.projection(ROOM).hex_under(pointer)
        );
        let corner = close.panned(Vec2::splat(-1e6)).kept_on(SIZE, ROOM.size());
        assert!(ROOM.contains(corner.projection(ROOM).centre(Coord::default())));
        let far = corner.zoomed(1e-3, Vec2::ZERO).kept_on(SIZE, ROOM.size());
        assert!(far.radius == whole.radius && far.centre.distance(whole.centre) < 1e-3);
    }
}
