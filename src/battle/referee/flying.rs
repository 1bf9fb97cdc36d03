//! Fighters: their lines of flight, their damage and their control rolls.

use super::Referee;
use crate::battle::flight::{CRUISING_ALTITUDE, PASS_ALTITUDE};
use crate::battle::tables::{Aspect, Hit, HitTable};
use crate::battle::vehicle_tables::AtStake;
use crate::battle::{Change, Event, Fate, Gait, Position, RollCause, UnitId, heat};
use crate::board::{Coord, Facing};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Location, System};

const CRITICAL_ON: i16 = 8;
const FUEL_EXPLODES_ON: i16 = 10;
/// What a crash multiplies 2d6 by, at the speed of a pass.
const CRASH_FACTOR: u16 = 20;

impl Referee {
    /// A line that it cannot fly leaves it on the one that it had.
    pub(super) fn fly(&mut self, id: UnitId, line: Option<(Coord, Facing, bool)>) {
        let unit = &self.battle[id];
        let from = unit.pose.position;
        let is_legal = |&(over, heading, _): &(Coord, Facing, bool)| {
            unit.may_steer() && self.battle.board().contains(over) && heading.turns_to(from.facing) <= unit.agility()
        };
        let (over, heading, low) = line.filter(is_legal).unwrap_or((from.hex, from.facing, false));
        let altitude = match () {
            _ if low && unit.may_dive() => PASS_ALTITUDE,
            _ if unit.may_steer() => CRUISING_ALTITUDE,
            _ => unit.status.altitude,
        };
        self.emit(Event::MoveBegan {
            unit: id,
            gait: Gait::Still,
        });
        self.change(id, Change::Altitude(altitude));
        self.emit(Event::Moved {
            unit: id,
            to: Position::aloft(over, heading),
            hexes: 0,
        });
    }

    pub(super) fn damage_fighter(&mut self, id: UnitId, hit: Hit, damage: u16, by: Option<UnitId>) {
        let threshold = self.battle[id].design.fresh().armor(hit.location, false).div_ceil(10);
        let inside = self.wear(id, hit, damage, by).excess / 2;
        self.strain_airframe(id, inside, by);
        for _ in 0..u8::from(damage > threshold) + u8::from(inside > 0) + u8::from(hit.pierces) {
            if self.dice.two_d6() >= CRITICAL_ON && self.battle[id].is_active() {
                self.fighter_critical(id, hit);
            }
        }
    }

    pub(super) fn strain_airframe(&mut self, id: UnitId, damage: u16, by: Option<UnitId>) {
        let (location, left) = (Location::Body, self.battle[id].condition.structure(Location::Body));
        if damage > 0 && left > 0 {
            self.emit(Event::Damaged {
                unit: id,
                location,
                rear: false,
                armor: 0,
                structure: damage.min(left),
                by,
            });
            if damage >= left {
                self.go_down(id, Fate::Hull);
            }
        }
    }

    fn fighter_critical(&mut self, id: UnitId, hit: Hit) {
        let system = match hit.at_stake.unwrap_or(AtStake::Nothing) {
            AtStake::Sensors => System::Sensors,
            AtStake::HeatSink => System::Cooling,
            AtStake::Avionics => System::Avionics,
            AtStake::FireControl => System::FireControl,
            AtStake::Engine => System::Engine,
            AtStake::Weapon => return self.destroy_weapon(id, hit.location).unwrap_or(()),
            AtStake::Pilot => return self.wound(id, 1),
            AtStake::Fuel if self.dice.two_d6() >= FUEL_EXPLODES_ON => return self.kill_pilot(id, Fate::Explosion),
            // The roll that a hit on the controls calls for is due anyway, for the damage.
            AtStake::Control | AtStake::Fuel | AtStake::Nothing => return,
        };
        let unit = &self.battle[id];
        if let Some(slot) = (unit.design.system(system) & !unit.fitness.disabled).iter().next() {
            self.break_slot(id, slot);
        }
        let unit = &self.battle[id];
        if unit.fitness.is_knocked_out(&unit.design, &unit.condition) {
            self.go_down(id, Fate::Engine);
        }
    }

    /// At the end of the round. A strike has cost it one altitude, and a failed roll costs a die more.
    pub(super) fn keep_control(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let (was_lost, is_shaken) = (unit.status.out_of_control, unit.turn.damage > 0 || unit.is_helpless());
        let altitude = unit.status.altitude.saturating_sub(unit.turn.attacked_ground.into());
        let (modifier, heat) = (
            1 + (unit.turn.damage / 20) as i16 + i16::from(unit.crew.wounds),
            unit.heat,
        );
        let holds = !(was_lost || is_shaken) || self.pilot(id, RollCause::Control, modifier);
        let pilot_needs = [(27, 9), (21, 6)].into_iter().find(|&(from, _)| heat >= from);
        if pilot_needs.is_some_and(|(_, needed)| !self.roll(id, RollCause::AvoidWound, needed)) {
            self.wound(id, 1);
        }
        let is_cool = heat::control_target(heat).is_none_or(|needed| self.roll(id, RollCause::Control, needed));
        if was_lost == (holds && is_cool) {
            self.change(id, Change::OutOfControl(!was_lost));
        }
        if !holds && is_shaken {
            let altitude = altitude.saturating_sub(self.dice.d6() as u8);
            self.change(id, Change::Altitude(altitude));
            if altitude == 0 {
                self.go_down(id, Fate::Crashed);
                let damage = CRASH_FACTOR * self.dice.two_d6() as u16;
                self.damage_in_groups(id, (damage, 10), (HitTable::Normal, Aspect::Front), None);
            }
        }
    }

    /// A pilot who is awake gets out, whatever the orders: there is no staying with it.
    fn go_down(&mut self, id: UnitId, fate: Fate) {
        let unit = &self.battle[id];
        let needed = (unit.crew.piloting() + 1).min(HIGHEST_ROLL);
        if unit.is_active() && !unit.crew.is_conscious() {
            self.kill_pilot(id, fate);
        } else if unit.is_active() {
            self.remove(id, fate);
            self.land_pilot(id, needed);
        }
    }
}
