//! The powers of the universe, and the commands within them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Dated, Period, SystemId};
use crate::unit::Experience;

const LONGEST_KEY: usize = 40;

/// MekHQ's code for a faction, such as `FS` or `MERC.WD`. Its case matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FactionKey(ArrayString<LONGEST_KEY>);

#[derive(Debug, thiserror::Error)]
#[error("a faction's code must have from 1 to {LONGEST_KEY} letters")]
pub struct BadFactionKey;

impl FactionKey {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn pirates() -> Self {
        Self::known("PIR")
    }

    pub fn rebels() -> Self {
        Self::known("REB")
    }

    /// This stands for all the worlds that rule themselves.
    pub fn independents() -> Self {
        Self::known("IND")
    }

    fn known(code: &str) -> Self {
        Self(ArrayString::from(code).unwrap_or_default())
    }

    /// A world that is abandoned or undiscovered has such a code in place of an owner.
    pub(super) fn is_nobody(self) -> bool {
        matches!(self.as_str(), "ABN" | "UND" | "NONE")
    }

    /// This is the code that a world has once its people have left.
    pub(super) fn is_abandoned(self) -> bool {
        self.as_str() == "ABN"
    }
}

impl FromStr for FactionKey {
    type Err = BadFactionKey;
    fn from_str(text: &str) -> Result<Self, BadFactionKey> {
        match ArrayString::from(text.trim()) {
            Ok(key) if !key.is_empty() => Ok(Self(key)),
            _ => Err(BadFactionKey),
        }
    }
}

impl std::ops::Deref for FactionKey {
    type Target = str;
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for FactionKey {
    fn eq(&self, code: &&str) -> bool {
        self.as_str() == *code
    }
}

impl fmt::Display for FactionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for FactionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FactionRecord {
    pub key: FactionKey,
    pub name: Dated<String>,
    pub capital: Dated<SystemId>,
    /// A faction with none of these has always existed.
    pub active: Vec<Period>,
    /// Whatever it does not say for itself, it takes from these.
    pub parents: Vec<FactionKey>,
    /// These are the codes by which older files know it, each from its date.
    pub aliases: Dated<FactionKey>,
    /// These grade how well its forces are equipped, from the worst to the best.
    pub rating_levels: Vec<String>,
    /// This names the mix of peoples that its names are drawn from.
    pub name_mix: Option<String>,
    /// These are its red, green and blue on a map.
    pub color: Option<[u8; 3]>,
    /// This is the path of its emblem, under `images/universe/factions` in the player's folder.
    pub logo: Dated<String>,
    pub is_clan: bool,
    /// Mercenaries, pirates and rebels have no industry of their own, and arm themselves where they are.
    pub is_stateless: bool,
}

impl FactionRecord {
    pub fn name_on(&self, date: Date) -> &str {
        self.name.on(date).map_or(self.key.as_str(), String::as_str)
    }

    pub fn is_active(&self, date: Date) -> bool {
        self.active.is_empty() || self.active.iter().any(|period| period.contains(date))
    }
}

/// One level of a faction's scale of equipment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForceRating<'a> {
    pub name: &'a str,
    pub(super) levels_below: usize,
    pub(super) levels_above: usize,
}

pub struct Factions {
    records: BTreeMap<FactionKey, FactionRecord>,
    /// This leads from a retired code to the faction's own.
    aliases: BTreeMap<FactionKey, FactionKey>,
}

impl Factions {
    /// Of two records with one key, the later is kept.
    pub(super) fn new(records: impl Iterator<Item = FactionRecord>) -> Self {
        let records: BTreeMap<_, _> = records.map(|record| (record.key, record)).collect();
        let mut aliases = BTreeMap::new();
        for record in records.values() {
            for &alias in record.aliases.values() {
                if !records.contains_key(&alias) {
                    aliases.insert(alias, record.key);
                }
            }
        }
        Self { records, aliases }
    }

    /// These are in order of key.
    pub fn all(&self) -> impl Iterator<Item = &FactionRecord> {
        self.records.values()
    }

    /// A retired code gives the faction that bore it.
    pub fn get(&self, key: FactionKey) -> Option<&FactionRecord> {
        self.records.get(self.aliases.get(&key).unwrap_or(&key))
    }

    /// A code that has no record is its own name.
    pub fn name_of(&self, key: FactionKey, date: Date) -> String {
        match self.get(key) {
            Some(faction) => faction.name_on(date).into(),
            None => key.to_string(),
        }
    }

    /// Says whether two codes stand for one faction.
    pub(super) fn are_same(&self, first: FactionKey, second: FactionKey) -> bool {
        self.own_key(first) == self.own_key(second)
    }

    /// A retired code gives that of the faction which bore it.
    pub(super) fn own_key(&self, key: FactionKey) -> FactionKey {
        self.aliases.get(&key).copied().unwrap_or(key)
    }

    /// A state has a government to hire a force, to be fought and to bear a grudge.
    pub fn is_state(&self, key: FactionKey) -> bool {
        let is_government = !key.is_nobody() && key != "DIS" && key != FactionKey::independents();
        is_government && self.get(key).is_some_and(|faction| !faction.is_stateless)
    }

    pub fn is_clan(&self, key: FactionKey) -> bool {
        self.get(key)
            .is_some_and(|faction| self.lineage(faction).is(|faction| faction.is_clan))
    }

    /// Gives the level of equipment that such troops have. Even a Clan's green warriors are of its second line.
    pub fn rating_of_troops<'a>(&'a self, faction: &'a FactionRecord, troops: Experience) -> Option<ForceRating<'a>> {
        let quarters_up_the_scale = match (troops, self.is_clan(faction.key)) {
            (Experience::Green, false) => 1,
            (Experience::Green, true) | (Experience::Regular, false) => 2,
            (Experience::Regular, true) | (Experience::Veteran, _) => 3,
            (Experience::Elite, _) => 4,
        };
        let ratings = self.ratings(faction);
        let top = ratings.len().checked_sub(1)?;
        ratings.get(top * quarters_up_the_scale / 4).copied()
    }

    /// Gives its scale from the worst level to the best. A faction with one level or none has its parent's scale.
    pub fn ratings<'a>(&'a self, faction: &'a FactionRecord) -> Vec<ForceRating<'a>> {
        let scale = self.lineage(faction).inherit(&|ancestor| {
            let levels = &ancestor.rating_levels;
            (levels.len() > 1).then_some(levels)
        });
        let scale = scale.unwrap_or(&faction.rating_levels);
        let mut ratings = Vec::new();
        for (index, name) in scale.iter().enumerate() {
            ratings.push(ForceRating {
                name,
                levels_below: index,
                levels_above: scale.len() - 1 - index,
            });
        }
        ratings
    }

    /// Finds a level of the faction's scale by its name, in any case.
    pub fn rating<'a>(&'a self, faction: &'a FactionRecord, name: &str) -> Option<ForceRating<'a>> {
        let mut ratings = self.ratings(faction).into_iter();
        ratings.find(|rating| rating.name.eq_ignore_ascii_case(name.trim()))
    }
}
