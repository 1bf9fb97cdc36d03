//! The workshop's parts, store and designs. The first two machines of the Lancers are made Halberds here.

use eframe::egui::{Key, Modifiers};

use super::driver::{Window, numbers};
use crate::campaign::{Campaign, WorkshopCommand};
use crate::roster::{Machine, MachineId};
use crate::unit::Location;
use crate::workshop::tests::{HALBERD, design, halberd_with_a_laser, hit, hit_engine};

fn with_halberds(change: impl FnOnce(&mut Campaign, [MachineId; 2])) -> Window {
    let mut window = Window::with_example(|campaign| {
        let ids: Vec<_> = campaign.roster().machines().map(|(id, _)| id).collect();
        for &id in &ids[..2] {
            campaign.rig_design(id, &design(HALBERD));
        }
        change(campaign, [ids[0], ids[1]]);
    });
    window.go("Repairs");
    window
}

fn machine(campaign: &mut Campaign, id: MachineId) -> &mut Machine {
    campaign.rigged_roster().machine_mut(id).unwrap()
}

/// Gives a row's last two cells, which are its date and its state.
fn outlook(window: &Window, row: usize) -> String {
    let cells = window.cells(row);
    cells[cells.len() - 2..].join(", ")
}

fn select_part(window: &mut Window, name: &str) {
    window.click("Store");
    window.type_into("Search", name);
    window.click_row(0);
}

#[test]
fn an_engine_hit_says_what_it_waits_for_on_the_screen_and_on_the_desk() {
    let mut window = with_halberds(|campaign, [id, _]| hit_engine(machine(campaign, id), 3));
    window.click("Repair all");
    assert_eq!(outlook(&window, 0), "8 Jan 3025, Waits for parts");
    window.assert_shows(&["Engine parts are due on 8 January 3025. It cannot fight as it is."]);
    window.click("Store");
    window.assert_shows(&["for the Halberd HB-2", "8 Jan 3025"]);
    window.go("Desk");
    window.assert_shows(&["The Halberd HB-2 is out of action, and waits for parts until 8 January 3025."]);
    window.pass_days(7);
    window.assert_shows(&["The Halberd HB-2 is repaired."]);
}

#[test]
fn a_spare_is_bought_takes_its_price_off_a_repair_and_is_sold_for_half() {
    let mut window = with_halberds(|campaign, [id, _]| hit(machine(campaign, id), "PPC", Location::LeftArm));
    let cash = window.cash();
    select_part(&mut window, "PPC");
    assert!(window.is_disabled("Sell one"));
    window.click("Buy one");
    assert_eq!((window.cells(0)[1].as_str(), window.cash()), ("1", cash - 200_000));

    window.click("Repair all");
    assert_eq!(numbers(&window.text("C-bills of work"))[0], 0);
    window.assert_shows(&["From the store"]);
    window.click_each(&["Stop repairs", "Store", "Sell one"]);
    assert_eq!(window.cash(), cash - 100_000);
}

#[test]
fn a_write_off_is_stripped_and_the_line_can_be_changed_and_changed_back() {
    let mut window = with_halberds(|campaign, [cored, dented]| {
        let cored = machine(campaign, cored);
        cored.condition.destroy_location(&cored.design, Location::CenterTorso);
        machine(campaign, dented).condition.set_armor(Location::Head, false, 0);
    });
    let work = |window: &Window| [0, 1].map(|row| window.cells(row).remove(1));
    assert_eq!(outlook(&window, 0), "–, Beyond repair");
    window.click_each(&["Repair all", "Strip…", "Strip"]);
    assert!(work(&window) == ["Repair", "Strip"] && window.is_disabled("Later"));
    window.click("First");
    assert_eq!(work(&window), ["Strip", "Repair"]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(work(&window), ["Repair", "Strip"]);

    window.pass_days(1);
    assert_eq!(outlook(&window, 0), "3 Jan 3025, In pieces");
    window.pass_days(1);
    select_part(&mut window, "PPC");
    assert_eq!(window.cells(0)[1], "2");
    window.go("Desk");
    window.assert_shows(&["The Halberd HB-2 is stripped"]);
}

#[test]
fn a_kept_design_is_ordered_cancelled_ordered_again_and_deleted() {
    let mut window = with_halberds(|campaign, _| {
        campaign
            .apply(WorkshopCommand::SaveDesign(halberd_with_a_laser()))
            .unwrap();
    });
    let cash = window.cash();
    window.click("Designs");
    window.assert_shows(&["Class B (field) · Ready 2 Jan 3025"]);
    window.click_each(&["Order this refit", "Work"]);
    assert_eq!(
        (outlook(&window, 0).as_str(), window.cash()),
        ("2 Jan 3025, Ordered", cash - 100_000)
    );
    window.assert_shows(&["Fit Large Laser for PPC in the left arm"]);
    window.click("Cancel the refit");
    assert!(window.rows().is_empty() && window.cash() == cash);

    window.click_each(&["Designs", "Order this refit"]);
    window.pass_days(1);
    window.click_each(&["Delete…", "Delete"]);
    assert_eq!(window.cells(0).pop().unwrap(), "Not kept");
    window.click("Keep this design");
    assert_eq!(window.cells(0).pop().unwrap(), "Legal");
}
