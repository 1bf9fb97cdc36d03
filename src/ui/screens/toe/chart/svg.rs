//! A chart as an SVG picture.

use eframe::egui::{Align, Color32, Pos2, Rect, Vec2};

use super::drawing::{Lettering, Poster, Surface};
use crate::report::as_markup;

struct SvgSurface(String);

/// Returns an element that is a file by itself, and can stand in a page too.
pub fn of(poster: &Poster) -> String {
    let Vec2 { x: width, y: height } = poster.size();
    let mut surface = SvgSurface(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"Inter, Helvetica, Arial, sans-serif\">\n\
         <title>{}</title>\n",
        as_markup(&poster.caption)
    ));
    poster.draw(&mut surface);
    surface.0 + "</svg>\n"
}

impl Surface for SvgSurface {
    fn block(&mut self, rect: Rect, radius: f32, colour: Color32) {
        let Pos2 { x, y } = rect.min;
        let Vec2 { x: width, y: height } = rect.size();
        self.0 += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" fill=\"{}\"/>\n",
            hex(colour)
        );
    }

    fn text(&mut self, Pos2 { x, y }: Pos2, lettering: Lettering, text: &str) {
        let Lettering { size, colour, .. } = lettering;
        let baseline = y + 0.36 * size;
        let weight = if lettering.is_bold { 600 } else { 400 };
        let anchor = match lettering.align {
            Align::Min => "start",
            Align::Center => "middle",
            Align::Max => "end",
        };
        self.0 += &format!(
            "<text x=\"{x}\" y=\"{baseline:.1}\" font-size=\"{size}\" font-weight=\"{weight}\" \
             text-anchor=\"{anchor}\" fill=\"{}\">{}</text>\n",
            hex(colour),
            as_markup(text)
        );
    }
}

/// Some programs that read SVG know no colours of eight digits.
fn hex(colour: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b())
}
