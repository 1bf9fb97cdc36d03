//! The order of a round: initiative, movement, weapon attacks, physical attacks and the end phase.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Battle;
use crate::battle::check::{DeclaredBlow, DeclaredShot};
use crate::battle::{Combatant, Decision, Event, Phase, Side, UnitId};
use crate::unit::BinSet;

/// How far the round has come, and what has been declared in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RoundProgress {
    /// It stays at [`Phase::End`] between rounds, and once the battle is over.
    pub phase: Phase,
    /// This side acts first in each phase.
    pub initiative_loser: Side,
    /// The decision that the battle is waiting for.
    pub decision: Option<Decision>,
    /// The turns that are left in the movement phase.
    pub move_turns: VecDeque<MoveTurn>,
    /// The units that have yet to declare their attacks in this phase.
    pub attackers: VecDeque<UnitId>,
    pub shots: Vec<DeclaredShot>,
    /// Leg and swarm attacks in the weapons phase, and any other blow in the physical phase.
    pub blows: Vec<DeclaredBlow>,
    /// The troops that began the weapons phase clinging to a Mek.
    pub swarming_troops: Vec<UnitId>,
    /// The bins that each Mek is to dump in the next round.
    pub dumps: Vec<(UnitId, BinSet)>,
}

/// A side's turn to move one unit of its choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MoveTurn {
    pub side: Side,
    /// Fighters have turns of their own, after all the ground units.
    pub for_fighter: bool,
}

impl MoveTurn {
    pub fn is_open_to(self, unit: &Combatant) -> bool {
        unit.side == self.side && unit.is_fighter() == self.for_fighter && !unit.turn.moved
    }
}

impl RoundProgress {
    pub fn between_rounds() -> Self {
        Self {
            phase: Phase::End,
            initiative_loser: Side::Blue,
            decision: None,
            move_turns: VecDeque::new(),
            attackers: VecDeque::new(),
            shots: Vec::new(),
            blows: Vec::new(),
            swarming_troops: Vec::new(),
            dumps: Vec::new(),
        }
    }
}

impl Battle {
    pub(super) fn play_to_decision(&mut self) {
        loop {
            self.progress.decision = self.next_decision();
            if self.progress.decision.is_some() || self.state.verdict().is_some() {
                return;
            }
            self.play_on();
        }
    }

    /// `None` if what comes next needs no order.
    pub(super) fn next_decision(&self) -> Option<Decision> {
        match self.progress.phase {
            Phase::Movement => {
                // A side's turn is lost with a unit that is destroyed before it has moved.
                let turn = *self.progress.move_turns.front()?;
                let has_a_unit = self.state.active().any(|unit| turn.is_open_to(unit));
                has_a_unit.then_some(Decision::Move { side: turn.side })
            }
            Phase::Weapons => {
                let unit = &self.state[*self.progress.attackers.front()?];
                Some(Decision::Fire {
                    side: unit.side,
                    unit: unit.id,
                })
            }
            Phase::Physical => {
                let unit = &self.state[*self.progress.attackers.front()?];
                self.may_choose_a_blow(unit).then_some(Decision::Strike {
                    side: unit.side,
                    unit: unit.id,
                })
            }
            Phase::End => None,
        }
    }

    /// Plays the next part of the round, when that needs no order.
    pub(super) fn play_on(&mut self) {
        match self.progress.phase {
            Phase::End => self.begin_round(),
            Phase::Movement => {
                if self.progress.move_turns.pop_front().is_none() {
                    self.begin_weapons_phase();
                }
            }
            Phase::Weapons => {
                self.resolve_weapons_phase();
                self.begin_physical_phase();
            }
            Phase::Physical => match self.progress.attackers.front() {
                Some(&unit) => self.take_turn_without_order(unit),
                None => {
                    self.resolve_physical_phase();
                    self.end_round();
                }
            },
        }
    }

    fn begin_round(&mut self) {
        let initiative = self.roll_initiative();
        let first = initiative.loser();
        self.progress.initiative_loser = first;
        self.emit(Event::RoundBegan { first });
        self.emit(Event::InitiativeRolled(initiative));
        self.begin_movement_phase();
    }

    fn end_round(&mut self) {
        self.begin_phase(Phase::End);
        self.play_end_phase();
        if let Some(verdict) = self.state.judge() {
            self.emit(Event::Ended(verdict));
        }
    }

    pub(super) fn begin_phase(&mut self, phase: Phase) {
        self.progress.phase = phase;
        self.emit(Event::PhaseBegan(phase));
    }

    /// The units that can act, those of the side that lost the initiative first.
    pub(super) fn able_units(&self) -> impl Iterator<Item = &Combatant> {
        let first = self.progress.initiative_loser;
        let able = |side| {
            self.state
                .active()
                .filter(move |unit| unit.side == side && !unit.is_helpless())
        };
        able(first).chain(able(first.enemy()))
    }
}
