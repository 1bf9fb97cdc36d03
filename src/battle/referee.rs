//! Runs the rounds. Its parts each play one phase, or one kind of consequence.

mod damage;
mod end_phase;
mod falls;
mod firing;
mod moving;
mod striking;

#[cfg(test)]
pub(super) use moving::turn_order;

use super::{Battle, Event, Fate, Objective, Phase, Player, Reason, RollCause, Setup, Side, UnitId, Verdict, View};
use crate::dice::{Dice, Seed};
use crate::unit::SlotSet;

pub struct Referee<'a> {
    battle: Battle<'a>,
    dice: Dice,
    /// `None` when nobody will read it.
    log: Option<Vec<Event>>,
    shocks: Vec<Option<Shock>>,
}

/// What a unit has suffered in this phase, to be rolled for at its end.
#[derive(Clone, Copy, Default)]
struct Shock {
    /// From before the first hit, so that a fresh critical hit counts once, as an event.
    piloting_modifier: i16,
    hits_before: SlotSet,
    damage: u16,
    rolls: u8,
    modifier: i16,
    topples: bool,
}

impl<'a> Referee<'a> {
    pub fn new(setup: &'a Setup, seed: Seed) -> Self {
        Self { battle: Battle::new(setup), dice: Dice::new(seed), log: None, shocks: vec![None; setup.entrants.len()] }
    }

    pub fn recording(self) -> Self {
        Self { log: Some(Vec::new()), ..self }
    }

    /// Plays to the end. `players` are blue's and red's.
    pub fn fight(&mut self, mut players: [&mut dyn Player; 2]) -> Verdict {
        loop {
            if let Some(verdict) = self.play_round(&mut players) {
                return verdict;
            }
        }
    }

    pub fn play_round(&mut self, players: &mut [&mut dyn Player; 2]) -> Option<Verdict> {
        let first = self.roll_initiative();
        self.emit(Event::RoundBegan { first });
        self.emit(Event::PhaseBegan(Phase::Movement));
        self.movement_phase(first, players);
        self.emit(Event::PhaseBegan(Phase::Weapons));
        self.weapons_phase(first, players);
        self.emit(Event::PhaseBegan(Phase::Physical));
        self.physical_phase(first, players);
        self.emit(Event::PhaseBegan(Phase::End));
        self.end_phase();
        let verdict = self.judge()?;
        self.emit(Event::Ended(verdict));
        Some(verdict)
    }

    pub fn finish(self) -> (Battle<'a>, Vec<Event>) {
        (self.battle, self.log.unwrap_or_default())
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.battle.apply(&event);
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    fn roll(&mut self, unit: UnitId, cause: RollCause, needed: i16) -> bool {
        let roll = self.dice.against(needed);
        self.emit(Event::Rolled { unit, cause, roll });
        roll.passed()
    }

    fn remove(&mut self, unit: UnitId, fate: Fate) {
        if self.battle[unit].is_active() {
            self.emit(Event::Removed { unit, fate });
        }
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.battle, side)
    }

    fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..=u8::MAX).take(self.battle.units.len()).map(UnitId)
    }

    /// The units that can act, those of `first` before the others.
    fn actors(&self, first: Side) -> Vec<UnitId> {
        let able = |side| self.battle.active().filter(move |unit| unit.side == side && !unit.is_helpless());
        able(first).chain(able(first.enemy())).map(|unit| unit.id).collect()
    }

    /// The loser acts first.
    fn roll_initiative(&mut self) -> Side {
        loop {
            let (blue, red) = (self.dice.two_d6(), self.dice.two_d6());
            if blue != red {
                return if blue < red { Side::Blue } else { Side::Red };
            }
        }
    }

    /// Under double-blind rules, settles who can be seen from where the units now stand.
    fn look_around(&mut self) {
        if !self.battle.setup.rules.double_blind {
            return;
        }
        for id in self.ids() {
            let (battle, unit) = (&self.battle, &self.battle[id]);
            let watchers = || battle.active().filter(|other| other.side != unit.side && !other.is_helpless());
            let spotted =
                watchers().any(|other| battle.board.sight(other.pose.stature(), unit.pose.stature()).is_some());
            if unit.is_active() && spotted != unit.spotted {
                self.emit(Event::Spotted { unit: id, spotted });
            }
        }
    }

    fn judge(&self) -> Option<Verdict> {
        let battle = &self.battle;
        let of = |side| battle.units.iter().filter(move |unit| unit.side == side);
        if let Objective::Breakthrough(side) = battle.setup.objective {
            let through = of(side).filter(|unit| unit.fate == Some(Fate::BrokeThrough)).count();
            if through > 0 && 2 * through >= of(side).count() {
                return Some(Verdict { winner: Some(side), reason: Reason::BrokeThrough });
            }
        }
        let left = |side| of(side).filter(|unit| unit.is_active());
        let board = battle.board();
        let beaten = |side| left(side).all(|unit| unit.pose.is_submerged(board) && unit.is_immobilised(board));
        match Side::BOTH.into_iter().find(|&side| beaten(side)) {
            Some(loser) => Some(Verdict {
                winner: Some(loser.enemy()).filter(|&side| !beaten(side)),
                reason: if left(loser).next().is_none() { Reason::FieldCleared } else { Reason::Sunk },
            }),
            None => (battle.round >= Setup::LAST_ROUND).then_some(Verdict { winner: None, reason: Reason::RoundLimit }),
        }
    }
}

#[cfg(test)]
impl<'a> Referee<'a> {
    pub fn battle(&self) -> &Battle<'a> {
        &self.battle
    }

    pub(super) fn forget_shocks(&mut self) {
        self.shocks.fill(None);
    }

    pub fn events(&self) -> &[Event] {
        self.log.as_deref().unwrap_or_default()
    }
}
