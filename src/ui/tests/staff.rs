//! The chores that are left to the staff, one at a time and all together.

use super::driver::{ENDED, OfferTerms, Window};
use crate::contract::SalvageClause;

fn delegate(window: &mut Window, chore: &str) {
    window.go("Desk");
    window.click(chore);
    assert!(window.is_ticked(chore));
}

#[test]
fn it_orders_the_repairs() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.strip_head_armour(2);
    delegate(&mut window, "All repairs");
    window.advance();
    window.assert_shows(&["The workshop has finished its work", "is repaired", "No contract"]);
}

#[test]
fn it_hires_for_a_seat_and_a_post_that_are_empty() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    for who in ["Yusuf Kowal", "Doctor"] {
        window.select_person(who);
        window.click_each(&["Remove…", "Remove"]);
    }
    window.go("Desk");
    window.assert_shows(&["11 of 12 ready"]);
    delegate(&mut window, "Hiring and replacement");
    window.assert_shows(&["12 of 12 ready"]);
    window.go("People");
    window.assert_shows(&["1 doctor"]);
}

#[test]
fn it_buys_a_machine_for_a_gap_in_a_lance() {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window.click_each(&["Maul ML-1", "Sell…", "Sell"]);
    window.go("Desk");
    window.assert_shows(&["11 of 11 ready"]);
    delegate(&mut window, "Hiring and replacement");
    window.assert_shows(&["12 of 12 ready"]);
    window.go("Finances");
    window.assert_shows(&["Bought the"]);
}

#[test]
fn it_assigns_just_enough_and_relieves_the_battered() {
    let mut window = Window::serving(OfferTerms {
        dice: [3, 4],
        ..OfferTerms::PLAIN
    });
    window.click("Bravo Lance");
    window.strip_head_armour(2);
    delegate(&mut window, "Assignment and relief");
    window.go("Contracts");
    assert_eq!(
        ["Alpha Lance", "Bravo Lance", "Charlie Lance"].map(|lance| window.is_ticked(lance)),
        [false, true, true]
    );
    window.click("Bravo Lance");
    window.assert_shows(&["4 of 8 points"]);
    window.pass_days(1);
    window.assert_shows(&["8 of 8 points"]);
}

#[test]
fn it_fights_the_battles_so_that_time_does_not_stop_for_them() {
    let mut window = Window::serving(OfferTerms::PLAIN);
    delegate(&mut window, "Battles and salvage");
    window.advance_until(ENDED, |_| panic!("time stopped for a battle"));
    window.go("Battles");
    assert!(
        window.shows("Debrief:") && !window.controls("Keep the replay").is_empty(),
        "it was fought"
    );
}

#[test]
fn it_claims_the_wrecks() {
    let mut window = Window::briefed(OfferTerms {
        salvage: SalvageClause::Share(100),
        ..OfferTerms::PLAIN
    });
    window.begin_result("Victory");
    window.give_fate(window.enemy_rows()[0], "Unable to move");
    window.click("Apply the result");
    let wreck = window.controls("Claim the ").remove(0).replace("Claim the ", "");
    delegate(&mut window, "Battles and salvage");
    assert!(window.shows(&format!("The {wreck} was taken as salvage")) && !window.is_disabled("One day"));
}

#[test]
fn it_borrows_to_clear_an_overdraft_and_signs_an_offer() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.change_funds(-window.cash() - 500_000);
    delegate(&mut window, "Signing and loans");
    window.assert_shows(&["Signed: ", "Score +0"]);
    window.go("Finances");
    assert!(window.sum_above("owed on loans") >= 500_000 && window.sum_beside("Advance: ") > 0);
}

#[test]
fn with_everything_it_plays_a_contract_to_its_end_in_one_advance() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.go("Contracts");
    window.sign();
    delegate(&mut window, "Everything");
    assert!(
        ["All repairs", "Battles and salvage", "Signing and loans"]
            .iter()
            .all(|chore| window.is_ticked(chore))
    );
    window.advance();
    window.assert_shows(&[
        &format!("Why time last stopped: {ENDED}"),
        "SINCE 1 JANUARY 3025",
        "46 days · cash",
        " battle",
    ]);
    assert!(window.is_at_rest());
}

#[test]
fn a_long_advance_can_be_stopped() {
    let mut window = Window::serving(OfferTerms {
        months: 250,
        battle_chance: 0,
        ..OfferTerms::PLAIN
    });
    let signed = window.date();
    window.click_and_go_on("Advance to next decision");
    window.wait_until("a later day", |window| window.date() > signed);
    window.click("Stop advancing");
    assert!(window.is_at_rest() && window.shows("Score +0") && !window.shows("Why time last stopped"));
}
