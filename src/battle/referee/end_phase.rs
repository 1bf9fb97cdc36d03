//! Heat, life support, waking up and the order to withdraw.

use super::Referee;
use crate::battle::tables::consciousness_target;
use crate::battle::{Event, Hazard, RollCause, Side, UnitId, heat};

use crate::unit::System;

impl Referee<'_> {
    pub(super) fn end_phase(&mut self) {
        for id in self.ids() {
            if self.battle[id].is_active() {
                if let Some(hazard) = Hazard::for_lingering(self.battle.board(), self.battle[id].pose) {
                    self.meet(id, hazard);
                }
                self.settle_heat(id);
                self.test_reactor(id);
                self.test_ammunition(id);
                self.test_life_support(id);
                self.try_to_wake(id);
            }
        }
        self.settle_shocks();
        let halved = Side::BOTH.map(|side| {
            let units = || self.battle.units.iter().filter(|unit| unit.side == side);
            2 * units().filter(|unit| !unit.is_active() || unit.withdrawing).count() >= units().count()
        });
        for id in self.ids() {
            let unit = &self.battle[id];
            if unit.is_active()
                && !unit.withdrawing
                && unit.should_withdraw(self.battle.board(), halved[unit.side.index()])
            {
                self.emit(Event::Withdrawing { unit: id });
            }
        }
    }

    fn settle_heat(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let heat = (i16::from(unit.heat) + heat::balance(self.battle.board(), unit, unit.pose)).clamp(0, 255) as u8;
        if heat != unit.heat {
            self.emit(Event::HeatSettled { unit: id, heat });
        }
    }

    fn test_reactor(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let (was_shut_down, awake) = (unit.shut_down, unit.unconscious_since.is_none());
        let running = heat::shutdown_target(unit.heat)
            .is_none_or(|needed| awake && self.roll(id, RollCause::AvoidShutdown, needed));
        if running != was_shut_down {
            return;
        }
        // The pilot gets this one roll before the machine goes dead.
        let unit = &self.battle[id];
        let needed = unit.piloting_target(self.battle.board(), unit.pose.position) + 3;
        if !running && !unit.pose.prone && !self.pilot(id, RollCause::Balance, 3) {
            self.fall(id, 0, needed);
        }
        self.emit(Event::ShutDown { unit: id, shut_down: !running });
    }

    fn test_ammunition(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let Some(needed) = heat::explosion_target(unit.heat) else { return };
        let live = unit.design.bins().filter(|&(bin, it)| it.ammo.explosion > 0 && unit.condition.shots(bin) > 0);
        let worst = live.max_by_key(|&(bin, it)| (it.ammo.explosion, unit.condition.shots(bin)));
        if let Some(slot) = worst.and_then(|(_, bin)| bin.slots.iter().next())
            && !self.roll(id, RollCause::AvoidExplosion, needed)
        {
            self.critical_hit(id, slot);
        }
    }

    fn test_life_support(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        if unit.is_active() && unit.design.system(System::LifeSupport).overlaps(unit.fitness.disabled) {
            let from_heat = u8::from(unit.heat >= 15) + u8::from(unit.heat >= 25);
            self.wound(id, from_heat + u8::from(unit.pose.is_submerged(self.battle.board())));
        }
    }

    fn try_to_wake(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let long_enough = unit.is_active() && unit.unconscious_since.is_some_and(|round| round < self.battle.round);
        if long_enough && self.roll(id, RollCause::StayConscious, consciousness_target(unit.wounds)) {
            self.emit(Event::Conscious { unit: id, conscious: true });
        }
    }
}
