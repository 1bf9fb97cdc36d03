//! A Mek's price.

use super::{armor, built_in_case, count, engine, gear, heat_sink, jump_jet, omni};
use crate::unit::equipment::Feature;
use crate::unit::{Cockpit, Conversion, Design, Device, Gyro, Legs, MekFrame, Role, StructureType, System};

const FULL_HEAD_EJECTION: f64 = 1_725_000.0;
const ARMORED_SLOT: f64 = 150_000.0;

pub(super) fn price(design: &Design, mek: &MekFrame) -> f64 {
    use System::*;
    let (tons, price) = (design.tons().0, |it| system(design, mek, it));
    let core: f64 = [Engine, Gyro, Cockpit, Sensors, LifeSupport].map(price).iter().sum();
    let arms: f64 = [UpperArm, LowerArm, Hand]
        .map(|it| price(it) * f64::from(design.system(it).count()))
        .iter()
        .sum();
    let legs = [UpperLeg, LowerLeg, Foot].map(price).iter().sum::<f64>()
        * match mek.legs {
            Legs::Biped => 2.0,
            Legs::Tripod => 3.0,
            Legs::Quad => 4.0,
        };
    let body = core + arms + legs + muscles(design) + structure(design, mek) + armor(design).1;

    // An engine's price takes in ten single sinks, so one that has fewer comes cheaper.
    let sinks = (f64::from(mek.heat_sinks) - if mek.double_sinks { 0.0 } else { 10.0 }) * heat_sink(mek.double_sinks);
    let armored = design
        .parts()
        .iter()
        .filter(|part| part.armored)
        .map(|part| f64::from(part.slots.count()));
    let extras = ARMORED_SLOT * armored.sum::<f64>()
        + if mek.full_head_ejection {
            FULL_HEAD_EJECTION
        } else {
            0.0
        };
    let gear = gear(design) + built_in_case(design);
    let conversion = mek.conversion.map_or(0.0, |conversion| match conversion {
        Conversion::Lam => 0.75,
        Conversion::BimodalLam => 0.65,
        Conversion::QuadVee => 0.5,
    });
    let parts = body + sinks + drives(design) + extras + gear + conversion * (structure(design, mek) + gear);
    parts
        * omni(mek.omni)
        * (1.0
            + tons
                / if mek.structure == StructureType::Industrial {
                    400.0
                } else {
                    100.0
                })
}

/// Whatever it jumps or swims with.
fn drives(design: &Design) -> f64 {
    let blueprint = design.blueprint();
    let jets = count(design, |it| {
        it.item.role == Role::JumpJet || it.item.is(Feature::OddJet) || it.item.is(Feature::Umu)
    });
    let boosters = if blueprint.carries(Feature::JumpBooster) {
        f64::from(blueprint.jump)
    } else {
        0.0
    };
    jets * jump_jet(design, jets) + 150.0 * design.tons().0 * boosters * boosters
}

fn muscles(design: &Design) -> f64 {
    let a_ton = design.parts().iter().find_map(|part| match part.item.device? {
        Device::Tsm => Some(16_000.0),
        Device::IndustrialTsm => Some(12_000.0),
        _ => None,
    });
    design.tons().0 * a_ton.unwrap_or(2_000.0)
}

pub(super) fn structure(design: &Design, mek: &MekFrame) -> f64 {
    let a_ton = match mek.structure {
        StructureType::Standard => 400.0,
        StructureType::EndoSteel | StructureType::Composite => 1_600.0,
        StructureType::EndoComposite => 3_200.0,
        StructureType::Reinforced => 6_400.0,
        StructureType::Industrial => 300.0,
    };
    design.tons().0 * a_ton * if mek.legs == Legs::Tripod { 1.2 } else { 1.0 }
}

pub(super) fn system(design: &Design, mek: &MekFrame, system: System) -> f64 {
    let tons = design.tons().0;
    match system {
        System::Engine => engine(design),
        System::Gyro => {
            // A primitive engine is oversized, but its gyro is not.
            let size = (f64::from(design.blueprint().bare_walk()) * tons / 100.0).ceil();
            size * match mek.gyro {
                _ if design.system(System::Gyro).is_empty() => 0.0,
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
