//! A pilot, or a member of a crew, as a list gives them.

use super::id;
use crate::megamek::ReadError;
use crate::megamek::xml::{Element, clean_name, is_blank};
use crate::roster::Profile;
use crate::unit::{Abilities, Skills};

/// The review of an import calls them this.
pub const UNKNOWN_ABILITIES: &str = "special abilities that Muster lacks";

#[derive(Clone, Debug, PartialEq)]
pub struct Pilot {
    pub name: String,
    /// A list gives only a callsign and a portrait.
    pub profile: Profile,
    pub has_unknown_abilities: bool,
    pub skills: Skills,
    pub abilities: Abilities,
    /// This is at most [`Pilot::FATAL_HITS`].
    pub hits: u8,
    pub is_ejected: bool,
    pub external_id: Option<String>,
}

impl Pilot {
    pub const FATAL_HITS: u8 = 6;

    pub fn is_dead(&self) -> bool {
        self.hits >= Self::FATAL_HITS
    }

    /// Adds hits that the pilot is known to have lived through.
    pub(super) fn add_wounds(&mut self, wounds: u8) {
        if !self.is_dead() {
            self.hits = (self.hits + wounds).min(Self::FATAL_HITS - 1);
        }
    }

    /// `crew` is the element that says what holds for all in the cockpit. A lone `<pilot>` is both.
    pub(super) fn read(member: &Element, crew: &Element) -> Result<Self, ReadError> {
        let hits = if member.attribute("hits").eq_ignore_ascii_case("dead") {
            Self::FATAL_HITS
        } else {
            member
                .attribute_number("hits")?
                .unwrap_or(0)
                .clamp(0, Self::FATAL_HITS.into()) as u8
        };
        Ok(Self {
            name: clean_name(member.attribute("name")),
            profile: Profile {
                callsign: clean_name(member.attribute("nick")),
                portrait: portrait(member.attribute("portraitcat"), member.attribute("portraitfile")),
                ..Profile::default()
            },
            has_unknown_abilities: has_unknown_abilities(crew.attribute("advantages")),
            skills: Skills {
                gunnery: gunnery(member)?.unwrap_or(Skills::REGULAR.gunnery),
                piloting: skill(member, "piloting")?.unwrap_or(Skills::REGULAR.piloting),
            },
            abilities: Abilities::from_options(crew.attribute("advantages")),
            hits,
            is_ejected: crew.attribute_is_true("ejected"),
            external_id: id(member.attribute("externalid")),
        })
    }
}

pub fn has_unknown_abilities(advantages: &str) -> bool {
    let mut options = advantages.split("::");
    options.any(|option| !is_blank(option) && Abilities::from_options(option).is_empty())
}

/// It is `None` for the default picture, and for a path that could lead out of the folder of portraits.
pub fn portrait(folder: &str, file: &str) -> Option<String> {
    if is_blank(file) {
        None
    } else if is_blank(folder) || folder == "/" {
        Profile::portrait_path(file)
    } else {
        Profile::portrait_path(&format!("{folder}/{file}"))
    }
}

fn skill(member: &Element, attribute: &str) -> Result<Option<u8>, ReadError> {
    let number = member.attribute_number(attribute)?;
    Ok(number.map(|number| number.clamp(0, Skills::WORST.into()) as u8))
}

/// An optional rule of MegaMek's splits gunnery into three classes of weapon, and then their rounded mean is taken.
fn gunnery(member: &Element) -> Result<Option<u8>, ReadError> {
    let mean = match (
        skill(member, "gunneryl")?,
        skill(member, "gunnerym")?,
        skill(member, "gunneryb")?,
    ) {
        (Some(laser), Some(missile), Some(ballistic)) => Some((laser + missile + ballistic + 1) / 3),
        _ => None,
    };
    Ok(skill(member, "gunnery")?.or(mean))
}
