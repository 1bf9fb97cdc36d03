//! Checks entrants and events that were read from a file, so that applying them cannot fail.

use super::{Combatant, Entrant, Event, Position, Setup, UnitId};
use crate::board::Hex;
use crate::unit::{Skills, Tactics};

/// These two limits together keep any tally of damage from overflowing.
const MOST_EVENTS: usize = 1_000_000;
const MOST_DAMAGE_IN_AN_EVENT: u32 = 4_000;
/// It allows for the ground, a roof on it, and room to fly above that.
const HIGHEST_LEVEL: u16 = 4 * Hex::HIGHEST_LEVEL.unsigned_abs();

pub fn audit_entrants(entrants: &[Entrant]) -> Result<(), String> {
    if entrants.len() > UnitId::MOST {
        return Err(format!("it has more than {} units", UnitId::MOST));
    }
    for (entrant, number) in entrants.iter().zip(1..) {
        if let Some(fault) = entrant.fault(entrants) {
            return Err(format!("unit {number} ({}) {fault}", entrant.design.name()));
        }
    }
    Ok(())
}

impl Entrant {
    fn fault(&self, entrants: &[Entrant]) -> Option<&'static str> {
        let is_a_friend = |id: UnitId| entrants.get(id.index()).is_some_and(|other| other.side == self.side);
        let is_an_enemy = |id: UnitId| entrants.get(id.index()).is_some_and(|other| other.side != self.side);
        if !self.design.kind().fights() {
            Some("is of a kind that does not fight")
        } else if !self.condition.is_possible_for(&self.design) {
            Some("has more armour, structure or ammunition than its design allows")
        } else if self.wounds >= Combatant::FATAL_WOUNDS {
            Some("has a crew with too many wounds")
        } else if self.skills.gunnery.max(self.skills.piloting) > Skills::WORST || self.tactics > Tactics::BEST {
            Some("has a crew with an impossible skill")
        } else if self.arrives > Setup::LAST_ROUND {
            Some("arrives after the last round")
        } else if self.carrier.is_some_and(|carrier| !is_a_friend(carrier)) {
            Some("rides with a unit that its side does not have")
        } else if self.tasking.ward.is_some_and(|ward| !is_a_friend(ward)) {
            Some("guards a unit that its side does not have")
        } else if self.tasking.quarry.is_some_and(|quarry| !is_an_enemy(quarry)) {
            Some("has a priority target that the enemy does not have")
        } else {
            None
        }
    }
}

impl Setup {
    pub fn audit(&self, events: &[Event]) -> Result<(), String> {
        audit_entrants(&self.entrants)?;
        if let Some(index) = self
            .entrants
            .iter()
            .position(|entrant| !self.is_on_board(entrant.start))
        {
            return Err(format!("unit {} starts off the board", index + 1));
        }
        let count = |is_counted: fn(&Event) -> bool| events.iter().filter(|event| is_counted(event)).count();
        let rounds = count(|event| matches!(event, Event::RoundBegan { .. }));
        let tallied = count(|event| matches!(event, Event::Fell { .. } | Event::Leapt { .. } | Event::Removed { .. }));
        if events.len() > MOST_EVENTS || rounds > Self::LAST_ROUND.into() || tallied > u16::MAX.into() {
            return Err("it has more rounds or events than a battle can have".into());
        }
        for (event, number) in events.iter().zip(1..) {
            if let Some(fault) = self.fault_in(event) {
                return Err(format!("event {number} {fault}"));
            }
        }
        Ok(())
    }

    fn is_on_board(&self, at: Position) -> bool {
        self.board.contains(at.hex) && at.level.unsigned_abs() <= HIGHEST_LEVEL
    }

    fn fault_in(&self, event: &Event) -> Option<&'static str> {
        if event
            .units()
            .into_iter()
            .flatten()
            .any(|unit| unit.index() >= self.entrants.len())
        {
            return Some("names a unit that is not there");
        }
        match *event {
            Event::Moved { to, .. }
            | Event::Displaced { to, .. }
            | Event::Fell { to, .. }
            | Event::Dismounted { to, .. }
                if !self.is_on_board(to) =>
            {
                Some("takes a unit off the board")
            }
            Event::Ordered { tasking, .. }
                if [tasking.ward, tasking.quarry]
                    .into_iter()
                    .flatten()
                    .any(|id| id.index() >= self.entrants.len()) =>
            {
                Some("gives orders about a unit that is not there")
            }
            Event::Terrain { hex, .. } if !self.board.contains(hex) => Some("names a hex that is not there"),
            Event::Leapt { levels, .. } | Event::Fell { levels, .. } if levels.unsigned_abs() > HIGHEST_LEVEL => {
                Some("has a drop of more levels than there are")
            }
            Event::Fired { unit, shot, .. } if shot.weapon(&self.entrants[unit.index()].design).is_none() => {
                Some("fires a weapon that the unit does not have")
            }
            Event::Damaged { armor, structure, .. }
                if u32::from(armor) + u32::from(structure) > MOST_DAMAGE_IN_AN_EVENT =>
            {
                Some("does more damage than a location can take")
            }
            _ => None,
        }
    }
}
