//! Cuts a shape of any form into pieces that a mesh can fill. They meet only along level lines, so no crack shows.

use eframe::egui::{Pos2, Rangef, Rect, pos2};

use super::Outline;

/// Its corners go clockwise from the top left, and its top and bottom are level.
pub struct Trapezoid(pub [Pos2; 4]);

#[derive(Clone, Copy, PartialEq)]
struct SlopingSide {
    top: Pos2,
    bottom: Pos2,
}

/// A trapezoid whose bottom has not been reached yet.
#[derive(Clone, Copy)]
struct OpenTrapezoid {
    left: SlopingSide,
    right: SlopingSide,
    top: f32,
}

impl Trapezoid {
    pub fn bounds(&self) -> Rect {
        let [top_left, top_right, bottom_right, bottom_left] = self.0;
        Rect::from_x_y_ranges(
            Rangef::new(top_left.x.min(bottom_left.x), top_right.x.max(bottom_right.x)),
            Rangef::new(top_left.y, bottom_left.y),
        )
    }
}

impl SlopingSide {
    fn at(self, y: f32) -> Pos2 {
        let share = (y - self.top.y) / (self.bottom.y - self.top.y);
        pos2(self.top.x + (self.bottom.x - self.top.x) * share, y)
    }
}

impl OpenTrapezoid {
    fn closed_at(self, bottom: f32) -> Trapezoid {
        let Self { left, right, top } = self;
        Trapezoid([left.at(top), right.at(top), right.at(bottom), left.at(bottom)])
    }
}

/// Sweeps a level line down the outlines. The shape lies between the first and second sides that the line crosses,
/// between the third and fourth, and so on.
pub fn filling(outlines: &[Outline]) -> Vec<Trapezoid> {
    let mut waiting = sloping_sides(outlines);
    waiting.sort_by(|a, b| b.top.y.total_cmp(&a.top.y));
    let mut levels: Vec<f32> = waiting.iter().flat_map(|side| [side.top.y, side.bottom.y]).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();

    let mut done = Vec::new();
    let mut crossed: Vec<SlopingSide> = Vec::new();
    let mut open: Vec<OpenTrapezoid> = Vec::new();
    for (index, &level) in levels.iter().enumerate() {
        crossed.retain(|side| side.bottom.y > level);
        while let Some(side) = waiting.pop_if(|side| side.top.y <= level) {
            crossed.push(side);
        }
        let middle = level.midpoint(*levels.get(index + 1).unwrap_or(&level));
        crossed.sort_by(|a, b| a.at(middle).x.total_cmp(&b.at(middle).x));

        let mut still_open = Vec::new();
        for &[left, right] in crossed.as_chunks().0 {
            let is_same = |trapezoid: &OpenTrapezoid| trapezoid.left == left && trapezoid.right == right;
            let top = match open.iter().position(is_same) {
                Some(same) => open.swap_remove(same).top,
                None => level,
            };
            still_open.push(OpenTrapezoid { left, right, top });
        }
        done.extend(open.iter().map(|trapezoid| trapezoid.closed_at(level)));
        open = still_open;
    }
    done
}

fn sloping_sides(outlines: &[Outline]) -> Vec<SlopingSide> {
    let mut sides = Vec::new();
    for (from, to) in outlines.iter().flat_map(Outline::sides) {
        let (from, to) = (from.place, to.place);
        if from.y < to.y {
            sides.push(SlopingSide { top: from, bottom: to });
        } else if to.y < from.y {
            sides.push(SlopingSide { top: to, bottom: from });
        }
    }
    sides
}
