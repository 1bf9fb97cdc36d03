//! Clicks through the window, as a player would.

mod catalogue;
mod contracts;
mod desktop;
mod driver;
mod export;
mod forecast;
mod import;
mod office;
mod replay;
mod saves;
mod toe;

use driver::Window;
use eframe::egui::{Key, Modifiers, Role};

#[test]
fn a_newcomer_plays_the_whole_loop_and_opens_the_save_again() {
    let mut window = Window::open();
    window.type_into("Name of your force", "Red Kites");
    window.click("Start campaign");

    window.go("TO&E");
    window.click("New formation");
    window.type_into("Formation name", "Scouts");
    window.click("Create");
    assert!(window.shows("0 of 0 ready"));
    window.click("Delete");

    window.go("Desk");
    window.click("See the offers");
    let offers = window.count(Role::Row);
    window.click("Reject");
    assert_eq!(window.count(Role::Row), offers - 1);
    window.click("Accept");
    window.click("Assign enough");
    window.advance_to_battle();

    window.click("Fight");
    assert!(window.shows("Debrief:") && window.shows("C-bills to repair") && window.shows("Map of the battlefield"));
    if window.shows("running share") {
        window.click("Continue");
    }
    window.click("Log");
    window.click_row(0);
    assert!(window.shows("Chosen") && window.shows("Runner-up"));

    window.go("Repairs");
    if !window.is_disabled("Repair all") {
        window.click("Repair all");
        assert!(window.shows("Ready ") || window.shows("Waits for money"));
    }
    window.go("Finances");
    assert!(window.shows("Advance: "));
    window.press(Modifiers::COMMAND, Key::S);
    let saved = window.saved("Red Kites.ron");

    window.click_as(Role::Tab, "Close");
    window.click("Continue");
    window.go("Battles");
    assert!(window.shows("Debrief:"));
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(window.saved("Red Kites.ron"), saved);
}

#[test]
fn damage_is_repaired_and_pay_arrives_until_the_contract_ends() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Contracts");
    window.click("Accept");
    window.click("Assign enough");
    // The journal and the ledger show only their latest lines, so they are looked at after every stop.
    let mut unseen = vec![
        ("Desk", "of pay arrived"),
        ("Desk", "is repaired"),
        ("Finances", "Monthly pay"),
        ("Finances", "Salaries"),
    ];
    let mut has_ended = false;
    while !has_ended {
        window.click("Advance to next decision");
        has_ended = window.shows("The work has come to its end");
        if window.shows("WHOM DO YOU SEND") {
            window.deploy_all_and_fight();
            if window.shows("running share") {
                window.click("Continue");
            }
            window.go("Repairs");
            if !window.is_disabled("Repair all") {
                window.click("Repair all");
            }
        }
        unseen.retain(|(screen, text)| {
            window.go(screen);
            !window.shows(text)
        });
    }
    assert_eq!(unseen, []);
    window.go("History");
    assert!(window.shows("Damage and losses"));
}

#[test]
fn the_clan_example_speaks_of_stars_and_takes_meks_vehicles_and_fighters_into_one_battle() {
    let mut window = Window::example("Ash Fang Trinary");
    for screen in ["TO&E", "Trials", "Battles", "Repairs", "People", "Market", "Finances", "History", "Desk"] {
        window.go(screen);
        assert!(!window.shows("Lance") && !window.shows(" lance"), "{screen}");
    }
    window.go("Trials");
    assert!(window.shows("15 points") && window.shows("3 Stars") && window.shows("10 Meks, 5 vehicles, 5 fighters"));
    ["Seal the bid", "Charlie Star"].into_iter().for_each(|it| window.click(it));
    window.advance_to_battle();
    window.deploy_all_and_fight();
    window.press(Modifiers::COMMAND, Key::S);
    let saved = window.saved("Ash Fang Trinary.ron").replace(' ', "");
    let battle = saved.split_once("record:Some(").unwrap().1;
    let own: Vec<_> = battle.split("side:Red").next().unwrap().split("frame:").collect();
    assert!(["Mek(", "Vehicle(", "Fighter("].iter().all(|kind| own.iter().any(|frame| frame.starts_with(kind))));
    assert!(battle.contains("\"Altitude\":5"), "no fighter made a pass");
}

#[test]
fn the_rules_screen_changes_organisation_and_sizes_and_undoes_them() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Rules");
    window.type_into("Inner Sphere level 1 plural", "Troops");
    window.type_into("Inner Sphere level 1 size", "6");
    window.press(Modifiers::NONE, Key::Enter);
    window.click("Apply");
    window.go("TO&E");
    assert!(window.shows("12 points at 6 to a Lance make 2 Troops"));
    window.press(Modifiers::COMMAND, Key::Z);
    window.go("Rules");
    window.click_as(Role::ComboBox, "Organisation");
    window.click_as(Role::Button, "Clan");
    window.go("TO&E");
    assert!(window.shows("12 points at 5 to a Star make 2 Stars"));
}

#[test]
fn with_no_points_the_contracts_screen_says_why_there_are_no_offers() {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window.click("Make support");
    window.go("Contracts");
    assert!(window.shows("because your force has no points") && window.count(Role::Row) == 0);
}

#[test]
fn accept_warns_a_force_that_is_short_already() {
    let mut window = Window::game_master("Harrow Lancers");
    window.go("TO&E");
    window.click_row(2);
    ["Pilot", "Leave the seat empty"].into_iter().for_each(|it| window.click(it));
    window.select_offer(|window, _| window.shows("no reserve"));
    window.click("Accept");
    assert!(window.shows("has 11 points ready, and this contract needs 12"));
    window.click("Sign anyway");
    assert!(window.shows("Assign enough"));
}

#[test]
fn cancel_and_escape_change_nothing() {
    let mut window = Window::example("Harrow Lancers");
    window.press(Modifiers::COMMAND, Key::S);
    let saved = window.saved("Harrow Lancers.ron");
    window.go("TO&E");
    window.click_row(2);
    for opener in ["New formation", "Add unit…", "Sell…"] {
        window.click(opener);
        window.click("Cancel");
        window.click(opener);
        window.press(Modifiers::NONE, Key::Escape);
        assert!(!window.shows("Cancel"));
    }
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(window.saved("Harrow Lancers.ron"), saved);
}

#[test]
fn closing_asks_about_unsaved_work_and_a_damaged_save_is_named() {
    let mut window = Window::example("Harrow Lancers");
    window.click("One day");
    window.click_as(Role::Tab, "Close");
    window.click("Save and close");
    let damaged = window.saved("Harrow Lancers.ron").replacen("crew: Some(1)", "crew: Some(999)", 1);
    std::fs::write(window.path("Harrow Lancers.ron"), damaged).unwrap();
    window.click("Continue");
    assert!(window.shows("Harrow Lancers.ron: it is damaged: the crew of machine") && window.shows("New campaign"));
}
