//! A new campaign's era and world, prices by supply, the news of wars, and standing.

use jiff::civil::date;

use super::driver::{OfferTerms, Window, numbers};
use crate::unit::Catalogue;

#[test]
fn a_campaign_begins_in_the_era_and_on_the_world_that_are_picked() {
    let mut window = Window::open();
    window.assert_shows(&["12 Meks on Galatea, Lyran Commonwealth"]);
    window.pick("Era", "Clan Invasion");
    window.assert_shows(&["12 Meks on Outreach"]);
    window.type_into("Starting world, if not the usual one", "tharkand");
    assert!(window.shows("Try Tharkad") && window.is_disabled("Start campaign"));
    window.type_into("Starting world, if not the usual one", "tharkad");
    window.assert_shows(&["12 Meks on Tharkad, Federated Commonwealth"]);
    window.click("Start campaign");
    assert!(window.date() == date(3052, 1, 1) && window.shows("offers on Tharkad"));
}

#[test]
fn a_year_that_cannot_be_played_is_refused_with_the_reason() {
    let mut window = Window::open();
    window.enter("Year", "2400");
    assert!(window.shows("no Meks to fight with in 2400") && window.is_disabled("Start campaign"));
    window.enter("Year", "2790");
    assert!(!window.is_disabled("Start campaign"));
    window.pick("Faction", "Free Rasalhague Republic");
    assert!(window.shows("There is no Free Rasalhague Republic in 2790") && window.is_disabled("Start campaign"));
}

#[test]
fn the_order_dialog_says_why_a_design_is_dear_or_not_to_be_had() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Market");
    window.click_each(&["Order new…", "Clear filters"]);
    let mut choose = |chassis: &str| {
        window.type_into("Search designs", chassis);
        let row = window
            .rows()
            .iter()
            .rposition(|name| name.starts_with(chassis))
            .unwrap();
        let name = window.rows().swap_remove(row);
        window.click_row(row);
        let price = window.controls("Buy for ").pop().map(|label| numbers(&label)[0]);
        let list = Catalogue::built_in().named(&name).unwrap().price();
        (
            price,
            list,
            window.shows("is foreign"),
            window.shows("is not built until"),
        )
    };
    // Only ComStar and the Clans still field the Prelate in 3025.
    let (price, list, is_foreign, _) = choose("Prelate");
    assert_eq!((price, is_foreign), (Some(list.percent(250).0), true));
    let (price, _, _, is_too_early) = choose("Spadroon");
    assert_eq!((price, is_too_early), (None, true));
}

#[test]
fn the_desk_has_the_news_of_a_peace() {
    let mut window = Window::with_example(|campaign| campaign.rig_date(date(3025, 12, 20)));
    window.advance();
    window.assert_shows(&["Third Succession War: the war is over."]);
}

#[test]
fn history_itemises_the_standing_with_both_sides() {
    let mut window = Window::serving(OfferTerms::PLAIN);
    window.change_campaign(|campaign| campaign.rigged_contract().fought = 1);
    window.go("Contracts");
    window.click_each(&["Abandon…", "Abandon"]);
    window.go("History");
    window.click("Standing");
    assert_eq!(window.sum_beside("Objective raid on Tarn, for them: withdrawal"), -3);
    assert_eq!(
        window.sum_beside("Objective raid on Tarn, against them: withdrawal"),
        -1
    );
}
