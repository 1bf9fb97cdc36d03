use super::*;
use crate::unit::{Item, Tech};

/// It must have one fault, which is that two things clash.
#[track_caller]
fn clashes(unit: Rig) {
    let faults = unit.budget().faults;
    assert!(matches!(faults[..], [Fault::Clash(..)]), "{faults:?}");
}

fn with_signature(system: &str) -> Rig {
    let mut mek = Rig::mek().without(LeftLeg, "Heat Sink");
    for location in Location::MEK.into_iter().filter(|&location| location != Head) {
        mek = mek.with_entries(location, system, 1);
    }
    mek.with_entries(LeftTorso, "Heat Sink", 2)
}

#[test]
fn some_systems_cannot_be_together() {
    let tsm = || Rig::mek().with_entries(LeftTorso, "Triple Strength Myomer", 6);
    tsm()
        .with_entries(RightTorso, "ISMASC", 3)
        .breaks(&["MASC and Triple Strength Myomer cannot be on the same unit."]);
    clashes(tsm().with_entries(RightTorso, "ISSuperCooledMyomer", 6));
    clashes(Rig::mek().with(LeftArm, "ISAES").with_entries(RightTorso, "ISMASC", 3));
    clashes(Rig::mek().with(LeftArm, "ISAES").with(Head, "ISTargeting Computer"));
    clashes(Rig::mek().with(LeftTorso, "Jump Jet").with(LeftTorso, "UMU"));
    clashes(Rig::tank().with(Body, "VehicleJumpJet").with(Left, "SponsonTurret"));
}

#[test]
fn a_signature_system_stands_alone() {
    let null = || with_signature("Mek Null Signature System");
    null().passes();
    clashes(null().with(Head, "ISC3SlaveUnit"));
    clashes(null().with(Head, "ISTargeting Computer"));
    clashes(null().with(LeftTorso, "ISGuardianECMSuite").armor(ArmorType::Stealth));
    with_signature("Mek Void Signature System").breaks(&["Void Signature System needs an ECM suite."]);
}

#[test]
fn a_unit_has_one_kind_of_network() {
    let c3i = || Rig::tank().with(Body, "ISC3iUnit");
    clashes(c3i().with(Body, "ISC3SlaveUnit"));
    clashes(c3i().with(Body, "ISC3MasterUnit"));
    let faults = c3i().with(Body, "ISC3iUnit").budget().faults;
    assert!(matches!(faults[..], [Fault::TooMany { most: 1, .. }]), "{faults:?}");
}

#[test]
fn stealth_armour_needs_an_ecm_suite() {
    let stealthy = || Rig::tank().armor(ArmorType::Stealth);
    stealthy().breaks(&["Stealth armour needs an ECM suite."]);
    stealthy().with(Body, "ISGuardianECMSuite").passes();
}

#[test]
fn some_items_need_their_kind_of_engine() {
    let fusion = || Rig::tank().hull(|hull| hull.engine = Engine::Fusion);
    fusion().with(Front, "Flamer").passes();
    Rig::tank()
        .with(Front, "Flamer")
        .breaks(&["Flamer needs a fusion or fission engine."]);
    fusion()
        .with(Body, "Extended Fuel Tank")
        .breaks(&["Extended Fuel Tank needs a combustion or fuel cell engine."]);
    let fission = Rig::mek().frame(|mek| mek.engine = Engine::Fission);
    let faults = fission.with(LeftArm, "Mek Taser").budget().faults;
    assert!(
        matches!(
            faults[..],
            [Fault::Needs {
                what: "a fusion engine",
                ..
            }]
        ),
        "{faults:?}"
    );
}

#[test]
fn fire_control_is_on_every_launcher_or_on_none() {
    let guided = || Rig::tank().with(Turret, "LRM 5").with(Turret, "ISArtemisIV");
    guided().passes();
    guided().with(Front, "ISStreakSRM2").passes();
    guided()
        .with(Front, "SRM 2")
        .breaks(&["The front needs one Artemis IV FCS for each launcher that can take it, which is 1, and has 0."]);
    let mixed = guided().file(|file| file.mixed_tech = true);
    clashes(mixed.with(Front, "SRM 2").with(Front, "CLArtemisV"));
    let faults = Rig::tank()
        .with(Turret, "MRM 10")
        .with(Front, "ISApollo")
        .budget()
        .faults;
    assert!(
        matches!(faults[..], [Fault::FireControl { .. }, Fault::FireControl { .. }]),
        "{faults:?}"
    );
}

#[test]
fn pods_are_for_omnis_and_for_what_can_be_taken_off() {
    Rig::mek()
        .with(Head, "Medium Laser (omnipod)")
        .breaks(&["Medium Laser is in a pod, which only an omni can carry."]);
    let omni = || Rig::mek().frame(|mek| mek.omni = true);
    omni().with(Head, "Medium Laser (omnipod)").passes();
    omni()
        .with_entries(LeftTorso, "ISMASC (omnipod)", 3)
        .breaks(&["MASC must be fixed, and cannot be in a pod."]);
}

#[test]
fn an_omni_that_marks_no_pods_has_all_that_can_be_in_pods() {
    let pods = |mek: Rig| -> Vec<String> {
        let design = mek.frame(|mek| mek.omni = true).design();
        let gear = design
            .parts()
            .iter()
            .filter(|part| part.location.is_torso() || part.location == LeftLeg);
        gear.filter(|part| design.is_pod(part))
            .map(|part| part.name.clone())
            .collect()
    };
    let mek = || {
        let mek = Rig::mek().frame(|mek| mek.heat_sinks = 11).with(LeftTorso, "Heat Sink");
        mek.with(LeftTorso, "Jump Jet").with_entries(RightTorso, "ISMASC", 3)
    };
    // Two of the three heat sinks in its slots came with the engine.
    assert_eq!(pods(mek()), ["Heat Sink", "Jump Jet"]);
    assert_eq!(pods(mek().with(RightTorso, "Flamer (omnipod)")), ["Flamer"]);
    let plain = mek().design();
    assert!(!plain.parts().iter().any(|part| plain.is_pod(part)));
}

#[test]
fn an_unknown_item_is_illegal() {
    Rig::mek()
        .with(Head, "Death Ray")
        .breaks(&["\"Death Ray\" is not an item that Muster knows."]);
}

#[test]
fn a_weapon_should_have_ammunition_unless_it_holds_its_own() {
    Rig::tank().with(Front, "SRM 2").warns("SRM 2 has no ammunition.");
    let fed = Rig::tank().with(Front, "SRM 2").with(Body, "IS Ammo SRM-2 Inferno");
    assert_eq!(fed.with(Front, "RL10").with(Front, "ISSRM4OS").budget().warnings, []);
}

#[test]
fn nothing_is_more_than_five_years_younger_than_the_design() {
    let mek = |year| Rig::mek().edit(|mek| mek.year = year);
    // The Inner Sphere's first light PPCs were made in 3064.
    mek(3059).with(LeftArm, "Light PPC").passes();
    mek(3058)
        .with(LeftArm, "Light PPC")
        .breaks(&["Light PPC was introduced in 3064, too late for a design of 3058."]);
    mek(3025)
        .frame(|mek| mek.omni = true)
        .breaks(&["Omni technology was introduced in 3052, too late for a design of 3025."]);
    let faults = mek(3025).armor(ArmorType::HeavyFerro).budget().faults;
    assert!(matches!(faults[..], [Fault::TooEarly { .. }]), "{faults:?}");
    // Extinction is not tested.
    mek(3000).with(LeftArm, "ISERLargeLaser").passes();
    let early_ammo = mek(3025).with(LeftTorso, "IS Precision Ammo AC/5").budget();
    assert!(early_ammo.is_legal() && matches!(early_ammo.warnings[..], [Fault::TooEarly { .. }]));
}

#[test]
fn ammunition_that_never_became_common_is_not_standard() {
    let loaded = |level| {
        let tank = Rig::tank().edit(|tank| tank.tech = Tech::Clan);
        tank.with(Body, "Clan Ammo SC Mortar-4")
            .file(|file| file.rules_level = level)
    };
    loaded(RulesLevel::Advanced).passes();
    let faults = loaded(RulesLevel::Standard).budget().faults;
    assert!(matches!(faults[..], [Fault::AboveLevel(_)]), "{faults:?}");
}

#[test]
fn the_other_tech_bases_equipment_needs_a_mixed_design() {
    let armed = || Rig::mek().with(Head, "CLERMediumLaser");
    armed().breaks(&["ER Medium Laser is Clan technology, and the design is not of mixed technology."]);
    armed().file(|file| file.mixed_tech = true).passes();
    let clan = Rig::tank().edit(|tank| tank.tech = Tech::Clan);
    clan.hull(|hull| hull.engine = Engine::Light)
        .breaks(&["Light engine is Inner Sphere technology, and the design is not of mixed technology."]);
}

#[test]
fn a_supercharger_is_either_sides() {
    let clan = Rig::tank().edit(|tank| tank.tech = Tech::Clan);
    clan.with(Body, "Supercharger").passes();
}

#[test]
fn the_clans_have_no_fission_engine() {
    let clan = Rig::tank().edit(|tank| tank.tech = Tech::Clan);
    clan.hull(|hull| hull.engine = Engine::Fission)
        .breaks(&["Fission engine is Inner Sphere technology, and the design is not of mixed technology."]);
}

#[test]
fn the_table_of_rules_names_items_by_their_first_keys() {
    let rows: Vec<(Rule, Vec<String>)> = ron::from_str(include_str!("../../../../assets/construction.ron")).unwrap();
    for key in rows.iter().flat_map(|(_, keys)| keys) {
        assert_eq!(Item::with_key(key).key(), key);
    }
}
