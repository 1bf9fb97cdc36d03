//! The briefing's forecast, and Suggest deployment.

use eframe::egui::{Key, Modifiers, Role};

use super::driver::{OfferTerms, Window, numbers};

const PLOT: &str = "Spread of the cost";
const RUNNING: &str = "of up to 1,000 battles";

/// Alpha is attacked, and is held back for the test to deploy. The rest are in reserve.
fn briefing(mut window: Window) -> Window {
    window.go("Contracts");
    window.sign();
    window.click("Alpha Lance");
    window.advance_to_battle();
    window.click("Deploy Alpha Lance");
    window
}

/// Makes a force of one Mek, whose battles are quick enough to see a thousand through.
fn duel() -> Window {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.go("TO&E");
    for lance in [11, 6] {
        window.click_row(lance);
        window.press(Modifiers::NONE, Key::Delete);
    }
    window.click_row(3);
    window.click_row_with(5, Modifiers::SHIFT);
    window.drag(window.row(3), window.place_of("HANGAR"));
    assert!(window.shows("1 of 1 ready"));
    briefing(window)
}

/// Returns the battles that the forecast has fought so far. A lopsided one may end between two frames.
fn runs(window: &Window) -> i64 {
    let text = finished(window).unwrap_or_else(|| window.text(RUNNING));
    numbers(&text)[0]
}

/// Returns what the forecast says of its battles, once it has fought them all.
fn finished(window: &Window) -> Option<String> {
    let mut texts = window.texts(" battles").into_iter();
    texts.find(|text| text.starts_with("From "))
}

#[test]
fn the_forecast_sharpens_until_it_is_complete_then_rests_and_changes_nothing() {
    let mut window = duel();
    assert!(window.shows("Tick at least one formation") && window.shows("stand at warning") && !window.is_busy());
    window.click("Deploy Alpha Lance");
    let saved = window.save("Harrow Lancers");
    window.wait_until("the whole forecast", |window| finished(window).is_some());
    let battles = finished(&window).unwrap();
    assert!((200..=1_000).contains(&numbers(&battles)[0]), "{battles}");
    assert!(window.shows(PLOT) && window.shows("Carys Varga") && window.shows("Expected cost"));
    let odds = window.odds();
    let percent = |text: &String| {
        text.replace("<1", "0")
            .replace(">99", "100")
            .split('%')
            .next()?
            .parse::<u32>()
            .ok()
    };
    assert!(
        odds.len() == 3 && odds.iter().filter_map(percent).sum::<u32>() == 100,
        "{odds:?}"
    );
    assert!(window.is_at_rest());
    assert_eq!(window.save("Harrow Lancers"), saved);

    window.click("Orders for Alpha Lance");
    window.click_and_go_on("Pilots may eject");
    window.step();
    assert!(window.shows(RUNNING), "other orders are forecast afresh");
    window.click_and_go_on("Pilots may eject");
    window.step();
    assert!(
        window.shows(&battles) && window.odds() == odds,
        "a finished forecast is not fought again"
    );
}

#[test]
fn a_stale_forecast_is_cancelled_and_one_that_still_holds_goes_on() {
    let mut window = briefing(Window::offered(OfferTerms::PLAIN));
    window.click("Deploy Alpha Lance");
    window.wait_until("twenty battles", |window| runs(window) >= 20);
    let before = runs(&window);
    window.go("Desk");
    assert!(window.is_at_rest());
    window.click_and_go_on("Battles");
    window.step();
    assert!(runs(&window) >= before && window.shows("Carys Varga"));

    window.click("Deploy Bravo Lance");
    window.click_and_go_on("Deploy Alpha Lance");
    window.step();
    assert!(!window.shows("Carys Varga"), "the old figures go at once");
    window.wait_for(PLOT);
    assert!(window.shows("Deniz Achebe") && !window.shows("Carys Varga"));
    window.click("Deploy Bravo Lance");
    assert!(!window.shows(PLOT) && window.odds().is_empty() && window.is_at_rest());
}

#[test]
fn a_suggestion_is_taken_with_one_click_and_the_offers_go_when_they_are_stale() {
    let mut window = duel();
    let saved = window.save("Harrow Lancers");
    window.click("Suggest deployment");
    window.wait_for("Hide");
    assert!(window.texts("to win").len() == 4 && window.is_disabled("Fight") && window.is_at_rest());
    assert!(
        ["Cautious", "Balanced", "Aggressive"]
            .iter()
            .all(|stance| window.shows(stance))
    );
    assert_eq!(window.save("Harrow Lancers"), saved);

    window.click("Use suggestion 2");
    window.wait_for(PLOT);
    assert!(window.shows("In use") && !window.shows("Use suggestion 2") && !window.is_disabled("Fight"));
    window.click("Use suggestion 1");
    assert!(window.shows("Use suggestion 2") && !window.shows("Use suggestion 1"));
    // The suggestions take room from the list of forces, and so push the orders out of view.
    window.scroll_down_over("Deploy Alpha Lance");
    window.click_each(&["Orders for Alpha Lance", "Pilots may eject"]);
    assert!(!window.shows("SUGGESTIONS"));
    window.click("Fight");
    assert!(window.shows("Debrief:") && window.is_at_rest());
}

#[test]
fn the_search_for_suggestions_can_be_cancelled() {
    let mut window = briefing(Window::offered(OfferTerms::PLAIN));
    window.click_and_go_on("Suggest deployment");
    window.step();
    assert!(window.is_busy() && window.count(Role::ProgressIndicator) == 1);
    window.click("Cancel");
    assert!(!window.shows("SUGGESTIONS") && !window.is_disabled("Suggest deployment") && window.is_at_rest());
}
