//! Files for MegaMek and for spreadsheets, and the result of a battle that is played elsewhere.

use eframe::egui::{Key, Modifiers, Role};

use crate::driver::Window;

const LIST: &str = "Path of a .mul file";
const TABLE: &str = "Path of a .csv file";

fn give_path(window: &mut Window, field: &str, name: &str) {
    window.type_into(field, window.path(name).to_str().unwrap());
}

fn set(window: &mut Window, field: &str, text: &str) {
    window.type_into(field, text);
    window.press(Modifiers::NONE, Key::Enter);
}

fn at_a_briefing() -> Window {
    let mut window = Window::example("Harrow Lancers");
    window.sign_and_advance_to_battle();
    window
}

fn open_result(window: &mut Window) {
    ["Play elsewhere", "Enter the result…"].into_iter().for_each(|it| window.click(it));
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
        ["Export CSV", item].into_iter().for_each(|it| window.click(it));
        give_path(&mut window, TABLE, name);
        window.click("Export");
        assert!(window.shows("Exported to") && window.saved(&format!("{name}.csv")).contains(heading));
    }
    assert_eq!(window.saved("units.csv").lines().count(), 13);

    ["Export CSV", "Ledger…"].into_iter().for_each(|it| window.click(it));
    give_path(&mut window, TABLE, "units.csv/inside.csv");
    window.click("Export");
    assert!(window.shows("could not be made"));
    give_path(&mut window, TABLE, "units.csv");
    window.click("Export");
    assert!(window.shows("would be replaced") && window.saved("units.csv").contains("Chassis"));
    window.click("Replace");
    assert!(window.saved("units.csv").contains("Balance"));
}

#[test]
fn a_formation_goes_to_a_list_with_its_unit_files_and_never_over_the_save() {
    let mut window = Window::example("Harrow Lancers");
    let saved = window.save("Harrow Lancers");
    window.go("TO&E");
    window.click_row(1);
    window.click("Export…");
    give_path(&mut window, LIST, "Harrow Lancers.ron");
    window.click("Export");
    assert!(window.shows("4 units exported") && window.shows("data/mekfiles") && window.shows(".mtf"));
    window.click("Done");
    assert_eq!(window.saved("Harrow Lancers.ron.mul").matches("<pilot ").count(), 4);
    assert_eq!(window.saved("Harrow Lancers.ron"), saved);
}

#[test]
fn a_result_is_entered_by_hand_and_outlasts_a_closed_dialog() {
    let mut window = at_a_briefing();
    let saved = window.save("Harrow Lancers");
    open_result(&mut window);
    let (fates, first) = (window.controls("Fate of "), window.controls("Kills of ").remove(0));
    window.click("Victory");
    set(&mut window, &first, "1");
    assert!(window.is_disabled("Apply the result") && window.shows("more than the other side lost"));
    window.click(&fates[1]);
    window.click("Engine destroyed");
    let enemy = window.rows().iter().position(|row| row.starts_with("Enemy: ")).unwrap();
    window.click(&fates[enemy]);
    window.click("Blown apart by an explosion");

    window.click_row(0);
    set(&mut window, &first.replace("Kills", "Crew hits"), "2");
    set(&mut window, "Armour of the head", "1");
    set(&mut window, "Structure of the left arm", "0");
    window.click("1. Life support in the head");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.save("Harrow Lancers"), saved);

    open_result(&mut window);
    assert!(window.shows("1 unit of yours, and 1 unit of the enemy's"));
    window.click("Apply the result");
    for text in ["Debrief:", "Victory", "field held", "Recovered: engine destroyed", ", 2 hits"] {
        assert!(window.shows(text), "{text}");
    }
    window.go("Repairs");
    assert!(window.rows().len() == 2 && window.shows("left arm") && window.shows("Life support"));
}

#[test]
fn a_battle_goes_to_megamek_and_its_record_comes_back_to_be_confirmed() {
    let mut window = at_a_briefing();
    ["Play elsewhere", "Export for MegaMek…"].into_iter().for_each(|it| window.click(it));
    give_path(&mut window, LIST, "out/fight.mul");
    window.click("Export");
    assert!(window.shows("data/boards") && window.saved("out/fight.board").starts_with("size "));
    window.click("Done");

    let [own, enemy] = ["out/fight.mul", "out/fight enemy.mul"].map(|name| {
        let list = window.saved(name);
        list[list.find("<entity").unwrap()..list.find("</unit>").unwrap()].to_owned()
    });
    assert!(own.contains("deploymentZone=\"2\"") && enemy.contains("deploymentZone=\"6\""));
    let own = own.replacen("<pilot ", "<pilot hits=\"3\" ", 1);
    let record = format!("<record><survivors>{own}</survivors><devastated>{enemy}</devastated></record>");
    std::fs::write(window.path("after.mul"), record).unwrap();

    open_result(&mut window);
    give_path(&mut window, LIST, "out/fight.mul");
    window.click("Read MegaMek's file");
    assert!(window.shows("a plain list"));
    give_path(&mut window, LIST, "after.mul");
    window.click("Read MegaMek's file");
    assert!(window.shows("does not say who won") && !window.shows("Debrief:") && window.count(Role::Row) > 4);
    window.click("Apply the result");
    let enemies = enemy.matches("<entity").count();
    assert!(window.shows("Victory") && window.shows(&format!("{enemies} of {enemies}")) && window.shows(", 3 hits"));
}
