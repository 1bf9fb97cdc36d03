//! Fighters: their lines of flight, their damage and their control rolls.

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::tables::{AttackSide, FighterCritical, Hit, HitTable, LEAST_CRITICAL_ROLL};
use crate::battle::vehicle_tables::fighter_threshold;
use crate::battle::{EffectChange, Event, Fate, Gait, Position, RollCause, UnitId, heat};
use crate::board::{Coord, Facing};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Location, System};

const FUEL_EXPLODES_ON: i16 = 10;
/// A control roll in an atmosphere has this modifier, and one more for each [`DAMAGE_FOR_A_CONTROL_POINT`].
const CONTROL_MODIFIER: i16 = 1;
const DAMAGE_FOR_A_CONTROL_POINT: u16 = 20;
/// What a crash multiplies 2d6 by, at the speed of a pass.
const CRASH_FACTOR: u16 = 20;
const CRASH_DAMAGE_GROUP: u16 = 10;
const EJECTION_MODIFIER: i16 = 1;

impl Battle {
    /// Flies the round's line through this hex, in a pass if `low`.
    pub(super) fn fly(&mut self, id: UnitId, over: Coord, heading: Facing, low: bool) {
        let altitude = self.state[id].altitude_for(low);
        self.emit(Event::MoveBegan {
            unit: id,
            gait: Gait::Still,
        });
        self.change_status(id, EffectChange::Altitude(altitude));
        self.emit(Event::Moved {
            unit: id,
            to: Position::in_flight(over, heading),
            hexes: 0,
        });
    }

    /// Half of what gets through the armour goes to the structural integrity.
    pub(super) fn damage_fighter(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let threshold = fighter_threshold(&self.state[id].design, hit.location);
        let done = self.damage_location(id, hit, damage, by);
        let to_integrity = done.excess / 2;
        self.damage_integrity(id, to_integrity, by);
        let critical_rolls =
            u8::from(damage > threshold) + u8::from(to_integrity > 0) + u8::from(hit.through_armor_critical);
        for _ in 0..critical_rolls {
            if self.dice.two_d6() >= LEAST_CRITICAL_ROLL && self.state[id].is_active() {
                self.fighter_critical(id, hit);
            }
        }
        if self.roll_to_pierce(id, done.piercing, LEAST_CRITICAL_ROLL).is_some() {
            self.fighter_critical(id, hit);
        }
    }

    /// A fighter's structural integrity is kept as the structure of its body.
    pub(super) fn damage_integrity(&mut self, id: UnitId, damage: u16, by: Option<UnitId>) {
        let integrity = self.state[id].condition.structure(Location::Body);
        self.damage_structure(id, Location::Body, damage, by);
        if integrity > 0 && damage >= integrity {
            self.go_down(id, Fate::Hull);
        }
    }

    fn fighter_critical(&mut self, id: UnitId, hit: Hit) {
        match hit.fighter_critical.unwrap_or(FighterCritical::Nothing) {
            FighterCritical::Sensors => self.break_fighter_system(id, System::Sensors),
            FighterCritical::HeatSink => self.break_fighter_system(id, System::Cooling),
            FighterCritical::Avionics => self.break_fighter_system(id, System::Avionics),
            FighterCritical::FireControl => self.break_fighter_system(id, System::FireControl),
            FighterCritical::Engine => self.break_fighter_system(id, System::Engine),
            FighterCritical::Weapon => {
                self.destroy_weapon(id, hit.location);
            }
            FighterCritical::Pilot => self.wound(id, 1),
            FighterCritical::Fuel => {
                if self.dice.two_d6() >= FUEL_EXPLODES_ON {
                    self.kill_pilot(id, Fate::Explosion);
                }
            }
            // The roll that a hit on the controls calls for is due anyway, for the damage.
            FighterCritical::Control | FighterCritical::Nothing => {}
        }
    }

    fn break_fighter_system(&mut self, id: UnitId, system: System) {
        self.break_first_working(id, self.state[id].design.system(system));
        let unit = &self.state[id];
        if unit.capabilities.is_knocked_out(&unit.design, &unit.condition) {
            self.go_down(id, Fate::Engine);
        }
    }

    /// A fighter's rolls at the end of the round, for damage and for heat.
    pub(super) fn roll_for_control(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let was_out_of_control = unit.status.out_of_control;
        let is_shaken = unit.turn.damage > 0 || unit.is_helpless();
        // A strike at the ground has cost it one altitude.
        let altitude = unit.status.altitude.saturating_sub(unit.turn.attacked_ground.into());
        let heat = unit.heat;
        let modifier =
            CONTROL_MODIFIER + (unit.turn.damage / DAMAGE_FOR_A_CONTROL_POINT) as i16 + i16::from(unit.crew.wounds);

        let must_roll = was_out_of_control || is_shaken;
        let fails_for_damage = must_roll && !self.piloting_roll(id, RollCause::Control, modifier);
        if let Some(needed) = heat::fighter_pilot_target(heat)
            && !self.roll(id, RollCause::AvoidWound, needed)
        {
            self.wound(id, 1);
        }
        let fails_for_heat = match heat::control_target(heat) {
            Some(needed) => !self.roll(id, RollCause::Control, needed),
            None => false,
        };
        let is_out_of_control = fails_for_damage || fails_for_heat;
        if is_out_of_control != was_out_of_control {
            self.change_status(id, EffectChange::OutOfControl(is_out_of_control));
        }
        if fails_for_damage && is_shaken {
            self.lose_altitude(id, altitude);
        }
    }

    /// It drops by one die from this altitude, and crashes if that takes it to the ground.
    fn lose_altitude(&mut self, id: UnitId, from: u8) {
        let altitude = from.saturating_sub(self.dice.d6() as u8);
        self.change_status(id, EffectChange::Altitude(altitude));
        if altitude == 0 {
            self.go_down(id, Fate::Crashed);
            let damage = GroupedDamage {
                total: CRASH_FACTOR * self.dice.two_d6() as u16,
                group_size: CRASH_DAMAGE_GROUP,
            };
            self.damage_in_groups(id, damage, HitTable::Normal, AttackSide::Front, None);
        }
    }

    /// A pilot who is conscious ejects, whatever the orders.
    fn go_down(&mut self, id: UnitId, fate: Fate) {
        let unit = &self.state[id];
        if !unit.is_active() {
            return;
        }
        if unit.crew.is_conscious() {
            let needed = (unit.crew.piloting() + EJECTION_MODIFIER).min(HIGHEST_ROLL);
            self.remove(id, fate);
            self.land_ejected_pilot(id, needed);
        } else {
            self.kill_pilot(id, fate);
        }
    }
}
