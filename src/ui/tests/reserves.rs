//! The formations that a contract leaves free: relieving, reinforcing, and being spent.

use jiff::ToSpan;

use super::driver::{OfferTerms, Window};
use crate::contract::CommandRights;

/// Alpha and Bravo Lance are assigned, and Charlie is in reserve.
fn with_one_reserve() -> Window {
    let mut window = Window::serving(OfferTerms {
        months: 24,
        battle_chance: 100,
        dice: [3, 4],
        ..OfferTerms::PLAIN
    });
    window.click("Bravo Lance");
    window
}

#[test]
fn a_reserve_relieves_only_a_formation_that_is_less_fit() {
    let mut window = with_one_reserve();
    assert!(window.shows("8 of 8 points") && window.is_disabled("Relieve Alpha Lance"));
    window.empty_a_seat();
    window.go("Contracts");
    window.assert_shows(&["7 of 8 points"]);
    window.click("Relieve Alpha Lance");
    assert!(window.shows("8 of 8 points") && window.is_ticked("Charlie Lance") && !window.is_ticked("Alpha Lance"));
}

#[test]
fn a_reserve_arrives_in_the_round_that_the_command_clause_gives() {
    let mut window = Window::briefed(OfferTerms {
        command: CommandRights::Independent,
        ..OfferTerms::PLAIN
    });
    assert_eq!(
        window
            .texts("In reserve: it arrives in round 5, and is then spent for 7 days")
            .len(),
        2
    );
    window.click("Deploy Alpha Lance");
    assert_eq!(
        window
            .texts("In reserve: it takes the battle over from the start")
            .len(),
        2
    );
    window.click_each(&["Deploy Alpha Lance", "Deploy Bravo Lance", "Fight"]);
    let campaign = window.snapshot();
    let entrants = campaign.last_record().setup.entrants.iter();
    assert_eq!(entrants.filter(|entrant| entrant.arrives == 5).count(), 4);
}

#[test]
fn a_force_assigned_elsewhere_cannot_join_even_if_it_is_then_freed() {
    let mut window = with_one_reserve();
    window.advance_to_battle();
    let refusal = window.text("is assigned elsewhere, and cannot get here");
    let far = refusal.split(" is ").next().unwrap();
    window.go("Contracts");
    window.click(far);
    assert!(!window.is_ticked(far));
    window.go("Battles");
    assert!(window.is_disabled(&format!("Deploy {far}")) && !window.is_disabled("Deploy Charlie Lance"));
}

#[test]
fn a_reserve_that_has_reinforced_is_spent_for_a_week() {
    let mut window = with_one_reserve();
    let mut free = None;
    let mut was_refused = false;
    for _ in 0..60 {
        window.advance_to_battle();
        let today = window.date();
        if let Some(free) = free.filter(|&free| today < free) {
            let refusal = format!(
                "Charlie Lance is spent from the last battle until {}",
                free.strftime("%-d %B %Y")
            );
            assert!(
                window.shows(&refusal) && window.is_disabled("Deploy Charlie Lance"),
                "{refusal}"
            );
            was_refused = true;
            window.click_each(&["Decree", "Draw"]);
            continue;
        }
        window.click("Deploy Charlie Lance");
        assert_eq!(window.begin_result("Draw").len(), 8);
        window.click("Apply the result");
        if was_refused {
            return;
        }
        free = Some(today + 7.days());
    }
    panic!("no two battles came within a week");
}

#[test]
fn a_spent_reserve_relieves_nobody_until_it_has_rested() {
    let mut window = with_one_reserve();
    window.advance_to_battle();
    window.click("Deploy Charlie Lance");
    window.begin_result("Draw");
    window.click("Apply the result");
    window.change_campaign(|campaign| {
        campaign.rigged_contract().offer.mission.battle_chance = 0;
        // Tired crews would be another reason not to relieve.
        for person in campaign.rigged_roster().people_mut() {
            person.fatigue = 0;
        }
    });
    window.strip_head_armour(2);
    window.go("Contracts");
    window.pass_days(6);
    assert!(window.is_disabled("Relieve Alpha Lance"));
    window.pass_days(1);
    window.click("Relieve Alpha Lance");
    assert!(window.is_ticked("Charlie Lance"));
}
