//! Which designs get a unit file, and under what name.

use super::*;
use crate::megamek::Folder;
use crate::unit::{Authorship, Origin};

/// A built-in design under another name and authorship.
fn design(like: &str, model: &str, authorship: Authorship) -> Arc<Design> {
    changed(like, |blueprint| {
        blueprint.chassis = "Own".into();
        blueprint.model = model.into();
        blueprint.authorship = authorship;
    })
}

fn folder_of(designs: &[&Arc<Design>]) -> Catalogue {
    let official = designs.iter().map(|&design| (design.clone(), Origin::Official.into()));
    Catalogue::with(official.collect(), &[])
}

fn unit_files(catalogue: &Catalogue, designs: &[&Arc<Design>]) -> Vec<String> {
    let exported = ExportedDesigns::new(catalogue, designs.iter().map(|&design| &**design));
    let mut bundle = ExportFiles::default();
    exported.add_files(&mut bundle, Path::new("list.mul"));
    file_names(&bundle)
}

#[test]
fn with_no_folder_only_built_in_and_custom_designs_get_files() {
    let published = design("Pipit PP-1", "P", Authorship::Published);
    let custom = design("Pipit PP-1", "C", Authorship::Custom);
    let unrecorded = design("Pipit PP-1", "U", Authorship::Unrecorded);
    let designs = [&published, &custom, &unrecorded, built_in("Rampart Tank"), &custom];
    assert_eq!(
        unit_files(Catalogue::built_in(), &designs),
        ["Own C.mtf", "Rampart Tank.blk"]
    );
    assert!(!list_of(&[listed(1, &published, published.fresh())]).contains("construction_data"));
}

#[test]
fn the_advice_names_the_designs_of_an_old_save_that_megamek_is_presumed_to_have() {
    let advice = |authorship| {
        let design = design("Pipit PP-1", "U", authorship);
        ExportedDesigns::new(Catalogue::built_in(), [&*design]).advice()
    };
    assert!(advice(Authorship::Published).is_empty());
    let presumed = advice(Authorship::Unrecorded);
    assert_eq!(presumed.len(), 1);
    assert!(presumed[0].contains("by name alone: Own U.") && presumed[0].contains("--data"));
}

#[test]
fn with_a_folder_a_design_gets_a_file_if_the_folder_lacks_it() {
    for authorship in [Authorship::Published, Authorship::Custom, Authorship::Unrecorded] {
        let installed = design("Pipit PP-1", "A", authorship);
        let lacking = design("Pipit PP-1", "B", authorship);
        assert_eq!(
            unit_files(&folder_of(&[&installed]), &[&installed, &lacking]),
            ["Own B.mtf"]
        );
    }
}

#[test]
fn a_built_in_design_gets_its_file_even_if_the_folder_has_an_earlier_export_of_it() {
    let earlier_export = changed("Banteng Prime", |mek| mek.authorship = Authorship::Published);
    let folder = folder_of(&[&earlier_export]);
    assert_eq!(unit_files(&folder, &[built_in("Banteng Prime")]), ["Banteng Prime.mtf"]);
}

#[test]
fn a_design_whose_name_is_anothers_is_numbered() {
    let installed = design("Pipit PP-1", "A", Authorship::Custom);
    let its_namesake = design("Whippet WP-2", "A", Authorship::Custom);
    let mek = design("Pipit PP-1", "B", Authorship::Custom);
    let tank = design("Rampart Tank", "B", Authorship::Custom);
    assert_eq!(
        unit_files(&folder_of(&[&installed]), &[&installed, &its_namesake, &mek, &tank]),
        ["Own A (2).mtf", "Own B.mtf", "Own B (2).blk"]
    );
    // The published one keeps the name, wherever it stands in the list.
    let published = design("Pipit PP-1", "A", Authorship::Published);
    assert_eq!(
        unit_files(Catalogue::built_in(), &[&its_namesake, &published]),
        ["Own A (2).mtf"]
    );
}

#[test]
fn a_design_remembers_through_a_save_whether_it_was_megameks_or_the_players() {
    let folder = tempfile::tempdir().unwrap();
    for (place, model) in [("meks", "P"), ("unofficial", "F"), ("customs", "C")] {
        let place = folder.path().join("data/mekfiles").join(place);
        let file = file_of(design("Pipit PP-1", model, Authorship::Custom).blueprint());
        std::fs::create_dir_all(&place).unwrap();
        std::fs::write(place.join("unit.mtf"), file.text).unwrap();
    }
    let read = Folder::read(folder.path(), &|_| std::ops::ControlFlow::Continue(())).unwrap();
    let designs = ["Own P", "Own F", "Own C"].map(|name| read.library.catalogue().named(name).unwrap().clone());
    let (campaign, top) = super::lists::campaign_with(&designs);
    let save = folder.path().join("save.ron");
    crate::save::save(&campaign, &save).unwrap();

    let export = formation(&crate::save::load(&save).unwrap(), top, Path::new("list.mul"));
    assert_eq!(file_names(&export.files), ["list.mul", "Own C.mtf"]);
}

#[test]
fn the_built_in_designs_of_a_save_of_format_1_get_files() {
    let campaign = crate::save::load(Path::new("tests/saves/format-1.ron")).unwrap();
    let machines = campaign.roster().machines();
    let names: std::collections::BTreeSet<_> = machines.map(|(_, machine)| machine.design.name()).collect();
    let export = formation(&campaign, Toe::ROOT, Path::new("list.mul"));
    assert_eq!(export.files.paths().count(), 1 + names.len());
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_save_of_published_designs_is_exported_with_no_unit_files() {
    let path = crate::megamek::reference::folder().join("saves/format-1/clan-published.ron");
    let campaign = crate::save::load(&path).unwrap();
    let export = formation(&campaign, Toe::ROOT, Path::new("list.mul"));
    assert!(export.units > 0);
    assert_eq!(file_names(&export.files), ["list.mul"]);
}
