//! Buying, ordering, mothballing and selling machines, and hiring.

use super::driver::{Window, number, numbers};

fn market(tab: &str) -> Window {
    let mut window = Window::example("Harrow Lancers");
    window.go("Market");
    window.click(tab);
    window
}

/// Returns the list price of the machine in this row, and what it changes hands for.
fn prices(window: &Window, row: usize) -> [i64; 2] {
    [4, 5].map(|column| number(&window.cells(row)[column]).unwrap())
}

#[test]
fn a_used_machine_is_bought_at_its_price_and_sold_for_half_its_list_price() {
    let mut window = market("For sale");
    window.click_heading("Price");
    let lots = window.rows();
    let [list, price] = prices(&window, 0);
    let cash = window.cash();
    assert!((0..lots.len()).map(|row| prices(&window, row)[1]).is_sorted());
    window.click_row(0);
    window.click("Buy");
    assert!(window.rows() == lots[1..] && window.cash() == cash - price);

    window.click("Your machines");
    window.type_into("Search", &lots[0]);
    let owned = window.rows().len();
    window.click_row(owned - 1);
    window.click("Sell…");
    let offered = numbers(&window.text("Sell the ")).pop().unwrap();
    window.click("Sell");
    assert!(offered.abs_diff(list / 2) <= 1 && window.rows().len() == owned - 1);
    window.go("Finances");
    assert_eq!(
        ["Bought the", "Sold the"].map(|text| window.sum_beside(&format!("{text} {}", lots[0]))),
        [-price, offered]
    );
    assert_eq!(window.cash(), cash - price + offered);
}

#[test]
fn a_new_machine_is_ordered_at_list_price_and_comes_in_45_days() {
    let mut window = market("Order new…");
    window.type_into("Search designs", "Pipit PP-1");
    window.click_row(window.rows().len() - 1);
    let buy = window.controls("Buy for ").remove(0);
    let cash = window.cash();
    window.click(&buy);
    window.click("Your machines");
    window.type_into("Search", "Pipit PP-1");
    assert_eq!([cash - window.cash(), numbers(&buy)[0]], [prices(&window, 0)[0]; 2]);
    window.advance();
    window.go("TO&E");
    window.assert_shows(&["Due in 14 d"]);
    window.advance();
    let arrival = window.lines("15 Feb 3025").remove(0);
    assert_eq!(arrival[1], "The Pipit PP-1 is ready for service.");
}

#[test]
fn a_machine_in_mothballs_costs_a_tenth_does_not_count_and_takes_a_week_to_come_out() {
    let mut window = market("Your machines");
    window.click_row(0);
    let upkeep = prices(&window, 0)[0] / 200;
    let costs = window.monthly_costs();
    window.go("Market");
    window.click("Mothball");
    assert!((costs - window.monthly_costs()).abs_diff(upkeep * 9 / 10) <= 2);
    window.go("TO&E");
    window.assert_shows(&["In mothballs", "11 points at 4"]);

    window.go("Market");
    window.click("Reactivate");
    assert_eq!(window.monthly_costs(), costs);
    window.go("TO&E");
    window.pass_days(6);
    window.assert_shows(&["Due in 1 d", "11 points at 4"]);
    window.pass_days(1);
    window.assert_shows(&["12 points at 4"]);
}

#[test]
fn a_candidate_and_a_green_recruit_are_each_hired_for_two_months_pay() {
    let mut window = market("For hire");
    let candidates = window.rows();
    let salary = number(&window.cells(0)[4]).unwrap();
    let cash = window.cash();
    window.click_row(0);
    window.click("Take on");
    assert!(window.rows() == candidates[1..] && window.cash() == cash - 2 * salary);
    window.click("Recruit");
    window.click_nth("Doctor", 0);
    // A green doctor is paid 60% of 1,500.
    assert_eq!(window.cash(), cash - 2 * salary - 2 * 900);
    window.select_person(&candidates[0]);
    window.assert_shows(&["a month, for 22"]);
}
