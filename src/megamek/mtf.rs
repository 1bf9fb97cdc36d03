//! `.mtf` files, which hold Meks.

mod components;
mod file;

use super::ReadError;
use crate::unit::{
    Authorship, Blueprint, Cockpit, Construction, Frame, Gear, ItemRole, Legs, Location, RulesLevel, Section, Tech,
    Tons, VerbatimEntry,
};
use file::{CENTER_LEG, LOCATIONS, LocationKeys, MtfFile};

pub(super) use file::is_mtf_key;

/// The lines that nothing in a blueprint stands for, but that MegaMek needs to build the same Mek.
const UNINTERPRETED_KEYS: [&str; 2] = ["Base Chassis Heat Sinks", "Motive"];

pub(super) fn parse(text: &str) -> Result<Blueprint, ReadError> {
    let file = MtfFile::read(text)?;
    let chassis = chassis(&file)?;
    let tech = tech_base_in(&file.words("techbase")).unwrap_or(Tech::InnerSphere);
    let tons = Tons(file.first_number("mass")?);
    let mut special = Vec::new();
    let mut frame = components::frame(&file, &mut special)?;
    frame.rating = file.first_number("engine").ok().filter(|&rating: &u16| rating > 0);

    // The engine settles a Mek's speed, unless it is a primitive one, which is oversized.
    let stated_walk = file.first_number("walk mp")?;
    let is_primitive = matches!(frame.cockpit, Cockpit::Primitive | Cockpit::PrimitiveIndustrial);
    let walk = match frame.rating {
        Some(rating) if !is_primitive => (f64::from(rating) / tons.0) as u8,
        _ => stated_walk,
    };

    let mut sections = Vec::new();
    for keys in &LOCATIONS {
        sections.push(section(&file, keys, tech)?);
    }
    if frame.legs == Legs::Tripod {
        share_out_center_leg(section(&file, &CENTER_LEG, tech)?, &mut sections);
    }
    Ok(Blueprint {
        chassis,
        model: file.text("model").to_owned(),
        tech,
        year: file.first_number("era").unwrap_or(0),
        tons,
        walk,
        jump: file.first_number("jump mp").unwrap_or(0),
        armor: components::armor_type(&file, &mut special),
        armor_tech: tech_base_in(&file.words("armor")).filter(|&armor_tech| armor_tech != tech),
        frame: Frame::Mek(frame),
        special,
        sections,
        authorship: Authorship::Custom,
        construction: Some(construction(&file, tech)),
    })
}

fn construction(file: &MtfFile, tech: Tech) -> Construction {
    let mixed_tech = file.words("techbase").starts_with("mixed");
    let mut verbatim = Vec::new();
    for key in UNINTERPRETED_KEYS {
        if let Ok(line) = file.line(&key.to_lowercase()) {
            verbatim.push(VerbatimEntry {
                key: key.into(),
                lines: vec![line.text.into()],
            });
        }
    }
    let engine = file.words("engine");
    let engine_tech = if engine.contains("clan") || engine.contains("(c)") {
        Tech::Clan
    } else {
        tech_base_in(&engine).unwrap_or(tech)
    };
    Construction {
        rules_level: RulesLevel::from_words(file.text("rules level")),
        mixed_tech,
        // Many files of one tech base name the other on their engine line by mistake, and MegaMek passes over it.
        engine_tech: (mixed_tech && engine_tech != tech).then_some(engine_tech),
        verbatim,
    }
}

/// A Mek that has a Clan name too is known by both, as "Mad Cat (Timber Wolf)" is.
fn chassis(file: &MtfFile) -> Result<String, ReadError> {
    let chassis = file.line("chassis")?.text;
    Ok(match file.text("clanname") {
        "" => chassis.to_owned(),
        clan_name => format!("{chassis} ({clan_name})"),
    })
}

/// Finds the tech base in "clan", "mixed (is chassis)", "ferro-fibrous(inner sphere)" and the like.
fn tech_base_in(words: &str) -> Option<Tech> {
    let has = |word: &str| words.split('(').any(|piece| piece.trim_start().starts_with(word));
    if has("clan") {
        Some(Tech::Clan)
    } else if has("inner") || has("is ") || has("is)") {
        Some(Tech::InnerSphere)
    } else {
        None
    }
}

fn section(file: &MtfFile, keys: &LocationKeys, tech: Tech) -> Result<Section, ReadError> {
    let mut gear = Vec::new();
    for line in file.slots(keys)? {
        line.check_encoding()?;
        gear.extend(gear_in_slot(line.text, tech));
    }
    while gear.last().is_some_and(Gear::is_empty) {
        gear.pop();
    }
    gear.shrink_to_fit();
    let rear = match keys.rear_armor {
        Some(key) => file.armor_points(&[key])?,
        None => 0,
    };
    Ok(Section {
        location: keys.location,
        armor: file.armor_points(keys.armor)?,
        rear,
        gear,
    })
}

/// A slot holds one item, or two in a superheavy Mek.
fn gear_in_slot(line: &str, tech: Tech) -> impl Iterator<Item = Gear> {
    line.split('|').take(2).enumerate().map(move |(index, text)| {
        let is_empty = text.trim_matches('-').eq_ignore_ascii_case("empty");
        let mut gear = super::gear::read(if is_empty { "" } else { text }, tech);
        gear.marks.shares_slot = index > 0;
        gear
    })
}

/// Muster has no centre leg, so a tripod's other two legs get its armour, and the left leg gets its gear.
fn share_out_center_leg(center_leg: Section, sections: &mut [Section]) {
    let is_gear = |gear: &&Gear| !gear.is_empty() && !matches!(gear.role(), Some(ItemRole::System(_)));
    for section in sections {
        match section.location {
            Location::LeftLeg => {
                section.armor = section.armor.saturating_add(center_leg.armor.div_ceil(2));
                section.gear.extend(center_leg.gear.iter().filter(is_gear).cloned());
            }
            Location::RightLeg => section.armor = section.armor.saturating_add(center_leg.armor / 2),
            _ => {}
        }
    }
}
