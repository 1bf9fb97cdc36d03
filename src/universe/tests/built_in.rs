use std::collections::BTreeSet;

use serde::Deserialize;

use super::*;
use crate::dice::{Dice, Seed};
use crate::unit::{Tech, built_in_table};

/// This is a faction that a campaign can be founded for.
#[derive(Deserialize)]
struct Playable {
    key: FactionKey,
    name: String,
    year: i16,
    tech: Tech,
}

fn playable() -> Vec<Playable> {
    built_in_table(include_str!("../../../assets/factions.ron"))
}

fn worlds_of(faction: &str, year: i16) -> usize {
    let holds = |system: &&StarSystem| system.owners(new_year(year)).contains(&key(faction));
    StarMap::built_in().systems().iter().filter(holds).count()
}

#[test]
fn every_playable_faction_exists_with_its_name_and_its_own_meks() {
    let universe = Universe::built_in();
    for Playable { key, name, year, tech } in playable() {
        let query = meks_of(universe, key.as_str(), year, "");
        assert!(query.faction.name.values().any(|known| *known == name), "{key}");
        assert!(query.faction.is_active(query.date), "{key}");
        assert_eq!(query.faction.is_clan, tech == Tech::Clan, "{key}");
        let pool = universe.fielded(query, Catalogue::built_in());
        let of_own_tech = share_where(&pool, |entry| entry.design.blueprint().tech == tech);
        assert!(pool.entries().len() >= 8 && of_own_tech > 0.7, "{key}: {of_own_tech}");
    }
}

#[test]
fn every_playable_faction_holds_its_capital_when_its_campaigns_begin() {
    let map = StarMap::built_in();
    // Mercenaries and pirates rule nothing, and Amaris holds the Star League's capital.
    for faction in playable()
        .iter()
        .filter(|faction| !["MERC", "PIR", "SL"].contains(&faction.key.as_str()))
    {
        let date = new_year(faction.year).last_of_year();
        let capital = map.factions().get(faction.key).unwrap().capital.on(date).unwrap();
        let holders = map.system(capital).unwrap().owners(date);
        assert!(holders.contains(&faction.key), "{}: {holders:?}", faction.key);
    }
}

#[test]
fn every_key_and_capital_that_the_data_names_exists() {
    let map = StarMap::built_in();
    let mut keys: Vec<FactionKey> = Vec::new();
    for faction in map.factions().all() {
        keys.extend(&faction.parents);
        assert!(
            faction.capital.values().all(|id| map.system(id).is_some()),
            "{}",
            faction.key
        );
    }
    keys.extend(map.relations().iter().flat_map(|relation| &relation.factions));
    for system in map.systems() {
        keys.extend(system.planet_owners.iter().flat_map(Dated::values).flatten());
    }
    for key in keys {
        assert!(map.factions().get(key).is_some(), "{key}");
    }
}

#[test]
fn no_world_is_held_by_a_faction_that_does_not_exist() {
    let map = StarMap::built_in();
    for date in (2200..=3150).step_by(5).map(new_year) {
        for system in map.systems() {
            for owner in system.owners(date) {
                let is_active = map.factions().get(owner).unwrap().is_active(date);
                assert!(
                    is_active,
                    "{owner} holds {} at {:?} on {date}",
                    system.id, system.position
                );
            }
        }
    }
}

#[test]
fn there_are_some_hundreds_of_worlds_and_each_can_be_reached_from_terra() {
    let map = StarMap::built_in();
    let worlds = map.systems().iter().filter(|system| !system.is_connector).count();
    assert!((500..1_000).contains(&worlds), "{worlds}");
    let terra = map.system(&"Terra".into()).unwrap();
    let mut reached = BTreeSet::from([&terra.id]);
    let mut frontier = vec![terra];
    while let Some(system) = frontier.pop() {
        let nearby = map.systems_within(LONGEST_JUMP, system.position);
        frontier.extend(nearby.filter(|next| reached.insert(&next.id)));
    }
    assert_eq!(reached.len(), map.systems().len());
}

#[test]
fn the_worlds_are_the_same_each_time() {
    let mut again = crate::universe::built_in::systems();
    again.sort_by(|a, b| a.id.cmp(&b.id));
    assert!(again == StarMap::built_in().systems());
}

#[test]
fn the_powers_rise_and_fall() {
    for house in ["FS", "LA", "DC", "CC", "FWL"] {
        assert!(worlds_of(house, 3025) > 40, "{house}");
    }
    assert!(worlds_of("TH", 2750) > 20 && worlds_of("TH", 2800) == 0);
    assert!(worlds_of("CC", 3031) < worlds_of("CC", 3025) && worlds_of("CC", 3025) < worlds_of("CC", 2800));
    assert!(worlds_of("FC", 3045) > worlds_of("FS", 3025) + worlds_of("LA", 3025) - 15);
    assert!(worlds_of("CW", 3053) > worlds_of("CW", 3049) + 15);
    assert!(worlds_of("FRR", 3053) < worlds_of("FRR", 3049) / 2);
    assert!(worlds_of("CSJ", 3055) > 5 && worlds_of("CSJ", 3061) == 0);
    assert!(worlds_of("ROS", 3145) < worlds_of("ROS", 3100) && worlds_of("CWE", 3145) > 10);

    let map = StarMap::built_in();
    let terra = map.system(&"Terra".into()).unwrap();
    let rulers = [2600, 2770, 3025, 3060, 3100].map(|year| owners(terra, new_year(year)));
    assert_eq!(rulers, ["SL,TH", "RWR", "CS", "WOB", "ROS"]);
    assert_eq!(map.era(day("3061-12-31")).unwrap().name, "Clan Invasion");
    let enemies = map.counterparts(key("CJF"), RelationKind::War, day("3050-06-01"));
    assert_eq!(enemies[0].faction, key("FC"));
}

#[test]
fn factions_favour_their_own_designs_and_lost_technology_stays_lost() {
    let universe = Universe::built_in();
    let pool = |faction, year| universe.fielded(meks_of(universe, faction, year, ""), Catalogue::built_in());
    assert!(share_of(&pool("DC", 3025), "Voulge") > 5.0 * share_of(&pool("FS", 3025), "Voulge"));
    assert!(share_of(&pool("CJF", 3050), "Tayra") > 2.0 * share_of(&pool("CGB", 3050), "Tayra"));
    assert!(share_of(&pool("CS", 3025), "Prelate") > 0.05 && share_of(&pool("DC", 2780), "Prelate") > 0.0);
    for faction in ["DC", "MERC", "PIR"] {
        let pool = pool(faction, 3025);
        assert_eq!(share_of(&pool, "Prelate"), 0.0);
        assert_eq!(
            share_where(&pool, |entry| entry.design.blueprint().tech == Tech::Clan),
            0.0
        );
    }
    assert!(pool("FS", 2500).is_empty());
}

#[test]
fn every_built_in_design_that_fights_is_fielded_by_someone() {
    let universe = Universe::built_in();
    let mut fielded = BTreeSet::new();
    for faction in ["FS", "LA", "DC", "CC", "FWL", "CS", "TC", "CLAN"] {
        for kind in UnitKind::ALL {
            let query = ForceQuery {
                kind,
                ..meks_of(universe, faction, 3150, "")
            };
            let pool = universe.fielded(query, Catalogue::built_in());
            fielded.extend(pool.entries().iter().map(|entry| entry.design.name()));
        }
    }
    for design in Catalogue::built_in().designs() {
        let is_for_war = design.kind().fights() && crate::unit::is_for_war(design);
        assert_eq!(fielded.contains(&design.name()), is_for_war, "{design:?}");
    }
}

#[test]
fn names_fit_their_faction_and_never_repeat() {
    let universe = Universe::built_in();
    let draw = |faction, count| {
        let mut dice = Dice::new(Seed(1));
        let mut names = BTreeSet::new();
        for _ in 0..count {
            let name = universe.person_name(key(faction), |name| names.contains(name), &mut dice);
            assert!(names.insert(name));
        }
        names
    };
    let japanese = |names: BTreeSet<String>| {
        let surnames = [" Sato", " Takeda", " Nakamura", " Hayashi", " Ogawa", " Endo"];
        names
            .iter()
            .filter(|name| surnames.iter().any(|surname| name.ends_with(surname)))
            .count()
    };
    assert!(japanese(draw("DC", 200)) > 25);
    assert_eq!(japanese(draw("LA", 200)), 0);
    assert!(draw("CJF", 5).iter().all(|name| !name.contains(' ')));
    // That is more people than the lists have names for.
    assert_eq!(draw("MH", 5_000).len(), 5_000);
}
