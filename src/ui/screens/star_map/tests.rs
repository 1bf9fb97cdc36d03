use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::chart::{Chart, ChartQuery, Tenure};
use super::wars;
use crate::megamek::{read_star_map, reference};
use crate::universe::{Dated, MapParts, StarMap, new_year};

fn query(map: &StarMap, year: i16) -> ChartQuery {
    ChartQuery {
        map: map.clone(),
        date: new_year(year),
        changed_hands: Default::default(),
    }
}

fn map_in(folder: &Path) -> StarMap {
    read_star_map(folder, &|_| ControlFlow::Continue(())).unwrap().contents
}

/// Returns how many worlds that have one owner lie outside its colour, and how many such worlds there are.
fn strays(chart: &Chart) -> (usize, usize) {
    let held: Vec<_> = chart
        .worlds
        .iter()
        .filter(|world| world.tenure == Tenure::Held)
        .collect();
    let strays = held
        .iter()
        .filter(|world| chart.territory.realm_at(world.place) != Some(world.realms[0]));
    (strays.count(), held.len())
}

#[test]
fn every_world_lies_in_its_owners_colour_and_territory_is_kept_until_one_changes_hands() {
    let map = StarMap::built_in();
    let chart = Chart::of(query(&map, 3052), None);
    let (strays, held) = strays(&chart);
    assert!(strays == 0 && held > 700, "{strays} of {held}");
    assert!(chart.worlds.iter().all(|world| !world.name.starts_with("Exodus Road")));

    let mut next_day = query(&map, 3052);
    next_day.date = next_day.date.tomorrow().unwrap();
    let kept = Chart::of(next_day.clone(), Some(chart.territory.clone()));
    assert!(Arc::ptr_eq(&kept.territory, &chart.territory));

    next_day
        .changed_hands
        .insert("Solaris".into(), vec!["DC".parse().unwrap()]);
    let changed = Chart::of(next_day, Some(chart.territory.clone()));
    let owner = changed
        .territory
        .realm_at(changed.world(&"Solaris".into()).unwrap().place);
    assert_eq!(changed.realm(owner.unwrap()).name, "Draconis Combine");
}

#[test]
fn a_front_runs_only_between_realms_that_are_at_war() {
    let chart = Chart::of(query(&StarMap::built_in(), 3035), None);
    let ronin_war = chart.wars.iter().find(|war| war.name == "Ronin War").unwrap();
    assert_eq!(ronin_war.sides, ["Draconis Combine against Free Rasalhague Republic"]);
    let front = wars::fronts(&[ronin_war], &chart.territory.coarse).concat();
    assert!(!front.is_empty());
    for place in front {
        let near = chart.worlds.iter().filter(|world| world.place.distance(place) < 45.0);
        let owners: Vec<_> = near
            .flat_map(|world| &world.realms)
            .map(|&id| chart.realm(id).key)
            .collect();
        assert!(["DC", "FRR"].iter().all(|code| owners.contains(&code.parse().unwrap())));
    }
}

#[test]
fn a_world_is_charted_by_who_holds_it() {
    let model = StarMap::built_in().system(&"Terra".into()).unwrap().clone();
    let owners: [&[&str]; 7] = [&["FS"], &["FS", "DC"], &["DIS"], &["IND"], &["ABN"], &["UND"], &[]];
    let mut parts = MapParts::default();
    for (index, codes) in (0..).zip(owners) {
        let mut system = model.clone();
        system.id = format!("World {index}").as_str().into();
        // The farthest lie beyond any map's edge.
        system.position.x = 10_f64.powi(9 * index);
        system.planet_owners = vec![Dated::always(codes.iter().map(|code| code.parse().unwrap()).collect())];
        parts.systems.push(system);
    }
    let map = StarMap::new(parts);
    let chart = Chart::of(query(&map, 3025), None);
    let holders = map
        .systems()
        .iter()
        .map(|system| chart.holders_of(chart.world(&system.id)));
    let expected = [
        "Federated Suns",
        "Shared or contested: Draconis Combine, Federated Suns",
        "Shared or contested",
        "Independent",
        "Abandoned",
        "Unsettled",
        "Unsettled",
    ];
    assert_eq!(Vec::from_iter(holders), expected);
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_worlds_lie_in_their_owners_colours() {
    let map = map_in(&reference::folder().join("mekhq-2025"));
    for year in [3025, 3052, 3145] {
        let chart = Chart::of(query(&map, year), None);
        // A few worlds are so near another's that no border fits between them.
        let (strays, held) = strays(&chart);
        assert!(100 * strays < held && held > 1_500, "{year}: {strays} of {held}");
        let clan_capital = chart.world(&"Strana Mechty".into()).unwrap().place;
        assert!(chart.whole.contains(clan_capital) && !chart.heart.contains(clan_capital));
    }
}
