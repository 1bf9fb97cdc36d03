//! Crew skills.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;

/// The skills are target numbers, so lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skills {
    pub gunnery: u8,
    pub piloting: u8,
}

/// A leader's skill, which is added to the side's rolls for initiative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tactics(pub u8);

impl Tactics {
    pub const BEST: Self = Self(3);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Experience {
    Green,
    Regular,
    Veteran,
    Elite,
}

/// The skill multipliers of Battle Value, in percent, with a row for each gunnery and a column for each piloting.
const VALUE_PERCENT: [[u8; 9]; 9] = [
    [242, 231, 221, 210, 193, 175, 168, 159, 150],
    [221, 211, 202, 192, 176, 160, 154, 146, 138],
    [193, 185, 176, 168, 154, 140, 135, 128, 121],
    [166, 158, 151, 144, 132, 120, 116, 110, 104],
    [138, 132, 126, 120, 110, 100, 95, 90, 85],
    [131, 119, 113, 108, 99, 90, 86, 81, 77],
    [124, 112, 107, 102, 94, 85, 81, 77, 72],
    [117, 106, 101, 96, 88, 80, 76, 72, 68],
    [110, 99, 95, 90, 83, 75, 71, 68, 64],
];

impl Skills {
    pub const REGULAR: Self = Self {
        gunnery: 4,
        piloting: 5,
    };
    pub const WORST: u8 = 8;

    pub fn value_percent(self) -> u32 {
        let row = usize::from(self.gunnery.min(Self::WORST));
        let column = usize::from(self.piloting.min(Self::WORST));
        VALUE_PERCENT[row][column].into()
    }

    pub fn experience(self) -> Experience {
        match self.gunnery.saturating_add(self.piloting) {
            ..=5 => Experience::Elite,
            6..=7 => Experience::Veteran,
            8..=9 => Experience::Regular,
            _ => Experience::Green,
        }
    }
}

impl Experience {
    pub fn usual_skills(self) -> Skills {
        let gunnery = match self {
            Self::Green => 5,
            Self::Regular => 4,
            Self::Veteran => 3,
            Self::Elite => 2,
        };
        Skills {
            gunnery,
            piloting: gunnery + 1,
        }
    }

    /// Each skill is a point better than usual one time in six, and a point worse as often.
    pub fn roll_skills(self, dice: &mut Dice) -> Skills {
        let usual = self.usual_skills();
        let mut vary = |skill: u8| match dice.d6() {
            1 => skill + 1,
            6 => skill - 1,
            _ => skill,
        };
        Skills {
            gunnery: vary(usual.gunnery),
            piloting: vary(usual.piloting),
        }
    }
}

impl fmt::Display for Skills {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.gunnery, self.piloting))
    }
}

impl fmt::Display for Experience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Green => "green",
            Self::Regular => "regular",
            Self::Veteran => "veteran",
            Self::Elite => "elite",
        })
    }
}
