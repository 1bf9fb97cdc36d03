//! One closed border.

use eframe::egui::{Pos2, Rect};

use super::Claimant;

#[derive(Clone, Copy)]
pub struct BorderPoint {
    pub place: Pos2,
    /// It is `None` where the realm ends in empty space.
    pub neighbour: Option<Claimant>,
}

/// The realm lies to its right, so it runs clockwise round a piece of the realm and the other way round a gap.
pub struct Outline {
    pub points: Vec<BorderPoint>,
    pub bounds: Rect,
}

impl Outline {
    pub(super) fn through(points: Vec<BorderPoint>) -> Self {
        let mut bounds = Rect::NOTHING;
        for point in &points {
            bounds.extend_with(point.place);
        }
        Self { points, bounds }
    }

    /// Lists each point with the next, and the last with the first.
    pub fn sides(&self) -> impl Iterator<Item = (BorderPoint, BorderPoint)> {
        (0..self.points.len()).map(|index| (self.points[index], self.point(index + 1)))
    }

    /// The index goes round the outline as often as it must.
    pub fn point(&self, index: usize) -> BorderPoint {
        self.points[index % self.points.len()]
    }

    /// It is negative for a gap.
    pub fn area(&self) -> f32 {
        let mut twice = 0.0;
        for (from, to) in self.sides() {
            let from = from.place - self.bounds.min;
            let to = to.place - self.bounds.min;
            twice += from.x * to.y - to.x * from.y;
        }
        twice / 2.0
    }

    pub fn surrounds(&self, place: Pos2) -> bool {
        if !self.bounds.contains(place) {
            return false;
        }
        let mut is_inside = false;
        for (from, to) in self.sides() {
            let (from, to) = (from.place, to.place);
            if (from.y > place.y) != (to.y > place.y) {
                let crossing = from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y);
                is_inside ^= crossing > place.x;
            }
        }
        is_inside
    }

    /// Draws each point towards its neighbours, which spaces them evenly and hides the grid that they came from.
    pub(super) fn relaxed(&self) -> Self {
        let mut points = Vec::new();
        for index in 0..self.points.len() {
            let middle = self.point(index + 1);
            let between = self.point(index).place.lerp(self.point(index + 2).place, 0.5);
            points.push(BorderPoint {
                place: middle.place.lerp(between, 0.5),
                ..middle
            });
        }
        Self::through(points)
    }

    /// Cuts off every corner, which doubles the points.
    pub(super) fn rounded(&self) -> Self {
        let mut points = Vec::new();
        for (from, to) in self.sides() {
            for (near, far) in [(from, to), (to, from)] {
                points.push(BorderPoint {
                    place: near.place.lerp(far.place, 0.25),
                    ..near
                });
            }
        }
        Self::through(points)
    }
}
