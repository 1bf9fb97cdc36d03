//! `muster play`: where it saves, and what it refuses to lose.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::{muster_in, with_imports};

/// A folder that holds two campaigns, `a.ron` and `b.ron`.
fn two_campaigns() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    muster_in(folder.path(), "new a.ron --name A --size lance --seed 1 --json").json();
    muster_in(folder.path(), "new b.ron --name B --size lance --seed 2 --json").json();
    folder
}

#[test]
fn out_replaces_another_file_only_with_replace() {
    let folder = two_campaigns();
    let muster = |words: &str| muster_in(folder.path(), words);
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("letter.txt"), "Dear all").unwrap();
    fs::write(folder.path().join("empty.ron"), "").unwrap();
    let original = read("a.ron");
    for name in ["b.ron", "letter.txt", "empty.ron"] {
        let before = read(name);
        let refused = muster(&format!("play a.ron --months 1 --out {name}"));
        assert_eq!(refused.code, 1);
        assert!(
            refused.err.contains(name) && refused.err.contains("--replace"),
            "{}",
            refused.err
        );
        assert_eq!(read(name), before);

        muster(&format!("play a.ron --months 1 --out {name} --replace --json")).json();
        let status = muster(&format!("status {name} --json")).json();
        assert_eq!([&status["name"], &status["date"]], ["A", "3025-02-01"]);
    }
    assert_eq!(read("a.ron"), original);
}

/// The folder of designs is read before any work is done, so a refusal that comes ahead of its absence comes in time.
#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let folder = two_campaigns();
    fs::write(folder.path().join("newer.ron"), "(version: 999, campaign: ())").unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    let locked = folder.path().join("b.ron");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(locked, permissions).unwrap();
    for (words, cause) in [
        ("play a.ron --months 1 --out b.ron", "--replace"),
        ("play a.ron --months 1 --out b.ron --replace", "read-only"),
        ("play b.ron --months 1", "read-only"),
        ("play a.ron --months 1 --out newer.ron --replace", "a newer Muster"),
        ("play a.ron --months 1 --out folder --replace", "not a file"),
        (
            "play a.ron --months 1 --out missing/c.ron",
            "c.ron: there is no such folder",
        ),
        ("new a.ron", "already exists"),
        ("import list.mul a.ron", "already exists"),
    ] {
        let run = muster_in(folder.path(), &format!("{words} --data gone"));
        assert!(run.code == 1 && run.err.contains(cause), "{words}: {}", run.err);
    }
}

#[test]
fn out_may_name_the_campaigns_own_file_by_any_path() {
    let folder = two_campaigns();
    fs::create_dir(folder.path().join("below")).unwrap();
    let mut paths = vec!["a.ron", "./a.ron", "below/../a.ron"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.ron", folder.path().join("link.ron")).unwrap();
        paths.push("link.ron");
    }
    for (path, month) in paths.into_iter().zip(2..) {
        muster_in(folder.path(), &format!("play a.ron --months 1 --out {path} --json")).json();
        let status = muster_in(folder.path(), "status a.ron --json").json();
        assert_eq!(status["date"], format!("3025-0{month}-01"), "{path}");
    }
}

/// The other program adds blank lines for as long as Muster runs, so the file changes whenever Muster has read it.
#[test]
fn a_file_that_another_program_changes_during_play_is_not_overwritten() {
    for options in [&[][..], &["--out", "./a.ron"], &["--out", "./a.ron", "--replace"]] {
        let folder = two_campaigns();
        let mut other_program = File::options().append(true).open(folder.path().join("a.ron")).unwrap();
        let mut play = Command::new(env!("CARGO_BIN_EXE_muster"))
            .args(["play", "a.ron", "--months", "12"])
            .args(options)
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        while play.try_wait().unwrap().is_none() {
            other_program.write_all(b"\n").unwrap();
            std::thread::sleep(Duration::from_millis(1));
        }
        let output = play.wait_with_output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{options:?}");
        assert!(
            message.contains("another window or program has changed it"),
            "{message}"
        );
        assert_eq!(
            muster_in(folder.path(), "status a.ron --json").json()["date"],
            "3025-01-01"
        );
    }
}

/// MekHQ has made the first of its three payments, though the first month of service ends in five days.
#[test]
fn an_imported_contract_brings_only_the_payments_that_are_still_due() {
    let folder = tempfile::tempdir().unwrap();
    let muster = |words| muster_in(folder.path(), words).json();
    let campaign = include_str!("../fixtures/megamek/month-paid-twice.cpnx");
    fs::write(folder.path().join("herons.cpnx"), campaign).unwrap();
    muster("import herons.cpnx a.ron --json");
    muster("play a.ron --months 3 --json");
    muster("export a.ron --ledger ledger.csv --json");
    let ledger = fs::read_to_string(folder.path().join("ledger.csv")).unwrap();
    let is_payment = |line: &&str| line.contains("Monthly pay: Garrison duty on Oxmoor") && line.contains(",1000000");
    assert_eq!(ledger.lines().filter(is_payment).count(), 2, "{ledger}");
}

#[test]
fn play_that_reaches_the_end_of_the_calendar_is_saved_there() {
    let folder = with_imports();
    let late = include_str!("../fixtures/herons.cpnx").replace("3031-03-15", "8999-11-15");
    fs::write(folder.path().join("late.cpnx"), late).unwrap();
    let muster = |words| muster_in(folder.path(), words).json();
    assert_eq!(muster("import late.cpnx a.ron --json")["date"], "8999-11-15");
    let played = muster("play a.ron --months 6 --json");
    assert!(played["warnings"].to_string().contains("ends with the year 9000"));
    assert_eq!(muster("status a.ron --json")["date"], "9000-01-01");
}
