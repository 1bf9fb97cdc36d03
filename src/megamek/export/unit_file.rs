//! A design as a unit file: `.mtf` for a Mek, and `.blk` for the rest.

mod blk;
mod mtf;

use crate::unit::{Blueprint, Tech};

pub(super) use blk::motion;

/// What a unit file and a list both call a design.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Title {
    pub chassis: String,
    pub model: String,
}

impl Title {
    pub fn of(blueprint: &Blueprint) -> Self {
        Self {
            chassis: line(&blueprint.chassis),
            model: line(&blueprint.model),
        }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.chassis, self.model).trim_end().to_owned()
    }
}

/// The file's extension and its text.
pub(super) fn write(blueprint: &Blueprint, title: &Title) -> (&'static str, String) {
    match blueprint.mek() {
        Some(&mek) => ("mtf", mtf::text(blueprint, mek, title)),
        None => ("blk", blk::text(blueprint, title)),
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
