use eframe::egui::{Pos2, pos2};

use super::*;

const WEST: RealmId = RealmId(0);
const EAST: RealmId = RealmId(1);

fn held(place: Pos2, realm: RealmId) -> Holding {
    Holding {
        place,
        claimants: vec![Claimant::Realm(realm)],
    }
}

/// Two realms of four columns each, with their worlds 20 light years apart. They meet where `x` is 0.
fn two_realms() -> Vec<Holding> {
    let mut worlds = Vec::new();
    for column in -4..4_i16 {
        for row in -3..=3_i16 {
            let place = pos2(10.0 + 20.0 * f32::from(column), 20.0 * f32::from(row));
            worlds.push(held(place, if column < 0 { WEST } else { EAST }));
        }
    }
    worlds
}

fn territory(worlds: Vec<Holding>) -> Territory {
    Territory::of(Holdings {
        realm_names: vec!["Western March".into(), "East".into()],
        worlds,
    })
}

#[test]
fn a_border_runs_midway_between_two_realms_and_knows_who_is_beyond_it() {
    let territory = territory(two_realms());
    let [outline] = &territory.fine[0].outlines[..] else {
        panic!("the west is not in one piece");
    };
    let is_front = |point: &&BorderPoint| point.neighbour == Some(Claimant::Realm(EAST));
    let front: Vec<_> = outline
        .points
        .iter()
        .filter(is_front)
        .map(|point| point.place)
        .collect();
    assert!(front.iter().all(|place| place.x.abs() < 2.0));
    assert!(front.iter().any(|place| place.y < -60.0) && front.iter().any(|place| place.y > 60.0));
}

#[test]
fn no_colour_reaches_across_empty_space() {
    let mut worlds = two_realms();
    worlds.push(held(pos2(-170.0, 0.0), WEST));
    let territory = territory(worlds);
    let along = [-170.0, -120.0, -70.0, 70.0, 120.0].map(|x| territory.realm_at(pos2(x, 0.0)));
    assert_eq!(along, [Some(WEST), None, Some(WEST), Some(EAST), None]);
}

#[test]
fn a_world_deep_in_another_realm_keeps_its_own_ground() {
    let mut worlds = two_realms();
    let (enclave, free) = (pos2(-50.0, 20.0), pos2(50.0, -20.0));
    for world in &mut worlds {
        if world.place == enclave {
            world.claimants = vec![Claimant::Realm(EAST)];
        } else if world.place == free {
            world.claimants = vec![Claimant::Independents];
        }
    }
    let territory = territory(worlds);
    assert_eq!(territory.realm_at(enclave), Some(EAST));
    assert_eq!(territory.realm_at(free), None);

    // The fill covers just what the outlines enclose, so it leaves both gaps open.
    for shape in territory.coarse.iter().chain(&territory.fine) {
        let enclosed: f32 = shape.outlines.iter().map(Outline::area).sum();
        let area = |Trapezoid([a, b, c, d]): &Trapezoid| (b.x - a.x + c.x - d.x) / 2.0 * (d.y - a.y);
        let filled: f32 = shape.fill.iter().map(area).sum();
        assert!((filled - enclosed).abs() < 5.0, "{filled} of {enclosed}");
    }
}

#[test]
fn each_realm_is_named_once_on_its_own_ground() {
    let mut worlds = two_realms();
    worlds.push(held(pos2(-170.0, 0.0), WEST));
    let territory = territory(worlds);
    let mut texts = Vec::new();
    for name in &territory.names {
        assert_eq!(territory.realm_at(name.centre), Some(name.realm));
        texts.push(name.text.as_str());
    }
    texts.sort_unstable();
    assert_eq!(texts, ["EAST", "WESTERN\nMARCH"]);
}

#[test]
fn a_map_with_no_owners_has_no_territory() {
    let territory = territory(Vec::new());
    assert!(territory.fine.is_empty() && territory.names.is_empty());
}
