//! The worlds that have changed hands through a player's battles, as a layer over history.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{FactionKey, StarSystem, SystemId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conquests(pub(crate) BTreeMap<SystemId, Conquest>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conquest {
    pub date: Date,
    pub holder: FactionKey,
}

impl Conquests {
    /// It takes the place of any earlier conquest of that system.
    pub fn record(&mut self, system: SystemId, conquest: Conquest) {
        self.0.insert(system, conquest);
    }

    /// A conquest stands until history next gives the world to someone.
    pub fn in_force(&self, system: &StarSystem, date: Date) -> Option<Conquest> {
        let conquest = *self.0.get(&system.id)?;
        let stands = conquest.date <= date && system.owners(conquest.date) == system.owners(date);
        stands.then_some(conquest)
    }

    pub fn owners(&self, system: &StarSystem, date: Date) -> Vec<FactionKey> {
        match self.in_force(system, date) {
            Some(conquest) => vec![conquest.holder],
            None => system.owners(date),
        }
    }
}
