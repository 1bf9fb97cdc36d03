//! The lab of the start screen.

use eframe::egui::{Key, Modifiers};

use super::{HALBERD, LEGAL, Window, lab_with};
use crate::megamek;

const STILT: &str = include_str!("../../../../tests/fixtures/Stilt ST-1.mtf");

#[test]
fn a_design_is_changed_with_the_parts_of_any_year_and_exported() {
    let mut window = lab_with(HALBERD);
    window.take_out("PPC in the left arm");
    window.type_into("Search parts", "er ppc");
    window.assert_shows(&["No part matches"]);
    window.enter("Year", "3055");
    window.fit("ER PPC", "Empty slot 4 in the left arm");
    window.assert_shows(&[LEGAL, "Class A (field)", "300,000 C-bills"]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.has_fitted("ER PPC in the left arm"));
    window.press(Modifiers::COMMAND, Key::Y);

    window.type_into("Model", "HB-3 <R&D>");
    std::fs::write(window.path("taken.mtf"), "another's").unwrap();
    window.click("Export…");
    window.enter("Path of a .mtf file", window.path("taken.mtf").to_str().unwrap());
    assert!(window.shows("will be replaced") && window.read("taken.mtf") == "another's");
    window.type_path("Path of a .mtf file", "taken.mtf/inside");
    window.click("Export");
    window.assert_shows(&["could not be written"]);
    window.type_path("Path of a .mtf file", "new/mine");
    window.click("Export");

    let design = megamek::read_design(&window.path("new/mine.mtf")).unwrap();
    assert_eq!(
        (design.name().as_str(), design.blueprint().year),
        ("Halberd HB-3 <R&D>", 3055)
    );
    assert_eq!(window.compared("BV")[1], design.value().to_string());
    window.click("Back to the start");
    window.assert_shows(&["New campaign"]);
}

#[test]
fn a_vehicle_is_exported_as_a_blk_file() {
    let mut window = lab_with("Rampart Tank");
    window.take_out("Machine Gun in the front");
    window.fit("AC/20", "Empty slot 1 in the front");
    window.click("Export…");
    window.assert_shows(&["overweight", "The design has faults"]);
    window.type_path("Path of a .blk file", "tank");
    window.click("Export");
    let design = megamek::read_design(&window.path("tank.blk")).unwrap();
    assert_eq!(
        design.guns().map(|(_, gun)| gun.name).collect::<Vec<_>>(),
        ["AC/20", "AC/10"]
    );
}

#[test]
fn a_unit_file_is_opened_or_dropped_and_a_bad_one_is_refused_with_its_cause() {
    let mut window = Window::open();
    window.drop_new("stilt.mtf", STILT);
    assert!(window.shows("Stilt ST-1") && window.has_fitted("Medium Laser in the left arm"));
    window.click("Another design");
    std::fs::write(window.path("torn.mtf"), "nonsense").unwrap();
    window.enter("Path of a .mtf or .blk file", window.path("torn.mtf").to_str().unwrap());
    window.assert_shows(&["torn.mtf", "it has no", "Which design do you start from?"]);

    let mut window = Window::example("Harrow Lancers");
    window.drop_new("stilt.mtf", STILT);
    window.assert_shows(&["A unit file opens in the lab", "NEXT STEP"]);
}

#[test]
fn drafts_wait_while_another_is_open_and_leaving_asks_about_those_that_are_not_exported() {
    let mut window = lab_with(HALBERD);
    window.take_out("PPC in the left arm");
    window.drop_new("stilt.mtf", STILT);
    window.click("Back to the start");
    window.assert_shows(&["not exported: Halberd HB-2 Custom."]);
    window.keys(&[Key::Enter]);
    window.ask_to_close();
    window.click_each(&["Stay in the lab", "Another design", "Halberd HB-2 Custom"]);
    window.assert_shows(&["Weight: 7 t spare"]);
    window.click_each(&["Back to the start", "Leave and lose them"]);
    window.assert_shows(&["New campaign"]);
}
