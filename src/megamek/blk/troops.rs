//! Battle armour and conventional infantry.

use super::Blocks;
use super::codes::{CLIMBING_GEAR, KIT_FLAGS, TRAINING};
use crate::megamek::ReadError;
use crate::unit::{
    Blueprint, Carrier, Frame, Gear, ItemRole, Location, Motive, Platoon, SecondaryWeapon, Squad, SuitWeight, Tons,
    Training,
};

pub(super) fn battle_armor(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, ReadError> {
    use SuitWeight::*;
    let troopers: u8 = blocks.number("Trooper Count")?;
    let motion = blocks.words("motion_type");
    // The one block holds jumping, flying or swimming MP.
    let special_mp = blocks.optional("jumpingMP")?.unwrap_or(0);
    let swims = motion == "umu";
    unit.tons = Tons(troopers.into());
    unit.walk = blocks.number("cruiseMP")?;
    unit.jump = if swims { 0 } else { special_mp };
    blocks.set_armor_type(&mut unit)?;

    let mut suit = blocks.section(Location::Body, blocks.number("armor")?, &["Squad", "Point"]);
    suit.gear.extend(individual_gear(blocks, troopers));
    unit.sections = vec![suit];
    unit.frame = Frame::BattleArmor(Squad {
        troopers,
        weight: blocks.coded("weightclass", &[Exoskeleton, Light, Medium, Heavy, Assault])?,
        quad: blocks.words("chassis") == "quad",
        swim: if swims { special_mp } else { 0 },
        flies: motion == "vtol",
        ..Squad::default()
    });
    Ok(unit)
}

/// Reads the troopers' own lists. If they are all the same, that is what each suit carries.
fn individual_gear(blocks: &Blocks, troopers: u8) -> Vec<Gear> {
    let list_of = |trooper: u8| blocks.gear(&[&format!("Trooper {trooper}")]);
    let mut first = list_of(1);
    if (2..=troopers).all(|trooper| list_of(trooper) == first) {
        for gear in &mut first {
            gear.marks.carrier = Carrier::EachTrooper;
        }
        return first;
    }
    let mut all = Vec::new();
    for trooper in 1..=Location::SUITS.len() as u8 {
        for mut gear in list_of(trooper) {
            gear.marks.on_one_suit = true;
            gear.marks.carrier = Carrier::Trooper(trooper);
            all.push(gear);
        }
    }
    all
}

pub(super) fn infantry(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, ReadError> {
    let mut body = blocks.section(Location::Body, 0, &["Field Guns", "Troopers"]);
    if let Some(kit) = blocks.lines("armorKit").first() {
        body.gear.push(Gear::read(kit.text, unit.tech));
    }
    if !body
        .gear
        .iter()
        .any(|gear| matches!(gear.role(), Some(ItemRole::Kit(_))))
    {
        for (tag, item) in KIT_FLAGS {
            if blocks.flag(tag) {
                body.gear.push(Gear::read(item, unit.tech));
            }
        }
    }
    if !blocks.lines("augmentation").is_empty() {
        unit.special.push("Implants".into());
    }
    let specializations: u32 = blocks.optional("specialization")?.unwrap_or(0);
    let secondary = match (blocks.lines("Secondary").first(), blocks.optional("secondn")?) {
        (Some(weapon), Some(per_squad)) if per_squad > 0 => Some(SecondaryWeapon {
            name: weapon.text.to_owned(),
            per_squad,
        }),
        _ => None,
    };
    let has_climbing_gear = body.gear.iter().any(|gear| gear.name() == CLIMBING_GEAR);
    let mut platoon = Platoon {
        squads: blocks.number("squadn")?,
        squad_size: blocks.number("squad_size")?,
        primary: blocks.line("Primary")?.text.to_owned(),
        secondary,
        // The block holds the skill, where 8 is untrained, or else says yes or no.
        anti_mek: has_climbing_gear || blocks.flag("antimek") && blocks.text("antimek") != "8",
        armor_divisor: blocks.optional("armordivisor")?.filter(|&divisor| divisor != 1.0),
        training: TRAINING
            .iter()
            .filter(|(bits, _)| specializations & bits != 0)
            .map(|&(_, training)| training)
            .collect(),
        ..Platoon::default()
    };
    set_movement(blocks, &mut unit, &mut platoon)?;
    if platoon.swim > 0 && !platoon.training.contains(&Training::Divers) {
        platoon.training.push(Training::Divers);
    }
    unit.frame = Frame::Infantry(platoon);
    unit.sections = vec![body];
    Ok(unit)
}

/// A platoon's file gives no MP, which follow from the way that it moves.
fn set_movement(blocks: &Blocks, unit: &mut Blueprint, platoon: &mut Platoon) -> Result<(), ReadError> {
    let line = blocks.line("motion_type")?;
    let words = line.text.to_lowercase();
    // The kind of beast follows a colon.
    match words.split(':').next().unwrap_or("").trim() {
        "leg" => unit.walk = 1,
        "jump" => {
            unit.walk = 1;
            unit.jump = 3;
        }
        "motorized" => {
            unit.walk = 3;
            platoon.motorised = true;
        }
        "tracked" => {
            unit.walk = 3;
            platoon.mounted = Some(Motive::Tracked);
        }
        "wheeled" => {
            unit.walk = 4;
            platoon.mounted = Some(Motive::Wheeled);
        }
        "hover" => {
            unit.walk = 5;
            platoon.mounted = Some(Motive::Hover);
        }
        "vtol" | "microlite" | "microcopter" => {
            unit.walk = 5;
            platoon.mounted = Some(Motive::Hover);
            unit.special.push("VTOL movement".into());
        }
        "submarine" => {
            platoon.swim = 3;
            platoon.mounted = Some(Motive::Submarine);
        }
        "umu" | "scuba" => {
            unit.walk = 1;
            platoon.swim = 1;
        }
        "motorized scuba" => {
            unit.walk = 1;
            platoon.swim = 2;
        }
        "beast" => {
            unit.walk = 2;
            unit.special.push("Beast mounts".into());
        }
        _ => return Err(line.fault(format!("\"{}\" is not a way that infantry moves", line.text))),
    }
    Ok(())
}
