//! A battle as it was fought.

use super::commanded::CommandedBattle;
use super::{Commanders, Rulings};
use crate::battle::{Battle, BattleState, Event, Setup, Verdict};
use crate::dice::Seed;
use crate::tactics::{Commander, CommanderKind, ConsideredMove, Goal, MoveReasons};

/// It holds events and not seeds, so it reads the same after the AI or the rules have changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub setup: Setup,
    pub events: Vec<Event>,
    pub reasons: Vec<MoveReasons>,
    pub rulings: Rulings,
    /// Those who would go on with the battle from any round of it.
    pub commanders: Commanders,
}

impl Record {
    /// The rulings are made by today's rules. Events that were read from a file must have been audited.
    pub fn new(setup: Setup, events: Vec<Event>, reasons: Vec<MoveReasons>) -> Self {
        let rulings = Rulings::of(&setup, &events);
        Self {
            setup,
            events,
            reasons,
            rulings,
            commanders: [CommanderKind::Expert; 2],
        }
    }

    pub fn fight(setup: Setup, commanders: Commanders, seed: Seed) -> (Self, Verdict) {
        let mut commanded = CommandedBattle {
            battle: Battle::recorded(&setup, seed),
            commanders: commanders.map(|kind| kind.new_commander(true)),
        };
        let verdict = commanded.fight();
        let (_, events) = commanded.battle.finish();
        let reasons = commanded
            .commanders
            .iter_mut()
            .flat_map(Commander::take_reasons)
            .collect();
        let record = Self {
            commanders,
            ..Self::new(setup, events, reasons)
        };
        (record, verdict)
    }

    /// Says what is wrong with a record that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let is_on_board = |choice: &ConsideredMove| choice.path.iter().all(|&hex| self.setup.board.contains(hex));
        if !self.reasons.iter().flat_map(MoveReasons::choices).all(is_on_board) {
            return Err("a move that was weighed leaves the board".into());
        }
        for (reasons, nth) in self.reasons.iter().zip(1..) {
            let has_goal = match reasons.goal {
                Goal::Search(hex) | Goal::Site(hex) => self.setup.board.contains(hex),
                _ => true,
            };
            if !has_goal || reasons.unit.index() >= self.setup.entrants.len() {
                return Err(format!("reasons {nth} name a unit or a hex that is not there"));
            }
        }
        self.rulings.audit(&self.setup)?;
        self.setup.audit(&self.events)
    }

    /// The events up to the start of a round, or all of them if it has no such round.
    pub fn events_before(&self, round: u8) -> &[Event] {
        let mut starts = (0..self.events.len()).filter(|&index| matches!(self.events[index], Event::RoundBegan { .. }));
        let start = starts.nth(round.saturating_sub(1).into());
        &self.events[..start.unwrap_or(self.events.len())]
    }

    /// The field after the last event.
    pub fn final_state(&self) -> BattleState {
        self.state_after(self.events.len())
    }

    /// The field after this many events.
    pub fn state_after(&self, events: usize) -> BattleState {
        let mut battle = BattleState::new(&self.setup);
        for event in self.events.iter().take(events) {
            battle.apply(event);
        }
        battle
    }
}
