//! What the window shows, as a screen reader gets it.

use eframe::egui::accesskit::Toggled;
use eframe::egui::{Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use jiff::civil::Date;

use super::Window;

/// Reads a text that is a number and nothing else, such as "-1,200" or "+3".
pub fn number(text: &str) -> Option<i64> {
    text.replace(',', "").replace('−', "-").parse().ok()
}

/// Returns the whole numbers in a sentence, without their signs.
pub fn numbers(text: &str) -> Vec<i64> {
    text.replace(',', "")
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(number)
        .collect()
}

impl Window {
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn assert_shows(&self, texts: &[&str]) {
        for text in texts {
            assert!(self.shows(text), "“{text}” is not among {:?}", self.texts(""));
        }
    }

    /// Returns all the labels that hold this text.
    pub fn texts(&self, text: &str) -> Vec<String> {
        self.labels()
            .map(|(label, _)| label)
            .filter(|label| label.contains(text))
            .collect()
    }

    /// Returns where the labels are that hold this text.
    pub fn areas_of(&self, text: &str) -> Vec<Rect> {
        let found = self.labels().filter(|(label, _)| label.contains(text));
        found.map(|(_, area)| area).collect()
    }

    /// Returns the first label that holds this text.
    #[track_caller]
    pub fn text(&self, text: &str) -> String {
        let found = self.texts(text).into_iter().next();
        assert!(found.is_some(), "“{text}” is not among {:?}", self.texts(""));
        found.unwrap()
    }

    /// Returns the large figure above a note that holds this text.
    #[track_caller]
    pub fn tile(&self, note: &str) -> String {
        let labels = self.texts("");
        let found = labels.windows(2).find(|pair| pair[1].contains(note));
        assert!(found.is_some(), "“{note}” is not among {labels:?}");
        found.unwrap()[0].clone()
    }

    /// Returns the chances that are shown, whether as ranges or as figures.
    pub fn chances_above(&self, notes: &[&str]) -> Vec<String> {
        let labels = self.texts("");
        let pairs = labels.windows(2);
        let found = pairs.filter(|pair| pair[0].contains('%') && notes.contains(&pair[1].as_str()));
        found.map(|pair| pair[0].clone()).collect()
    }

    /// Returns a briefing's chances to win, to draw and to lose, once there are any.
    pub fn odds(&self) -> Vec<String> {
        self.chances_above(&["to win", "to draw", "to lose"])
    }

    #[track_caller]
    pub fn sum_above(&self, note: &str) -> i64 {
        number(&self.tile(note)).unwrap()
    }

    /// Returns the nearest number to the right of a label that begins so.
    #[track_caller]
    pub fn sum_beside(&self, start: &str) -> i64 {
        let mut places = self.labels().filter(|(label, _)| label.starts_with(start));
        let found = places.find_map(|(_, place)| self.line_from(place).iter().find_map(|label| number(label)));
        assert!(found.is_some(), "no sum is beside “{start}” in {:?}", self.texts(""));
        found.unwrap()
    }

    /// Returns the value at the end of the last line that holds only this label and that.
    #[track_caller]
    pub fn fact(&self, label: &str) -> String {
        let found = self
            .lines(label)
            .into_iter()
            .rfind(|line| line.len() == 2 && line[0] == label);
        assert!(found.is_some(), "“{label}” has no value in {:?}", self.texts(""));
        found.unwrap().remove(1)
    }

    /// For each thing whose name begins so, returns the labels on its line from there to the right.
    pub fn lines(&self, start: &str) -> Vec<Vec<String>> {
        let labels = self
            .labels()
            .filter(|(label, _)| label.starts_with(start))
            .map(|(_, place)| place);
        labels
            .chain(self.controls_from(start).map(|control| control.rect()))
            .map(|place| self.line_from(place))
            .collect()
    }

    /// Returns the cells of a row that can be selected.
    pub fn cells(&self, row: usize) -> Vec<String> {
        let place = self.harness.get_all_by_role(Role::Row).nth(row).unwrap().rect();
        self.labels()
            .filter(|(_, cell)| place.contains(cell.center()))
            .map(|(label, _)| label)
            .collect()
    }

    /// Returns how far the second cell of a row is from the end of its first.
    pub fn gap_after_name(&self, row: usize) -> f32 {
        let place = self.harness.get_all_by_role(Role::Row).nth(row).unwrap().rect();
        let cells: Vec<_> = self
            .labels()
            .filter(|(text, cell)| !text.is_empty() && place.contains(cell.center()))
            .collect();
        cells[1].1.left() - cells[0].1.right()
    }

    pub fn cash(&self) -> i64 {
        self.top_bar().iter().find_map(|label| number(label)).unwrap()
    }

    pub fn date(&self) -> Date {
        self.top_bar()
            .iter()
            .find_map(|label| Date::strptime("%d %B %Y", label).ok())
            .unwrap()
    }

    pub fn rows(&self) -> Vec<String> {
        self.harness
            .query_all_by_role(Role::Row)
            .filter_map(|row| row.accesskit_node().label())
            .collect()
    }

    /// Returns the names of the controls that begin so.
    pub fn controls(&self, start: &str) -> Vec<String> {
        self.controls_from(start)
            .filter_map(|node| node.accesskit_node().label())
            .collect()
    }

    pub fn count(&self, role: Role) -> usize {
        self.harness.query_all_by_role(role).count()
    }

    pub fn is_disabled(&self, label: &str) -> bool {
        self.control(label).accesskit_node().is_disabled()
    }

    pub fn is_ticked(&self, label: &str) -> bool {
        self.control(label).accesskit_node().toggled() == Some(Toggled::True)
    }

    pub fn has_dialog(&self) -> bool {
        self.harness.ctx.memory(|memory| memory.top_modal_layer().is_some())
    }

    fn top_bar(&self) -> Vec<String> {
        self.line_from(self.control("File").rect())
    }

    fn line_from(&self, place: Rect) -> Vec<String> {
        let is_on_the_line = |other: &Rect| place.y_range().contains(other.center().y) && other.left() >= place.left();
        let mut line: Vec<_> = self.labels().filter(|(_, other)| is_on_the_line(other)).collect();
        line.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
        line.into_iter().map(|(label, _)| label).collect()
    }

    fn labels(&self) -> impl Iterator<Item = (String, Rect)> {
        self.harness
            .query_all_by_role(Role::Label)
            .filter_map(|node| Some((node.value()?, node.rect())))
    }
}
