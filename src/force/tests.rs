use super::*;
use crate::unit::UnitKind;

#[test]
fn the_table_has_the_published_sizes() {
    let table = FormationTable::default();
    let levels = |key: &str| {
        let organisation = table.organisation(&key.parse::<Faction>().unwrap().organisation);
        organisation
            .levels
            .iter()
            .map(|level| format!("{} {}", level.name, level.size))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(table.audit(), Ok(()));
    assert_eq!(levels("fs"), "Lance 4, Company 12, Battalion 36, Regiment 108");
    assert_eq!(levels("Cjf"), "Star 5, Binary 10, Trinary 15, Cluster 45, Galaxy 135");
    assert_eq!(
        [levels("CS"), levels("WOB")],
        ["Level II 6, Level III 36, Level IV 216"; 2]
    );
    assert!(levels("MH").starts_with("Lance 5,"));
}

#[test]
fn only_clan_vehicles_and_fighters_score_half() {
    for organisation in &FormationTable::default().organisations {
        let machine = if organisation.name == "Clan" { 5 } else { 10 };
        assert_eq!(
            UnitKind::ALL.map(|kind| organisation.tenths.of(kind).tenths),
            [10, machine, machine, 2, 10, 10, 0]
        );
    }
}

#[test]
fn every_faction_has_an_organisation() {
    let table = FormationTable::default();
    assert!(Faction::all().count() >= 15);
    for faction in Faction::all() {
        assert_eq!(table.organisation(&faction.organisation).name, faction.organisation);
    }
}

#[test]
fn points_show_their_tenths_only_if_they_have_any() {
    assert_eq!(
        [20, 25, 2].map(|tenths| Points { tenths }.to_string()),
        ["2", "2.5", "0.2"]
    );
}

#[test]
fn every_faction_has_a_doctrine_and_only_the_clans_field_protomeks() {
    for faction in Faction::all() {
        let key = &faction.key;
        assert!(!faction.doctrine().is_empty(), "{key}");
        let mut has_protomeks = false;
        for style in faction.doctrine() {
            let whole: u32 = style.support.iter().map(|&(_, percent)| u32::from(percent)).sum();
            assert!(whole <= 100, "{key}");
            has_protomeks |= style.support.iter().any(|&(kind, _)| kind == UnitKind::ProtoMek);
        }
        assert_eq!(has_protomeks, faction.tech == crate::unit::Tech::Clan, "{key}");
    }
}
