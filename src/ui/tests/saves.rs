//! Saving, opening, autosaves and recovery.

use std::fs;

use eframe::egui::{Key, Modifiers, Role};
use jiff::civil::date;

use super::driver::{Window, example};
use crate::save;

const FILE: &str = "Harrow Lancers.ron";

/// Returns the names of the autosaves, each of which ends in its campaign's date.
fn autosaves(window: &Window) -> Vec<String> {
    let files = walkdir::WalkDir::new(window.path("autosaves"))
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let names = files.map(|file| file.file_name().to_string_lossy().into_owned());
    names
        .filter_map(|name| name.strip_suffix(".ron").map(str::to_owned))
        .collect()
}

fn wait_for_autosave(window: &mut Window, day: &str) {
    window.wait_until("an autosave", |window| {
        autosaves(window).iter().any(|name| name.contains(day))
    });
}

#[test]
fn a_dropped_save_opens_and_a_file_of_another_kind_gets_a_message() {
    let mut window = Window::example("Harrow Lancers");
    window.save("Harrow Lancers");
    window.go("Close");
    window.drop_file(window.path("holiday.png"));
    assert!(window.shows("holiday.png cannot be opened"));
    window.drop_file(window.path(FILE));
    assert!(window.shows("NEXT STEP"));
}

#[test]
fn unsaved_work_is_asked_about_before_another_campaign_takes_its_place_or_the_window_closes() {
    let mut window = Window::example("Harrow Lancers");
    window.save("Harrow Lancers");
    window.click("One day");
    window.drop_file(window.path(FILE));
    window.click("Cancel");
    assert!(window.shows("2 January 3025") && window.title() == "Harrow Lancers* – Muster");
    window.ask_to_close();
    assert!(window.shows("Save before closing?"));
    window.click("Cancel");

    window.drop_file(window.path("missing.ron"));
    window.click("Close without saving");
    assert!(window.shows("missing.ron: No such file") && window.shows("2 January 3025"));
    window.drop_file(window.path(FILE));
    window.click("Save and close");
    assert!(window.shows("2 January 3025") && window.title() == "Harrow Lancers – Muster");
}

#[test]
fn a_failed_save_is_reported_and_the_campaign_stays_open_and_unsaved() {
    let mut window = Window::example("Harrow Lancers");
    fs::create_dir(window.path("stick")).unwrap();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.type_into("Path of a .ron file", "stick/kites");
    window.click("Save here");
    window.click("One day");
    fs::rename(window.path("stick"), window.path("unplugged")).unwrap();
    window.go("Close");
    window.click("Save and close");
    assert!(window.shows("The campaign is not saved") && window.shows("kites.ron: there is no such folder"));
    assert!(window.shows("Unsaved changes"));
    assert_eq!(window.campaign_in("unplugged/kites.ron").date(), date(3025, 1, 1));
}

#[test]
fn two_windows_on_one_file_do_not_overwrite_each_other_unasked() {
    let mut first = Window::example("Harrow Lancers");
    first.save("Harrow Lancers");
    let mut second = Window::open();
    second.drop_file(first.path(FILE));
    let clash = |first: &mut Window, second: &mut Window| {
        first.click("One day");
        let theirs = first.save("Harrow Lancers");
        second.press(Modifiers::COMMAND, Key::S);
        assert!(second.shows("This file has changed") && first.campaign_in(FILE) == theirs);
    };
    clash(&mut first, &mut second);
    second.click("Open it instead");
    assert!(second.shows("2 January 3025"));

    clash(&mut first, &mut second);
    second.click("Overwrite it");
    assert_eq!(first.campaign_in(FILE).date(), date(3025, 1, 2));

    first.press(Modifiers::COMMAND, Key::S);
    first.click("Save a copy");
    assert_eq!(first.campaign_in("Harrow Lancers (copy).ron").date(), date(3025, 1, 3));
    assert_eq!(first.campaign_in(FILE).date(), date(3025, 1, 2));
}

#[test]
fn a_month_a_contract_and_a_battle_are_autosaved_and_offered_after_a_crash() {
    let mut window = Window::example("Harrow Lancers");
    let original = window.save("Harrow Lancers");
    window.click("One day");
    assert!(!window.path("autosaves").exists());
    window.advance();
    wait_for_autosave(&mut window, "1 3025-02-01");
    window.go("Contracts");
    window.sign();
    wait_for_autosave(&mut window, "2 3025-02-01");
    window.click("Assign enough");
    window.advance_to_battle();
    window.deploy_all_and_fight();
    let debrief = window.texts("Debrief:");
    window.wait_until("the battle's autosave", |window| {
        let files = walkdir::WalkDir::new(window.path("autosaves")).into_iter().flatten();
        let saves = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "ron"));
        saves
            .flat_map(|file| save::load(file.path()))
            .any(|campaign| !campaign.history().battles.is_empty())
    });

    let mut window = window.crash_and_restart();
    window.click("Cancel");
    let mut window = window.restart();
    assert!(window.shows("Recover Harrow Lancers?"));
    window.click("Recover");
    window.go("Battles");
    assert!(
        window.texts("Debrief:") == debrief && window.shows("Unsaved changes") && window.campaign_in(FILE) == original
    );
    assert!(window.snapshot().history().battles[0].record.is_some());
    assert!(!window.restart().shows("Recover"));
}

#[test]
fn after_a_crash_a_damaged_autosave_is_passed_over_for_the_one_before() {
    let mut window = Window::example("Harrow Lancers");
    for date in ["3025-02-01", "3025-03-01"] {
        window.advance();
        wait_for_autosave(&mut window, date);
    }
    let files = walkdir::WalkDir::new(window.path("autosaves"))
        .into_iter()
        .flatten()
        .map(|file| file.into_path());
    let latest = files
        .filter(|path| path.to_string_lossy().ends_with("3025-03-01.ron"))
        .last()
        .unwrap();
    let window = window.crash_and_restart();
    window.assert_shows(&["is of 1 March 3025"]);
    fs::write(&latest, &fs::read(&latest).unwrap()[..5_000]).unwrap();
    let mut window = window.restart();
    window.click("Recover");
    assert_eq!(window.date(), date(3025, 2, 1));
}

#[test]
fn work_that_was_let_go_is_not_offered_again_but_can_be_opened() {
    let mut window = Window::example("Harrow Lancers");
    window.advance();
    window.go("Close");
    window.click("Close without saving");
    let mut window = window.restart();
    assert!(!window.shows("Recover"));
    window.click_each(&["File", "Open an autosave…"]);
    window.click_as(Role::Row, "Harrow Lancers, 3025-02-01");
    assert!(window.shows("1 February 3025") && window.shows("Not saved yet"));
}

#[test]
fn an_autosave_that_fails_is_reported_the_first_time() {
    let mut window = Window::example("Harrow Lancers");
    fs::write(window.path("autosaves"), "a file in the folder's way").unwrap();
    window.advance();
    window.wait_for("The autosave failed");
    window.click("Dismiss");
    assert!(window.shows("The last autosave failed"));
}

#[test]
fn the_quit_shortcut_asks_about_unsaved_work() {
    let mut window = Window::with_campaign(&example());
    window.click("One day");
    window.press(Modifiers::COMMAND | Modifiers::MAC_CMD, Key::Q);
    window.assert_shows(&["Save before closing?"]);
    window.click("Close without saving");
    assert!(!window.restart().has_dialog());
}

#[test]
fn work_that_is_unsaved_when_the_desktop_ends_the_program_is_offered_at_the_next_start() {
    let mut window = Window::with_campaign(&example());
    window.click("One day");
    window.go("Rules");
    window.type_into("Inner Sphere level 1 plural", "Troops");
    assert_eq!(autosaves(&window), [""; 0]);

    let mut window = window.restart();
    assert!(window.campaign_in(FILE) == example());
    window.click("Recover");
    window.assert_shows(&["2 January 3025", "Unsaved changes"]);
    assert_eq!(window.snapshot().organisation().base().plural, "Troops");

    let window = window.restart();
    assert!(!window.has_dialog(), "saved work needs no autosave");
    assert_eq!(autosaves(&window).len(), 1);
}

#[test]
fn the_file_dialog_starts_from_the_path_in_the_field() {
    let mut window = Window::example("Harrow Lancers");
    fs::create_dir(window.path("stick")).unwrap();
    let requests = window.answer_file_dialogs(None);
    window.click_each(&["File", "Save as…"]);
    for (typed, folder, file_name) in [
        (None, "", Some(FILE)),
        (Some("stick/new folder/kites.ron"), "stick", Some("kites.ron")),
        (Some("stick"), "stick", None),
    ] {
        if let Some(typed) = typed {
            window.type_into("Path of a .ron file", typed);
        }
        window.click("Browse…");
        window.wait_until("the dialog's end", |window| !window.is_disabled("Browse…"));
        let request = requests.try_recv().unwrap();
        assert_eq!(request.folder, Some(window.path(folder)), "{typed:?}");
        assert_eq!(request.file_name.as_deref(), file_name, "{typed:?}");
        window.assert_shows(&["Nothing was chosen"]);
    }

    let _requests = window.answer_file_dialogs(Some(window.path("stick/chosen.ron")));
    window.click("Browse…");
    window.wait_for("Saved to");
    assert_eq!(window.campaign_in("stick/chosen.ron").name(), "Harrow Lancers");
}

#[test]
fn a_campaign_with_a_replay_that_cannot_be_shown_opens_and_says_so() {
    let mut window = Window::open();
    let save = include_str!("../../../tests/saves/format-1.ron").replacen(r#""hexes":"#, r#""hexes":oops"#, 1);
    window.drop_new("old.ron", save);
    window.assert_shows(&["Test Lance", "cannot be shown, but is kept in the save"]);

    window.go("History");
    window.click_each(&["Past battles", "Open"]);
    window.assert_shows(&["Its replay is kept, but cannot be shown: expected value"]);
}
