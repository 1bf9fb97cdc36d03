//! Every format that there has been, and those to come.

use super::*;

fn fixture(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/format-{version}.ron"))
}

#[test]
fn a_save_of_every_format_loads_advances_fights_and_saves_again() {
    for version in 1..=VERSION {
        let original =
            fs::read(fixture(version)).unwrap_or_else(|_| panic!("format {version} has no file in tests/saves"));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.ron");
        fs::write(&path, &original).unwrap();
        assert_eq!(reading::version_of(&path), Some(version));

        let (mut campaign, mut file) = SaveFile::open(&path).unwrap();
        let (start, battles) = (campaign.date(), campaign.history().battles.len());
        assert!(
            campaign.contract().is_some() && battles > 0,
            "format {version} is not in the middle of a contract"
        );
        assert!(!crate::report::log(campaign.history().battles[0].record.as_ref().unwrap(), ["", ""]).is_empty());
        campaign.apply(Command::Fight).unwrap();
        staff::play(&mut campaign, 2, || {}).unwrap();
        assert!((campaign.date() - start).get_days() >= 30 && campaign.history().battles[battles].record.is_some());

        file.save(&campaign).unwrap();
        assert_eq!(
            (load(&path).unwrap(), reading::version_of(&path)),
            (campaign, Some(VERSION))
        );
        let kept = fs::read(folder.path().join(format!("old (format {version}).ron"))).ok();
        assert_eq!(kept, (version < VERSION).then_some(original));
    }
}

/// As the program that brings the next format will do it.
#[test]
fn the_original_is_kept_when_a_later_format_first_takes_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let (path, next) = (folder.path().join("old.ron"), VERSION + 1);
    save(&lance(1), &path).unwrap();
    let original = fs::read(&path).unwrap();
    for turn in ["first", "second"] {
        let text = format!("(version: {next}, {turn}: ())");
        replace(Pending::write(text.as_bytes(), &path).unwrap(), next).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert_eq!(
        fs::read(folder.path().join(format!("old (format {VERSION}).ron"))).unwrap(),
        original
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_newer_format_is_neither_opened_nor_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("future.ron");
    let relabelled = to_text(&lance(1))
        .unwrap()
        .replacen(&format!("version: {VERSION}"), "version: 99", 1);
    for text in [
        &relabelled,
        "MusterSave(version: 99, campaign: Other(1))",
        "(version: 99; nothing that we know",
    ] {
        fs::write(&path, text).unwrap();
        assert!(load(&path).unwrap_err().to_string().contains("newer Muster (format 99"));
        assert!(matches!(save(&lance(1), &path).unwrap_err().fault, Fault::Newer(99)));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
#[ignore = "a tool: set MUSTER_WRITE_FIXTURE, and it writes the present format's file in tests/saves"]
fn write_fixture() {
    if std::env::var_os("MUSTER_WRITE_FIXTURE").is_some() {
        let campaign = force("MERC", &[(Mek, 4), (Vehicle, 2), (Fighter, 1), (Infantry, 1)], 3);
        save(&mid_contract(campaign), &fixture(VERSION)).unwrap();
    }
}
