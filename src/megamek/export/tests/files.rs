//! How the files of an export are named, and what they may replace.

use std::path::PathBuf;

use super::*;

#[test]
fn a_name_never_steers_a_path_or_takes_anothers_file() {
    let list_path = Path::new("out/Lance.mtf");
    let long = "ж".repeat(300);
    let mut bundle = ExportFiles::default();
    bundle.add(list_path.into(), String::new());
    for (name, stem) in [
        ("../../up", "up"),
        ("/etc/x", "etc x"),
        ("a\\b", "a b"),
        ("A/B", "A B 2"),
        ("..", "Unnamed"),
        ("NUL", "NUL_"),
        ("com1", "com1_"),
        ("lance", "lance 2"),
        ("C:x?*\n", "C x"),
        (&long, &long[..100]),
    ] {
        bundle.add_beside(list_path, name, "mtf", String::new());
        assert_eq!(bundle.paths().last().unwrap(), PathBuf::from(format!("out/{stem}.mtf")));
    }
}

const OLD: &str = "# Written by Muster\nold";
const NEW: &str = "# Written by Muster\nnew";

fn bundle_in(folder: &Path, files: &[(&str, &str)]) -> ExportFiles {
    let mut bundle = ExportFiles::default();
    for &(name, text) in files {
        bundle.add(folder.join(name), text.into());
    }
    bundle
}

#[test]
fn an_earlier_export_is_told_from_a_strangers_file() {
    let folder = tempfile::tempdir().unwrap();
    let before = [
        ("same", OLD),
        ("earlier", OLD),
        ("table", "a,b\n1,2"),
        ("letter", "Dear all"),
    ];
    bundle_in(folder.path(), &before).write().unwrap();
    let after = [
        ("same", OLD),
        ("earlier", NEW),
        ("table", "a,b\n3,4"),
        ("letter", NEW),
        ("fresh", NEW),
    ];
    let bundle = bundle_in(folder.path(), &after);
    let found: Vec<_> = bundle
        .files_in_the_way()
        .map(|(path, existing)| (path.file_name().unwrap().to_str().unwrap(), existing))
        .collect();
    assert_eq!(
        found,
        [
            ("earlier", ExistingFile::EarlierExport),
            ("table", ExistingFile::EarlierExport),
            ("letter", ExistingFile::Unrelated)
        ]
    );
}

#[test]
fn a_failure_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    bundle_in(folder.path(), &[("earlier", OLD)]).write().unwrap();
    let bundle = bundle_in(folder.path(), &[("earlier", NEW), ("missing/file", NEW)]);
    let error = bundle.write().unwrap_err();
    assert!(error.to_string().contains("there is no such folder"), "{error}");
    assert_eq!(std::fs::read_to_string(folder.path().join("earlier")).unwrap(), OLD);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
