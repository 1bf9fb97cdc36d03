//! `.blk` files, which hold every kind of unit but Meks as blocks of lines between tags.

mod blocks;
pub(super) mod codes;
mod construction;
mod machines;
mod non_combatants;
mod troops;

use super::ReadError;
use crate::unit::{ArmorType, Authorship, Blueprint, Frame, ProtoBuild, Tons};
use blocks::Blocks;

pub(super) fn parse(text: &str) -> Result<Blueprint, ReadError> {
    let blocks = Blocks::read(text)?;
    let unit_type = blocks.line("UnitType")?;
    // The reader for each type fills in the rest, and replaces the frame.
    let bare = Blueprint {
        chassis: blocks.line("Name")?.text.to_owned(),
        model: blocks.text("Model").to_owned(),
        tech: blocks.tech,
        year: blocks.number("year").unwrap_or(0),
        tons: Tons::default(),
        walk: 0,
        jump: 0,
        armor: ArmorType::Standard,
        armor_tech: None,
        frame: Frame::ProtoMek(ProtoBuild::Biped),
        special: Vec::new(),
        sections: Vec::new(),
        authorship: Authorship::Custom,
        construction: None,
    };
    let mut blueprint = match &*unit_type.text.to_lowercase() {
        "tank" | "naval" | "vtol" => machines::vehicle(&blocks, bare),
        "aero" | "aerospacefighter" => machines::fighter(&blocks, bare, false),
        "convfighter" => machines::fighter(&blocks, bare, true),
        "protomech" | "protomek" => machines::protomek(&blocks, bare),
        "battlearmor" => troops::battle_armor(&blocks, bare),
        "infantry" => troops::infantry(&blocks, bare),
        _ => non_combatants::read(&blocks, bare, unit_type),
    }?;
    let is_non_combatant = matches!(blueprint.frame, Frame::NonCombatant { .. });
    blueprint.construction = Some(construction::read(&blocks, is_non_combatant));
    Ok(blueprint)
}
