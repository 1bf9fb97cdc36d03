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
    let base = built_in("Pipit PP-1").blueprint().clone();
    Blueprint {
        chassis: "Test".into(),
        model: String::new(),
        tons: Tons(tons),
        walk,
        jump,
        frame,
        sections: sections.iter().map(section).collect(),
        ..base
    }
}

fn build(blueprint: Blueprint) -> Design {
    Design::try_from(blueprint.with_gear_applied()).unwrap()
}

#[track_caller]
fn assert_value_and_price(blueprint: Blueprint, value: u32, price: i64) {
    let design = build(blueprint);
    assert_eq!(design.value(), BattleValue(value));
    assert_eq!(design.published_price(), CBills(price));
}

#[test]
fn vehicles_have_the_prices_of_the_worked_examples() {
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
    let tank = build(outline(50.0, 5, 0, frame(Motive::Tracked), &tank));
    assert_eq!(tank.price(), CBills(725_750));

    let vtol = [
        (Front, 7, &["Medium Laser"][..]),
        (Left, 5, &[]),
        (Right, 5, &[]),
        (Rear, 5, &[]),
        (Rotor, 2, &[]),
        (Body, 0, &[]),
    ];
    let vtol = build(outline(25.0, 12, 0, frame(Motive::Vtol), &vtol));
    assert_eq!(vtol.price(), CBills(527_389));
}

#[test]
fn fighters_have_the_values_and_prices_of_the_worked_examples() {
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
    assert_value_and_price(outline(30.0, 10, 0, Frame::Fighter(aerospace), &lasers), 637, 1_740_870);

    let jet = FighterFrame {
        conventional: true,
        vstol: true,
        engine: Engine::Combustion,
        fuel_tons: 2.0,
        ..FighterFrame::default()
    };
    let missiles = airframe([4; 3], [&["SRM 6"], &[], &["IS Ammo SRM-6"]]);
    assert_value_and_price(outline(20.0, 7, 0, Frame::Fighter(jet), &missiles), 159, 253_293);
}

#[test]
fn a_conventional_fighters_weapons_are_not_limited_by_heat() {
    assert_eq!(built_in("Pratincole Strike Fighter").value().0, 291);
}

#[test]
fn a_protomek_has_the_value_and_price_of_the_worked_example() {
    let body = [
        (Head, 4, &[][..]),
        (Torso, 12, &[]),
        (LeftArm, 3, &[]),
        (RightArm, 3, &[]),
        (Location::Legs, 6, &[]),
        (MainGun, 3, &["CLERMediumLaser"]),
    ];
    assert_value_and_price(
        outline(7.0, 5, 5, Frame::ProtoMek(ProtoBuild::Biped), &body),
        336,
        837_391,
    );
}

#[test]
fn troops_have_the_values_and_prices_of_the_worked_examples() {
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
    let clan_squad = build(Blueprint {
        tech: Tech::Clan,
        ..squad
    });
    assert_eq!(clan_squad.value(), BattleValue(447));

    let platoon = Platoon {
        squads: 4,
        squad_size: 7,
        primary: "InfantryAssaultRifle".into(),
        secondary: Some(SecondaryWeapon {
            name: "Machine Gun (Portable)".into(),
            per_squad: 2,
        }),
        anti_mek: true,
        ..Platoon::default()
    };
    assert_value_and_price(
        outline(3.0, 1, 0, Frame::Infantry(platoon), &[(Body, 0, &["GenericKit"])]),
        84,
        4_364_877,
    );
}

#[test]
fn a_campaign_pays_no_more_for_a_platoon_than_ten_thousand_for_each_point_of_its_value() {
    let built_in = |name| crate::unit::Catalogue::built_in().named(name).unwrap();
    // 30 × (2,000 × √8,000 + 4,280) × 5 for training against Meks.
    let wardens = built_in("Relay Wardens Level I");
    assert_eq!(wardens.published_price(), CBills(27_474_816));
    assert_eq!(wardens.price(), CBills(10_000 * i64::from(wardens.value().0)));
    // 28 × 2,000 × √80 is under the ceiling.
    assert_eq!(built_in("Line Rifles Platoon").price(), CBills(500_879));

    for design in crate::unit::Catalogue::built_in().designs() {
        if design.kind() == crate::unit::UnitKind::Infantry {
            assert!(
                design.price() < CBills(9_626_000),
                "{} costs more than an Atlas",
                design.name()
            );
        } else {
            assert_eq!(design.price(), design.published_price());
        }
    }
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

/// The Battle Value that a built-in design loses by this damage.
fn loss(name: &str, damage: impl Fn(&Design, &mut Condition)) -> u32 {
    let design = built_in(name);
    let mut condition = design.fresh().clone();
    damage(design, &mut condition);
    design.value().0 - BattleValue::of(design, &condition).0
}

#[test]
fn damage_lowers_battle_value() {
    // Eight points at 2.5, times 1.2 for a run of 6.
    assert_eq!(
        loss("Halberd HB-2", |_, condition| condition.set_armor(Head, false, 1)),
        24
    );
    // Twenty points at 2.5, times 0.9 for tracks and 1.2 for a flank speed of 6.
    assert_eq!(
        loss("Rampart Tank", |_, condition| condition.set_armor(Front, false, 12)),
        54
    );
    // Ten points at 2.5, times 1.2 for an aerospace fighter.
    assert_eq!(
        loss("Swiftlet SW-4", |_, condition| condition.set_armor(Nose, false, 26)),
        30
    );
    // Each suit is worth (21 * 1.3 + 2 * 9 * 0.77) = 41.16, and the factor falls from 5.2 to 3.6.
    assert_eq!(
        loss("Cuirass Squad", |design, condition| condition
            .destroy_location(design, Suit2)),
        214 - 148
    );
    // Each soldier is worth 1.5 + 2 * 1.59 * 0.54 = 3.217.
    assert_eq!(
        loss("Line Rifles Platoon", |_, condition| condition.set_structure(Body, 14)),
        90 - 45
    );
    assert!(
        loss("Halberd HB-2", |design, condition| condition
            .hit(design, slot_of(design, System::Hip, LeftLeg)))
            > 200
    );
}

#[test]
fn whatever_can_be_hit_or_lost_costs_something_and_less_than_the_whole() {
    for design in Catalogue::built_in().designs() {
        let is_sensible = |price| CBills::ZERO < price && price < design.price();
        let is_joint = |part: &Part| matches!(part.item.role, ItemRole::System(System::Hip | System::Shoulder));
        let is_ammo = |part: &Part| matches!(part.item.role, ItemRole::Ammo(_));
        for part in design
            .parts()
            .iter()
            .filter(|part| part.slots.overlaps(design.hittable()) && !is_joint(part) && !is_ammo(part))
        {
            assert!(is_sensible(part_price(design, part)), "{design:?}: {}", part.name);
        }
        for location in design
            .locations()
            .filter(|&location| design.fresh().structure(location) > 0)
        {
            assert!(is_sensible(section_price(design, location)), "{design:?}: {location:?}");
        }
    }
}

/// The Battle Value of the Rampart with these in its turret and its body, and nothing else.
fn armed_rampart(turret: &[&str], body: &[&str]) -> BattleValue {
    let mut tank = built_in("Rampart Tank").blueprint().clone();
    for section in &mut tank.sections {
        let names = match section.location {
            Location::Turret => turret,
            Location::Body => body,
            _ => &[],
        };
        section.gear = names.iter().map(|&name| name.into()).collect();
    }
    Design::try_from(tank).unwrap().value()
}

#[test]
fn a_bin_is_worth_nothing_beside_a_one_shot_launcher() {
    let bin = ["IS Ammo SRM-6"];
    assert_eq!(armed_rampart(&["ISSRM6OS"], &bin), armed_rampart(&["ISSRM6OS"], &[]));
    assert!(armed_rampart(&["SRM 6"], &bin) > armed_rampart(&["SRM 6"], &[]));
}

#[test]
fn an_array_adds_value_only_to_guns_of_its_own_weight() {
    let with = |array| armed_rampart(&["Machine Gun", "Machine Gun", array], &[]);
    assert_eq!(with("ISLMGA"), with(""));
    assert!(with("ISMGA") > with(""));
}

#[test]
fn a_targeting_computer_does_not_aim_a_silver_bullet_rifle() {
    let value = |body| armed_rampart(&["ISSBGR"], body);
    assert_eq!(value(&["ISTargeting Computer"]), value(&[]));
}
