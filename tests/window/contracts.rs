//! Offers, their forecasts, negotiation, and a contract from signing to the history.

use eframe::egui::{Key, Modifiers, Role};

use crate::driver::Window;

fn offered(mission: &str) -> Window {
    let mut window = Window::game_master("Harrow Lancers");
    window.select_offer(|window, title| title.starts_with(mission) && window.shows("1 in reserve"));
    window
}

#[test]
fn an_offer_is_forecast_played_by_the_staff_and_set_against_its_result() {
    let mut window = offered("Recon raid");
    window.wait_for("PLAYED OUT");
    window.click("Stop");
    let figures =
        ["succeeds, ±", "median profit", "units lost, ±", "Pilots lost", "Chance of ruin", "Spread of the profit"];
    assert!(figures.iter().all(|it| window.shows(it)) && window.shows("Go on") && window.is_at_rest());
    window.click("Accept");
    assert!(window.shows("to land, on") && window.shows("the enemy's morale"));

    window.go("Desk");
    window.click("Everything");
    window.click("Advance to next decision");
    window.wait_for("Why time stopped: The work has come to its end");
    assert!(window.shows("SINCE 1 JANUARY 3025") && window.shows(" won") && window.is_at_rest());
    window.go("History");
    assert!(window.shows("Recon raid on") && window.shows("THE FORECAST, FROM") && window.shows("Damage and losses"));
    assert!(!window.shows("50, grade C"), "the reputation has moved");
    window.click("Past battles");
    window.click("Star");
    window.click("Open");
    assert!(window.shows("Debrief:") && window.is_ticked("Keep the replay"));
}

#[test]
fn negotiation_shows_its_odds_first_and_its_roll_after_and_closing_it_changes_nothing() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Contracts");
    let saved = window.save("Harrow Lancers");
    window.click("Negotiate…");
    assert!(window.shows("42%") && window.shows("28%") && window.shows("administrator +0") && !window.shows("Rolled"));
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.save("Harrow Lancers"), saved);
    window.click("Negotiate…");
    window.click("Try Salvage");
    assert!(window.shows("Rolled") && !window.shows("Try Salvage"));
    window.click("Done");
    window.click("Terms");
    assert!(window.shows("Role asked for") && window.shows("Enemy BV"));
}

#[test]
fn forces_are_given_roles_and_relieved_and_the_contract_is_abandoned() {
    let mut window = offered("Planetary assault");
    window.click("Accept");
    ["Alpha Lance", "Bravo Lance"].into_iter().for_each(|it| window.click(it));
    assert!(window.shows("8 of 8 points") && window.is_disabled("Relieve Alpha Lance"));
    window.click_as(Role::ComboBox, "Role of Alpha Lance");
    window.click_as(Role::Button, "Training");
    assert!(window.shows("4 of 8 points") && window.shows("1 Lance short"));
    window.press(Modifiers::COMMAND, Key::Z);

    window.go("TO&E");
    window.click_row(2);
    ["Pilot", "Leave the seat empty"].into_iter().for_each(|it| window.click(it));
    window.go("Contracts");
    assert!(window.shows("7 of 8 points"));
    window.click("Relieve Alpha Lance");
    assert!(window.shows("8 of 8 points") && window.is_ticked("Charlie Lance") && !window.is_ticked("Alpha Lance"));

    window.click("Abandon…");
    assert!(window.shows("You repay"));
    window.click("Abandon");
    window.go("Finances");
    assert!(window.shows("Unearned and repaid") && window.shows("Passage to"));
    window.go("History");
    assert!(window.shows("Withdrawal") && window.shows("25, grade D") && window.shows("-3"));
}

#[test]
fn a_garrison_is_offered_a_subcontract_for_its_reserve() {
    let mut window = offered("Garrison duty");
    ["Accept", "Assign enough"].into_iter().for_each(|it| window.click(it));
    for _ in 0..30 {
        window.click("Advance to next decision");
        if window.shows("WHOM DO YOU SEND") {
            ["Decree", "Draw"].into_iter().for_each(|it| window.click(it));
        }
        window.go("Contracts");
        if window.shows("Subcontract on offer") {
            break;
        }
    }
    window.click("Subcontract on offer");
    assert!(window.shows("1 required") && window.shows("side work is for one"));
    ["Accept", "Assign enough"].into_iter().for_each(|it| window.click(it));
    assert!(window.shows("4 of 4 points") && window.shows("On other work"));
    window.click("Contract");
    assert!(window.shows("8 of 8 points"));
}

#[test]
fn a_reserve_reinforces_and_the_wrecks_are_picked_within_the_share() {
    let mut window = Window::example("Harrow Lancers");
    let saved = window.save("Harrow Lancers");
    // The first offer is made a long one for one Lance on the front line, with a large share.
    let edits =
        [("dice: (", ")", "1, 1"), ("salvage: ", ",", "Share(80)"), ("months: ", ",", "24"), ("role: ", ",", "Fight")];
    let (head, offers) = saved.split_once("offers:").unwrap();
    let offers = edits.into_iter().fold(offers.to_owned(), |text, (open, close, value)| {
        let (before, rest) = text.split_once(open).unwrap();
        format!("{before}{open}{value}{close}{}", rest.split_once(close).unwrap().1)
    });
    std::fs::write(window.path("Harrow Lancers.ron"), format!("{head}offers:{offers}")).unwrap();
    let mut window = window.restart();
    ["Continue", "All repairs", "Hiring and replacement"].into_iter().for_each(|it| window.click(it));
    window.go("Contracts");
    ["Accept", "Assign enough"].into_iter().for_each(|it| window.click(it));
    window.go("Desk");
    window.click("Assignment and relief");
    window.advance_to_battle();
    assert!(
        window.shows("In reserve: it arrives in round") && window.shows("You are docked") && window.shows("A loss")
    );
    for _ in 0..12 {
        window.deploy_all_and_fight();
        if window.shows("running share") {
            break;
        }
        window.advance_to_battle();
    }
    assert!(window.shows("field held") && window.is_disabled("Advance to next decision"));
    let claims = window.controls("Claim the ");
    let claim = claims.iter().find(|it| !window.is_disabled(it)).expect("a wreck within the share").clone();
    window.click(&claim);
    window.click("Continue");
    window.go("Desk");
    assert!(window.shows("was taken as salvage") && !window.is_disabled("Advance to next decision"));
}

#[test]
fn a_force_assigned_elsewhere_is_listed_with_the_reason_and_declining_is_docked() {
    let mut window = offered("Relief duty");
    ["Accept", "Assign enough"].into_iter().for_each(|it| window.click(it));
    window.advance_to_battle();
    assert!(window.shows("is assigned elsewhere, and cannot get here"));
    ["Decline…", "Decline"].into_iter().for_each(|it| window.click(it));
    assert!(window.shows("C-bills docked") && window.shows("score -3"));
    ["Overrule", "Victory"].into_iter().for_each(|it| window.click(it));
    window.go("Contracts");
    assert!(window.shows("Score +2"));
}

#[test]
fn other_forces_have_their_own_words() {
    for (example, screen, words) in [
        ("Ash Fang Trinary", "Trials", ["Seal the bid", "Base allotment", "Isorla"]),
        ("Vigil of Dawn", "Mandates", ["Undertake", "Base stipend", "Precentor"]),
    ] {
        let mut window = Window::example(example);
        window.go(screen);
        assert!(words.iter().all(|it| window.shows(it)) && !window.shows("ontract"), "{example}");
    }
}
