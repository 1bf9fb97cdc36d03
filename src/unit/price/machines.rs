//! The prices of vehicles, fighters and ProtoMeks.

use super::{SINGLE_HEAT_SINK, armor, built_in_case, energy_weapons, engine, gear, heat_sink, jump_jet, omni_factor};
use crate::unit::equipment::round_up_to_half_ton;
use crate::unit::{ArmorType, Design, Engine, FighterFrame, Motive, ProtoBuild, VehicleFrame};

const BAY_DOOR: f64 = 1_000.0;
const STEALTH_ARMOR_HEAT_SINKS: f64 = 10.0;
const HEAVIEST_ORDINARY_VTOL: f64 = 30.0;

pub(super) fn vehicle(design: &Design, vehicle: &VehicleFrame) -> f64 {
    let tons = design.tons().0;
    let free_sinks = match vehicle.engine {
        Engine::Combustion | Engine::None => 0.0,
        Engine::FuelCell => 1.0,
        Engine::Fission => 5.0,
        _ => 10.0,
    };
    let turret = 5_000.0 * round_up_to_half_ton(design.weapon_tons(|weapon| weapon.location.is_turret()) / 10.0);
    let doors = BAY_DOOR * f64::from(vehicle.bay_doors);
    let fittings = turret + sinks_and_amplifiers(design, free_sinks) + doors + built_in_case(design);
    let parts = engine(design) + hull(tons, vehicle) + armor(design) + fittings + gear(design);
    let weight_divisor = match vehicle.motive {
        Motive::Tracked => 100.0,
        Motive::Wheeled | Motive::Naval => 200.0,
        Motive::Hover | Motive::Submarine => 50.0,
        Motive::Hydrofoil => 75.0,
        Motive::Vtol => 30.0,
        Motive::Wige => 25.0,
    };
    parts * omni_factor(vehicle.omni) * (1.0 + tons / weight_divisor) * chassis_factor(design)
}

/// The price of a vehicle's structure, its controls, and its lift or diving gear.
fn hull(tons: f64, vehicle: &VehicleFrame) -> f64 {
    let is_oversized = vehicle.superheavy || (vehicle.motive == Motive::Vtol && tons > HEAVIEST_ORDINARY_VTOL);
    let structure_tons = round_up_to_half_ton(if is_oversized { tons / 5.0 } else { tons / 10.0 });
    let control_tons = round_up_to_half_ton(tons / 20.0);
    let lift_gear_per_ton = match vehicle.motive {
        Motive::Tracked | Motive::Wheeled | Motive::Naval => 0.0,
        Motive::Hover | Motive::Submarine | Motive::Hydrofoil | Motive::Wige => 20_000.0,
        Motive::Vtol => 40_000.0,
    };
    10_000.0 * (structure_tons + control_tons) + lift_gear_per_ton * round_up_to_half_ton(tons / 10.0)
}

/// Equal factors count once, because a flotation hull and environmental sealing are paid for as one.
fn chassis_factor(design: &Design) -> f64 {
    let mut factors: Vec<_> = design
        .parts()
        .iter()
        .map(|part| part.item.rating.price_factor)
        .collect();
    factors.sort_by(f64::total_cmp);
    factors.dedup();
    factors.iter().product()
}

/// The price of the heat sinks and power amplifiers of a machine that does not track heat.
fn sinks_and_amplifiers(design: &Design, free_sinks: f64) -> f64 {
    let blueprint = design.blueprint();
    let weapons = energy_weapons(design);
    let mut sinks = weapons.heat;
    if blueprint.armor == ArmorType::Stealth {
        sinks += STEALTH_ARMOR_HEAT_SINKS;
    }
    let amplifiers = if blueprint.engine().burns_fuel() {
        20_000.0 * round_up_to_half_ton(weapons.tons)
    } else {
        0.0
    };
    SINGLE_HEAT_SINK * (sinks - free_sinks).max(0.0) + amplifiers
}

pub(super) fn fighter(design: &Design, fighter: &FighterFrame) -> f64 {
    let tons = design.tons().0;
    let integrity = f64::from(design.fresh().total_structure());
    let airframe = if fighter.conventional {
        let avionics = 4_000.0 * round_up_to_half_ton(tons / 10.0);
        let vstol = if fighter.vstol {
            5_000.0 * round_up_to_half_ton(tons / 20.0)
        } else {
            0.0
        };
        avionics + 4_000.0 * integrity + vstol + sinks_and_amplifiers(design, 0.0)
    } else {
        let cockpit_and_sensors = 250_000.0 + 2_000.0 * tons;
        let sinks = f64::from(fighter.heat_sinks) * heat_sink(fighter.double_sinks);
        cockpit_and_sensors + 50_000.0 * integrity + sinks + built_in_case(design)
    };
    let thrusters_and_landing_gear = 25_000.0 + 10.0 * tons;
    let fuel_tanks = 200.0 * f64::from(fighter.fuel_tons);
    let parts = airframe + thrusters_and_landing_gear + engine(design) + fuel_tanks + armor(design) + gear(design);
    parts * omni_factor(fighter.omni) * (1.0 + tons / 200.0)
}

pub(super) fn protomek(design: &Design, build: ProtoBuild) -> f64 {
    const LIFE_SUPPORT: f64 = 75_000.0;
    const ARMOR_POINT: f64 = 625.0;
    let tons = design.tons().0;
    let cockpit = if tons >= 10.0 { 800_000.0 } else { 500_000.0 };
    // This covers the sensors, the myomers, the actuators and the structure.
    let body_per_ton = match build {
        ProtoBuild::Biped => 5_300.0,
        ProtoBuild::Quad => 5_400.0,
        ProtoBuild::Glider => 5_500.0,
    };
    let body = LIFE_SUPPORT + cockpit + body_per_ton * tons + ARMOR_POINT * f64::from(design.fresh().total_armor());
    let jets = f64::from(design.blueprint().jump);
    let sinks = SINGLE_HEAT_SINK * energy_weapons(design).heat;
    let parts = body + engine(design) + jets * jump_jet(design, jets) + sinks + gear(design);
    parts * (1.0 + tons / 100.0)
}
