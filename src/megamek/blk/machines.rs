//! Vehicles, fighters and ProtoMeks.

use super::Blocks;
use super::codes::{COCKPITS, PROTOMEK_PLACES, fuel_points};
use crate::megamek::{ReadError, gear};
use crate::unit::Location::{self, *};
use crate::unit::{
    Blueprint, FighterFrame, Frame, Gear, ItemRole, Motive, ProtoBuild, Section, Tech, Tons, VehicleFrame,
};

/// The names under which a vehicle's main turret may list its equipment.
const TURRET: &[&str] = &["Turret", "Rear Turret"];

pub(super) fn vehicle(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, ReadError> {
    let motive = motive(blocks)?;
    unit.tons = Tons(blocks.number("tonnage")?);
    unit.walk = blocks.number("cruiseMP")?;
    blocks.set_armor_type(&mut unit)?;

    let points = blocks.armor_points()?;
    let superheavy = unit.tons.0 > heaviest_standard_vehicle(motive) && points.len() >= 6;
    // The values after the hull's are those of the rotor and the turrets.
    let ([front, right, left, rear], on_top) = match points[..] {
        [
            front,
            front_right,
            front_left,
            rear_right,
            rear_left,
            rear,
            ref on_top @ ..,
        ] if superheavy && on_top.len() <= 2 => {
            let right = front_right.saturating_add(rear_right);
            let left = front_left.saturating_add(rear_left);
            ([front, right, left, rear], on_top)
        }
        [front, right, left, rear, ref on_top @ ..] if on_top.len() <= 2 => ([front, right, left, rear], on_top),
        _ => return Err(blocks.wrong_armor_count("4 to 6, or 6 to 8 for a superheavy")),
    };
    unit.sections = vec![
        blocks.section(Front, front, &["Front"]),
        blocks.section(Left, left, &["Left", "Front Left", "Rear Left"]),
        blocks.section(Right, right, &["Right", "Front Right", "Rear Right"]),
        blocks.section(Rear, rear, &["Rear"]),
    ];
    let top_locations: [(Location, &[&str]); 2] = match motive {
        Motive::Vtol if on_top.is_empty() => return Err(blocks.wrong_armor_count("5 or 6")),
        Motive::Vtol => [(Rotor, &["Rotor"]), (Turret, TURRET)],
        _ => [(Turret, TURRET), (FrontTurret, &["Front Turret"])],
    };
    for (&armor, (location, names)) in on_top.iter().zip(top_locations) {
        unit.sections.push(blocks.section(location, armor, names));
    }
    unit.sections.push(blocks.section(Body, 0, &["Body"]));

    unit.frame = Frame::Vehicle(VehicleFrame {
        motive,
        engine: blocks.engine()?,
        omni: blocks.flag("omni"),
        superheavy,
        bay_doors: bay_doors(blocks),
    });
    // As in MegaMek, guns that are listed for a turret which the vehicle lacks are passed over.
    let passed_over = if on_top.is_empty() {
        blocks.section(Turret, 0, TURRET).gear.len()
    } else {
        0
    };
    blocks.check_mounted(unit.gear().count() + passed_over)?;
    Ok(unit)
}

fn motive(blocks: &Blocks) -> Result<Motive, ReadError> {
    let line = blocks.line("motion_type")?;
    match &*line.text.to_lowercase() {
        "tracked" => Ok(Motive::Tracked),
        "wheeled" => Ok(Motive::Wheeled),
        "hover" => Ok(Motive::Hover),
        "vtol" => Ok(Motive::Vtol),
        "wige" => Ok(Motive::Wige),
        "naval" => Ok(Motive::Naval),
        "hydrofoil" => Ok(Motive::Hydrofoil),
        "submarine" => Ok(Motive::Submarine),
        _ => Err(line.fault(format!("\"{}\" is not a way that a vehicle moves", line.text))),
    }
}

/// A vehicle of more tons than this is a superheavy, which has two locations on each side.
fn heaviest_standard_vehicle(motive: Motive) -> f64 {
    match motive {
        Motive::Hover => 50.0,
        Motive::Wheeled | Motive::Wige => 80.0,
        Motive::Tracked | Motive::Hydrofoil => 100.0,
        Motive::Naval | Motive::Submarine => 300.0,
        Motive::Vtol => f64::INFINITY,
    }
}

/// A bay is written as its type, its size and its doors, with colons between them.
fn bay_doors(blocks: &Blocks) -> u8 {
    blocks
        .lines("transporters")
        .iter()
        .filter(|line| line.text.to_lowercase().contains("bay"))
        .filter_map(|line| line.text.split(':').nth(2)?.trim().parse().ok())
        .fold(0, u8::saturating_add)
}

pub(super) fn fighter(blocks: &Blocks, mut unit: Blueprint, conventional: bool) -> Result<Blueprint, ReadError> {
    let [nose, right, left, aft] = blocks.armor_points()?[..] else {
        return Err(blocks.wrong_armor_count("4"));
    };
    unit.tons = Tons(blocks.number("tonnage")?);
    unit.walk = blocks.number("SafeThrust")?;
    blocks.set_armor_type(&mut unit)?;
    unit.sections = vec![
        blocks.section(Nose, nose, &["Nose"]),
        blocks.section(LeftWing, left, &["Left Wing"]),
        blocks.section(RightWing, right, &["Right Wing"]),
        blocks.section(Aft, aft, &["Aft"]),
        blocks.section(Body, 0, &["Wings", "Fuselage", "Body"]),
    ];
    unit.frame = Frame::Fighter(FighterFrame {
        conventional,
        engine: blocks.engine()?,
        cockpit: blocks.coded("cockpit_type", &COCKPITS)?,
        heat_sinks: blocks.optional("heatsinks")?.unwrap_or(0),
        // MegaMek reads any type but 0 as better than single, and editors number the kinds of double sink from 1 up.
        double_sinks: blocks
            .optional::<u8>("sink_type")?
            .is_some_and(|sink_type| sink_type > 0),
        fuel_tons: blocks.optional::<f32>("fuel")?.unwrap_or(0.0) / fuel_points(conventional),
        omni: blocks.flag("omni"),
        vstol: blocks.flag("vstol"),
    });
    blocks.check_all_mounted(&unit)?;
    Ok(unit)
}

pub(super) fn protomek(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, ReadError> {
    let points = blocks.armor_points()?;
    if !(5..=6).contains(&points.len()) {
        return Err(blocks.wrong_armor_count("5 or 6"));
    }
    unit.tons = Tons(blocks.number("tonnage")?);
    unit.walk = blocks.number("cruiseMP")?;
    unit.jump = blocks.optional("jumpingMP")?.unwrap_or(0);
    blocks.set_armor_type(&mut unit)?;
    for (armor, (location, names)) in points.into_iter().zip(PROTOMEK_PLACES) {
        let gear = blocks
            .equipment(names)
            .map(|line| protomek_gear(line, unit.tech))
            .collect();
        unit.sections.push(Section {
            location,
            armor,
            rear: 0,
            gear,
        });
    }
    unit.frame = Frame::ProtoMek(match &*blocks.words("motion_type") {
        "quad" => ProtoBuild::Quad,
        "wige" => ProtoBuild::Glider,
        _ => ProtoBuild::Biped,
    });
    blocks.check_all_mounted(&unit)?;
    Ok(unit)
}

/// On a ProtoMek, a number in brackets after ammunition is the shots that it carries.
fn protomek_gear(line: &str, tech: Tech) -> Gear {
    if let Some(opened) = line.strip_suffix(')')
        && let Some((name, shots)) = opened.rsplit_once('(')
        && let Ok(shots) = shots.trim().parse()
    {
        let mut ammo = gear::read(name, tech);
        if matches!(ammo.role(), Some(ItemRole::Ammo(_))) {
            ammo.marks.shots = Some(shots);
            return ammo;
        }
    }
    gear::read(line, tech)
}
