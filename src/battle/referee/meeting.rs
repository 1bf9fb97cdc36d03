//! Rolls for the hazards of a move.

use super::Referee;
use crate::battle::tables::{Hit, supercharger_hits};
use crate::battle::{Change, Event, Fate, Hazard, Position, RollCause, TerrainChange, UnitId, share_of_strength};
use crate::unit::{Device, System};

impl Referee {
    /// Meets what the hex holds for a unit that was pushed or dropped into it.
    pub(super) fn meet_terrain(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        for hazard in Hazard::on_arrival(self.battle.board(), unit, unit.pose.position) {
            self.meet(id, hazard);
        }
    }

    /// Rolls for one hazard where the unit now is. Returns whether it can go on.
    pub(super) fn meet(&mut self, id: UnitId, hazard: Hazard) -> bool {
        let unit = &self.battle[id];
        let (at, upright) = (unit.pose.position, !unit.pose.prone);
        let target = unit.piloting_target(self.battle.field(), at);
        match hazard {
            _ if !unit.is_active() => {}
            Hazard::Stumble { cause, modifier } => {
                if upright && !self.pilot(id, cause, modifier) {
                    self.fall(id, 0, target + modifier);
                }
            }
            Hazard::Leap { levels } => self.leap(id, levels, target),
            Hazard::Skid {
                modifier,
                heading,
                momentum,
            } => {
                if !self.pilot(id, RollCause::Skid, modifier) {
                    self.skid(id, heading, momentum, target + modifier);
                }
            }
            Hazard::Sideslip { heading, momentum } => {
                let margin = self.roll_margin(id, RollCause::Sideslip, target);
                if margin < 0 {
                    self.skid(id, heading, momentum.min(-margin as u8), target);
                    return false;
                }
            }
            Hazard::Boost { device, needed } => {
                self.change(id, Change::Boosted);
                if !self.roll(id, RollCause::Boost, needed) {
                    self.break_down(id, device);
                }
            }
            Hazard::Engulfed => self.remove(
                id,
                if at.wading(self.battle.board()) > 0 {
                    Fate::Flooded
                } else {
                    Fate::Crushed
                },
            ),
            Hazard::Bog { modifier } => {
                if modifier.is_none_or(|modifier| !self.pilot(id, RollCause::Bog, modifier)) {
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
                    self.standing_at(at).into_iter().for_each(|id| self.drop_to_floor(id));
                }
            }
            Hazard::Crust { breaks_on } => {
                if self.dice.d6() >= breaks_on {
                    self.emit(Event::Terrain {
                        hex: at.hex,
                        change: TerrainChange::CrustBroke,
                    });
                    self.standing_at(at).into_iter().for_each(|id| self.meet_terrain(id));
                }
            }
            Hazard::Magma => self.burn(id),
            Hazard::Wall { building, modifier } => {
                let strength = self.battle.board()[building].strength().unwrap_or(0);
                if !self.pilot(id, RollCause::Wall, modifier) {
                    self.batter(id, share_of_strength(strength, 1));
                }
                self.weaken(building, self.battle[id].tons().div_ceil(10));
            }
            Hazard::Overload => self.collapse(at.hex),
        }
        // A Mek that has just lost a leg goes no further on it.
        if self.battle.mover == Some(id) && self.shocks[id.index()].is_some_and(|shock| shock.topples) {
            self.settle_shocks();
        }
        let unit = &self.battle[id];
        let has_fallen = unit.pose.prone == upright || unit.pose.position.level != at.level;
        unit.is_active() && !unit.stuck && !unit.pose.skidded && !unit.is_helpless() && !has_fallen
    }

    /// All that stand on the same ground.
    fn standing_at(&self, at: Position) -> Vec<UnitId> {
        let there = self
            .battle
            .active()
            .filter(|unit| unit.hex() == at.hex && unit.pose.position.level == at.level);
        there.map(|unit| unit.id).collect()
    }

    fn leap(&mut self, id: UnitId, levels: i16, target: i16) {
        self.emit(Event::Leapt { unit: id, levels });
        if !self.roll(id, RollCause::LeapLegs, target + 2 * levels) {
            for &leg in self.battle[id].design.blueprint().legs() {
                self.damage(
                    id,
                    Hit {
                        pierces: true,
                        ..Hit::on(leg)
                    },
                    levels as u16,
                    None,
                );
            }
        }
        if !self.roll(id, RollCause::LeapLanding, target + levels) {
            self.fall(id, levels, target + levels);
        }
    }

    fn burn(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        for &location in unit.touching_ground(unit.pose.prone) {
            let damage = self.dice.two_d6() as u16;
            self.damage(id, Hit::on(location), damage, None);
        }
    }

    fn break_down(&mut self, id: UnitId, booster: Device) {
        let design = &self.battle[id].design;
        if !self.battle[id].going.is_mek() {
            self.emit(Event::Slowed {
                unit: id,
                cruise: self.battle[id].fitness.walk.div_ceil(2),
            });
        } else if booster == Device::Masc {
            design
                .blueprint()
                .legs()
                .iter()
                .for_each(|&leg| self.critical_hits(id, leg, 1));
        } else {
            let whole = design.system(System::Engine) & !self.battle[id].fitness.disabled;
            let hits = supercharger_hits(self.dice.two_d6());
            whole
                .iter()
                .take(hits.into())
                .for_each(|slot| self.critical_hit(id, slot));
        }
    }
}
