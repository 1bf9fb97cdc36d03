//! Bringing in a MekHQ campaign and a MegaMek list.

use std::io::Write;

use eframe::egui::{Key, Modifiers, Role};

use super::driver::Window;

const HERONS: &str = include_str!("../../../tests/fixtures/herons.cpnx");
const PATROL: &str = include_str!("../../../tests/fixtures/patrol.mul");
const STILT: &str = include_str!("../../../tests/fixtures/Stilt ST-1.mtf");
const FILE_FIELD: &str = "Path of a .cpnx or .gz or .mul file";
const REVIEW: &str = "WHAT COMES ACROSS";

/// Writes the file, and has the dialog that is open read it.
fn read(window: &mut Window, name: &str, text: &str, awaited: &str) {
    std::fs::write(window.path(name), text).unwrap();
    window.type_path(FILE_FIELD, name);
    window.click_and_go_on("Read");
    window.wait_for(awaited);
    assert!(window.is_at_rest());
}

fn reviewing(name: &str, text: &str) -> Window {
    let mut window = Window::open();
    window.click("Import…");
    read(&mut window, name, text, REVIEW);
    window
}

#[test]
fn a_campaign_is_shown_before_it_begins_and_its_file_is_left_alone() {
    let mut window = reviewing("herons.cpnx", HERONS);
    for text in [
        "Import Grey Herons & Sons",
        "15 March 3031",
        "5,198,801",
        "1 in mothballs, 1 with no design",
        "8 crew, 2 support, 3 with no duty",
        "Riot duty on Tern Rock, for Federated Suns, until 10 July 3031.",
        "no longer has are left out: 1.",
        "the ledger's separate entries",
        "Maul ML-9X",
    ] {
        assert!(window.shows(text), "{text}");
    }
    assert!(!window.shows("The file has no"));
    window.click("Cancel");
    assert!(window.shows("Start campaign") && !window.shows(REVIEW));
    let files = std::fs::read_dir(window.path(""))
        .unwrap()
        .map(|file| file.unwrap().file_name());
    assert_eq!(files.collect::<Vec<_>>(), ["herons.cpnx"]);

    window.click("Import…");
    read(&mut window, "herons.cpnx", HERONS, REVIEW);
    window.click("Start this campaign");
    assert!(window.shows("1 unit has no design"));
    window.go("TO&E");
    assert!(
        window.rows().contains(&"Beak Lance".into())
            && window.shows("Ana Núñez (hurt)")
            && window.shows("In mothballs")
    );
    window.go("People");
    assert!(window.shows("Dependant") && !window.shows("Kai Reyes"));
    window.go("History");
    window.click("The fallen");
    window.assert_shows(&["Kai Reyes", "Died before the import"]);
    window.go("Contracts");
    assert!(window.shows("Riot duty on Tern Rock"));
    assert_eq!(window.read("herons.cpnx"), HERONS);
}

#[test]
fn a_packed_campaign_that_is_dropped_on_the_window_plays_on_fights_and_saves() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(HERONS.as_bytes()).unwrap();
    let mut window = Window::open();
    window.drop_new("Herons.CPNX.gz", packer.finish().unwrap());
    window.wait_for(REVIEW);
    window.pick("Difficulty", "Easy difficulty");
    window.click("Start this campaign");
    assert_eq!(
        (window.date(), window.cash()),
        (jiff::civil::date(3031, 3, 15), 5_198_801)
    );
    window.assert_shows(&[" · easy", "until 10 July 3031"]);
    window.go("TO&E");
    let rows = window.rows();
    let place = |name: &str| rows.iter().position(|row| row == name).unwrap();
    let indent = |name| window.place_of(&format!("Fold {name}")).x;
    assert!(indent("Camp Guard") == indent("First Company") && indent("First Company") < indent("Beak Lance"));
    let is_support = |name| window.cells(place(name)).contains(&"Support".into());
    assert!(is_support("Camp Guard") && !is_support("Beak Lance"));
    window.click_row(place("Wader WD-1"));
    assert!(
        window.shows("Head: armour") && !window.shows("Its design was not found"),
        "its own design is embedded"
    );

    window.advance_to_battle();
    window.deploy_all_and_fight();
    let debrief = window.text("Debrief:");
    window.go("Close");
    window.click_each(&["Save and close", "Continue"]);
    window.go("Battles");
    window.assert_shows(&[&debrief, "Grey Herons & Sons"]);
}

#[test]
fn a_placeholder_is_matched_in_the_dialog() {
    let mut window = reviewing("herons.cpnx", HERONS);
    window.click("Match Maul ML-9X");
    assert!(window.is_disabled("Use this design"));
    window.click("Back");
    window.click("Match Maul ML-9X");
    window.click_as(Role::Row, "Maul ML-1");
    window.click("Use this design");
    assert!(window.shows(REVIEW) && !window.shows("with no design"));
    window.click("Start this campaign");
    window.go("TO&E");
    window.click_as(Role::Row, "Maul ML-1");
    assert!(window.shows("Head: armour 1 of 9"));
}

#[test]
fn a_placeholder_is_matched_or_struck_off_in_the_toe() {
    let mut window = reviewing("herons.cpnx", HERONS);
    window.click("Start this campaign");
    window.go("TO&E");
    window.click_as(Role::Row, "Maul ML-9X");
    assert!(window.shows("Its design was not found") && window.shows("3 points at 4"));
    window.click("Strike off…");
    window.click("Strike off");
    assert!(!window.rows().contains(&"Maul ML-9X".into()));
    window.press(Modifiers::COMMAND, Key::Z);

    window.click_as(Role::Row, "Maul ML-9X");
    window.click("Match to a design…");
    window.type_into("Search designs", "donj");
    window.click_as(Role::Row, "Donjon DJ-9");
    window.click("Use this design");
    assert!(window.shows("Head: armour 1 of 9") && window.shows("4 points at 4") && window.shows("Кира Волкова"));
}

#[test]
fn missing_designs_are_found_in_a_folder_that_is_chosen_in_the_dialog() {
    let mut window = reviewing(
        "stilt.mul",
        "<unit><entity chassis='Stilt' model='ST-1' type='Biped'/></unit>",
    );
    assert!(window.shows("1 with no design"));
    std::fs::create_dir(window.path("units")).unwrap();
    std::fs::write(window.path("units/stilt.mtf"), STILT).unwrap();
    window.type_path("Path of a folder", "units");
    window.click_and_go_on("Look in this folder");
    window.wait_for("Every unit was found");
}

#[test]
fn a_list_begins_a_campaign_with_a_sum_and_a_staff_or_without() {
    let mut window = reviewing("Patrol.mul", PATROL);
    assert!(window.shows("2 technicians, 1 doctor, 1 administrator") && !window.shows("Add to the TO&E"));
    window.enter("Starting sum", "7,654,321");
    window.click("Start this campaign");
    assert_eq!(window.cash(), 7_654_321);
    window.go("People");
    assert!(window.rows().len() == 8 && window.rows().contains(&"Ola Berg".into()));

    let mut window = reviewing("Patrol.mul", PATROL);
    window.click_each(&["Start with a sum of", "Add a support staff", "Start this campaign"]);
    assert!(window.shows("Cash will not last"));
    window.go("People");
    assert_eq!(window.rows().len(), 4);
}

#[test]
fn a_list_joins_the_toe_of_the_open_campaign() {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window.click("Import a list…");
    read(&mut window, "Patrol.mul", PATROL, REVIEW);
    window.click("Add to the TO&E");
    window.type_into("Search", "Zoë");
    assert_eq!(window.rows()[1..], ["Patrol", "Halberd HB-2"]);
    window.click_row(2);
    assert!(window.shows("Centre torso: armour 0 of 28, structure 20 of 22"));
}

#[test]
fn a_file_that_cannot_be_read_says_why_and_another_can_be_chosen() {
    let mut window = Window::open();
    window.click("Import…");
    read(&mut window, "cut.cpnx", &HERONS[..150], "cut.cpnx: line ");
    read(&mut window, "Patrol.mul", PATROL, REVIEW);
    window.click("Another file…");
    assert!(window.shows("Muster only reads it"));
}
