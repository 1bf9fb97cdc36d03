//! Every format that there has been, and those to come.

use super::*;

#[test]
fn damage_is_saved_by_name() {
    let mut campaign = lance(1);
    let design = Catalogue::built_in().named("Rampart Tank").unwrap().clone();
    let mut condition = design.fresh().clone();
    let cannon = design.parts().iter().find(|part| part.name == "AC/10").unwrap();
    condition.hit(&design, cannon.slots.iter().next().unwrap());
    condition.set_shots(design.bins().nth(1).unwrap().0, 4);
    condition.set_armor(Location::Turret, false, 3);
    add_machine(&mut campaign, design, condition);

    let text = to_text(&campaign).unwrap();
    let saved = r#"(armor: {Turret: 3}, hits: [Gear(Turret, "Autocannon/10", 1)], ammo: [(Gear(Body, "IS Ammo AC/10", 2), 4)])"#;
    assert!(text.contains(saved), "{text}");
    let fault = from_text(&text.replace(r#""Autocannon/10", 1)"#, r#""Autocannon/10", 2)"#))
        .unwrap_err()
        .to_string();
    assert!(
        fault.contains(r#"the Rampart Tank has no "Autocannon/10" number 2 in Turret"#),
        "{fault}"
    );
}

#[test]
fn any_damage_to_any_built_in_design_comes_back_the_same() {
    let mut campaign = lance(1);
    let mut dice = Dice::new(Seed(1));
    for design in Catalogue::built_in().designs() {
        add_machine(&mut campaign, design.clone(), random_damage(design, &mut dice));
    }
    assert_eq!(from_text(&to_text(&campaign).unwrap()).unwrap(), campaign);
}

fn random_damage(design: &Design, dice: &mut Dice) -> Condition {
    let mut condition = design.fresh().clone();
    for (id, bin) in design.bins() {
        condition.set_shots(id, dice.below(usize::from(bin.shots) + 1) as u16);
    }
    for slot in design.hittable().iter() {
        if dice.percent(25) {
            condition.hit(design, slot);
        }
    }
    for location in design.locations() {
        match dice.below(8) {
            0 => condition.destroy_location(design, location),
            1 => condition.flood(design, location),
            2 => condition.set_armor(location, true, 0),
            3 => condition.set_armor(location, false, 0),
            _ => {}
        }
    }
    condition.set_mp_lost(design, dice.below(2) as u8);
    condition
}

#[test]
fn the_folder_that_a_campaign_draws_on_is_saved() {
    let mut campaign = lance(1);
    for source in [
        DesignSource::Folder("games/Mek HQ".into()),
        DesignSource::Unknown,
        DesignSource::BuiltIn,
    ] {
        campaign.set_design_source(source.clone());
        assert_eq!(
            *from_text(&to_text(&campaign).unwrap()).unwrap().design_source(),
            source
        );
    }
}

/// As the program that brings the next format will do it.
#[test]
fn the_original_is_kept_when_a_later_format_first_takes_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.ron");
    let next = VERSION + 1;
    save(&lance(1), &path).unwrap();
    let original = fs::read(&path).unwrap();
    for turn in ["first", "second"] {
        let text = format!("(version: {next}, {turn}: ())");
        replace(Pending::write(text.as_bytes(), &path).unwrap(), next).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert_eq!(
        fs::read(folder.path().join(format!("old (format {VERSION}).ron"))).unwrap(),
        original
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_newer_format_is_neither_opened_nor_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("future.ron");
    let relabelled = to_text(&lance(1))
        .unwrap()
        .replacen(&format!("version: {VERSION}"), "version: 99", 1);
    for text in [
        &relabelled,
        "MusterSave(version: 99, campaign: Other(1))",
        "(version: 99; nothing that we know",
    ] {
        fs::write(&path, text).unwrap();
        assert!(load(&path).unwrap_err().to_string().contains("newer Muster (format 99"));
        assert!(matches!(
            save(&lance(1), &path).unwrap_err().fault,
            SaveFault::Newer(99)
        ));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
