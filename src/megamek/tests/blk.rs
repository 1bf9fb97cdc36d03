use crate::megamek::design_from;
use crate::unit::Location::*;
use crate::unit::{Catalogue, Design, Motion, UnitKind};

/// Writes a file from blocks in the short form `tag=line;line`, one to a line.
pub fn file(blocks: &str) -> String {
    let block = |line: &str| {
        let (tag, lines) = line.trim().split_once('=').unwrap();
        format!("<{tag}>\n{}\n</{tag}>\n\n", lines.replace(';', "\n"))
    };
    format!(
        "#building block data file\n{}",
        blocks.lines().map(block).collect::<String>()
    )
}

fn read(text: impl AsRef<[u8]>) -> Result<Design, String> {
    design_from("unit.blk", text.as_ref()).map_err(|fault| fault.to_string())
}

pub const TANK: &str = "UnitType=Tank
    Name=Rampart
    Model=Tank
    year=2810
    type=IS Level 1
    motion_type=Tracked
    tonnage=55.0
    cruiseMP=4
    engine_type=1
    armor=32;22;22;16;28
    Front Equipment=Machine Gun
    Turret Equipment=ISAC10
    Body Equipment=IS Ammo AC/10;ISAC10 Ammo;IS Machine Gun Ammo - Half";

pub const FIGHTER: &str = "UnitType=Aero
    Name=Swiftlet
    Model=SW-4
    year=2780
    tonnage=30
    SafeThrust=9
    heatsinks=10
    fuel=400
    armor=36;26;26;16
    Nose Equipment=Medium Laser;Medium Laser
    Left Wing Equipment=Medium Laser
    Right Wing Equipment=Medium Laser";

pub const PROTOMEK: &str = "UnitType=ProtoMech
    Name=Test
    type=Clan Level 2
    tonnage=5
    cruiseMP=5
    armor=3;10;2;2;6
    Body Equipment=Clan Ammo SRM-2 (7)
    Torso Equipment=(R) CLSRM2";

pub const SQUAD: &str = "UnitType=BattleArmor
    Name=Test
    type=Clan Level 2
    motion_type=Jump
    Trooper Count=5
    weightclass=2
    cruiseMP=1
    jumpingMP=3
    armor=7
    Point Equipment=CLBASRM2:Body;BA-SRM2 Ammo:Body:Shots3#;CLBAMG:SSWM:RA;BABattleClaw:LA;CLBAJumpBooster
    Trooper 2 Equipment=CLBAFlamer:RA";

pub const PLATOON: &str = "UnitType=Infantry
    Name=Test
    motion_type=Wheeled
    squad_size=6
    squadn=4
    secondn=2
    Primary=InfantryAssaultRifle
    Secondary=Machine Gun (Portable)
    armorKit=ClanKit
    Field Guns Equipment=Autocannon/5;IS Ammo AC/5";

const DROPSHIP: &str = "UnitType=Dropship
    Name=Test
    tonnage=3000.0
    SafeThrust=3
    armor=900;800;800;700
    Nose Equipment=(B) PPC";

const ALL: [&str; 6] = [TANK, FIGHTER, PROTOMEK, SQUAD, PLATOON, DROPSHIP];

#[test]
fn a_vehicle_and_a_fighter_give_their_designs() {
    let built_in = |name| Catalogue::built_in().named(name).unwrap();
    super::assert_plays_as(&read(file(TANK)).unwrap(), built_in("Rampart Tank"));
    for unit_type in ["=Aero", "=AeroSpaceFighter"] {
        let fighter = read(file(&FIGHTER.replace("=Aero", unit_type))).unwrap();
        super::assert_plays_as(&fighter, built_in("Swiftlet SW-4"));
    }
}

#[test]
fn any_sink_type_but_0_is_double() {
    let dissipation = |sink_type| {
        let design = read(file(&format!("sink_type={sink_type}\n{FIGHTER}"))).unwrap();
        let sinks = design.blueprint().heat_sinks().unwrap();
        sinks.count * sinks.heat_per_sink
    };
    assert_eq!([0, 1, 2].map(dissipation), [10, 20, 20]);
}

#[test]
fn a_stray_byte_is_refused_with_its_line_unless_it_is_in_prose() {
    let in_windows_1252 = |blocks: &str| {
        encoding_rs::WINDOWS_1252
            .encode(&file(&format!("{blocks}\n{TANK}")))
            .0
            .into_owned()
    };
    for blocks in [
        "Name=Gürteltier",
        "Model=(Größer)",
        "Rear Equipment=Lanzé",
        "tonnage=5\u{a0}5",
    ] {
        let fault = read(in_windows_1252(blocks)).unwrap_err();
        assert!(fault.starts_with("line 3: the text is not UTF-8"), "{fault}");
    }
    assert_eq!(
        read(in_windows_1252("history=Café\nmanufacturer=Müller")),
        read(file(TANK))
    );
}

#[test]
fn the_order_of_armour_depends_on_the_kind_of_vehicle() {
    let armor = |changes: &str, places: &[_]| {
        let design = read(file(&format!("{changes}\n{TANK}"))).unwrap();
        places
            .iter()
            .map(|&place| design.fresh().armor(place, false))
            .collect::<Vec<_>>()
    };
    let six = "armor=1;2;3;4;5;6";
    assert_eq!(
        armor(six, &[Front, Right, Left, Rear, Turret, FrontTurret]),
        [1, 2, 3, 4, 5, 6]
    );
    assert_eq!(armor(&format!("{six}\nmotion_type=VTOL"), &[Rotor, Turret]), [5, 6]);
    assert_eq!(
        armor(&format!("{six};7\ntonnage=120"), &[Front, Right, Left, Rear, Turret]),
        [1, 6, 8, 6, 7]
    );
}

#[test]
fn ways_of_moving_that_are_not_played_are_named() {
    let moving = |motion, blocks| read(file(&format!("motion_type={motion}\n{blocks}"))).unwrap();
    let wige = moving("WiGE", TANK);
    let submarine = moving("Submarine", TANK);
    assert_eq!(
        (wige.motion(), wige.unmodelled()),
        (Motion::Hover, vec!["Ground-effect flight".to_owned()])
    );
    assert_eq!(
        (submarine.kind(), submarine.value().0 > 0),
        (UnitKind::NonCombatant, true)
    );
    assert_eq!(moving("Quad", PROTOMEK).unmodelled(), ["Four legs"]);
    assert_eq!(moving("UMU", SQUAD).unmodelled(), ["Underwater movement"]);
    assert_eq!(moving("Beast:Horse", PLATOON).unmodelled(), ["Beast mounts"]);
}

#[test]
fn small_units_carry_ammunition_by_the_shot() {
    let shots = |blocks| {
        read(file(blocks))
            .unwrap()
            .bins()
            .map(|(_, bin)| bin.shots)
            .collect::<Vec<_>>()
    };
    assert_eq!((shots(PROTOMEK), shots(SQUAD)), (vec![7], vec![3]));
    assert!(read(file(PROTOMEK)).unwrap().guns().all(|(_, gun)| gun.rear));
}

#[test]
fn a_squads_gear_settles_its_mp_and_who_fires_what() {
    let squad = read(file(SQUAD)).unwrap();
    assert_eq!(
        (
            squad.blueprint().jump,
            squad.blueprint().is_anti_mek(),
            squad.fresh().total_armor()
        ),
        (4, true, 35)
    );
    assert_eq!(
        squad.guns().map(|(_, gun)| gun.one_per_trooper).collect::<Vec<_>>(),
        [true, false, false]
    );
    let burdened = read(file(&SQUAD.replace("Clan Level", "IS Level"))).unwrap();
    assert_eq!(
        (burdened.blueprint().jump, burdened.blueprint().is_anti_mek()),
        (0, false)
    );
}

#[test]
fn a_platoons_kit_may_be_in_either_place() {
    for blocks in [PLATOON, &PLATOON.replace("armorKit", "Troopers Equipment")] {
        let design = read(file(blocks)).unwrap();
        let blueprint = design.blueprint();
        let guns = design.guns().count();
        // Support weapons cost an MP; 24 soldiers with their vehicles weigh 24 tons, and the gun and its bin 9.
        assert_eq!((blueprint.walk, blueprint.tons.0, guns), (3, 33.0, 2));
        assert_eq!(blueprint.platoon().unwrap().armor_divisor, Some(2.0));
    }
}

#[test]
fn only_a_trained_platoon_carries_climbing_gear() {
    // It weighs 15 kg for each of the 24.
    let trained = read(file(&format!("antimek=5\n{PLATOON}"))).unwrap();
    assert_eq!(trained.tons().0, 33.5);
}

#[test]
fn guns_in_a_turret_that_the_vehicle_lacks_are_passed_over() {
    let guns = |blocks: &str| read(file(blocks)).unwrap().guns().count();
    assert_eq!(guns(&format!("armor=1;2;3;4\n{TANK}")), guns(TANK) - 1);
}

#[test]
fn a_non_combatant_keeps_its_figures() {
    let ship = read(file(DROPSHIP)).unwrap();
    assert_eq!(
        (&*ship.class(), ship.tons().0, ship.fresh().total_armor()),
        ("DropShip", 3000.0, 3200)
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_so_does_its_save() {
    for text in ALL.map(file) {
        let clean = read(&text).unwrap();
        let unclosed = format!("\u{feff}<notes>\nNever closed\n{text}");
        for saved in [
            text.replace('\n', " \t\r\n\r\n  "),
            text.replace(" Equipment", "  Equipment"),
            unclosed,
        ] {
            assert_eq!(read(saved).as_ref(), Ok(&clean));
        }
        for recased in [text.to_uppercase(), text.to_lowercase()].map(|text| read(text).unwrap()) {
            let figures = |design: &Design| {
                (
                    design.value(),
                    design.price(),
                    design.unmodelled(),
                    design.fresh().clone(),
                )
            };
            assert_eq!(figures(&recased), figures(&clean));
        }
        assert_eq!(
            ron::from_str::<Design>(&ron::to_string(&clean).unwrap()).unwrap(),
            clean
        );
    }
}

#[test]
fn a_damaged_file_gives_its_cause() {
    let fault = |change: &str, blocks| read(file(&format!("{change}\n{blocks}"))).unwrap_err();
    assert_eq!(
        fault("cruiseMP=fast", TANK),
        "line 3: \"fast\" is not a number that cruiseMP can be"
    );
    assert_eq!(fault("armor=1;2", FIGHTER), "line 3: it has 2 armour values, not 4");
    assert_eq!(
        fault("UnitType=Teapot", TANK),
        "line 3: \"Teapot\" is not a type of unit that Muster knows"
    );
    assert_eq!(
        fault("Main Gun Equipment=CLSRM2", PROTOMEK),
        "it has no place for 1 of the items that it lists"
    );
    assert_eq!(fault("Trooper Count=7", SQUAD), "it has more than 6 suits");
    assert_eq!(
        read("").unwrap_err(),
        "it has no <UnitType> block, so it is not a whole .blk file"
    );
}

#[test]
fn any_number_anywhere_gives_an_error_or_a_value() {
    let mut refused = 0;
    let mut read_all_the_same = 0;
    for text in ALL.map(file) {
        for (at, digits) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            for number in ["0", "-1", "25", "255", "65535", "1e300", "NaN", ""] {
                match read(format!("{}{number}{}", &text[..at], &text[at + digits.len()..])) {
                    Ok(_) => read_all_the_same += 1,
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(
        refused > 100 && read_all_the_same > 100,
        "{refused} and {read_all_the_same}"
    );
}
