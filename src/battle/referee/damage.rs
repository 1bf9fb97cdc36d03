//! Damage, critical hits, explosions, flooding and what they do to the pilot.

use super::Referee;
use crate::battle::tables::{
    Aspect, Criticals, FLOODS_ON, Hit, HitTable, WOUNDS_FROM_EXPLOSION, consciousness_target, criticals,
};
use crate::battle::{Combatant, Event, Fate, RollCause, UnitId};
use crate::board::Terrain;
use crate::unit::{Fitness, Location, Role, Slot, System};

/// Damage in all, and the most that lands on one location at a time.
pub(super) type Volley = (u16, u16);

pub(super) fn groups((total, group): Volley) -> impl Iterator<Item = u16> {
    let group = group.max(1);
    (0..total).step_by(group.into()).map(move |dealt| group.min(total - dealt))
}

impl Referee<'_> {
    pub(super) fn damage_in_groups(
        &mut self,
        id: UnitId,
        volley: Volley,
        (table, aspect): (HitTable, Aspect),
        by: Option<UnitId>,
    ) {
        let quad = self.battle[id].design.blueprint().is_quad();
        for damage in groups(volley) {
            let hit = table.roll(aspect, quad, &mut self.dice);
            self.damage(id, hit, damage, by);
        }
    }

    /// One hit: armour, then structure, then inward.
    pub(in crate::battle) fn damage(&mut self, id: UnitId, hit: Hit, mut damage: u16, by: Option<UnitId>) {
        if damage == 0 || self.battle[id].condition.is_lost(Location::CenterTorso) {
            return;
        }
        let shock = self.shock(id);
        shock.damage = shock.damage.saturating_add(damage);
        let Hit { mut location, rear, mut pierces } = hit;
        loop {
            let condition = &self.battle[id].condition;
            if !condition.is_lost(location) {
                let armor = damage.min(condition.armor(location, rear));
                let structure = (damage - armor).min(condition.structure(location));
                damage -= armor + structure;
                self.emit(Event::Damaged {
                    unit: id,
                    location,
                    rear: rear && location.is_torso(),
                    armor,
                    structure,
                    by,
                });
                self.after_damage(id, location, u8::from(structure > 0) + u8::from(pierces), Fate::CenterTorso);
                self.test_seal(id, location);
                pierces = false;
                if location == Location::Head {
                    self.wound(id, 1);
                }
            }
            match location.inward() {
                Some(inward) if damage > 0 => location = inward,
                _ => return,
            }
        }
    }

    /// Rolls for critical hits, which can still set off ammunition in a location that has just been shot away.
    fn after_damage(&mut self, id: UnitId, location: Location, critical_rolls: u8, if_cored: Fate) {
        // Read now, because a critical hit brings the fitness up to date with the loss.
        let (shot_away, legs_lost) = (self.battle[id].condition.is_lost(location), self.battle[id].fitness.legs_lost);
        let mut blown_off = false;
        for _ in 0..if shot_away && location.is_vital() { 0 } else { critical_rolls } {
            match criticals(location, self.dice.two_d6()) {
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
        if let Some(arm) = location.attached_arm().filter(|&arm| !self.battle[id].condition.is_lost(arm)) {
            self.emit(Event::LocationLost { unit: id, location: arm });
        }
        match location {
            Location::Head => self.kill_pilot(id, Fate::Head),
            Location::CenterTorso if if_cored == Fate::Explosion => self.kill_pilot(id, if_cored),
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

    fn critical_hits(&mut self, id: UnitId, mut location: Location, hits: u8) {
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

    pub(super) fn critical_hit(&mut self, id: UnitId, slot: Slot) {
        let unit = &self.battle[id];
        let Some(part) = unit.design.part_in(slot) else { return };
        let blast = unit.blast(part);
        self.shock(id);
        self.emit(Event::Critical { unit: id, slot });
        let fitness = self.battle[id].fitness;
        match part.item.role {
            Role::System(System::Cockpit) => self.kill_pilot(id, Fate::Cockpit),
            Role::System(System::Engine) => self.after_loss(id, fitness.legs_lost),
            Role::System(System::Gyro) if fitness.gyro_hits == Fitness::FATAL_GYRO_HITS => self.topple(id, 3),
            Role::System(System::Gyro) => self.stagger(id, 3),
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
        let design = unit.design;
        if unit.orders.eject && design.blast_path(slot.mek_location()).any(Location::is_vital) {
            self.eject(id, true);
        }
        let shock = self.shock(id);
        shock.damage = shock.damage.saturating_add(damage);
        for location in design.blast_path(slot.mek_location()) {
            let structure = damage.min(self.battle[id].condition.structure(location));
            if structure > 0 {
                damage -= structure;
                self.emit(Event::Damaged { unit: id, location, rear: false, armor: 0, structure, by: None });
                self.after_damage(id, location, 1, Fate::Explosion);
            }
        }
        self.wound(id, WOUNDS_FROM_EXPLOSION);
    }

    fn test_seal(&mut self, id: UnitId, location: Location) {
        let unit = &self.battle[id];
        let wet = unit.submerged_locations(self.battle.board(), unit.pose).contains(&location);
        if wet
            && !unit.condition.is_dead(location)
            && (unit.is_open_to_water(location) || self.dice.two_d6() >= FLOODS_ON)
        {
            self.flood(id, location);
        }
    }

    pub(super) fn flood_open_locations(&mut self, id: UnitId) {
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
            Location::Head => self.kill_pilot(id, Fate::Flooded),
            Location::CenterTorso => self.remove(id, Fate::Flooded),
            _ => self.after_loss(id, legs_lost),
        }
    }

    fn is_aboard(&self, id: UnitId) -> bool {
        let unit = &self.battle[id];
        unit.fate != Some(Fate::Ejected) && unit.wounds < Combatant::FATAL_WOUNDS
    }

    pub(super) fn wound(&mut self, id: UnitId, hits: u8) {
        for _ in 0..hits {
            if !self.is_aboard(id) {
                return;
            }
            self.emit(Event::Wounded { unit: id });
            let unit = &self.battle[id];
            if unit.wounds == Combatant::FATAL_WOUNDS {
                self.remove(id, Fate::PilotWounds);
            } else if unit.is_active()
                && unit.unconscious_since.is_none()
                && !self.roll(id, RollCause::StayConscious, consciousness_target(unit.wounds))
            {
                self.emit(Event::Conscious { unit: id, conscious: false });
            }
        }
    }

    fn kill_pilot(&mut self, id: UnitId, fate: Fate) {
        self.remove(id, fate);
        if self.is_aboard(id) {
            self.emit(Event::PilotKilled { unit: id });
        }
    }

    /// The pilot comes down in the hex behind, and the cockpit is wrecked.
    pub(super) fn eject(&mut self, id: UnitId, automatic: bool) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        if !unit.is_active() {
            return;
        }
        let at = unit.pose.position;
        let ground = board.get(at.hex.neighbour(at.facing.reversed())).map_or(-2, |hex| match hex.building {
            Some(building) => building.height,
            None if hex.woods() > 0 => 1 + hex.woods(),
            None if hex.depth > 0 => -1,
            None if hex.has(Terrain::ROUGH | Terrain::RUBBLE) => 0,
            None => -2,
        });
        let head_damage = unit.design.fresh().structure(Location::Head) - unit.condition.structure(Location::Head);
        let state =
            5 * i16::from(unit.pose.prone) + 3 * i16::from(unit.unconscious_since.is_some()) + i16::from(automatic);
        let roll = self.dice.against(i16::from(unit.skills.piloting) + state + head_damage as i16 + ground);
        let cockpit = unit.design.system(System::Cockpit).iter().next();
        self.emit(Event::Removed { unit: id, fate: Fate::Ejected });
        self.emit(Event::Rolled { unit: id, cause: RollCause::Ejection, roll });
        for _ in 0..(roll.needed - roll.rolled) / 2 {
            self.emit(Event::Wounded { unit: id });
        }
        if let Some(slot) = cockpit {
            self.emit(Event::Critical { unit: id, slot });
        }
    }
}
