use std::collections::BTreeMap;

use super::*;
use crate::dice::{Dice, Seed};
use crate::unit::{Blueprint, Design, Origin, Tech};

/// A copy of a built-in design under another name, as if a folder had it.
fn published(original: &str, chassis: &str, model: &str, year: u16) -> Arc<Design> {
    let blueprint = Blueprint {
        chassis: chassis.into(),
        model: model.into(),
        year,
        ..Catalogue::built_in().named(original).unwrap().blueprint().clone()
    };
    Arc::new(blueprint.try_into().unwrap())
}

fn catalogue() -> Catalogue {
    let official = [
        published("Pipit PP-1", "Lark", "L1", 2500),
        published("Pipit PP-1", "Lark", "L2", 2500),
        published("Pipit PP-1", "Lark", "L1 (Morgan)", 2500),
        published("Pipit PP-1", "Wren", "W1", 2500),
        published("Pipit PP-1", "Swift", "S1", 3030),
        published("Donjon DJ-9", "Ox", "O1", 2500),
        published("Margay Prime", "Lynx", "Prime", 2500),
    ];
    let mut designs: Vec<_> = official.map(|design| (design, Origin::Official.into())).into();
    designs.push((
        published("Pipit PP-1", "Lark", "Custom", 2500),
        Origin::Unofficial.into(),
    ));
    Catalogue::with(designs, &[])
}

fn chassis(name: &str, codes: &str, models: &[(&str, &str)]) -> ChassisEntry {
    let models = models.iter().map(|&(name, codes)| ModelEntry {
        name: name.into(),
        roles: Vec::new(),
        is_noncombatant: false,
        codes: codes.into(),
    });
    ChassisEntry {
        name: name.into(),
        kind: UnitKind::Mek,
        omni: None,
        codes: codes.into(),
        models: models.collect(),
    }
}

fn plain(name: &str, model: &str, codes: &str) -> ChassisEntry {
    chassis(name, codes, &[(model, "General:8")])
}

fn table(year: i16, chassis: Vec<ChassisEntry>) -> AvailabilityTable {
    AvailabilityTable {
        year,
        chassis,
        mixes: BTreeMap::new(),
    }
}

fn universe_of(tables: Vec<AvailabilityTable>) -> Universe {
    let mut heir = faction("HEIR", &["FS"]);
    heir.aliases.set(new_year(3040), key("OLD"));
    let map = StarMap::new(MapParts {
        systems: vec![
            held_by("DC", system_at("North", 0.0, 200.0, "G2V")),
            held_by("CC", system_at("South", 0.0, -200.0, "G2V")),
        ],
        factions: vec![heir, faction("STRAY", &["CLAN.HW"])],
        ..MapParts::default()
    });
    Universe::new(map, tables, None)
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found}, expected {expected}");
}

#[test]
fn codes_are_read_by_faction_rating_and_year() {
    let universe = universe_of(Vec::new());
    for (codes, faction, year, rating, expected) in [
        ("IS:3,FS:7", "FS", 3025, "", Some(7)),
        ("IS:3,FS:7", "DC", 3025, "", Some(3)),
        ("IS:3,FS:0", "FS", 3025, "", Some(0)),
        ("FS:7,General:2", "TC", 3025, "", Some(2)),
        ("FS:7", "TC", 3025, "", None),
        ("FS.AC:7, :0, FS:x, IS : 4 ", "FS", 3025, "", Some(4)),
        ("FS:7+", "FS", 3025, "", Some(7)),
        ("FS:7+", "FS", 3025, "A", Some(7)),
        ("IS:7+", "FS", 3025, "D", Some(4)),
        ("IS:2+", "FS", 3025, "F", Some(0)),
        ("FS:7-", "FS", 3025, "F", Some(7)),
        ("FS:7-", "FS", 3025, "B", Some(4)),
        ("FS:2:3030", "FS", 3029, "", None),
        ("FS:2:3030", "FS", 3030, "", Some(2)),
        ("CJF!Front Line:3!Solahma:1", "CJF", 3050, "", Some(3)),
        ("CJF!Front Line:3!Solahma:1", "CJF", 3050, "solahma", Some(1)),
        ("CJF!Front Line:3!Solahma:1", "CJF", 3050, "Keshik", Some(0)),
        // The weights 32 and 2 have the mean 17, which is the value 8.17.
        ("FS:10,LA:2", "FC", 3050, "", Some(8)),
        ("FS:5,LA:5", "FC", 3050, "", Some(5)),
        ("FS:5", "FC", 3050, "", Some(5)),
        ("FS:6+,LA:6+", "FC", 3050, "B", Some(5)),
        ("FS:6+,LA:6-", "FC", 3050, "C", Some(6)),
        ("OLD:9,FS:1", "HEIR", 3039, "", Some(1)),
        ("OLD:9,FS:1", "HEIR", 3040, "", Some(9)),
        ("CLAN:5", "STRAY", 3050, "Keshik", Some(5)),
    ] {
        let reader = universe.code_reader(meks_of(&universe, faction, year, rating));
        let value = reader.value(&codes.into());
        assert_eq!(
            value,
            expected.map(f64::from),
            "{codes} for {faction} {rating} in {year}"
        );
    }
}

#[test]
fn two_points_double_a_weight_and_a_chassis_shares_its_own_among_its_models() {
    let lark = chassis("Lark", "FS:6", &[("L1", "FS:8"), ("L2", "FS:4"), ("L9", "FS:8")]);
    let universe = universe_of(vec![table(3000, vec![lark, plain("Wren", "W1", "FS:4")])]);
    let pool = universe.fielded(meks_of(&universe, "FS", 3025, ""), &catalogue());
    assert_near(share_of(&pool, "Wren"), 1.0 / 3.0);
    assert_near(
        share_where(&pool, |entry| entry.design.name() == "Lark L2"),
        2.0 / 3.0 / 5.0,
    );

    let mut dice = Dice::new(Seed(1));
    let draws = (0..6_000).map(|_| pool.draw(&mut dice).unwrap());
    let wrens = draws.filter(|entry| entry.design.name() == "Wren W1").count();
    assert!((1_880..2_120).contains(&wrens), "{wrens}");
}

#[test]
fn values_move_evenly_from_one_table_to_the_next() {
    let universe = universe_of(vec![
        table(3020, vec![plain("Wren", "W1", "FS:8"), plain("Ox", "O1", "FS:8")]),
        table(3000, vec![plain("Wren", "W1", "FS:4"), plain("Lark", "L1", "FS:8")]),
    ]);
    let catalogue = catalogue();
    let pool = |year| universe.fielded(meks_of(&universe, "FS", year, ""), &catalogue);
    assert_near(share_of(&pool(2900), "Lark"), 0.8);
    // Halfway, the Wren has risen to 6 and the Lark has fallen to 4. The Ox waits for its own table.
    assert_near(share_of(&pool(3010), "Lark"), 1.0 / 3.0);
    assert_near(share_of(&pool(3010), "Ox"), 0.0);
    assert_near(share_of(&pool(3200), "Ox"), 0.5);
}

#[test]
fn a_design_comes_in_over_two_years() {
    let universe = universe_of(vec![table(
        3000,
        vec![plain("Wren", "W1", "FS:6"), plain("Swift", "S1", "FS:6")],
    )]);
    let catalogue = catalogue();
    let share = |year| {
        share_of(
            &universe.fielded(meks_of(&universe, "FS", year, ""), &catalogue),
            "Swift",
        )
    };
    assert_near(share(3028), 0.0);
    assert_near(share(3029), 1.0 / 3.0);
    assert_near(share(3030), 1.0 / (1.0 + 2.0_f64.sqrt()));
    assert_near(share(3031), 0.5);
}

#[test]
fn customs_one_offs_and_noncombatants_are_never_drawn() {
    let models = [
        ("L1", "FS:1"),
        ("Custom", "FS:9"),
        ("L1 (Morgan)", "FS:9"),
        ("L2", "FS:9"),
    ];
    let mut lark = chassis("Lark", "FS:6", &models);
    lark.models[3].is_noncombatant = true;
    let names = |universe: &Universe, faction| -> Vec<String> {
        let pool = universe.fielded(meks_of(universe, faction, 3025, ""), &catalogue());
        pool.entries().iter().map(|entry| entry.design.name()).collect()
    };
    assert_eq!(names(&universe_of(vec![table(3000, vec![lark])]), "FS"), ["Lark L1"]);

    let without_tables = universe_of(Vec::new());
    assert_eq!(names(&without_tables, "FS"), ["Lark L1", "Lark L2", "Ox O1", "Wren W1"]);
    assert_eq!(names(&without_tables, "CW"), ["Lynx Prime"]);
}

fn universe_with_mix(faction: &str, mix: ForceMix) -> Universe {
    let mut table = table(
        3000,
        vec![
            plain("Lark", "L1", "IS:8"),
            plain("Wren", "W1", "FS:8,CC:8"),
            plain("Ox", "O1", "FS:2,DC:8"),
            plain("Lynx", "Prime", "FS:2,CW:8"),
        ],
    );
    table.mixes.insert(key(faction), mix);
    universe_of(vec![table])
}

#[test]
fn a_factions_stated_shares_override_the_single_values() {
    let pool = |kind, figures: &[f64], rating| {
        let shares = BTreeMap::from([((kind, UnitKind::Mek), figures.to_vec())]);
        let universe = universe_with_mix("IS", ForceMix { shares, salvage: None });
        universe.fielded(meks_of(&universe, "FS", 3025, rating), &catalogue())
    };
    // There is no medium Mek, so the other classes divide its share.
    assert_near(share_of(&pool(ShareKind::Weight, &[1.0, 5.0, 1.0, 2.0], ""), "Ox"), 0.5);
    for kind in [ShareKind::Clan, ShareKind::Omni] {
        let figures = [0.0, 0.0, 10.0, 20.0, 100.0];
        assert_near(share_of(&pool(kind, &figures, "F"), "Lynx"), 0.0);
        assert_near(share_of(&pool(kind, &figures, "B"), "Lynx"), 0.2);
        assert_near(share_of(&pool(kind, &figures, "A"), "Lynx"), 1.0);
        assert_near(share_of(&pool(kind, &figures, ""), "Lynx"), 2.0 / 36.0);
    }
    // Nothing is advanced, and that does not leave the force empty.
    assert_near(share_of(&pool(ShareKind::Advanced, &[100.0], "A"), "Lark"), 16.0 / 36.0);
}

#[test]
fn salvage_comes_from_the_enemies_nearby_and_stays_a_small_part() {
    let pool = |percent, place: Option<&str>| {
        let mix = ForceMix {
            salvage: Some(Salvage::new(percent, "DC:3,CC:1,:2,LA:x")),
            ..ForceMix::default()
        };
        let universe = universe_with_mix("LA", mix);
        let query = ForceQuery {
            place: place.and_then(|id| universe.map().system(&id.into())),
            ..meks_of(&universe, "LA", 3025, "")
        };
        universe.fielded(query, &catalogue())
    };
    assert_near(share_of(&pool(8.0, None), "Ox"), 0.03);
    assert_near(share_of(&pool(8.0, None), "Wren"), 0.01);
    assert_near(share_of(&pool(8.0, Some("South")), "Ox"), 0.0);
    assert_near(share_of(&pool(8.0, Some("South")), "Wren"), 0.04);
    assert_near(share_where(&pool(8.0, None), |entry| entry.is_foreign), 0.04);
    assert_near(share_where(&pool(80.0, None), |entry| entry.is_foreign), 0.1);
}

#[test]
fn mercenaries_buy_where_they_are_and_a_house_does_not() {
    let universe = universe_with_mix("IS", ForceMix::default());
    let oxen = |faction, id: &str| {
        let query = ForceQuery {
            place: universe.map().system(&id.into()),
            ..meks_of(&universe, faction, 3025, "")
        };
        share_of(&universe.fielded(query, &catalogue()), "Ox")
    };
    assert_near(oxen("MERC", "North"), 0.1);
    assert_near(oxen("MERC", "South"), 0.0);
    assert_near(oxen("LA", "North"), 0.0);
}

#[test]
fn the_built_in_designs_serve_for_a_kind_that_the_folder_lacks() {
    let universe = universe_with_mix("IS", ForceMix::default());
    let query = ForceQuery {
        kind: UnitKind::Vehicle,
        ..meks_of(&universe, "CW", 3050, "")
    };
    let pool = universe.fielded(query, &catalogue());
    assert!(share_of(&pool, "Tortoise") > 0.1);
    assert!(share_where(&pool, |entry| entry.design.blueprint().tech == Tech::Clan) > 0.8);
}
