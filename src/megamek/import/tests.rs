mod company;
mod contracts;
mod encodings;
mod left_behind;
mod limits;
mod lists;
mod reference;

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use jiff::civil::date;

use super::*;
use crate::campaign::{BattleResult, Campaign, Command, HangarCommand, MarketCommand, Refusal};
use crate::force::{Duty, Points, Toe};
use crate::money::CBills;
use crate::roster::{Availability, Machine, MachineId, Person, Rank, Trade, Unready};
use crate::unit::{Catalogue, Location, UnitKind};
use crate::{save, staff};

pub const HERONS: &str = include_str!("../../../tests/fixtures/herons.cpnx");

pub fn read(bytes: impl AsRef<[u8]>) -> Result<ImportReview, String> {
    let path = Path::new("no such folder/Patrol.mul");
    ImportReview::read(Cursor::new(bytes), path, &Library::default()).map_err(|fault| fault.to_string())
}

pub fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

fn campaign(bytes: impl AsRef<[u8]>) -> Campaign {
    let campaign = read(bytes).unwrap().transfer.create().unwrap();
    campaign.audit().unwrap();
    campaign
}

/// Makes each replacement in turn. Each must find something to replace.
fn rewritten(text: &str, changes: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (from, to) in changes {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    text
}

fn herons_with(changes: &[(&str, &str)]) -> String {
    rewritten(HERONS, changes)
}

fn unit<'a>(campaign: &'a Campaign, chassis: &str) -> (MachineId, &'a Machine) {
    campaign
        .roster()
        .machines()
        .find(|(_, machine)| machine.design.blueprint().chassis == chassis)
        .unwrap()
}

fn crew<'a>(campaign: &'a Campaign, chassis: &str) -> Option<&'a Person> {
    campaign.roster().crew_of(unit(campaign, chassis).1)
}

/// Returns a line for each formation, with a dash for each level of depth.
fn outline(campaign: &Campaign) -> Vec<String> {
    let lines = campaign.toe().walk(Toe::ROOT).map(|(_, formation, depth)| {
        let members = campaign
            .force()
            .members(formation)
            .map(|(_, machine)| machine.design.blueprint().chassis.clone());
        let duty = if formation.duty == Duty::Support {
            " (support)"
        } else {
            ""
        };
        format!(
            "{}{}{duty}: {}",
            "-".repeat(depth),
            formation.name,
            members.collect::<Vec<_>>().join(", ")
        )
    });
    lines.collect()
}

fn reloaded(campaign: &Campaign) -> Campaign {
    let folder = tempfile::tempdir().unwrap();
    save::save_new(campaign, &folder.path().join("a.ron")).unwrap();
    let mut loaded = save::load(&folder.path().join("a.ron")).unwrap();
    loaded.set_library(campaign.library().clone());
    loaded
}

fn battles_fought(campaign: &Campaign) -> usize {
    campaign
        .history()
        .battles
        .iter()
        .filter(|battle| battle.result != BattleResult::Declined)
        .count()
}

#[test]
fn a_campaign_brings_its_name_date_funds_and_formations() {
    let herons = campaign(HERONS);
    assert_eq!((herons.name(), &*herons.faction().key), ("Grey Herons & Sons", "MERC"));
    assert_eq!((herons.date(), herons.cash()), (date(3031, 3, 15), CBills(5_198_801)));
    assert_eq!(
        outline(&herons),
        [
            "Grey Herons: ",
            "-First Company: Rampart",
            "--Beak Lance: Halberd, Wader, Maul, Glaive",
            "-Camp Guard (support): Line Rifles"
        ]
    );
    assert_eq!(herons.toe().hangar(herons.roster()), [unit(&herons, "Pipit").0]);
    assert!(read(HERONS).unwrap().notes()[0].ends_with("no longer has are left out: 1."));
    assert_eq!(reloaded(&herons), herons);
}

#[test]
fn units_bring_their_damage_ammunition_keeping_and_custom_designs() {
    let herons = campaign(HERONS);
    let halberd = unit(&herons, "Halberd").1;
    let bin = halberd.design.bins().next().unwrap().0;
    assert_eq!(
        (
            halberd.condition.armor(Location::RightTorso, false),
            halberd.condition.shots(bin)
        ),
        (5, 7)
    );
    assert_eq!(
        ["Glaive", "Pipit"].map(|chassis| unit(&herons, chassis).1.availability),
        [Availability::Mothballed, Availability::Awaited(9)]
    );
    assert_eq!(herons.roster().readiness(unit(&herons, "Wader").1), Ok(()));
    assert_eq!(unit(&herons, "Line Rifles").1.condition.total_structure(), 2);
    let unmanned = campaign(herons_with(&[("<gunnerId>gus</gunnerId><gunnerId>hal</gunnerId>", "")]));
    assert!(unit(&unmanned, "Line Rifles").1.is_undamaged());

    let journey = "<automatedMothballUnits><mothballedUnit>glaive</mothballedUnit></automatedMothballUnits><kills>";
    assert_eq!(
        unit(&campaign(herons_with(&[("<kills>", journey)])), "Glaive")
            .1
            .availability,
        Availability::InService
    );
    let spoilt = read(herons_with(&[("Left Arm:", "Tail:")])).unwrap();
    assert!(spoilt.notes()[0].contains("\"Wader WD-1\"") && spoilt.notes()[0].contains("no slots for the left arm"));
    assert_eq!(
        spoilt.roster().missing_designs(),
        [("Maul ML-9X".into(), 1), ("Wader WD-1".into(), 1)]
    );
}

#[test]
fn people_bring_their_roles_skills_wounds_and_seats() {
    let herons = campaign(HERONS);
    let people: Vec<_> = herons
        .roster()
        .people()
        .map(|(_, person)| format!("{}, {} {}", person.name, person.trade, person.skill_figures()))
        .collect();
    assert_eq!(
        people,
        [
            "Ana Núñez, MekWarrior 3/4",
            "Bo Lindqvist, MekWarrior 4/5",
            "Кира Волкова, MekWarrior 3/4",
            "Dina Okafor, MekWarrior 4/5",
            "Edo Marsh, Crew member 8/3",
            "Fia Marsh, Vehicle commander 4/3",
            "Gus Adler, Soldier 4/8",
            "Hal Adler, Platoon leader 3/8",
            "Ivo Tran, Technician 6+",
            "Jo Tran, Doctor 8+",
            "Kai Reyes, Deceased –",
            "Lu Reyes, Left the force –",
            "Mo Reyes, Dependant –",
        ]
    );
    let seated = ["Wader", "Maul", "Glaive", "Rampart", "Line Rifles", "Pipit"]
        .map(|chassis| crew(&herons, chassis).map(|person| &person.name[..2]));
    assert_eq!(
        seated,
        [Some("Bo"), Some("К"), Some("Di"), Some("Fi"), Some("Ha"), None]
    );
    let ana = crew(&herons, "Halberd").unwrap();
    assert_eq!((ana.wounds, ana.rank, ana.kills), (2, Rank::Captain, 2));
    let unpaid = herons
        .roster()
        .people()
        .filter(|(_, person)| person.salary() == CBills::ZERO);
    assert_eq!(
        unpaid.map(|(_, person)| &person.name[..2]).collect::<Vec<_>>(),
        ["Ed", "Gu", "Ka", "Lu", "Mo"]
    );
}

#[test]
fn the_forms_of_old_and_new_versions_give_the_same_campaign() {
    let old = herons_with(&[
        ("0.49.19", "0.3.24-git"),
        ("3031-03-15", "3031-03-15 12:00:00"),
        ("</givenName><surname>", " "),
        ("<givenName>", "<name>"),
        ("</surname>", "</name>"),
        (">MECHWARRIOR<", ">1<"),
        ("GROUND_VEHICLE_DRIVER", "3"),
        ("VEHICLE_GUNNER", "6"),
        ("SOLDIER", "8"),
        ("MECH_TECH", "15"),
        ("DOCTOR", "20"),
        ("DEPENDENT", "0"),
        ("ACTIVE", "0"),
        ("RETIRED", "1"),
        ("KIA", "2"),
        ("SUCCESS", "1"),
        ("<contractType>RIOT_DUTY</contractType>", "<missionType>3</missionType>"),
        ("LIAISON", "2"),
        ("VETERAN", "2"),
        (">LOW<", ">2<"),
        ("systemId", "planetName"),
        (" CSB", ""),
        ("<transactions>", ""),
        ("</transactions>", ""),
    ]);
    let new = herons_with(&[
        ("0.49.19", "0.51.00"),
        ("<personnel>", "<humanResources><personnel>"),
        ("</personnel>", "</personnel></humanResources>"),
        ("MECH", "MEK"),
        ("/Mech<", "/Mek<"),
        ("GROUND_VEHICLE_DRIVER", "VEHICLE_CREW_GROUND"),
        (">Doctor<", ">Surgery/Any<"),
        (
            "<skillTypes>",
            "<skillTypes><skillType><name>Surgery/Any</name><target>11</target></skillType>",
        ),
        ("<combatForce>true</combatForce>", "<formationType>0</formationType>"),
        ("<combatForce>false</combatForce>", "<formationType>3</formationType>"),
        ("subforces", "subFormations"),
        ("force", "formation"),
        ("lances>", "combatTeams>"),
        (">LOW<", ">WEAKENED<"),
    ]);
    let expected = campaign(HERONS);
    assert_eq!(campaign(old), expected);
    assert_eq!(campaign(new), expected);
}

#[test]
fn a_version_is_newer_by_any_of_its_numbers() {
    let is_newer = |version| {
        let notes = read(herons_with(&[("0.49.19", version)])).unwrap().notes();
        notes[0].starts_with(&format!("MekHQ {version} is newer"))
    };
    for version in ["0.51.02", "0.51.10-SNAPSHOT", "0.51.01.1", "0.52", "0.52.00", "1.0.0"] {
        assert!(is_newer(version), "{version}");
    }
    for version in [
        "0.51.01",
        "0.51.1.0",
        "0.51.01-nightly-2026-07-01",
        "0.51.00",
        "0.50.12",
        "0.3.24-git",
        "",
    ] {
        assert!(!is_newer(version), "{version}");
    }
}

#[test]
fn the_units_and_people_at_a_base_join_the_main_force() {
    let text = include_str!("../../../tests/fixtures/megamek/units-at-a-base.cpnx");
    let herons = campaign(text);
    assert_eq!(herons.roster().machines().count(), 6);
    assert_eq!(herons.roster().people().count(), 6);
    assert_eq!(crew(&herons, "Voulge").unwrap().name, "Pilot No5");
    assert_eq!(crew(&herons, "Pavise").unwrap().name, "Pilot No6");

    let part = "<baseWarehouse><part><name>Gyro</name></part></baseWarehouse>";
    let import = read(rewritten(text, &[("<baseWarehouse/>", part)])).unwrap();
    assert_eq!(
        import.notes,
        ["Muster has no bases, so the units (2) and the people (2) at a base join the main force."]
    );
    assert_eq!(
        import.left_behind,
        [
            "Not brought from the bases: names and places (1).",
            "Not brought from the campaign: spare parts (1), the ledger's separate entries (1)."
        ]
    );
}

#[test]
fn a_platoon_has_its_temporary_soldiers_too() {
    let named = "<gunnerId>gus</gunnerId><gunnerId>hal</gunnerId>";
    let temporary = "<tempCrewMap><tempCrew><role>SOLDIER</role><count>20</count></tempCrew></tempCrewMap>";
    let in_service = format!("{named}{temporary}");
    let mothballed = format!("<mothballed>true</mothballed><mothballInfo>{in_service}</mothballInfo>");
    for crew in [in_service, mothballed] {
        let herons = campaign(herons_with(&[(named, &crew)]));
        assert_eq!(unit(&herons, "Line Rifles").1.condition.total_structure(), 22);
    }
}

#[test]
fn a_campaign_reads_the_same_however_it_was_saved() {
    let expected = campaign(HERONS);
    let utf16: Vec<u8> = format!("\u{feff}{HERONS}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}\n{HERONS}"),
        HERONS.replace('\n', "\r\n"),
        HERONS.replace('\n', " \t\n\n"),
        HERONS.replace("</", " \n</").replace("\">", " \" >"),
        herons_with(&[
            ("<name>", "<NAME>"),
            ("unit>", "Unit>"),
            ("MERC", "merc"),
            ("KIA", "Kia"),
            ("true", "TRUE"),
            ("CSB", "csb"),
        ]),
    ];
    for saved in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16, gzipped(HERONS)])
    {
        assert_eq!(campaign(saved), expected);
    }
    let shouted = campaign(HERONS.to_uppercase());
    let figures = |campaign: &Campaign| {
        (
            campaign.cash(),
            campaign.force().points(),
            campaign.running_costs(),
            campaign.contracts().len(),
        )
    };
    assert_eq!(figures(&shouted), figures(&expected));
}

#[test]
fn an_unknown_faction_is_played_as_one_like_it() {
    let played = |changes: &[(&str, &str)]| {
        let import = read(herons_with(changes)).unwrap();
        (
            import.transfer.faction.key.to_string(),
            import.notes().iter().any(|note| note.contains("has no faction")),
        )
    };
    assert_eq!(played(&[(">MERC<", ">CSR<")]), ("CSR".into(), false));
    assert_eq!(played(&[(">MERC<", ">FS.CH<")]), ("FS".into(), true));
    assert_eq!(played(&[(">MERC<", ">XYZ<")]), ("MERC".into(), true));
    let clan = [
        "Halberd\" model=\"HB-2",
        "Glaive\" model=\"GL-5",
        "Pipit\" model=\"PP-1",
        "Wader\" model=\"WD-1",
    ];
    let clan = clan.map(|name| (name, "Gaur\" model=\"Prime"));
    assert_eq!(
        played(&[&clan[..], &[(">MERC<", ">XYZ<")]].concat()),
        ("CW".into(), true)
    );
}

#[test]
fn a_missing_design_is_a_placeholder_until_it_is_matched() {
    let mut herons = reloaded(&campaign(HERONS));
    let (id, maul) = unit(&herons, "Maul");
    assert_eq!(
        (maul.design.name(), herons.roster().readiness(maul)),
        ("Maul ML-9X".into(), Err(Unready::Unmatched))
    );
    assert_eq!(
        (herons.roster().machines().count(), herons.force().points()),
        (7, Points::whole(3_u8))
    );
    assert_eq!(
        herons.check(&Command::Market(MarketCommand::Sell(id))),
        Err(Refusal::Unmatched("Maul ML-9X".into()))
    );

    let matching = |herons: &Campaign, name: &str| {
        let design = Catalogue::built_in().named(name).unwrap();
        let (_, _, unmatched) = herons.roster().placeholders().next().unwrap();
        Command::Hangar(HangarCommand::Match(
            id,
            design.clone(),
            Box::new(condition_as(unmatched, design)),
        ))
    };
    let mut as_a_tank = herons.clone();
    as_a_tank.apply(matching(&herons, "Skiff Hovertank")).unwrap();
    assert!(crew(&as_a_tank, "Skiff").is_none() && as_a_tank.audit().is_ok());

    let command = matching(&herons, "Maul ML-1");
    herons.apply(command.clone()).unwrap();
    assert_eq!(unit(&herons, "Maul").1.condition.armor(Location::Head, false), 1);
    assert_eq!(
        (&*crew(&herons, "Maul").unwrap().name, herons.force().points()),
        ("Кира Волкова", Points::whole(4_u8))
    );
    assert!(
        [command, Command::Hangar(HangarCommand::Discard(id))]
            .iter()
            .all(|command| matches!(herons.check(command), Err(Refusal::Matched(_))))
    );

    let mut import = read(HERONS).unwrap();
    import.match_design("Maul ML-9X", Catalogue::built_in().named("Maul ML-1").unwrap());
    assert_eq!(import.transfer.create().unwrap().roster(), herons.roster());
}

#[test]
fn a_sum_and_a_staff_are_given_only_where_they_are_lacking() {
    let found = |text: &str, starting_sum, hires_staff| {
        ImportedCampaign {
            starting_sum,
            hires_staff,
            ..read(text).unwrap().transfer
        }
        .create()
        .unwrap()
    };
    let overdrawn = herons_with(&[("5000000.75", "-5000000.75"), ("MECH_TECH", "ASTECH")]);
    assert_eq!(found(HERONS, Some(CBills(7)), false).cash(), CBills(5_198_801));
    assert_eq!(found(&overdrawn, None, false).cash(), CBills(-4_801_201));
    assert_eq!(found(&overdrawn, Some(CBills(7)), false).cash(), CBills(7));
    assert!(
        read(&overdrawn).unwrap().transfer.lacks_technicians() && !read(HERONS).unwrap().transfer.lacks_technicians()
    );
    let staffed = found(&overdrawn, None, true);
    assert_eq!(
        Trade::SUPPORT.map(|trade| staffed.roster().on_duty(trade).count()),
        [4, 1, 1]
    );
}

#[test]
fn the_staff_plays_a_force_that_is_all_in_mothballs_and_keeps_its_placeholder() {
    let mut herons = campaign(herons_with(&[("<entity ", "<mothballed>true</mothballed><entity ")]));
    assert_eq!(herons.force().points(), Points::ZERO);
    while battles_fought(&herons) == 0 {
        assert!(herons.year() < 3034);
        staff::play(&mut herons, 1, || {}).unwrap();
    }
    assert!(unit(&herons, "Maul").1.is_placeholder());
    assert_eq!(reloaded(&herons), herons);
}

#[test]
fn the_staff_forms_up_a_force_that_has_no_combat_formation() {
    let mut herons = campaign(herons_with(&[
        (
            "<forces>",
            "<forces><force id='0'><combatForce>false</combatForce></force></forces><gone>",
        ),
        ("</force>\n  </forces>", "</force></gone>"),
    ]));
    assert_eq!(herons.toe().hangar(herons.roster()).len(), 7);
    staff::play(&mut herons, 1, || {}).unwrap();
    assert!(herons.toe().formation_of(unit(&herons, "Halberd").0).is_some() && herons.force().points() > Points::ZERO);
}

#[test]
fn a_damaged_campaign_gives_the_line_and_the_cause() {
    let line_of = |text: &str| HERONS.lines().position(|line| line.contains(text)).unwrap() + 1;
    for (from, to, cause) in [
        (
            "3031-03-15",
            "15/03/3031",
            "\"15/03/3031\" is not a date such as 3025-04-08, before the year 9000",
        ),
        (
            "-1200.50 CSB",
            "-1.200,50 CSB",
            "\"-1.200,50 CSB\" is not a sum of money, such as -1200.50 CSB",
        ),
        ("<hits>2", "<hits>two", "\"two\" is not a number that hits can be"),
        (
            "Camp Guard</name>",
            "Camp Guard</nome>",
            "</nome> comes where </name> is due",
        ),
    ] {
        assert_eq!(
            read(herons_with(&[(from, to)])).unwrap_err(),
            format!("line {}: {cause}", line_of(from))
        );
    }
    assert!(
        read(&gzipped(HERONS)[..900])
            .unwrap_err()
            .starts_with("it cannot be unpacked, so it is damaged or cut")
    );
    assert!(
        read("<html></html>")
            .unwrap_err()
            .ends_with("neither a MekHQ campaign nor a MegaMek list")
    );
    assert_eq!(
        read("<campaign/>").unwrap_err(),
        "it has no <info>, so it is not a whole campaign"
    );
}

#[test]
fn a_long_name_is_cut_and_a_unit_with_no_entity_is_kept() {
    let long = format!("<name>{}", "Ж".repeat(200));
    let herons = campaign(herons_with(&[
        ("<name>Grey Herons &amp;", &long),
        ("<units>\n    <unit ", "<units><unit/><unit "),
    ]));
    assert_eq!(reloaded(&herons).name(), "Ж".repeat(80));
    assert!(unit(&herons, "Unnamed unit").1.is_placeholder());
}
