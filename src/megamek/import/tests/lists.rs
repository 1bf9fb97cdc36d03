use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::*;
use crate::campaign::ToeCommand;
use crate::campaign::tests::company;
use crate::megamek::mul::tests::PATROL;

#[test]
fn a_list_is_a_campaign_in_which_those_on_foot_are_people() {
    let patrol = campaign(PATROL);
    assert_eq!(
        (patrol.name(), patrol.date(), patrol.cash()),
        ("Patrol", date(3025, 1, 1), CBills::ZERO)
    );
    assert_eq!(outline(&patrol), ["Patrol: Halberd, Rampart, Gannet"]);
    let pilot = crew(&patrol, "Halberd").unwrap();
    assert_eq!(
        (&*pilot.name, pilot.skill_figures(), pilot.wounds),
        ("Zoë Ávila & Co", "2/3".into(), 2)
    );
    assert!(unit(&patrol, "Halberd").1.condition.is_lost(Location::LeftArm));
    let spare: Vec<_> = patrol
        .roster()
        .unseated()
        .map(|(_, person)| (&*person.name, person.trade, person.wounds))
        .collect();
    assert_eq!(spare, [("Ola Berg", Trade::Crew(UnitKind::Mek), 1)]);
    assert_eq!(
        campaign(rewritten(PATROL, &[("Gannet\" model=\"GN-2", "Prion\" model=\"PR-6")])).year(),
        3057
    );
}

#[test]
fn the_dead_and_the_ejected_have_no_seat_and_nobody_comes_twice() {
    let changes = [
        ("ejected=\"false\"", "ejected=\"true\""),
        ("gunnery=\"5\"", "hits=\"Dead\""),
    ];
    let patrol = campaign(rewritten(PATROL, &changes));
    assert!(crew(&patrol, "Halberd").is_none() && crew(&patrol, "Rampart").is_none());
    let trades: Vec<_> = patrol
        .roster()
        .people()
        .map(|(_, person)| person.trade.to_string())
        .collect();
    assert_eq!(trades, ["MekWarrior", "Deceased", "Fighter pilot", "MekWarrior"]);
    let twice = campaign(rewritten(
        PATROL,
        &[changes[0], ("hits=\"1\"", "externalId=\"pilot-1\"")],
    ));
    assert_eq!(twice.roster().people().count(), 3);
}

#[test]
fn a_list_keeps_its_own_formations() {
    let forces = [
        ("<motive", "<Force force='Owls|1||Second|3||'/><motive"),
        ("<structural", "<Force force='Owls|1||Second|3||Air|4||'/><structural"),
        ("Slots are", "<Force force='Owls|1||First|2||'/>"),
    ];
    let patrol = campaign(rewritten(PATROL, &forces));
    assert_eq!(
        outline(&patrol),
        ["Owls: ", "-First: Halberd", "-Second: Rampart", "--Air: Gannet"]
    );
}

#[test]
fn of_a_record_the_survivors_come_with_their_kills() {
    let rest = "</survivors><salvage><entity chassis='Maul'/></salvage><kills><kill killer='unit-1'/></kills></record>";
    let record = rewritten(
        PATROL,
        &[("<unit version=\"0.49.19\">", "<record><survivors>"), ("</unit>", rest)],
    );
    assert!(read(&record).unwrap().notes()[0].ends_with("wrecks left: 1."));
    let patrol = campaign(record);
    assert_eq!(
        (
            patrol.roster().machines().count(),
            crew(&patrol, "Halberd").unwrap().kills
        ),
        (3, 1)
    );
    assert_eq!(read("<unit/>").unwrap_err(), "it has no units");
}

#[test]
fn a_list_joins_the_toe_with_its_pilots_and_damage() {
    let mut joined = company(1);
    let alone = campaign(PATROL);
    let people_before = joined.roster().people().count();
    let cash = joined.cash();
    joined
        .apply(ToeCommand::Enlist(
            Arc::new(read(PATROL).unwrap().transfer.force),
            Toe::ROOT,
        ))
        .unwrap();
    assert_eq!(outline(&joined).last().unwrap(), "-Patrol: Halberd, Rampart, Gannet");
    let described = |campaign: &Campaign, id| -> Vec<_> {
        let members = campaign.force().members(campaign.toe().get(id).unwrap());
        members
            .map(|(_, machine)| (machine.condition.clone(), campaign.roster().crew_of(machine).cloned()))
            .collect()
    };
    assert_eq!(described(&joined, joined.toe().newest()), described(&alone, Toe::ROOT));
    assert_eq!(
        (
            joined.roster().people().count() - people_before,
            joined.cash(),
            joined.audit()
        ),
        (4, cash, Ok(()))
    );
}

#[test]
fn a_lone_entity_is_a_list() {
    let lone = campaign("<entity chassis='Maul' model='ML-1'><pilot name='Ada' gunnery='1'/></entity>");
    assert_eq!(crew(&lone, "Maul").unwrap().skill_figures(), "1/5");
}

#[test]
fn a_pilot_keeps_the_seat_of_a_placeholder_that_was_taken_for_its_like() {
    for (motion, name) in [
        ("Jump", "Mantid Point"),
        ("Biped", "Fachan 2"),
        ("Wheeled", "Packhorse Recovery Truck"),
    ] {
        let mut import = read(format!(
            "<unit><entity chassis='Lost' type='{motion}'><pilot/></entity></unit>"
        ))
        .unwrap();
        let design = Catalogue::built_in().named(name).unwrap();
        import.match_design("Lost", design);
        let (_, machine) = import.roster().machines().next().unwrap();
        assert_eq!(
            import.roster().crew_of(machine).map(|person| person.trade),
            Some(Trade::Crew(design.kind()))
        );
    }
}

#[test]
fn formations_are_nested_as_either_version_writes_them() {
    let old = include_str!("../../../../tests/fixtures/megamek/forces-0.49.3.mul");
    let new = rewritten(
        old,
        &[
            ("|1\\", "|1|Clans\\Wolf/|grey.jpg||"),
            ("|2\"", "|2||\""),
            ("|3\"", "|3||\""),
        ],
    );
    for text in [old, &new] {
        assert_eq!(
            outline(&campaign(text)),
            [
                "Kite Company: ",
                "-Red Lance: Halberd, Glaive",
                "-Blue Lance: Maul, Saker"
            ]
        );
    }
}

#[test]
fn a_hit_on_a_driver_or_a_commander_is_a_wound_for_the_crew() {
    let text = include_str!("../../../../tests/fixtures/megamek/tank-crew-hits.mul");
    let wounds = |changes| crew(&campaign(rewritten(text, changes)), "Rampart").unwrap().wounds;
    assert_eq!(wounds(&[]), 2);
    assert_eq!(wounds(&[("driver=\"hit\"", "")]), 1);
    assert_eq!(wounds(&[("commander=\"hit", "commander=\"console")]), 1);
    assert_eq!(wounds(&[("gunnery", "hits='5' gunnery")]), 5);
}

pub fn entity_with_design(chassis: &str, file_name: &str, unit_file: impl AsRef<[u8]>) -> String {
    let data = BASE64_STANDARD.encode(gzipped(unit_file));
    format!("<entity chassis='{chassis}'><construction_data filename='{file_name}'>{data}</construction_data></entity>")
}

#[test]
fn a_design_that_a_list_carries_is_read() {
    let text = include_str!("../../../../tests/fixtures/megamek/embedded-design.mul");
    let wrapped = rewritten(text, &[("construction_data", "ConstructionData")]).replace("AAAA", "AA\r\n AA");
    for text in [text, &wrapped] {
        let dunnocks = campaign(text);
        let design = &unit(&dunnocks, "Dunnock").1.design;
        assert_eq!(design.name(), "Dunnock DNK-2");
        assert_eq!(design.tons().0, 50.0);
        assert_eq!(design.value().0, 722);
    }
}

#[test]
fn a_design_that_a_list_carries_comes_before_a_namesake_unless_it_is_damaged() {
    let blk = "<UnitType>\nDropship\n</UnitType>\n<Name>\nRampart Tank\n</Name>\n<tonnage>\n900\n</tonnage>\n";
    let tons = |import: &ImportReview| import.roster().machines().next().unwrap().1.design.tons().0;
    assert_eq!(
        tons(&read(entity_with_design("Rampart Tank", "own.blk", blk)).unwrap()),
        900.0
    );

    let sound = entity_with_design("Rampart Tank", "own.blk", blk);
    for (text, cause) in [
        (
            entity_with_design("Rampart Tank", "own.blk", "nonsense"),
            "it has no <UnitType> block",
        ),
        (sound.replace("H4sI", "H4s!"), "it is not Base64"),
        (sound.replace("H4sI", "AAAA"), "it cannot be unpacked"),
    ] {
        let import = read(text).unwrap();
        assert_eq!(tons(&import), 55.0);
        let expected = format!("The design that the file holds for the Rampart Tank cannot be read: {cause}");
        assert!(import.notes[0].starts_with(&expected), "{:?}", import.notes);
    }
}
