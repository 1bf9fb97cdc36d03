use super::*;

fn map_of(systems: Vec<StarSystem>) -> StarMap {
    StarMap::new(MapParts {
        systems,
        ..MapParts::default()
    })
}

fn way(map: &StarMap, from: &str, to: &str, date: &str, connectors: Connectors) -> Option<String> {
    let system = |id: &str| map.system(&id.into()).unwrap();
    let route = map.route(system(from), system(to), day(date), connectors)?;
    let ids: Vec<_> = route.systems.iter().map(|system| system.id.as_str()).collect();
    Some(ids.join(" "))
}

#[test]
fn a_value_holds_from_its_day_and_the_later_of_two_on_one_day_wins() {
    let mut dated = Dated::default();
    dated.set(day("3030-01-01"), "third");
    dated.set(day("3025-06-01"), "first");
    dated.set(day("3025-06-01"), "second");
    assert_eq!(dated.on(day("3025-05-31")), None);
    assert_eq!(dated.on(day("3025-06-01")), Some(&"second"));
    assert_eq!(dated.on(day("3029-12-31")), Some(&"second"));
    assert_eq!(dated.on(day("3030-01-01")), Some(&"third"));
}

#[test]
fn a_stars_type_gives_its_recharge_and_its_transit() {
    for (star, hours) in [
        ("B0V", 151),
        ("F8II", 179),
        ("g2v", 183),
        ("sdK7", 198),
        ("M25", 203),
        ("M9", 210),
        ("O5", 151),
        ("DA2", 210),
    ] {
        assert_eq!(star.parse::<Star>().unwrap().recharge_hours(), hours, "{star}");
    }
    for nonsense in ["", "G", "2G", "Z4", "é"] {
        assert!(nonsense.parse::<Star>().is_err(), "{nonsense}");
    }
    let sun: Star = "G2V".parse().unwrap();
    assert!((sun.transit_days(0.0) - 9.11).abs() < 0.005);
    // An orbit as wide as the jump point is high makes the way √2 as long, and the time the root of that.
    assert!((sun.transit_days(10.146) - 9.11 * 1.1892).abs() < 0.01);
}

#[test]
fn a_route_has_the_fewest_jumps_and_then_the_least_recharging() {
    let mut dim = system_at("Dim", 25.0, 10.0, "M9V");
    dim.nadir_station.set(day("3050-01-01"), true);
    let map = map_of(vec![
        system_at("Start", 0.0, 0.0, "G2V"),
        dim,
        system_at("Bright", 25.0, -10.0, "G0V"),
        system_at("Hot", 15.0, 0.0, "B0V"),
        system_at("Hotter", 35.0, 0.0, "B0V"),
        system_at("End", 50.0, 0.0, "M9V"),
    ]);
    assert_eq!(
        way(&map, "Start", "End", "3025-01-01", Connectors::Use).unwrap(),
        "Start Bright End"
    );
    assert_eq!(
        way(&map, "Start", "End", "3050-01-01", Connectors::Use).unwrap(),
        "Start Dim End"
    );

    let start = map.system(&"Start".into()).unwrap();
    let end = map.system(&"End".into()).unwrap();
    let route = map.route(start, end, day("3025-01-01"), Connectors::Use).unwrap();
    // It is 9.11 days out, 181 hours at the one stop and 2.02 days in.
    assert_eq!((route.jumps(), route.recharge_hours, route.days()), (2, 181, 19));
    let stay = map.route(start, start, day("3025-01-01"), Connectors::Use).unwrap();
    assert_eq!((stay.jumps(), stay.days()), (0, 0));
}

#[test]
fn a_jump_is_at_most_thirty_light_years_and_a_connector_can_be_shunned() {
    let bridge = StarSystem {
        is_connector: true,
        ..system_at("Bridge", 18.0, 24.0, "M5V")
    };
    let map = map_of(vec![
        system_at("A", 0.0, 0.0, "G2V"),
        bridge,
        system_at("B", 48.0, 24.0, "G2V"),
        system_at("Far", 78.1, 24.0, "G2V"),
    ]);
    assert_eq!(
        way(&map, "A", "B", "3025-01-01", Connectors::Use).unwrap(),
        "A Bridge B"
    );
    assert_eq!(way(&map, "A", "B", "3025-01-01", Connectors::Avoid), None);
    assert_eq!(way(&map, "A", "Far", "3025-01-01", Connectors::Use), None);
}

#[test]
fn a_system_is_found_by_its_id_or_any_name_that_is_only_its_own() {
    let mut renamed = system_at("Old Hope (Despair 3040+)", 0.0, 0.0, "G2V");
    renamed.name = Dated::always("Old Hope".into());
    renamed.name.set(day("3040-01-01"), "Despair".into());
    let map = map_of(vec![
        renamed,
        system_at("Haven (FS)", 1.0, 0.0, "G2V"),
        system_at("Haven (LA)", 2.0, 0.0, "G2V"),
        system_at("Cole's Rest", 3.0, 0.0, "G2V"),
    ]);
    let find = |name| map.find_system(name, day("3025-01-01")).map(|system| system.position.x);
    assert_eq!(find("Old Hope (Despair 3040+)"), Ok(0.0));
    assert_eq!(find(" old  HOPE"), Ok(0.0));
    assert_eq!(find("despair"), Ok(0.0));
    assert_eq!(find("haven (la)"), Ok(2.0));
    assert_eq!(find("Cole’s Rest"), Ok(3.0));
    assert_eq!(
        find("Haven"),
        Err(NameError::Ambiguous(vec!["Haven (FS)".into(), "Haven (LA)".into()]))
    );
    assert_eq!(find("Old Hpoe"), Err(NameError::Unknown(vec!["Old Hope".into()])));
    assert_eq!(find(""), Err(NameError::Unknown(Vec::new())));
}

#[test]
fn a_relation_holds_among_all_its_factions_for_its_days() {
    let war = |name: Option<&str>, factions: &[&str]| Relation {
        kind: RelationKind::War,
        name: name.map(String::from),
        factions: factions.iter().map(|faction| key(faction)).collect(),
        period: Period::of_years(Some(3030), Some(3031)),
    };
    let map = StarMap::new(MapParts {
        systems: vec![system_at("A", 0.0, 0.0, "G2V")],
        diplomacy: Some(Diplomacy {
            relations: vec![
                war(None, &["FS", "DC", "CC"]),
                war(Some("Feud"), &["DC", "FS"]),
                war(None, &["LA", "LA"]),
            ],
            ..Diplomacy::default()
        }),
        ..MapParts::default()
    });
    let enemies = |faction, date| -> Vec<String> {
        let found = map.counterparts(key(faction), RelationKind::War, day(date));
        let describe = |other: &diplomacy::Counterpart| format!("{}{}", other.faction, other.name.unwrap_or(""));
        found.iter().map(describe).collect()
    };
    assert_eq!(enemies("FS", "3030-01-01"), ["CC", "DCFeud"]);
    assert_eq!(enemies("CC", "3031-12-31"), ["DC", "FS"]);
    assert_eq!(enemies("LA", "3031-12-31"), ["LA"]);
    assert!(enemies("FS", "3029-12-31").is_empty() && enemies("FS", "3032-01-01").is_empty());
    assert!(
        map.counterparts(key("FS"), RelationKind::Alliance, day("3030-01-01"))
            .is_empty()
    );
}

#[test]
fn factions_that_are_all_each_others_parents_still_have_a_lineage() {
    let keys: Vec<String> = (0..30).map(|number| format!("F{number}")).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    let map = StarMap::new(MapParts {
        systems: vec![system_at("A", 0.0, 0.0, "G2V")],
        factions: keys.iter().map(|own| faction(own, &keys)).collect(),
        ..MapParts::default()
    });
    let factions = map.factions();
    assert!(factions.ratings(factions.get(key("F0")).unwrap()).is_empty());
}
