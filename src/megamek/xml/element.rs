//! An element of a document. MegaMek and MekHQ are not strict about case or spacing, so names are asked for in lower
//! case and text is trimmed.

use crate::megamek::ReadError;

/// A name of more letters than this is cut short.
const LONGEST_NAME: usize = 160;
/// What MegaMek and MekHQ write in a field that has not been set.
const BLANK_VALUES: [&str; 13] = [
    "",
    "0",
    "0.0",
    "-1",
    "0 CSB",
    "false",
    "none",
    "null",
    "randomize",
    "default.gif",
    "-- General --",
    "-- No Camo --",
    "-- No Portrait --",
];

#[derive(Debug, Default)]
pub struct Element {
    /// This is in lower case.
    pub name: String,
    pub text: String,
    pub line: usize,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    /// The children that were not wanted, but for those that hold only blank values.
    pub skipped: Vec<SkippedElement>,
}

#[derive(Debug)]
pub struct Attribute {
    /// This is spelt as the file has it.
    pub name: String,
    pub value: String,
}

#[derive(Debug)]
pub struct SkippedElement {
    /// This is spelt as the file has it.
    pub name: String,
    pub child_count: usize,
}

pub fn is_blank(value: &str) -> bool {
    BLANK_VALUES
        .iter()
        .any(|blank| blank.eq_ignore_ascii_case(value.trim()))
}

/// Puts a name on one line, with single spaces, and cuts it to a length that can be shown.
pub fn clean_name(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_ascii_whitespace() || letter.is_control());
    let letters = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| word.chars().chain([' ']));
    letters.take(LONGEST_NAME).collect::<String>().trim().into()
}

impl Element {
    /// Returns an empty string if the attribute is absent.
    pub fn attribute(&self, name: &str) -> &str {
        let found = self
            .attributes
            .iter()
            .find(|attribute| attribute.name.eq_ignore_ascii_case(name));
        found.map_or("", |attribute| &attribute.value)
    }

    pub fn attribute_is_true(&self, name: &str) -> bool {
        self.attribute(name).eq_ignore_ascii_case("true")
    }

    /// Returns `None` if the attribute is absent or empty.
    pub fn attribute_number(&self, name: &str) -> Result<Option<i64>, ReadError> {
        self.whole_number(self.attribute(name), name)
    }

    pub fn children_named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The children of all the children that have one of these names.
    pub fn entries_of(&self, lists: &'static [&'static str]) -> impl Iterator<Item = &Self> {
        let lists = self.children.iter().filter(move |child| lists.contains(&&*child.name));
        lists.flat_map(|list| &list.children)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Returns an empty string if there is no such child.
    pub fn child_text(&self, name: &str) -> &str {
        self.child(name).map_or("", |child| &child.text)
    }

    pub fn child_is_true(&self, name: &str) -> bool {
        self.child_text(name).eq_ignore_ascii_case("true")
    }

    /// Returns `None` if the child is absent or empty.
    pub fn child_number(&self, name: &str) -> Result<Option<i64>, ReadError> {
        match self.child(name) {
            Some(child) => child.whole_number(&child.text, name),
            None => Ok(None),
        }
    }

    pub fn fault(&self, cause: impl Into<String>) -> ReadError {
        ReadError::Line {
            line: self.line,
            cause: cause.into(),
        }
    }

    /// Some whole numbers are written with a decimal point.
    fn whole_number(&self, text: &str, what: &str) -> Result<Option<i64>, ReadError> {
        if text.is_empty() {
            return Ok(None);
        }
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number as i64)),
            _ => Err(self.fault(format!("\"{}\" is not a number that {what} can be", clean_name(text)))),
        }
    }
}
