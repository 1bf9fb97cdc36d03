//! `muster export`.

use std::path::Path;

use crate::muster_in;

fn campaign_in_a_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(muster_in(folder.path(), "new own.ron --size lance --seed 1").code, 0);
    folder
}

fn text(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn the_force_is_written_with_unit_files_that_fight_and_tables_that_add_up() {
    let folder = campaign_in_a_folder();
    let (folder, words) = (
        folder.path(),
        "export own.ron out.mul --units u.csv --people p.csv --ledger l.csv --json",
    );
    let (export, status) = (
        muster_in(folder, words).json(),
        muster_in(folder, "status own.ron --json").json(),
    );
    assert_eq!(
        (&export["units"], text(folder, "out.mul").matches("<entity ").count()),
        (&4.into(), 4)
    );
    assert!(export["advice"][0].as_str().unwrap().contains("data/mekfiles"));
    let files = export["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file.as_str().unwrap());
    let unit_files: Vec<_> = files.filter(|file| file.ends_with(".mtf")).collect();
    assert!(!unit_files.is_empty());
    for file in unit_files {
        let unit = muster_in(folder, &format!("unit {} --json", file.replace(' ', "_"))).json();
        assert!(text(folder, "out.mul").contains(&format!("chassis={} model={}", unit["chassis"], unit["model"])));
    }
    assert_eq!(
        muster_in(folder, "battle --blue out.mul --red Maul_ML-1 --seed 1").code,
        0
    );
    assert_eq!(text(folder, "u.csv").lines().count(), 5);
    assert_eq!(status["people"], text(folder, "p.csv").lines().count() - 1);
    assert!(text(folder, "l.csv").ends_with(&format!(",{}\n", status["funds"])));
}

#[test]
fn only_an_earlier_export_is_replaced_unasked_and_the_save_never_is() {
    let folder = campaign_in_a_folder();
    let folder = folder.path();
    std::fs::write(folder.join("letter.mul"), "Dear all").unwrap();
    let save = std::fs::read(folder.join("own.ron")).unwrap();
    for (words, code, cause) in [
        ("export own.ron letter.mul", 1, "letter.mul is there already"),
        ("export own.ron ./own.ron --replace", 1, "the campaign's own file"),
        (
            "export own.ron --ledger own.ron --replace",
            1,
            "the campaign's own file",
        ),
        ("export own.ron --units a.csv --people a.csv", 1, "two of the files"),
        (
            "export own.ron out.mul --ledger missing/l.csv",
            1,
            "missing/l.csv could not be written: there is no such folder",
        ),
        ("export own.ron out.mul --battle", 1, "no battle today"),
        ("export missing.ron out.mul", 1, "missing.ron"),
        ("export own.ron", 2, "OUT.mul"),
    ] {
        let run = muster_in(folder, words);
        assert!(run.code == code && run.err.contains(cause), "{words}: {}", run.err);
    }
    assert_eq!(
        (
            std::fs::read(folder.join("own.ron")).unwrap(),
            text(folder, "letter.mul")
        ),
        (save, "Dear all".into())
    );
    assert_eq!(folder.read_dir().unwrap().count(), 2);

    assert!(
        muster_in(folder, "export own.ron letter.mul --replace")
            .out
            .contains("Wrote letter.mul")
    );
    assert_eq!(muster_in(folder, "new more.ron --seed 2").code, 0);
    assert_eq!(muster_in(folder, "export more.ron letter.mul").code, 0);
    assert_eq!(text(folder, "letter.mul").matches("<entity ").count(), 12);
}
