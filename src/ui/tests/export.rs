//! Files for MegaMek and for spreadsheets, and the result of a battle that is played elsewhere.

use std::sync::Arc;

use eframe::egui::{Key, Modifiers, Role};

use super::driver::{OfferTerms, Window};
use crate::roster::Machine;

const LIST: &str = "Path of a .mul file";
const TABLE: &str = "Path of a .csv file";

fn open_result(window: &mut Window) {
    window.click_each(&["Play elsewhere", "Enter the result…"]);
}

#[test]
fn the_roster_and_the_ledger_go_to_csv_and_no_file_is_replaced_unasked() {
    let mut window = Window::example("Harrow Lancers");
    for (screen, item, name, heading) in [
        ("People", "Roster of people…", "people", "\"Salary\""),
        ("People", "Roster of units…", "units", "\"Chassis\""),
        ("Finances", "Ledger…", "new/ledger", "\"Balance\""),
    ] {
        window.go(screen);
        window.click_each(&["Export CSV", item]);
        window.type_path(TABLE, name);
        window.click("Export");
        assert!(window.shows("Exported to") && window.read(&format!("{name}.csv")).contains(heading));
    }
    assert_eq!(window.read("units.csv").lines().count(), 13);

    window.click_each(&["Export CSV", "Ledger…"]);
    window.type_path(TABLE, "units.csv/inside.csv");
    window.click("Export");
    assert!(window.shows("could not be made"));
    window.type_path(TABLE, "units.csv");
    window.click("Export");
    assert!(window.shows("would be replaced") && window.read("units.csv").contains("Chassis"));
    window.click("Replace");
    assert!(window.read("units.csv").contains("Balance"));
}

#[test]
fn a_formation_goes_to_a_list_with_its_unit_files_and_never_over_the_save() {
    let mut window = Window::example("Harrow Lancers");
    let saved = window.save("Harrow Lancers");
    window.go("TO&E");
    window.click_row(1);
    window.click("Export…");
    window.type_path(LIST, "Harrow Lancers.ron");
    window.click("Export");
    assert!(window.shows("4 units exported") && window.shows("data/mekfiles") && window.shows(".mtf"));
    window.click("Done");
    assert_eq!(window.read("Harrow Lancers.ron.mul").matches("<pilot ").count(), 4);
    assert_eq!(window.campaign_in("Harrow Lancers.ron"), saved);
}

#[test]
fn a_result_is_entered_by_hand_and_outlasts_a_closed_dialog() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let saved = window.save("Harrow Lancers");
    open_result(&mut window);
    let first = window.controls("Kills of ").remove(0);
    window.click("Victory");
    window.enter(&first, "1");
    assert!(window.is_disabled("Apply the result") && window.shows("more than the other side lost"));
    window.give_fate(1, "Engine destroyed");
    window.give_fate(window.enemy_rows()[0], "Crushed");

    window.click_row(0);
    window.enter(&first.replace("Kills", "Crew hits"), "2");
    window.enter("Armour of the head", "1");
    window.enter("Structure of the left arm", "0");
    window.click("1. Life support in the head");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.save("Harrow Lancers"), saved);

    open_result(&mut window);
    assert!(window.shows("1 unit of yours, and 1 unit of the enemy's"));
    window.click("Apply the result");
    for text in [
        "Debrief:",
        "Victory",
        "field held",
        "Recovered: engine destroyed",
        ", 2 hits",
    ] {
        assert!(window.shows(text), "{text}");
    }
    window.go("Repairs");
    assert!(window.rows().len() == 2 && window.shows("left arm") && window.shows("Life support"));
}

#[test]
fn a_battle_goes_to_megamek_and_its_record_comes_back_to_be_confirmed() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.click_each(&["Play elsewhere", "Export for MegaMek…"]);
    window.type_path(LIST, "out/fight.mul");
    window.click("Export");
    assert!(window.shows("data/boards") && window.read("out/fight.board").starts_with("size "));
    window.click("Done");

    let [own, enemy] = ["out/fight.mul", "out/fight enemy.mul"].map(|name| {
        let list = window.read(name);
        list[list.find("<entity").unwrap()..list.find("</unit>").unwrap()].to_owned()
    });
    assert!(own.contains("deploymentZone=\"2\"") && enemy.contains("deploymentZone=\"6\""));
    let own = own.replacen("<pilot ", "<pilot hits=\"3\" ", 1);
    let record = format!("<record><survivors>{own}</survivors><devastated>{enemy}</devastated></record>");
    std::fs::write(window.path("after.mul"), record).unwrap();

    open_result(&mut window);
    window.type_path(LIST, "out/fight.mul");
    window.click("Read MegaMek's file");
    assert!(window.shows("a plain list"));
    window.type_path(LIST, "after.mul");
    window.click("Read MegaMek's file");
    assert!(window.shows("does not say who won") && !window.shows("Debrief:") && window.count(Role::Row) > 4);
    window.click("Apply the result");
    let enemies = enemy.matches("<entity").count();
    assert!(window.shows("Victory") && window.shows(&format!("{enemies} of {enemies}")) && window.shows(", 3 hits"));
}

#[test]
fn a_formation_that_is_exported_and_imported_has_the_same_units_pilots_and_damage() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.strip_head_armour(2);
    let sent: Vec<_> = (2..6).map(|row| window.cells(row)).collect();
    window.click_row(1);
    window.click("Export…");
    window.type_path(LIST, "out/alpha.mul");
    window.click_each(&["Export", "Done"]);

    let mut other = Window::open();
    other.drop_file(window.path("out/alpha.mul"));
    other.wait_for("Every unit was found");
    other.click("Start this campaign");
    other.go("TO&E");
    assert_eq!(
        (1..other.count(Role::Row))
            .map(|row| other.cells(row))
            .collect::<Vec<_>>(),
        sent
    );
    other.click_row(1);
    other.assert_shows(&["Head: armour 0 of 9"]);
}

#[test]
fn names_stay_text_in_a_list_and_in_a_spreadsheet_and_never_steer_a_path() {
    const PILOT: &str = "=1+1 <b> & \"Co\"";
    let mut window = Window::with_example(|campaign| {
        campaign.rigged_person("Carys Varga").name = PILOT.into();
        let is_ravelin = |machine: &Machine| machine.design.blueprint().chassis == "Ravelin";
        let (id, _) = campaign
            .roster()
            .machines()
            .find(|(_, machine)| is_ravelin(machine))
            .unwrap();
        let machine = campaign.rigged_roster().machine_mut(id).unwrap();
        let mut blueprint = machine.design.blueprint().clone();
        blueprint.chassis = "../../Ravelin".into();
        machine.design = Arc::new(blueprint.try_into().unwrap());
    });
    window.go("TO&E");
    window.click_row(1);
    window.click("Export…");
    window.type_path(LIST, "a/b/alpha.mul");
    window.click_each(&["Export", "Done"]);
    let list = window.read("a/b/alpha.mul");
    assert!(
        roxmltree::Document::parse(&list)
            .unwrap()
            .descendants()
            .any(|node| node.attribute("name") == Some(PILOT))
    );
    let files = walkdir::WalkDir::new(window.path(""))
        .into_iter()
        .flatten()
        .map(|file| file.into_path());
    let written: Vec<_> = files
        .filter(|path| path.to_string_lossy().contains("Ravelin"))
        .collect();
    assert!(
        written.len() == 1 && written[0].parent() == Some(&window.path("a/b")),
        "{written:?}"
    );

    window.go("People");
    window.click_each(&["Export CSV", "Roster of people…"]);
    window.type_path(TABLE, "people.csv");
    window.click("Export");
    let mut rows = csv::Reader::from_path(window.path("people.csv"))
        .unwrap()
        .into_records()
        .flatten();
    assert!(rows.any(|row| row.iter().any(|cell| cell == format!("'{PILOT}"))));
}
