//! The enemy's will to go on.

use std::cmp::Ordering;
use std::fmt;

use strum::IntoEnumIterator;

use super::TERMS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub enum Morale {
    Routed,
    Critical,
    Weakened,
    #[default]
    Steady,
    Advancing,
    Dominating,
    Overwhelming,
}

impl Morale {
    /// Gives the morale after a month with these results, on this roll of two dice. It moves by a level at most.
    pub(super) fn after(self, won: u32, lost: u32, roll: i16) -> Self {
        // Twice as many wins as losses, or the reverse, count for one more.
        let modifier = match won.cmp(&lost) {
            Ordering::Greater if won / 2 >= lost => 2,
            Ordering::Greater => 1,
            Ordering::Equal => 0,
            Ordering::Less if lost / 2 >= won => -3,
            Ordering::Less => -2,
        };
        // What is better for the player is a fall in the enemy's morale.
        let next = match TERMS.morale.steps(roll + modifier).cmp(&0) {
            Ordering::Greater => Self::iter().rfind(|&level| level < self),
            Ordering::Equal => None,
            Ordering::Less => Self::iter().find(|&level| level > self),
        };
        next.unwrap_or(self)
    }

    /// This percentage scales the chance of battle.
    pub fn battle_percent(self) -> u64 {
        TERMS.battles_by_morale.of(self)
    }
}

impl fmt::Display for Morale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Routed => "routed",
            Self::Critical => "critical",
            Self::Weakened => "weakened",
            Self::Steady => "steady",
            Self::Advancing => "advancing",
            Self::Dominating => "dominating",
            Self::Overwhelming => "overwhelming",
        })
    }
}
