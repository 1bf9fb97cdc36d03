//! The deployment that a briefing starts from, what the reserves add, and units that stay behind.

use eframe::egui::{Key, Modifiers};

use super::driver::{OfferTerms, Window};
use crate::battle::Objective;
use crate::campaign::Whereabouts;
use crate::unit::Catalogue;

/// One Mek of Alpha Lance is on the spot, against the enemy that was meant for the whole Lance.
fn outmatched() -> Window {
    let mut window = Window::serving(OfferTerms::PLAIN);
    window.change_campaign(|campaign| {
        let (_, alpha) = campaign.toe().combat_formations().next().unwrap();
        let crews: Vec<_> = campaign
            .force()
            .members(alpha)
            .filter_map(|(_, unit)| unit.crew())
            .collect();
        for &crew in &crews[1..] {
            campaign.rigged_roster().unseat(crew);
        }
    });
    window.advance_to_briefing();
    window
}

#[test]
fn the_briefing_starts_with_the_reserve_that_the_staff_would_send() {
    let mut window = outmatched();
    let campaign = window.snapshot();
    let sent: Vec<_> = campaign
        .deployed_formations()
        .map(|(_, formation)| campaign.formation_whereabouts(formation))
        .collect();
    assert!(sent.contains(&Some(Whereabouts::Present)) && sent.contains(&Some(Whereabouts::InReserve)));

    window.go("Desk");
    window.click("Battles and salvage");
    let fought = window.snapshot().history().battles[0].units.len();
    assert_eq!(fought, campaign.line_up().unwrap().machines.len());
}

#[test]
fn a_reserve_that_would_turn_the_battle_is_pointed_out_and_each_says_what_it_adds() {
    let mut window = outmatched();
    window.change_campaign(|campaign| {
        let on_the_spot = campaign.toe().combat_formations().next().unwrap().0;
        let battle = campaign.rigged_pending_battle();
        battle.deployed = [on_the_spot].into();
        battle.reserve_round = 1;
        battle.scenario.objective = Objective::LastStanding;
        battle.scenario.convoy.clear();
        // Two medium Meks beat one of the player's, and mostly lose to five.
        let mut enemy = battle.scenario.enemy[0].clone();
        enemy.design = Catalogue::built_in().named("Glaive GL-5").unwrap().clone();
        enemy.condition = enemy.design.fresh().clone();
        battle.scenario.enemy = vec![enemy; 2];
        battle.enemy_seats.truncate(2);
    });
    window.go("Battles");
    window.wait_until("both reserves' figures", |window| {
        window.texts("With it the chance to win is").len() == 2 && window.shows(", and the chance to win is")
    });
    let advice = window.text(", and the chance to win is");
    let (name, _) = advice.strip_prefix("Send ").unwrap().split_once(',').unwrap();
    window.click_unseen(&format!("Deploy {name}"));
    window.wait_for("so it adds about");
    assert!(!window.shows(&format!("Send {name},")));
}

#[test]
fn one_unit_stays_behind_and_undo_sends_it_again() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let units = window.controls("Send the ");
    assert_eq!(units.len(), 4);
    window.click_nth("Send the ", 0);
    window.assert_shows(&["3 of 4 can fight"]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.shows("3 of 4 can fight"));
    window.click_nth("Send the ", 0);
    let sent = window.begin_result("Draw");
    let names: Vec<_> = sent.iter().map(|unit| format!("Send the {}", unit.design)).collect();
    assert!(names.len() == 3 && names.iter().all(|name| units[1..].contains(name)));
}

#[test]
fn an_enemy_s_name_opens_its_record_sheet() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let campaign = window.snapshot();
    let enemy = &campaign.pending_battle().unwrap().scenario.enemy[0];
    window.click(&enemy.design.name());
    assert!(window.has_dialog());
    window.assert_shows(&["ARMOUR", &format!("{} t · ", enemy.design.tons())]);
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.has_dialog());
}
