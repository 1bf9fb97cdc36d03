mod blk;
pub mod mangled;
mod reference;

use std::fmt::Write as _;
use std::io::Write as _;

use super::*;
use crate::board::{Coord, Facing, Terrain};
use crate::unit::{ArmorType, Authorship, Catalogue, Cockpit, Gyro, ItemRole, Location};

const POSITIONAL: &str = "Version:1.0\nHalberd\nHB-2\n";
const KEYED: &str = "# A comment\ngenerator:Test\nchassis:Halberd\nmodel:HB-2\nmul id:-1\n";
const BOARD: &str = "size 2 2\nhex 0101 0 \"road:1\" \"\"\nhex 0201 2 \"woods:2;foliage_elev:2\" \"\"\n\
    hex 0102 0 \"pavement:1\" \"\"\nhex 0202 -1 \"water:2;bridge:1:9;bridge_cf:40;bridge_elev:1\" \"snow\"\nend\n";

fn halberd() -> &'static Design {
    Catalogue::built_in().named("Halberd HB-2").unwrap()
}

/// The built-in Halberd as a unit file.
fn mtf_with(header: &str) -> String {
    let blueprint = halberd().blueprint();
    let mut text =
        format!("{header}\nConfig:Biped\nTechBase:Inner Sphere\nEra:2770\nMass:70\nEngine:280 Fusion Engine\n");
    writeln!(
        text,
        "Heat Sinks:{} Single\nWalk MP:4\nArmor:Standard(Inner Sphere)",
        blueprint.mek().unwrap().heat_sinks
    )
    .unwrap();
    let names = [
        "Head",
        "Center Torso",
        "Left Torso",
        "Right Torso",
        "Left Arm",
        "Right Arm",
        "Left Leg",
        "Right Leg",
    ];
    for ((section, key), heading) in blueprint
        .sections
        .iter()
        .zip(["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"])
        .zip(names)
    {
        writeln!(text, "{key} Armor:{}", section.armor).unwrap();
        if section.location.is_torso() {
            writeln!(text, "RT{} Armor:{}", &key[..1], section.rear).unwrap();
        }
        let slots = (0..12).map(|slot| section.gear.get(slot).map_or("-Empty-".into(), ToString::to_string));
        writeln!(text, "\n{heading}:\n{}\n", slots.collect::<Vec<_>>().join("\n")).unwrap();
    }
    text + "Weapons:1\nMedium Laser, Left Leg\noverview:Text: with colons\n"
}

fn design(text: impl AsRef<[u8]>) -> Result<Design, String> {
    design_from("unit.mtf", text.as_ref()).map_err(|fault| fault.to_string())
}

/// A design from a file differs from a built-in one in where it came from, and in what it keeps for an export.
#[track_caller]
fn assert_plays_as(read: &Design, built_in: &Design) {
    let mut blueprint = read.blueprint().clone();
    assert_eq!(blueprint.authorship, Authorship::Custom);
    blueprint.authorship = Authorship::BuiltIn;
    blueprint.construction = None;
    assert_eq!(&blueprint, built_in.blueprint());
}

#[test]
fn both_header_forms_give_the_design() {
    assert_plays_as(&design(mtf_with(POSITIONAL)).unwrap(), halberd());
    assert_plays_as(&design(mtf_with(KEYED)).unwrap(), halberd());
    assert_eq!(design(mtf_with("Version:1.2\nHalberd\n\n")).unwrap().name(), "Halberd");
    assert_eq!(
        design(mtf_with("chassis:Halberd\nclanname:Pike\nmodel:A"))
            .unwrap()
            .name(),
        "Halberd (Pike) A"
    );
}

#[test]
fn a_unit_file_reads_the_same_however_it_was_saved() {
    let text = mtf_with(POSITIONAL);
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let respaced = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n  "),
        text.replace(':', " : "),
        text.replace(' ', "\u{a0}"),
    ];
    for saved in respaced
        .map(String::into_bytes)
        .into_iter()
        .chain([format!("\u{feff}\n{text}").into_bytes(), utf16])
    {
        assert_eq!(design(saved).unwrap(), design(&text).unwrap());
    }
    for recased in [text.to_uppercase(), text.to_lowercase()] {
        let read = design(recased).unwrap();
        assert_eq!(
            (read.value(), read.price(), read.unmodelled().len()),
            (halberd().value(), halberd().price(), 0)
        );
    }
}

#[test]
fn marks_are_stripped_and_unknown_gear_is_named() {
    let text = mtf_with(KEYED)
        .replacen("Medium Laser", "ISMediumLaser (r) (OMNIPOD)", 1)
        .replacen("Heat Sink\n", "Tea Urn:SIZE:1.0\n", 1);
    let read = design(text).unwrap();
    assert_eq!(read.guns().filter(|(_, gun)| gun.rear).count(), 1);
    assert_eq!(read.unmodelled(), ["Tea Urn"]);
}

#[test]
fn a_split_gun_is_one_gun_that_fires_from_its_inner_location() {
    let text = mtf_with(KEYED).replace("Left Arm:\n", &format!("Left Arm:\n{}", "ISAC20 (Split)\n".repeat(8)));
    let read = design(text.replace("Left Torso:\n", "Left Torso:\nISAC20\nISAC20\n")).unwrap();
    let cannon: Vec<_> = read
        .parts()
        .iter()
        .filter(|part| matches!(part.item.role, ItemRole::Weapon(_)) && part.name == "AC/20")
        .collect();
    assert_eq!(
        cannon
            .iter()
            .map(|part| (part.location, part.slots.count()))
            .collect::<Vec<_>>(),
        [(Location::LeftTorso, 10)]
    );
}

#[test]
fn what_a_mek_is_made_with_is_played_or_named() {
    let made = |lines: &str| design(mtf_with(&format!("{KEYED}{lines}"))).unwrap();
    let played = made("Armor:Hardened(Inner Sphere)\nGyro:Heavy Duty Gyro\nCockpit:Small Cockpit");
    let (blueprint, mek) = (played.blueprint(), played.blueprint().mek().unwrap());
    assert_eq!(
        (blueprint.armor, mek.gyro, mek.cockpit),
        (ArmorType::Hardened, Gyro::HeavyDuty, Cockpit::Small)
    );
    assert_eq!(played.unmodelled(), [""; 0]);
    let named = made("Config:LAM\nArmor:Patchwork\nCockpit:Command Console");
    assert_eq!(
        named.unmodelled(),
        ["Command console", "Fighter conversion", "Patchwork armour"]
    );
    let in_part = design(mtf_with(&format!("{KEYED}Heat Sinks:12 Laser")).replacen("Heat Sink\n", "NovaCEWS\n", 1));
    assert_eq!(
        in_part.unwrap().unmodelled(),
        ["Laser heat sinks (played as double)", "Nova CEWS network"]
    );
}

#[test]
fn a_tripods_third_leg_is_shared_between_the_others() {
    let leg = "Config:Tripod\nCL Armor:11\nCenter Leg:\nHip\nMedium Laser (armored)\n";
    let (tripod, biped) = (design(mtf_with(&format!("{KEYED}{leg}"))).unwrap(), halberd().fresh());
    assert_eq!(tripod.fresh().total_armor() - biped.total_armor(), 11);
    assert_eq!(tripod.fresh().total_structure() - biped.total_structure(), 15);
    assert_eq!(
        tripod
            .parts()
            .iter()
            .filter(|part| part.armored)
            .map(|part| &*part.name)
            .collect::<Vec<_>>(),
        ["Medium Laser"]
    );
    assert_eq!(tripod.unmodelled(), ["Third leg"]);
}

#[test]
fn a_superheavys_slot_holds_twice_as_much() {
    let text = mtf_with(&format!("{KEYED}Mass:140\n"));
    let read = design(text.replace("Left Torso:\n", "Left Torso:\nIS Gauss Ammo|IS Gauss Ammo (omnipod)\n")).unwrap();
    let bins: Vec<_> = read
        .bins()
        .filter(|(_, bin)| bin.ammo.feeds == crate::unit::AmmoFamily::Gauss)
        .map(|(_, bin)| bin.slots)
        .collect();
    assert_eq!((bins.len(), bins[0], read.blueprint().walk), (2, bins[1], 2));
}

#[test]
fn a_damaged_unit_file_gives_its_cause() {
    let text = mtf_with(POSITIONAL);
    assert_eq!(
        design(text.replace("Mass:70", "Mass:heavy")).unwrap_err(),
        "line 8: \"heavy\" is not a number that mass can be"
    );
    assert_eq!(
        design(text.replace("Right Leg:", "Tail:")).unwrap_err(),
        "it has no slots for the right leg"
    );
    assert_eq!(
        design("").unwrap_err(),
        "it has no \"chassis:\" line, so it is not a whole .mtf file"
    );
    assert_eq!(
        design(vec![b' '; 2 << 20]).unwrap_err(),
        "the file is larger than the limit of 1 MB"
    );
}

#[test]
fn a_board_has_its_terrain_and_joins_its_roads() {
    let read = board::parse(BOARD).unwrap();
    let hex = |x, y| read[Coord { x, y }];
    assert_eq!(
        (hex(1, 0).level, hex(1, 0).terrain, hex(1, 0).woods_height),
        (2, Terrain::HEAVY_WOODS, 2)
    );
    assert_eq!(
        (hex(1, 1).floor(), hex(1, 1).roof_or_deck(), hex(1, 1).strength()),
        (-3, Some(0), Some(40))
    );
    assert_eq!(
        Facing::ALL.map(|facing| hex(0, 0).road.has(facing)),
        [false, false, false, true, false, false]
    );
    for saved in [
        BOARD.to_uppercase(),
        BOARD.replace('\n', " \r\n\r\n"),
        BOARD.replace(' ', "\t "),
    ] {
        assert_eq!(board::parse(&saved).unwrap(), read);
    }
}

#[test]
fn the_hexes_that_a_board_leaves_out_are_clear_and_at_level_0() {
    let short = BOARD.replace("size 2 2", "size 2 3");
    let filled = short.replace("end\n", "hex 0103 0 \"\" \"\"\nhex 0203 0 \"\" \"\"\nend\n");
    let expected = board::parse(&filled).unwrap();
    assert_eq!(board::parse(&short).unwrap(), expected);
    assert_eq!(board::parse(&short.replace("end\n", "")).unwrap(), expected);
    assert_eq!(board::parse("size 2 3\nend\n").unwrap().coords().count(), 6);
}

#[test]
fn a_damaged_board_gives_its_cause() {
    let fault = |text: &str| board::parse(text).unwrap_err().to_string();
    assert_eq!(
        fault(&BOARD.replace("size 2 2", "size 2 1")),
        "the board has 4 hexes where its size calls for 2"
    );
    assert_eq!(
        fault(&"hex 1 0\n".repeat(62_501)),
        "it has more than the limit of 62500 hexes"
    );
    assert_eq!(
        fault("size 99999 99999"),
        "a board is 1 to 250 hexes a side, not 99999 by 99999"
    );
    assert_eq!(
        fault(&BOARD.replace("0201 2", "0201 high")),
        "line 3: \"high\" is not a number that a level can be"
    );
}

#[test]
fn folders_and_zips_are_searched_and_a_bad_file_spoils_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.MTF"), "nonsense").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "not a unit").unwrap();
    let mut zip = zip::ZipWriter::new(File::create(folder.path().join("b.zip")).unwrap());
    zip.start_file("meks/halberd.mtf", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(mtf_with(KEYED).as_bytes()).unwrap();
    zip.finish().unwrap();
    let mut found = Vec::new();
    read_units(folder.path(), &mut |file| {
        found.push((
            Path::new(&file.path).file_name().unwrap().to_owned(),
            file.design.is_ok(),
        ))
    });
    assert_eq!(found, [("a.MTF".into(), false), ("halberd.mtf".into(), true)]);
}
