//! A faction with its parents, and theirs in turn.

use super::faction::Factions;
use super::{FactionKey, FactionRecord};

/// Files can make factions each other's parents in any number of ways. No real faction has a fifth as many forebears.
const MOST_FOREBEARS: usize = 100;

pub(super) struct Lineage<'a> {
    pub faction: &'a FactionRecord,
    pub parents: Vec<Lineage<'a>>,
}

impl<'a> Lineage<'a> {
    /// Gives the faction's own answer, or else the first that one of its parents has or inherits.
    pub fn inherit<T>(&self, answer: &impl Fn(&'a FactionRecord) -> Option<T>) -> Option<T> {
        answer(self.faction).or_else(|| self.parents.iter().find_map(|parent| parent.inherit(answer)))
    }

    /// A command often has no tags of its own, so it is taken to be of its first parent's sort.
    pub fn is(&self, has_tag: fn(&FactionRecord) -> bool) -> bool {
        let is_command = self.faction.key.as_str().contains('.');
        has_tag(self.faction) || is_command && self.parents.first().is_some_and(|parent| parent.is(has_tag))
    }
}

impl Factions {
    /// Lists the faction, then its first parent, then that one's first parent, and so on.
    pub fn forebears(&self, key: FactionKey) -> Vec<FactionKey> {
        let Some(faction) = self.get(key) else {
            return vec![key];
        };
        let lineage = self.lineage(faction);
        let line = std::iter::successors(Some(&lineage), |lineage| lineage.parents.first());
        line.map(|lineage| lineage.faction.key).collect()
    }

    /// A parent that has no record is left out, and so is one that would be its own forebear.
    pub(super) fn lineage<'a>(&'a self, faction: &'a FactionRecord) -> Lineage<'a> {
        let mut room = MOST_FOREBEARS;
        self.trace(faction, &mut Vec::new(), &mut room)
    }

    /// A folder may lack the record of a group such as `CLAN.HW`. The faction that it is part of then stands for it.
    fn parent(&self, key: FactionKey) -> Option<&FactionRecord> {
        self.get(key).or_else(|| {
            let (whole, _) = key.as_str().split_once('.')?;
            self.get(whole.parse().ok()?)
        })
    }

    fn trace<'a>(
        &'a self,
        faction: &'a FactionRecord,
        descendants: &mut Vec<&'a FactionRecord>,
        room: &mut usize,
    ) -> Lineage<'a> {
        descendants.push(faction);
        let mut parents = Vec::new();
        for parent in faction.parents.iter().filter_map(|&key| self.parent(key)) {
            let is_circular = descendants.iter().any(|descendant| descendant.key == parent.key);
            if !is_circular && *room > 0 {
                *room -= 1;
                parents.push(self.trace(parent, descendants, room));
            }
        }
        descendants.pop();
        Lineage { faction, parents }
    }
}
