//! Which enemies a side cannot see, and what it last saw of them.

use std::collections::BTreeMap;

use super::{BattleState, Combatant, Event, Setup, Side, UnitId};

impl BattleState {
    /// Whether the unit is an enemy that is out of the side's sight, or has yet to come on.
    pub fn is_hidden_from(&self, side: Side, id: UnitId) -> bool {
        // Troops are seen if their carrier is.
        let unit = &self[self[id].carrier().unwrap_or(id)];
        unit.side != side && (unit.is_awaited() || unit.is_active() && !unit.spotted)
    }
}

/// The referee settles who is in sight after each move. This puts the loss of sight before that move, so that whoever
/// follows the events is not shown where the unit went.
pub fn with_early_loss_of_sight(events: &[Event]) -> Vec<Event> {
    let mut told = Vec::with_capacity(events.len());
    let mut start_of_turn = 0;
    let mut is_moving = false;
    for event in events {
        match event {
            Event::Spotted { spotted: false, .. } => {
                told.insert(start_of_turn, event.clone());
                continue;
            }
            Event::RoundBegan { .. } => start_of_turn = told.len(),
            Event::MoveBegan { .. } => {
                start_of_turn = told.len();
                is_moving = true;
            }
            Event::MoveEnded { .. } if is_moving => is_moving = false,
            Event::MoveEnded { .. } => start_of_turn = told.len(),
            _ => {}
        }
        told.push(event.clone());
    }
    told
}

/// Each unit that has been in its enemy's sight and was lost from it, as it was when that last happened.
pub(super) fn last_sightings(setup: &Setup, events: &[Event]) -> BTreeMap<UnitId, Combatant> {
    let mut sightings = BTreeMap::new();
    let mut battle = BattleState::new(setup);
    for event in with_early_loss_of_sight(events) {
        if let Event::Spotted { unit, spotted: false } = event
            && battle.round() > 0
            && battle[unit].is_active()
        {
            sightings.insert(unit, battle[unit].clone());
        }
        battle.apply(&event);
    }
    sightings
}
