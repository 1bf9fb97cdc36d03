use super::*;
use crate::unit::Motive;

fn with_engine(engine: Engine) -> Rig {
    Rig::tank().hull(|hull| hull.engine = engine)
}

fn slots_used(vehicle: Rig) -> u16 {
    vehicle.budget().slots[0].used
}

#[test]
fn a_bare_tank_has_the_weights_and_the_slots_of_the_tables() {
    let budget = Rig::tank().budget();
    let weights = [
        Weighed::Engine,
        Weighed::Structure,
        Weighed::Controls,
        Weighed::LiftGear,
    ];
    assert_eq!(weights.map(|part| budget.weights[part].0), [20.0, 5.5, 3.0, 0.0]);
    assert_eq!(budget.free_slots(), 16);
    assert_eq!(with_engine(Engine::Fusion).weighs(Weighed::Engine), 15.0);
    assert_eq!(Rig::vtol().weighs(Weighed::LiftGear), 3.0);
}

#[test]
fn a_hovercrafts_engine_is_at_least_a_fifth_of_its_weight() {
    // By their ratings alone these engines would weigh 7.5 and 5.5 tons.
    assert_eq!(Rig::of("Coracle Hovertank").weighs(Weighed::Engine), 8.0);
    assert_eq!(Rig::of("Wherry Hovertank").weighs(Weighed::Engine), 7.0);
    Rig::of("Coracle Hovertank")
        .armored(Front, 37 + 8, 0)
        .breaks(&["It is 0.5 tons overweight."]);
}

#[test]
fn energy_weapons_bring_heat_sinks_amplifiers_and_a_turret() {
    let armed = |engine| {
        with_engine(engine)
            .with(Turret, "PPC")
            .with(Front, "Medium Laser")
            .budget()
    };
    let parts = [Weighed::HeatSinks, Weighed::PowerAmplifiers, Weighed::Turret];
    let weights = |engine| parts.map(|part| armed(engine).weights[part].0);
    assert_eq!(weights(Engine::Combustion), [13.0, 1.0, 1.0]);
    assert_eq!(weights(Engine::FuelCell), [12.0, 1.0, 1.0]);
    assert_eq!(weights(Engine::Fusion), [3.0, 0.0, 1.0]);

    let flamer = Rig::tank().with(Front, "Flamer (Vehicle)").budget();
    assert_eq!(parts.map(|part| flamer.weights[part].0), [0.0; 3]);
    assert_eq!(Rig::tank().armor(ArmorType::Stealth).weighs(Weighed::HeatSinks), 10.0);
}

#[test]
fn troop_space_and_bays_weigh_their_size_and_take_slots() {
    let carrier = || Rig::tank().verbatim("transporters", "troopspace:3.0\ntroopspace:1.0\ncargobay:2.5:1");
    assert_eq!(carrier().weighs(Weighed::Carrying), 6.5);
    assert_eq!(slots_used(carrier()), 2);
    let nonsense = Rig::tank().verbatim("transporters", "troopspace:NaN\ncargobay:-4\n:::");
    assert_eq!(nonsense.weighs(Weighed::Carrying), 0.0);
}

#[test]
fn each_way_of_moving_has_its_heaviest_vehicle() {
    let tank = Rig::tank().hull(|hull| hull.motive = Motive::Hover);
    tank.breaks(&["A hover vehicle weighs at most 50 tons."]);
    let vtol = |tons| Rig::vtol().edit(|vtol| (vtol.tons, vtol.walk) = (Tons(tons), 4));
    assert_eq!(
        [30.0, 35.0].map(|tons| vtol(tons).weighs(Weighed::Structure)),
        [3.0, 7.0]
    );
    vtol(61.0).breaks(&["A VTOL vehicle weighs at most 60 tons."]);
}

#[test]
fn slots_go_to_items_kinds_of_ammunition_engines_and_armour() {
    let bins = Rig::tank()
        .with_entries(Body, "IS Ammo LRM-5", 3)
        .with(Body, "IS Ammo LRM-10");
    assert_eq!(slots_used(bins.with(Body, "IS Ammo LRM-10 Smoke")), 2);
    assert_eq!(
        slots_used(Rig::tank().with(Turret, "ISArtemisIV").with(Rear, "Hitch")),
        0
    );
    assert_eq!(slots_used(Rig::tank().with_entries(Body, "VehicleJumpJet", 3)), 1);
    assert_eq!(slots_used(with_engine(Engine::Xl).armor(ArmorType::HeavyFerro)), 5);
    assert_eq!(with_engine(Engine::Compact).budget().free_slots(), 17);

    Rig::tank().with_entries(Front, "RL10", 16).passes();
    let crowded = Rig::tank().with_entries(Front, "RL10", 17);
    crowded.breaks(&["It uses 17 slots, and has 16."]);
}

#[test]
fn armour_is_limited_in_all_and_on_a_rotor() {
    Rig::tank().armored(Front, 232, 0).passes();
    Rig::tank()
        .armored(Front, 233, 0)
        .breaks(&["It has 233 points of armour, and can carry 232."]);
    Rig::vtol()
        .armored(Rotor, 3, 0)
        .breaks(&["The rotor has 3 points of armour, and can carry 2."]);
}

#[test]
fn the_body_holds_ammunition_and_no_weapon_that_needs_a_facing() {
    Rig::tank().with(Body, "ISTAG").with(Body, "ISC3MasterUnit").passes();
    Rig::tank()
        .with(Body, "RL10")
        .breaks(&["Rocket Launcher 10 cannot go in the body: it must be on a side or in a turret."]);
    Rig::tank()
        .with(Turret, "IS Ammo SRM-2")
        .breaks(&["SRM 2 Ammo cannot go in the turret: it must be in the body."]);
    Rig::tank()
        .with(Rear, "ISCASE")
        .breaks(&["CASE cannot go in the rear: it must be in the body."]);
    Rig::tank()
        .with(Turret, "ISHeavyGaussRifle")
        .breaks(&["Heavy Gauss Rifle cannot go in the turret: it must be at the front or the rear."]);
}

#[test]
fn a_rotor_holds_nothing_without_a_mast_mount_and_never_a_gun() {
    let mast = || Rig::vtol().with(Rotor, "ISMastMount");
    mast().with(Rotor, "ISTAG").passes();
    Rig::vtol()
        .with(Rotor, "ISTAG")
        .breaks(&["TAG in the rotor needs a mast mount."]);
    mast()
        .with(Rotor, "RL10")
        .breaks(&["Rocket Launcher 10 cannot go in the rotor: it must be on a side or in a turret."]);
}

#[test]
fn some_gear_is_barred_to_some_ways_of_moving() {
    for item in [
        "Supercharger",
        "VehicleJumpJet",
        "ISArmoredMotiveSystem",
        "ISFullyAmphibiousChassis",
    ] {
        Rig::tank().with(Body, item).passes();
        let faults = Rig::vtol().with(Body, item).budget().faults;
        assert!(matches!(faults[..], [Fault::WrongMotive { .. }]), "{faults:?}");
    }
    Rig::tank().armor(ArmorType::Hardened).passes();
    Rig::vtol()
        .armor(ArmorType::Hardened)
        .breaks(&["Hardened armour cannot be fitted to a VTOL vehicle."]);
    Rig::tank()
        .with_entries(Body, "VehicleJumpJet", 5)
        .warns("It has 5 jumping MP, and its speed allows 4.");
}

#[test]
fn an_omnis_turret_has_a_fixed_weight_that_limits_its_load() {
    let omni = || {
        let tank = Rig::tank().hull(|hull| hull.omni = true);
        tank.verbatim("baseChassisTurretWeight", "1.0")
    };
    assert_eq!(omni().weighs(Weighed::Turret), 1.0);
    omni().with(Turret, "LRM 20").passes();
    omni()
        .with(Turret, "Autocannon/10")
        .breaks(&["The turret was built to carry 10 tons, and holds 12 tons."]);
}
