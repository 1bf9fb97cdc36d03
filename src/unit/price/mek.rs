//! A Mek's price.

use super::{armor, built_in_case, count, engine, gear, heat_sink, jump_jet, omni_factor};
use crate::unit::equipment::Feature;
use crate::unit::{Cockpit, Conversion, Design, Device, Gyro, ItemRole, Legs, MekFrame, StructureType, System};

const FULL_HEAD_EJECTION: f64 = 1_725_000.0;
const ARMORED_SLOT: f64 = 150_000.0;
/// Standard myomers cost this for each ton of the Mek.
pub(super) const MYOMER_PER_TON: f64 = 2_000.0;
/// An engine's price takes in this many single heat sinks, so a Mek that has fewer comes cheaper.
const FREE_SINGLE_SINKS: f64 = 10.0;

pub(super) fn price(design: &Design, mek: &MekFrame) -> f64 {
    let structure = structure(design, mek);
    let body = systems(design, mek) + myomers(design) + structure + armor(design);

    let free_sinks = if mek.double_sinks { 0.0 } else { FREE_SINGLE_SINKS };
    let sinks = (f64::from(mek.heat_sinks) - free_sinks) * heat_sink(mek.double_sinks);

    let armored_parts = design.parts().iter().filter(|part| part.armored);
    let mut extras = ARMORED_SLOT * armored_parts.map(|part| f64::from(part.slots.count())).sum::<f64>();
    if mek.full_head_ejection {
        extras += FULL_HEAD_EJECTION;
    }

    let gear = gear(design) + built_in_case(design);
    let conversion_share = match mek.conversion {
        None => 0.0,
        Some(Conversion::Lam) => 0.75,
        Some(Conversion::BimodalLam) => 0.65,
        Some(Conversion::QuadVee) => 0.5,
    };
    let parts = body + sinks + jets_and_boosters(design) + extras + gear + conversion_share * (structure + gear);
    let weight_divisor = match mek.structure {
        StructureType::Industrial => 400.0,
        _ => 100.0,
    };
    parts * omni_factor(mek.omni) * (1.0 + design.tons().0 / weight_divisor)
}

/// The price of the engine, the gyro, the cockpit with its fittings, and all the actuators.
fn systems(design: &Design, mek: &MekFrame) -> f64 {
    use System::*;
    let price = |kind| system(design, mek, kind);
    let core: f64 = [Engine, Gyro, Cockpit, Sensors, LifeSupport]
        .into_iter()
        .map(price)
        .sum();
    let arms: f64 = [UpperArm, LowerArm, Hand]
        .into_iter()
        .map(|actuator| price(actuator) * f64::from(design.system(actuator).count()))
        .sum();
    let one_leg: f64 = [UpperLeg, LowerLeg, Foot].into_iter().map(price).sum();
    let legs = match mek.legs {
        Legs::Biped => 2.0,
        Legs::Tripod => 3.0,
        Legs::Quad => 4.0,
    };
    core + arms + one_leg * legs
}

/// Underwater manoeuvring units are priced as jump jets.
fn jets_and_boosters(design: &Design) -> f64 {
    let blueprint = design.blueprint();
    let jets = count(design, |part| {
        part.item.role == ItemRole::JumpJet || part.item.is(Feature::OddJet) || part.item.is(Feature::Umu)
    });
    let boosted_jump = if blueprint.carries(Feature::JumpBooster) {
        f64::from(blueprint.jump)
    } else {
        0.0
    };
    jets * jump_jet(design, jets) + 150.0 * design.tons().0 * boosted_jump * boosted_jump
}

pub(super) fn myomers(design: &Design) -> f64 {
    let special = design.parts().iter().find_map(|part| match part.item.device {
        Some(Device::Tsm) => Some(16_000.0),
        Some(Device::IndustrialTsm) => Some(12_000.0),
        _ => None,
    });
    design.tons().0 * special.unwrap_or(MYOMER_PER_TON)
}

pub(super) fn structure(design: &Design, mek: &MekFrame) -> f64 {
    let per_ton = match mek.structure {
        StructureType::Standard => 400.0,
        StructureType::EndoSteel | StructureType::Composite => 1_600.0,
        StructureType::EndoComposite => 3_200.0,
        StructureType::Reinforced => 6_400.0,
        StructureType::Industrial => 300.0,
    };
    let tripod_factor = if mek.legs == Legs::Tripod { 1.2 } else { 1.0 };
    design.tons().0 * per_ton * tripod_factor
}

pub(super) fn system(design: &Design, mek: &MekFrame, system: System) -> f64 {
    let tons = design.tons().0;
    match system {
        System::Engine => engine(design),
        System::Gyro if design.system(System::Gyro).is_empty() => 0.0,
        System::Gyro => {
            // A primitive engine is oversized, but its gyro is not.
            let size = (f64::from(design.blueprint().bare_walk()) * tons / 100.0).ceil();
            size * match mek.gyro {
                Gyro::Standard => 300_000.0,
                Gyro::Xl => 375_000.0,
                Gyro::Compact => 600_000.0,
                Gyro::HeavyDuty => 1_000_000.0,
            }
        }
        System::Cockpit => match mek.cockpit {
            _ if mek.conversion == Some(Conversion::QuadVee) => 375_000.0,
            Cockpit::Crewed if mek.legs == Legs::Tripod => 400_000.0,
            Cockpit::Crewed => 300_000.0,
            Cockpit::Industrial => 100_000.0,
            Cockpit::Small => 175_000.0,
            Cockpit::CommandConsole => 700_000.0,
            Cockpit::Torso => 750_000.0,
            _ => 200_000.0,
        },
        System::Sensors => 2_000.0 * tons,
        System::LifeSupport => 50_000.0,
        System::UpperArm => 100.0 * tons,
        System::LowerArm => 50.0 * tons,
        System::Hand | System::LowerLeg => 80.0 * tons,
        System::UpperLeg => 150.0 * tons,
        System::Foot => 120.0 * tons,
        _ => 0.0,
    }
}
