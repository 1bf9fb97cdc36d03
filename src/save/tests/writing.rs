//! Writes that fail, files that others have changed, links and permissions.

use super::*;

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.ron");
    save_new(&lance(1), &path).unwrap();
    assert!(matches!(
        save_new(&lance(2), &path).unwrap_err().fault,
        SaveFault::Disk(disk::Fault::Exists)
    ));
    assert!(matches!(
        save(&lance(2), &folder.path().join("missing/two.ron"))
            .unwrap_err()
            .fault,
        SaveFault::Disk(disk::Fault::NoFolder)
    ));
    fs::create_dir(folder.path().join("folder.ron")).unwrap();
    assert!(matches!(
        save(&lance(2), &folder.path().join("folder.ron")).unwrap_err().fault,
        SaveFault::Disk(disk::Fault::NotAFile)
    ));
    assert_eq!((load(&path).unwrap(), files_in(folder.path())), (lance(1), 2));
}

#[test]
fn a_campaign_that_would_not_load_again_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.ron");
    let mut campaign = lance(1);
    save(&campaign, &path).unwrap();
    campaign.rig_offer(40);
    let message = save(&campaign, &path).unwrap_err().to_string();
    assert!(
        message.contains("would not load again") && message.contains("a die is 20"),
        "{message}"
    );
    assert_eq!(load(&path).unwrap(), lance(1));
}

#[test]
fn a_file_that_another_has_saved_to_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.ron");
    let mut first = SaveFile::create(&lance(1), &path).unwrap();
    let (_, mut second) = SaveFile::open(&path).unwrap();
    for seed in [2, 3] {
        first.save(&lance(seed)).unwrap();
    }
    assert!(matches!(second.save(&lance(4)).unwrap_err().fault, SaveFault::Changed));
    assert_eq!((load(&path).unwrap(), files_in(folder.path())), (lance(3), 1));

    fs::write(&path, "a note that somebody has put in its place").unwrap();
    assert!(matches!(first.save(&lance(4)).unwrap_err().fault, SaveFault::Changed));
    fs::remove_file(&path).unwrap();
    second.save(&lance(4)).unwrap();
    assert_eq!(load(&path).unwrap(), lance(4));
}

#[test]
fn of_several_that_save_to_one_file_at_once_only_one_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.ron");
    let file = SaveFile::create(&lance(0), &path).unwrap();
    let start = std::sync::Barrier::new(6);
    let attempt = |seed| {
        let campaign = lance(seed);
        start.wait();
        file.clone().save(&campaign).ok().map(|()| campaign)
    };
    let saved: Vec<_> = std::thread::scope(|scope| {
        let threads = [1, 2, 3, 4, 5, 6].map(|seed| scope.spawn(move || attempt(seed)));
        threads
            .into_iter()
            .filter_map(|thread| thread.join().unwrap())
            .collect()
    });
    assert_eq!(saved, [load(&path).unwrap()]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.ron");
    let real = folder.path().join("cloud/real.ron");
    fs::create_dir(folder.path().join("cloud")).unwrap();
    symlink("cloud/real.ron", &link).unwrap();
    save(&lance(1), &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    save(&lance(2), &link).unwrap();
    assert!(link.is_symlink() && load(&real).unwrap() == lance(2));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(matches!(
        save(&lance(3), &link).unwrap_err().fault,
        SaveFault::Disk(disk::Fault::ReadOnly)
    ));
    let ring = folder.path().join("ring.ron");
    symlink(&ring, &ring).unwrap();
    assert!(save(&lance(3), &ring).is_err() && ring.is_symlink());
}

#[test]
fn settings_that_several_windows_change_at_once_keep_every_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.ron");
    let names = ["a", "b", "c", "d", "e", "f"].map(PathBuf::from);
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(|| Settings::update(&path, |settings| settings.add_recent(name)).unwrap());
        }
    });
    let mut recent = Settings::load(&path).unwrap().recent;
    recent.sort();
    assert_eq!(recent, names);
}
