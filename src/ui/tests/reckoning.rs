//! A contract ends with its reckoning on screen.

use super::driver::{OfferTerms, Window, numbers};

const QUIET: OfferTerms = OfferTerms {
    battle_chance: 0,
    ..OfferTerms::PLAIN
};

#[test]
fn the_reckoning_comes_up_on_the_last_day_whatever_the_screen_and_stays_until_it_is_closed() {
    let mut window = Window::serving(QUIET);
    window.go("Finances");
    while !window.shows("The reckoning: Objective raid on Tarn") {
        assert!(window.date().month() < 3, "the contract is over");
        window.pass_days(1);
    }
    let campaign = window.snapshot();
    let change = campaign.net_worth() - campaign.worth_at_founding();
    assert_eq!(window.sum_beside("Profit"), change.0);
    assert_eq!(
        window.sum_beside("Pay") + window.sum_beside("Upkeep, travel and fees"),
        change.0
    );
    assert_eq!(window.tile("score +0"), "Success");
    window.click("Done");
    assert!(!window.shows("The reckoning") && window.shows("NEEDS ATTENTION"));
}

#[test]
fn abandoning_gives_its_cost_in_reputation_first_and_its_reckoning_after() {
    let mut window = Window::serving(QUIET);
    window.click("Abandon…");
    let stated = numbers(&window.text("Your reputation goes from"));
    window.click("Abandon");
    let after = i64::from(window.snapshot().reputation().points());
    assert!(stated[1..3] == [50, after] && after < 50, "{stated:?}");
    assert_eq!(window.tile("your reputation"), format!("50 to {after}"));
    window.assert_shows(&["The reckoning", "Withdrawal"]);
}
