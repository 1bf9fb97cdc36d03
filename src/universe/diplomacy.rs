//! Wars, alliances and rivalries.

use std::cmp::Reverse;

use jiff::civil::Date;

use super::{FactionKey, Period, StarMap};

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

/// The other side of a relation, as one faction sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counterpart<'a> {
    pub faction: FactionKey,
    /// This is the name of the war or the alliance.
    pub name: Option<&'a str>,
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
}
