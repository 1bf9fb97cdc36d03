//! A new campaign. Its seed is drawn at random and printed, so these ask only what holds for any.

use eframe::egui::Role;

use super::driver::{Window, example, numbers};
use crate::contract::Difficulty;

#[test]
fn a_newcomer_plays_the_whole_loop_and_opens_the_save_again() {
    let mut window = Window::open();
    window.type_into("Name of your force", "Red Kites");
    window.click("Start campaign");

    window.go("TO&E");
    window.click("New formation");
    window.type_into("Formation name", "Scouts");
    window.click("Create");
    window.assert_shows(&["Scouts", "0 of 0 ready"]);
    window.click("Delete");
    assert!(!window.shows("Scouts"));

    window.go("Desk");
    window.click("See the offers");
    let offers = window.count(Role::Row);
    window.click("Reject");
    assert_eq!(window.count(Role::Row), offers - 1);
    window.sign();
    window.click("Assign enough");
    window.advance_to_battle();

    window.click("Fight");
    window.assert_shows(&["Debrief:", "Map of the battlefield"]);
    let debrief = window.text("Debrief:");
    let bill = window.sum_above("C-bills to repair");
    if window.shows("running share") {
        window.click("Continue");
    }
    window.go("Repairs");
    assert_eq!(
        window
            .texts("C-bills of work")
            .first()
            .map_or(0, |text| numbers(text)[0]),
        bill
    );
    let saved = window.save("Red Kites");

    window.go("Close");
    window.click("Continue");
    window.go("Battles");
    window.assert_shows(&[&debrief]);
    assert_eq!(window.save("Red Kites"), saved);
}

#[test]
fn the_size_is_as_chosen_and_the_pay_as_high_as_the_difficulty_promises() {
    let mut window = Window::open();
    let promised = [
        ("Easy", Difficulty::Easy),
        ("Regular", Difficulty::Regular),
        ("Hard", Difficulty::Hard),
        ("Brutal", Difficulty::Brutal),
    ]
    .map(|(label, difficulty)| {
        window.click(label);
        (difficulty, numbers(&window.text("of the usual"))[0])
    });
    assert!(
        promised[1].1 == 100 && promised.is_sorted_by(|a, b| a.1 > b.1),
        "{promised:?}"
    );
    window.click_each(&["1 Lance", "Start campaign"]);
    window.assert_shows(&["Mercenary · brutal", "4 of 4 ready"]);
    assert_eq!(window.save("Iron Company").difficulty(), Difficulty::Brutal);

    let pay = promised.map(|(difficulty, _)| {
        let mut campaign = example();
        campaign.rig_difficulty(difficulty);
        window.load(&campaign);
        window.go("Contracts");
        window.sum_beside("Base pay")
    });
    for ((difficulty, percent), sum) in promised.into_iter().zip(pay) {
        assert!((100 * sum / pay[1] - percent).abs() <= 1, "{difficulty:?}: {pay:?}");
    }
}
