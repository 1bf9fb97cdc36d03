//! The table's names, and the items that no published design uses. The expected figures are MegaMek 0.49.3's.

use std::collections::BTreeSet;
use std::path::Path;

use super::{ITEMS, Item, LONGEST_KEY, normalized};
use crate::megamek::read_design;
use crate::money::CBills;
use crate::unit::ammo::{Ammo, AmmoFamily, Load, Seeker};
use crate::unit::{Capabilities, Design, ItemRole, Tech};

fn item(name: &str) -> &'static Item {
    Item::named(name, Tech::InnerSphere).unwrap_or_else(|| panic!("{name} is not known"))
}

fn ammo(name: &str) -> Ammo {
    match item(name).role {
        ItemRole::Ammo(ammo) => ammo,
        _ => panic!("{name} is not ammunition"),
    }
}

fn fixture(name: &str) -> Design {
    read_design(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

#[test]
fn every_key_finds_its_own_item() {
    for own in ITEMS.iter() {
        for key in &own.keys {
            assert!(key.is_ascii() && normalized(key).len() < LONGEST_KEY, "{key}");
            assert!(item(key) == own, "{key} finds {}", item(key).keys[0]);
        }
    }
}

#[test]
fn a_name_without_a_tech_base_takes_the_units_own() {
    let damage = |tech| match &Item::named("er medium laser", tech).unwrap().role {
        ItemRole::Weapon(weapon) => weapon.damage,
        role => panic!("{role:?}"),
    };
    assert_eq!(damage(Tech::InnerSphere), 5);
    assert_eq!(damage(Tech::Clan), 7);
}

#[test]
fn every_weapon_that_needs_ammunition_has_a_standard_kind() {
    let mut standard = BTreeSet::new();
    for item in ITEMS.iter() {
        if let ItemRole::Ammo(ammo) = item.role
            && ammo.is_standard()
        {
            standard.insert(ammo.feeds);
        }
    }
    for item in ITEMS.iter() {
        if let Some(family) = item.role.ammo_family() {
            assert!(standard.contains(&family), "{}", item.keys[0]);
        }
    }
}

#[test]
fn a_munition_has_its_own_shots_value_and_price() {
    use AmmoFamily::*;
    for (key, family, shots, bv, price) in [
        ("IS Ammo LRM-15 Semi-guided", Lrm(15), 8, 17.0, 90_000),
        ("IS Ammo LRM-10 Heat-Seeking", Lrm(10), 6, 5.5, 60_000),
        ("Clan Ammo SRM-6 (Clan) Inferno", Srm(6), 15, 7.0, 13_500),
        ("IS Ammo MML-5 SRM Tandem-Charge", Mml(5), 10, 6.0, 135_000),
        ("IS Precision Ammo AC/20", Autocannon(20), 2, 22.0, 60_000),
        ("IS Caseless Ammo AC/5", Autocannon(5), 40, 9.0, 6_750),
        ("CLIMPPrecision AmmoAC10", ImprovedAutocannon(10), 5, 15.0, 6_000),
        ("ISArrowIVLaser InhibitingAmmo", ArrowIv, 5, 30.0, 40_000),
        ("Copperhead Long Tom Ammo", LongTom, 5, 46.0, 15_000),
    ] {
        assert_eq!(item(key).keys[0], key);
        assert_eq!((ammo(key).feeds, ammo(key).shots), (family, shots), "{key}");
        assert_eq!((item(key).bv, item(key).price), (bv, CBills(price)), "{key}");
        assert_eq!((item(key).tons, item(key).slots), (1.0, 1), "{key}");
    }
}

#[test]
fn a_munition_is_found_beside_any_name_of_its_base() {
    for (name, first_key) in [
        ("ISLRM15 Ammo - Semi-guided", "IS Ammo LRM-15 Semi-guided"),
        ("IS Semi-guided Ammo LRM-15", "IS Ammo LRM-15 Semi-guided"),
        ("IS Ammo AC/5 - Precision", "IS Precision Ammo AC/5"),
        ("ISArrowIV Ammo (HO)", "ISArrowIVHomingAmmo"),
        ("ISSniper Smoke Ammo", "Smoke Sniper Ammo"),
    ] {
        assert_eq!(item(name).keys[0], first_key);
    }
    assert!(Item::named("IS Ammo LRM-15 Precision", Tech::InnerSphere).is_none());
    assert!(Item::named("IS Ammo LRM-15 Artemis V-capable", Tech::InnerSphere).is_none());
}

#[test]
fn a_munition_keeps_its_bases_missiles_and_adds_its_own_rule() {
    let guided = ammo("IS Ammo MML-7 SRM Narc-capable");
    assert!(matches!(guided.load, Load::Missiles { damage: 2, .. }));
    assert_eq!((guided.seeks, guided.special), (Seeker::Narc, false));
    assert_eq!(ammo("CLArrowIVHomingAmmo").load, Load::Homing);
    assert!(ammo("IS Ammo SRM-4 Smoke").special);
}

#[test]
fn a_launcher_with_only_special_ammunition_fires() {
    let design = fixture("special-ammo.mtf");
    let (id, launcher) = design.guns().next().unwrap();
    assert!(Capabilities::of(&design, design.fresh()).can_fire(id));
    assert_eq!(launcher.attacks[0].shots_left(design.fresh()), Some(16));
    assert_eq!((design.value().0, design.price()), (774, CBills(3_344_500)));
    assert_eq!(design.unmodelled(), [""; 0]);
}

#[test]
fn each_kind_of_ammunition_says_what_it_does() {
    let effect = |name| item(name).role.munition_effect();
    assert_eq!([effect("IS Ammo SRM-6"), effect("SRM 6")], [None; 2]);
    for (name, words) in [
        ("IS Ammo MML-5 SRM Inferno", "Heats Meks"),
        ("IS Precision Ammo AC/5", "up to 2"),
        ("IS Ammo SG Mortar-2", "TAG"),
        ("IS Ammo LRM-5 Narc-capable", "Narc"),
        ("IS Ammo SRM-4 Smoke", "not played"),
    ] {
        assert!(effect(name).is_some_and(|effect| effect.contains(words)), "{name}");
    }
}

#[test]
fn a_platoon_is_armed_with_a_rifle_that_no_published_one_carries() {
    let design = fixture("platoon-weapon.blk");
    let (_, rifles) = design.guns().next().unwrap();
    let rifle = rifles.attacks[0].small_arm.unwrap();
    assert_eq!((rifle.damage, rifle.range), (0.26, 2));
    assert_eq!(item("Magna Laser Rifle").bv, 1.33);
    assert_eq!((design.value().0, design.published_price()), (82, CBills(2_168_871)));
}

#[test]
fn battle_armor_is_worth_more_for_each_shot_that_it_carries() {
    // Defence is 26 * 1.1 = 28.6, the launcher 21, and each shot 3 * 20 kg / 1,000 kg = 0.06.
    // The speed factor is 0.65, and that for four suits is 5.2.
    assert_eq!(fixture("suit-ammo-4.blk").value().0, 221);
    assert_eq!(fixture("suit-ammo-16.blk").value().0, 223);
}
