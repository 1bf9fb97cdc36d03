//! What a player who has only a keyboard does, and can tell.

use eframe::egui::accesskit::Toggled;
use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;

impl Window {
    /// Presses each in turn, with no modifier.
    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press(Modifiers::NONE, key);
        }
    }

    /// Types into whatever has the keyboard.
    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
    }

    /// The system sends Ctrl+X and Ctrl+V as events of their own, and not as keys.
    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn has_keyboard(&self, label: &str) -> bool {
        self.control(label).is_focused()
    }

    /// Returns the names of the selected rows that are wholly in view in the list of this name.
    pub fn selected_in(&self, list: &str) -> Vec<String> {
        let view = self.control(list).rect().expand(1.0);
        let rows = self.harness.query_all_by_role(Role::Row);
        rows.filter(|row| view.contains_rect(row.rect()))
            .map(|row| row.accesskit_node())
            .filter(|row| row.is_selected() == Some(true) || row.toggled() == Some(Toggled::True))
            .filter_map(|row| row.label())
            .collect()
    }

    /// Returns where the control of this name is.
    pub fn rect_of(&self, label: &str) -> eframe::egui::Rect {
        self.control(label).rect()
    }
}
