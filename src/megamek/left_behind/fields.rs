//! The table of what becomes of each tag and attribute in a campaign or a list.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ron::extensions::Extensions;
use serde::Deserialize;

use super::FieldOwner;

static FIELDS_BY_PARENT: LazyLock<BTreeMap<String, Fields>> = LazyLock::new(|| {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let groups: Vec<FieldGroup> = options
        .from_str(include_str!("../../../assets/import_fields.ron"))
        .expect("the table of fields is sound");
    let mut table = BTreeMap::new();
    for group in &groups {
        for parent in &group.within {
            table.insert(parent.to_lowercase(), Fields::of(group));
        }
    }
    table
});

/// One entry of `assets/import_fields.ron`, which explains these fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FieldGroup {
    within: Vec<String>,
    owner: Option<FieldOwner>,
    read: Vec<String>,
    ignored: Vec<String>,
    left: BTreeMap<String, Vec<String>>,
    counted: BTreeMap<String, Vec<String>>,
}

/// The children and attributes that one kind of element is known to have.
struct Fields {
    owner: Option<FieldOwner>,
    by_name: BTreeMap<String, FieldRule>,
}

struct FieldRule {
    is_read: bool,
    treatment: Treatment,
}

/// What the review says of a field.
#[derive(Clone)]
pub enum Treatment {
    /// It says nothing of the field itself, but looks at what is in it.
    Brought,
    Ignored,
    /// It names this topic, and counts those who have it.
    Left(String),
    /// It names this topic, and counts the field's entries.
    Counted(String),
    Unknown,
}

impl Fields {
    fn of(group: &FieldGroup) -> Self {
        let mut fields = Self {
            owner: group.owner,
            by_name: BTreeMap::new(),
        };
        for name in &group.read {
            fields.by_name.insert(
                name.to_lowercase(),
                FieldRule {
                    is_read: true,
                    treatment: Treatment::Brought,
                },
            );
        }
        fields.set_treatment(&group.ignored, &Treatment::Ignored);
        for (topic, names) in &group.left {
            fields.set_treatment(names, &Treatment::Left(topic.clone()));
        }
        for (topic, names) in &group.counted {
            fields.set_treatment(names, &Treatment::Counted(topic.clone()));
        }
        fields
    }

    fn set_treatment(&mut self, names: &[String], treatment: &Treatment) {
        for name in names {
            let unread = FieldRule {
                is_read: false,
                treatment: Treatment::Unknown,
            };
            self.by_name.entry(name.to_lowercase()).or_insert(unread).treatment = treatment.clone();
        }
    }
}

/// Both names are in lower case.
pub fn is_read(parent: &str, name: &str) -> bool {
    field(parent, name).is_some_and(|field| field.is_read)
}

/// `parent` is in lower case.
pub fn treatment(parent: &str, name: &str) -> &'static Treatment {
    let name = name.to_lowercase();
    match field(parent, &name) {
        Some(field) => &field.treatment,
        // Nearly every element has an id and the name of a Java class.
        None if name == "id" || name == "type" => &Treatment::Ignored,
        None => &Treatment::Unknown,
    }
}

/// Returns `None` if the element's fields belong to whatever it is in.
pub fn owner(element: &str) -> Option<FieldOwner> {
    FIELDS_BY_PARENT.get(element)?.owner
}

fn field(parent: &str, name: &str) -> Option<&'static FieldRule> {
    FIELDS_BY_PARENT.get(parent)?.by_name.get(name)
}
