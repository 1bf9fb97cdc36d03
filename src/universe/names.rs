//! People's names, drawn by the mix of peoples that lives under a faction.

use std::collections::BTreeMap;

use super::{FactionKey, Universe};
use crate::dice::Dice;

/// This is the mix of a faction that names none.
const GENERAL_MIX: &str = "general";
/// After this many names that are all taken, a number is put after the last.
const MOST_TRIES: usize = 20;

/// Things to draw from, each as often as its weight says.
#[derive(Clone, Debug)]
pub struct Weighted<T> {
    items: Vec<T>,
    /// Each is the weight of an item and of all those before it.
    running_totals: Vec<usize>,
}

impl<T> Default for Weighted<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            running_totals: Vec::new(),
        }
    }
}

impl<T> Weighted<T> {
    pub fn push(&mut self, item: T, weight: u32) {
        if weight > 0 {
            self.running_totals.push(self.total().saturating_add(weight as usize));
            self.items.push(item);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn draw(&self, dice: &mut Dice) -> Option<&T> {
        let roll = dice.below(self.total());
        self.items
            .get(self.running_totals.partition_point(|&total| total <= roll))
    }

    fn total(&self) -> usize {
        self.running_totals.last().copied().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EthnicityId(pub u16);

#[derive(Debug, Default)]
pub struct Ethnicity {
    pub surnames: Weighted<String>,
    pub female_names: Weighted<String>,
    pub male_names: Weighted<String>,
}

/// A family's origin, with the origins of the given names that such a family chooses.
#[derive(Debug)]
pub struct NameMixRow {
    pub surname: EthnicityId,
    pub given: Weighted<EthnicityId>,
}

#[derive(Debug, Default)]
pub struct NameLists {
    pub ethnicities: BTreeMap<EthnicityId, Ethnicity>,
    /// The key is the mix's name in lower case.
    pub mixes: BTreeMap<String, Weighted<NameMixRow>>,
}

struct FullName<'a> {
    given: &'a str,
    surname: &'a str,
}

impl NameLists {
    /// Says whether the lists hold a whole name.
    pub fn is_usable(&self) -> bool {
        self.ethnicities.values().any(Ethnicity::has_whole_names)
    }

    fn draw(&self, mix: &str, dice: &mut Dice) -> Option<FullName<'_>> {
        let mix = self.mixes.get(&mix.to_lowercase()).or(self.mixes.get(GENERAL_MIX));
        let from_mix = mix.and_then(|mix| self.draw_from_mix(mix, dice));
        // A folder may lack the mixes, or the lists of a people that a mix asks for.
        from_mix.or_else(|| {
            let peoples = self.ethnicities.values();
            let whole: Vec<_> = peoples.filter(|people| people.has_whole_names()).collect();
            let people = dice.pick(&whole)?;
            Some(FullName {
                given: people.given_name(dice)?,
                surname: people.surnames.draw(dice)?,
            })
        })
    }

    fn draw_from_mix(&self, mix: &Weighted<NameMixRow>, dice: &mut Dice) -> Option<FullName<'_>> {
        let row = mix.draw(dice)?;
        Some(FullName {
            surname: self.ethnicities.get(&row.surname)?.surnames.draw(dice)?,
            given: self.ethnicities.get(row.given.draw(dice)?)?.given_name(dice)?,
        })
    }
}

impl Ethnicity {
    fn has_whole_names(&self) -> bool {
        let has_given_names = !self.female_names.is_empty() || !self.male_names.is_empty();
        has_given_names && !self.surnames.is_empty()
    }

    fn given_name(&self, dice: &mut Dice) -> Option<&str> {
        let mut lists = [&self.female_names, &self.male_names];
        if dice.percent(50) {
            lists.reverse();
        }
        lists.iter().find_map(|list| list.draw(dice)).map(String::as_str)
    }
}

impl Universe {
    /// Draws a name that fits the faction and is not among those that are taken. A Clan's warrior has only a given
    /// name, unless another has that already.
    pub fn person_name(&self, faction: FactionKey, is_taken: impl Fn(&str) -> bool, dice: &mut Dice) -> String {
        let factions = self.map.factions();
        let lineage = factions.get(faction).map(|faction| factions.lineage(faction));
        let mix = lineage.and_then(|lineage| lineage.inherit(&|ancestor| ancestor.name_mix.as_deref()));
        let is_clan = factions.is_clan(faction);
        let mut name = String::new();
        for _ in 0..MOST_TRIES {
            let Some(FullName { given, surname }) = self.names.draw(mix.unwrap_or(GENERAL_MIX), dice) else {
                break;
            };
            name = if is_clan && !is_taken(given) {
                given.into()
            } else {
                format!("{given} {surname}")
            };
            if !is_taken(&name) {
                return name;
            }
        }
        let mut number = 2;
        while is_taken(&format!("{name} {number}")) {
            number += 1;
        }
        format!("{name} {number}")
    }
}
