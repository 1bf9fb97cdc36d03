//! Past battles, and which of them keep their replay.

use super::driver::{OfferTerms, Window};
use crate::unit::BattleValue;

fn fight_the_next(window: &mut Window) {
    window.advance_to_battle();
    window.click("Fight");
}

#[test]
fn a_starred_battle_keeps_its_replay_past_the_last_twenty_and_every_battle_its_summary() {
    let mut window = Window::serving(OfferTerms {
        months: 12,
        battle_chance: 100,
        ..OfferTerms::PLAIN
    });
    // A weak enemy, so that the Lance lasts three battles.
    window.change_campaign(|campaign| campaign.rigged_contract().quote.enemy_value = BattleValue(800));
    fight_the_next(&mut window);
    let first = window.text("Debrief:");
    window.go("History");
    window.click_each(&["Past battles", "Star", "Open"]);
    assert!(window.is_ticked("Keep the replay"));
    fight_the_next(&mut window);
    let second = window.text("Debrief:");

    // Nineteen more battles are written in, and the next is fought.
    window.change_campaign(|campaign| {
        let battles = campaign.rigged_battles();
        let mut summary = battles[1].clone();
        summary.record = None;
        battles.extend(vec![summary; 19]);
    });
    fight_the_next(&mut window);
    let campaign = window.snapshot();
    let battles = campaign.history().battles.iter();
    assert_eq!(battles.filter(|battle| battle.record.is_some()).count(), 2);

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
