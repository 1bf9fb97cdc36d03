use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::megamek::{design_from, reference};

const STILT: &str = include_str!("../../../tests/fixtures/Stilt ST-1.mtf");

fn write(path: &Path, contents: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, contents).unwrap();
}

/// The installation is `mekhq` in the folder that is returned, and each file holds the text beside its name.
fn installation(files: &[(&str, &str)]) -> (TempDir, PictureFolder) {
    let outside = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        write(&outside.path().join("mekhq/data/images").join(name), contents);
    }
    let folder = PictureFolder::open(&outside.path().join("mekhq")).unwrap();
    (outside, folder)
}

/// It is a light Mek.
fn mek(chassis: &str, model: &str) -> SpriteQuery {
    let text = STILT.replace("Stilt", chassis).replace("ST-1", model);
    SpriteQuery::of(&design_from("mek.mtf", text.as_bytes()).unwrap())
}

#[test]
fn a_sprite_is_found_by_its_model_then_its_chassis_then_its_kind() {
    let set = "# exact \"Stilt ST-2\" \"comment.png\"\n\
        exact \"default_light\" \"light.png\"\n\
        chassis \"STILT\" \"first.png\"\n\
        exact \"stilt st-1\" \"open quote.png\r\n\
        nonsense\n\
        include more.txt\n";
    let more = "chassis \"Stilt\" \"\"last.png\" # the later line holds\ninclude \"mekset.txt\"\ninclude last.txt";
    let (_files, folder) = installation(&[("units/mekset.txt", set), ("units/more.txt", more)]);
    let sprites = |chassis, model| folder.sprites_for(&mek(chassis, model));
    assert_eq!(sprites("Stilt", "ST-1"), ["open quote.png", "last.png", "light.png"]);
    assert_eq!(sprites("Stilt", "ST-2"), ["last.png", "light.png"]);
    assert_eq!(sprites("Wader", "W-1"), ["light.png"]);
}

#[test]
fn a_path_may_differ_in_case_and_in_its_slashes() {
    let (_files, folder) = installation(&[("units/meks/Stilt.png", "a stilt")]);
    assert_eq!(folder.read(PictureShelf::Units, "MEKS\\stilt.PNG").unwrap(), b"a stilt");
    assert_eq!(folder.read(PictureShelf::Units, "meks/wader.png"), None);
}

#[test]
fn no_path_leads_out_of_the_folder() {
    let (outside, folder) = installation(&[("portraits/Ana.png", "Ana")]);
    let letter = outside.path().join("letter.png");
    write(&letter, "private");
    let mut paths = vec![
        "../../../../letter.png",
        "..\\..\\..\\..\\letter.png",
        letter.to_str().unwrap(),
    ];
    #[cfg(unix)]
    {
        let portraits = outside.path().join("mekhq/data/images/portraits");
        std::os::unix::fs::symlink(&letter, portraits.join("link.png")).unwrap();
        std::os::unix::fs::symlink(outside.path(), portraits.join("out")).unwrap();
        paths.extend(["link.png", "out/letter.png", "OUT/LETTER.PNG"]);
    }
    for path in paths {
        assert_eq!(folder.read(PictureShelf::Portraits, path), None, "{path}");
    }
    assert_eq!(folder.read(PictureShelf::Portraits, "Ana.png").unwrap(), b"Ana");
}

#[test]
fn a_file_over_four_megabytes_is_not_read() {
    let largest = "x".repeat(4 << 20);
    let too_large = format!("{largest}x");
    let (_files, folder) = installation(&[("camo/a.png", &largest), ("camo/b.png", &too_large)]);
    assert!(folder.read(PictureShelf::Camouflage, "a.png").is_some());
    assert!(folder.read(PictureShelf::Camouflage, "b.png").is_none());
}

#[test]
fn camouflage_is_listed_and_an_emblem_is_found_by_its_file_or_its_name() {
    let (_files, folder) = installation(&[
        ("camo/Desert/Dune.jpg", ""),
        ("camo/Arctic.PNG", ""),
        ("camo/._Arctic.png", ""),
        ("camo/notes.txt", ""),
        ("universe/factions/logo_herons_march.png", ""),
        ("universe/factions/logo_crane_league.png", ""),
    ]);
    assert_eq!(folder.camouflage(), ["Arctic.PNG", "Desert/Dune.jpg"]);
    assert_eq!(
        folder.emblems_for(Some("Minor/Herons.png"), "Heron March"),
        ["Minor/Herons.png", "logo_herons_march.png"]
    );
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_sprites_and_emblems_are_found() {
    let folder = PictureFolder::open(&reference::folder().join("mekhq-2025")).unwrap();
    let best = |chassis, model| folder.sprites_for(&mek(chassis, model))[0];
    assert_eq!(best("Mad Cat (Timber Wolf)", "A"), "meks/MadCat_A.png");
    assert_eq!(best("Mad Cat (Timber Wolf)", "Prime"), "meks/MadCat.png");
    // The line of this one leaves its last quote open.
    assert_eq!(best("Fafnir", "FNR-5B"), "meks/Fafnir_5B.png");
    assert_eq!(best("Stilt", "ST-1"), "defaults/default_light.png");
    assert_eq!(folder.camouflage().len(), 12);
    let emblems = folder.emblems_for(Some("Clan/Clan Hell's Horses.png"), "Clan Hell's Horses");
    assert!(emblems.contains(&"logo_clan_hells_horses.png"));
}
