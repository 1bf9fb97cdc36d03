//! Drives the built program from outside.

mod check;
mod conditions;
mod data_folder;
mod export;
mod names;
mod offers;
mod operation;
mod play;
mod saves;
mod sheets;
mod universe;
mod workshop;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Words are split at spaces, and an underscore stands for a space within one.
fn muster_in(folder: &Path, words: &str) -> Run {
    let arguments = words.split(' ').map(|word| word.replace('_', " "));
    let mut command = Command::new(env!("CARGO_BIN_EXE_muster"));
    let output = command
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        code: output.status.code().unwrap(),
        out,
        err,
    }
}

fn muster(words: &str) -> Run {
    muster_in(tempfile::tempdir().unwrap().path(), words)
}

#[test]
fn required_works_out_the_clan_example() {
    let expected = json!({"points": 15, "formation": "Star", "formation_size": 5, "available": 3, "baseline": 2,
        "percent": 150, "required": 3, "reserve": 0, "pay_factor": 1.5});
    assert_eq!(
        muster("required --faction cw --meks 10 --vehicles 5 --fighters 5 --roll 11 --json").json(),
        expected
    );
    assert_eq!(
        muster("required --faction MERC --protomeks 13 --roll 7 --json").json()["points"],
        2.6
    );
    assert!(
        muster("required --faction CS --meks 36 --roll 7")
            .out
            .contains("4 Level IIs, leaving 2 in reserve")
    );
}

#[test]
fn failures_exit_with_1_and_wrong_usage_with_2() {
    for (words, code, cause) in [
        ("required --faction FS --roll 7", 1, "no points"),
        ("required --faction FS --meks 4 --roll 13", 2, "13"),
        ("required --faction XYZ --meks 4 --roll 7", 2, "no faction \"XYZ\""),
        ("status missing.ron", 1, "missing.ron: No such file"),
        #[cfg(feature = "window")]
        ("missing.ron", 1, "missing.ron"),
        #[cfg(not(feature = "window"))]
        ("missing.ron", 1, "has no window"),
        ("battle --blue Maul_ML-1", 2, "--red"),
        (
            "battle --blue Maul_ML-1 --red Nothing",
            1,
            "Nothing: there is no such file",
        ),
        ("battle --blue Maul_ML-1 --red Caravel_DropShip", 1, "non-combatant"),
        (
            "battle --blue Maul_ML-1 --red Maul_ML-1 --map-size 1x1",
            1,
            "ground for 1 units",
        ),
        ("battle --blue Maul_ML-1 --red Maul_ML-1 --map-size 999x9", 2, "250"),
    ] {
        let run = muster(words);
        assert!(
            run.code == code && run.out.is_empty() && run.err.contains(cause),
            "{words}: {} {}",
            run.code,
            run.err
        );
    }
}

#[test]
fn a_new_campaign_is_described_played_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let muster = |words| muster_in(folder.path(), words);
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    let new = muster("new a.ron --name Red_Kites --seed 4 --json").json();
    assert_eq!(muster("status a.ron --json").json(), new);
    let expected = json!({"name": "Red Kites", "faction": "MERC", "date": "3025-01-01", "bankrupt": false, "units": 12,
        "formations": 4, "points": 12, "battles": {"fought": 0, "won": 0}, "warnings": []});
    for (key, value) in expected.as_object().unwrap().iter() {
        assert_eq!(&new[key], value, "{key}");
    }

    let original = read("a.ron");
    assert_eq!(muster("new a.ron").code, 1);
    let played = muster("play a.ron --months 4 --out b.ron --json").json();
    assert_eq!(read("a.ron"), original);
    assert!(played["date"] == "3025-05-01" && played["battles"]["fought"] != 0 && played["contracts"]["signed"] != 0);
    muster("play a.ron --months 1 --json").json();
    muster("play a.ron --months 3 --json").json();
    assert_eq!(read("a.ron"), read("b.ron"));
}

#[test]
fn unit_reports_a_bad_file_and_reads_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.mtf"), "Version:1.0\nBroken\nB-1\n").unwrap();
    let run = muster_in(folder.path(), "unit bad.mtf maul_ml-1 --json");
    let lines: Vec<Value> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!((run.code, lines.len(), &lines[0]["path"]), (1, 2, &json!("bad.mtf")));
    assert!(lines[0]["error"].as_str().unwrap().contains("mass"));
    let expected =
        json!({"chassis": "Maul", "kind": "Mek", "tonnage": 50, "walk": 4, "run": 6, "structure": 83, "fights": true});
    for (key, value) in expected.as_object().unwrap().iter() {
        assert_eq!(&lines[1][key], value, "{key}");
    }
}

#[test]
fn a_battle_gives_a_report_and_many_give_odds_that_follow_the_seed() {
    let battle = |more: &str| {
        muster(&format!(
            "battle --blue Donjon_DJ-9 Halberd_HB-2 --red Pipit_PP-1 --map hills {more}"
        ))
    };
    let report = battle("--seed 2").out;
    assert!(
        report.starts_with("Round 1\n") && report.contains("Blue held the field after"),
        "{report}"
    );
    let odds = battle("--runs 30 --threads 1 --json").json();
    assert_eq!(battle("--runs 30 --threads 2 --json").json(), odds);
    assert_ne!(battle("--runs 30 --seed 2 --json").json(), odds);
    assert!(
        odds["runs"] == 30
            && odds["blue"]["wins"].as_u64() >= Some(27)
            && odds["red"]["units_lost"].as_f64() >= Some(0.9)
    );
}

/// An installation with one Mek, one bad file and one board.
fn installation() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("mm/data/mekfiles/stilt.mtf", include_str!("../fixtures/Stilt ST-1.mtf")),
        ("mm/data/mekfiles/bad.mtf", "nonsense"),
        ("mm/data/mekfiles/name_changes.txt", "Wader W-1|Stilt ST-1"),
        ("mm/data/boards/Set/Salt Flats.board", "size 40 40\nend"),
    ] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn names_of_units_and_boards_are_looked_up_in_the_data_folder() {
    let folder = installation();
    let muster = |words| muster_in(folder.path(), words);
    let run = muster("unit wader_w-1 --data mm --json");
    assert!(
        run.json()["chassis"] == "Stilt" && run.err.contains("bad.mtf: it has no"),
        "{}",
        run.err
    );
    assert_eq!(
        muster("battle --blue Stilt_ST-1 --red Maul_ML-1 --board salt_flats --data mm --json").json()["runs"],
        1
    );
    for (words, cause) in [
        ("unit Stilt_ST-1", "no design has that name"),
        ("unit Stilt_ST-2 --data mm", "did you mean \"Stilt ST-1\""),
        ("unit Stilt_ST-1 --data gone", "gone: there is no such folder"),
        (
            "battle --blue Stilt_ST-1 --red Maul_ML-1 --board salt --data mm",
            "did you mean \"Salt Flats\"?",
        ),
    ] {
        let run = muster(words);
        assert!(run.code == 1 && run.err.contains(cause), "{words}: {}", run.err);
    }
}

/// A folder that holds `herons.cpnx` and `patrol.mul`.
fn with_imports() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("herons.cpnx"),
        include_str!("../fixtures/herons.cpnx"),
    )
    .unwrap();
    std::fs::write(folder.path().join("patrol.mul"), include_str!("../fixtures/patrol.mul")).unwrap();
    folder
}

#[test]
fn import_prints_as_status_does_and_replaces_no_file() {
    let folder = with_imports();
    let run = |words| muster_in(folder.path(), words);
    let mut imported = run("import herons.cpnx a.ron --funds 5 --json").json();
    let mut status = run("status a.ron --json").json();
    let figures = ["name", "date", "funds", "units", "people", "formations"].map(|key| imported[key].clone());
    assert_eq!(
        json!(figures),
        json!(["Grey Herons & Sons", "3031-03-15", 5_198_801, 7, 13, 4])
    );
    let warnings = imported["warnings"].take().to_string();
    for part in [
        "Maul ML-9X",
        "did you mean \\\"Maul ML-1",
        "--data",
        "--funds was not used",
    ] {
        assert!(warnings.contains(part), "{part}: {warnings}");
    }
    assert!(status["warnings"].take().to_string().contains("1 unit has no design"));
    assert_eq!(imported, status);

    let saved = std::fs::read(folder.path().join("a.ron")).unwrap();
    for words in ["import patrol.mul a.ron", "import herons.cpnx herons.cpnx"] {
        assert_eq!(run(words).code, 1, "{words}");
    }
    assert_eq!(std::fs::read(folder.path().join("a.ron")).unwrap(), saved);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("herons.cpnx")).unwrap(),
        include_str!("../fixtures/herons.cpnx")
    );
    assert_eq!(run("play a.ron --months 1 --json").json()["date"], "3031-04-15");
}

#[test]
fn import_offers_a_sum_and_a_staff_and_writes_nothing_if_it_fails() {
    let folder = with_imports();
    let run = |words| muster_in(folder.path(), words);
    let preview = run("import patrol.mul a.ron --dry-run");
    assert!(preview.code == 0 && preview.out.contains("3, for 3 points") && !folder.path().join("a.ron").exists());
    let bare = run("import patrol.mul a.ron");
    assert!(
        bare.code == 0 && bare.err.contains("--funds") && bare.err.contains("--staff"),
        "{}",
        bare.err
    );
    let given = run("import patrol.mul b.ron --funds 2,500,000 --staff --faction cs --json").json();
    let figures = ["funds", "units", "people", "faction"].map(|key| given[key].clone());
    assert_eq!(json!(figures), json!([2_500_000, 3, 8, "CS"]));

    for (words, code, cause) in [
        ("import a.ron c.ron", 1, "a.ron: line 1: it is not XML"),
        ("import gone.cpnx c.ron", 1, "gone.cpnx: No such file"),
        ("import patrol.mul c.ron --funds 2,5", 2, "whole C-bills"),
    ] {
        let run = run(words);
        assert!(
            run.code == code && run.err.contains(cause) && !folder.path().join("c.ron").exists(),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_list_fights_with_its_crews_and_damage() {
    let folder = with_imports();
    let run = |words| muster_in(folder.path(), words);
    let mixed = run("battle --blue patrol.mul --red Pipit_PP-1");
    assert!(
        mixed.code == 0 && mixed.out.contains("Rampart") && mixed.err.contains("Ola Berg is a crew on foot"),
        "{}",
        mixed.err
    );

    let list = |name: &str, within: &str| {
        let text = format!("<unit><entity chassis='Halberd' model='HB-2'>{within}</entity></unit>");
        std::fs::write(folder.path().join(name), text).unwrap();
    };
    list("plain.mul", "<pilot gunnery='4' piloting='5'/>");
    list("ace.mul", "<pilot gunnery='0' piloting='0'/>");
    list(
        "worn.MUL",
        "<location index='2' isDestroyed='true'/><location index='4' isDestroyed='true'/><location index='1'><armor points='0'/></location>",
    );
    let odds = |blue| {
        muster_in(
            folder.path(),
            &format!("battle --blue {blue} --red Halberd_HB-2 --runs 50 --json"),
        )
        .json()
    };
    assert_eq!(odds("plain.mul"), odds("Halberd_HB-2"));
    assert!(
        odds("ace.mul")["blue"]["wins"].as_u64() >= Some(40) && odds("worn.MUL")["red"]["wins"].as_u64() >= Some(40)
    );
}
