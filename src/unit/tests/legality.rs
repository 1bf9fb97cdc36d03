//! The construction rules: weight for every kind of machine, and slots and limits on armour where they have them.

use crate::unit::equipment::half_tons;
use crate::unit::price::{EnergyWeapons, armor_tons, energy_weapons};
use crate::unit::{
    ArmorType, Cockpit, Design, Engine, FighterFrame, Frame, Gyro, Location, MekFrame, Motive, Part, Role, Squad,
    StructureType, System, Tech, VehicleFrame,
};

type Verdict = Result<(), String>;

pub fn check(design: &Design) -> Verdict {
    match &design.blueprint().frame {
        Frame::Mek(frame) => mek(design, frame),
        Frame::Vehicle(frame) => vehicle(design, frame),
        Frame::Fighter(frame) => fighter(design, frame),
        Frame::ProtoMek(_) => protomek(design),
        Frame::BattleArmor(squad) => suit(design, squad),
        Frame::Infantry(platoon) => require(platoon.soldiers() <= 30, "at most 30 soldiers"),
        Frame::NonCombatant { .. } | Frame::Placeholder => Ok(()),
    }
}

fn require(holds: bool, rule: &str) -> Verdict {
    holds.then_some(()).ok_or_else(|| rule.to_owned())
}

fn weighs(weight: f64, most: f64) -> Verdict {
    require(weight <= most + 1e-6, &format!("weighs {weight} tons"))
}

fn tons_of(design: &Design, is_wanted: impl Fn(&Part) -> bool) -> f64 {
    design
        .parts()
        .iter()
        .filter(|part| is_wanted(part))
        .map(|part| part.tons(design))
        .sum()
}

/// Its engine, armour and gear, apart from heat sinks.
fn load(design: &Design) -> f64 {
    design.blueprint().engine_tons() + armor_tons(design) + tons_of(design, |part| part.item.role != Role::HeatSink)
}

fn mek(design: &Design, mek: &MekFrame) -> Verdict {
    let (blueprint, fresh, tons) = (design.blueprint(), design.fresh(), design.tons().0);
    let (rating, is_endo) = (blueprint.engine_rating(), mek.structure == StructureType::EndoSteel);
    let structure = half_tons(tons / if is_endo { 20.0 } else { 10.0 });
    let cockpit = if mek.cockpit == Cockpit::Small { 2.0 } else { 3.0 };
    let gyro = half_tons((rating / 100.0).ceil() * if mek.gyro == Gyro::Xl { 0.5 } else { 1.0 });
    weighs(
        structure + cockpit + gyro + f64::from(mek.heat_sinks) - 10.0 + load(design),
        tons,
    )?;

    let slots = |is_wanted: fn(&Part) -> bool| -> u8 {
        design
            .parts()
            .iter()
            .filter(|part| is_wanted(part))
            .map(|part| part.slots.count())
            .sum()
    };
    let bulk = if blueprint.tech == Tech::Clan { 7 } else { 14 };
    let armor_slots = match blueprint.armor {
        ArmorType::FerroFibrous => bulk,
        ArmorType::Stealth => 12,
        _ => 0,
    };
    let fillers = slots(|part| part.item.role == Role::Filler);
    require(
        fillers >= armor_slots + if is_endo { bulk } else { 0 },
        "slots for structure and armour",
    )?;
    let listed_sinks = design
        .parts()
        .iter()
        .filter(|part| part.item.role == Role::HeatSink)
        .count();
    require(mek.heat_sinks >= 10, "ten heat sinks")?;
    require(
        listed_sinks + rating as usize / 25 >= mek.heat_sinks.into(),
        "slots for heat sinks",
    )?;
    require(!design.system(System::Gyro).is_empty(), "a gyro")?;
    require(
        design.parts().iter().all(|part| part.slots.count() >= part.item.slots),
        "slots for every item",
    )?;
    require(blueprint.jump <= blueprint.walk, "jump within walk")?;
    blueprint.sections.iter().try_for_each(|section| {
        let most = if section.location == Location::Head {
            9
        } else {
            2 * fresh.structure(section.location)
        };
        require(
            section.armor + section.rear <= most,
            "armour within twice the structure",
        )
    })
}

/// The sinks and amplifiers for its energy weapons.
fn power(design: &Design) -> f64 {
    let EnergyWeapons { heat, tons } = energy_weapons(design);
    match design.blueprint().engine() {
        Engine::Combustion => heat + half_tons(tons / 10.0),
        _ => (heat - 10.0).max(0.0),
    }
}

fn vehicle(design: &Design, vehicle: &VehicleFrame) -> Verdict {
    let tons = design.tons().0;
    let lift = if matches!(vehicle.motive, Motive::Tracked | Motive::Wheeled) {
        0.0
    } else {
        half_tons(tons / 10.0)
    };
    let turret = half_tons(tons_of(design, |part| part.location.is_turret()) / 10.0);
    weighs(
        half_tons(tons / 10.0) + half_tons(tons / 20.0) + lift + turret + power(design) + load(design),
        tons,
    )?;
    require(
        design.fresh().armor(Location::Rotor, false) <= 2,
        "two points on a rotor",
    )?;
    require(
        f64::from(design.fresh().total_armor()) <= 3.5 * tons + 40.0,
        "armour within its limit",
    )
}

fn fighter(design: &Design, fighter: &FighterFrame) -> Verdict {
    let tons = design.tons().0;
    let (fittings, most_armor) = match fighter.conventional {
        true => (half_tons(tons / 10.0) + power(design), tons),
        false => (3.0 + f64::from(fighter.heat_sinks) - 10.0, 8.0 * tons),
    };
    weighs(fittings + f64::from(fighter.fuel_tons) + load(design), tons)?;
    require(
        f64::from(design.fresh().total_armor()) <= most_armor,
        "armour within its limit",
    )
}

fn protomek(design: &Design) -> Verdict {
    let (blueprint, tons) = (design.blueprint(), design.tons().0);
    let rating = blueprint.engine_rating();
    let engine = if rating < 40.0 {
        0.025 * rating
    } else {
        blueprint.engine_tons()
    };
    let jets = f64::from(blueprint.jump) * if tons <= 5.0 { 0.05 } else { 0.1 };
    let shot = |part: &Part| {
        part.item
            .rating
            .kg_per_shot
            .unwrap_or(1_000.0 / f64::from(full_bin(part)))
            / 1_000.0
    };
    let ammo = design
        .bins()
        .map(|(_, bin)| f64::from(bin.shots) * shot(&design.parts()[bin.part]))
        .sum::<f64>();
    let gear = tons_of(design, |part| full_bin(part) == 0) + 0.25 * energy_weapons(design).heat;
    weighs(
        tons / 10.0 + 0.5 + engine + jets + 0.05 * f64::from(design.fresh().total_armor()) + gear + ammo,
        tons,
    )
}

fn full_bin(part: &Part) -> u16 {
    if let Role::Ammo(ammo) = &part.item.role {
        ammo.shots
    } else {
        0
    }
}

fn suit(design: &Design, squad: &Squad) -> Verdict {
    /// Kilograms for an Inner Sphere and a Clan chassis, a further ground MP, a jumping MP and the whole suit, and
    /// then the most armour.
    const CLASSES: [[f64; 6]; 5] = [
        [80.0, 130.0, 25.0, 25.0, 400.0, 2.0],
        [100.0, 150.0, 30.0, 25.0, 750.0, 6.0],
        [175.0, 250.0, 40.0, 50.0, 1_000.0, 10.0],
        [300.0, 400.0, 80.0, 125.0, 1_500.0, 14.0],
        [550.0, 700.0, 160.0, 250.0, 2_000.0, 18.0],
    ];
    let blueprint = design.blueprint();
    let [inner_sphere, clan, a_walk, a_jump, most, most_armor] = CLASSES[squad.weight as usize];
    let chassis = if blueprint.tech == Tech::Clan {
        clan
    } else {
        inner_sphere
    };
    let a_point = if blueprint.armor_tech.unwrap_or(blueprint.tech) == Tech::Clan {
        25.0
    } else {
        50.0
    };
    let a_point = match blueprint.armor {
        ArmorType::Standard => a_point,
        ArmorType::Advanced => 40.0,
        ArmorType::Mimetic => 50.0,
        _ => a_point + 5.0,
    };
    let (points, (walk, jump)) = (
        f64::from(blueprint.sections[0].armor),
        squad.bare.unwrap_or((blueprint.walk, blueprint.jump)),
    );
    let shot = |part: &Part| part.item.rating.kg_per_shot.unwrap_or(0.0);
    let ammo: f64 = design
        .bins()
        .map(|(_, bin)| f64::from(bin.shots) * shot(&design.parts()[bin.part]))
        .sum();
    let body = chassis + a_walk * f64::from(walk - 1) + a_jump * f64::from(jump) + a_point * points + ammo;
    // The squad shares the weight of a support weapon, and a pack bears a quarter of its own.
    let spared =
        tons_of(design, |it| it.single) * 0.6 + tons_of(design, |it| it.marks.packed && full_bin(it) == 0) / 4.0;
    weighs(
        body / 1_000.0 + tons_of(design, |part| full_bin(part) == 0) - spared,
        most / 1_000.0,
    )?;
    require(points <= most_armor, "armour within its limit")
}
