//! The Rules screen.

use eframe::egui::{Key, Modifiers};

use super::driver::{OfferTerms, Window};
use crate::battle::{Environment, Light, OptionalRules, Weather};

#[test]
fn organisation_and_sizes_are_changed_and_undone() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Rules");
    window.type_into("Inner Sphere level 1 plural", "Troops");
    window.enter("Inner Sphere level 1 size", "6");
    window.click("Apply");
    window.go("TO&E");
    window.assert_shows(&["12 points at 6 to a Lance make 2 Troops"]);
    window.press(Modifiers::COMMAND, Key::Z);
    window.assert_shows(&["12 points at 4 to a Lance make 3 Lances"]);
    window.go("Rules");
    window.pick("Organisation", "Clan");
    window.go("TO&E");
    window.assert_shows(&["12 points at 5 to a Star make 2 Stars"]);
}

#[test]
fn changes_that_are_not_applied_are_asked_about() {
    let mut window = Window::example("Harrow Lancers");
    for (answer, summary) in [("Discard and go on", "3 Lances"), ("Apply and go on", "3 Troops")] {
        window.go("Rules");
        window.type_into("Inner Sphere level 1 plural", "Troops");
        window.go("Close");
        window.click("Cancel");
        window.go("TO&E");
        window.click(answer);
        window.assert_shows(&[&format!("to a Lance make {summary}")]);
    }
}

#[test]
fn the_optional_rules_are_those_of_the_next_battle() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.go("Rules");
    window.click_each(&["Leaping", "Sprinting", "Double-blind"]);
    window.go("Battles");
    window.click("Fight");
    let chosen = OptionalRules {
        leaping: false,
        sprinting: true,
        double_blind: true,
        ..OptionalRules::default()
    };
    assert_eq!(window.snapshot().last_record().setup.rules, chosen);
}

#[test]
fn a_worlds_conditions_are_briefed_saved_and_fought_in_unless_they_are_switched_off() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.change_campaign(|campaign| {
        campaign.rigged_pending_battle().scenario.environment = Environment {
            light: Light::Dusk,
            weather: Weather::HeavyRain,
            ..Environment::default()
        };
    });
    window.go("Battles");
    window.assert_shows(&["Dusk, heavy rain", "Heavy rain: shots +1, Meks' piloting +1."]);
    window.go("Rules");
    window.click("Weather");
    window.go("Battles");
    assert!(window.shows("Dusk: shots +1") && !window.shows("Heavy rain"));
    let saved = window.snapshot();
    window.load(&saved);
    window.go("Battles");
    window.click("Fight");
    let fought_in = window.snapshot().last_record().setup.environment;
    assert_eq!(fought_in.summary().as_deref(), Some("dusk"));
}
