//! List prices in C-bills, built up from a design's parts.

use super::{ArmorType, Design, Engine, Frame, Location, MekFrame, Motive, Part, Role, StructureType, System, Tech};
use crate::money::CBills;

pub(super) fn of(design: &Design) -> CBills {
    let blueprint = design.blueprint();
    let (tons, walk, jump) = (blueprint.tons.0, f64::from(blueprint.walk), f64::from(blueprint.jump));
    let is_listed = |part: &&Part| !matches!(part.item.role, Role::System(_) | Role::HeatSink | Role::JumpJet);
    let gear: f64 = design.parts().iter().filter(is_listed).map(|part| part_price(design, part).0 as f64).sum();
    let armor_points = f64::from(design.fresh().total_armor());
    CBills::rounded(match blueprint.frame {
        Frame::Mek(mek) => {
            let parts = mek_frame(design, mek) + armor(design) + built_in_case(design) + gear;
            parts * if mek.omni { 1.25 } else { 1.0 } * (1.0 + tons / 100.0)
        }
        Frame::Vehicle { motive, engine } => {
            let parts = vehicle_frame(design, motive, engine) + armor(design) + built_in_case(design) + gear;
            let divisor = match motive {
                Motive::Tracked => 100.0,
                Motive::Wheeled => 200.0,
                Motive::Hover => 50.0,
                Motive::Vtol => 30.0,
            };
            parts * (1.0 + tons / divisor)
        }
        Frame::Fighter { heat_sinks, double_sinks, fuel_tons } => {
            let hull = 275_000.0 + 2_010.0 * tons + 50_000.0 * f64::from(design.fresh().total_structure());
            let sinks = f64::from(heat_sinks) * if double_sinks { 6_000.0 } else { 2_000.0 };
            let drive = engine(Engine::Fusion, (walk - 2.0) * tons, tons) + 200.0 * f64::from(fuel_tons);
            (hull + drive + sinks + armor(design) + gear) * (1.0 + tons / 200.0)
        }
        Frame::ProtoMek => {
            let drive = engine(Engine::Fusion, (walk * 1.5).ceil() * tons, tons) + 200.0 * tons * jump * jump;
            let body = 575_000.0 + 5_300.0 * tons + 2_000.0 * energy_weapons(design).0 + 625.0 * armor_points;
            (body + drive + gear) * (1.0 + tons / 100.0)
        }
        Frame::BattleArmor { troopers, .. } => {
            let suits = f64::from(troopers);
            let frames = suits * (100_000.0 + 75_000.0 * jump + 25_000.0 * (walk - 1.0)) + 10_000.0 * armor_points;
            let (markup, training) = if blueprint.tech == Tech::Clan { (1.1, 200_000.0) } else { (1.0, 150_000.0) };
            frames * markup + suits * (training + gear)
        }
        Frame::Infantry(_) => {
            let rifle = super::armament::small_arm_items(blueprint).map_or(0.0, |it| it.0.price.0 as f64);
            f64::from(design.fresh().total_structure()) * 2_000.0 * rifle.sqrt() * if jump > 0.0 { 2.6 } else { 1.0 }
        }
        Frame::NonCombatant { price, .. } => price.0 as f64,
    })
}

/// What a new one costs. For a system that fills several slots, that is the whole system.
pub fn part_price(design: &Design, part: &Part) -> CBills {
    let tons = design.tons().0;
    let mek = design.blueprint().mek().copied().unwrap_or_default();
    CBills::rounded(match part.item.role {
        Role::System(system) => system_price(design, mek, system),
        Role::HeatSink => heat_sink(mek),
        Role::JumpJet => 200.0 * tons * count(design, &Role::JumpJet),
        Role::Melee(_) if part.name == "Hatchet" => 5_000.0 * (tons / 15.0).ceil(),
        _ => part.item.price.0 as f64,
    })
}

/// The bare structure of one location, with a Mek's muscles. For a squad or a platoon it is the suit or the soldiers.
pub fn section_price(design: &Design, location: Location) -> CBills {
    let fresh = design.fresh();
    let all = match design.blueprint().mek() {
        Some(&mek) => CBills::rounded(skeleton(design, mek)),
        None => design.price().percent(if design.kind().is_infantry() { 50 } else { 10 }),
    };
    all.share(fresh.structure(location).into(), fresh.total_structure().into())
}

fn count(design: &Design, role: &Role) -> f64 {
    design.parts().iter().filter(|part| part.item.role == *role).count() as f64
}

fn half_tons(tons: f64) -> f64 {
    (tons * 2.0).ceil() / 2.0
}

fn engine(engine: Engine, rating: f64, tons: f64) -> f64 {
    let factor = match engine {
        Engine::Fusion => 5_000.0,
        Engine::Compact => 10_000.0,
        Engine::Light => 15_000.0,
        Engine::Xl => 20_000.0,
        Engine::Xxl => 100_000.0,
        Engine::Combustion => 1_250.0,
        Engine::FuelCell => 3_500.0,
        Engine::Fission => 7_500.0,
    };
    factor * if rating > 400.0 { 2.0 } else { 1.0 } * rating * tons / 75.0
}

fn armor(design: &Design) -> f64 {
    let (points_a_ton, price) = match (design.blueprint().armor, design.blueprint().tech) {
        (ArmorType::FerroFibrous, Tech::InnerSphere) => (16.0 * 1.12, 20_000.0),
        (ArmorType::FerroFibrous, Tech::Clan) => (16.0 * 1.2, 20_000.0),
        (ArmorType::LightFerro, _) => (16.0 * 1.06, 15_000.0),
        (ArmorType::HeavyFerro, _) => (16.0 * 1.24, 25_000.0),
        _ => (16.0, 10_000.0),
    };
    half_tons(f64::from(design.fresh().total_armor()) / points_a_ton) * price
}

fn built_in_case(design: &Design) -> f64 {
    let locations = design.locations().filter(|&location| design.has_case(location)).count() as f64;
    50_000.0 * (locations - count(design, &Role::Case)).max(0.0)
}

/// The heat and the tons of the weapons that need no ammunition.
fn energy_weapons(design: &Design) -> (f64, f64) {
    design.parts().iter().fold((0.0, 0.0), |(heat, tons), part| match part.item.role.armament() {
        Some((more, None)) => (heat + f64::from(more), tons + part.item.tons),
        _ => (heat, tons),
    })
}

fn heat_sink(mek: MekFrame) -> f64 {
    if mek.double_sinks { 6_000.0 } else { 2_000.0 }
}

fn skeleton(design: &Design, mek: MekFrame) -> f64 {
    design.tons().0 * (2_000.0 + if mek.structure == StructureType::EndoSteel { 1_600.0 } else { 400.0 })
}

fn system_price(design: &Design, mek: MekFrame, system: System) -> f64 {
    let tons = design.tons().0;
    let rating = f64::from(design.blueprint().walk) * tons;
    match system {
        System::Engine => engine(mek.engine, rating, tons),
        System::Gyro => (rating / 100.0).ceil() * 300_000.0,
        System::Cockpit => 200_000.0,
        System::Sensors => 2_000.0 * tons,
        System::LifeSupport => 50_000.0,
        System::Shoulder | System::Hip => 0.0,
        System::UpperArm => 100.0 * tons,
        System::LowerArm => 50.0 * tons,
        System::Hand | System::LowerLeg => 80.0 * tons,
        System::UpperLeg => 150.0 * tons,
        System::Foot => 120.0 * tons,
        _ => 100.0 * tons,
    }
}

fn mek_frame(design: &Design, mek: MekFrame) -> f64 {
    use System::*;
    let price = |system| system_price(design, mek, system);
    let core: f64 = [Engine, Gyro, Cockpit, Sensors, LifeSupport].map(price).iter().sum();
    let actuators = [UpperArm, LowerArm, Hand, UpperLeg, LowerLeg, Foot];
    let actuators: f64 = actuators.map(|kind| price(kind) * f64::from(design.system(kind).count())).iter().sum();
    let paid_sinks = if mek.double_sinks { mek.heat_sinks } else { mek.heat_sinks.saturating_sub(10) };
    let jets = 200.0 * design.tons().0 * count(design, &Role::JumpJet).powi(2);
    core + actuators + skeleton(design, mek) + f64::from(paid_sinks) * heat_sink(mek) + jets
}

fn vehicle_frame(design: &Design, motive: Motive, engine_type: Engine) -> f64 {
    let tons = design.tons().0;
    let (suspension, lift_gear) = match motive {
        Motive::Tracked => (0.0, 0.0),
        Motive::Wheeled => (20.0, 0.0),
        Motive::Hover | Motive::Vtol => {
            let by_weight = [40.0, 85.0, 130.0, 175.0, 235.0][((tons / 10.0).ceil() as usize).clamp(1, 5) - 1];
            (by_weight, 20_000.0 * half_tons(tons / 10.0))
        }
    };
    let rating = ((f64::from(design.blueprint().walk) * tons - suspension).max(10.0) / 5.0).ceil() * 5.0;
    let (heat, energy_tons) = energy_weapons(design);
    let (free_sinks, amplifier) = match engine_type {
        Engine::Combustion => (0.0, half_tons(energy_tons)),
        Engine::FuelCell => (1.0, half_tons(energy_tons)),
        Engine::Fission => (5.0, 0.0),
        _ => (10.0, 0.0),
    };
    let in_turret = design.parts().iter().filter(|part| part.location == Location::Turret);
    let turret = 5_000.0 * half_tons(in_turret.map(|part| part.item.tons).sum::<f64>() / 10.0);
    let hull = 10_000.0 * (half_tons(tons / 10.0) + half_tons(tons / 20.0));
    let cooling = 2_000.0 * (heat - free_sinks).max(0.0) + 20_000.0 * amplifier;
    engine(engine_type, rating, tons) + hull + cooling + turret + lift_gear
}
