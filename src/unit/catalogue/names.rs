//! Every name by which a design is known.

use std::collections::BTreeMap;
use std::iter::successors;

use crate::unit::equipment::normalized;
use crate::unit::{Blueprint, UnitKind};

/// Names that are less alike than this, from 0 to 1, are not offered in place of one another.
const LEAST_LIKENESS: f64 = 0.65;
const LIKENESS_OF_A_BEGINNING: f64 = 0.9;
const LONGEST_NAME: usize = 200;

/// From names to places in a list of designs. Where two designs share a name, the earlier has it.
#[derive(Debug, Default)]
pub(super) struct Names {
    /// Spacing alone can tell two designs apart, as it does "Marauder IIC" and "Marauder II C".
    spaced: BTreeMap<String, usize>,
    unspaced: BTreeMap<String, usize>,
    loose: BTreeMap<String, usize>,
    renamed: BTreeMap<String, String>,
    loosely_renamed: BTreeMap<String, String>,
}

impl Names {
    pub fn new<'a>(designs: impl Iterator<Item = &'a Blueprint>, renames: &[(String, String)]) -> Self {
        let mut names = Self::default();
        for (index, design) in designs.enumerate() {
            names.spaced.entry(spaced(&design.name())).or_insert(index);
            names.unspaced.entry(normalized(&design.name())).or_insert(index);
            for name in design.names() {
                names.loose.entry(loose(&name)).or_insert(index);
            }
        }
        for (old, new) in renames {
            names.renamed.entry(normalized(old)).or_insert_with(|| new.clone());
            names.loosely_renamed.entry(loose(old)).or_insert_with(|| new.clone());
        }
        names
    }

    /// The designs that the name may mean, the surest first.
    pub fn meanings(&self, name: &str) -> Vec<usize> {
        let starts = [Some(name.to_owned()), self.loosely_renamed.get(&loose(name)).cloned()];
        let exact = |name: &String| {
            self.spaced
                .get(&spaced(name))
                .or_else(|| self.unspaced.get(&normalized(name)))
        };
        let mut found = Vec::new();
        for start in starts.iter().flatten() {
            // A chain that is longer than the list of changes has come round in a loop.
            let chain =
                successors(Some(start), |&name| self.renamed.get(&normalized(name))).take(self.renamed.len() + 1);
            found.extend(chain.clone().find_map(exact));
            found.extend(chain.clone().find_map(|name| self.loose.get(&loose(name))));
        }
        found
    }

    /// The designs whose names are like this one, the likest first.
    pub fn resembling(&self, name: &str) -> Vec<usize> {
        let typed = loose(name);
        if !(1..=LONGEST_NAME).contains(&typed.len()) {
            return Vec::new();
        }
        let likeness = |known: &str| {
            let floor = if known.starts_with(&typed) {
                LIKENESS_OF_A_BEGINNING
            } else {
                0.0
            };
            strsim::normalized_levenshtein(&typed, known).max(floor)
        };
        let rated = self.loose.iter().map(|(known, &index)| (likeness(known), index));
        let mut alike: Vec<_> = rated.filter(|&(likeness, _)| likeness >= LEAST_LIKENESS).collect();
        alike.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        alike.dedup_by_key(|&mut (_, index)| index);
        alike.into_iter().map(|(_, index)| index).collect()
    }
}

fn spaced(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Without brackets and quotes, and without the "(Standard)" that older files have for no model.
fn loose(name: &str) -> String {
    normalized(name)
        .replace("(standard)", "")
        .replace(['(', ')', '[', ']', '"', '\'', '’'], "")
}

impl Blueprint {
    /// Its name, and for a chassis such as "Mad Cat (Timber Wolf)" also either half and the two turned round.
    fn names(&self) -> Vec<String> {
        // What these have in brackets is an owner or a weapon.
        let may_be_double = !matches!(self.kind(), UnitKind::Infantry | UnitKind::NonCombatant);
        let halves = self
            .chassis
            .trim()
            .strip_suffix(')')
            .and_then(|chassis| chassis.split_once(" ("));
        let others = halves
            .filter(|_| may_be_double)
            .map(|(a, b)| [a.into(), b.into(), format!("{b} ({a})")]);
        let others = others
            .into_iter()
            .flatten()
            .map(|chassis| format!("{chassis} {}", self.model));
        [self.name()].into_iter().chain(others).collect()
    }
}
