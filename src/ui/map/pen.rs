//! The marks that a map is made of, for the window and for an SVG picture.

use eframe::egui::emath::Rot2;
use eframe::egui::epaint::CircleShape;
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureId, Vec2, pos2};
use quick_xml::escape::escape;

use crate::ui::theme;

pub trait Pen {
    /// It must be convex, if it is filled.
    fn polygon(&mut self, corners: &[Pos2], fill: Color32, outline: Stroke);
    fn path(&mut self, points: &[Pos2], stroke: Stroke);
    fn disc(&mut self, centre: Pos2, radius: f32, fill: Color32, outline: Stroke);
    fn label(&mut self, centre: Pos2, size: f32, colour: Color32, text: &str);

    /// Draws a sprite, turned clockwise by `angle`. Only the window has sprites.
    fn sprite(&mut self, _sprite: TextureId, _area: Rect, _angle: f32, _tint: Color32) {}
}

impl Pen for Painter {
    fn polygon(&mut self, corners: &[Pos2], fill: Color32, outline: Stroke) {
        self.add(Shape::convex_polygon(corners.to_vec(), fill, outline));
    }

    fn path(&mut self, points: &[Pos2], stroke: Stroke) {
        match *points {
            [from, to] => self.line_segment([from, to], stroke),
            _ => self.line(points.to_vec(), stroke),
        };
    }

    fn disc(&mut self, center: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
        self.add(CircleShape {
            center,
            radius,
            fill,
            stroke,
        });
    }

    fn sprite(&mut self, sprite: TextureId, area: Rect, angle: f32, tint: Color32) {
        let mut mesh = Mesh::with_texture(sprite);
        mesh.add_rect_with_uv(area, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint);
        mesh.rotate(Rot2::from_angle(angle), area.center());
        self.add(mesh);
    }

    /// Rounds the size, so that zooming does not fill the font's atlas.
    fn label(&mut self, centre: Pos2, size: f32, colour: Color32, text: &str) {
        self.text(
            centre,
            Align2::CENTER_CENTER,
            text,
            theme::bold(size.round().max(1.0)),
            colour,
        );
    }
}

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    pub fn finish(self, size: Vec2, name: &str) -> String {
        let Vec2 { x: width, y: height } = size.ceil();
        format!(
            "<svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\" stroke-linejoin=\"round\" \
             font-weight=\"600\" text-anchor=\"middle\">\n{}</svg>",
            escape(name),
            self.0
        )
    }
}

impl Pen for Svg {
    fn polygon(&mut self, corners: &[Pos2], fill: Color32, outline: Stroke) {
        self.0 += &format!("<polygon points=\"{}\" {}/>\n", listed(corners), paint(fill, outline));
    }

    fn path(&mut self, points: &[Pos2], stroke: Stroke) {
        self.0 += &format!(
            "<polyline points=\"{}\" {}/>\n",
            listed(points),
            paint(Color32::TRANSPARENT, stroke)
        );
    }

    fn disc(&mut self, Pos2 { x, y }: Pos2, radius: f32, fill: Color32, outline: Stroke) {
        self.0 += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {}/>\n",
            paint(fill, outline)
        );
    }

    fn label(&mut self, Pos2 { x, y }: Pos2, size: f32, colour: Color32, text: &str) {
        let baseline = y + 0.36 * size;
        let paint = paint(colour, Stroke::NONE);
        let text = escape(text);
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size:.0}\" {paint}>{text}</text>\n");
    }
}

fn listed(points: &[Pos2]) -> String {
    points
        .iter()
        .map(|Pos2 { x, y }| format!("{x:.1},{y:.1}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn paint(fill: Color32, stroke: Stroke) -> String {
    let fill = format!("fill=\"{}\"", fill.to_hex());
    if stroke.is_empty() {
        return fill;
    }
    format!(
        "{fill} stroke=\"{}\" stroke-width=\"{:.1}\"",
        stroke.color.to_hex(),
        stroke.width
    )
}
