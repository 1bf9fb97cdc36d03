//! The monthly bills, loans, and bankruptcy.

use jiff::civil::date;

use super::driver::{OfferTerms, Window, number};

const NOTICE: &str = "Your creditors have given notice";

/// Opens a campaign on 2 January, with 90 days to find this sum.
fn overdrawn_by(sum: i64) -> Window {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.change_funds(-window.cash() - sum);
    window.advance();
    window.assert_shows(&[NOTICE, "Clear the overdraft by 2 April 3025", "Find money"]);
    window
}

#[test]
fn a_loan_is_taken_paid_with_the_months_bills_and_repaid_and_the_ledger_adds_up() {
    let mut window = Window::example("Harrow Lancers");
    let cash = window.cash();
    let costs = window.monthly_costs();
    let worth = window.sum_above("net worth");
    window.enter("Sum to borrow", "2,000,000");
    window.assert_shows(&["96,973 a month for 24 months, at 15%", "Cash and net worth over time"]);
    window.click("Borrow");
    assert_eq!(
        [window.cash(), window.sum_above("net worth")],
        [cash + 2_000_000, worth]
    );

    window.advance();
    assert_eq!(
        (window.date(), window.cash()),
        (date(3025, 2, 1), cash + 2_000_000 - costs - 96_973)
    );
    window.go("Finances");
    // The first month's interest is 25,000.
    assert_eq!(window.sum_above("owed on loans"), 2_025_000 - 96_973);
    window.click("Repay");
    assert_eq!(
        [window.sum_above("owed on loans"), window.cash()],
        [0, cash - costs - 25_000]
    );
    let entries = window.lines("1 Jan 3025").into_iter().chain(window.lines("1 Feb 3025"));
    let sums: Vec<_> = entries.filter_map(|entry| number(entry.get(3)?)).collect();
    assert!(sums.len() == 6 && sums.iter().sum::<i64>() == window.cash(), "{sums:?}");
}

#[test]
fn a_notice_is_withdrawn_once_the_overdraft_is_cleared() {
    let mut window = overdrawn_by(1_000);
    window.click("Open Finances");
    window.assert_shows(&["you are bankrupt on 2 April 3025"]);
    window.click("Borrow");
    window.advance();
    assert!(window.shows("Your creditors have withdrawn their notice") && !window.shows("Clear the overdraft"));
}

#[test]
fn a_notice_is_repeated_then_brings_bankruptcy_and_the_receivers_leave_a_new_start() {
    let mut window = overdrawn_by(90_000_000);
    window.advance_until(NOTICE, |_| {});
    assert_eq!(window.date(), date(3025, 3, 19));
    window.advance_until("You are bankrupt", |_| {});
    assert_eq!(window.date(), date(3025, 4, 2));
    window.go("Contracts");
    window.assert_shows(&["Nobody will hire a bankrupt force"]);
    window.go("Market");
    window.click("Your machines");
    assert!(window.is_disabled("Sell…"));

    window.go("Desk");
    window.click_each(&["Open Finances", "Start again"]);
    window.assert_shows(&["Debts written off", "The receivers sold the"]);
    let costs = window.monthly_costs();
    window.go("People");
    let upkeep = costs - window.sum_above("a month, for");
    assert!(
        (12 * upkeep..=12 * costs).contains(&window.cash()),
        "a year's keep, but not for spare hands"
    );
    window.go("TO&E");
    window.assert_shows(&["4 of 4 ready"]);
    window.go("Contracts");
    window.sign();
    window.click("Assign enough");
    window.assert_shows(&["4 of 4 points"]);
}
