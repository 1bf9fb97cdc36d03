//! What the sheets say. The expected figures are those of the rulebook, and of the designs in `assets/designs.ron`.

mod layout;
mod reading;
mod reference;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::*;
use crate::dice::{Dice, Seed};
use crate::unit::Location::*;
use crate::unit::{Abilities, Ability, ArmorType, Catalogue, Design, Skills, Slot};

pub use reading::pages_of;

fn unit(name: &str) -> SheetUnit {
    SheetUnit::of_design(Catalogue::built_in().named(name).unwrap().clone())
}

fn crew(name: &str) -> Option<SheetCrew> {
    Some(SheetCrew {
        name: name.into(),
        skills: Skills::REGULAR,
        abilities: Abilities::default(),
        wounds: 0,
    })
}

/// Takes some of everything away, at random.
fn battered(design: &Arc<Design>, seed: u64) -> SheetUnit {
    let mut dice = Dice::new(Seed(seed));
    let mut unit = SheetUnit::of_design(design.clone());
    let condition = &mut unit.condition;
    let mut some_of = |full: u16| dice.below(usize::from(full) + 1) as u16;
    for location in design.locations() {
        for is_rear in [false, true] {
            condition.set_armor(location, is_rear, some_of(condition.armor(location, is_rear)));
        }
        if some_of(3) == 0 {
            condition.set_structure(location, some_of(condition.structure(location)));
        }
    }
    for (id, bin) in design.bins() {
        condition.set_shots(id, some_of(bin.shots));
    }
    for slot in design.hittable().iter() {
        if some_of(11) == 0 {
            condition.hit(design, slot);
        }
    }
    unit.heat = some_of(34) as u8;
    unit.crew = Some(SheetCrew {
        name: "Zoë \"Wasp\" Łukasiewicz-Орлова".into(),
        skills: Skills::REGULAR,
        abilities: Ability::ALL.into_iter().filter(|_| some_of(9) == 0).collect(),
        wounds: some_of(3) as u8,
    });
    unit
}

fn table<'a>(sheet: &'a RecordSheet, title: &str) -> &'a RuleTable {
    sheet.tables.iter().find(|table| table.title == title).unwrap()
}

/// Gives a table's rows, with their cells joined.
fn rows(sheet: &RecordSheet, title: &str) -> Vec<String> {
    table(sheet, title).rows.iter().map(|row| row.join(" ")).collect()
}

fn stat(sheet: &RecordSheet, label: &str) -> String {
    let stat = sheet.stats.iter().find(|stat| stat.label == label).unwrap();
    format!("{} {}", stat.figure, stat.note).trim_end().into()
}

fn printed(printout: &Printout, paper: Paper, contents: Contents) -> Pdf {
    printout.pdf(paper, contents, &|_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn a_mek_s_sheet_has_its_weapons_bins_and_slots() {
    let sheet = RecordSheet::of(&unit("Maul ML-1"));
    assert_eq!(sheet.subtitle, "Medium Mek · 50 t · Inner Sphere · 2760");
    assert_eq!(
        ["Walk", "Run", "Cooling", "Gunnery"].map(|label| stat(&sheet, label)),
        ["4", "6", "15", ""]
    );
    let cannon = sheet.weapons.iter().find(|weapon| weapon.place == "RT").unwrap();
    let mode = &cannon.modes[0];
    assert_eq!((mode.heat, &*mode.damage), (7, "20"));
    assert_eq!(mode.range_figures(), ["–", "3", "6", "9"]);
    let bins: Vec<_> = sheet.ammunition.iter().map(|bin| (&*bin.place, bin.shots)).collect();
    assert_eq!(bins, [("LT", 5), ("LT", 5)]);

    let lengths: Vec<_> = sheet.slots.iter().map(|table| table.lines.len()).collect();
    assert_eq!(lengths, [12, 12, 12, 12, 12, 6, 6, 6]);
    let centre = sheet.slots[2]
        .lines
        .iter()
        .map(|line| format!("{} {}", line.face, line.name));
    assert_eq!(
        Vec::from_iter(centre).join(", "),
        "1 Engine, 2 Engine, 3 Engine, 4 Gyro, 5 Gyro, 6 Gyro, 1 Gyro, 2 Engine, 3 Engine, 4 Engine, 5 Roll again, 6 Roll again"
    );
    assert_eq!(RecordSheet::of(&unit("Dray DR-4Q")).slots[0].lines.len(), 6);
    let right_torso = &sheet.slots[3].lines;
    assert_eq!(right_torso.iter().filter(|line| line.continues).count(), 9);
    assert_eq!(sheet.hit_rolls, ["3+", "5+", "7+", "10+", "11+", "Dead"]);
}

#[test]
fn damage_is_marked_and_changes_the_figures() {
    let mut maul = unit("Maul ML-1");
    let design = maul.design.clone();
    maul.condition.destroy_location(&design, LeftArm);
    maul.condition.set_armor(CenterTorso, false, 4);
    // These are a slot of the autocannon, a hip, the gyro and a bin.
    for (location, number) in [(RightTorso, 2), (LeftLeg, 0), (CenterTorso, 3), (LeftTorso, 0)] {
        maul.condition.hit(&design, Slot::in_mek(location, number));
    }
    let sheet = RecordSheet::of(&maul);
    assert_eq!([stat(&sheet, "Walk"), stat(&sheet, "Run")], ["2 of 4", "3 of 6"]);
    assert!(
        sheet
            .notes
            .contains(&"As it stands, every piloting roll is at +5.".into())
    );
    let lost: Vec<_> = sheet
        .weapons
        .iter()
        .filter(|gun| gun.is_lost)
        .map(|gun| &gun.place)
        .collect();
    assert_eq!(lost, ["LA", "RT"]);
    let states: Vec<_> = sheet.slots[3].lines.iter().map(|line| line.state).collect();
    assert_eq!(states[1..4], [SlotState::Disabled, SlotState::Hit, SlotState::Disabled]);
    assert_eq!(sheet.slots[2].lines[4].state, SlotState::Whole);
    assert_eq!(sheet.systems[1].hits, [true, false]);
    let bins: Vec<_> = sheet.ammunition.iter().map(AmmoLine::shots_in_words).collect();
    assert_eq!(bins, ["0 of 5", "5"]);
    let labels: Vec<_> = sheet.figure.plates.iter().map(|plate| plate.label()).collect();
    for label in ["LA lost", "CT 4 | 16", "CT rear 6"] {
        assert!(labels.contains(&label.into()), "{label} in {labels:?}");
    }
    assert!(sheet.value < design.value());
}

#[test]
fn the_heat_scale_is_the_rulebook_s_with_the_pilot_s_abilities() {
    let steps = |unit: &SheetUnit, label: &str| {
        let scale = RecordSheet::of(unit).heat.unwrap();
        let effect = scale.effects.iter().find(|effect| effect.label == label).unwrap();
        let steps: Vec<_> = effect
            .steps
            .iter()
            .map(|step| format!("{}:{}", step.first, step.result))
            .collect();
        steps.join(" ")
    };
    let mut maul = unit("Maul ML-1");
    assert_eq!(steps(&maul, "To hit"), "8:+1 13:+2 17:+3 24:+4");
    assert_eq!(steps(&maul, "Avoid shutdown"), "14:4+ 18:6+ 22:8+ 26:10+ 30:Off");
    assert_eq!(steps(&maul, "Avoid explosion"), "19:4+ 23:6+ 28:8+");
    assert!(steps(&maul, "Walking MP").starts_with("5:−1 10:−2 15:−3 20:−4 25:−5"));
    maul.crew = crew("Ada");
    maul.crew.as_mut().unwrap().abilities = Abilities::default().with(Ability::HotDog);
    assert_eq!(steps(&maul, "Avoid explosion"), "19:3+ 23:5+ 28:7+");
    assert_eq!(
        steps(&unit("Gannet GN-2"), "Keep control"),
        "5:5+ 10:6+ 15:7+ 20:8+ 25:10+"
    );
    let with_infernos = layout::changed("Maul ML-1", |blueprint| {
        let head = blueprint
            .sections
            .iter_mut()
            .find(|section| section.location == Head)
            .unwrap();
        head.gear.push("IS Ammo SRM-6 Inferno".into());
    });
    assert_eq!(
        steps(&SheetUnit::of_design(with_infernos), "Infernos hold"),
        "10:4+ 14:6+ 19:8+ 23:10+ 28:12+"
    );
    assert!(RecordSheet::of(&unit("Rampart Tank")).heat.is_none());
}

#[test]
fn each_kind_has_the_tables_that_it_needs() {
    let maul = RecordSheet::of(&unit("Maul ML-1"));
    assert_eq!(
        rows(&maul, "Hit location")[0],
        "Front, rear CT* RA RA RL RT CT LT LL LA LA HD"
    );
    assert_eq!(
        rows(&maul, "Hit location")[2],
        "Right RT* RL RA RA RL RT CT LT LA LL HD"
    );
    assert_eq!(
        rows(&maul, "Punch and kick location")[2],
        "Punch right RT RT CT RA RA HD"
    );
    assert!(maul.tables.iter().all(|table| table.title != "Cluster hits"));
    let halberd = RecordSheet::of(&unit("Halberd HB-2"));
    assert!(rows(&halberd, "Cluster hits").contains(&"Of 6 2 2 3 3 4 4 4 5 5 6 6".into()));
    let quad = RecordSheet::of(&unit("Dray DR-4Q"));
    assert!(rows(&quad, "Punch and kick location").contains(&"Kick front RFL RFL RFL LFL LFL LFL".into()));

    let hover = RecordSheet::of(&unit("Skiff Hovertank"));
    let note = &table(&hover, "Motive damage").note;
    assert!(note.contains("+3 from the front, +5 from a side and +4 from the rear"));
    assert!(rows(&hover, "Hit location")[0].starts_with("Front Front* Front (m) Front (m) Right (m) Front"));
    let vtol = RecordSheet::of(&unit("Midge VTOL"));
    assert!(rows(&vtol, "Hit location")[0].ends_with("Rotor Rotor Rotor*"));
    assert!(vtol.tables.iter().all(|table| table.title != "Motive damage"));

    let platoon = RecordSheet::of(&unit("Line Rifles Platoon"));
    let damage = table(&platoon, "Damage by soldiers left and 2d6");
    assert_eq!((&*damage.head[1], damage.head.len()), ("28", 29));
    // Rifles of 0.52 points do 15 if all 28 hit, and 9 with the 17 that hit on a 7.
    assert_eq!(platoon.weapons[0].modes[0].damage, "0.52 each");
    let at = |roll: &str| &damage.rows.iter().find(|row| row[0].contains(roll)).unwrap()[1];
    assert_eq!([at("12"), at("7")], ["15", "9"]);
    let squad = RecordSheet::of(&unit("Mantid Point"));
    assert_eq!(
        rows(&squad, "Attacks on Meks"),
        ["Leg attack +7 +5 +2 0", "Swarm +5 +5 +5 +2"]
    );
    assert!(RecordSheet::of(&unit("Caravel DropShip")).tables.is_empty());
}

#[test]
fn special_munitions_rapid_fire_and_one_shot_launchers_are_explained() {
    let design = layout::changed("Rampart Tank", |blueprint| {
        let gear = ["SRM 6", "IS Ammo SRM-6 Inferno", "ISUltraAC5", "RL10", "RL10"];
        blueprint.sections[0].gear = gear.map(Into::into).into();
        blueprint.armor = ArmorType::Hardened;
    });
    let sheet = RecordSheet::of(&SheetUnit::of_design(design));
    assert!(
        sheet
            .notes
            .iter()
            .any(|note| note.starts_with("Inferno missiles: Heats Meks"))
    );
    assert!(sheet.notes.iter().any(|note| note.contains("Hardened")));
    let ultra = sheet.weapons.iter().find(|gun| gun.name.contains("Ultra")).unwrap();
    assert_eq!((ultra.modes.len(), &*ultra.modes[0].note), (1, "2 shots jam on 2"));
    assert_eq!(rows(&sheet, "Cluster hits")[0], "Of 2 1 1 1 1 1 1 2 2 2 2 2");
    let rockets: Vec<_> = sheet
        .ammunition
        .iter()
        .filter(|bin| bin.name.ends_with("one-shot"))
        .collect();
    assert_eq!((rockets.len(), rockets[0].full), (1, 2));
}

#[test]
fn names_stay_text_in_the_pdf_whatever_their_letters() {
    let names = [
        r"Back\slash (half) ) <b> %%EOF",
        "Łucja Ørsted Ψαλτη",
        "Иван Nguyễn",
        "武田 😀",
    ];
    let mut force = SheetForce::loose(Vec::new());
    for name in names {
        force.units.push(SheetUnit {
            crew: crew(name),
            nickname: Some("Line\nbreak".into()),
            ..unit("Maul ML-1")
        });
    }
    let pdf = printed(&Printout::of_force(force), Paper::A4, Contents::All);
    let pages = pages_of(&pdf.bytes);
    assert_eq!((pdf.pages, pages.len()), (4, 4));
    for (page, name) in pages.iter().zip(names) {
        assert!(
            page.contains(name) && page.contains("Maul ML-1 \"Line break\""),
            "{name}"
        );
    }
    assert_eq!(pdf.missing_letters, ['武', '田', '😀'].into());
    assert!(pdf.bytes.len() < 80_000, "{} bytes", pdf.bytes.len());
}

#[test]
fn small_units_share_a_page_and_each_force_begins_one() {
    let force = |name: &str| SheetForce {
        name: name.into(),
        has_roster: true,
        ..SheetForce::loose(vec![unit("Boggart 3"), unit("Boggart 3")])
    };
    let printout = Printout {
        title: "Both".into(),
        forces: vec![force("North"), force("South")],
    };
    for paper in Paper::ALL {
        let pages = pages_of(&printed(&printout, paper, Contents::All).bytes);
        assert_eq!(pages.len(), 4);
        assert!(pages[0].starts_with("North") && pages[2].starts_with("South") && pages[2].contains("2 units"));
        assert_eq!(pages[1].matches("Boggart 3").count(), 2);
        assert_eq!(printed(&printout, paper, Contents::Sheets).pages, 2);
        assert_eq!(printed(&printout, paper, Contents::Roster).pages, 2);
    }
}

#[test]
fn nothing_and_too_much_are_refused_and_the_work_can_be_broken_off() {
    let of = |units| Printout::of_force(SheetForce::loose(vec![unit("Maul ML-1"); units]));
    assert_eq!(of(0).check(Contents::All), Err(PrintError::NoUnits));
    assert_eq!(of(2_000).check(Contents::All), Ok(()));
    assert_eq!(of(2_001).check(Contents::All), Err(PrintError::TooMany(2_001)));
    assert_eq!(of(2_001).check(Contents::Roster), Ok(()));
    let stop_at_one = |done| {
        if done == 1 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    assert_eq!(
        of(3).pdf(Paper::A4, Contents::All, &stop_at_one).err(),
        Some(PrintError::Cancelled)
    );
}

#[test]
fn a_printout_is_known_again_unless_it_has_been_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.pdf");
    let named_oddly = SheetUnit {
        nickname: Some("%%EOF".into()),
        ..unit("Boggart 3")
    };
    let bytes = printed(&Printout::of_unit(named_oddly), Paper::A4, Contents::All).bytes;
    for (contents, is_known) in [
        (bytes.clone(), true),
        ([&bytes[..], b"\n9 0 obj (a note) endobj\n%%EOF"].concat(), false),
        (b"%PDF-1.7\n%%EOF".to_vec(), false),
    ] {
        std::fs::write(&path, contents).unwrap();
        assert_eq!(is_printout(&path), is_known);
    }
}
