//! The TO&E editor. In the example, row 0 is the company, rows 1, 6 and 11 its lances, and the rest their Meks.

use eframe::egui::{Key, Modifiers, Role};

use super::driver::{OfferTerms, Window, number};
use crate::unit::Catalogue;

fn editor() -> Window {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window
}

#[test]
fn several_units_are_dragged_at_once_and_the_drag_is_undone_and_redone() {
    let mut window = editor();
    window.click_row(2);
    window.click_row_with(4, Modifiers::SHIFT);
    window.click_row_with(3, Modifiers::COMMAND);
    window.drag(window.row(2), window.row(6));
    assert!(window.shows("2 of 2 ready") && window.shows("6 of 6 ready"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.shows("6 of 6 ready"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(window.shows("6 of 6 ready"));
    window.click_each(&["Auto-organise…", "Organise"]);
    assert!(!window.shows("6 of 6 ready"));
}

#[test]
fn a_pilot_is_dragged_out_of_a_seat_and_back() {
    let mut window = editor();
    let pilot = window.cells(3).remove(1);
    window.drag(window.place_of(&pilot), window.place_of("HANGAR"));
    assert!(window.shows("No pilot") && window.shows("3 of 4 ready"));
    window.drag(window.row(window.count(Role::Row) - 1), window.place_of("No pilot"));
    assert!(window.shows("12 of 12 ready"));
}

#[test]
fn a_refused_drop_says_why_at_the_drop_point() {
    let mut window = editor();
    window.hold(window.row(0), window.row(1));
    assert!(window.shows("cannot go inside itself"));
    window.release(window.row(1));
    assert!(window.is_disabled("Undo"));

    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.go("TO&E");
    window.hold(window.row(2), window.row(6));
    assert!(window.shows("is deployed to the battle at"));
}

#[test]
fn a_formation_is_renamed_moved_by_menu_and_deleted_by_key() {
    let mut window = editor();
    window.click_row(6);
    window.press(Modifiers::NONE, Key::F2);
    window.type_into("Formation name", "Hammer");
    window.press(Modifiers::NONE, Key::Enter);
    window.click("Move to");
    window.click_as(Role::Button, "   Alpha Lance");
    assert!(window.shows("Hammer") && window.shows("8 of 8 ready"));
    window.press(Modifiers::NONE, Key::Delete);
    assert!(!window.shows("Hammer") && window.shows("8 points at 4 to a Lance"));
}

#[test]
fn search_keeps_the_matches_and_the_formations_above_them() {
    let mut window = editor();
    window.type_into("Search", "  finn ");
    assert_eq!(window.count(Role::Row), 3);
}

#[test]
fn a_unit_file_is_added_by_its_path_and_a_damaged_one_is_named() {
    let mut window = Window::game_master("Harrow Lancers");
    window.go("TO&E");
    let path = window.path("own.mtf");
    window.click_row(1);
    window.click("Add unit…");
    window.type_into("Path of a .mtf or .blk file", path.to_str().unwrap());
    let text = include_str!("../../../tests/fixtures/Stilt ST-1.mtf");
    std::fs::write(&path, text.replace("mass:20", "mass:23")).unwrap();
    window.click("Read");
    assert!(window.shows("own.mtf: a Mek weighs 10 to 200 tons in steps of 5, not 23"));
    std::fs::write(&path, text).unwrap();
    window.click("Read");
    window.click("Add without paying");
    assert!(window.shows("Stilt ST-1") && window.shows("4 of 5 ready"));
}

#[test]
fn every_kind_of_unit_has_a_record_sheet() {
    let mut window = editor();
    window.click("Add unit…");
    window.click("Clear filters");
    for (design, part) in [
        ("Dray", "Left front leg"),
        ("Rampart", "Turret"),
        ("Gannet", "Left wing"),
        ("Boggart", "Main gun"),
        ("Mantid", "Fifth suit"),
        ("Line Rifles", "troopers 28"),
        ("Caravel", "armour 480"),
    ] {
        window.type_into("Search designs", design);
        window.click_row(window.count(Role::Row) - 1);
        assert!(window.shows(part), "{design}");
    }
}

#[test]
fn a_selection_shows_its_totals_and_a_new_formation_takes_it_in() {
    let mut window = editor();
    let figure = |window: &Window, row, from_end: usize| {
        let cells = window.cells(row);
        number(cells[cells.len() - from_end].as_str()).unwrap()
    };
    window.click_row(5);
    window.click_row_with(6, Modifiers::COMMAND);
    window.click_row_with(7, Modifiers::COMMAND);
    // The Mek of row 7 is in the Lance of row 6, and counts once.
    let tons = figure(&window, 5, 2) + figure(&window, 6, 2);
    let value = figure(&window, 5, 1) + figure(&window, 6, 1);
    assert_eq!(window.fact("Units ready"), "5 of 5");
    assert_eq!(
        ["Tons", "BV"].map(|name| number(&window.fact(name))),
        [Some(tons), Some(value)]
    );

    window.click_row(2);
    window.click_row_with(3, Modifiers::SHIFT);
    window.click("New formation");
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.rows()[14], "Delta Lance");
    assert_eq!(window.fact("Level"), "Lance, under strength");
    assert_eq!(window.fact("Units ready"), "2 of 2");
}

#[test]
fn auto_organise_shows_its_plan_first_and_keeps_a_named_formation_unless_told_not_to() {
    let mut window = editor();
    window.click_row(6);
    window.click("Rename…");
    window.enter("Formation name", "Hammer");
    window.click("Auto-organise…");
    window.assert_shows(&["It breaks up Alpha Lance, Charlie Lance.", "Kept"]);
    window.click("Keep the formations that I named");
    window.assert_shows(&["It breaks up Alpha Lance, Hammer, Charlie Lance."]);
    window.click_each(&["Cancel", "Auto-organise…"]);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(
        [1, 6, 11].map(|row| window.rows().remove(row)),
        ["Hammer", "Alpha Lance", "Bravo Lance"]
    );
}

#[test]
fn a_formation_shows_its_character() {
    let mut window = Window::with_example(|campaign| {
        let (_, lance) = campaign.toe().combat_formations().last().unwrap();
        let members = lance.members().to_vec();
        for id in members {
            campaign.rig_design(id, Catalogue::built_in().named("Courser CR-1").unwrap());
        }
    });
    window.go("TO&E");
    window.click_row(11);
    assert_eq!(
        [window.fact("Type"), window.fact("Suits")],
        ["Light recon", "Scouting and raids"]
    );
}

#[test]
fn on_a_large_display_names_are_whole_and_near_what_follows_them() {
    let mut window = Window::on_display([1920.0, 1080.0], 1.0);
    window.click_as(Role::Row, "Harrow Lancers");
    for screen in ["TO&E", "Market", "People"] {
        window.go(screen);
        assert_eq!(window.cut_texts().next(), None, "{screen}");
        assert!(
            window.gap_after_name(2) < 400.0,
            "{screen}: {}",
            window.gap_after_name(2)
        );
    }
}
