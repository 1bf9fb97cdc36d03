//! A battle in progress: it says which decision is due, takes a legal order, and plays on to the next decision.
//!
//! Each of its parts plays one phase of the round, or one kind of consequence.

mod assault;
mod buildings;
mod capacitors;
mod carriers;
mod crew;
mod damage;
mod displacement;
mod dumps;
mod end_phase;
mod falls;
mod firing;
mod flying;
mod hazards;
mod impact;
mod infernos;
mod initiative;
mod interventions;
mod known;
mod mek_damage;
mod moving;
mod round;
mod striking;
mod troop_damage;
mod vehicle_damage;

use serde::{Deserialize, Serialize};

use super::check::LegalOrder;
use super::{
    BattlePlayer, BattleState, Decision, EffectChange, Event, Fate, MoveOrder, Order, OrderRefusal, Phase, Preview,
    RollCause, Setup, Side, SideView, UnitId, Verdict,
};
use crate::dice::{Dice, Seed};
use crate::unit::Slot;
use falls::PendingPilotingRolls;
use round::RoundProgress;

#[cfg(test)]
pub(super) use moving::turn_order;

/// It owns all that it needs to go on, so it can be cloned or saved at any decision.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    state: BattleState,
    progress: RoundProgress,
    /// One entry for each unit.
    pending_rolls: Vec<Option<PendingPilotingRolls>>,
    dice: Dice,
    /// It is `None` when nobody will read the events.
    log: Option<Vec<Event>>,
}

/// What an unseen enemy did to an order that was legal for all that the side knew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surprise {
    /// The unit stopped short of it, or did not jump onto it.
    MoveBlocked,
    /// Its ECM put a shot beyond hitting, and that weapon held its fire.
    ShotJammed,
}

impl Battle {
    /// A battle at its first decision, which keeps no events.
    pub fn new(setup: &Setup, seed: Seed) -> Self {
        let mut battle = Self::before_first_round(setup, seed, None);
        battle.play_to_decision();
        battle
    }

    /// The same battle, keeping its events.
    pub fn recorded(setup: &Setup, seed: Seed) -> Self {
        let mut battle = Self::before_first_round(setup, seed, Some(Vec::new()));
        battle.play_to_decision();
        battle
    }

    /// A battle that goes on from these events, with new dice. Attacks that were declared and not yet rolled are
    /// declared again. Events that were read from a file must have been audited.
    pub fn resumed(setup: &Setup, events: &[Event], seed: Seed) -> Self {
        let mut battle = Self::before_first_round(setup, seed, Some(Vec::new()));
        for event in events {
            match *event {
                Event::RoundBegan { first } => battle.progress.initiative_loser = first,
                Event::PhaseBegan(phase) => battle.progress.phase = phase,
                _ => {}
            }
            battle.emit(event.clone());
        }
        match battle.progress.phase {
            _ if battle.state.verdict().is_some() => battle.progress.phase = Phase::End,
            Phase::Movement => battle.queue_move_turns(),
            Phase::Weapons => battle.queue_shooters(),
            Phase::Physical => battle.queue_strikers(),
            Phase::End => {}
        }
        battle.play_to_decision();
        battle
    }

    pub(super) fn before_first_round(setup: &Setup, seed: Seed, log: Option<Vec<Event>>) -> Self {
        Self {
            state: BattleState::new(setup),
            progress: RoundProgress::between_rounds(),
            pending_rolls: vec![None; setup.entrants.len()],
            dice: Dice::new(seed),
            log,
        }
    }

    pub fn state(&self) -> &BattleState {
        &self.state
    }

    pub fn view(&self, side: Side) -> SideView<'_> {
        SideView::new(&self.state, side)
    }

    /// They are none if the battle keeps none.
    pub fn events(&self) -> &[Event] {
        self.log.as_deref().unwrap_or_default()
    }

    pub fn phase(&self) -> Phase {
        self.progress.phase
    }

    /// Whether dice have been rolled, or an enemy of the side has come into sight, since this earlier state of it.
    pub fn has_revealed_anything(&self, side: Side, earlier: &Self) -> bool {
        let mut since = self.events().iter().skip(earlier.events().len());
        self.dice != earlier.dice
            || since
                .any(|event| matches!(*event, Event::Spotted { unit, spotted: true } if self.state[unit].side != side))
    }

    /// The decision that is due. There is always one until the battle is over.
    pub fn pending(&self) -> Option<Decision> {
        self.progress.decision
    }

    /// What the order would cost and risk, or why it would be refused. Both go only by what the side knows.
    pub fn check(&self, order: &Order) -> Result<Preview, OrderRefusal> {
        let decision = self.pending().ok_or(OrderRefusal::BattleOver)?;
        self.view(decision.side()).preview(decision, order)
    }

    /// Carries out a legal order and plays on to the next decision. A refused order changes nothing.
    pub fn submit(&mut self, order: &Order) -> Result<Option<Surprise>, OrderRefusal> {
        let surprise = self.carry_out(order)?;
        self.play_to_decision();
        Ok(surprise)
    }

    /// Has a player make the decision that is due.
    ///
    /// A player whose order is refused is told why, and a unit does nothing in its place. Asking again could go on
    /// for ever.
    pub fn consult(&mut self, player: &mut dyn BattlePlayer) {
        let Some(decision) = self.pending() else { return };
        let order = player.decide(self.view(decision.side()), decision);
        if let Err(refusal) = self.submit(&order) {
            player.refused(&order, &refusal);
            self.pass(decision);
        }
    }

    /// Plays to the end. `players` are blue's and red's.
    pub fn fight(&mut self, players: [&mut dyn BattlePlayer; 2]) -> Verdict {
        while let Some(decision) = self.pending() {
            self.consult(players[decision.side().index()]);
        }
        self.state()
            .verdict()
            .expect("a decision is due until there is a verdict")
    }

    /// The state, and the events that led to it if they were kept.
    pub fn finish(self) -> (BattleState, Vec<Event>) {
        (self.state, self.log.unwrap_or_default())
    }

    fn carry_out(&mut self, order: &Order) -> Result<Option<Surprise>, OrderRefusal> {
        let decision = self.pending().ok_or(OrderRefusal::BattleOver)?;
        Ok(match self.view(decision.side()).check(decision, order)? {
            LegalOrder::Move { unit, order } => self.take_move_turn(unit, order),
            LegalOrder::Shots { unit, order, shots } => self.declare_shots(unit, order, shots),
            LegalOrder::Blows(blows) => {
                self.declare_blows(blows);
                None
            }
        })
    }

    /// Spends the turn on standing still or on making no attack, which is always legal.
    fn pass(&mut self, decision: Decision) {
        match decision {
            Decision::Move { side } => {
                let next = self.view(side).waiting().next().map(|unit| unit.id);
                if let Some(unit) = next {
                    self.take_move_turn(unit, &MoveOrder::default());
                }
            }
            Decision::Fire { .. } | Decision::Strike { .. } => self.declare_blows(Vec::new()),
        }
        self.play_to_decision();
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.state.apply(&event);
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    /// Rolls 2d6, and returns whether they came to the number needed.
    fn roll(&mut self, unit: UnitId, cause: RollCause, needed: i16) -> bool {
        self.roll_margin(unit, cause, needed) >= 0
    }

    /// Rolls 2d6, and returns by how much they passed. The margin of a failure is below 0.
    fn roll_margin(&mut self, unit: UnitId, cause: RollCause, needed: i16) -> i16 {
        let roll = self.dice.roll_against(needed);
        self.emit(Event::Rolled { unit, cause, roll });
        roll.rolled - roll.needed
    }

    fn sum_of_dice(&mut self, dice: u8) -> u16 {
        (0..dice).map(|_| self.dice.d6() as u16).sum()
    }

    fn remove(&mut self, unit: UnitId, fate: Fate) {
        if self.state[unit].is_in_the_battle() {
            self.emit(Event::Removed { unit, fate });
            self.part_with_load(unit, fate);
            self.drop_swarming_troops(unit);
        }
    }

    fn break_slot(&mut self, unit: UnitId, slot: Slot) {
        self.emit(Event::Critical { unit, slot });
    }

    fn change_status(&mut self, unit: UnitId, change: EffectChange) {
        self.emit(Event::Status { unit, change });
    }

    /// Every entrant's id. The iterator borrows nothing, so the battle can change while it runs.
    fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..=u8::MAX).take(self.state.units.len()).map(UnitId)
    }
}

/// The rule tests stop between rounds and play single moves, which no other caller can do.
#[cfg(test)]
impl Battle {
    /// Plays one round, and stops before the next one's initiative. An illegal order fails the test.
    pub fn play_round(&mut self, players: &mut [&mut dyn BattlePlayer; 2]) -> Option<Verdict> {
        loop {
            self.progress.decision = self.next_decision();
            match self.pending() {
                Some(decision) => {
                    let order = players[decision.side().index()].decide(self.view(decision.side()), decision);
                    if let Err(refusal) = self.carry_out(&order) {
                        panic!("{refusal}: {order:?}");
                    }
                }
                None => self.play_on(),
            }
            if self.progress.phase == Phase::End {
                return self.state.verdict();
            }
        }
    }

    /// Plays to the end from between two rounds.
    pub fn play_out(&mut self, players: [&mut dyn BattlePlayer; 2]) -> Verdict {
        self.play_to_decision();
        self.fight(players)
    }

    pub(super) fn forget_pending_rolls(&mut self) {
        self.pending_rolls.fill(None);
    }
}
