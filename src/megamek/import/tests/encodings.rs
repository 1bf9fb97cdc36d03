use super::*;

const LATIN_1: &[u8] = include_bytes!("../../../../tests/fixtures/megamek/latin1-declared.mul");
const UNDECLARED: &[u8] = include_bytes!("../../../../tests/fixtures/megamek/cp1252.mul");

fn not_utf8(line: usize) -> String {
    format!("line {line}: the text is not UTF-8; open the file in a text editor and save it as UTF-8")
}

fn first_name(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    Ok(read(bytes)?.roster().people().next().unwrap().1.name.clone())
}

fn list_declaring(encoding: &str) -> String {
    format!("<?xml version='1.0' encoding='{encoding}'?><entity chassis='A'><pilot name='José'/></entity>")
}

fn in_windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into()
}

#[test]
fn a_declared_encoding_is_honoured() {
    assert_eq!(first_name(LATIN_1).unwrap(), "José Müller");
    let herons = in_windows_1252(&herons_with(&[("UTF-8", "windows-1252")]));
    assert_eq!(campaign(&herons), campaign(HERONS));
    assert_eq!(campaign(gzipped(&herons)), campaign(HERONS));
}

#[test]
fn undecodable_text_is_refused_with_its_line() {
    assert_eq!(first_name(UNDECLARED), Err(not_utf8(4)));
    let line = HERONS.lines().position(|line| line.contains("Núñez")).unwrap() + 1;
    assert_eq!(first_name(in_windows_1252(HERONS)), Err(not_utf8(line)));
    assert_eq!(first_name(gzipped(in_windows_1252(HERONS))), Err(not_utf8(line)));
    for blank_lines in [0, 2, 20_000] {
        let text = format!("<unit>{}<entity chassis='é'/></unit>", "\n".repeat(blank_lines));
        assert_eq!(first_name(in_windows_1252(&text)), Err(not_utf8(blank_lines + 1)));
    }
    assert_eq!(
        first_name(list_declaring("Klingon")).unwrap_err(),
        "line 1: it declares the encoding \"Klingon\", which Muster does not know; save it as UTF-8"
    );
}

#[test]
fn a_declaration_that_an_editor_has_left_behind_does_no_harm() {
    let marked = format!("\u{feff}{}", list_declaring("ISO-8859-1"));
    let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.into_bytes(), big_endian, list_declaring("UTF-16").into_bytes()] {
        assert_eq!(first_name(bytes).unwrap(), "José");
    }
}

#[test]
fn a_misplaced_or_damaged_declaration_does_not_panic() {
    let padding = " ".repeat(500);
    let late = format!("<!-- A list -->{padding}{}", list_declaring("ISO-8859-1"));
    assert_eq!(first_name(late).unwrap(), "José");
    let damaged = list_declaring("ISO-8859-1").replace("'1.0'", &format!("'>'{padding}"));
    assert_eq!(
        first_name(damaged).unwrap_err(),
        "line 1: its XML declaration is damaged"
    );
}
