//! Watching battles, their debriefs and pages, and skirmishes.

use eframe::egui::{Key, Modifiers, Role, vec2};

use super::driver::Window;

const SKIRMISH_ENDINGS: [&str; 3] = ["Blue wins", "a draw", "Red wins"];

const MAP: &str = "Map of the battlefield";

fn briefing() -> Window {
    let mut window = Window::example("Harrow Lancers");
    window.sign_and_advance_to_battle();
    window
}

/// Opens the replay of two Meks a side that fight to the end, paused on the first move.
fn replay() -> Window {
    let mut window = skirmish();
    for design in ["Maul ML-1", "Halberd HB-2"] {
        add(&mut window, "Blue", design);
    }
    for design in ["Glaive GL-5", "Whippet WP-2"] {
        add(&mut window, "Red", design);
    }
    window.click_and_go_on("Watch a battle");
    window.wait_for("Show the result");
    window.click_each(&["Show the result", "Log"]);
    // The first line of the log is the initiative.
    window.click_row(1);
    window
}

fn key(window: &mut Window, key: Key) {
    window.press(Modifiers::NONE, key);
}

/// Returns the replay's caption, such as "Round 3 · movement".
fn moment(window: &Window) -> String {
    window
        .texts("Round ")
        .into_iter()
        .find(|text| text.contains('·'))
        .unwrap_or_else(|| "the start".into())
}

fn step_until(window: &mut Window, text: &str) {
    for _ in 0..400 {
        if window.shows(text) {
            return;
        }
        key(window, Key::ArrowRight);
    }
    panic!("no step showed {text}");
}

/// Returns the number that a label begins with, after this text.
fn number_after(window: &Window, text: &str) -> u32 {
    let label = window
        .controls(text)
        .into_iter()
        .chain(window.texts(text))
        .next()
        .unwrap();
    let digits = label.split_once(text).unwrap().1.replace(',', "");
    digits
        .split(|letter: char| !letter.is_ascii_digit())
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn a_replay_steps_plays_and_scrubs_and_rests_while_it_is_paused() {
    let mut window = replay();
    assert!(moment(&window) == "Round 1 · movement" && window.is_at_rest());
    window.click("Step back");
    assert!(window.shows("The initiative goes to "));
    window.click("Step back");
    assert!(window.shows("Before the first round") && window.shows("THE TWO SIDES") && window.is_disabled("Step back"));
    window.click_each(&["Step forward", "Step forward"]);
    assert!(window.shows("WHY THIS MOVE"));
    window.click("Next round");
    key(&mut window, Key::PageDown);
    assert_eq!(moment(&window), "Round 3 · movement");
    window.click("Previous round");
    key(&mut window, Key::ArrowLeft);
    assert!(moment(&window).starts_with("Round 1"));

    window.click("Whole map");
    let moved = window.place_of("Whippet on the map");
    key(&mut window, Key::Home);
    assert_ne!(window.place_of("Whippet on the map"), moved);

    window.pick("Speed", "2×");
    key(&mut window, Key::Space);
    assert!(!window.is_at_rest() && window.shows("Pause"));
    window.click("Pause");
    let paused = moment(&window);
    assert!(window.is_at_rest() && paused != "the start" && moment(&window) == paused);

    let middle = window.place_of("Timeline");
    window.drag(middle, middle + vec2(400.0, 0.0));
    assert!(window.is_disabled("Step forward") && window.is_at_rest());
    window.drag(middle, middle - vec2(400.0, 0.0));
    assert_eq!(moment(&window), "the start");

    let point = window.controls("Turning point. Round ").pop().unwrap();
    assert!(
        point.contains("% of the strength") || point.contains("the lead"),
        "{point}"
    );
    window.click(&point);
    assert!(
        point.contains(&format!("{}:", moment(&window).split(" ·").next().unwrap())),
        "{point}"
    );
    window.click("To the debrief");
    assert!(window.shows("Debrief: skirmish"));
}

#[test]
fn a_move_a_shot_and_a_unit_each_explain_themselves() {
    let mut window = replay();
    window.assert_shows(&["Chosen", "Runner-up", "Progress", "Total"]);
    assert!(
        window.place_of("Total").y < window.row(0).y,
        "the total is above the log, and not clipped"
    );
    let second = window.rows().swap_remove(2);
    window.click_row(2);
    assert_eq!(window.texts(&second).len(), 1, "it is the headline");

    step_until(&mut window, "THIS SHOT");
    let needed = number_after(&window, "Two dice: ");
    let ways = (1..=6)
        .flat_map(|a| (1..=6).map(move |b| a + b))
        .filter(|&sum| sum >= needed)
        .count();
    assert_eq!(
        number_after(&window, "Needed, a chance of "),
        (ways as f32 / 0.36).round() as u32
    );
    assert!(window.shows("Skill") && window.shows("Rolled, "));

    // A unit that is damaged at the end has a fresh sheet at the start.
    key(&mut window, Key::End);
    let hurt = window
        .controls("")
        .into_iter()
        .find(|text| text.ends_with("% left") && !text.ends_with("100% left"))
        .unwrap();
    window.click(&hurt);
    let worn = window.texts(": armour ");
    window.click("Full record sheet…");
    assert!(window.shows("CRITICAL SLOTS"));
    for location in &worn {
        assert_eq!(window.texts(location).len(), 2, "both sheets have {location}");
    }
    window.click("Close");
    key(&mut window, Key::Home);
    assert!(!worn.is_empty() && window.texts(": armour ") != worn && window.is_disabled("Last move"));
    key(&mut window, Key::Escape);
    assert!(!window.shows("ARMOUR"));

    key(&mut window, Key::PageDown);
    key(&mut window, Key::PageDown);
    let name = hurt.split(':').next().unwrap();
    window.click(&format!("{name} on the map"));
    window.click("Last move");
    assert!(
        window.shows("WHY THIS MOVE")
            && window
                .texts(name)
                .iter()
                .any(|text| text.starts_with(name) && text.ends_with('.'))
    );
}

#[test]
fn the_map_zooms_and_pans_by_button_key_and_mouse_and_has_a_legend() {
    let mut window = replay();
    window.click("Whole map");
    let tokens = |window: &Window| {
        window
            .controls("")
            .into_iter()
            .filter(|text| text.ends_with("on the map"))
            .collect()
    };
    let all: Vec<_> = tokens(&window);
    assert!(window.is_disabled("Zoom out"));
    let home = window.place_of(&all[0]);
    window.click("Zoom in");
    for _ in 0..3 {
        key(&mut window, Key::Plus);
    }
    assert!(
        tokens(&window).len() < all.len(),
        "the edges, where the units start, are out of view"
    );
    for _ in 0..3 {
        key(&mut window, Key::Minus);
    }
    window.click("Pan north");
    for _ in 0..3 {
        key(&mut window, Key::W);
    }
    let north = window.place_of(&all[0]);
    let middle = window.place_of(MAP);
    window.drag(middle, middle - vec2(0.0, 10.0));
    assert!((north.y - window.place_of(&all[0]).y - 10.0).abs() < 0.5);
    key(&mut window, Key::Num0);
    assert_eq!(window.place_of(&all[0]), home);
    for _ in 0..5 {
        key(&mut window, Key::PageDown);
    }
    window.click("Follow the action");
    assert!(!window.is_disabled("Zoom out"), "it has closed in on the fight");
    window.click("Legend");
    window.assert_shows(&[
        "Cliff",
        "Mek",
        "Red is hollow",
        "Prone",
        "Crippled",
        "Airborne",
        "Wreck",
    ]);
}

#[test]
fn a_battle_that_is_watched_first_gives_nothing_away_and_ends_as_it_would_have() {
    let mut window = briefing();
    window.click("Watch");
    window.click("Pause");
    let spoilers = [
        "Debrief",
        "Victory",
        "Defeat",
        "Draw in",
        "Turning point",
        "Other battles",
        "Save as a page",
    ];
    assert!(window.shows(MAP) && !spoilers.iter().any(|text| window.shows(text)));
    assert!(
        window.place_of("To the start").x < 100.0,
        "it covers the rail and the cash"
    );
    let seen = moment(&window);
    let middle = window.place_of("Timeline");
    window.drag(middle, middle + vec2(400.0, 0.0));
    key(&mut window, Key::End);
    assert_eq!(moment(&window), seen, "what has not been seen cannot be scrubbed to");

    window.pick("Speed", "16×");
    window.click("Play");
    window.wait_for("To the debrief");
    assert!(window.shows("Save as a page") && window.is_disabled("Step forward") && window.is_at_rest());
    window.click("To the debrief");

    let mut instant = briefing();
    let mut impatient = briefing();
    instant.click("Fight");
    impatient.click_each(&["Watch", "Show the result"]);
    assert!(impatient.shows("Debrief:") && impatient.is_at_rest());
    assert_eq!(window.save("Harrow Lancers"), instant.save("Harrow Lancers"));
}

#[test]
fn the_debrief_weighs_the_dice_and_is_saved_as_a_page_in_which_names_stay_text() {
    const NAME: &str = "<b>Kites</b> & \"Co\"";
    let mut window = Window::with_example(|campaign| campaign.rig_name(NAME));
    window.sign_and_advance_to_battle();
    window.click_each(&["Fight", "Luck"]);
    window.assert_shows(&["The dice ", "Attacks", "Expected", "Hits"]);

    window.click("Save as a page…");
    let field = "Path of a .html or .htm file";
    let path = window.path("report");
    window.type_into(field, path.join("nowhere").to_str().unwrap());
    window.click("Save the page");
    assert!(window.shows("could not be written"));
    window.enter(field, path.to_str().unwrap());
    assert!(window.shows("The page is saved to"));
    let text = window.read("report.html");
    let page = roxmltree::Document::parse(text.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap();
    let count = |name| page.descendants().filter(|node| node.has_tag_name(name)).count();
    assert_eq!(
        ["svg", "table", "b", "script", "link", "img"].map(count),
        [2, 2, 0, 0, 0, 0]
    );
    assert!(count("details") > 0 && page.descendants().any(|node| node.text() == Some(NAME)));

    window.click("Save as a page…");
    window.enter(field, path.to_str().unwrap());
    assert!(window.shows("will be replaced"), "Enter alone does not replace a file");
    window.click("Cancel");

    window.click("Log");
    window.pick("Lines shown", "Losses");
    assert!(!window.rows().is_empty() && !window.rows().iter().any(|line| line.contains(" misses ")));
    window.click("Watch the replay");
    assert!(window.shows("Pause"));
}

#[test]
fn a_century_of_battles_is_listed_only_as_far_as_it_is_in_view() {
    let mut window = briefing();
    window.click_each(&["Decline…", "Decline"]);
    window.change_campaign(|campaign| {
        let battles = campaign.rigged_battles();
        *battles = vec![battles[0].clone(); 2_400];
    });
    window.go("Battles");
    window.click_as(Role::ComboBox, "Other battles");
    let listed = window
        .controls("")
        .into_iter()
        .filter(|text| text.ends_with(", declined"))
        .collect::<Vec<_>>();
    assert!((8..20).contains(&listed.len()), "{}", listed.len());
    key(&mut window, Key::Escape);
    window.go("History");
    window.click("Past battles");
    assert!((10..30).contains(&window.texts("Declined").len()));
}

#[test]
fn a_skirmish_is_fought_in_the_conditions_and_with_the_abilities_that_are_chosen() {
    let mut window = skirmish();
    window.click("Conditions…");
    window.pick("Light", "Dusk");
    window.click("Cancel");
    assert!(!window.shows("Dusk"));
    window.click("Conditions…");
    window.pick("Weather", "Downpour");
    window.enter("Gravity", "1.1");
    window.assert_shows(&["Downpour: shots +2, Meks' piloting +2."]);
    window.click("Use these conditions");
    window.assert_shows(&["Downpour, 1.1 g"]);

    for (side, place) in [("Blue", "Blue unit 1"), ("Red", "Red unit 1")] {
        add(&mut window, side, "Maul ML-1");
        window.click(&format!("Abilities of {place}"));
        assert!(!window.shows("Jumping Jack"), "a Maul has no jets");
        window.click_each(&["Energy Gunner", "Ballistic Gunner"]);
        key(&mut window, Key::Escape);
    }
    window.click_and_go_on("Watch a battle");
    window.wait_for("Show the result");
    window.click_each(&["Show the result", "Log"]);
    window.click_row(0);
    step_until(&mut window, "THIS SHOT");
    window.assert_shows(&["Downpour, 1.1 g", "Weather", " Gunner"]);

    window.click("Save as a page…");
    let path = window.path("wet");
    window.enter("Path of a .html or .htm file", path.to_str().unwrap());
    let page = window.read("wet.html");
    for text in [
        "<h2>Conditions</h2>",
        "Downpour: shots +2",
        "weather +2",
        "Energy Gunner, Ballistic Gunner",
    ] {
        assert!(page.contains(text), "{text}");
    }
}

pub(super) fn skirmish() -> Window {
    let mut window = Window::open();
    window.click("Skirmish");
    window.enter("Seed", "7");
    window
}

pub(super) fn add(window: &mut Window, side: &str, design: &str) {
    window.click(&format!("Add units to {side}"));
    window.type_into("Search designs", design);
    window.click_as(Role::Row, design);
    window.click("Done");
}

#[test]
fn a_skirmish_is_set_up_given_odds_watched_and_debriefed() {
    let mut window = skirmish();
    assert!(window.shows("Blue has no units yet.") && window.is_disabled("Watch a battle") && window.shows(MAP));
    window.pick("Kind of map", "Plains");
    for field in ["Map width", "Map height"] {
        window.enter(field, "12");
    }
    add(&mut window, "Blue", "Donjon DJ-9");
    let regular = number_after(&window, "1 unit, BV ");
    window.enter("Gunnery of Blue unit 1", "3");
    assert_eq!(
        number_after(&window, "1 unit, BV "),
        (regular * 120 + 50) / 100,
        "a 3/5 crew is worth a fifth more"
    );
    window.pick("Red commander", "Classic");
    window.click("Orders for Blue");
    window.pick("Stance", "Aggressive");
    window.click("Leaping");

    add(&mut window, "Red", "Pipit PP-1");
    window.wait_until("the whole forecast", |window| !window.shows("Stop"));
    let odds = window.chances_above(&SKIRMISH_ENDINGS);
    assert!(odds.len() == 3 && window.shows("On average") && window.is_at_rest());
    let battles = number_before(&window, " battles");
    assert!(
        (100..1_000).contains(&battles),
        "a sure result takes few battles: {battles}"
    );
    assert!(
        odds[0].starts_with(['8', '9', '>']) || odds[0].starts_with("100"),
        "an assault Mek against a scout: {odds:?}"
    );
    window.click("Remove Red unit 1");
    assert!(
        window.chances_above(&SKIRMISH_ENDINGS).is_empty()
            && window.shows("Red has no units yet.")
            && window.is_at_rest()
    );

    add(&mut window, "Red", "Maul ML-1");
    window.wait_until("the odds", |window| !window.chances_above(&SKIRMISH_ENDINGS).is_empty());
    window.click_and_go_on("Watch a battle");
    window.wait_for("Show the result");
    assert!(window.shows("Donjon on the map") && !window.shows(" wins"));
    key(&mut window, Key::Home);
    window.click("Donjon on the map");
    window.assert_shows(&["Orders: line role, aggressive stance"]);
    window.click("Show the result");
    window.assert_shows(&[
        "Debrief: skirmish",
        "was Blue's chance",
        "Plains, 12 × 12 hexes, seed 7",
    ]);
    window.click("Luck");
    assert!(window.shows("Expected"));
    window.click("Save as a page…");
    let path = window.path("skirmish.html");
    window.enter("Path of a .html or .htm file", path.to_str().unwrap());
    assert!(window.read("skirmish.html").contains("Maul ML-1"));
    window.click_and_go_on("Watch another");
    window.wait_for("Show the result");
    window.click_each(&["Show the result", "Back to the forces", "Back to the start", "Leave"]);
    assert!(window.shows("New campaign"));
}

fn number_before(window: &Window, text: &str) -> u32 {
    window.texts(text)[0]
        .split(' ')
        .find_map(|word| word.parse().ok())
        .unwrap()
}

#[test]
fn a_skirmish_draws_forces_reads_files_and_refuses_what_is_past_its_limits() {
    let mut window = skirmish();
    window.click("Draw a random force for Blue");
    window.enter("Battle Value", "900000");
    window.click("Draw");
    assert!(window.shows("A random force has a Battle Value of 500 to 60,000."));
    window.enter("Battle Value", "6000");
    window.click_each(&["Clan", "Combined arms", "Draw"]);
    assert!(number_after(&window, ", BV ").abs_diff(6_000) <= 300);
    window.enter("Map width", "251");
    assert!(window.shows("A board is 1 to 250 hexes a side, not 251 by 20.") && window.is_disabled("Watch a battle"));

    let list = window.path("red.mul");
    let board = window.path("islet.board");
    let entity = r#"<entity chassis="Maul" model="ML-1"><pilot name="Ida" gunnery="2" piloting="3"/></entity>"#;
    std::fs::write(&list, format!("<unit>{}</unit>", entity.repeat(2))).unwrap();
    window.click("Read a MegaMek list for Red");
    window.enter("Path of a .mul file", board.to_str().unwrap());
    assert!(window.shows("islet.board: "));
    window.enter("Path of a .mul file", list.to_str().unwrap());
    assert!(window.shows("2 units, BV") && window.shows("Maul ML-1"));

    std::fs::write(&board, "size 1 2\nhex 0101 0 \"\" \"\"\nhex 0102 0 \"\" \"\"\nend\n").unwrap();
    window.click("A board…");
    window.type_into("Path of a .board file", board.to_str().unwrap());
    window.click("Use this board");
    window.wait_for("The board has connected ground for 2 units");
    assert!(window.shows("1 × 2 hexes") && window.is_disabled("Watch a battle"));
}
