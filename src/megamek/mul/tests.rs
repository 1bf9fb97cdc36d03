use std::io::Cursor;
use std::sync::Arc;

use super::layout::{Layer, mul_locations};
use super::*;
use crate::unit::Location::{self, *};
use crate::unit::{
    Blueprint, Capabilities, Catalogue, Condition, Conversion, Design, Frame, Origin, Skills, Slot, System, UnitKind,
};

pub const PATROL: &str = include_str!("../../../tests/fixtures/patrol.mul");

fn list(text: impl AsRef<[u8]>) -> Result<UnitList, String> {
    UnitList::read(Cursor::new(text)).map_err(|fault| fault.to_string())
}

fn design(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

fn patrol(index: usize) -> (&'static Design, Condition) {
    let entity = &list(PATROL).unwrap().entities[index];
    let design = design(&entity.name());
    (design, entity.condition(design))
}

fn damaged(design: &Design, within: &str) -> Condition {
    let list = list(format!("<unit><entity chassis='Any'>{within}</entity></unit>")).unwrap();
    list.entities[0].condition(design)
}

fn shots(design: &Design, condition: &Condition) -> Vec<u16> {
    design.bins().map(|(id, _)| condition.shots(id)).collect()
}

fn hits(design: &Design, condition: &Condition, system: System) -> u8 {
    (design.system(system) & condition.hits()).count()
}

#[test]
fn a_list_gives_its_units_and_their_crews() {
    let read = list(PATROL).unwrap();
    let names: Vec<_> = read
        .entities
        .iter()
        .map(|entity| (entity.name(), entity.on_foot_from()))
        .collect();
    assert_eq!(
        names[1..],
        [
            ("Rampart Tank".into(), None),
            ("Gannet GN-2".into(), None),
            ("MechWarrior Ola Berg".into(), Some(UnitKind::Mek))
        ]
    );
    let pilot = Pilot {
        abilities: Default::default(),
        name: "Zoë Ávila & Co".into(),
        profile: Default::default(),
        has_unknown_abilities: false,
        skills: Skills {
            gunnery: 2,
            piloting: 3,
        },
        hits: 2,
        is_ejected: false,
        external_id: Some("pilot-1".into()),
    };
    assert_eq!(read.entities[0].crew, [pilot]);
    assert_eq!(
        (read.entities[0].external_id.as_deref(), read.is_record),
        (Some("unit-1"), false)
    );
}

#[test]
fn a_meks_damage_is_by_location_and_slot() {
    let (design, condition) = patrol(0);
    let mut expected = design.fresh().clone();
    expected.set_armor(CenterTorso, false, 0);
    expected.set_armor(CenterTorso, true, 4);
    expected.set_structure(CenterTorso, 20);
    expected.hit(design, Slot::in_mek(CenterTorso, 1));
    expected.hit(design, Slot::in_mek(RightArm, 4));
    expected.set_shots(design.bins().next().unwrap().0, 7);
    expected.destroy_location(design, LeftArm);
    assert_eq!(condition, expected);
}

#[test]
fn a_vehicle_has_its_motive_damage_and_critical_hits() {
    let (design, condition) = patrol(1);
    let capabilities = Capabilities::of(design, &condition);
    assert_eq!(
        (
            capabilities.walk,
            capabilities.piloting_modifier,
            capabilities.sensor_hits
        ),
        (3, 4, 2)
    );
    assert!(
        capabilities.is_hit(design, System::TurretDrive, Turret)
            && capabilities.is_hit(design, System::Stabiliser, Right)
    );
    assert_eq!((condition.armor(Right, false), condition.armor(Left, false)), (9, 22));
    assert_eq!(shots(design, &condition), [10, 3, 100]);
    assert_eq!(
        Capabilities::of(design, &damaged(design, "<tcriticals engine='hit'/>")).walk,
        0
    );
    assert!(damaged(design, "<location index='1' isDestroyed='true'/>").is_write_off(design));
    assert_eq!(
        damaged(design, "<location index='0' isDestroyed='true'/>"),
        *design.fresh()
    );
}

#[test]
fn a_fighter_has_its_integrity_and_critical_hits() {
    let (design, condition) = patrol(2);
    let counts = [System::Cooling, System::Avionics, System::Engine].map(|system| hits(design, &condition, system));
    assert_eq!(
        (counts, condition.structure(Body), condition.armor(LeftWing, false)),
        ([2, 3, 1], 3, 15)
    );
    let lost = design.guns().filter(|(_, gun)| gun.slots.overlaps(condition.hits()));
    assert_eq!(lost.map(|(_, gun)| gun.location).collect::<Vec<_>>(), [LeftWing]);
}

#[test]
fn troops_and_protomeks_have_their_losses() {
    let suits = design("Mantid Point");
    let squad = damaged(
        suits,
        "<location index='1' isDestroyed='true'/><location index='5'><armor points='2'/></location>",
    );
    assert_eq!(
        (
            Capabilities::of(suits, &squad).troopers,
            squad.armor(Suit5, false),
            squad.is_lost(Suit1)
        ),
        (4, 2, true)
    );
    let platoon = damaged(
        design("Line Rifles Platoon"),
        "<location index='0'><armor points='11' type='Internal'/></location>",
    );
    assert_eq!(platoon.total_structure(), 11);
    let proto = design("Fachan 2");
    for torso in [1, 2] {
        let condition = damaged(
            proto,
            &format!(
                "<location index='{torso}'>Torso<armor points='5'/><slot index='1' type='System' isHit='true'/>\
                <slot index='N/A' type='Clan Ammo SRM-2' shots='4'/></location>"
            ),
        );
        assert_eq!(
            (condition.armor(Torso, false), hits(proto, &condition, System::Limb)),
            (5, 1)
        );
        assert_eq!(shots(proto, &condition), [4]);
    }
}

#[test]
fn an_item_is_found_by_name_where_its_slot_has_moved_and_no_figure_passes_the_designs() {
    let maul = design("Maul ML-1");
    let condition = damaged(
        maul,
        "<location index='3'><armor points='999'/><slot index='11' type='IS Ammo AC/20' shots='2'/>\
         <slot index='12' type='IS Ammo AC/20' shots='99'/></location><location index='42' isDestroyed='true'/>",
    );
    assert_eq!(
        (shots(maul, &condition), condition.total_points()),
        (vec![2, 5], maul.fresh().total_points())
    );
    let breached = damaged(
        maul,
        "<location index='3'><breached/></location><location index='4'><blownOff/></location>",
    );
    assert!(breached.is_flooded(LeftTorso) && breached.is_lost(RightArm) && shots(maul, &breached) == [0, 0]);
}

#[test]
fn two_of_a_superheavys_locations_make_one_side() {
    let mut blueprint = design("Rampart Tank").blueprint().clone();
    let Frame::Vehicle(vehicle) = &mut blueprint.frame else {
        unreachable!()
    };
    vehicle.superheavy = true;
    let design = &Design::try_from(blueprint).unwrap();
    let worn = [(2, 8), (4, 7), (6, 1)]
        .map(|(at, left)| format!("<location index='{at}'><armor points='{left}'/></location>"));
    let condition = damaged(design, &worn.concat());
    assert_eq!(
        [Right, Left, Location::Rear].map(|side| condition.armor(side, false)),
        [15, 22, 1]
    );
    let left: Vec<_> = mul_locations(design)
        .into_iter()
        .map(|place| place.points_left(design, &condition, Layer::Front))
        .collect();
    assert_eq!(left, [0, 32, 8, 11, 7, 11, 1, 28]);
}

#[test]
fn a_record_has_its_sections_and_kills() {
    let sections = ["survivors", "allies", "salvage", "retreated", "devastated"];
    let crew = "<crew ejected='true'><crewMember name='A' gunneryL='2' gunneryM='3' gunneryB='4' hits='Dead'/><crewMember name='B'/></crew>";
    let parts = sections
        .map(|section| format!("<{section}><entity chassis='Maul'>{crew}</entity></{section}>"))
        .concat();
    let kills = "<kills><kill killed='Maul ML-1 (Red)' killer='7'/><kill killed='Pipit' killer='None'/></kills>";
    let record = list(format!("<record>{parts}{kills}</record>")).unwrap();
    use RecordSection::*;
    assert_eq!(
        record.entities.iter().map(|entity| entity.section).collect::<Vec<_>>(),
        [Survivors, Allies, Salvage, Retreated, Devastated]
    );
    let killers: Vec<_> = record
        .kills
        .iter()
        .map(|kill| (&*kill.killed, kill.killer.as_deref()))
        .collect();
    assert_eq!(killers, [("Maul ML-1 (Red)", Some("7")), ("Pipit", None)]);
    let crew: Vec<_> = record.entities[0]
        .crew
        .iter()
        .map(|pilot| (pilot.skills.gunnery, pilot.is_dead(), pilot.is_ejected))
        .collect();
    assert_eq!(
        (crew, record.is_record),
        (vec![(3, true, true), (4, false, true)], true)
    );
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let clean = list(PATROL).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{PATROL}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}\n\n{PATROL}"),
        PATROL.replace('\n', "\r\n"),
        PATROL.replace('\n', "\r"),
        PATROL.replace('\n', " \t\n\n"),
        PATROL.replace("=\"", " = \" "),
        PATROL.replace("&amp;", "&"),
        PATROL
            .replace("<entity", "<ENTITY")
            .replace("isHit=\"true", "ISHIT=\"True")
            .replace("Internal", "INTERNAL"),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(list(saved).as_ref(), Ok(&clean));
    }
    for recased in [PATROL.to_uppercase(), PATROL.to_lowercase()] {
        for (index, entity) in list(recased).unwrap().entities[..3].iter().enumerate() {
            assert_eq!(entity.condition(design(&entity.name())), patrol(index).1);
        }
    }
}

#[test]
fn a_damaged_list_gives_the_line_and_the_cause() {
    for (text, cause) in [
        (
            PATROL.replace("gunnery=\"2\"", "gunnery=\"ace\""),
            "line 5: \"ace\" is not a number that gunnery can be",
        ),
        (
            PATROL.replace("chassis=\"Halberd\"", ""),
            "line 4: a unit has no chassis name",
        ),
        (
            PATROL.replacen("</location>", "", 1),
            "line 22: </entity> comes where </location> is due",
        ),
        (
            PATROL.replace("</unit>\n", ""),
            "line 52: it ends inside <unit>, so it has been cut short",
        ),
        (
            "<unit>\n<entity".into(),
            "line 2: tag not closed: `>` not found before end of input",
        ),
        (
            "<html/>".into(),
            "line 1: it begins with <html>, so it is not a list of units",
        ),
        (
            "size 2 2".into(),
            "line 1: it is not XML, as MekHQ's campaigns and MegaMek's lists are",
        ),
        (String::new(), "line 1: it is empty"),
    ] {
        assert_eq!(list(text).unwrap_err(), cause);
    }
}

#[test]
fn a_design_is_found_by_either_name_or_in_a_file_beside_the_list() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let find = |list_at: &str, chassis: &str, model: &str| {
        let read = list(format!("<unit><entity chassis='{chassis}' model='{model}'/></unit>")).unwrap();
        DesignFinder::for_list(&fixtures.join(list_at), Catalogue::built_in())
            .find(&read.entities[0])
            .map(|design| design.name())
    };
    assert_eq!(find("a.mul", "Stilt", "ST-1").as_deref(), Some("Stilt ST-1"));
    assert_eq!(find("../a.mul", "Stilt", "ST-1"), None);
    assert_eq!(
        find("a.mul", "Lynx (Caracal)", "Prime").as_deref(),
        Some("Caracal Prime")
    );
}

#[test]
fn only_units_that_can_fight_take_the_field() {
    let units = [
        ("Maul' model='ML-1", "<pilot gunnery='2' hits='3'/>"),
        ("Maul' model='ML-1", "<pilot hits='Dead'/>"),
        ("Maul' model='ML-1", "<pilot ejected='true'/>"),
        ("Maul' model='ML-1", "<location index='0' isDestroyed='true'/>"),
        ("Packhorse Recovery Truck", ""),
        ("MechWarrior' model='Ada", "<pilot/>"),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    let side = |units: &[(&str, &str)]| {
        let entities = units
            .iter()
            .map(|(name, within)| format!("<entity chassis='{name}'>{within}</entity>"));
        std::fs::write(&file, format!("<unit>{}</unit>", entities.collect::<String>())).unwrap();
        read_side(file.path(), crate::battle::Side::Red, Catalogue::built_in()).map_err(|error| error.fault.to_string())
    };
    let ListedSide { entrants, left_out } = side(&units).unwrap();
    assert_eq!(
        entrants
            .iter()
            .map(|entrant| (entrant.skills.gunnery, entrant.wounds))
            .collect::<Vec<_>>(),
        [(2, 3)]
    );
    let last_words: Vec<_> = left_out.iter().flat_map(|why| why.rsplit(' ').next()).collect();
    assert_eq!(last_words, ["dead.", "ejected.", "wreck.", "non-combatant.", "foot."]);
    assert_eq!(
        side(&units[1..]).err().unwrap(),
        "it has no unit that can take the field"
    );
    assert_eq!(side(&[("Lost", "")]).err().unwrap(), "no design is called \"Lost\"");
}

#[test]
fn a_vehicle_is_found_by_the_short_name_that_it_once_had_and_is_never_taken_for_a_mek() {
    let designs = [
        ("Pipit PP-1", "Ox"),
        ("Rampart Tank", "Ox Siege Tank EC"),
        ("Rampart Tank", "Ox Siege Tank"),
        ("Rampart Tank", "Oxbow Tank"),
        ("Rampart Tank", "Yak Heavy Tank"),
        ("Rampart Tank", "Yak II Tank"),
    ];
    let designs = designs.map(|(base, chassis)| {
        let blueprint = Blueprint {
            chassis: chassis.into(),
            model: String::new(),
            ..design(base).blueprint().clone()
        };
        (Arc::new(blueprint.try_into().unwrap()), Origin::Official.into())
    });
    let catalogue = Catalogue::with(designs.into(), &[]);
    for (chassis, model, motion, expected) in [
        ("Ox", "", "Biped", Some("Ox")),
        ("Ox", "", "Tracked", Some("Ox Siege Tank")),
        ("ox", "(Standard)", "Tracked", Some("Ox Siege Tank")),
        ("Ox", "(Flamer)", "Tracked", None),
        ("Ox", "", "Hover", None),
        ("Yak", "", "Tracked", None),
    ] {
        let read = list(format!("<entity chassis='{chassis}' model='{model}' type='{motion}'/>")).unwrap();
        let found = DesignFinder::for_list(Path::new("no such folder/a.mul"), &catalogue).find(&read.entities[0]);
        assert_eq!(
            found.map(|design| design.name()).as_deref(),
            expected,
            "{chassis} {model} {motion}"
        );
    }
}

#[test]
fn a_mek_that_was_saved_in_its_vehicle_mode_is_found() {
    for (conversion, motion) in [
        (Conversion::QuadVee, "Tracked"),
        (Conversion::QuadVee, "Wheeled"),
        (Conversion::Lam, "WiGE"),
    ] {
        let mut blueprint = design("Dray DR-4Q").blueprint().clone();
        blueprint.chassis = "Ox".into();
        blueprint.model.clear();
        let Frame::Mek(mek) = &mut blueprint.frame else {
            unreachable!()
        };
        mek.conversion = Some(conversion);
        let catalogue = Catalogue::with(
            vec![(Arc::new(blueprint.try_into().unwrap()), Origin::Official.into())],
            &[],
        );
        let read = list(format!("<entity chassis='Ox' type='{motion}'/>")).unwrap();
        let found = DesignFinder::for_list(Path::new("no such folder/a.mul"), &catalogue).find(&read.entities[0]);
        assert_eq!(found.unwrap().kind(), UnitKind::Mek);
    }
}

#[test]
fn mekbays_numbers_for_a_quads_legs_are_understood() {
    let quad = design("Dray DR-4Q");
    let read = list(include_str!("../../../tests/fixtures/megamek/mekbay-quad-damage.mul")).unwrap();
    let mut expected = quad.fresh().clone();
    expected.destroy_location(quad, RightArm);
    expected.set_armor(LeftLeg, false, 2);
    assert_eq!(read.entities[0].condition(quad), expected);

    let others = damaged(
        quad,
        "<location index='10'><armor points='3'/></location><location index='11'><armor points='4'/></location>",
    );
    assert_eq!(others.armor(LeftArm, false), 3);
    assert_eq!(others.armor(RightLeg, false), 4);
}

#[test]
fn mekbays_labels_for_other_kinds_of_unit_are_understood() {
    for (name, index, label, location) in [
        ("Rampart Tank", 0, "RS", Right),
        ("Rampart Tank", 0, "TU", Turret),
        ("Gannet GN-2", 0, "LWG", LeftWing),
        ("Fachan 2", 0, "T", Torso),
        ("Fachan 2", 4, "Right Arm", RightArm),
        ("Mantid Point", 0, "T3", Suit3),
    ] {
        let design = design(name);
        let mut expected = design.fresh().clone();
        expected.set_armor(location, false, 1);
        let within = format!("<location index='{index}'> {label}<armor points='1'/></location>");
        assert_eq!(damaged(design, &within), expected, "{name} {label}");
    }
    let integrity = "<location index='0'> Structural Integrity<armor points='2' type='Internal'/></location>";
    assert_eq!(damaged(design("Gannet GN-2"), integrity).structure(Body), 2);
}

#[test]
fn the_damage_to_a_tripods_third_leg_is_shared_between_the_others() {
    let mut blueprint = design("Halberd HB-2").blueprint().clone();
    let Frame::Mek(mek) = &mut blueprint.frame else {
        unreachable!()
    };
    mek.legs = crate::unit::Legs::Tripod;
    for leg in blueprint
        .sections
        .iter_mut()
        .filter(|section| matches!(section.location, LeftLeg | RightLeg))
    {
        // Three legs of 20 points each make two of 30.
        leg.armor = 30;
    }
    let tripod = &Design::try_from(blueprint).unwrap();
    let condition = damaged(tripod, "<location index='8'><armor points='5'/></location>");
    assert_eq!([LeftLeg, RightLeg].map(|leg| condition.armor(leg, false)), [23, 22]);
}
