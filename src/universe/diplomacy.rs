//! Wars, alliances and rivalries, and the factions that stay out of them or fight from another's worlds.

use std::cmp::Reverse;

use jiff::civil::Date;

use super::{FactionKey, Period, StarMap};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diplomacy {
    pub relations: Vec<Relation>,
    pub neutrals: Vec<Neutral>,
    pub guests: Vec<Guest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum RelationKind {
    War,
    Alliance,
    Rivalry,
}

/// Each of its factions has this relation with each of the others. One that is listed twice is at war with itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub kind: RelationKind,
    pub name: Option<String>,
    pub factions: Vec<FactionKey>,
    pub period: Period,
}

/// Outside its wars, it fights only its exceptions, each in its period.
#[derive(Clone, Debug, PartialEq)]
pub struct Neutral {
    pub faction: FactionKey,
    pub exceptions: Vec<(FactionKey, Period)>,
}

/// A faction whose forces are based on another's worlds.
#[derive(Clone, Debug, PartialEq)]
pub struct Guest {
    pub faction: FactionKey,
    pub host: FactionKey,
    pub period: Period,
    /// It fights only these from there. With none, it has all its host's enemies.
    pub opponents: Vec<FactionKey>,
}

/// The other side of a relation, as one faction sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counterpart<'a> {
    pub faction: FactionKey,
    /// This is the name of the war or the alliance.
    pub name: Option<&'a str>,
}

impl Diplomacy {
    pub fn append(&mut self, mut other: Self) {
        self.relations.append(&mut other.relations);
        self.neutrals.append(&mut other.neutrals);
        self.guests.append(&mut other.guests);
    }
}

impl StarMap {
    /// Lists a faction's enemies, allies or rivals on that day, in order of key.
    pub fn counterparts(&self, faction: FactionKey, kind: RelationKind, date: Date) -> Vec<Counterpart<'_>> {
        let mut found = Vec::new();
        for relation in self.relations() {
            if relation.kind != kind || !relation.period.contains(date) {
                continue;
            }
            let is_this_faction = |&party: &FactionKey| self.factions().are_same(party, faction);
            let Some(own_place) = relation.factions.iter().position(is_this_faction) else {
                continue;
            };
            for (place, &other) in relation.factions.iter().enumerate() {
                if place != own_place {
                    found.push(Counterpart {
                        faction: other,
                        name: relation.name.as_deref(),
                    });
                }
            }
        }
        // An entry with no name adds nothing to one that has a name, so it is sorted last and dropped.
        found.sort_unstable_by_key(|other| (other.faction, Reverse(other.name)));
        found.dedup_by(|later, first| later.faction == first.faction && (later.name.is_none() || later == first));
        found
    }

    pub(super) fn relations(&self) -> &[Relation] {
        &self.diplomacy().relations
    }

    pub(super) fn guests(&self, date: Date) -> impl Iterator<Item = &Guest> {
        let guests = self.diplomacy().guests.iter();
        guests.filter(move |guest| guest.period.contains(date))
    }

    /// Lists the factions that a neutral one may fight on that day. It is `None` for a faction that is not neutral.
    pub(super) fn exceptions_to_neutrality(&self, faction: FactionKey, date: Date) -> Option<Vec<FactionKey>> {
        let mut found: Option<Vec<FactionKey>> = None;
        for neutral in &self.diplomacy().neutrals {
            if neutral.faction == faction {
                let today = neutral.exceptions.iter().filter(|(_, period)| period.contains(date));
                found.get_or_insert_default().extend(today.map(|&(other, _)| other));
            }
        }
        found
    }
}
