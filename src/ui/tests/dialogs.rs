//! Every dialog is filled in and then left by its button, by Esc and by a click outside it. Nothing may change: not the
//! campaign, which is compared with its dice, and not a file.

use std::path::PathBuf;

use eframe::egui::{Key, Modifiers, Role};

use super::driver::{OfferTerms, Window, example};
use crate::save;

const PATROL: &str = include_str!("../../../tests/fixtures/patrol.mul");
const STILT: &str = include_str!("../../../tests/fixtures/Stilt ST-1.mtf");

/// Returns the title, which marks any change to a campaign that was saved, and the files.
fn state(window: &Window) -> (String, Vec<(PathBuf, Vec<u8>)>) {
    let paths = walkdir::WalkDir::new(window.path(""))
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = paths.map(|file| (file.path().into(), std::fs::read(file.path()).unwrap_or_default()));
    (window.title().into(), files.collect())
}

#[track_caller]
fn leave_by(window: &mut Window, button: &str, open: impl Fn(&mut Window)) {
    let before = state(window);
    for way in ["its button", "Esc", "a click outside"] {
        open(window);
        assert!(window.has_dialog(), "no dialog opened");
        match way {
            "its button" => window.click(button),
            "Esc" => window.press(Modifiers::NONE, Key::Escape),
            _ => window.click_outside(),
        }
        assert!(!window.has_dialog(), "{way} left it open");
        assert!(state(window) == before, "{way} changed something");
    }
}

/// Cancels the dialog that these clicks open, after typing into one of its fields if one is given.
#[track_caller]
fn cancel(window: &mut Window, clicks: &[&str], typed: Option<(&str, &str)>) {
    leave_by(window, "Cancel", |window| {
        window.click_each(clicks);
        if let Some((field, text)) = typed {
            window.type_into(field, text);
        }
    });
}

/// Cancels the dialog after typing the path of a file in the window's folder.
#[track_caller]
fn cancel_path(window: &mut Window, clicks: &[&str], field: &str, name: &str) {
    cancel(window, clicks, Some((field, window.path(name).to_str().unwrap())));
}

fn keeps_the_campaign(mut window: Window, dialogs: impl FnOnce(&mut Window)) {
    let saved = window.snapshot();
    dialogs(&mut window);
    assert!(window.snapshot() == saved, "the campaign has changed");
}

#[test]
fn those_of_the_toe() {
    keeps_the_campaign(Window::offered(OfferTerms::PLAIN), |window| {
        window.go("TO&E");
        window.click_row(1);
        cancel(window, &["New formation"], Some(("Formation name", "Scouts")));
        cancel(window, &["Rename…"], Some(("Formation name", "Hammer")));
        cancel(window, &["Auto-organise…", "Keep the formations that I named"], None);
        cancel_path(window, &["Export…"], "Path of a .mul file", "lance.mul");
        leave_by(window, "Cancel", |window| {
            window.click("Add unit…");
            window.click_row(window.count(Role::Row) - 3);
            window.assert_shows(&["Add without paying"]);
        });
    });
}

#[test]
fn those_of_a_placeholder() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.drop_new(
        "stilt.mul",
        "<unit><entity chassis='Stilt' model='ST-1' type='Biped'/></unit>",
    );
    window.wait_for("WHAT COMES ACROSS");
    window.click("Add to the TO&E");
    keeps_the_campaign(window, |window| {
        window.type_into("Search", "Stilt ST");
        window.click_as(Role::Row, "Stilt ST-1");
        cancel(window, &["Strike off…"], None);
        leave_by(window, "Cancel", |window| {
            window.click("Match to a design…");
            window.click_row(window.count(Role::Row) - 3);
            assert!(!window.is_disabled("Use this design"));
        });
    });
}

#[test]
fn those_of_machines_people_and_money() {
    keeps_the_campaign(Window::offered(OfferTerms::PLAIN), |window| {
        window.go("Market");
        window.click("Your machines");
        for opener in ["Order new…", "Sell…", "Remove…"] {
            cancel(window, &[opener], None);
        }
        cancel(window, &["Edit…"], Some(("Armour of the head", "1")));
        window.go("People");
        cancel(window, &["Dismiss…"], None);
        cancel(window, &["Remove…"], None);
        cancel(window, &["Edit…"], Some(("Wounds", "2")));
        cancel(window, &["Add a person…"], Some(("Name", "Zed")));
        window.go("Finances");
        cancel(window, &["Change funds…"], Some(("Sum", "500")));
        cancel_path(window, &["Export CSV", "Ledger…"], "Path of a .csv file", "ledger.csv");
    });
}

#[test]
fn those_of_an_offer_and_a_contract() {
    let mut window = Window::offered(OfferTerms {
        dice: [6, 6],
        battle_chance: 0,
        ..OfferTerms::PLAIN
    });
    window.empty_a_seat();
    keeps_the_campaign(window, |window| {
        window.go("Contracts");
        // With a forecast in hand, signing would also record that.
        window.wait_for("PLAYED OUT");
        leave_by(window, "Done", |window| window.click("Negotiate…"));
        leave_by(window, "Cancel", |window| {
            window.click("Accept");
            window.assert_shows(&["Sign anyway"]);
        });
    });
    keeps_the_campaign(Window::serving(OfferTerms::PLAIN), |window| {
        cancel(window, &["Abandon…"], None)
    });
}

#[test]
fn those_of_a_battle() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    keeps_the_campaign(Window::with_campaign(&window.snapshot()), |window| {
        window.go("Battles");
        cancel(window, &["Decline…"], None);
        cancel_path(
            window,
            &["Play elsewhere", "Export for MegaMek…"],
            "Path of a .mul file",
            "battle.mul",
        );
        cancel(window, &["Play elsewhere", "Enter the result…", "Victory"], None);
    });
    window.click("Fight");
    keeps_the_campaign(window, |window| {
        cancel_path(
            window,
            &["Save as a page…"],
            "Path of a .html or .htm file",
            "page.html",
        )
    });
}

#[test]
fn those_of_files_and_help() {
    keeps_the_campaign(Window::offered(OfferTerms::PLAIN), |window| {
        std::fs::write(window.path("patrol.mul"), PATROL).unwrap();
        cancel_path(window, &["File", "Open…"], "Path of a campaign or a list", "patrol.mul");
        cancel_path(
            window,
            &["File", "Import…"],
            "Path of a .cpnx or .gz or .mul file",
            "patrol.mul",
        );
        cancel_path(window, &["File", "Save as…"], "Path of a .ron file", "copy.ron");
        cancel(window, &["File", "Open an autosave…"], None);
        leave_by(window, "Cancel", |window| {
            window.drop_file(window.path("patrol.mul"));
            window.wait_for("WHAT COMES ACROSS");
        });
        for topic in ["Glossary", "Keyboard shortcuts", "About Muster"] {
            leave_by(window, "Done", |window| window.click_each(&["Help", topic]));
        }
        window.go("Rules");
        cancel_path(window, &["Choose folder…"], "Path of a folder", "");
        window.assert_shows(&["None, so Muster's own designs"]);
    });
}

#[test]
fn those_about_files_that_were_skipped_or_would_be_replaced() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    std::fs::create_dir(window.path("units")).unwrap();
    for (name, text) in [
        ("units/stilt.mtf", STILT),
        ("units/torn.mtf", "nonsense"),
        ("ledger.csv", "mine"),
    ] {
        std::fs::write(window.path(name), text).unwrap();
    }
    window.go("Rules");
    window.click("Choose folder…");
    window.type_path("Path of a folder", "units");
    window.click("Use this folder");
    window.wait_for("1 file skipped…");
    keeps_the_campaign(window, |window| {
        leave_by(window, "Done", |window| window.click("1 file skipped…"));
        window.go("Finances");
        leave_by(window, "Cancel", |window| {
            window.click_each(&["Export CSV", "Ledger…"]);
            window.type_path("Path of a .csv file", "ledger.csv");
            window.click("Export");
            window.assert_shows(&["would be replaced"]);
        });
    });
}

#[test]
fn those_that_guard_work() {
    keeps_the_campaign(Window::offered(OfferTerms::PLAIN), |window| {
        window.go("Rules");
        window.type_into("Inner Sphere level 1 plural", "Troops");
        leave_by(window, "Cancel", |window| window.go("Desk"));
        window.click_each(&["Discard changes", "Leaping", "Leaping"]);
        leave_by(window, "Cancel", |window| window.go("Close"));
        leave_by(window, "Cancel", Window::ask_to_close);

        let path = window.path("Harrow Lancers.ron");
        let own = window.read("Harrow Lancers.ron");
        let mut theirs = example();
        theirs.rig_name("Another's Lancers");
        save::save(&theirs, &path).unwrap();
        leave_by(window, "Cancel", |window| window.press(Modifiers::COMMAND, Key::S));
        std::fs::write(&path, own).unwrap();
    });
}

#[test]
fn the_offer_to_recover_is_made_again_until_it_is_turned_down() {
    let mut window = Window::example("Harrow Lancers");
    window.advance();
    let ways: [fn(&mut Window); 4] = [
        |window| window.click("Cancel"),
        |window| window.press(Modifiers::NONE, Key::Escape),
        Window::click_outside,
        |window| window.click("Do not ask again"),
    ];
    for leave in ways {
        window = window.restart();
        window.assert_shows(&["Recover Harrow Lancers?"]);
        leave(&mut window);
        assert!(!window.has_dialog() && window.shows("New campaign"));
    }
    assert!(!window.restart().has_dialog());
}

#[test]
fn those_of_a_skirmish() {
    let mut window = Window::open();
    std::fs::write(window.path("patrol.mul"), PATROL).unwrap();
    std::fs::write(window.path("flats.board"), "size 17 19\nend").unwrap();
    window.click("Skirmish");
    let before = window.texts("");
    leave_by(&mut window, "Done", |window| window.click("Add units to Blue"));
    cancel(
        &mut window,
        &["Draw a random force for Blue"],
        Some(("Battle Value", "3000")),
    );
    cancel_path(
        &mut window,
        &["Read a MegaMek list for Red"],
        "Path of a .mul file",
        "patrol.mul",
    );
    cancel_path(&mut window, &["A board…"], "Path of a .board file", "flats.board");
    assert_eq!(window.texts(""), before);
}

#[test]
fn enter_confirms_a_dialog_unless_it_is_meant_for_a_search_or_another_button() {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window.click_row(2);
    let cash = window.cash();
    window.click("Add unit…");
    window.click_row(window.count(Role::Row) - 3);
    window.enter("Search designs", "");
    assert!(window.has_dialog());
    window.tab_to("Cancel");
    window.keys(&[Key::Enter]);
    assert!(!window.has_dialog() && window.cash() == cash);

    // The press that opens the question does not answer it.
    window.tab_to("Sell…");
    window.keys(&[Key::Enter]);
    assert!(window.has_dialog() && window.cash() == cash);
    window.keys(&[Key::Enter]);
    assert!(!window.has_dialog() && window.cash() > cash);

    window.click_each(&["Help", "Glossary"]);
    window.keys(&[Key::Enter]);
    assert!(!window.has_dialog());
}

#[test]
fn leaving_a_skirmish_asks_first_if_it_has_units() {
    let mut window = Window::open();
    window.click_each(&[
        "Skirmish",
        "Back to the start",
        "Skirmish",
        "Draw a random force for Blue",
    ]);
    window.keys(&[Key::Enter]);
    let forces = window.texts("");
    leave_by(&mut window, "Cancel", |window| window.click("Back to the start"));
    leave_by(&mut window, "Cancel", Window::ask_to_close);
    assert_eq!(window.texts(""), forces);
    window.click_each(&["Back to the start", "Leave"]);
    window.assert_shows(&["New campaign"]);
}
