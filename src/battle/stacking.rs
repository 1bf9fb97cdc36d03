//! Who may share a hex, by the stacking rule: two units of each side, and only one Mek.

use super::{Combatant, MoveStep};

const MOST_OF_A_SIDE: usize = 2;

/// What the units in a hex allow one that comes to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stacking {
    #[default]
    Free,
    /// It may cross the hex, but not end its move there.
    PassOnly,
    /// It may enter, and must then stop.
    MustStop,
    Barred,
}

impl Stacking {
    pub fn allows_stopping(self) -> bool {
        matches!(self, Self::Free | Self::MustStop)
    }

    /// Whether a unit that has entered the hex may take this step next. One that must stop can still turn.
    pub fn allows(self, step: MoveStep) -> bool {
        self != Self::MustStop || matches!(step, MoveStep::TurnLeft | MoveStep::TurnRight)
    }

    /// `others` are all the units in the hex.
    pub fn for_unit<'a>(unit: &Combatant, others: impl Iterator<Item = &'a Combatant>) -> Self {
        let mut friends = 0;
        let mut has_mek = false;
        let mut must_stop = false;
        for other in others.filter(|other| other.id != unit.id && other.is_level_with(unit)) {
            has_mek |= other.move_class.is_mek();
            if other.side == unit.side {
                friends += 1;
            } else {
                // An enemy stops any unit, except that a Mek walks on through troops.
                must_stop |= !(unit.move_class.is_mek() && other.move_class.is_infantry);
            }
        }
        let has_space = friends < MOST_OF_A_SIDE && !(has_mek && unit.move_class.is_mek());
        match (must_stop, has_space) {
            (false, true) => Self::Free,
            (false, false) => Self::PassOnly,
            (true, true) => Self::MustStop,
            (true, false) => Self::Barred,
        }
    }
}

impl Combatant {
    /// Whether the two can be in each other's way. Fighters are in nobody's, nor are troops that cling to a Mek.
    pub fn is_level_with(&self, other: &Combatant) -> bool {
        let takes_room = |unit: &Combatant| !unit.is_fighter() && unit.status.swarming.is_none();
        takes_room(self) && takes_room(other) && self.is_airborne() == other.is_airborne()
    }
}
