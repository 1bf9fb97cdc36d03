//! The enemy's will to go on.

use std::fmt;

use super::TERMS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    const ALL: [Self; 7] = [
        Self::Routed,
        Self::Critical,
        Self::Weakened,
        Self::Steady,
        Self::Advancing,
        Self::Dominating,
        Self::Overwhelming,
    ];

    /// After a month in which the player won and lost so many battles, given a roll of two dice.
    pub(super) fn after(self, won: u32, lost: u32, roll: i16) -> Self {
        let performance = match won.cmp(&lost) {
            std::cmp::Ordering::Greater => 1 + i16::from(won / 2 >= lost),
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Less => -2 - i16::from(lost / 2 >= won),
        };
        let step = -TERMS.morale.steps(roll + performance);
        Self::ALL
            .get((self as usize).saturating_add_signed(step))
            .copied()
            .unwrap_or(self)
    }

    /// Scales the chance of battle.
    pub fn battle_percent(self) -> u64 {
        TERMS.battles_by_morale[self as usize]
    }
}

impl fmt::Display for Morale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            [
                "routed",
                "critical",
                "weakened",
                "steady",
                "advancing",
                "dominating",
                "overwhelming",
            ][*self as usize],
        )
    }
}
