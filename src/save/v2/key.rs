//! Names for slots, bins and guns that hold whatever the equipment table makes of a design.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Location, Section, Source, System};

/// Counts start from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartKey {
    /// The nth entry with this text in a location's gear, as the save itself lists it.
    Gear(Location, String, usize),
    /// The nth hit that a system can take which the design does not list.
    System(Location, System, u8),
    /// A platoon's own weapons.
    SmallArms,
}

impl PartKey {
    /// `source` is from a layout of the design that has these sections.
    pub fn of(source: Source, sections: &[Section]) -> Self {
        match source {
            Source::Listed { location, entry } => {
                let gear = gear_in(location, sections);
                let text = gear.get(entry).cloned().unwrap_or_default();
                let earlier = gear.iter().take(entry).filter(|&other| *other == text).count();
                Self::Gear(location, text, earlier + 1)
            }
            Source::Unlisted { location, system, hit } => Self::System(location, system, hit + 1),
            Source::SmallArms => Self::SmallArms,
        }
    }

    /// It is `None` if the design does not list such gear.
    pub fn source(&self, sections: &[Section]) -> Option<Source> {
        match *self {
            Self::Gear(location, ref text, nth) => {
                let entries = gear_in(location, sections).iter().enumerate();
                let (entry, _) = entries.filter(|&(_, other)| other == text).nth(nth.checked_sub(1)?)?;
                Some(Source::Listed { location, entry })
            }
            Self::System(location, system, nth) => Some(Source::Unlisted {
                location,
                system,
                hit: nth.checked_sub(1)?,
            }),
            Self::SmallArms => Some(Source::SmallArms),
        }
    }
}

fn gear_in(location: Location, sections: &[Section]) -> &[String] {
    match sections.iter().find(|section| section.location == location) {
        Some(section) => &section.gear,
        None => &[],
    }
}

impl fmt::Display for PartKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gear(location, text, nth) => write!(f, "\"{text}\" number {nth} in {location:?}"),
            Self::System(location, system, nth) => write!(f, "{system:?} number {nth} in {location:?}"),
            Self::SmallArms => f.write_str("the platoon's small arms"),
        }
    }
}
