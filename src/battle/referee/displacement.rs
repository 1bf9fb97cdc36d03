//! Skids, pushes and whatever else moves a unit against its will.

use super::Referee;
use crate::battle::melee::{self, Blow};
use crate::battle::tables::{DAMAGE_GROUP, HitTable};
use crate::battle::{Event, Fate, Position, Room, Slide, UnitId, aim, fall_damage};
use crate::board::{Coord, Facing};

impl Referee {
    pub(super) fn skid(&mut self, id: UnitId, heading: Facing, momentum: u8, needed: i16) {
        let (going, tons) = (self.battle[id].going, self.battle[id].tons());
        if !going.skims() {
            self.emit(Event::Skidded { unit: id });
        }
        if going.is_mek() {
            self.fall(id, 0, needed);
        } else if going.rolls() {
            self.jolt(id, None);
        }
        let scrape = if going.is_mek() {
            fall_damage(tons, 0, 0).div_ceil(2)
        } else {
            0
        };
        let slide: Vec<_> = Slide {
            board: self.battle.board(),
            going,
            at: self.battle[id].pose.position,
            heading,
            momentum,
        }
        .collect();
        let mut slid = 0;
        for (to, drop) in slide {
            if let Some(other) = self.battle.obstacle(to.hex, id) {
                self.collide(id, other.id);
                break;
            }
            slid += 1;
            self.emit(Event::Displaced { unit: id, to });
            if drop > 0 {
                self.fall(id, drop, needed);
            }
        }
        self.batter(id, scrape * slid);
        if slid > 0 {
            self.meet_terrain(id);
        }
    }

    /// A skidding unit hits whoever is in its way as a charge at +3 would.
    fn collide(&mut self, id: UnitId, other: UnitId) {
        let (unit, target) = (&self.battle[id], &self.battle[other]);
        let own = [
            (aim::Modifier::Skill, unit.crew.piloting()),
            (aim::Modifier::OwnMove, 3),
        ];
        let needed = aim::TargetNumber::default()
            .with(own)
            .with(aim::target_terms(target, target.pose, 1));
        let (damage, recoil) = melee::charge_damage(unit, unit.pose.hexes, target);
        let (aspect, roll) = (
            aim::aspect(unit.pose, target, target.pose),
            self.dice.against(needed.total()),
        );
        self.emit(Event::Struck {
            unit: id,
            target: other,
            blow: Blow::Charge,
            needed,
            rolled: roll.rolled,
        });
        if roll.passed() {
            self.damage_in_groups(other, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), Some(id));
            self.batter(id, recoil);
            self.stagger(other, 2);
        }
    }

    /// Where a push in this direction would put the unit, if it can be there.
    fn pushed_to(&self, id: UnitId, direction: Facing) -> Option<Position> {
        let (from, going) = (self.battle[id].pose.position, self.battle[id].going);
        let hex = from.hex.neighbour(direction);
        let there = self.battle.board().get(hex)?;
        let to = Position {
            hex,
            level: going.arrival_level(there, direction, from.level),
            ..from
        };
        (to.level - from.level <= going.steepest_step() && !there.has(going.barred_by(there, to.level))).then_some(to)
    }

    /// Pushes a unit one hex, and with it whoever stands there. Returns whether there was anywhere to go.
    pub(super) fn push(&mut self, id: UnitId, direction: Facing) -> bool {
        let Some(to) = self.pushed_to(id, direction) else {
            return false;
        };
        if !self.has_room(to.hex, id) {
            let next = self
                .battle
                .active()
                .filter(|other| other.hex() == to.hex && other.is_level_with(&self.battle[id]));
            let Some(next) = next.max_by_key(|other| other.going.is_mek()).map(|other| other.id) else {
                return false;
            };
            if !self.push(next, direction) || !self.has_room(to.hex, id) {
                return false;
            }
            self.stagger(next, 0);
        }
        let drop = self.battle[id].pose.position.level - to.level;
        self.emit(Event::Displaced { unit: id, to });
        if drop >= 2 && !self.battle[id].is_airborne() {
            self.fall(id, drop, self.battle[id].piloting_target(self.battle.field(), to));
        }
        self.meet_terrain(id);
        true
    }

    /// Gets a unit out of its hex by the way nearest to `direction`, preferring an empty hex on its own level.
    pub(super) fn shove_aside(&mut self, id: UnitId, direction: Facing) {
        let level = self.battle[id].pose.position.level;
        let mut ways = [0, 1, -1, 2, -2, 3].map(|turns| direction.turned(turns));
        ways.sort_by_key(|&way| {
            self.pushed_to(id, way).map(|to| {
                (
                    self.battle.room(to.hex, id) != Room::Free,
                    self.is_deadly(id, to),
                    level - to.level >= 2,
                )
            })
        });
        if !ways.into_iter().any(|way| self.push(id, way)) {
            self.remove(id, Fate::Crushed);
        }
    }

    pub(super) fn has_room(&self, hex: Coord, id: UnitId) -> bool {
        self.battle.room(hex, id).lets_stay()
    }

    pub(super) fn is_deadly(&self, id: UnitId, at: Position) -> bool {
        !self.battle[id].going.may_enter(&self.battle.board()[at.hex], at.level)
    }

    /// A unit may pass through a hex that is too full for it to end up in.
    pub(super) fn make_room(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        if unit.is_active() && !self.has_room(unit.hex(), id) {
            self.shove_aside(id, unit.pose.position.facing.reversed());
        }
    }
}
