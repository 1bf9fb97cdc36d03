//! Game master mode.

use eframe::egui::Role;

use super::driver::{OfferTerms, Window};
use crate::contract;

#[track_caller]
fn assert_logged(window: &mut Window, deeds: &[&str]) {
    window.go("History");
    window.click("Game master's log");
    window.assert_shows(deeds);
}

#[test]
fn it_is_off_until_it_is_turned_on() {
    let mut window = Window::example("Harrow Lancers");
    let controls = [
        ("People", "Add a person…"),
        ("People", "Edit…"),
        ("Finances", "Change funds…"),
        ("Contracts", "Reroll offers"),
    ];
    for is_on in [false, true] {
        for (screen, control) in controls {
            window.go(screen);
            assert_eq!(window.shows(control), is_on, "{control}");
        }
        window.go("Rules");
        window.click("Game master mode");
    }
    assert_logged(&mut window, &["mode on", "mode off"]);
}

#[test]
fn a_person_is_added_edited_and_removed() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.go("People");
    window.click("Add a person…");
    assert!(window.is_disabled("Apply"));
    window.type_into("Name", "Zed Quillfeather");
    window.enter("Gunnery", "2");
    window.click("Apply");
    window.select_person("quillf");
    window.click("Edit…");
    window.pick("Rank", "Major");
    window.click("Apply");
    assert_eq!(window.cells(0)[..4], ["Zed Quillfeather", "Major", "MekWarrior", "2/5"]);
    window.click_each(&["Remove…", "Remove"]);
    assert!(window.rows().is_empty());
    assert_logged(&mut window, &["Added Zed", "Edited Zed", "Removed Zed"]);
    window.click("The fallen");
    window.assert_shows(&["Nobody has been lost"]);
}

#[test]
fn a_machine_is_added_damaged_made_whole_and_removed_and_no_money_changes_hands() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    let cash = window.cash();
    window.go("TO&E");
    window.click_row(1);
    window.click("Add unit…");
    window.type_into("Search designs", "Donjon DJ-9");
    window.click_as(Role::Row, "Donjon DJ-9");
    window.click("Add without paying");
    window.strip_head_armour(6);
    window.go("Repairs");
    assert!(window.rows() == ["Donjon DJ-9"] && window.shows("Head: armour 0 of 9"));
    window.click_each(&["Edit…", "Make whole", "Apply"]);
    window.assert_shows(&["Every machine is whole"]);

    window.go("Market");
    window.click("Your machines");
    window.click_as(Role::Row, "Donjon DJ-9");
    window.click_each(&["Remove…", "Remove"]);
    assert!(window.rows().len() == 12 && !window.shows("Donjon") && window.cash() == cash);
    assert_logged(
        &mut window,
        &[
            "Added the Donjon",
            "Set the condition of the Donjon",
            "Removed the Donjon",
        ],
    );
}

#[test]
fn funds_are_changed_and_offers_rerolled() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    let cash = window.cash();
    window.change_funds(-1_234);
    assert_eq!(
        [window.cash(), window.sum_beside("By the game master's hand")],
        [cash - 1_234, -1_234]
    );
    window.go("Contracts");
    let offers = window.rows();
    window.click("Reroll offers");
    assert_ne!(window.rows(), offers);
    assert_logged(&mut window, &["Changed the funds by −1,234", "Rolled the offers again"]);
}

#[test]
fn a_result_is_decreed_and_overruled_and_the_score_follows() {
    let mut window = Window::briefed(OfferTerms {
        role: contract::CombatRole::Defend,
        ..OfferTerms::PLAIN
    });
    for (control, result, score) in [("Decree", "Defeat", "Score -2"), ("Overrule", "Draw", "Score +0")] {
        window.go("Battles");
        window.click_each(&[control, result]);
        window.go("Contracts");
        window.assert_shows(&[score]);
    }
    assert_logged(&mut window, &["Decreed the battle at", "defeat became draw"]);
}
