//! Rolls for the hazards of a move.

use std::ops::ControlFlow;

use super::Battle;
use crate::battle::hazard::leap_modifiers;
use crate::battle::tables::{Hit, supercharger_hits};
use crate::battle::{EffectChange, Event, Fate, Hazard, Position, RollCause, TerrainChange, UnitId, share_of_strength};
use crate::unit::{Device, System};

/// A building loses a point for each so many tons of a unit that goes through its wall.
const TONS_FOR_A_POINT_OF_WALL: u16 = 10;

impl Battle {
    /// Rolls for what the hex holds for a unit that was pushed or dropped into it.
    pub(super) fn resolve_terrain(&mut self, id: UnitId) {
        let unit = &self.state[id];
        for hazard in Hazard::on_arrival(self.state.board(), unit, unit.pose.position) {
            self.resolve_hazard(id, hazard);
        }
    }

    /// Rolls for one hazard where the unit is. Returns whether it can go on with its move.
    pub(super) fn resolve_hazard(&mut self, id: UnitId, hazard: Hazard) -> bool {
        let before = self.state[id].pose;
        if self.state[id].is_active() && self.roll_for_hazard(id, hazard).is_break() {
            return false;
        }
        // A Mek that has just lost a leg goes no further on it.
        if self.state.mover == Some(id) && self.pending_rolls[id.index()].is_some_and(|pending| pending.must_fall) {
            self.roll_pending();
        }
        let unit = &self.state[id];
        let has_fallen = unit.pose.prone != before.prone || unit.pose.position.level != before.position.level;
        unit.is_active() && !unit.stuck && !unit.pose.skidded && !unit.is_helpless() && !has_fallen
    }

    /// It breaks after a sideslip, which ends the move and leaves no mark on the unit to tell that by.
    fn roll_for_hazard(&mut self, id: UnitId, hazard: Hazard) -> ControlFlow<()> {
        let at = self.state[id].pose.position;
        let target = self.piloting_target(id);
        match hazard {
            Hazard::PilotingRoll { cause, modifier } => {
                if !self.state[id].pose.prone && !self.piloting_roll(id, cause, modifier) {
                    self.fall_in_place(id, target + modifier);
                }
            }
            Hazard::Leap { levels } => self.leap(id, levels, target),
            Hazard::Skid {
                modifier,
                heading,
                momentum,
            } => {
                if !self.piloting_roll(id, RollCause::Skid, modifier) {
                    self.skid(id, heading, momentum, target + modifier);
                }
            }
            Hazard::Sideslip {
                modifier,
                heading,
                momentum,
            } => {
                let failed_by = -self.roll_margin(id, RollCause::Sideslip, target + modifier);
                if failed_by > 0 {
                    self.skid(id, heading, momentum.min(failed_by as u8), target);
                    return ControlFlow::Break(());
                }
            }
            Hazard::Boost { device, needed } => {
                self.change_status(id, EffectChange::Boosted);
                if !self.roll(id, RollCause::Boost, needed) {
                    self.resolve_booster_failure(id, device);
                }
            }
            Hazard::Engulfed => {
                let is_in_water = at.water_depth(self.state.board()) > 0;
                self.remove(id, if is_in_water { Fate::Flooded } else { Fate::Crushed });
            }
            Hazard::Bog { modifier } => {
                let stays_free = match modifier {
                    Some(modifier) => self.piloting_roll(id, RollCause::Bog, modifier),
                    None => false,
                };
                if !stays_free {
                    self.emit(Event::Stuck { unit: id, stuck: true });
                }
            }
            Hazard::Wading => self.flood_open_locations(id),
            Hazard::ThinIce { breaks_on } => {
                if self.dice.d6() >= breaks_on {
                    self.emit(Event::Terrain {
                        hex: at.hex,
                        change: TerrainChange::IceBroke,
                    });
                    for unit in self.units_standing_at(at) {
                        self.drop_to_floor(unit);
                    }
                }
            }
            Hazard::Crust { breaks_on } => {
                if self.dice.d6() >= breaks_on {
                    self.emit(Event::Terrain {
                        hex: at.hex,
                        change: TerrainChange::CrustBroke,
                    });
                    for unit in self.units_standing_at(at) {
                        self.resolve_terrain(unit);
                    }
                }
            }
            Hazard::Magma => self.burn_in_magma(id),
            Hazard::Wall { building, modifier } => {
                let strength = self.state.board()[building].strength().unwrap_or(0);
                if !self.piloting_roll(id, RollCause::Wall, modifier) {
                    self.damage_front(id, share_of_strength(strength, 1));
                }
                self.damage_building(building, self.state[id].tons().div_ceil(TONS_FOR_A_POINT_OF_WALL));
            }
            Hazard::Strain {
                cause,
                modifier,
                damage,
            } => {
                if !self.piloting_roll(id, cause, modifier) {
                    self.strain_legs(id, damage.into());
                }
            }
            Hazard::Overload => self.collapse(at.hex),
        }
        ControlFlow::Continue(())
    }

    fn units_standing_at(&self, at: Position) -> Vec<UnitId> {
        let there = self
            .state
            .active()
            .filter(|unit| unit.hex() == at.hex && unit.pose.position.level == at.level);
        there.map(|unit| unit.id).collect()
    }

    /// The two rolls of the TacOps leaping rule. `target` is the piloting target in the hex where the Mek lands.
    fn leap(&mut self, id: UnitId, levels: i16, target: i16) {
        self.emit(Event::Leapt { unit: id, levels });
        let modifiers = leap_modifiers(levels);
        if !self.roll(id, RollCause::LeapLegs, target + modifiers.legs) {
            for &leg in self.state[id].design.blueprint().legs() {
                self.damage(
                    id,
                    Hit {
                        through_armor_critical: true,
                        ..Hit::on(leg)
                    },
                    levels as u16,
                    None,
                );
            }
        }
        if !self.roll(id, RollCause::LeapLanding, target + modifiers.landing) {
            self.fall(id, levels, target + modifiers.landing);
        }
    }

    fn burn_in_magma(&mut self, id: UnitId) {
        let unit = &self.state[id];
        for &location in unit.touching_ground(unit.pose.prone) {
            let damage = self.dice.two_d6() as u16;
            self.damage(id, Hit::on(location), damage, None);
        }
    }

    /// MASC that fails makes a critical hit in each leg, and a supercharger may hit the engine. Either halves the speed
    /// of anything but a Mek.
    fn resolve_booster_failure(&mut self, id: UnitId, booster: Device) {
        let unit = &self.state[id];
        if !unit.move_class.is_mek() {
            self.emit(Event::Slowed {
                unit: id,
                cruise: unit.capabilities.walk.div_ceil(2),
            });
        } else if booster == Device::Masc {
            for &leg in unit.design.blueprint().legs() {
                self.critical_hits(id, leg, 1);
            }
        } else {
            let working = unit.design.system(System::Engine) & !unit.capabilities.disabled;
            let hits = supercharger_hits(self.dice.two_d6());
            for slot in working.iter().take(hits.into()) {
                self.critical_hit(id, slot);
            }
        }
    }
}
