//! Capacitors are charged and let go without an order, by the heat that their unit can bear.

use std::sync::Arc;

use super::Battle;
use crate::battle::capacitor::CAPACITOR_HEAT;
use crate::battle::{EffectChange, Event, UnitId, heat};
use crate::unit::{Device, GunId};

impl Battle {
    /// Each PPC that has held its fire is charged, if the round still ends with no ill effect from heat.
    pub(super) fn charge_capacitors(&mut self, id: UnitId) {
        let unit = &self.state[id];
        if !unit.capabilities.devices.has(Device::Capacitor) || unit.is_helpless() {
            return;
        }
        let design = Arc::clone(&unit.design);
        for (gun_id, gun) in design.guns() {
            let unit = &self.state[id];
            let is_idle = unit.turn.fired_guns & gun_id.bit() == 0 && !unit.is_charged(gun_id);
            let heat = i16::from(unit.heat) + heat::net_change(self.state.field(), unit, unit.pose);
            if is_idle && unit.can_charge(gun) && heat + i16::from(CAPACITOR_HEAT) <= heat::HIGHEST_HARMLESS {
                self.change_status(id, EffectChange::Charged(gun_id));
            }
        }
    }

    /// A unit that has come to feel its heat does not keep a charge for another round.
    pub(super) fn drain_capacitors(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let can_bear_it = i16::from(unit.heat) <= heat::HIGHEST_HARMLESS && !unit.shut_down;
        if unit.status.charged == 0 || can_bear_it {
            return;
        }
        let design = Arc::clone(&unit.design);
        for (gun, _) in design.guns() {
            if self.state[id].is_charged(gun) {
                self.change_status(id, EffectChange::Discharged(gun));
            }
        }
    }

    /// The charge is spent as the shot is declared, so a critical hit later in the phase cannot set it off.
    pub(super) fn spend_charge(&mut self, unit: UnitId, gun: GunId) {
        self.change_status(unit, EffectChange::Discharged(gun));
        self.emit(Event::Heated {
            unit,
            heat: CAPACITOR_HEAT,
            from_outside: false,
        });
    }

    pub(super) fn burn_out(&mut self, id: UnitId, gun: GunId) {
        if let Some(gun) = self.state[id].design.gun(gun) {
            self.break_first_working(id, gun.slots);
        }
    }
}
