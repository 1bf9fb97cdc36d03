//! A design as a unit file: `.mtf` for a Mek, and `.blk` for the rest.

mod blk;
mod mtf;

use std::fmt;

use crate::unit::{Blueprint, Tech};

pub(super) use blk::motion_type;

/// What a unit file and a list both call a design.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DesignName {
    pub chassis: String,
    pub model: String,
}

impl DesignName {
    pub fn for_unit_file(blueprint: &Blueprint) -> Self {
        Self {
            chassis: line(&blueprint.chassis),
            model: line(&blueprint.model),
        }
    }
}

impl fmt::Display for DesignName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.chassis, self.model).trim_end())
    }
}

pub(super) struct UnitFileText {
    pub extension: &'static str,
    pub text: String,
}

impl UnitFileText {
    pub fn of(blueprint: &Blueprint, name: &DesignName) -> Self {
        match blueprint.mek() {
            Some(&mek) => Self {
                extension: "mtf",
                text: mtf::text(blueprint, mek, name),
            },
            None => Self {
                extension: "blk",
                text: blk::text(blueprint, name),
            },
        }
    }
}

/// Unit files have no escapes, so what would end a line, or make it a comment or a tag, gives way to its like.
fn line(text: &str) -> String {
    let is_break =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}'..='\u{ffff}');
    let text = text.replace(is_break, " ");
    match text.trim().split_at_checked(1) {
        Some(("#", rest)) => format!("＃{rest}"),
        Some(("<", rest)) => format!("＜{rest}"),
        _ => text.trim().to_owned(),
    }
}

/// The walking and jumping MP that a file states: those from which the unit's gear makes its own.
fn bare_mp(blueprint: &Blueprint) -> (u8, u8) {
    let near = |mp: u8| {
        [0, 1, 2, 3, -2]
            .into_iter()
            .filter_map(move |step| mp.checked_add_signed(step))
    };
    let with = |walk, jump| {
        Blueprint {
            walk,
            jump,
            ..blueprint.clone()
        }
        .outfitted()
    };
    let Blueprint { walk, jump, .. } = *blueprint;
    (
        near(walk).find(|&bare| with(bare, jump).walk == walk).unwrap_or(walk),
        near(jump).find(|&bare| with(walk, bare).jump == jump).unwrap_or(jump),
    )
}

fn mixed(tech: Tech) -> &'static str {
    if tech == Tech::Clan {
        "Mixed (Clan Chassis)"
    } else {
        "Mixed (IS Chassis)"
    }
}
