//! The enemy's will to go on.

use std::fmt;

use serde::Deserialize;

use super::TERMS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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
