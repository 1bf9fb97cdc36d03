//! Long lines that go straight into a mesh, with whatever is out of view left out.

use eframe::egui::{Color32, Mesh, Pos2, Rect};

use super::inks::Inks;

/// Nothing that is drawn along a line reaches farther from it than this.
const WIDEST_REACH: f32 = 24.0;

pub struct LinePen {
    pub mesh: Mesh,
    in_view: Rect,
    /// An edge fades out over one pixel, which is this many points.
    feather: f32,
}

/// One of the lines that run side by side along a path. The colour blends from each to the next.
struct Strand {
    /// This is its distance to the right of the path.
    offset: f32,
    colour: Color32,
}

impl LinePen {
    pub fn new(room: Rect, pixels_per_point: f32) -> Self {
        Self {
            mesh: Mesh::default(),
            in_view: room.expand(WIDEST_REACH),
            feather: 1.0 / pixels_per_point,
        }
    }

    /// Draws a line whose middle is `offset` to the right of the path.
    pub fn line(&mut self, path: &[Pos2], offset: f32, width: f32, colour: Color32) {
        let solid = (width - self.feather).max(0.0) / 2.0;
        let colour = colour.gamma_multiply((width / self.feather).min(1.0));
        let strands = [
            (-solid - self.feather, Color32::TRANSPARENT),
            (-solid, colour),
            (solid, colour),
            (solid + self.feather, Color32::TRANSPARENT),
        ];
        let strands = strands.map(|(aside, colour)| Strand {
            offset: offset + aside,
            colour,
        });
        self.ribbon(path, &strands);
    }

    /// Draws a light that fades out to each side.
    fn glow(&mut self, path: &[Pos2], reach: f32, colour: Color32) {
        let strands = [(-1.0, 0.0), (-0.45, 0.3), (0.0, 1.0), (0.45, 0.3), (1.0, 0.0)];
        let strands = strands.map(|(aside, strength)| Strand {
            offset: aside * reach,
            colour: colour.gamma_multiply(strength),
        });
        self.ribbon(path, &strands);
    }

    fn ribbon(&mut self, path: &[Pos2], strands: &[Strand]) {
        let count = strands.len() as u32;
        let mut is_joined = false;
        for index in 1..path.len() {
            if !Rect::from_two_pos(path[index - 1], path[index]).intersects(self.in_view) {
                is_joined = false;
                continue;
            }
            if !is_joined {
                self.cross_section(path, index - 1, strands);
            }
            let first = self.mesh.vertices.len() as u32;
            self.cross_section(path, index, strands);
            for vertex in first..first + count - 1 {
                self.mesh.add_triangle(vertex - count, vertex, vertex + 1);
                self.mesh.add_triangle(vertex - count, vertex + 1, vertex + 1 - count);
            }
            is_joined = true;
        }
    }

    fn cross_section(&mut self, path: &[Pos2], index: usize, strands: &[Strand]) {
        let ahead = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
        let right = -ahead.normalized().rot90();
        for strand in strands {
            self.mesh
                .colored_vertex(path[index] + right * strand.offset, strand.colour);
        }
    }
}

/// Draws a war's front, which glows and has bars across it. `scale` is in points for each light year.
pub fn front(pen: &mut LinePen, path: &[Pos2], scale: f32, inks: &Inks) {
    let size = (0.62 + 0.3 * scale).min(1.4);
    pen.glow(path, 7.0 * size, inks.front_glow.gamma_multiply(0.6));
    pen.line(path, 0.0, 1.15 * size, inks.front);
    let gap = 9.0 * size;
    let mut to_next_bar = gap / 2.0;
    for &[from, to] in path.array_windows() {
        let length = from.distance(to);
        while to_next_bar < length {
            let middle = from.lerp(to, to_next_bar / length);
            let arm = (to - from).rot90() / length * 3.0 * size;
            pen.line(&[middle - arm, middle + arm], 0.0, 1.2 * size, inks.front);
            to_next_bar += gap;
        }
        to_next_bar -= length;
    }
}
