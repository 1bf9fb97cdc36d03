use std::path::Path;
use std::time::Duration;

use eframe::egui::{Color32, Context, vec2};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use strum::VariantArray;

use super::decoding::PictureKey;
use super::gallery::{Gallery, Lookup, MOST_PICTURES};
use super::silhouettes::{DRAWINGS, Silhouette};
use super::*;
use crate::megamek::tests::mangled::try_out;

fn write_picture(folder: &Path, name: &str, picture: &RgbaImage) {
    let path = folder.join("images").join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    picture.save(path).unwrap();
}

fn row_of(pixels: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap()
}

fn stilt() -> SpriteQuery {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/Stilt ST-1.mtf");
    SpriteQuery::of(&crate::megamek::read_design(&path).unwrap())
}

#[test]
fn grey_takes_the_paint_and_colour_stays() {
    let files = tempfile::tempdir().unwrap();
    let sprite = [[255, 255, 255, 255], [51, 51, 51, 255], [200, 0, 0, 255], [0, 0, 0, 0]];
    write_picture(files.path(), "units/stilt.png", &row_of(&sprite));
    let pattern = [[10, 20, 30, 255], [250, 100, 50, 255], [1, 1, 1, 255], [1, 1, 1, 255]];
    write_picture(files.path(), "camo/dune.png", &row_of(&pattern));
    // The sprite of the model is missing, so that of the chassis is used.
    let set = "exact \"Stilt ST-1\" \"lost.png\"\nchassis \"Stilt\" \"stilt.png\"";
    std::fs::write(files.path().join("images/units/mekset.txt"), set).unwrap();
    let folder = PictureFolder::open(files.path()).unwrap();
    let painted = |camouflage: Option<&str>| {
        let paint = UnitPaint {
            colour: [100, 200, 50],
            camouflage: camouflage.map(Into::into),
        };
        let picture = PictureKey::Sprite(stilt(), paint).read(&folder).unwrap();
        assert_eq!(picture.drawn_part.size(), vec2(0.75, 1.0));
        Vec::from_iter(picture.image.pixels().iter().map(Color32::to_array))
    };
    let plain = [[100, 200, 50, 255], [20, 40, 10, 255], sprite[2], sprite[3]];
    assert_eq!(painted(None), plain);
    assert_eq!(painted(Some("gone.png")), plain);
    assert_eq!(
        painted(Some("dune.png")),
        [pattern[0], [50, 20, 10, 255], sprite[2], sprite[3]]
    );
}

#[test]
fn a_list_of_sprites_or_a_picture_that_is_changed_at_random_gives_a_picture_or_none() {
    let files = tempfile::tempdir().unwrap();
    let sprite = RgbaImage::from_fn(9, 7, |x, y| Rgba([30 * x as u8, 30 * y as u8, 0, 255]));
    write_picture(files.path(), "units/stilt.png", &sprite);
    let is_read_with = |file: &str, bytes: &[u8]| {
        std::fs::write(files.path().join("images/units").join(file), bytes).unwrap();
        let paint = UnitPaint {
            colour: [100, 200, 50],
            camouflage: None,
        };
        let folder = PictureFolder::open(files.path()).unwrap();
        PictureKey::Sprite(stilt(), paint).read(&folder).is_some()
    };
    let set = "# Sprites\ninclude \"mekset.txt\"\nexact \"Stilt ST-2\" \"2.png\"\nchassis \"Stilt\" \"stilt.png\"\n";
    try_out(set, 150, |bytes| is_read_with("mekset.txt", bytes));

    assert!(is_read_with("mekset.txt", set.as_bytes()));
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Jpeg] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        DynamicImage::from(sprite.clone())
            .to_rgb8()
            .write_to(&mut bytes, format)
            .unwrap();
        try_out(bytes.get_ref(), 150, |bytes| is_read_with("stilt.png", bytes));
    }
}

#[test]
fn a_large_picture_is_shrunk_and_a_huge_or_broken_one_is_left_out() {
    let files = tempfile::tempdir().unwrap();
    let strip = |width| RgbaImage::from_pixel(width, 8, Rgba([9, 9, 9, 255]));
    write_picture(files.path(), "portraits/large.png", &strip(2_048));
    write_picture(files.path(), "portraits/huge.png", &strip(2_049));
    let whole = std::fs::read(files.path().join("images/portraits/large.png")).unwrap();
    std::fs::write(files.path().join("images/portraits/broken.png"), &whole[..60]).unwrap();
    let folder = PictureFolder::open(files.path()).unwrap();
    let size = |name: &str| Some(PictureKey::Portrait(name.into()).read(&folder)?.image.resolution());
    assert_eq!(
        ["large.png", "huge.png", "broken.png"].map(size),
        [Some([256, 1]), None, None]
    );
}

#[test]
fn the_gallery_keeps_to_its_limit_and_keeps_what_is_in_view() {
    let files = tempfile::tempdir().unwrap();
    write_picture(files.path(), "portraits/ana.png", &row_of(&[[1, 2, 3, 255]]));
    let context = Context::default();
    let mut gallery = Gallery::default();
    let mut first_texture = None;
    for page in 0..MOST_PICTURES / 20 + 5 {
        let mut is_waiting = true;
        while is_waiting {
            gallery.take_in(&context, Some(files.path()));
            let mut look_up = |name: String| gallery.look_up(|| PictureKey::Portrait(name));
            if let Lookup::Ready(picture) = look_up("ana.png".into()) {
                assert_eq!(*first_texture.get_or_insert(picture.texture), picture.texture);
            }
            let rows = Vec::from_iter((0..20).map(|row| look_up(format!("{page}-{row}.png"))));
            is_waiting = rows.iter().any(|row| matches!(row, Lookup::Coming));
            gallery.read_wanted(&context);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(gallery.len() <= MOST_PICTURES);
    }
    assert!(first_texture.is_some() && gallery.len() > MOST_PICTURES - 30);
    context.tex_manager().write().take_delta().clear();
}

#[test]
fn every_silhouette_is_drawn_of_convex_parts_that_go_clockwise() {
    for silhouette in Silhouette::VARIANTS {
        for (_, corners) in &DRAWINGS[silhouette].parts {
            let corner = |index: usize| corners[index % corners.len()];
            let point = |index| vec2(corner(index).0.into(), corner(index).1.into());
            for index in 0..corners.len() {
                let (along, next) = (point(index + 1) - point(index), point(index + 2) - point(index + 1));
                assert!(along.x * next.y >= along.y * next.x, "{silhouette:?}: {corners:?}");
            }
        }
    }
}

#[test]
fn an_emblem_bears_the_initials_that_tell_a_faction_apart() {
    let names = ["Clan Jade Falcon", "ComStar", "Magistracy of Canopus", "Pirates"];
    assert_eq!(names.map(emblems::initials), ["JF", "CS", "MC", "P"]);
}

#[test]
fn a_child_is_drawn_smaller_until_it_is_grown() {
    use eframe::egui::{Context, Rect, pos2};
    let top_at = |age: i16| {
        let frame = Context::default().run_ui(Default::default(), |ui| {
            let rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(100.0, 100.0));
            let [birthday, today] = [3000, 3000 + age].map(crate::universe::new_year);
            super::faces::draw(ui, rect, "Mo", Some(birthday), today, super::HIRELING_COLOUR);
        });
        let drawn = frame.shapes.iter().map(|shape| shape.shape.visual_bounding_rect());
        // The backdrop fills the square.
        let top = drawn
            .filter(|area| area.width() < 99.0)
            .map(|area| area.top())
            .fold(100.0, f32::min);
        frame.drop_without_applying_deltas();
        top
    };
    assert!(top_at(3) > top_at(10) && top_at(10) > top_at(16));
    assert_eq!(top_at(16), top_at(60));
}
