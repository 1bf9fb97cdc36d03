//! Offers: their terms and pay, negotiation, and the forecast of a whole contract.

use std::collections::BTreeSet;

use eframe::egui::Role;
use jiff::civil::date;

use super::driver::{ENDED, OfferTerms, Window, number, numbers};
use crate::campaign::{LAST_YEAR, Refusal};
use crate::contract::{CommandRights, SalvageClause, SupportClause, TERMS};
use crate::ui::shared::megamek_folder::{FolderAction, WhichFolder};
use crate::unit::Experience;

fn at_the_offers(mut window: Window) -> Window {
    window.go("Contracts");
    window
}

/// Returns the times that the selected offer has been played out.
fn plays(window: &Window) -> i64 {
    numbers(&window.text("IF YOU TAKE IT")).pop().unwrap_or(0)
}

#[test]
fn all_twelve_missions_come_up() {
    let mut window = at_the_offers(Window::offered(OfferTerms::PLAIN));
    let mut missions = BTreeSet::new();
    for _ in 0..100 {
        window.click("Reroll offers");
        assert!((3..=4).contains(&window.count(Role::Row)));
        missions.extend(
            window
                .rows()
                .iter()
                .map(|title| title.split(" on ").next().unwrap().to_owned()),
        );
        if missions.len() == 12 {
            return;
        }
    }
    panic!("only these came: {missions:?}");
}

#[test]
fn an_offer_states_its_terms_and_with_no_battles_pays_exactly_its_estimate() {
    let mut window = Window::offered(OfferTerms {
        months: 3,
        battle_chance: 0,
        enemy_experience: Experience::Veteran,
        jumps: 3,
        command: CommandRights::Liaison,
        salvage: SalvageClause::Share(30),
        support: SupportClause::Costs(60),
        ..OfferTerms::PLAIN
    });
    let cash = window.cash();
    let monthly = window.monthly_costs();
    window.go("Contracts");
    assert_eq!(window.rows()[0], "Objective raid on Tarn");
    let row = [
        "Objective raid",
        "Federated Suns",
        "Capellan Confederation, veteran",
        "9.0",
        "3",
        "1",
        "2",
    ];
    assert_eq!(window.cells(0)[..row.len()], row);

    let lines = [
        "Base pay",
        "Support",
        "Transport",
        "Broker's fee",
        "Passage",
        "Salaries and upkeep",
    ];
    let lines @ [base, support, transport, fee, fare, costs] = lines.map(|line| window.sum_beside(line));
    let gross = base + support + transport;
    let profit = window.sum_beside("Profit before losses");
    // The clause repays half the fare of the one Lance that is required, which is a third of the force.
    assert!(transport.abs_diff(-fare / 6) <= 1, "{lines:?}");
    assert!(
        fee.abs_diff(-gross * 5 / 100) <= 1 && costs == -3 * monthly && fare < 0,
        "{lines:?}"
    );
    assert_eq!(lines.iter().sum::<i64>(), profit);
    window.click("Terms");
    window.assert_shows(&[
        "30 January 3025 to 30 April 3025",
        "Liaison",
        "60% of costs",
        "Front line",
    ]);
    assert_eq!(numbers(&window.lines("Enemy BV")[0][2]), [3_600]);
    let rate = numbers(&window.lines("Rate")[0][2])[0];
    assert!(support.abs_diff(rate * TERMS.allowed_costs / 100 * 3 * 60 / 100) <= 2);
    // Twelve Meks need twelve bays at 50,000 for 30 days, and 12 of the 14 shares of a collar at 100,000 a week.
    assert!((-fare).abs_diff(12 * 50_000 * 29 / 30 + 100_000 * 12 * 29 / (14 * 7)) <= 2);

    window.sign();
    window.click("Assign enough");
    assert_eq!(window.tile("to land, on 30 Jan 3025"), "29 days");
    let signed = window.cash();
    assert!(
        (signed - cash).abs_diff((gross + fee) / 4 + fare) <= 1,
        "a quarter comes, and the fare leaves"
    );
    window.advance();
    window.assert_shows(&[
        ENDED,
        "SINCE 1 JANUARY 3025",
        "The force has landed on Tarn",
        "has ended in success",
    ]);
    assert_eq!(window.texts("of pay arrived").len(), 3);
    assert_eq!(numbers(&window.text(" · cash ")), [119, (window.cash() - signed).abs()]);
    assert_eq!(window.cash() - cash, profit);
    window.go("Finances");
    window.assert_shows(&["Monthly pay: Objective raid on Tarn"]);
    window.go("History");
    window.assert_shows(&["55, grade"]);
    assert_eq!(
        (number(&window.cells(0)[5]), window.sum_beside("Federated Suns")),
        (Some(profit), 1)
    );
}

#[test]
fn work_for_every_force_pays_more_than_work_that_leaves_a_reserve() {
    let [light, all] = [([3, 4], "2 required", "1"), ([6, 6], "3 required", "none")].map(|(dice, forces, reserve)| {
        let window = at_the_offers(Window::offered(OfferTerms {
            dice,
            battle_chance: 0,
            ..OfferTerms::PLAIN
        }));
        window.assert_shows(&["12 points", "3 Lances", forces]);
        assert_eq!(window.cells(0).iter().nth_back(3).unwrap(), reserve);
        window.sum_beside("Base pay")
    });
    assert!(all.abs_diff(light * 3 / 2) <= 1, "{light} and {all}");
}

#[test]
fn with_no_points_the_screen_says_why_there_are_no_offers() {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window.click("Make support");
    window.go("Contracts");
    assert!(window.shows("because your force has no points") && window.count(Role::Row) == 0);
}

#[test]
fn accept_warns_a_force_that_is_short_already() {
    let mut window = Window::offered(OfferTerms {
        dice: [6, 6],
        ..OfferTerms::PLAIN
    });
    window.empty_a_seat();
    window.go("Contracts");
    window.click_each(&["Stop", "Accept"]);
    window.assert_shows(&["has 11 points ready, and this contract needs 12"]);
    window.click_each(&["Sign anyway", "Assign enough"]);
    window.assert_shows(&["11 of 12 points", "1 point short"]);
}

#[test]
fn negotiation_shows_its_odds_first_and_each_clause_then_moves_as_its_roll_says() {
    let terms = OfferTerms {
        battle_chance: 0,
        salvage: SalvageClause::Share(40),
        support: SupportClause::Costs(40),
        ..OfferTerms::PLAIN
    };
    let mut window = at_the_offers(Window::offered(terms));
    window.click("Negotiate…");
    // Of the 36 rolls of two dice, 15 make 8 or more, and 10 make 5 or less.
    assert_eq!(
        [window.tile("a step better"), window.tile("a step worse")],
        ["42%", "28%"]
    );
    assert!(window.shows("administrator +0") && !window.shows("Rolled"));
    let clauses = [
        ("Command", ["Integrated", "House", "Liaison"]),
        ("Salvage", ["30%", "40%", "50%"]),
        ("Support", ["20% of costs", "40% of costs", "60% of costs"]),
        ("Transport", ["45%", "50%", "55%"]),
    ];
    let agreed = clauses.map(|(clause, steps)| {
        window.click(&format!("Try {clause}"));
        let total = numbers(window.texts("Rolled ").last().unwrap())[2];
        (clause, steps[usize::from(total > 5) + usize::from(total >= 8)])
    });
    assert!(window.controls("Try ").is_empty() && window.texts("Rolled ").len() == 4);
    window.click_each(&["Done", "Terms"]);
    for (clause, term) in agreed {
        assert_eq!(window.lines(clause).last().unwrap()[1], term, "{clause}");
    }
}

#[test]
fn the_forecast_is_stopped_and_goes_on_and_history_sets_it_against_the_result() {
    let mut window = at_the_offers(Window::offered(OfferTerms::PLAIN));
    window.click("Stop");
    let stopped = plays(&window);
    assert!(window.is_at_rest() && !window.is_busy() && plays(&window) == stopped);
    window.click("Go on");
    window.wait_until("more plays", |window| plays(window) > stopped);
    window.click("Stop");
    window.assert_shows(&[
        "succeeds",
        "units lost, ±",
        "Pilots lost",
        "Chance of ruin",
        "Spread of the profit",
    ]);
    let played = plays(&window);
    let estimate = window.sum_beside("Profit before losses");
    let [success, median, lost] = ["succeeds", "median profit", "units lost, ±"].map(|note| window.tile(note));
    assert!(played >= 4);

    let cash = window.cash();
    window.sign();
    window.click("Assign enough");
    window.advance_to_battle();
    window.begin_result("Victory");
    window.give_fate(0, "Blown apart by an explosion");
    window.click("Apply the result");
    window.serve_out("Victory");
    window.go("History");
    window.assert_shows(&[&format!("THE FORECAST, FROM {played} PLAYS"), "1 machine, 0 pilots"]);
    assert_eq!(window.fact("Chance of success"), success);
    assert_eq!(window.fact("Machines lost"), lost);
    let row = window.cells(0);
    let losses = window.sum_beside("Damage and losses");
    assert!(row[2] == "Success" && losses < 0, "{row:?}");
    assert_eq!(
        [number(&row[3]), number(&row[5])],
        [Some(estimate), Some(window.cash() - cash + losses)]
    );
    let (figure, unit) = median.split_once(' ').unwrap();
    let kept = number(&row[4]).unwrap() as f64 / if unit == "M" { 1e6 } else { 1e3 };
    assert!(
        (figure.replace('−', "-").parse::<f64>().unwrap() - kept).abs() < 0.051,
        "{median} against {row:?}"
    );
}

#[test]
fn a_forecast_that_cannot_be_played_out_says_why() {
    let mut window = Window::with_example(|campaign| {
        OfferTerms::PLAIN.write_into(&mut campaign.rigged_offers()[0]);
        // The calendar ends on the way to the contract.
        campaign.rig_date(date(LAST_YEAR - 1, 12, 30));
    });
    window.go("Contracts");
    window.wait_until("the end of the forecasts", |window| !window.is_busy());
    window.assert_shows(&[&format!("The forecast failed. {}", Refusal::EndOfTime(LAST_YEAR))]);
    assert!(!window.shows("succeeds") && !window.is_busy() && window.is_at_rest());
}

#[test]
fn the_forecast_starts_again_when_the_campaign_gets_other_designs() {
    let mut window = Window::with_example(|campaign| {
        for offer in campaign.rigged_offers() {
            offer.mission.battle_chance = 0;
        }
    });
    window.go("Contracts");
    window.wait_for("PLAYED OUT 100 TIMES");
    let folder = window.write_unit_folder("units");
    window.request(FolderAction::Read(WhichFolder::OfCampaign, folder));
    window.wait_until("a new forecast", |window| {
        window.shows("IF YOU TAKE IT") && plays(window) < 100
    });
    window.wait_for("PLAYED OUT 100 TIMES");
}
