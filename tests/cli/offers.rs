//! `offers`.

use serde_json::Value;
use tempfile::TempDir;

use super::{Run, muster_in};

/// Makes a folder with a campaign of one Lance in `a.ron`, whose battles are quick.
fn lance() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    muster_in(folder.path(), "new a.ron --size lance --seed 1 --json").json();
    folder
}

fn lines(run: &Run) -> Vec<Value> {
    assert_eq!(run.code, 0, "{}", run.err);
    let lines = run.out.lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn offers_are_listed_one_to_a_line_with_the_required_forces_of_their_rolls() {
    let folder = tempfile::tempdir().unwrap();
    let muster = |words: &str| muster_in(folder.path(), words);
    // An offer on the force's own world has no jumps, and this seed gives none such.
    muster("new a.ron --seed 11 --json").json();
    let offers = lines(&muster("offers a.ron --json"));
    let table = muster("offers a.ron").out;
    assert!(offers.len() >= 3);
    for offer in offers {
        let steps = muster(&format!(
            "required --faction MERC --meks 12 --roll {} --json",
            offer["roll"]
        ))
        .json();
        for key in ["available", "baseline", "required"] {
            assert_eq!(offer[key], steps[key], "{key}");
        }
        for key in ["jumps", "travel_days", "months", "enemy_bv", "base_pay"] {
            assert!(offer[key].as_i64().unwrap() > 0, "{key}");
        }
        assert!(offer["employer"].is_string() && offer["employer"] != offer["enemy"]);
        assert!(offer.get("forecast").is_none());
        let [mission, world] = ["mission", "world"].map(|key| offer[key].as_str().unwrap());
        assert!(table.contains(&format!("{mission} on {world}")), "{table}");
    }
}

#[test]
fn a_forecast_is_the_same_on_any_threads_and_changes_nothing() {
    let folder = lance();
    let muster = |words| muster_in(folder.path(), words);
    let read = || std::fs::read(folder.path().join("a.ron")).unwrap();
    let before = read();
    let offers = lines(&muster("offers a.ron --plays 2 --json"));
    assert_eq!(offers, lines(&muster("offers a.ron --plays 2 --threads 1 --json")));
    for offer in &offers {
        let forecast = &offer["forecast"];
        assert!(forecast["plays"] == 2 && forecast["median_profit"].is_i64());
        assert!(forecast["units_lost"].as_f64().unwrap() >= 0.0);
        for key in ["success", "ruin", "loss"] {
            assert!([0.0, 0.5, 1.0].contains(&forecast[key].as_f64().unwrap()), "{key}");
        }
    }
    let table = muster("offers a.ron --plays 1").out;
    assert_eq!(table.matches("Median profit").count(), offers.len());
    assert!(read() == before);
}

#[test]
fn a_force_under_contract_is_told_why_it_has_no_offers() {
    let folder = tempfile::tempdir().unwrap();
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/format-1-waiting-battle.ron");
    std::fs::copy(save, folder.path().join("a.ron")).unwrap();
    let run = muster_in(folder.path(), "offers a.ron --json");
    assert!(
        lines(&run).is_empty() && run.err.contains("has work until"),
        "{}",
        run.err
    );
}

#[test]
fn wrong_input_is_refused_with_its_cause() {
    let folder = lance();
    for (words, code, cause) in [
        ("offers missing.ron", 1, "missing.ron"),
        ("offers a.ron --data nowhere", 1, "nowhere"),
        ("offers a.ron --plays 0", 2, "1..=10000"),
        ("offers a.ron --plays 10001", 2, "1..=10000"),
    ] {
        let run = muster_in(folder.path(), words);
        assert!(
            run.code == code && run.out.is_empty() && run.err.contains(cause),
            "{words}: {}",
            run.err
        );
    }
}
