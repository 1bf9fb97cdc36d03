//! The MegaMek folder and the browser.

use eframe::egui::{Key, Modifiers, Role};

use super::driver::Window;

/// Makes a folder of a board, a bad file, a fan's design and Stilts numbered from 100, each a year later from 2926.
fn with_folder(stilts: usize) -> Window {
    let mut window = Window::open();
    let folder = window.path("megamek");
    let stilt = |model: &str, year: usize| {
        format!("era:{year}\n")
            + &include_str!("../../../tests/fixtures/Stilt ST-1.mtf")
                .replace("ST-1", model)
                .replace("era:", "old:")
    };
    std::fs::create_dir_all(folder.join("unofficial")).unwrap();
    for nth in 0..stilts {
        std::fs::write(
            folder.join(format!("{nth}.mtf")),
            stilt(&format!("N{}", 100 + nth), 2926 + nth),
        )
        .unwrap();
    }
    std::fs::write(folder.join("unofficial/fan.mtf"), stilt("Fan", 3000)).unwrap();
    std::fs::write(folder.join("torn.mtf"), "nonsense").unwrap();
    std::fs::write(folder.join("Salt Flats.board"), "size 40 40\nend").unwrap();
    choose(&mut window, "megamek");
    window.wait_for(&format!("{} designs and 1 board", stilts + 1));
    window
}

fn choose(window: &mut Window, folder: &str) {
    window.click("Choose folder…");
    window.type_into("Path of a folder", window.path(folder).to_str().unwrap());
    window.click_and_go_on("Use this folder");
}

fn stilts(window: &Window) -> Vec<String> {
    window
        .rows()
        .into_iter()
        .filter(|row| row.starts_with("Stilt"))
        .collect()
}

#[test]
fn the_folder_is_remembered_until_it_is_forgotten_and_a_missing_one_is_named() {
    let mut window = with_folder(2);
    window.click("1 file skipped…");
    assert!(window.shows("torn.mtf") && window.shows("it has no"));
    window.click("Done");
    choose(&mut window, "mistyped");
    window.wait_for("mistyped: there is no such folder. The designs read earlier are in use.");

    let mut window = window.restart();
    window.wait_for("3 designs and 1 board");
    std::fs::remove_dir_all(window.path("megamek")).unwrap();
    let mut window = window.restart();
    window.wait_for("megamek: there is no such folder. The built-in designs are in use.");
    window.click("Forget");
    let window = window.restart();
    assert!(window.shows("None, so Muster's own designs"));

    std::fs::write(window.path("config/settings.ron"), "(megamek_folder: 7").unwrap();
    assert!(window.restart().shows("settings.ron: the settings are damaged"));
}

#[test]
fn the_folder_gives_the_force_the_enemy_and_the_board() {
    let mut window = with_folder(2);
    window.click("Start campaign");
    window.go("TO&E");
    assert!(window.shows("Stilt N10") && !window.shows("Stilt Fan"));
    window.click_as(Role::Tab, "Close");
    window.click("Close without saving");

    window.click_as(Role::Row, "Harrow Lancers");
    window.go("Rules");
    window.click("Use the folder's boards");
    window.sign_and_advance_to_battle();
    assert!(window.shows("The board “Salt Flats”") && window.shows("Stilt N10"));
}

#[test]
fn the_browser_searches_filters_and_sorts_and_draws_only_what_is_in_view() {
    let mut window = with_folder(300);
    window.click_as(Role::Row, "Harrow Lancers");
    window.go("Rules");
    window.click("Game master mode");
    window.go("TO&E");
    window.click("Add unit…");
    window.type_into("Search designs", "mek STILT");
    assert!(window.shows("100 designs; 201 others filtered out") && (5..30).contains(&stilts(&window).len()));
    assert_eq!(stilts(&window)[0], "Stilt N100");
    for _ in 0..2 {
        window.click_heading("Year");
    }
    assert_eq!(stilts(&window)[0], "Stilt N199");

    window.click("Clear filters");
    assert!(window.shows("301 designs") && stilts(&window)[0] == "Stilt N399");
    window.type_into("Tons from", "25");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("No design matches"));
    window.click("Clear filters");
    window.click_as(Role::ComboBox, "Source");
    window.click_as(Role::Button, "Unofficial");
    assert_eq!(stilts(&window), ["Stilt Fan"]);
    window.click_as(Role::Row, "Stilt Fan");
    window.click("Add without paying");
    assert!(window.shows("Stilt Fan") && !window.shows("Clear filters"));
}
