//! The people in a unit, as far as the rules ask about them.

use serde::{Deserialize, Serialize};

use crate::unit::Skills;

/// A pilot, a vehicle's crew or a body of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crew {
    pub skills: Skills,
    pub wounds: u8,
    /// The round in which the pilot blacked out. The rolls to wake up begin in the next.
    pub unconscious_since: Option<u8>,
}

impl Crew {
    /// The base of the target number for a shot.
    pub fn gunnery(self) -> i16 {
        self.skills.gunnery.into()
    }

    /// The base of the target number for a piloting roll or a physical attack.
    pub fn piloting(self) -> i16 {
        self.skills.piloting.into()
    }

    pub fn is_conscious(self) -> bool {
        self.unconscious_since.is_none()
    }
}
