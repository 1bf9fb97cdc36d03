//! House, Clan and ComStar forces: the same mechanics in their own words.

use super::driver::{OfferTerms, Window};
use crate::battle::{EffectChange, Event, Side};
use crate::unit::UnitKind;

/// `words` are for signing, negotiating, rejecting and abandoning, and then any others that the offers have.
fn speaks(mut window: Window, force: &str, screen: &str, words: &[&str]) {
    let &[accept, negotiate, reject, abandon, ..] = words else {
        panic!("too few words")
    };
    // A first offer's transport is at its best, and so cannot be negotiated.
    let mut campaign = window.save(force);
    campaign.rigged_offers()[0].clauses.transport = 50;
    window.load(&campaign);
    window.go(screen);
    window.assert_shows(&words[4..]);
    assert!(window.shows("Integrated command") && !window.shows("Broker") && !window.is_disabled(reject));
    assert_eq!(window.texts("ontract"), [""; 0]);
    window.click_each(&[&format!("{negotiate}…"), "Try Transport"]);
    assert!(
        window.shows("Rolled ") && window.is_disabled("Try Command"),
        "its command is not open to talks"
    );
    window.click("Done");
    window.sign_with(accept);
    window.click("Assign enough");
    assert_eq!(window.texts("ontract"), [""; 0]);
    window.click_each(&[&format!("{abandon}…"), abandon]);
    for other in ["Desk", "TO&E", "Battles", "Finances", "History"] {
        window.go(other);
        assert_eq!(window.texts("ontract"), [""; 0], "{screen}: {other}");
    }
    window.assert_shows(&["Withdrawal"]);
}

#[test]
fn a_house_force_has_orders_and_a_budget() {
    let mut window = Window::open();
    window.pick("Faction", "Federated Suns");
    window.click("Start campaign");
    let words = [
        "Take up",
        "Petition",
        "Pass over",
        "Pull out",
        "Orders from High Command",
        "Base budget",
    ];
    speaks(window, "Iron Company", "Orders", &words);
}

#[test]
fn a_clan_force_has_trials_and_an_allotment() {
    let words = [
        "Seal the bid",
        "Bargain",
        "Yield",
        "Ask hegira",
        "Base allotment",
        "Isorla",
        "Khan",
        "Stars",
    ];
    speaks(
        Window::example("Ash Fang Trinary"),
        "Ash Fang Trinary",
        "Trials",
        &words,
    );
}

#[test]
fn comstar_has_mandates_and_a_stipend() {
    let words = [
        "Undertake",
        "Entreat",
        "Defer",
        "Renounce",
        "Base stipend",
        "Precentor",
        "Level IIs",
    ];
    speaks(Window::example("Vigil of Dawn"), "Vigil of Dawn", "Mandates", &words);
}

#[test]
fn the_clan_example_speaks_of_stars_and_takes_meks_vehicles_and_fighters_into_one_battle() {
    let mut window = Window::example("Ash Fang Trinary");
    for screen in [
        "TO&E", "Trials", "Battles", "Repairs", "People", "Market", "Finances", "History", "Desk",
    ] {
        window.go(screen);
        assert!(!window.shows("Lance") && !window.shows(" lance"), "{screen}");
    }
    window.go("Trials");
    window.assert_shows(&["15 points", "3 Stars", "10 Meks, 5 vehicles, 5 fighters"]);
    // With one sector, the battle must come to the Star that is assigned.
    let mut campaign = window.save("Ash Fang Trinary");
    OfferTerms::PLAIN.write_into(&mut campaign.rigged_offers()[0]);
    window.load(&campaign);
    window.go("Trials");
    window.sign_with("Seal the bid");
    window.click("Charlie Star");
    window.advance_to_battle();
    window.deploy_all_and_fight();
    let campaign = window.snapshot();
    let record = campaign.last_record();
    let own = record
        .setup
        .entrants
        .iter()
        .filter(|entrant| entrant.side == Side::Blue);
    let kinds: Vec<_> = own.map(|entrant| entrant.design.kind()).collect();
    for kind in [UnitKind::Mek, UnitKind::Vehicle, UnitKind::Fighter] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
    let is_a_pass = |event: &Event| {
        matches!(
            event,
            Event::Status {
                change: EffectChange::Altitude(5),
                ..
            }
        )
    };
    assert!(record.events.iter().any(is_a_pass), "no fighter made a pass");
}
