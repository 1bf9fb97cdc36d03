use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::megamek::reference::{self, Comparison};
use crate::unit::{Origin, Tech, UnitKind};

const STILT: &str = include_str!("../../../tests/fixtures/Stilt ST-1.mtf");

fn mek(model: &str) -> String {
    STILT.replace("ST-1", model)
}

fn put(root: &Path, path: &str, text: &str) {
    std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    std::fs::write(root.join(path), text).unwrap();
}

fn put_zip(root: &Path, path: &str, entries: impl IntoIterator<Item = (impl AsRef<str>, String)>) {
    put(root, path, "");
    let mut zip = zip::ZipWriter::new(io::BufWriter::new(File::create(root.join(path)).unwrap()));
    for (name, text) in entries {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name.as_ref(), stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn read(path: &Path) -> Result<Folder, String> {
    Folder::read(path, &|_| ControlFlow::Continue(())).map_err(|error| error.fault.to_string())
}

fn models(folder: &Folder) -> Vec<(String, Origin)> {
    let own = folder.library.catalogue().entries().take(folder.designs);
    own.map(|(design, listing)| (design.blueprint().model.clone(), listing.origin))
        .collect()
}

#[test]
fn an_installation_gives_its_units_and_boards_and_nothing_else() {
    let temporary = tempfile::tempdir().unwrap();
    let root = temporary.path();
    let zipped = [
        ("unofficial/fan.mtf", mek("Fan")),
        ("meks/b.MTF", mek("B")),
        ("meks/a.mtf", mek("A")),
        ("meks/bad.mtf", "nonsense".into()),
        ("meks/five.mtf", format!("Rules Level: 5\t\n{}", mek("Five"))),
        ("__MACOSX/meks/._a.mtf", "nonsense".into()),
        ("unsupported/old.mtf", "nonsense".into()),
        ("name_changes.txt", "# Old|New\r\nWader W-1 | Stilt A\r\n".into()),
    ];
    put_zip(root, "data/mekfiles/unit_files.zip", zipped);
    put(root, "userdata/data/mekfiles/own.mtf", &mek("Own"));
    put(root, "data/boards/Set 1/16x17 Flats.board", "not parsed yet");
    for noise in [
        "lib/a.zip",
        "logs/a.mtf",
        "data/images/a.zip",
        "data/rat.zip",
        "data/mekfiles/unsupported/a.blk",
    ] {
        put(root, noise, "nonsense");
    }
    for picked in [root.to_owned(), root.join(".")] {
        let folder = read(&picked).unwrap();
        let expected = [
            ("A", Origin::Official),
            ("B", Origin::Official),
            ("Five", Origin::Unofficial),
            ("Fan", Origin::Unofficial),
            ("Own", Origin::Unofficial),
        ];
        assert_eq!(
            models(&folder),
            expected.map(|(model, origin)| (model.to_owned(), origin))
        );
        assert!(matches!(&*folder.skipped, [only] if only.path.ends_with("unit_files.zip/meks/bad.mtf")));
        assert_eq!(folder.library.catalogue().named("wader w-1").unwrap().name(), "Stilt A");
        assert_eq!(
            folder.library.boards().iter().map(BoardFile::name).collect::<Vec<_>>(),
            ["16x17 Flats"]
        );
    }
    assert_eq!(read(&root.join("data")).unwrap().skipped.len(), 1);
}

#[test]
fn refits_story_arcs_and_the_user_folder_give_unofficial_designs() {
    let temporary = tempfile::tempdir().unwrap();
    let installation = temporary.path().join("mekhq");
    put(&installation, "data/mekfiles/meks/a.mtf", &mek("Published"));
    put(&installation, "data/mekfiles/customs/Herons/a.mtf", &mek("Refit"));
    put(
        &installation,
        "data/storyarcs/Wolves/data/mekfiles/a.mtf",
        &mek("Story"),
    );
    put(&installation, "data/storyarcs/Wolves/data/images/a.zip", "nonsense");
    put(&installation, "own/a.mtf", &mek("Inside"));
    put(temporary.path(), "elsewhere/meks/a.mtf", &mek("Outside"));
    let read_with_user_folder = |folder: &str| {
        let preference = format!("<preference name='UserDir' value='{folder}'/>");
        let settings = format!("<MegaMekSettings><store name='ClientSettings'>{preference}</store></MegaMekSettings>");
        put(&installation, "mmconf/clientsettings.xml", &settings);
        read(&installation).unwrap()
    };
    let of_origin = |folder: &Folder, wanted| -> Vec<String> {
        let models = models(folder).into_iter();
        models
            .filter(|&(_, origin)| origin == wanted)
            .map(|(model, _)| model)
            .collect()
    };

    let outside = temporary.path().join("elsewhere");
    for user_folder in [outside.to_str().unwrap(), "../elsewhere", ".."] {
        let folder = read_with_user_folder(user_folder);
        assert_eq!(of_origin(&folder, Origin::Official), ["Published", "Inside"]);
        assert_eq!(of_origin(&folder, Origin::Unofficial), ["Refit", "Story", "Outside"]);
        assert!(folder.skipped.is_empty());
    }
    let folder = read_with_user_folder("own");
    assert_eq!(of_origin(&folder, Origin::Official), ["Published"]);
    assert_eq!(of_origin(&folder, Origin::Unofficial), ["Refit", "Story", "Inside"]);
    assert_eq!(read_with_user_folder(".").designs, 4);
    assert!(matches!(&*read_with_user_folder("gone").skipped, [only] if only.path.ends_with("gone")));
}

#[test]
fn a_name_change_that_is_not_utf8_is_reported_and_the_others_count() {
    let root = tempfile::tempdir().unwrap();
    put(root.path(), "a.mtf", &mek("A"));
    std::fs::write(
        root.path().join("name_changes.txt"),
        b"# Caf\xe9\nH\xe9ron 1|Stilt A\nWader 1|Stilt A\n",
    )
    .unwrap();
    let folder = read(root.path()).unwrap();
    assert_eq!(folder.skipped.len(), 1);
    assert!(
        folder.skipped[0]
            .to_string()
            .contains("name_changes.txt: line 2: the text is not UTF-8")
    );
    assert_eq!(folder.library.catalogue().named("Wader 1").unwrap().name(), "Stilt A");
}

#[test]
fn the_order_is_that_of_the_paths_and_progress_can_call_the_work_off() {
    let root = tempfile::tempdir().unwrap();
    put_zip(
        root.path(),
        "a.zip",
        (100..400)
            .rev()
            .map(|nth| (format!("{nth}.mtf"), mek(&nth.to_string()))),
    );
    put(root.path(), "broken.zip", "nonsense");
    let folder = read(root.path()).unwrap();
    assert!(
        models(&folder)
            .into_iter()
            .map(|(model, _)| model)
            .eq((100..400).map(|nth| nth.to_string()))
    );
    assert!(matches!(&*folder.skipped, [only] if only.path.ends_with("broken.zip")));

    let most = AtomicUsize::new(0);
    let cancelled = Folder::read(root.path(), &|progress| {
        assert!(progress.done == 0 || progress.total == 300);
        most.fetch_max(progress.done, Ordering::Relaxed);
        if progress.done < 10 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(matches!(
        cancelled,
        Err(FolderError {
            fault: FolderFault::Halt(FolderReadStop::Cancelled),
            ..
        })
    ));
    assert!((10..300).contains(&most.into_inner()));
}

#[test]
fn a_folder_that_gives_nothing_or_too_much_says_why() {
    let root = tempfile::tempdir().unwrap();
    let fault = |path: &str| read(&root.path().join(path)).err().unwrap();
    assert_eq!(fault("gone"), "there is no such folder");
    assert_eq!(fault(""), "it holds no unit files or boards");
    put_zip(
        root.path(),
        "release.zip",
        [("mekhq/data/mekfiles/unit_files.zip", String::new())],
    );
    assert!(fault("release.zip").contains("unpack the outer one"));
    put_zip(
        root.path(),
        "many.zip",
        (0..=100_000).map(|nth| (format!("{nth}.mtf"), String::new())),
    );
    assert_eq!(fault("many.zip"), "it holds more than the limit of 100000 unit files");
    put(root.path(), "large/notes.txt", "");
    for nth in 0..513 {
        File::create(root.path().join(format!("large/{nth}.mtf")))
            .unwrap()
            .set_len(1 << 20)
            .unwrap();
    }
    assert_eq!(fault("large"), "its unit files come to more than the limit of 512 MB");
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_are_found_by_the_names_of_either_set() {
    let [old, new] = ["megamek-2021", "megamek-2025"].map(|set| read(&reference::folder().join(set)).unwrap().library);
    for catalogue in [old.catalogue(), new.catalogue()] {
        for name in ["Mad Cat Prime", "timber wolf prime", "Timber Wolf (Mad Cat) Prime"] {
            assert_eq!(catalogue.named(name).unwrap().name(), "Mad Cat (Timber Wolf) Prime");
        }
        assert!(
            catalogue
                .named("Piranha")
                .is_some_and(|design| Some(design) == catalogue.named("Piranha (Standard)"))
        );
        assert_eq!(catalogue.suggestions("Atlsa AS7-D")[0], "Atlas AS7-D");
    }
    let mut own = Comparison::default();
    let mut across = Comparison::default();
    for (design, _) in new
        .catalogue()
        .entries()
        .filter(|(_, listing)| listing.origin == Origin::Official)
    {
        let found = new
            .catalogue()
            .named(&design.name())
            .map(|found| found.name().to_lowercase());
        own.compare(design, found, Some(design.name().to_lowercase()));
    }
    for row in reference::table("tables/units-2025.tsv") {
        match reference::DESIGNS_2021
            .get(&row["path_2021"])
            .zip(reference::DESIGNS_2025.get(&row["path_2025"]))
        {
            Some((old_design, new_design)) => across.compare(
                old_design,
                new.catalogue().named(&old_design.name()).map(|design| design.name()),
                Some(new_design.name()),
            ),
            None => across.leave_out(),
        }
    }
    own.require_percent("own names", 100);
    across.require_percent("names of 2021 in the set of 2025", 99);
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_forces_fit_their_year_and_tech_base() {
    let library = read(&reference::folder().join("megamek-2021")).unwrap().library;
    let rows = reference::table("tables/units.tsv");
    for (year, tech, base) in [(3025, Tech::InnerSphere, "IS"), (3050, Tech::Clan, "Clan")] {
        let designs = library.catalogue().fielded_in(year, UnitKind::Mek, tech);
        let mut score = Comparison::default();
        assert!(designs.len() > 10, "{tech:?}: {designs:?}");
        let fits = |row: &reference::ReferenceRow| {
            let is_lost = year == 3025 && &row["rules_level"] != "intro";
            let is_official = !row["path"].starts_with("unofficial/") && &row["rules_level"] != "unofficial";
            is_official && !is_lost && row["tech_base"].contains(base) && row.number::<u16>("year") <= year
        };
        for design in designs {
            let is_its_row = |row: &&reference::ReferenceRow| reference::DESIGNS_2021.get(&row["path"]) == Some(design);
            match rows
                .iter()
                .filter(|row| row["chassis"] == design.blueprint().chassis)
                .find(is_its_row)
            {
                Some(row) => score.check(fits(row) && design.unmodelled().is_empty(), || format!("{row:?}")),
                None => score.leave_out(),
            }
        }
        score.require_percent(&format!("{tech:?} Meks of {year}"), 100);
    }
}
