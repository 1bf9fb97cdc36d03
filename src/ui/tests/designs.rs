//! A campaign plays with the designs of its own folder, and the window asks if it cannot have them.

use std::fs;

use eframe::egui::{Key, Modifiers, Role};
use jiff::civil::date;

use super::driver::{Window, example};
use crate::campaign::{Command, DesignSource};
use crate::save;
use crate::ui::shared::action::{Action, SessionAction};
use crate::ui::shared::megamek_folder::FolderAction;

const FILE: &str = "Harrow Lancers.ron";
const DESK: &str = "NEXT STEP";
const BEING_READ: &str = "Reading this campaign's MegaMek folder";
const WHERE: &str = "Where is this campaign's MegaMek folder?";
const WHICH: &str = "Which MegaMek folder does this campaign use?";

/// Saves the example with this source, and runs the one frame that opens it.
fn open_with(window: &mut Window, source: DesignSource) {
    let mut campaign = example();
    campaign.set_design_source(source);
    save::save(&campaign, &window.path(FILE)).unwrap();
    window.request(Action::OpenFile(window.path(FILE)));
    window.step();
}

fn choose_folder(window: &mut Window, button: &str, name: &str) {
    window.click(button);
    window.type_path("Path of a folder", name);
    window.click("Use this folder");
}

fn set_default_folder(window: &mut Window, name: &str) {
    window.write_unit_folder(name);
    choose_folder(window, "Choose folder…", name);
    window.wait_for("1 design and 0 boards");
}

/// Returns the Stilts among the campaign's designs. Each folder has one, whose model is the folder's name.
fn stilts_on_offer(window: &mut Window) -> Vec<String> {
    window.go("TO&E");
    // The rows behind the dialog are searched away, since they may have Stilts too.
    window.type_into("Search", "no such unit");
    window.click_each(&["Add unit…", "Clear filters"]);
    window.type_into("Search designs", "Stilt");
    let rows = window.rows();
    window.click("Cancel");
    rows
}

#[track_caller]
fn assert_play_waits(window: &mut Window) {
    window.go("Contracts");
    window.press(Modifiers::COMMAND, Key::D);
    window.assert_shows(&["Choose this campaign's MegaMek folder first"]);
    assert_eq!(window.date(), date(3025, 1, 1));
    assert_eq!(window.count(Role::Row), 0, "offers are shown");
}

#[test]
fn a_campaign_keeps_the_folder_that_it_began_with_when_the_default_changes() {
    let mut window = Window::open();
    set_default_folder(&mut window, "first");
    window.click("Start campaign");
    let source = DesignSource::Folder(window.path("first"));
    assert_eq!(*window.save("Iron Company").design_source(), source);
    window.go("Close");
    window.click("Forget");
    set_default_folder(&mut window, "second");

    let mut window = window.restart();
    window.click("Continue");
    window.wait_for(DESK);
    window.go("Rules");
    window.assert_shows(&[&format!("from {}", window.path("first").display())]);
    assert_eq!(stilts_on_offer(&mut window), ["Stilt first"]);
    assert_eq!(window.title(), "Iron Company – Muster");
    window.go("Close");
    window.wait_for(&format!("from {}", window.path("second").display()));
}

#[test]
fn a_campaign_of_built_in_designs_takes_none_from_the_default_folder() {
    let mut window = Window::open();
    set_default_folder(&mut window, "units");
    window.load(&example());
    assert_eq!(stilts_on_offer(&mut window), [""; 0]);

    window.go("Rules");
    choose_folder(&mut window, "Choose folder…", "units");
    window.wait_for("1 design and 0 boards");
    assert_eq!(stilts_on_offer(&mut window), ["Stilt units"]);
    assert_eq!(
        *window.snapshot().design_source(),
        DesignSource::Folder(window.path("units"))
    );
}

#[test]
fn nothing_is_played_while_the_folder_is_being_read() {
    for action in [
        SessionAction::OneDay,
        SessionAction::AdvanceToDecision,
        SessionAction::Do(Command::AdvanceDay),
    ] {
        let mut window = Window::open();
        let folder = window.write_unit_folder("units");
        open_with(&mut window, DesignSource::Folder(folder));
        window.request(action);
        window.step();
        assert!(window.shows(BEING_READ) && !window.shows(DESK));
        window.wait_for(DESK);
        window.assert_shows(&["still being read"]);
        assert_eq!(window.date(), date(3025, 1, 1));
    }
}

#[test]
fn a_reading_that_is_cancelled_brings_the_question() {
    let mut window = Window::open();
    let folder = window.write_unit_folder("units");
    open_with(&mut window, DesignSource::Folder(folder));
    window.request(FolderAction::CancelReading);
    window.wait_for(WHERE);
    assert_play_waits(&mut window);
    window.click("Try again");
    window.wait_for("Reputation");
    assert_eq!(stilts_on_offer(&mut window), ["Stilt units"]);
}

#[test]
fn a_folder_that_has_moved_is_asked_for_and_its_new_place_is_saved() {
    let mut window = Window::open();
    let folder = window.write_unit_folder("units");
    fs::rename(&folder, window.path("moved")).unwrap();
    open_with(&mut window, DesignSource::Folder(folder));
    window.wait_for(WHERE);
    window.assert_shows(&["units: there is no such folder"]);
    assert_play_waits(&mut window);

    choose_folder(&mut window, "Choose the folder…", "mistyped");
    window.wait_for("mistyped: there is no such folder");
    assert_play_waits(&mut window);

    choose_folder(&mut window, "Choose the folder…", "moved");
    window.wait_for("Unsaved changes");
    assert_eq!(stilts_on_offer(&mut window), ["Stilt units"]);
    assert_eq!(
        *window.snapshot().design_source(),
        DesignSource::Folder(window.path("moved"))
    );
}

#[test]
fn an_unknown_folder_is_asked_for_even_if_there_is_a_default_and_play_may_go_on_without_one() {
    let mut window = Window::open();
    set_default_folder(&mut window, "units");
    open_with(&mut window, DesignSource::Unknown);
    window.wait_for(WHICH);
    assert_play_waits(&mut window);
    assert_eq!(*window.snapshot().design_source(), DesignSource::Unknown);

    window.click_each(&["Play on with the built-in designs", "One day"]);
    assert_eq!(window.date(), date(3025, 1, 2));
    assert_eq!(stilts_on_offer(&mut window), [""; 0]);
    assert_eq!(*window.snapshot().design_source(), DesignSource::BuiltIn);
}
