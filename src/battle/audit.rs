//! Checks entrants and events that were read from a file, so that applying them cannot fail.

use super::{Combatant, Entrant, Event, Position, Setup, UnitId};
use crate::board::Hex;
use crate::unit::Skills;

/// With [`MOST_DAMAGE`], few enough that no tally of damage can overflow.
const MOST_EVENTS: usize = 1_000_000;
/// In one event.
const MOST_DAMAGE: u32 = 4_000;
/// The ground, a roof on it, and room to fly above that.
const HIGHEST_LEVEL: u16 = 4 * Hex::HIGHEST_LEVEL.unsigned_abs();

pub fn audit_entrants(entrants: &[Entrant]) -> Result<(), String> {
    if entrants.len() > UnitId::MOST {
        return Err(format!("it has more than {} units", UnitId::MOST));
    }
    entrants
        .iter()
        .zip(1..)
        .try_for_each(|(entrant, nth)| match entrant.fault() {
            Some(fault) => Err(format!("unit {nth} ({}) {fault}", entrant.design.name())),
            None => Ok(()),
        })
}

impl Entrant {
    fn fault(&self) -> Option<&'static str> {
        let faults = [
            (!self.design.kind().fights(), "is of a kind that does not fight"),
            (
                !self.condition.fits(&self.design),
                "has more armour, structure or ammunition than its design allows",
            ),
            (
                self.wounds >= Combatant::FATAL_WOUNDS,
                "has a crew with too many wounds",
            ),
            (
                self.skills.gunnery.max(self.skills.piloting) > Skills::WORST,
                "has a crew with an impossible skill",
            ),
            (self.arrives > Setup::LAST_ROUND, "arrives after the last round"),
        ];
        faults.into_iter().find_map(|(is_so, fault)| is_so.then_some(fault))
    }
}

impl Setup {
    pub fn audit(&self, events: &[Event]) -> Result<(), String> {
        audit_entrants(&self.entrants)?;
        if let Some(index) = self.entrants.iter().position(|entrant| !self.holds(entrant.start)) {
            return Err(format!("unit {} starts off the board", index + 1));
        }
        let count = |is_counted: fn(&Event) -> bool| events.iter().filter(|event| is_counted(event)).count();
        let rounds = count(|event| matches!(event, Event::RoundBegan { .. }));
        let tallied = count(|event| matches!(event, Event::Fell { .. } | Event::Leapt { .. } | Event::Removed { .. }));
        if events.len() > MOST_EVENTS || rounds > Self::LAST_ROUND.into() || tallied > u16::MAX.into() {
            return Err("it has more rounds or events than a battle can have".into());
        }
        events
            .iter()
            .zip(1..)
            .try_for_each(|(event, nth)| match self.fault_in(event) {
                Some(fault) => Err(format!("event {nth} {fault}")),
                None => Ok(()),
            })
    }

    fn holds(&self, at: Position) -> bool {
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
            Event::Moved { to, .. } | Event::Displaced { to, .. } | Event::Fell { to, .. } if !self.holds(to) => {
                Some("takes a unit off the board")
            }
            Event::Terrain { hex, .. } if !self.board.contains(hex) => Some("names a hex that is not there"),
            Event::Leapt { levels, .. } | Event::Fell { levels, .. } if levels.unsigned_abs() > HIGHEST_LEVEL => {
                Some("has a drop of more levels than there are")
            }
            Event::Fired { unit, shot, .. } if shot.weapon(&self.entrants[unit.index()].design).is_none() => {
                Some("fires a weapon that the unit does not have")
            }
            Event::Damaged { armor, structure, .. } if u32::from(armor) + u32::from(structure) > MOST_DAMAGE => {
                Some("does more damage than a location can take")
            }
            _ => None,
        }
    }
}
