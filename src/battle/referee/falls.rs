//! Piloting rolls, falls, skids, displacement and collapses.

use super::{Referee, Shock};
use crate::battle::melee::Blow;

use crate::battle::tables::{Aspect, DAMAGE_GROUP, HitTable, STAGGERING_DAMAGE};
use crate::battle::{
    Event, Fate, Position, RollCause, Room, Slide, TerrainChange, UnitId, aim, fall_damage, share_of_strength,
};
use crate::board::{Coord, Facing};
use crate::unit::UnitKind;

impl Referee<'_> {
    /// A piloting roll where the unit now is.
    pub(super) fn pilot(&mut self, id: UnitId, cause: RollCause, modifier: i16) -> bool {
        let unit = &self.battle[id];
        let needed = unit.piloting_target(self.battle.board(), unit.pose.position) + modifier;
        !unit.is_helpless() && self.roll(id, cause, needed)
    }

    pub(super) fn shock(&mut self, id: UnitId) -> &mut Shock {
        let unit = &self.battle[id];
        self.shocks[id.index()].get_or_insert_with(|| Shock {
            piloting_modifier: unit.fitness.piloting_modifier,
            hits_before: unit.fitness.disabled,
            ..Shock::default()
        })
    }

    /// Calls for a piloting roll at the end of the phase.
    pub(super) fn stagger(&mut self, id: UnitId, modifier: i16) {
        if !self.battle[id].going.is_mek() {
            return;
        }
        let shock = self.shock(id);
        shock.rolls = shock.rolls.saturating_add(1);
        shock.modifier += modifier;
    }

    pub(super) fn topple(&mut self, id: UnitId, modifier: i16) {
        self.stagger(id, modifier);
        self.shock(id).topples = true;
    }

    /// Makes the rolls that are due, each with the sum of all their modifiers.
    pub(super) fn settle_shocks(&mut self) {
        for id in self.ids() {
            let (Some(mut shock), unit) = (self.shocks[id.index()], &self.battle[id]) else { continue };
            if shock.damage >= STAGGERING_DAMAGE {
                (shock.rolls, shock.modifier) = (shock.rolls.saturating_add(1), shock.modifier + 1);
            }
            if shock.rolls > 0 && unit.is_active() && !unit.pose.prone {
                let modifier = shock.modifier + shock.piloting_modifier - unit.fitness.piloting_modifier;
                let needed = unit.piloting_target(self.battle.board(), unit.pose.position) + modifier;
                if shock.topples || !(0..shock.rolls).all(|_| self.pilot(id, RollCause::Balance, modifier)) {
                    self.fall(id, 0, needed);
                }
            }
            self.shocks[id.index()] = None;
        }
    }

    /// A fall into the place where the unit now is. `needed` is the piloting roll that brought it down.
    pub(in crate::battle) fn fall(&mut self, id: UnitId, levels: i16, needed: i16) {
        let landing = Aspect::FALLS[self.dice.below(6)];
        self.fall_onto(id, levels, needed, landing);
    }

    pub(super) fn fall_onto(&mut self, id: UnitId, levels: i16, needed: i16, (turns, aspect): (i16, Aspect)) {
        let unit = &self.battle[id];
        let at = unit.pose.position;
        let damage = fall_damage(unit.tons(), levels, at.wading(self.battle.board()));
        if !unit.going.is_mek() {
            return self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), None);
        }
        self.emit(Event::Fell { unit: id, levels, to: Position { facing: at.facing.turned(turns), ..at } });
        self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), None);
        self.shed_troops(id, true);
        self.flood_open_locations(id);
        let unit = &self.battle[id];
        if unit.is_active()
            && (unit.is_helpless() || !self.roll(id, RollCause::AvoidWound, needed + (levels - 1).max(0)))
        {
            self.wound(id, 1);
        }
    }

    /// Damage from the front that no attacker deals.
    pub(super) fn batter(&mut self, id: UnitId, damage: u16) {
        self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, Aspect::Front), None);
    }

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
        let scrape = if going.is_mek() { fall_damage(tons, 0, 0).div_ceil(2) } else { 0 };
        let slide: Vec<_> =
            Slide { board: self.battle.board(), going, at: self.battle[id].pose.position, heading, momentum }.collect();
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
        let own = [(aim::Modifier::Skill, unit.skills.piloting.into()), (aim::Modifier::OwnMove, 3)];
        let needed = aim::TargetNumber::default().with(own).with(aim::target_terms(target, target.pose, 1));
        let (damage, recoil) = ((unit.tons() * u16::from(unit.pose.hexes)).div_ceil(10), target.tons().div_ceil(10));
        let (aspect, roll) = (aim::aspect(unit.pose, target, target.pose), self.dice.against(needed.total()));
        self.emit(Event::Struck { unit: id, target: other, blow: Blow::Charge, needed, rolled: roll.rolled });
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
        let there = self.battle.board.get(hex)?;
        let to = Position { hex, level: going.arrival_level(there, direction, from.level), ..from };
        (to.level - from.level <= going.steepest_step() && !there.has(going.barred_by(there, to.level))).then_some(to)
    }

    /// Pushes a unit one hex, and with it whoever stands there. Returns whether there was anywhere to go.
    pub(super) fn push(&mut self, id: UnitId, direction: Facing) -> bool {
        let Some(to) = self.pushed_to(id, direction) else { return false };
        if !self.has_room(to.hex, id) {
            let next =
                self.battle.active().filter(|other| other.hex() == to.hex && other.is_level_with(&self.battle[id]));
            let Some(next) = next.max_by_key(|other| other.going.is_mek()).map(|other| other.id) else { return false };
            if !self.push(next, direction) || !self.has_room(to.hex, id) {
                return false;
            }
            self.stagger(next, 0);
        }
        let drop = self.battle[id].pose.position.level - to.level;
        self.emit(Event::Displaced { unit: id, to });
        if drop >= 2 && !self.battle[id].is_airborne() {
            self.fall(id, drop, self.battle[id].piloting_target(self.battle.board(), to));
        }
        self.meet_terrain(id);
        true
    }

    /// Gets a unit out of its hex by the way nearest to `direction`, preferring an empty hex on its own level.
    pub(super) fn shove_aside(&mut self, id: UnitId, direction: Facing) {
        let level = self.battle[id].pose.position.level;
        let mut ways = [0, 1, -1, 2, -2, 3].map(|turns| direction.turned(turns));
        ways.sort_by_key(|&way| {
            self.pushed_to(id, way)
                .map(|to| (self.battle.room(to.hex, id) != Room::Free, self.is_deadly(id, to), level - to.level >= 2))
        });
        if !ways.into_iter().any(|way| self.push(id, way)) {
            self.remove(id, Fate::Crushed);
        }
    }

    pub(super) fn has_room(&self, hex: Coord, id: UnitId) -> bool {
        self.battle.room(hex, id).lets_stay()
    }

    fn is_deadly(&self, id: UnitId, at: Position) -> bool {
        !self.battle[id].going.may_enter(&self.battle.board[at.hex], at.level)
    }

    /// A unit may pass through a hex that is too full for it to end up in.
    pub(super) fn make_room(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        if unit.is_active() && !self.has_room(unit.hex(), id) {
            self.shove_aside(id, unit.pose.position.facing.reversed());
            self.settle_shocks();
        }
    }

    /// After whatever it stood on has gone.
    pub(super) fn drop_to_floor(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        let from = unit.pose.position;
        let to = Position::at_rest(board, unit.going, from.hex, from.facing);
        if to.level < from.level && unit.status.swarming.is_none() {
            let needed = unit.piloting_target(board, to);
            self.emit(Event::Displaced { unit: id, to });
            if self.is_deadly(id, to) && to.wading(self.battle.board()) > 0 {
                self.remove(id, Fate::Flooded);
            } else if !self.battle[id].is_airborne() {
                self.fall(id, from.level - to.level, needed);
            }
        }
    }

    /// Damages the building in this hex, which falls if that is all that it had left.
    pub(super) fn weaken(&mut self, hex: Coord, damage: u16) {
        match self.battle.board[hex].strength() {
            Some(strength) if strength <= damage => self.collapse(hex),
            Some(_) => self.emit(Event::Terrain { hex, change: TerrainChange::Weakened(damage) }),
            None => {}
        }
    }

    pub(super) fn collapse(&mut self, at: Coord) {
        let hex = self.battle.board[at];
        let (Some(strength), Some(top)) = (hex.strength(), hex.platform()) else { return };
        self.emit(Event::Terrain { hex: at, change: TerrainChange::Collapsed });
        for id in self.ids() {
            let unit = &self.battle[id];
            if unit.is_active() && unit.hex() == at && !unit.is_fighter() {
                let floors_overhead = (top - unit.pose.position.level).min(hex.building.map_or(1, |it| it.height));
                let frailty = match unit.design.kind() {
                    UnitKind::Infantry => 3,
                    UnitKind::BattleArmor => 2,
                    _ => 1,
                };
                self.batter(id, share_of_strength(strength, frailty * floors_overhead));
                self.drop_to_floor(id);
            }
        }
    }
}
