//! The star map: moving about it, what it says of worlds and wars, and travelling by it.

use eframe::egui::{Key, Modifiers, Rect, Role, vec2};

use super::driver::Window;
use crate::campaign::fixture::company;
use crate::campaign::{Campaign, ContractCommand};
use crate::money::CBills;
use crate::universe::Conquest;

/// Opens the map of a company on Galatea, on 1 January 3025.
fn map_of(campaign: &Campaign) -> Window {
    let mut window = Window::with_campaign(campaign);
    window.go("Star map");
    window.wait_for("The map of 3025");
    window
}

fn key(window: &mut Window, key: Key) {
    window.press(Modifiers::NONE, key);
}

fn look_at(window: &mut Window, year: &str) {
    window.enter("Year", year);
    window.wait_for(&format!("The map of {year}"));
}

#[test]
fn names_appear_as_the_map_is_zoomed_and_none_lies_on_another() {
    let mut window = map_of(&company(1));
    window.assert_shows(&["Tharkad on the map", "Luthien on the map", "Scale: 200 light years"]);
    assert!(window.texts(" on the map").len() < 20);
    assert!(window.painted_texts().iter().any(|text| text.contains("DRACONIS")));
    assert!(window.is_asleep());

    for _ in 0..3 {
        key(&mut window, Key::Plus);
    }
    let names: Vec<Rect> = window.areas_of(" on the map");
    assert!(names.len() > 60, "{}", names.len());
    for (index, name) in names.iter().enumerate() {
        assert!(names[..index].iter().all(|other| !other.intersects(*name)));
    }
    window.click("Fit every world");
    assert!(window.shows("Scale: 500 light years"));
    window.click("Legend");
    window.assert_shows(&["The front of a war", "Shared or contested world"]);
}

#[test]
fn the_map_is_panned_by_mouse_and_keys_and_zooms_about_the_pointer() {
    let mut window = map_of(&company(1));
    let force = |window: &Window| window.place_of("Pin: Your force");
    let start = force(&window);
    let space = window.place_of("Map of the stars") + vec2(-300.0, 150.0);
    window.drag(space, space + vec2(60.0, -40.0));
    assert!(force(&window).distance(start + vec2(60.0, -40.0)) < 1.0);

    key(&mut window, Key::Num0);
    assert!(force(&window).distance(start) < 1.0);
    key(&mut window, Key::D);
    key(&mut window, Key::ArrowDown);
    assert!(force(&window).distance(start - vec2(110.0, 110.0)) < 1.0);

    // The pin's point is on the world, 19 points under its head.
    let before = force(&window);
    let scale = window.text("Scale: ");
    window.scroll_at(before + vec2(0.0, 19.0), 300.0);
    assert!(window.text("Scale: ") != scale && force(&window).distance(before) < 1.0);
}

#[test]
fn a_world_is_found_by_name_or_by_a_click_and_its_details_are_shown() {
    let mut window = map_of(&company(1));
    window.click_at(window.place_of("Luthien on the map"));
    window.assert_shows(&[
        "Draconis Combine",
        "Capital",
        "At war with Federated Suns, Lyran Commonwealth",
    ]);
    assert_eq!([window.fact("Gravity"), window.fact("HPG")], ["1.00 g", "A"]);
    key(&mut window, Key::Escape);
    assert!(!window.shows("Gravity"));

    window.type_into("Find a world", "Exodus Road");
    window.assert_shows(&["No world has a name like that."]);
    window.type_into("Find a world", "new ava");
    assert_eq!(window.rows(), ["New Avalon; Federated Suns"]);
    window.enter("Find a world", "Solarsi");
    assert_eq!(window.fact("Hiring hall"), "Minor");
    let middle = window.place_of("Map of the stars");
    assert!(window.place_of("Solaris on the map").distance(middle) < 50.0);
}

#[test]
fn another_year_has_its_own_realms_and_wars() {
    let mut window = map_of(&company(1));
    window.click("Wars");
    window.assert_shows(&["Third Succession War"]);
    look_at(&mut window, "3052");
    window.assert_shows(&[
        "The map of 3052: Clan Invasion",
        "Federated Commonwealth against Clan Jade Falcon",
    ]);
    assert!(!window.shows("Third Succession War") && !window.shows("Pin: "));
    window.assert_shows(&["Taurus on the map"]);
    window.click("Show Clan Invasion");
    window.assert_shows(&["Luthien on the map"]);
    assert!(!window.shows("Taurus on the map"));

    look_at(&mut window, "3145");
    window.click("Realms");
    assert!(window.rows().iter().any(|row| row.starts_with("Wolf Empire; ")));
    window.click("Today");
    window.wait_for("The map of 3025");
    assert!(!window.shows("Wolf Empire") && window.is_disabled("Today"));
    assert_eq!(window.date().year(), 3025);
}

#[test]
fn an_offer_is_linked_both_ways_with_its_world() {
    let campaign = company(1);
    let mut distant = campaign.offers().iter().filter(|offer| offer.travel_days() > 0);
    let (other, offer) = (distant.next().unwrap(), distant.next_back().unwrap());
    let mut window = map_of(&campaign);
    let row = window.rows().into_iter().find(|row| row.starts_with(&offer.title()));
    let row = row.unwrap();
    assert!(row.contains(&format!("; {} days; ", offer.travel_days())) && row.contains("; fare "));

    window.click("Go to the force");
    window.click(&format!("Pin: {}", offer.title()));
    let fare = campaign.priced_offer(offer.id).unwrap().quote.fare;
    assert_eq!(CBills(window.sum_beside("Fare")), fare);
    window.click(&offer.title());
    window.assert_shows(&[&format!("{} days to {}", offer.travel_days(), offer.world)]);

    window.click_as(Role::Row, &other.title());
    window.click(&format!("Star map: {}", other.world));
    window.assert_shows(&["ON OFFER", &format!("{} on the map", other.world)]);
}

#[test]
fn the_force_travels_for_its_fare_and_is_shown_on_its_way() {
    let campaign = company(1);
    let trip = campaign.plan_trip(&"Solaris".into()).unwrap();
    let mut window = map_of(&campaign);
    window.enter("Find a world", "Galatea");
    assert!(window.is_disabled("Travel…") && window.shows("You are on Galatea already."));

    window.enter("Find a world", "Solaris");
    window.assert_shows(&["DropShip", &format!("for {} C-bills", trip.fare.total())]);
    window.click_each(&["Travel…", "Cancel"]);
    assert_eq!(CBills(window.cash()), campaign.cash());
    window.click_each(&["Travel…", "Set out"]);
    assert_eq!(CBills(window.cash()), campaign.cash() - trip.fare.total());
    assert!(window.is_disabled("Travel…") && window.shows("You are on your way to Solaris."));

    key(&mut window, Key::F);
    let gap = |window: &Window| {
        let solaris = window.place_of("Solaris on the map");
        window.place_of("Pin: Your force").distance(solaris)
    };
    let at_first = gap(&window);
    for _ in 0..5 {
        window.click("One day");
    }
    assert!(gap(&window) < at_first - 10.0);
    assert!(
        window
            .painted_texts()
            .contains(&format!("{} days to go", trip.days - 5))
    );
}

#[test]
fn a_contracts_world_opens_from_the_desk_the_contract_and_the_operation() {
    let mut campaign = company(1);
    let offer = campaign.offers()[0].clone();
    campaign.apply(ContractCommand::Accept(offer.id)).unwrap();
    let mut window = map_of(&campaign);
    for screen in ["Desk", "Contracts", "Operation"] {
        window.go(screen);
        window.click(&format!("Star map: {}", offer.world));
        window.assert_shows(&["WORK IN HAND", "You are bound to other work until"]);
        key(&mut window, Key::Escape);
    }
}

#[test]
fn a_world_that_the_player_made_change_hands_has_its_new_owner() {
    let mut campaign = company(1);
    let conquest = Conquest {
        date: campaign.date(),
        holder: "DC".parse().unwrap(),
    };
    campaign.rig_conquest("Solaris".into(), conquest);
    let mut window = map_of(&campaign);
    window.assert_shows(&["CHANGED HANDS THROUGH YOU"]);
    window.enter("Find a world", "Solaris");
    window.assert_shows(&["Draconis Combine", "You made this world change hands."]);
    look_at(&mut window, "3020");
    assert!(!window.shows("You made this world change hands."));
}
