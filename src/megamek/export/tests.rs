//! Unit files, boards, and the files of an export.

mod elements;
mod lists;
mod results;

use std::path::PathBuf;

use super::unit_file::{DesignName, UnitFileText};
use super::*;
use crate::battle::Entrant;
use crate::board::{MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::megamek::reference::{self, Score};
use crate::megamek::{design_from, has_extension, read_board};
use crate::money::CBills;
use crate::unit::{Blueprint, Catalogue, Design, Frame, Location, Role};

fn file_of(blueprint: &Blueprint) -> UnitFileText {
    UnitFileText::of(blueprint, &DesignName::for_unit_file(blueprint))
}

fn read_back(blueprint: &Blueprint) -> Result<Design, String> {
    let UnitFileText { extension, text } = file_of(blueprint);
    design_from(&format!("unit.{extension}"), text.as_bytes()).map_err(|fault| fault.to_string())
}

/// Without what a unit file cannot hold: the order of sections, a head's slots and a platoon's kit, and a
/// non-combatant's price.
fn essence(design: &Design) -> Blueprint {
    let mut blueprint = design.blueprint().clone();
    blueprint.sections.sort_by_key(|section| section.location);
    for head in blueprint
        .sections
        .iter_mut()
        .filter(|section| section.location == Location::Head)
    {
        head.gear.retain(|gear| !gear.is_empty());
        head.gear.sort_by_key(ToString::to_string);
    }
    if blueprint.platoon().is_some() {
        blueprint.sections[0]
            .gear
            .sort_by_key(|gear| matches!(gear.role(), Some(Role::Kit(_))));
    }
    if let Frame::NonCombatant { price, .. } = &mut blueprint.frame {
        *price = CBills::ZERO;
    }
    blueprint
}

#[test]
fn every_built_in_design_is_read_back_from_its_file() {
    for design in Catalogue::built_in().designs() {
        let again = read_back(design.blueprint()).unwrap();
        assert_eq!(essence(&again), essence(design));
        assert_eq!(again.value(), design.value());
    }
}

#[test]
fn a_meks_file_has_its_head_and_its_lists_as_megamek_has_them() {
    let pipit = Catalogue::built_in().named("Pipit PP-1").unwrap().blueprint();
    let text = file_of(pipit).text;
    assert!(text.starts_with("Version:1.1\nPipit\nPP-1\n") && text.contains("\nEngine:160 Fusion Engine\n"));
    assert!(text.contains("\nHead:\nLife Support\nSensors\nCockpit\nSmall Laser\nSensors\nLife Support\n-Empty-\n"));
    assert!(
        text.split("\n\n")
            .skip_while(|it| !it.starts_with("Left Arm:"))
            .map(|it| it.lines().count())
            .eq([13; 8])
    );
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_are_read_back_from_their_files() {
    for (year, designs) in [("2021", &reference::DESIGNS_2021), ("2025", &reference::DESIGNS_2025)] {
        let mut score = Score::default();
        for (path, design) in designs.iter() {
            // What Muster only notes, such as patchwork armour, is written as the standard kind.
            let plain = |design: &Design| Blueprint {
                special: Vec::new(),
                ..essence(design)
            };
            let (again, first) = (read_back(design.blueprint()).map(|it| plain(&it)), Ok(plain(design)));
            score.check(again == first, || format!("{path}: {:?}", again.err()));
        }
        score.require_percent(&format!("unit files written from {year}"), 100);
    }
}

#[test]
fn a_name_stays_on_its_line_of_a_unit_file() {
    for base in ["Pipit PP-1", "Rampart Tank"] {
        let base = Catalogue::built_in().named(base).unwrap();
        for (name, kept) in [
            ("Zoë \"Ж\" & <b>", "Zoë \"Ж\" & <b>"),
            ("Config:Quad", "Config:Quad"),
            ("Two\nMass:100\r\0lines", "Two Mass:100  lines"),
            ("#1", "＃1"),
            ("<tonnage>", "＜tonnage>"),
        ] {
            let named = |name: &str| Blueprint {
                chassis: name.into(),
                model: name.into(),
                ..essence(base)
            };
            let blueprint = Blueprint {
                chassis: name.into(),
                model: name.into(),
                ..base.blueprint().clone()
            };
            assert_eq!(essence(&read_back(&blueprint).unwrap()), named(kept));
        }
    }
}

#[test]
fn every_kind_of_map_is_read_back_from_its_board_file() {
    for (kind, seed) in MapKind::ALL.into_iter().zip(0..) {
        let board = kind.generate(Size { width: 28, height: 22 }, Seed(seed));
        assert!(
            crate::megamek::board::parse(&board::text(&board)).unwrap() == board,
            "{kind:?}"
        );
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_boards_are_read_back_from_their_files() {
    let mut score = Score::default();
    let files = walkdir::WalkDir::new(reference::folder().join("megamek-2021/data/boards"))
        .into_iter()
        .flatten();
    for file in files.filter(|file| has_extension(file.path(), "board")) {
        let board = read_board(file.path()).unwrap();
        let again = crate::megamek::board::parse(&board::text(&board));
        score.check(again.is_ok_and(|again| again == board), || {
            file.path().display().to_string()
        });
    }
    score.require_percent("boards written", 100);
}

#[test]
fn a_name_never_steers_a_path_or_takes_anothers_file() {
    let (mut bundle, list) = (Bundle::default(), Path::new("out/Lance.mtf"));
    bundle.add(list.into(), String::new());
    let long = "ж".repeat(300);
    for name in [
        "../../up", "/etc/x", "a\\b", "A/B", "..", "NUL", "com1", "lance", "C:x?*\n", &long,
    ] {
        bundle.add_beside(list, name, "mtf", String::new());
    }
    let stems = [
        "Lance",
        "up",
        "etc x",
        "a b",
        "A B 2",
        "Unnamed",
        "NUL_",
        "com1_",
        "lance 2",
        "C x",
        &long[..100],
    ];
    assert_eq!(
        bundle.paths().collect::<Vec<_>>(),
        stems.map(|stem| PathBuf::from(format!("out/{stem}.mtf")))
    );
}

#[test]
fn an_earlier_export_is_told_from_a_strangers_file_and_a_failure_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let bundle_of = |files: &[(&str, &str)]| {
        let mut bundle = Bundle::default();
        files
            .iter()
            .for_each(|(name, text)| bundle.add(folder.path().join(name), text.to_string()));
        bundle
    };
    let (old, new) = ("# Written by Muster\nold", "# Written by Muster\nnew");
    bundle_of(&[
        ("same", old),
        ("earlier", old),
        ("table", "a,b\n1,2"),
        ("letter", "Dear all"),
    ])
    .write()
    .unwrap();
    let again = bundle_of(&[
        ("same", old),
        ("earlier", new),
        ("table", "a,b\n3,4"),
        ("letter", new),
        ("fresh", new),
    ]);
    let found: Vec<_> = again
        .replaces()
        .map(|(path, it)| (path.file_name().unwrap().to_str().unwrap(), it))
        .collect();
    use Occupant::*;
    assert_eq!(
        found,
        [
            ("earlier", EarlierExport),
            ("table", EarlierExport),
            ("letter", Stranger)
        ]
    );

    let error = bundle_of(&[("earlier", new), ("missing/file", new)])
        .write()
        .unwrap_err();
    assert!(error.to_string().contains("there is no such folder"), "{error}");
    assert_eq!(std::fs::read_to_string(folder.path().join("earlier")).unwrap(), old);
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}
