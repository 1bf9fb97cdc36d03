//! Designs written as unit files.

use super::*;
use crate::megamek::design_from;
use crate::megamek::reference::{self, Comparison};
use crate::money::CBills;
use crate::unit::{Authorship, Construction, Engine, Frame, ItemRole, RulesLevel, System, Tech};

fn read(extension: &str, text: &str) -> Design {
    design_from(&format!("unit.{extension}"), text.as_bytes()).unwrap()
}

fn read_back(blueprint: &Blueprint) -> Design {
    let file = file_of(blueprint);
    read(file.extension, &file.text)
}

/// Leaves out what a unit file cannot hold: the order of sections, of a head's slots and of a platoon's kit, gaps
/// between slots, where the design came from, and a non-combatant's price.
pub(super) fn essence(design: &Design) -> Blueprint {
    let mut blueprint = design.blueprint().clone();
    let is_platoon = blueprint.platoon().is_some();
    if let Frame::BattleArmor(_) = blueprint.frame {
        blueprint.sections[0].gear = blueprint.gear_with_suit_mounts();
    }
    blueprint.authorship = Authorship::Custom;
    blueprint.sections.sort_by_key(|section| section.location);
    for section in &mut blueprint.sections {
        section.gear.retain(|gear| !gear.is_empty());
        if !design.blueprint().may_have_lower_arm(section) {
            let is_forearm =
                |gear: &Gear| matches!(gear.role(), Some(ItemRole::System(System::LowerArm | System::Hand)));
            section.gear.retain(|gear| !is_forearm(gear));
        }
        if section.location == Location::Head {
            section.gear.sort_by_key(ToString::to_string);
        }
        if is_platoon {
            section
                .gear
                .sort_by_key(|gear| matches!(gear.role(), Some(ItemRole::Kit(_))));
        }
    }
    if let Frame::NonCombatant { price, .. } = &mut blueprint.frame {
        *price = CBills::ZERO;
    }
    blueprint
}

/// The lines of one block of a `.blk` file.
fn block<'a>(text: &'a str, tag: &str) -> Vec<&'a str> {
    let opening = format!("<{tag}>");
    let within = text.lines().skip_while(|line| *line != opening).skip(1);
    within.take_while(|line| !line.starts_with("</")).collect()
}

/// Changes a built-in design's file, reads that, and writes the design again.
fn rewritten(name: &str, edits: &[(&str, &str)]) -> String {
    let mut file = file_of(built_in(name).blueprint());
    for (old, new) in edits {
        assert!(file.text.contains(old), "{old}");
        file.text = file.text.replace(old, new);
    }
    file_of(read(file.extension, &file.text).blueprint()).text
}

#[test]
fn every_built_in_design_is_read_back_from_its_file() {
    for design in Catalogue::built_in().designs() {
        let again = read_back(design.blueprint());
        let mut blueprint = essence(&again);
        let construction = blueprint.construction.take().unwrap();
        assert_eq!(construction.rules_level, RulesLevel::Standard);
        // A built-in design says nothing of its construction, unless it has troop space.
        let mut built_in = essence(design);
        built_in.construction = None;
        assert_eq!(blueprint, built_in);
        assert_eq!(again.troop_space(), design.troop_space());
        assert_eq!(again.value(), design.value());
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_are_read_back_from_their_files() {
    // What Muster only notes, such as patchwork armour, is written as the standard kind, and a level may be raised.
    let plain = |design: &Design| {
        let mut blueprint = essence(design);
        blueprint.special.clear();
        if let Some(construction) = &mut blueprint.construction {
            construction.rules_level = construction.rules_level.max(RulesLevel::Standard);
        }
        blueprint
    };
    for (year, designs) in [("2021", &reference::DESIGNS_2021), ("2025", &reference::DESIGNS_2025)] {
        let mut score = Comparison::default();
        for (path, design) in designs.iter() {
            score.check(plain(&read_back(design.blueprint())) == plain(design), || {
                path.to_string()
            });
        }
        score.require_percent(&format!("unit files written from {year}"), 100);
    }
}

#[test]
fn a_meks_file_has_its_head_and_its_lists_as_megamek_has_them() {
    let text = file_of(built_in("Pipit PP-1").blueprint()).text;
    assert!(text.starts_with("Version:1.1\nPipit\nPP-1\n"));
    assert!(text.contains("\nEngine:160 Fusion Engine\n"));
    assert!(text.contains("\nHead:\nLife Support\nSensors\nCockpit\nSmall Laser\nSensors\nLife Support\n-Empty-\n"));
    let locations = text.split("\n\n").skip_while(|part| !part.starts_with("Left Arm:"));
    let line_counts: Vec<_> = locations.map(|location| location.lines().count()).collect();
    assert_eq!(line_counts, [13; 8]);
}

#[test]
fn an_old_copy_of_an_omnimek_is_written_without_the_actuators_that_it_may_not_have() {
    let text = file_of(old_banteng().blueprint()).text;
    assert!(text.contains("\nLeft Arm:\nShoulder\nUpper Arm Actuator\nCLERPPC\nCLERPPC\nCLERMediumLaser\n-Empty-\n"));
    assert_eq!(text, file_of(built_in("Banteng Prime").blueprint()).text);
}

#[test]
fn a_suits_gear_is_written_with_its_mounts() {
    let text = file_of(built_in("Sabaton Squad").blueprint()).text;
    let gear = block(&text, "Squad Equipment");
    assert_eq!(gear[..3], ["ISBAMediumLaser:RA", "ISBASRM2:Body", "BA-SRM2 Ammo:Body"]);
    assert_eq!(gear.last(), Some(&"BABattleClaw:LA"));
}

#[test]
fn an_old_copy_of_a_suit_has_its_gear_put_where_there_is_room() {
    let old_mantid = changed("Mantid Point", |squad| {
        for gear in gear_in(squad, Location::Body) {
            gear.marks.mount = None;
        }
    });
    assert_eq!(
        block(&file_of(old_mantid.blueprint()).text, "Point Equipment"),
        [
            "CLBASmall Laser:RA",
            "CLBASRM2:LA",
            "BA-SRM2 Ammo:LA",
            "BABattleClaw:LA"
        ]
    );
}

#[test]
fn a_suit_keeps_its_small_arms_and_its_troopers_own_gear() {
    let text = rewritten(
        "Cuirass Squad",
        &[
            ("BABattleClaw:LA", "BAAPMount:LA\nInfantryAssaultRifle:LA:APM"),
            ("<Trooper 2 Equipment>", "<Trooper 2 Equipment>\nISBATaser:Body"),
        ],
    );
    assert_eq!(
        block(&text, "Squad Equipment"),
        ["ISBASmallLaser:RA", "BAAPMount:LA", "InfantryAssaultRifle:LA:APM"]
    );
    assert!(block(&text, "Trooper 1 Equipment").is_empty());
    assert_eq!(block(&text, "Trooper 2 Equipment"), ["ISBATaser:Body"]);
}

#[test]
fn a_platoon_with_several_kinds_of_sneak_suit_keeps_them_as_flags() {
    let flags = "<sneakcamo>\ntrue\n</sneakcamo>\n<sneakir>\ntrue\n</sneakir>\n<squadn>";
    let text = rewritten("Line Rifles Platoon", &[("<squadn>", flags)]);
    assert_eq!(block(&text, "sneakcamo"), ["true"]);
    assert_eq!(block(&text, "sneakir"), ["true"]);
    assert!(!text.contains("Sneak Suit"), "{text}");
}

#[test]
fn a_mek_keeps_its_rules_level_its_mixed_technology_and_its_foreign_engine() {
    let edits = [
        ("TechBase:Inner Sphere", "TechBase:Mixed (IS Chassis)"),
        ("Rules Level:2", "Rules Level:3"),
        ("160 Fusion Engine", "160 Fusion Engine(Clan)"),
    ];
    let text = rewritten("Pipit PP-1", &edits);
    for (_, line) in edits {
        assert!(text.contains(line), "{line}");
    }
}

#[test]
fn a_vehicle_keeps_its_level_its_foreign_engine_and_its_troop_space() {
    let more = "<clan_engine>\ntrue\n</clan_engine>\n<transporters>\ntroopspace:3.0\n</transporters>\n<tonnage>";
    let text = rewritten(
        "Rampart Tank",
        &[("IS Level 2", "Mixed (IS Chassis) Experimental"), ("<tonnage>", more)],
    );
    assert_eq!(block(&text, "type"), ["Mixed (IS Chassis) Experimental"]);
    assert_eq!(block(&text, "clan_engine"), ["true"]);
    assert_eq!(block(&text, "transporters"), ["troopspace:3.0"]);
}

#[test]
fn items_keep_their_sizes_and_facings_in_the_spelling_that_megamek_reads() {
    let in_slot = |line: &str| rewritten("Pipit PP-1", &[("Medium Laser", line)]);
    assert!(
        in_slot("Liquid Storage (OMNIPOD):SIZE:1.0 (ARMORED)")
            .contains("\nLiquid Storage (OMNIPOD):SIZE:1.0 (ARMORED)\n")
    );
    assert!(in_slot("Cargo Container (10 tons)").contains("\nCargo Container (10 tons)"));
    assert!(in_slot("IS1 Compact Heat Sink").contains("\nHeat Sinks:11 Compact\n"));

    let gear = "CommsGear:3\nISVehicularGrenadeLauncher (R)";
    let tank = rewritten("Rampart Tank", &[("Autocannon/10", gear)]);
    assert_eq!(
        block(&tank, "Turret Equipment"),
        ["Communications Equipment:SIZE:3.0", "ISVehicularGrenadeLauncher (R)"]
    );
}

#[test]
fn a_non_combatant_keeps_its_figures_and_its_equipment_but_not_its_prose() {
    let more = "<Nose Equipment>\n(B) PPC\n</Nose Equipment>\n<history>\nLong ago\n</history>\n<tonnage>";
    let text = rewritten("Caravel DropShip", &[("<tonnage>", more), ("Spheroid", "Aerodyne")]);
    assert_eq!(block(&text, "Nose Equipment"), ["(B) PPC"]);
    assert_eq!(block(&text, "motion_type"), ["Aerodyne"]);
    assert_eq!(text.matches("<tonnage>").count(), 1);
    assert!(!text.contains("Long ago"));
}

#[test]
fn an_old_copy_of_a_mek_shows_a_clan_engine_by_its_slots() {
    let hybrid = changed("Pipit PP-1", |blueprint| {
        blueprint.authorship = Authorship::Unrecorded;
        if let Frame::Mek(mek) = &mut blueprint.frame {
            mek.engine = Engine::Xl;
        }
        for torso in [Location::LeftTorso, Location::RightTorso] {
            gear_in(blueprint, torso).splice(0..0, ["Engine".into(), "Engine".into()]);
        }
    });
    let expected = Construction {
        rules_level: RulesLevel::Experimental,
        mixed_tech: true,
        engine_tech: Some(Tech::Clan),
        verbatim: Vec::new(),
    };
    let again = read_back(hybrid.blueprint());
    assert_eq!(again.blueprint().construction, Some(expected));
}

#[test]
fn a_name_stays_on_its_line_of_a_unit_file() {
    for base in ["Pipit PP-1", "Rampart Tank"] {
        for (name, kept) in [
            ("Zoë \"Ж\" & <b>", "Zoë \"Ж\" & <b>"),
            ("Config:Quad", "Config：Quad"),
            ("Two\nMass:100\r\0lines", "Two Mass:100  lines"),
            ("#1", "＃1"),
            ("<tonnage>", "＜tonnage>"),
        ] {
            let named = changed(base, |blueprint| {
                blueprint.chassis = name.into();
                blueprint.model = name.into();
            });
            let again = read_back(named.blueprint());
            assert_eq!(again.blueprint().chassis, kept);
            assert_eq!(again.blueprint().model, kept);
            assert_eq!(again.value(), named.value());
        }
    }
}
