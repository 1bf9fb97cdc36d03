//! The ground as one mesh, kept from frame to frame. Tessellating thousands of hexes is most of a map's work.

use std::sync::Arc;

use eframe::egui::epaint::{CircleShape, TessellationOptions, Tessellator};
use eframe::egui::{Color32, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui};

use super::palette::land;
use super::pen::Pen;
use super::projection::Projection;
use super::terrain;
use crate::board::{Board, Hex, Size};

/// All that the picture depends on.
#[derive(PartialEq)]
struct MeshKey {
    size: Size,
    hexes: Vec<Hex>,
    projection: Projection,
    room: Rect,
    is_dark: bool,
    pixels_per_point: f32,
}

/// Labels stay out of the mesh, since the font's atlas may change.
struct MapLabel {
    centre: Pos2,
    size: f32,
    colour: Color32,
    text: String,
}

struct TerrainMesh {
    key: MeshKey,
    mesh: Arc<Mesh>,
    labels: Vec<MapLabel>,
}

struct MeshBuilder {
    tessellator: Tessellator,
    mesh: Mesh,
    labels: Vec<MapLabel>,
}

pub fn draw(ui: &Ui, painter: &mut Painter, board: &Board, projection: Projection, room: Rect) {
    let key = MeshKey {
        size: board.size(),
        hexes: board.coords().map(|at| board[at]).collect(),
        projection,
        room,
        is_dark: ui.visuals().dark_mode,
        pixels_per_point: ui.pixels_per_point(),
    };
    let built = match ui.data(|data| data.get_temp::<Arc<TerrainMesh>>(Id::NULL)) {
        Some(kept) if kept.key == key => kept,
        _ => Arc::new(build(ui, board, key)),
    };
    painter.add(Shape::Mesh(built.mesh.clone()));
    for label in &built.labels {
        painter.label(label.centre, label.size, label.colour, &label.text);
    }
    ui.data_mut(|data| {
        data.insert_temp(Id::NULL, built);
    });
}

fn build(ui: &Ui, board: &Board, key: MeshKey) -> TerrainMesh {
    let options = TessellationOptions {
        prerasterized_discs: false,
        ..TessellationOptions::default()
    };
    let mut builder = MeshBuilder {
        tessellator: Tessellator::new(key.pixels_per_point, options, [1, 1], Vec::new()),
        mesh: Mesh::default(),
        labels: Vec::new(),
    };
    terrain::draw(&mut builder, land(ui), board, key.projection, key.room);
    TerrainMesh {
        key,
        mesh: Arc::new(builder.mesh),
        labels: builder.labels,
    }
}

impl Pen for MeshBuilder {
    fn polygon(&mut self, corners: &[Pos2], fill: Color32, outline: Stroke) {
        self.tessellator
            .tessellate_shape(Shape::convex_polygon(corners.to_vec(), fill, outline), &mut self.mesh);
    }

    fn path(&mut self, points: &[Pos2], stroke: Stroke) {
        let shape = match *points {
            [from, to] => Shape::line_segment([from, to], stroke),
            _ => Shape::line(points.to_vec(), stroke),
        };
        self.tessellator.tessellate_shape(shape, &mut self.mesh);
    }

    fn disc(&mut self, center: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
        self.tessellator.tessellate_circle(
            CircleShape {
                center,
                radius,
                fill,
                stroke,
            },
            &mut self.mesh,
        );
    }

    fn label(&mut self, centre: Pos2, size: f32, colour: Color32, text: &str) {
        self.labels.push(MapLabel {
            centre,
            size,
            colour,
            text: text.into(),
        });
    }
}
