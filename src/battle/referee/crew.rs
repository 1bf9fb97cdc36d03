//! Wounds, death and ejection.

use super::Referee;
use crate::battle::tables::consciousness_target;
use crate::battle::{Combatant, Event, Fate, RollCause, UnitId};
use crate::board::Terrain;
use crate::unit::{Location, System, UnitKind};

impl Referee {
    fn is_aboard(&self, id: UnitId) -> bool {
        let unit = &self.battle[id];
        let has_left =
            matches!(unit.fate(), Some(Fate::Ejected | Fate::Abandoned)) || unit.is_fighter() && !unit.is_active();
        !has_left && unit.crew.wounds < Combatant::FATAL_WOUNDS
    }

    pub(super) fn wound(&mut self, id: UnitId, hits: u8) {
        for _ in 0..hits {
            if !self.is_aboard(id) {
                return;
            }
            self.emit(Event::Wounded { unit: id });
            let unit = &self.battle[id];
            if unit.crew.wounds == Combatant::FATAL_WOUNDS {
                self.remove(id, Fate::PilotWounds);
            } else if unit.is_active()
                && unit.design.kind() != UnitKind::Vehicle
                && unit.crew.is_conscious()
                && !self.roll(id, RollCause::StayConscious, consciousness_target(unit.crew.wounds))
            {
                self.emit(Event::Conscious {
                    unit: id,
                    conscious: false,
                });
            }
        }
    }

    pub(super) fn kill_pilot(&mut self, id: UnitId, fate: Fate) {
        let is_aboard = self.is_aboard(id);
        self.remove(id, fate);
        if is_aboard {
            self.emit(Event::PilotKilled { unit: id });
        }
    }

    /// The pilot comes down in the hex behind, and the cockpit is wrecked.
    pub(super) fn eject(&mut self, id: UnitId, automatic: bool) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        if !unit.is_active() || !unit.can_eject() {
            return;
        } else if !unit.going.is_mek() {
            return self.remove(id, Fate::Abandoned);
        }
        let at = unit.pose.position;
        let ground = board
            .get(at.hex.neighbour(at.facing.reversed()))
            .map_or(-2, |hex| match hex.building {
                Some(building) => building.height,
                None if hex.woods() > 0 => 1 + hex.woods(),
                None if hex.depth > 0 => -1,
                None if hex.has(Terrain::ROUGH | Terrain::RUBBLE) => 0,
                None => -2,
            });
        let head_damage = unit.design.fresh().structure(Location::Head) - unit.condition.structure(Location::Head);
        let state = 5 * i16::from(unit.pose.prone) + 3 * i16::from(!unit.crew.is_conscious()) + i16::from(automatic);
        let needed = unit.crew.piloting() + state + head_damage as i16 + ground;
        let cockpit = unit.design.system(System::Cockpit).iter().next();
        self.remove(id, Fate::Ejected);
        self.land_pilot(id, needed);
        if let Some(slot) = cockpit {
            self.break_slot(id, slot);
        }
    }

    pub(super) fn land_pilot(&mut self, id: UnitId, needed: i16) {
        for _ in 0..-self.roll_margin(id, RollCause::Ejection, needed) / 2 {
            self.emit(Event::Wounded { unit: id });
        }
    }
}
