//! Damage to vehicles and VTOLs: motive damage, critical hits, explosions and forced landings.

use super::Referee;
use crate::battle::tables::{Aspect, Hit};
use crate::battle::vehicle_tables::{VehicleCritical, motive_damage, vehicle_criticals};
use crate::battle::{Change, Event, Fate, Position, RollCause, UnitId, fall_damage};
use crate::board::Terrain;
use crate::unit::{GunId, Location, Motion, Role, Slot, SlotSet, System};

impl Referee {
    pub(super) fn damage_vehicle(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let (location, on_rotor) = (hit.location, hit.location == Location::Rotor);
        if self.battle[id].condition.is_lost(location) {
            return;
        }
        let wear = self.wear(id, hit, if on_rotor { damage.div_ceil(10) } else { damage }, by);
        if self.battle[id].condition.is_lost(location) {
            return self.lose_section(id, location);
        }
        if on_rotor {
            self.slow(id, self.battle[id].fitness.walk.saturating_sub(1));
        } else if let Some(aspect) = hit.jolts {
            self.jolt(id, Some(aspect));
        }
        for _ in 0..wear.critical_rolls {
            let roll = self.dice.two_d6() + wear.critical_modifier;
            self.vehicle_critical(id, location, roll);
        }
    }

    fn lose_section(&mut self, id: UnitId, location: Location) {
        self.emit(Event::LocationLost { unit: id, location });
        let fate = match location {
            Location::Rotor => Fate::Crashed,
            _ if location.is_turret() => Fate::Turret,
            _ => Fate::Hull,
        };
        self.remove(id, fate);
    }

    /// A roll for motive damage, from a hit on this side or from no side at all.
    pub(super) fn jolt(&mut self, id: UnitId, aspect: Option<Aspect>) {
        let unit = &self.battle[id];
        let (cruise, steering) = (
            unit.fitness.walk,
            unit.design.system(System::Steering) & !unit.fitness.disabled,
        );
        let all_steering = unit.design.system(System::Steering);
        let (left, penalty) = motive_damage(self.dice.two_d6() + unit.motive_modifier(aspect), cruise);
        if let Some(slot) = penalty
            .and_then(|nth| all_steering.iter().nth(nth))
            .filter(|&slot| steering.overlaps(slot.into()))
        {
            self.emit(Event::Critical { unit: id, slot });
        }
        self.slow(id, left);
    }

    fn slow(&mut self, id: UnitId, cruise: u8) {
        if cruise < self.battle[id].fitness.walk {
            self.emit(Event::Slowed { unit: id, cruise });
            if cruise == 0 {
                self.come_to_rest(id);
            }
        }
    }

    /// A hovercraft that stops over water sinks, and a VTOL has to land.
    fn come_to_rest(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let from = unit.pose.position;
        let (hex, below) = (board[from.hex], Position::on_floor(board, from.hex, from.facing));
        let on_water = hex.depth > 0 && !hex.has(Terrain::ICE) && Some(from.level) != hex.platform();
        match unit.going.motion {
            Motion::Hover | Motion::Vtol if on_water => self.remove(id, Fate::Flooded),
            Motion::Vtol if unit.is_active() => {
                let (tons, structure) = (unit.tons(), unit.condition.total_structure());
                let is_clear =
                    hex.woods() == 0 && !hex.has(Terrain::RUBBLE | Terrain::ULTRA_RUBBLE | Terrain::LIQUID_MAGMA);
                let to = Position {
                    level: hex.platform().unwrap_or(below.level),
                    ..below
                };
                self.emit(Event::Displaced { unit: id, to });
                if !(is_clear && self.pilot(id, RollCause::Landing, 4)) {
                    self.batter(id, fall_damage(tons, from.level - to.level, 0));
                    if self.battle[id].condition.total_structure() < structure {
                        self.remove(id, Fate::Crashed);
                    }
                }
                self.make_room(id);
            }
            _ => {}
        }
    }

    /// A result that cannot apply gives way to the next, and the last to the first.
    fn vehicle_critical(&mut self, id: UnitId, location: Location, roll: i16) {
        let unit = &self.battle[id];
        if roll >= 6 && unit.is_active() {
            let results = vehicle_criticals(location, unit.design.has(Location::Rotor));
            let mut in_turn = results
                .into_iter()
                .cycle()
                .skip(roll.min(12) as usize - 6)
                .take(results.len());
            in_turn.any(|result| self.suffer(id, location, result).is_some());
        }
    }

    /// `None` if the result cannot apply.
    fn suffer(&mut self, id: UnitId, location: Location, result: VehicleCritical) -> Option<()> {
        use VehicleCritical::*;
        let unit = &self.battle[id];
        let (design, status, disabled) = (unit.design.clone(), unit.status, unit.fitness.disabled);
        let whole = |slots: SlotSet| (slots & !disabled).iter().next();
        let here = |system| whole(design.system(system) & design.slots_in(location));
        let guns = || {
            design
                .guns()
                .filter(|(_, gun)| gun.location == location && !gun.slots.overlaps(disabled))
        };
        let burns = design.blueprint().engine().burns_fuel();
        match result {
            Driver if !status.driver_hit => self.hit_crew(id, Change::DriverHit),
            Commander | CoPilot if !status.commander_hit => {
                self.hit_crew(id, Change::CommanderHit);
                (result == Commander).then(|| self.change(id, Change::Stunned));
            }
            Driver | Commander | CoPilot | Stunned if !(status.driver_hit && status.commander_hit) => {
                self.change(id, Change::Stunned)
            }
            Driver | Commander | CoPilot | Stunned | CrewKilled => self.kill_pilot(id, Fate::CrewKilled),
            Cargo => return None,
            WeaponJam => {
                let free: Vec<GunId> = guns()
                    .map(|(gun, _)| gun)
                    .filter(|gun| status.jammed & gun.bit() == 0)
                    .collect();
                let gun = *self.dice.pick(&free)?;
                self.change(id, Change::Jammed { gun, for_good: false });
            }
            WeaponLost => self.destroy_weapon(id, location)?,
            Stabiliser => self.break_slot(
                id,
                here(System::Stabiliser).filter(|_| location == Location::Rotor || guns().next().is_some())?,
            ),
            Sensors => self.break_slot(id, whole(design.system(System::Sensors))?),
            FuelTank if burns => self.kill_pilot(id, Fate::Explosion),
            Engine | FuelTank => {
                let was_moving = unit.fitness.walk > 0;
                self.break_slot(id, whole(design.system(System::Engine))?);
                was_moving.then(|| self.come_to_rest(id));
            }
            Ammunition => self.set_off_ammunition(id, location)?,
            TurretJam if status.turret_jams == 0 => {
                here(System::TurretDrive).map(|_| self.change(id, Change::TurretJammed))?
            }
            TurretJam | TurretLock => self.break_slot(id, here(System::TurretDrive)?),
            BlownOff => self.lose_section(id, location),
            RotorDamage => self.slow(id, unit.fitness.walk.checked_sub(1)?),
        }
        Some(())
    }

    fn hit_crew(&mut self, id: UnitId, change: Change) {
        self.change(id, change);
        self.wound(id, 1);
    }

    /// One at random, of a vehicle's or a fighter's. `None` if the location has none left.
    pub(super) fn destroy_weapon(&mut self, id: UnitId, location: Location) -> Option<()> {
        let unit = &self.battle[id];
        let is_weapon = |role: &Role| role.armament().is_some() || matches!(role, Role::AntiMissile { .. });
        let here = unit
            .design
            .parts()
            .iter()
            .filter(|part| part.location == location && is_weapon(&part.item.role));
        let whole: Vec<_> = here
            .filter(|part| !part.slots.overlaps(unit.fitness.disabled))
            .collect();
        let part = *self.dice.pick(&whole)?;
        self.break_part(id, location, part.slots.iter().next()?);
        Some(())
    }

    /// A critical hit on a vehicle's or a fighter's part, which may blow up.
    pub(super) fn break_part(&mut self, id: UnitId, location: Location, slot: Slot) {
        let unit = &self.battle[id];
        let blast = unit.design.part_in(slot).map_or(0, |part| unit.blast(part));
        self.break_slot(id, slot);
        if blast > 0 {
            self.emit(Event::Exploded {
                unit: id,
                slot,
                damage: blast,
            });
            self.blow_up(id, location, blast);
        }
    }

    fn set_off_ammunition(&mut self, id: UnitId, location: Location) -> Option<()> {
        let unit = &self.battle[id];
        let bins = unit
            .design
            .parts()
            .iter()
            .filter(|part| matches!(part.item.role, Role::Ammo(_)));
        let live: Vec<_> = bins
            .filter_map(|part| Some((part.slots.iter().next()?, unit.blast(part))))
            .filter(|bin| bin.1 > 0)
            .collect();
        let (slot, damage) = (
            live.first()?.0,
            live.iter().fold(0, |sum: u16, bin| sum.saturating_add(bin.1)),
        );
        live.into_iter().for_each(|(slot, _)| self.break_slot(id, slot));
        self.emit(Event::Exploded { unit: id, slot, damage });
        self.blow_up(id, location, damage);
        Some(())
    }

    /// CASE vents it through the rear armour.
    fn blow_up(&mut self, id: UnitId, location: Location, damage: u16) {
        let unit = &self.battle[id];
        if unit.is_fighter() {
            self.strain_airframe(id, (damage / 10).max(1), None);
        } else if unit
            .design
            .locations()
            .any(|it| unit.design.has_case(it) || unit.has_case_two(it))
        {
            let armor = damage.min(unit.condition.armor(Location::Rear, false));
            self.emit(Event::Damaged {
                unit: id,
                location: Location::Rear,
                rear: false,
                armor,
                structure: 0,
                by: None,
            });
            self.suffer(id, Location::Rear, VehicleCritical::Stunned);
        } else {
            self.gut(id, location, damage);
            if self.battle[id].condition.is_lost(location) {
                self.emit(Event::LocationLost { unit: id, location });
                self.kill_pilot(id, Fate::Explosion);
            }
        }
    }
}
