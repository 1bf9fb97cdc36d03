//! The end phase: heat, life support, waking up, clearing jams and the order to withdraw.

use super::Battle;
use crate::battle::tables::VENT_ROLLS;
use crate::battle::{
    EffectChange, Event, Gait, Hazard, Objective, Pose, Position, RollCause, Side, UnitId, Withdrawal, heat,
};
use crate::unit::{AmmoFamily, Device, Location, LocationSet, System};

/// Radical heat sinks are used when the round would otherwise end at this heat.
const VENTS_FROM: i16 = 13;
/// The piloting modifier for a Mek whose reactor shuts down.
const SHUTDOWN_MODIFIER: i16 = 3;
/// Added to gunnery for the roll to clear a rotary autocannon.
const UNJAM_MODIFIER: i16 = 3;

impl Battle {
    pub(super) fn play_end_phase(&mut self) {
        for id in self.ids() {
            if self.state[id].is_active() {
                self.end_round_for(id);
            }
        }
        self.roll_pending();
        self.order_withdrawals();
    }

    fn end_round_for(&mut self, id: UnitId) {
        if let Some(hazard) = Hazard::for_staying(self.state.board(), self.state[id].pose) {
            self.resolve_hazard(id, hazard);
        }
        self.charge_capacitors(id);
        self.settle_heat(id);
        self.roll_for_shutdown(id);
        self.drain_capacitors(id);
        self.roll_for_ammunition_explosion(id);
        self.roll_for_inferno_explosion(id);
        self.finish_dump(id);
        self.wound_for_life_support(id);
        self.try_to_wake(id);
        self.clear_jams(id);
        self.scan_site(id);
        if self.state[id].is_fighter() && self.state[id].is_active() {
            self.roll_for_control(id);
        }
    }

    fn order_withdrawals(&mut self) {
        // Both are judged before anyone turns for home, so that one withdrawal does not set off the next.
        let is_halved = Side::BOTH.map(|side| self.is_half_out(side));
        let has_lost_ground = Side::BOTH.map(|side| self.has_lost_all_ground_units(side));
        for id in self.ids() {
            let unit = &self.state[id];
            if !unit.is_active() || unit.withdrawing {
                continue;
            }
            // Fighters cannot hold ground, so they leave once there is nobody on it to support.
            let is_alone = has_lost_ground[unit.side.index()] && unit.orders.withdrawal != Withdrawal::Never;
            if is_alone || unit.should_withdraw(self.state.field(), is_halved[unit.side.index()]) {
                self.emit(Event::Withdrawing { unit: id });
            }
        }
    }

    /// Whether half of the side's units that have arrived are gone or leaving.
    fn is_half_out(&self, side: Side) -> bool {
        let arrived = self
            .state
            .units
            .iter()
            .filter(|unit| unit.side == side && !unit.is_awaited());
        let out = arrived
            .clone()
            .filter(|unit| !unit.is_in_the_battle() || unit.withdrawing);
        2 * out.count() >= arrived.count()
    }

    fn has_lost_all_ground_units(&self, side: Side) -> bool {
        let mut ground_units = self
            .state
            .units
            .iter()
            .filter(|unit| unit.side == side && !unit.is_fighter())
            .peekable();
        ground_units.peek().is_some() && ground_units.all(|unit| unit.fate().is_some())
    }

    fn settle_heat(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let before = unit.heat;
        let mut heat = i16::from(before) + heat::net_change(self.state.field(), unit, unit.pose);
        if heat >= VENTS_FROM && unit.capabilities.devices.has(Device::RadicalSinks) {
            heat -= self.use_radical_sinks(id);
        }
        if let Some(shed) = self.state[id].coolant_at(heat) {
            self.empty_coolant_pod(id);
            heat -= shed;
        }
        let heat = heat.clamp(0, u8::MAX.into()) as u8;
        if heat != before {
            self.emit(Event::HeatSettled { unit: id, heat });
        }
    }

    /// Returns the heat that they shed: a point for each heat sink, or none if they burst.
    fn use_radical_sinks(&mut self, id: UnitId) -> i16 {
        let unit = &self.state[id];
        let needed = unit.status.venting.needed(&VENT_ROLLS);
        let sinks = unit.working_sinks();
        let system = unit
            .design
            .parts()
            .iter()
            .find(|part| part.item.device == Some(Device::RadicalSinks));
        let slot = system.and_then(|part| part.slots.iter().next());
        self.change_status(id, EffectChange::Vented);
        if self.roll(id, RollCause::Vent, needed) {
            return sinks;
        }
        if let Some(slot) = slot {
            self.break_slot(id, slot);
        }
        0
    }

    fn empty_coolant_pod(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let pod = unit
            .design
            .bins()
            .find(|&(id, bin)| bin.ammo.feeds == AmmoFamily::CoolantPod && unit.condition.shots(id) > 0);
        if let Some((bin, _)) = pod {
            self.change_status(id, EffectChange::Cooled);
            self.emit(Event::AmmoSpent { unit: id, bin });
        }
    }

    /// A crew that has spent a whole round without firing, running or jumping clears what it can.
    fn clear_jams(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let is_jammed = unit.turn.began_jammed && unit.status.has_jam_to_clear();
        let was_idle =
            unit.turn.fired_from == LocationSet::default() && matches!(unit.pose.gait, Gait::Still | Gait::Walk);
        if !is_jammed || !was_idle || !unit.is_active() || unit.is_helpless() {
            return;
        }
        // Only a rotary autocannon takes a roll.
        let is_rotary = unit
            .design
            .guns()
            .any(|(id, gun)| unit.status.is_jammed(id) && gun.attacks.iter().any(|attack| attack.can_unjam));
        if !is_rotary || self.roll(id, RollCause::Unjam, unit.crew.gunnery() + UNJAM_MODIFIER) {
            self.change_status(id, EffectChange::Cleared);
        }
    }

    /// The same roll keeps a reactor running, or restarts one that has shut down.
    fn roll_for_shutdown(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let was_shut_down = unit.shut_down;
        let shut_down = if unit.status.is_newly_disrupted() {
            true
        } else if let Some(needed) = unit.crew.shutdown_target(unit.heat) {
            !unit.crew.is_conscious() || !self.roll(id, RollCause::AvoidShutdown, needed)
        } else {
            false
        };
        if shut_down == was_shut_down {
            return;
        }
        // The pilot gets one roll to stay up before the machine goes dead.
        let unit = &self.state[id];
        let could_fall = shut_down && unit.move_class.is_mek() && !unit.pose.prone;
        if could_fall && !self.piloting_roll(id, RollCause::Balance, SHUTDOWN_MODIFIER) {
            self.fall_in_place(id, self.piloting_target(id) + SHUTDOWN_MODIFIER);
        }
        self.emit(Event::ShutDown { unit: id, shut_down });
    }

    /// The bin that goes is the one with the most damage in each shot, and then the fullest.
    fn roll_for_ammunition_explosion(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let Some(needed) = unit.crew.explosion_target(unit.heat) else {
            return;
        };
        let explosive = unit
            .design
            .bins()
            .filter(|&(id, bin)| bin.ammo.explodes_from_heat() && unit.shots_aboard(id) > 0);
        let worst = explosive.max_by_key(|&(id, bin)| (bin.ammo.explosion, unit.shots_aboard(id)));
        let Some(slot) = worst.and_then(|(_, bin)| bin.slots.iter().next()) else {
            return;
        };
        if self.roll(id, RollCause::AvoidExplosion, needed) {
            return;
        }
        if self.state[id].is_fighter() {
            self.break_part(id, Location::Body, slot);
        } else {
            self.critical_hit(id, slot);
        }
    }

    fn wound_for_life_support(&mut self, id: UnitId) {
        let unit = &self.state[id];
        if unit.is_active()
            && unit
                .design
                .system(System::LifeSupport)
                .overlaps(unit.capabilities.disabled)
        {
            let from_water = u8::from(unit.pose.is_submerged(self.state.board()));
            self.wound(id, heat::wounds_without_life_support(unit.heat) + from_water);
        }
    }

    /// A unit on a recon scans the site if it ends the round near it and in sight of it.
    fn scan_site(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let board = self.state.board();
        let Some(site) = self.state.site() else { return };
        let is_scouting = self.state.setup.objective == Objective::Recon(unit.side) && !unit.status.has_scanned;
        if !is_scouting || unit.is_fighter() || !unit.is_active() || unit.is_helpless() {
            return;
        }
        let there = Pose {
            position: Position::on_floor(board, site, unit.pose.position.facing),
            ..Pose::default()
        };
        if site.distance(unit.hex()) <= Objective::SCAN_RANGE
            && board.sight(unit.pose.sight_point(), there.sight_point()).is_some()
        {
            self.change_status(id, EffectChange::Scanned);
        }
    }

    /// A pilot first rolls to wake in the round after blacking out.
    fn try_to_wake(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let may_roll = unit.is_active()
            && unit
                .crew
                .unconscious_since
                .is_some_and(|round| round < self.state.round);
        if may_roll && self.roll(id, RollCause::StayConscious, unit.crew.consciousness_target()) {
            self.emit(Event::Conscious {
                unit: id,
                conscious: true,
            });
        }
    }
}
