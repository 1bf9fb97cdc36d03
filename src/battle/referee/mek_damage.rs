//! Damage to Meks: transfer, critical hits, explosions and flooding.

use super::Referee;
use crate::battle::tables::{Criticals, FLOODS_ON, Hit, WOUNDS_FROM_EXPLOSION, criticals};
use crate::battle::{Change, Event, Fate, UnitId};
use crate::unit::{Fitness, Gyro, Location, Role, Slot, System};

/// The roll on which an engine that burns fuel blows up, at its first hit and on.
const ENGINE_BLOWS_ON: [i16; 3] = [10, 7, 4];
/// On this roll, CASE II keeps an explosion from making critical hits.
const CASE_TWO_HOLDS_ON: i16 = 8;

impl Referee {
    /// Armour, then structure, then inward.
    pub(super) fn damage_mek(&mut self, id: UnitId, mut hit: Hit, mut damage: u16, by: Option<UnitId>) {
        let shock = self.shock(id);
        shock.damage = shock.damage.saturating_add(damage);
        loop {
            let location = hit.location;
            if !self.battle[id].condition.is_lost(location) {
                let wear = self.wear(id, hit, damage, by);
                self.after_damage(
                    id,
                    location,
                    (wear.critical_rolls, wear.critical_modifier),
                    Fate::CenterTorso,
                );
                self.test_seal(id, location);
                (damage, hit.pierces) = (wear.excess, false);
                if location == Location::Head && self.sits_in_head(id) {
                    self.wound(id, 1);
                }
            }
            match location.inward() {
                Some(inward) if damage > 0 => hit.location = inward,
                _ => return,
            }
        }
    }

    fn sits_in_head(&self, id: UnitId) -> bool {
        !self.battle[id]
            .design
            .system(System::Cockpit)
            .within(Location::Head)
            .is_empty()
    }

    /// Rolls for critical hits, which can still set off ammunition in a location that has just been shot away.
    fn after_damage(&mut self, id: UnitId, location: Location, (rolls, modifier): (u8, i16), if_cored: Fate) {
        // Read now, because a critical hit brings the fitness up to date with the loss.
        let (shot_away, legs_lost) = (
            self.battle[id].condition.is_lost(location),
            self.battle[id].fitness.legs_lost,
        );
        let mut blown_off = false;
        for _ in 0..if shot_away && location.is_vital() { 0 } else { rolls } {
            match criticals(location, self.dice.two_d6() + modifier) {
                Criticals::Hits(hits) => self.critical_hits(id, location, hits),
                Criticals::BlownOff => blown_off = true,
            }
        }
        if shot_away || blown_off {
            self.lose(id, location, if_cored, legs_lost);
        }
    }

    fn lose(&mut self, id: UnitId, location: Location, if_cored: Fate, legs_lost: u8) {
        self.emit(Event::LocationLost { unit: id, location });
        if let Some(arm) = location
            .attached_arm()
            .filter(|&arm| !self.battle[id].condition.is_lost(arm))
        {
            self.emit(Event::LocationLost {
                unit: id,
                location: arm,
            });
        }
        match location {
            Location::Head if self.sits_in_head(id) => self.kill_pilot(id, Fate::Head),
            Location::CenterTorso if if_cored == Fate::Explosion || !self.sits_in_head(id) => {
                self.kill_pilot(id, if_cored)
            }
            Location::CenterTorso => self.remove(id, if_cored),
            _ => self.after_loss(id, legs_lost),
        }
    }

    fn after_loss(&mut self, id: UnitId, legs_lost_before: u8) {
        let fitness = self.battle[id].fitness;
        if fitness.engine_hits >= Fitness::FATAL_ENGINE_HITS {
            self.remove(id, Fate::Engine);
        } else if fitness.legs_lost > legs_lost_before {
            self.topple(id, 5);
        }
    }

    pub(super) fn critical_hits(&mut self, id: UnitId, mut location: Location, hits: u8) {
        let hittable = self.battle[id].design.hittable();
        let open_before = hittable & !self.shock(id).hits_before;
        while open_before.within(location).is_empty() {
            let Some(inward) = location.inward() else { return };
            location = inward;
        }
        for _ in 0..hits {
            let open = (open_before & !self.battle[id].condition.hits()).within(location);
            if let Some(slot) = open.iter().nth(self.dice.below(open.count().into())) {
                self.critical_hit(id, slot);
            }
        }
    }

    pub(in crate::battle) fn critical_hit(&mut self, id: UnitId, slot: Slot) {
        let unit = &self.battle[id];
        let design = unit.design.clone();
        let Some(part) = design.part_in(slot) else { return };
        if part.armored && !unit.status.dented.overlaps(slot.into()) {
            return self.change(id, Change::Dented(slot));
        }
        let (blast, blueprint) = (unit.blast(part), design.blueprint());
        let is_heavy_duty = blueprint.mek().is_some_and(|mek| mek.gyro == Gyro::HeavyDuty);
        self.shock(id);
        self.emit(Event::Critical { unit: id, slot });
        let fitness = self.battle[id].fitness;
        match part.item.role {
            Role::System(System::Cockpit) => self.kill_pilot(id, Fate::Cockpit),
            Role::System(System::Engine)
                if blueprint.engine().burns_fuel()
                    && self.dice.two_d6() >= ENGINE_BLOWS_ON[usize::from(fitness.engine_hits.clamp(1, 3)) - 1] =>
            {
                if self.battle[id].orders.eject {
                    self.eject(id, true);
                }
                self.lose(id, Location::CenterTorso, Fate::Explosion, fitness.legs_lost);
            }
            Role::System(System::Engine) => self.after_loss(id, fitness.legs_lost),
            Role::System(System::Gyro) if fitness.gyro_hits == Fitness::FATAL_GYRO_HITS => self.topple(id, 3),
            Role::System(System::Gyro) => self.stagger(id, if is_heavy_duty && fitness.gyro_hits == 0 { 2 } else { 3 }),
            Role::System(System::Hip) => self.stagger(id, 2),
            Role::System(System::UpperLeg | System::LowerLeg | System::Foot) => self.stagger(id, 1),
            _ if blast > 0 => self.explode(id, slot, blast),
            _ => {}
        }
    }

    /// Goes from structure to structure until it is spent or CASE stops it.
    fn explode(&mut self, id: UnitId, slot: Slot, mut damage: u16) {
        self.emit(Event::Exploded { unit: id, slot, damage });
        let unit = &self.battle[id];
        let (design, start) = (unit.design.clone(), slot.mek_location());
        if unit.has_case_two(start) {
            return self.vent_explosion(id, start, damage);
        }
        if unit.orders.eject && unit.blast_path(start).any(Location::is_vital) {
            self.eject(id, true);
        }
        let shock = self.shock(id);
        shock.damage = shock.damage.saturating_add(damage);
        for location in design.blast_path(start) {
            if damage > 0 && self.battle[id].has_case_two(location) {
                return self.vent_explosion(id, location, damage);
            }
            let rest = self.gut(id, location, damage);
            if std::mem::replace(&mut damage, rest) > rest {
                self.after_damage(id, location, (1, 0), Fate::Explosion);
            }
        }
        self.wound(id, WOUNDS_FROM_EXPLOSION);
    }

    /// CASE II lets one point in, and sends the rest out through the armour.
    fn vent_explosion(&mut self, id: UnitId, location: Location, damage: u16) {
        let (unit, rear) = (&self.battle[id], location.is_torso());
        let most = if rear {
            u16::MAX
        } else {
            unit.design.fresh().armor(location, false).div_ceil(2)
        };
        let armor = (damage - 1).min(most).min(unit.condition.armor(location, rear));
        self.emit(Event::Damaged {
            unit: id,
            location,
            rear,
            armor,
            structure: 0,
            by: None,
        });
        if self.gut(id, location, 1) == 0 {
            let rolls = (self.dice.two_d6() < CASE_TWO_HOLDS_ON).into();
            self.after_damage(id, location, (rolls, 0), Fate::CenterTorso);
        }
        self.wound(id, WOUNDS_FROM_EXPLOSION);
    }

    fn test_seal(&mut self, id: UnitId, location: Location) {
        let unit = &self.battle[id];
        let wet = unit
            .submerged_locations(self.battle.board(), unit.pose)
            .contains(&location);
        if wet
            && !unit.condition.is_dead(location)
            && (unit.is_open_to_water(location) || self.dice.two_d6() >= FLOODS_ON)
        {
            self.flood(id, location);
        }
    }

    pub(super) fn flood_open_locations(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        if unit.pose.is_submerged(self.battle.board()) {
            if unit.breathes_air() {
                self.remove(id, Fate::Flooded);
            }
            self.shed_troops(id, false);
        }
        let unit = &self.battle[id];
        for &location in unit.submerged_locations(self.battle.board(), unit.pose) {
            if self.battle[id].is_open_to_water(location) {
                self.flood(id, location);
            }
        }
    }

    fn flood(&mut self, id: UnitId, location: Location) {
        let legs_lost = self.battle[id].fitness.legs_lost;
        self.shock(id);
        self.emit(Event::Flooded { unit: id, location });
        match location {
            Location::Head if self.sits_in_head(id) => self.kill_pilot(id, Fate::Flooded),
            Location::CenterTorso if !self.sits_in_head(id) => self.kill_pilot(id, Fate::Flooded),
            Location::CenterTorso => self.remove(id, Fate::Flooded),
            _ => self.after_loss(id, legs_lost),
        }
    }
}
