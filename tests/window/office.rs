//! The market, people, money, the Rules screen's question, and the game master.

use eframe::egui::{Key, Modifiers, Role};

use crate::driver::Window;

fn set(window: &mut Window, field: &str, text: &str) {
    window.type_into(field, text);
    window.press(Modifiers::NONE, Key::Enter);
}

fn change_funds(window: &mut Window, sum: &str) {
    window.go("Finances");
    window.click("Change funds…");
    set(window, "Sum", sum);
    window.click("Apply");
}

#[test]
fn machines_are_bought_mothballed_and_sold_and_people_hired() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Market");
    window.click_heading("Price");
    let (cheapest, lots) = (window.rows()[0].clone(), window.rows().len());
    window.click_row(0);
    window.click("Buy");
    assert_eq!(window.rows().len(), lots - 1);
    window.click("Your machines");
    window.type_into("Search", &cheapest);
    window.click_row(window.rows().len() - 1);
    ["Mothball", "Reactivate", "Sell…", "Sell"].into_iter().for_each(|it| window.click(it));

    window.click("For hire");
    let name = window.rows()[0].clone();
    window.click_row(0);
    ["Take on", "Recruit"].into_iter().for_each(|it| window.click(it));
    let doctor = window.controls("Doctor").remove(0);
    window.click(&doctor);
    window.go("People");
    window.type_into("Search", &name);
    assert!(window.rows().contains(&name) && window.shows("a month, for 22") && window.shows("days to heal a hit"));
    window.go("Finances");
    assert!(window.shows(&format!("Bought a {cheapest}")) && window.shows(&format!("Sold the {cheapest}")));
}

#[test]
fn a_loan_is_taken_and_repaid_and_the_plot_is_there() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Finances");
    set(&mut window, "Sum to borrow", "2,000,000");
    assert!(window.shows("96,973 a month for 24 months, at 15%") && window.shows("Cash and net worth over time"));
    window.click("Borrow");
    assert!(window.shows("+2,000,000"));
    window.click("Repay");
    assert!(window.shows("Loan repaid early") && !window.shows("15%, 24 months"));
}

#[test]
fn an_overdraft_brings_a_notice_then_bankruptcy_and_then_a_new_start() {
    let mut window = Window::game_master("Harrow Lancers");
    change_funds(&mut window, "-90000000");
    window.click("Advance to next decision");
    assert!(window.shows("Clear the overdraft by 2 April 3025") && window.shows("Find money"));
    (0..6).for_each(|_| window.click("Advance to next decision"));
    assert!(window.shows("You are bankrupt"));
    ["Open Finances", "Start again"].into_iter().for_each(|it| window.click(it));
    window.go("TO&E");
    assert!(window.shows("4 of 4 ready"));
    window.go("Contracts");
    assert!(!window.is_disabled("Accept"));
}

#[test]
fn the_game_master_edits_people_and_machines_and_each_use_is_logged() {
    let mut window = Window::example("Harrow Lancers");
    for screen in ["People", "Finances", "Contracts"] {
        window.go(screen);
        assert!(["Edit…", "Change funds…", "Reroll offers"].iter().all(|it| !window.shows(it)));
    }
    let mut window = Window::game_master("Harrow Lancers");
    window.go("People");
    window.click("Add a person…");
    assert!(window.is_disabled("Apply"));
    window.type_into("Name", "Zed Quillfeather");
    set(&mut window, "Experience points", "30");
    window.click("Apply");
    window.type_into("Search", "quillf");
    window.click_row(0);
    window.click("Train gunnery");
    assert!(window.shows("3/5") && window.is_disabled("Train piloting"));
    window.click("Edit…");
    set(&mut window, "Wounds", "3");
    window.click("Apply");
    assert!(window.shows("3 hits, healed in 18 days"));
    ["Remove…", "Remove"].into_iter().for_each(|it| window.click(it));

    window.go("Market");
    window.click("Your machines");
    let saved = window.save("Harrow Lancers");
    window.click("Edit…");
    set(&mut window, "Armour of the head", "1");
    window.click("Cancel");
    assert_eq!(window.save("Harrow Lancers"), saved);
    window.click("Edit…");
    set(&mut window, "Armour of the head", "1");
    window.click("Apply");
    window.go("Repairs");
    window.click("Repair all");
    assert!(window.shows("will be ready on 2 Jan 3025"));
    ["Remove…", "Remove"].into_iter().for_each(|it| window.click(it));

    window.go("History");
    window.click("The fallen");
    assert!(window.shows("Nobody has been lost"));
    window.click("Game master's log");
    let deeds = ["mode on", "Added Zed", "Edited Zed", "Removed Zed", "Set the condition of", "Removed the"];
    assert!(deeds.iter().all(|it| window.shows(it)));
}

#[test]
fn changes_to_the_rules_that_are_not_applied_are_asked_about() {
    let mut window = Window::example("Harrow Lancers");
    for (answer, summary) in [("Discard and go on", "3 Lances"), ("Apply and go on", "3 Troops")] {
        window.go("Rules");
        window.type_into("Inner Sphere level 1 plural", "Troops");
        window.click_as(Role::Tab, "Close");
        window.click("Cancel");
        window.go("TO&E");
        window.click(answer);
        assert!(window.shows(&format!("to a Lance make {summary}")));
    }
}
