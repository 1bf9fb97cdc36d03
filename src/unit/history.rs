//! Whose each item and component is, when it could be had and how rare it was, from `assets/history.ron`.

mod component;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use super::equipment::{ITEMS, Item};
use super::{Blueprint, Engine, Frame, RulesLevel, Tech, built_in_table};

pub use component::{Component, SinkKind};

/// The Succession Wars, the Clan invasion and the Dark Age begin in these years. The Star League comes before them.
const ERAS_BEGIN: [u16; 3] = [2780, 3050, 3130];

/// The availability ratings of the rulebooks, from the commonest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Rarity {
    A,
    B,
    C,
    D,
    E,
    F,
    /// It is not to be had.
    X,
}

impl Rarity {
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "Very common",
            Self::B => "Common",
            Self::C => "Uncommon",
            Self::D => "Rare",
            Self::E => "Very rare",
            Self::F => "Almost unique",
            Self::X => "Not to be had",
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// This is `None` if both tech bases have it.
    #[serde(default)]
    pub tech: Option<Tech>,
    pub level: RulesLevel,
    /// This is recorded only for ammunition.
    #[serde(default)]
    pub(super) never_common: bool,
    /// There is a rating for each era.
    rarity: [Rarity; ERAS_BEGIN.len() + 1],
    #[serde(default)]
    sphere: Option<Dates>,
    #[serde(default)]
    clans: Option<Dates>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Dates {
    from: u16,
    #[serde(default)]
    lost: Option<u16>,
    #[serde(default)]
    regained: Option<u16>,
}

impl History {
    /// What belongs to one tech base has that side's dates, whoever asks.
    fn dates(&self, side: Tech) -> Option<Dates> {
        match self.tech.unwrap_or(side) {
            Tech::InnerSphere => self.sphere.or(self.clans),
            Tech::Clan => self.clans.or(self.sphere),
        }
    }

    pub fn introduced(&self, side: Tech) -> Option<u16> {
        self.dates(side).map(|dates| dates.from)
    }

    /// The year in which either side first had it.
    pub(super) fn first_introduced(&self) -> Option<u16> {
        let sides = [self.sphere, self.clans].into_iter().flatten();
        sides.map(|dates| dates.from).min()
    }

    pub(super) fn is_introduced(&self, year: u16, side: Tech) -> bool {
        self.introduced(side).is_some_and(|introduced| introduced <= year)
    }

    pub fn is_extinct(&self, year: u16, side: Tech) -> bool {
        self.dates(side).is_some_and(|dates| {
            dates.lost.is_some_and(|lost| lost < year) && dates.regained.is_none_or(|regained| year < regained)
        })
    }

    pub fn rarity(&self, year: u16, side: Tech) -> Rarity {
        if !self.is_introduced(year, side) || self.is_extinct(year, side) {
            return Rarity::X;
        }
        let era = ERAS_BEGIN.iter().filter(|&&first_year| first_year <= year).count();
        // A rating is for the era as a whole, and may be X although a few were made at one end of it.
        self.rarity[era].min(Rarity::F)
    }
}

/// All that share one history. An item goes by its first key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Members {
    /// Both Meks and vehicles can be fitted with these.
    both: Vec<String>,
    meks: Vec<String>,
    vehicles: Vec<String>,
    /// A refit does not offer these.
    others: Vec<String>,
    munitions: Vec<Munitions>,
    components: Vec<Component>,
    large_engines: Vec<(Engine, Option<Tech>)>,
}

/// One special munition, for those standard kinds of ammunition whose first keys have one of these words.
#[derive(Deserialize)]
struct Munitions(String, Vec<String>);

/// What the table says of one item.
#[derive(Clone, Copy)]
struct Entry {
    history: &'static History,
    fits_meks: bool,
    fits_vehicles: bool,
}

static ROWS: LazyLock<Vec<(History, Members)>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/history.ron")));

/// These are in the order of the equipment table.
static ENTRIES: LazyLock<Vec<Option<Entry>>> = LazyLock::new(|| {
    let mut entries = vec![None; ITEMS.len()];
    for (history, members) in ROWS.iter() {
        let lists = [
            (&members.both, true, true),
            (&members.meks, true, false),
            (&members.vehicles, false, true),
            (&members.others, false, false),
        ];
        for (keys, fits_meks, fits_vehicles) in lists {
            for key in keys {
                entries[Item::position_of_key(key)] = Some(Entry {
                    history,
                    fits_meks,
                    fits_vehicles,
                });
            }
        }
    }
    for (position, item) in ITEMS.iter().enumerate() {
        if let Some(variant) = &item.variant
            && let Some(base) = entries[Item::position_of_key(&variant.base_key)]
            && let Some(history) = munition_history(&variant.munition, &variant.base_key)
        {
            entries[position] = Some(Entry { history, ..base });
        }
    }
    entries
});

fn munition_history(munition: &str, base_key: &str) -> Option<&'static History> {
    let covers =
        |Munitions(name, words): &Munitions| name == munition && words.iter().any(|word| base_key.contains(word));
    let row = ROWS.iter().find(|(_, members)| members.munitions.iter().any(covers))?;
    Some(&row.0)
}

/// The history of an engine whose rating is above 400.
pub(super) fn of_large_engine(engine: Engine, tech: Tech) -> Option<&'static History> {
    let covers = |&(kind, side): &(Engine, Option<Tech>)| kind == engine && side.is_none_or(|side| side == tech);
    let mut rows = ROWS.iter();
    let row = rows.find(|(_, members)| members.large_engines.iter().any(covers))?;
    Some(&row.0)
}

impl Item {
    fn entry(&self) -> Option<Entry> {
        ENTRIES[self.position()?]
    }

    /// A Mek's systems have none, and nor has some gear that only other kinds of unit carry.
    pub fn history(&self) -> Option<&'static History> {
        self.entry().map(|entry| entry.history)
    }

    /// Whether a refit may add it to this kind of unit.
    pub(super) fn is_made_for(&self, unit: &Blueprint) -> bool {
        self.entry().is_some_and(|entry| match unit.frame {
            Frame::Mek(_) => entry.fits_meks,
            Frame::Vehicle(_) => entry.fits_vehicles,
            _ => false,
        })
    }
}
