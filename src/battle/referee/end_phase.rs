//! Heat, life support, waking up and the order to withdraw.

use super::Referee;
use crate::battle::tables::{VENT_ROLLS, consciousness_target};
use crate::battle::{
    Change, Event, Gait, Hazard, Objective, Pose, Position, RollCause, Side, UnitId, Withdrawal, heat,
};

use crate::unit::{Device, Location, System};

/// Radical heat sinks are used when the round would otherwise end at this heat.
const VENTS_FROM: i16 = 13;

impl Referee {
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
                self.clear_jams(id);
                self.scan(id);
                if self.battle[id].is_fighter() && self.battle[id].is_active() {
                    self.keep_control(id);
                }
            }
        }
        self.settle_shocks();
        let halved = Side::BOTH.map(|side| {
            let units = || {
                self.battle
                    .units
                    .iter()
                    .filter(|unit| unit.side == side && !unit.is_awaited())
            };
            2 * units().filter(|unit| !unit.is_active() || unit.withdrawing).count() >= units().count()
        });
        // Fighters cannot hold ground, so they leave once there is nobody on it to support.
        let unsupported = Side::BOTH.map(|side| {
            let ground = || {
                self.battle
                    .units
                    .iter()
                    .filter(|unit| unit.side == side && !unit.is_fighter())
            };
            ground().next().is_some() && ground().all(|unit| unit.fate().is_some())
        });
        for id in self.ids() {
            let unit = &self.battle[id];
            let is_alone = unsupported[unit.side.index()] && unit.orders.withdrawal != Withdrawal::Never;
            if unit.is_active()
                && !unit.withdrawing
                && (is_alone || unit.should_withdraw(self.battle.field(), halved[unit.side.index()]))
            {
                self.emit(Event::Withdrawing { unit: id });
            }
        }
    }

    fn settle_heat(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let (before, mut heat) = (
            unit.heat,
            i16::from(unit.heat) + heat::balance(self.battle.field(), unit, unit.pose),
        );
        if heat >= VENTS_FROM && unit.fitness.devices.has(Device::RadicalSinks) {
            heat -= self.vent(id);
        }
        let heat = heat.clamp(0, 255) as u8;
        if heat != before {
            self.emit(Event::HeatSettled { unit: id, heat });
        }
    }

    /// Returns the heat that radical heat sinks shed: a point for each sink, or none if they burst.
    fn vent(&mut self, id: UnitId) -> i16 {
        let unit = &self.battle[id];
        let (needed, each) = (
            unit.status.venting.needed(&VENT_ROLLS),
            unit.design.blueprint().heat_sinks().map_or(1, |sinks| sinks.1),
        );
        let (sinks, system) = (
            unit.fitness.dissipation / each,
            unit.design
                .parts()
                .iter()
                .find(|part| part.item.device == Some(Device::RadicalSinks))
                .map(|part| part.slots),
        );
        self.change(id, Change::Vented);
        if self.roll(id, RollCause::Vent, needed) {
            return sinks.into();
        }
        system
            .and_then(|slots| slots.iter().next())
            .into_iter()
            .for_each(|slot| self.break_slot(id, slot));
        0
    }

    /// A crew that has not fired, run or jumped clears what it can. A rotary cannon takes a roll.
    fn clear_jams(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let is_idle = unit.turn.fired_from == Default::default() && matches!(unit.pose.gait, Gait::Still | Gait::Walk);
        if unit.status.has_jam_to_clear()
            && is_idle
            && unit.is_active()
            && !unit.is_helpless()
            && unit.turn.began_jammed
        {
            let is_rotary = unit
                .design
                .guns()
                .any(|(gun, it)| unit.status.jammed & gun.bit() != 0 && it.attacks.iter().any(|attack| attack.clears));
            if !is_rotary || self.roll(id, RollCause::Unjam, unit.crew.gunnery() + 3) {
                self.change(id, Change::Cleared);
            }
        }
    }

    fn test_reactor(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let (was_shut_down, awake) = (unit.shut_down, unit.crew.is_conscious());
        let running = unit.status.disrupted < 2
            && heat::shutdown_target(unit.heat)
                .is_none_or(|needed| awake && self.roll(id, RollCause::AvoidShutdown, needed));
        if running != was_shut_down {
            return;
        }
        // The pilot gets this one roll before the machine goes dead.
        let unit = &self.battle[id];
        let needed = unit.piloting_target(self.battle.field(), unit.pose.position) + 3;
        if !running && unit.going.is_mek() && !unit.pose.prone && !self.pilot(id, RollCause::Balance, 3) {
            self.fall(id, 0, needed);
        }
        self.emit(Event::ShutDown {
            unit: id,
            shut_down: !running,
        });
    }

    fn test_ammunition(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let Some(needed) = heat::explosion_target(unit.heat) else {
            return;
        };
        let live = unit
            .design
            .bins()
            .filter(|&(bin, it)| it.ammo.explosion > 0 && unit.condition.shots(bin) > 0);
        let worst = live.max_by_key(|&(bin, it)| (it.ammo.explosion, unit.condition.shots(bin)));
        if let Some(slot) = worst.and_then(|(_, bin)| bin.slots.iter().next())
            && !self.roll(id, RollCause::AvoidExplosion, needed)
        {
            if self.battle[id].is_fighter() {
                self.break_part(id, Location::Body, slot);
            } else {
                self.critical_hit(id, slot);
            }
        }
    }

    fn test_life_support(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        if unit.is_active() && unit.design.system(System::LifeSupport).overlaps(unit.fitness.disabled) {
            let from_heat = u8::from(unit.heat >= 15) + u8::from(unit.heat >= 25);
            self.wound(id, from_heat + u8::from(unit.pose.is_submerged(self.battle.board())));
        }
    }

    fn scan(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let is_scouting = self.battle.setup.objective == Objective::Recon(unit.side)
            && !unit.status.has_scanned
            && !unit.is_fighter();
        let Some(site) = self
            .battle
            .site()
            .filter(|_| is_scouting && unit.is_active() && !unit.is_helpless())
        else {
            return;
        };
        let there = Pose {
            position: Position::on_floor(board, site, unit.pose.position.facing),
            ..Pose::default()
        };
        if site.distance(unit.hex()) <= Objective::SCAN_RANGE
            && board.sight(unit.pose.stature(), there.stature()).is_some()
        {
            self.change(id, Change::Scanned);
        }
    }

    fn try_to_wake(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let long_enough = unit.is_active()
            && unit
                .crew
                .unconscious_since
                .is_some_and(|round| round < self.battle.round);
        if long_enough && self.roll(id, RollCause::StayConscious, consciousness_target(unit.crew.wounds)) {
            self.emit(Event::Conscious {
                unit: id,
                conscious: true,
            });
        }
    }
}
