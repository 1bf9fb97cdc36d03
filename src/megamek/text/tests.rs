use std::path::{Path, PathBuf};

use super::*;
use crate::megamek::{board, design_from, read_design};

const STILT: &str = include_str!("../../../tests/fixtures/Stilt ST-1.mtf");

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/megamek")
        .join(name)
}

fn in_windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into()
}

fn undecodable_line<T>(result: Result<T, ReadError>) -> Option<usize> {
    match result {
        Ok(_) => None,
        Err(ReadError::Undecodable { line, .. }) => Some(line),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_mek_that_is_not_utf8_is_refused_with_its_file_and_line() {
    let path = fixture("cp1252.mtf");
    assert_eq!(
        read_design(&path).unwrap_err().to_string(),
        format!(
            "{}: line 1: the text is not UTF-8; open the file in a text editor and save it as UTF-8",
            path.display()
        )
    );
    for (sound, stray) in [
        ("ST-1", "ST-1é"),
        ("Shoulder", "Épaule"),
        ("Left Arm:", "Left\u{a0}Arm:"),
        ("Biped", "Bipède"),
    ] {
        let line = STILT.lines().position(|line| line.contains(sound)).unwrap() + 1;
        let bytes = in_windows_1252(&STILT.replace(sound, stray));
        assert_eq!(undecodable_line(design_from("a.mtf", &*bytes)), Some(line), "{stray}");
    }
}

#[test]
fn a_stray_byte_in_a_meks_prose_does_no_harm() {
    let with_prose = in_windows_1252(&format!(
        "# Café\n{STILT}\nhistory:Café\nAnd a café: more.\nA café again\n"
    ));
    let clean = design_from("a.mtf", STILT.as_bytes()).unwrap();
    assert_eq!(design_from("a.mtf", &*with_prose).unwrap(), clean);
}

#[test]
fn a_replacement_character_in_a_sound_file_is_only_a_letter() {
    let text = STILT.replace("Stilt", "St\u{fffd}lt");
    assert_eq!(
        design_from("a.mtf", text.as_bytes()).unwrap().name(),
        "St\u{fffd}lt ST-1"
    );
}

#[test]
fn a_board_is_refused_for_a_stray_byte_in_what_is_kept() {
    let fault = |line: &str| {
        let bytes = in_windows_1252(&format!("size 1 1\n{line}\nend\n"));
        undecodable_line(board::parse(&read_text(&*bytes, 1_000).unwrap()))
    };
    assert_eq!(fault("hex 0101 0 \"forêt:1\" \"\""), Some(2));
    assert_eq!(fault("hex\u{a0}0101 0 \"woods:1\" \"\""), Some(2));
    assert_eq!(fault("hex 0101 0 \"woods:1\" \"forêt\""), None);
    assert_eq!(fault("description \"La forêt\""), None);
}

#[test]
fn the_generator_line_of_solaris_skunk_werks_is_not_the_chassis() {
    assert_eq!(
        read_design(&fixture("generator-line.mtf")).unwrap().name(),
        "Mudlark MDL-1"
    );
    let text = std::fs::read_to_string(fixture("generator-line.mtf")).unwrap();
    let body = &text[text.find("Config:").unwrap()..];
    for (header, name) in [
        ("Generator:SSW\nVersion:1.1\nMudlark\nMDL-1\n", "Mudlark MDL-1"),
        ("Version:1.1\ngenerator:SSW\nMudlark\n\nEra:3025\n", "Mudlark"),
        (
            "Version:1.1\nGenerator:SSW\nchassis:Mudlark\nmodel:MDL-1\n",
            "Mudlark MDL-1",
        ),
    ] {
        assert_eq!(
            design_from("a.mtf", format!("{header}{body}").as_bytes())
                .unwrap()
                .name(),
            name
        );
    }
}
