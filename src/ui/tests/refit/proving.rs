//! The proving ground, and Suggest a refit.

use super::{HALBERD, LEGAL, lab_with, refitting, rig_first_machine};
use crate::megamek::unit_file;
use crate::staff::half_built_mek;
use crate::ui::tests::driver::{OfferTerms, Window};

#[test]
fn battles_show_that_a_mek_is_worse_without_its_guns_and_wait_while_it_has_faults() {
    let mut window = lab_with(HALBERD);
    window.click("Proving ground");
    window.assert_shows(&["Four of this design against an equal enemy", "Change the design"]);
    assert!(window.is_at_rest());

    window.fit("Large Laser", "Empty slot 12 in the left arm");
    window.assert_shows(&["The battles begin when the design has no faults."]);

    window.click_and_go_on("Clear");
    window.wait_for("Worse: −");
    window.click("Stop");
    assert!(window.text("Worse: −").ends_with("points"));
    assert_eq!(window.layout_faults(0), [""; 0]);
    assert!(window.is_at_rest());
}

#[test]
fn the_figures_stay_while_the_order_is_looked_at() {
    let (mut window, _) = refitting(HALBERD);
    window.trade_the_ppc();
    window.click_and_go_on("Proving ground");
    window.wait_for(" points");
    window.click("Stop");
    let battles = window.text("battles each");

    window.click_each(&["Order the refit…", "Cancel"]);
    assert!(window.is_at_rest());
    assert_eq!(window.text("battles each"), battles);
}

#[test]
fn a_machine_under_contract_is_tried_in_its_lance_against_either_enemy() {
    let mut window = Window::serving(OfferTerms::PLAIN);
    window.change_campaign(|campaign| {
        rig_first_machine(campaign, HALBERD);
    });
    let enemy = window.snapshot().contract().unwrap().offer.enemy.name.clone();
    window.go("Refit");
    window.click_row(0);
    window.click("Proving ground");
    window.assert_shows(&[&format!("Alpha Lance against {enemy}")]);
    window.click("Typical");
    window.assert_shows(&["Alpha Lance against an equal enemy"]);
}

#[test]
fn a_suggested_refit_is_put_on_the_bench_as_a_legal_design() {
    // A few battles are enough to show that a Mek with one gun is better off with more.
    let mut window = Window::open();
    window.drop_new("bare.mtf", unit_file(&half_built_mek()).text);
    window.click("Proving ground");
    window.enter("Budget of the refit", "0");
    window.click_and_go_on("Suggest a refit");
    window.wait_for("No refit that can be done here within the budget");

    window.enter("Budget of the refit", "3000000");
    window.click_and_go_on("Suggest a refit");
    window.wait_for("Wins +");
    window.click_and_go_on("Use suggestion 1");
    window.wait_for("battles each");
    window.assert_shows(&[LEGAL]);
}
