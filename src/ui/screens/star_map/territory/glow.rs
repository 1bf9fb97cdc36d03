//! The shading that makes a realm's colour strongest at its border, as in a hand-coloured atlas.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Pos2, Rect, Vec2, pos2};

use super::RealmShape;

/// The shading fades out over this distance from a border.
const WIDTH: f32 = 20.0;
/// The middle of a realm has this share of the colour that its border has.
const HEARTLAND: f32 = 0.42;
const FINEST_PIXEL: f32 = 2.5;
const MOST_PIXELS_ACROSS: f32 = 1_400.0;

/// One white picture serves all the realms, since each tints its own part.
pub struct Glow {
    pub image: Arc<ColorImage>,
    covers: Rect,
}

impl Glow {
    pub(super) fn along(shapes: &[RealmShape]) -> Self {
        let outlines = || shapes.iter().flat_map(|shape| &shape.outlines);
        let bounds = outlines().map(|outline| outline.bounds).reduce(Rect::union);
        let bounds = bounds.unwrap_or(Rect::ZERO).expand(2.0 * WIDTH);
        let pixel = (bounds.size().max_elem() / MOST_PIXELS_ACROSS).max(FINEST_PIXEL);
        let size = (bounds.size() / pixel).ceil();
        let [width, height] = [size.x as usize, size.y as usize];

        let reach = WIDTH / pixel;
        let mut pixels = vec![shade(1.0); width * height];
        let mut nearest = vec![reach * reach; width * height];
        for point in outlines().flat_map(|outline| &outline.points) {
            let centre = (point.place - bounds.min) / pixel - Vec2::splat(0.5);
            let near =
                |middle: f32, length: usize| (middle - reach) as usize..length.min((middle + reach) as usize + 1);
            for y in near(centre.y, height) {
                let down = y as f32 - centre.y;
                for x in near(centre.x, width) {
                    let across = x as f32 - centre.x;
                    let square = across * across + down * down;
                    if square < nearest[y * width + x] {
                        nearest[y * width + x] = square;
                        pixels[y * width + x] = shade(square / (reach * reach));
                    }
                }
            }
        }
        Self {
            image: Arc::new(ColorImage::new([width, height], pixels)),
            covers: Rect::from_min_size(bounds.min, size * pixel),
        }
    }

    /// Returns where a place is in the picture, from 0 to 1 each way.
    pub fn uv(&self, place: Pos2) -> Pos2 {
        pos2(
            (place.x - self.covers.min.x) / self.covers.width(),
            (place.y - self.covers.min.y) / self.covers.height(),
        )
    }
}

/// `remoteness` is the square of the distance from a border, as a share of the shading's width.
fn shade(remoteness: f32) -> Color32 {
    let nearness = 1.0 - remoteness;
    let strength = HEARTLAND + (1.0 - HEARTLAND) * nearness * nearness * nearness * nearness;
    Color32::from_white_alpha((255.0 * strength) as u8)
}
