//! Damage to vehicles and VTOLs: motive damage, critical hits, explosions and forced landings.

use super::Battle;
use crate::battle::tables::{AttackSide, Hit, LEAST_VEHICLE_CRITICAL_ROLL};
use crate::battle::vehicle_tables::{MAJOR_MOTIVE_DAMAGE, VehicleCritical, motive_damage, vehicle_criticals};
use crate::battle::{EffectChange, Event, Fate, Position, RollCause, UnitId};
use crate::board::Terrain;
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Gun, GunId, ItemRole, Location, Motion, Slot, SlotSet, System};

/// A rotor takes one point for each so many of a hit.
const ROTOR_DAMAGE_DIVISOR: u16 = 10;
/// A fighter takes one point of structural integrity for each so many of an explosion.
const FIGHTER_EXPLOSION_DIVISOR: u16 = 10;
/// The piloting modifier for landing a VTOL that has lost its power.
const FORCED_LANDING_MODIFIER: i16 = 4;

impl Battle {
    /// Nothing transfers: a vehicle that loses any location is destroyed.
    pub(super) fn damage_vehicle(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let location = hit.location;
        if self.state[id].condition.is_lost(location) {
            return;
        }
        let is_on_rotor = location == Location::Rotor;
        let damage = if is_on_rotor {
            damage.div_ceil(ROTOR_DAMAGE_DIVISOR)
        } else {
            damage
        };
        let done = self.damage_location(id, hit, damage, by);
        if self.state[id].condition.is_lost(location) {
            self.destroy_vehicle_location(id, location);
            return;
        }
        if is_on_rotor {
            self.slow_to(id, self.state[id].capabilities.walk.saturating_sub(1));
        } else if hit.motive_roll_side.is_some() {
            self.roll_motive_damage(id, hit.motive_roll_side);
        }
        for _ in 0..done.critical_rolls.count {
            let roll = self.dice.two_d6() + done.critical_rolls.modifier + self.state[id].critical_modifier();
            self.resolve_vehicle_critical(id, location, roll, damage);
        }
        if let Some(roll) = self.roll_to_pierce(id, done.piercing, LEAST_VEHICLE_CRITICAL_ROLL) {
            self.resolve_vehicle_critical(id, location, roll, damage);
        }
    }

    fn destroy_vehicle_location(&mut self, id: UnitId, location: Location) {
        self.emit(Event::LocationLost { unit: id, location });
        let fate = match location {
            Location::Rotor => Fate::Crashed,
            _ if location.is_turret() => Fate::Turret,
            _ => Fate::Hull,
        };
        self.remove(id, fate);
    }

    /// `attack_side` is `None` for a skid.
    pub(super) fn roll_motive_damage(&mut self, id: UnitId, attack_side: Option<AttackSide>) {
        let unit = &self.state[id];
        let roll = self.dice.two_d6() + unit.motive_modifier(attack_side);
        let (cruise, penalty) = motive_damage(roll, unit.capabilities.walk);
        // Each of the three driving penalties is a slot of the steering, so it counts only once.
        if let Some(penalty) = penalty
            && let Some(slot) = unit.design.system(System::Steering).iter().nth(penalty)
        {
            self.break_first_working(id, slot.into());
        }
        self.slow_to(id, cruise);
        if roll >= MAJOR_MOTIVE_DAMAGE {
            self.make_immobile(id);
        }
    }

    fn make_immobile(&mut self, id: UnitId) {
        let unit = &self.state[id];
        if unit.is_active() && !unit.status.is_immobile {
            self.change_status(id, EffectChange::Immobile);
        }
    }

    fn slow_to(&mut self, id: UnitId, cruise: u8) {
        if cruise < self.state[id].capabilities.walk {
            self.emit(Event::Slowed { unit: id, cruise });
            if cruise == 0 {
                self.come_to_rest(id);
            }
        }
    }

    /// A hovercraft that stops over water sinks, and a VTOL has to land.
    fn come_to_rest(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let at = unit.pose.position;
        let hex = &self.state.board()[at.hex];
        let is_over_water = hex.depth > 0 && !hex.has(Terrain::ICE) && Some(at.level) != hex.roof_or_deck();
        match unit.move_class.motion {
            Motion::Hover | Motion::Vtol if is_over_water => self.remove(id, Fate::Flooded),
            Motion::Vtol if unit.is_active() => self.force_landing(id),
            _ => {}
        }
    }

    /// A VTOL that cannot set down safely takes the damage of a fall, and is wrecked if that reaches its structure.
    fn force_landing(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let from = unit.pose.position;
        let hex = &self.state.board()[from.hex];
        let to = Position {
            level: hex.roof_or_deck().unwrap_or(hex.floor()),
            ..from
        };
        let is_clear =
            hex.woods_density() == 0 && !hex.has(Terrain::RUBBLE | Terrain::ULTRA_RUBBLE | Terrain::LIQUID_MAGMA);
        let structure_before = unit.condition.total_structure();
        let crash_damage = unit.fall_damage(from.level - to.level, 0);
        self.emit(Event::Displaced { unit: id, to });
        let lands_safely = is_clear && self.piloting_roll(id, RollCause::Landing, FORCED_LANDING_MODIFIER);
        if !lands_safely {
            self.damage_front(id, crash_damage);
            if self.state[id].condition.total_structure() < structure_before {
                self.remove(id, Fate::Crashed);
            }
        }
        self.leave_if_crowded(id);
        self.make_immobile(id);
    }

    /// A result that cannot apply gives way to the next on the table, and the last to the first. `damage` is that of
    /// the hit.
    pub(super) fn resolve_vehicle_critical(&mut self, id: UnitId, location: Location, roll: i16, damage: u16) {
        let unit = &self.state[id];
        if roll < LEAST_VEHICLE_CRITICAL_ROLL || !unit.is_active() {
            return;
        }
        let mut results = vehicle_criticals(location, unit.design.has(Location::Rotor));
        results.rotate_left((roll.min(HIGHEST_ROLL) - LEAST_VEHICLE_CRITICAL_ROLL) as usize);
        for result in results {
            if self.apply_vehicle_critical(id, location, result, damage) {
                return;
            }
        }
    }

    /// Returns whether the result could apply.
    fn apply_vehicle_critical(&mut self, id: UnitId, location: Location, result: VehicleCritical, damage: u16) -> bool {
        use VehicleCritical::*;
        let unit = &self.state[id];
        let here = |system| unit.design.system(system) & unit.design.slots_in(location);
        match result {
            Driver | Commander | CoPilot | Stunned | CrewKilled => {
                self.hit_crew(id, result);
                true
            }
            Cargo => self.damage_passengers(id, damage),
            WeaponJam => self.jam_weapon(id, location),
            WeaponLost => self.destroy_weapon(id, location),
            Stabiliser => {
                let steadies_something =
                    location == Location::Rotor || self.working_guns_in(id, location).next().is_some();
                steadies_something && self.break_first_working(id, here(System::Stabiliser))
            }
            Sensors => self.break_first_working(id, unit.design.system(System::Sensors)),
            FuelTank if unit.design.blueprint().engine().burns_fuel() => {
                self.kill_pilot(id, Fate::Explosion);
                true
            }
            Engine | FuelTank => {
                let was_moving = unit.capabilities.walk > 0;
                let has_broken = self.break_first_working(id, unit.design.system(System::Engine));
                if has_broken && was_moving {
                    self.come_to_rest(id);
                }
                if has_broken {
                    self.make_immobile(id);
                }
                has_broken
            }
            Ammunition => self.explode_all_ammunition(id, location),
            // A second jam locks the turret.
            TurretJam if unit.status.turret_jams == 0 => {
                let can_turn = !(here(System::TurretDrive) & !unit.capabilities.disabled).is_empty();
                if can_turn {
                    self.change_status(id, EffectChange::TurretJammed);
                }
                can_turn
            }
            TurretJam | TurretLock => self.break_first_working(id, here(System::TurretDrive)),
            BlownOff => {
                self.destroy_vehicle_location(id, location);
                true
            }
            RotorDamage => {
                let cruise = unit.capabilities.walk;
                self.slow_to(id, cruise.saturating_sub(1));
                cruise > 0
            }
        }
    }

    /// A second hit on the driver or the commander stuns the crew. Once both are hit, any such result kills it.
    fn hit_crew(&mut self, id: UnitId, result: VehicleCritical) {
        use VehicleCritical::*;
        let status = self.state[id].status;
        match result {
            Driver if !status.driver_hit => {
                self.change_status(id, EffectChange::DriverHit);
                self.wound(id, 1);
            }
            Commander | CoPilot if !status.commander_hit => {
                self.change_status(id, EffectChange::CommanderHit);
                self.wound(id, 1);
                if result == Commander {
                    self.change_status(id, EffectChange::Stunned);
                }
            }
            _ if result == CrewKilled || status.driver_hit && status.commander_hit => {
                self.kill_pilot(id, Fate::CrewKilled)
            }
            _ => self.change_status(id, EffectChange::Stunned),
        }
    }

    /// Returns whether any of these slots was still working.
    pub(super) fn break_first_working(&mut self, id: UnitId, slots: SlotSet) -> bool {
        let Some(slot) = (slots & !self.state[id].capabilities.disabled).iter().next() else {
            return false;
        };
        self.break_slot(id, slot);
        true
    }

    fn working_guns_in(&self, id: UnitId, location: Location) -> impl Iterator<Item = GunId> {
        let unit = &self.state[id];
        let is_working_here =
            move |gun: &Gun| gun.location == location && !gun.slots.overlaps(unit.capabilities.disabled);
        unit.design
            .guns()
            .filter(move |(_, gun)| is_working_here(gun))
            .map(|(id, _)| id)
    }

    /// Jams one at random. Returns whether the location had one to jam.
    fn jam_weapon(&mut self, id: UnitId, location: Location) -> bool {
        let status = self.state[id].status;
        let unjammed: Vec<_> = self
            .working_guns_in(id, location)
            .filter(|&gun| !status.is_jammed(gun))
            .collect();
        let Some(&gun) = self.dice.pick(&unjammed) else {
            return false;
        };
        self.change_status(id, EffectChange::Jammed { gun, for_good: false });
        true
    }

    /// Destroys one of a vehicle's or a fighter's at random. Returns whether the location had one left.
    pub(super) fn destroy_weapon(&mut self, id: UnitId, location: Location) -> bool {
        let is_weapon = |role: &ItemRole| role.is_weapon() || matches!(role, ItemRole::AntiMissile { .. });
        let parts = self.state[id].working_parts();
        let weapons: Vec<_> = parts
            .filter(|part| part.location == location && is_weapon(&part.item.role))
            .collect();
        let Some(slot) = self.dice.pick(&weapons).and_then(|part| part.slots.iter().next()) else {
            return false;
        };
        self.break_part(id, location, slot);
        true
    }

    /// A critical hit on a vehicle's or a fighter's part, which may blow up.
    pub(super) fn break_part(&mut self, id: UnitId, location: Location, slot: Slot) {
        let unit = &self.state[id];
        let damage = unit.design.part_in(slot).map_or(0, |part| unit.explosion_damage(part));
        self.break_slot(id, slot);
        if damage > 0 {
            self.explode_in_hull(id, location, slot, damage);
        }
    }

    /// Returns whether there was any to explode.
    fn explode_all_ammunition(&mut self, id: UnitId, location: Location) -> bool {
        let unit = &self.state[id];
        let mut slots = Vec::new();
        let mut damage: u16 = 0;
        for part in unit.design.parts() {
            if matches!(part.item.role, ItemRole::Ammo(_))
                && unit.explosion_damage(part) > 0
                && let Some(slot) = part.slots.iter().next()
            {
                slots.push(slot);
                damage = damage.saturating_add(unit.explosion_damage(part));
            }
        }
        let Some(&first) = slots.first() else {
            return false;
        };
        for slot in slots {
            self.break_slot(id, slot);
        }
        self.explode_in_hull(id, location, first, damage);
        true
    }

    /// CASE anywhere in a vehicle vents the explosion through its rear armour, and the crew is only stunned.
    fn explode_in_hull(&mut self, id: UnitId, location: Location, slot: Slot, damage: u16) {
        self.emit(Event::Exploded { unit: id, slot, damage });
        let unit = &self.state[id];
        let has_case = unit
            .design
            .locations()
            .any(|any| unit.design.has_case(any) || unit.has_case_two(any));
        if unit.is_fighter() {
            self.damage_integrity(id, (damage / FIGHTER_EXPLOSION_DIVISOR).max(1), None);
        } else if has_case {
            let armor = damage.min(unit.condition.armor(Location::Rear, false));
            self.emit(Event::Damaged {
                unit: id,
                location: Location::Rear,
                rear: false,
                armor,
                structure: 0,
                by: None,
            });
            self.hit_crew(id, VehicleCritical::Stunned);
        } else {
            self.damage_structure(id, location, damage, None);
            if self.state[id].condition.is_lost(location) {
                self.emit(Event::LocationLost { unit: id, location });
                self.kill_pilot(id, Fate::Explosion);
            }
        }
    }
}
