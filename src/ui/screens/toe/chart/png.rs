//! A chart as a PNG picture. It is drawn without the window, so that it can be larger than any display.

use anyhow::{Result, ensure};
use eframe::egui::epaint::text::{Fonts, LayoutJob, TextOptions};
use eframe::egui::{Align, Align2, Color32, FontId, Pos2, Rect, Vec2, pos2, vec2};

use super::drawing::{Lettering, Poster, Surface};
use crate::ui::theme;

/// The pixels to a point, of which the first that keeps the picture within these limits is used.
const SCALES: [f32; 3] = [2.0, 1.5, 1.0];
const MOST_PIXELS: f32 = 60e6;
const LONGEST_SIDE: f32 = 65_000.0;

struct Raster {
    width: usize,
    height: usize,
    /// The red, green and blue of each pixel, row by row.
    pixels: Vec<u8>,
    scale: f32,
    fonts: Fonts,
}

pub fn of(poster: &Poster) -> Result<Vec<u8>> {
    let fits = |size: Vec2| size.x * size.y <= MOST_PIXELS && size.max_elem() <= LONGEST_SIDE;
    let scale = SCALES.into_iter().find(|&scale| fits(poster.size() * scale));
    let scale = scale.unwrap_or_default();
    ensure!(
        scale > 0.0,
        "the chart is too large for a PNG, so save it as SVG or without its units"
    );
    let size = poster.size() * scale;
    let width = size.x as usize;
    let height = size.y as usize;
    let mut raster = Raster {
        width,
        height,
        pixels: vec![0; 3 * width * height],
        scale,
        fonts: Fonts::new(TextOptions::default(), theme::fonts()),
    };
    poster.draw(&mut raster);

    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(::png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.pixels)?;
    writer.finish()?;
    Ok(file)
}

impl Raster {
    /// Covers each pixel of `rect` by as much as `cover` gives for its middle, from 0 to 1.
    fn paint(pixels: &mut [u8], size: [usize; 2], rect: Rect, colour: Color32, cover: impl Fn(Pos2) -> f32) {
        let [width, height] = size;
        let colour = [colour.r(), colour.g(), colour.b()];
        for y in rect.top() as usize..(rect.bottom().ceil() as usize).min(height) {
            for x in rect.left() as usize..(rect.right().ceil() as usize).min(width) {
                let cover = cover(pos2(x as f32 + 0.5, y as f32 + 0.5)).clamp(0.0, 1.0);
                let pixel = &mut pixels[3 * (y * width + x)..][..3];
                for (old, new) in pixel.iter_mut().zip(colour) {
                    *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover).round() as u8;
                }
            }
        }
    }
}

impl Surface for Raster {
    fn block(&mut self, rect: Rect, radius: f32, colour: Color32) {
        let rect = rect * self.scale;
        // The block is all that lies within its radius of a smaller rectangle.
        let radius = (radius * self.scale).max(0.5);
        let core = rect.shrink(radius);
        let cover = |point| radius + 0.5 - core.distance_to_pos(point);
        Self::paint(&mut self.pixels, [self.width, self.height], rect, colour, cover);
    }

    fn text(&mut self, at: Pos2, lettering: Lettering, text: &str) {
        let size = lettering.size * self.scale;
        let font = if lettering.is_bold {
            theme::bold(size)
        } else {
            FontId::proportional(size)
        };
        let job = LayoutJob::simple_singleline(text.into(), font, lettering.colour);
        let galley = self.fonts.layout_uncached(1.0, job.into());
        let corner = Align2([lettering.align, Align::Center]).anchor_size(at * self.scale, galley.size());
        let atlas = self.fonts.texture_atlas().image();
        for row in &galley.rows {
            for glyph in &row.glyphs {
                let source = glyph.uv_rect;
                let start = corner.min.round() + row.pos.to_vec2() + glyph.pos.to_vec2() + source.offset;
                let rect = Rect::from_min_size(start.round(), source.size.round());
                let cover = |point: Pos2| {
                    let texel = point - rect.min + vec2(source.min[0].into(), source.min[1].into());
                    let texel = atlas.pixels().get(texel.y as usize * atlas.width() + texel.x as usize);
                    texel.map_or(0.0, |texel| f32::from(texel.a()) / 255.0)
                };
                Self::paint(
                    &mut self.pixels,
                    [self.width, self.height],
                    rect,
                    lettering.colour,
                    cover,
                );
            }
        }
    }
}
