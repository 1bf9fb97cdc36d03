//! The universe of a real MekHQ folder, set beside tables that were worked out from it apart from Muster.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::*;
use crate::dice::{Dice, Seed};
use crate::megamek::reference::{self, Comparison, ReferenceRow};
use crate::megamek::{Folder, read_universe};
use crate::money::CBills;

fn read(folder: &str) -> Universe {
    let read = read_universe(&reference::folder().join(folder), &|_| ControlFlow::Continue(())).unwrap();
    assert!(read.files > 0 && read.skipped.is_empty(), "{:?}", read.skipped);
    read.contents
}

static MEKHQ: LazyLock<Universe> = LazyLock::new(|| read("mekhq-2025"));
static DESIGNS: LazyLock<Folder> =
    LazyLock::new(|| Folder::read(&reference::folder().join("mekhq-2025"), &|_| ControlFlow::Continue(())).unwrap());

fn query_of(row: &ReferenceRow) -> ForceQuery<'static> {
    meks_of(&MEKHQ, &row["faction"], row.number("year"), &row["rating"])
}

#[test]
#[ignore = "needs the reference folder"]
fn systems_agree() {
    let mut score = Comparison::default();
    for row in reference::table("tables/systems.tsv") {
        let date = day(&row["date"]);
        let system = MEKHQ.map().find_system(&row["id"], date).unwrap();
        let position = MapPoint {
            x: row.number("x"),
            y: row.number("y"),
        };
        score.compare(
            (&row["id"], date),
            (
                system.name_on(date),
                system.position,
                &*owners(system, date),
                system.world.gravity,
            ),
            (&row["name"], position, &row["owners"], row["gravity"].parse().ok()),
        );
    }
    score.require_percent("systems", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn routes_agree() {
    let map = MEKHQ.map();
    let date = new_year(3025);
    let mut score = Comparison::default();
    for row in reference::table("tables/routes.tsv") {
        let from = map.find_system(&row["from"], date).unwrap();
        let to = map.find_system(&row["to"], date).unwrap();
        let jumps = |connectors| {
            let route = map.route(from, to, date, connectors)?;
            let mut hops = route.systems.windows(2);
            assert!(hops.all(|hop| hop[0].position.distance_to(hop[1].position) <= LONGEST_JUMP));
            Some(route.jumps())
        };
        let is_as_far = (from.position.distance_to(to.position).0 - row.number::<f64>("distance_ly")).abs() < 0.001;
        score.compare(
            (&from.id, &to.id),
            (jumps(Connectors::Use), jumps(Connectors::Avoid), is_as_far),
            (
                row["jumps"].parse().ok(),
                row["jumps_without_connectors"].parse().ok(),
                true,
            ),
        );
    }
    score.require_percent("routes", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn stars_agree() {
    let mut score = Comparison::default();
    for row in reference::table("tables/stars.tsv") {
        let star: Star = row.number("star");
        let days = format!("{:.2}", star.transit_days(0.0));
        score.compare(
            &row["star"],
            (star.recharge_hours(), days.parse::<f64>().unwrap()),
            (row.number("recharge_hours"), row.number("transit_days_1g")),
        );
    }
    score.require_percent("stars", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn availability_agrees() {
    let tables = MEKHQ.tables.as_ref().unwrap();
    let mut score = Comparison::default();
    for row in reference::table("tables/availability.tsv") {
        let reader = MEKHQ.code_reader(query_of(&row));
        let mut meks = tables.available(UnitKind::Mek, &reader);
        let vehicles = tables.available(UnitKind::Vehicle, &reader);
        let differences = |ours: &[availability::AvailableChassis], column: &str| -> Vec<String> {
            let ours: BTreeSet<_> = ours.iter().map(|chassis| chassis.entry.name.as_str()).collect();
            let theirs: BTreeSet<_> = row[column].split(';').filter(|name| !name.is_empty()).collect();
            ours.symmetric_difference(&theirs)
                .map(|name| name.to_string())
                .collect()
        };
        let mut wrong = differences(&meks, "meks");
        wrong.extend(differences(&vehicles, "vehicles"));

        let thousandths = |value: f64| (value * 1_000.0).round() as i32;
        meks.sort_by_key(|chassis| (-thousandths(chassis.value), &chassis.entry.name));
        // An OmniMek that shares its name with an older Mek is listed once.
        let mut seen = BTreeSet::new();
        meks.retain(|chassis| seen.insert(&chassis.entry.name));
        let top = meks.iter().take(15);
        let top: Vec<_> = top
            .map(|chassis| format!("{}={:.3}", chassis.entry.name, chassis.value))
            .collect();
        score.compare(
            (&row["faction"], &row["year"], &row["rating"]),
            (tables.in_force(row.number("year")).year, wrong, &*top.join(";")),
            (row.number("era"), Vec::new(), &row["top15_meks"]),
        );
    }
    score.require_percent("availability", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn the_meks_that_are_drawn_are_the_factions_own() {
    let catalogue = DESIGNS.library.catalogue();
    let mut score = Comparison::default();
    for row in reference::table("tables/availability.tsv") {
        let pool = MEKHQ.fielded(query_of(&row), catalogue);
        let own: BTreeSet<_> = row["meks"].split(';').collect();
        let mut dice = Dice::new(Seed(1));
        let draws = (0..1_000).map(|_| &pool.draw(&mut dice).unwrap().design);
        let hits = draws
            .filter(|design| own.contains(&*design.blueprint().chassis))
            .count();
        let case = format!("{} {} {}", &row["faction"], &row["year"], &row["rating"]);
        println!(
            "{case}: {hits} of 1,000 Meks are its own, from {} designs",
            pool.entries().len()
        );
        score.check(hits >= 850, || format!("{case}: {hits} of 1,000"));
    }
    score.require_percent("drawn Meks", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn the_great_powers_keep_to_their_own_chassis_in_every_age() {
    let tables = MEKHQ.tables.as_ref().unwrap();
    let mut score = Comparison::default();
    let mut lowest = 1.0_f64;
    for faction in ["FS", "DC", "FWL", "CS", "ROS", "MERC", "PIR", "MOC", "CJF", "CGB"] {
        for year in [2765, 3052, 3067, 3085, 3145] {
            let mut query = meks_of(&MEKHQ, faction, year, "");
            if !query.faction.is_active(query.date) {
                score.leave_out();
                continue;
            }
            for rating in [None, MEKHQ.map().factions().ratings(query.faction).pop()] {
                query.rating = rating;
                let own = tables.available(UnitKind::Mek, &MEKHQ.code_reader(query));
                let own: BTreeSet<_> = own.iter().map(|chassis| &chassis.entry.name).collect();
                let pool = MEKHQ.fielded(query, DESIGNS.library.catalogue());
                let share = share_where(&pool, |entry| own.contains(&entry.design.blueprint().chassis));
                lowest = lowest.min(share);
                score.check(share >= 0.85, || format!("{faction} {year} {rating:?}: {share}"));
            }
        }
    }
    println!("the lowest share of a faction's own chassis is {lowest:.3}");
    score.require_percent("own chassis", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn the_powers_field_what_players_expect() {
    let catalogue = DESIGNS.library.catalogue();
    let pool = |faction, year, kind| {
        MEKHQ.fielded(
            ForceQuery {
                kind,
                ..meks_of(&MEKHQ, faction, year, "")
            },
            catalogue,
        )
    };
    assert!(share_of(&pool("DC", 3025, UnitKind::Mek), "Dragon") > 0.03);
    assert!(share_of(&pool("CJF", 3052, UnitKind::Mek), "Thor (Summoner)") > 0.03);
    assert_eq!(
        share_of(&pool("MERC", 3025, UnitKind::Mek), "Mad Cat (Timber Wolf)"),
        0.0
    );
    assert!(pool("FS", 2400, UnitKind::Mek).is_empty());
    let atlas: CBills = catalogue.named("Atlas AS7-D").unwrap().price();
    for faction in ["DC", "CJF", "MERC", "TC"] {
        for year in [3067, 3145] {
            for kind in [
                UnitKind::Mek,
                UnitKind::Vehicle,
                UnitKind::Fighter,
                UnitKind::BattleArmor,
            ] {
                assert!(!pool(faction, year, kind).is_empty(), "{faction} {year} {kind:?}");
            }
            let platoons = pool(faction, year, UnitKind::Infantry);
            let is_cheaper = |entry: &PoolEntry| entry.design.price() < atlas;
            assert!(
                !platoons.is_empty() && platoons.entries().iter().all(is_cheaper),
                "{faction} {year}"
            );
        }
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn the_wars_eras_and_names_are_read() {
    let map = MEKHQ.map();
    let date = day("3050-06-01");
    let enemies = map.counterparts(key("CJF"), RelationKind::War, date);
    assert!(enemies.iter().any(|enemy| enemy.name == Some("Clan Invasion")));
    assert_eq!(
        map.era(day("3025-01-01")).unwrap().name,
        "Late Succession Wars - Renaissance"
    );
    assert_eq!(map.factions().name_of(key("LA"), day("3060-01-01")), "Lyran Alliance");
    assert!(MEKHQ.names.ethnicities.len() == 32 && MEKHQ.names.mixes.contains_key("dc"));
}

#[test]
#[ignore = "needs the reference folder"]
fn the_newest_forms_are_read() {
    let universe = read("mekhq-2026-samples");
    let map = universe.map();
    let date = day("3063-06-01");
    let galatea = map.find_system("Galatea", date).unwrap();
    assert_eq!((&*owners(galatea, date), galatea.world.gravity), ("LA,REB", Some(1.0)));
    assert_eq!(galatea.world.hiring_hall.on(date), Some(&world::HiringHall::Great));
    assert_eq!(map.find_system("Trip", date).unwrap().name_on(date), "Trip");
    assert!(map.find_system("HWY-Coreward-001", date).unwrap().is_connector);

    let scorpions = map.find_faction("CEI", date).unwrap();
    assert_eq!(scorpions.name_on(new_year(3090)), "Escorpión Imperio");
    let counterparts = |faction, kind, date| -> Vec<FactionKey> {
        let found = map.counterparts(key(faction), kind, day(date));
        found.iter().map(|other| other.faction).collect()
    };
    assert_eq!(
        counterparts("FS", RelationKind::War, "3025-01-01"),
        [key("CC"), key("DC")]
    );
    assert_eq!(
        counterparts("FS", RelationKind::Alliance, "3025-01-01"),
        [key("FC"), key("LA")]
    );
    assert_eq!(counterparts("CHH", RelationKind::Rivalry, "3071-01-01"), [key("CFM")]);

    let howler = |rating| {
        let reader = universe.code_reader(meks_of(&universe, "CJF", 3028, rating));
        let meks = universe.tables.as_ref().unwrap().available(UnitKind::Mek, &reader);
        let howler = meks.iter().find(|chassis| chassis.entry.name == "Baboon (Howler)");
        howler.map(|chassis| chassis.value)
    };
    assert_eq!(
        [howler(""), howler("Solahma"), howler("Keshik")],
        [Some(3.0), Some(1.0), None]
    );
}
