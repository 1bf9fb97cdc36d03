use super::*;
use crate::save::autosave::{SITTINGS_KEPT, SLOTS};

fn days_on(days: usize) -> Campaign {
    let mut campaign = lance(1);
    (0..days).for_each(|_| campaign.apply(Command::AdvanceDay).unwrap());
    campaign
}

fn names(folder: &SaveFolder) -> Vec<String> {
    let mut names: Vec<_> = Autosaves::list(folder)
        .into_iter()
        .map(|listing| listing.name)
        .collect();
    names.sort();
    names
}

/// Another test's child process holds a copy of every lock from its start until it runs its program.
fn recovery(folder: &SaveFolder) -> Recovery {
    let tries = (0..500).map(|_| std::thread::sleep(std::time::Duration::from_millis(2)));
    tries
        .filter_map(|()| Recovery::find(folder))
        .next()
        .expect("nothing to recover")
}

#[test]
fn the_latest_are_kept_and_after_a_crash_the_latest_good_one_is_offered() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path());
    let (file, autosaves) = (
        folder.add(&days_on(0)).unwrap(),
        Autosaves::begin(&folder, "../Kites").unwrap(),
    );
    (1..=11).for_each(|days| autosaves.write(&days_on(days), Some(&file)).unwrap());
    assert_eq!(
        names(&folder),
        ["Kites, 3025-01-10", "Kites, 3025-01-11", "Kites, 3025-01-12"]
    );
    assert!(Recovery::find(&folder).is_none(), "its window is still open");

    drop(autosaves);
    assert_eq!(recovery(&folder).campaign, days_on(11));
    let latest = Autosaves::list(&folder)
        .into_iter()
        .find(|it| it.name.ends_with("12"))
        .unwrap();
    fs::write(latest.path, "(version: 1, camp").unwrap();
    let found = recovery(&folder);
    assert_eq!(found.campaign, days_on(10));
    found.file.unwrap().save(&found.campaign).unwrap();
    assert_eq!(load(file.path()).unwrap(), days_on(10));

    found.autosaves.settle();
    drop(found.autosaves);
    assert!(Recovery::find(&folder).is_none() && names(&folder).len() == SLOTS);
}

#[test]
fn old_sittings_are_forgotten_but_never_one_that_crashed() {
    let root = tempfile::tempdir().unwrap();
    let (folder, campaign) = (SaveFolder::at(root.path()), days_on(0));
    Autosaves::begin(&folder, "Namesake")
        .unwrap()
        .write(&days_on(5), None)
        .unwrap();
    for _ in 0..2 * SITTINGS_KEPT {
        let autosaves = Autosaves::begin(&folder, "Namesake").unwrap();
        autosaves.write(&campaign, None).unwrap();
        autosaves.settle();
    }
    assert!((SITTINGS_KEPT..2 * SITTINGS_KEPT - 5).contains(&names(&folder).len()));
    assert_eq!(recovery(&folder).campaign, days_on(5));
}

/// The test runs itself again in a process whose files may hold only a few kilobytes, so its writes really fail partway.
#[cfg(unix)]
#[test]
fn writes_that_fail_partway_rotate_out_no_good_autosave() {
    const FULL_DISK: &str = "MUSTER_TEST_FULL_DISK";
    if let Some(root) = std::env::var_os(FULL_DISK) {
        let Recovery {
            autosaves, mut file, ..
        } = recovery(&SaveFolder::at(root));
        for days in 10..=10 + 2 * SLOTS {
            let failures = [
                autosaves.write(&days_on(days), None),
                file.as_mut().unwrap().save(&days_on(days)),
            ];
            assert!(
                failures
                    .iter()
                    .all(|it| it.as_ref().is_err_and(|it| it.to_string().contains("too large")))
            );
        }
        return;
    }
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path());
    let (file, autosaves) = (
        folder.add(&days_on(0)).unwrap(),
        Autosaves::begin(&folder, "Kites").unwrap(),
    );
    (1..=SLOTS).for_each(|days| autosaves.write(&days_on(days), Some(&file)).unwrap());
    let before = names(&folder);
    drop(autosaves);

    let child = std::process::Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" writes_that_fail_partway"])
        .arg(std::env::current_exe().unwrap())
        .env(FULL_DISK, root.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && said.contains("1 passed"), "{said}");
    assert_eq!((names(&folder), recovery(&folder).campaign), (before, days_on(SLOTS)));
    assert_eq!(
        (load(file.path()).unwrap(), fs::read_dir(root.path()).unwrap().count()),
        (days_on(0), 2)
    );
}
