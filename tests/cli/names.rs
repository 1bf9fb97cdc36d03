//! Names with line breaks and escape codes, from the command line and from files.

use std::fs;

use crate::{muster_in, with_imports};

#[test]
fn a_typed_name_with_a_control_character_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Two\nlines", "Red\u{1b}[31m", "Back\rover"] {
        let run = muster_in(folder.path(), &format!("new a.ron --name {name}"));
        assert!(run.code == 1 && run.err.contains("control character"), "{}", run.err);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_imported_name_is_put_on_one_line() {
    let folder = with_imports();
    let campaign = include_str!("../fixtures/herons.cpnx").replace("Grey Herons", "Grey\n\u{9b}Herons");
    fs::write(folder.path().join("odd.cpnx"), campaign).unwrap();
    let imported = muster_in(folder.path(), "import odd.cpnx a.ron --json").json();
    assert_eq!(imported["name"], "Grey Herons & Sons");
    #[cfg(unix)]
    {
        fs::rename(
            folder.path().join("patrol.mul"),
            folder.path().join("Night\n\u{1b}patrol.mul"),
        )
        .unwrap();
        let imported = muster_in(folder.path(), "import Night\n\u{1b}patrol.mul b.ron --json").json();
        assert_eq!(imported["name"], "Night patrol");
    }
}

#[test]
fn a_name_in_a_file_reaches_the_terminal_as_plain_text() {
    let folder = tempfile::tempdir().unwrap();
    muster_in(folder.path(), "new a.ron --name Kites --size lance --json").json();
    let save = fs::read_to_string(folder.path().join("a.ron")).unwrap();
    fs::write(
        folder.path().join("a.ron"),
        save.replace("Kites", r"Red\u{1b}[2J\nKites"),
    )
    .unwrap();
    let design = include_str!("../fixtures/Stilt ST-1.mtf").replace("Stilt", "Sti\u{1b}[2Jlt");
    fs::write(folder.path().join("odd.mtf"), design).unwrap();

    assert!(muster_in(folder.path(), "status a.ron").out.contains("Red [2J Kites"));
    for words in [
        "unit odd.mtf",
        "battle --blue odd.mtf --red Maul_ML-1",
        "unit Sti\u{1b}lt",
    ] {
        let run = muster_in(folder.path(), words);
        let printed = run.out + &run.err;
        assert!(
            printed.contains("Sti") && !printed.contains('\u{1b}'),
            "{words}: {printed}"
        );
    }
}
