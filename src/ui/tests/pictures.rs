//! Sprites, emblems and the force's colours.

use eframe::egui::{Key, Modifiers};
use image::{Rgba, RgbaImage};

use super::driver::Window;
use crate::campaign::{DesignSource, Livery};

/// Opens the example with a folder that has one sprite for every Mek, a pattern, and the mercenaries' emblem.
fn with_pictures() -> Window {
    let mut window = Window::open();
    let folder = window.write_unit_folder("mekhq");
    let images = folder.join("data/images");
    for name in [
        "units/mek.png",
        "camo/Desert/Dune.jpg",
        "universe/factions/logo_mercenaries.png",
    ] {
        std::fs::create_dir_all(images.join(name).parent().unwrap()).unwrap();
        let picture = image::DynamicImage::from(RgbaImage::from_pixel(84, 72, Rgba([200, 200, 200, 255])));
        picture.into_rgb8().save(images.join(name)).unwrap();
    }
    let line = |weight| format!("exact \"default_{weight}\" \"mek.png\"\n");
    let set = ["light", "medium", "heavy", "assault"].map(line).concat();
    std::fs::write(images.join("units/mekset.txt"), set).unwrap();

    let mut campaign = super::driver::example();
    campaign.set_design_source(DesignSource::Folder(folder));
    crate::save::save(&campaign, &window.path("Harrow Lancers.ron")).unwrap();
    window.drop_file(window.path("Harrow Lancers.ron"));
    window.wait_for("NEXT STEP");
    window
}

#[test]
fn a_folders_pictures_are_read_only_when_they_are_in_view() {
    let mut window = with_pictures();
    window.wait_until("the emblem", |window| window.shows_picture("logo_mercenaries.png"));
    assert!(!window.has_read_picture("mek.png"));
    window.go("Market");
    window.click("Your machines");
    window.wait_until("a sprite", |window| window.shows_picture("mek.png"));
}

#[test]
fn the_forces_camouflage_is_chosen_from_the_folder_and_saved() {
    let mut window = with_pictures();
    window.go("Rules");
    window.click("Colours…");
    window.wait_until("the pattern", |window| window.shows_picture("Desert/Dune.jpg"));
    window.click("Dune");
    window.click("Paint");
    assert_eq!(
        window.snapshot().livery().camouflage.as_deref(),
        Some("Desert/Dune.jpg")
    );
}

#[test]
fn the_forces_colour_is_picked_or_typed_and_can_be_undone() {
    let mut window = Window::with_example(|_| {});
    window.go("Rules");
    window.click_each(&["Colours…", "Crimson", "Cancel"]);
    assert_eq!(*window.snapshot().livery(), Livery::default());

    window.click_each(&["Colours…", "Crimson", "Paint"]);
    assert_eq!(window.snapshot().livery().colour, Some([200, 62, 62]));
    window.click("Colours…");
    window.assert_shows(&["Patterns come from a MegaMek or MekHQ folder"]);
    window.type_into("Colour code", "no colour é");
    window.type_into("Colour code", "#3a7bd5");
    window.click("Paint");
    assert_eq!(window.snapshot().livery().colour, Some([0x3a, 0x7b, 0xd5]));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.snapshot().livery().colour, Some([200, 62, 62]));
}
