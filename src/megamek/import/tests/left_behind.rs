use super::*;

fn left_behind(text: &str) -> Vec<String> {
    read(text).unwrap().left_behind
}

fn campaign_holding(within: &str) -> String {
    format!("<campaign version='0.50.10'><info><calendar>3025-01-01</calendar></info>{within}</campaign>")
}

#[test]
fn nothing_is_listed_that_the_file_does_not_hold() {
    let blank_fields = "<personnel><person id='a'><name>Ada</name><callsign/><xp>0</xp><biography> </biography>\
        <minutesLeft>480</minutesLeft></person></personnel><parts/><shoppingList/><warRoom/>";
    assert_eq!(left_behind(&campaign_holding(blank_fields)), [""; 0]);
}

#[test]
fn known_fields_are_named_and_counted() {
    let text = campaign_holding(
        "<personnel>
          <person><name>Ada</name><callsign>Owl</callsign><xp>3</xp><totalXPEarnings>9</totalXPEarnings>
            <primaryRole>DOCTOR</primaryRole><skill><type>Small Arms</type><level>2</level></skill></person>
          <person><name>Bo</name><CALLSIGN>Elk</CALLSIGN><biography>Born &amp; bred.</biography>
            <skill><type>Tactics</type><level>2</level></skill></person>
        </personnel>
        <units><unit><entity chassis='Maul' model='ML-1' quirks='rugged_1'/><fluffName>Bess</fluffName></unit></units>
        <forces><force id='0'><desc>Ours</desc><subforces><force id='1'><desc>Too</desc></force></subforces></force></forces>
        <parts><part><name>Gyro</name></part><part><name>PPC</name></part><part><unitId>a</unitId></part></parts>
        <missions><mission><status>SUCCESS</status><desc>Long ago</desc></mission></missions>
        <campaignOptions><useAtB>true</useAtB></campaignOptions>",
    );
    assert_eq!(
        left_behind(&text),
        [
            "Not brought with the people: skills outside their trade (1).",
            "Not brought with the units: quirks (1).",
            "Not brought with the formations: descriptions (2).",
            "Not brought from the campaign: campaign and game options, spare \
             parts (2), the quality and repair records of fitted parts (1).",
        ]
    );
}

#[test]
fn unknown_fields_are_named_at_any_depth() {
    let text = herons_with(&[
        ("<kills>", "<warRoom><plan>A</plan><plan>B</plan></warRoom><kills>"),
        ("</info>", "<motto>Onward</motto></info>"),
        ("<surname>Marsh", "<petName>Rex</petName><surname>Marsh"),
        ("<bonus>1</bonus>", "<bonus>1</bonus><knack>3</knack>"),
        ("shots=\"7\"", "shots='7' fuse='long'"),
        ("<name>Camp Guard", "<anthem><verse>La</verse></anthem><name>Camp Guard"),
        ("<nMonths>", "<secretClause>Yes</secretClause><nMonths>"),
    ]);
    assert_eq!(
        left_behind(&text).last().unwrap(),
        "Not brought, because Muster does not know what they are: \"knack\" (1 person), \"petName\" (2 people), \
         \"fuse\" (1 unit), \"anthem\" (1 formation), \"secretClause\" (1 contract), \"motto\", \"warRoom\" (2 entries)."
    );
}

#[test]
fn a_list_has_its_own_account() {
    let text = "<unit version='0.50.06'><entity chassis='Halberd' model='HB-2' hidden='false' paint='red'>
        <pilot name='Ada' nick='Owl' advantages='sniper::golden_goose'/>
        <location index='2'><slot index='4' type='IS Ammo SRM-6 Glitter' shots='7'/></location>
        <location index='42' isDestroyed='true'/></entity>
        <entity chassis='Gannet' model='GN-2'><acriticals gear='none'/></entity></unit>";
    assert_eq!(
        left_behind(text),
        [
            "Not brought with the people: special abilities that Muster lacks (1).",
            "Not brought with the units: ammunition of another kind than the design's (1), damage that Muster has no \
             rules for (1), damage to parts that Muster's design lacks (1).",
            "Not brought, because Muster does not know what they are: \"paint\" (1 unit).",
        ]
    );
}

#[test]
fn only_so_many_unknown_names_are_given() {
    let blocks: String = (0..130)
        .map(|number| format!("<block{number}>x</block{number}>"))
        .collect();
    let sentences = left_behind(&campaign_holding(&blocks));
    assert!(sentences[0].ends_with("\"block99\", and 30 more."), "{sentences:?}");
}
