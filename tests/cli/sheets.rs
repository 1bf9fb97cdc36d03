//! `muster sheets`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::muster_in;

const PATROL: &str = include_str!("../fixtures/patrol.mul");
const STILT: &str = include_str!("../fixtures/Stilt ST-1.mtf");
const LANCERS: &str = include_str!("../fixtures/forces/harrow-lancers.ron");

fn folder_of_sources() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("units")).unwrap();
    for (name, text) in [("own.ron", LANCERS), ("patrol.mul", PATROL), ("units/stilt.mtf", STILT)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The sizes of the pages and the names of the bookmarks are not compressed.
fn plain_text(folder: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap()).into()
}

#[test]
fn a_campaign_is_printed_whole_or_by_formation_on_either_paper() {
    let folder = folder_of_sources();
    let run = |words: &str| muster_in(folder.path(), words);
    assert_eq!(
        run("sheets own.ron --out all.pdf --json").json(),
        json!({"file": "all.pdf", "paper": "a4", "pages": 13, "sheets": 12, "units": 12})
    );
    let text = plain_text(folder.path(), "all.pdf");
    assert!(text.starts_with("%PDF-") && text.contains("(Roster of Harrow Lancers)"));
    assert_eq!(text.matches("/MediaBox [0 0 595.28 841.89]").count(), 13);

    let lance = run("sheets own.ron --formation bravo_lance --paper Letter --out lance.pdf");
    assert_eq!(lance.out, "Wrote lance.pdf: 4 units on 5 pages of Letter\n");
    assert_eq!(
        plain_text(folder.path(), "lance.pdf")
            .matches("/MediaBox [0 0 612 792]")
            .count(),
        5
    );
    let roster = run("sheets own.ron --only roster --out roster.pdf --json").json();
    assert_eq!([&roster["pages"], &roster["sheets"]], [1, 0]);

    run("sheets own.ron --out again.pdf");
    assert_eq!(plain_text(folder.path(), "again.pdf"), text);
}

#[test]
fn lists_folders_files_and_names_go_into_one_file() {
    let folder = folder_of_sources();
    let run = muster_in(
        folder.path(),
        "sheets patrol.mul units units/stilt.mtf Maul_ML-1 --out mix.pdf --json",
    );
    // The list has three machines, and a pilot on foot who gets no sheet.
    assert_eq!(run.json()["sheets"], 6);
    let text = plain_text(folder.path(), "mix.pdf");
    for (bookmark, times) in [("(Halberd HB-2)", 1), ("(Stilt ST-1)", 2), ("(Maul ML-1)", 1)] {
        assert_eq!(text.matches(bookmark).count(), times, "{bookmark}");
    }

    let list = r#"<unit><entity chassis="Stilt" model="ST-1" type="Biped"><pilot name="武"/></entity></unit>"#;
    fs::create_dir(folder.path().join("lists")).unwrap();
    fs::write(folder.path().join("lists/one.mul"), list).unwrap();
    let unknown = muster_in(folder.path(), "sheets lists/one.mul --out one.pdf");
    assert!(unknown.code == 0 && unknown.err.contains("no design is called \"Stilt ST-1\""));
    assert!(unknown.err.contains("printed as boxes: 武"), "{}", unknown.err);
    let known = muster_in(folder.path(), "sheets lists/one.mul --data units --out one.pdf");
    assert!(known.code == 0 && !known.err.contains("no design"), "{}", known.err);
}

#[test]
fn only_earlier_sheets_are_replaced_unasked_and_a_source_never_is() {
    let folder = folder_of_sources();
    let run = |words: &str| muster_in(folder.path(), words);
    assert_eq!(run("sheets Maul_ML-1 --out a.pdf").code, 0);
    assert_eq!(run("sheets Rampart_Tank --out a.pdf").code, 0);
    assert!(plain_text(folder.path(), "a.pdf").contains("Rampart Tank"));

    fs::write(folder.path().join("b.pdf"), "%PDF-1.4 my thesis").unwrap();
    let refused = run("sheets Maul_ML-1 --out b.pdf");
    assert!(refused.code == 1 && refused.err.contains("--replace"));
    assert!(plain_text(folder.path(), "b.pdf").contains("thesis"));
    assert_eq!(run("sheets Maul_ML-1 --out b.pdf --replace").code, 0);

    for (source, out, text) in [("own.ron", "./own.ron", LANCERS), ("units", "units/stilt.mtf", STILT)] {
        let refused = run(&format!("sheets {source} --out {out} --replace"));
        assert!(
            refused.code == 1 && refused.err.contains("one of the sources"),
            "{}",
            refused.err
        );
        assert_eq!(plain_text(folder.path(), out), text);
    }
}

#[test]
fn a_failure_names_its_cause_and_writes_nothing() {
    let folder = folder_of_sources();
    fs::write(folder.path().join("broken.mtf"), "Version:1.0").unwrap();
    let too_many = "Maul_ML-1 ".repeat(2_001);
    for (sources, code, cause) in [
        ("Maul_ML-2", 1, "did you mean \"Maul ML-1\""),
        ("Maul_ML-1 broken.mtf", 1, "broken.mtf"),
        ("missing.ron", 1, "missing.ron: No such file"),
        ("missing.mul", 1, "missing.mul"),
        ("own.ron --formation Delta", 1, "no formation called \"Delta\""),
        ("Maul_ML-1 --formation Delta", 1, "needs a campaign"),
        ("own.ron --battle", 1, "no battle"),
        ("own.ron --paper a3", 2, "a3"),
        (
            too_many.trim_end(),
            1,
            "2,001 record sheets, and one file holds 2,000 at most",
        ),
    ] {
        let run = muster_in(folder.path(), &format!("sheets {sources} --out out.pdf"));
        assert!(run.code == code && run.err.contains(cause), "{cause}: {}", run.err);
        assert!(run.out.is_empty() && !folder.path().join("out.pdf").exists());
    }
    let run = muster_in(folder.path(), "sheets Maul_ML-1 --out nowhere/out.pdf");
    assert!(run.code == 1 && run.err.contains("no such folder"));
}
