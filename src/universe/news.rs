//! The news of a day on which a war starts or ends.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::{Relation, RelationKind, StarMap};

impl StarMap {
    /// Gives a sentence for each war that has begun, spread, narrowed or ended since the day before.
    pub fn war_news(&self, today: Date) -> Vec<String> {
        let Ok(yesterday) = today.yesterday() else {
            return Vec::new();
        };
        let mut news = Vec::new();
        for (name, sides) in self.fights_of_one_day_only(today, yesterday) {
            news.push(match name {
                Some(name) if self.is_waged(name, yesterday) => format!("{name}: the war has spread. {sides}."),
                Some(name) => format!("{name}: war has broken out. {sides}."),
                None => format!("War has broken out. {sides}."),
            });
        }
        for (name, sides) in self.fights_of_one_day_only(yesterday, today) {
            news.push(match name {
                Some(name) if self.is_waged(name, today) => format!("{name}: one front has fallen quiet. {sides}."),
                Some(name) => format!("{name}: the war is over."),
                None => format!("A war is over. {sides}."),
            });
        }
        news
    }

    fn wars(&self) -> impl Iterator<Item = &Relation> {
        let relations = self.relations().iter();
        relations.filter(|relation| relation.kind == RelationKind::War)
    }

    fn is_waged(&self, name: &str, date: Date) -> bool {
        self.wars()
            .any(|war| war.name.as_deref() == Some(name) && war.period.contains(date))
    }

    /// Says who fights whom on `day` and not on `other_day`, under the name of each war.
    fn fights_of_one_day_only(&self, day: Date, other_day: Date) -> BTreeMap<Option<&str>, String> {
        let mut fights: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
        for war in self.wars() {
            if war.period.contains(day) && !war.period.contains(other_day) {
                fights
                    .entry(war.name.as_deref())
                    .or_default()
                    .insert(self.sides(war, day));
            }
        }
        let mut sentences = BTreeMap::new();
        for (name, sides) in fights {
            sentences.insert(name, Vec::from_iter(sides).join("; "));
        }
        sentences
    }

    fn sides(&self, war: &Relation, date: Date) -> String {
        let names: Vec<_> = war
            .factions
            .iter()
            .map(|&faction| self.factions().name_of(faction, date))
            .collect();
        match &names[..] {
            [first, second] if first == second => format!("{first} against itself"),
            _ => names.join(" against "),
        }
    }
}
