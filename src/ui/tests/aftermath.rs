//! What a battle does to the player's machines and pilots. The results are entered by hand, so that each fate occurs.

use super::driver::{OfferTerms, SentUnit, Window, number, numbers};
use crate::contract::SupportClause;

const FATES: [&str; 4] = [
    "Engine destroyed",
    "Centre torso destroyed",
    "Blown apart by an explosion",
    "Withdrew",
];

/// Alpha Lance's four Meks have met the four fates. Gives their designs and pilots.
fn after(result: &str) -> (Window, Vec<SentUnit>) {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let sent = window.begin_result(result);
    for (row, fate) in FATES.into_iter().enumerate() {
        window.give_fate(row, fate);
    }
    window.click("Apply the result");
    (window, sent)
}

fn machines(window: &mut Window) -> Vec<String> {
    window.go("Market");
    window.click("Your machines");
    window.rows()
}

fn is_on_the_roll(window: &mut Window, name: &str) -> bool {
    window.go("People");
    window.type_into("Search", name);
    !window.rows().is_empty()
}

#[test]
fn on_a_field_that_is_held_a_knocked_out_mek_is_recovered_and_a_cored_one_written_off() {
    let (mut window, sent) = after("Victory");
    window.assert_shows(&[
        "field held",
        "Recovered: engine destroyed",
        "Write-off: centre torso destroyed",
        "Destroyed: blown apart",
        "Returned: withdrew",
        "0 killed, 0 taken",
    ]);
    assert_eq!(window.tile("machines lost for good"), "2 of 4");
    window.click("Go to repairs");
    assert_eq!(window.rows(), [&*sent[0].design, &*sent[1].design]);
    assert_eq!(
        [0, 1].map(|row| window.cells(row).pop().unwrap()),
        ["Not ordered", "Beyond repair"]
    );
    window.go("Contracts");
    assert_eq!(window.tile("ready, and 3 excused"), "1 of 4 points");

    let owned = machines(&mut window);
    assert!(owned.len() == 11 && !owned.contains(&sent[2].design), "{owned:?}");
    let scrap = window.cells(owned.iter().position(|name| *name == sent[1].design).unwrap());
    // Its weapons, ammunition and heat sinks list at 820,000, and half of that is more than its scrap would fetch.
    let [list_price, price] = [4, 5].map(|cell| number(&scrap[cell]).unwrap());
    assert!(price == 410_000 && price > list_price / 20, "{scrap:?}");
}

#[test]
fn on_a_field_that_is_lost_wrecks_are_captured_and_their_pilots_come_home_only_with_success() {
    let (mut window, sent) = after("Defeat");
    window.assert_shows(&[
        "Captured: engine destroyed",
        "Destroyed: centre torso",
        "Returned: withdrew",
        ", 3 taken",
    ]);
    assert_eq!(window.tile("machines lost for good"), "3 of 4");
    let prisoner = &sent[0].pilot;
    assert!(machines(&mut window).len() == 9 && !is_on_the_roll(&mut window, prisoner));
    window.go("Contracts");
    assert_eq!(window.lines(prisoner)[0][1..], ["a prisoner", "freed if you succeed"]);
    let save = window.snapshot();

    window.serve_out("Defeat");
    window.assert_shows(&[&format!("{prisoner} was never given back")]);
    window.go("History");
    window.assert_shows(&["3 machines, 3 pilots"]);
    window.click("The fallen");
    assert!(window.texts("A prisoner on Tarn").len() == 3 && window.shows(prisoner));
    assert!(!is_on_the_roll(&mut window, prisoner));

    window.snapshot();
    window.load(&save);
    window.go("Battles");
    window.click_each(&["Overrule", "Victory"]);
    window.serve_out("Victory");
    window.assert_shows(&[&format!("{prisoner} has been freed")]);
    assert!(is_on_the_roll(&mut window, prisoner));
}

#[test]
fn a_pilot_who_is_killed_leaves_the_payroll_and_an_empty_seat_and_joins_the_fallen() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let costs = window.monthly_costs();
    window.select_person("Carys Varga");
    let salary = number(&window.cells(0).pop().unwrap()).unwrap();
    window.go("Battles");
    let row = window
        .begin_result("Victory")
        .iter()
        .position(|unit| unit.pilot == "Carys Varga")
        .unwrap();
    window.give_fate(row, "Head destroyed");
    window.click("Apply the result");
    window.assert_shows(&["Carys Varga, killed", "Recovered: head destroyed", "1 killed, 0 taken"]);
    assert!(!is_on_the_roll(&mut window, "Carys Varga") && window.monthly_costs() == costs - salary);
    window.go("TO&E");
    window.assert_shows(&["No pilot", "3 of 4 ready"]);
    window.go("History");
    window.click("The fallen");
    assert!(window.lines("Captain Carys Varga")[0][0].starts_with("Killed at "));
    window.click("Captain Carys Varga");
    window.assert_shows(&["Killed in action", "years of age"]);
}

#[test]
fn a_battle_earns_three_points_a_kill_two_and_the_fourth_battle_a_rank() {
    let mut window = Window::serving(OfferTerms::PLAIN);
    window.change_campaign(|campaign| {
        campaign.rigged_person("Xenia Sorel").battles = 3;
        campaign.rigged_person("Yusuf Kowal").battles = 2;
    });
    window.advance_to_battle();
    let SentUnit { design, pilot } = window
        .begin_result("Victory")
        .into_iter()
        .find(|unit| unit.pilot == "Xenia Sorel")
        .unwrap();
    window.give_fate(window.enemy_rows()[0], "Crushed");
    window.enter(&format!("Kills of {design}, {pilot}"), "1");
    window.click("Apply the result");
    assert_eq!(numbers(&window.tile("enemies knocked out"))[0], 1);
    window.go("Desk");
    assert_eq!(window.texts(" was made "), ["Xenia Sorel was made Corporal."]);
    for (pilot, rank, record) in [
        ("Xenia Sorel", "Corporal", [4, 1, 5]),
        ("Yusuf Kowal", "Private", [3, 0, 3]),
    ] {
        window.select_person(pilot);
        let figure = |name| number(&window.fact(name));
        assert_eq!(window.cells(0)[1], rank);
        assert_eq!(
            ["Battles", "Kills", "Experience points"].map(figure),
            record.map(Some),
            "{pilot}"
        );
    }
}

#[test]
fn battle_loss_cover_repays_its_share_of_what_the_machines_were_worth() {
    let mut window = Window::briefed(OfferTerms {
        support: SupportClause::Losses(40),
        ..OfferTerms::PLAIN
    });
    let owned = machines(&mut window);
    let cash = window.cash();
    let prices: Vec<_> = (0..owned.len())
        .map(|row| number(&window.cells(row)[5]).unwrap())
        .collect();
    window.go("Battles");
    let sent = window.begin_result("Victory");
    window.give_fate(0, "Blown apart by an explosion");
    window.click("Apply the result");
    let worth = prices[owned.iter().position(|name| *name == sent[0].design).unwrap()];
    let cover = window.cash() - cash;
    assert!(
        cover.abs_diff(worth * 40 / 100) <= 1 && window.sum_above("cover and salvage") == cover,
        "{cover}"
    );
    window.go("Contracts");
    assert_eq!(
        ["Damage and losses", "Loss cover"].map(|line| window.sum_beside(line)),
        [-worth, cover]
    );
    window.go("Finances");
    assert_eq!(window.sum_beside("Losses at "), cover);
}
