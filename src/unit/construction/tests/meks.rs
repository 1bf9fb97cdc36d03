use super::*;
use crate::unit::{Cockpit, Gyro, StructureType};

fn industrial() -> Rig {
    Rig::mek().frame(|mek| mek.structure = StructureType::Industrial)
}

/// Its engine is a 240, which holds nine heat sinks.
fn primitive() -> Rig {
    let mek = Rig::mek().armor(ArmorType::Primitive).without(LeftLeg, "Heat Sink");
    mek.with(LeftLeg, "Heat Sink").frame(|mek| {
        mek.cockpit = Cockpit::Primitive;
        mek.rating = Some(240);
    })
}

fn with_jets(jet: &str, in_each_side: usize) -> Rig {
    let mut mek = Rig::mek();
    for side in [LeftTorso, RightTorso].repeat(in_each_side) {
        mek = mek.with(side, jet);
    }
    mek
}

#[test]
fn a_bare_mek_has_the_weights_and_the_slots_of_the_tables() {
    let budget = Rig::mek().budget();
    let weights = [Weighed::Engine, Weighed::Structure, Weighed::Gyro, Weighed::Controls];
    assert_eq!(weights.map(|part| budget.weights[part].0), [8.5, 5.0, 2.0, 3.0]);
    assert_eq!((budget.weight(), budget.spare()), (Tons(18.5), Tons(31.5)));
    assert_eq!(budget.free_slots(), 47 - 2);
    assert_eq!(Rig::of("Dray DR-4Q").stripped().budget().free_slots(), 35);
    assert_eq!([budget.faults, budget.warnings], [[], []]);
}

#[test]
fn structures_gyros_and_cockpits_weigh_by_their_kinds() {
    use StructureType::*;
    for (structure, tons) in [
        (EndoSteel, 2.5),
        (EndoComposite, 4.0),
        (Composite, 2.5),
        (Industrial, 10.0),
    ] {
        let mek = Rig::mek().frame(|mek| mek.structure = structure);
        assert_eq!(mek.weighs(Weighed::Structure), tons, "{structure:?}");
    }
    for (gyro, tons) in [(Gyro::Xl, 1.0), (Gyro::Compact, 3.0), (Gyro::HeavyDuty, 4.0)] {
        assert_eq!(Rig::mek().frame(|mek| mek.gyro = gyro).weighs(Weighed::Gyro), tons);
    }
    for (cockpit, tons) in [
        (Cockpit::Small, 2.0),
        (Cockpit::Torso, 4.0),
        (Cockpit::CommandConsole, 6.0),
    ] {
        let mek = Rig::mek().frame(|mek| mek.cockpit = cockpit);
        assert_eq!(mek.weighs(Weighed::Controls), tons);
    }
}

#[test]
fn an_engine_that_burns_fuel_needs_amplifiers_and_pays_for_every_sink() {
    let mek = || {
        let mek = industrial().with(LeftArm, "PPC").with(RightArm, "Medium Laser");
        mek.frame(|mek| mek.engine = Engine::Combustion)
    };
    assert_eq!(mek().weighs(Weighed::PowerAmplifiers), 1.0);
    assert_eq!(mek().weighs(Weighed::HeatSinks), 10.0);
}

#[test]
fn an_armoured_component_weighs_half_a_ton_a_slot() {
    assert_eq!(Rig::mek().with(LeftArm, "PPC (armored)").weighs(Weighed::Other), 1.5);
}

#[test]
fn the_engine_and_the_gyro_must_fill_their_slots() {
    let xl = Rig::mek().frame(|mek| mek.engine = Engine::Xl);
    xl.with_entries(LeftTorso, "Engine", 3)
        .with_entries(RightTorso, "Engine", 2)
        .breaks(&["The engine must fill 3 slots in the right torso, and fills 2."]);
    Rig::mek()
        .without(CenterTorso, "Gyro")
        .breaks(&["The gyro must fill 4 slots in the centre torso, and fills 0."]);
    Rig::mek()
        .frame(|mek| mek.gyro = Gyro::Xl)
        .warns("The gyro must fill 6 slots in the centre torso, and fills 4.");
}

#[test]
fn heat_sinks_fill_the_engine_first_and_then_need_slots() {
    let with_sinks = |count| Rig::mek().frame(|mek| mek.heat_sinks = count);
    with_sinks(8)
        .without(LeftLeg, "Heat Sink")
        .breaks(&["It needs at least 10 heat sinks."]);
    with_sinks(13).breaks(&["Its engine cannot hold all its heat sinks, so 3 more must be in slots."]);
    let unfilled = || with_sinks(10).with(RightLeg, "Heat Sink");
    unfilled().breaks(&["Its engine has room for 1 of the heat sinks that are in slots, and must be filled first."]);
    unfilled().frame(|mek| mek.omni = true).passes();
}

#[test]
fn an_omnimeks_engine_holds_only_the_sinks_of_its_chassis() {
    let mek = || Rig::of("Margay Prime");
    mek().passes();
    // Its engine has room for 14 of its 15.
    mek()
        .verbatim("Base Chassis Heat Sinks", "12")
        .breaks(&["Its engine cannot hold all its heat sinks, so 2 more must be in slots."]);
}

#[test]
fn armour_is_at_most_twice_the_structure_and_nine_on_the_head() {
    Rig::mek().armored(Head, 9, 0).armored(LeftTorso, 18, 6).passes();
    Rig::mek().armored(Head, 10, 0).armored(LeftTorso, 18, 7).breaks(&[
        "The head has 10 points of armour, and can carry 9.",
        "The left torso has 25 points of armour, and can carry 24.",
    ]);
}

#[test]
fn jumping_is_within_walking_or_with_improved_jets_running() {
    with_jets("Jump Jet", 2).passes();
    with_jets("Jump Jet", 3).breaks(&["It has 6 jumping MP, and its speed allows 4."]);
    with_jets("Improved Jump Jet", 3).passes();
    with_jets("Improved Jump Jet", 4).breaks(&["It has 8 jumping MP, and its speed allows 6."]);
}

#[test]
fn jets_are_of_one_kind_and_need_a_reactor() {
    with_jets("Jump Jet", 1)
        .with(CenterTorso, "Improved Jump Jet")
        .warns("Jump Jet and Improved Jump Jet cannot be on the same unit.");
    with_jets("Jump Jet", 1)
        .frame(|mek| mek.engine = Engine::Combustion)
        .warns("Jump Jet needs a fusion or fission engine.");
}

#[test]
fn some_items_have_their_places() {
    for (location, item, sentence) in [
        (LeftArm, "Jump Jet", "left arm: it must be in a torso or a leg."),
        (RightLeg, "ISCASE", "right leg: it must be in a torso."),
        (LeftTorso, "ISAntiPersonnelPod", "left torso: it must be in a leg."),
        (LeftTorso, "Supercharger", "it must be with a slot of the engine."),
        (LeftTorso, "Ejection Seat (Industrial Mech)", "it must be in the head."),
        (LeftTorso, "Combine", "it must be in an arm, or in a quad's side torso."),
    ] {
        let faults = Rig::mek().with(location, item).budget().faults;
        assert!(
            faults.len() == 1 && faults[0].to_string().ends_with(sentence),
            "{faults:?}"
        );
        assert_eq!(faults[0].location(), Some(location));
    }
    Rig::mek().with(CenterTorso, "Supercharger").passes();
}

#[test]
fn only_a_large_weapon_may_be_split_and_a_heavy_gauss_rifle_only_between_torsos() {
    let split = |item, outer, in_outer, in_inner| {
        let mek = Rig::mek().with_entries(outer, item, in_outer);
        mek.with_entries(outer.transfers_to().unwrap(), item, in_inner)
    };
    split("Autocannon/20", LeftArm, 8, 2)
        .with(Head, "IS Ammo AC/20")
        .passes();
    split("ISHeavyGaussRifle", LeftTorso, 9, 2).passes();
    split("ISHeavyGaussRifle", LeftArm, 2, 9)
        .breaks(&["Heavy Gauss Rifle cannot go in the left arm: it must be in a torso."]);
    split("Large Laser", LeftArm, 1, 1).warns("Large Laser must fill 2 slots, and fills 1.");
}

#[test]
fn melee_weapons_need_their_actuators_and_an_arm_each() {
    let handless = || Rig::mek().without(LeftArm, "Hand Actuator");
    Rig::mek().with_entries(LeftArm, "Hatchet", 4).passes();
    handless()
        .with_entries(LeftArm, "Hatchet", 4)
        .breaks(&["Hatchet in the left arm needs a hand actuator."]);
    handless().with_entries(LeftArm, "Retractable Blade", 4).passes();
    handless()
        .without(LeftArm, "Lower Arm Actuator")
        .with_entries(LeftArm, "Retractable Blade", 4)
        .breaks(&["Retractable Blade in the left arm needs a lower arm actuator."]);
    handless().with(LeftArm, "Chainsaw").passes();
    Rig::mek()
        .with(LeftArm, "Chainsaw")
        .breaks(&["Chainsaw in the left arm needs a lower arm actuator and no hand."]);
    Rig::mek()
        .with_entries(LeftArm, "Hatchet", 4)
        .with_entries(LeftArm, "Sword", 4)
        .breaks(&["The left arm has more than one melee weapon or tool."]);
}

#[test]
fn an_omnimeks_arm_with_a_big_gun_has_no_lower_arm() {
    let armed = || Rig::mek().with(LeftArm, "PPC");
    armed().passes();
    armed()
        .frame(|mek| mek.omni = true)
        .breaks(&["PPC in the left arm needs an arm with no lower arm or hand actuator, since this is an OmniMek."]);
}

#[test]
fn sized_items_and_bulky_components_should_fill_their_slots() {
    Rig::mek()
        .with_entries(LeftArm, "Hatchet", 3)
        .warns("Hatchet must fill 4 slots, and fills 3.");
    Rig::mek()
        .with_entries(LeftTorso, "ISMASC", 2)
        .warns("MASC must fill 3 slots, and fills 2.");
    Rig::mek()
        .with(LeftArm, "PPC")
        .with(LeftTorso, "ISTargeting Computer")
        .warns("Targeting Computer must fill 2 slots, and fills 1.");
    Rig::mek()
        .frame(|mek| mek.structure = StructureType::EndoSteel)
        .with_entries(LeftTorso, "IS Endo Steel", 12)
        .warns("Endo Steel must fill 14 slots, and fills 12.");
    Rig::mek()
        .armor(ArmorType::LightFerro)
        .warns("Light Ferro-Fibrous must fill 7 slots, and fills 0.");
}

#[test]
fn stealth_armour_has_two_slots_in_each_limb_and_side_torso() {
    Rig::of("Misericord MS-2").passes();
    Rig::of("Misericord MS-2")
        .without(LeftLeg, "IS Stealth")
        .breaks(&["Stealth must fill 2 slots in the left leg, and fills 0."]);
}

#[test]
fn an_industrial_mek_has_its_own_bars() {
    industrial().with(Head, "ISC3SlaveUnit").passes();
    industrial()
        .with(Head, "ISC3SlaveUnit")
        .frame(|mek| mek.cockpit = Cockpit::Industrial)
        .breaks(&["C3 Computer [Slave] cannot be fitted to a Mek with an industrial cockpit."]);
    industrial()
        .with_entries(LeftTorso, "ISMASC", 3)
        .breaks(&["MASC cannot be fitted to an industrial Mek."]);
    industrial()
        .with(LeftTorso, "Improved Jump Jet")
        .breaks(&["Improved Jump Jet cannot be fitted to an industrial Mek."]);
    industrial()
        .frame(|mek| mek.gyro = Gyro::HeavyDuty)
        .breaks(&["Heavy-duty gyro cannot be fitted to an industrial Mek."]);
}

#[test]
fn only_an_industrial_mek_has_industrial_myomers() {
    let fitted = |mek: Rig| mek.with_entries(LeftTorso, "Industrial Triple Strength Myomer", 12);
    fitted(industrial()).passes();
    let faults = fitted(Rig::mek()).budget().faults;
    assert!(matches!(faults[..], [Fault::Barred { .. }]), "{faults:?}");
}

#[test]
fn a_primitive_mek_has_nothing_advanced_and_an_oversized_engine() {
    primitive().passes();
    primitive()
        .frame(|mek| mek.omni = true)
        .breaks(&["Omni technology cannot be fitted to a primitive Mek."]);
    primitive()
        .armor(ArmorType::Standard)
        .breaks(&["Standard armour cannot be fitted to a primitive Mek."]);
    primitive()
        .frame(|mek| mek.structure = StructureType::Composite)
        .breaks(&["Composite structure cannot be fitted to a primitive Mek."]);
    primitive()
        .with_entries(LeftTorso, "Triple Strength Myomer", 6)
        .breaks(&["Triple Strength Myomer cannot be fitted to a primitive Mek."]);
    primitive()
        .frame(|mek| mek.engine = Engine::Light)
        .with_entries(LeftTorso, "Engine", 2)
        .with_entries(RightTorso, "Engine", 2)
        .breaks(&["Light engine cannot be fitted to a primitive Mek."]);
    primitive()
        .frame(|mek| mek.rating = Some(225))
        .warns("Its speed needs an engine with a rating of 240.");
}

#[test]
fn a_head_with_a_command_console_cannot_eject_whole() {
    let mek = Rig::mek().frame(|mek| {
        mek.cockpit = Cockpit::CommandConsole;
        mek.full_head_ejection = true;
    });
    mek.breaks(&["Command console and a full-head ejection system cannot be on the same unit."]);
}

#[test]
fn a_quads_front_leg_has_six_slots() {
    let quad = Rig::of("Dray DR-4Q").with_entries(LeftArm, "Medium Laser", 3);
    assert!(
        quad.budget()
            .faults
            .iter()
            .any(|fault| { fault.to_string() == "The left front leg holds more than it has slots for." })
    );
}

#[test]
fn a_lam_pays_for_its_conversion_and_must_jump() {
    let lam = |jets| with_jets("Jump Jet", jets).frame(|mek| mek.conversion = Some(Conversion::Lam));
    assert_eq!(lam(2).weighs(Weighed::Other), 5.0);
    lam(2).passes();
    lam(1).breaks(&["A LAM needs at least 3 jumping MP."]);
    lam(2)
        .armor(ArmorType::FerroFibrous)
        .breaks(&["Ferro-fibrous armour cannot be fitted to a LAM."]);
}
