//! The kinds of unit that can be owned but take no part in battle.

use super::Blocks;
use crate::megamek::{ReadError, TextLine, gear};
use crate::money::CBills;
use crate::unit::{Blueprint, Frame, Location, Section, Tons};

/// A `<UnitType>`, what Muster calls it, and a rough price: so much, and so much more a ton.
const CLASSES: [(&str, &str, f64, f64); 11] = [
    ("SupportTank", "Support vehicle", 20_000.0, 5_000.0),
    ("LargeSupportTank", "Support vehicle", 20_000.0, 10_000.0),
    ("SupportVTOL", "Support VTOL", 30_000.0, 15_000.0),
    ("FixedWingSupport", "Support aircraft", 30_000.0, 12_000.0),
    ("GunEmplacement", "Gun emplacement", 50_000.0, 0.0),
    ("HandheldWeapon", "Handheld weapon", 10_000.0, 0.0),
    ("SmallCraft", "Small craft", 2_000_000.0, 60_000.0),
    ("Dropship", "DropShip", 120_000_000.0, 25_000.0),
    ("Jumpship", "JumpShip", 500_000_000.0, 5_000.0),
    ("Warship", "WarShip", 3_000_000_000.0, 18_000.0),
    ("SpaceStation", "Space station", 100_000_000.0, 5_000.0),
];

/// Only the figures are kept; its gear adds to its price.
pub(super) fn read(blocks: &Blocks, mut unit: Blueprint, unit_type: TextLine) -> Result<Blueprint, ReadError> {
    let found = CLASSES
        .iter()
        .find(|class| class.0.eq_ignore_ascii_case(unit_type.text));
    let &(_, class, base, a_ton) = found.ok_or_else(|| {
        unit_type.fault(format!(
            "\"{}\" is not a type of unit that Muster knows",
            unit_type.text
        ))
    })?;
    let gear: Vec<_> = blocks.all_equipment().map(|line| gear::read(line, unit.tech)).collect();
    if gear.iter().any(|gear| gear.role().is_none_or(|role| role.is_weapon())) {
        unit.special.push("A non-combatant's weapons and gear".into());
    }
    unit.tons = Tons(blocks.optional("tonnage")?.unwrap_or(0.0));
    unit.walk = blocks
        .optional("cruiseMP")?
        .or(blocks.optional("SafeThrust")?)
        .unwrap_or(0);
    let armor = blocks.armor_points()?.into_iter().fold(0, u16::saturating_add);
    unit.sections = vec![Section {
        location: Location::Body,
        armor,
        rear: 0,
        gear: Vec::new(),
    }];
    let price =
        CBills::rounded(base + a_ton * unit.tons.0 + gear.iter().map(|gear| gear.price().0 as f64).sum::<f64>());
    Ok(Blueprint {
        frame: Frame::NonCombatant {
            class: class.into(),
            price,
        },
        ..unit
    })
}
