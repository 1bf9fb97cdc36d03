use super::*;

fn refusal(within: &str) -> String {
    read(format!(
        "<campaign><info><calendar>3025-01-01</calendar></info>{within}</campaign>"
    ))
    .unwrap_err()
}

#[test]
fn a_file_that_is_or_unpacks_too_large_is_refused() {
    let bomb = [gzipped("<campaign>"), gzipped(vec![b' '; 1 << 20]).repeat(4_000)].concat();
    assert_eq!(read(bomb).unwrap_err(), "it unpacks to more than the limit of 256 MB");
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(257 << 20).unwrap();
    let error = import(file.path(), &Library::default()).unwrap_err().to_string();
    assert_eq!(
        error,
        format!("{}: the file is larger than the limit of 256 MB", file.path().display())
    );
    assert!(refusal(&"x".repeat(9 << 20)).ends_with("a tag or a run of text is longer than the limit of 8 MB"));
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    assert_eq!(
        refusal(&"<a>".repeat(100_000)),
        "line 1: its elements are nested deeper than the limit of 128"
    );
    let nested = |depth| {
        format!(
            "<forces>{}{}</forces>",
            "<force><subforces>".repeat(depth),
            "</subforces></force>".repeat(depth)
        )
    };
    assert_eq!(
        refusal(&nested(42)),
        "it has more than the limit of 40 levels of formations"
    );
    assert_eq!(
        campaign(herons_with(&[("<forces>", &format!("{}<forces>", nested(41)))]))
            .toe()
            .len(),
        45
    );
    let laughs = "<!DOCTYPE unit [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]><unit><entity chassis='&b;'/></unit>";
    assert!(read(laughs).unwrap_err().contains("declares XML entities"));
}

#[test]
fn too_many_of_anything_are_refused() {
    let many = |list: &str, entry: &str, number| refusal(&format!("<{list}>{}</{list}>", entry.repeat(number)));
    assert_eq!(
        many("units", "<unit><entity chassis='A'/></unit>", 5_001),
        "it has more than the limit of 5000 units"
    );
    assert_eq!(
        many("personnel", "<person/>", 50_001),
        "it has more than the limit of 50000 people"
    );
    assert_eq!(
        many("forces", "<force/>", 5_001),
        "it has more than the limit of 5000 formations"
    );
    assert!(many("custom", "<name/>", 400_000).ends_with("comes to more than the limit of 64 MB"));
    let list = format!("<unit>{}</unit>", "<entity chassis='A'/>".repeat(5_001));
    assert_eq!(read(list).unwrap_err(), "it has more than the limit of 5000 units");
    let crowd = format!("<unit><entity chassis='A'>{}</entity></unit>", "<pilot/>".repeat(11));
    assert_eq!(
        read(crowd).unwrap_err(),
        "line 1: a unit lists more than the limit of 10 pilots"
    );
}

#[test]
fn a_unit_may_list_as_many_slots_as_the_limit_and_no_more() {
    let with = |within: String| {
        read(format!(
            "<unit><entity chassis='Halberd' model='HB-2'>{within}</entity></unit>"
        ))
    };
    let slots = |number| {
        let slots = "<slot index='1' type='x' isHit='true'/>".repeat(number);
        with(format!("<location index='1'><armor points='3'/>{slots}</location>"))
    };
    assert_eq!(slots(2_000).unwrap().roster().machines().count(), 1);
    assert_eq!(
        slots(2_001).unwrap_err(),
        "line 1: a unit lists more than the limit of 2000 slots"
    );
    let locations = |number| with("<location index='1'/>".repeat(number));
    assert!(locations(100).is_ok());
    assert_eq!(
        locations(101).unwrap_err(),
        "line 1: a unit lists more than the limit of 100 locations"
    );
}

#[test]
fn designs_in_a_list_that_unpack_too_large_are_refused() {
    let entity = |length: usize| lists::entity_with_design("A", "a.mtf", vec![b'#'; length]);
    let list = |entities: String| read(format!("<unit>{entities}</unit>"));
    assert!(list(entity(1 << 20)).is_ok());
    assert_eq!(
        list(entity((1 << 20) + 1)).unwrap_err(),
        "line 1: a design in it unpacks to more than the limit of 1 MB"
    );
    let different_designs = (0..65).map(|number| entity((1 << 20) - number)).collect();
    assert_eq!(
        list(different_designs).unwrap_err(),
        "line 1: the designs in it unpack to more than the limit of 64 MB"
    );
}
