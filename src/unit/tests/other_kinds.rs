//! The weight and limits of fighters, ProtoMeks and troops, which the construction rules leave out. The built-in
//! designs are held to these.

use super::built_in;
use crate::unit::equipment::round_up_to_half_ton;
use crate::unit::price::{armor_tons, energy_weapons};
use crate::unit::{
    ArmorType, Blueprint, Carrier, Catalogue, Design, Engine, FighterFrame, Frame, Gear, ItemRole, Part, Section,
    Squad, SuitMount, SuitWeight, Tech,
};

/// A fusion engine comes with this many heat sinks, which weigh nothing.
const FREE_HEAT_SINKS: f64 = 10.0;
const KG_PER_TON: f64 = 1_000.0;

/// The error names the first rule that is broken.
type Legality = Result<(), String>;

pub fn check(design: &Design) -> Legality {
    match &design.blueprint().frame {
        Frame::Fighter(frame) => check_fighter(design, frame),
        Frame::ProtoMek(_) => check_protomek(design),
        Frame::BattleArmor(squad) => check_suit(design, *squad),
        Frame::Infantry(platoon) => require(platoon.soldiers() <= 30, "at most 30 soldiers"),
        Frame::Mek(_) | Frame::Vehicle(_) | Frame::NonCombatant { .. } | Frame::Placeholder => Ok(()),
    }
}

fn require(holds: bool, rule: &str) -> Legality {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

fn require_weight(tons: f64, most_tons: f64) -> Legality {
    require(tons <= most_tons + 1e-6, &format!("weighs {tons} tons"))
}

fn tons_of(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> f64 {
    let wanted = design.parts().iter().filter(|part| is_wanted(part));
    wanted.map(|part| part.tons(design)).sum()
}

/// Heat sinks are left out, since some of them weigh nothing.
fn engine_armor_and_gear_tons(design: &Design) -> f64 {
    design.blueprint().engine_tons() + armor_tons(design) + tons_of(design, |part| part.item.role != ItemRole::HeatSink)
}

fn is_ammo(part: &Part) -> bool {
    matches!(part.item.role, ItemRole::Ammo(_))
}

/// The weight of the heat sinks and power amplifiers that a conventional fighter's energy weapons need.
fn energy_support_tons(design: &Design) -> f64 {
    let weapons = energy_weapons(design);
    match design.blueprint().engine() {
        Engine::Combustion => weapons.heat + round_up_to_half_ton(weapons.tons / 10.0),
        _ => (weapons.heat - FREE_HEAT_SINKS).max(0.0),
    }
}

fn check_fighter(design: &Design, fighter: &FighterFrame) -> Legality {
    let tons = design.tons().0;
    let cockpit_and_cooling = if fighter.conventional {
        round_up_to_half_ton(tons / 10.0) + energy_support_tons(design)
    } else {
        3.0 + f64::from(fighter.heat_sinks) - FREE_HEAT_SINKS
    };
    require_weight(
        cockpit_and_cooling + f64::from(fighter.fuel_tons) + engine_armor_and_gear_tons(design),
        tons,
    )?;
    let most_armor = if fighter.conventional { tons } else { 8.0 * tons };
    require(
        f64::from(design.fresh().total_armor()) <= most_armor,
        "armour within its limit",
    )
}

fn check_protomek(design: &Design) -> Legality {
    let blueprint = design.blueprint();
    let tons = design.tons().0;
    let rating = blueprint.engine_rating();
    let engine = if rating < 40.0 {
        0.025 * rating
    } else {
        blueprint.engine_tons()
    };
    let structure = tons / 10.0;
    let cockpit = 0.5;
    let jets = f64::from(blueprint.jump) * if tons <= 5.0 { 0.05 } else { 0.1 };
    let armor = 0.05 * f64::from(design.fresh().total_armor());
    let heat_sinks = 0.25 * energy_weapons(design).heat;
    let gear = tons_of(design, |part| !is_ammo(part));
    require_weight(
        structure + cockpit + engine + jets + armor + heat_sinks + gear + ammo_kg(design) / KG_PER_TON,
        tons,
    )
}

/// ProtoMeks and suits carry ammunition by the shot.
fn ammo_kg(design: &Design) -> f64 {
    let mut kg = 0.0;
    for (_, bin) in design.bins() {
        let item = design.parts()[bin.part].item;
        if let ItemRole::Ammo(ammo) = &item.role {
            let kg_per_shot = match item.rating.kg_per_shot {
                Some(kg_per_shot) => kg_per_shot,
                None if design.kind().is_infantry() => 0.0,
                None => KG_PER_TON / f64::from(ammo.shots),
            };
            kg += f64::from(bin.shots) * kg_per_shot;
        }
    }
    kg
}

/// The figures of one weight class of battle armour.
struct SuitClass {
    inner_sphere_chassis_kg: f64,
    clan_chassis_kg: f64,
    /// The first ground MP is free.
    kg_per_ground_mp: f64,
    kg_per_jump_mp: f64,
    most_kg: f64,
    most_armor: u16,
}

impl SuitClass {
    fn of(weight: SuitWeight) -> Self {
        let (inner_sphere_chassis_kg, clan_chassis_kg, kg_per_ground_mp, kg_per_jump_mp, most_kg, most_armor) =
            match weight {
                SuitWeight::Exoskeleton => (80.0, 130.0, 25.0, 25.0, 400.0, 2),
                SuitWeight::Light => (100.0, 150.0, 30.0, 25.0, 750.0, 6),
                SuitWeight::Medium => (175.0, 250.0, 40.0, 50.0, 1_000.0, 10),
                SuitWeight::Heavy => (300.0, 400.0, 80.0, 125.0, 1_500.0, 14),
                SuitWeight::Assault => (550.0, 700.0, 160.0, 250.0, 2_000.0, 18),
            };
        Self {
            inner_sphere_chassis_kg,
            clan_chassis_kg,
            kg_per_ground_mp,
            kg_per_jump_mp,
            most_kg,
            most_armor,
        }
    }
}

fn check_suit(design: &Design, squad: Squad) -> Legality {
    let blueprint = design.blueprint();
    let class = SuitClass::of(squad.weight);
    let chassis_kg = match blueprint.tech {
        Tech::InnerSphere => class.inner_sphere_chassis_kg,
        Tech::Clan => class.clan_chassis_kg,
    };
    let standard_kg_per_point = match blueprint.armor_tech.unwrap_or(blueprint.tech) {
        Tech::InnerSphere => 50.0,
        Tech::Clan => 25.0,
    };
    let kg_per_point = match blueprint.armor {
        ArmorType::Standard => standard_kg_per_point,
        ArmorType::Advanced => 40.0,
        ArmorType::Mimetic => 50.0,
        _ => standard_kg_per_point + 5.0,
    };
    let armor_points = blueprint.sections[0].armor;
    let mp = blueprint.bare_suit_mp(squad);
    let motive_kg = class.kg_per_ground_mp * f64::from(mp.walk - 1) + class.kg_per_jump_mp * f64::from(mp.jump);
    let suit_kg = chassis_kg + motive_kg + kg_per_point * f64::from(armor_points) + ammo_kg(design);
    // The squad shares the weight of a support weapon, and a pack bears a quarter of its own.
    let shared_tons = 0.6 * tons_of(design, |part| part.on_one_suit);
    let packed_tons = tons_of(design, |part| part.marks.in_weapon_pack && !is_ammo(part)) / 4.0;
    let gear_tons = tons_of(design, |part| !is_ammo(part)) - shared_tons - packed_tons;
    require_weight(suit_kg / KG_PER_TON + gear_tons, class.most_kg / KG_PER_TON)?;
    require(armor_points <= class.most_armor, "armour within its limit")?;
    check_suit_mounts(&blueprint.sections[0], squad)
}

fn check_suit_mounts(suit: &Section, squad: Squad) -> Legality {
    for gear in &suit.gear {
        let is_on_arm = matches!(gear.marks.mount, Some(SuitMount::LeftArm | SuitMount::RightArm));
        require(is_on_arm || !gear.is_manipulator(), "an arm for each manipulator")?;
        let is_mounted = gear.marks.mount.is_some() || gear.marks.in_weapon_pack;
        require(is_mounted || !gear.is_anti_mek_weapon(), "a mount for each weapon")?;
    }
    for mount in [SuitMount::Body, SuitMount::LeftArm, SuitMount::RightArm] {
        // What only some troopers carry is left out, since no one suit has all of it.
        let is_here =
            |gear: &&Gear| gear.marks.mount == Some(mount) && !matches!(gear.marks.carrier, Carrier::Trooper(_));
        let here: Vec<_> = suit.gear.iter().filter(is_here).collect();
        let slots: u8 = here.iter().map(|gear| gear.suit_slots()).sum();
        let weapons = here.iter().filter(|gear| gear.is_anti_mek_weapon()).count();
        require(slots <= squad.slots_in(mount), "slots for every item")?;
        require(
            weapons <= squad.most_weapons_in(mount).into(),
            "weapons within a mount's limit",
        )?;
    }
    Ok(())
}

/// Checks a built-in design after a change to it.
fn check_changed(name: &str, change: impl FnOnce(&mut Blueprint)) -> Legality {
    let mut blueprint = built_in(name).blueprint().clone();
    change(&mut blueprint);
    check(&blueprint.try_into().unwrap())
}

#[test]
fn a_suits_gear_needs_a_place_with_room() {
    let with_mount = |index: usize, mount| {
        check_changed("Mantid Point", |squad| {
            squad.sections[0].gear[index].marks.mount = mount
        })
        .unwrap_err()
    };
    let [laser, claw] = [0, 3];
    assert_eq!(with_mount(laser, None), "a mount for each weapon");
    assert_eq!(with_mount(laser, Some(SuitMount::LeftArm)), "slots for every item");
    assert_eq!(with_mount(claw, Some(SuitMount::Body)), "an arm for each manipulator");
}

#[test]
fn nothing_built_in_carries_what_came_more_than_five_years_after_it() {
    for design in Catalogue::built_in().designs() {
        let blueprint = design.blueprint();
        for part in design.parts().iter().filter(|part| !is_ammo(part)) {
            let introduced = part
                .item
                .history()
                .and_then(|history| history.introduced(blueprint.tech));
            assert!(
                introduced <= Some(blueprint.year + 5),
                "{design:?} carries {}",
                part.name
            );
        }
    }
}
