use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::sync::Barrier;

use super::lock::LOCK_FILE;
use super::retry::{TRIES, with_retries};
use super::*;

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn any_write_clears_what_a_killed_writer_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        ".muster-draft-a1B2c3",
        ".muster-export-d4E5f6",
        LOCK_FILE,
        ".muster-notes",
    ] {
        fs::write(folder.path().join(name), "left").unwrap();
    }
    write_all([(&*folder.path().join("list.mul"), &b"<unit/>"[..])]).unwrap();
    assert_eq!(names_in(folder.path()), [".muster-notes", "list.mul"]);
}

#[test]
fn a_folder_is_locked_by_a_file_for_as_long_as_a_draft_waits() {
    let folder = tempfile::tempdir().unwrap();
    let draft = TargetFile::at(&folder.path().join("a")).unwrap().draft(b"a").unwrap();
    let other_writer = File::open(folder.path().join(LOCK_FILE)).unwrap();
    assert!(matches!(other_writer.try_lock(), Err(TryLockError::WouldBlock)));
    assert!(names_in(folder.path()).iter().all(|name| name.starts_with('.')));
    drop(other_writer);
    draft.place().unwrap();
    assert_eq!(names_in(folder.path()), ["a"]);
}

#[test]
fn of_several_that_make_one_new_file_at_once_only_one_succeeds() {
    const WRITERS: u8 = 6;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new");
    let start = Barrier::new(WRITERS.into());
    let create = |writer: u8| {
        start.wait();
        TargetFile::at(&path)?.draft(&[writer])?.place_if_new()
    };
    let mut winners = Vec::new();
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..WRITERS).map(|writer| scope.spawn(move || create(writer))).collect();
        for (writer, thread) in (0..WRITERS).zip(threads) {
            match thread.join().unwrap() {
                Ok(()) => winners.push(writer),
                Err(fault) => assert!(matches!(fault, Fault::Exists), "{fault}"),
            }
        }
    });
    assert_eq!(winners, fs::read(&path).unwrap());
    assert_eq!(names_in(folder.path()), ["new"]);
}

#[test]
fn files_that_are_written_together_replace_nothing_if_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old");
    fs::write(&old, "before").unwrap();
    let nowhere = folder.path().join("missing/new");
    let error = write_all([(&*old, &b"after"[..]), (&*nowhere, &b"new"[..])]).unwrap_err();
    assert_eq!(error.path, nowhere);
    assert_eq!(fs::read_to_string(&old).unwrap(), "before");
    assert_eq!(names_in(folder.path()), ["old"]);
}

#[test]
fn a_file_that_is_held_for_a_moment_is_tried_again() {
    // Gives whether it succeeded in the end, and after how many tries.
    let run = |error: ErrorKind, failures: usize| {
        let mut tries = 0;
        let result = with_retries(|| {
            tries += 1;
            if tries <= failures { Err(error.into()) } else { Ok(()) }
        });
        (result.is_ok(), tries)
    };
    assert_eq!(run(ErrorKind::PermissionDenied, 2), (true, 3));
    assert_eq!(run(ErrorKind::PermissionDenied, usize::MAX), (false, TRIES));
    assert_eq!(run(ErrorKind::StorageFull, 2), (false, 1));
}

#[test]
fn a_rename_that_fails_is_reported_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taken");
    let draft = TargetFile::at(&path).unwrap().draft(b"text").unwrap();
    fs::create_dir(&path).unwrap();
    assert!(matches!(draft.place(), Err(Fault::Io(_))));
    assert_eq!(names_in(folder.path()), ["taken"]);
}
