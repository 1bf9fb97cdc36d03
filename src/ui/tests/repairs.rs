//! The workshop. Each damaged Mek here has lost the 9 points of armour on its head, at 625 C-bills a point.

use jiff::civil::Date;

use super::driver::{OfferTerms, Window, number, numbers};
use crate::roster::Trade;

const HEAD_ARMOUR: i64 = 9 * 625;

fn with_two_damaged() -> Window {
    let mut window = Window::offered(OfferTerms::PLAIN);
    for row in [2, 3] {
        window.strip_head_armour(row);
    }
    window.go("Repairs");
    window
}

/// Gives each row's date if it has one, and otherwise its state.
fn states(window: &Window) -> Vec<String> {
    let state = |row| match &window.cells(row)[..] {
        [.., date, state] if date != "–" && state == "Ordered" => format!("Ready {date}"),
        cells => cells.last().unwrap().clone(),
    };
    (0..window.rows().len()).map(state).collect()
}

#[test]
fn one_machine_is_repaired_and_paid_for_when_it_is_done_and_an_order_can_be_stopped() {
    let mut window = with_two_damaged();
    let cash = window.cash();
    let names = window.rows();
    assert_eq!(numbers(&window.text("C-bills of work"))[0], 2 * HEAD_ARMOUR);
    window.click("Repair");
    assert_eq!(states(&window), ["Ready 2 Jan 3025", "Not ordered"]);
    window.click("Stop repairs");
    window.pass_days(1);
    assert!(states(&window) == ["Not ordered"; 2] && window.cash() == cash);

    window.click_row(1);
    window.click("Repair");
    assert!(states(&window) == ["Ready 3 Jan 3025", "Not ordered"] && window.cash() == cash);
    window.pass_days(1);
    assert!(window.rows() == names[..1] && window.cash() == cash - HEAD_ARMOUR);
    window.go("Finances");
    assert_eq!(window.sum_beside(&format!("Repairs to the {}", names[1])), -HEAD_ARMOUR);
}

#[test]
fn repair_all_mends_and_reloads_by_the_date_and_for_the_sum_that_it_gives() {
    let mut window = Window::briefed(OfferTerms {
        months: 3,
        ..OfferTerms::PLAIN
    });
    let sent = window.begin_result("Victory");
    window.enter("Structure of the left arm", "0");
    let has_ammunition = |&row: &usize| {
        window.click_at(window.row(row));
        !window.controls("Shots in bin 1").is_empty()
    };
    (1..sent.len()).find(has_ammunition).unwrap();
    window.enter("Shots in bin 1", "0");
    window.click("Apply the result");
    let bill = window.sum_above("C-bills to repair");
    window.change_campaign(|campaign| campaign.rigged_contract().offer.mission.battle_chance = 0);
    window.click("Open the workshop");
    assert!(window.rows().len() == 2 && window.shows("left arm"));
    window.click_row(1);
    window.assert_shows(&["Reload"]);

    window.click("Repair all");
    let ready = Date::strptime(
        "All that is ordered will be ready on %d %b %Y.",
        window.text("will be ready on"),
    );
    let days = (ready.unwrap() - window.date()).get_days();
    window.pass_days(i64::from(days) - 1);
    assert!(!window.rows().is_empty(), "it was ready before its date");
    window.pass_days(1);
    window.assert_shows(&["Every machine is whole and loaded"]);
    window.go("Desk");
    assert_eq!(window.texts("is repaired").len(), 2);
    window.go("Finances");
    assert_eq!(number(&window.fact("Repairs")), Some(-bill));
}

#[test]
fn a_job_waits_for_money_and_says_so() {
    let mut window = with_two_damaged();
    window.click("Repair all");
    window.change_funds(100 - window.cash());
    window.go("Repairs");
    window.pass_days(1);
    assert!(states(&window) == ["Waits for money"; 2] && window.cash() == 100);
}

#[test]
fn a_job_waits_for_a_technician_and_says_so() {
    let mut window = with_two_damaged();
    window.click("Repair all");
    window.change_campaign(|campaign| {
        for person in campaign.rigged_roster().people_mut() {
            if person.trade == Trade::Technician {
                person.trade = Trade::Doctor;
            }
        }
    });
    window.assert_shows(&["Repairs are waiting for a technician"]);
    window.go("Repairs");
    window.pass_days(1);
    assert_eq!(states(&window), ["Waits for a technician"; 2]);
}
