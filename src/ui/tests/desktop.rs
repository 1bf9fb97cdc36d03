//! Menus, shortcuts and settings, a newcomer's way in, small windows and long waits.

use std::time::Duration;

use eframe::egui::{Context, Key, Modifiers, Role, ViewportId};

use super::driver::Window;
use crate::ui::theme;

const SCREENS: [&str; 11] = [
    "Desk",
    "TO&E",
    "Contracts",
    "Battles",
    "Repairs",
    "Refit",
    "People",
    "Market",
    "Finances",
    "History",
    "Rules",
];

#[test]
fn recent_files_the_theme_the_scale_and_the_windows_size_are_remembered() {
    let mut window = Window::example("Harrow Lancers");
    std::fs::create_dir(window.path("elsewhere")).unwrap();
    window.click_each(&["File", "Save as…"]);
    window.type_into("Path of a .ron file", "elsewhere/kites");
    window.click("Save here");
    window.click_each(&["View", "Light theme"]);
    window.press(Modifiers::COMMAND, Key::Minus);

    let mut window = window.restart();
    assert_eq!((window.is_dark(), window.scale()), (false, 0.9));
    assert!(
        window.rows().contains(&"kites".into()) && window.read("config/settings.ron").contains("size: (1280, 720)")
    );
    window.click_each(&["File", "Open recent", "kites.ron"]);
    assert_eq!(window.title(), "Harrow Lancers – Muster");
    window.click_each(&["View", "Follow the system"]);
    window.press(Modifiers::COMMAND, Key::Num0);
    assert_eq!((window.is_dark(), window.scale()), (true, 1.0));
}

#[test]
fn shortcuts_work_and_help_lists_them() {
    let mut window = Window::example("Harrow Lancers");
    window.press(Modifiers::COMMAND, Key::D);
    assert!(window.shows("2 January 3025"));
    window.press(Modifiers::COMMAND, Key::Enter);
    window.press(Modifiers::COMMAND, Key::Num8);
    assert!(window.shows("1 February 3025") && window.shows("Starting capital"));
    for (entry, text) in [
        ("Keyboard shortcuts", "Ctrl+Shift+S"),
        ("Glossary", "Battle Value"),
        ("About Muster", "unofficial fan tool"),
    ] {
        window.click_each(&["Help", entry]);
        assert!(window.shows(text), "{entry}");
        window.click("Done");
    }
    window.press(Modifiers::COMMAND, Key::W);
    window.click("Close without saving");
    window.click("File");
    assert!(window.is_disabled("Save") && window.title() == "Muster");
}

#[test]
fn terms_are_explained_on_hover() {
    let mut window = Window::example("Harrow Lancers");
    for (label, meaning) in [
        ("TO&E", "Table of organisation"),
        ("C-bills · ", "C-bills are money"),
        ("12 of 12 ready", "What required forces are counted in"),
    ] {
        window.hover(label);
        assert!(window.shows(meaning), "{label}");
    }
}

/// The test knows no button but the Desk's, and those that its advice names.
#[test]
fn the_desks_hints_alone_lead_to_a_first_battle() {
    for example in ["Harrow Lancers", "Ash Fang Trinary"] {
        let mut window = Window::shipped_example(example);
        let mut clicks = 0;
        while !window.shows("Debrief:") {
            window.go("Desk");
            assert!(
                window.shows("TO YOUR FIRST BATTLE") && clicks < 15,
                "{example}, after {clicks}: {:?}",
                window.texts("")
            );
            let named = window
                .texts("“")
                .pop()
                .map(|advice| advice.split(['“', '”']).nth(1).unwrap().to_owned());
            let buttons = ["See the offers", "Assign forces", "Let time pass", "Go to the briefing"];
            window.click(
                buttons
                    .into_iter()
                    .find(|text| !window.controls(text).is_empty())
                    .unwrap(),
            );
            for button in named.iter() {
                window.click(button);
                window.wait_until("the signature", |window| {
                    window.has_dialog() || !window.shows("IF YOU TAKE IT")
                });
                // A few unlucky plays are enough to bring a question.
                if window.has_dialog() {
                    window.click("Sign anyway");
                }
            }
            clicks += 2 + usize::from(named.is_some());
        }
    }
}

#[test]
fn a_window_that_is_closed_while_minimised_still_asks_about_its_work() {
    let mut window = Window::example("Harrow Lancers");
    window.save("Harrow Lancers");
    assert!(window.closes_while_minimised());
    window.go("Rules");
    window.type_into("Inner Sphere level 1 plural", "Troops");
    assert!(!window.closes_while_minimised() && window.shows("Apply your changes?"));
    window.click("Apply and go on");
    assert!(window.shows("Save before closing?"));
}

#[test]
fn a_double_click_buys_hires_rejects_or_repays_only_one() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Finances");
    window.click_each(&["Borrow", "Borrow"]);
    window.double_click("Repay");
    assert_eq!(window.controls("Repay").len(), 1);
    for (screen, tab, button) in [
        ("Market", "For sale", "Buy"),
        ("Market", "For hire", "Take on"),
        ("Contracts", "Terms", "Reject"),
    ] {
        window.go(screen);
        window.click(tab);
        if tab == "For sale" {
            window.click_heading("Price");
        }
        window.click_row(0);
        let before = window.rows().len();
        window.double_click(button);
        assert_eq!(window.rows().len(), before - 1, "{button}");
        assert!(
            screen != "Market" || window.controls(button).is_empty(),
            "nor would a slower second click"
        );
    }
}

#[test]
fn a_briefings_forecast_can_be_stopped_and_taken_up_again() {
    let mut window = Window::example("Harrow Lancers");
    window.sign_and_advance_to_battle();
    window.wait_until("the odds", |window| !window.odds().is_empty());
    window.click("Stop");
    let odds = window.odds();
    assert!(odds.len() == 3 && window.is_at_rest() && window.shows("Go on"));
    window.click_and_go_on("Go on");
    window.wait_for(" of up to 1,000 battles");
    window.click("Stop");
    let to_win = window.odds().remove(0);
    window.click("Fight");
    assert!(window.shows(&format!("The forecast was {to_win} to win.")));
}

#[test]
fn the_briefing_of_an_escort_shows_the_convoy_and_marks_the_way_out() {
    let mut window = Window::game_master("Harrow Lancers");
    window.go("Desk");
    window.click_each(&["Assignment and relief", "Signing and loans"]);
    for _ in 0..100 {
        window.advance_to_battle();
        if window.shows("Get half the convoy off") {
            break;
        }
        assert!(!window.shows("THE CONVOY THAT YOU ESCORT"));
        window.click_each(&["Decree", "Victory"]);
    }
    assert!(window.shows("THE CONVOY THAT YOU ESCORT") && window.shows("Rampart Tank 8/5"));
    window.click("Legend");
    window.assert_shows(&["Blue's way out", "Blue's own edge", "Red's own edge"]);
}

#[test]
fn an_idle_window_does_not_repaint() {
    let mut window = Window::open();
    assert!(window.is_asleep());
    window.click_as(Role::Row, "Harrow Lancers");
    window.click("See the offers");
    window.sign();
    window.wait_for("Autosaved at");
    for screen in SCREENS {
        window.go(screen);
        assert!(window.is_asleep(), "{screen}");
    }
}

/// The test harness stops the cursor blinking by itself, so this has a context of its own.
#[test]
fn a_cursor_in_a_text_field_does_not_keep_the_window_awake() {
    let context = Context::default();
    theme::install(&context);
    let mut text = String::new();
    let mut delay = Duration::ZERO;
    for _ in 0..60 {
        let frame = context.run_ui(Default::default(), |ui| {
            let field = ui.text_edit_singleline(&mut text);
            if !field.has_focus() {
                field.request_focus();
            }
        });
        delay = frame.viewport_output[&ViewportId::ROOT].repaint_delay;
        frame.drop_without_applying_deltas();
    }
    assert!(context.memory(|memory| memory.focused().is_some()));
    assert_eq!(delay, Duration::MAX);
}

#[test]
fn an_advance_names_what_stopped_it_and_equals_as_many_single_days() {
    let [mut at_once, mut by_days] = [(); 2].map(|()| {
        let mut window = Window::with_example(|campaign| campaign.rig_jumps(17));
        window.go("Contracts");
        window.sign();
        window.go("Desk");
        window
    });
    at_once.click("Advance to next decision");
    assert!(at_once.shows("8 May 3025: You have landed, and too few forces are assigned."));
    for _ in 0..127 {
        by_days.press(Modifiers::COMMAND, Key::D);
    }
    assert_eq!(at_once.save("Harrow Lancers"), by_days.save("Harrow Lancers"));
}

#[test]
fn a_briefing_states_what_each_outcome_brings_and_that_is_what_is_applied() {
    for declines in [false, true] {
        let mut window = Window::example("Harrow Lancers");
        window.sign_and_advance_to_battle();
        let stakes = window
            .texts("score ")
            .into_iter()
            .filter(|text| text.starts_with("score "));
        let stakes: Vec<_> = ["Victory", "Draw", "Defeat", "Declined"]
            .into_iter()
            .zip(stakes)
            .collect();
        assert!(
            stakes.len() == 4
                && ["A win", "A draw", "A loss", "Declining"]
                    .iter()
                    .all(|text| window.shows(text))
        );
        if declines {
            window.click_each(&["Decline…", "Decline"])
        } else {
            window.deploy_all_and_fight()
        }
        let (_, stated) = stakes
            .iter()
            .find(|(result, _)| window.texts(result).contains(&result.to_string()))
            .unwrap();
        window.go("Desk");
        assert!(window.shows(&stated.replace("score", "Score")), "{stated}");
    }
}

#[test]
fn after_losing_most_of_a_company_there_is_still_work_that_it_can_do() {
    let mut window = Window::game_master("Harrow Lancers");
    window.go("TO&E");
    // Two whole Lances, and one Mek of the third.
    for row in [2, 2, 2, 2, 3, 3, 3, 3, 4] {
        window.click_row(row);
        window.click_unseen("Remove…");
        window.click("Remove");
    }
    window.click("Advance to next decision");
    assert!(window.shows("3 of 3 ready"));
    window.click("See the offers");
    window.sign();
    window.click("Assign enough");
    window.go("Desk");
    assert!(window.shows("3 of 3 points"));
}

#[test]
fn from_a_new_campaign_to_a_debrief_every_button_is_reachable_and_no_figure_is_clipped() {
    for (size, scale) in [([1_280.0, 720.0], 1.0), ([1_920.0, 1_080.0], 2.0)] {
        let mut window = Window::on_display(size, scale);
        let mut faults = Vec::new();
        let mut inspect = |window: &mut Window, place: &str, behind| {
            faults.extend(
                window
                    .layout_faults(behind)
                    .into_iter()
                    .map(|fault| format!("{place} at {size:?}: {fault}")),
            );
        };
        inspect(&mut window, "Start", 0);
        window.click_as(Role::Row, "Harrow Lancers");
        window.go("TO&E");
        let behind = window.count(Role::Button);
        window.click("Add unit…");
        inspect(&mut window, "Add unit", behind);
        window.click("Cancel");
        window.go("Contracts");
        inspect(&mut window, "Offers", 0);
        window.sign_and_advance_to_battle();
        inspect(&mut window, "Briefing", 0);
        window.deploy_all_and_fight();
        assert!(window.shows("Debrief:"));
        for screen in SCREENS {
            window.go(screen);
            inspect(&mut window, screen, 0);
        }
        assert_eq!(faults, [""; 0]);
    }
}
