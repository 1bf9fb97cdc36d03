//! The forecasts in the offers' table, and what Accept asks because of them.

use eframe::egui::Role;

use super::driver::{OfferTerms, Window};
use crate::campaign::Campaign;

const QUIET: OfferTerms = OfferTerms {
    battle_chance: 0,
    dice: [6, 6],
    months: 6,
    ..OfferTerms::PLAIN
};
/// The journey takes years, and a month's pay for one Lance cannot make up for it.
const FAR: OfferTerms = OfferTerms {
    battle_chance: 0,
    jumps: 60,
    ..OfferTerms::PLAIN
};

/// The second offer loses money, and the others make it.
fn write_offers(campaign: &mut Campaign) {
    for offer in campaign.rigged_offers() {
        QUIET.write_into(offer);
    }
    FAR.write_into(&mut campaign.rigged_offers()[1]);
}

/// Returns the profit, the success and the ruin in a row of the table.
fn forecast(window: &Window, row: usize) -> Vec<String> {
    let mut cells = window.cells(row);
    cells.split_off(cells.len() - 3)
}

#[test]
fn every_offer_gets_its_profit_success_and_ruin_without_being_selected() {
    let mut window = Window::with_example(write_offers);
    window.go("Contracts");
    let rows = window.count(Role::Row);
    window.wait_until("figures for all", |window| {
        (0..rows).all(|row| forecast(window, row)[1].ends_with('%'))
    });
    assert!(forecast(&window, 1)[0].starts_with('−'));
    window.wait_until("the end of the forecasts", |window| !window.is_busy());
    let last = forecast(&window, rows - 1);
    assert!(last[0].starts_with('+') && last[1..] == ["100%", "0%"], "{last:?}");
}

#[test]
fn accept_waits_for_the_forecast_and_signs_a_sound_offer_unasked() {
    let mut window = Window::with_example(write_offers);
    window.click_and_go_on("Contracts");
    window.step();
    window.click_and_go_on("Accept");
    window.wait_for("Score +0");
    assert!(!window.has_dialog());
    assert!(window.snapshot().contracts()[0].offer.expectation.is_some());
}

#[test]
fn accept_asks_before_a_likely_loss_even_if_it_is_pressed_before_the_forecast_is_in() {
    let mut window = Window::with_example(|campaign| FAR.write_into(&mut campaign.rigged_offers()[0]));
    window.click_and_go_on("Contracts");
    window.step();
    window.click_and_go_on("Accept");
    window.wait_for("This is likely to lose money");
    window.click("Cancel");
    assert!(window.snapshot().contracts().is_empty());
    window.click_each(&["Accept", "Sign anyway"]);
    window.assert_shows(&["Score +0"]);
}

#[test]
fn time_does_not_pass_while_a_signature_waits_for_its_forecast() {
    let slow_to_forecast = OfferTerms {
        months: 24,
        battle_chance: 40,
        dice: [3, 4],
        garrison: true,
        ..OfferTerms::PLAIN
    };
    let mut window = Window::with_example(|campaign| slow_to_forecast.write_into(&mut campaign.rigged_offers()[0]));
    let today = window.date();
    window.click_and_go_on("Contracts");
    window.step();
    window.click_and_go_on("Accept");
    window.step();
    window.click_and_go_on("Advance to next decision");
    window.wait_for("The offer is not signed yet");
    assert_eq!(window.date(), today);
}
