//! Vehicles, fighters and ProtoMeks.

use super::Blocks;
use super::codes::{COCKPITS, PROTOMEK_PLACES, fuel_points};
use crate::megamek::{Fault, gear};
use crate::unit::Location::*;
use crate::unit::{Blueprint, FighterFrame, Frame, Gear, Motive, ProtoBuild, Role, Section, Tech, Tons, VehicleFrame};

/// Each with the heaviest vehicle that is not a superheavy.
const MOTIVES: [(&str, Motive, f64); 8] = [
    ("tracked", Motive::Tracked, 100.0),
    ("wheeled", Motive::Wheeled, 80.0),
    ("hover", Motive::Hover, 50.0),
    ("vtol", Motive::Vtol, f64::INFINITY),
    ("wige", Motive::Wige, 80.0),
    ("naval", Motive::Naval, 300.0),
    ("hydrofoil", Motive::Hydrofoil, 100.0),
    ("submarine", Motive::Submarine, 300.0),
];

pub(super) fn vehicle(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, Fault> {
    let motion = blocks.line("motion_type")?;
    let found = MOTIVES.iter().find(|it| it.0.eq_ignore_ascii_case(motion.text));
    let &(_, motive, heaviest) =
        found.ok_or_else(|| motion.fault(format!("\"{}\" is not a way that a vehicle moves", motion.text)))?;
    unit.tons = Tons(blocks.number("tonnage")?);
    unit.walk = blocks.number("cruiseMP")?;
    blocks.armor_type(&mut unit)?;

    let points = blocks.armor_points()?;
    let superheavy = unit.tons.0 > heaviest && points.len() >= 6;
    let ([front, right, left, rear], on_top) = match points[..] {
        [front, right, left, rear_right, rear_left, rear, ref on_top @ ..] if superheavy && on_top.len() <= 2 => (
            [
                front,
                right.saturating_add(rear_right),
                left.saturating_add(rear_left),
                rear,
            ],
            on_top,
        ),
        [front, right, left, rear, ref on_top @ ..] if on_top.len() <= 2 => ([front, right, left, rear], on_top),
        _ => return Err(blocks.wrong_armor("4 to 6, or 6 to 8 for a superheavy")),
    };
    unit.sections = vec![
        blocks.section(Front, front, &["Front"]),
        blocks.section(Left, left, &["Left", "Front Left", "Rear Left"]),
        blocks.section(Right, right, &["Right", "Front Right", "Rear Right"]),
        blocks.section(Rear, rear, &["Rear"]),
    ];
    let turret = (Turret, &["Turret", "Rear Turret"][..]);
    let tops = match motive {
        Motive::Vtol if on_top.is_empty() => return Err(blocks.wrong_armor("5 or 6")),
        Motive::Vtol => [(Rotor, &["Rotor"][..]), turret],
        _ => [turret, (FrontTurret, &["Front Turret"][..])],
    };
    unit.sections.extend(
        on_top
            .iter()
            .zip(tops)
            .map(|(&armor, (at, places))| blocks.section(at, armor, places)),
    );
    if on_top.is_empty() {
        // Guns listed for a turret that it lacks are fixed forward.
        unit.sections[0].gear.append(&mut blocks.gear(turret.1));
    }
    unit.sections.push(blocks.section(Body, 0, &["Body"]));

    let bays = blocks
        .lines("transporters")
        .iter()
        .filter(|line| line.text.to_lowercase().contains("bay"));
    let doors = bays.filter_map(|line| line.text.split(':').nth(2)?.trim().parse::<u8>().ok());
    let (engine, omni, bay_doors) = (blocks.engine()?, blocks.flag("omni"), doors.fold(0, u8::saturating_add));
    unit.frame = Frame::Vehicle(VehicleFrame {
        motive,
        engine,
        omni,
        superheavy,
        bay_doors,
    });
    blocks.all_mounted(unit)
}

pub(super) fn fighter(blocks: &Blocks, mut unit: Blueprint, conventional: bool) -> Result<Blueprint, Fault> {
    let [nose, right, left, aft] = blocks.armor_points()?[..] else {
        return Err(blocks.wrong_armor("4"));
    };
    unit.tons = Tons(blocks.number("tonnage")?);
    unit.walk = blocks.number("SafeThrust")?;
    blocks.armor_type(&mut unit)?;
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
        double_sinks: blocks.coded("sink_type", &[false, true])?,
        fuel_tons: blocks.optional::<f32>("fuel")?.unwrap_or(0.0) / fuel_points(conventional),
        omni: blocks.flag("omni"),
        vstol: blocks.flag("vstol"),
    });
    blocks.all_mounted(unit)
}

pub(super) fn protomek(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, Fault> {
    let points = blocks.armor_points()?;
    if !(5..=6).contains(&points.len()) {
        return Err(blocks.wrong_armor("5 or 6"));
    }
    unit.tons = Tons(blocks.number("tonnage")?);
    unit.walk = blocks.number("cruiseMP")?;
    unit.jump = blocks.optional("jumpingMP")?.unwrap_or(0);
    blocks.armor_type(&mut unit)?;
    let section = |(armor, (location, places))| {
        let gear = blocks
            .equipment(places)
            .map(|line| by_the_shot(line, unit.tech))
            .collect();
        Section {
            location,
            armor,
            rear: 0,
            gear,
        }
    };
    unit.sections = points.into_iter().zip(PROTOMEK_PLACES).map(section).collect();
    unit.frame = Frame::ProtoMek(match &*blocks.words("motion_type") {
        "quad" => ProtoBuild::Quad,
        "wige" => ProtoBuild::Glider,
        _ => ProtoBuild::Biped,
    });
    blocks.all_mounted(unit)
}

/// On a ProtoMek, a number in brackets after ammunition is the shots that it carries.
fn by_the_shot(line: &str, tech: Tech) -> Gear {
    let counted = line
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
        .and_then(|(name, shots)| {
            let mut ammo = Some(gear::read(name, tech)).filter(|it| matches!(it.role(), Some(Role::Ammo(_))))?;
            ammo.marks.shots = Some(shots.trim().parse().ok()?);
            Some(ammo)
        });
    counted.unwrap_or_else(|| gear::read(line, tech))
}
