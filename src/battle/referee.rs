//! Runs the rounds. Its parts each play one phase, or one kind of consequence.

mod assault;
mod buildings;
mod crew;
mod damage;
mod displacement;
mod end_phase;
mod falls;
mod firing;
mod flying;
mod impact;
mod meeting;
mod mek_damage;
mod moving;
mod striking;
mod troop_damage;
mod vehicle_damage;

#[cfg(test)]
pub(super) use moving::turn_order;

use super::{BattleState, Change, Event, Fate, Phase, Player, RollCause, Setup, Side, UnitId, Verdict, View};
use crate::dice::{Dice, Seed};
use crate::unit::{Slot, SlotSet};

pub struct Referee {
    battle: BattleState,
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

impl Referee {
    pub fn new(setup: &Setup, seed: Seed) -> Self {
        Self {
            battle: BattleState::new(setup),
            dice: Dice::new(seed),
            log: None,
            shocks: vec![None; setup.entrants.len()],
        }
    }

    pub fn recording(self) -> Self {
        Self {
            log: Some(Vec::new()),
            ..self
        }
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
        self.bring_on_arrivals();
        self.movement_phase(first, players);
        self.emit(Event::PhaseBegan(Phase::Weapons));
        self.weapons_phase(first, players);
        self.emit(Event::PhaseBegan(Phase::Physical));
        self.physical_phase(first, players);
        self.emit(Event::PhaseBegan(Phase::End));
        self.end_phase();
        let verdict = self.battle.judge()?;
        self.emit(Event::Ended(verdict));
        Some(verdict)
    }

    pub fn finish(self) -> (BattleState, Vec<Event>) {
        (self.battle, self.log.unwrap_or_default())
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.battle.apply(&event);
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    fn roll(&mut self, unit: UnitId, cause: RollCause, needed: i16) -> bool {
        self.roll_margin(unit, cause, needed) >= 0
    }

    /// By how much it passed; below 0, by how much it failed.
    fn roll_margin(&mut self, unit: UnitId, cause: RollCause, needed: i16) -> i16 {
        let roll = self.dice.against(needed);
        self.emit(Event::Rolled { unit, cause, roll });
        roll.rolled - roll.needed
    }

    fn remove(&mut self, unit: UnitId, fate: Fate) {
        if self.battle[unit].is_active() {
            self.emit(Event::Removed { unit, fate });
            self.shed_troops(unit, false);
        }
    }

    fn break_slot(&mut self, unit: UnitId, slot: Slot) {
        self.emit(Event::Critical { unit, slot });
    }

    fn change(&mut self, unit: UnitId, change: Change) {
        self.emit(Event::Status { unit, change });
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.battle, side)
    }

    fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..=u8::MAX).take(self.battle.units.len()).map(UnitId)
    }

    /// The units that can act, those of `first` before the others.
    fn actors(&self, first: Side) -> Vec<UnitId> {
        let able = |side| {
            self.battle
                .active()
                .filter(move |unit| unit.side == side && !unit.is_helpless())
        };
        able(first).chain(able(first.enemy())).map(|unit| unit.id).collect()
    }

    fn bring_on_arrivals(&mut self) {
        for id in self.ids() {
            if self.battle[id].is_awaited() && self.battle.setup.entrants[id.index()].arrives == self.battle.round {
                self.emit(Event::Entered { unit: id });
                self.make_room(id);
            }
        }
        self.settle_shocks();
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
            let watchers = || {
                battle
                    .active()
                    .filter(|other| other.side != unit.side && !other.is_helpless())
            };
            // A fighter is seen by all, and is too fast to see anything for others.
            let sees = |other: &super::Combatant| {
                !other.is_fighter()
                    && battle
                        .board()
                        .sight(other.pose.stature(), unit.pose.stature())
                        .is_some()
            };
            let spotted = unit.is_fighter() || watchers().any(sees) || !watchers().any(|other| !other.is_fighter());
            if unit.is_active() && spotted != unit.spotted {
                self.emit(Event::Spotted { unit: id, spotted });
            }
        }
    }
}

#[cfg(test)]
impl Referee {
    pub fn battle(&self) -> &BattleState {
        &self.battle
    }

    pub(super) fn forget_shocks(&mut self) {
        self.shocks.fill(None);
    }

    pub fn events(&self) -> &[Event] {
        self.log.as_deref().unwrap_or_default()
    }
}
