//! Ordering a refit, changing pods, and keeping designs in the campaign.

use std::sync::Arc;

use eframe::egui::{Key, Role};

use super::{HALBERD, LEGAL, Window, built_in, example, machines_in_order, refitting, rig_first_machine};
use crate::campaign::DesignSource;
use crate::operation::BattleCause;
use crate::ui::tests::driver::{OfferTerms, numbers};
use crate::unit::{Draft, Item, Location, Tech};
use crate::{megamek, save};

const OMNI: &str = "Sambar Prime";
/// A large laser, and two heat sinks.
const PRICE: i64 = 100_000 + 2 * 2_000;

#[test]
fn a_refit_is_quoted_paid_for_and_finished_on_its_day() {
    let (mut window, id) = refitting(HALBERD);
    let cash = window.cash();
    window.trade_the_ppc();
    window.type_into("Model", "HB-2L");
    // The heat sinks go where nothing came out.
    assert_eq!(window.fact("Class D (maintenance)"), "104,000 C-bills");
    window.assert_shows(&["A maintenance refit needs a base"]);
    let days = numbers(&window.text(", ready "))[0];

    window.click("Order the refit…");
    window.assert_shows(&[
        "Turn the Halberd HB-2 into the Halberd HB-2L?",
        "Fit Heat Sink in the left leg",
    ]);
    window.click("Cancel");
    assert_eq!(window.cash(), cash);
    window.click_each(&["Order the refit…", "Order the refit"]);
    assert_eq!(window.cash(), cash - PRICE);
    window.click("Cancel the refit");
    assert!(window.cash() == cash && window.has_fitted("Large Laser in the left arm"));

    window.click_each(&["Order the refit…", "Order the refit"]);
    window.pass_days(days - 1);
    window.assert_shows(&["A REFIT IS ORDERED"]);
    window.pass_days(1);
    window.assert_shows(&["Halberd HB-2L", "Nothing is changed yet"]);
    let campaign = window.snapshot();
    let design = &campaign.roster().machine(id).unwrap().design;
    assert!(design.name() == "Halberd HB-2L" && design.guns().any(|(_, gun)| gun.name == "Large Laser"));
    assert_eq!(campaign.workshop().designs(), [Arc::clone(design)]);
}

#[test]
fn a_refit_that_needs_a_base_cannot_be_ordered_in_the_field_and_says_so() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.change_campaign(|campaign| {
        rig_first_machine(campaign, HALBERD);
    });
    window.go("Refit");
    window.click_row(0);
    window.trade_the_ppc();
    assert!(window.is_disabled("Order the refit…"));
    window.assert_shows(&["The force is in the field. A maintenance refit needs a base"]);
}

#[test]
fn the_screen_opens_from_the_toe_the_workshop_and_the_market() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.strip_head_armour(2);
    let name = window.rows().remove(2);
    for screen in ["TO&E", "Repairs", "Market"] {
        window.go(screen);
        if screen == "Market" {
            window.click("Your machines");
            window.click_as(Role::Row, &name);
        }
        window.click_unseen("Refit…");
        window.assert_shows(&[&name, "Nothing is changed yet"]);
        window.click("Another machine");
    }
}

#[test]
fn a_design_is_saved_used_on_another_machine_exported_and_deleted() {
    let (mut window, _) = refitting(HALBERD);
    window.change_campaign(|campaign| {
        let second = machines_in_order(campaign)[1];
        campaign.rig_design(second, built_in(HALBERD));
    });
    window.go("Refit");
    window.click_row(0);
    assert!(window.is_disabled("Save design"));
    window.trade_the_ppc();
    for refused in ["HB-2", " "] {
        window.type_into("Model", refused);
        assert!(window.is_disabled("Save design") && window.is_disabled("Order the refit…"));
    }
    window.type_into("Model", "HB-2L");
    window.click_each(&["Save design", "Another machine"]);

    window.click_row(1);
    window.click("Start from…");
    window.click_as(Role::Row, "Halberd HB-2L");
    window.click("Start from it");
    assert_eq!(window.fact("Class D (maintenance)"), "104,000 C-bills");
    window.click("Undo");
    assert!(window.has_fitted("PPC in the left arm"));

    window.click_each(&["Another machine", "Export…"]);
    window.type_path("Path of a .mtf file", "mine");
    window.click("Export");
    let exported = megamek::read_design(&window.path("mine.mtf")).unwrap();
    let saved = window.snapshot().workshop().designs()[0].clone();
    assert_eq!((exported.name(), exported.value()), (saved.name(), saved.value()));
    window.click_each(&["Delete…", "Delete"]);
    assert!(window.snapshot().workshop().designs().is_empty());
}

#[test]
fn a_draft_waits_while_the_player_is_elsewhere_and_is_saved_with_the_campaign_faults_and_all() {
    let (mut window, _) = refitting(HALBERD);
    assert_eq!(window.title(), "Harrow Lancers – Muster");
    window.fit("Medium Laser", "Empty slot 6 in the head");
    window.click("Another machine");
    window.click_row(1);
    window.go("Desk");
    window.pass_days(1);
    window.snapshot();
    window.go("Refit");
    window.click("Another machine");
    window.click_row(0);
    assert!(window.has_fitted("Medium Laser in the head") && !window.is_disabled("Undo"));

    window.fit("Small Laser", "Empty slot 1 in the tray");
    assert_eq!(window.title(), "Harrow Lancers* – Muster");
    window.click_each(&["Close", "Save and close", "Continue"]);
    window.go("Refit");
    assert_eq!(window.controls("Open the "), ["Open the Halberd HB-2 Custom draft"]);
    window.click("Open the Halberd HB-2 Custom draft");
    assert!(window.has_fitted("Medium Laser in the head"));
    window.assert_shows(&["Weight: 1.5 t over"]);
}

/// Gives the Sambar an ER large laser in the place of its gauss rifle and its ammunition.
fn second_configuration() -> String {
    let mut draft = Draft::of(built_in(OMNI), 3000).unwrap();
    for id in draft.slots(Location::RightArm).into_iter().flatten() {
        if draft.can_remove(id) {
            draft.remove(id).unwrap();
        }
    }
    let laser = Item::named("CLERLargeLaser", Tech::Clan).unwrap();
    draft.add_at(laser, Location::RightArm).unwrap();
    draft.place_all();
    megamek::unit_file(&draft.finish("A").unwrap()).text
}

#[test]
fn an_omni_starts_from_a_published_configuration_and_keeps_to_its_pods_until_told_otherwise() {
    let mut window = Window::open();
    std::fs::create_dir(window.path("units")).unwrap();
    std::fs::write(window.path("units/a.mtf"), second_configuration()).unwrap();
    let mut campaign = example();
    rig_first_machine(&mut campaign, OMNI);
    campaign.set_design_source(DesignSource::Folder(window.path("units")));
    save::save(&campaign, &window.path("force.ron")).unwrap();
    window.drop_file(window.path("force.ron"));
    window.wait_for("NEXT STEP");
    window.go("Refit");
    window.click_row(0);

    assert!(window.is_ticked("Pods only") && window.is_disabled("Fill armour"));
    window.take_out("Endo Steel in the left arm");
    assert!(window.is_disabled("Undo"));
    window.click("Start from…");
    window.click_as(Role::Row, "Sambar A");
    window.keys(&[Key::Enter]);
    assert!(window.has_fitted("ER Large Laser in the right arm") && window.shows("Pod change"));
    window.click_each(&["Pods only", "Fill armour"]);
    assert!(!window.shows("Pod change") && window.shows(LEGAL));
}

#[test]
fn pods_are_changed_from_a_sighting_and_from_the_briefing_and_go_to_the_battle() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let mut omni = None;
    window.change_campaign(|campaign| {
        omni = Some(rig_first_machine(campaign, OMNI));
        campaign.rig_sighting(0, 3, BattleCause::Attack);
    });
    let pods = "Pods of the Sambar Prime";
    for screen in ["Desk", "Operation", "Battles"] {
        window.go(screen);
        window.click_each(&["Change pods", pods]);
        window.assert_shows(&["Nothing is changed yet"]);
    }
    window.drag(
        window.slot("ER Medium Laser in the left arm"),
        window.slot("Empty slot 5 in the left leg"),
    );
    // Each location that is touched takes half an hour.
    window.assert_shows(&["Pod change", "1 hour of work", "Done at once"]);
    window.click_each(&["Change the pods…", "Change the pods", "Back to the briefing"]);
    assert!(window.is_ticked("Send the Sambar Custom"));
    let campaign = window.snapshot();
    let design = &campaign.roster().machine(omni.unwrap()).unwrap().design;
    assert!(design.guns().any(|(_, gun)| gun.location == Location::LeftLeg));
}
