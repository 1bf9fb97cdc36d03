//! What a unit file says of a design's construction that no rule in Muster needs, but that MegaMek checks.

use serde::{Deserialize, Serialize};

use super::Tech;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construction {
    pub rules_level: RulesLevel,
    /// It may carry the other tech base's equipment.
    pub mixed_tech: bool,
    /// Whose engine it is, where that is not the tech base of the chassis.
    pub engine_tech: Option<Tech>,
    pub verbatim: Vec<VerbatimEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RulesLevel {
    Introductory,
    Standard,
    Advanced,
    Experimental,
    Unofficial,
}

/// A block or a line of a unit file that is kept as it stands, so that an export can write it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VerbatimEntry {
    pub key: String,
    pub lines: Vec<String>,
}

impl RulesLevel {
    /// Unit files number the levels from 1.
    pub fn number(self) -> u8 {
        match self {
            Self::Introductory => 1,
            Self::Standard => 2,
            Self::Advanced => 3,
            Self::Experimental => 4,
            Self::Unofficial => 5,
        }
    }

    /// Reads a unit file's words for a level, such as "3", "IS Level 3" or "Mixed (Clan Chassis) Advanced".
    pub fn from_words(words: &str) -> Self {
        let last_word = words.split_whitespace().next_back().unwrap_or_default();
        match last_word.to_lowercase().as_str() {
            "1" => Self::Introductory,
            "3" | "advanced" => Self::Advanced,
            "4" | "experimental" => Self::Experimental,
            "5" | "unofficial" => Self::Unofficial,
            _ => Self::Standard,
        }
    }
}
