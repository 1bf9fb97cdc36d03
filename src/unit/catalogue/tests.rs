use super::*;
use crate::unit::Blueprint;

fn variant(change: impl FnOnce(&mut Blueprint)) -> Arc<Design> {
    let mut blueprint = Catalogue::built_in().named("Maul ML-1").unwrap().blueprint().clone();
    change(&mut blueprint);
    Arc::new(blueprint.try_into().unwrap())
}

fn called(chassis: &str, model: &str) -> Arc<Design> {
    variant(|blueprint| {
        blueprint.chassis = chassis.into();
        blueprint.model = model.into();
    })
}

fn official(designs: impl IntoIterator<Item = Arc<Design>>, renames: &[(&str, &str)]) -> Catalogue {
    let renames: Vec<_> = renames.iter().map(|&(old, new)| (old.into(), new.into())).collect();
    Catalogue::with(
        designs
            .into_iter()
            .map(|design| (design, Origin::Official.into()))
            .collect(),
        &renames,
    )
}

fn found(catalogue: &Catalogue, name: &str) -> Option<String> {
    catalogue.named(name).map(|design| design.name())
}

#[test]
fn a_double_name_is_found_in_every_form() {
    let catalogue = official(
        [called("Red Fox (Sand Dog)", "A"), called("Red Fox (Sand Dog)", "Prime")],
        &[],
    );
    for name in [
        "Red Fox Prime",
        "sand dog prime",
        "Red Fox (Sand Dog) Prime",
        "SandDog(Red Fox)  PRIME",
        "Red Fox (Prime)",
    ] {
        assert_eq!(
            found(&catalogue, name).as_deref(),
            Some("Red Fox (Sand Dog) Prime"),
            "{name}"
        );
    }
    assert_eq!(found(&catalogue, "Red Fox B"), None);
}

#[test]
fn standard_stands_for_no_model_and_a_designs_own_name_comes_first() {
    let catalogue = official(
        [called("Ox (Yak)", ""), called("Yak", ""), called("Elk", "(Standard)")],
        &[],
    );
    for (name, expected) in [("Ox (standard)", "Ox (Yak)"), ("Yak", "Yak"), ("Elk", "Elk (Standard)")] {
        assert_eq!(found(&catalogue, name).as_deref(), Some(expected));
    }
}

#[test]
fn spacing_counts_where_it_alone_tells_two_designs_apart() {
    let catalogue = official([called("Ox II", "C"), called("Ox IIC", "")], &[("Calf", " Ox IIC")]);
    for (name, expected) in [("ox  ii c", "Ox II C"), ("OX IIC", "Ox IIC"), ("Calf", "Ox IIC")] {
        assert_eq!(found(&catalogue, name).as_deref(), Some(expected));
    }
}

#[test]
fn changes_of_name_are_followed_along_chains_and_out_of_loops() {
    let renames = [
        ("First (Standard)", "Second"),
        ("Second", "Yak 2"),
        ("Hen", "Egg"),
        ("Egg", "Hen"),
        ("Elk", "Yak 2"),
    ];
    let catalogue = official([called("Ox (Yak)", "2"), called("Elk", "")], &renames);
    for name in ["first (standard)", "First", "SECOND"] {
        assert_eq!(found(&catalogue, name).as_deref(), Some("Ox (Yak) 2"), "{name}");
    }
    assert_eq!(found(&catalogue, "Hen"), None);
    assert_eq!(found(&catalogue, "Elk").as_deref(), Some("Elk"));
}

#[test]
fn an_official_design_comes_before_its_namesakes() {
    let designs = vec![
        (variant(|blueprint| blueprint.year = 1), Origin::Unofficial.into()),
        (called("Yak", "2"), Origin::Unofficial.into()),
        (variant(|blueprint| blueprint.year = 2), Origin::Official.into()),
        (called("Ox (Yak)", "2"), Origin::Official.into()),
    ];
    let catalogue = Catalogue::with(designs, &[]);
    assert_eq!(catalogue.named("Maul ML-1").unwrap().blueprint().year, 2);
    assert_eq!(found(&catalogue, "Yak 2").as_deref(), Some("Ox (Yak) 2"));
    assert!(catalogue.named("Halberd HB-2").is_some());
}

#[test]
fn a_slip_or_half_a_name_brings_suggestions() {
    let catalogue = Catalogue::built_in();
    assert_eq!(catalogue.suggestions("Halbred HB-2")[0], "Halberd HB-2");
    assert!(catalogue.suggestions("donjon").contains(&"Donjon DJ-9".into()));
    assert!(catalogue.suggestions("Quite another thing").is_empty());
    assert!(catalogue.suggestions(" ").is_empty());
}

#[test]
fn forces_get_official_designs_of_their_year_and_built_in_ones_where_there_are_none() {
    let early = variant(|blueprint| blueprint.year = 3000);
    let late = variant(|blueprint| blueprint.year = 3050);
    let designs = vec![
        (early.clone(), Origin::Official.into()),
        (late.clone(), Origin::Official.into()),
        (variant(|blueprint| blueprint.year = 2900), Origin::Unofficial.into()),
        (variant(|blueprint| blueprint.walk = 0), Origin::Official.into()),
    ];
    let catalogue = Catalogue::with(designs, &[]);
    let built_in = Catalogue::built_in();
    assert_eq!(catalogue.fielded_in(3049, UnitKind::Mek, Tech::InnerSphere), [&early]);
    assert_eq!(
        catalogue.fielded_in(3050, UnitKind::Mek, Tech::InnerSphere),
        [&early, &late]
    );
    for (year, tech) in [(2999, Tech::InnerSphere), (3050, Tech::Clan)] {
        let designs = catalogue.fielded_in(year, UnitKind::Mek, tech);
        assert!(!designs.is_empty() && designs == built_in.fielded_in(year, UnitKind::Mek, tech));
    }
    assert!(catalogue.fielded_in(3025, UnitKind::ProtoMek, Tech::Clan).is_empty());
}

#[test]
fn designs_that_play_in_full_are_preferred_once_there_are_enough() {
    let partial = variant(|blueprint| blueprint.special.push("Tea urn".into()));
    for (whole, fielded) in [(ENOUGH_VARIETY - 1, true), (ENOUGH_VARIETY, false)] {
        let designs = (0..whole)
            .map(|nth| called("Ox", &nth.to_string()))
            .chain([partial.clone()]);
        assert_eq!(
            official(designs, &[])
                .fielded(UnitKind::Mek, Tech::InnerSphere)
                .contains(&&partial),
            fielded
        );
    }
}

#[test]
fn the_inner_sphere_of_the_succession_wars_fields_no_lost_technology() {
    let design = |nth: usize| {
        (
            called("Ox", &nth.to_string()),
            Provenance {
                origin: Origin::Official,
                introductory: nth < ENOUGH_VARIETY,
            },
        )
    };
    let catalogue = Catalogue::with((0..20).map(design).collect(), &[]);
    let fielded = [2800, 3025, 3040].map(|year| catalogue.fielded_in(year, UnitKind::Mek, Tech::InnerSphere).len());
    assert_eq!(fielded, [20, ENOUGH_VARIETY, 20]);
}
