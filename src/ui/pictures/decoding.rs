//! Turns a picture's file into pixels, and paints a sprite. This is the work that is done off the window's thread.

use std::io::Cursor;

use eframe::egui::{ColorImage, Rect, pos2, vec2};
use image::{ImageReader, Limits, RgbaImage};

use super::UnitPaint;
use crate::megamek::{PictureFolder, PictureShelf, SpriteQuery};

/// A picture with more pixels than this along a side is not read.
const LONGEST_SIDE: u32 = 2_048;
/// A picture is shrunk to this many pixels along its longer side.
const LONGEST_SIDE_KEPT: u32 = 256;
const MOST_WORKING_BYTES: u64 = 64 << 20;
/// A pixel that is fainter than this, out of 255, counts as margin.
const FAINTEST_DRAWN: u8 = 14;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PictureKey {
    Sprite(SpriteQuery, UnitPaint),
    Portrait(String),
    Emblem { logo: Option<String>, name: String },
    Camouflage(String),
}

pub struct DecodedPicture {
    pub path: String,
    pub image: ColorImage,
    /// This is the part that is not transparent, from 0 to 1 each way.
    pub drawn_part: Rect,
}

impl PictureKey {
    /// Takes the first of the files that may be the picture which can be read.
    pub fn read(&self, folder: &PictureFolder) -> Option<DecodedPicture> {
        let (shelf, paths) = match self {
            Self::Sprite(query, _) => (PictureShelf::Units, folder.sprites_for(query)),
            Self::Portrait(path) => (PictureShelf::Portraits, vec![path.as_str()]),
            Self::Emblem { logo, name } => (PictureShelf::Emblems, folder.emblems_for(logo.as_deref(), name)),
            Self::Camouflage(path) => (PictureShelf::Camouflage, vec![path.as_str()]),
        };
        let pixels_of = |shelf, path: &str| decode(&folder.read(shelf, path)?);
        let (path, mut pixels) = paths
            .into_iter()
            .find_map(|path| Some((path, pixels_of(shelf, path)?)))?;
        if let Self::Sprite(_, paint) = self {
            let camouflage = paint.camouflage.as_ref();
            let camouflage = camouflage.and_then(|path| pixels_of(PictureShelf::Camouflage, path));
            tint(&mut pixels, paint.colour, camouflage.as_ref());
        }
        let size = [pixels.width() as usize, pixels.height() as usize];
        Some(DecodedPicture {
            path: path.into(),
            drawn_part: drawn_part(&pixels)?,
            image: ColorImage::from_rgba_unmultiplied(size, &pixels),
        })
    }
}

/// The format is told from the contents, since a file's name may be wrong.
fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    limits.max_alloc = Some(MOST_WORKING_BYTES);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    reader.limits(limits);
    let mut picture = reader.decode().ok()?;
    if picture.width().max(picture.height()) > LONGEST_SIDE_KEPT {
        picture = picture.thumbnail(LONGEST_SIDE_KEPT, LONGEST_SIDE_KEPT);
    }
    Some(picture.into_rgba8()).filter(|pixels| !pixels.is_empty())
}

/// A grey pixel takes the paint, as dark as it is itself. A coloured one, such as a cockpit's, stays as it is.
fn tint(sprite: &mut RgbaImage, colour: [u8; 3], camouflage: Option<&RgbaImage>) {
    let (width, height) = sprite.dimensions();
    for (x, y, pixel) in sprite.enumerate_pixels_mut() {
        let [grey, green, blue, _] = pixel.0;
        if grey != green || grey != blue {
            continue;
        }
        let paint = match camouflage {
            Some(pattern) => &pattern[(x * pattern.width() / width, y * pattern.height() / height)].0[..3],
            None => &colour,
        };
        for (part, &paint) in pixel.0.iter_mut().zip(paint) {
            *part = (u16::from(paint) * u16::from(grey) / 255) as u8;
        }
    }
}

/// Returns `None` for a picture that is wholly transparent.
fn drawn_part(pixels: &RgbaImage) -> Option<Rect> {
    let pixel_size = vec2(1.0 / pixels.width() as f32, 1.0 / pixels.height() as f32);
    let drawn = pixels
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0[3] >= FAINTEST_DRAWN);
    let corners = drawn.map(|(x, y, _)| pos2(x as f32 * pixel_size.x, y as f32 * pixel_size.y));
    corners
        .map(|corner| Rect::from_min_size(corner, pixel_size))
        .reduce(Rect::union)
}
