//! The ids by which the units of a list are known again when MegaMek hands them back.

use std::fmt;

use crate::campaign::settlement::LineUp;
use crate::roster::MachineId;

/// An `externalId`, in the form of a UUID, as MekHQ's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Id {
    /// The mark of the battle that the list was for.
    pub battle: Option<u32>,
    pub unit: Unit,
    pub is_crew: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Machine(u32),
    /// By its place among those of a battle that are not the player's.
    Other(u32),
}

impl Id {
    /// Stands between the battle's mark and the rest, and tells Muster's ids from those of other programs.
    const STAMP: &str = "-6d75-4573-";

    pub fn of_machine(battle: Option<u32>, id: MachineId) -> Self {
        Self {
            battle,
            unit: Unit::Machine(id.number()),
            is_crew: false,
        }
    }

    pub fn of_entrant(line_up: &LineUp, index: usize) -> Self {
        let battle = Some(line_up.mark);
        match line_up.machines.get(index) {
            Some(&id) => Self::of_machine(battle, id),
            None => Self {
                battle,
                unit: Unit::Other((index - line_up.machines.len()) as u32),
                is_crew: false,
            },
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (mark, rest) = text.split_once(Self::STAMP)?;
        let (flags, number) = rest.split_once('-')?;
        let [mark, flags, number] = [mark, flags, number].map(|it| u32::from_str_radix(it, 16).ok());
        let is_set = |bit: u32| flags.is_some_and(|flags| flags & bit != 0);
        let unit = if is_set(2) {
            Unit::Other(number?)
        } else {
            Unit::Machine(number?)
        };
        Some(Self {
            battle: mark.filter(|_| is_set(4)),
            unit,
            is_crew: is_set(1),
        })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (is_other, number) = match self.unit {
            Unit::Machine(number) => (false, number),
            Unit::Other(number) => (true, number),
        };
        let flags = u8::from(self.is_crew) + 2 * u8::from(is_other) + 4 * u8::from(self.battle.is_some());
        write!(
            f,
            "{:08x}{}800{flags}-{number:012x}",
            self.battle.unwrap_or(0),
            Self::STAMP
        )
    }
}
