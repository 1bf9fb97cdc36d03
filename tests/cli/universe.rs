//! `world`, `route` and `forces`.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::{Run, muster, muster_in};

/// Runs the command on the made-up MekHQ folder among the fixtures.
fn with_folder(words: &str) -> Run {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    muster_in(&fixtures, &format!("{words} --data universe"))
}

fn lines(run: &Run) -> Vec<Value> {
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn assert_has(found: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key}");
    }
}

#[test]
fn world_describes_a_system_on_a_date() {
    let terra = json!({"id": "Terra", "name": "Terra", "x": 0.0, "y": 0.0, "owners": ["CS"], "gravity": 1.0});
    assert_has(&muster("world terra --json").json(), &terra);
    assert_eq!(
        muster("world Terra --date 3100-01-01 --json").json()["owners"],
        json!(["ROS"])
    );

    let brume = json!({"id": "Brume (Clearwater 3040+)", "name": "Clearwater", "x": 10.5, "y": -4.0,
        "owners": ["FS", "HRN"], "gravity": 0.93, "neighbours": ["Gap 1"]});
    assert_has(&with_folder("world Brume --date 3040-01-01 --json").json(), &brume);
    assert_has(
        &with_folder("world Cairn --date 2500-01-01 --json").json(),
        &json!({"owners": [], "gravity": null}),
    );
    let table = with_folder("world Cairn --date 3030-01-01").out;
    assert!(table.contains("Heron League (HRN), as its capital"), "{table}");
    assert!(table.contains("Federated Suns (Marsh War)"), "{table}");
}

#[test]
fn route_gives_the_jumps_the_days_and_the_systems() {
    // It is 9.11 days out from Cairn, 206 hours at the connector and 4.66 days in to Brume.
    let expected = json!({"jumps": 2, "days": 23, "systems": ["Cairn", "Gap 1", "Brume (Clearwater 3040+)"],
        "names": ["Cairn", "Gap 1", "Brume"]});
    assert_has(&with_folder("route Cairn Brume --json").json(), &expected);
    assert!(with_folder("route Cairn Brume").out.contains("2 jumps and 23 days"));
    let stay = json!({"jumps": 0, "days": 0, "systems": ["Terra"]});
    assert_has(&muster("route Terra Terra --json").json(), &stay);
    assert!(
        muster("route Terra Strana_Mechty --json").json()["jumps"]
            .as_u64()
            .unwrap()
            >= 59
    );
}

#[test]
fn forces_draws_the_same_units_for_the_same_seed() {
    let words = "forces --faction dc --year 3025 --count 40 --seed 7 --json";
    let units = lines(&muster(words));
    assert_eq!(units, lines(&muster(words)));
    assert_ne!(units, lines(&muster(&words.replace('7', "8"))));
    let commanders: BTreeSet<_> = units.iter().map(|unit| unit["commander"].as_str()).collect();
    assert_eq!(commanders.len(), 40);
    let voulge = units.iter().find(|unit| unit["chassis"] == "Voulge").unwrap();
    let bv = &muster("unit Voulge_VG-3 --json").json()["bv"];
    assert_has(
        voulge,
        &json!({"model": "VG-3", "kind": "Mek", "tonnage": 60, "bv": bv}),
    );
}

#[test]
fn forces_keeps_to_the_kind_the_weight_and_the_role() {
    let scouts = "forces --faction Clan_Wolf --year 3050 --rating front_line --weight light --role recon --json";
    let scouts = lines(&muster(scouts));
    assert!(scouts.len() == 12 && scouts.iter().all(|unit| unit["tonnage"].as_u64().unwrap() < 40));
    let squads = lines(&muster(
        "forces --faction FS --year 3060 --kind battle-armor --world Terra --json",
    ));
    assert!(squads.iter().all(|unit| unit["kind"] == "BattleArmor"));

    let run = with_folder("forces --faction HRN --year 3200 --count 1 --json");
    assert_eq!(run.json()["commander"], "Ardea Reed, Jr.");
    assert!(run.err.contains("built-in designs") && run.err.contains("no Heron Union in 3200"));
}

#[test]
fn what_cannot_be_answered_is_refused_with_the_cause() {
    for (run, code, cause) in [
        (muster("world Tera"), 1, "did you mean \"Terra\""),
        (muster("world Qqqq"), 1, "give --data a MekHQ folder"),
        (muster("world Terra --date 3025-02-30"), 2, "3025-02-30"),
        (
            muster("world Terra --data absent"),
            1,
            "absent: there is no such folder",
        ),
        (with_folder("route Cairn Terra"), 1, "no system is called \"Terra\""),
        (
            with_folder("route Cairn Brume --no-connectors"),
            1,
            "no route from Cairn to Brume",
        ),
        (muster("forces --faction XYZ --year 3025"), 1, "no faction \"XYZ\""),
        (
            muster("forces --faction FS --year 2400"),
            1,
            "no Mek designs in 2400; the earliest is from",
        ),
        (
            muster("forces --faction FS --year 3070 --kind protomek"),
            1,
            "no ProtoMek designs for Federated Suns",
        ),
        (
            muster("forces --faction FS --year 3025 --role artillery"),
            1,
            "no artillery Mek designs",
        ),
        (
            muster("forces --faction FS --year 3025 --rating Keshik"),
            1,
            "F, D, C, B, A",
        ),
        (muster("forces --faction FS --year 3025 --count 0"), 2, "--count"),
    ] {
        assert!(
            run.code == code && run.out.is_empty() && run.err.contains(cause),
            "{cause}: {}",
            run.err
        );
    }
}

#[test]
fn a_bad_file_is_named_and_a_shared_name_must_be_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let systems = folder.path().join("data/universe/planetary_systems");
    std::fs::create_dir_all(&systems).unwrap();
    for id in ["Haven (FS)", "Haven (LA)"] {
        let text = format!("id: {id}\nxcood: 1\nycood: 2\nspectralType: G2V\n");
        std::fs::write(systems.join(format!("{id}.yml")), text).unwrap();
    }
    std::fs::write(systems.join("bad.yml"), "id: Bad\n").unwrap();
    let run = muster_in(folder.path(), "world haven_(la) --data . --json");
    assert!(run.json()["id"] == "Haven (LA)" && run.err.contains("bad.yml: it has no xcood"));
    let run = muster_in(folder.path(), "world Haven --data .");
    assert!(run.code == 1 && run.err.contains("\"Haven (FS)\" or \"Haven (LA)\""));
}

#[test]
fn a_new_campaign_begins_in_the_year_and_at_the_system_that_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| muster_in(folder.path(), words);
    let status = run("new a.ron --year 3052 --world THARKAD --seed 1 --json").json();
    assert_has(
        &status,
        &json!({"date": "3052-01-01", "location": "Tharkad", "journey": null}),
    );
    for offer in lines(&run("offers a.ron --json")) {
        let world = offer["world_id"].as_str().unwrap().replace(' ', "_");
        let route = run(&format!("route Tharkad {world} --date 3052-01-01 --json")).json();
        assert_eq!(
            (&offer["jumps"], &offer["travel_days"]),
            (&route["jumps"], &route["days"])
        );
    }
    let status = run("play a.ron --travel luthien --months 1 --json").json();
    assert_eq!(
        (&status["location"], &status["journey"]["to"]),
        (&json!("Tharkad"), &json!("Luthien"))
    );

    for (options, reason) in [
        ("--year 2400", "no Meks to fight with in 2400"),
        ("--year -5", "a year from 1 to 8999"),
        ("--year 2750 --faction CW", "no Clan Wolf in 2750"),
        ("--world Tharkand", "did you mean \"Tharkad\""),
    ] {
        let refused = run(&format!("new b.ron {options}"));
        assert!(refused.code == 1 && refused.err.contains(reason), "{}", refused.err);
        assert!(!folder.path().join("b.ron").exists());
    }
}

#[test]
fn a_campaign_stays_in_the_universe_that_it_began_in() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| muster_in(folder.path(), words);
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/universe/universe/planetary_systems");
    let systems = folder.path().join("marsh/data/universe/planetary_systems");
    std::fs::create_dir_all(&systems).unwrap();
    for file in ["Brume.yml", "Cairn.yml"] {
        std::fs::copy(fixture.join(file), systems.join(file)).unwrap();
    }
    let data = "--data marsh";
    let worlds_on_offer = |file: &str| -> Vec<Value> {
        let offers = lines(&run(&format!("offers {file} --json")));
        offers.iter().map(|offer| offer["world"].clone()).collect()
    };

    assert_eq!(run(&format!("new marsh.ron --world Brume --seed 1 {data}")).code, 0);
    let worlds = worlds_on_offer("marsh.ron");
    assert!(worlds.len() >= 3 && worlds.iter().all(|world| world == "Brume" || world == "Cairn"));
    let status = run("play marsh.ron --months 8 --built-in --json").json();
    assert!(
        status["location"] == "Brume" || status["location"] == "Cairn",
        "{status}"
    );

    assert_eq!(run("new own.ron --seed 1").code, 0);
    let status = run(&format!("play own.ron --travel Terra --months 0 --json {data}")).json();
    assert_eq!(
        (&status["location"], &status["journey"]["to"]),
        (&json!("Galatea"), &json!("Terra"))
    );
}
