use super::*;
use crate::save::autosave::{SITTINGS_KEPT, SLOTS};

fn days_on(days: usize) -> Campaign {
    let mut campaign = lance(1);
    for _ in 0..days {
        campaign.apply(Command::AdvanceDay).unwrap();
    }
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
    let file = folder.add(&days_on(0)).unwrap();
    let autosaves = Autosaves::begin(&folder, "../Kites").unwrap();
    for days in 1..=11 {
        autosaves.write(&days_on(days), Some(&file)).unwrap();
    }
    assert_eq!(
        names(&folder),
        ["Kites, 3025-01-10", "Kites, 3025-01-11", "Kites, 3025-01-12"]
    );
    assert!(Recovery::find(&folder).is_none(), "its window is still open");

    drop(autosaves);
    assert_eq!(recovery(&folder).campaign, days_on(11));
    let latest = Autosaves::list(&folder)
        .into_iter()
        .find(|listing| listing.name.ends_with("12"))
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

/// Has a sitting in which the campaign is autosaved once, and which the player then ends.
fn sit(folder: &SaveFolder, name: &str, campaign: &Campaign, file: Option<&SaveFile>) {
    let autosaves = Autosaves::begin(folder, name).unwrap();
    autosaves.write(campaign, file).unwrap();
    autosaves.settle();
}

fn count_named(folder: &SaveFolder, name: &str) -> usize {
    names(folder).iter().filter(|listed| listed.starts_with(name)).count()
}

#[test]
fn a_campaigns_sittings_push_out_only_its_own_and_never_one_that_crashed() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path());
    let campaign = days_on(0);
    let file = folder.add(&campaign).unwrap();
    let namesake = lance(2);
    sit(&folder, "Other", &namesake, Some(&folder.add(&namesake).unwrap()));
    sit(&folder, "Copy", &campaign, Some(&folder.add(&campaign).unwrap()));
    sit(&folder, "Replaced", &namesake, Some(&file));
    sit(&folder, "Never saved", &campaign, None);
    let crashed = Autosaves::begin(&folder, "Crashed").unwrap();
    crashed.write(&days_on(5), Some(&file)).unwrap();
    drop(crashed);

    for _ in 0..2 * SITTINGS_KEPT {
        sit(&folder, "Busy", &campaign, Some(&file));
    }
    for name in ["Other", "Copy", "Replaced", "Never saved", "Crashed"] {
        assert_eq!(count_named(&folder, name), 1, "{name}");
    }
    // A sitting whose lock another test's child process holds for a moment is passed over until the next time.
    assert!((SITTINGS_KEPT + 1..2 * SITTINGS_KEPT - 5).contains(&count_named(&folder, "Busy")));
    assert_eq!(recovery(&folder).campaign, days_on(5));
}

#[test]
fn no_sitting_of_a_campaign_that_has_no_file_is_removed() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path());
    let campaign = days_on(0);
    let deleted = folder.add(&campaign).unwrap();
    fs::remove_file(deleted.path()).unwrap();
    for _ in 0..SITTINGS_KEPT + 3 {
        sit(&folder, "Never saved", &campaign, None);
        sit(&folder, "Deleted", &campaign, Some(&deleted));
    }
    assert_eq!(names(&folder).len(), 2 * (SITTINGS_KEPT + 3));
}

/// The folders are laid out as release 0.1 left them.
#[test]
fn the_autosaves_and_crash_marker_of_the_first_release_are_found_and_kept() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path());
    let old_save = include_str!("../../../tests/saves/format-1.ron");
    let own_path = root.path().join("Kites.ron");
    fs::write(&own_path, old_save).unwrap();
    for sitting in ["Ended.a1B2c3", "Crashed.d4E5f6"] {
        let sitting = folder.autosaves().join(sitting);
        fs::create_dir_all(&sitting).unwrap();
        fs::write(sitting.join("lock"), "").unwrap();
        fs::write(sitting.join("7 3025-03-01.ron"), old_save).unwrap();
    }
    let mut checksum = flate2::Crc::new();
    checksum.update(old_save.as_bytes());
    let marker = format!(
        "Some((path:{own_path:?},seen:(length:{},checksum:{})))",
        old_save.len(),
        checksum.sum()
    );
    fs::write(folder.autosaves().join("Crashed.d4E5f6/unsaved"), marker).unwrap();

    let campaign = days_on(0);
    let file = folder.add(&campaign).unwrap();
    for _ in 0..SITTINGS_KEPT + 3 {
        sit(&folder, "New", &campaign, Some(&file));
    }
    assert_eq!(names(&folder)[..2], ["Crashed, 3025-03-01", "Ended, 3025-03-01"]);
    let found = recovery(&folder);
    assert_eq!(found.campaign, load(&own_path).unwrap());
    let mut own_file = found.file.unwrap();
    assert_eq!(own_file.path(), own_path);
    own_file.save(&found.campaign).unwrap();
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
            assert!(failures.iter().all(|result| {
                result
                    .as_ref()
                    .is_err_and(|error| error.to_string().contains("too large"))
            }));
        }
        return;
    }
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path());
    let file = folder.add(&days_on(0)).unwrap();
    let autosaves = Autosaves::begin(&folder, "Kites").unwrap();
    for days in 1..=SLOTS {
        autosaves.write(&days_on(days), Some(&file)).unwrap();
    }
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
