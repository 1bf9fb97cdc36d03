//! Files as people and their editors leave them.

use super::*;

fn loaded(bytes: impl AsRef<[u8]>) -> Result<Campaign, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.ron");
    fs::write(&path, bytes).unwrap();
    load(&path).map_err(|error| error.to_string())
}

/// Gives the first `field` after `after` another value, which ends at the next comma or bracket.
fn with_value(text: &str, after: &str, field: &str, value: &str) -> String {
    let from = text.find(after).unwrap_or_else(|| panic!("no {after}"));
    let start = from + text[from..].find(field).unwrap_or_else(|| panic!("no {field}")) + field.len();
    let end = start + text[start..].find([',', ')', '}', ']']).unwrap();
    format!("{}{value}{}", &text[..start], &text[end..])
}

#[test]
fn line_ends_marks_spacing_and_comments_make_no_difference() {
    let new_campaign = NewCampaign::new(
        "Ærø \"(鉄の)\" Стража \\",
        Default::default(),
        ForceSize::Lance,
        Seed(1),
    );
    let campaign = mid_contract(new_campaign.create().unwrap());
    let text = to_text(&campaign).unwrap();
    let utf_16: Vec<_> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for edited in [
        format!("\u{feff}\r\n{}", text.replace('\n', " \r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("// My notes\n{}\n\n", text.replace('\n', "\t\n\n   ")).into_bytes(),
        text.replace("\"MERC\"", "\" merc \"")
            .replace("crew: ", "crew  :")
            .into_bytes(),
        utf_16,
    ] {
        assert_eq!(loaded(edited).as_ref(), Ok(&campaign));
    }
}

#[test]
fn other_letter_case_and_other_encodings_are_named() {
    let text = to_text(&lance(1)).unwrap();
    for (edited, cause) in [
        (text.to_uppercase(), "begins with `version`, in lower case"),
        (
            text.replace("uses_boards", "Uses_Boards"),
            "Unexpected field named `Uses_Boards`",
        ),
        (text.replacen("name:", "NAME:", 1), "Unexpected field named `NAME`"),
        (text.replace("difficulty: Regular", "difficulty: regular"), "line 7"),
        (text.replace("difficulty: Regular", "difficulty: regular"), "`Regular`"),
        (
            text.replace("organisation: None", "organisation: Some(\"clan\")"),
            "no organisation called \"clan\"",
        ),
        (
            text.replace("favour: {}", "favour: {\"fs\": 2}"),
            "\"fs\", which is no faction's key",
        ),
    ] {
        let message = loaded(edited).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let latin_1 = encoding_rs::WINDOWS_1252
        .encode(&text.replacen("Test Lance", "Épée", 1))
        .0
        .into_owned();
    assert!(loaded(latin_1).unwrap_err().contains("UTF-8 text (line 5)"));
}

#[test]
fn a_broken_reference_or_range_is_named_with_its_place() {
    let text = to_text(&mid_contract(lance(1))).unwrap();
    for (after, field, value, expected) in [
        ("", "faction: ", "\"NOPE\"", "no faction \"NOPE\""),
        ("", "date: ", "\"9500-01-01\"", "the year of the date is 9500"),
        ("", "date: ", "\"3000-01-01\"", "signed after the campaign's date"),
        (
            "table:",
            "size: ",
            "0",
            "Inner Sphere organisation: a formation's size is 1 to",
        ),
        ("roster:", "crew: Some(", "999", "the crew of machine"),
        ("toe:", "members: [", "999", "holds a machine that is missing"),
        ("toe:", "last_id: ", "2147483600", "the TO&E's last_id is 2147483600"),
        (
            "roster:",
            "last_id: ",
            "2147483647",
            "the roster's last_id is 2147483647",
        ),
        ("", "last_offer: ", "0", "above last_offer"),
        (
            "points_table:",
            "Mek: ",
            "18446744073709551615",
            "points_table is 18446744073709551615",
        ),
        ("contracts:", "transport: ", "200", "percentage of transport is 200"),
        ("loans:", "months_left: ", "0", "loan 1: it has no months left"),
        ("engagement:", "contract: ", "77", "its contract is missing"),
        ("engagement:", "gunnery: ", "200", "has a crew with an impossible skill"),
        ("engagement:", "side: ", "Blue", "not on the Red side"),
        ("ledger:", "date: ", "\"-002000-01-01\"", "entry 1 of the ledger"),
        ("history:", "enemy_losses: ", "99", "enemy_losses is 99"),
    ] {
        let message = loaded(with_value(&text, after, field, value)).unwrap_err();
        assert!(
            message.contains("edited.ron: it is damaged") && message.contains(expected),
            "{field}{value}: {message}"
        );
    }
    let dice = text.lines().find(|line| line.trim().starts_with("dice: ")).unwrap();
    let fault = loaded(text.replacen(dice, "dice: (0, 0, 0, 0),", 1)).unwrap_err();
    assert!(fault.contains("dice: they are all zeros"), "{fault}");
    assert!(
        loaded(&text[..text.find("faction").unwrap()])
            .unwrap_err()
            .contains("line 6")
    );
}

/// The files are sparse, and each is far larger than the part of it that tells what is wrong.
#[test]
fn what_is_past_a_limit_or_no_save_is_refused_from_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.ron");
    for (start, megabytes, cause) in [
        ("(version: 1,", 257, "limit of 256 MB"),
        ("(version: 7,", 250, "newer Muster"),
        ("<?xml version=\"1.0\"?>", 250, "not a Muster save (line 1"),
    ] {
        fs::write(&path, start).unwrap();
        fs::File::options()
            .append(true)
            .open(&path)
            .unwrap()
            .set_len(megabytes << 20)
            .unwrap();
        let message = reading::read_save(&path).map(drop).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(matches!(
        load(folder.path()).unwrap_err().fault,
        SaveFault::Disk(disk::Fault::NotAFile)
    ));
    assert!(loaded("").unwrap_err().contains("not a Muster save"));
}

#[test]
fn brackets_without_end_are_refused_where_they_begin() {
    let brackets = "[(".repeat(100_000);
    for version in 1..=VERSION {
        let message = loaded(format!("(version: {version}, campaign: {brackets}")).unwrap_err();
        assert!(message.contains("(line 1, column 2"), "{message}");
    }
    assert!(Settings::from_text(&format!("(later: {brackets}")).is_err());
}
