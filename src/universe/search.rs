//! Finds the system or the faction that a player means by a name.

use jiff::civil::Date;

use super::{FactionRecord, StarMap, StarSystem};

/// Names that are less alike than this, from 0 to 1, are not offered in place of one another.
const MIN_SIMILARITY: f64 = 0.6;
/// A name that holds what was typed counts as at least this similar.
const PART_SIMILARITY: f64 = 0.8;
const MOST_SUGGESTIONS: usize = 3;
const LONGEST_NAME: usize = 200;

#[derive(Debug, PartialEq)]
pub enum NameError {
    /// It holds the known names that are most like the one that was typed.
    Unknown(Vec<String>),
    /// It holds the id or the key of each thing that has the name.
    Ambiguous(Vec<String>),
}

impl StarMap {
    /// Tries the ids, then the names on that day, then those of any day, and last the names without their brackets,
    /// so that "Arcadia" finds "Arcadia (Clan)". Case and spacing do not count.
    pub fn find_system(&self, typed: &str, date: Date) -> Result<&StarSystem, NameError> {
        if let Some(system) = self.system(&typed.into()) {
            return Ok(system);
        }
        let wanted = fold(typed);
        let is_wanted = |name: &str| fold(name) == wanted;
        let tests: [&dyn Fn(&StarSystem) -> bool; 4] = [
            &|system| is_wanted(system.id.as_str()),
            &|system| is_wanted(system.name_on(date)),
            &|system| names_of(system).any(is_wanted),
            &|system| names_of(system).map(before_brackets).any(is_wanted),
        ];
        for test in tests {
            let found = self.systems().iter().filter(|system| test(system)).collect();
            if let Some(result) = only_one(found, |system| system.id.to_string()) {
                return result;
            }
        }
        let inhabited = self.systems().iter().filter(|system| !system.is_connector);
        let names = inhabited.map(|system| system.name_on(date));
        Err(NameError::Unknown(most_alike(&wanted, names)))
    }

    /// Lists the worlds that a few letters may mean: those whose names on that day begin so, then those whose names
    /// hold the letters, then those that were ever called so. If there are none, it lists those with similar names.
    pub fn search_systems(&self, typed: &str, date: Date) -> Vec<&StarSystem> {
        let wanted = fold(typed);
        let worlds = || self.systems().iter().filter(|system| !system.is_connector);
        let mut found = Vec::new();
        for system in worlds() {
            let name = fold(system.name_on(date));
            let rank = match name.find(&wanted) {
                Some(0) => 0,
                Some(_) => 1,
                None if system.name.values().any(|name| fold(name).contains(&wanted)) => 2,
                None => continue,
            };
            found.push((rank, name, system));
        }
        if found.is_empty() {
            let similar = most_alike(&wanted, worlds().map(|system| system.name_on(date)));
            let named = |name| worlds().filter(move |system| system.name_on(date) == name);
            return similar.iter().map(String::as_str).flat_map(named).collect();
        }
        found.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        found.into_iter().map(|(_, _, system)| system).collect()
    }

    /// Tries the keys as they are spelt, then in any case, then the names of the factions that exist on that day, and
    /// last any name that a faction has had.
    pub fn find_faction(&self, typed: &str, date: Date) -> Result<&FactionRecord, NameError> {
        let factions = self.factions();
        if let Some(faction) = typed.parse().ok().and_then(|key| factions.get(key)) {
            return Ok(faction);
        }
        let wanted = fold(typed);
        let is_wanted = |name: &str| fold(name) == wanted;
        let tests: [&dyn Fn(&FactionRecord) -> bool; 4] = [
            &|faction| is_wanted(faction.key.as_str()),
            &|faction| faction.aliases.values().any(|alias| is_wanted(alias.as_str())),
            &|faction| faction.is_active(date) && is_wanted(faction.name_on(date)),
            &|faction| faction.name.values().any(|name| is_wanted(name)),
        ];
        for test in tests {
            let found = factions.all().filter(|faction| test(faction)).collect();
            if let Some(result) = only_one(found, |faction| faction.key.to_string()) {
                return result;
            }
        }
        let names = factions
            .all()
            .flat_map(|faction| [faction.key.as_str(), faction.name_on(date)]);
        Err(NameError::Unknown(most_alike(&wanted, names)))
    }
}

/// It is `None` if nothing was found.
fn only_one<T>(found: Vec<&T>, id: fn(&T) -> String) -> Option<Result<&T, NameError>> {
    match found[..] {
        [] => None,
        [one] => Some(Ok(one)),
        _ => Some(Err(NameError::Ambiguous(found.into_iter().map(id).collect()))),
    }
}

fn names_of(system: &StarSystem) -> impl Iterator<Item = &str> {
    system.name.values().map(String::as_str).chain([system.id.as_str()])
}

fn before_brackets(name: &str) -> &str {
    name.split_once(" (").map_or(name, |(before, _)| before)
}

/// Puts a name in lower case, with single spaces and plain apostrophes.
fn fold(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().replace(['‘', '’'], "'")
}

fn most_alike<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    struct SimilarName<'a> {
        name: &'a str,
        similarity: f64,
    }

    if !(1..=LONGEST_NAME).contains(&wanted.len()) {
        return Vec::new();
    }
    let mut suggestions = Vec::new();
    for name in names {
        let folded = fold(name);
        let mut similarity = strsim::normalized_damerau_levenshtein(wanted, &folded);
        if folded.contains(wanted) {
            similarity = similarity.max(PART_SIMILARITY);
        }
        if similarity >= MIN_SIMILARITY {
            suggestions.push(SimilarName { name, similarity });
        }
    }
    suggestions.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then(a.name.cmp(b.name)));
    suggestions.dedup_by_key(|suggestion| suggestion.name);
    suggestions.truncate(MOST_SUGGESTIONS);
    suggestions.iter().map(|suggestion| suggestion.name.into()).collect()
}
