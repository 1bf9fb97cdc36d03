//! A campaign and the MegaMek folder that it remembers.

use std::fs;
use std::path::Path;

use crate::{Run, installation, muster_in};

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn assert_asks_for_a_folder(run: Run) {
    assert_eq!(run.code, 1);
    assert!(
        run.err.contains("--data") && run.err.contains("--built-in"),
        "{}",
        run.err
    );
}

#[test]
fn play_uses_the_campaigns_own_designs_and_boards_from_any_working_folder() {
    let folder = installation();
    let folder = folder.path();
    fs::create_dir(folder.join("elsewhere")).unwrap();
    muster_in(folder, "new a.ron --size lance --seed 4 --boards --data mm --json").json();
    muster_in(folder, "play a.ron --months 3 --data mm --out given.ron --json").json();
    let played = muster_in(&folder.join("elsewhere"), "play ../a.ron --months 3 --json").json();
    assert_ne!(played["battles"]["fought"], 0);
    let saved = read(folder, "a.ron");
    assert!(saved.contains("Board(\"Salt Flats\")") && saved.contains("\"Stilt\""));
    assert!(saved == read(folder, "given.ron"));
}

#[test]
fn a_folder_that_is_gone_stops_play_until_another_is_named_or_it_is_done_without() {
    let folder = installation();
    let folder = folder.path();
    let muster = |words: &str| muster_in(folder, words);
    fs::write(folder.join("patrol.mul"), include_str!("../fixtures/patrol.mul")).unwrap();
    muster("new new.ron --size lance --seed 4 --data mm --json").json();
    muster("import patrol.mul imported.ron --data mm --json").json();
    muster("new played.ron --size lance --seed 4 --json").json();
    muster("play played.ron --months 0 --data mm --json").json();
    fs::rename(folder.join("mm"), folder.join("moved")).unwrap();

    for name in ["new.ron", "imported.ron", "played.ron"] {
        let play = |options: &str| muster(&format!("play {name} --months 0 --json{options}"));
        let before = read(folder, name);
        assert_asks_for_a_folder(play(""));
        assert!(read(folder, name) == before);
        muster(&format!("status {name} --json")).json();

        play(" --built-in").json();
        assert_asks_for_a_folder(play(""));
        play(" --data moved").json();
        play("").json();
    }
    assert_eq!(muster("play new.ron --months 0 --built-in --data moved").code, 2);
}

#[test]
fn a_first_format_save_that_used_a_folder_is_asked_about_once() {
    let folder = installation();
    let old = include_str!("../saves/format-1.ron");
    let with_boards = old.replace("uses_boards: false", "uses_boards: true");
    assert!(with_boards != old);
    let play = |options: &str| muster_in(folder.path(), &format!("play old.ron --months 0 --json{options}"));
    for answer in [" --built-in", " --data mm"] {
        fs::write(folder.path().join("old.ron"), &with_boards).unwrap();
        assert_asks_for_a_folder(play(""));
        play(answer).json();
        play("").json();
    }
    fs::write(folder.path().join("old.ron"), old).unwrap();
    play("").json();
}

#[test]
fn export_uses_the_campaigns_own_folder_and_warns_if_it_is_gone() {
    let folder = installation();
    let muster = |words| muster_in(folder.path(), words);
    muster("new a.ron --size lance --seed 4 --data mm --json").json();
    let run = muster("export a.ron a.mul --json");
    assert!(run.err.contains("bad.mtf"), "the folder was not read: {}", run.err);
    assert_eq!(run.json(), muster("export a.ron a.mul --data mm --json").json());

    fs::remove_dir_all(folder.path().join("mm")).unwrap();
    let run = muster("export a.ron b.mul --json");
    assert!(run.json()["units"] == 4 && run.err.contains("--data"), "{}", run.err);
}
