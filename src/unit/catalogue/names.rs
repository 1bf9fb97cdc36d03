//! Every name by which a design is known.

use std::collections::BTreeMap;

use crate::unit::equipment::normalized;
use crate::unit::{Blueprint, UnitKind};

/// Names that are less alike than this, from 0 to 1, are not offered in place of one another.
const MIN_SIMILARITY: f64 = 0.65;
/// A name that begins with what was typed counts as at least this similar.
const PREFIX_SIMILARITY: f64 = 0.9;
const LONGEST_NAME: usize = 200;

/// Leads from a name to a design's position in a list. Where two designs share a name, the earlier has it.
#[derive(Debug, Default)]
pub(super) struct NameIndex {
    /// Spacing alone can tell two designs apart, as it does "Marauder IIC" and "Marauder II C".
    by_spaced_name: BTreeMap<String, usize>,
    by_normalized_name: BTreeMap<String, usize>,
    by_loose_name: BTreeMap<String, usize>,
    /// These two lead from a design's former name to its next one.
    renames_by_normalized_name: BTreeMap<String, String>,
    renames_by_loose_name: BTreeMap<String, String>,
}

struct Match {
    design: usize,
    similarity: f64,
}

impl NameIndex {
    pub fn new<'a>(designs: impl Iterator<Item = &'a Blueprint>, renames: &[(String, String)]) -> Self {
        let mut names = Self::default();
        for (index, design) in designs.enumerate() {
            let name = design.name();
            names.by_spaced_name.entry(spaced(&name)).or_insert(index);
            names.by_normalized_name.entry(normalized(&name)).or_insert(index);
            for form in all_names(design) {
                names.by_loose_name.entry(loose(&form)).or_insert(index);
            }
        }
        for (old, new) in renames {
            let new = || new.clone();
            names
                .renames_by_normalized_name
                .entry(normalized(old))
                .or_insert_with(new);
            names.renames_by_loose_name.entry(loose(old)).or_insert_with(new);
        }
        names
    }

    /// The designs that the name may mean, the surest first.
    pub fn meanings(&self, name: &str) -> Vec<usize> {
        let mut found = self.meanings_through_renames(name);
        if let Some(renamed) = self.renames_by_loose_name.get(&loose(name)) {
            found.extend(self.meanings_through_renames(renamed));
        }
        found
    }

    /// Follows the name's changes, and returns the first exact match on the way and then the first loose one.
    fn meanings_through_renames(&self, name: &str) -> Vec<usize> {
        let renames = &self.renames_by_normalized_name;
        let next_name = |name: &&str| renames.get(&normalized(name)).map(String::as_str);
        // A chain that is longer than the list of changes has come round in a loop.
        let chain = || std::iter::successors(Some(name), next_name).take(renames.len() + 1);
        let exact_match = chain().find_map(|name| self.exactly(name));
        let loose_match = chain().find_map(|name| self.by_loose_name.get(&loose(name)).copied());
        [exact_match, loose_match].into_iter().flatten().collect()
    }

    fn exactly(&self, name: &str) -> Option<usize> {
        let with_spacing = self.by_spaced_name.get(&spaced(name));
        with_spacing
            .or_else(|| self.by_normalized_name.get(&normalized(name)))
            .copied()
    }

    /// The designs whose names are like this one, the most similar first.
    pub fn resembling(&self, name: &str) -> Vec<usize> {
        let typed = loose(name);
        if !(1..=LONGEST_NAME).contains(&typed.len()) {
            return Vec::new();
        }
        let mut matches = Vec::new();
        for (known, &design) in &self.by_loose_name {
            let mut similarity = strsim::normalized_levenshtein(&typed, known);
            if known.starts_with(&typed) {
                similarity = similarity.max(PREFIX_SIMILARITY);
            }
            if similarity >= MIN_SIMILARITY {
                matches.push(Match { design, similarity });
            }
        }
        matches.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then(a.design.cmp(&b.design)));
        matches.dedup_by_key(|found| found.design);
        matches.into_iter().map(|found| found.design).collect()
    }
}

/// The name in lower case, with single spaces between its words.
fn spaced(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The normalized name without brackets and quotes, and without the "(Standard)" that older files have for no model.
fn loose(name: &str) -> String {
    normalized(name)
        .replace("(standard)", "")
        .replace(['(', ')', '[', ']', '"', '\'', '’'], "")
}

/// A chassis such as "Mad Cat (Timber Wolf)" is also known by either half, and by the two turned round.
fn all_names(design: &Blueprint) -> Vec<String> {
    let mut names = vec![design.name()];
    // What these kinds have in brackets is an owner or a weapon.
    if matches!(design.kind(), UnitKind::Infantry | UnitKind::NonCombatant) {
        return names;
    }
    if let Some(chassis) = design.chassis.trim().strip_suffix(')')
        && let Some((first, second)) = chassis.split_once(" (")
    {
        let model = &design.model;
        names.push(format!("{first} {model}"));
        names.push(format!("{second} {model}"));
        names.push(format!("{second} ({first}) {model}"));
    }
    names
}
