//! Files as people have them: untidy, edited, of another format, or beyond a limit.

use eframe::egui::{Key, Modifiers};

use super::driver::{Window, example};

const FILE: &str = "Harrow Lancers.ron";
/// Format 1 never changes, so its text can be edited here as a player would edit it.
const FORMAT_1: &str = include_str!("../../../tests/saves/format-1.ron");
const REVIEW: &str = "WHAT COMES ACROSS";

/// Adds a byte-order mark, Windows' line ends, stray spaces and blank lines.
fn untidy(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "  \r\n\r\n"))
}

#[test]
fn an_untidy_save_is_the_same_campaign() {
    let mut window = Window::with_campaign(&example());
    window.drop_new("untidy.ron", untidy(&window.read(FILE)));
    assert!(window.save("untidy") == example());
}

#[test]
fn an_untidy_campaign_or_list_comes_across_as_a_clean_one_does() {
    let mut window = Window::open();
    for (name, text) in [
        ("herons.CPNX", include_str!("../../../tests/fixtures/herons.cpnx")),
        ("patrol.Mul", include_str!("../../../tests/fixtures/patrol.mul")),
    ] {
        let [clean, other] = [text.into(), untidy(text).replace("entity", "Entity")].map(|text| {
            window.drop_new(name, text);
            window.wait_for(REVIEW);
            let review = window.texts("");
            window.click("Cancel");
            review
        });
        assert_eq!(clean, other, "{name}");
    }
}

#[test]
fn an_untidy_unit_file_and_board_are_read() {
    let mut window = Window::example("Harrow Lancers");
    let text = include_str!("../../../tests/fixtures/Stilt ST-1.mtf").replace("ST-1", "Échasse-Ж");
    window.go("TO&E");
    window.click("Add unit…");
    let [clean, other] = [text.clone(), untidy(&text.replace("mass:", "MASS: "))].map(|text| {
        std::fs::write(window.path("stilt.mtf"), text).unwrap();
        window.type_path("Path of a .mtf or .blk file", "stilt.mtf");
        window.click("Read");
        window.texts("")
    });
    assert!(clean == other && window.shows("Stilt Échasse-Ж"));

    let mut window = Window::open();
    std::fs::write(
        window.path("flats.board"),
        untidy("SIZE 1 2\nHex 0101 1 \"\" \"\"\nHEX 0102 0 \"\" \"\"\nEnd\n"),
    )
    .unwrap();
    window.click_each(&["Skirmish", "A board…"]);
    window.type_path("Path of a .board file", "flats.board");
    window.click("Use this board");
    window.assert_shows(&["1 × 2 hexes"]);
}

#[test]
fn a_save_that_was_edited_wrongly_is_refused_with_the_place_and_the_cause() {
    let mut window = Window::open();
    for (right, wrong, fault) in [
        ("crew: Some(5)", "crew: Some(999)", "it is damaged: the crew of machine"),
        ("dice: (1, 1)", "dice: (7, 1)", "a die is 7, and must be 1 to 6"),
        ("difficulty: ", "difficulty: Gentle, // ", "line 7"),
    ] {
        window.drop_new(FILE, FORMAT_1.replacen(right, wrong, 1));
        window.assert_shows(&["Harrow Lancers.ron: ", fault, "New campaign"]);
    }
}

#[test]
fn a_save_of_a_newer_format_is_neither_opened_nor_overwritten() {
    let newer = FORMAT_1.replacen("version: 1,", "version: 999,", 1);
    let mut window = Window::open();
    window.drop_new("later.ron", &newer);
    window.assert_shows(&["later.ron: ", "newer", "New campaign"]);
    window.load(&example());
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.type_path("Path of a .ron file", "later.ron");
    window.click("Replace");
    window.assert_shows(&["The campaign is not saved", "newer"]);
    assert!(window.read("later.ron") == newer);
}

#[test]
fn a_save_of_the_first_format_opens_in_mid_contract_fights_saves_and_opens_again() {
    let mut window = Window::open();
    window.drop_new("first.ron", FORMAT_1);
    window.click("Go to the briefing");
    window.deploy_all_and_fight();
    let debrief = window.text("Debrief:");
    let saved = window.save("first");
    window.drop_file(window.path("first.ron"));
    window.go("Battles");
    assert!(window.shows(&debrief) && window.save("first") == saved);
}

#[test]
fn a_file_beyond_a_limit_is_refused_and_the_limit_named() {
    let mut window = Window::open();
    std::fs::File::create(window.path("huge.ron"))
        .unwrap()
        .set_len(257 << 20)
        .unwrap();
    window.drop_file(window.path("huge.ron"));
    window.assert_shows(&["huge.ron: ", "256 MB"]);
    window.drop_new(
        "deep.mul",
        format!("<unit>{}{}</unit>", "<a>".repeat(200), "</a>".repeat(200)),
    );
    window.wait_for("deep.mul: ");
    assert!(window.text("deep.mul: ").contains("128") && !window.shows(REVIEW));
}
