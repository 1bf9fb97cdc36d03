//! Changing a design with the mouse, and the figures that follow.

use eframe::egui::{Key, Modifiers};

use super::{HALBERD, LEGAL, Window, lab_with, refitting};

#[test]
fn parts_are_dragged_in_about_and_out_and_every_figure_follows() {
    let (mut window, _) = refitting(HALBERD);
    window.assert_shows(&[LEGAL, "Weight: 0 t spare", "Slots: 29 free", "Heat: 32, cools 20"]);
    let value = window.compared("BV");

    window.fit("Medium Laser", "Empty slot 6 in the head");
    assert!(window.has_fitted("Medium Laser in the head"));
    window.assert_shows(&[
        "It is 1 ton overweight.",
        "Weight: 1 t over",
        "Slots: 28 free",
        "Heat: 35, cools 20",
    ]);
    assert_eq!(window.compared("Tons"), ["70", "71", "+1"]);
    assert_eq!(window.compared("Heat"), ["+12", "+15", "+3"]);
    // A machine of 70 tons pays 1.7 times the laser's 40,000.
    assert_eq!(window.compared("Price")[2], "+68 k");
    assert!(window.compared("BV")[2].starts_with('+') && window.is_disabled("Order the refit…"));

    window.drag(
        window.slot("Medium Laser in the head"),
        window.slot("Empty slot 6 in the left leg"),
    );
    assert!(window.has_fitted("Empty slot 6 in the head") && window.has_fitted("Empty slot 5 in the left leg"));
    window.take_out("Medium Laser in the left leg");
    window.assert_shows(&[LEGAL, "Nothing is changed yet"]);
    assert_eq!(window.compared("BV"), value);
}

#[test]
fn a_refused_drop_says_why_on_the_way_and_afterwards_and_changes_nothing() {
    let (mut window, _) = refitting(HALBERD);
    let before = window.rows();
    for (fitted, slot, reason) in [
        (
            "PPC in the left arm",
            "Empty slot 6 in the head",
            "The head has no room for PPC.",
        ),
        (
            "Gyro in the centre torso",
            "Empty slot 9 in the left arm",
            "Gyro is built in",
        ),
    ] {
        let to = window.slot(slot);
        window.hold(window.slot(fitted), to);
        window.assert_shows(&[reason]);
        window.release(to);
        window.assert_shows(&[reason, LEGAL]);
        assert!(window.rows() == before && window.is_disabled("Undo"));
    }
    window.fit("Jump Jet", "Empty slot 9 in the left arm");
    window.assert_shows(&["Jump Jet cannot go in the left arm", LEGAL]);
}

#[test]
fn the_chart_sets_the_new_damage_against_the_old_in_each_of_its_measures() {
    let (mut window, _) = refitting(HALBERD);
    window.take_out("PPC in the left arm");
    // Two PPCs do 20, two lasers 10, and four of six missiles 8.
    window.assert_shows(&["at 3 hexes from 38.0 to 28.0; at 9 hexes from 38.0 to 28.0; at 15 hexes from 20.0 to 10.0"]);
    // At 9 hexes a PPC hits 15 times in 36, and the rest 6 times.
    window.pick("Damage by range", "Expected damage");
    window.assert_shows(&["at 9 hexes from 11.3 to 7.2"]);
    // After a run, the sinks cool 1.8 PPCs.
    window.pick("Damage by range", "Expected, staying cool");
    window.assert_shows(&["at 15 hexes from 3.0 to 1.7; at 21 hexes from 0.0 to 0.0"]);
}

#[test]
fn the_chassis_is_changed_and_buttons_place_its_slots_and_its_armour() {
    let (mut window, _) = refitting(HALBERD);
    window.click("Chassis");
    // The engine falls from 16 tons to 9, and holds 8 heat sinks in place of 11.
    window.click("Walk: less");
    window.assert_shows(&[
        "rating 210",
        "Weight: 7 t spare",
        "Heat Sink has 3 slots still to be placed.",
    ]);
    window.click_each(&["Jump jets: more", "Jump jets: more", "Sinks: more"]);
    assert!(window.has_fitted("4 × Heat Sink in the tray") && window.has_fitted("2 × Jump Jet in the tray"));
    window.click("Place slots");
    window.assert_shows(&[LEGAL, "Weight: 4 t spare", "Slots: 23 free"]);
    assert_eq!(window.compared("Speed"), ["4/6", "3/5/2", "−1"]);

    // It can carry 217 points, which weigh 14 tons.
    window.click("Fill armour");
    assert_eq!(window.compared("Armour"), ["176", "217", "+41"]);
    window.enter("Armour of the head", "3");
    window.enter("Rear armour of the centre torso", "1");
    assert_eq!(window.compared("Armour")[1], (217 - 6 - 10).to_string());
    window.enter("Tons", "5");
    assert_eq!(window.compared("Armour")[1], "80");

    window.pick("Structure", "Endo steel structure");
    assert!(window.has_fitted("14 × Endo Steel in the tray") && window.shows("Weight: 13.5 t spare"));
    window.pick("Left arm ends in", "Upper arm");
    window.click("Place slots");
    window.assert_shows(&[LEGAL, "Slots: 10 free"]);
}

#[test]
fn each_change_is_undone_and_redone_and_the_campaigns_own_history_is_left_alone() {
    let (mut window, _) = refitting(HALBERD);
    window.go("TO&E");
    window.click_each(&["New formation", "Create"]);
    let tree = window.rows();
    window.go("Refit");
    assert!(window.is_disabled("Undo"));
    let mut states = vec![window.rows()];
    window.take_out("PPC in the left arm");
    states.push(window.rows());
    window.click("Clear");
    states.push(window.rows());
    window.assert_shows(&["Weight: 20 t spare"]);

    window.click("Undo");
    assert_eq!(window.rows(), states[1]);
    for _ in 0..2 {
        window.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(window.rows(), states[0]);
    }
    window.press(Modifiers::COMMAND, Key::Y);
    window.click("Redo");
    assert!(window.rows() == states[2] && window.is_disabled("Redo"));
    window.go("TO&E");
    assert!(window.rows() == tree && !window.is_disabled("Undo"));
}

#[test]
fn the_list_has_the_parts_of_the_date_and_place_and_can_show_the_rest() {
    let (mut window, _) = refitting(HALBERD);
    let parts = |window: &Window| {
        let mut rows = window.rows();
        rows.retain(|row| !row.contains(" in the "));
        rows
    };
    window.type_into("Search parts", "lrm15");
    assert_eq!(parts(&window), ["LRM 15"]);
    // The gauss rifle is lost in 3025, and the rotary autocannon is not yet invented.
    window.type_into("Search parts", "gauss rifle");
    window.assert_shows(&["No part matches"]);
    window.click("Show all");
    assert!(parts(&window).contains(&"Gauss Rifle".into()));
    window.type_into("Search parts", "rotary");
    assert!(parts(&window).is_empty());

    window.click("Show all");
    window.type_into("Search parts", "srm");
    window.pick("Kind of part", "Ammunition");
    assert!(parts(&window).len() > 1 && parts(&window).iter().all(|part| part.contains("SRM 6")));
}

#[test]
fn a_tank_a_vtol_and_a_quad_have_their_own_locations() {
    let mut window = lab_with("Rampart Tank");
    window.assert_shows(&[LEGAL]);
    assert!(!window.shows("Heat:"));
    window.drag(
        window.slot("AC/10 in the turret"),
        window.slot("Empty slot 2 in the front"),
    );
    // A turret weighs a tenth of its 12 tons, to the half ton above.
    assert_eq!(window.compared("Tons")[2], "−1.5");
    window.click_each(&["Chassis", "Turret"]);
    assert!(!window.rows().iter().any(|row| row.ends_with("turret")) && window.shows(LEGAL));

    let mut window = lab_with("Midge VTOL");
    window.drag(
        window.slot("SRM 4 in the front"),
        window.slot("Empty slot 1 in the rotor"),
    );
    window.assert_shows(&["needs a mast mount"]);

    let (window, _) = refitting("Dray DR-4Q");
    let front = window.slot("Empty slot 6 in the left front leg");
    let rear = window.slot("Empty slot 6 in the left rear leg");
    assert!(front.x == rear.x && front.y < rear.y && front.x < window.slot("PPC in the right torso").x);
}

#[test]
fn it_fits_the_window_and_comes_to_rest() {
    let (mut window, _) = refitting(HALBERD);
    window.trade_the_ppc();
    for tab in ["Chassis", "Parts"] {
        window.click(tab);
        assert_eq!(window.layout_faults(0), [""; 0]);
    }
    let view = window.rect_of("The slots");
    for slot in [
        "Life support in the head",
        "Heat Sink in the right leg",
        "Empty slot 12 in the centre torso",
    ] {
        assert!(view.contains_rect(window.rect_of(slot)), "{slot}");
    }
    assert!(window.is_at_rest());
}

#[test]
fn a_large_weapon_is_split_from_its_menu_and_the_draft_has_a_record_sheet() {
    let mut window = lab_with("Donjon DJ-9");
    window.click_at(window.slot("AC/20 in the right torso"));
    window.keys(&[Key::Enter]);
    window.click_nth("Split", 0);
    window.click("1 in the right arm, 9 in the right torso");
    assert!(window.has_fitted("AC/20 in the right arm") && window.has_fitted("AC/20 in the right torso"));
    window.assert_shows(&[LEGAL, "Slots: 16 free"]);
    window.click("Record sheet…");
    assert!(window.has_dialog() && window.shows("Donjon DJ-9 Custom"));
}
