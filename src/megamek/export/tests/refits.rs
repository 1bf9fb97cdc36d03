//! Random refits written as unit files.

use std::collections::BTreeSet;

use super::unit_files::essence;
use super::*;
use crate::dice::Dice;
use crate::megamek::reference::DESIGNS_2021;
use crate::megamek::{design_from, unit_file};
use crate::sweep::sample_or_full;
use crate::unit::{Component, Draft, Motion, RulesLevel, StructureType, Tech, random_refit};

/// Makes so many legal refits of these designs, and checks that each is read back from its file as it was.
fn refits_of(designs: &[&Arc<Design>], count: u64, seed: Seed) -> Vec<Design> {
    let mut dice = Dice::new(seed);
    let mut refits = Vec::new();
    for _ in 0..count * 20 {
        let base = dice.pick(designs).unwrap();
        let Some(refit) = random_refit(base, &mut dice) else {
            continue;
        };
        let file = unit_file(&refit);
        let again = design_from(&file.file_name, file.text.as_bytes()).unwrap();
        assert_eq!(essence(&again), essence(&refit), "{}", file.text);
        assert_eq!(
            (again.value(), again.price()),
            (refit.value(), refit.price()),
            "{}",
            file.text
        );
        let budget = again.budget().unwrap();
        assert_eq!([budget.faults, budget.warnings], [[], []], "{}", file.text);
        refits.push(refit);
        if refits.len() as u64 == count {
            return refits;
        }
    }
    panic!("only {} random refits were legal", refits.len());
}

fn built_in_machines() -> Vec<&'static Arc<Design>> {
    let designs = Catalogue::built_in().designs().iter();
    designs.filter(|design| design.budget().is_some()).collect()
}

#[test]
fn random_refits_of_built_in_designs_are_read_back_from_their_files() {
    let refits = refits_of(&built_in_machines(), sample_or_full(80, 1_000), Seed(1));
    let kinds: BTreeSet<_> = refits
        .iter()
        .map(|refit| (refit.kind(), refit.is_omni(), refit.motion() == Motion::Vtol))
        .collect();
    assert_eq!(kinds.len(), 4, "Meks, OmniMeks, ground vehicles and VTOLs: {kinds:?}");
}

/// If `MUSTER_REFITS` names a folder, the files are left there for MegaMek, each with its Battle Value in its name.
#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_refitted_at_random_are_read_back_from_their_files() {
    let is_common = |design: &&Arc<Design>| {
        let level = design.blueprint().construction.as_ref().map(|file| file.rules_level);
        level <= Some(RulesLevel::Standard) && design.budget().is_some()
    };
    let official = DESIGNS_2021.iter().filter(|(path, _)| !path.starts_with("unofficial"));
    let published: Vec<_> = official.map(|(_, design)| design).filter(is_common).collect();
    let mut refits = refits_of(&published, sample_or_full(800, 2_400), Seed(2));
    refits.extend(refits_of(&built_in_machines(), sample_or_full(200, 600), Seed(3)));
    if let Some(folder) = std::env::var_os("MUSTER_REFITS") {
        for (number, refit) in refits.iter().enumerate() {
            let file = unit_file(refit);
            let name = format!("{number:04} BV{} {}", refit.value().0, file.file_name);
            std::fs::write(Path::new(&folder).join(name), file.text).unwrap();
        }
    }
}

#[test]
fn a_unit_file_has_a_name_that_is_safe_in_a_path() {
    let design = changed("Maul ML-1", |mek| mek.model = "../ML:2".into());
    assert_eq!(unit_file(&design).file_name, "Maul ML 2.mtf");
    assert_eq!(unit_file(built_in("Midge VTOL")).file_name, "Midge VTOL.blk");
}

#[test]
fn pod_marks_are_written_as_megamek_reads_them() {
    let mek = changed("Banteng Prime", |mek| {
        gear_in(mek, Location::LeftLeg).push("CLERSmallLaser (omnipod) (R)".into());
    });
    assert!(unit_file(&mek).text.contains("\nCLERSmallLaser (R) (OMNIPOD)\n"));
    let tank = changed("Rampart Tank", |tank| {
        gear_in(tank, Location::Body).push("Cargo (omnipod) (size 2)".into());
    });
    assert!(unit_file(&tank).text.contains("\nCargo:OMNI:SIZE:2.0\n"));
    for design in [mek, tank] {
        let file = unit_file(&design);
        let again = design_from(&file.file_name, file.text.as_bytes()).unwrap();
        assert_eq!(again.blueprint().gear().filter(|(_, gear)| gear.marks.pod).count(), 1);
    }
}

#[test]
fn a_clan_meks_composite_structure_is_written_as_the_inner_spheres() {
    let mut margay = Draft::of(built_in("Margay Prime"), 3145).unwrap();
    let composite = Component::Structure(StructureType::Composite, Tech::InnerSphere);
    margay.set_component(composite).unwrap();
    let text = unit_file(&margay.finish("C").unwrap()).text;
    assert!(text.contains("\nStructure:IS Composite\n") && text.contains("Mixed (Clan Chassis)"));
}
