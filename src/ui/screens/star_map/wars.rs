//! The wars of a date by name, and the stretches of border across which they are fought.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::Pos2;

use super::chart::{ChartQuery, Realm, find_realm};
use super::territory::{Claimant, RealmId, RealmShape};
use crate::universe::RelationKind;

const UNNAMED: &str = "Other fighting";

pub struct ChartedWar {
    pub name: String,
    /// Each is a line such as "Clan Wolf against Free Rasalhague Republic, Pirates".
    pub sides: Vec<String>,
    pub realms: BTreeSet<RealmId>,
    /// These are the pairs of realms that are enemies, with the lower id first.
    enemies: BTreeSet<(RealmId, RealmId)>,
}

/// Two factions that are at war, by name. They are the same in a civil war.
type EnemyNames = BTreeSet<(String, String)>;

/// Lists the wars in which a realm with worlds has a part, in order of name.
pub fn among(realms: &[Realm], query: &ChartQuery) -> Vec<ChartedWar> {
    let factions = query.map.factions();
    let mut wars: BTreeMap<&str, (ChartedWar, EnemyNames)> = BTreeMap::new();
    for (index, realm) in realms.iter().enumerate() {
        let own = RealmId(index);
        for enemy in query.map.counterparts(realm.key, RelationKind::War, query.date) {
            let Some(faction) = factions.get(enemy.faction) else {
                continue;
            };
            let name = enemy.name.unwrap_or(UNNAMED);
            let (war, names) = wars
                .entry(name)
                .or_insert_with(|| (ChartedWar::named(name), EnemyNames::new()));
            war.realms.insert(own);
            if let Some(other) = find_realm(realms, faction.key) {
                war.enemies.insert((own.min(other), own.max(other)));
            }
            let (first, second) = (realm.name.clone(), faction.name_on(query.date).to_owned());
            names.insert(if first < second {
                (first, second)
            } else {
                (second, first)
            });
        }
    }
    let mut listed = Vec::new();
    for (mut war, names) in wars.into_values() {
        war.sides = sides_of(names);
        listed.push(war);
    }
    listed.sort_by_key(|war| war.name == UNNAMED);
    listed
}

/// Gives whoever has the most enemies the first line, so that there are few lines.
fn sides_of(mut pairs: EnemyNames) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        let enemies_of = |name: &String| -> Vec<String> {
            let fought = pairs.iter().filter(|(first, second)| first == name || second == name);
            let other = |(first, second): &(String, String)| match (first == name, second == name) {
                (true, true) => "itself".to_owned(),
                (true, false) => second.clone(),
                (false, _) => first.clone(),
            };
            fought.map(other).collect()
        };
        let names = pairs.iter().flat_map(|(first, second)| [first, second]);
        let Some(busiest) = names.rev().max_by_key(|name| enemies_of(name).len()).cloned() else {
            return lines;
        };
        lines.push(format!("{busiest} against {}", enemies_of(&busiest).join(", ")));
        pairs.retain(|(first, second)| *first != busiest && *second != busiest);
    }
}

impl ChartedWar {
    fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            sides: Vec::new(),
            realms: BTreeSet::new(),
            enemies: BTreeSet::new(),
        }
    }
}

/// Lists each stretch of border between two realms that are enemies in one of these wars.
pub fn fronts(wars: &[&ChartedWar], shapes: &[RealmShape]) -> Vec<Vec<Pos2>> {
    let enemies: BTreeSet<_> = wars.iter().flat_map(|war| &war.enemies).collect();
    let mut fronts = Vec::new();
    for shape in shapes {
        let is_enemy = |neighbour| match neighbour {
            Some(Claimant::Realm(other)) => enemies.contains(&(shape.realm, other)),
            _ => false,
        };
        for outline in &shape.outlines {
            // The walk begins at peace, if it can, so that no front is cut in two.
            let start = outline.points.iter().position(|point| !is_enemy(point.neighbour));
            let mut front = Vec::new();
            for step in 0..=outline.points.len() {
                let point = outline.point(start.unwrap_or(0) + step);
                if is_enemy(point.neighbour) {
                    front.push(point.place);
                } else if !front.is_empty() {
                    fronts.push(std::mem::take(&mut front));
                }
            }
            fronts.push(front);
        }
    }
    fronts.retain(|front| front.len() > 1);
    fronts
}
