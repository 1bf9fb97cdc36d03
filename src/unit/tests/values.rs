//! Battle Value and price, against the worked examples of the rules.

use super::{built_in, slot_of};
use crate::money::CBills;
use crate::unit::Location::*;
use crate::unit::*;

fn outline(tons: f64, walk: u8, jump: u8, frame: Frame, sections: &[(Location, u16, &[&str])]) -> Blueprint {
    let section = |&(location, armor, gear): &(Location, u16, &[&str])| Section {
        location,
        armor,
        rear: 0,
        gear: gear.iter().map(|&name| name.into()).collect(),
    };
    let (chassis, model, sections) = ("Test".into(), String::new(), sections.iter().map(section).collect());
    let plain = built_in("Pipit PP-1").blueprint().clone();
    Blueprint {
        chassis,
        model,
        tons: Tons(tons),
        walk,
        jump,
        frame,
        sections,
        ..plain
    }
}

fn figures(blueprint: Blueprint) -> (u32, i64) {
    Design::try_from(blueprint.outfitted())
        .map(|it| (it.value().0, it.price().0))
        .unwrap()
}

#[test]
fn vehicles() {
    let frame = |motive| {
        Frame::Vehicle(VehicleFrame {
            motive,
            engine: Engine::Combustion,
            ..VehicleFrame::default()
        })
    };
    let tank = [
        (Front, 20, &["Machine Gun"][..]),
        (Left, 18, &[]),
        (Right, 18, &[]),
        (Rear, 20, &[]),
        (Turret, 20, &["Autocannon/5"]),
        (Body, 0, &["IS Ammo AC/5", "IS Ammo MG - Full"]),
    ];
    assert_eq!(figures(outline(50.0, 5, 0, frame(Motive::Tracked), &tank)).1, 725_750);
    let vtol = [
        (Front, 7, &["Medium Laser"][..]),
        (Left, 5, &[]),
        (Right, 5, &[]),
        (Rear, 5, &[]),
        (Rotor, 2, &[]),
        (Body, 0, &[]),
    ];
    assert_eq!(figures(outline(25.0, 12, 0, frame(Motive::Vtol), &vtol)).1, 527_389);
}

#[test]
fn fighters() {
    let airframe = |[nose, wing, aft]: [u16; 3], guns: [&'static [&'static str]; 3]| {
        [
            (Nose, nose, guns[0]),
            (LeftWing, wing, guns[1]),
            (RightWing, wing, guns[1]),
            (Aft, aft, &[]),
            (Body, 0, guns[2]),
        ]
    };
    let aerospace = FighterFrame {
        heat_sinks: 10,
        fuel_tons: 5.0,
        ..FighterFrame::default()
    };
    let lasers = airframe([38, 24, 34], [&["Medium Laser"; 2], &["Small Laser"], &[]]);
    assert_eq!(
        figures(outline(30.0, 10, 0, Frame::Fighter(aerospace), &lasers)),
        (637, 1_740_870)
    );

    let jet = FighterFrame {
        conventional: true,
        vstol: true,
        engine: Engine::Combustion,
        fuel_tons: 2.0,
        ..FighterFrame::default()
    };
    let missiles = airframe([4; 3], [&["SRM 6"], &[], &["IS Ammo SRM-6"]]);
    assert_eq!(
        figures(outline(20.0, 7, 0, Frame::Fighter(jet), &missiles)),
        (159, 253_293)
    );
}

#[test]
fn protomeks() {
    let body = [
        (Head, 4, &[][..]),
        (Torso, 12, &[]),
        (LeftArm, 3, &[]),
        (RightArm, 3, &[]),
        (Location::Legs, 6, &[]),
        (MainGun, 3, &["CLERMediumLaser"]),
    ];
    assert_eq!(
        figures(outline(7.0, 5, 5, Frame::ProtoMek(ProtoBuild::Biped), &body)),
        (336, 837_391)
    );
}

#[test]
fn troops() {
    let suit = [(
        Body,
        10,
        &[
            "CLBASmall Laser",
            "CLBASRM2 (body)",
            "BA-SRM2 Ammo (shots 2)",
            "BABattleClaw",
        ][..],
    )];
    let squad = outline(
        5.0,
        1,
        3,
        Frame::BattleArmor(Squad {
            troopers: 5,
            ..Squad::default()
        }),
        &suit,
    );
    assert_eq!(
        figures(Blueprint {
            tech: Tech::Clan,
            ..squad
        })
        .0,
        447
    );

    let (primary, secondary) = (
        "InfantryAssaultRifle".into(),
        Some(("Machine Gun (Portable)".into(), 2)),
    );
    let platoon = Platoon {
        squads: 4,
        squad_size: 7,
        primary,
        secondary,
        anti_mek: true,
        ..Platoon::default()
    };
    assert_eq!(
        figures(outline(
            3.0,
            1,
            0,
            Frame::Infantry(platoon),
            &[(Body, 0, &["GenericKit"])]
        )),
        (84, 4_364_877)
    );
}

#[test]
fn an_item_of_varying_size_follows_its_formula() {
    let design = built_in("Billhook BH-2");
    let hatchet = design.parts().iter().find(|part| part.name == "Hatchet").unwrap();
    assert_eq!(
        (hatchet.tons(design), hatchet.bv(design), part_price(design, hatchet)),
        (3.0, 13.5, CBills(15_000))
    );
}

/// What it loses by this damage.
fn loss(name: &str, damage: impl Fn(&Design, &mut Condition)) -> u32 {
    let design = built_in(name);
    let mut condition = design.fresh().clone();
    damage(design, &mut condition);
    design.value().0 - BattleValue::of(design, &condition).0
}

#[test]
fn damage_lowers_battle_value() {
    // Eight points at 2.5, times 1.2 for a run of 6.
    assert_eq!(loss("Halberd HB-2", |_, it| it.set_armor(Head, false, 1)), 24);
    // Twenty points at 2.5, times 0.9 for tracks and 1.2 for a flank speed of 6.
    assert_eq!(loss("Rampart Tank", |_, it| it.set_armor(Front, false, 12)), 54);
    // Ten points at 2.5, times 1.2 for an aerospace fighter.
    assert_eq!(loss("Swiftlet SW-4", |_, it| it.set_armor(Nose, false, 26)), 30);
    // Each suit is worth (21 * 1.3 + 2 * 9 * 0.77) = 41.16, and the factor falls from 5.2 to 3.6.
    assert_eq!(loss("Cuirass Squad", |design, it| it.lose(design, Suit2)), 214 - 148);
    // Each soldier is worth 1.5 + 2 * 1.59 * 0.54 = 3.217.
    assert_eq!(loss("Line Rifles Platoon", |_, it| it.set_structure(Body, 14)), 90 - 45);
    assert!(
        loss("Halberd HB-2", |design, it| it
            .hit(design, slot_of(design, System::Hip, LeftLeg)))
            > 200
    );
}

#[test]
fn whatever_can_be_hit_or_lost_costs_something_and_less_than_the_whole() {
    for design in Catalogue::built_in().designs() {
        let is_sensible = |price| CBills::ZERO < price && price < design.price();
        let is_joint = |part: &Part| matches!(part.item.role, Role::System(System::Hip | System::Shoulder));
        let is_ammo = |part: &Part| matches!(part.item.role, Role::Ammo(_));
        for part in design
            .parts()
            .iter()
            .filter(|it| it.slots.overlaps(design.hittable()) && !is_joint(it) && !is_ammo(it))
        {
            assert!(is_sensible(part_price(design, part)), "{design:?}: {}", part.name);
        }
        for location in design.locations().filter(|&it| design.fresh().structure(it) > 0) {
            assert!(is_sensible(section_price(design, location)), "{design:?}: {location:?}");
        }
    }
}
