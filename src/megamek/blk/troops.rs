//! Battle armour and conventional infantry.

use super::Blocks;
use super::codes::{CLIMBING_GEAR, TRAINING};
use crate::megamek::Fault;
use crate::unit::{Blueprint, Frame, Gear, Location, Motive, Platoon, Role, Squad, SuitWeight, Tons, Training};

/// A platoon without a kit may give its properties one by one; the equipment table has an item for each.
const KIT_FLAGS: [(&str, &str); 6] = [
    ("encumberingarmor", "Encumbering Armor"),
    ("spacesuit", "Space Suit"),
    ("dest", "DEST Infiltration Suit"),
    ("sneakcamo", "Sneak Suit (Camo)"),
    ("sneakir", "Sneak Suit (IR)"),
    ("sneakecm", "Sneak Suit (ECM)"),
];

pub(super) fn battle_armor(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, Fault> {
    use SuitWeight::*;
    let (troopers, motion): (u8, _) = (blocks.number("Trooper Count")?, blocks.words("motion_type"));
    let second_mp = blocks.optional("jumpingMP")?.unwrap_or(0);
    let (jump, swim) = if motion == "umu" {
        (0, second_mp)
    } else {
        (second_mp, 0)
    };
    (unit.tons, unit.walk, unit.jump) = (Tons(troopers.into()), blocks.number("cruiseMP")?, jump);
    blocks.armor_type(&mut unit)?;

    let mut suit = blocks.section(Location::Body, blocks.number("armor")?, &["Squad", "Point"]);
    suit.gear.extend(troopers_own(blocks, troopers));
    unit.sections = vec![suit];
    unit.frame = Frame::BattleArmor(Squad {
        troopers,
        weight: blocks.coded("weightclass", &[Exoskeleton, Light, Medium, Heavy, Assault])?,
        quad: blocks.words("chassis") == "quad",
        swim,
        flies: motion == "vtol",
        ..Squad::default()
    });
    Ok(unit)
}

/// What the troopers' own lists hold. If they are all the same, that is what each suit carries.
fn troopers_own(blocks: &Blocks, troopers: u8) -> Vec<Gear> {
    let mut lists: Vec<_> = (1..=Location::SUITS.len())
        .map(|it| blocks.gear(&[&format!("Trooper {it}")]))
        .collect();
    if lists.iter().take(troopers.into()).all(|list| *list == lists[0]) {
        return lists.swap_remove(0);
    }
    let mut own = lists.concat();
    own.iter_mut().for_each(|gear| gear.marks.single = true);
    own
}

pub(super) fn infantry(blocks: &Blocks, mut unit: Blueprint) -> Result<Blueprint, Fault> {
    let mut body = blocks.section(Location::Body, 0, &["Field Guns", "Troopers"]);
    body.gear.extend(
        blocks
            .lines("armorKit")
            .first()
            .map(|line| Gear::read(line.text, unit.tech)),
    );
    if !body.gear.iter().any(|gear| matches!(gear.role(), Some(Role::Kit(_)))) {
        body.gear.extend(
            KIT_FLAGS
                .iter()
                .filter(|it| blocks.flag(it.0))
                .map(|it| Gear::read(it.1, unit.tech)),
        );
    }
    if !blocks.lines("augmentation").is_empty() {
        unit.special.push("Implants".into());
    }
    let (bits, each) = (
        blocks.optional::<u32>("specialization")?.unwrap_or(0),
        blocks.optional("secondn")?,
    );
    let has_climbing_gear = body.gear.iter().any(|gear| gear.name() == CLIMBING_GEAR);
    let mut platoon = Platoon {
        squads: blocks.number("squadn")?,
        squad_size: blocks.number("squad_size")?,
        primary: blocks.line("Primary")?.text.to_owned(),
        secondary: blocks
            .lines("Secondary")
            .first()
            .map(|line| line.text.to_owned())
            .zip(each.filter(|&n| n > 0)),
        // The block holds the skill, where 8 is untrained, or else says yes or no.
        anti_mek: has_climbing_gear || blocks.flag("antimek") && blocks.text("antimek") != "8",
        armor_divisor: blocks.optional("armordivisor")?.filter(|&divisor| divisor != 1.0),
        training: TRAINING.iter().filter(|it| bits & it.0 != 0).map(|it| it.1).collect(),
        ..Platoon::default()
    };
    transport(blocks, &mut unit, &mut platoon)?;
    if platoon.swim > 0 && !platoon.training.contains(&Training::Divers) {
        platoon.training.push(Training::Divers);
    }
    (unit.frame, unit.sections) = (Frame::Infantry(platoon), vec![body]);
    Ok(unit)
}

fn transport(blocks: &Blocks, unit: &mut Blueprint, platoon: &mut Platoon) -> Result<(), Fault> {
    let (line, motion) = (blocks.line("motion_type")?, blocks.words("motion_type"));
    let mut note = |name: &str| unit.special.push(name.into());
    (unit.walk, unit.jump, platoon.mounted, platoon.motorised) = match motion.split(':').next().unwrap_or("").trim() {
        "leg" => (1, 0, None, false),
        "jump" => (1, 3, None, false),
        "motorized" => (3, 0, None, true),
        "tracked" => (3, 0, Some(Motive::Tracked), false),
        "wheeled" => (4, 0, Some(Motive::Wheeled), false),
        "hover" => (5, 0, Some(Motive::Hover), false),
        "vtol" | "microlite" | "microcopter" => {
            note("VTOL movement");
            (5, 0, Some(Motive::Hover), false)
        }
        "submarine" => {
            platoon.swim = 3;
            (0, 0, Some(Motive::Submarine), false)
        }
        scuba @ ("umu" | "scuba" | "motorized scuba") => {
            platoon.swim = 1 + u8::from(scuba.starts_with("motorized"));
            (1, 0, None, false)
        }
        "beast" => {
            note("Beast mounts");
            (2, 0, None, false)
        }
        _ => return Err(line.fault(format!("\"{}\" is not a way that infantry moves", line.text))),
    };
    Ok(())
}
