//! The roll that decides which side must move first.

use super::Battle;
use crate::battle::{Combatant, Initiative, Side};
use crate::unit::Ability;

impl Battle {
    /// Ties are rolled again. A side with a tactical genius throws its own dice once more if it has lost.
    pub(super) fn roll_initiative(&mut self) -> Initiative {
        let tactics = Side::BOTH.map(|side| {
            let best = self.leaders(side).map(|unit| unit.crew.tactics).max();
            best.unwrap_or_default().0
        });
        let mut initiative = Initiative {
            rolls: self.throw_for_both(),
            tactics,
            second_try: None,
        };
        self.break_tie(&mut initiative);

        let loser = initiative.loser();
        if self.leaders(loser).any(|unit| unit.crew.has(Ability::TacticalGenius)) {
            initiative.rolls[loser.index()] = self.dice.two_d6() as u8;
            initiative.second_try = Some(loser);
            self.break_tie(&mut initiative);
        }
        initiative
    }

    fn throw_for_both(&mut self) -> [u8; 2] {
        Side::BOTH.map(|_| self.dice.two_d6() as u8)
    }

    fn break_tie(&mut self, initiative: &mut Initiative) {
        while initiative.total(Side::Blue) == initiative.total(Side::Red) {
            initiative.rolls = self.throw_for_both();
        }
    }

    /// The side's units whose crews are there and awake to give orders.
    fn leaders(&self, side: Side) -> impl Iterator<Item = &Combatant> {
        self.state
            .units
            .iter()
            .filter(move |unit| unit.side == side && unit.is_in_the_battle() && unit.crew.is_conscious())
    }
}
