//! The ids by which the units of a list are known again when MegaMek hands them back.

use std::fmt;

use crate::campaign::battle_outcome::BattleParticipants;
use crate::roster::MachineId;

/// Stands between the battle's mark and the rest, and tells Muster's ids from those of other programs.
const STAMP: &str = "-6d75-4573-";
/// The bits of an id's fourth group.
const CREW_BIT: u32 = 1;
const OTHER_UNIT_BIT: u32 = 2;
const BATTLE_BIT: u32 = 4;
/// A UUID's fourth group must begin with the bits of its variant.
const UUID_VARIANT: u32 = 0x8000;

/// An `externalId`. It has the form of a UUID, as MekHQ's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ExternalId {
    /// The mark of the battle that the list was for.
    pub battle: Option<u32>,
    pub unit: UnitNumber,
    is_crew: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnitNumber {
    /// The number of one of the player's machines.
    Machine(u32),
    /// The unit's position among those of a battle that are not the player's.
    Other(u32),
}

impl ExternalId {
    pub fn of_machine(battle: Option<u32>, id: MachineId) -> Self {
        Self {
            battle,
            unit: UnitNumber::Machine(id.number()),
            is_crew: false,
        }
    }

    pub fn of_entrant(line_up: &BattleParticipants, index: usize) -> Self {
        let battle = Some(line_up.mark);
        match line_up.machines.get(index) {
            Some(&id) => Self::of_machine(battle, id),
            None => Self {
                battle,
                unit: UnitNumber::Other((index - line_up.machines.len()) as u32),
                is_crew: false,
            },
        }
    }

    /// Gives the id of this unit's crew.
    pub fn of_crew(self) -> Self {
        Self { is_crew: true, ..self }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (mark, rest) = text.split_once(STAMP)?;
        let (flags, number) = rest.split_once('-')?;
        let hex = |digits| u32::from_str_radix(digits, 16).ok();
        let flags = hex(flags)?;
        let number = hex(number)?;
        Some(Self {
            battle: if flags & BATTLE_BIT != 0 { hex(mark) } else { None },
            unit: if flags & OTHER_UNIT_BIT != 0 {
                UnitNumber::Other(number)
            } else {
                UnitNumber::Machine(number)
            },
            is_crew: flags & CREW_BIT != 0,
        })
    }
}

impl fmt::Display for ExternalId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut flags = UUID_VARIANT;
        if self.is_crew {
            flags |= CREW_BIT;
        }
        if matches!(self.unit, UnitNumber::Other(_)) {
            flags |= OTHER_UNIT_BIT;
        }
        if self.battle.is_some() {
            flags |= BATTLE_BIT;
        }
        let mark = self.battle.unwrap_or(0);
        let (UnitNumber::Machine(number) | UnitNumber::Other(number)) = self.unit;
        write!(f, "{mark:08x}{STAMP}{flags:04x}-{number:012x}")
    }
}
