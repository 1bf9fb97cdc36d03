//! Saves that are edited by hand, which is how a test gets a state that the dice would seldom give it.

use std::ops::Range;

use eframe::egui::{Key, Modifiers};

use super::Window;

const NAME: &str = "Harrow Lancers";

/// The text of a save, or of a part of one.
#[derive(Clone)]
pub struct Save(pub String);

impl Save {
    /// The Harrow Lancers: Alpha, Bravo and Charlie Lance, on 1 January 3025.
    pub fn example() -> Self {
        Self(include_str!("../../../saves/mercenary-company.ron").into())
    }

    /// The value of the first field of this name that comes after the text `after`.
    pub fn get(&self, after: &str, field: &str) -> &str {
        &self.0[self.span(after, field)]
    }

    pub fn set(mut self, after: &str, field: &str, value: &str) -> Self {
        self.0.replace_range(self.span(after, field), value);
        self
    }

    fn span(&self, after: &str, field: &str) -> Range<usize> {
        let (text, key) = (&self.0, format!("{field}: "));
        let from = text.find(after).unwrap_or_else(|| panic!("the save has no {after}"));
        let mut keys = text[from..].match_indices(&key).map(|(at, _)| from + at);
        let found = keys.find(|&at| text[..at].ends_with([' ', '(']));
        let start = found.unwrap_or_else(|| panic!("the save has no {field} after {after}")) + key.len();
        let (mut depth, mut is_quoted) = (0, false);
        let ends_it = |letter| {
            match letter {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' | ',' if depth == 0 => return true,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            false
        };
        start..start + text[start..].find(ends_it).unwrap()
    }
}

impl Window {
    pub fn with_save(save: Save) -> Self {
        let mut window = Self::open();
        window.load(save);
        window
    }

    /// In place of the campaign that is open, which must have no unsaved work.
    pub fn load(&mut self, save: Save) {
        self.drop_new(&format!("{NAME}.ron"), save.0);
        assert!(
            !self.has_dialog() && !self.shows("it is damaged"),
            "{:?}",
            self.texts("")
        );
        self.assert_shows(&["NEXT STEP"]);
    }

    /// Saves the example as it now stands.
    pub fn snapshot(&mut self) -> Save {
        Save(self.save(NAME))
    }

    pub fn edit_save(&mut self, edit: impl FnOnce(Save) -> Save) {
        let save = self.snapshot();
        self.load(edit(save));
    }

    /// Saves the campaign of this name, and gives the file's text.
    pub fn save(&mut self, name: &str) -> String {
        self.press(Modifiers::COMMAND, Key::S);
        assert!(
            !self.has_dialog() && self.shows("Saved to"),
            "it was not saved: {:?}",
            self.texts("")
        );
        self.saved(&format!("{name}.ron"))
    }
}
