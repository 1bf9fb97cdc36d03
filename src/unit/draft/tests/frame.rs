use super::*;
use crate::unit::{ArmorType, Cockpit, Component, Engine, Gyro, SinkKind, StructureType};

const SPHERE: Tech = Tech::InnerSphere;

fn total_armor(draft: &Draft) -> u32 {
    draft.design().fresh().total_armor()
}

#[test]
fn an_xl_engine_takes_free_slots_and_moves_a_gun_only_if_it_must() {
    let mut glaive = draft("Glaive GL-5");
    glaive.set_component(Component::Engine(Engine::Xl, SPHERE)).unwrap();
    assert_eq!(
        glaive.names_in(LeftTorso)[3..8],
        ["Jump Jet", "Engine", "Engine", "Engine", "-"]
    );
    // A 275 weighs 15.5 tons, and as an XL 8.
    assert_eq!(glaive.budget().weights[Weighed::Engine], Tons(8.0));
    glaive.set_component(Component::Engine(Engine::Fusion, SPHERE)).unwrap();
    assert!(!glaive.is_changed());

    let mut maul = draft("Maul ML-1");
    maul.set_component(Component::Engine(Engine::Xl, SPHERE)).unwrap();
    assert_eq!(maul.faults(), ["AC/20 has 10 slots still to be placed."]);
    assert!(maul.place_all() && maul.budget().is_legal());
}

#[test]
fn a_clan_engine_makes_an_inner_sphere_design_mixed() {
    let mut glaive = draft("Glaive GL-5");
    glaive.set_component(Component::Engine(Engine::Xl, Tech::Clan)).unwrap();
    assert_eq!(glaive.count("Engine"), 6 + 2 + 2);
    let file = glaive.finish("C").unwrap().blueprint().construction.clone().unwrap();
    assert_eq!((file.mixed_tech, file.engine_tech), (true, Some(Tech::Clan)));
}

#[test]
fn the_engines_rating_follows_the_speed_and_settles_the_sinks_in_slots() {
    let mut maul = draft("Maul ML-1");
    maul.set_walk(5).unwrap();
    assert_eq!(
        (maul.engine_rating(), maul.heat_sinks(), maul.count("Heat Sink")),
        (250, 15, 5)
    );
    maul.set_walk(3).unwrap();
    assert_eq!(
        (maul.engine_rating(), maul.heat_sinks(), maul.count("Heat Sink")),
        (150, 15, 9)
    );
    assert_eq!(maul.faults(), ["Heat Sink has 4 slots still to be placed."]);
    maul.set_walk(9).unwrap();
    assert_eq!(maul.count("Engine"), 8);
    assert_eq!(maul.set_walk(11), Err(EditRefusal::NoEngineFor(11)));
    assert!(matches!(
        maul.set_component(Component::Gyro(Gyro::Xl)),
        Err(EditRefusal::NoRoom { .. })
    ));

    let mut hovercraft = draft("Coracle Hovertank");
    hovercraft.set_walk(10).unwrap();
    assert_eq!(hovercraft.engine_rating(), 10 * 40 - 175);
}

#[test]
fn a_gyro_and_a_cockpit_take_their_slots() {
    let mut glaive = draft("Glaive GL-5");
    glaive.set_component(Component::Gyro(Gyro::Compact)).unwrap();
    assert_eq!(
        glaive.names_in(CenterTorso)[2..11],
        [
            "Engine", "Gyro", "Gyro", "Engine", "Engine", "Engine", "-", "-", "Jump Jet"
        ]
    );
    glaive.set_component(Component::Gyro(Gyro::Xl)).unwrap();
    assert_eq!(glaive.faults(), ["Jump Jet has 1 slot still to be placed."]);
    glaive.set_component(Component::Cockpit(Cockpit::Small)).unwrap();
    assert_eq!(glaive.names_in(Head)[3..], ["Sensors", "-", "Medium Laser"]);
    glaive.set_component(Component::Cockpit(Cockpit::Standard)).unwrap();
    assert_eq!(glaive.names_in(Head)[3..], ["Medium Laser", "Sensors", "Life support"]);
}

#[test]
fn armour_and_structure_bring_their_slots_and_take_them_away() {
    let mut glaive = draft("Glaive GL-5");
    for component in [
        Component::Structure(StructureType::EndoSteel, SPHERE),
        Component::Armor(ArmorType::FerroFibrous, Tech::Clan),
    ] {
        glaive.set_component(component).unwrap();
        assert!(glaive.components().contains(&component));
    }
    assert_eq!(
        [glaive.count("IS Endo Steel"), glaive.count("Clan Ferro-Fibrous")],
        [14, 7]
    );
    assert!(glaive.place_all() && glaive.budget().is_legal());
    for component in built_in("Glaive GL-5").components() {
        glaive.set_component(component).unwrap();
    }
    assert!(!glaive.is_changed());
}

#[test]
fn stealth_armour_is_placed_two_slots_to_a_location() {
    let mut maul = draft("Maul ML-1");
    maul.set_component(Component::Armor(ArmorType::Stealth, SPHERE))
        .unwrap();
    assert!(maul.can_place(maul.first("IS Stealth"), Head).is_err());
    assert!(maul.place_all());
    assert_eq!(maul.faults(), ["Stealth armour needs an ECM suite."]);
}

#[test]
fn heat_sinks_change_their_number_and_their_kind() {
    let mut glaive = draft("Glaive GL-5");
    glaive
        .set_component(Component::HeatSinks(SinkKind::Double(SPHERE)))
        .unwrap();
    assert!(glaive.place_all() && glaive.budget().is_legal());
    assert_eq!([glaive.count("Heat Sink"), glaive.count("ISDoubleHeatSink")], [0, 3]);
    assert!(glaive.add(item("Heat Sink")).is_err());
    glaive.set_heat_sinks(10).unwrap();
    assert_eq!(glaive.count("ISDoubleHeatSink"), 0);
    assert_eq!(glaive.budget().weights[Weighed::HeatSinks], Tons(0.0));
    glaive.set_heat_sinks(9).unwrap();
    assert_eq!(glaive.faults(), ["It needs at least 10 heat sinks."]);
}

#[test]
fn jets_count_before_they_are_placed_and_need_a_reactor() {
    let mut maul = draft("Maul ML-1");
    maul.set_jets(4).unwrap();
    assert_eq!((maul.jets(), maul.design().blueprint().jump), (4, 4));
    assert!(maul.place_all());
    assert_eq!(maul.faults(), ["It is 2 tons overweight."]);
    maul.set_component(Component::Engine(Engine::Combustion, SPHERE))
        .unwrap();
    assert!(
        maul.faults()
            .contains(&"Jump Jet needs a fusion or fission engine.".into())
    );
}

#[test]
fn arm_actuators_push_gear_down_the_arm() {
    let mut glaive = draft("Glaive GL-5");
    assert_eq!(glaive.arm(RightArm), Some(Arm::Lower));
    glaive.set_arm(RightArm, Arm::Hand).unwrap();
    assert_eq!(
        glaive.names_in(RightArm)[3..6],
        ["Hand actuator", "Large Laser", "Large Laser"]
    );
    glaive.set_arm(RightArm, Arm::UpperOnly).unwrap();
    assert_eq!(glaive.names_in(RightArm)[2..5], ["-", "-", "Large Laser"]);
    assert_eq!(draft("Dray DR-4Q").arm(RightArm), None);
}

#[test]
fn a_turret_comes_off_and_leaves_its_guns_to_be_placed() {
    let mut hovercraft = draft("Coracle Hovertank");
    hovercraft.set_turret(false).unwrap();
    assert_eq!(hovercraft.faults(), ["Large Laser has 1 slot still to be placed."]);
    assert!(hovercraft.place_all());
    // The turret weighed half a ton, and its armour two.
    assert_eq!(hovercraft.budget().spare(), Tons(2.5));
    hovercraft.set_turret(true).unwrap();
    assert_eq!(hovercraft.locations(), draft("Coracle Hovertank").locations());
    assert!(draft("Maul ML-1").set_turret(true).is_err());
}

#[test]
fn armour_is_set_within_what_a_location_can_carry() {
    let mut maul = draft("Maul ML-1");
    maul.set_armor(CenterTorso, false, 99).unwrap();
    assert_eq!([maul.armor(CenterTorso, false), maul.armor(CenterTorso, true)], [26, 6]);
    assert_eq!(maul.set_armor(LeftArm, true, 1), Err(EditRefusal::NoSuchLocation));
    let mut vtol = draft("Midge VTOL");
    vtol.set_armor(Rotor, false, 9).unwrap();
    vtol.set_armor(Front, false, 999).unwrap();
    assert_eq!((vtol.armor(Rotor, false), total_armor(&vtol)), (2, 110));
}

#[test]
fn a_weight_of_armour_is_spread_evenly_and_all_used() {
    let mut maul = draft("Maul ML-1");
    maul.spread_armor(Tons(8.2)).unwrap();
    assert_eq!((total_armor(&maul), maul.armor(Head, false)), (128, 9));
    assert_eq!(maul.armor(LeftTorso, true), maul.armor(RightTorso, true));
    assert!(maul.armor(CenterTorso, false) > 2 * maul.armor(CenterTorso, true));
    maul.spread_armor(Tons(50.0)).unwrap();
    assert_eq!(total_armor(&maul), 169);
    maul.set_component(Component::Armor(ArmorType::FerroFibrous, SPHERE))
        .unwrap();
    maul.spread_armor(Tons(5.0)).unwrap();
    assert_eq!(total_armor(&maul), 89);
}

#[test]
fn filling_armour_uses_the_spare_weight_or_gives_up_the_excess() {
    let mut hovercraft = draft("Coracle Hovertank");
    let points = total_armor(&hovercraft);
    hovercraft.remove(hovercraft.first("IS Ammo SRM-6")).unwrap();
    hovercraft.fill_armor().unwrap();
    assert_eq!(total_armor(&hovercraft), points + 16);
    hovercraft.add_at(item("LRM 5"), Front).unwrap();
    hovercraft.fill_armor().unwrap();
    assert_eq!(
        (total_armor(&hovercraft), hovercraft.faults()),
        (points - 16, Vec::new())
    );
}

#[test]
fn the_components_on_offer_are_those_of_the_year_and_the_kind_of_unit() {
    let light = Component::Engine(Engine::Light, SPHERE);
    let mut early = Draft::of(built_in("Maul ML-1"), 3025).unwrap();
    assert_eq!(early.set_component(light), Err(EditRefusal::NotOffered(light)));
    assert!(draft("Maul ML-1").component_choices().contains(&light));
    let for_vtol = draft("Midge VTOL").component_choices();
    assert!(for_vtol.contains(&light) && !for_vtol.contains(&Component::Gyro(Gyro::Xl)));
    assert!(!for_vtol.contains(&Component::Armor(ArmorType::Hardened, SPHERE)));
}
