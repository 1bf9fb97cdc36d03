//! The TO&E editor by keyboard, and how its lists follow what is done.

use eframe::egui::{Event, Key, Modifiers, Role, vec2};

use super::driver::Window;
use crate::campaign::{Campaign, ForceSize, NewCampaign, ToeCommand};
use crate::dice::Seed;
use crate::force::{Faction, Formation, Toe};
use crate::unit::UnitKind;

const FORCE: &str = "The force";
const HANGAR: &str = "The hangar";

/// It has 3 battalions, 9 companies and 27 Lances.
fn regiment() -> Campaign {
    let new = NewCampaign {
        units: vec![(UnitKind::Mek, 108)],
        ..NewCampaign::new("Host", Faction::default(), ForceSize::Company, Seed(1))
    };
    new.create().unwrap()
}

fn editor_of(campaign: &Campaign) -> Window {
    let mut window = Window::with_campaign(campaign);
    window.press(Modifiers::COMMAND, Key::Num2);
    window
}

fn named<'a>(campaign: &'a Campaign, name: &str) -> &'a Formation {
    campaign
        .toe()
        .all()
        .find(|(_, formation)| formation.name == name)
        .expect(name)
        .1
}

fn held_by(campaign: &Campaign, name: &str) -> Vec<String> {
    let children = named(campaign, name).children().iter();
    children
        .map(|&id| campaign.toe().get(id).unwrap().name.clone())
        .collect()
}

fn find(window: &mut Window, text: &str) {
    window.press(Modifiers::COMMAND, Key::F);
    window.write(text);
    window.keys(&[Key::Enter, Key::Escape]);
}

#[test]
fn a_regiment_is_rearranged_by_keyboard_alone() {
    use Key::*;
    let before = regiment();
    let mut window = editor_of(&before);

    // The last battalion becomes the first, under a new name.
    window.keys(&[Home]);
    window.press(Modifiers::SHIFT, ArrowLeft);
    assert_eq!(window.count(Role::Row), 4);
    window.keys(&[End]);
    window.press(Modifiers::ALT, ArrowUp);
    window.press(Modifiers::ALT, ArrowUp);
    window.keys(&[F2]);
    window.write("Guards");
    window.keys(&[Enter]);

    // Its first company goes out to the regiment, and then into the battalion above it.
    window.keys(&[ArrowRight, ArrowRight]);
    window.press(Modifiers::ALT, ArrowLeft);
    window.press(Modifiers::ALT, ArrowRight);
    assert_eq!(window.selected_in(FORCE), ["Golf Company"]);

    // The first and third Meks of one Lance are cut, and pasted into another.
    find(&mut window, "alpha lance 2");
    window.keys(&[ArrowRight, ArrowRight]);
    window.press(Modifiers::COMMAND, ArrowDown);
    window.press(Modifiers::COMMAND, ArrowDown);
    window.keys(&[Space]);
    window.send(Event::Cut);
    find(&mut window, "lima lance 2");
    window.send(Event::Paste("anything".into()));
    assert_eq!(window.selected_in(FORCE).len(), 2);
    window.assert_shows(&["6 of 6 ready"]);

    // They and the Mek above them become a Lance of their own, which is renamed from the menu.
    window.keys(&[ArrowDown]);
    window.press(Modifiers::SHIFT, ArrowUp);
    window.press(Modifiers::SHIFT, ArrowUp);
    window.press(Modifiers::COMMAND, L);
    window.keys(&[Enter]);
    assert_eq!(window.selected_in(FORCE), ["Delta Lance 3"]);
    window.keys(&[Enter, ArrowDown, ArrowUp, Enter]);
    window.write("Scouts");
    window.keys(&[Enter]);

    // One Lance is deleted for good, and another is deleted and brought back.
    find(&mut window, "bravo lance 3");
    window.keys(&[Delete, Delete]);
    window.assert_shows(&["8 units"]);
    window.press(Modifiers::COMMAND, Z);

    // One of its Meks comes back from the hangar.
    window.keys(&[F6]);
    assert_eq!(window.selected_in(HANGAR).len(), 1);
    window.send(Event::Cut);
    window.keys(&[F6]);
    find(&mut window, "scouts");
    window.send(Event::Paste("anything".into()));

    let after = window.snapshot();
    assert_eq!(
        held_by(&after, "Host"),
        ["Guards", "Alpha Battalion", "Bravo Battalion"]
    );
    assert_eq!(held_by(&after, "Bravo Battalion").last().unwrap(), "Golf Company");
    assert_eq!(held_by(&after, "Hotel Company").last().unwrap(), "Scouts");
    assert_eq!(held_by(&after, "India Company"), ["Alpha Lance 3", "Charlie Lance 3"]);
    let old = |name| named(&before, name).members();
    let moved = [
        old("Lima Lance 2")[3],
        old("Alpha Lance 2")[0],
        old("Alpha Lance 2")[2],
        old("Bravo Lance 3")[0],
    ];
    assert_eq!(named(&after, "Scouts").members(), moved);
    assert_eq!(after.toe().hangar(after.roster()).len(), 3);
}

#[test]
fn the_tree_follows_the_selection_and_scrolls_under_a_drag() {
    let mut window = editor_of(&regiment());
    for key in [
        Key::End,
        Key::PageUp,
        Key::PageUp,
        Key::Home,
        Key::PageDown,
        Key::PageDown,
    ] {
        window.keys(&[key]);
        assert_eq!(window.selected_in(FORCE).len(), 1, "{key:?}");
    }
    window.keys(&[Key::Home]);
    window.click("New formation");
    window.enter("Formation name", "Far below");
    assert_eq!(window.selected_in(FORCE), ["Far below"]);

    window.keys(&[Key::Home]);
    let foot = window.rect_of(FORCE).center_bottom() - vec2(0.0, 2.0);
    window.hold(window.row(4), foot);
    window.wait_until("the last row", |window| window.rows().contains(&"Far below".into()));
    window.step();
    window.release(foot);
    assert_eq!(named(&window.snapshot(), "Far below").members().len(), 1);
}

#[test]
fn a_unit_steps_through_its_lance_and_on_into_the_next() {
    let before = regiment();
    let unit = named(&before, "Alpha Lance").members()[2];
    let mut window = editor_of(&before);
    window.click_row(6);
    window.press(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(named(&window.snapshot(), "Alpha Lance").members()[3], unit);
    window.press(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(named(&window.snapshot(), "Bravo Lance").members()[0], unit);
    window.press(Modifiers::ALT, Key::ArrowUp);
    window.press(Modifiers::ALT, Key::ArrowUp);
    window.press(Modifiers::ALT, Key::ArrowRight);
    window.assert_shows(&["Its formation holds no other to go into."]);
    assert_eq!(window.snapshot().toe(), before.toe());
}

#[test]
fn the_hangar_counts_searches_and_gives_its_matches_to_a_new_formation() {
    let mut campaign = regiment();
    let battalion = campaign.toe().get(Toe::ROOT).unwrap().children()[0];
    campaign.apply(ToeCommand::DeleteFormations(vec![battalion])).unwrap();
    let hangar = campaign.toe().hangar(campaign.roster());
    let designs: Vec<_> = hangar
        .iter()
        .map(|&id| &campaign.roster().machine(id).unwrap().design)
        .collect();
    let wanted = designs[0];
    let alike = designs.iter().filter(|design| design.name() == wanted.name()).count();

    let mut window = editor_of(&campaign);
    window.assert_shows(&["36 units", "0 pilots"]);
    window.enter("Search the hangar", &wanted.name());
    window.assert_shows(&[&format!("{alike} of 36")]);
    window.press(Modifiers::COMMAND, Key::A);
    window.click("New formation");
    window.enter("Formation name", "Twins");
    assert_eq!(named(&window.snapshot(), "Twins").members().len(), alike);
}

#[test]
fn one_tab_reaches_the_screen_and_each_list_is_one_stop() {
    let mut window = editor_of(&regiment());
    window.keys(&[Key::Tab]);
    assert!(window.has_keyboard("New formation"));
    window.tab_to(FORCE);
    window.keys(&[Key::Tab]);
    assert!(window.has_keyboard("Rename…"));
    window.click_each(&["Help", "Keyboard shortcuts"]);
    window.assert_shows(&["Alt+Left, Alt+Right"]);
}
