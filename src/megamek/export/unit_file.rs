//! A design as a unit file: `.mtf` for a Mek, and `.blk` for the rest.

mod blk;
mod mtf;

use std::fmt;

use crate::disk::file_stem;
use crate::megamek::mtf::is_mtf_key;
use crate::unit::{Authorship, Blueprint, Construction, Design, RulesLevel, Tech, UNPLACED};

pub(super) use blk::motion_type;

/// Gear never changes a unit's MP by more than one of these amounts, of which the likeliest come first.
const MP_CHANGES: [i8; 5] = [0, 1, 2, 3, -2];

/// What a unit file and a list both call a design.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DesignName {
    pub chassis: String,
    pub model: String,
}

impl DesignName {
    pub fn for_unit_file(blueprint: &Blueprint) -> Self {
        let fit = |name: &str| {
            let name = single_line(name);
            match name.split_once(':') {
                // Such a name would be read as a keyed line of a Mek's file.
                Some((key, rest)) if is_mtf_key(key) => format!("{key}：{rest}"),
                _ => name,
            }
        };
        Self {
            chassis: fit(&blueprint.chassis),
            model: fit(&blueprint.model),
        }
    }
}

impl fmt::Display for DesignName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.chassis, self.model).trim_end())
    }
}

/// A design as the file that MegaMek reads.
pub struct UnitFile {
    /// This is safe on any system, and ends in `.mtf` or `.blk`.
    pub file_name: String,
    pub text: String,
}

pub fn unit_file(design: &Design) -> UnitFile {
    let name = DesignName::for_unit_file(design.blueprint());
    let UnitFileText { extension, text } = UnitFileText::of(design.blueprint(), &name);
    UnitFile {
        file_name: format!("{}.{extension}", file_stem(&name.to_string())),
        text,
    }
}

pub(super) struct UnitFileText {
    pub extension: &'static str,
    pub text: String,
}

impl UnitFileText {
    pub fn of(blueprint: &Blueprint, name: &DesignName) -> Self {
        let construction = construction_of(blueprint);
        match blueprint.mek() {
            Some(&mek) => Self {
                extension: "mtf",
                text: mtf::text(blueprint, mek, &construction, name),
            },
            None => Self {
                extension: "blk",
                text: blk::text(blueprint, &construction, name),
            },
        }
    }
}

/// Gives what the design's own file said, or else as much of that as its blueprint shows.
fn construction_of(blueprint: &Blueprint) -> Construction {
    let mut construction = blueprint.construction.clone().unwrap_or_else(|| {
        let engine_tech = Some(blueprint.engine_tech()).filter(|&tech| tech != blueprint.tech);
        Construction {
            // MegaMek takes no offence at a level that is higher than the equipment needs.
            rules_level: if blueprint.authorship == Authorship::BuiltIn {
                RulesLevel::Standard
            } else {
                RulesLevel::Experimental
            },
            mixed_tech: blueprint.armor_tech.is_some() || engine_tech.is_some(),
            engine_tech,
            verbatim: Vec::new(),
        }
    });
    construction.verbatim.retain(|entry| entry.key != UNPLACED);
    // MegaMek has no introductory level for Clan technology.
    if blueprint.tech == Tech::Clan || blueprint.armor_tech.is_some() || construction.mixed_tech {
        construction.rules_level = construction.rules_level.max(RulesLevel::Standard);
    }
    construction
}

/// Unit files have no escapes, so a character that would end a line, or make it a comment or a tag, is replaced.
fn single_line(text: &str) -> String {
    let is_break = |character: char| {
        character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}'..='\u{ffff}')
    };
    let text = text.replace(is_break, " ");
    match text.trim().split_at_checked(1) {
        Some(("#", rest)) => format!("＃{rest}"),
        Some(("<", rest)) => format!("＜{rest}"),
        _ => text.trim().to_owned(),
    }
}

/// A file states the walking MP of the bare unit. This finds the figure from which its gear makes the blueprint's.
fn bare_walk(blueprint: &Blueprint) -> u8 {
    let gives_same_mp = |&walk: &u8| {
        let mut bare = blueprint.clone();
        bare.walk = walk;
        bare.with_gear_applied().walk == blueprint.walk
    };
    nearby_mp(blueprint.walk).find(gives_same_mp).unwrap_or(blueprint.walk)
}

/// Does for jumping MP what [`bare_walk`] does for walking MP.
fn bare_jump(blueprint: &Blueprint) -> u8 {
    let gives_same_mp = |&jump: &u8| {
        let mut bare = blueprint.clone();
        bare.jump = jump;
        bare.with_gear_applied().jump == blueprint.jump
    };
    nearby_mp(blueprint.jump).find(gives_same_mp).unwrap_or(blueprint.jump)
}

fn nearby_mp(mp: u8) -> impl Iterator<Item = u8> {
    MP_CHANGES
        .into_iter()
        .filter_map(move |change| mp.checked_add_signed(change))
}

fn mixed_tech_base(chassis: Tech) -> &'static str {
    match chassis {
        Tech::InnerSphere => "Mixed (IS Chassis)",
        Tech::Clan => "Mixed (Clan Chassis)",
    }
}

/// The short word for a tech base, with which the names of levels and of items begin.
fn tech_prefix(tech: Tech) -> &'static str {
    match tech {
        Tech::InnerSphere => "IS",
        Tech::Clan => "Clan",
    }
}
