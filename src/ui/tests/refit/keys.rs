//! A refit with the keyboard alone.

use eframe::egui::Key::{self, *};
use eframe::egui::Modifiers;

use super::{HALBERD, LEGAL, Window, example, refitting, rig_first_machine};

impl Window {
    fn cursor(&self) -> String {
        self.selected_in("The slots").concat()
    }

    /// Presses an arrow until the cursor is on a slot whose name has this in it.
    fn arrow_to(&mut self, arrow: Key, name: &str) {
        for _ in 0..20 {
            if self.cursor().contains(name) {
                return;
            }
            self.keys(&[arrow]);
        }
        panic!("the cursor never reached {name}, and is on {}", self.cursor());
    }

    /// Goes to the top of a column of the Halberd: the left arm, or one of the four to its right.
    fn top_of_column(&mut self, column: usize) {
        self.keys(&[ArrowLeft; 5]);
        self.arrow_to(ArrowUp, "Shoulder");
        self.keys(&vec![ArrowRight; column]);
    }
}

#[test]
fn a_machine_is_chosen_changed_and_ordered_with_no_mouse() {
    let mut campaign = example();
    let id = rig_first_machine(&mut campaign, HALBERD);
    let mut window = Window::with_campaign(&campaign);
    window.press(Modifiers::COMMAND, R);
    window.keys(&[Tab, Tab, Enter]);
    window.top_of_column(0);
    window.arrow_to(ArrowDown, "PPC");
    window.keys(&[Delete]);
    assert_eq!(window.cursor(), "Empty slot 4 in the left arm");

    // Enter on an empty slot asks for the part that is to fill it.
    window.keys(&[Enter]);
    assert!(window.has_keyboard("Search parts"));
    window.write("large laser");
    window.keys(&[Enter]);
    assert_eq!(window.cursor(), "Large Laser in the left arm");

    // With the cursor on a full slot, a part goes wherever there is room.
    window.press(Modifiers::COMMAND, F);
    window.write("medium laser");
    window.keys(&[Enter]);
    assert!(window.cursor().starts_with("Medium Laser") && window.shows("Weight: 1 t spare"));
    window.keys(&[A]);
    // Twelve tons buy 192 points. The head and the centre torso take 53, and the rest go in pairs.
    assert_eq!(window.compared("Armour"), ["176", "191", "+15"]);
    window.assert_shows(&[LEGAL]);

    window.tab_to("Order the refit…");
    window.keys(&[Enter, Enter]);
    window.assert_shows(&["A REFIT IS ORDERED"]);
    assert!(
        window
            .snapshot()
            .workshop()
            .orders()
            .iter()
            .any(|order| order.machine == id)
    );
}

#[test]
fn an_item_is_picked_up_turned_round_and_loaded_from_the_keyboard() {
    let (mut window, _) = refitting(HALBERD);
    window.top_of_column(1);
    window.arrow_to(ArrowUp, "Medium Laser");
    window.keys(&[R]);
    assert_eq!(window.cursor(), "Medium Laser (rear) in the left torso");
    window.keys(&[Space]);
    window.assert_shows(&["is picked up"]);
    window.arrow_to(ArrowDown, "Empty slot 6 in the left leg");
    window.keys(&[Space]);
    assert_eq!(window.cursor(), "Medium Laser (rear) in the left leg");

    window.keys(&[Space, ArrowUp, Escape]);
    assert!(!window.shows("is picked up") && window.has_fitted("Medium Laser (rear) in the left leg"));

    window.top_of_column(3);
    window.arrow_to(ArrowUp, "Medium Laser");
    window.arrow_to(ArrowDown, "Ammo");
    window.keys(&[Enter]);
    window.tab_to("Load with");
    window.keys(&[Enter]);
    let inferno = window
        .controls("SRM 6")
        .into_iter()
        .find(|kind| kind.contains("Inferno"))
        .unwrap();
    window.tab_to(&inferno);
    window.keys(&[Enter]);
    assert_eq!(window.cursor(), format!("{inferno} in the right torso"));
    assert!(window.has_keyboard("The slots"));
}

#[test]
fn steps_of_armour_are_undone_as_one_and_f6_goes_between_the_slots_and_the_parts() {
    let (mut window, _) = refitting(HALBERD);
    window.top_of_column(1);
    window.keys(&[PageDown, PageDown, PageDown]);
    window.press(Modifiers::SHIFT, PageUp);
    assert_eq!(window.compared("Armour"), ["176", "174", "−2"]);
    window.press(Modifiers::COMMAND, Z);
    assert_eq!(window.compared("Armour")[1], "173");
    window.press(Modifiers::COMMAND, Z);
    assert!(window.compared("Armour") == ["176", "176"] && window.is_disabled("Undo"));

    window.keys(&[F6]);
    let first = window.selected_in("The parts");
    window.keys(&[End]);
    let last = window.selected_in("The parts");
    assert!(first.len() == 1 && last.len() == 1 && first != last);
    window.keys(&[F6]);
    assert!(window.has_keyboard("The slots"));
}
