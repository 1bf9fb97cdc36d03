//! The prices of vehicles, fighters and ProtoMeks.

use super::{armor, built_in_case, energy_weapons, engine, gear, heat_sink, jump_jet, omni};
use crate::unit::equipment::half_tons;
use crate::unit::{ArmorType, Design, Engine, FighterFrame, Motive, ProtoBuild, VehicleFrame};

pub(super) fn vehicle(design: &Design, vehicle: &VehicleFrame) -> f64 {
    let tons = design.tons().0;
    let (lift_gear, divisor) = match vehicle.motive {
        Motive::Tracked => (0.0, 100.0),
        Motive::Wheeled | Motive::Naval => (0.0, 200.0),
        Motive::Hover | Motive::Submarine => (20_000.0, 50.0),
        Motive::Hydrofoil => (20_000.0, 75.0),
        Motive::Vtol => (40_000.0, 30.0),
        Motive::Wige => (20_000.0, 25.0),
    };
    let is_oversized = vehicle.superheavy || vehicle.motive == Motive::Vtol && tons > 30.0;
    let structure = half_tons(tons / if is_oversized { 5.0 } else { 10.0 });
    let hull = 10_000.0 * (structure + half_tons(tons / 20.0)) + lift_gear * half_tons(tons / 10.0);
    let in_turret = design
        .parts()
        .iter()
        .filter(|it| it.location.is_turret() && it.item.role.armament().is_some());
    let turret = 5_000.0 * half_tons(in_turret.map(|part| part.item.tons).sum::<f64>() / 10.0);
    let free_sinks = match vehicle.engine {
        Engine::Combustion | Engine::None => 0.0,
        Engine::FuelCell => 1.0,
        Engine::Fission => 5.0,
        _ => 10.0,
    };
    let fittings = turret + power(design, free_sinks) + 1_000.0 * f64::from(vehicle.bay_doors) + built_in_case(design);
    let parts = engine(design) + hull + armor(design).1 + fittings + gear(design);
    // A flotation hull and sealing are paid for as one.
    let mut factors: Vec<_> = design
        .parts()
        .iter()
        .map(|part| part.item.rating.price_factor)
        .collect();
    factors.sort_by(f64::total_cmp);
    factors.dedup();
    parts * omni(vehicle.omni) * (1.0 + tons / divisor) * factors.iter().product::<f64>()
}

/// The heat sinks and power amplifiers of a machine that does not track heat.
fn power(design: &Design, free_sinks: f64) -> f64 {
    let (blueprint, (heat, tons)) = (design.blueprint(), energy_weapons(design));
    let stealth = if blueprint.armor == ArmorType::Stealth {
        10.0
    } else {
        0.0
    };
    let amplifier = if blueprint.engine().burns_fuel() {
        20_000.0 * half_tons(tons)
    } else {
        0.0
    };
    heat_sink(false) * (heat + stealth - free_sinks).max(0.0) + amplifier
}

pub(super) fn fighter(design: &Design, fighter: &FighterFrame) -> f64 {
    let (tons, integrity) = (design.tons().0, f64::from(design.fresh().total_structure()));
    let airframe = if fighter.conventional {
        let vstol = if fighter.vstol {
            5_000.0 * half_tons(tons / 20.0)
        } else {
            0.0
        };
        4_000.0 * (half_tons(tons / 10.0) + integrity) + vstol + power(design, 0.0)
    } else {
        let sinks = f64::from(fighter.heat_sinks) * heat_sink(fighter.double_sinks);
        250_000.0 + 2_000.0 * tons + 50_000.0 * integrity + sinks
    };
    let drive = 25_000.0 + 10.0 * tons + engine(design) + 200.0 * f64::from(fighter.fuel_tons);
    let case = if fighter.conventional {
        0.0
    } else {
        built_in_case(design)
    };
    (airframe + drive + armor(design).1 + case + gear(design)) * omni(fighter.omni) * (1.0 + tons / 200.0)
}

pub(super) fn protomek(design: &Design, build: ProtoBuild) -> f64 {
    let (tons, jump) = (design.tons().0, f64::from(design.blueprint().jump));
    let cockpit = 75_000.0 + if tons >= 10.0 { 800_000.0 } else { 500_000.0 };
    let a_ton = match build {
        ProtoBuild::Biped => 5_300.0,
        ProtoBuild::Quad => 5_400.0,
        ProtoBuild::Glider => 5_500.0,
    };
    let body = cockpit + a_ton * tons + 625.0 * f64::from(design.fresh().total_armor());
    let sinks = heat_sink(false) * energy_weapons(design).0;
    (body + engine(design) + jump * jump_jet(design, jump) + sinks + gear(design)) * (1.0 + tons / 100.0)
}
