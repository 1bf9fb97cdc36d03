//! `muster check`.

use std::fs;

use super::*;

/// A scout of 20 tons with half a ton to spare: 8.5 tons of engine, 2 of structure, 2 of gyro, 3 of cockpit, 3 of
/// armour and a medium laser.
const SCOUT: &str = "Version:1.0\nScout\nS-1\n\nConfig:Biped\nTechBase:Inner Sphere\nEra:2800\nRules Level:1\n\
    Mass:20\nEngine:200 Fusion Engine\nStructure:Standard\nHeat Sinks:10 Single\nWalk MP:10\nJump MP:0\n\
    Armor:Standard\nLA Armor:4\nRA Armor:4\nLT Armor:5\nRT Armor:5\nCT Armor:8\nHD Armor:8\nLL Armor:4\nRL Armor:4\n\
    RTL Armor:2\nRTR Armor:2\nRTC Armor:2\n\n\
    Left Arm:\nShoulder\nUpper Arm Actuator\n\nRight Arm:\nShoulder\nUpper Arm Actuator\nMedium Laser\n\n\
    Left Torso:\nHeat Sink\n\nRight Torso:\nHeat Sink\n\n\
    Center Torso:\nEngine\nEngine\nEngine\nGyro\nGyro\nGyro\nGyro\nEngine\nEngine\nEngine\n\n\
    Head:\nLife Support\nSensors\nCockpit\n-Empty-\nSensors\nLife Support\n\n\
    Left Leg:\nHip\nUpper Leg Actuator\nLower Leg Actuator\nFoot Actuator\n\n\
    Right Leg:\nHip\nUpper Leg Actuator\nLower Leg Actuator\nFoot Actuator\n";

fn lines(run: &Run) -> Vec<Value> {
    let lines = run.out.lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn with_files() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let units = folder.path().join("units");
    fs::create_dir(&units).unwrap();
    fs::write(units.join("a.mtf"), SCOUT).unwrap();
    let heavy = SCOUT.replace("Medium Laser", "Medium Laser\nMedium Laser");
    fs::write(units.join("b.mtf"), heavy).unwrap();
    let unfed = SCOUT.replace("Medium Laser", "Machine Gun");
    fs::write(folder.path().join("unfed.mtf"), unfed).unwrap();
    fs::write(folder.path().join("broken.mtf"), "Version:1.0\nBroken\n").unwrap();
    folder
}

#[test]
fn a_legal_design_is_reported_with_its_weights_and_slots() {
    let folder = with_files();
    let report = muster_in(folder.path(), "check units/a.mtf --json").json();
    let expected = json!({"path": "units/a.mtf", "chassis": "Scout", "model": "S-1", "kind": "Mek", "checked": true,
        "legal": true, "tonnage": 20, "weight": 19.5, "free_slots": 48, "faults": [], "warnings": [],
        "weights": {"engine": 8.5, "structure": 2, "armor": 3, "gyro": 2, "controls": 3, "heat_sinks": 0, "turret": 0,
            "lift": 0, "power_amplifiers": 0, "equipment": 1, "carrying": 0, "other": 0}});
    assert_eq!(report, expected);
    assert_eq!(muster("check Maul_ML-1 --json").json()["legal"], true);
}

#[test]
fn an_illegal_design_fails_the_command_after_all_are_reported() {
    let folder = with_files();
    let run = muster_in(folder.path(), "check units --json");
    let reports = lines(&run);
    assert_eq!((run.code, reports.len()), (1, 2), "{}", run.err);
    assert_eq!(reports[0]["legal"], true);
    assert_eq!(reports[1]["legal"], false);
    assert_eq!(reports[1]["weight"], 20.5);
    assert_eq!(reports[1]["faults"], json!(["It is 0.5 tons overweight."]));
    assert!(run.err.contains("1 design broke the construction rules"), "{}", run.err);

    let table = muster_in(folder.path(), "check units/b.mtf").out;
    assert!(table.contains("Illegal\n    It is 0.5 tons overweight.\n"), "{table}");
}

#[test]
fn a_warning_leaves_a_design_legal() {
    let report = muster_in(with_files().path(), "check unfed.mtf --json").json();
    assert_eq!(report["legal"], true);
    assert_eq!(report["warnings"], json!(["Machine Gun has no ammunition."]));
}

#[test]
fn other_kinds_are_said_to_be_unchecked() {
    let report = muster("check Mantid_Point --json").json();
    assert_eq!([&report["checked"], &report["legal"]], [&json!(false), &Value::Null]);
    assert!(muster("check Mantid_Point").out.contains("Not checked"));
}

#[test]
fn what_cannot_be_read_fails_the_command() {
    let run = muster_in(with_files().path(), "check broken.mtf Nothing units/a.mtf --json");
    let reports = lines(&run);
    assert_eq!(run.code, 1);
    assert!(reports[0]["error"].is_string() && reports[1]["error"].is_string());
    assert_eq!(reports[2]["legal"], true);
    assert!(run.err.contains("2 units could not be read"), "{}", run.err);
    assert_eq!(muster("check").code, 2);
}

#[test]
fn names_are_looked_up_in_the_data_folder() {
    let folder = tempfile::tempdir().unwrap();
    let units = folder.path().join("megamek/data/mechfiles");
    fs::create_dir_all(&units).unwrap();
    fs::write(units.join("scout.mtf"), SCOUT).unwrap();
    let report = muster_in(folder.path(), "check Scout_S-1 --data megamek --json").json();
    assert_eq!(report["weight"], 19.5);
}
