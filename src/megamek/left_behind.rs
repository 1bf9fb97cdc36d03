//! Counts what a campaign or a list holds that an import does not bring, and puts it into words.

mod fields;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::xml::{Element, is_blank};
use fields::Treatment;

pub use fields::is_read;

/// Beyond this many different names that Muster does not know, the fields are only counted.
const MOST_UNKNOWN_NAMES: usize = 100;

/// Whose a field is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum FieldOwner {
    People,
    Units,
    Formations,
    Contracts,
    Bases,
    /// The campaign or the list as a whole.
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ReviewTopic {
    /// This is in a player's words, such as "callsigns".
    Known(&'static str),
    /// This is the name of a tag or an attribute, as the file spells it.
    Unknown(String),
}

#[derive(Clone, Debug, Default)]
pub struct LeftBehind {
    /// A count of 0 is for what cannot be counted, such as the campaign's options.
    counts: BTreeMap<FieldOwner, BTreeMap<ReviewTopic, usize>>,
    unknown_names: usize,
    unnamed_fields: usize,
}

impl LeftBehind {
    /// Adds something that the table of fields cannot tell, since it depends on what a field says.
    pub fn add(&mut self, owner: FieldOwner, topic: &'static str, count: usize) {
        if count > 0 {
            self.count(owner, ReviewTopic::Known(topic), count);
        }
    }

    /// Adds all that is in this element, at any depth, and is not brought.
    pub fn add_fields_of(&mut self, element: &Element) {
        let owner = fields::owner(&element.name).unwrap_or(FieldOwner::File);
        // A person or a unit counts once for a topic, however many fields it has on it.
        let mut topics = BTreeSet::new();
        self.collect_topics(element, owner, &mut topics);
        for topic in topics {
            self.count(owner, topic, usize::from(owner != FieldOwner::File));
        }
    }

    fn collect_topics(&mut self, element: &Element, owner: FieldOwner, topics: &mut BTreeSet<ReviewTopic>) {
        for attribute in &element.attributes {
            // A fighter's critical hits are the one place where "none" is damage, and not an empty field.
            let is_damage = element.name == "acriticals" && attribute.value.eq_ignore_ascii_case("none");
            if is_damage || !is_blank(&attribute.value) {
                self.add_field(element, &attribute.name, 0, owner, topics);
            }
        }
        for skipped in &element.skipped {
            self.add_field(element, &skipped.name, skipped.child_count, owner, topics);
        }
        for child in &element.children {
            match fields::treatment(&element.name, &child.name) {
                Treatment::Brought if fields::owner(&child.name).is_some() => self.add_fields_of(child),
                Treatment::Brought => self.collect_topics(child, owner, topics),
                _ if child.children.is_empty() && is_blank(&child.text) => {}
                _ => self.add_field(element, &child.name, child.children.len(), owner, topics),
            }
        }
    }

    fn add_field(
        &mut self,
        parent: &Element,
        name: &str,
        entries: usize,
        owner: FieldOwner,
        topics: &mut BTreeSet<ReviewTopic>,
    ) {
        match fields::treatment(&parent.name, name) {
            Treatment::Brought | Treatment::Ignored => {}
            Treatment::Left(topic) => {
                topics.insert(ReviewTopic::Known(topic));
            }
            Treatment::Counted(topic) => self.count(owner, ReviewTopic::Known(topic), entries),
            Treatment::Unknown if owner == FieldOwner::File => {
                self.count(owner, ReviewTopic::Unknown(name.into()), entries)
            }
            Treatment::Unknown => {
                topics.insert(ReviewTopic::Unknown(name.into()));
            }
        }
    }

    fn count(&mut self, owner: FieldOwner, topic: ReviewTopic, count: usize) {
        let counts = self.counts.entry(owner).or_default();
        if matches!(topic, ReviewTopic::Unknown(_)) && !counts.contains_key(&topic) {
            if self.unknown_names == MOST_UNKNOWN_NAMES {
                self.unnamed_fields += 1;
                return;
            }
            self.unknown_names += 1;
        }
        *counts.entry(topic).or_default() += count;
    }

    /// There is a sentence for each owner, and then one for the fields that Muster does not know.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut unknown = Vec::new();
        for (&owner, counts) in &self.counts {
            let mut known = Vec::new();
            for (topic, &count) in counts {
                match topic {
                    ReviewTopic::Known(topic) if count == 0 => known.push(topic.to_string()),
                    ReviewTopic::Known(topic) => known.push(format!("{topic} ({count})")),
                    ReviewTopic::Unknown(name) if count == 0 => unknown.push(format!("\"{name}\"")),
                    ReviewTopic::Unknown(name) => unknown.push(format!("\"{name}\" ({count} {})", owner.noun(count))),
                }
            }
            known.sort_by_key(|topic| topic.to_lowercase());
            if !known.is_empty() {
                sentences.push(format!("Not brought {}: {}.", owner.source(), known.join(", ")));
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

impl FieldOwner {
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
