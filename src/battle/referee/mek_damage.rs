//! Damage to Meks: transfer, critical hits, explosions and flooding.

use std::sync::Arc;

use super::Battle;
use super::damage::CriticalRolls;
use crate::battle::tables::{Criticals, FLOODS_ON, Hit, LEAST_CRITICAL_ROLL, criticals};
use crate::battle::{EffectChange, Event, Fate, UnitId};
use crate::unit::{Capabilities, Gyro, ItemRole, Location, Munition, Slot, System};

/// On this roll, CASE II keeps an explosion from making critical hits.
const CASE_TWO_HOLDS_ON: i16 = 8;

// The piloting modifiers for fresh damage, from the table of piloting rolls.
const LEG_DESTROYED_MODIFIER: i16 = 5;
const GYRO_HIT_MODIFIER: i16 = 3;
const HEAVY_DUTY_GYRO_FIRST_HIT_MODIFIER: i16 = 2;
const HIP_HIT_MODIFIER: i16 = 2;
const LEG_ACTUATOR_HIT_MODIFIER: i16 = 1;

const ONE_CRITICAL_ROLL: CriticalRolls = CriticalRolls { count: 1, modifier: 0 };

impl Battle {
    /// A hit takes armour, then structure, and what is left of it transfers inward.
    pub(super) fn damage_mek(&mut self, id: UnitId, mut hit: Hit, mut damage: u16, by: Option<UnitId>) {
        self.count_phase_damage(id, damage);
        if hit.rear && hit.location.is_torso() {
            self.explode_dumped_ammunition(id);
        }
        loop {
            let location = hit.location;
            if !self.state[id].condition.is_lost(location) {
                let done = self.damage_location(id, hit, damage, by);
                self.roll_criticals(id, location, done.critical_rolls, Fate::CenterTorso);
                self.pierce_mek(id, location, done.piercing);
                self.roll_for_breach(id, location);
                if location == Location::Head && self.has_cockpit_in_head(id) {
                    self.wound(id, 1);
                }
                damage = done.excess;
                hit.through_armor_critical = false;
            }
            match location.transfers_to() {
                Some(inward) if damage > 0 => hit.location = inward,
                _ => return,
            }
        }
    }

    fn pierce_mek(&mut self, id: UnitId, location: Location, modifier: Option<i16>) {
        // The munition's modifier has allowed for the armour already.
        let modifier = modifier.map(|modifier| modifier + self.state[id].critical_modifier_of_structure());
        let Some(roll) = self.roll_to_pierce(id, modifier, LEAST_CRITICAL_ROLL) else {
            return;
        };
        let unit = &self.state[id];
        match criticals(location, roll) {
            _ if unit.condition.is_lost(location) => {}
            Criticals::Hits(hits) => self.critical_hits(id, location, hits),
            Criticals::BlownOff => self.destroy_location(id, location, Fate::CenterTorso, unit.capabilities.legs_lost),
        }
    }

    /// Damage that begins in the structure of each leg, and goes no further.
    pub(super) fn strain_legs(&mut self, id: UnitId, damage: u16) {
        for &leg in self.state[id].design.blueprint().legs() {
            if !self.state[id].condition.is_lost(leg) {
                self.count_phase_damage(id, damage);
                self.damage_structure(id, leg, damage, None);
                self.roll_criticals(id, leg, CriticalRolls { count: 1, modifier: 0 }, Fate::CenterTorso);
            }
        }
    }

    fn has_cockpit_in_head(&self, id: UnitId) -> bool {
        !self.state[id]
            .design
            .system(System::Cockpit)
            .within(Location::Head)
            .is_empty()
    }

    /// Rolls for critical hits, and then destroys the location if it has no structure left or is blown off.
    ///
    /// The rolls come first, because they can still set off ammunition there. `fate_if_cored` is the Mek's fate if the
    /// location is its centre torso.
    fn roll_criticals(&mut self, id: UnitId, location: Location, rolls: CriticalRolls, fate_if_cored: Fate) {
        let is_destroyed = self.state[id].condition.is_lost(location);
        // This is read first, because a critical hit brings the fitness up to date with the loss.
        let legs_lost_before = self.state[id].capabilities.legs_lost;
        let count = if is_destroyed && location.is_vital() {
            0
        } else {
            rolls.count
        };
        let modifier = rolls.modifier + self.state[id].critical_modifier();
        let mut is_blown_off = false;
        for _ in 0..count {
            match criticals(location, self.dice.two_d6() + modifier) {
                Criticals::Hits(hits) => self.critical_hits(id, location, hits),
                Criticals::BlownOff => is_blown_off = true,
            }
        }
        if is_destroyed || is_blown_off {
            self.destroy_location(id, location, fate_if_cored, legs_lost_before);
        }
    }

    fn destroy_location(&mut self, id: UnitId, location: Location, fate_if_cored: Fate, legs_lost_before: u8) {
        self.emit(Event::LocationLost { unit: id, location });
        if let Some(arm) = location.attached_arm()
            && !self.state[id].condition.is_lost(arm)
        {
            self.emit(Event::LocationLost {
                unit: id,
                location: arm,
            });
        }
        match location {
            Location::Head if self.has_cockpit_in_head(id) => self.kill_pilot(id, Fate::Head),
            Location::CenterTorso if fate_if_cored == Fate::Explosion || !self.has_cockpit_in_head(id) => {
                self.kill_pilot(id, fate_if_cored);
            }
            Location::CenterTorso => self.remove(id, fate_if_cored),
            _ => self.check_engine_and_legs(id, legs_lost_before),
        }
    }

    /// The third engine hit ends the Mek, and a newly lost leg makes it fall.
    fn check_engine_and_legs(&mut self, id: UnitId, legs_lost_before: u8) {
        let capabilities = self.state[id].capabilities;
        if capabilities.engine_hits >= Capabilities::FATAL_ENGINE_HITS {
            self.remove(id, Fate::Engine);
        } else if capabilities.legs_lost > legs_lost_before {
            self.queue_fall(id, LEG_DESTROYED_MODIFIER);
        }
    }

    /// Hits transfer inward from a location that had nothing left to hit before this phase. If it runs out during the
    /// phase, the rest are lost.
    pub(super) fn critical_hits(&mut self, id: UnitId, mut location: Location, hits: u8) {
        let disabled_before = self.pending_rolls_of(id).disabled_before;
        let hittable_before = self.state[id].design.hittable() & !disabled_before;
        while hittable_before.within(location).is_empty() {
            let Some(inward) = location.transfers_to() else { return };
            location = inward;
        }
        for _ in 0..hits {
            let hittable = (hittable_before & !self.state[id].condition.hits()).within(location);
            let chosen = self.dice.below(hittable.count().into());
            if let Some(slot) = hittable.iter().nth(chosen) {
                self.critical_hit(id, slot);
            }
        }
    }

    pub(in crate::battle) fn critical_hit(&mut self, id: UnitId, slot: Slot) {
        let unit = &self.state[id];
        let Some(part) = unit.design.part_in(slot) else { return };
        if part.armored && !unit.status.armored_slots_hit.overlaps(slot.into()) {
            self.change_status(id, EffectChange::Dented(slot));
            return;
        }
        let item = part.item;
        let explosion = unit.explosion_damage(part);
        // The rolls at the end of the phase must know the Mek's damage from before this hit.
        self.pending_rolls_of(id);
        self.break_slot(id, slot);
        match item.role {
            ItemRole::System(System::Cockpit) => self.kill_pilot(id, Fate::Cockpit),
            ItemRole::System(System::Engine) => self.resolve_engine_hit(id),
            ItemRole::System(System::Gyro) => self.resolve_gyro_hit(id),
            ItemRole::System(System::Hip) => self.queue_piloting_roll(id, HIP_HIT_MODIFIER),
            ItemRole::System(System::UpperLeg | System::LowerLeg | System::Foot) => {
                self.queue_piloting_roll(id, LEG_ACTUATOR_HIT_MODIFIER);
            }
            ItemRole::Ammo(ammo) if ammo.munition == Munition::Inferno && explosion > 0 => {
                self.heat_from_exploding_infernos(id, explosion);
                self.explode(id, slot, explosion);
            }
            _ if explosion > 0 => self.explode(id, slot, explosion),
            _ => {}
        }
    }

    fn resolve_engine_hit(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let legs_lost = unit.capabilities.legs_lost;
        // An engine that burns fuel may blow up, more easily with each hit.
        let explodes_on = match unit.capabilities.engine_hits {
            ..=1 => 10,
            2 => 7,
            3.. => 4,
        };
        if unit.design.blueprint().engine().burns_fuel() && self.dice.two_d6() >= explodes_on {
            if unit.orders.eject {
                self.eject(id, true);
            }
            self.destroy_location(id, Location::CenterTorso, Fate::Explosion, legs_lost);
        } else {
            self.check_engine_and_legs(id, legs_lost);
        }
    }

    fn resolve_gyro_hit(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let is_heavy_duty = unit
            .design
            .blueprint()
            .mek()
            .is_some_and(|mek| mek.gyro == Gyro::HeavyDuty);
        match unit.capabilities.gyro_hits {
            Capabilities::FATAL_GYRO_HITS => self.queue_fall(id, GYRO_HIT_MODIFIER),
            // The count leaves out a heavy-duty gyro's first hit.
            0 if is_heavy_duty => self.queue_piloting_roll(id, HEAVY_DUTY_GYRO_FIRST_HIT_MODIFIER),
            _ => self.queue_piloting_roll(id, GYRO_HIT_MODIFIER),
        }
    }

    /// An explosion goes from structure to structure until it is spent or CASE stops it.
    fn explode(&mut self, id: UnitId, slot: Slot, mut damage: u16) {
        self.emit(Event::Exploded { unit: id, slot, damage });
        let unit = &self.state[id];
        let design = Arc::clone(&unit.design);
        let start = slot.mek_location();
        if unit.has_case_two(start) {
            self.vent_through_case_two(id, start, damage);
            return;
        }
        if unit.orders.eject && unit.explosion_path(start).any(Location::is_vital) {
            self.eject(id, true);
        }
        self.count_phase_damage(id, damage);
        for location in design.explosion_path(start) {
            if damage > 0 && self.state[id].has_case_two(location) {
                self.vent_through_case_two(id, location, damage);
                return;
            }
            let excess = self.damage_structure(id, location, damage, None);
            if excess < damage {
                self.roll_criticals(id, location, ONE_CRITICAL_ROLL, Fate::Explosion);
            }
            damage = excess;
        }
        self.wound(id, self.state[id].crew.wounds_from_explosion());
    }

    /// CASE II lets one point in, and sends the rest out through the armour.
    fn vent_through_case_two(&mut self, id: UnitId, location: Location, damage: u16) {
        let unit = &self.state[id];
        // A torso can lose all its rear armour, and a limb or the head half of what it was built with.
        let rear = location.is_torso();
        let mut armor = (damage - 1).min(unit.condition.armor(location, rear));
        if !rear {
            armor = armor.min(unit.design.fresh().armor(location, false).div_ceil(2));
        }
        self.emit(Event::Damaged {
            unit: id,
            location,
            rear,
            armor,
            structure: 0,
            by: None,
        });
        if self.damage_structure(id, location, 1, None) == 0 {
            let count = if self.dice.two_d6() >= CASE_TWO_HOLDS_ON { 0 } else { 1 };
            self.roll_criticals(id, location, CriticalRolls { count, modifier: 0 }, Fate::CenterTorso);
        }
        self.wound(id, self.state[id].crew.wounds_from_explosion());
    }

    /// A hit on a submerged location may let the water in.
    fn roll_for_breach(&mut self, id: UnitId, location: Location) {
        let unit = &self.state[id];
        let is_submerged = unit
            .submerged_locations(self.state.board(), unit.pose)
            .contains(&location);
        if !is_submerged || unit.condition.is_lost_or_flooded(location) {
            return;
        }
        if unit.is_open_to_water(location) || self.dice.two_d6() >= FLOODS_ON {
            self.flood(id, location);
        }
    }

    pub(super) fn flood_open_locations(&mut self, id: UnitId) {
        let unit = &self.state[id];
        if unit.pose.is_submerged(self.state.board()) {
            if unit.engine_needs_air() {
                self.remove(id, Fate::Flooded);
            }
            self.drop_swarming_troops(id);
        }
        let unit = &self.state[id];
        for &location in unit.submerged_locations(self.state.board(), unit.pose) {
            if self.state[id].is_open_to_water(location) {
                self.flood(id, location);
            }
        }
    }

    fn flood(&mut self, id: UnitId, location: Location) {
        let legs_lost_before = self.state[id].capabilities.legs_lost;
        // The rolls at the end of the phase must know the Mek's damage from before the flooding.
        self.pending_rolls_of(id);
        self.emit(Event::Flooded { unit: id, location });
        match location {
            Location::Head if self.has_cockpit_in_head(id) => self.kill_pilot(id, Fate::Flooded),
            Location::CenterTorso if !self.has_cockpit_in_head(id) => self.kill_pilot(id, Fate::Flooded),
            Location::CenterTorso => self.remove(id, Fate::Flooded),
            _ => self.check_engine_and_legs(id, legs_lost_before),
        }
    }
}
