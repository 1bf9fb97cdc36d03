use super::*;
use crate::megamek::reference::{self, Comparison};
use crate::unit::{ArmorType, Catalogue, ItemRole, UnitKind};

fn history(key: &str) -> &'static History {
    Item::with_key(key).history().unwrap()
}

#[test]
fn an_item_is_not_to_be_had_before_its_time_or_while_it_is_lost() {
    let sink = history("ISDoubleHeatSink");
    let years = [2558, 2559, 2865, 2866, 3039, 3040, 3050, 3130];
    let rarities = years.map(|year| sink.rarity(year, Tech::InnerSphere));
    use Rarity::*;
    assert_eq!(rarities, [X, C, E, X, X, E, D, C]);
    assert_eq!(sink.tech, Some(Tech::InnerSphere));
    assert_eq!(sink.level, RulesLevel::Standard);
}

#[test]
fn a_munition_has_a_history_of_its_own() {
    let introduced = |key| history(key).introduced(Tech::InnerSphere).unwrap();
    assert!(introduced("IS Ammo AC/5") < 2500);
    assert!(introduced("IS Precision Ammo AC/5") > 3050);
}

#[test]
fn each_tech_base_has_its_own_xl_engine_and_both_have_standard_armour() {
    for tech in [Tech::InnerSphere, Tech::Clan] {
        assert_eq!(Component::Engine(Engine::Xl, tech).history().tech, Some(tech));
        assert_eq!(Component::Armor(ArmorType::Standard, tech).history().tech, None);
    }
    assert_eq!(
        Component::Engine(Engine::Xl, Tech::Clan).to_string(),
        "XL engine (Clan)"
    );
}

#[test]
fn all_that_a_built_in_machine_has_can_be_fitted_to_another() {
    let designs = Catalogue::built_in().designs().iter();
    for design in designs.filter(|design| matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle)) {
        let blueprint = design.blueprint();
        for component in design.components() {
            assert!(component.history().introduced(blueprint.tech).is_some(), "{component}");
        }
        for part in design.parts() {
            let is_built_in = matches!(part.item.role, ItemRole::System(_) | ItemRole::Filler);
            assert!(is_built_in || part.item.is_made_for(blueprint), "{}", part.item.key());
        }
    }
}

#[test]
fn the_table_lists_each_item_once_by_its_first_key() {
    let mut keys = std::collections::BTreeSet::new();
    for (_, members) in ROWS.iter() {
        for key in [&members.both, &members.meks, &members.vehicles, &members.others]
            .into_iter()
            .flatten()
        {
            assert_eq!(Item::with_key(key).key(), key);
            assert!(keys.insert(key), "{key}");
        }
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_dates_ratings_and_levels_are_megameks() {
    let levels = reference::table("tables/equipment.tsv");
    let mut score = Comparison::default();
    for (row, other_row) in reference::table("tables/equipment-dates.tsv").iter().zip(&levels) {
        let key = &row["internal_name"];
        assert_eq!(key, &other_row["internal_name"]);
        let tech = match &row["tech_base"] {
            "IS" => Some(Tech::InnerSphere),
            "Clan" => Some(Tech::Clan),
            _ => None,
        };
        let year = |side: &str, event: &str| row[&*format!("{side}_{event}")].parse::<u16>().ok();
        let dates = |side| {
            Some((
                year(side, "introduced")?,
                year(side, "extinct"),
                year(side, "reintroduced"),
            ))
        };
        let eras = ["star_league", "succession_wars", "clan_invasion", "dark_age"];
        let level = match &other_row["rules_level"] {
            "intro" => RulesLevel::Introductory,
            level => RulesLevel::from_words(level),
        };
        let ratings = eras.map(|era| row[&*format!("avail_{era}")].to_owned());
        let theirs = (tech, level, ratings, ["is", "clan"].map(dates));

        let found = Item::named(key, tech.unwrap_or(Tech::InnerSphere)).and_then(Item::history);
        let ours = found.map(|history| {
            let as_tuple = |dates: Dates| (dates.from, dates.lost, dates.regained);
            let dates = [history.sphere, history.clans].map(|dates| dates.map(as_tuple));
            let ratings = history.rarity.map(|rarity| format!("{rarity:?}"));
            (history.tech, history.level, ratings, dates)
        });
        score.compare(key, ours, Some(theirs));
    }
    score.require_percent("equipment dates", 100);
}
