//! Counts what a campaign or a list holds that an import does not bring, and puts it into words.

mod fields;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::xml::{Element, is_blank};
use fields::Outcome;

pub use fields::is_read;

/// Beyond this many different names that Muster does not know, the fields are only counted.
const MOST_UNKNOWN_NAMES: usize = 100;

/// Whose a field is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Subject {
    People,
    Units,
    Formations,
    Contracts,
    Bases,
    /// The campaign or the list as a whole.
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    /// This is in a player's words, such as "callsigns".
    Known(&'static str),
    /// This is the name of a tag or an attribute, as the file spells it.
    Unknown(String),
}

#[derive(Clone, Debug, Default)]
pub struct LeftBehind {
    /// A count of 0 is for what cannot be counted, such as the campaign's options.
    counts: BTreeMap<Subject, BTreeMap<Topic, usize>>,
    unknown_names: usize,
    unnamed_fields: usize,
}

impl LeftBehind {
    /// Adds something that the table of fields cannot tell, since it depends on what a field says.
    pub fn add(&mut self, subject: Subject, topic: &'static str, count: usize) {
        if count > 0 {
            self.count(subject, Topic::Known(topic), count);
        }
    }

    /// Adds all that is in this element, at any depth, and is not brought.
    pub fn add_fields_of(&mut self, element: &Element) {
        let subject = fields::subject(&element.name).unwrap_or(Subject::File);
        // A person or a unit counts once for a topic, however many fields it has on it.
        let mut topics = BTreeSet::new();
        self.collect_topics(element, subject, &mut topics);
        for topic in topics {
            self.count(subject, topic, usize::from(subject != Subject::File));
        }
    }

    fn collect_topics(&mut self, element: &Element, subject: Subject, topics: &mut BTreeSet<Topic>) {
        for attribute in &element.attributes {
            // A fighter's critical hits are the one place where "none" is damage, and not an empty field.
            let is_damage = element.name == "acriticals" && attribute.value.eq_ignore_ascii_case("none");
            if is_damage || !is_blank(&attribute.value) {
                self.add_field(element, &attribute.name, 0, subject, topics);
            }
        }
        for skipped in &element.skipped {
            self.add_field(element, &skipped.name, skipped.child_count, subject, topics);
        }
        for child in &element.children {
            match fields::outcome(&element.name, &child.name) {
                Outcome::Brought if fields::subject(&child.name).is_some() => self.add_fields_of(child),
                Outcome::Brought => self.collect_topics(child, subject, topics),
                _ if child.children.is_empty() && is_blank(&child.text) => {}
                _ => self.add_field(element, &child.name, child.children.len(), subject, topics),
            }
        }
    }

    fn add_field(
        &mut self,
        parent: &Element,
        name: &str,
        entries: usize,
        subject: Subject,
        topics: &mut BTreeSet<Topic>,
    ) {
        match fields::outcome(&parent.name, name) {
            Outcome::Brought | Outcome::Ignored => {}
            Outcome::Left(topic) => {
                topics.insert(Topic::Known(topic));
            }
            Outcome::Counted(topic) => self.count(subject, Topic::Known(topic), entries),
            Outcome::Unknown if subject == Subject::File => self.count(subject, Topic::Unknown(name.into()), entries),
            Outcome::Unknown => {
                topics.insert(Topic::Unknown(name.into()));
            }
        }
    }

    fn count(&mut self, subject: Subject, topic: Topic, count: usize) {
        let counts = self.counts.entry(subject).or_default();
        if matches!(topic, Topic::Unknown(_)) && !counts.contains_key(&topic) {
            if self.unknown_names == MOST_UNKNOWN_NAMES {
                self.unnamed_fields += 1;
                return;
            }
            self.unknown_names += 1;
        }
        *counts.entry(topic).or_default() += count;
    }

    /// There is a sentence for each subject, and then one for the fields that Muster does not know.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut unknown = Vec::new();
        for (&subject, counts) in &self.counts {
            let mut known = Vec::new();
            for (topic, &count) in counts {
                match topic {
                    Topic::Known(topic) if count == 0 => known.push(topic.to_string()),
                    Topic::Known(topic) => known.push(format!("{topic} ({count})")),
                    Topic::Unknown(name) if count == 0 => unknown.push(format!("\"{name}\"")),
                    Topic::Unknown(name) => unknown.push(format!("\"{name}\" ({count} {})", subject.noun(count))),
                }
            }
            known.sort_by_key(|topic| topic.to_lowercase());
            if !known.is_empty() {
                sentences.push(format!("Not brought {}: {}.", subject.source(), known.join(", ")));
            }
        }
        if self.unnamed_fields > 0 {
            unknown.push(format!("and {} more", self.unnamed_fields));
        }
        if !unknown.is_empty() {
            sentences.push(format!(
                "Not brought, because Muster does not know what they are: {}.",
                unknown.join(", ")
            ));
        }
        sentences
    }
}

impl Subject {
    fn source(self) -> &'static str {
        match self {
            Self::People => "with the people",
            Self::Units => "with the units",
            Self::Formations => "with the formations",
            Self::Contracts => "with the contract",
            Self::Bases => "from the bases",
            Self::File => "from the campaign",
        }
    }

    fn noun(self, count: usize) -> &'static str {
        let (one, several) = match self {
            Self::People => ("person", "people"),
            Self::Units => ("unit", "units"),
            Self::Formations => ("formation", "formations"),
            Self::Contracts => ("contract", "contracts"),
            Self::Bases => ("base", "bases"),
            Self::File => ("entry", "entries"),
        };
        if count == 1 { one } else { several }
    }
}
