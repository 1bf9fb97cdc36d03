//! Wounds, death and ejection.

use super::Battle;
use crate::battle::{Combatant, Event, Fate, RollCause, UnitId};
use crate::unit::{Location, System, UnitKind};

impl Battle {
    /// Whether the crew is alive and still in the machine.
    fn is_crew_aboard(&self, id: UnitId) -> bool {
        let unit = &self.state[id];
        // The pilot of a fighter that goes down always gets out.
        let has_left =
            matches!(unit.fate(), Some(Fate::Ejected | Fate::Abandoned)) || unit.is_fighter() && !unit.is_active();
        !has_left && unit.crew.wounds < Combatant::FATAL_WOUNDS
    }

    /// Each hit calls for its own roll to stay conscious.
    pub(super) fn wound(&mut self, id: UnitId, hits: u8) {
        for _ in 0..hits {
            if !self.is_crew_aboard(id) {
                return;
            }
            self.emit(Event::Wounded { unit: id });
            let unit = &self.state[id];
            let may_black_out = unit.is_active() && unit.design.kind() != UnitKind::Vehicle && unit.crew.is_conscious();
            let wounds = unit.crew.wounds;
            if wounds == Combatant::FATAL_WOUNDS {
                self.remove(id, Fate::PilotWounds);
            } else if may_black_out && !self.roll(id, RollCause::StayConscious, unit.crew.consciousness_target()) {
                self.emit(Event::Conscious {
                    unit: id,
                    conscious: false,
                });
            }
        }
    }

    pub(super) fn kill_pilot(&mut self, id: UnitId, fate: Fate) {
        let was_aboard = self.is_crew_aboard(id);
        self.remove(id, fate);
        if was_aboard {
            self.emit(Event::PilotKilled { unit: id });
        }
    }

    /// A Mek's pilot rolls to land unhurt, and the cockpit is wrecked, or the whole head goes with the pilot. Any other
    /// crew just gets out.
    pub(super) fn eject(&mut self, id: UnitId, automatic: bool) {
        let unit = &self.state[id];
        if !unit.is_active() || !unit.can_eject() {
            return;
        }
        if !unit.move_class.is_mek() {
            self.remove(id, Fate::Abandoned);
            return;
        }
        let needed = unit.ejection_target(self.state.field(), automatic);
        let cockpit = unit.design.system(System::Cockpit).iter().next();
        let takes_the_head = unit.design.blueprint().mek().is_some_and(|mek| mek.full_head_ejection);
        self.remove(id, Fate::Ejected);
        self.land_ejected_pilot(id, needed);
        if takes_the_head {
            self.emit(Event::LocationLost {
                unit: id,
                location: Location::Head,
            });
        } else if let Some(slot) = cockpit {
            self.break_slot(id, slot);
        }
    }

    /// A failed roll costs one hit for each two points of the margin.
    pub(super) fn land_ejected_pilot(&mut self, id: UnitId, needed: i16) {
        let failed_by = -self.roll_margin(id, RollCause::Ejection, needed);
        for _ in 0..failed_by / 2 {
            self.emit(Event::Wounded { unit: id });
        }
    }
}
