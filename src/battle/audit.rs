//! Checks entrants and events that were read from a file, so that applying them cannot fail.

use super::{Combatant, Entrant, Event, Setup, UnitId};

pub fn audit_entrants(entrants: &[Entrant]) -> Result<(), String> {
    let is_sound = |it: &Entrant| {
        it.design.kind().fights() && it.condition.fits(&it.design) && it.wounds < Combatant::FATAL_WOUNDS
    };
    match entrants.iter().find(|entrant| !is_sound(entrant)) {
        Some(entrant) => Err(format!("the {} cannot be in this state", entrant.design.name())),
        None if entrants.len() > UnitId::MOST => Err(format!("it has more than {} units", UnitId::MOST)),
        None => Ok(()),
    }
}

impl Setup {
    pub fn audit(&self, events: &[Event]) -> Result<(), String> {
        audit_entrants(&self.entrants)?;
        if self.entrants.iter().any(|entrant| !self.board.contains(entrant.start.hex)) {
            return Err("a unit starts off the board".into());
        }
        let is_sound = |event: &Event| {
            let on_board = match *event {
                Event::Moved { to, .. } | Event::Displaced { to, .. } | Event::Fell { to, .. } => {
                    self.board.contains(to.hex)
                }
                _ => true,
            };
            on_board && event.units().into_iter().flatten().all(|unit| unit.index() < self.entrants.len())
        };
        match events.iter().position(|event| !is_sound(event)) {
            Some(index) => Err(format!("event {} names a unit or a hex that is not there", index + 1)),
            None => Ok(()),
        }
    }
}
