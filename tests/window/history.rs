//! Past battles, and which of them keep their replay.

use crate::driver::{Save, Window};

fn fight_the_next(window: &mut Window) {
    window.advance_to_battle();
    window.click("Fight");
}

#[test]
fn a_starred_battle_keeps_its_replay_past_the_last_twenty_and_every_battle_its_summary() {
    let mut window = Window::serving(&[("months", "12"), ("battle_chance", "100")]);
    // A weak enemy, so that the Lance lasts three battles.
    window.edit_save(|save| save.set("contracts: [", "enemy_value", "800"));
    fight_the_next(&mut window);
    let (first, report) = (
        window.text("Debrief:"),
        window.snapshot().get("history: ", "battles").to_owned(),
    );
    window.go("History");
    window.click_each(&["Past battles", "Star", "Open"]);
    assert!(window.is_ticked("Keep the replay"));
    fight_the_next(&mut window);
    let second = window.text("Debrief:");

    // Nineteen more battles are written in, and the next is fought.
    let summary = Save(report).set("", "record", "None").0;
    let more = summary.trim_matches(['[', ']']).repeat(19);
    window.edit_save(|save| {
        let battles = format!("{}{more}]", save.get("history: ", "battles").strip_suffix(']').unwrap());
        save.set("history: ", "battles", &battles)
    });
    fight_the_next(&mut window);
    let save = window.snapshot();
    assert_eq!(save.0.matches("record: Some").count(), 2);

    for (from_the_end, debrief, has_replay) in [(1, first, true), (2, second, false)] {
        window.go("History");
        window.click("Past battles");
        window.scroll_down_over("Open");
        window.click_nth("Open", window.controls("Open").len() - from_the_end);
        window.assert_shows(&[&debrief, "enemies knocked out", "Carys Varga"]);
        assert_eq!(
            [
                window.shows("Watch the replay"),
                !window.shows("Only the latest battles")
            ],
            [has_replay; 2]
        );
    }
}
