//! The ground as one mesh, kept from frame to frame. Tessellating thousands of hexes is most of a map's work.

use std::sync::Arc;

use eframe::egui::epaint::{CircleShape, TessellationOptions, Tessellator};
use eframe::egui::{Color32, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui};

use super::lens::Lens;
use super::palette::land;
use super::pen::Pen;
use super::terrain;
use crate::board::{Board, Hex, Size};

/// All that the picture depends on.
#[derive(PartialEq)]
struct Subject {
    size: Size,
    hexes: Vec<Hex>,
    lens: Lens,
    room: Rect,
    is_dark: bool,
    pixels_per_point: f32,
}

/// Its centre, size, colour and text. Labels stay out of the mesh, since the font's atlas may change.
type Label = (Pos2, f32, Color32, String);

struct Print {
    subject: Subject,
    mesh: Arc<Mesh>,
    labels: Vec<Label>,
}

struct Press {
    tessellator: Tessellator,
    mesh: Mesh,
    labels: Vec<Label>,
}

pub fn draw(ui: &Ui, painter: &mut Painter, board: &Board, lens: Lens, room: Rect) {
    let (is_dark, pixels_per_point) = (ui.visuals().dark_mode, ui.pixels_per_point());
    let hexes = board.coords().map(|at| board[at]).collect();
    let subject = Subject {
        size: board.size(),
        hexes,
        lens,
        room,
        is_dark,
        pixels_per_point,
    };
    let kept = ui
        .data(|data| data.get_temp::<Arc<Print>>(Id::NULL))
        .filter(|print| print.subject == subject);
    let print = kept.unwrap_or_else(|| {
        let options = TessellationOptions {
            prerasterized_discs: false,
            ..TessellationOptions::default()
        };
        let tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
        let mut press = Press {
            tessellator,
            mesh: Mesh::default(),
            labels: Vec::new(),
        };
        terrain::draw(&mut press, land(ui), board, lens, room);
        Arc::new(Print {
            subject,
            mesh: Arc::new(press.mesh),
            labels: press.labels,
        })
    });
    painter.add(Shape::Mesh(print.mesh.clone()));
    print
        .labels
        .iter()
        .for_each(|(centre, size, colour, text)| painter.label(*centre, *size, *colour, text));
    ui.data_mut(|data| _ = data.insert_temp(Id::NULL, print));
}

impl Pen for Press {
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
        self.labels.push((centre, size, colour, text.into()));
    }
}
