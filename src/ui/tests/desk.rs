//! The Desk's warnings, the next step that follows from them, and what it says of cash.

use jiff::ToSpan;

use super::driver::{OfferTerms, Window, numbers};
use crate::campaign::long_date;
use crate::money::CBills;

const EVERY_LANCE: OfferTerms = OfferTerms {
    months: 6,
    dice: [6, 6],
    ..OfferTerms::PLAIN
};

/// With every Lance required, one Mek is destroyed. Returns its name, with the window at the Desk.
fn after_a_loss() -> (Window, String) {
    let mut window = Window::serving(EVERY_LANCE);
    window.click("Assign enough");
    window.advance_to_battle();
    let lost = window.begin_result("Draw").remove(0).design;
    window.give_fate(0, "Blown apart by an explosion");
    window.click("Apply the result");
    window.change_campaign(|campaign| campaign.set_cash(CBills(50_000_000)));
    (window, lost)
}

#[test]
fn a_loss_that_is_still_excused_is_warned_of_at_once_and_replaced_in_one_step_at_the_price_shown() {
    let (mut window, lost) = after_a_loss();
    let first_day_short = long_date(window.date() + 31.days());
    window.assert_shows(&[
        "Replace your loss",
        &format!("will be 1 point short from {first_day_short}"),
        &format!("You have lost the {lost}"),
        &format!("The {lost} was destroyed at"),
    ]);
    assert!(!window.shows("All is in order") && !window.shows("Assign more"));

    let cash = window.cash();
    let advised = numbers(&window.text("The staff's choice costs")).pop().unwrap();
    window.click("Choose a replacement…");
    let price = window.sum_beside("To pay today");
    assert!(price == advised && price > 0 && window.cash() == cash);
    window.click("Take it on");
    assert_eq!(window.cash(), cash - price);
    window.assert_shows(&["12 of 12 points", "All is in order", " was bought for "]);
}

#[test]
fn with_no_cash_for_a_replacement_the_next_step_is_to_find_some() {
    let (mut window, _) = after_a_loss();
    window.change_campaign(|campaign| campaign.set_cash(CBills(1_000)));
    window.assert_shows(&["Find money", "Your cash does not reach"]);
    window.click("Replace…");
    window.assert_shows(&["There is no way to do that today"]);
}

#[test]
fn an_empty_seat_is_named_and_filled_from_the_desk() {
    let mut window = Window::serving(EVERY_LANCE);
    window.click("Assign enough");
    window.empty_a_seat();
    window.go("Desk");
    window.assert_shows(&["will be 1 point short when you land", "in Alpha Lance has no pilot"]);
    window.click("Choose a pilot…");
    assert_eq!(window.sum_beside("To pay today"), 0);
    window.click("Seat the pilot");
    window.assert_shows(&["12 of 12 points", "All is in order"]);
}

#[test]
fn a_subcontract_has_a_button_that_opens_it() {
    let mut window = Window::serving(OfferTerms {
        months: 12,
        ..OfferTerms::PLAIN
    });
    window.change_campaign(|campaign| {
        campaign.rig_subcontract(2);
    });
    window.assert_shows(&["Weigh up a subcontract", "A subcontract is on offer"]);
    window.click("To the offer");
    window.assert_shows(&["WHAT IT ADDS"]);
    window.click("Reject");
    window.go("Desk");
    window.assert_shows(&["All is in order"]);
}

#[test]
fn what_the_staff_spends_shows_in_the_cash_of_the_day() {
    let (mut window, _) = after_a_loss();
    let cash = window.cash();
    window.click("Hiring and replacement");
    let spent = cash - window.cash();
    assert!(spent > 0 && window.shows("Machines\u{a0}−"));
    assert_eq!(numbers(&window.text("Today · cash −")), [spent]);
}
