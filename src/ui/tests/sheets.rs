//! Full record sheets, and their printing.

use eframe::egui::{Key, Modifiers};

use super::driver::{OfferTerms, Window};
use crate::report::sheet::tests::pages_of;
use crate::save::{PaperChoice, Settings};
use crate::unit::{Catalogue, Location, Slot, UnitKind};

const PATH: &str = "Path of a .pdf file";

/// Saves from the dialog that is open, and returns the text of each page.
fn print_to(window: &mut Window, name: &str, verb: &str) -> Vec<String> {
    window.type_path(PATH, name);
    window.click_and_go_on(verb);
    window.wait_until("the PDF", |window| !window.has_dialog());
    window.wait_for(&format!("{name}.pdf"));
    pages_of(&std::fs::read(window.path(&format!("{name}.pdf"))).unwrap())
}

fn close(window: &mut Window) {
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.has_dialog());
}

#[test]
fn a_machine_s_full_sheet_has_its_slots_and_damage_and_is_printed() {
    let mut pilot = String::new();
    let mut window = Window::with_example(|campaign| {
        let id = campaign.toe().combat_formations().next().unwrap().1.members()[0];
        let machine = campaign.roster().machine(id).unwrap();
        pilot = campaign.roster().crew_of(machine).unwrap().full_name();
        let mut condition = machine.condition.clone();
        condition.hit(&machine.design, Slot::in_mek(Location::Head, 1));
        condition.destroy_location(&machine.design, Location::LeftArm);
        let mut live = campaign.snapshot();
        live.roster.machine_mut(id).unwrap().condition = condition;
        campaign.restore(live);
    });
    window.go("TO&E");
    window.click_row(2);
    window.click("Record sheet…");
    window.assert_shows(&[
        "CRITICAL SLOTS",
        "Hit: Sensors",
        "Left arm, lost",
        "every shot is at +2",
        "Heat 14. Walking MP: −2. To hit: +2. Avoid shutdown: 4+.",
        "Inner Sphere",
    ]);
    window.click("Print…");
    assert!(!window.shows("Roster only"));
    let pages = print_to(&mut window, "one", "Save the PDF");
    assert!(pages.len() == 1 && pages[0].contains(&pilot) && pages[0].contains("LA lost"));
}

#[test]
fn a_formation_and_the_force_are_printed_and_the_paper_is_remembered() {
    let mut window = Window::example("Harrow Lancers");
    window.go("TO&E");
    window.click_row(1);
    window.click_each(&["Print…", "Letter"]);
    let pages = print_to(&mut window, "new/lance", "Save the PDF");
    assert!(pages.len() == 5 && pages[0].starts_with("Alpha Lance"));
    let file = std::fs::read(window.path("new/lance.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&file).contains("[0 0 612 792]"));

    let settings = Settings::load(&window.path("config/settings.ron")).unwrap();
    assert_eq!(settings.paper, PaperChoice::Letter);

    window.click_row(0);
    window.click_each(&["Print…", "Roster only"]);
    window.type_path(PATH, "new/lance");
    assert!(window.shows("will be replaced"));
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.has_dialog() && std::fs::read(window.path("new/lance.pdf")).unwrap() == file);
    let pages = print_to(&mut window, "new/lance", "Replace");
    assert!(pages.len() == 1 && pages[0].contains("Charlie Lance · 4 units"));
    let file = std::fs::read(window.path("new/lance.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&file).contains("[0 0 612 792]"));

    window.click("Print…");
    window.type_path(PATH, "new/lance.pdf/inside");
    window.click_and_go_on("Save the PDF");
    window.wait_for("could not be made");
    close(&mut window);
}

#[test]
fn both_sides_of_a_battle_have_sheets_before_it_and_after() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let campaign = window.snapshot();
    let line_up = campaign.line_up().unwrap();
    window.click_nth("Record sheet of ", 0);
    window.assert_shows(&["CRITICAL SLOTS", "Alpha Lance"]);
    close(&mut window);

    window.click_each(&["Play elsewhere", "Print record sheets…"]);
    let text = print_to(&mut window, "battle", "Save the PDF").concat();
    assert_eq!(text.matches("Roster · ").count(), 2);
    for entrant in &line_up.entrants {
        assert!(text.contains(&entrant.design.name()) && text.contains(&entrant.pilot));
    }

    window.click("Fight");
    window.click("Units");
    let after = window.snapshot();
    let record = after.history().battles[0].record.as_ref().unwrap();
    let names = crate::report::names(&record.setup);
    for index in [0, names.len() - 1] {
        window.click_unseen(&names[index]);
        assert!(window.has_dialog() && window.shows(&record.setup.entrants[index].design.name()));
        close(&mut window);
    }
}

#[test]
fn the_market_shows_the_full_sheet_of_what_is_for_sale() {
    let mut window = Window::example("Harrow Lancers");
    window.go("Market");
    window.click_row(0);
    window.click("Record sheet…");
    assert!(window.has_dialog() && window.shows("Print…"));
}

#[test]
fn a_skirmish_has_a_sheet_for_every_kind_and_prints_both_sides() {
    let mut window = super::replay::skirmish();
    let mut names = Vec::new();
    for kind in UnitKind::ALL.into_iter().filter(|kind| kind.fights()) {
        let design = Catalogue::built_in()
            .designs()
            .iter()
            .find(|design| design.kind() == kind);
        names.push(design.unwrap().name());
    }
    for (index, name) in names.iter().enumerate() {
        super::replay::add(&mut window, ["Blue", "Red"][index % 2], name);
    }
    for name in &names {
        window.click_and_go_on(name);
        window.wait_for("ARMOUR");
        assert!(window.shows(": armour "), "{name}");
        window.click_and_go_on("Close");
        window.wait_until("the skirmish", |window| !window.has_dialog());
    }
    window.click_and_go_on("Print…");
    window.wait_for("Roster only");
    let text = print_to(&mut window, "skirmish", "Save the PDF").concat();
    assert!(names.iter().all(|name| text.matches(name).count() == 2));
}
