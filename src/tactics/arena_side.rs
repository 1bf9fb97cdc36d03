//! The commanders that tests, benchmarks and the tuner set against each other.

use super::{Commander, CommanderKind};

#[derive(Clone, Copy, Debug)]
pub enum ArenaSide {
    Classic,
    Expert,

    /// This and the next are the controls, which put no price on hazards.
    HeedlessClassic,
    HeedlessExpert,
}

impl ArenaSide {
    pub const BOTH: [Self; 2] = [Self::Classic, Self::Expert];

    pub fn heedless(self) -> Self {
        if matches!(self, Self::Classic) {
            Self::HeedlessClassic
        } else {
            Self::HeedlessExpert
        }
    }

    pub fn player(self) -> Commander {
        let kind = match self {
            Self::Classic | Self::HeedlessClassic => CommanderKind::Classic,
            Self::Expert | Self::HeedlessExpert => CommanderKind::Expert,
        };
        let mut commander = kind.new_commander(false);
        commander.planner.ignores_hazards = matches!(self, Self::HeedlessClassic | Self::HeedlessExpert);
        commander
    }
}
