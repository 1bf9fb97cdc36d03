//! The shapes of the tables in `assets/contracts.ron` and `assets/battles.ron` that have one entry for each variant
//! of an enum.

use serde::Deserialize;

use super::{CombatRole, CommandRights, ContractOutcome, Difficulty, Morale};
use crate::universe::HiringHall;

/// A figure for each kind of command rights.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByRights<T> {
    integrated: T,
    house: T,
    liaison: T,
    independent: T,
}

impl<T: Copy> ByRights<T> {
    pub fn of(&self, rights: CommandRights) -> T {
        match rights {
            CommandRights::Integrated => self.integrated,
            CommandRights::House => self.house,
            CommandRights::Liaison => self.liaison,
            CommandRights::Independent => self.independent,
        }
    }
}

/// A figure for each level of the enemy's morale.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByMorale<T> {
    routed: T,
    critical: T,
    weakened: T,
    steady: T,
    advancing: T,
    dominating: T,
    overwhelming: T,
}

impl<T: Copy> ByMorale<T> {
    pub fn of(&self, morale: Morale) -> T {
        match morale {
            Morale::Routed => self.routed,
            Morale::Critical => self.critical,
            Morale::Weakened => self.weakened,
            Morale::Steady => self.steady,
            Morale::Advancing => self.advancing,
            Morale::Dominating => self.dominating,
            Morale::Overwhelming => self.overwhelming,
        }
    }
}

/// A figure for each difficulty.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByDifficulty<T> {
    easy: T,
    regular: T,
    hard: T,
    brutal: T,
}

impl<T: Copy> ByDifficulty<T> {
    pub fn of(&self, difficulty: Difficulty) -> T {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Regular => self.regular,
            Difficulty::Hard => self.hard,
            Difficulty::Brutal => self.brutal,
        }
    }
}

/// A figure for each role that a formation can be assigned to.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByRole<T> {
    fight: T,
    defend: T,
    scout: T,
    train: T,
}

impl<T: Copy> ByRole<T> {
    pub fn of(&self, role: CombatRole) -> T {
        match role {
            CombatRole::Fight => self.fight,
            CombatRole::Defend => self.defend,
            CombatRole::Scout => self.scout,
            CombatRole::Train => self.train,
        }
    }
}

/// A figure for each way in which a contract can end. Abandoning one counts as a breach.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByOutcome<T> {
    success: T,
    failure: T,
    breach: T,
}

impl<T: Copy> ByOutcome<T> {
    pub fn of(&self, outcome: ContractOutcome) -> T {
        match outcome {
            ContractOutcome::Success => self.success,
            ContractOutcome::Failure => self.failure,
            ContractOutcome::Breach | ContractOutcome::Abandoned => self.breach,
        }
    }
}

/// A figure for each class of hiring hall.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByHall<T> {
    none: T,
    minor: T,
    standard: T,
    great: T,
}

impl<T: Copy> ByHall<T> {
    pub fn of(&self, hall: HiringHall) -> T {
        match hall {
            HiringHall::None => self.none,
            HiringHall::Questionable | HiringHall::Minor => self.minor,
            HiringHall::Standard => self.standard,
            HiringHall::Great => self.great,
        }
    }
}
