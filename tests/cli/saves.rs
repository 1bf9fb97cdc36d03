//! The built program and its saves, when things go wrong.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::muster_in;

fn drafts(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .flatten()
        .map(|entry| entry.file_name().into_string().unwrap());
    names.filter(|name| name.starts_with(".muster-draft")).collect()
}

/// Each run saves one of two campaigns over the other, and is killed a random time after its draft appears. A draft that
/// is left behind shows that the kill came before the write was done.
#[test]
#[expect(clippy::disallowed_methods, reason = "the kill must come at a moment of real time")]
fn a_kill_at_any_moment_of_a_save_leaves_a_file_that_loads() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sources = ["a.ron", "b.ron"];
    for words in [
        "new a.ron --size lance --seed 1",
        "new b.ron --size lance --seed 2",
        "play a.ron --months 0 --out save.ron",
    ] {
        assert_eq!(muster_in(folder, words).code, 0);
    }
    assert!(
        sources
            .iter()
            .all(|source| muster_in(folder, &format!("status {source}")).code == 0)
    );
    let wholes = sources.map(|source| fs::read(folder.join(source)).unwrap());
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut reach = 1_000.0;
    let mut held = 0;
    let mut kills = 0;
    let mut midway = 0;
    for _ in 0..3_000 {
        let earlier = drafts(folder);
        let mut command = Command::new(env!("CARGO_BIN_EXE_muster"));
        command.args([
            "play",
            sources[1 - held],
            "--months",
            "0",
            "--out",
            "save.ron",
            "--replace",
        ]);
        let mut child = command.current_dir(folder).stdout(Stdio::null()).spawn().unwrap();
        while drafts(folder).iter().all(|draft| earlier.contains(draft)) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(50));
        }
        let moment = Instant::now() + Duration::from_micros((reach * dice.random::<f64>()) as u64);
        while Instant::now() < moment {}
        child.kill().unwrap();
        kills += usize::from(!child.wait().unwrap().success());

        let now = fs::read(folder.join("save.ron")).unwrap();
        let left = drafts(folder);
        held = wholes
            .iter()
            .position(|whole| *whole == now)
            .expect("it is neither the old campaign nor the new");
        assert!(left.len() <= 1, "drafts pile up");
        let was_midway = left.iter().any(|draft| !earlier.contains(draft));
        midway += usize::from(was_midway);
        // The moments keep to the length of a write on this disk, whatever that is.
        reach = (reach * if was_midway { 1.03_f64 } else { 0.9 }).max(20.0);
        if kills >= 200 && midway >= 100 {
            break;
        }
    }
    println!("{kills} kills, of which {midway} left a draft");
    assert!(kills >= 200 && midway >= 100);
    assert!(muster_in(folder, "play save.ron --months 0").code == 0 && drafts(folder).is_empty());
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_is_reported_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    muster_in(folder.path(), "new a.ron --size lance --seed 1 --json").json();
    let before = fs::read(folder.path().join("a.ron")).unwrap();
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" play a.ron --months 0";
    let run = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_muster")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(run.status.code() == Some(1) && String::from_utf8_lossy(&run.stderr).contains("a.ron: File too large"));
    assert!(fs::read(folder.path().join("a.ron")).unwrap() == before && drafts(folder.path()).is_empty());
    assert!(
        muster_in(folder.path(), "play a.ron --months 0 --out gone/b.ron")
            .err
            .contains("there is no such folder")
    );
}

#[test]
fn each_command_that_opens_a_campaign_says_that_a_replay_cannot_be_shown() {
    const NOTICE: &str = "cannot be shown, but is kept in the save (expected value";
    let folder = tempfile::tempdir().unwrap();
    let muster = |words: &str| muster_in(folder.path(), words);
    let whole = include_str!("../saves/format-1.ron");
    fs::write(folder.path().join("whole.ron"), whole).unwrap();
    assert!(!muster("status whole.ron").err.contains("replay"));

    let damaged = whole.replacen(r#""hexes":"#, r#""hexes":oops"#, 1);
    fs::write(folder.path().join("a.ron"), damaged).unwrap();
    for words in [
        "status a.ron",
        "export a.ron --ledger ledger.csv",
        "play a.ron --months 1 --built-in",
    ] {
        let run = muster(words);
        assert!(run.code == 0 && run.err.contains(NOTICE), "{words}: {}", run.err);
    }
    // The campaign has been saved again by now, and still has the replay.
    let status = muster("status a.ron --json").json();
    assert!(status["warnings"][0].as_str().unwrap().contains(NOTICE), "{status}");
}

#[cfg(all(target_os = "linux", feature = "window"))]
#[test]
fn with_no_display_the_window_says_so_in_one_line() {
    let folder = tempfile::tempdir().unwrap();
    muster_in(folder.path(), "new a.ron --size lance --json").json();
    fs::write(folder.path().join("list.MUL"), "<unit/>").unwrap();
    for (file, cause) in [
        ("a.ron", "no display"),
        ("list.MUL", "no display"),
        ("gone.cpnx.gz", "gone.cpnx.gz: No such"),
    ] {
        let run = muster_in(folder.path(), file);
        assert!(
            run.code == 1 && run.err.lines().count() == 1 && run.err.contains(cause),
            "{}",
            run.err
        );
    }
}
