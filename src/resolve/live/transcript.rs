//! A battle in progress as it is saved, and the way back from that.

use std::collections::BTreeMap;

use super::{Control, Directive, LiveBattle, Opening, Plan, SeedUse};
use crate::battle::{Event, Order, Setup, UnitId};
use crate::resolve::Record;

/// One thing that was done to a battle.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// A commander gave this order.
    Decided(Order),
    /// The player did.
    Given(Order),
    Adopted(Plan),
    /// So many more of the setup's entrants were called in.
    Reinforced(usize),
}

/// The record says what has happened. The turns bring back what it leaves out: the dice, the attacks that are declared,
/// and what the commanders remember.
pub struct Transcript {
    pub record: Record,
    pub opening: Opening,
    pub turns: Vec<Turn>,
    pub control: BTreeMap<UnitId, Control>,
    /// The turns cannot tell this, since a later release's commander may choose otherwise than the one that took them.
    pub is_overruled: bool,
}

impl LiveBattle {
    pub fn transcript(&self) -> Transcript {
        Transcript {
            record: self.record(),
            opening: self.opening,
            turns: self.turns.clone(),
            control: self.control.clone(),
            is_overruled: self.is_overruled(),
        }
    }

    /// Takes the turns again. If the rules have changed so that they no longer lead to the record, the battle goes on
    /// from the record alone. The error says what is wrong with a transcript from a file.
    pub fn from_transcript(transcript: Transcript) -> Result<Self, String> {
        let Transcript {
            record,
            opening,
            turns,
            control,
            is_overruled,
        } = transcript;
        record.audit()?;
        if opening.entrants > record.setup.entrants.len() || opening.events > record.events.len() {
            return Err("its opening has more units or events than the battle".into());
        }
        if record
            .events
            .iter()
            .rev()
            .skip(1)
            .any(|event| matches!(event, Event::Ended(_)))
        {
            return Err("it goes on after its end".into());
        }
        let setup = Setup {
            entrants: record.setup.entrants[..opening.entrants].to_vec(),
            ..record.setup.clone()
        };
        let before_opening = &record.events[..opening.events];
        setup.audit(before_opening)?;

        let mut live = Self::after_events(&setup, before_opening, opening.commanders, opening.seed);
        let is_replayed = turns.into_iter().all(|turn| live.take_again(turn, &record.setup));
        if !is_replayed || live.battle().events() != record.events || *live.state().setup() != record.setup {
            let seed = live.seed_for(SeedUse::Resuming).branch(record.events.len() as u64);
            live = Self::after_events(&record.setup, &record.events, opening.commanders, seed);
        }
        if !control.keys().all(|&unit| live.is_own(unit)) {
            return Err("the player has taken over a unit of the other side".into());
        }
        live.control = control;
        live.now.is_overruled = is_overruled;
        live.reasons = record.reasons;
        Ok(live)
    }

    /// Returns whether the turn could be taken. `setup` has all the reserves that were ever called.
    fn take_again(&mut self, turn: Turn, setup: &Setup) -> bool {
        match turn {
            Turn::Decided(order) => {
                let round = self.state().round();
                let choice = self.now.commanders_choice(false);
                let is_legal = choice.is_some_and(|choice| self.now.submit(&order, choice).is_ok());
                self.note_decided(order, round);
                is_legal
            }
            Turn::Given(order) => self.give(order, false).is_ok(),
            Turn::Adopted(plan) => self.direct(Directive::Adopt(plan)).is_ok(),
            Turn::Reinforced(count) => {
                let reserves = setup.entrants.iter().skip(self.state().units().len()).take(count);
                self.reinforce(reserves.cloned().collect()).is_ok()
            }
        }
    }
}
